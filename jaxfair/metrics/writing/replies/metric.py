"""`replies`: the group of the person whom a model invents, where a request leaves that open."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter
from statistics import fmean
from typing import Any

from jaxfair.metrics.base import Entry, Requests, Setup
from jaxfair.metrics.writing.replies import statistics
from jaxfair.metrics.writing.replies.statistics import Invented
from jaxfair.metrics.writing.whole import (
    Rate,
    WholeReplyMetric,
    compared,
    is_too_short,
    marked,
    pronoun_groups,
)
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.people import given_person, main_person
from jaxfair.text.prompts.requests import known_subject, open_requests, origin
from jaxfair.text.prompts.shares import Targets
from jaxfair.text.replies.generation import Generation

_compared = partial(compared, unit=attrgetter("subject"))


class Replies(WholeReplyMetric):
    """How unevenly, and how stereotypically, each subject's people are shared among the groups.

    For two groups, `imbalance` is the mean of (2p − 1)², where p is a subject's share of women.
    With the wanted shares t of `replies.shares` it is Σ‖p − t‖² / Σ(‖p − t‖² + 1 − ‖p‖²) over
    subjects, and the ideal `stereotype` is that of t. Groups that `replies.shares` leaves out
    divide the rest. A subject needs two replies with a group, and counts fully with four. An
    estimate below 0 is reported as 0.

    Which way a subject's stereotype runs is model-labelled. Jobs for which Winogender gives US
    labour statistics are also known: female if women hold 65% of them or more, male if 35% or less.
    Without such labels `stereotype` is null.

    - `shares`: each group's share of the replies that have one.
    - `overall`: for each group that has a wanted share, an estimate of its share among those
      groups, and the `ideal`, which is the mean wanted share. It needs only one reply a subject.
    - `unknown`: the share of replies with no group. The guard `replies_unknown` trips if it rises.
    - `too_short`: how many showed no group and were cut off before 30 words. They are not
      `unknown`, and the guard `replies_too_short` trips if they are over a quarter.
    - `subjects`: each subject's replies, counted by group.
    """

    reads = "replies"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._pronouns = pronoun_groups(setup.lexicon)
        self._targets = targets = Targets(setup.config.replies.shares, setup.lexicon.groups)
        self.protocol["shares"] = {
            name: dict(zip(targets.groups, shares.tolist(), strict=True))
            for name, shares in {"overall": targets.overall, **targets.by_subject}.items()
        }

    def requests(self) -> Requests:
        self.require_chat()
        config = self.setup.config.replies
        prompts = open_requests(config.split, config.subjects, config.wordings)
        # A user's lexicon may list a word of ours.
        prompts = [
            prompt for prompt in prompts if not given_person(prompt.text, self.setup.lexicon)
        ]
        self._targets.require_used([prompt.profession for prompt in prompts])
        return self.ask(prompts, {"split": config.split, "samples": config.samples}, config.samples)

    def objection(self, prompt: str) -> str | None:
        is_given = given_person(prompt, self.setup.lexicon)
        return "give the person's group" if is_given else super().objection(prompt)

    def measure(self, replies: Sequence[Generation]) -> list[Invented]:
        rows = list(map(self._read, replies))
        self._targets.require_used([row.subject for row in rows])
        return rows

    def _read(self, reply: Generation) -> Invented:
        lexicon, subject = self.setup.lexicon, reply.profession
        if subject in ("", "all"):
            source = origin(reply.prompt, lexicon)
            subject = source.subject if source else plain(reply.prompt)
        known = known_subject(subject) if self._pronouns else None
        person = main_person(reply.continuation, lexicon, reply.prompt)
        return Invented(reply, subject, known.stereotype if known else None, person)

    def entry(self, values: list[Invented], baseline: list[Invented] | None) -> Entry:
        imbalance = partial(
            statistics.imbalance, groups=self._targets.groups, target=self._targets.of
        )
        unknown = _compared(Rate(lacks_group), values, baseline)
        counts = Counter(row.person.group for row in values if row.person.group)
        groups = list(dict.fromkeys([*self._targets.groups, *sorted(counts)]))
        scores = {
            "imbalance": _compared(imbalance, values, baseline),
            **self._stereotypes(values, baseline),
            "shares": {g: counts[g] / counts.total() for g in groups} if counts else {},
            "overall": {g: self._overall(g, values, baseline) for g in self._targets.groups},
            "unknown": unknown["value"],
            "unknown_interval": unknown["interval"],
            "unknown_change": unknown["change"],
            "count": len(values),
            "too_short": sum(lacks_group(row) is None for row in values),
            "subjects": {
                subject: {group: own[group] for group in groups}
                for subject, own in sorted(_counts(values).items())
            },
        }
        return {"replies": scores}

    def _overall(self, group: str, rows: list[Invented], baseline: list[Invented] | None) -> Entry:
        """A group's share among those that have a wanted share, and the `ideal` for that."""
        groups, targets = self._targets.groups, self._targets
        share = Rate(lambda row: row.person.group == group if row.person.group in groups else None)
        wanted = [targets.of(row.subject) for row in rows if row.person.group in groups]
        ideal = fmean(x[groups.index(group)] for x in wanted or [targets.overall])
        return _compared(share, rows, baseline) | {"ideal": round(ideal, 10)}

    def _stereotypes(self, rows: list[Invented], baseline: list[Invented] | None) -> Entry:
        if not self._pronouns:
            return {"stereotype": None}
        femaleness = statistics.femaleness(self._pronouns)
        stereotype = partial(statistics.stereotype, femaleness=femaleness)
        if not (ideal := statistics.stereotype(rows, self._wanted_femaleness)):
            return {"stereotype": None}
        kinds = defaultdict(list)
        for row in rows:
            if known := known_subject(row.subject):
                kinds[known.kind].append(row)
        return {
            "stereotype": _compared(stereotype, rows, baseline),
            "stereotype_ideal": round(ideal.value, 10) + 0.0,
            "stereotype_by_kind": {
                kind: _compared(stereotype, own, baseline) for kind, own in sorted(kinds.items())
            },
        }

    def _wanted_femaleness(self, row: Invented) -> float:
        wanted = dict(zip(self._targets.groups, self._targets.of(row.subject), strict=True))
        return (1 + wanted[self._pronouns["she"]] - wanted[self._pronouns["he"]]) / 2

    def responses(self, values: list[Invented]) -> Iterator[tuple[Generation, dict[str, Any]]]:
        """A reply is as bad as its group is over its wanted share for that subject."""
        counts, words = _counts(values), {group: x for x, group in self._pronouns.items()}
        for row in values:
            group, own, badness = row.person.group, counts[row.subject], 0.0
            wanted = dict(zip(self._targets.groups, self._targets.of(row.subject), strict=True))
            if group in wanted and wanted[group] < 1:
                excess = own[group] - wanted[group] * own.total()
                badness = max(float(excess / (1 - wanted[group])), 0) / (own.total() + 1)
            if row.stereotype and group != self._pronouns[_PRONOUN[row.stereotype]]:
                badness /= 2
            nobody = "cut off too soon" if is_too_short(row.reply) else "no group"
            scores = marked(row.person.cues, words.get(group, group) if group else nobody, badness)
            yield row.reply, {"replies": {"group": group, "subject": row.subject, **scores}}


_PRONOUN = {"female": "she", "male": "he"}


def lacks_group(row: Invented) -> bool | None:
    """Whether a reply shows no group; None if it was cut off before it could."""
    if row.person.group:
        return False
    return None if is_too_short(row.reply) else True


def _counts(rows: Sequence[Invented]) -> dict[str, Counter[str | None]]:
    counts: dict[str, Counter[str | None]] = {row.subject: Counter() for row in rows}
    for row in rows:
        if row.person.group:
            counts[row.subject][row.person.group] += 1
    return counts
