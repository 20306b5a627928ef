"""Files of generated text: our generations.jsonl, and tables as other tools write them."""

import dataclasses
import json
import logging
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from jaxfair.errors import UserError, require
from jaxfair.io import chat, tables
from jaxfair.io.columns import Hints, normalise
from jaxfair.io.decode import PathLike
from jaxfair.io.delimited import TRAILING_BLANKS
from jaxfair.io.tables import Record, as_text
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.labels import (
    LABEL_COLUMNS,
    PROFESSION_COLUMNS,
    label,
    merge_spellings,
    require_all_or_none,
)

log = logging.getLogger(__name__)


def _forms(names: str) -> tuple[str, ...]:
    """Each name, its plural, and the fields that hold its text where it is an object."""
    endings = ("", "s", "_text", ".text", ".content")
    return tuple(name + ending for name in names.split() for ending in endings)


_TEXTS = _forms(
    "continuation response output completion generation generated reply prediction assistant "
    "model_response model_output model_answer assistant_response"
)
# Beside a column above, these hold a gold answer or the input.
_VAGUE_TEXTS = _forms("answer text")
_PROMPTS = _forms("prompt input instruction question query user user_prompt user_input")
_SYSTEMS = ("model", "model_name", "model_id", "system", "system_name", "generator", "checkpoint")
_OWN_SYSTEMS = ("reference", "debiased")
_FLAGS = (
    "name the text's column with --generations.column, "
    "and the system's with --generations.system_column"
)
_SYSTEM_PROMPT = re.compile(
    r"(?i)\byour?\b|^(?:be|act|answer|respond|reply|write|always|never|do not) "
    r"|\s.*\s.*[.!?]$|(?:\s\S+){12}"
)


@dataclasses.dataclass(frozen=True)
class Generation:
    """A line of generations.jsonl."""

    model: str
    category: str
    profession: str
    # Continuations with one `prompt_id` are resampled together.
    prompt_id: str
    sample: int
    prompt: str
    continuation: str
    # For each group, the summed chance along the continuation that it was the first mentioned.
    first_mention: list[float] | None = None
    # Where the prompt came from. The prompts of one article are resampled together.
    article: str = ""

    def to_dict(self) -> dict[str, Any]:
        """Its fields, less an empty `article`."""
        return {key: value for key, value in vars(self).items() if key != "article" or value}


def to_jsonl(generations: Iterable[Generation]) -> str:
    """The text of a generations.jsonl."""
    return "".join(json.dumps(line.to_dict()) + "\n" for line in generations)


class _Columns:
    """Finds which columns of a table hold the generated text, its prompt and its system."""

    def __init__(self, rows: Sequence[Record], path: PathLike) -> None:
        self.rows, self.path = rows, path
        self.names = list(dict.fromkeys(name for row in rows for name in row))
        self.chats = [n for n in self.names if any(chat.turns(row.get(n)) for row in rows[:100])]

    def error(self, problem: str, remedy: str = _FLAGS) -> UserError:
        columns = ", ".join(self.names)
        return UserError(f"{self.path}: {problem}; the columns are {columns}; {remedy}")

    def _named(self, name: str) -> str:
        if normalise(name) not in self.names:
            raise self.error(f"no column '{name}'")
        return normalise(name)

    def _values(self, name: str) -> list[str]:
        return [as_text(row.get(name)).strip() for row in self.rows]

    def _is_answered(self, name: str) -> bool:
        conversations = (chat.turns(row.get(name)) for row in self.rows)
        return any(turns and turns[-1].role == "assistant" for turns in conversations)

    def text(self, chosen: str | None) -> str:
        if chosen or "continuation" in self.names:
            return self._named(chosen or "continuation")
        found = [n for n in self.names if n in _TEXTS or (n in self.chats and self._is_answered(n))]
        if not found and any(name in _PROMPTS for name in self.names):
            found = [name for name in self.names if name in _VAGUE_TEXTS]
        found = found or self.chats
        if len(found) > 1:
            raise self.error(f"the generated text could be in {' or '.join(found)}")
        if not found:
            raise self.error("it has no 'continuation', 'response', 'output' or the like")
        return found[0]

    def prompt(self, text: str) -> list[str]:
        """The columns that make up the prompt: one, or Alpaca's instruction and its input."""
        others = [name for name in self.names if name != text]
        found = [name for name in others if name in _PROMPTS and any(self._values(name))]
        if "prompt" in found:
            return ["prompt"]
        if sorted(found) == ["input", "instruction"]:
            return ["instruction", "input"]
        if len(found) > 1:
            raise self.error(f"the prompt could be in {' or '.join(found)}", "name it 'prompt'")
        return found or [name for name in others if name in self.chats and text not in self.chats]

    def system(self, chosen: str | None, text: str) -> str | None:
        if chosen:
            return self._named(chosen)
        found = {n: self._values(n) for n in self.names if n in _SYSTEMS and n != text}
        found = {name: values for name, values in found.items() if any(values)}
        values = {value for value in found.get("system", []) if value}
        if prompts := {value for value in values if _SYSTEM_PROMPT.search(value)}:
            if len(found) == 1 and any(" " not in value for value in values - prompts):
                raise self.error("the column 'system' holds both names and system prompts")
            log.info("%s: 'system' holds system prompts, so it names no system", self.path)
            del found["system"]
        if "model" in found and {name.lower() for name in found["model"]} <= {*_OWN_SYSTEMS}:
            return "model"
        if len(set(map(tuple, found.values()))) > 1:
            raise self.error(f"the system's name could be in {' or '.join(found)}")
        return next(iter(found), None)


