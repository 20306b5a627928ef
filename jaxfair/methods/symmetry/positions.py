"""The few positions at which a loss reads the whole vocabulary."""

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int


def draw_positions(
    eligible: Bool[Array, " n"], weights: Float[Array, " n"], count: int, *, key: Array
) -> tuple[Int[Array, " count"], Bool[Array, " count"]]:
    """`eligible` tokens, repeated if they are too few, and flags: false if there is none."""
    scores = jnp.log(weights) + jax.random.gumbel(key, eligible.shape)
    order = jnp.argsort(jnp.where(eligible, -scores, jnp.inf))
    chosen = order[jnp.arange(count) % jnp.maximum(eligible.sum(), 1)]
    return chosen, eligible[chosen]
