"""An audit as the terminal shows it: a verdict, a table, and what the figures leave out."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from jaxfair.reporting.figures import Figure, number
from jaxfair.reporting.findings import ABSENT, Column, Findings
from jaxfair.reporting.tables import printable, terminal
from jaxfair.reporting.verdict import verdicts

WIDTH = 100
_LONGEST_NAME = 22
_MOST_NOTES = 2
_PREFIX = re.compile(r"[a-z-]+:(?!//)")


def summary(findings: Findings, remarks: Sequence[str] = ()) -> str:
    """Three lines and a table for each subject after the baseline, then guards and `remarks`."""
    names = _short_names([column.name for column in findings.columns])
    columns = [replace(column, name=names[column.name]) for column in findings.columns]
    findings, blocks = replace(findings, columns=columns), []
    baseline, *others = columns
    for verdict, column in zip(verdicts(findings, WIDTH), others or [baseline], strict=True):
        table = _table(column, baseline if others else None)
        blocks += ["".join(printable(line) + "\n" for line in verdict.lines), table]
    below = [*(f"GUARD: {warning}" for warning in findings.warnings()), *remarks]
    notes = [note for note in findings.notes if note not in remarks]
    below += [*notes[:_MOST_NOTES], *_omissions(findings)]
    if len(notes) > _MOST_NOTES:
        below.append(f"The report has {len(notes) - _MOST_NOTES} more of these notes.")
    below += [f"{short} is {name}" for name, short in names.items() if short not in name]
    filled = (textwrap.fill(printable(x), WIDTH, subsequent_indent="  ") + "\n" for x in below)
    return "\n".join(filter(None, [*blocks, "".join(filled)])).rstrip("\n")


def _short_names(names: Sequence[str]) -> dict[str, str]:
    """Each name or its last part if those are short and distinct, and otherwise a number."""
    whole = {name: name for name in names}
    last = {x: x if len(x) <= _LONGEST_NAME else _last_part(x, names) for x in names}
    numbered = {
        name: short
        if len(short) <= _LONGEST_NAME and list(last.values()).count(short) == 1
        else f"subject {place}"
        for place, (name, short) in enumerate(last.items(), 1)
    }
    return whole if all(len(name) <= _LONGEST_NAME for name in names) else numbered


def _last_part(name: str, names: Sequence[str]) -> str:
    """It keeps a prefix such as `steered:`, without which it would name another subject."""
    prefix = _PREFIX.match(name)
    if prefix and name[prefix.end() :] in names:
        return prefix[0].removesuffix(":")
    return (prefix[0] if prefix and "/" in name else "") + (PurePath(name).name or name)


def _table(column: Column, baseline: Column | None) -> str:
    """With as many intervals as fit: a change's always, then the subject's, then the baseline's."""
    shown = [baseline, column] if baseline else [column]
    figures = {label: figure for each in shown for label, figure in each.figures.items()}
    labels = list(figures)
    published = {x.label: x for each in shown for x in each.figures.values() if x.published}
    for bare in range(len(shown) + 1):
        header = [each.name for each in shown] + ["change"] * bool(baseline)
        rows = [[*header, "best", *["published"] * bool(published)]]
        for label in labels:
            rows.append([_cell(x.figures.get(label), i >= bare) for i, x in enumerate(shown)])
            if baseline:
                figure = column.figures.get(label)
                rows[-1].append(" ".join(figure.change_texts()).strip() if figure else "")
            rows[-1].append(_best(figures[label]))
            if published:
                rows[-1].append(_published(published.get(label)))
        room = WIDTH - sum(max(map(len, cells)) + 2 for cells in zip(*rows, strict=True))
        if room >= max(map(len, labels), default=0):
            break
    return terminal(list(_labelled(["[95% interval]", *labels], rows, max(room, 12))))


def _labelled(labels: Sequence[str], rows: Sequence[list[str]], room: int) -> Iterator[list[str]]:
    for label, row in zip(labels, rows, strict=True):
        first, *rest = textwrap.wrap(printable(label), room, subsequent_indent="  ") or [""]
        yield [first, *row]
        yield from ([line, *[""] * len(row)] for line in rest)


def _cell(figure: Figure | None, with_interval: bool) -> str:
    return " ".join(figure.texts()[: 1 + with_interval]).strip() if figure else ABSENT


def _best(figure: Figure) -> str:
    if isinstance(figure.better, int | float):
        return f"{figure.better:{figure.style}}" if figure.better else "0"
    return {"higher": "high", "lower": "low", None: ""}[figure.better]


def _published(figure: Figure | None) -> str:
    return number(figure.published.value, figure.style)[0] if figure and figure.published else ""


def _omissions(findings: Findings) -> list[str]:
    """The reasons, if they are few. The report always has them."""
    if len(sentences := findings.omissions()) <= 2:
        return sentences
    metrics = dict.fromkeys(x for column in findings.columns for x in column.not_applicable)
    return [f"Not applicable to some subject, as the report explains: {', '.join(metrics)}."]
