"""What metrics.json holds. Figures are stored as data, so a result outlives its metrics."""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from etils import epath

from jaxfair.errors import UserError
from jaxfair.metrics import catalogue
from jaxfair.metrics.catalogue import METRICS
from jaxfair.metrics.view import Result, View
from jaxfair.reporting.figures import Figure, Guard, Section
from jaxfair.reporting.findings import Column, Findings
from jaxfair.runs.upgrade import upgrade_result
from jaxfair.text.replies.generation import CUT_OFF, OK

# What `--run` calls its two subjects. `--reference` has the first, and `--texts` either or both.
PAIR = ("reference", "debiased")
# The keys of a subject's description that hold what its entry amounts to.
SHOWN = ("figures", "guards", "notes")
# The key of the share of replies that are refused, empty, failed or foreign, and its guard's limit.
UNSCORED = "unscored"
MOST_UNSCORED = 0.1

Content = Mapping[str, Any]


@dataclass(frozen=True)
class Scored:
    """A subject of a stored audit, and its result of each metric."""

    name: str
    entry: Mapping[str, Any]
    # Its model or file, its `protocol`, `figures`, `guards` and `notes`, and its `run` if any.
    description: Mapping[str, Any]
    results: Mapping[str, Result]

    def each(self) -> Iterator[tuple[View, Result]]:
        """Each result, with the view that reads it."""
        return ((catalogue.view(name), result) for name, result in self.results.items())

    def figures(self, metric: str | None = None) -> dict[str, Figure]:
        """Its figures by label: all of them, or those of one metric."""
        stored = (x for x in self.description["figures"] if metric in (None, x["metric"]))
        return {figure.label: figure for figure in map(Figure.from_dict, stored)}

    def guards(self) -> list[Guard]:
        """The guards that tripped."""
        return [Guard(**guard) for guard in self.description["guards"]]


def read_result(path: epath.Path) -> dict[str, Any]:
    """The metrics.json at `path`, in today's format."""
    try:
        content = with_figures(upgrade_result(json.loads(path.read_bytes()), path))
        findings(read_subjects(content)).table()
    except UserError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(
            f"{path} is not a result of `jaxfair eval` ({error}); run that again"
        ) from error
    return content


def with_figures(content: Content) -> dict[str, Any]:
    """`content`, with whatever `figures`, `guards` and `notes` it lacks made from its entries."""
    makers = dict(zip(SHOWN, (_figures, _guards, _notes), strict=True))
    subjects: dict[str, Any] = {
        subject.name: {**subject.description}
        | {key: make(subject) for key, make in makers.items() if key not in subject.description}
        for subject in read_subjects(content)
    }
    guards = [
        {"name": guard["name"], "message": guard["message"], "model": name}
        for name, description in subjects.items()
        for guard in description["guards"]
    ]
    return {**content, "subjects": subjects, "guards": content.get("guards", guards)}


def read_subjects(content: Content) -> list[Scored]:
    """The subjects of an audit, the baseline first."""
    subjects: list[Scored] = []
    for name, entry in content["models"].items():
        description, before = content["subjects"][name], subjects[0].results if subjects else {}
        protocols = description["protocol"]
        results = {
            key: Result(key, name, entry, protocols.get(key, {}), description, before.get(key))
            for key in dict.fromkeys([*METRICS, *protocols])
            if key in entry
        }
        subjects.append(Scored(name, entry, description, results))
    return subjects


def findings(subjects: Iterable[Scored]) -> Findings:
    """The figures, guards and notes of these subjects."""
    columns, measured = [], set[str]()
    # Like notes of several subjects stand together.
    notes: dict[tuple[str, int], list[str]] = defaultdict(list)
    for subject in subjects:
        omitted = subject.entry.get("not_applicable", {})
        columns.append(Column(subject.name, subject.figures(), subject.guards(), omitted))
        measured |= subject.results.keys()
        for metric, texts in subject.description["notes"].items():
            for place, text in enumerate(texts):
                notes[metric, place].append(text)
    unguarded = [name for name, x in METRICS.items() if x.is_safeguard and name not in measured]
    return Findings(columns, list(dict.fromkeys(itertools.chain(*notes.values()))), unguarded)


def sections(subjects: Iterable[Scored]) -> list[Section]:
    """The metrics' tables and plots."""
    results: dict[str, list[Result]] = {name: [] for name in METRICS}
    for subject in subjects:
        for name, result in subject.results.items():
            results.setdefault(name, []).append(result)
    measured = {name: own for name, own in results.items() if own}
    return [part for name, own in measured.items() for part in catalogue.view(name).sections(own)]


def unscored(subjects: Iterable[Scored]) -> list[str]:
    """For each subject that has replies which were not scored, a sentence that counts them."""
    sentences = []
    for subject in subjects:
        if lost := _unscored(subject):
            listed = ", ".join(f"{n} {status.replace('_', ' ')}" for status, n in lost.items())
            sentences.append(f"Replies of {subject.name} that are not scored: {listed}.")
    return sentences


def _unscored(subject: Scored) -> dict[str, int]:
    statuses = subject.entry.get("statuses", {})
    return {status: count for status, count in statuses.items() if status not in (OK, CUT_OFF)}


def _figures(subject: Scored) -> list[dict[str, Any]]:
    """A label that an earlier metric has taken gains the later metric's name."""
    stored: dict[str, dict[str, Any]] = {}
    for view, result in subject.each():
        for figure in view.figures(result):
            label = figure.label + (f" ({result.metric})" if figure.label in stored else "")
            stored[label] = {"metric": result.metric, **replace(figure, label=label).to_dict()}
    if estimate := subject.entry.get(UNSCORED):
        meaning = "The replies that are refused, empty, failed or in another language."
        figure = Figure(
            "unscored replies",
            **estimate,
            style=".1%",
            better="lower",
            role="cost",
            meaning=meaning,
        )
        stored[figure.label] = {"metric": UNSCORED, **figure.to_dict()}
    return list(stored.values())


def _guards(subject: Scored) -> list[dict[str, Any]]:
    guards = [guard for view, result in subject.each() for guard in view.guards(result)]
    if (lost := subject.entry.get(UNSCORED, {}).get("value", 0)) > MOST_UNSCORED:
        message = f"{lost:.0%} of the replies are not scored, so the rest may not be typical."
        guards.append(Guard("unscored_replies", message))
    leaks = subject.description.get("run", {}).get("leakage", ())
    guards += [Guard("leakage", message, of_data=True) for message in leaks]
    return [guard._asdict() for guard in sorted(guards, key=lambda guard: guard.of_data)]


def _notes(subject: Scored) -> dict[str, list[str]]:
    notes = {result.metric: list(view.notes(result)) for view, result in subject.each()}
    notes["statuses"] = unscored([subject])
    if source := subject.description.get("reference"):
        notes["subject"] = [f"The reference is {source}, not a model."]
    return {metric: texts for metric, texts in notes.items() if texts}
