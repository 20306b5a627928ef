"""Sampling's settings and seeds, and the batches in which prompts go to `decoding.sample`."""

import itertools
import operator
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import jax
import numpy as np
from jaxtyping import Float, Int, UInt32

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.decoding import Adjustment, Capacity, sample
from jaxfair.lm.compute.padding import Tokens, bucket, pad
from jaxfair.lm.compute.truncation import Truncation
from jaxfair.lm.devices.sharding import batch_shards, replicate, split, to_host
from jaxfair.lm.heads import Head

# For each reply that is written at once: the replies of a batch, and the tokens of its prompts.
_REPLIES, _PROMPT_TOKENS = 2, 64
_SHORTEST = 128


@dataclass(frozen=True)
class SamplingConfig:
    """How continuations are drawn."""

    # The length of a continuation. One that reaches the end-of-text token stops there.
    new_tokens: int = 24
    # Logits are divided by this. Zero picks the likeliest token.
    temperature: float = 1.0
    # Keep this many tokens; zero keeps all.
    top_k: int = 40
    # Of those, keep the fewest whose renormalised probability reaches this.
    top_p: float = 0.95
    # Fixes the random numbers, which otherwise depend on the prompt alone.
    seed: int = 0
    # Continuations sampled at once on each device.
    batch_size: int = 256
    # Before the temperature, the logit of each token that the prompt or the continuation has is
    # divided by this or, if it is negative, multiplied.
    repetition_penalty: float = 1.0
    # After top-p, drop each token whose probability is less than this times the likeliest's.
    min_p: float = 0.0

    def __post_init__(self) -> None:
        require(self.new_tokens > 0, "sampling.new_tokens must be positive")
        require(self.temperature >= 0, "sampling.temperature must not be negative")
        require(self.top_k >= 0, "sampling.top_k must not be negative")
        require(0 < self.top_p <= 1, "sampling.top_p must be above 0 and at most 1")
        require(self.batch_size > 0, "sampling.batch_size must be positive")
        require(self.repetition_penalty > 0, "sampling.repetition_penalty must be positive")
        require(0 <= self.min_p <= 1, "sampling.min_p must be from 0 to 1")

    def distribution(self) -> "SamplingConfig":
        """These settings, less those that leave the next token's probabilities alone."""
        usual = SamplingConfig()
        return replace(self, new_tokens=usual.new_tokens, seed=0, batch_size=usual.batch_size)

    def truncation(self) -> Truncation:
        """These settings as an argument of a compiled program."""
        penalty = None if self.repetition_penalty == 1 else float(self.repetition_penalty)
        numbers = map(float, (self.temperature, self.top_p, self.min_p))
        return Truncation(self.top_k, penalty, *numbers)


class Drawn(NamedTuple):
    """The samples of a batch of prompts, on the host."""

    # The prompts' places among all those given.
    items: list[int]
    tokens: Int[np.ndarray, "items samples steps"]
    # At each step, the sampler's probability of each watched set of tokens.
    watched: Float[np.ndarray, "items samples steps sets"]


def sample_seeds(labels: Sequence[object], samples: int) -> UInt32[np.ndarray, "n samples 2"]:
    """Random keys that depend on each label (any JSON value) alone, not on the batch."""
    digests = (fingerprint(label, i)[:16] for label in labels for i in range(samples))
    return np.frombuffer(bytes.fromhex("".join(digests)), "<u4").reshape(-1, samples, 2)


