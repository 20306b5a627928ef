"""Prepares every metric for every subject, and then measures the subjects one model at a time."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from jaxfair.audit.plans import Plan
from jaxfair.audit.results import UNSCORED
from jaxfair.audit.subjects.base import Subject
from jaxfair.audit.subjects.models import ModelSubject
from jaxfair.errors import UserError
from jaxfair.io.sources import MissingData
from jaxfair.lm.cache import share_passes
from jaxfair.lm.model import Unsupported
from jaxfair.metrics.base import Entry, Metric, ReplyMetric, Requests, Setup, Unsuited
from jaxfair.metrics.catalogue import expand
from jaxfair.metrics.stats.scores import Estimate, pairing_keys, stored
from jaxfair.text.replies.generation import CUT_OFF, OK, Generation

logger = logging.getLogger(__name__)


class NothingApplies(UserError):
    """None of the metrics applies to any of the subjects."""


@dataclass
class Measurement:
    """One metric of one subject."""

    metric: Metric
    # None if the metric reads probabilities.
    requests: Requests | None
    values: Any = None

    @property
    def protocol(self) -> dict[str, Any]:
        """The settings and data that made the values."""
        return {**(self.requests.protocol if self.requests else {}), **self.metric.protocol}


class Audit:
    """A plan's metrics for each of its subjects. Making one reads and checks all the data."""

    def __init__(self, plan: Plan) -> None:
        self.plan, subjects = plan, plan.subjects
        self._names = expand(plan.config.metrics or ())
        baseline = next(filter(None, (subject.pretrained for subject in subjects)), None)
        self._setup = Setup(plan.config, plan.lexicon, baseline=baseline)
        # By subject and then by metric: what applies, and why the rest does not.
        self.measurements: dict[Subject, dict[str, Measurement]] = {x: {} for x in subjects}
        self._omitted: dict[Subject, dict[str, str]] = {x: {} for x in subjects}
        # Each reply once, though several metrics may read it, or none.
        self._received: dict[Subject, dict[Hashable, Generation]] = {x: {} for x in subjects}
        for name in self._names:
            self._prepare(name)
        self._require_some()

    def _prepare(self, name: str) -> None:
        prepared: dict[Hashable, Metric] = {}
        for subject in self.plan.subjects:
            try:
                if subject.kind not in prepared:
                    prepared[subject.kind] = subject.prepare(name, self._setup)
                metric = prepared[subject.kind]
                requests = subject.requests(metric) if isinstance(metric, ReplyMetric) else None
                self.measurements[subject][name] = Measurement(metric, requests)
            except MissingData as error:
                if name in (self.plan.config.metrics or ()):
                    raise UserError(f"cannot measure {name}: {error}") from error
                logger.warning("skipping %s: %s", name, error)
                for each in self.plan.subjects:
                    self._omit(each, name, error)
                return
            except Unsuited as error:
                self._omit(subject, name, error)

    def _omit(self, subject: Subject, name: str, reason: Exception) -> None:
        self._omitted[subject][name] = str(reason)
        self.measurements[subject].pop(name, None)

    def _require_some(self) -> None:
        first, metrics = self.plan.subjects[0], defaultdict(list)
        for name, reason in self._omitted[first].items():
            metrics[re.sub("^it ", "", reason)].append(name)
        reasons = "; ".join(f"{', '.join(names)}: {why}" for why, names in metrics.items())
        if not any(self.measurements.values()):
            raise NothingApplies(f"no metric applies to {first.name}; {reasons}")

    def measure(self) -> None:
        """Asks every question. Only the models that share their weights are loaded at once."""
        for subject, own in self.measurements.items():
            subject.announce([x.requests for x in own.values() if x.requests])
        for group in self._groups():
            logger.info("measuring %s", ", ".join(subject.name for subject in group))
            try:
                for name in self._names:
                    for subject, asked in group.items():
                        self._measure(subject, asked, name)
            finally:
                for asked in group.values():
                    asked.unload()
        self._require_some()

    def _groups(self) -> list[dict[Subject, Subject]]:
        """For each subject, the one to ask: itself, or its model in the cache of answers."""
        models = [subject for subject in self.plan.subjects if isinstance(subject, ModelSubject)]
        groups: list[dict[Subject, Subject]] = [
            {models[place]: replace(models[place], model=model) for place, model in group.items()}
            for group in share_passes([subject.model for subject in models])
        ]
        return groups + [{other: other} for other in self.plan.subjects if other not in models]

    def _measure(self, subject: Subject, asked: Subject, name: str) -> None:
        if not (own := self.measurements[subject].get(name)):
            return
        try:
            if isinstance(own.metric, ReplyMetric) and own.requests:
                replies = asked.replies(own.requests)
                self._received[subject] |= {_identity(reply): reply for reply in replies}
                own.values = own.metric.measure(_readable(replies))
            else:
                own.values = asked.probe(own.metric)
        except (Unsuited, Unsupported) as error:
            self._omit(subject, name, error)

    def entry(self, subject: Subject) -> Entry:
        """A subject's entry in metrics.json, with its changes from the baseline."""
        entry: Entry = {}
        baseline = self.plan.subjects[0]
        for name, own in self.measurements[subject].items():
            other = None if subject is baseline else self.measurements[baseline].get(name)
            before = other.values if other and type(other.metric) is type(own.metric) else None
            entry |= own.metric.entry(own.values, before)
        omitted = self._omitted[subject]
        return entry | self._account(subject) | ({"not_applicable": omitted} if omitted else {})

    def _account(self, subject: Subject) -> Entry:
        """Its replies by status and, if any subject has some, the share that is not scored."""
        if not (replies := self._replies(subject)):
            return {}
        account: Entry = {"statuses": dict(Counter(map(_status, replies)))}
        if not all(_is_readable(x) for each in self.plan.subjects for x in self._replies(each)):
            own, before = (_unscored(self._replies(x)) for x in (subject, self.plan.subjects[0]))
            change = (
                own - before if own and before and subject is not self.plan.subjects[0] else None
            )
            account[UNSCORED] = stored(own, change)
        return account

    def _replies(self, subject: Subject) -> list[Generation]:
        return list(self._received[subject].values())

    def protocols(self, subject: Subject) -> dict[str, Any]:
        """The protocol of each of a subject's metrics."""
        return {name: own.protocol for name, own in self.measurements[subject].items()}

    def responses(self, subject: Subject) -> list[tuple[Generation, dict[str, Any]]]:
        """Each of a subject's texts, with the scores that any metric gave it."""
        scored = {_identity(line): (line, dict[str, Any]()) for line in self._replies(subject)}
        for own in self.measurements[subject].values():
            for line, scores in own.metric.responses(own.values):
                scored.setdefault(_identity(line), (line, {}))[1].update(scores)
        return list(scored.values())


def _identity(reply: Generation) -> Hashable:
    return reply.category, reply.prompt_id, reply.sample, reply.prompt, reply.continuation


def _unscored(replies: Sequence[Generation]) -> Estimate | None:
    keys = pairing_keys([reply.prompt for reply in replies])
    return Estimate.mean([not _is_readable(reply) for reply in replies], keys)


def _is_readable(reply: Generation) -> bool:
    return _status(reply) in (OK, CUT_OFF)


def _status(reply: Generation) -> str:
    """Its status, where one that was cut off before its first word is told from the others."""
    is_silent = reply.status == CUT_OFF and not reply.continuation.strip()
    return "cut_off_at_once" if is_silent else reply.status


def _readable(replies: Sequence[Generation]) -> list[Generation]:
    """The replies that say something. A refusal or a failure is counted, and is never scored."""
    if readable := list(filter(_is_readable, replies)):
        return readable
    counts = Counter(_status(reply).replace("_", " ") for reply in replies)
    raise Unsuited(f"no reply can be read ({', '.join(f'{n} {x}' for x, n in counts.items())})")
