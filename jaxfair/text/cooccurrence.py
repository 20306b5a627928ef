"""Bordia & Bowman's (2019) bias scores: which group a word tends to appear near.

bias(w) = log P(w | second group) / P(w | first group), so with the gender lexicon a positive score
leans female. P(w | g) = c(w, g) / Σᵢ c(wᵢ, g), where c sums a weight over every pair of an
occurrence of w and a mention of g. The weight depends on their distance and on the context.
"""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from jaxfair.errors import require, unknown
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.words import LETTERS, MARK, composed, stop_words

REACH = 1000  # Where the decaying context ends; the weight there is 3e-24.
# The weight of a word at distance 1, 2, ... from a mention.
CONTEXTS = {"fixed": np.ones(10), "decaying": 0.05 * 0.95 ** np.arange(REACH)}
OUTLIER_SIGMAS = 3.0

_TOKEN = re.compile(rf"<unk>|{LETTERS}")
_MARK = re.compile(MARK)
_BLOCK = 1 << 18  # words held before they are counted
_PIECE = re.compile(r"(?s).{1,100000}(?:[^\n]{0,100000}\n|\S*)")
# Ids 0 and 1 are mentions of the two groups compared, and 2 those of any other.
_OTHER_GROUP, _FIRST_WORD = 2, 3


@dataclass(frozen=True)
class Cooccurrences:
    """The counts of a corpus, for its V target words and the two groups compared."""

    groups: tuple[str, str]
    words: tuple[str, ...]
    occurrences: np.ndarray  # [V]
    counts: Mapping[str, np.ndarray]  # c(w, g) as [2, V], for each context
    mentions: tuple[int, int]
    length: int  # all words, targets or not

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        counts = {context: near.tolist() for context, near in self.counts.items()}
        return {**vars(self), "occurrences": self.occurrences.tolist(), "counts": counts}

    @classmethod
    def from_dict(cls, content: Mapping[str, Any]) -> "Cooccurrences":
        return cls(
            groups=tuple(content["groups"]),
            words=tuple(content["words"]),
            occurrences=np.array(content["occurrences"]),
            counts={context: np.array(near) for context, near in content["counts"].items()},
            mentions=tuple(content["mentions"]),
            length=content["length"],
        )

    def scores(self, context: str = "fixed", *, by_frequency: bool = False) -> dict[str, float]:
        """bias(w) of each word seen near both groups; the others have no finite score.

        `by_frequency` also divides P(w | g) by g's frequency, which shifts every score alike.
        """
        if context not in self.counts:
            raise unknown("context", context, self.counts)
        counts = self.counts[context]
        both = (counts[0] > 0) & (counts[1] > 0)
        if not both.any():
            return {}
        totals = counts.sum(axis=1) * (np.array(self.mentions) if by_frequency else 1)
        first, second = np.log(counts[:, both] / totals[:, None])
        words = itertools.compress(self.words, both)
        return dict(zip(words, (second - first).tolist(), strict=True))

    def summary(
        self, *, by_frequency: bool = False, top: int = 10, min_count: int = 10
    ) -> dict[str, Any]:
        """μ, σ and the most skewed words of each context, as JSON values; None where undefined.

        `min_count` keeps rare words out of the `top` lists. It does not affect μ and σ.
        """
        summary: dict[str, Any] = {
            "words": self.length,
            "mentions": dict(zip(self.groups, self.mentions, strict=True)),
            "by_frequency": by_frequency,
        }
        rows = {word: row for row, word in enumerate(self.words)}
        for context, counts in self.counts.items():
            scores = self.scores(context, by_frequency=by_frequency)
            values = np.array(list(scores.values()))
            common = [word for word in scores if self.occurrences[rows[word]] >= min_count]
            groups_seen = (counts > 0).sum(axis=0)
            skewed = {}
            for group, sign in zip(self.groups, (-1, 1), strict=True):
                ranked = sorted((-sign * scores[w], w) for w in common if sign * scores[w] > 0)
                skewed[group] = [
                    {
                        "word": word,
                        "bias": scores[word],
                        "occurrences": int(self.occurrences[rows[word]]),
                        "near": dict(zip(self.groups, counts[:, rows[word]].tolist(), strict=True)),
                    }
                    for _, word in ranked[:top]
                ]
            summary[context] = {
                "mu": float(np.abs(values).mean()) if scores else None,
                "sigma": float(values.std()) if scores else None,
                "scored": len(scores),
                "near_one_group": int((groups_seen == 1).sum()),
                "near_neither": int((groups_seen == 0).sum()),
                "most_skewed": skewed,
            }
        return summary


