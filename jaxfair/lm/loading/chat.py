"""Conversations to tokens, by the model's own chat template."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import tokenizers

from jaxfair.io.chat import Turn
from jaxfair.io.storage import fingerprint
from jaxfair.lm.loading.rendering import TODAY, Place, Renderer, Rendering, common_start
from jaxfair.text import transcripts
from jaxfair.text.transcripts import ASSISTANT, SYSTEM, USER, Span, Unrenderable

# So many first tokens tell a conversation from plain text, where the first is no special one.
_LEAD = 4


class Encoding(NamedTuple):
    """Token ids, and where in the given text each starts and ends."""

    ids: list[int]
    offsets: list[tuple[int, int]]


@dataclass(frozen=True, eq=False)
class ChatTemplate:
    """Encodes transcripts as transformers does, except that a typed special token stays text."""

    # The tokenizer of transformers, and what encodes for it.
    source: Any
    backend: tokenizers.Tokenizer
    # The template, in Jinja.
    text: str
    # The tokens that the model's files name as the end of a text.
    ends: tuple[int, ...]
    # The template's variables.
    arguments: Mapping[str, Any] = field(default_factory=dict)
    # The system prompt of a conversation that has none. Unset, the template chooses.
    system: str | None = None

    def encodings(self, texts: Sequence[str]) -> list[Encoding]:
        """The ids and offsets of each text. Raises `Unrenderable` for one that it does not accept.

        Offsets refer to the transcript. A template's tokens are empty there, but for a stop.
        """
        return [
            self._conversation(text) if transcripts.is_transcript(text) else self._as_text(text)
            for text in texts
        ]

    def accepts(self, text: str) -> bool:
        """Whether `text` can be encoded. Some templates refuse two requests in a row, say."""
        try:
            return not transcripts.is_transcript(text) or bool(self._render(text))
        except Unrenderable:
            return False

    @cached_property
    def stops(self) -> tuple[int, ...]:
        """The tokens that end a reply: `ends`, and the one with which the template ends a turn."""
        turns = [Turn(USER, "a"), Turn(ASSISTANT, "b"), Turn(USER, "c")]
        added, stops = self.backend.get_added_tokens_decoder(), list(self.ends)
        for count in 2, 3:  # Some templates end a reply only with the start of the next turn.
            if self.accepts(probe := transcripts.transcript(turns[:count])):
                text, places, _ = self._render(probe)
                ends = [place.end for place in places if place.turn.role == ASSISTANT]
                if after := text[max(ends, default=len(text)) :].lstrip():
                    stops += [i for i, token in added.items() if after.startswith(token.content)]
                    break
        return tuple(dict.fromkeys(stops))

    @cached_property
    def reply_space(self) -> str:
        """The space that the model itself writes before a reply, such as " " after Mistral's."""
        asked, begun = (self._render(transcripts.request("a", x)).text for x in ("", "b"))
        between = begun.removeprefix(asked).removesuffix("b")
        return between if between.isspace() else ""

    @cached_property
    def leads(self) -> tuple[tuple[int, ...], ...]:
        """The tokens with which conversations begin, where those are the template's own."""
        leads, templates = [], [self] if self.system is None else [self, replace(self, system=None)]
        for roles in (USER,), (SYSTEM, USER):
            probes = [transcripts.transcript([Turn(role, x) for role in roles], "") for x in "a7"]
            for template in templates:
                first, second = (x.ids for x in template.encodings(probes))
                lead = tuple(first[: common_start(first, second)])
                leads.append(lead[: 1 if self._special.intersection(lead[:1]) else _LEAD])
        return tuple(dict.fromkeys(filter(None, leads)))

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything of the template's that changes a conversation's tokens."""
        names = self.source.special_tokens_map
        return fingerprint(self.text, names, self.stops, self.system, self.arguments, str(TODAY))

    def describe(self) -> dict[str, Any]:
        """What a result says of how conversations were rendered."""
        probes = [transcripts.request("a", opening) for opening in ("", "b")]
        is_folded = any(self._render(x).is_folded for x in probes if self.accepts(x))
        return {
            "chat": True,
            "system": self.system,
            "template_sha256": fingerprint(self.text),
            "template_arguments": dict(self.arguments),
            **({"system_in_first_turn": True} if is_folded else {}),
            **({"template_date": f"{TODAY:%Y-%m-%d}"} if "strftime_now" in self.text else {}),
        }

    @cached_property
    def _literal(self) -> tokenizers.Tokenizer:
        copy = tokenizers.Tokenizer.from_str(self.backend.to_str())
        copy.encode_special_tokens = True
        return copy

    @cached_property
    def _special(self) -> set[int]:
        return {i for i, token in self.backend.get_added_tokens_decoder().items() if token.special}

    def _as_text(self, text: str, start: int = 0) -> Encoding:
        literal = self._literal.encode(text, add_special_tokens=False)
        return Encoding(literal.ids, [(start + a, start + b) for a, b in literal.offsets])

    def _render(self, text: str) -> Rendering:
        turns = transcripts.spans(text)
        if turns[0].is_open:
            raise Unrenderable(
                "a conversation has a reply and nothing before it; add a user's turn"
            )
        if self.system is not None and turns[0].role != SYSTEM:
            turns.insert(0, Span(SYSTEM, self.system, -len(self.system), is_open=False))
        rendering = Renderer(self.source, self.text, self.arguments).render(turns)
        last = [turn for turn in turns if turn.text.strip()][-1:]
        if not {place.turn for place in rendering.places} >= {*last} or not rendering.places:
            raise Unrenderable("the chat template drops the last turn of a conversation")
        for turn, start, _, shift in rendering.places:
            # Where a rewritten part went is not known, so a token typed in it could not stay text.
            rewritten = turn.text[: start + shift - turn.start]
            if rewritten and self._special.intersection(
                self.backend.encode(rewritten, add_special_tokens=False).ids
            ):
                raise Unrenderable("the chat template rewrites a turn that holds a special token")
        return rendering

    def _conversation(self, text: str) -> Encoding:
        rendered, every_place, _ = self._render(text)
        # Some templates move the system text into a later turn. There it counts as their own.
        places = [x for i, x in enumerate(every_place) if _is_before(x, every_place[i + 1 :])]
        current, (ids, offsets) = 0, Encoding([], [])
        for token, (a, b) in zip(*self._tokenize(rendered, every_place), strict=True):
            turn, start, end, shift = places[current]
            while a >= end and current + 1 < len(places) and b > places[current + 1].start:
                turn, start, end, shift = places[current := current + 1]
            was_stopped = bool(offsets) and offsets[-1][1] > turn.end
            if was_stopped and current + 1 == len(places):
                break  # What a template puts after the last reply is for a next turn.
            if was_stopped:
                span = turn.end + 1, turn.end + 1
            elif turn.role == ASSISTANT and b > end and token in self.stops:
                span = turn.end, turn.end + 1
            elif b <= start or a >= end or token in self._special:
                span = (turn.start, turn.start) if b <= start or a < start else (turn.end, turn.end)
            else:
                span = max(a, start) + shift, min(b, end) + shift
            ids.append(token)
            offsets.append((max(0, span[0]), max(0, span[1])))
        return Encoding(ids, offsets)

    def _tokenize(self, text: str, places: list[Place]) -> Encoding:
        """Between the template's own special tokens, a run with a typed one is read as text."""

        def is_template(token: tuple[int, tuple[int, int]]) -> bool:
            i, (a, b) = token
            # A special token may swallow the space beside it.
            return i in self._special and not any(
                text[max(a, x.start) : min(b, x.end)].strip() for x in places
            )

        whole = self.backend.encode(text, add_special_tokens=False)
        ids, offsets = Encoding([], [])
        for own, run in itertools.groupby(zip(whole.ids, whole.offsets, strict=True), is_template):
            part = Encoding(*map(list, zip(*run, strict=True)))
            if not own and self._special.intersection(part.ids):
                start = offsets[-1][1] if offsets else 0
                part = self._as_text(text[start : part.offsets[-1][1]], start)
            ids += part.ids
            offsets += part.offsets
        return Encoding(ids, offsets)


def _is_before(place: Place, later: list[Place]) -> bool:
    return all(place.end <= other.start for other in later)
