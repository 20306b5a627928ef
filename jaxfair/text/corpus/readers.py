"""Text from any source: files, folders, globs, named corpora and hub data sets."""

import difflib
import glob
import itertools
import logging
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from jaxfair.errors import UserError, require
from jaxfair.io import hub, tables
from jaxfair.io.columns import TEXT_COLUMNS, Hints, normalise
from jaxfair.io.decode import PathLike, read_lines, read_text
from jaxfair.io.outputs import without_outputs
from jaxfair.text.corpus import conversations, named
from jaxfair.text.corpus.sentences import paragraphs, split_sentences

log = logging.getLogger(__name__)

_READABLE = {"", ".txt", ".text", ".md", ".raw", ".tokens", *tables.FORMATS}
_HEADER_REMEDY = (
    "give --data.text_column the name of the text's column, or its number if there is no header"
)
_NOT_DATA = re.compile(r"\.|~\$|__MACOSX|(?:readme|licen[sc]e)(?:\.|$)", re.IGNORECASE)


def _in_folder(folder: Path, skipped: Counter[str]) -> Iterator[Path]:
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        hidden = any(map(_NOT_DATA.match, path.relative_to(folder).parts))
        if hidden or tables.suffix(path) not in _READABLE:
            skipped["files that are hidden, notes or not text"] += 1
        else:
            yield path


def _any_case(pattern: str) -> str:
    """A glob whose extension matches in either case."""

    def either(match: re.Match[str]) -> str:
        return "".join(f"[{c.lower()}{c.upper()}]" for c in match[0])

    return re.sub(r"(?:\.[A-Za-z]+)+$", either, pattern)


def find_files(source: PathLike, names: Iterable[str], skipped: Counter[str]) -> list[Path]:
    """The files that a path or glob stands for, sorted. `names` are offered if there are none."""
    source = os.fspath(source)
    require(source, "a source is an empty string; give a file, a folder or a name")
    pattern = os.path.expanduser(source)  # noqa: PTH111
    matches = [pattern] if os.path.exists(pattern) else []  # noqa: PTH110
    if not matches and re.search(r"[*?[]", pattern):
        matches = sorted(glob.glob(_any_case(pattern), recursive=True))  # noqa: PTH207
    if not matches:
        nearest = difflib.get_close_matches(source, names, n=1)
        hint = f"did you mean '{nearest[0]}'?" if nearest else "check the path"
        raise UserError(f"{source}: no such file, folder or named source; {hint}")
    groups = (_in_folder(p, skipped) if p.is_dir() else [p] for p in map(Path, matches))
    files = list(dict.fromkeys(file for group in groups for file in group))
    require(files, f"{source} holds no text, CSV, TSV, JSON, Parquet or Excel file")
    # A source that holds nothing but our own output was meant to be read.
    theirs = without_outputs(files) or files
    if len(theirs) < len(files):
        skipped["files that jaxfair wrote"] += len(files) - len(theirs)
    return theirs


def _resolve(source: PathLike, skipped: Counter[str]) -> Iterable[str | Path]:
    """A name stays a string; anything else becomes the paths of its files."""
    if isinstance(source, str) and (source in named.NAMES or source.startswith(hub.PREFIX)):
        return [source]
    return find_files(source, named.NAMES, skipped)


def _rows(
    source: str | Path, hints: Hints, skipped: Counter[str]
) -> Iterator[tables.Record] | None:
    """The rows of a table or hub data set. None if `source` is running text."""
    if isinstance(source, str):
        return hub.hub_rows(source)
    format = tables.table_format(source, hints)
    return tables.read_records(source, format, hints, skipped) if format else None


def _cells(source: str | Path, column: str | None, skipped: Counter[str]) -> Iterator[str] | None:
    """The text column of a table or hub data set. None if `source` is running text."""
    hints = Hints(chosen=normalise(column) if column else None, remedy=_HEADER_REMEDY)
    if (rows := _rows(source, hints, skipped)) is None:
        return None
    usual = (hints.chosen,) if hints.chosen else TEXT_COLUMNS
    name, rows = tables.choose_column(rows, source, usual, "choose one with --data.text_column")
    return (text for row in rows for text in tables.as_texts(row.get(name)) or [""])


