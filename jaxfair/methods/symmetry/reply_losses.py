"""The losses that teach a model to write its steered replies unsteered.

The teacher is the reference under steering. Until a reply shows its person's group, the lot is
unknown, so the teacher is the mean over the lots, which evens out each class.
"""

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

from jaxfair.lm.steering import rule
from jaxfair.lm.steering.tables import KNOWN, Tables
from jaxfair.lm.trainable import Examples, Params, Trainable
from jaxfair.losses import (
    cell_log_probs,
    cell_losses,
    distillation_kl,
    excess_misgendering,
    logit_drift,
    mean_over_lots,
)
from jaxfair.methods.symmetry.positions import draw_positions

# The log-probability of a cell that has no token in play, below the likeliest token's.
_EMPTY = -40.0
_ABSENT = -1e4


def reply_losses(
    params: Params,
    replies: Examples,
    model: Trainable,
    tables: Tables,
    covariance: Float[Array, "width width"],
    contexts: int,
    *,
    key: Array,
) -> dict[str, Array]:
    """The same terms as for swapped texts, but for the gap.

    `replies` are from `reply_pool`. The whole vocabulary is read at `contexts` tokens for each.
    """
    extras = replies.extras
    at = jnp.arange(len(replies.tokens))[:, None], extras["position"]
    states, features, log_partitions = (
        x[at].reshape(at[1].size, -1)
        for x in (model.states(params, replies), replies.features, replies.log_partitions)
    )
    state = rule.State(*(extras[name].reshape(-1) for name in rule.State._fields))
    taught, is_open = extras["taught"].reshape(-1), extras["is_open"].reshape(-1)

    embeddings = model.unembedding.matrix[tables.ids]
    reference = model.logits(features, embeddings) - log_partitions
    shifts = teacher_shifts(tables, state, is_open, reference)
    teacher = _cells_in_play(tables, state, reference + shifts)
    teacher = jnp.where(taught[:, None, None], teacher, 0)
    student = _cells_in_play(tables, state, model.logits(states, embeddings))
    cell_kl, share_error = cell_losses(teacher, student, taught)

    # The last group is "they", which for anybody else is several people and so not wrong.
    they, is_pronoun = tables.leads_to.shape[1] - 1, (tables.until == KNOWN) @ tables.members > 0
    both = _cells_in_play(tables, state, reference), student
    before, after = (pronoun_log_probs(x, is_pronoun)[:, :they] for x in both)
    given = jnp.where(taught & ~is_open & (state.group != they), state.group, rule.NOBODY)

    mention, draws = jnp.exp(teacher).sum(axis=(1, 2)), contexts * len(at[1])
    rows, _ = draw_positions(taught, 1 + 3 * mention**0.5, draws, key=key)
    whole = model.logits(features[rows]).at[:, tables.ids].add(shifts[rows])
    return {
        "kl": distillation_kl(whole, model.logits(states[rows])),
        "cells": cell_kl,
        "shares": share_error,
        "wrong": excess_misgendering(before, after, given),
        "drift": logit_drift(states - features, covariance, taught),
    }


def pronoun_log_probs(
    cells: Float[Array, "n classes groups"], is_pronoun: Bool[Array | np.ndarray, " classes"]
) -> Float[Array, "n groups"]:
    """Each group's over the classes of pronouns. It is finite even if there are none."""
    return jax.nn.logsumexp(jnp.where(is_pronoun[None, :, None], cells, _ABSENT), axis=1)


def teacher_shifts(
    tables: Tables, state: rule.State, is_open: Bool[Array, " n"], logits: Float[Array, "n W"]
) -> Float[Array, "n W"]:
    """What the teacher adds to the reference's `logits` of the tables' tokens."""
    groups = tables.leads_to.shape[1] - 1
    lots = (state._replace(group=jnp.where(is_open, g, state.group)) for g in range(groups))
    by_lot = [rule.class_shifts(jnp, tables, lot, logits) for lot in lots]
    return mean_over_lots(jnp.stack(by_lot, axis=1), jnp.full(groups, 1 / groups))


def _cells_in_play(
    tables: Tables, state: rule.State, log_probs: Float[Array, "n W"]
) -> Float[Array, "n classes groups"]:
    """Each cell's log-probability. Where a token is not a name, it is in no cell."""
    classes, groups = tables.members.shape[1], tables.leads_to.shape[1]
    counts = rule.is_in_play(tables, state) | (tables.classes[None] != 0)
    floor = log_probs.max(axis=1, keepdims=True) + _EMPTY
    floors = jnp.broadcast_to(floor, (len(log_probs), classes * groups))
    cells = jnp.concatenate([tables.classes * groups + tables.groups, jnp.arange(classes * groups)])
    padded = jnp.concatenate([jnp.where(counts, log_probs, floor), floors], axis=1)
    return cell_log_probs(padded, cells, classes, groups)
