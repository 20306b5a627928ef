"""What every loss shares: its precision, and its sums over devices."""

from collections.abc import Hashable

import jax
import jax.numpy as jnp
from jax.typing import ArrayLike

AxisName = Hashable | None


def as_float(x: ArrayLike) -> jax.Array:
    """`x` in float32, or as it is if that is wider."""
    x = jnp.asarray(x)
    return x if x.dtype == jnp.float64 else x.astype(jnp.float32)


def batch_sum(x: jax.Array, axis_name: AxisName) -> jax.Array:
    """The sum over the first axis, and over the devices along `axis_name`."""
    total = x.sum(axis=0)
    return total if axis_name is None else jax.lax.psum(total, axis_name)


def weighted(weights: jax.Array, log_probs: jax.Array) -> jax.Array:
    """`weights * log_probs`, where 0 × log 0 is 0 in the value and in the gradient."""
    return weights * jnp.where((weights == 0) & jnp.isneginf(log_probs), 0, log_probs)
