"""Lexicons in a table: a word on each row, or a group in each column."""

import logging
import re
from collections import Counter
from pathlib import Path
from typing import Any

from jaxfair.errors import require, unknown
from jaxfair.io import tables
from jaxfair.io.columns import Hints, normalise
from jaxfair.text.labels import merge_spellings

log = logging.getLogger(__name__)

# What stands between the words of one cell. "1,000" is one word.
SEPARATOR = re.compile(r"[;|\n]|,(?!\d{3})")
WORD_COLUMNS = ("word", "words", "term", "terms", "token", "phrase", "entry", "keyword", "keywords")
_GROUP_COLUMNS = ("group", "gender", "sex", "religion", "race", "category", "class", "label")
_NOTES = re.compile(r"id|index|(?:note|comment|remark|source|description|example)s?")
_KINDS = ("word", "name", "pronoun")
_PRONOUNS = {"he", "him", "his", "she", "her", "hers"}
_SHAPES = "give it the header 'group,word', or put each group's name above its column of words"

Columns = dict[str, list[str]]


def read_lexicon_table(path: Path) -> dict[str, Any]:
    """The groups in a table, and its counterparts if it has any."""
    hints = Hints(("group", *WORD_COLUMNS), (*_GROUP_COLUMNS, "kind"), keep_repeats=True)
    skipped: Counter[str] = Counter()
    rows = list(tables.read_records(path, tables.table_format(path, hints) or "", hints, skipped))
    require(rows, f"{path} has no rows; give a header and some words")
    for reason, count in skipped.items():
        log.info("%s: skipped %d %s", path, count, reason)
    is_long = any(name in (*WORD_COLUMNS, *_GROUP_COLUMNS) for name in rows[0])
    if is_long:  # Here a repeated header is no entry. Under "male,female" it is.
        rows = [row for row in rows if [*map(normalise, row.values())] != [*row]] or rows
    columns = {name: [row[name].strip() for row in rows] for name in rows[0]}
    # A spreadsheet's row numbers, notes and empty margins hold no words.
    columns = {
        name: cells
        for name, cells in columns.items()
        if re.search(r"[^\W\d]", "".join(cells)) and not _NOTES.fullmatch(name)
    }
    languages = sorted(set(columns.pop("language", ())) - {""})
    require(len(languages) < 2, f"{path} has the languages {', '.join(languages)}; keep one")
    content = _word_per_row(columns, path) if is_long else _group_per_column(columns, path)
    return content | {"language": "".join(languages)}


def _split(cell: str) -> list[str]:
    return [word.strip() for word in SEPARATOR.split(cell) if word.strip()]


def _word_per_row(columns: Columns, path: Path) -> dict[str, Any]:
    words = [name for name in columns if name in WORD_COLUMNS]
    others = [name for name in columns if name not in (*words, "kind")]
    labels = [name for name in others if name in _GROUP_COLUMNS] or others
    words, labels = (
        ["word"] if "word" in words else words,
        ["group"] if "group" in labels else labels,
    )
    has = f"{path} has the columns {', '.join(columns)}"
    require(len(words) == 1, f"{has}, so it needs one named 'word'")
    require(len(labels) == 1, f"{has}, so it needs one named 'group'")
    cells, names = columns[words[0]], merge_spellings(columns[labels[0]], path)
    kinds = [kind.lower() or "word" for kind in columns.get("kind", [""] * len(cells))]
    groups: dict[str, Columns] = {}
    for cell, group, kind in zip(cells, names, kinds, strict=True):
        require(group, f"{path}: {cell!r} has no group; fill it in")
        require(cell, f"{path}: a row of group '{group}' has no word; fill it in")
        if kind not in _KINDS:
            raise unknown(f"kind in {path}:", kind, _KINDS)
        groups.setdefault(group, {}).setdefault(f"{kind}s", []).extend(_split(cell))
    return {"groups": groups}


def _group_per_column(columns: Columns, path: Path) -> dict[str, Any]:
    require(
        not any(name.isdigit() or name in _PRONOUNS or "," in name for name in columns),
        f"{path} needs a header; {_SHAPES}",
    )
    for name, cells in columns.items():
        filled = [cell.casefold() for cell in cells if cell]
        require(
            len(filled) < 4 or 2 * len(set(filled)) > len(filled),
            f"{path}: the column '{name}' repeats itself, as the names of groups would; {_SHAPES}",
        )
    words = {name: [_split(cell) for cell in cells] for name, cells in columns.items()}
    paired = all(len(cell) == 1 for cells in words.values() for cell in cells)
    rows_are = (
        "each row as counterparts"
        if paired
        else "no counterparts, as some cells are empty or lists"
    )
    log.info("%s: read the groups %s, and %s", path, ", ".join(columns), rows_are)
    groups = {name: [word for cell in cells for word in cell] for name, cells in words.items()}
    counterparts = list(zip(*groups.values(), strict=True)) if paired else []
    return {"groups": groups, "counterparts": counterparts}