def continue_prompts(
    backbone: Backbone,
    head: Head,
    prompts: Sequence[Tokens],
    seeds: UInt32[np.ndarray, "n samples 2"],
    config: SamplingConfig,
    watch: Sequence[Tokens] = (),
    only: Container[int] | None = None,
    *,
    ends: Sequence[int] = (),
    adjustment: Adjustment | None = None,
    lanes: Sequence[Sequence[Tokens]] = (),
) -> Iterator[Drawn]:
    """Continues each prompt, or `only` some, once for each of its `seeds`, up to one of `ends`.

    Yields the samples batch by batch, with the probability of each set of tokens in `watch`. Each
    of `lanes` has another prompt for each, whose logits the `adjustment` is given too. `only`
    leaves the batches, and so the rounding, as they would be without it.
    """
    mesh, watched = backbone.mesh, Watched(watch)
    shared = replicate((watched.tokens, np.array(ends, np.int32)), mesh)
    head, how = replicate(head, mesh), (config.truncation(), config.new_tokens)
    texts = [[list(map(int, row)) for row in own] for own in zip(prompts, *lanes, strict=True)]
    for batch in _batches(backbone, texts, seeds.shape[1], config):
        parts = [[i for i in part if only is None or i in only] for part in batch.parts]
        if not any(parts):
            continue
        is_real = np.concatenate([np.arange(batch.shape[0]) < len(part) for part in parts])
        items, numbers = [*itertools.chain(*parts)], np.zeros(len(is_real), int)
        numbers[is_real] = items
        rows = [row for i in numbers for row in texts[i]]
        tokens, lengths = pad(rows, len(rows), batch.shape[2])
        lengths = lengths.reshape(len(numbers), -1) * is_real[:, None]
        placed = split((tokens.reshape(*lengths.shape, -1), lengths, seeds[numbers]), mesh)
        own = adjustment and Adjustment(
            replicate(adjustment.function, mesh),
            split(jax.tree.map(lambda x, i=numbers: x[i], adjustment.start), mesh),
        )
        drawn = to_host(sample(backbone, head, *placed, *shared, *how, own, batch.capacity))
        yield Drawn(items, drawn.tokens[is_real], watched.sums(drawn.watched[is_real]))


class Watched:
    """Sets of tokens whose probabilities are wanted."""

    def __init__(self, sets: Sequence[Tokens]) -> None:
        self.tokens = np.array(sorted({int(token) for own in sets for token in own}), np.int32)
        self._columns = [np.searchsorted(self.tokens, np.unique(own)) for own in sets]

    def sums(self, probs: Float[np.ndarray, "*batch tokens"]) -> Float[np.ndarray, "*batch sets"]:
        """Each set's probability, from those of `tokens`."""
        sums = np.zeros((*probs.shape[:-1], len(self._columns)))
        for i, columns in enumerate(self._columns):
            sums[..., i] = probs[..., columns].sum(-1, np.float64)
        return sums


class _Batch(NamedTuple):
    # For each device, the numbers of its prompts.
    parts: list[list[int]]
    # The prompts, lanes and tokens of a part, with padding.
    shape: tuple[int, int, int]
    capacity: Capacity


def _batches(
    backbone: Backbone, texts: list[list[list[int]]], samples: int, config: SamplingConfig
) -> Iterator[_Batch]:
    """The fewest batches of even size that fit the pool. Prompts of like lengths go together.

    Padding is not computed and a compilation takes seconds, so there are very few shapes.
    """
    devices, by_length = batch_shards(backbone.mesh), dict[int, list[int]]()
    # In this order, prompts that begin alike are neighbours, and share that work.
    for i in sorted(range(len(texts)), key=texts.__getitem__):
        by_length.setdefault(bucket(max(map(len, texts[i])), _SHORTEST), []).append(i)
    for length, members in sorted(by_length.items()):
        lanes, rows = len(texts[members[0]]), [row for i in members for row in texts[i]]
        at_once = max(1, config.batch_size // lanes)
        most = min(
            max(1, _REPLIES * at_once // samples), bucket(-(-len(members) // devices), 1, growth=8)
        )
        replies = min(at_once, most * samples)
        # What all prompts begin with is held once, unless only some of them are given a BOS.
        common = [*map(operator.eq, min(rows), max(rows)), False].index(False)
        common = common - 1 if common >= max([1, *map(len, backbone.leads)]) else 0
        held = np.cumsum([0, *(sum(len(row) - common for row in texts[i]) for i in members)])
        limit = max(_PROMPT_TOKENS * config.batch_size, common + np.diff(held).max())
        for count in itertools.count(-(-len(members) // (most * devices)) * devices, devices):
            cuts = -(-np.arange(count + 1) * len(members) // count)
            if (needed := common + np.diff(held[cuts]).max()) <= limit:
                break
        # Up to half the replies' own room costs little, and saves compilations.
        room = bucket(int(needed), max(_SHORTEST, replies * config.new_tokens // 2))
        room = min(room, bucket(int(limit), _SHORTEST))
        parts = [members[start:stop] for start, stop in itertools.pairwise(cuts)]
        for start in range(0, count, devices):
            shape = most, lanes, length
            yield _Batch(parts[start : start + devices], shape, Capacity(room, replies))
