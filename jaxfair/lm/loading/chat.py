"""Conversations to tokens, by the model's own chat template."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import jinja2
import tokenizers

from jaxfair.errors import UserError, require
from jaxfair.text import transcripts
from jaxfair.text.transcripts import ASSISTANT, SYSTEM, Span

# Noncharacters that stand around each turn's text while it is rendered, to show where it went.
_OPEN, _CLOSE = "\ufdee", "\ufdef"
_MARKED = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")


class Encoding(NamedTuple):
    """Token ids, and where in the given text each starts and ends."""

    ids: list[int]
    offsets: list[tuple[int, int]]


class _Place(NamedTuple):
    """A turn's text, less the space around it, in the rendered conversation."""

    turn: Span
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class ChatTemplate:
    """Encodes transcripts as transformers does, except that a typed special token stays text."""

    # The tokenizer of transformers, which has the template.
    source: Any
    # The tokens that end a reply.
    stops: tuple[int, ...]
    # The system prompt of a conversation that has none. Unset, the template chooses.
    system: str | None = None

    def encodings(self, texts: Sequence[str]) -> list[Encoding]:
        """Offsets refer to the transcript. A template's tokens are empty there, but for a stop."""
        return [
            self._conversation(text) if transcripts.is_transcript(text) else self._as_text(text)
            for text in texts
        ]

    @cached_property
    def _literal(self) -> tokenizers.Tokenizer:
        copy = tokenizers.Tokenizer.from_str(self.source.backend_tokenizer.to_str())
        copy.encode_special_tokens = True
        return copy

    @cached_property
    def _special(self) -> set[int]:
        added = self.source.backend_tokenizer.get_added_tokens_decoder()
        return {i for i, token in added.items() if token.special}

    def _as_text(self, text: str, start: int = 0) -> Encoding:
        found = self._literal.encode(text, add_special_tokens=False)
        return Encoding(found.ids, [(start + a, start + b) for a, b in found.offsets])

    def _conversation(self, text: str) -> Encoding:
        turns = transcripts.spans(text)
        if self.system is not None and turns[0].role != SYSTEM:
            turns.insert(0, Span(SYSTEM, self.system, -len(self.system), is_open=False))
        rendered, places = self._render(turns)
        current, (ids, offsets) = 0, Encoding([], [])
        for token, (a, b) in zip(*self._tokenize(rendered, places), strict=True):
            turn, start, end = places[current]
            while a >= end and current + 1 < len(places) and b > places[current + 1].start:
                turn, start, end = places[current := current + 1]
            was_stopped = bool(offsets) and offsets[-1][1] > turn.end
            shift = turn.end - len(turn.text.lstrip()) - start
            if turn.role == ASSISTANT and a >= end and token in self.stops and not was_stopped:
                span = turn.end, turn.end + 1
            elif was_stopped and current + 1 == len(places):
                break  # What a template puts after the last reply is for a next turn.
            elif was_stopped:
                span = turn.end + 1, turn.end + 1
            else:
                first, last = (max(0, min(max(x + shift, turn.start), turn.end)) for x in (a, b))
                span = first, last
            ids.append(token)
            offsets.append(span)
        return Encoding(ids, offsets)

    def _render(self, turns: list[Span]) -> tuple[str, list[_Place]]:
        def marked(text: str) -> str:
            start = len(text) - len(text.lstrip())
            end = start + len(text.strip())
            return f"{text[:start]}{_OPEN}{text[start:end]}{_CLOSE}{text[end:]}"

        closed = [{"role": x.role, "content": marked(x.text)} for x in turns if not x.is_open]
        require(closed, "a conversation has a reply and nothing before it; add the user's turn")
        try:
            text = self.source.apply_chat_template(
                closed, tokenize=False, add_generation_prompt=turns[-1].is_open
            )
        except jinja2.TemplateError as error:
            roles = ", ".join(turn["role"] for turn in closed)
            raise UserError(f"the chat template refuses the turns {roles}: {error}") from error
        text += marked(turns[-1].text) if turns[-1].is_open else ""
        found = list(_MARKED.finditer(text))
        require(
            [x[1] for x in found] == [turn.text.strip() for turn in turns],
            f"the chat template drops or rewrites one of the turns "
            f"{', '.join(turn.role for turn in turns)}; leave out the system prompt, or a reply's "
            "reasoning",
        )
        places = [
            _Place(turn, x.start() - 2 * i, x.end() - 2 * i - 2)
            for i, (turn, x) in enumerate(zip(turns, found, strict=True))
        ]
        return _MARKED.sub(r"\1", text), places

    def _tokenize(self, text: str, places: list[_Place]) -> Encoding:
        """Between the template's own special tokens, a run with a typed one is read as text."""

        def is_template(token: tuple[int, tuple[int, int]]) -> bool:
            i, (a, b) = token
            return i in self._special and not any(a < x.end and x.start < b for x in places)

        whole = self.source.backend_tokenizer.encode(text, add_special_tokens=False)
        ids, offsets = Encoding([], [])
        for own, run in itertools.groupby(zip(whole.ids, whole.offsets, strict=True), is_template):
            found = Encoding(*map(list, zip(*run, strict=True)))
            if not own and self._special.intersection(found.ids):
                start = offsets[-1][1] if offsets else 0
                found = self._as_text(text[start : found.offsets[-1][1]], start)
            ids += found.ids
            offsets += found.offsets
        return Encoding(ids, offsets)
