"""Adaptive importance sampling, our estimator of L_fair: cheap ratios, and batches by them."""

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from jaxfair.losses._arrays import as_distribution, as_float, checked


def approximate_log_ratio(
    changes: Float[Array, "N T width"],
    scores: Float[Array, "N T width"],
    fisher: Float[Array, "width width"],
    mask: Bool[Array, "N T"],
) -> Float[Array, " N"]:
    """log l(X) ≈ Σ_t s_t·Δ_t − ½ Δ_tᵀ F Δ_t, which needs no pass over the vocabulary.

    It is eq. 12 to second order.

    Args:
        changes: [N, T, width]. Δ = h − f.
        scores: [N, T, width]. s, the gradient in f of the reference's log P(next token).
        fisher: [width, width]. F, the mean of s sᵀ, which stands in for the curvature at every
            token. It is symmetric, and a constant under a gradient.
        mask: [N, T]. The tokens to sum.

    Returns:
        [N].

    >>> ones, mask = jnp.ones((1, 2, 1)), jnp.array([[True, False]])
    >>> approximate_log_ratio(ones, 3 * ones, jnp.eye(1), mask).tolist()
    [2.5]
    """
    chex.assert_equal_shape([changes, scores])
    chex.assert_shape(mask, changes.shape[:2])
    changes = jnp.where(mask[..., None], as_float(changes), 0)
    # FΔ is both a factor of the quadratic term and its gradient, so one product serves for both.
    slopes = jax.lax.stop_gradient(jnp.dot(changes, fisher, precision=jax.lax.Precision.HIGHEST))
    terms = (jnp.where(mask[..., None], scores, 0) - slopes) * changes
    return (terms + slopes * jax.lax.stop_gradient(changes) / 2).sum(axis=(1, 2))


def adaptive_batch(
    log_ratios: Float[Array, " S"],
    size: int,
    exploration: float = 0.2,
    chances: Float[Array, " S"] | None = None,
    *,
    key: jax.Array,
) -> tuple[Int[Array, " size"], Float[Array, " size"]]:
    """Draws about as the debiased model would, with p = (1 − ε) c l(X) / Σ c l(X) + ε c.

    One sentence is drawn from each of `size` runs of equal probability.

    Args:
        log_ratios: [S]. Each sentence's latest log l(X). Stale ones cost variance, and no bias.
        size: The sentences to draw.
        exploration: ε, from 0 to 1.
        chances: [S]. c, each sentence's chance in the corpus; by default 1/S.
        key: Draws them.

    Returns:
        Their indices, and the correction log(c / p) to add to their log l(X). Both are [size].

    >>> adaptive_batch(jnp.array([0.0, 50.0]), 2, 0.0, key=jax.random.key(0))[0].tolist()
    [1, 1]
    """
    chex.assert_rank(log_ratios, 1)
    log_ratios = as_float(log_ratios)
    if chances is None:
        chances = jnp.full_like(log_ratios, 1 / len(log_ratios))
    is_share = (exploration >= 0) & (exploration <= 1)
    chances = as_distribution(chances, None, "chances")
    chances = checked(chances, is_share, "exploration must be from 0 to 1")
    by_weight = jax.nn.softmax(log_ratios + jnp.log(chances))
    probabilities = (1 - exploration) * by_weight + exploration * chances
    cumulative = jnp.cumsum(probabilities)
    points = (jnp.arange(size) + jax.random.uniform(key, (size,), log_ratios.dtype)) / size
    drawn = jnp.searchsorted(cumulative[:-1], points * cumulative[-1], side="right")
    return drawn, jnp.log(chances[drawn] / probabilities[drawn])
