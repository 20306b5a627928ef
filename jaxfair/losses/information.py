"""The weighted CLUB bound on mutual information, and the loss of its critic.

CLUB is from Cheng et al. (2020); equation numbers are those of Wang, Cheng & Henao (2023).
"""

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int

from jaxfair.losses._arrays import AxisName, as_distribution, as_float, batch_sum, checked, weighted


def club(
    log_q: Float[Array, "N K"],
    labels: Int[Array, "N"],
    weights: Float[Array, "N"],
    *,
    axis_name: AxisName = None,
) -> Float[Array, ""]:
    """L_fair = Σ_i m_i (log q(J_i | h_i) − Σ_j m_j log q(J_i | h_j)), eq. 17.

    The double sum costs O(NK), as it depends on i only through the weighted share of each label.

    Args:
        log_q: [N, K]. Entry i, k is log q(k | h_i).
        labels: [N]. Each sentence's group J, from 0 to K − 1. Any will do where m is 0.
        weights: [N]. m, which sums to 1 over the whole batch.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        A scalar, in nats.

    >>> log_q = jnp.log(jnp.array([[0.9, 0.1], [0.1, 0.9]]))
    >>> round(float(club(log_q, jnp.array([0, 1]), jnp.array([0.5, 0.5]))), 4)
    1.0986
    """
    log_q, is_label, weights = _inputs(log_q, labels, weights, axis_name)
    label_shares = batch_sum(weights * is_label, axis_name)
    return batch_sum(weighted(weights * (is_label - label_shares[None]), log_q), axis_name).sum()


def critic_loss(
    log_q: Float[Array, "N K"],
    labels: Int[Array, "N"],
    weights: Float[Array, "N"],
    *,
    axis_name: AxisName = None,
) -> Float[Array, ""]:
    """−Σ_i m_i log q(J_i | h_i): the weighted log-loss that trains q in Algorithm 1.

    Args:
        log_q, labels, weights, axis_name: As for `club`.

    Returns:
        A scalar, in nats.

    >>> round(float(critic_loss(jnp.log(jnp.full((1, 2), 0.5)), jnp.array([1]), jnp.ones(1))), 4)
    0.6931
    """
    log_q, is_label, weights = _inputs(log_q, labels, weights, axis_name)
    return -batch_sum(weighted(weights * is_label, log_q), axis_name).sum()


def leave_one_out_club(
    log_q: Float[Array, "N K"], labels: Int[Array, "N"], weights: Float[Array, "N"]
) -> Float[Array, ""]:
    """Σ_i m_i (log q(J_i | h_i) − Σ_{j≠i} m_j log q(J_i | h_j) / (1 − m_i)).

    With equal weights this removes the factor (N − 1)/N by which `club` is too small. A sentence
    whose negatives have no weight, to within rounding, adds nothing.

    Args:
        log_q, labels, weights: As for `club`.

    Returns:
        A scalar, in nats.
    """
    log_q, is_label, weights = _inputs(log_q, labels, weights)
    others = _sum_of_others(weights)
    # The gradient of the quotient below squares its denominator.
    has_others = others > jnp.finfo(others.dtype).tiny ** 0.5
    negatives = _sum_of_others(weighted(weights, log_q)) / jnp.where(has_others, others, 1)
    pairs = weights * is_label * has_others
    return (weighted(pairs, log_q) - weighted(pairs, negatives)).sum()


def sampled_club(
    log_q: Float[Array, "N K"],
    labels: Int[Array, "N"],
    weights: Float[Array, "N"],
    *,
    key: jax.Array,
) -> Float[Array, ""]:
    """Σ_i m_i (log q(J_i | h_i) − log q(J_i | h_j)), with one j for each i, drawn by m.

    Args:
        log_q, labels, weights: As for `club`.
        key: Draws the j.

    Returns:
        A scalar whose mean over `key` is `club`, in value and in gradient.
    """
    log_q, is_label, weights = _inputs(log_q, labels, weights)
    fixed = jax.lax.stop_gradient(weights)
    drawn = jax.random.choice(key, len(fixed), (len(fixed),), p=fixed[:, 0])
    # Equal to 1, but it carries the gradient of the chance of the draw.
    chance = weights[drawn] / fixed[drawn]
    pairs = weights * is_label
    return (weighted(pairs, log_q) - weighted(pairs * chance, log_q[drawn])).sum()


def exact_club(
    log_q: Float[Array, "N K"],
    weights: Float[Array, "N"],
    marginal: Float[Array, "K"] | None = None,
    *,
    axis_name: AxisName = None,
) -> Float[Array, ""]:
    """Σ_i m_i Σ_k (q(k | h_i) − π_k) log (q(k | h_i) / π_k): `club`, if q is J's true chance.

    The labels are then summed over and not drawn, and the gradient reaches their chances.

    Args:
        log_q, weights, axis_name: As for `club`.
        marginal: [K]. π, the groups' shares. By default they are the batch's own, and the bound is
            zero whenever all rows agree. If given, it is zero only when all rows are π.

    Returns:
        A scalar, in nats.

    >>> log_q, halves = jnp.log(jnp.array([[0.9, 0.1], [0.9, 0.1]])), jnp.array([0.5, 0.5])
    >>> [round(float(exact_club(log_q, halves, shares)), 4) for shares in (None, halves)]
    [0.0, 0.8789]
    """
    chex.assert_rank(log_q, 2)
    chex.assert_shape(weights, log_q.shape[:1])
    log_q, weights = as_float(log_q), as_distribution(weights, axis_name)[:, None]
    if marginal is None:
        # The excesses then sum to zero, so log π adds nothing.
        marginal, log_marginal = batch_sum(weights * jnp.exp(log_q), axis_name), jnp.zeros(())
    else:
        chex.assert_shape(marginal, log_q.shape[1:])
        marginal = as_distribution(marginal, None, "marginal")
        log_marginal = jnp.log(checked(marginal, marginal > 0, "marginal must be positive"))[None]
    excess = weights * (jnp.exp(log_q) - marginal[None])
    return batch_sum(weighted(excess, log_q - log_marginal), axis_name).sum()


def _inputs(
    log_q: Array, labels: Array, weights: Array, axis_name: AxisName = None
) -> tuple[Float[Array, "N K"], Float[Array, "N K"], Float[Array, "N 1"]]:
    chex.assert_rank(log_q, 2)
    chex.assert_shape([labels, weights], log_q.shape[:1])
    log_q, weights, groups = as_float(log_q), as_distribution(weights, axis_name), log_q.shape[1]
    is_label = (jnp.asarray(labels)[:, None] == jnp.arange(groups)[None]).astype(log_q.dtype)
    problem = f"a label that has weight must be from 0 to {groups - 1}, a column of log_q"
    is_label = checked(is_label, is_label.any(axis=1) | (weights == 0), problem)
    return log_q, is_label, weights[:, None]


def _sum_of_others(x: Float[Array, "N K"]) -> Float[Array, "N K"]:
    """Σ_{j≠i} x_j, without the cancellation of Σ x − x_i when x_i is nearly the whole sum."""
    zero = jnp.zeros_like(x[:1])
    before = jnp.concatenate([zero, jax.lax.cumsum(x)[:-1]])
    after = jnp.concatenate([jax.lax.cumsum(x, reverse=True)[1:], zero])
    return before + after
