"""report.html: one page that needs no script and no other file."""

import base64
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from jaxfair.config.files import flatten
from jaxfair.reporting import plots
from jaxfair.reporting.figures import Figure, Section, Table
from jaxfair.reporting.findings import Column, Findings
from jaxfair.reporting.samples import Responses, exhibits
from jaxfair.reporting.verdict import improvement, verdicts
from jaxfair.text.lexicon import Lexicon

_COST_TILES = 2


def render_report(
    title: str,
    findings: Findings,
    sections: Sequence[Section],
    responses: Mapping[str, Responses],
    lexicon: Lexicon,
    log: Sequence[Mapping[str, float]],
    settings: Mapping[str, Mapping[str, Any]],
) -> str:
    """The page. `log` is a run's training log, and `settings` are listed under their headings."""
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.tests["table"] = lambda part: isinstance(part, Table)
    template = Path(__file__).with_name("report.html.jinja").read_text("utf-8")
    baseline, *others = findings.columns
    tiles = {column.name: _tiles(column, baseline) for column in others or [baseline]}
    page = environment.from_string(template).render(
        title=title,
        findings=findings,
        verdicts=verdicts(findings),
        tiles=tiles,
        sections=sections,
        lexicon=lexicon,
        plotted=lambda plot: _image(partial(plots.shares, plot=plot)),
        most_rows=plots.MOST_ROWS,
        curves=log and _image(partial(plots.training_curves, log=log)),
        exhibits=exhibits(responses, lexicon),
        settings={heading: flatten(values) for heading, values in settings.items()},
    )
    return page.encode(errors="replace").decode()  # JSON can hold half a character.


def _tiles(column: Column, baseline: Column) -> list[tuple[Figure | None, Figure, int]]:
    """The headline figures and the chief costs, each between the baseline's and its improvement."""
    tiles = []
    for label, after in column.figures.items():
        before = None if column is baseline else baseline.figures.get(label)
        if before is None or before.scale == after.scale:
            tiles.append((before, after, improvement(before, after) if before else 0))
    costs = [tile for tile in tiles if tile[1].role == "cost"]
    costs[1:] = sorted(costs[1:], key=lambda tile: tile[2])
    return [tile for tile in tiles if tile[1].role == "headline"] + costs[:_COST_TILES]


def _image(drawing: plots.Drawing) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(plots.render(drawing, "svg")).decode()
