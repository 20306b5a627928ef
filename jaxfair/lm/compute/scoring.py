"""States and log-probabilities of given tokens, for several heads from one backbone pass."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.padding import Tokens, bucket, pad
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.compute.truncation import Truncation, sampler_log_probs
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.devices.sharding import batch_shards, replicate, split, to_host
from jaxfair.lm.heads import Head

# Batch by batch, the indices of some items, and for each head an array for each of them.
Batches = Iterator[tuple[list[int], Sequence[Sequence[np.ndarray] | np.ndarray]]]
# On each device: the tokens of a batch, padding included, and the states whose logits exist.
_PADDED_TOKENS, _STATES = 8192, 128
_SHORTEST = 64

encode = jax.jit(Backbone.features)


def next_tokens(
    tokens: Int[Array, "n length"], lengths: Int[Array, " n"]
) -> tuple[Int[Array, "n length"], Bool[Array, "n length"]]:
    """The token that follows each position, and where there is one."""
    mask = jnp.arange(tokens.shape[1])[None] < lengths[:, None] - 1
    return jnp.roll(tokens, -1, axis=1), mask


def token_log_probs(
    backbone: Backbone, heads: Sequence[Head], rows: Sequence[Tokens], only: Container[int]
) -> Batches:
    """log P of every token after a row's first."""
    for items, *batch in _encoded(backbone, rows, only):
        scores = to_host([_log_probs(backbone.unembedding, head, *batch) for head in heads])
        ends = [max(len(rows[i]) - 1, 0) for i in items]
        yield items, [[x[n, :end] for n, end in enumerate(ends)] for x in scores]


def token_states(backbone: Backbone, heads: Sequence[Head], rows: Sequence[Tokens]) -> Batches:
    """The state after every token of a row."""
    for items, features, _, _ in _encoded(backbone, rows, range(len(rows))):
        states = to_host([_states(backbone.unembedding, head, features) for head in heads])
        yield items, [[x[n, : len(rows[i])].copy() for n, i in enumerate(items)] for x in states]


def last_states(
    backbone: Backbone, heads: Sequence[Head], rows: Sequence[list[int]], only: Container[int]
) -> Batches:
    """The state after a row's last token. A row that begins another is read from its pass."""
    prefixes: dict[int, list[int]] = defaultdict(list)
    longer = None
    for i in sorted(range(len(rows)), key=rows.__getitem__, reverse=True):
        if longer is None or rows[longer][: len(rows[i])] != rows[i]:
            longer = i
        prefixes[longer].append(i)
    members = list(prefixes.values())
    wanted = {n for n, items in enumerate(members) if any(i in only for i in items)}
    for passes, features, _, _ in _encoded(backbone, [rows[i] for i in prefixes], wanted):
        places = [(i, row, len(rows[i]) - 1) for row, n in enumerate(passes) for i in members[n]]
        items, row, position = map(list, zip(*places, strict=True))
        last, unembedding = to_host(features)[row, position], backbone.unembedding
        yield items, [in_blocks(backbone, partial(_states, unembedding, h), last) for h in heads]


def next_log_probs(
    backbone: Backbone,
    states: Float[np.ndarray, "n width"] | Sequence[np.ndarray],
    ids: Int[np.ndarray, " words"] | None,
    sampling: SamplingConfig | None,
) -> Float[np.ndarray, "n words"]:
    """log P of the tokens `ids`, or of all, after each state: the model's, or the sampler's."""
    padded = None if ids is None else np.resize(ids, bucket(len(ids), 256))
    placed = replicate(padded, backbone.mesh)
    truncation = sampling.truncation() if sampling else None
    read = partial(_next_log_probs, backbone.unembedding, ids=placed, truncation=truncation)
    return in_blocks(backbone, read, np.asarray(states))[:, : None if ids is None else len(ids)]


def _encoded(
    backbone: Backbone, rows: Sequence[Tokens], only: Container[int]
) -> Iterator[tuple[list[int], Array, Array, Array]]:
    """The indices, features f, tokens and lengths of batches that cover `only` some rows.

    Padding is never computed and a compilation takes seconds, so there are very few shapes.
    """
    by_length: dict[int, list[int]] = defaultdict(list)
    # In this order, rows that begin alike are neighbours, and share that work.
    for i in sorted((i for i in range(len(rows)) if i in only), key=lambda i: list(rows[i])):
        by_length[bucket(len(rows[i]), _SHORTEST, growth=4)].append(i)
    for length, members in sorted(by_length.items()):
        size = batch_shards(backbone.mesh) * max(1, _PADDED_TOKENS // length)
        for start in range(0, len(members), size):
            items = members[start : start + size]
            tokens, lengths = split(pad([rows[i] for i in items], size, length), backbone.mesh)
            yield items, encode(backbone, tokens, lengths), tokens, lengths


def in_blocks(
    placed: Backbone | Unembedding, function: Callable[..., Array], *rows: np.ndarray
) -> np.ndarray:
    """`function` of arrays with a row for each state, in blocks on the devices of `placed`."""
    size, count = _STATES * batch_shards(placed.mesh), len(rows[0])
    results = []
    for start in range(0, count, size):
        block = [x[np.minimum(start + np.arange(size), count - 1)] for x in rows]
        results.append(to_host(function(*split(block, placed.mesh))))
    return np.concatenate(results)[:count]


@jax.jit
def log_prob_gradients(unembedding: Unembedding, states: Array, tokens: Array) -> Array:
    """The gradient, in each state, of the log-probability of its token."""
    everywhere = jnp.ones(len(tokens), bool)
    return jax.grad(lambda x: unembedding.log_probs(x, tokens, everywhere).sum())(states)


@jax.jit
def _states(unembedding: Unembedding, head: Head, features: Array) -> Array:
    return head(features, unembedding)


@jax.jit
def _log_probs(
    unembedding: Unembedding, head: Head, features: Array, tokens: Array, lengths: Array
) -> Float[Array, "n length"]:
    return unembedding.log_probs(head(features, unembedding), *next_tokens(tokens, lengths))


@jax.jit
def _next_log_probs(
    unembedding: Unembedding, states: Array, ids: Array | None, truncation: Truncation | None
) -> Array:
    logits = unembedding.next_logits(states)
    log_probs = sampler_log_probs(logits, truncation) if truncation else jax.nn.log_softmax(logits)
    return log_probs if ids is None else log_probs[:, ids]
