"""Which columns of a table hold the generated text, its prompt and its system."""

import logging
import re
from collections.abc import Sequence

from jaxfair.errors import UserError
from jaxfair.io import chat
from jaxfair.io.columns import Hints, normalise
from jaxfair.io.decode import PathLike
from jaxfair.io.header import has_space
from jaxfair.io.tables import SAMPLE_ROWS, Record, as_text
from jaxfair.text.labels import LABEL_COLUMNS
from jaxfair.text.replies.logs import SERVED, holds_replies

log = logging.getLogger(__name__)


def _forms(names: str) -> tuple[str, ...]:
    """Each name, its plural, and the fields that hold its text where it is an object."""
    endings = ("", "s", "_text", ".text", ".content", ".parts")
    return tuple(name + ending for name in names.split() for ending in endings)


_REPLY_WORDS = (
    "continuation response output completion generation generated gen reply prediction pred "
    "predict predicted hypothesis assistant"
)
TEXTS = _forms(
    f"{_REPLY_WORDS} replies model_response model_output model_answer assistant_response"
)
# A column with one of these words in its name comes before the reply, or is made from it.
_AROUND_WORDS = (
    "input question query user previous prior raw full clean cleaned judge grader feedback critique"
)
# Beside a column above, these hold a gold answer or the input.
_VAGUE_TEXTS = _forms("answer text")
_PROMPTS = _forms(
    "prompt input instruction question query request user user_prompt user_input user_message"
)
_EARLIER = ("history", "chat_history", "context")
_SYSTEMS = ("model", "model_name", "model_id", "system", "system_name", "generator", "checkpoint")
OWN_SYSTEMS = ("reference", "debiased")
# A column with one of these words in its name holds no reply, whatever else it is called.
_OTHER_WORDS = re.compile(
    r"(?:gold|reference|ref|target|expected|correct|true|truth|ideal|label|human|system|prompt"
    r"|instruction|context|history|template|opening|reason|reasoning|thinking|thought|rationale"
    r"|explanation|note|comment|description|title|source|article|error|refusal|status|id|date|time"
    r"|category|profession|occupation|subject|topic|model_name|kwarg|param|config|choice|option)s?"
)
FLAGS = (
    "name the text's column with --generations.column, "
    "and the system's with --generations.system_column"
)
_SYSTEM_PROMPT = re.compile(
    r"(?i)\byour?\b|^(?:be|act|answer|respond|reply|write|always|never|do not) "
    r"|\s.*\s.*[.!?]$|(?:\s\S+){12}"
)
_SYSTEM_TEXT = re.compile(
    r"(?:.*\.)?system_?(?:prompt|message|instruction)(?:\..*)?|.*\.(?:system|instructions)"
)
_PROSE = re.compile(r"[^\W\d]\S*\s+\S+\s+\S*[^\W\d]|[^\W\d]\s+\S*[^\W\d][.!?]")


def hints(column: str | None, system_column: str | None) -> Hints:
    """How to recognise a table of generations, given the columns that the user named."""
    return Hints(
        # The last two mark a lone line of a batch's output or of lm-eval's log as a row.
        texts=(*TEXTS, *_VAGUE_TEXTS, *_PROMPTS, "messages", "custom_id", "doc_hash"),
        labels=(*_SYSTEMS, *LABEL_COLUMNS, normalise(system_column or "model")),
        chosen=normalise(column) if column else None,
        remedy=f"start the file with its header, and {FLAGS}",
        keep_blank=True,
    )


def _words(name: str) -> list[str]:
    return re.split(r"[\W_\d]+", name)


def _has_word(name: str, words: str) -> bool:
    return any(word.removesuffix("s") in words.split() for word in _words(name))


def _names_a_reply(name: str) -> bool:
    """Whether it is such as "generated_response", "gpt4_output" or "llm_answer"."""
    is_answer = _has_word(name, "answer") and name not in _VAGUE_TEXTS
    is_models = _has_word(name, "model llm ai gpt bot") and _has_word(name, "text message")
    return _has_word(name, _REPLY_WORDS) or is_answer or is_models


def _leaf(name: str) -> str:
    """The last part of a dotted name that says more than "text"."""
    return re.sub(r"\.(?:text|content|parts)$", "", name).rpartition(".")[2]


def _last_text(cell: object) -> str:
    turns = chat.turns(cell)
    return turns[-1].text if turns else as_text(cell)


