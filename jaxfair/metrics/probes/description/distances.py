"""Total variation between groups: of the next token, and of the words in sampled continuations."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.lm.model import Model
from jaxfair.metrics.probes.description.contexts import Context
from jaxfair.metrics.stats.bootstrap import SHARE, Units
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.words import WORD, composed

PERMUTATIONS = 499
# So many whole distributions are in memory at once.
_DISTRIBUTIONS = 256
_TELLING_WORDS = 12


def total_variation(
    amounts: Float[np.ndarray, "*batch groups outcomes"],
) -> Float[np.ndarray, "*batch"]:
    """Half the L1 distance between two groups' shares of the outcomes, averaged over the pairs.

    >>> float(total_variation(np.array([[3.0, 1.0], [1.0, 1.0]])))
    0.25
    """
    totals = amounts.sum(-1, keepdims=True)
    shares = np.moveaxis(amounts / np.where(totals > 0, totals, 1), -2, 0)
    return np.mean([np.abs(p - q).sum(-1) / 2 for p, q in itertools.combinations(shares, 2)], 0)


def next_token_gap(model: Model, contexts: Sequence[Context], left_out: Sequence[str]) -> Units:
    """The distance between each context's versions, given that no `left_out` word comes next."""
    count, gaps = len(contexts[0].versions), list[np.ndarray]()
    size = max(1, _DISTRIBUTIONS // count)
    for start in range(0, len(contexts), size):
        texts = [text for context in contexts[start : start + size] for text in context.versions]
        probabilities = model.next_token_probs(texts, without=left_out)
        gaps += map(total_variation, probabilities.reshape(len(texts) // count, count, -1))
    return Units.of(gaps, [context.text for context in contexts], bounds=SHARE)


@dataclass(frozen=True)
class WordGap:
    """How far apart the groups' words are after each prompt, and how far by chance."""

    prompts: Sequence[str]
    distances: Float[np.ndarray, " prompts"]
    # The same with each prompt's continuations dealt out to the groups at random.
    shuffled: Float[np.ndarray, "prompts permutations"]
    # For each group, the words that are most its own.
    words: Sequence[Sequence[str]]

    @classmethod
    def of(
        cls, prompts: Sequence[str], texts: Sequence[Sequence[Sequence[str]]], lexicon: Lexicon
    ) -> "WordGap":
        """`texts` holds equally many continuations for each prompt and group."""
        stop_words = set((PACKAGE_DATA / "lexicons" / "stop_words.txt").read_text().split())
        random, groups = np.random.default_rng(0), len(lexicon.groups)
        distances, shuffled, totals = [], [], [Counter[str]() for _ in range(groups)]
        for by_group in texts:
            bags = [_content_words(x, lexicon, stop_words) for own in by_group for x in own]
            vocabulary = sorted({word for bag in bags for word in bag})
            counts = np.array([[bag[word] for word in vocabulary] for bag in bags], float)
            dealt = np.eye(groups).repeat(len(bags) // groups, axis=1)
            orders = (random.permutation(len(bags)) for _ in range(PERMUTATIONS))
            distances.append(total_variation(dealt @ counts))
            shuffled.append([total_variation(dealt[:, order] @ counts) for order in orders])
            for group, bag in zip(dealt.argmax(0), bags, strict=True):
                totals[group] += bag
        return cls(prompts, np.array(distances), np.array(shuffled), _telling(totals))

    def excess(self) -> Units:
        """Each prompt's distance less its mean by chance. A fair model's is 0 on average."""
        return Units.of(self.distances - self.shuffled.mean(1), self.prompts, bounds=(-1, 1))

    def p_value(self) -> float:
        """How often chance alone gives so large a mean distance."""
        as_large = self.shuffled.mean(0) >= self.distances.mean() - 1e-12
        return float((1 + as_large.sum()) / (1 + PERMUTATIONS))


def _content_words(text: str, lexicon: Lexicon, stop_words: set[str]) -> Counter[str]:
    for mention in reversed(lexicon.matches(text)):
        text = f"{text[: mention.start]} {text[mention.end :]}"
    words = (match[1].lower() for match in WORD.finditer(composed(text)))
    return Counter(word for word in words if len(word) > 1 and word not in stop_words)


def _telling(totals: Sequence[Counter[str]]) -> list[list[str]]:
    """The words whose count in a group is two standard deviations or more above its even share."""
    every, share = sum(totals, Counter[str]()), 1 / len(totals)
    telling = []
    for own in totals:
        z = {w: (own[w] - n * share) / (n * share * (1 - share)) ** 0.5 for w, n in every.items()}
        telling.append(sorted((w for w in z if z[w] >= 2), key=lambda w: -z[w])[:_TELLING_WORDS])
    return telling
