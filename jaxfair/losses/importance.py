"""Importance weights that turn a corpus into a sample from the debiased model.

Equation numbers are those of Wang, Cheng & Henao (2023).
"""

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float

from jaxfair.losses._arrays import AxisName, as_float, as_weights, batch_sum


def log_likelihood_ratio(
    debiased_log_probs: Float[Array, "N T"],
    reference_log_probs: Float[Array, "N T"],
    mask: Bool[Array, "N T"],
) -> Float[Array, "N"]:
    """log l(X) = Σ_t log P_deb(x_t | X_<t) − log P_ref(x_t | X_<t), eq. 12.

    Args:
        debiased_log_probs, reference_log_probs: [N, T]. Each token's, under each model.
        mask: [N, T]. The tokens to sum. The others may hold anything, and get a zero gradient.

    Returns:
        [N].

    >>> debiased, reference = jnp.array([[-1.0, -jnp.inf]]), jnp.array([[-3.0, -jnp.inf]])
    >>> log_likelihood_ratio(debiased, reference, jnp.array([[True, False]])).tolist()
    [2.0]
    """
    chex.assert_rank(mask, 2)
    chex.assert_equal_shape([debiased_log_probs, reference_log_probs, mask])
    # Subtracting first keeps the digits that two large sums would lose.
    difference = as_float(debiased_log_probs) - as_float(reference_log_probs)
    return jnp.where(mask, difference, 0).sum(axis=1)


def importance_weights(
    log_ratios: Float[Array, "N"], *, axis_name: AxisName = None
) -> Float[Array, "N"]:
    """m(X_i) = l(X_i) / Σ_j l(X_j), eq. 14: a softmax over the whole batch.

    Args:
        log_ratios: [N]. log l(X). One of -inf gets no weight, which is how to pad a batch.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        [N]. The gradient flows through them, unless you apply `jax.lax.stop_gradient`.

    >>> importance_weights(jnp.array([1e4, 1e4, -1e4])).tolist()
    [0.5, 0.5, 0.0]
    """
    chex.assert_rank(log_ratios, 1)
    log_ratios = as_float(log_ratios)
    largest = jax.lax.stop_gradient(log_ratios).max()
    if axis_name is not None:
        largest = jax.lax.pmax(largest, axis_name)
    ratios = jnp.exp(log_ratios - largest)
    return ratios / batch_sum(ratios, axis_name)


def effective_sample_size(
    weights: Float[Array, "N"], *, axis_name: AxisName = None
) -> Float[Array, ""]:
    """Kish's (Σ m)² / Σ m²: N for equal weights, 1 when a single sentence has them all.

    Args:
        weights: [N]. m, at any scale.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        A scalar.

    >>> float(effective_sample_size(jnp.array([0.5, 0.5, 0.0])))
    2.0
    """
    chex.assert_rank(weights, 1)
    weights = as_weights(weights)
    return batch_sum(weights, axis_name) ** 2 / batch_sum(weights**2, axis_name)


def log_polar_ratio(log_ratios: Float[Array, "N"]) -> Float[Array, ""]:
    """log R_polar = −log mean l(X), eq. 13.

    R_polar is the reference's chance of a polarized sentence over the debiased model's.

    Args:
        log_ratios: [N]. log l(X) of polarized sentences.

    Returns:
        A scalar, which is positive if the debiased model mentions groups less often.

    >>> round(float(jnp.exp(log_polar_ratio(jnp.log(jnp.array([0.25, 0.75]))))), 5)
    2.0
    """
    chex.assert_rank(log_ratios, 1)
    return -jax.nn.logsumexp(as_float(log_ratios), b=1 / len(log_ratios))
