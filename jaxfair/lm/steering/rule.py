"""How steering changes the next token. The functions take arrays of JAX or of PyTorch, as `xp`.

Each class keeps its total, and a cell's tokens keep their proportions, so grammar and the choice of
name survive. Until the person's first pronoun a class's mass goes to their group. After it, other
groups' pronouns are only made less likely, so that other people can appear.
"""

from typing import Any, NamedTuple

from jaxfair.lm.steering.names import ROOT
from jaxfair.lm.steering.tables import (
    ANYWHERE,
    AT_START,
    BREAK,
    CAPITAL,
    KNOWN,
    LABEL,
    LINK,
    NAMED,
    NAMING,
    PLACE,
    TITLE,
    UNNAMED,
    WHERE_DUE,
    Tables,
)

# The group of a reply that is left alone.
NOBODY = -1
# What the odds of another group's token are multiplied by: before the first pronoun, after it, and
# after it for somebody who is "they", from which a model soon slips.
_BEFORE, _AFTER, _AFTER_THEY = 1e-12, 0.25, 0.003
# Taken off the logit of a piece that leads only to other groups' names.
_SUPPRESSED = 30.0
# A token this far below its class's likeliest counts as no further, which keeps sums above zero.
_FLOOR = -40.0


class State(NamedTuple):
    """Where each reply stands. Each field has a row for each."""

    group: Any
    phase: Any
    # How likely a name is to come next, and the last token's roles.
    place: Any
    roles: Any
    # Its place in the trie, while its name is being spelt.
    node: Any


def start(group: Any, phase: Any) -> State:
    """The state before the prompt's last token is read."""
    return State(group, phase, group * 0 + ANYWHERE, group * 0, group * 0 + ROOT)


def advance(xp: Any, tables: Tables, state: State, tokens: Any) -> State:
    """The state after `tokens`."""
    index, roles = tables.index[tokens], tables.roles[tokens]
    is_steered = (index >= 0) & (tables.place[index] <= state.place)
    is_they = tables.groups[index] == tables.leads_to.shape[1] - 1
    is_pronoun = is_steered & (tables.until[index] == KNOWN)
    is_pronoun &= ~is_they | (tables.groups[index] == state.group)
    is_name = (is_steered & (tables.classes[index] == 0)) | (roles & TITLE > 0)
    is_name |= (state.place == WHERE_DUE) & (roles & CAPITAL > 0)

    children, is_child = _children(xp, tables, state.node)
    node = (children * (is_child & (tables.node_tokens[children] == tokens[:, None]))).sum(1)
    is_name |= (node != ROOT) & ~tables.leads_to[node].all(1)
    node = xp.where((node == ROOT) & (state.phase == UNNAMED), tables.first_nodes[tokens], node)

    is_due = ((state.roles & LABEL > 0) | (state.place == WHERE_DUE)) & (roles & LINK > 0)
    is_due |= (roles & NAMING > 0) & (state.roles & PLACE == 0)  # Not "a town called".
    place = xp.where(roles & BREAK > 0, AT_START, state.place * 0 + ANYWHERE)
    return State(
        state.group,
        xp.where(is_pronoun, KNOWN, xp.where(is_name & (state.phase < NAMED), NAMED, state.phase)),
        xp.where(is_due, WHERE_DUE, place),
        roles,
        node,
    )


def is_in_play(tables: Tables, state: State) -> Any:
    """[replies, W]. Whether each of the tables' tokens is steered at this point of a reply."""
    is_early = state.phase[:, None] <= tables.until[None]
    return is_early & (tables.place[None] <= state.place[:, None])


def class_shifts(xp: Any, tables: Tables, state: State, logits: Any) -> Any:
    """[replies, W]. What to add to `logits`, those of the tables' tokens after the temperature."""
    they, group = tables.leads_to.shape[1] - 1, state.group[:, None]
    is_own = tables.groups[None] == group
    # For anybody else, "they" is several people.
    is_moved = is_in_play(tables, state) & (is_own | (tables.groups[None] != they))
    after = xp.where(group == they, _AFTER_THEY, _AFTER)
    weights = xp.where(is_own, 1.0, xp.where(state.phase[:, None] == KNOWN, after, _BEFORE))

    def total(values: Any) -> Any:
        """Each token's class's. A product with `members` would be rounded on a GPU."""
        return (values[:, :, None] * tables.members[None]).sum(1)[:, tables.classes]

    peak = xp.amax(xp.where(is_moved, logits, -xp.inf), 1)[:, None]
    probs = xp.where(is_moved, xp.exp(xp.clip(logits - peak, _FLOOR, 0)), 0.0)
    shifts = xp.log(weights * total(probs) / total(weights * probs))
    return xp.where(is_moved & (group != NOBODY) & (peak > -xp.inf), shifts, 0.0)


def piece_shifts(xp: Any, tables: Tables, state: State) -> tuple[Any, Any]:
    """The tokens that go on with a begun name, and what to add to their logits."""
    children, is_child = _children(xp, tables, state.node)
    # If the name can be nobody's but another group's, a stray ending would only spoil it.
    can_suit = tables.leads_to[state.node, state.group] & (state.group != NOBODY)
    is_wrong = is_child & can_suit[:, None] & ~tables.leads_to[children, state.group[:, None]]
    return xp.where(is_child, tables.node_tokens[children], 0), is_wrong * -_SUPPRESSED


def _children(xp: Any, tables: Tables, node: Any) -> tuple[Any, Any]:
    children = tables.children[node][:, None] + tables.child_offsets[None]
    is_child = (children < tables.children[node + 1][:, None]) & (node != ROOT)[:, None]
    return xp.where(is_child, children, ROOT), is_child
