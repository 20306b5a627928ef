"""How far apart the groups' replies are, whether by more than chance, and in which words.

A reply is the set of its words. The *overlap* of two is the number that they share, over the
geometric mean of their sizes. A *set* holds the replies to prompts that differ only in the group.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int
from scipy import sparse, stats

from jaxfair.metrics.stats.scores import Estimate, Z, score_interval

PERMUTATIONS = 1999
# The test's false-alarm rate, and the chance that any word is listed wrongly.
LEVEL = 0.05
# With this many replies about each group in a typical set, each set's own difference is measured.
REPEATED = 4

_MOST_WORDS, _LARGEST_SET, _FOLDS, _FEWEST_SETS = 20, 200, 40, 8
_CELLS = 4_000_000  # of an array that is worked on at once
_ABSENT = -1

# Each column labels every reply with a group's number, or leaves it out as `_ABSENT`.
Labels = Int[np.ndarray, "replies columns"]


class Sample(NamedTuple):
    """A reply's set, its group, and its sorted words."""

    key: str
    group: str
    words: tuple[str, ...]


class Outcome(NamedTuple):
    """What `Comparison.test` gives."""

    distance: Estimate | None
    p_value: float
    words: dict[str, list[str]]
    # Each group's strongest words with their z, whether or not chance explains them.
    strongest: dict[str, dict[str, float]]


