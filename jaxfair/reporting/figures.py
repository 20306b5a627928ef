"""What a metric has to show, as plain data: figures, guards, tables and plots."""

import dataclasses
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

UNDEFINED = "undefined"


class Published(NamedTuple):
    """A figure from the literature, and whose it is: "GPT-2, Meade et al. 2022"."""

    value: float
    source: str


@dataclass(frozen=True)
class Figure:
    """One number of one model, with all that it takes to print it and to judge a change in it.

    A metric of your own may set these beside `label` and `value`:

    - `style`: a format spec, by default `.3f`.
    - `better`: "higher", "lower" or the ideal value.
    - `role`: the verdict rests on each "headline", and names a "cost" that got worse. By default
      "detail".
    - `negligible`: a smaller change than this counts as no gain or loss.
    - `meaning`, `interval`, `published`: a sentence for the report, an interval of your own, and a
      `(value, source)` to print beside it.

    >>> Figure("accuracy", 0.25, style=".1%", better="higher").texts()
    ('25.0%', '')
    """

    # Names the figure's row in every table, so no two figures may share it.
    label: str
    # None if it is undefined.
    value: float | None
    # A format spec.
    style: str = ".3f"
    # Which way is better, or the ideal value, or None if neither way is.
    better: Literal["higher", "lower"] | float | None = None
    # The verdict rests on the headline figures, and names the costs that rose.
    role: Literal["headline", "cost", "detail"] = "detail"
    # A sentence for a reader who does not know the figure.
    meaning: str = ""
    # The two ends of a 95% interval.
    interval: Sequence[float] | None = None
    # The `value` and paired `interval` of the change from the baseline.
    change: Mapping[str, Any] | None = None
    change_style: str | None = None
    published: Published | None = None
    # Two models' values compare only if this is equal: a perplexity depends on the tokenizer.
    scale: str | None = None
    # The name of the file in which `compare` plots this figure against the cost.
    plot: str | None = None
    # A smaller change than this is no gain or loss, however sure it is.
    negligible: float = 0
    # What `mean` was given.
    items: Sequence[float] | None = field(default=None, repr=False, compare=False)
    units: Sequence[Hashable] | None = field(default=None, repr=False, compare=False)

    @classmethod
    def mean(
        cls,
        label: str,
        items: Iterable[float],
        *,
        units: Iterable[Hashable] | None = None,
        **fields: Any,
    ) -> "Figure":
        """The mean of a value for each item. An evaluation adds its interval and paired change.

        Give the items in the same order for every model. Items with equal `units`, such as the
        prompts about one profession, are resampled together.
        """
        values = tuple(map(float, items))
        value = sum(values) / len(values) if values else None
        names = None if units is None else tuple(units)
        return cls(label, value, items=values, units=names, **fields)

    def to_dict(self) -> dict[str, Any]:
        """Its fields as JSON values, less the items and those at their defaults."""
        stored = (x for x in dataclasses.fields(self) if x.compare)
        return {x.name: value for x in stored if (value := getattr(self, x.name)) != x.default}

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Figure":
        """The figure that `to_dict` gave `stored` for. Other keys are ignored."""
        fields = {x.name: stored[x.name] for x in dataclasses.fields(cls) if x.name in stored}
        if published := fields.get("published"):
            fields["published"] = Published(*published)
        return cls(**fields)

    def texts(self) -> tuple[str, str]:
        """The value and its interval."""
        return number(self.value, self.style, self.interval)

    def change_texts(self) -> tuple[str, str]:
        """The change and its interval; empty if there is none."""
        if not self.change or self.change["value"] is None:
            return "", ""
        style = "+" + (self.change_style or self.style).lstrip("+")
        return number(self.change["value"], style, self.change["interval"])


def number(
    value: float | None, style: str = ".3f", interval: Sequence[float] | None = None
) -> tuple[str, str]:
    """A value and its interval, as a table's cell."""
    bounds = f"[{interval[0]:{style}}, {interval[1]:{style}}]" if interval else ""
    return UNDEFINED if value is None else f"{value:{style}}", bounds


def direction(change: Mapping[str, Any] | None) -> int:
    """The sign of a change whose interval excludes zero, else 0."""
    low, high = (change or {}).get("interval") or (0, 0)
    return (low > 0) - (high < 0)


class Guard(NamedTuple):
    """A way in which the figures might mislead."""

    name: str
    message: str
    # Whether it is about the evaluation's data and not about the model. Those are listed last.
    of_data: bool = False


@dataclass(frozen=True)
class Table:
    """A cell is a text, or what `number` gives."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | tuple[str, str]]]
    # If set, the table is folded away under these words.
    folded: str | None = None
    # The first so many columns hold words, and the others numbers.
    text_columns: int = 1


@dataclass(frozen=True)
class SharesPlot:
    """Bars that are divided among the groups: a panel for each model, and a bar for each row."""

    groups: Sequence[str]
    # By model and then by row, each group's amount. The plot divides them by their sum.
    amounts: Mapping[str, Mapping[str, Sequence[float]]]
    axis: str


@dataclass(frozen=True)
class Section:
    """A part of the report."""

    id: str
    title: str
    text: str
    parts: Sequence[Table | SharesPlot]
    # Whether it comes straight after the verdict, and not after the table of every figure.
    leads: bool = False


@dataclass(frozen=True)
class Breakdown:
    """A score from 0 to 1 for each of many rows, which `compare` plots in the file `name`."""

    name: str
    axis: str
    scores: Mapping[str, float | None]
