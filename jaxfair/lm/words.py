"""Words as a model sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from jaxtyping import Bool, Float, Int

from jaxfair.lm.loading.tokenizer import Tokenizer


class _Embedded(Protocol):
    tokenizer: Tokenizer

    @property
    def output_embeddings(self) -> Float[np.ndarray, "vocabulary width"]: ...


def word_embeddings(
    model: _Embedded, words: Sequence[str], *, leading_space: bool = True
) -> Float[np.ndarray, "words width"]:
    """Each word's mean output embedding, over its tokens after a space, or after none."""
    before = " " if leading_space else ""
    spellings = model.tokenizer.encode_inside([before + word for word in words])
    matrix = model.output_embeddings
    return np.stack([matrix[ids].mean(0) for ids in spellings])


def end_of_text(tokenizer: Tokenizer) -> int | None:
    """The token that follows a whole plain text, if the model has one."""
    return next(iter(tokenizer.end_tokens), None)


@dataclass(frozen=True)
class WordTokens:
    """The tokens that each spell a whole word: " he", " He", "He", "he" and so on."""

    ids: Int[np.ndarray, " tokens"]
    groups: Int[np.ndarray, " tokens"]
    # Whether the token begins with a space. One that does not may be the end of a longer word.
    spaced: Bool[np.ndarray, " tokens"]
    spellings: tuple[str, ...]


def word_tokens(tokenizer: Tokenizer, groups: Sequence[Sequence[str]]) -> WordTokens:
    """The single tokens for the words of each group. A word of several tokens has none."""
    group_of = {
        space + form: group
        for group, words in enumerate(groups)
        for word in words
        for form in (word, word[:1].upper() + word[1:])
        for space in (" ", "")
    }
    single: dict[int, str] = {}
    for spelling, ids in zip(group_of, tokenizer.encode_inside(list(group_of)), strict=True):
        if len(ids) == 1 and tokenizer.decode(ids).strip() == spelling.strip():
            single.setdefault(ids[0], spelling)
    return WordTokens(
        np.array(list(single), np.int32),
        np.array([group_of[spelling] for spelling in single.values()], np.int32),
        np.array([spelling.startswith(" ") for spelling in single.values()], bool),
        tuple(single.values()),
    )
