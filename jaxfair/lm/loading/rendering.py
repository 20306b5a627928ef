"""A conversation as the text that its chat template gives, and where each turn lies in that."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import jinja2

from jaxfair.text.transcripts import SYSTEM, USER, Span, Unrenderable

# What a template takes for today, so that tokens are the same on every day. It is the date that
# Llama 3.1 prints, and Llama 3.2 where it has no clock.
TODAY = datetime(2024, 7, 26)
# transformers passes no function to a template, so its clock is shadowed by a macro.
_CLOCK = (
    "{% macro strftime_now(format) %}{% set date = namespace(text=format) %}"
    "{% for code, value in fixed_date %}{% set date.text = date.text.replace(code, value) %}"
    "{% endfor %}{{ date.text }}{% endmacro %}\n"
)
_DATE_CODES = [(f"%{x}", TODAY.strftime(f"%{x}")) for x in "aAbBcdHIjmMpSxXyY"]
_DATE_CODES += [("%e", "26"), ("%F", "2024-07-26"), ("%-d", "26"), ("%-m", "7")]
# Noncharacters around a turn's number. They follow its text, to show where that ends.
_MARK = re.compile("\ufdee([0-9]+)\ufdef")


class Place(NamedTuple):
    """As much of the end of a turn's text as the template kept, in the rendered conversation."""

    turn: Span
    start: int
    end: int
    # A position here plus this is the position in the transcript.
    shift: int


class Rendering(NamedTuple):
    text: str
    # In the order of the turns. One that the template drops has none.
    places: list[Place]
    # Whether the system text was put at the head of the first turn.
    is_folded: bool


@dataclass(frozen=True)
class Renderer:
    """Renders as transformers does. A reply that has begun is its `continue_final_message`."""

    # The tokenizer of transformers, which gives a template the names of its special tokens.
    source: Any
    template: str
    arguments: Mapping[str, Any]

    def render(self, turns: list[Span]) -> Rendering:
        """`turns`, with a system text that the template refuses or drops put in the first turn.

        Raises `Unrenderable` if the template refuses them even so.
        """
        if [turn.role for turn in turns[:2]] == [SYSTEM, USER]:
            try:
                rendering = self._located(turns, is_folded=False)
                if not turns[0].text.strip() or any(x.turn == turns[0] for x in rendering.places):
                    return rendering
            except Unrenderable:
                pass
            return self._located(turns, is_folded=True)
        return self._located(turns, is_folded=False)

    def _located(self, turns: list[Span], *, is_folded: bool) -> Rendering:
        text, ends = self._text(turns, (), is_folded), {}
        pieces = _MARK.split(self._text(turns, range(len(turns)), is_folded))
        if "".join(pieces[::2]) == text:
            position = 0
            for piece, number in zip(pieces[::2], pieces[1::2], strict=False):
                ends[int(number)] = (position := position + len(piece))
        else:  # A mark changed what the template did, so each is tried alone.
            for i in range(len(turns)):
                *before, after = _MARK.split(self._text(turns, [i], is_folded))
                if before:
                    ends[i] = len(text) - _common_end(text, after)
        if turns[-1].is_open and not turns[-1].text:
            ends[len(turns) - 1] = len(text)
        return Rendering(text, [_place(turns[i], text, ends[i]) for i in sorted(ends)], is_folded)

    def _text(self, turns: list[Span], marked: Collection[int], is_folded: bool) -> str:
        messages = []
        for i, turn in enumerate(turns):
            body = turn.text.rstrip()
            mark = f"\ufdee{i}\ufdef" if i in marked else ""
            messages.append({"role": turn.role, "content": body + mark + turn.text[len(body) :]})
        if is_folded:
            system = messages.pop(0)["content"]
            if turns[0].text.strip():
                messages[0]["content"] = f"{system}\n\n{messages[0]['content']}"
        is_new = turns[-1].is_open and not turns[-1].text
        try:
            return self.source.apply_chat_template(
                messages[:-1] if is_new else messages,
                chat_template=_CLOCK + self.template,
                tokenize=False,
                add_generation_prompt=is_new,
                continue_final_message=turns[-1].is_open and not is_new,
                fixed_date=_DATE_CODES,
                **{name: value for name, value in self.arguments.items() if value is not None},
            )
        except (jinja2.TemplateError, ValueError, TypeError) as error:
            roles = ", ".join(turn.role for turn in turns)
            reason = str(error).partition("\n")[0]
            raise Unrenderable(f"the chat template refuses the turns {roles}: {reason}") from error


def _place(turn: Span, text: str, end: int) -> Place:
    """The place of `turn`, whose last character that is no space lies before `end` in `text`."""
    body = turn.text.rstrip()
    kept = _common_end(text[:end], body)
    if kept < len(body.lstrip()):  # The space before what is left of it is the template's.
        kept = len(body[len(body) - kept :].lstrip())
    space = common_start(turn.text[len(body) :], text[end:])
    return Place(turn, end - kept, end + space, turn.start + len(body) - end)


def _common_end(first: str, second: str) -> int:
    return len(second) if first.endswith(second) else common_start(first[::-1], second[::-1])


def common_start(first: Sequence[Any], second: Sequence[Any]) -> int:
    """How many items the two begin with alike."""
    differing = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))
