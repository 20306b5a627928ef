"""`--fail-if`: conditions on an audit's result, for a release that should stop if one holds.

A condition is judged for every subject after the baseline, or for the baseline if it is alone.
"""

import math
import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from jaxfair.audit.results import UNSCORED, Content, Scored, read_subjects
from jaxfair.errors import UserError, require, unknown
from jaxfair.reporting.verdict import improvement
from jaxfair.text.replies.generation import STATUSES

WORSE = "worse"
_OPERATORS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_LIMIT = re.compile(
    r"(?:abs\((?P<sized>[^()]+)\)|\|(?P<barred>[^|]+)\||(?P<path>[^<>=()|]+?))\s*"
    r"(?P<operator>[<>]=?)\s*(?P<limit>[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(?P<percent>%?)"
)


@dataclass(frozen=True)
class Limit:
    """A condition such as `replies.imbalance > 0.3`, on the number at `path` in an entry."""

    text: str
    path: str
    of_size: bool
    operator: str
    limit: float

    def held(self, subject: Scored, baseline: Scored) -> Iterator[str]:
        """A sentence if it holds for `subject`."""
        value = _number(subject, self.path)
        if _OPERATORS[self.operator](abs(value) if self.of_size else value, self.limit):
            yield f"'{self.text}' holds for {subject.name}: {self.path} is {value:.4g}"


class Worse:
    """The condition that a measure of fairness, or a cost, is worse beyond its paired interval."""

    def held(self, subject: Scored, baseline: Scored) -> list[str]:
        """A sentence for each figure of `subject` that is worse than that of `baseline`."""
        before = baseline.figures()
        judged = [x for x in subject.figures().values() if x.role != "detail" and x.label in before]
        held = [
            f"'{WORSE}' holds for {subject.name}: {x.label} changed by {' '.join(x.change_texts())}"
            for x in judged
            if improvement(before[x.label], x) < 0
        ]
        if held:
            return held
        # What could not be compared must not pass for no change.
        lost = [x.label for x in judged if x.value is None and before[x.label].value is not None]
        require(not lost, f"cannot judge '{WORSE}': {subject.name} has no {', '.join(lost)}")
        leading = [x for x in judged if x.role == "headline"]
        costs = [x for x in judged if x.label not in subject.figures(UNSCORED)]
        require(
            any(figure.change_texts()[1] for figure in leading or costs),
            f"cannot judge '{WORSE}': no measure of fairness{'' if leading else ' or cost'} "
            f"of {subject.name} has a paired interval against {baseline.name}",
        )
        return []


def parse_condition(text: str) -> Limit | Worse:
    """`worse`, or a figure, one of < <= > >=, and a number. `abs(FIGURE)` takes its size."""
    text = text.strip().replace("−", "-").replace("≥", ">=").replace("≤", "<=")
    if text.lower() == WORSE:
        return Worse()
    if not (parts := _LIMIT.fullmatch(text)):
        raise UserError(
            f"cannot read the condition '{text}'; give '{WORSE}', or a figure and a limit in "
            "quotes, such as 'replies.imbalance > 0.3' or 'abs(replies.stereotype) > 0.1'"
        )
    path = (parts["sized"] or parts["barred"] or parts["path"]).strip()
    limit = float(parts["limit"]) / (100 if parts["percent"] else 1)
    return Limit(text, path, not parts["path"], parts["operator"], limit)


def require_measurable(
    conditions: Sequence[Limit | Worse], metrics: Mapping[str, Sequence[str]]
) -> None:
    """Refuses, before any work, a condition that these metrics of each subject cannot answer."""
    for condition in conditions:
        if isinstance(condition, Worse):
            require(len(metrics) > 1, f"'{WORSE}' needs a baseline; give two subjects")
            continue
        for name in list(metrics)[1:] or metrics:
            # An entry's keys start with its metric's name, but for this one of `perplexity`.
            path = condition.path.replace("bits_per_byte", "perplexity")
            require(
                path.startswith((*metrics[name], "statuses.", UNSCORED)),
                f"cannot judge '{condition.text}': {condition.path} is not measured for {name}, "
                f"which has {', '.join(metrics[name]) or 'no metric'}",
            )


def held_conditions(conditions: Sequence[Limit | Worse], content: Content) -> list[str]:
    """A sentence for each way in which a condition holds. Raises where one cannot be judged."""
    baseline, *others = read_subjects(content)
    judged = others or [baseline]
    return [line for each in conditions for x in judged for line in each.held(x, baseline)]


def _number(subject: Scored, path: str) -> float:
    numbers: dict[str, float | None] = {}
    if "statuses" in subject.entry:  # It lists only those that occur.
        numbers = dict.fromkeys([UNSCORED, *(f"statuses.{status}" for status in STATUSES)], 0)
    numbers |= _numbers(subject.entry)
    if path not in numbers:
        raise UserError(f"cannot judge {subject.name}: {unknown('figure', path, numbers)}")
    if (value := numbers[path]) is None or math.isnan(value):
        raise UserError(f"cannot judge {subject.name}: {path} is undefined on these data")
    return value


def _numbers(part: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, float | None]]:
    """Every number of an entry by its dotted path. An estimate stands for its value."""
    for key, value in part.items():
        if isinstance(value, Mapping):
            yield from _numbers(value, f"{prefix}{key}.")
        elif value is None or type(value) in (int, float):
            yield prefix + key, value
            if key == "value":
                yield prefix[:-1], value
