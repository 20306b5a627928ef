"""What every loss shares: its precision, its sums over devices, and its refusals."""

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


def checked(x: jax.Array, is_valid: ArrayLike, problem: str) -> jax.Array:
    """`x` if all `is_valid`. If not, it raises or, when traced, is NaN with its gradient."""
    is_valid = jnp.all(is_valid)
    if isinstance(is_valid, jax.core.Tracer):
        return x * jnp.where(is_valid, 1, jnp.nan).astype(x.dtype)
    if not is_valid:
        raise ValueError(problem)
    return x


def as_weights(weights: ArrayLike, name: str = "weights") -> jax.Array:
    """`weights` as floats that are finite and not negative."""
    weights = as_float(weights)
    is_valid = (weights >= 0) & (weights < jnp.inf)
    return checked(weights, is_valid, f"{name} must be finite and not negative")


def as_distribution(weights: ArrayLike, axis_name: AxisName, name: str = "weights") -> jax.Array:
    """`weights` that also sum to 1 over the whole batch, to within the rounding of their dtype."""
    rounding, weights = tolerance(weights), as_weights(weights, name)
    is_valid = abs(batch_sum(jax.lax.stop_gradient(weights), axis_name) - 1) <= rounding
    return checked(weights, is_valid, f"{name} must sum to 1 over the batch; divide by their sum")


def tolerance(x: ArrayLike) -> float:
    """How far rounding may take a sum of `x` from 1."""
    return max(1e-3, float(jnp.finfo(jnp.result_type(x, 1.0)).eps))


def weighted_mean(x: jax.Array, weights: jax.Array, axis_name: AxisName) -> jax.Array:
    """Σ w x / Σ w over the whole batch, or 0 if nothing has weight."""
    total = batch_sum(weights, axis_name)
    return batch_sum(weights * x, axis_name) / jnp.where(total == 0, 1, total)


def weighted(weights: jax.Array, log_probs: jax.Array) -> jax.Array:
    """`weights * log_probs`, where 0 × log 0 is 0 in the value and in the gradient."""
    return weights * jnp.where((weights == 0) & jnp.isneginf(log_probs), 0, log_probs)
