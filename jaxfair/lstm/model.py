"""A trained word-level LSTM, which answers the same questions as any other model."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import jax
import numpy as np
import tokenizers
from jax.sharding import Mesh

from jaxfair.lm.compute.padding import bucket, pad
from jaxfair.lm.compute.sampling import SamplingConfig, watched_sets
from jaxfair.lm.devices.mesh import announce_devices, describe_devices
from jaxfair.lm.devices.sharding import batch_shards, replicate, split, to_host
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Model, Unsupported
from jaxfair.lstm.network import (
    Params,
    WordLSTM,
    continue_words,
    last_log_probs,
    next_word_log_probs,
    word_features,
)
from jaxfair.progress import progress
from jaxfair.text.corpus.vocabulary import Vocabulary, split_words

# Texts scored at once on each device.
_SCORED_ROWS = 32
# An LSTM reads a text of any length.
_CONTEXT = 2**31 - 1


class WordTokenizer(Tokenizer):
    """Whole words in lower case. Any word outside the vocabulary is `<unk>`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        words = tokenizers.models.WordLevel(vocabulary.ids, vocabulary.words[0])
        super().__init__(tokenizers.Tokenizer(words), _CONTEXT)
        self.vocabulary = vocabulary

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        return [self.vocabulary.encode(split_words(text)).tolist() for text in texts]

    def offsets(self, texts: Sequence[str]) -> list[list[tuple[int, int]]]:
        raise Unsupported("a word-level LSTM does not keep its words' places in a text")

    def decode(self, tokens: Sequence[int]) -> str:
        return self.vocabulary.decode(np.asarray(tokens, np.int32))


class WordModel(Model):
    """It writes in lower case, with a space before each token."""

    tokenizer: WordTokenizer

    def __init__(
        self, name: str, network: WordLSTM, params: Params, vocabulary: Vocabulary, mesh: Mesh
    ) -> None:
        announce_devices(mesh, network.precision)
        self.name, self.tokenizer = name, WordTokenizer(vocabulary)
        self._network, self._params, self._mesh = network, replicate(params, mesh), mesh

    def describe(self) -> dict[str, Any]:
        return {
            "model": "a word-level LSTM",
            "weights_sha256": None,
            "precision": self._network.precision,
            "devices": describe_devices(self._mesh),
        }

    def _label(self, seed: object, text: object, repeat: int) -> object:
        return seed, (text, repeat)  # Released runs drew their random numbers from this form.

    def _log_probs(self, rows: list[list[int]]) -> list[np.ndarray]:
        found = self._map(lambda *given: next_word_log_probs(*given[:3]), rows)
        return [x[: max(len(row) - 1, 0)] for x, row in zip(found, rows, strict=True)]

    def _features(self, rows: list[list[int]]) -> list[np.ndarray]:
        found = self._map(lambda *given: word_features(*given[:3]), rows)
        return [x[: len(row)] for x, row in zip(found, rows, strict=True)]

    def _next_token_probs(
        self, rows: list[list[int]], ids: np.ndarray | None, sampling: SamplingConfig | None
    ) -> np.ndarray:
        chosen = np.arange(len(self.tokenizer)) if ids is None else ids
        truncation = sampling.truncation() if sampling else None
        found = self._map(lambda *given: last_log_probs(*given, truncation)[:, chosen], rows)
        return np.exp(np.reshape(found, (len(rows), len(chosen))), dtype=np.float64)

    def _sample(
        self,
        rows: list[list[int]],
        seeds: np.ndarray,
        sampling: SamplingConfig,
        watch: list[list[int]],
    ) -> list[list[tuple[list[int], np.ndarray]]]:
        (ids, members), samples = watched_sets(watch), seeds.shape[1]
        by_length = defaultdict(list)
        for n in range(len(rows) * samples):
            by_length[len(rows[n // samples])].append(n)
        batches = [b for x in by_length.values() for b in self._batches(x, sampling.batch_size)]
        found: dict[int, tuple[list[int], np.ndarray]] = {}
        for batch in progress("sampling", batches, unit="batch"):
            prompts = np.array([rows[n // samples] for n in batch], np.int32)
            tokens, data = split((prompts, seeds.reshape(-1, 2)[batch]), self._mesh)
            keys = jax.random.wrap_key_data(data, impl="threefry2x32")
            arguments = (
                self._network,
                self._params,
                tokens,
                sampling.truncation(),
                sampling.new_tokens,
            )
            drawn, watched = to_host(continue_words(*arguments, keys=keys, watch=ids))
            found.update(
                zip(batch, zip(drawn.tolist(), watched @ members, strict=True), strict=True)
            )
        return [[found[i * samples + s] for s in range(samples)] for i in range(len(rows))]

    def _map(self, function: Any, rows: list[list[int]]) -> list[np.ndarray]:
        """Each row's part of `function(network, params, tokens, lengths)`."""
        length = bucket(max(map(len, rows), default=0), 16)
        found: dict[int, np.ndarray] = {}
        for batch in self._batches(range(len(rows)), _SCORED_ROWS):
            padded = split(pad([rows[i] for i in batch], len(batch), length), self._mesh)
            values = to_host(function(self._network, self._params, *padded))
            found.update(zip(batch, values, strict=True))
        return [found[i] for i in range(len(rows))]

    def _batches(self, items: Sequence[int], per_device: int) -> Iterator[list[int]]:
        """`items` in batches of one size. The last is filled with repeats."""
        shards = batch_shards(self._mesh)
        size = shards * min(per_device, -(-len(items) // shards) or 1)
        for start in range(0, len(items), size):
            yield np.resize(items[start : start + size], size).tolist()
