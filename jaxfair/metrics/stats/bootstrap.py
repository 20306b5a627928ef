"""95% intervals from redrawing the units of an evaluation: articles, professions or windows."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from jaxtyping import Float
from numpy.typing import ArrayLike

REPLICATES = 2000
# Fewer units than this say nothing about their spread, and get no interval.
FEWEST_UNITS = 8
# Replicates that differ by less than this, relative to the figure, differ by rounding alone.
ROUNDING = 1e-9

# The least and the greatest value that a figure can have.
Bounds = tuple[float, float]
SHARE, PERCENT, SIGNED_PERCENT = (0.0, 1.0), (0.0, 100.0), (-100.0, 100.0)
UNBOUNDED = (-math.inf, math.inf)
# A figure, from column sums that may have leading axes.
Statistic = Callable[[np.ndarray], np.ndarray]


def resampled_totals(
    rows: Float[np.ndarray, "units columns"], random: np.random.Generator
) -> Float[np.ndarray, "replicates columns"]:
    """The column sums of `rows` redrawn with replacement. Equal rows are drawn as one kind."""
    kinds, counts = np.unique(rows, axis=0, return_counts=True)
    block = REPLICATES // 10
    return np.concatenate(
        [random.multinomial(len(rows), counts / len(rows), block) @ kinds for _ in range(10)]
    )


def wilson(value: float, units: float, bounds: Bounds) -> list[float] | None:
    """The interval of a `value` on which all of so many `units` agree, so that no redraw differs.

    By Wilson's (1927) interval, the share of units that would differ is at most q = z² / (n + z²).
    Those may lie at either of the `bounds`. The result is [value − q (value − low), value +
    q (high − value)], or None if the bounds leave no room.

    >>> np.round(wilson(1.0, 10, SHARE), 3).tolist()
    [0.722, 1.0]
    """
    square = NormalDist().inv_cdf(0.975) ** 2
    low, high = (value + square / (units + square) * (bound - value) for bound in bounds)
    return [min(low, value), max(high, value)] if high - low > ROUNDING * abs(value) else None


def interval(
    value: float, replicates: np.ndarray, units: float, bounds: Bounds, scale: float = 0
) -> list[float] | None:
    """The central 95% of `replicates` or, if that has no width, `wilson(value, units, bounds)`.

    A difference has a `scale`: the size of its terms, whose rounding errors it has. If all units
    moved alike, one that would not is taken to move as far the other way, as in a sign test.
    """
    low, high = np.nanquantile(replicates, [0.025, 0.975]).tolist()
    if high - low > ROUNDING * max(abs(value), scale):
        return [low, high]
    if abs(value) > ROUNDING * scale > 0:
        bounds = max(bounds[0], value - 2 * abs(value)), min(bounds[1], value + 2 * abs(value))
    return wilson(value, units, bounds)


def ratio(totals: np.ndarray) -> np.ndarray:
    """The statistic of a mean or a share: the first column's sum over the second's."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return totals[..., 0] / totals[..., 1]


def estimate(
    statistic: Statistic, rows: Float[np.ndarray, "units columns"], bounds: Bounds, scale: float = 0
) -> dict[str, Any]:
    """The `value` of `statistic` on the sums of `rows`, and its `interval`, as `interval` has it.

    A figure that is `UNBOUNDED` has no interval if its units all agree.
    """
    if np.isnan(value := float(statistic(rows.sum(0)))):
        return {"value": None, "interval": None}
    if len(rows) < FEWEST_UNITS:
        return {"value": value, "interval": None}
    replicates = statistic(resampled_totals(rows, np.random.default_rng(0)))
    units = int(np.isfinite(statistic(rows)).sum())
    bounds = (value, value) if bounds == UNBOUNDED else bounds
    return {"value": value, "interval": interval(value, replicates, units, bounds, scale)}


def difference(
    statistic: Statistic,
    first: Float[np.ndarray, "units columns"],
    second: Float[np.ndarray, "units columns"],
    bounds: Bounds,
    sign: int = 1,
) -> dict[str, Any]:
    """The estimate of sign × (statistic(second) − statistic(first)), with the units paired.

    A unit can change by as much as the figure's `bounds` are apart or, if it is `UNBOUNDED`, by as
    much as the units seen are.
    """
    width, seen = first.shape[1], statistic(np.vstack([first, second]))
    seen = seen[np.isfinite(seen)] if np.isfinite(seen).any() else np.zeros(1)
    reach, scale = float(np.ptp(seen if bounds == UNBOUNDED else bounds)), float(abs(seen).max())
    reach *= reach > ROUNDING * scale

    def change(both: np.ndarray) -> np.ndarray:
        return sign * (statistic(both[..., width:]) - statistic(both[..., :width])) + 0.0

    return estimate(change, np.hstack([first, second]), (-reach, reach), scale)


