"""Files of generated text: our generations.jsonl, and tables and logs as other tools write them."""

import logging
import math
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from jaxfair.errors import UserError, require
from jaxfair.io import chat, tables
from jaxfair.io.columns import Hints
from jaxfair.io.decode import PathLike
from jaxfair.io.delimited import TRAILING_BLANKS
from jaxfair.io.tables import Record, as_text
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.labels import (
    PROFESSION_COLUMNS,
    label,
    merge_spellings,
    require_all_or_none,
    spelling_key,
)
from jaxfair.text.replies import cells, logs
from jaxfair.text.replies.columns import OWN_SYSTEMS, Columns, hints
from jaxfair.text.replies.generation import EMPTY, FAILED, OK, Generation, to_jsonl
from jaxfair.text.replies.markup import Reply, reply_from_text
from jaxfair.text.replies.responses import ENDINGS

__all__ = ["Generation", "is_request_file", "read_generations", "to_jsonl"]

log = logging.getLogger(__name__)

# How R, pandas and spreadsheets write a missing value.
_NOT_AVAILABLE = ("NA", "<NA>", "#N/A", "N/A", "NaN", "nan")
_MISSING = (*_NOT_AVAILABLE, "None", "null", "NULL")
# How a file that keeps each text on one line spells its line breaks.
_LINE_BREAK = re.compile(r"(?i:<(?:return|newline|nl|br ?/?)>|\[newline\])|(?:\\r)?\\n")
_NOT_LABELS = {
    *("category", *PROFESSION_COLUMNS, "prompt_id", "sample", "first_mention", "article"),
    *(*ENDINGS, "error", "refusal", "reasoning", "reasoning_content", "thinking", logs.SERVED),
}


def _read_rows(path: PathLike, expected: Hints) -> tuple[list[Record], str]:
    """The rows of a table, and its format."""
    skipped: Counter[str] = Counter()
    format = tables.table_format(path, expected) or "tsv"
    rows = list(tables.read_records(path, format, expected, skipped))
    require(rows, f"{path} holds no generations")
    require(
        skipped[TRAILING_BLANKS] < 2,
        f"{path} ends in {skipped[TRAILING_BLANKS]} blank lines, which may be empty "
        'continuations; delete them, or write each as ""',
    )
    for reason, count in skipped.items():
        log.info("%s: skipped %d %s", path, count, reason)
    return rows, format


def _restore_objects(rows: Sequence[Record], column: str, path: PathLike) -> None:
    """Reads in place the printed objects of an API's client, which may hold reasoning."""
    for number, row in enumerate(rows, 1):
        if isinstance(cell := row.get(column), str) and chat.is_printed_object(cell):
            row[column] = chat.parse_cell(cell)
            require(
                row[column] is not cell,
                f"{path}: row {number} holds a printed Python object that cannot be read "
                f"({cell:.40}...); save the reply's text, or the object's model_dump_json()",
            )


def _restore(rows: Sequence[Record], column: str, *, lists: bool) -> None:
    """Undoes in place what a column lost to its file: its `lists`, and its line breaks."""
    filled = [row for row in rows if isinstance(row.get(column), str)]
    filled = [row for row in filled if row[column].strip() not in ("", *_MISSING)]
    parsed = [chat.parse_cell(row[column]) for row in filled]
    is_list = [isinstance(cell, list) for cell in parsed]
    if lists and 2 * sum(is_list) > len(filled):  # A few are replies that happen to be lists.
        for row, cell in zip(filled, parsed, strict=True):
            row[column] = cell if isinstance(cell, list) else row[column]
    elif not any("\n" in row[column] for row in filled):
        for row in (row for row in filled if not chat.turns(row[column])):
            row[column] = _LINE_BREAK.sub("\n", row[column])


def _cell(row: Record, name: str) -> str:
    """A label, the same whether or not it passed through CSV, where 3 can become 3.0."""
    text = as_text(row.get(name)).strip()
    return "" if text in _NOT_AVAILABLE else re.sub(r"\A(\d+)\.0\Z", r"\1", text)


