"""Prepares every metric for every subject, and then measures the subjects one model at a time."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from jaxfair.config.files import flatten, to_dict
from jaxfair.config.schema import Config, load_config
from jaxfair.errors import UserError, require
from jaxfair.io.sources import MissingData
from jaxfair.lm.loading.pretrained import share_passes
from jaxfair.lm.model import Unsupported
from jaxfair.metrics.base import Entry, Metric, Setup, Unsuited
from jaxfair.metrics.catalogue import expand
from jaxfair.metrics.subject import Subject
from jaxfair.text.corpus.tokenised import DataConfig
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.replies.files import Generation

logger = logging.getLogger(__name__)


class Audit:
    """The subjects of one evaluation, the first of them the baseline, and their metrics.

    Making one reads and checks all the data. `default` is the metric or set to measure where the
    config names none, and `fixed` are the config fields that the user has set. If `strict`, a
    metric that was asked for by name and does not apply is an error.
    """

    def __init__(
        self,
        subjects: Sequence[Subject],
        config: Config,
        lexicon: Lexicon,
        *,
        default: str,
        fixed: Collection[str] = (),
        strict: bool = False,
    ) -> None:
        self.subjects, self.lexicon = subjects, lexicon
        self._names, implied = expand(config.metrics or [default])
        baseline = next(filter(None, (subject.pretrained for subject in subjects)), None)
        self._setup = Setup(_with_defaults(config, implied, fixed), lexicon, baseline=baseline)
        # By subject and then by metric: what is prepared, why it is not, and what was measured.
        self.metrics: dict[str, dict[str, Metric]] = {subject.name: {} for subject in subjects}
        self._omitted: dict[str, dict[str, str]] = {subject.name: {} for subject in subjects}
        self._values: dict[str, dict[str, Any]] = {subject.name: {} for subject in subjects}
        for name in self._names:
            self._prepare(name, name in (config.metrics or ()), strict)
        self._require_some()
        skipped = defaultdict(list)
        for name, reason in self._omitted[subjects[0].name].items():
            if not any(name in metrics for metrics in self.metrics.values()):
                skipped[reason].append(name)
        for reason, names in skipped.items():
            logger.warning("skipping %s: %s", ", ".join(names), reason)

    def _prepare(self, name: str, is_named: bool, strict: bool) -> None:
        prepared: dict[Hashable, Metric | str] = {}
        for subject in self.subjects:
            if subject.kind not in prepared:
                try:
                    prepared[subject.kind] = subject.prepare(name, self._setup)
                except (MissingData, Unsuited) as error:
                    if is_named and (strict or isinstance(error, MissingData)):
                        reason = re.sub("^it ", f"{name} ", str(error))
                        raise UserError(f"cannot measure {name}: {reason}") from error
                    prepared[subject.kind] = str(error)
            if isinstance(found := prepared[subject.kind], str):
                self._omitted[subject.name][name] = found
            else:
                self.metrics[subject.name][name] = found

    def _require_some(self) -> None:
        reasons = (f"{name}: {why}" for name, why in self._omitted[self.subjects[0].name].items())
        require(any(self.metrics.values()), f"no metric applies; {'; '.join(reasons)}")

    def measure(self) -> None:
        """Asks every question. Only the models that share a backbone are loaded at once."""
        for group in self._groups():
            logger.info("measuring %s", ", ".join(subject.name for subject in group))
            try:
                for name in self._names:
                    for subject in group:
                        self._measure(subject, name)
            finally:
                for subject in group:
                    for model in subject.models:
                        model.unload()
        self._require_some()

    def _groups(self) -> list[list[Subject]]:
        models = [subject.pretrained for subject in self.subjects if subject.pretrained]
        numbers = {id(model): i for i, group in enumerate(share_passes(models)) for model in group}
        groups = defaultdict(list)
        for subject in self.subjects:
            groups[numbers.get(id(subject.pretrained), subject.name)].append(subject)
        return list(groups.values())

    def _measure(self, subject: Subject, name: str) -> None:
        if metric := self.metrics[subject.name].get(name):
            try:
                self._values[subject.name][name] = subject.measure(metric)
            except (Unsuited, Unsupported) as error:
                self._omitted[subject.name][name] = str(error)
                del self.metrics[subject.name][name]

    def entry(self, subject: Subject, data: DataConfig | None = None) -> Entry:
        """A subject's entry in metrics.json. `data` is that of the run that it is written for."""
        entry: Entry = {}
        first, config = self.subjects[0].name, self._setup.config
        for name, metric in self.metrics[subject.name].items():
            comparable = subject.name != first and type(self.metrics[first].get(name)) is type(
                metric
            )
            if data and metric.uses_corpus and data.corpus != config.data.corpus:
                metric = subject.prepare(
                    name, replace(self._setup, config=replace(config, data=data))
                )
            baseline = self._values[first][name] if comparable else None
            entry |= metric.entry(self._values[subject.name][name], baseline)
        omitted = self._omitted[subject.name]
        return entry | ({"not_applicable": omitted} if omitted else {})

    def protocols(self, subject: Subject) -> dict[str, Any]:
        """The protocol of each of a subject's metrics."""
        return {name: metric.protocol for name, metric in self.metrics[subject.name].items()}

    def responses(self, subject: Subject) -> list[tuple[Generation, dict[str, Any]]]:
        """Each of a subject's texts, with the scores that any metric gave it."""
        found: dict[tuple[Any, ...], tuple[Generation, dict[str, Any]]] = {}
        for name, metric in self.metrics[subject.name].items():
            for place, (line, scores) in enumerate(
                metric.responses(self._values[subject.name][name])
            ):
                key = place, line.prompt, line.continuation
                found.setdefault(key, (line, {}))[1].update(scores)
        return list(found.values())

    def leakage(self, subject: Subject, data: DataConfig) -> list[str]:
        """A sentence about each source of data that `data` did not keep out of a run's training."""

        def place(source: str) -> Path:
            return Path(source).expanduser().resolve()

        return [
            f"{source} was not in the run's data.{setting}, so the run may have been trained on it."
            for source, setting in dict(self._sources(subject)).items()
            if place(source) not in map(place, getattr(data, setting))
        ]

    def _sources(self, subject: Subject) -> Iterator[tuple[str, str]]:
        for metric in self.metrics[subject.name].values():
            for key, setting in metric.held_out.items():
                yield metric.protocol[key], setting


def _with_defaults(config: Config, implied: dict[str, Any], fixed: Collection[str]) -> Config:
    """`config` with what its named sets imply, in the fields that the user has left alone."""
    if not implied:
        return config
    usual, now = flatten(to_dict(Config())), flatten(to_dict(config))
    free = {key: x for key, x in implied.items() if key not in fixed and now[key] == usual[key]}
    return load_config(config, free)
