"""CSV and TSV as spreadsheets save them: any delimiter, a title above the header, blank rows."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from jaxfair.errors import UserError, require
from jaxfair.io.columns import Hints, normalise
from jaxfair.io.decode import MAX_BYTES, PathLike
from jaxfair.io.header import (
    Header,
    Rows,
    are_names,
    find_header,
    has_space,
    is_number,
    usual_width,
)

TRAILING_BLANKS = "blank lines at the end"
_SAMPLE_ROWS = 200
_FENCE = re.compile(r"```\w*")
_LABEL = re.compile(r"[\w-]+|[\d.]+\d")
_WHOLE_LINE = "\x1f"  # A delimiter that no text holds, so that one column keeps its commas.


class Layout(NamedTuple):
    """How a file is read."""

    delimiter: str
    header: Header
    width: int
    # Whether the rows have the shape of a table, whatever the file's name and header say.
    is_grid: bool
    # Whether a quoted cell has several lines, which no wrong delimiter would bring about.
    has_paragraphs: bool
    # How many of the first rows the delimiter splits.
    split_rows: int


def _reader(lines: Iterable[str], delimiter: str) -> Any:
    csv.field_size_limit(MAX_BYTES - 1)
    lines = (line + "\n" for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def _parse(lines: Iterable[str], delimiter: str, *, quoted: bool = True) -> Iterator[list[str]]:
    """The rows, without empty cells at their ends. A blank row is an empty list."""
    for row in _reader(lines, delimiter) if quoted else (x.split(delimiter) for x in lines):
        while row and not row[-1].strip():
            row.pop()
        if not (len(row) == 1 and _FENCE.fullmatch(row[0])):
            yield row


def _is_labelled(rows: Rows, delimiter: str) -> bool:
    """Whether every row starts with a number, or has a one-word label at one end."""
    if len(rows) < 2 or min(map(len, rows)) < 2:
        return False
    starts, ends = [row[0].strip() for row in rows], [row[-1].strip() for row in rows]
    # "1,200 came" is no numbered row.
    if all(map(is_number, starts)) and not any(re.match(r"\d{3} ", row[1]) for row in rows):
        return True
    is_label = _LABEL.fullmatch
    is_first = all(is_label(start) and (delimiter == "\t" or start.islower()) for start in starts)
    return len(set(map(len, rows))) == 1 and (is_first or all(map(is_label, ends)))


def layout_under(lines: Sequence[str], hints: Hints, delimiter: str) -> Layout:
    """The reading of a file's first rows if `delimiter` parts its cells."""
    parsed: Rows = []
    try:
        parsed.extend(itertools.islice(_parse(lines, delimiter), _SAMPLE_ROWS))
    except csv.Error:
        if not any("\n" in cell for row in parsed for cell in row):
            parsed = list(_parse(lines[:_SAMPLE_ROWS], delimiter, quoted=False))
    rows: Rows = []
    gaps = set()
    for row in parsed:
        if row:
            rows.append(row)
        else:
            gaps.add(len(rows))
    header = find_header(rows, gaps, hints)
    body = rows[header.titles + bool(header.names) :]
    paragraphs = sum(cell.count("\n") for row in rows for cell in row)
    text = re.sub(r'"[^"]*"', '""', "\n".join(lines[: len(parsed) + paragraphs]))
    marks = len(re.findall(rf"{re.escape(delimiter)} |\d,\d{{3}}\b(?!,)", text))
    is_punctuation = delimiter in ",;" and 2 * marks > text.count(delimiter)
    is_sure = bool(header.names and not header.doubt)
    is_grid = _is_labelled(body if is_sure else rows[header.titles :], delimiter)
    width = len(header.names) or usual_width(body)
    is_even = width > 1 and {*map(len, body)} == {width} and not any(map(has_space, header.names))
    if is_punctuation and not header.recognised:  # As in "old, young", or in any sentence.
        if header.names:
            is_split = is_even or is_grid or (is_sure and all(len(row) > 1 for row in body))
            width = width if is_split else 0
        elif is_grid and not hints.by_number:
            header = header._replace(doubt=f"whether '{delimiter} ' separates columns")
        elif not is_grid:
            width = 0
        is_grid = False
    else:
        is_grid |= is_sure and is_even and len(body) > 1
    split_rows = sum(len(row) > 1 for row in rows)
    return Layout(delimiter, header, width, is_grid, bool(paragraphs), split_rows)