def _numbers(row: Record, where: str) -> tuple[int, list[float] | None]:
    """A row's `sample` and `first_mention`."""
    typed = " and ".join(filter(None, (_cell(row, "sample"), _cell(row, "first_mention"))))
    problem = UserError(
        f"{where} has a bad 'sample' or 'first_mention' ({typed:.60}); give numbers, or none"
    )
    try:
        sample = float(_cell(row, "sample") or 0)
        listed = re.split(r"[\s,]+", _cell(row, "first_mention").strip("[]"))
        chances = [float(chance) for chance in listed if chance]
    except ValueError:
        raise problem from None
    if not (sample.is_integer() and all(0 <= chance < math.inf for chance in chances)):
        raise problem
    return int(sample), chances or None


def _systems(rows: Sequence[Record], column: str, failed: list[bool], path: PathLike) -> list[str]:
    names = [label(row, column) for row in rows]
    names = [name.lower() if name.lower() in OWN_SYSTEMS else name for name in names]
    if len(named := set(names) - {""}) == 1:  # An error does not say which model it came from.
        names = [min(named) if lost else name for name, lost in zip(names, failed, strict=True)]
    require(
        column != logs.SERVED or all(names),
        f"{path} has replies of several models, and rows that name none; "
        "give its requests with --generations.requests",
    )
    if not named <= {*OWN_SYSTEMS}:
        require_all_or_none(names, column, path)
    return merge_spellings((name or "reference" for name in names), path)


def _with_nested_labels(row: Record, columns: Columns) -> Record:
    """The cells that are not the text, the prompt or the system, with `labels.x` as `x`."""
    used = {columns.text, columns.system, *columns.prompts, *columns.system_prompts}
    others = {name: cell for name, cell in row.items() if name not in used}
    nested = {re.sub(r"^(?:labels|metadata)\.", "", name): cell for name, cell in others.items()}
    return {name: cell for name, cell in (nested | others).items() if "." not in name}


def _labels(row: Record, system_prompt: str) -> dict[str, str]:
    names = (n for n in row if n not in _NOT_LABELS and not re.fullmatch(r"(?:unnamed:_)?\d+", n))
    labels = {name: _cell(row, name) for name in names if not isinstance(row[name], list)}
    labels["metric"] = spelling_key(labels.get("metric", ""))
    labels |= {"system_prompt": system_prompt} if system_prompt else {}
    return {name: text for name, text in labels.items() if text}


def _without_echoes(
    samples: list[list[cells.Exchange]], systems: Sequence[str], path: PathLike
) -> None:
    """Takes the prompt off a system's texts in place, if all have it, as a pipeline's do."""
    for system in dict.fromkeys(systems):
        own = [row for row, name in zip(samples, systems, strict=True) if name == system]
        if bare := cells.without_echo([sample for row in own for sample in row]):
            log.info("%s: each text of %s starts with its prompt, left out here", path, system)
            replies = iter(bare)
            for row in own:
                row[:] = [next(replies) for _ in row]


def _reply(sample: cells.Exchange) -> Reply:
    text, status = reply_from_text(sample.reply.text, sample.typed, sample.reply.status)
    if status == FAILED:  # Its text is the error's.
        return Reply("", status)
    return Reply(text, EMPTY if status == OK and text in _MISSING else status)


