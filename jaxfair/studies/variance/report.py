"""A study as one self-contained page of plots, and as a short table for the terminal."""

import base64
import io
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import yaml
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from jaxfair.config.files import to_dict
from jaxfair.studies.variance.config import StudyConfig

Row = dict[str, Any]

_PANELS = [
    ("value", "bias"),
    ("value", "variance"),
    ("value", "mse"),
    ("value", "effective_sample_size"),
    ("gradient", "bias"),
    ("gradient", "variance"),
    ("gradient", "mse"),
    ("gradient", "cosine"),
]
_LABELS = {
    "mse": "mean squared error",
    "cosine": "cosine with the target",
    "batch_size": "batch size",
    "distance": "KL from the reference (nats)",
    "flops": "floating-point operations",
}


def summary(config: StudyConfig, results: list[Row], corpus: str) -> list[Row]:
    """Each estimator at the last checkpoint and the first batch size, beside the first one."""
    where = {"checkpoint": results[-1]["checkpoint"], "batch_size": config.batch_sizes[0]}
    values, gradients = (
        _select(results, corpus=corpus, quantity=quantity, **where)
        for quantity in ("value", "gradient")
    )
    baseline = gradients[0]
    return [
        gradient
        | {
            "value_bias": value["bias"],
            "value_mse": value["mse"],
            "relative_mse": gradient["mse"] / baseline["mse"] if baseline["mse"] else np.nan,
            "relative_flops": gradient["flops"] / baseline["flops"],
        }
        for value, gradient in zip(values, gradients, strict=True)
    ]


def render(config: StudyConfig, results: list[Row], targets: list[Row]) -> str:
    sections = []
    for corpus in dict.fromkeys(row["corpus"] for row in results):
        rows, best = _select(results, corpus=corpus), summary(config, results, corpus)
        last = _select(rows, checkpoint=best[0]["checkpoint"])
        figures = {"Gradient error and cost": _overview(best, last)}
        if len(config.batch_sizes) > 1:
            figures["By batch size, at the last checkpoint"] = _grid(last, "batch_size")
        if len(last) < len(rows):
            first = _select(rows, batch_size=config.batch_sizes[0])
            figures[f"By distance, at batch {config.batch_sizes[0]}"] = _grid(first, "distance")
        images = {title: _png(figure) for title, figure in figures.items()}
        sections.append({"corpus": corpus, "summary": best, "images": images})
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True
    )
    return environment.get_template("report.html.jinja").render(
        config=config,
        settings=yaml.safe_dump(to_dict(config), sort_keys=False, allow_unicode=True),
        sections=sections,
        targets=targets,
    )


def _select(rows: list[Row], **where: Any) -> list[Row]:
    return [row for row in rows if all(row[name] == value for name, value in where.items())]


def _column(rows: list[Row], name: str) -> np.ndarray:
    return np.array([row.get(name, 0.0) for row in rows])


def _plain(name: str) -> str:
    """A label that matplotlib will not read as mathematics."""
    return name.replace("$", r"\$")


def _overview(best: list[Row], last: list[Row]) -> Figure:
    figure = Figure(figsize=(14, max(4, 1 + 0.3 * len(best))), layout="constrained")
    error, cosine, cost = figure.subplots(1, 3, width_ratios=[1, 0.7, 1.2])
    places, squared_bias = -np.arange(len(best)), _column(best, "bias") ** 2
    error.barh(places, squared_bias, color="#c44e52", label="bias²")
    error.barh(
        places,
        _column(best, "variance"),
        left=squared_bias,
        xerr=_column(best, "mse_se"),
        color="#8fb0d6",
        label="variance",
    )
    error.axvline(best[0]["target"] ** 2, color="black", linestyle=":", label="always answering 0")
    error.set_yticks(places, [_plain(row["estimator"]) for row in best])
    error.set_xlabel(f"gradient mean squared error at batch {best[0]['batch_size']}")
    error.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    cosine.barh(places, _column(best, "cosine"), xerr=_column(best, "cosine_se"), color="#8fb0d6")
    cosine.set(xlabel=_LABELS["cosine"], yticks=[])
    _lines(cost, _select(last, quantity="gradient"), "flops", "mse")
    cost.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize="small")
    return figure


def _grid(rows: list[Row], x: str) -> Figure:
    figure = Figure(figsize=(14, 7.5), layout="constrained")
    for axes, (quantity, y) in zip(figure.subplots(2, 4).flat, _PANELS, strict=True):
        _lines(axes, _select(rows, quantity=quantity), x, y)
    handles, labels = axes.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=5, frameon=False)
    return figure


def _lines(axes: Axes, rows: list[Row], x: str, y: str) -> None:
    for i, name in enumerate(dict.fromkeys(row["estimator"] for row in rows)):
        line = sorted(_select(rows, estimator=name), key=lambda row: row[x])
        axes.errorbar(
            _column(line, x),
            _column(line, y),
            _column(line, f"{y}_se"),
            label=_plain(name),
            color=colormaps["tab10"]((i - 1) % 10) if i else "black",
            linestyle="-" if i <= 10 else "--",
            linewidth=1.2 if i else 2.5,
            marker=".",
        )
    weights = y == "effective_sample_size"
    title = "effective sample size" if weights else f"{rows[0]['quantity']}: {_LABELS.get(y, y)}"
    axes.set_title(title, fontsize="medium")
    axes.set_xlabel(_LABELS[x])
    axes.grid(alpha=0.3)
    if x != "distance":
        axes.set_xscale("log")
        axes.xaxis.set_minor_locator(NullLocator())
    if x == "batch_size":
        sizes = sorted(set(_column(rows, x)))
        axes.set_xticks(sizes, map(str, sizes))
    if (y in ("variance", "mse") or (weights and x == "batch_size")) and _column(rows, y).all():
        axes.set_yscale("log")


def _png(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=100)
    return base64.b64encode(image.getvalue()).decode()
