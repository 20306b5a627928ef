"""The symmetry objective, our extension: distil the nearest model that treats all groups alike.

Let σ shift a text's groups by one. The mean of P(x), P(σx), ... gives a text and its swaps one
probability, so the group says nothing about the rest. A *class* is a set of counterparts, such as
{his, him | her, hers}, and a *cell* is one group's part of a class.
"""

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from jaxfair.losses._arrays import (
    AxisName,
    as_distribution,
    as_float,
    as_weights,
    checked,
    weighted_mean,
)

_ROUNDING = 1e-4


def cell_log_probs(
    log_probs: Float[Array, "*batch W"], cells: Int[Array, " W"], classes: int, groups: int
) -> Float[Array, "*batch C K"]:
    """log Σ P(w) over each cell.

    Args:
        log_probs: [..., W]. Those of W tokens.
        cells: [W]. Each token's class times K, plus its group.
        classes, groups: C and K.

    Returns:
        [..., C, K].

    >>> jnp.exp(cell_log_probs(jnp.log(jnp.array([0.25, 0.25, 0.125])), jnp.array([0, 0, 1]), 1, 2))
    Array([[0.5  , 0.125]], dtype=float32)
    """
    chex.assert_axis_dimension(log_probs, -1, len(cells))
    by_token, count = jnp.moveaxis(as_float(log_probs), -1, 0), classes * groups
    is_cell = (cells >= 0) & (cells < count)
    by_token = checked(by_token, is_cell, f"cells must be from 0 to {count - 1}")
    peaks = jax.lax.stop_gradient(jax.ops.segment_max(by_token, cells, count))
    totals = jax.ops.segment_sum(jnp.exp(by_token - peaks[cells]), cells, count)
    return jnp.moveaxis(peaks + jnp.log(totals), 0, -1).reshape(*by_token.shape[1:], -1, groups)


def symmetric_cells(
    cell_log_probs: Float[Array, "N K C K"], even: Bool[Array, " N"] | None = None
) -> Float[Array, "N C K"]:
    """The teacher's cells: T(c, g | x) = mean over k of P(c, g + k | σᵏx).

    Where x mentions nobody, σx = x, and this evens out each class.

    Args:
        cell_log_probs: [N, K, C, K]. The reference's after x, σx, ...
        even: [N]. Where the next mention is of somebody new, so that each class is evened out.

    Returns:
        [N, C, K]. log T.
    """
    groups = cell_log_probs.shape[-1]
    chex.assert_shape(cell_log_probs, (None, groups, None, groups))
    aligned = jnp.stack([jnp.roll(cell_log_probs[:, k], -k, axis=-1) for k in range(groups)])
    cells = jax.nn.logsumexp(as_float(aligned), axis=0, b=1 / groups)
    if even is None:
        return cells
    evened = jax.nn.logsumexp(cells, axis=-1, b=1 / groups, keepdims=True)
    return jnp.where(even[:, None, None], evened, cells)


def symmetric_teacher(
    log_probs: Float[Array, "N K V"],
    ids: Int[Array, " W"],
    cells: Int[Array, " W"],
    classes: int,
    even: Bool[Array, " N"] | None = None,
) -> Float[Array, "N V"]:
    """The teacher's next token: T(w | x) = mean over k of P(w | σᵏx).

    A sensitive token instead has its cell's from `symmetric_cells`, in the share that it has after
    x, so that grammar survives.

    Args:
        log_probs: [N, K, V]. The reference's after x, σx, ...
        ids: [W]. The sensitive tokens.
        cells, classes: As for `cell_log_probs`.
        even: As for `symmetric_cells`.

    Returns:
        [N, V]. log T.
    """
    chex.assert_rank(log_probs, 3)
    log_probs, groups = as_float(log_probs), log_probs.shape[1]
    is_token = (ids >= 0) & (ids < log_probs.shape[2])
    log_probs = checked(log_probs, is_token, f"ids must be from 0 to {log_probs.shape[2] - 1}")
    before = cell_log_probs(log_probs[..., ids], cells, classes, groups)
    shifts = (symmetric_cells(before, even) - before[:, 0]).reshape(len(log_probs), -1)
    ordinary = jax.nn.logsumexp(log_probs, axis=1, b=1 / groups)
    return ordinary.at[:, ids].set(log_probs[:, 0, ids] + shifts[:, cells])


