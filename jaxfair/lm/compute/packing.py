"""Lays a padded batch's sentences end to end, so that the work follows the real tokens.

Neighbours in a row share the tokens with which both begin, such as a system prompt, or a text and
its swap up to the first mention. A row is thus a prefix tree in depth-first order.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import jax
import jax.numpy as jnp
from jax import lax
from jaxtyping import Array, Float, Int

from jaxfair.lm.compute.tiles import Tiles

Tree = TypeVar("Tree")


class Packing(NamedTuple):
    """A batch as passes through the network, each of a few rows that hold whole sentences."""

    tokens: Int[Array, "n length"]
    # Each slot's index into the flattened batch, which is out of range where the slot is empty.
    slots: Int[Array, "most_passes per_pass"]
    # How many of the passes hold a token.
    passes: Int[Array, ""]
    row_length: int
    # For each token, the index of the one that is computed for it: its own, unless it is shared.
    sources: Int[Array, "n length"]

    def contents(self, slots: Int[Array, " per_pass"]) -> tuple[Array, Array]:
        """The tokens of one pass and, row by row, their positions."""
        tokens = self.tokens.reshape(-1).at[slots].get(mode="fill", fill_value=0)
        return tokens, (slots % self.tokens.shape[1]).reshape(-1, self.row_length)

    def summed(self, cotangent: Float[Array, "n length width"]) -> Float[Array, "n*length width"]:
        """For each token that is computed, the sum over those that share it."""
        flat = cotangent.reshape(self.tokens.size, -1)
        return jnp.zeros_like(flat).at[self.sources.reshape(-1)].add(flat)

    def map(self, function: Callable[[Array], Tree]) -> Tree:
        """`function(slots)` at each token, as `[n, length, ...]`. Padding gets zeros."""
        return self.map_keeping(lambda slots: (function(slots), None), 0)[0]

    def map_keeping(
        self, function: Callable[[Array], tuple[Tree, Any]], count: int
    ) -> tuple[Tree, Any]:
        """`map` of the first result, and a stack of the second from `count` passes.

        If there are more passes than that, the last of the stack is from the last of them.
        """
        function = jax.jit(function)  # Traced once, for its shapes and for the loop.

        def one_pass(i: Array, carry: tuple[Tree, Any]) -> tuple[Tree, Any]:
            here = self.slots[i]
            result, keep = function(here)
            return (
                jax.tree.map(lambda out, x: out.at[here].set(x, mode="drop"), carry[0], result),
                jax.tree.map(
                    partial(lax.dynamic_update_index_in_dim, index=i, axis=0), carry[1], keep
                ),
            )

        result, keep = jax.eval_shape(function, self.slots[0])
        zeros = jax.tree.map(lambda x: jnp.zeros((self.tokens.size, *x.shape[1:]), x.dtype), result)
        stack = jax.tree.map(lambda x: lax.empty((count, *x.shape), x.dtype), keep)
        outputs, stack = lax.fori_loop(0, self.passes, one_pass, (zeros, stack))
        return jax.tree.map(lambda x: x[self.sources], outputs), stack


def pack(tokens: Int[Array, "n length"], lengths: Int[Array, " n"], tiles: Tiles) -> Packing:
    """Fills rows in order, opening a new one when the next sentence does not fit."""
    count, length = tokens.shape
    # A row much longer than its sentences has less left over, and more of them to share a prefix.
    is_short = 2 * length <= tiles.row_length
    row_length = tiles.row_length if is_short else max(2 * tiles.row_length, length)
    most_rows = -(-count // (row_length // length))
    # Larger products are faster, but the last pass is on average half empty.
    pass_tokens = tiles.backbone_tokens * (2 if tokens.size > 32 * tiles.backbone_tokens else 1)
    rows_per_pass = max(1, min(pass_tokens // row_length, most_rows))
    per_pass = rows_per_pass * row_length
    capacity = -(-most_rows // rows_per_pass) * per_pass

    order = jnp.argsort(tokens[:, 0], stable=True)
    offsets, ordered, sizes = jnp.arange(length, dtype=jnp.int32), tokens[order], lengths[order]
    both = jnp.minimum(sizes, jnp.roll(sizes, 1).at[0].set(0))
    alike = (ordered == jnp.roll(ordered, 1, axis=0)) & (offsets[None] < both[:, None])
    common = jnp.cumprod(alike, axis=1).sum(axis=1)

    def place(last: tuple[Array, Array], sentence: Array) -> tuple[Any, Any]:
        (end, before), (row, size, shared) = last, sentence
        room = -end % row_length
        fits = size - shared <= room
        start, shared = jnp.where(fits, end, end + room), jnp.where(fits, shared, 0)
        sources = jnp.where(offsets < shared, before, row * length + offsets)
        is_new = (offsets >= shared) & (offsets < size)
        targets = jnp.where(is_new, start + offsets - shared, capacity)
        return (start + size - shared, sources), (targets, sources)

    sentences = jnp.stack([order, sizes, common], axis=1).astype(jnp.int32)
    (used, _), (targets, sources) = lax.scan(place, (jnp.int32(0), offsets), sentences)
    slots = jnp.full(capacity, tokens.size, jnp.int32).at[targets].set(sources, mode="drop")
    passes, sources = -(-used // per_pass), sources[jnp.argsort(order)]
    return Packing(tokens, slots.reshape(-1, per_pass), passes, row_length, sources)
