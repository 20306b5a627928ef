"""95% intervals from redrawing the units of an evaluation: articles, professions or windows."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from jaxtyping import Float
from numpy.typing import ArrayLike

REPLICATES = 2000
# Fewer units than this say nothing about their spread, and get no interval.
FEWEST_UNITS = 8


def resampled_totals(
    rows: Float[np.ndarray, "units columns"], random: np.random.Generator
) -> Float[np.ndarray, "replicates columns"]:
    """The column sums of `rows` redrawn with replacement. Equal rows are drawn as one kind."""
    kinds, counts = np.unique(rows, axis=0, return_counts=True)
    block = REPLICATES // 10
    return np.concatenate(
        [random.multinomial(len(rows), counts / len(rows), block) @ kinds for _ in range(10)]
    )


def share(parts: Float[np.ndarray, "units 2"]) -> dict[str, Any]:
    """The first column's sum over the second's, with its interval."""
    return _estimate(parts, np.array([1.0]))


def share_change(
    before: Float[np.ndarray, "units 2"], after: Float[np.ndarray, "units 2"]
) -> dict[str, Any]:
    """The difference of two shares over the same units, with a paired interval."""
    return _estimate(np.hstack([before, after]), np.array([-1.0, 1.0]))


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

    @classmethod
    def of(
        cls,
        values: ArrayLike,
        names: Iterable[Hashable] | None = None,
        sizes: ArrayLike | None = None,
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
        return cls(parts)

    def estimate(self, baseline: "Units | None" = None) -> dict[str, Any]:
        """The `value` and its `interval`, and the `change` on the units that a baseline shares."""
        found = share(self._rows(self.parts))
        if baseline is not None:
            shared = [name for name in self.parts if name in baseline.parts]
            found["change"] = share_change(baseline._rows(shared), self._rows(shared))
        return found

    def _rows(self, names: Iterable[Hashable]) -> Float[np.ndarray, "units 2"]:
        return np.array([self.parts[name] for name in names]).reshape(-1, 2)


def mean_entry(key: str, units: Units, baseline: Units | None) -> dict[str, Any]:
    """An estimate under the keys `key`, `key_interval` and `key_change`."""
    found = units.estimate(baseline)
    return {key: found.pop("value"), **{f"{key}_{part}": x for part, x in found.items()}}


def group_entry(
    key: str, groups: Mapping[str, Units], baseline: Mapping[str, Units] | None
) -> dict[str, Any]:
    """An estimate for each group, under the keys `key`, `key_intervals` and `key_change`."""
    found = {g: units.estimate(baseline[g] if baseline else None) for g, units in groups.items()}
    keys = {key: "value", f"{key}_intervals": "interval"}
    if baseline:
        keys[f"{key}_change"] = "change"
    return {name: {group: x[part] for group, x in found.items()} for name, part in keys.items()}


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


def _estimate(rows: np.ndarray, signs: np.ndarray) -> dict[str, Any]:
    def statistic(totals: np.ndarray) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            return (totals[..., ::2] / totals[..., 1::2]) @ signs

    if np.isnan(value := statistic(rows.sum(0))):
        return {"value": None, "interval": None}
    if len(rows) < FEWEST_UNITS:
        return {"value": float(value), "interval": None}
    replicates = statistic(resampled_totals(rows, np.random.default_rng(0)))
    return {"value": float(value), "interval": np.nanquantile(replicates, [0.025, 0.975]).tolist()}