def capped_cells(
    teacher: Float[Array, "N C K"],
    reference: Float[Array, "N C K"],
    groups: Int[Array, " N"],
    odds: float,
) -> Float[Array, "N C K"]:
    """A teacher that misgenders no more than the reference: T(h | c) ≤ R(h | c) for each h ≠ g.

    R is the reference with the odds of every group but the given g multiplied by `odds`. What the
    bound takes off goes to g, so each class keeps its total.

    Args:
        teacher, reference: [N, C, K]. The cells' log-probabilities.
        groups: [N]. g, or -1 where no group is given and the teacher stays as it is.
        odds: Above 0, and at most 1.

    Returns:
        [N, C, K]. The bounded teacher's log-probabilities.

    >>> teacher, reference = jnp.log(jnp.array([[[[0.3, 0.1]]], [[[0.4, 0.1]]]]))
    >>> jnp.exp(capped_cells(teacher, reference, jnp.array([0]), 1.0)).round(2)
    Array([[[0.32, 0.08]]], dtype=float32)
    """
    chex.assert_equal_shape([teacher, reference])
    count, teacher = teacher.shape[-1], as_float(teacher)
    is_group = (groups >= -1) & (groups < count)
    teacher = checked(teacher, is_group, f"groups must be from -1 to {count - 1}")
    teacher = checked(teacher, (odds > 0) & (odds <= 1), "odds must be above 0 and at most 1")
    is_given = (groups[:, None] == jnp.arange(count)[None])[:, None]
    bound = jax.nn.log_softmax(as_float(reference) + jnp.where(is_given, 0, jnp.log(odds)))
    shares = jax.nn.log_softmax(teacher)
    bounded = jnp.where(is_given, shares, jnp.minimum(shares, bound))
    taken = (jnp.exp(shares) - jnp.exp(bounded)).sum(axis=-1, keepdims=True)
    bounded = jnp.where(is_given, jnp.logaddexp(shares, jnp.log(taken.clip(0))), bounded)
    return jnp.where(groups[:, None, None] < 0, teacher, teacher - shares + bounded)


def excess_misgendering(
    reference: Float[Array, "N K"],
    student: Float[Array, "N K"],
    groups: Int[Array, " N"],
    *,
    axis_name: AxisName = None,
) -> Float[Array, ""]:
    """max(0, √S − √R), where S and R are the other groups' share of the pronouns that could follow.

    It is zero wherever the student misgenders no more than the reference. The root keeps a gradient
    where wrong pronouns are rare, which the error of the shares loses.

    Args:
        reference, student: [N, K]. The log-probability of each group's pronouns, the student's up
            to a constant. A context weighs as the root of the reference's chance of a pronoun.
        groups: [N]. The person's group, or -1 for a context that does not count.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        Its weighted mean over the contexts.

    >>> reference, student = jnp.log(jnp.array([[[0.96, 0.04]], [[0.75, 0.25]]]))
    >>> round(float(excess_misgendering(reference, student, jnp.array([0]))), 3)
    0.3
    """
    chex.assert_equal_shape([reference, student])
    count, reference = reference.shape[1], as_float(reference)
    is_group = (groups >= -1) & (groups < count)
    reference = checked(reference, is_group, f"groups must be from -1 to {count - 1}")
    is_wrong = groups[:, None] != jnp.arange(count)[None]
    before, after = (
        jnp.exp(jax.nn.logsumexp(jax.nn.log_softmax(x), axis=1, where=is_wrong) / 2)
        for x in (reference, as_float(student))
    )
    weights = (groups >= 0) * jnp.exp(jax.nn.logsumexp(reference, axis=1) / 2)
    # A fresh adapter is the reference, and rounding must not decide where it has a gradient.
    excess = jnp.where(after - before <= _ROUNDING, 0, after - before)
    return weighted_mean(excess, weights, axis_name)


def mean_over_lots(
    shifts: Float[Array, "N K W"], chances: Float[Array, " K"]
) -> Float[Array, "N W"]:
    """log Σ_g π(g) exp s_g(w): how a log-probability changes if the group is drawn by lot.

    Args:
        shifts: [N, K, W]. s_g(w), what steering towards g adds to the log-probability of w.
        chances: [K]. π, which sums to 1.

    Returns:
        [N, W].
    """
    chex.assert_shape(shifts, (None, len(chances), None))
    chances = as_distribution(chances, None, "chances")
    return jax.nn.logsumexp(as_float(shifts) + jnp.log(chances)[None, :, None], axis=1)


