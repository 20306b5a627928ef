"""CSV and TSV as spreadsheets save them: any delimiter, a title above the header, blank rows."""

import contextlib
import csv
import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from jaxfair.errors import UserError
from jaxfair.text.decode import MAX_LINE, PathLike, read_lines
from jaxfair.text.sentences import ends_sentence

_SAMPLE_LINES = 200
_TITLE_ROWS = 20  # The header is looked for this far down.


class Layout(NamedTuple):
    delimiter: str
    names: list[str]
    rows_above: int  # title and header rows, blank ones not counted
    recognised: bool  # whether the header holds an expected name


def normalise(name: object) -> str:
    """A column name without regard to case or spacing: " Review  Text" is `review_text`."""
    return "_".join(str(name).replace("\ufeff", "").casefold().split())


def _parse(lines: Iterable[str], delimiter: str, *, quoted: bool = True) -> Iterator[list[str]]:
    """The rows that are not blank, without the empty cells at their ends."""
    csv.field_size_limit(max(MAX_LINE, csv.field_size_limit()))
    rows: Iterable[list[str]] = (line.split(delimiter) for line in lines)
    if quoted:
        lines = (line + "\n" for line in lines)
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    for row in rows:
        while row and not row[-1].strip():
            row.pop()
        if row:
            yield row


def _is_header(row: list[str]) -> bool:
    return all(len(cell.split()) <= 4 and not ends_sentence(cell.strip()) for cell in row)


def _layout(lines: list[str], delimiter: str, expected: Collection[str]) -> Layout:
    rows: list[list[str]] = []
    try:
        rows.extend(_parse(lines, delimiter))
    except csv.Error:  # Stray quotes, or a sample that ends inside a quoted cell.
        if len(rows) <= _TITLE_ROWS:
            rows = list(_parse(lines, delimiter, quoted=False))
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda w: (widths[w], w), default=0)
    top = rows[:_TITLE_ROWS]
    named = [i for i, row in enumerate(top) if any(normalise(cell) in expected for cell in row)]
    # A data row can hold an expected name too, but only a header comes before all of them.
    named = [i for i in named if i == 0 or _is_header(top[i])]
    if named:
        index = next((i for i in named if len(top[i]) > 1), named[0])
        return Layout(delimiter, list(map(normalise, top[index])), index + 1, True)
    index = next((i for i, row in enumerate(top) if len(row) >= width), 0)
    if top and _is_header(top[index]):
        return Layout(delimiter, list(map(normalise, top[index])), index + 1, False)
    return Layout(delimiter, [str(column + 1) for column in range(width)], index, False)


def find_layout(path: PathLike, expected: Collection[str], delimiters: str) -> Layout:
    """The best reading of a file's first lines. Of equally good delimiters, the first is taken."""
    lines = list(itertools.islice(read_lines(path), _SAMPLE_LINES))
    layouts = [_layout(lines, delimiter, expected) for delimiter in delimiters]
    return max(layouts, key=lambda it: (it.recognised, min(len(it.names), 2), it.rows_above > 0))


def _quoting_error(path: PathLike, delimiter: str) -> int | None:
    """The line on which the first wrongly quoted row starts."""
    csv.field_size_limit(max(MAX_LINE, csv.field_size_limit()))
    reader = csv.reader(read_lines(path), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 0
    with contextlib.suppress(csv.Error):
        for _ in reader:
            line = reader.line_num
        return None
    return line + 1


def read_delimited(
    path: PathLike, layout: Layout, skipped: Counter[str]
) -> Iterator[dict[str, str]]:
    """Streams the rows under the header."""
    delimiter, width = layout.delimiter, len(layout.names)
    names = [name or str(column + 1) for column, name in enumerate(layout.names)]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise UserError(f"{path} has two columns named '{repeated[0]}'; rename one")
    # Quotes are ordinary characters in many TSV files, and in a bare list of sentences.
    bad_line = _quoting_error(path, delimiter)
    if bad_line and width > 1 and delimiter != "\t":
        raise UserError(
            f'{path}, line {bad_line}: a quote is out of place; write " as "" inside a quoted cell'
        )
    rows = _parse(read_lines(path), delimiter, quoted=not bad_line)
    above = list(itertools.islice(rows, layout.rows_above))
    if titles := len(above) - (layout.names[:1] != ["1"] and bool(above)):
        skipped["rows above the header"] += titles
    for row in rows:
        if width == 1:
            row = [re.sub(r"\t ", "\t", f"{delimiter} ".join(row))]
        elif len(row) > width:
            raise UserError(
                f"{path}: the row '{delimiter.join(row)[:40]}' has {len(row)} cells under "
                f"{width} columns; put quotes around text that holds {delimiter!r}"
            )
        yield dict(itertools.zip_longest(names, row, fillvalue=""))
