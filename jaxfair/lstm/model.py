"""A trained word-level LSTM, which answers the same questions as any other model."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import jax
import numpy as np
import tokenizers
from jax.sharding import Mesh

from jaxfair.lm.compute.padding import bucket, pad
from jaxfair.lm.compute.sampling import Drawn, SamplingConfig, Watched
from jaxfair.lm.compute.scoring import Batches
from jaxfair.lm.devices.mesh import announce_devices, describe_devices
from jaxfair.lm.devices.sharding import batch_shards, replicate, split, to_host
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Unsupported
from jaxfair.lm.tokens.model import Job, TokenModel
from jaxfair.lm.tokens.rows import Rows
from jaxfair.lstm.network import (
    Params,
    WordLSTM,
    continue_words,
    next_word_log_probs,
    word_features,
    word_log_probs,
)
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


class WordModel(TokenModel):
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

    def score_rows(self, job: Job) -> Batches:
        for items, values in self._passes(next_word_log_probs, job.rows):
            ends = [max(len(job.rows[i]) - 1, 0) for i in items]
            yield items, [[x[:end] for x, end in zip(values, ends, strict=True)]]

    def row_states(self, rows: Rows) -> list[np.ndarray]:
        states = (x for _, values in self._passes(word_features, rows) for x in values)
        return [x[: len(row)] for x, row in zip(states, rows, strict=True)]

    def last_states(self, job: Job) -> Batches:
        for items, states in self._passes(word_features, job.rows):
            yield items, [states[np.arange(len(items)), [len(job.rows[i]) - 1 for i in items]]]

    def read_states(
        self, states: np.ndarray, ids: np.ndarray | None, sampling: SamplingConfig | None
    ) -> np.ndarray:
        truncation, parts = sampling.truncation() if sampling else None, []
        for items, filled in self._batches(range(len(states)), _SCORED_ROWS):
            placed = split(states[filled], self._mesh)
            log_probs = to_host(word_log_probs(self._network, self._params, placed, truncation))
            parts.append(log_probs[: len(items), slice(None) if ids is None else ids])
        return np.concatenate(parts)

    def continue_rows(
        self, job: Job, seeds: np.ndarray, sampling: SamplingConfig, watch: Rows
    ) -> Iterator[Drawn]:
        sets, samples = Watched(watch), seeds.shape[1]
        how = sampling.truncation(), sampling.new_tokens
        by_length = defaultdict(list)
        for i, row in enumerate(job.rows):
            by_length[len(row)].append(i)
        for own in by_length.values():
            for items, filled in self._batches(own, max(1, sampling.batch_size // samples)):
                prompts = np.array([job.rows[i] for i in filled], np.int32).repeat(samples, 0)
                prompts, data = split((prompts, seeds[filled].reshape(-1, 2)), self._mesh)
                keys = jax.random.wrap_key_data(data, impl="threefry2x32")
                flat = continue_words(
                    self._network, self._params, prompts, *how, keys=keys, watch=sets.tokens
                )
                tokens, watched = (
                    x.reshape(len(filled), samples, *x.shape[1:])[: len(items)]
                    for x in to_host(flat)
                )
                yield Drawn(items, tokens, sets.sums(watched))

    def _passes(self, function: Callable, rows: Rows) -> Iterator[tuple[list[int], np.ndarray]]:
        """In order, some rows' places and their part of `function(network, params, tokens)`."""
        length = bucket(max(map(len, rows), default=0), 16)
        for items, filled in self._batches(range(len(rows)), _SCORED_ROWS):
            tokens = split(pad([rows[i] for i in filled], len(filled), length)[0], self._mesh)
            yield items, to_host(function(self._network, self._params, tokens))[: len(items)]

    def _batches(
        self, items: Sequence[int], per_device: int
    ) -> Iterator[tuple[list[int], list[int]]]:
        """`items` in batches, each also filled with repeats to the one size that they share."""
        shards = batch_shards(self._mesh)
        size = shards * min(per_device, -(-len(items) // shards) or 1)
        for start in range(0, len(items), size):
            batch = list(items[start : start + size])
            yield batch, np.resize(batch, size).tolist()
