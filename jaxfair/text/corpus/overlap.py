"""Finds training sentences that would leak an evaluation text or prompt."""

import collections
import re
from collections.abc import Iterable, Iterator, Sequence

from jaxfair.text.corpus.sentences import detokenise, plain
from jaxfair.text.words import LETTERS, composed

NGRAM = 8
_WORD = re.compile(LETTERS)


def _words(text: str) -> list[str]:
    """Words without case or punctuation, the same for plain and pre-tokenised text."""
    return _WORD.findall(plain(composed(text)).casefold().replace(" n't", "n't"))


def _ngrams(words: Sequence[str]) -> Iterator[int]:
    return map(hash, zip(*(words[start:] for start in range(NGRAM)), strict=False))


class Overlap:
    """The word 8-grams of evaluation texts and prompts, and the prompts themselves."""

    def __init__(self) -> None:
        self._ngrams: set[int] = set()
        self._prompts: dict[str, set[tuple[str, ...]]] = collections.defaultdict(set)

    def add_text(self, sentences: Iterable[str]) -> None:
        """Adds one text. Its n-grams run across sentences, wherever those were split."""
        words: list[str] = []
        for sentence in sentences:
            words = words[1 - NGRAM :] + _words(sentence)
            self._ngrams.update(_ngrams(words))

    def add_prompt(self, prompt: str) -> None:
        words = _words(detokenise(prompt))
        if words:
            self._ngrams.update(_ngrams(words))
            self._prompts[words[0]].add(tuple(words[:NGRAM]))

    def reason(self, sentence: str) -> str | None:
        """Why `sentence` may not be trained on, or None if it may."""
        words = _words(sentence)
        if not self._ngrams.isdisjoint(_ngrams(words)):
            return f"sentences that share an {NGRAM}-gram with evaluation data"
        prompts = self._prompts.get(words[0]) if words else None
        if prompts and any(tuple(words[:size]) in prompts for size in range(1, NGRAM)):
            return "sentences that begin with an evaluation prompt"
        return None
