"""Causal attention over packed rows. `pooled` has that over a key-value cache.

A network is handed one of them as `attend(layer, queries, keys, values, window, cap)`, all flat
over tokens. There may be fewer key heads than query heads. With a `window`, a token sees only that
many, itself included.
"""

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