def as_parts(values: ArrayLike) -> Float[np.ndarray, "units 2"]:
    """The parts whose share is the mean of `values`."""
    values = np.asarray(values, float)
    return np.stack([values, np.ones_like(values)], axis=1)


@dataclass(frozen=True)
class Units:
    """A share's numerator and denominator, summed within each unit that is redrawn as a whole.

    >>> Units.of([1, 0, 1], names=["nurse", "nurse", "pilot"]).parts["nurse"].tolist()
    [1.0, 2.0]
    """

    parts: Mapping[Hashable, Float[np.ndarray, " 2"]]
    # Unset, values from 0 to 1 are taken for shares, and those of 0 and 100 alone for percentages.
    bounds: Bounds | None = None

    @classmethod
    def of(
        cls,
        values: ArrayLike,
        names: Iterable[Hashable] | None = None,
        sizes: ArrayLike | None = None,
        bounds: Bounds | None = None,
    ) -> "Units":
        """For the mean of `values`, or for their sum over that of `sizes`.

        `names` gives each value's unit. By default each value is one, named by its position.
        """
        rows = as_parts(values)
        if sizes is not None:
            rows[:, 1] = sizes
        parts: dict[Hashable, np.ndarray] = {}
        for name, row in zip(range(len(rows)) if names is None else names, rows, strict=True):
            parts[name] = parts[name] + row if name in parts else row
        return cls(parts, bounds)

    def estimate(self, baseline: "Units | None" = None) -> dict[str, Any]:
        """The `value` and its `interval`, and the `change` on the units that a baseline shares."""
        bounds = self.bounds or _apparent_bounds([self, baseline or self])

        def mean(totals: np.ndarray) -> np.ndarray:
            # A sum of probabilities along sampled texts can pass 1 by chance.
            return np.clip(ratio(totals), *bounds)

        result = estimate(mean, self._rows(self.parts), bounds)
        if baseline is not None:
            shared = [name for name in self.parts if name in baseline.parts]
            result["change"] = difference(mean, baseline._rows(shared), self._rows(shared), bounds)
        return result

    def _rows(self, names: Iterable[Hashable]) -> Float[np.ndarray, "units 2"]:
        return np.array([self.parts[name] for name in names]).reshape(-1, 2)


def mean_entry(key: str, units: Units, baseline: Units | None) -> dict[str, Any]:
    """An estimate under the keys `key`, `key_interval` and `key_change`."""
    parts = units.estimate(baseline)
    return {key: parts.pop("value"), **{f"{key}_{part}": x for part, x in parts.items()}}


def group_entry(
    key: str, groups: Mapping[str, Units], baseline: Mapping[str, Units] | None
) -> dict[str, Any]:
    """An estimate for each group, under the keys `key`, `key_intervals` and `key_change`."""
    each = {g: units.estimate(baseline[g] if baseline else None) for g, units in groups.items()}
    keys = {key: "value", f"{key}_intervals": "interval"}
    if baseline:
        keys[f"{key}_change"] = "change"
    return {name: {group: x[part] for group, x in each.items()} for name, part in keys.items()}


def stored_mean(entry: Mapping[str, Any], key: str) -> dict[str, Any]:
    """What `mean_entry` stored, as an estimate again: `Figure(label, **estimate)`."""
    interval, change = entry.get(f"{key}_interval"), entry.get(f"{key}_change")
    return {"value": entry[key], "interval": interval, "change": change}


def stored_estimate(scores: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of `scores` that `Units.estimate` gave: `Figure(label, **estimate)`."""
    return {key: scores.get(key) for key in ("value", "interval", "change")}


def stored_groups(entry: Mapping[str, Any], key: str) -> dict[str, dict[str, Any]]:
    """What `group_entry` stored, as an estimate for each group."""
    intervals, changes = entry.get(f"{key}_intervals", {}), entry.get(f"{key}_change", {})
    return {
        group: {"value": value, "interval": intervals.get(group), "change": changes.get(group)}
        for group, value in entry[key].items()
    }


def _apparent_bounds(sides: list[Units]) -> Bounds:
    values = ratio(np.vstack([units._rows(units.parts) for units in sides]))
    values = values[~np.isnan(values)]
    if ((values >= 0) & (values <= 1)).all():
        return SHARE
    return PERCENT if np.isin(values, PERCENT).all() else UNBOUNDED
