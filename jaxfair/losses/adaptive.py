"""Adaptive importance sampling, our estimator of L_fair: cheap ratios, and batches by them."""

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from jaxfair.losses._arrays import as_float


def approximate_log_ratio(
    changes: Float[Array, "N T width"],
    scores: Float[Array, "N T width"],
    fisher: Float[Array, "width width"],
    mask: Bool[Array, "N T"],
) -> Float[Array, " N"]:
    """log l(X) ≈ Σ_t s_t·Δ_t − ½ Δ_tᵀ F Δ_t, which needs no pass over the vocabulary.

    It is eq. 12 to second order in the `changes` Δ = h − f. Each of the `scores` s is the gradient
    in f of the reference's log P(next token). One symmetric `fisher` matrix F, the mean of s sᵀ,
    stands in for the curvature at every token, and is a constant under a gradient.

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
    """A batch of the S sentences, drawn about as the debiased model would, and its correction.

    A sentence's probability is (1 − `exploration`) times its weight by `log_ratios`, plus
    `exploration` times its chance in the corpus, by default 1/S. One is drawn from each of `size`
    runs of equal probability. The correction, log chance/probability, is added to log l(X), so
    stale `log_ratios` cost variance and leave the target as it is.

    >>> adaptive_batch(jnp.array([0.0, 50.0]), 2, 0.0, key=jax.random.key(0))[0].tolist()
    [1, 1]
    """
    chex.assert_rank(log_ratios, 1)
    log_ratios = as_float(log_ratios)
    chances = jnp.full_like(log_ratios, 1 / len(log_ratios)) if chances is None else chances
    chances = jnp.asarray(chances)
    by_weight = jax.nn.softmax(log_ratios + jnp.log(chances))
    probabilities = (1 - exploration) * by_weight + exploration * chances
    cumulative = jnp.cumsum(probabilities)
    points = (jnp.arange(size) + jax.random.uniform(key, (size,), log_ratios.dtype)) / size
    drawn = jnp.searchsorted(cumulative[:-1], points * cumulative[-1], side="right")
    return drawn, jnp.log(chances[drawn] / probabilities[drawn])
