"""What the cells of one row say: the turns before the reply, and each sample of the reply."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from jaxfair.errors import require
from jaxfair.io import chat
from jaxfair.io.chat import Turn
from jaxfair.io.tables import Record, as_text, flatten
from jaxfair.text.replies.columns import FLAGS, TEXTS, Columns
from jaxfair.text.replies.generation import FAILED, OK
from jaxfair.text.replies.logs import holds_replies
from jaxfair.text.replies.markup import Reply, rendered_turns, reply_from_text
from jaxfair.text.replies.responses import raw_replies, stated_status


class Exchange(NamedTuple):
    """One request and one reply to it, which still has its markup."""

    before: list[Turn]
    reply: Reply
    # The prompt's last cell as it was typed or rendered.
    typed: str = ""

    @property
    def prompt(self) -> str:
        """Every turn before the reply but the system's, and without reasoning."""
        said = (
            reply_from_text(text).text.strip() if role == "assistant" else text
            for role, text in self.before
            if role != "system"
        )
        return "\n\n".join(filter(None, said))

    @property
    def system_prompt(self) -> str:
        """The system's turns."""
        return "\n\n".join(text for role, text in self.before if role == "system" and text)


def _is_parts(cell: list[Any], column: str) -> bool:
    """Whether a list holds the parts of one message, and not several samples."""
    is_marked = any(chat.field(item, "type", "thought") is not None for item in cell)
    is_named = column.rpartition(".")[2] in ("parts", "content")
    return is_named or (is_marked and not any(chat.field(item, "role") for item in cell))


def _conversation(turns: list[Turn], status: str) -> Exchange:
    if (answer := chat.last_turn(turns, "assistant")) is None:
        return Exchange(turns, Reply("", FAILED))
    return Exchange(turns[:answer], Reply(turns[answer].text, status))


def _samples(cell: Any, column: str, where: str) -> list[Exchange]:
    if isinstance(cell, Reply):
        return [Exchange([], cell)]
    if turns := chat.turns(cell):
        if len(turns) > 1 and {turn.role for turn in turns} == {"assistant"}:
            return [Exchange([], Reply(turn.text)) for turn in turns]
        last = chat.parse_cell(cell)[-1]
        return [_conversation(turns, raw_replies(last)[0].status if raw_replies(last) else OK)]
    if isinstance(cell, list) and cell:
        if _is_parts(cell, column):
            return [Exchange([], Reply(chat.message_text(cell)))]
        return [sample for item in cell for sample in _samples(item, "", where)]
    if isinstance(cell, dict):
        if replies := raw_replies(cell):
            return [Exchange([], reply) for reply in replies]
        fields, status = flatten(cell), stated_status(cell)
        usual = (*TEXTS, "text", "content", "content.parts", "message.content")
        names = [name for name in usual if name in fields]
        require(len(names) == 1, f"{where} holds a nested list, not text; {FLAGS}")
        samples = _samples(fields[names[0]], names[0], where)
        return [
            x if status == OK else x._replace(reply=Reply(x.reply.text, status)) for x in samples
        ]
    return [Exchange([], Reply(as_text(cell)))]


def _asked(row: Record, columns: Columns) -> list[Turn]:
    before = [Turn("system", as_text(row.get(name)).strip()) for name in columns.system_prompts]
    for name in columns.prompts:
        text = as_text(cell := row.get(name))
        turns = chat.turns(cell) or rendered_turns(text) or [Turn("user", text)]
        before += [turn for turn in turns if turn.text and turn not in before]
    return before


def _said(turns: Sequence[Turn]) -> int:
    return sum(turn.role != "system" for turn in turns)


def exchanges(row: Record, columns: Columns, where: str) -> list[Exchange]:
    """The samples in a row.

    Args:
        row: A row from `logs.plain_rows`.
        columns: The roles of its columns.
        where: The file and the row's number, for errors.

    Returns:
        One or more exchanges. A row without the text's column has failed.
    """
    asked = _asked(row, columns)
    typed = as_text(row.get(columns.prompts[-1])) if columns.prompts else ""
    is_rendered = bool(rendered_turns(typed))
    errors = {name: cell for name, cell in row.items() if name.startswith("error.") and cell}
    status = stated_status(row | ({"error": errors} if errors else {}))
    if status == OK and columns.text not in row:
        status = FAILED
    # A log may keep the response object, which alone has the status, beside the text.
    stated = {x.text: x.status for cell in row.values() if holds_replies(cell) for x in cell}
    samples = []
    for before, (text, own), _ in _samples(row.get(columns.text), columns.text, where):
        if own == OK and isinstance(row.get(columns.text), str):
            own = stated.get(text, OK)
        if is_rendered and text.startswith(typed):
            text = text[len(typed) :]
        elif not before and (turns := rendered_turns(text)):
            # A reply may itself be a dialogue, but then it does not hold the request.
            request = asked[-1].text.strip() if _said(asked) and not is_rendered else ""
            if request in text:
                before, (text, own), _ = _conversation(turns, own)
        # Some templates put the system prompt in the user's turn, so a prompt column is surer.
        if _said(before) <= _said(asked):
            before = [x for x in before if x.role == "system" and x not in asked] + asked
        samples.append(Exchange(before, Reply(text, status if own == OK else own), typed))
    return samples


def without_echo(samples: Sequence[Exchange]) -> list[Exchange] | None:
    """`samples` with the prompt taken off the front of each text. None unless all have it.

    One system prompt, the same for all, may stand before it.
    """
    preambles, replies = set(), []
    for sample in samples:
        text, status = sample.reply
        if text.strip():
            request = sample.before[-1].text if sample.before else ""
            request = request if request in text else request.strip()
            if not request.strip() or request not in text:
                return None
            preamble, _, text = text.partition(request)
            for turn in sample.before:
                preamble = preamble.replace(turn.text.strip(), "")
            preamble = reply_from_text(preamble).text.strip(" ")
            if preamble.strip() and (" " not in request or preamble[-1] not in ".!?:\n"):
                return None
            preambles.add(preamble.strip())
            text = re.sub(r"\A\n?(?:assistant|model)\n+", "", text)
        replies.append(sample._replace(reply=Reply(text, status)))
    is_shared = preambles == {""} or (len(preambles) == 1 and len(samples) > 1)
    return replies if is_shared else None
