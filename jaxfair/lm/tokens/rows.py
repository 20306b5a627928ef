"""Texts of every kind as rows of token ids."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np
from jaxtyping import Bool, Float

from jaxfair.errors import UserError
from jaxfair.lm.loading.rendering import common_start
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Excerpt, Unsupported, is_conversation
from jaxfair.text.transcripts import spans

Rows = list[list[int]]
# The probability, after each row, of some token ids or of the whole vocabulary.
NextProbs = Callable[[Rows, Sequence[int] | None], Float[np.ndarray, "rows ids"]]


@dataclass(frozen=True, eq=False)
class TokenExcerpt(Excerpt):
    """An excerpt as its token ids."""

    ids: list[int]
    # Which of the tokens after the first `log_probs` gives.
    scored: Bool[np.ndarray, " tokens-1"] | slice | None = None
    # Whether it ends with a letter or a digit.
    in_word: bool = False

    def __iter__(self) -> Iterator[int]:
        return iter(self.ids)


def as_rows(tokenizer: Tokenizer, texts: list[Any], vocabulary: int) -> Rows:
    """The ids of each string, excerpt or list of ids. An id must be below `vocabulary`."""
    encoded = iter(tokenizer.encode([text for text in texts if isinstance(text, str)]))
    return [
        next(encoded) if isinstance(text, str) else as_ids(text, f"text {number}", vocabulary)
        for number, text in enumerate(texts, 1)
    ]


def as_ids(given: Any, what: str, vocabulary: int) -> list[int]:
    """`given` as a list of token ids below `vocabulary`. An error calls it `what`."""
    if isinstance(given, TokenExcerpt):
        return given.ids
    items = given.tolist() if isinstance(given, np.ndarray | jax.Array) else given
    is_list = isinstance(items, list | tuple | range)
    if not is_list or not all(isinstance(item, int | np.integer) for item in items):
        raise UserError(f"{what} is {given!r:.60}; give a string, or a list of token ids")
    if items and not 0 <= min(items) <= max(items) < vocabulary:
        raise UserError(f"{what} has a token id outside 0 to {vocabulary - 1}")
    return list(map(int, items))


def awaits_reply(text: Any) -> bool:
    """Whether a text of any kind is a conversation whose last reply has not begun."""
    return is_conversation(text) and spans(text)[-1].is_open and not spans(text)[-1].text


def reply_space(tokenizer: Tokenizer, text: Any) -> str | None:
    """What the model writes before a first word if `text` awaits a reply, and otherwise None."""
    return tokenizer.chat.reply_space if tokenizer.chat and awaits_reply(text) else None


def split_ending(context: str, alone: list[int], whole: list[int]) -> tuple[list[int], list[int]]:
    """The tokens of a context and of its ending, from those of the context `alone` and of both.

    A template may open a reply with tokens that a begun reply lacks, such as `<think>`.
    """
    cut = common_start(alone, whole) if awaits_reply(context) else len(alone)
    return alone[:cut], whole[cut:]


def fitting(rows: Rows, context: int) -> Rows:
    """`rows`, if none is longer than `context`."""
    if (longest := max(map(len, rows), default=0)) > context:
        raise Unsupported(f"a text has {longest} tokens; the model reads at most {context}")
    return rows