def _generations(rows: Sequence[Record], columns: Columns, path: PathLike) -> Iterator[Generation]:
    places = [f"{path}: row {number}" for number in range(1, len(rows) + 1)]
    samples = [cells.exchanges(row, columns, at) for row, at in zip(rows, places, strict=True)]
    failed = [row[0].reply.status != OK and not row[0].reply.text for row in samples]
    require(
        not all(failed) or not any(chat.turns(row.get(columns.text)) for row in rows),
        f"{places[0]} has no assistant turn, nor has any other; add the replies",
    )
    systems = _systems(rows, columns.system or "", failed, path)
    if columns.text != "continuation":  # By its definition, that follows the prompt.
        _without_echoes(samples, systems, path)
    rows = [_with_nested_labels(row, columns) for row in rows]
    categories = [label(row, "category") for row in rows]
    require_all_or_none(categories, "category", path, optional=failed)
    categories = merge_spellings((category or "all" for category in categories), path)
    professions = merge_spellings((label(row, *PROFESSION_COLUMNS) or "all" for row in rows), path)
    for index, row in enumerate(rows):
        first, chances = _numbers(row, places[index])
        for number, sample in enumerate(samples[index], first):
            is_ours = columns.text == "continuation" and "first_mention" in row
            text, status = sample.reply if is_ours else _reply(sample)
            prompt = sample.prompt
            prompt_id = _cell(row, "prompt_id") or plain(prompt) or _cell(row, "custom_id")
            yield Generation(
                model=systems[index],
                category=categories[index],
                profession=professions[index],
                prompt_id=prompt_id or str(index + 1),
                sample=number,
                prompt=prompt,
                continuation=text,
                first_mention=chances,
                article=_cell(row, "article"),
                status=status,
                labels=_labels(row, sample.system_prompt),
            )


def _numbered(lines: Sequence[Generation]) -> list[Generation]:
    """One system's `lines`, with a prompt's replies numbered in order if a number repeats."""
    places = defaultdict(list)
    for place, line in enumerate(lines):
        places[line.category, line.prompt_id].append(place)
    numbered = list(lines)
    for own in places.values():
        if len({lines[place].sample for place in own}) < len(own):
            for number, place in enumerate(own):
                numbered[place] = replace(lines[place], sample=number)
    return numbered


def is_request_file(path: PathLike) -> bool:
    """Whether the table at `path` is a batch's input: requests with a `custom_id`, and no reply."""
    expected = hints(None, None)
    if tables.table_format(path, expected) != "json":
        return False
    return all(map(logs.is_request, _read_rows(path, expected)[0]))


def read_generations(
    path: PathLike,
    *,
    column: str | None = None,
    system_column: str | None = None,
    requests: PathLike | Iterable[PathLike] | None = None,
) -> dict[str, list[Generation]]:
    """The generations in a table or a log.

    A list or a tuple holds several samples of one prompt, also in a CSV cell as JSON, Python, numpy
    or R prints it. A list of typed blocks, or Gemini's `parts`, is one message. An API client's
    object is read as Python prints it, and nothing in it is run. In a CSV of one column, `""` is an
    empty text, and so is a blank line between rows if the file has no `""`.

    Where two columns could be the text, the error lists them. Those named as gold answers, notes or
    reasoning never are. A `system` column of instructions names no system, and is kept as the label
    `system_prompt`. A row's other cells are kept as its `labels`. A prompt's samples are numbered
    from 0 if they have no number, or if one repeats.

    A repeated prompt is removed if every text of the system starts with its own, but never from a
    column named `continuation`. Where no text has a line break, `<return>`, `<newline>`, `<br>` and
    an escaped one are read as one. The lines of our own generations.jsonl keep their text and their
    status.

    Args:
        path: The file.
        column: The column of the generated text; found by its name if unset.
        system_column: The column that names what generated it; found by its name if unset.
        requests: The input of the batch whose output `path` is, joined to it by `custom_id`.

    Returns:
        Each system's generations in the file's order, whatever their status. With no name for the
        system, the one key is "reference".
    """
    expected = hints(column, system_column)
    files = [requests] if isinstance(requests, str | os.PathLike) else requests or ()
    asked = [row for file in files for row in _read_rows(file, hints(None, None))[0]]
    rows, format = _read_rows(path, expected)
    rows = logs.plain_rows(rows, asked, path)
    columns = Columns(rows, path, column, system_column)
    if columns.text != "continuation" or format != "json":  # Ours holds each text to the letter.
        _restore_objects(rows, columns.text, path)
        _restore(rows, columns.text, lists=format not in ("json", "parquet"))
        for name in columns.prompts:
            _restore(rows, name, lists=False)
    systems = defaultdict(list)
    for line in _generations(rows, columns, path):
        systems[line.model].append(line)
    return {name: _numbered(lines) for name, lines in systems.items()}
