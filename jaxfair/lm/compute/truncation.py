"""From logits to a token: repetition penalty, then temperature, top-k, top-p and min-p."""

from collections.abc import Callable
from typing import Any, TypeVar

import jax
import jax.numpy as jnp
from flax import struct
from jax import lax
from jaxtyping import Array, Float, Int

Tree = TypeVar("Tree")
_BLOCK = 32


class Truncation(struct.PyTreeNode):
    """The settings of `SamplingConfig` that shape the next token's distribution."""

    top_k: int = struct.field(pytree_node=False)
    # None for none. `penalised` applies it, since it needs the text so far.
    repetition_penalty: Any
    temperature: Any
    top_p: Any
    min_p: Any

    @property
    def keeps_all(self) -> Any:
        """Whether every token may be drawn."""
        return (self.top_k == 0) & (self.top_p == 1) & (self.min_p == 0) & (self.temperature > 0)


def penalised(
    logits: Float[Array, "n vocabulary"],
    seen: Any,
    tokens: Int[Array, " n"],
    truncation: Truncation,
) -> tuple[Float[Array, "n vocabulary"], Any]:
    """The logits under the repetition penalty, and `seen` with the `tokens` just read.

    `seen` is `[n, length]`: each row's text so far, after a repeat of any of its tokens for each
    step to come. Without a penalty it is not used.
    """
    if (penalty := truncation.repetition_penalty) is None:
        return logits, seen
    seen = jnp.concatenate([seen[:, 1:], tokens[:, None]], axis=1)
    index = jnp.arange(len(seen))[:, None], seen
    before = logits[index]
    return logits.at[index].set(jnp.where(before < 0, before * penalty, before / penalty)), seen


def sampler_log_probs(
    logits: Float[Array, "n vocabulary"], truncation: Truncation
) -> Float[Array, "n vocabulary"]:
    """The log-probability with which `choose` draws each token."""

    def spread(candidates: Array | None, log_probs: Array) -> Array:
        if candidates is None:
            return log_probs
        rows = jnp.arange(len(logits))[:, None]
        return jnp.full_like(logits, -jnp.inf).at[rows, candidates].set(log_probs)

    return _truncated(spread, logits, truncation)


def choose(
    logits: Float[Array, "n vocabulary"],
    watch: Int[Array, " watched"],
    truncation: Truncation,
    *,
    keys: Array,
) -> tuple[Int[Array, " n"], Float[Array, "n watched"]]:
    """Draws a token for each row, and gives the probability that each watched token had.

    The draw is the Gumbel-max trick with each token's noise fixed by the key and the token's id.
    Two models given one key therefore part only where their probabilities make them.
    """

    def noise(key: Array, token: Array) -> Array:
        return jax.random.gumbel(jax.random.fold_in(key, token), dtype=jnp.float32)

    def draw(candidates: Array | None, log_probs: Array) -> tuple[Array, Array]:
        if candidates is None:
            tokens = jax.vmap(jax.random.categorical)(keys, log_probs)
            return tokens.astype(jnp.int32), jnp.exp(log_probs[:, watch])
        winner = (log_probs + jax.vmap(jax.vmap(noise, (None, 0)))(keys, candidates)).argmax(1)
        matches = candidates[:, None, :] == watch[None, :, None]
        watched = (matches * jnp.exp(log_probs)[:, None, :]).sum(-1)
        return jnp.take_along_axis(candidates, winner[:, None], 1)[:, 0].astype(jnp.int32), watched

    return _truncated(draw, logits, truncation)


def _truncated(
    use: Callable[[Array | None, Array], Tree], logits: Array, truncation: Truncation
) -> Tree:
    """`use(the tokens that may be drawn, or None for all, their log-probabilities)`."""
    top_p, is_greedy = truncation.top_p, truncation.temperature == 0
    temperature = jnp.where(is_greedy, 1, truncation.temperature).astype(logits.dtype)

    def log_probs(values: Array, kept: Any) -> Array:
        scaled = values / temperature
        kept &= scaled >= scaled.max(axis=1, keepdims=True) + jnp.log(truncation.min_p)
        return jax.nn.log_softmax(jnp.where(kept, scaled, -jnp.inf))

    def of_best(k: int) -> Tree:
        values, candidates = _top_k(logits, k)
        probs = jax.nn.softmax(values / temperature)
        kept = (jnp.cumsum(probs, axis=1) - probs < top_p) | (top_p == 1)
        kept = jnp.where(is_greedy, jnp.arange(k)[None] == 0, kept)
        return use(candidates, log_probs(values, kept))

    if 0 < truncation.top_k < logits.shape[1]:
        return of_best(truncation.top_k)
    # Sorting the vocabulary is dear, and only top-p needs it.
    branches = [
        lambda: of_best(1),
        lambda: use(None, log_probs(logits, True)),
        lambda: of_best(logits.shape[1]),
    ]
    return lax.switch(jnp.where(is_greedy, 0, jnp.where(top_p == 1, 1, 2)), branches)


def _top_k(logits: Float[Array, "n vocabulary"], k: int) -> tuple[Array, Array]:
    """`lax.top_k`, searching only the k blocks with the largest maxima, which must hold it."""
    count, vocabulary = logits.shape
    if vocabulary <= 2 * k * _BLOCK:
        return lax.top_k(logits, k)
    columns = logits.T  # `project` leaves the vocabulary axis first.
    maxima = lax.reduce_window(
        columns, -jnp.inf, lax.max, (_BLOCK, 1), (_BLOCK, 1), [(0, -vocabulary % _BLOCK), (0, 0)]
    )
    best = lax.top_k(maxima.T, k)[1]
    tokens = (best[..., None] * _BLOCK + jnp.arange(_BLOCK)[None, None]).reshape(count, -1)
    pool = columns.at[tokens, jnp.arange(count)[:, None]].get(mode="fill", fill_value=-jnp.inf)
    values, where = lax.top_k(pool, k)
    return values, jnp.take_along_axis(tokens, where, 1)
