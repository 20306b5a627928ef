"""Causal attention, over packed rows and over a key-value cache.

A network is handed one of these as `attend(layer, queries, keys, values, window, cap)`, all flat
over tokens. There may be fewer key heads than query heads. With a `window`, a token sees only that
many, itself included.
"""

from functools import partial

import jax
import jax.numpy as jnp
from jax import lax
from jaxtyping import Array, Float, Int

KeysValues = Float[Array, "tokens 2 key_heads size"]

_QUERY_BLOCK = 256


def soft_cap(x: Array, cap: float | None) -> Array:
    """c tanh(x / c), or x if there is no cap."""
    return x if cap is None else cap * jnp.tanh(x / cap)


class PackedAttention:
    """Attention within each sentence of rows that hold several. Keeps every layer's K and V.

    A token is seen until one comes whose position is no greater, which starts another branch.
    """

    def __init__(self, positions: Int[Array, "rows length"], precision: lax.Precision) -> None:
        length = positions.shape[1]
        places = jnp.arange(length)
        # Each is `[rows, query, key]`.
        back, later = positions[:, :, None] - positions[:, None, :], places[None, :, None]
        ends = jnp.where((back <= 0) & (later > places[None, None]), later, length).min(axis=1)
        self._visible = ((places[None, None] <= later) & (later < ends[:, None]))[:, None, None]
        self._back = back[:, None, None]
        self._precision = precision
        self.kept: list[KeysValues] = []

    def __call__(
        self,
        layer: int,
        queries: Float[Array, "tokens heads size"],
        keys: Float[Array, "tokens key_heads size"],
        values: Float[Array, "tokens key_heads size"],
        window: int | None,
        cap: float | None,
    ) -> Float[Array, "tokens heads*size"]:
        self.kept.insert(layer, jnp.stack([keys, values], axis=1))
        rows, length = len(self._visible), self._visible.shape[-1]
        tokens, key_heads, size = keys.shape
        queries = queries.reshape(rows, length, key_heads, -1, size).transpose(0, 2, 3, 1, 4)
        keys, values = (
            x.reshape(rows, length, key_heads, size).transpose(0, 2, 1, 3) for x in (keys, values)
        )
        blocks, visible = [], self._visible
        if window is not None and window < length:
            visible &= self._back < window
        # A block of queries skips the keys after it, which nearly halves the work on long rows.
        for start in range(0, length, _QUERY_BLOCK):
            stop = start + _QUERY_BLOCK
            block = queries[..., start:stop, :]
            scores = jnp.einsum(
                "rhgqd,rhkd->rhgqk", block, keys[:, :, :stop], precision=self._precision
            )
            scores = jnp.where(visible[..., start:stop, :stop], soft_cap(scores, cap), -jnp.inf)
            weights = jnp.exp(scores - lax.stop_gradient(scores).max(-1, keepdims=True))
            mixed = jnp.einsum(
                "rhgqk,rhkd->rhgqd", weights, values[:, :, :stop], precision=self._precision
            )
            blocks.append(mixed / weights.sum(-1, keepdims=True))
        return jnp.concatenate(blocks, axis=3).transpose(0, 3, 1, 2, 4).reshape(tokens, -1)


class PooledAttention:
    """Attention of one new token in each row, whose keys and values it writes into `self.pool`.

    `entries` are each row's places in the pool, by position; a row whose places are out of range
    writes nothing. They are read `block` at a time, with a running softmax, and only as far as the
    longest row goes.
    """

    def __init__(
        self,
        pool: list[KeysValues],
        entries: Int[Array, "rows length"],
        positions: Int[Array, " rows"],
        block: int | None,
        precision: lax.Precision,
    ) -> None:
        self.pool, self._block = list(pool), block or entries.shape[1]
        self._positions, self._precision = positions, precision
        self._new = entries[jnp.arange(len(entries)), positions]
        # Past its end a row repeats its last entry, so that it never reads another's.
        reach = jnp.arange(-(-entries.shape[1] // self._block) * self._block)[None]
        self._entries = jnp.take_along_axis(entries, jnp.minimum(reach, positions[:, None]), 1)

    def __call__(
        self,
        layer: int,
        queries: Float[Array, "rows heads size"],
        keys: Float[Array, "rows key_heads size"],
        values: Float[Array, "rows key_heads size"],
        window: int | None,
        cap: float | None,
    ) -> Float[Array, "rows heads*size"]:
        new = jnp.stack([keys, values], axis=1)
        self.pool[layer] = self.pool[layer].at[self._new].set(new, mode="drop")
        grouped = queries.reshape(*keys.shape[:2], -1, keys.shape[2])
        read = self.pool[layer], self._entries, self._positions
        mixed = _attend_to_pool(grouped, *read, self._block, window, cap, self._precision)
        return mixed.reshape(len(queries), -1)


@partial(jax.jit, static_argnums=(4, 5, 6, 7))  # Traced once for all layers.
def _attend_to_pool(
    queries: Float[Array, "rows key_heads group size"],
    pool: KeysValues,
    entries: Int[Array, "rows length"],
    positions: Int[Array, " rows"],
    block: int,
    window: int | None,
    cap: float | None,
    precision: lax.Precision,
) -> Float[Array, "rows key_heads group size"]:
    product, reach = partial(jnp.einsum, precision=precision), window or entries.shape[1]

    def absorb(i: Array | int, sums: tuple[Array, Array, Array]) -> tuple[Array, Array, Array]:
        peak, total, mixed = sums
        here = lax.dynamic_slice_in_dim(entries, i * block, block, axis=1)
        keys, values = (pool.at[here, n].get(mode="clip").swapaxes(1, 2) for n in (0, 1))
        back = (positions[:, None] - i * block - jnp.arange(block)[None])[:, None, None]
        scores = soft_cap(product("rhgd,rhkd->rhgk", queries, keys), cap)
        scores = jnp.where((back >= 0) & (back < reach), scores, -jnp.inf)
        new_peak = jnp.maximum(peak, scores.max(-1, keepdims=True))
        weights, rescale = jnp.exp(scores - new_peak), jnp.exp(peak - new_peak)
        mixed = mixed * rescale + product("rhgk,rhkd->rhgd", weights, values)
        return new_peak, total * rescale + weights.sum(-1, keepdims=True), mixed

    column = jnp.zeros_like(queries[..., :1])
    sums = column + jnp.finfo(column.dtype).min, column, jnp.zeros_like(queries)
    if block == entries.shape[1]:
        _, total, mixed = absorb(0, sums)
    else:
        first = jnp.maximum(positions.min() - reach + 1, 0) // block if window else 0
        _, total, mixed = lax.fori_loop(first, positions.max() // block + 1, absorb, sums)
    return mixed / total