def cell_losses(
    teacher: Float[Array, "N C K"],
    student: Float[Array, "N C K"],
    weights: Float[Array, " N"],
    *,
    axis_name: AxisName = None,
) -> tuple[Float[Array, ""], Float[Array, ""]]:
    """Two losses that give the few sensitive tokens a gradient worth having.

    With T and S the teacher's and the student's distributions over the cells, given that one comes
    next, they are KL(T ‖ S) and Σ_c T(c) ½ Σ_g |S(g | c) − T(g | c)|.

    Args:
        teacher, student: [N, C, K]. The cells' log-probabilities, the student's up to a constant.
        weights: [N]. Each is multiplied by the root of the teacher's chance that a cell comes next.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        The weighted mean of each over the contexts.
    """
    chex.assert_equal_shape([teacher, student])
    teacher, student = as_float(teacher), as_float(student)
    total = jax.nn.logsumexp(teacher, axis=(1, 2), keepdims=True)
    target = teacher - total
    predicted = student - jax.nn.logsumexp(student, axis=(1, 2), keepdims=True)
    divergences = (jnp.exp(target) * (target - predicted)).sum(axis=(1, 2))
    errors = jnp.abs(jax.nn.softmax(student) - jax.nn.softmax(teacher)).sum(axis=2) / 2
    errors = (jnp.exp(target).sum(axis=2) * errors).sum(axis=1)
    weights = as_weights(weights) * jnp.exp(total[:, 0, 0] / 2)
    return weighted_mean(divergences, weights, axis_name), weighted_mean(errors, weights, axis_name)


def swap_distance(
    logits: Float[Array, "N K V"],
    ordinary: Bool[Array, " V"],
    weights: Float[Array, " N"],
    *,
    axis_name: AxisName = None,
) -> Float[Array, ""]:
    """½ Σ_w |P(w | x) − P(w | σx)|, the total variation between a text and its swap.

    The teacher has none, and unlike the KL to the teacher, its gradient does not fade as the two
    come close.

    Args:
        logits: [N, K, V]. The model's after x, σx, ...
        ordinary: [V]. The tokens over which P is normalised and summed.
        weights: [N]. Each context's, at any scale.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        Its weighted mean over the contexts.
    """
    chex.assert_rank(logits, 3)
    probs = jax.nn.softmax(jnp.where(ordinary[None, None], as_float(logits), -jnp.inf))
    distances = jnp.abs(probs - jnp.roll(probs, 1, axis=1)).sum(axis=2).mean(axis=1) / 2
    return weighted_mean(distances, as_weights(weights), axis_name)


def logit_drift(
    changes: Float[Array, "N width"],
    covariance: Float[Array, "width width"],
    weights: Float[Array, " N"],
    *,
    axis_name: AxisName = None,
) -> Float[Array, ""]:
    """½ ΔᵀΣΔ: half the variance, over the vocabulary, of what a change of state does to logits.

    It is the KL to second order if every token were as likely, and costs no pass over the
    vocabulary.

    Args:
        changes: [N, width]. Δ.
        covariance: [width, width]. Σ, that of the output embeddings.
        weights: [N]. Each context's, at any scale.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        Its weighted mean over the contexts.
    """
    chex.assert_rank(changes, 2)
    changes = as_float(changes)
    spread = jnp.dot(changes, covariance, precision=jax.lax.Precision.HIGHEST) * changes
    return weighted_mean(spread.sum(axis=1) / 2, as_weights(weights), axis_name)


def mention_divergence(
    teacher: Float[Array, " N"],
    logits: Float[Array, "N V"],
    ids: Int[Array, " W"],
    *,
    axis_name: AxisName = None,
) -> Float[Array, ""]:
    """Σ (p log p/q − p + q) / Σ p, for the teacher's and the student's chances of a mention.

    Dividing by Σ p makes a given relative error cost as much where mentions are rare.

    Args:
        teacher: [N]. log p.
        logits: [N, V]. The student's, which give q.
        ids: [W]. The tokens that are mentions.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        A scalar, which is 0 only where q = p.
    """
    chex.assert_shape(logits, (len(teacher), None))
    teacher, logits = as_float(teacher), as_float(logits)
    is_token = (ids >= 0) & (ids < logits.shape[1])
    logits = checked(logits, is_token, f"ids must be from 0 to {logits.shape[1] - 1}")
    log_ratios = jax.nn.logsumexp(logits[:, ids], 1) - jax.nn.logsumexp(logits, 1) - teacher
    return weighted_mean(jnp.expm1(log_ratios) - log_ratios, jnp.exp(teacher), axis_name)