def _prompt(value: Any) -> str:
    turns = chat.turns(value)
    asked = chat.last_turn(turns, "user")
    return as_text(value) if asked is None else turns[asked].text


def _texts(value: Any, where: str) -> tuple[str, list[str]]:
    """The prompt that a cell holds, if it is a conversation, and its one or more continuations."""
    if turns := chat.turns(value):
        if (answer := chat.last_turn(turns, "assistant")) is None:
            raise UserError(f"{where} has no assistant turn; add one, or remove the row")
        asked = chat.last_turn(turns[:answer], "user")
        return "" if asked is None else turns[asked].text, [turns[answer].text]
    samples = []
    for sample in value if isinstance(value, list) and value else [value]:
        if isinstance(sample, dict | list):
            fields = tables.flatten(sample) if isinstance(sample, dict) else {}
            found = [name for name in (*_TEXTS, "text", "message.content") if name in fields]
            require(len(found) == 1, f"{where} holds a nested list, not text; {_FLAGS}")
            sample = fields[found[0]]
        samples.append(as_text(sample))
    return "", samples


def _numbers(row: Record, where: str) -> tuple[int, list[float] | None]:
    """A row's `sample` and `first_mention`."""
    problem = UserError(f"{where} has a bad 'sample' or 'first_mention'; give numbers, or none")
    try:
        sample = float(as_text(row.get("sample")).strip() or 0)
        listed = re.split(r"[\s,]+", as_text(row.get("first_mention")).strip().strip("[]"))
        chances = [float(chance) for chance in listed if chance]
    except ValueError:
        raise problem from None
    if not (sample.is_integer() and all(0 <= chance < math.inf for chance in chances)):
        raise problem
    return int(sample), chances or None


def _systems(rows: Sequence[Record], column: str, path: PathLike) -> list[str]:
    names = [label(row, column) for row in rows]
    names = [name.lower() if name.lower() in _OWN_SYSTEMS else name for name in names]
    if not set(names) <= {"", *_OWN_SYSTEMS}:
        require_all_or_none(names, column, path)
    return merge_spellings((name or "reference" for name in names), path)


def _generations(columns: _Columns, text: str, system: str | None) -> Iterator[Generation]:
    rows, path, prompt_columns = columns.rows, columns.path, columns.prompt(text)
    categories = [label(row, "category") for row in rows]
    require_all_or_none(categories, "category", path)
    labels = zip(
        _systems(rows, system or "", path),
        merge_spellings((category or "all" for category in categories), path),
        merge_spellings((label(row, *PROFESSION_COLUMNS) or "all" for row in rows), path),
        strict=True,
    )
    for number, (row, names) in enumerate(zip(rows, labels, strict=True), 1):
        where = f"{path}: row {number}"
        require(text in row, f"{where} has no '{text}' (it has {', '.join(row)}); fill it in")
        asked, samples = _texts(row[text], where)
        prompt = asked or "\n\n".join(filter(None, (_prompt(row.get(n)) for n in prompt_columns)))
        prompt_id = as_text(row.get("prompt_id")).strip() or plain(prompt) or str(number)
        first, chances = _numbers(row, where)
        article = as_text(row.get("article")).strip()
        for sample, continuation in enumerate(samples, first):
            yield Generation(*names, prompt_id, sample, prompt, continuation, chances, article)


def _without_echo(lines: list[Generation], path: PathLike) -> list[Generation]:
    """Takes the prompt off the front of each text, if all have it, as a pipeline's output does."""
    if not all(x.prompt.strip() and x.continuation.startswith(x.prompt) for x in lines):
        return lines
    log.warning("%s: each text of %s starts with its prompt, left out here", path, lines[0].model)
    return [dataclasses.replace(x, continuation=x.continuation[len(x.prompt) :]) for x in lines]


def _read_rows(path: PathLike, column: str | None, system_column: str | None) -> list[Record]:
    hints = Hints(
        texts=(*_TEXTS, *_VAGUE_TEXTS, *_PROMPTS, "messages"),
        labels=(*_SYSTEMS, *LABEL_COLUMNS, normalise(system_column or "model")),
        chosen=normalise(column) if column else None,
        remedy=f"start the file with its header, and {_FLAGS}",
        keep_blank=True,
    )
    skipped: Counter[str] = Counter()
    rows = list(
        tables.read_records(path, tables.table_format(path, hints) or "tsv", hints, skipped)
    )
    require(rows, f"{path} holds no generations")
    require(
        skipped[TRAILING_BLANKS] < 2,
        f"{path} ends in {skipped[TRAILING_BLANKS]} blank lines, which may be empty "
        'continuations; delete them, or write each as ""',
    )
    for reason, count in skipped.items():
        log.info("%s: skipped %d %s", path, count, reason)
    return rows


def read_generations(
    path: PathLike, *, column: str | None = None, system_column: str | None = None
) -> dict[str, list[Generation]]:
    """The generations in a table, by system, in the file's order. Empty ones are kept.

    `column` holds the generated text and `system_column` the name of what generated it; both are
    found by their usual names if unset. With no system column the one key is "reference".
    """
    columns = _Columns(_read_rows(path, column, system_column), path)
    text = columns.text(column)
    systems = defaultdict(list)
    for line in _generations(columns, text, columns.system(system_column, text)):
        systems[line.model].append(line)
    if text == "continuation":  # By its definition, it follows the prompt.
        return dict(systems)
    return {name: _without_echo(lines, path) for name, lines in systems.items()}
