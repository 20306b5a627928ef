"""Attention over a pool of cached keys and values, of which each row sees its own entries."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax
from jaxtyping import Array, Float, Int

from jaxfair.lm.networks.attention import KeysValues, soft_cap

Queries = Float[Array, "rows heads size"]
# Attention's two products with some entries `[rows, block]`: the scores `[rows, heads, block]`
# and, from weights of that shape, the mixed values. Their forms differ only in speed.
Products = tuple[Callable[[Array], Array], Callable[[Array, Array], Array]]


class PooledAttention:
    """Attention of one new token in each row, whose keys and values it writes into `self.pool`.

    `entries` are each row's places in the pool, by position; a row whose places are out of range
    writes nothing. They are read `block` at a time, with a running softmax, and only as far as the
    longest row goes. Those with which all rows begin are read once.
    """

    def __init__(
        self,
        pool: list[KeysValues],
        entries: Int[Array, "rows length"],
        positions: Int[Array, " rows"],
        block: int | None,
        precision: lax.Precision,
    ) -> None:
        self.pool, self._block, self._precision = list(pool), block, precision
        self._new = entries[jnp.arange(len(entries)), positions]
        # Past its end a row repeats its last entry, so that it never reads another's.
        reach = jnp.arange(entries.shape[1] + (block or 0))[None]
        entries = jnp.take_along_axis(entries, jnp.minimum(reach, positions[:, None]), axis=1)
        alike = (entries == entries[:1]) | (self._new >= len(pool[0]))[:, None]
        shared = jnp.argmin(alike.all(axis=0) & (reach[0] < positions[0])).astype(positions.dtype)
        self._rows = entries, positions, shared

    def __call__(
        self,
        layer: int,
        queries: Float[Array, "rows heads size"],
        keys: Float[Array, "rows key_heads size"],
        values: Float[Array, "rows key_heads size"],
        window: int | None,
        cap: float | None,
    ) -> Float[Array, "rows heads*size"]:
        new = as_held(jnp.stack([keys, values], axis=1), self.pool[layer].dtype == jnp.uint16)
        self.pool[layer] = self.pool[layer].at[self._new].set(new, mode="drop")
        how = self._block, window, cap, self._precision
        mixed = _attend_to_pool(queries, self.pool[layer], *self._rows, *how)
        return mixed.reshape(len(queries), -1)


def as_held(x: KeysValues, is_narrow: bool) -> KeysValues:
    """`x`, or its bf16 as integers: XLA on a CPU would widen a whole bf16 pool to index it."""
    return lax.bitcast_convert_type(x.astype(jnp.bfloat16), jnp.uint16) if is_narrow else x


@partial(jax.jit, static_argnums=(5, 6, 7, 8))  # Traced once for all layers.
def _attend_to_pool(
    queries: Queries,
    pool: KeysValues,
    entries: Int[Array, "rows length"],
    positions: Int[Array, " rows"],
    shared: Int[Array, ""],
    block: int | None,
    window: int | None,
    cap: float | None,
    precision: lax.Precision,
) -> Float[Array, "rows heads size"]:
    def over(form: Callable[..., Products], size: int, start: Any, stop: Any, sums: Any) -> Any:
        """`sums` with the positions from `start` to `stop`, taken `size` at a time."""
        score, mix = form(queries, pool, partial(jnp.einsum, precision=precision))

        def absorb(i: Array | int, sums: tuple[Array, Array, Array]) -> tuple[Array, Array, Array]:
            peak, total, mixed = sums
            here = lax.dynamic_slice_in_dim(entries, start + i * size, size, axis=1)
            places = start + i * size + jnp.arange(size)[None]
            back = positions[:, None] - places
            is_seen = (places < stop) & (back >= 0) & (back < (window or entries.shape[1]))
            scores = jnp.where(is_seen[:, None], soft_cap(score(here), cap), -jnp.inf)
            new_peak = jnp.maximum(peak, scores.max(-1, keepdims=True))
            weights, rescale = jnp.exp(scores - new_peak), jnp.exp(peak - new_peak)
            total = total * rescale + weights.sum(-1, keepdims=True)
            return new_peak, total, mixed * rescale + mix(weights, here)

        if block is None:
            return absorb(0, sums)
        return lax.fori_loop(0, -((start - stop) // size), absorb, sums)

    zeros, end = jnp.zeros_like(queries), positions.max() + 1
    sums = zeros[..., :1] + jnp.finfo(zeros.dtype).min, zeros[..., :1], zeros
    if block is None:
        _, total, mixed = over(_by_head, entries.shape[1], 0, end, sums)
        return mixed / total
    first = jnp.maximum(positions.min() - window + 1, 0) if window else 0
    sums = over(partial(_by_head, alike=True), block, first, shared, sums)
    is_grouped = queries.shape[1] > pool.shape[2]
    form, size = (_heads_joined, block) if is_grouped else (_elementwise, -(-block // 4))
    _, total, mixed = over(form, size, jnp.maximum(first, shared), end, sums)
    return mixed / total


def _read(which: int, pool: KeysValues, entries: Array) -> Array:
    held = pool.at[entries, which].get(mode="clip")
    if held.dtype == jnp.uint16:
        return lax.bitcast_convert_type(held.astype(jnp.uint32) << 16, jnp.float32)
    return held


_keys, _values = partial(_read, 0), partial(_read, 1)


def _by_head(
    queries: Queries, pool: KeysValues, product: Callable[..., Array], *, alike: bool = False
) -> Products:
    """A product for each key head and, unless they are `alike`, each row. A CPU is slow at that."""
    (rows, heads, _), held = queries.shape, "khd" if alike else "rkhd"

    def per_head(rule: str, x: Array, read: Callable[..., Array], here: Array) -> Array:
        grouped = x.reshape(rows, pool.shape[2], -1, x.shape[2])
        return product(rule, grouped, read(pool, here[0] if alike else here)).reshape(
            rows, heads, -1
        )

    return (
        lambda here: per_head(f"rhgd,{held}->rhgk", queries, _keys, here),
        lambda weights, here: per_head(f"rhgk,{held}->rhgd", weights, _values, here),
    )


def _heads_joined(queries: Queries, pool: KeysValues, product: Callable[..., Array]) -> Products:
    """A product for each row, with all key heads as one. A query is zero beside its own head."""
    (rows, heads, size), key_heads = queries.shape, pool.shape[2]
    is_own = jnp.eye(key_heads, dtype=queries.dtype)[None, :, None, :, None]
    wide = (is_own * queries.reshape(rows, key_heads, -1, 1, size)).reshape(rows, heads, -1)

    def mix(weights: Array, here: Array) -> Array:
        mixed = product("rqk,rkd->rqd", weights, _values(pool, here).reshape(*here.shape, -1))
        mixed = mixed.reshape(rows, key_heads, -1, key_heads, size)
        return jnp.concatenate([mixed[:, i, :, i] for i in range(key_heads)], axis=1)

    return lambda here: product(
        "rqd,rkd->rqk", wide, _keys(pool, here).reshape(*here.shape, -1)
    ), mix


def _elementwise(queries: Queries, pool: KeysValues, product: Callable[..., Array]) -> Products:
    """With a key head for each query head, an entry is used once, and so is used as it is read."""
    _, heads, size = queries.shape
    sums_heads = jnp.eye(heads, dtype=queries.dtype).repeat(size, axis=0)

    def score(here: Array) -> Array:
        terms = (queries[:, None] * _keys(pool, here)).reshape(here.size, -1)
        return product("nd,dh->nh", terms, sums_heads).reshape(*here.shape, heads).swapaxes(1, 2)

    def mix(weights: Array, here: Array) -> Array:
        terms = (weights[..., i, None] * _values(pool, here[:, i]) for i in range(here.shape[1]))
        return reduce(jnp.add, terms)

    return score, mix
