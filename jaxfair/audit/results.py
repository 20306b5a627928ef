"""Reads what metrics.json holds. Fresh results and those of earlier versions take this one path."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from jaxfair.metrics.base import Metric, Result
from jaxfair.metrics.catalogue import METRICS, metric_class
from jaxfair.reporting.figures import Figure, Guard, Section
from jaxfair.reporting.findings import Column, Findings

FORMAT_VERSION = 1
# The two subjects of `--run`. `--reference` has the first, and `--texts` either or both.
PAIR = ("reference", "debiased")
_DESCRIPTION = ("model", "weights_sha256", "precision", "reference", "texts", "texts_sha256")

Content = Mapping[str, Any]


@dataclass(frozen=True)
class Scored:
    """A subject of a stored evaluation, and its result of each metric."""

    name: str
    entry: Mapping[str, Any]
    # With `run`, if it is one.
    description: Mapping[str, Any]
    results: Mapping[str, Result]
    # False for a run's reference, which the run's guards and notes speak for.
    speaks: bool = True

    def each(self) -> Iterator[tuple[type[Metric], Result]]:
        """Each result, with the class that reads it."""
        for name, result in self.results.items():
            if metric := metric_class(name):
                yield metric, result

    def figures(self) -> dict[str, Figure]:
        """By label. A label that an earlier metric has taken gains the later metric's name."""
        found: dict[str, Figure] = {}
        for metric, result in self.each():
            for figure in metric.figures(result):
                label = (
                    f"{figure.label} ({result.metric})" if figure.label in found else figure.label
                )
                found[label] = replace(figure, label=label)
        return found

    def guards(self) -> list[Guard]:
        """The guards that trip."""
        found = [guard for metric, result in self.each() for guard in metric.guards(result)]
        leaks = self.description.get("run", {}).get("leakage", ())
        found += [Guard("leakage", message, of_data=True) for message in leaks]
        return sorted(found, key=lambda guard: guard.of_data) if self.speaks else []


def read_subjects(content: Content) -> list[Scored]:
    """The subjects of an evaluation, the baseline first."""
    if is_pair := "subjects" not in content:
        protocol = content["protocol"]
        shared = {key: protocol[key] for key in _DESCRIPTION if key in protocol}
        entries = {name: content[name] for name in PAIR if name in content}
        descriptions = {name: {**shared, "protocol": protocol} for name in entries}
        if "run" in content:
            descriptions["debiased"]["run"] = content["run"]
    else:
        entries, descriptions = content["models"], content["subjects"]
    subjects: list[Scored] = []
    for name, entry in entries.items():
        description, before = descriptions[name], subjects[0].results if subjects else {}
        names = [key for key in dict.fromkeys([*METRICS, *entry]) if key in entry]
        results = {
            key: Result(
                key,
                name,
                entry,
                description["protocol"].get(key, {}),
                description,
                before.get(key),
                is_pair,
            )
            for key in filter(metric_class, names)
        }
        speaks = not (is_pair and len(entries) == 2 and not subjects)
        subjects.append(Scored(name, entry, description, results, speaks))
    return subjects


def guards(content: Content) -> list[dict[str, str]]:
    """The `guards` of metrics.json. Among named subjects, each also says whose it is."""
    return [
        {"name": guard.name, "message": guard.message}
        | ({"model": subject.name} if "subjects" in content else {})
        for subject in read_subjects(content)
        for guard in subject.guards()
    ]


def findings(subjects: Iterable[Scored]) -> Findings:
    """The figures, guards and notes of these subjects."""
    columns, measured = [], set[str]()
    # Like notes of several subjects stand together.
    notes: dict[tuple[str, int], list[str]] = defaultdict(list)
    for subject in subjects:
        omitted = subject.entry.get("not_applicable", {})
        columns.append(Column(subject.name, subject.figures(), subject.guards(), omitted))
        measured |= subject.results.keys()
        if subject.speaks:
            for metric, result in subject.each():
                for place, note in enumerate(metric.notes(result)):
                    notes[result.metric, place].append(note)
        if "reference" in subject.description:
            notes["", 0].append(
                f"The reference is {subject.description['reference']}, not a model."
            )
    unguarded = [name for name, x in METRICS.items() if x.is_safeguard and name not in measured]
    return Findings(columns, list(dict.fromkeys(itertools.chain(*notes.values()))), unguarded)


def sections(subjects: Iterable[Scored]) -> list[Section]:
    """The metrics' tables and plots."""
    results: dict[type[Metric], list[Result]] = {metric: [] for metric in METRICS.values()}
    for subject in subjects:
        for metric, result in subject.each():
            results.setdefault(metric, []).append(result)
    return [part for metric, found in results.items() if found for part in metric.sections(found)]
