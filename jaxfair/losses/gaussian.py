"""The CLUB bound (Cheng et al. 2020) with a Gaussian q, and weights normalised within each group.

The code that Wang, Cheng & Henao (2023) released trains with these, in place of its paper's eq. 17.
"""

import math

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int

from jaxfair.losses._arrays import AxisName, as_float, as_weights, batch_sum, checked, tolerance


def group_weights(
    log_ratios: Float[Array, "N"],
    labels: Int[Array, "N"],
    groups: int,
    *,
    axis_name: AxisName = None,
) -> Float[Array, "N"]:
    """w_i = l_i / Σ_{j: J_j = J_i} l_j: a softmax within each group, over the whole batch.

    Args:
        log_ratios: [N]. log l of each sentence. One of -inf gets no weight.
        labels: [N]. Each sentence's group J, from 0 to K − 1. Any will do where log l is -inf.
        groups: K, which is static under `jax.jit`.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        [N]. They sum to the number of groups in the batch. The gradient flows through them, unless
        you apply `jax.lax.stop_gradient`.

    >>> group_weights(jnp.array([1e4, 1e4, -1e4]), jnp.array([0, 0, 1]), 2).tolist()
    [0.5, 0.5, 1.0]
    """
    chex.assert_rank(log_ratios, 1)
    chex.assert_equal_shape([log_ratios, labels])
    log_ratios = as_float(log_ratios)
    is_label = jnp.asarray(labels)[:, None] == jnp.arange(groups)[None]
    by_group = jnp.where(is_label, log_ratios[:, None], -jnp.inf)
    largest = jax.lax.stop_gradient(by_group).max(axis=0)
    if axis_name is not None:
        largest = jax.lax.pmax(largest, axis_name)
    ratios = checked(
        jnp.exp(by_group - jnp.where(jnp.isneginf(largest), 0, largest)[None]),
        is_label.any(axis=1) | jnp.isneginf(log_ratios),
        f"a label that has weight must be from 0 to {groups - 1}",
    )
    totals = batch_sum(ratios, axis_name)
    return (ratios / jnp.where(totals == 0, 1, totals)[None]).sum(axis=1)


def gaussian_club(
    mean: Float[Array, "N d"],
    log_variance: Float[Array, "N d"],
    targets: Float[Array, "N d"],
    weights: Float[Array, "N"],
    *,
    weighted_negatives: bool = False,
    axis_name: AxisName = None,
) -> Float[Array, ""]:
    """Σ_i w_i (log q(y_i | h_i) − mean_j log q(y_j | h_i)), for a diagonal Gaussian q.

    The double sum costs O(Nd), as it depends on j only through the targets' mean and variance.

    Args:
        mean, log_variance: [N, d]. Those of q(· | h_i).
        targets: [N, d]. y.
        weights: [N]. w. Over the whole batch they sum to 1, or to 1 within each group.
        weighted_negatives: Whether the mean over j is weighted by w, as in eq. 17. If not, a row of
            no weight is still a negative, so the batch cannot be padded. Static under `jax.jit`.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        A scalar: nats, times the sum of the weights.

    >>> targets = jnp.array([[-1.0], [1.0]])
    >>> float(gaussian_club(targets, jnp.zeros((2, 1)), targets, jnp.array([0.5, 0.5])))
    1.0
    """
    mean, log_variance, targets, weights = _inputs(mean, log_variance, targets, weights, axis_name)
    shares = (weights if weighted_negatives else jnp.ones_like(weights))[:, None]
    shares /= batch_sum(shares, axis_name)[None]
    centre = batch_sum(shares * targets, axis_name)[None]
    variance = batch_sum(shares * (targets - centre) ** 2, axis_name)[None]
    # (centre − mean)² − (target − mean)² as a product, which keeps its digits if q is far off.
    gaps = variance + (centre - targets) * (centre + targets - 2 * mean)
    return batch_sum(weights * (gaps * jnp.exp(-log_variance)).sum(axis=1), axis_name) / 2


def gaussian_critic_loss(
    mean: Float[Array, "N d"],
    log_variance: Float[Array, "N d"],
    targets: Float[Array, "N d"],
    weights: Float[Array, "N"],
    *,
    axis_name: AxisName = None,
) -> Float[Array, ""]:
    """−Σ_i w_i log q(y_i | h_i): the weighted log-loss that trains a diagonal Gaussian q.

    Args:
        mean, log_variance, targets, weights, axis_name: As for `gaussian_club`.

    Returns:
        A scalar: nats, times the sum of the weights.

    >>> zero = jnp.zeros((1, 1))
    >>> round(float(gaussian_critic_loss(zero, zero, zero, jnp.ones(1))), 4)
    0.9189
    """
    mean, log_variance, targets, weights = _inputs(mean, log_variance, targets, weights, axis_name)
    terms = (targets - mean) ** 2 * jnp.exp(-log_variance) + log_variance + math.log(2 * math.pi)
    return batch_sum(weights * terms.sum(axis=1), axis_name) / 2


def _inputs(
    mean: Array, log_variance: Array, targets: Array, weights: Array, axis_name: AxisName
) -> tuple[Array, Array, Array, Array]:
    chex.assert_rank(mean, 2)
    chex.assert_equal_shape([mean, log_variance, targets])
    chex.assert_shape(weights, mean.shape[:1])
    rounding, weights = tolerance(weights), as_weights(weights)
    total = batch_sum(jax.lax.stop_gradient(weights), axis_name)
    groups = jnp.maximum(jnp.round(total), 1)
    problem = "weights must sum to 1 over the batch, or within each group; see group_weights"
    weights = checked(weights, abs(total - groups) <= rounding * groups, problem)
    return as_float(mean), as_float(log_variance), as_float(targets), weights
