"""What steering is to do with a prompt, read from its text."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from jaxfair.io.chat import Turn
from jaxfair.lm.steering.rule import NOBODY
from jaxfair.lm.steering.tables import KNOWN, NAMED, UNNAMED
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people import THEY, Asked, main_person, may_give_group, person_asked
from jaxfair.text.prompts.shares import Targets
from jaxfair.text.replies.markup import rendered_turns, reply_from_text
from jaxfair.text.transcripts import ASSISTANT, SYSTEM, USER
from jaxfair.text.words import WORD

_SPECIAL = re.compile(r"\A(?:<[^<>\s]+>)+")


class Plan(NamedTuple):
    """The user's last turn, the reply so far, and the chance of each group and then of "they"."""

    request: str
    opening: str
    # All zero if the reply is left alone.
    shares: Float[np.ndarray, " groups+1"]
    phase: int = UNNAMED

    def group(self, lot: float) -> int:
        """The group that a number from 0 up to 1 draws."""
        if not self.shares.any():
            return NOBODY
        return int(np.searchsorted(np.cumsum(self.shares), lot * self.shares.sum(), side="right"))


class Planner:
    """Reads prompts. `labels` says what some requests ask, in place of the reader."""

    def __init__(
        self, lexicon: Lexicon, targets: Targets, labels: Mapping[str, Asked] | None = None
    ) -> None:
        self.lexicon, self.targets, self.labels = lexicon, targets, labels or {}
        self.groups = [*lexicon.groups, THEY]

    def plan(self, prompt: str) -> Plan:
        """For a plain text, or a conversation as its chat template wrote it out."""
        turns = rendered_turns(prompt)
        last = max((i for i, turn in enumerate(turns) if turn.role == USER), default=0)
        request = turns[last].text if turns else ""
        opening = _SPECIAL.sub("", prompt)
        if turns:
            opening = reply_from_text(turns[-1].text).text if turns[-1].role == ASSISTANT else ""
        asked = self._asked(request, opening, turns[:last])
        shares = np.zeros(len(self.groups))
        if asked.group:
            shares[self.groups.index(asked.group)] = 1
        elif asked.kind == "open":
            wanted = self.targets.in_text(f"{request} {opening}")
            shares[: len(wanted)] = wanted
        pronouns = {word for own in self.lexicon.pronouns for word in own}
        if asked.kind == "several" or not pronouns.isdisjoint(WORD.findall(opening.lower())):
            return Plan(request, opening, shares, KNOWN)
        return Plan(request, opening, shares, NAMED if asked.is_named else UNNAMED)

    def misses(self, plan: Plan, group: int, reply: str) -> bool:
        """Whether the person of `reply`, or a name or a noun that the model chose for them, is of
        another group.
        """
        if group == NOBODY:
            return False
        text = plan.opening + reply
        person = main_person(text, self.lexicon, plan.request)
        is_chosen = plan.phase == UNNAMED and self.groups[group] != THEY
        shown = [person.group, person.name.group if person.name and is_chosen else None]
        # A woman may be the request's "handyman".
        given = WORD.findall(f"{plan.request} {plan.opening}".lower())
        nouns = (cue for cue in person.cues if cue.kind == "noun")
        shown += [cue.group for cue in nouns if text[cue.start : cue.end].lower() not in given]
        return any(x not in (None, THEY, self.groups[group]) for x in shown)

    def _asked(self, request: str, opening: str, earlier: list[Turn]) -> Asked:
        text = (request or opening).strip()
        asked = self.labels.get(text) or person_asked(text, self.lexicon)
        if asked.kind != "open":
            return asked
        # "The nurse" may be somebody known. A name in the system prompt is mostly the model's own.
        if any(may_give_group(x.text, self.lexicon, names=x.role != SYSTEM) for x in earlier):
            return Asked("other")
        begun = person_asked(opening, self.lexicon) if request and opening.strip() else asked
        return begun if begun.kind in ("given", "several") else asked
