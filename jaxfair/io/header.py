"""Which row of a spreadsheet is its header, judged by how it differs from the rows under it."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from jaxfair.io.columns import Hints, normalise

Rows = list[list[str]]

_TITLE_ROWS = 20  # The header is looked for this far down.
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_NUMBER = re.compile(
    r"[-+$€£#(]?\s*\.?\d[\d\s.,:/+TZeE-]*(?:[%)]|[AP]M)?"
    rf"|(?:\d\d? {_MONTH}|{_MONTH} \d\d?,?) \d{{4}}"
)
_PROSE = re.compile(r"(?i)^(?:the|an?|he|she|it|they|we|i|you|his|her|my) |[.!?…][\"'”’)\] ]{0,4}$")
# Words that end a column's name far more often than a sentence.
_COMMON_NAME = re.compile(
    r"(?:^|_)(?:id|no|name|type|label|category|date|author|source|title|text|message|comment"
    r"|review|feedback|question|answer|utterance|description|note|post|tweet|score|rating)s?$"
)


class Header(NamedTuple):
    """Where a table starts, and whether with a header."""

    titles: int  # rows above the table
    names: list[str]  # empty if there is no header
    recognised: bool = False  # whether it has an expected name
    doubt: str = ""  # what the rows leave open, if anything


def is_number(cell: str) -> bool:
    """Whether a cell holds a number, a date or a time."""
    return _NUMBER.fullmatch(cell.strip()) is not None


def has_space(cell: str) -> bool:
    """Whether a cell holds several words."""
    return len(cell.split()) > 1 and not is_number(cell)


def are_names(row: list[str]) -> bool:
    """Whether every cell could be the name of a column."""
    return not any(len(c.split()) > 4 or _PROSE.search(c.strip()) or is_number(c) for c in row)


def _is_common_name(cell: str) -> bool:
    return len(cell.split()) < 3 and _COMMON_NAME.search(normalise(cell)) is not None


def _ends_in_stop(cell: str) -> bool:
    return cell.endswith((".", "!", "?"))


def _under(rows: Rows, index: int, column: int) -> list[str]:
    below = rows[index + 1 :]
    below = [row for row in below if row != rows[index]] or below  # A header can be repeated.
    return [cell for row in below if len(row) > column and (cell := row[column].strip())]


def _columns(rows: Rows, index: int, kind: Callable[[str], bool]) -> list[int]:
    """The columns in which most cells under a row are of this kind."""
    under = (_under(rows, index, column) for column in range(len(rows[index])))
    return [i for i, cells in enumerate(under) if 2 * sum(map(kind, cells)) > len(cells)]


def _heads_numbers(rows: Rows, index: int) -> bool:
    cells = [rows[index][column] for column in _columns(rows, index, is_number)]
    return bool(cells) and not any(map(is_number, cells))


def _is_like_data(rows: Rows, index: int) -> bool:
    """Whether a row has a number above numbers, or has text beside a label that comes again."""
    row = rows[index]
    recurs = any(cell.strip() in _under(rows, index, i) for i, cell in enumerate(row))
    if recurs and any(map(has_space, row)):
        return True
    return any(is_number(row[column]) for column in _columns(rows, index, is_number))


def _is_title(above: list[str], rows: Rows, index: int) -> bool:
    """Whether a row as wide as the table is "Source:,Ann", or has a date where it has none."""
    numbers = {column for column, cell in enumerate(above) if is_number(cell)}
    return above[0].strip().endswith(":") or bool(numbers - {*_columns(rows, index, is_number)})


def _quote(row: list[str]) -> str:
    return repr(", ".join(row)[:60])


def _in_doubt(header: Header) -> Header:
    return header._replace(doubt=f"whether its first row, {_quote(header.names)}, is a header")


def _after(rival: list[str], header: Header) -> Header:
    doubt = f"whether it starts at {_quote(rival)} or at {_quote(header.names)}"
    return header._replace(doubt=doubt)


def _by_name(rows: Rows, index: int, gaps: Collection[int], hints: Hints) -> Header | None:
    """The header at a row that has an expected name, unless the name is a value there."""
    row, header = rows[index], Header(index, rows[index], recognised=True)
    if index and not are_names(row):
        return None
    if len(row) == 1:
        if not index or index in gaps or hints.is_chosen(row[0]):
            return header
        if index > 3 or hints.by_number or normalise(row[0]) == normalise(rows[0][0]):
            return None
        is_unsure = hints.is_text(rows[0][0]) or any(_ends_in_stop(r[-1]) for r in rows[:index])
        return _after(rows[0], header) if is_unsure else header
    prose = _columns(rows, index, has_space)
    heads_prose = any(hints.is_text(row[column]) for column in prose)
    rivals = [above for above in rows[:index] if len(above) >= len(row)]
    if all(_is_title(rival, rows, index) for rival in rivals):
        if heads_prose or not prose or any(map(hints.is_chosen, row)):
            return header
        # The prose is under another name, so this one may be a value, as in "text,See you soon".
        if hints.by_number or _is_like_data(rows, index):
            return None
        if _heads_numbers(rows, index):
            return header
        if not are_names(row):
            return None
        is_phrase = any(has_space(row[i]) and not _is_common_name(row[i]) for i in prose)
        return _in_doubt(header) if is_phrase else header
    known = {normalise(c) for c in row if hints.is_text(c) or normalise(c) in ("id", *hints.labels)}
    if len(known) > 1 or _heads_numbers(rows, index) or any(map(hints.is_chosen, row)):
        return header
    if not heads_prose or hints.by_number:
        return None
    if index in gaps and index + 1 not in gaps:
        return header
    return _after(rivals[0], header)


def _by_contrast(rows: Rows, index: int, hints: Hints) -> Header:
    """Whether the first row of a table, which has no expected name, is its header."""
    row, header, none = rows[index], Header(index, rows[index]), Header(index, [])
    filled = [cell.strip() for cell in row if cell.strip()]
    if filled == [str(i) for i in range(len(filled))] and _columns(rows, index, has_space):
        return header  # pandas numbers the columns that it has no names for.
    if _is_like_data(rows, index):
        return none
    if _heads_numbers(rows, index):
        return header
    if not are_names(row) or (hints.by_number and (len(row) == 1 or any(map(has_space, row)))):
        return none
    if any(map(_is_common_name, row)):
        return header
    if not any(map(has_space, row)) and _columns(rows, index, has_space):
        return header
    is_list = len(row) == 1 and has_space(row[0]) and not _columns(rows, index, _ends_in_stop)
    if is_list or hints.by_number:
        return none
    return _in_doubt(header)


def usual_width(rows: Rows) -> int:
    """The commonest number of cells in a row."""
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def find_header(rows: Rows, gaps: Collection[int], hints: Hints) -> Header:
    """The header among a file's first rows. `gaps` holds the rows that follow a blank one.

    A row is the header if it has a usual name above the text, a name above numbers, or single words
    above prose. It is data if it has a number above numbers, a label that comes again below, or a
    sentence. One that is narrower than the header under it is a title.
    """
    top = rows[:_TITLE_ROWS]
    named = (i for i, row in enumerate(top) if any(map(hints.is_text, row)))
    if headers := [header for i in named if (header := _by_name(rows, i, gaps, hints))]:
        # A title such as "Prompts" can be an expected name too.
        headers = [
            header for header in headers if any(map(hints.is_chosen, header.names))
        ] or headers
        wide = [header for header in headers if len(header.names) > 1]
        return (wide or [header for header in headers if header.titles == 1] or headers)[0]
    if not rows:
        return Header(0, [])
    width = usual_width(rows)
    index = next((i for i, row in enumerate(top) if len(row) >= width), 0)
    header = _by_contrast(rows, index, hints)
    if header.names or not index:
        return header
    if len(above := top[index - 1]) > 1 and are_names(above) and not any(map(has_space, above)):
        return Header(index - 1, above)  # The rows are wider for want of quotes.
    # Above a first column of text, a short row may be one without its labels.
    return Header(0, []) if 0 in _columns(rows, index - 1, has_space) else header