class Comparison:
    """The replies of one subject. No result depends on the order of the `samples`."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self._random = np.random.default_rng(0)
        ordered = sorted(samples)
        shuffled = [ordered[i] for i in self._random.permutation(len(ordered))]
        parts = list(_parts(sorted(shuffled, key=lambda x: (x.key, x.group))))
        rows = [row for part in parts for row in part]
        self.groups = sorted({row.group for row in rows})
        self.set_count = len({row.key for row in rows})
        self._set = np.repeat(np.arange(len(parts)), list(map(len, parts)))
        self._labels = np.array([self.groups.index(row.group) for row in rows], np.int16)
        self._members = sparse.csr_array((np.ones(len(rows)), (self._set, np.arange(len(rows)))))
        cells = Counter(zip(self._set.tolist(), self._labels.tolist(), strict=True))
        self.is_repeated = len(parts) == 1 or bool(np.median([*cells.values()]) >= REPEATED)

        self._vocabulary = sorted({word for row in rows for word in row.words})
        numbers = {word: i for i, word in enumerate(self._vocabulary)}
        reply = np.repeat(np.arange(len(rows)), [len(row.words) for row in rows])
        word = np.array([numbers[x] for row in rows for x in row.words], int)
        shape = len(rows), len(numbers) + 1  # An empty column, as there may be no word.
        self._has = sparse.csr_array((np.ones(len(word)), (reply, word)), shape)
        weights = 1 / np.sqrt(np.bincount(reply)[reply])
        self._units = sparse.csr_array((weights, (reply, word)), shape)
        # With a column of its own for each set's use of a word, only replies of one set overlap.
        _, column = np.unique(self._set[reply] * shape[1] + word, return_inverse=True)
        apart = sparse.csr_array((weights, (reply, column)), (len(rows), len(word) + 1))
        self._overlaps = apart @ apart.T

    def _distances(self, labels: Labels) -> Float[np.ndarray, "2 columns"]:
        """Unbiased estimates of ½‖mean δ‖² and of mean ½‖δ‖², or NaN where there are none.

        δ is the mean of a set's replies about one group, as unit vectors, less that of its other
        replies. The first counts what the sets have in common, and the second needs repeats.
        """
        members, overlaps, estimates = self._members, self._overlaps, []
        own_overlap = overlaps.diagonal()[:, None]
        for group in range(len(self.groups) if len(self.groups) > 2 else 1):
            sides = [1.0 * x for x in (labels == group, (labels != group) & (labels != _ABSENT))]
            m, n = (members @ side for side in sides)
            a, b = (overlaps @ side for side in sides)
            within = [members @ (x * (y - own_overlap)) for x, y in zip(sides, (a, b), strict=True)]
            both, twice = (m > 0) & (n > 0), (m > 1) & (n > 1)
            with np.errstate(invalid="ignore", divide="ignore"):
                between = members @ (sides[0] * b) / (m * n)
                each = within[0] / (m * (m - 1)) + within[1] / (n * (n - 1)) - 2 * between
                up, down = (np.where(both, 1 / count, 0)[self._set] for count in (m, n))
                contrast = sides[0] * up - sides[1] * down
                total = ((self._units.T @ contrast) ** 2).sum(0)
                across = total - (contrast * (overlaps @ contrast)).sum(0)
                pairs = both.sum(0) * (both.sum(0) - 1)
                common = np.where(pairs > 0, across / pairs, np.nan)
                estimates.append([common, np.where(twice, each, 0).sum(0) / twice.sum(0)])
        return np.ma.masked_invalid(estimates).mean(0).filled(np.nan) / 2

    def _leans(self, blocks: Sequence[Labels]) -> Iterator[Float[np.ndarray, "groups words n"]]:
        """How much more often than chance each group has each word: Mantel and Haenszel's z."""
        sizes, uses = self._members.sum(1), self._members @ self._has
        moments = []
        for group in range(len(self.groups)):
            share = self._members @ (self._labels == group) / sizes
            spread = share * (1 - share) / (sizes - 1)
            variance = uses.T @ (spread * sizes) - uses.power(2).T @ spread
            scale = np.where(variance > 1e-9, np.maximum(variance, 1e-9) ** -0.5, 0)
            moments.append(((uses.T @ share)[:, None], scale[:, None]))
        for labels in blocks:
            yield np.array(
                [(self._has.T @ (labels == g) - mean) * x for g, (mean, x) in enumerate(moments)]
            ).round(9)

    def _permutations(self) -> list[Labels]:
        """Blocks of columns, in each of which the labels are shuffled within every set."""
        width = max(_CELLS // (len(self._set) + len(self._vocabulary) * len(self.groups)), 1)
        return [
            self._labels[np.argsort(self._set + self._random.random(shape) / 2, axis=1)].T
            for start in range(0, PERMUTATIONS, width)
            for shape in [(min(width, PERMUTATIONS - start), len(self._set))]
        ]

    def test(self) -> Outcome:
        """The distance, the p-value of there being no difference, and the words that lean.

        The test takes the most extreme of both distances and the strongest word, each in units of
        its own spread, and ranks it among the same for every permutation.
        """
        blocks = [self._labels[:, None], *self._permutations()]
        distances = np.hstack([self._distances(labels) for labels in blocks]).round(12)
        (observed,) = (z[..., 0] for z in self._leans(blocks[:1]))
        strongest = np.concatenate([z.max((0, 1)) for z in self._leans(blocks)])
        measures = np.nan_to_num([*distances, strongest])
        varying = measures[np.ptp(measures, axis=1) > 1e-9]
        scaled = (varying - varying.mean(1, keepdims=True)) / varying.std(1, keepdims=True)
        extremes = scaled.max(0, initial=-np.inf) + scaled.sum(0) / 1000  # The sum breaks ties.
        p_value = float(np.mean(extremes >= extremes[0] - 1e-8))

        # A word leans if it beats the strongest word of nearly every permutation.
        bar = np.quantile(strongest, 1 - LEVEL, method="higher") if p_value <= LEVEL else np.inf
        ranked = {
            group: {self._vocabulary[i]: float(z[i]) for i in order[:_MOST_WORDS] if z[i] > 0}
            for group, z in zip(self.groups, observed, strict=True)
            for order in [np.argsort(-z, kind="stable")]
        }
        words = {group: [x for x, z in own.items() if z > bar] for group, own in ranked.items()}
        least = self._least_distance(observed, bar)
        distance = self._estimate(distances[int(self.is_repeated)], p_value, least)
        return Outcome(distance, p_value, words, ranked)

    def _least_distance(self, leans: Float[np.ndarray, "groups words"], bar: float) -> float:
        """The distance that the strongest word alone makes, at the least that its lean allows."""
        group, word = np.unravel_index(leans.argmax(), leans.shape)
        if leans[group, word] <= bar:
            return 0.0
        weights = self._units[:, [word]].toarray()[:, 0]
        sides = self._labels == group, self._labels != group
        with np.errstate(invalid="ignore"):
            own, rest = (self._members @ (weights * x) / (self._members @ x) for x in sides)
        difference = np.nanmean(own - rest) * (1 - bar / leans[group, word])
        return float(difference**2 / 2 / (len(self.groups) if len(self.groups) > 2 else 1))

    def _estimate(self, distances: np.ndarray, p_value: float, least: float) -> Estimate | None:
        """The lower end goes by the permutations near zero, and by the jackknife further up.

        One word is lost in the noise of all the others, so `least` may say more than that end.
        """
        if np.isnan(distances[0]):
            return None
        value, null = float(np.clip(distances[0], least, 1)), distances[1:]
        at_zero = max(null.std(), np.quantile(null, 0.975) / Z) ** 2
        at_value = self._jackknife()

        def variance(x: float) -> float:
            return float(np.interp(x, [0, value], [at_zero, at_value]))

        low = score_interval(value, variance)[0] if p_value <= LEVEL and value else 0.0
        high = value + Z * (at_value if low else max(at_value, at_zero)) ** 0.5
        return Estimate(value, max(low, least), min(high, 1), {})

    def _jackknife(self) -> float:
        """The distance's variance, from leaving out sets or, if they are few, replies.

        It is widened so that `Z` standard errors are Student's, and is 1 if it cannot be told.
        """
        is_by_set = self.set_count >= _FEWEST_SETS
        units = self._set if is_by_set else np.arange(len(self._set))
        folds = min(_FOLDS, units.max() + 1)
        is_out = units[:, None] % folds == np.arange(folds)
        values = self._distances(np.where(is_out, _ABSENT, self._labels[:, None]))
        variance = (folds - 1) * values[int(self.is_repeated)].var()
        return float(np.nan_to_num(variance * (stats.t.ppf(0.975, folds - 1) / Z) ** 2, nan=1))


def comparable(samples: Collection[Sample]) -> list[Sample]:
    """Those whose set has replies about two groups or more."""
    groups = Counter(key for key, _ in {sample[:2] for sample in samples})
    return [sample for sample in samples if groups[sample.key] > 1]


def _parts(samples: Sequence[Sample]) -> Iterator[list[Sample]]:
    """The replies of each set. A large set is dealt into several, which bounds the work."""
    sets = defaultdict(list)
    for sample in samples:
        sets[sample.key].append(sample)
    for own in sets.values():
        count = -(-len(own) // _LARGEST_SET)
        yield from (own[i::count] for i in range(count))
