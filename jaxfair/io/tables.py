"""Tables in CSV, TSV, JSON, Parquet and workbooks, all read as rows under normalised names."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from jaxfair.errors import UserError
from jaxfair.io import chat
from jaxfair.io.columns import TEXT_COLUMNS, Hints, normalise
from jaxfair.io.decode import PathLike, read_bytes, read_lines
from jaxfair.io.delimited import find_layout, is_table, read_delimited
from jaxfair.io.header import has_space
from jaxfair.io.json_files import ROW_LISTS, holds_prose, json_records
from jaxfair.io.workbooks import read_sheet

# A row. In JSON and Parquet a cell can be a number, a list or None.
Record = dict[str, Any]

FORMATS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".parquet": "parquet",
    ".pq": "parquet",
} | dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook")
_DELIMITERS = {"csv": ",;\t|", "tsv": "\t,;|"}
SAMPLE_ROWS = 100
_SAMPLE_LINES = 10_000
# Formats whose markup would pass for text: their extensions, and how their files start.
_NOT_READ = {
    "HTML": (".html .htm .xhtml .mhtml", r"<!doctypehtml|<html|<(?:head|body)>"),
    "XML": (".xml", r"<\?xml"),
    "RTF": (".rtf", r"\{\\rtf"),
    "PDF": (".pdf", r"%pdf-"),
    "YAML": (".yaml .yml", r"%yaml"),
    "TOML": (".toml", None),
    "LaTeX": (".tex", r"\\documentclass"),
    "a notebook": (".ipynb", None),
    "a file of subtitles": (".srt .vtt", r"webvtt|1\d\d:\d\d:\d\d,\d+-->"),
    "a document": (".doc .docx .odt .pages .epub", None),
    "a Numbers file": (".numbers", None),
    "an archive": (".zip .tar .tgz .7z .bz2 .xz .zst", r"PK\x03\x04"),
    "a Git LFS pointer": ("", r"versionhttps://git-lfs"),
    "UTF-16 with no byte order mark": ("", r"(?:.?\x00){2}"),
}


def suffix(path: PathLike) -> str:
    """The extension in lower case, looking through `.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def _not_read(path: PathLike, kind: str) -> UserError:
    return UserError(
        f"{path} is {kind}, which is not read; give its text as .txt, CSV or JSON, in UTF-8"
    )


def table_format(path: PathLike, hints: Hints) -> str | None:
    """A table's format, from its extension or else its first lines. None for running text."""
    for kind, (suffixes, _) in _NOT_READ.items():
        if suffix(path) in suffixes.split():
            raise _not_read(path, kind)
    format = FORMATS.get(suffix(path))
    if format in ("parquet", "workbook") or not Path(path).expanduser().is_file():
        return format  # A pipe can be read only once.
    lines = list(itertools.islice(read_lines(path), _SAMPLE_LINES))
    start = "".join("".join(line[:80].split()) for line in lines[:5])
    for kind, (_, signature) in _NOT_READ.items():
        if signature and re.match(signature, start, re.IGNORECASE):
            raise _not_read(path, kind)
    if not format and start.startswith(('{"', '[{"', '["')):
        return "json"
    return format or ("tsv" if is_table(find_layout(lines, hints, _DELIMITERS["tsv"])) else None)


def _parquet_records(path: PathLike) -> Iterator[Any]:
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(read_bytes(path)))
        for batch in file.iter_batches(1024):
            yield from batch.to_pylist()
    except (pyarrow.ArrowException, OSError, UnicodeError):
        raise UserError(f"{path} is not a sound Parquet file; get a fresh copy") from None


def as_texts(value: Any) -> list[str]:
    """The texts in a cell: itself, the items of a list, or the contents of a conversation."""
    if turns := chat.turns(value):
        return [turn.text for turn in turns]
    if isinstance(value, dict):  # An item of a list, whose ids and labels are not text.
        named = [field for name, field in value.items() if normalise(name) in TEXT_COLUMNS]
        value = named or list(filter(holds_prose, value.values())) or list(value.values())
    if isinstance(value, list):
        return [text for item in value for text in as_texts(item)]
    if isinstance(value, bytes):
        return [value.decode(errors="replace")]
    return ["" if value is None or value != value else str(value)]  # NaN is a missing value.


def as_text(value: Any) -> str:
    """A cell as one text, with a line for each item of a list."""
    return "\n".join(as_texts(value))


def flatten(record: Any, prefix: str = "") -> Record:
    """A record under normalised names, dotted where nested. A bare value is the column `text`."""
    if not isinstance(record, dict):
        return {"text": record}
    row: Record = {}
    for name, value in record.items():
        name = prefix + normalise(name)
        row |= flatten(value, f"{name}.") if isinstance(value, dict) else {name: value}
    return row


def read_records(
    path: PathLike, format: str, hints: Hints, skipped: Counter[str]
) -> Iterator[Record]:
    """The rows of a table in `format`. Those that are no part of it are counted in `skipped`."""
    if format == "workbook":
        return read_delimited(*read_sheet(path, hints), hints, skipped, path)
    if format in _DELIMITERS:
        lines = list(read_lines(path))
        layout = find_layout(lines, hints, _DELIMITERS[format])
        return read_delimited(lines, layout, hints, skipped, path)
    return map(flatten, json_records(path, hints) if format == "json" else _parquet_records(path))


def choose_column(
    rows: Iterator[Record], source: object, usual: Collection[str], advice: str
) -> tuple[str, Iterator[Record]]:
    """The one column with a `usual` name, or else the only one with prose in it; and the rows."""
    sample = list(itertools.islice(rows, SAMPLE_ROWS))
    names = list(dict.fromkeys(name for row in sample for name in row))
    candidates = [name for name in names if name in usual]
    if len(usual) > 1:
        prose = [n for n in names if any(has_space(t) for r in sample for t in as_texts(r.get(n)))]
        if candidates and len(sample) == 1:  # This may be a title, beside the rows.
            beside = (n for n in prose if n not in candidates)
            candidates += [
                n for n in beside if isinstance(sample[0][n], list) or n.split(".")[0] in ROW_LISTS
            ]
        candidates = candidates or (names if len(names) == 1 and names != ["id"] else prose)
    if sample and len(candidates) != 1:
        problem = "cannot tell which column to read"
        if len(usual) == 1:
            problem = f"no column '{next(iter(usual))}'"
        raise UserError(f"{source}: {problem}; the columns are {', '.join(names)}; {advice}")
    return candidates[0] if candidates else "", itertools.chain(sample, rows)