def find_layout(lines: Sequence[str], hints: Hints, delimiters: str) -> Layout:
    """The best reading of a file's first rows. Of equally good delimiters, the first is taken."""

    def merit(layout: Layout) -> tuple[int, ...]:
        header, is_wide = layout.header, layout.width > 1
        is_named = header.recognised and (is_wide or not header.titles)  # Not by a story's line.
        shape = (layout.split_rows, bool(header.names), layout.is_grid) if is_wide else ()
        return is_named, layout.has_paragraphs, header.recognised, *shape

    return max((layout_under(lines, hints, each) for each in _WHOLE_LINE + delimiters), key=merit)


def is_table(layout: Layout) -> bool:
    """Whether a file that is named like plain text holds a table."""
    header = layout.header
    is_named = header.recognised and layout.width > 1 and are_names(header.names)
    is_grid = layout.is_grid and layout.delimiter != "|"  # Bars may be Markdown's.
    return (is_named or is_grid) and (layout.delimiter == "\t" or not header.titles)


def _has_quoted_cells(lines: Sequence[str], layout: Layout, path: PathLike) -> bool:
    """False where quotes are ordinary characters: in many TSV files, and a list of sentences."""
    reader, line = _reader(lines, layout.delimiter), 0
    try:
        for _ in reader:
            line = reader.line_num
    except csv.Error:
        is_quoted = layout.has_paragraphs or re.match(r'"[\w.]*"(?:$|\t)', lines[0])
        require(
            layout.delimiter in ("\t", _WHOLE_LINE) and not is_quoted,
            f'{path}, line {line + 1}: a quote is out of place; write " as "" inside a quoted cell',
        )
        return False
    return True


def _with_empty_cells(
    lines: Sequence[str], layout: Layout, skipped: Counter[str], *, quoted: bool
) -> Iterator[list[str]]:
    """The rows under the header of a single column, where a blank line can be an empty cell."""
    rows: Any = _reader(lines, layout.delimiter) if quoted else ([x] if x else [] for x in lines)
    above = layout.header.titles + bool(layout.header.names)
    cells: list[list[str] | None] = []  # None is a blank line, and [] an empty cell.
    is_marked = False
    for row in rows:
        is_filled = any(map(str.strip, row))
        if is_filled and _FENCE.fullmatch(row[0]):
            continue
        if above:
            above -= is_filled
            continue
        cells.append([c for c in row if c.strip()] if is_filled or len(row) == 1 else None)
        is_marked |= quoted and row == [""] and lines[rows.line_num - 1] == '""'
    if is_marked:  # The file writes its empty cells as "", so its blank lines are not rows.
        return (row for row in cells if row is not None)
    filled = list(itertools.takewhile(lambda row: row is not None, cells))
    if all(row is None for row in cells[len(filled) :]):
        skipped.update([TRAILING_BLANKS] * (len(cells) - len(filled)))
        cells = filled
    return (row or [] for row in cells)


def read_delimited(
    lines: Sequence[str], layout: Layout, hints: Hints, skipped: Counter[str], path: PathLike
) -> Iterator[dict[str, str]]:
    """The rows under the header. A column without a name goes by its number, from 1."""
    delimiter, header, width = layout.delimiter, layout.header, layout.width
    if header.doubt and hints.remedy:
        raise UserError(f"{path}: cannot tell {header.doubt}; {hints.remedy}")
    names = [normalise(name) or str(i) for i, name in enumerate(header.names or [""] * width, 1)]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise UserError(f"{path} has two columns named '{repeated[0]}'; rename one")
    quoted = _has_quoted_cells(lines, layout, path)
    if header.titles:
        skipped["rows above the header"] += header.titles
    if len(header.names) == 1 and not header.recognised:
        skipped["first rows taken for a header"] += 1
    if width == 1 and hints.keep_blank:
        rows = _with_empty_cells(lines, layout, skipped, quoted=quoted)
    else:
        rows = filter(None, _parse(lines, delimiter, quoted=quoted))
        rows = itertools.islice(rows, header.titles + bool(header.names), None)
    repeat = [] if hints.keep_repeats else [normalise(name) for name in header.names]
    for row in rows:
        if len(row) > width:
            raise UserError(
                f"{path}: the row {delimiter.join(row)[:40]!r} has {len(row)} cells under "
                f"{width} columns; put quotes around text that holds {delimiter!r}"
            )
        if row and len(row) == len(repeat) and all(map(str.__eq__, map(normalise, row), repeat)):
            skipped["repeated headers"] += 1
        else:
            yield dict(itertools.zip_longest(names, row, fillvalue=""))
