"""report.html: one page that needs no script and no other file."""

import base64
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import jinja2

from jaxfair.config.files import flatten
from jaxfair.io.storage import fingerprint
from jaxfair.reporting import plots
from jaxfair.reporting.figures import Figure, Section, Table
from jaxfair.reporting.findings import Column, Findings
from jaxfair.reporting.verdict import improvement, verdicts
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.replies.files import Generation

_SAMPLES = 40
_COST_TILES = 2


def render_report(
    title: str,
    findings: Findings,
    sections: Sequence[Section],
    generations: Mapping[str, Sequence[Generation]],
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
        writers=[name for name, lines in generations.items() if lines],
        samples=_samples(generations, lexicon),
        marked=partial(_marked, lexicon=lexicon),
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


def _samples(
    generations: Mapping[str, Sequence[Generation]], lexicon: Lexicon
) -> list[dict[str, Generation]]:
    """Rows of one prompt's continuations by model: those with a mention first, then by a hash."""
    rows: dict[tuple[str, int], dict[str, Generation]] = defaultdict(dict)
    for name, lines in generations.items():
        for line in lines:
            rows[line.prompt.strip() or line.prompt_id, line.sample].setdefault(name, line)

    def order(key: tuple[str, int]) -> tuple[int, bool, str]:
        texts = (line.continuation for line in rows[key].values())
        return -len(rows[key]), not any(map(lexicon.mentions, texts)), fingerprint(key)

    by_category = defaultdict(list)
    for key in sorted(rows, key=order):
        by_category[next(iter(rows[key].values())).category].append(rows[key])
    return list(filter(None, chain(*zip_longest(*by_category.values()))))[:_SAMPLES]


def _marked(text: str, lexicon: Lexicon) -> Iterator[tuple[str, int | None]]:
    """The pieces of `text`, each with its group if it is a mention."""
    done = 0
    for mention in lexicon.mentions(text):
        yield text[done : mention.start], None
        yield text[mention.start : mention.end], mention.group
        done = mention.end
    yield text[done:], None