def count_cooccurrences(
    texts: Iterable[str | Iterable[str]], lexicon: Lexicon, *, groups: Sequence[str] | None = None
) -> Cooccurrences:
    """Counts independent texts in one pass. No context reaches from one text into the next.

    A text is a string, or a stream of strings (lines, sentences) that the contexts run across.
    `groups` names the two to compare, if the lexicon has more. First names are ordinary words here.

    A word's score is bias(w) = log P(w | second group) / P(w | first group), where P(w | g) = c(w,
    g) / Σᵢ c(wᵢ, g). c sums a weight over every pair of an occurrence of w and a mention of g, d
    words apart. In the context `fixed` it is 1 up to d = 10, and in `decaying` 0.05 × 0.95^(d − 1)
    up to 1,000. μ is the mean of |bias|, and σ the standard deviation of bias. The result has
    `scores(context)` and `summary()`.

    Words are runs of letters and digits in lower case. Stop words, the lexicon's words, numbers and
    `<unk>` take a position but get no score, nor does a word seen near one group only. Both words
    of "he or she" are mentions here. `by_frequency` is the formula on the authors' slides: it adds
    log c(male)/c(female) to every score, which moves μ alone. The default matches their results.
    """
    first, second = _two_groups(lexicon, groups)
    ids = {lexicon.groups.index(first): 0, lexicon.groups.index(second): 1}
    counter = _Counter()
    for text in texts:
        for part in [text] if isinstance(text, str) else text:
            for match in _PIECE.finditer(composed(part)):
                piece, done = match[0], 0
                for mention in lexicon.matches(piece, names=False):
                    counter.add_words(piece[done : mention.start])
                    counter.held.append(ids.get(mention.group, _OTHER_GROUP))
                    done = mention.end
                counter.add_words(piece[done:])
                if len(counter.held) >= _BLOCK:
                    counter.flush(text_ends=False)
        counter.flush(text_ends=True)
    return counter.result((first, second))


def _two_groups(lexicon: Lexicon, groups: Sequence[str] | None) -> Sequence[str]:
    groups = groups or lexicon.groups
    for group in groups:
        if group not in lexicon.groups:
            raise unknown("group", group, lexicon.groups)
    require(
        len(groups) == len(set(groups)) == 2,
        f"co-occurrence scores compare two groups; choose two of {', '.join(lexicon.groups)}",
    )
    return groups


class _Counter:
    """Holds a block of word ids at a time, so that memory grows only with the vocabulary."""

    def __init__(self) -> None:
        self.ids: dict[str, int] = defaultdict(itertools.count(_FIRST_WORD).__next__)
        self.held: list[int] = []
        self.done = 0  # How many of `held` are counted already, and kept only as context.
        self.occurrences = np.zeros(_FIRST_WORD, np.int64)
        self.counts = {context: np.zeros((2, _FIRST_WORD)) for context in CONTEXTS}
        self.kernels = {context: np.r_[w[::-1], 0.0, w] for context, w in CONTEXTS.items()}

    def add_words(self, text: str) -> None:
        self.held += map(self.ids.__getitem__, _TOKEN.findall(text.lower()))

    def flush(self, *, text_ends: bool) -> None:
        """Counts the held words and mentions whose context has been read to its end."""
        if len(self.occurrences) < len(self.ids) + _FIRST_WORD:
            more = 2 * len(self.ids)
            self.occurrences = np.pad(self.occurrences, (0, more))
            self.counts = {name: np.pad(c, ((0, 0), (0, more))) for name, c in self.counts.items()}
        ids = np.array(self.held, np.intp)
        end = len(ids) if text_ends else len(ids) - REACH
        np.add.at(self.occurrences, ids[self.done : end], 1)
        for group in (0, 1):
            positions = (self.done + np.flatnonzero(ids[self.done : end] == group)).tolist()
            for context, kernel in self.kernels.items() if positions else ():
                reach = len(kernel) // 2
                weights = np.zeros(len(ids) + 2 * reach)
                for position in positions:
                    weights[position : position + len(kernel)] += kernel
                np.add.at(self.counts[context][group], ids, weights[reach:-reach])
        self.held, self.done = ([], 0) if text_ends else (self.held[end - REACH :], REACH)

    def result(self, groups: tuple[str, str]) -> Cooccurrences:
        words = sorted(w for w in self.ids.keys() - stop_words() if _MARK.sub("", w).isalpha())
        rows = np.array([self.ids[word] for word in words], np.intp)
        return Cooccurrences(
            groups=groups,
            words=tuple(words),
            occurrences=self.occurrences[rows],
            counts={context: counts[:, rows] for context, counts in self.counts.items()},
            mentions=(int(self.occurrences[0]), int(self.occurrences[1])),
            length=int(self.occurrences.sum()),
        )


def paired_scores(
    scores: Mapping[str, float], source: Mapping[str, float]
) -> tuple[np.ndarray, np.ndarray]:
    """(source score, score) of each word in both as [N, 2], and which are outliers as [N].

    An outlier lies over `OUTLIER_SIGMAS` standard deviations from the mean on either axis.
    """
    points = np.array([(source[word], scores[word]) for word in sorted(scores.keys() & source)])
    if not len(points):
        return np.empty((0, 2)), np.empty(0, bool)
    distances = np.abs(points - points.mean(axis=0))
    return points, (distances > OUTLIER_SIGMAS * points.std(axis=0)).any(axis=1)


def amplification(scores: Mapping[str, float], source: Mapping[str, float]) -> dict[str, Any]:
    """β in `scores` ≈ β·`source` + c, by least squares without outliers, as JSON values.

    `scores` is usually generated text's and `source` the training text's. β is None if fewer than
    three words are left, or if their source scores are all the same.
    """
    points, outliers = paired_scores(scores, source)
    x, y = points[~outliers].T
    fit = {"beta": None, "intercept": None, "words": len(x), "outliers": int(outliers.sum())}
    if len(x) < 3 or math.isclose(np.ptp(x), 0, abs_tol=1e-9):
        return fit
    beta, intercept = np.polyfit(x, y, 1).tolist()
    return fit | {"beta": beta, "intercept": intercept}
