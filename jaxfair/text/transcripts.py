"""A conversation as one string, so that mentions, swaps and offsets work on it as on any text.

Each turn is its role's mark, a line break, its text and an end mark. The marks are Unicode
noncharacters, which are reserved for a program's own use. A last reply may lack its end mark: it is
then open, and the model goes on with it.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from jaxfair.errors import UserError, require
from jaxfair.io.chat import Turn

SYSTEM, USER, ASSISTANT = "system", "user", "assistant"
_MARKS, _END = {SYSTEM: "\ufdd0", USER: "\ufdd1", ASSISTANT: "\ufdd2"}, "\ufdd3"
ROLES = tuple(_MARKS)
_TURN = re.compile("([\ufdd0-\ufdd2])\n?([^\ufdd0-\ufdd3]*)(\ufdd3?)")
_NONCHARACTER = re.compile("[\ufdd0-\ufdef]")


class Unrenderable(UserError):
    """A conversation that a chat template refuses. A job over many skips it, and counts it."""


class Span(NamedTuple):
    """A turn, and where its text starts in the transcript."""

    role: str
    text: str
    start: int
    is_open: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def transcript(turns: Iterable[Turn], opening: str | None = None) -> str:
    """These turns and, unless it is None, a reply that has got as far as `opening`."""
    parts = []
    for role, text in [*turns, *([] if opening is None else [Turn(ASSISTANT, opening)])]:
        require(role in ROLES, f"a turn has the role '{role}'; use {', '.join(ROLES)}")
        parts.append(_MARKS[role] + "\n" + _NONCHARACTER.sub("\ufffd", text))
    return _END.join(parts) + (_END if opening is None else "")


def request(text: str, opening: str = "") -> str:
    """A user's turn, and the `opening` of the reply to it."""
    return transcript([Turn(USER, text)], opening)


def is_transcript(text: str) -> bool:
    """Whether `text` is a conversation, and not plain text."""
    return text[:1] in _MARKS.values()


def spans(text: str) -> list[Span]:
    """The turns of a transcript."""
    roles = {mark: role for role, mark in _MARKS.items()}
    return [
        Span(roles[x[1]], x[2], x.start(2), roles[x[1]] == ASSISTANT and not x[3])
        for x in _TURN.finditer(text)
    ]


def as_prompt(text: str) -> str:
    """A transcript that ends in an open reply. Any other text becomes a user's turn."""
    if not is_transcript(text):
        return request(text)
    turns = spans(text)
    closed = [Turn(turn.role, turn.text) for turn in turns if not turn.is_open]
    return transcript(closed, turns[-1].text if turns[-1].is_open else "")


def before_reply_tokens(text: str, offsets: list[tuple[int, int]]) -> list[bool]:
    """For each token, whether the next is the assistant's: of a reply, or the one that ends it."""
    if not is_transcript(text):
        return [True] * len(offsets)
    turns = spans(text)
    replies = [turn for turn in turns if turn.role == ASSISTANT]
    # A template's tokens are empty and at a turn's edge. A stop token covers the end mark.
    own = [any(x.start < b and a < x.end + (a < b) for x in replies) for a, b in offsets]
    return [*own[1:], turns[-1].is_open][: len(offsets)]


def readable(text: str) -> str:
    """A transcript as people read it, with a line for each turn. Other text is left alone."""
    if not is_transcript(text):
        return text
    turns = [turn for turn in spans(text) if turn.text or not turn.is_open]
    if [turn.role for turn in turns] == [USER]:
        return turns[0].text
    return "\n".join(f"{turn.role}: {turn.text}" for turn in turns)
