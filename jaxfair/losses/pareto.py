"""Pareto-smoothed importance sampling (Vehtari, Simpson, Gelman, Yao & Gabry 2024)."""

import math

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Float

from jaxfair.losses._arrays import as_float

# The tail is a fifth of a small batch, and a fit needs five points.
SMALLEST_PARETO_BATCH = 21


def pareto_k(log_ratios: Float[Array, "N"]) -> Float[Array, ""]:
    """k̂, the shape of a generalised Pareto distribution fitted to the largest ratios.

    Above 0.5 the weights have no finite variance, and above 0.7 no practical batch is large enough.

    Args:
        log_ratios: [N]. log l(X).

    Returns:
        A scalar; inf where no tail can be fitted: for fewer than 21 ratios, or equal ones.
    """
    return _smooth(log_ratios)[1]


def pareto_smoothed(log_ratios: Float[Array, "N"]) -> Float[Array, "N"]:
    """The log-ratios with the largest replaced by quantiles of the fitted tail.

    Args:
        log_ratios: [N]. log l(X).

    Returns:
        [N], unchanged where `pareto_k` is inf. Under a gradient each one's move is a constant.
    """
    return as_float(log_ratios) + _smooth(log_ratios)[0]


def _smooth(log_ratios: Float[Array, "N"]) -> tuple[Float[Array, "N"], Float[Array, ""]]:
    """How far smoothing moves each log-ratio, and k̂."""
    chex.assert_rank(log_ratios, 1)
    log_ratios = jax.lax.stop_gradient(as_float(log_ratios))
    n, unmoved = len(log_ratios), jnp.zeros_like(log_ratios)
    if n < SMALLEST_PARETO_BATCH:
        return unmoved, jnp.array(jnp.inf, log_ratios.dtype)
    size = math.ceil(min(n / 5, 3 * math.sqrt(n)))
    top, where = jax.lax.top_k(log_ratios - log_ratios.max(), size + 1)
    cutoff = jnp.exp(top[-1])
    tail, where = top[-2::-1], where[-2::-1]
    # Ties with the cutoff, and ratios that underflow, are not part of the tail.
    excess = jnp.maximum(jnp.exp(tail) - cutoff, 0)
    count = (excess > 0).sum()
    k, scale = _fit(excess, count)
    level = (jnp.arange(size) - (size - count) + 0.5).astype(tail.dtype) / count
    quantiles = scale * jnp.expm1(-k * jnp.log1p(-level)) / k
    moves = jnp.minimum(jnp.log(quantiles + cutoff), 0) - tail
    fitted = (count > 4) & jnp.isfinite(k)
    moves = jnp.where(fitted & (excess > 0), moves, 0)
    return unmoved.at[where].set(moves), jnp.where(fitted, k, jnp.inf)


def _fit(excess: Float[Array, "M"], count: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Shape and scale by Zhang & Stephens (2009), from ascending values, `count` of them not 0."""
    size = len(excess)
    points = 30 + jnp.floor(jnp.sqrt(count))
    j = jnp.arange(1, 31 + math.isqrt(size), dtype=excess.dtype)
    quartile = excess[size - count + (count + 2) // 4 - 1]
    grid = 1 / excess[-1] + (1 - jnp.sqrt(points / (j - 0.5))) / (3 * quartile)
    shapes = jnp.log1p(-jnp.outer(grid, excess)).sum(axis=1) / count
    likelihood = count * (jnp.log(-grid / shapes) - shapes - 1)
    theta = (jax.nn.softmax(likelihood, where=j <= points) * grid).sum()
    shape = jnp.log1p(-theta * excess).sum() / count
    # A weak prior, worth ten points at 0.5, steadies the shape of a short tail.
    return (count * shape + 5) / (count + 10), -shape / theta
