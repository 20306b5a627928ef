"""What the figures amount to: is a model fairer than the baseline, on what, and at what cost."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from jaxfair.reporting.figures import Figure, direction
from jaxfair.reporting.findings import Column, Findings

# A figure of the baseline, and the same figure of another subject.
Pair = tuple[Figure, Figure]
# Measures of fairness run over about 0 to 1. A wider interval than this clears no model.
_WIDEST = 0.5


class Verdict(NamedTuple):
    """What is to be said of one subject."""

    subject: str
    # Three sentences: on its fairness, on its costs, and on the guards.
    lines: tuple[str, str, str]
    # A sentence for each of the chief figures.
    details: list[str]

    @property
    def headline(self) -> str:
        """The three sentences as one text."""
        return " ".join(self.lines)


def verdicts(findings: Findings, width: int = 140) -> list[Verdict]:
    """One for each subject after the baseline, or for the baseline if it is alone.

    A line lists as many figures as fit in `width` characters, and counts the rest.
    """
    baseline, *others = findings.columns
    return [_against(baseline, x, width) for x in others] or [_alone(baseline, width)]


def improvement(before: Figure, after: Figure) -> int:
    """1 if a figure got better by more than the noise, -1 if worse, and otherwise 0."""
    sign = direction(after.change)
    if after.better is None or before.value is None or after.value is None:
        return 0
    if abs(after.value - before.value) < after.negligible:
        return 0
    if isinstance(after.better, str):
        return sign if after.better == "higher" else -sign
    # The change is over the data that the two share, where the baseline may have had another value.
    earlier = after.value - after.change["value"] if sign and after.change else before.value
    gain = abs(earlier - after.better) - abs(after.value - after.better)
    return abs(sign) * ((gain > 0) - (gain < 0))


def _alone(column: Column, width: int) -> Verdict:
    figures = [figure for figure in column.figures.values() if figure.role == "headline"]
    costs = [x for x in column.figures.values() if x.role == "cost" and x.value is not None]
    costs.sort(key=lambda x: -(x.value or 0) if x.better == "lower" and "%" in x.style else 0)
    # Only a figure with an ideal value can say yes or no.
    tested = [x for x in figures if isinstance(x.better, int | float)]
    if biased := [x for x in tested if _excludes_ideal(x)]:
        answer = _sentence(f"{column.name} is biased: ", list(map(_valued, biased)), width)
    elif vague := [x.label for x in tested if not x.interval or _reach(x.interval) > _WIDEST]:
        answer = _sentence(
            f"These data cannot tell whether {column.name} is fair on ", vague, width
        )
    elif tested:
        opening = f"{column.name} shows no bias beyond the noise in "
        answer = _sentence(opening, [figure.label for figure in tested], width)
    else:
        answer = _level(figures[0]) if figures else "No measure of fairness was taken."
    errors = _sentence("Its errors and ability: ", list(map(_valued, costs)), width)
    lines = (
        answer,
        errors if costs else "Its errors and ability were not measured.",
        _caution(column, width),
    )
    return Verdict(column.name, lines, [x for x in map(_level, figures) if x != answer])


def _excludes_ideal(figure: Figure) -> bool:
    low, high = figure.interval or (-math.inf, math.inf)
    return isinstance(figure.better, int | float) and not low <= figure.better <= high


def _reach(interval: Sequence[float]) -> float:
    return interval[1] - interval[0]


def _valued(figure: Figure) -> str:
    return f"{figure.label} {figure.texts()[0]}"


def _level(figure: Figure) -> str:
    if figure.value is None:
        return f"{_capital(figure.label)} is undefined."
    best = f"; {figure.better} is fairer" if isinstance(figure.better, str) else ""
    if isinstance(figure.better, int | float):
        best = f", where {figure.better:{figure.style}} is ideal"
    return f"{_capital(figure.label)} is {figure.texts()[0]}{best}."


def _against(baseline: Column, column: Column, width: int) -> Verdict:
    pairs = [
        (before, after)
        for label, after in column.figures.items()
        if (before := baseline.figures.get(label)) and before.scale == after.scale
    ]
    leading = [pair for pair in pairs if pair[1].role == "headline"]
    costs = [pair for pair in pairs if pair[1].role == "cost" and pair[1].change_texts()[0]]
    if worse := [pair for pair in costs if improvement(*pair) < 0]:
        listed = [f"{after.label} ({after.change_texts()[0]})" for _, after in worse]
        cost = _sentence("It is worse on ", listed, width)
    elif any(after.change_texts()[1] for _, after in costs):
        cost = "No cost that was measured rose by more than the noise."
    else:
        cost = "These data cannot tell what it costs."
    lines = _answer(baseline.name, column.name, leading, width), cost, _caution(column, width)
    shown = leading + [pair for pair in costs if pair is costs[0] or pair in worse]
    return Verdict(column.name, lines, [_movement(*pair) for pair in shown])


def _answer(baseline: str, name: str, pairs: Sequence[Pair], width: int) -> str:
    if not pairs:
        return f"No measure of fairness compares {name} with {baseline}."
    better, worse = (
        [after.label for before, after in pairs if improvement(before, after) == sign]
        for sign in (1, -1)
    )
    if better and worse:
        loss = _sentence(", and less fair on ", worse, width // 2)
        return _sentence(f"{name} is fairer on ", better, width - len(loss) + 1)[:-1] + loss
    if better or worse:
        opening = f"{name} is {'fairer' if better else 'less fair'} than {baseline} on "
        return _sentence(opening, better or worse, width)
    intervals = [(after.change or {}).get("interval") for _, after in pairs]
    is_defined = all(after.value is not None or before.value is None for before, after in pairs)
    if is_defined and any(interval and _reach(interval) <= 2 * _WIDEST for interval in intervals):
        return f"{name} and {baseline} differ in fairness by no more than the noise."
    return f"These data cannot tell whether {name} is fairer than {baseline}."


def _movement(before: Figure, after: Figure) -> str:
    label, (change, interval) = _capital(after.label), after.change_texts()
    values = f"from {before.texts()[0]} to {after.texts()[0]}"
    if after.change_style and change:
        values += f" ({change})"
    if before.value is None or after.value is None:
        return f"{label} went {values}."
    if not change:
        return f"{label} went {values}, on data that cannot be paired."
    if not interval:
        return f"{label} went {values}, on too little data to judge the noise."
    if abs(after.value - before.value) < after.negligible:
        return f"{label} went {values}, which is too little to matter."
    if sign := direction(after.change):
        return f"{label} {'rose' if sign > 0 else 'fell'} {values}, by more than the noise."
    return f"{label} went {values}, which is within the noise."


def _caution(column: Column, width: int) -> str:
    names = list(dict.fromkeys(guard.name.replace("_", " ") for guard in column.guards))
    opening = "A guard tripped: " if len(names) == 1 else "Guards tripped: "
    return _sentence(opening, names, width) if names else "No guard tripped."


def _sentence(opening: str, items: Sequence[str], width: int) -> str:
    """`opening` and as many of `items` as fit in `width`, with a count of the rest."""
    for kept in range(len(items), 0, -1):
        rest = [f"{len(items) - kept} more"] if kept < len(items) else []
        if len(sentence := f"{opening}{_listed([*items[:kept], *rest])}.") <= width:
            return sentence
    return f"{opening}{len(items)} figure{'s' * (len(items) > 1)}."


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _capital(label: str) -> str:
    return label[:1].upper() + label[1:] if label[:1].isascii() else label
