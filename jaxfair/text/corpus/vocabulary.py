"""Text as a stream of lower-case words, for a word-level model."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from jaxfair.progress import progress
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.corpus.tokenised import DataConfig, evaluation_overlap
from jaxfair.text.words import LETTERS, MARK, composed

logger = logging.getLogger(__name__)

UNKNOWN = "<unk>"
_WORD = re.compile(rf"{UNKNOWN}|(?<=\w|{MARK})'{LETTERS}|{LETTERS}|\S")


def split_words(text: str) -> list[str]:
    """Runs of letters and digits, endings such as "'s", and each other mark.

    >>> split_words("She's a <unk> (M.D.)")
    ['she', "'s", 'a', '<unk>', '(', 'm', '.', 'd', '.', ')']
    """
    return _WORD.findall(plain(composed(text)).lower())


class Vocabulary:
    """Words by id. Id 0 is `<unk>`, which stands for any other."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self.ids = {word: i for i, word in enumerate(words)}

    @classmethod
    def commonest(cls, words: Iterable[str], size: int) -> "Vocabulary":
        counts = Counter(word for word in words if word != UNKNOWN)
        return cls([UNKNOWN, *(word for word, _ in counts.most_common(size - 1))])

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, words: Iterable[str]) -> NDArray[np.int32]:
        return np.fromiter((self.ids.get(word, 0) for word in words), np.int32)

    def decode(self, tokens: NDArray[np.int32]) -> str:
        return " ".join(self.words[token] for token in tokens.tolist())


def read_training_words(config: DataConfig) -> tuple[list[str], dict[str, int]]:
    """The corpus's words in order, less sentences that leak evaluation data; what was skipped."""
    overlap, words = evaluation_overlap(config), []
    skipped: Counter[str] = Counter()
    sentences = read_sentences(config.corpus, column=config.text_column, skipped=skipped)
    for sentence in progress("reading", sentences, unit=" sentences"):
        if reason := overlap.reason(sentence):
            skipped[reason] += 1
        else:
            words += split_words(sentence)
    for reason, count in skipped.items():
        logger.info("skipped %d %s", count, reason)
    return words, dict(skipped)
