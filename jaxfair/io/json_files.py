"""JSON and JSON Lines: their values, and where in them the rows of a table are."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from jaxfair.errors import UserError, require
from jaxfair.io import chat
from jaxfair.io.columns import Hints, normalise
from jaxfair.io.decode import MAX_DEPTH, PathLike, read_lines

# The usual names of a list of rows inside an object.
ROW_LISTS = ("data", "rows", "records", "items", "examples", "entries", "documents", "results")


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(record := dict(pairs)) < len(pairs):
        raise ValueError(
            f"'{Counter(key for key, _ in pairs).most_common(1)[0][0]}' is given twice"
        )
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_no_repeats, strict=False)


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        nested = (v.values() if isinstance(v, dict) else v for v in level)
        level = [v for values in nested for v in values if isinstance(v, dict | list)]
        if not level:
            return False
    return True


def _decode(text: str, path: PathLike, first_line: int = 1) -> Any:
    too_deep = f"{path} is nested over {MAX_DEPTH} deep; flatten it"
    try:
        value = _DECODER.decode(text)
    except RecursionError:
        raise UserError(too_deep) from None
    except ValueError as error:
        line, cause = first_line + getattr(error, "lineno", 1) - 1, getattr(error, "msg", error)
        raise UserError(f"{path}, line {line}: not valid JSON: {cause}") from None
    require(not (isinstance(value, dict | list) and _is_too_deep(value)), too_deep)
    return value


def json_values(path: PathLike) -> Iterator[Any]:
    """The one value of a JSON file, or each value of a JSON Lines file, whatever it is named."""

    def unfenced() -> Iterator[str]:
        return ("" if re.fullmatch(r"```\w*", line) else line for line in read_lines(path))

    lines = (pair for pair in enumerate(unfenced(), 1) if pair[1].strip())
    for number, line in itertools.islice(lines, 1):
        try:
            first = _decode(line, path, number)
        except UserError:
            yield _decode("\n".join(unfenced()), path)
            return
        yield first
    for number, line in lines:
        yield _decode(line.removeprefix("\ufeff"), path, number)


def holds_prose(value: Any) -> bool:
    """Whether there is a string of several words anywhere in `value`."""
    if isinstance(value, dict | list | tuple):
        return any(map(holds_prose, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and len(value.split(maxsplit=1)) > 1


def _row_lists(document: dict[str, Any], hints: Hints) -> dict[str, list[Any]]:
    """The lists of an object that hold its rows, or its columns. None if it is itself one row."""
    lists = {name: value for name, value in document.items() if isinstance(value, list)}
    usual = {n: rows for n, rows in lists.items() if normalise(n) in ROW_LISTS}
    usual = {n: rows for n, rows in usual.items() if holds_prose(rows) and not chat.turns(rows)}
    is_row = any(map(chat.turns, lists.values())) or any(
        isinstance(value, str) and hints.is_text(name) for name, value in document.items()
    )
    if is_row:
        return usual if len(usual) == 1 else {}
    return lists


def _named(rows: list[Any], hints: Hints) -> list[Any]:
    """Rows that are lists of cells, with an id or a label among them, as objects."""
    if not rows or not all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        return rows
    if chat.turns(rows[0]) or all(
        map(holds_prose, zip(*rows, strict=True))
    ):  # Lists of sentences, or of turns.
        return rows
    if any(isinstance(cell, str) and hints.is_text(cell) for cell in rows[0]):
        return [dict(zip(map(str, rows[0]), row, strict=True)) for row in rows[1:]]
    return [dict(enumerate(row, 1)) for row in rows]


def _records(document: Any, hints: Hints) -> list[Any]:
    """The rows of a JSON document: a list of them, an object around that list, or columns."""
    if not isinstance(document, dict):
        return _named(document, hints) if isinstance(document, list) else [document]
    if isinstance(names := document.get("columns"), list) and "data" in document:  # pandas
        rows = document["data"]
        if isinstance(rows, list) and all(
            isinstance(row, list) and len(row) == len(names) for row in rows
        ):
            return [dict(zip(map(str, names), row, strict=True)) for row in rows]
    values = list(document.values())
    if values and all(isinstance(value, dict) for value in values):
        if not any(map(hints.is_text, document)):
            return values
        keys = dict.fromkeys(key for column in values for key in column)
        is_index = all(column.keys() == keys.keys() for column in values)
        if all(key.isdigit() for key in keys) or (is_index and not any(map(hints.is_text, keys))):
            return [{name: column.get(key) for name, column in document.items()} for key in keys]
    lists = _row_lists(document, hints)
    # A label beside the rows, such as the model's name, is that of each.
    shared = {n: v for n, v in document.items() if normalise(n) in hints.labels and n not in lists}
    objects = [rows for rows in lists.values() if rows and all(isinstance(r, dict) for r in rows)]
    if len(objects) == 1 and (len(lists) == 1 or any(map(hints.is_text, objects[0][0]))):
        return [shared | row for row in objects[0]]
    rows = list(itertools.zip_longest(*lists.values()))
    return [shared | dict(zip(lists, row, strict=True)) for row in rows] if lists else [document]


def json_records(path: PathLike, hints: Hints) -> Iterable[Any]:
    """The rows of a JSON or JSON Lines file."""
    values = json_values(path)
    first = list(itertools.islice(values, 2))
    return _records(first[0], hints) if len(first) == 1 else itertools.chain(first, values)
