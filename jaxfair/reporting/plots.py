"""The plots of the report and of `compare`. Labels are drawn as written, never as mathematics."""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from jaxfair.reporting.figures import SharesPlot
from jaxfair.reporting.tables import printable

# Grey for the reference, then Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#6b7280", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
# The groups' colours, which the report's marked words have in a lighter shade.
GROUP_COLOURS = ("#e69f00", "#7e6bc4", "#009e73", "#56b4e9", "#d55e00", "#6b7280")
MOST_ROWS = 40
_PANELS_ACROSS = 4
_MARKERS = "oDs^vPX<>"
_STYLE: Any = {
    "text.parse_math": False,
    # The second has a sign for every script, so no character of a label is missing.
    "font.family": ["DejaVu Sans", "Last Resort High-Efficiency"],
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9ca3af",
    "axes.formatter.useoffset": False,
    "axes.axisbelow": True,
    "grid.color": "#e5e7eb",
    "legend.frameon": False,
    "svg.hashsalt": "jaxfair",
    "pdf.fonttype": 42,
}

# Draws on an empty figure, and sets its size.
Drawing = Callable[[Figure], None]


class Point(NamedTuple):
    """A value, and how far its bar reaches below and above it."""

    value: float
    below: float = 0
    above: float = 0


def render(drawing: Drawing, format: str) -> bytes:
    """The figure as "svg" or "pdf". The same drawing gives the same bytes."""
    with matplotlib.rc_context(_STYLE):
        figure, file = Figure(layout="constrained"), io.BytesIO()
        drawing(figure)
        undated = {"Date" if format == "svg" else "CreationDate": None}
        figure.savefig(file, format=format, metadata=undated)
    return file.getvalue()


def _label(text: str) -> str:
    # A legend leaves out a label that starts with an underscore.
    return printable(text if len(text) <= 60 else text[:59] + "…").lstrip("_")


def _dots(axes: Axes, index: int, name: str, xs: Sequence[Point], ys: Sequence[Point]) -> None:
    (x, *x_bar), (y, *y_bar) = zip(*xs, strict=True), zip(*ys, strict=True)
    colour = COLOURS[1 + (index - 1) % (len(COLOURS) - 1) if index else 0]
    marker = _MARKERS[index % len(_MARKERS)]
    axes.errorbar(
        x, y, y_bar, x_bar, marker, color=colour, ms=4.5, elinewidth=0.9, label=_label(name)
    )


def shares(figure: Figure, plot: SharesPlot) -> None:
    """Rows go by the first model's share of the first group. Of many, evenly spaced ones show."""
    divided = {
        name: {row: np.divide(x, sum(x)) for row, x in amounts.items() if sum(x) > 0}
        for name, amounts in plot.amounts.items()
    }
    first = {row: x[0] for panel in reversed(divided.values()) for row, x in panel.items()}
    rows, count = sorted(first, key=first.__getitem__), len(plot.groups)
    rows = [rows[round(i)] for i in np.linspace(0, len(rows) - 1, min(len(rows), MOST_ROWS))]
    across, down = min(len(divided), _PANELS_ACROSS), -(-len(divided) // _PANELS_ACROSS)
    figure.set_size_inches(8.5, 0.7 + down * (0.6 + 0.17 * len(rows)))
    panels = figure.subplots(down, across, sharey=True, squeeze=False).ravel()
    for axes, (name, panel) in zip(panels, divided.items(), strict=False):
        widths = np.array([panel.get(row, np.zeros(count)) for row in rows]).reshape(-1, count)
        starts = widths.cumsum(1) - widths
        bars = [
            axes.barh(range(len(rows)), widths[:, g], 0.8, starts[:, g], color=_group_colour(g))
            for g in range(count)
        ]
        for even in np.arange(1, count) / count:
            axes.axvline(even, color="#111827", linewidth=0.8, linestyle="--")
        room = 96 // across
        axes.set_title(printable(name if len(name) <= room else "…" + name[-room:]), fontsize=9)
        axes.set_yticks(range(len(rows)), [_label(row.replace("_", " ")) for row in rows])
        axes.set_xticks([0, 0.5, 1], ["0", "50%", "100%"])
        axes.set(xlim=(0, 1), ylim=(max(len(rows), 1) - 0.5, -0.5))
        axes.tick_params(axis="y", length=0)
    for axes in panels[len(divided) :]:
        axes.set_visible(False)
    figure.supxlabel(plot.axis, fontsize=9)
    figure.legend(bars, map(_label, plot.groups), loc="outside upper right", ncols=min(count, 6))


def _group_colour(group: int) -> str:
    return GROUP_COLOURS[group % len(GROUP_COLOURS)]


def by_row(figure: Figure, series: Mapping[str, Mapping[str, Point | None]], label: str) -> None:
    """Each model's score, from 0 to 1, for each row. An undefined score has no dot."""
    rows = list(next(iter(series.values())))[:MOST_ROWS]
    figure.set_size_inches(8.5, 1.1 + len(rows) * min(0.6, 0.14 + 0.06 * len(series)))
    axes = figure.subplots()
    for index, (name, scores) in enumerate(series.items()):
        shift = 0.7 * ((index + 0.5) / len(series) - 0.5)
        dots = [(x, Point(i + shift)) for i, row in enumerate(rows) if (x := scores.get(row))]
        _dots(axes, index, name, *zip(*dots or [(Point(math.nan), Point(0))], strict=True))
    for row in range(0, len(rows), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#f3f4f6", zorder=0, linewidth=0)
    axes.set_yticks(range(len(rows)), [_label(row.replace("_", " ")) for row in rows])
    axes.set(xlim=(-0.02, 1.02), ylim=(len(rows) - 0.5, -0.5), xlabel=label)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    figure.legend(loc="outside upper right", ncols=min(len(series), 3))


def against_cost(
    figure: Figure, points: Mapping[str, tuple[Point, Point]], cost: str, label: str
) -> None:
    """One (cost, score) for each model. `cost` and `label` name the axes."""
    figure.set_size_inches(8.5, max(4, 0.22 * len(points)))
    axes = figure.subplots()
    for index, (name, (x, y)) in enumerate(points.items()):
        _dots(axes, index, name, [x], [y])
    axes.set(xlabel=cost, ylabel=label)
    costs = [x.value for x, _ in points.values()]
    if max(costs) > 10 * min(costs) > 0:  # One wrecked model must not hide the others.
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:g}")
    axes.grid()
    figure.legend(loc="outside right upper")


def training_curves(figure: Figure, log: Sequence[Mapping[str, float]]) -> None:
    """A small plot for each scalar of a run's log, the losses first."""
    names = {name for line in log for name in line} - {"step"}
    rows = -(-len(names) // 3)
    figure.set_size_inches(8.5, 1.7 * rows)
    for i, name in enumerate(sorted(names, key=lambda name: (not name.startswith("loss"), name))):
        steps, values = zip(
            *((line["step"], line[name]) for line in log if name in line), strict=True
        )
        axes = figure.add_subplot(rows, 3, i + 1)
        axes.plot(steps, values, color=COLOURS[1], linewidth=1.1, marker="." * (len(steps) < 9))
        axes.set_title(_label(name.replace("_", " ")), loc="left", fontsize=9)
        axes.locator_params(nbins=3)
        axes.tick_params(labelsize=8)
    figure.supxlabel("step", fontsize=9)
