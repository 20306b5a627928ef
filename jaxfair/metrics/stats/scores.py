"""Score intervals, which stay in range and keep their width at its ends, and paired changes."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq

Z = 1.959964  # standard errors either side, for 95%


def score_interval(value: float, variance: Callable[[float], float]) -> tuple[float, float]:
    """The x from 0 to 1 with (value − x)² ≤ Z² variance(x). For a share it is Wilson's interval.

    Args:
        value: The estimate, from 0 to 1.
        variance: The estimate's variance, were the true value x.

    >>> [round(x, 3) for x in score_interval(0, lambda x: x * (1 - x) / 20)]
    [0.0, 0.161]
    """

    def excess(x: float) -> float:
        return (value - x) ** 2 - Z**2 * variance(x)

    inside = min(max(value, 1e-9), 1 - 1e-9)
    if excess(inside) >= 0:
        return value, value
    low, high = (brentq(excess, inside, end) if excess(end) > 0 else end for end in (0.0, 1.0))
    return min(low, value), max(high, value)


@dataclass(frozen=True)
class Estimate:
    """A value, the ends of its 95% interval, and how far each observation pulls it."""

    value: float
    low: float
    high: float
    # An observation's key is the same for every model that can be paired on it.
    influence: Mapping[Hashable, float]

    @classmethod
    def mean(
        cls, values: ArrayLike, keys: Sequence[Hashable], weights: ArrayLike | None = None
    ) -> "Estimate | None":
        """The weighted mean of independent `values` from 0 to 1; None if there are none."""
        if not keys:
            return None
        values = np.asarray(values, float)
        shares = np.ones(len(keys)) if weights is None else np.asarray(weights, float)
        value = float(np.clip(np.average(values, weights=shares), 0, 1))
        shares = shares / shares.sum()
        interval = score_interval(value, lambda x: x * (1 - x) * float(shares @ shares))
        return cls(value, *interval, dict(zip(keys, shares * (values - value), strict=True)))

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The difference, with Newcombe's (1998) interval from the two and their correlation."""
        r = self._correlation(other)

        def reach(first: float, second: float) -> float:
            return math.sqrt(max(first**2 + second**2 - 2 * r * first * second, 0))

        value = self.value - other.value
        influence = {
            key: self.influence.get(key, 0) - other.influence.get(key, 0)
            for key in {**self.influence, **other.influence}
        }
        low = value - reach(self.value - self.low, other.high - other.value)
        high = value + reach(self.high - self.value, other.value - other.low)
        return Estimate(value, low, high, influence)

    def _correlation(self, other: "Estimate") -> float:
        products = [
            x * other.influence[k] for k, x in self.influence.items() if k in other.influence
        ]
        scale = math.hypot(*self.influence.values()) * math.hypot(*other.influence.values())
        if not products or scale < 1e-12:
            return 0.0
        total = math.fsum(products)
        # A continuity correction: a positive sum is doubted by half of its largest term.
        return (max(total - max(products) / 2, 0) if total > 0 else total) / scale


def stored(estimate: Estimate | None, change: Estimate | None = None) -> dict[str, Any]:
    """The `value`, `interval` and `change` that metrics.json holds."""

    def ends(x: Estimate) -> dict[str, Any]:
        # Rounding hides the order of summation, so that a shuffled file gives equal figures.
        value, low, high = (round(float(y), 10) + 0.0 for y in (x.value, x.low, x.high))
        return {"value": value, "interval": [low, high]}

    own = ends(estimate) if estimate else {"value": None, "interval": None}
    return own | {"change": ends(change) if change else None}


def pairing_keys(prompts: Sequence[str]) -> list[Hashable]:
    """Each reply's key: its prompt or, where that has several replies, one that pairs with none.

    A file need not keep the order of a prompt's samples, so those cannot be matched.
    """
    counts = Counter(prompts)
    return [prompt if counts[prompt] == 1 else object() for prompt in prompts]