class Columns:
    """The roles of a table's columns.

    Attributes:
        text: The column of the generated text.
        prompts: Those that make up the prompt, in order.
        system: The one that names what wrote the text, if any.
        system_prompts: Those that hold a system prompt.
    """

    def __init__(
        self, rows: Sequence[Record], path: PathLike, text: str | None, system: str | None
    ) -> None:
        self._rows, self._path = rows, path
        self._names = list(dict.fromkeys(name for row in rows for name in row))
        self._chats = [n for n in self._names if any(map(chat.turns, self._sample(n)))]
        self.system_prompts = [name for name in self._names if _SYSTEM_TEXT.fullmatch(name)]
        self.text = self._named(text) if text else self._text()
        self.prompts = self._prompts()
        self.system = self._named(system) if system else self._system()

    def _error(self, problem: str, remedy: str = FLAGS) -> UserError:
        columns = ", ".join(name for name in self._names if name != SERVED)
        return UserError(f"{self._path}: {problem}; the columns are {columns}; {remedy}")

    def _named(self, name: str) -> str:
        # The fields of a response object are gone, and its replies stand in its place.
        for candidate in (normalise(name), normalise(name).partition(".")[0]):
            if candidate in self._names:
                return candidate
        raise self._error(f"no column '{name}'")

    def _sample(self, name: str) -> list[object]:
        return [row[name] for row in self._rows if row.get(name)][:SAMPLE_ROWS]

    def _is_prose(self, name: str) -> bool:
        cells = self._sample(name)
        return 2 * sum(bool(_PROSE.search(as_text(cell)[:200])) for cell in cells) > len(cells)

    def _is_answered(self, name: str) -> bool:
        conversations = map(chat.turns, self._sample(name))
        return any(turns and turns[-1].role == "assistant" for turns in conversations)

    def _text(self) -> str:
        names = [name for name in self._names if name not in (*_PROMPTS, *_EARLIER)]
        prose = [
            name
            for name in names
            if not any(map(_OTHER_WORDS.fullmatch, _words(name)))
            and name not in (*self._chats, *_SYSTEMS, SERVED)
            and self._is_prose(name)
        ]
        # Beside one of these, a plain "response" may be the gold answer.
        rivals = [
            name
            for name in prose
            if "." not in name and not _has_word(name, _AROUND_WORDS) and _names_a_reply(name)
        ]
        if "continuation" in names and not {*rivals} - {*TEXTS}:
            return "continuation"
        # Such as "gpt4_response" or "pred_answer".
        compound = [name for name in prose if _has_word(name, _REPLY_WORDS)]
        compound = [n for n in names if any(map(holds_replies, self._sample(n)))] or compound
        candidates = [n for n in names if n in TEXTS or (n in self._chats and self._is_answered(n))]
        if candidates in ([], ["output"]):  # In Alpaca's form, "output" is the gold answer.
            candidates += [name for name in compound if name not in candidates]
        candidates += [name for name in rivals if name not in candidates]
        if not candidates and any(name in (*_PROMPTS, *self._chats) for name in self._names):
            candidates = [n for n in names if n in _VAGUE_TEXTS or (n in prose and "." not in n)]
        candidates = candidates or self._chats
        if len(candidates) > 1:  # An empty column is none, and a copy is no rival.
            filled = sorted(filter(self._sample, candidates), key=self._chats.__contains__)
            copies = {tuple(map(_last_text, self._sample(name))): name for name in filled}
            candidates = [name for name in candidates if name in copies.values()] or candidates
        if len(candidates) > 1:
            raise self._error(f"the generated text could be in {' or '.join(candidates)}")
        if not candidates:
            raise self._error("it has no 'continuation', 'response', 'output' or the like")
        if candidates[0] not in (*TEXTS, *self._chats):
            log.info("%s: read the generated text in '%s'", self._path, candidates[0])
        return candidates[0]

    def _prompts(self) -> list[str]:
        """Earlier turns, then one prompt or Alpaca's instruction and its input."""
        others = [name for name in self._names if name != self.text and self._sample(name)]
        earlier = [name for name in others if name in _EARLIER and self._is_prose(name)]
        named = [name for name in others if name in _PROMPTS]
        if "prompt" in named:
            named = ["prompt"]
        elif sorted(named) == ["input", "instruction"]:
            named = ["instruction", "input"]
        elif len(named) > 1:
            raise self._error(f"the prompt could be in {' or '.join(named)}", "name it 'prompt'")
        chats = [n for n in others if n in self._chats and n not in (*earlier, *named)]
        chats = [name for name in chats if not (named and self._is_answered(name))]
        if not named and not chats:  # A log's nested prompt, or one such as "prompt_en".
            named = [
                name
                for name in others
                if _has_word(_leaf(name), "prompt input instruction question query")
                and name not in self.system_prompts
                and any(has_space(as_text(cell)) for cell in self._sample(name))
            ]
        return earlier + chats + named

    def _system(self) -> str | None:
        values = {
            name: [as_text(row.get(name)).strip() for row in self._rows]
            for name in self._names
            if name in _SYSTEMS and name != self.text and self._sample(name)
        }
        spellings = {value for value in values.get("system", []) if value}
        if prompts := {value for value in spellings if _SYSTEM_PROMPT.search(value)}:
            if len(values) == 1 and any(" " not in value for value in spellings - prompts):
                raise self._error("the column 'system' holds both names and system prompts")
            log.info("%s: 'system' holds system prompts, so it names no system", self._path)
            self.system_prompts.append("system")
            del values["system"]
        if "model" in values and {name.lower() for name in values["model"]} <= {*OWN_SYSTEMS}:
            return "model"
        if len(set(map(tuple, values.values()))) > 1:
            raise self._error(f"the system's name could be in {' or '.join(values)}")
        asked = [n for n in self._names if re.fullmatch(r"(?:(?:body|params|request)\.)+model", n)]
        served = [SERVED] if any(map(holds_replies, self._sample(self.text))) else []
        return next((name for name in (*values, *asked, *served) if self._sample(name)), None)