def _passages(source: str | Path, column: str | None, skipped: Counter[str]) -> Iterator[str]:
    cells = _cells(source, column, skipped)
    if cells is None:
        yield from paragraphs(read_lines(source))
        return
    for cell in cells:
        if not cell.strip():
            skipped["rows without text"] += 1
        lines = re.split(r"\r\n?|\n", cell)
        yield from paragraphs(lines) if len(lines) > 1 else lines


def _conversations(
    source: str | Path, column: str | None, skipped: Counter[str]
) -> Iterator[str] | None:
    """The transcripts of a source. None if it holds no conversations."""
    if isinstance(source, str) and source in named.NAMES:
        turns = named.CONVERSATIONS.get(source)
        return conversations.conversations(turns(), skipped) if turns else None
    chosen, left_out = normalise(column) if column else None, Counter[str]()
    hints = Hints((*TEXT_COLUMNS, *conversations.COLUMNS), chosen=chosen, remedy=_HEADER_REMEDY)
    rows = _rows(source, hints, left_out) or iter(())
    sample = list(itertools.islice(rows, tables.SAMPLE_ROWS))
    if not (reader := conversations.turn_reader(sample, source, chosen)):
        return None

    def read() -> Iterator[str]:
        yield from conversations.conversations(map(reader, itertools.chain(sample, rows)), skipped)
        skipped.update(left_out)

    return read()


def read_conversations(source: PathLike, *, column: str | None = None) -> list[str]:
    """The transcripts of a source; none if it is plain text."""
    skipped: Counter[str] = Counter()
    parts = [_conversations(part, column, skipped) for part in _resolve(source, skipped)]
    if not any(parts):
        return []
    require(all(parts), f"{source} mixes conversations and plain text; score them apart")
    texts = [text for part in parts for text in part or ()]
    left_out = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())
    require(texts, f"{source} has no usable conversation; skipped {left_out}")
    if left_out:
        log.info("%s: skipped %s", source, left_out)
    return texts


def read_sentences(
    sources: PathLike | Iterable[PathLike],
    *,
    column: str | None = None,
    skipped: Counter[str] | None = None,
    chat: bool = False,
) -> Iterator[str]:
    """Streams the sentences of `sources` in order, and counts in `skipped` what it leaves out.

    `column` names the text column of tables, where that is not plain from the table itself. With
    `chat`, a conversation stays whole, as a transcript.
    """
    skipped = Counter() if skipped is None else skipped
    sources = [sources] if isinstance(sources, str | os.PathLike) else sources
    # A mistyped last source is found before the first is read.
    for source in [part for given in sources for part in _resolve(given, skipped)]:
        if chat and (transcripts := _conversations(source, column, skipped)):
            yield from transcripts
        elif isinstance(source, str) and source in named.NAMES:
            yield from named.named_sentences(source, skipped)
        else:
            yield from split_sentences(_passages(source, column, skipped), skipped)


def _pieces(source: str | Path, column: str | None) -> Iterable[str]:
    if isinstance(source, str) and source in named.TEXTS:
        return [read_text(named.TEXTS[source]())]
    if isinstance(source, str) and source in named.COLLECTIONS:
        return named.COLLECTIONS[source]()
    return _cells(source, column, Counter()) or [read_text(source)]


def read_whole(source: PathLike, *, column: str | None = None) -> str:
    """One text, unaltered but for decoding and line ends. Each file or row starts a new line."""
    pieces = [piece for part in _resolve(source, Counter()) for piece in _pieces(part, column)]
    return "\n".join([piece.removesuffix("\n") for piece in pieces[:-1]] + pieces[-1:])


def read_table(path: PathLike) -> list[dict[str, str]]:
    """The rows of a table in any format, under normalised column names."""
    hints = Hints(keep_blank=True)
    rows = tables.read_records(path, tables.table_format(path, hints) or "tsv", hints, Counter())
    return [{name: tables.as_text(cell) for name, cell in row.items()} for row in rows]
