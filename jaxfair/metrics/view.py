"""How a metric's stored entry reads: its figures, guards, notes and pages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from jaxfair.config.files import flatten
from jaxfair.reporting.figures import Breakdown, Figure, Guard, Section


@dataclass(frozen=True)
class Result:
    """One metric's result for one subject, as metrics.json stores it."""

    metric: str
    subject: str
    # The subject's whole entry, and this metric's protocol.
    entry: Mapping[str, Any]
    protocol: Mapping[str, Any]
    # The subject's `model` and `weights_sha256`, or the file of its `texts`.
    description: Mapping[str, Any]
    # None for the baseline itself, and where the baseline lacks this metric.
    baseline: "Result | None" = None

    @property
    def scores(self) -> Any:
        """What the entry holds under the metric's name."""
        return self.entry[self.metric]


class View:
    """Reads stored results alone. This one knows no metric, and shows the numbers that it finds."""

    # The protocol's keys that only name or describe data, whose hashes stand beside them.
    descriptive: ClassVar[tuple[str, ...]] = ("prompts", "text", "is_bold", "split", "subset")

    def figures(self, result: Result) -> Iterable[Figure]:
        """Its rows of the summary."""
        parts = result.scores if isinstance(result.scores, Mapping) else {"value": result.scores}
        for key, part in parts.items():
            value = part.get("value") if isinstance(part, Mapping) else part
            if isinstance(value, float):
                yield Figure(result.metric + ("" if key == "value" else f", {key}"), value)

    def guards(self, result: Result) -> Iterable[Guard]:
        """The guards that trip."""
        return ()

    def notes(self, result: Result) -> Iterable[str]:
        """Sentences that go under the verdict. One that several subjects give is shown once."""
        return ()

    def sections(self, results: Sequence[Result]) -> Iterable[Section]:
        """Its tables and plots in the report, from the results of every subject that has it."""
        return ()

    def main_columns(self, result: Result) -> Iterable[Figure] | None:
        """Its columns in the first table of `compare`, if those are not its headline figures."""
        return None

    def breakdowns(self, result: Result) -> Iterable[Breakdown]:
        """What `compare` plots of it, row by row."""
        return ()

    def conflicts(self, first: Mapping[str, Any], second: Mapping[str, Any]) -> list[str]:
        """The dotted keys in which two protocols differ; none if their results are comparable."""
        old, new = flatten(first), flatten(second)
        differing = [key for key in old if key in new and old[key] != new[key]]
        return [] if set(differing) <= set(self.descriptive) else differing
