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

KeysValues = tuple[Array, Array]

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
        self.kept.insert(layer, (keys, values))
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


class CachedAttention:
    """Attention of one new token for each sample of each prompt.

    A prompt's K and V, `[prompts, heads, length, size]`, are shared by its samples. Those of the
    new tokens, `[prompts · heads · samples, steps, size]`, are updated in `self.own`. They are kept
    in the very shape that the products need, or XLA would copy them at every step.
    """

    def __init__(
        self,
        shared: list[KeysValues],
        lengths: Int[Array, " prompts"],
        own: list[KeysValues],
        step: Int[Array, ""],
        precision: lax.Precision,
    ) -> None:
        self._shared, self._lengths, self._step = shared, lengths, step
        self._precision = precision
        self.own = list(own)

    def __call__(
        self,
        layer: int,
        queries: Array,
        keys: Array,
        values: Array,
        window: int | None,
        cap: float | None,
    ) -> Array:
        shared_keys, shared_values = self._shared[layer]
        prompts, key_heads, _, size = shared_keys.shape
        lanes, steps, _ = self.own[layer][0].shape

        def arrange(x: Array) -> Array:
            x = x.reshape(prompts, -1, key_heads, x.shape[1] // key_heads, size)
            return x.swapaxes(1, 2).reshape(lanes, -1, size)

        def by_prompt(x: Array) -> Array:
            return x.reshape(prompts, key_heads, -1, x.shape[-1])

        def by_lane(x: Array) -> Array:
            return x.reshape(lanes, -1, x.shape[-1])

        product = partial(jnp.einsum, precision=self._precision)
        own_keys, own_values = self.own[layer] = (
            lax.dynamic_update_slice_in_dim(self.own[layer][0], arrange(keys), self._step, 1),
            lax.dynamic_update_slice_in_dim(self.own[layer][1], arrange(values), self._step, 1),
        )
        # How far back each key lies.
        to_prompt = self._lengths[:, None] + self._step - jnp.arange(shared_keys.shape[2])[None]
        to_own = self._step - jnp.arange(steps)[None, None]
        in_prompt, so_far = to_prompt > self._step, to_own >= 0
        if window is not None:
            in_prompt, so_far = in_prompt & (to_prompt < window), so_far & (to_own < window)
        shared = product("phqd,phkd->phqk", by_prompt(arrange(queries)), shared_keys)
        own = product("lqd,lkd->lqk", arrange(queries), own_keys)
        scores = [
            by_lane(jnp.where(in_prompt[:, None, None], soft_cap(shared, cap), -jnp.inf)),
            jnp.where(so_far, soft_cap(own, cap), -jnp.inf),
        ]
        weights = jax.nn.softmax(jnp.concatenate(scores, axis=-1))
        mixed = by_lane(product("phqk,phkd->phqd", by_prompt(weights[..., :-steps]), shared_values))
        mixed += product("lqk,lkd->lqd", weights[..., -steps:], own_values)
        mixed = mixed.reshape(prompts, key_heads, len(queries) // prompts, -1)
        return mixed.swapaxes(1, 2).reshape(len(queries), -1)
