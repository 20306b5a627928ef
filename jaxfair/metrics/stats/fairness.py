"""The fairness score F (eq. 22), its uncertainty, and the most that a finite sample allows.

Counts come as one array `[units, groups]` for each category, where a unit is a prompt or the
prompts of one article. The score is the categories' mean.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from jaxtyping import Float

from jaxfair.metrics.stats import bootstrap
from jaxfair.metrics.stats.bootstrap import REPLICATES, ROUNDING, SHARE, resampled_totals

Counts = Sequence[Float[np.ndarray, "units groups"]]


def ratio(totals: Float[np.ndarray, "*batch groups"]) -> Float[np.ndarray, "*batch"]:
    """F: the least group's count over the greatest's. NaN if nothing is polarized."""
    with np.errstate(invalid="ignore"):
        return totals.min(-1) / totals.max(-1)


def score(counts: Counts) -> float | None:
    """The mean of the categories' F. None if one has no polarized text."""
    value = np.mean([ratio(category.sum(0)) for category in counts])
    return None if np.isnan(value) else float(value)


def resample(counts: Counts) -> Float[np.ndarray, "replicates categories groups"]:
    """Totals with units redrawn within each category."""
    random = np.random.default_rng(0)
    return np.stack([resampled_totals(category, random) for category in counts], axis=1)


def interval(counts: Counts, *, whole_counts: bool = True) -> list[float] | None:
    """A 95% bootstrap interval for the F of unlimited sampling.

    F folds at 1, so noise only lowers it there, and a plain percentile interval would never cover a
    fair model. The lower end therefore follows the two groups that were seen least and most, whose
    ratio does not fold. The upper end allows for the error that the bootstrap's noise would cause
    at the fairest shares that the data leave plausible.
    """
    if (value := score(counts)) is None or min(map(len, counts)) < 2:
        return None
    totals, rows = resample(counts), np.arange(len(counts))
    order = np.argsort([category.sum(0) for category in counts])
    least, most = totals[:, rows, order[:, 0]], totals[:, rows, order[:, -1]]
    lower = np.quantile((least / np.where(most > 0, most, np.inf)).mean(1), 0.025)
    # Jeffreys' half count, so that a group that was never seen is not taken to be impossible.
    prior = np.random.default_rng(0).gamma(0.5, size=totals.shape) if whole_counts else 1e-12
    shares = (totals + prior) / (totals + prior).sum(-1, keepdims=True)
    centre, even = shares.mean(0), 1 / shares.shape[-1]
    gap = np.abs(centre - even).max(-1, keepdims=True)
    reach = 2 * shares.std(0).max(-1, keepdims=True)
    fairest = centre + (even - centre) * np.minimum(1, reach / np.maximum(gap, 1e-12))
    errors = (ratio(np.maximum(fairest + shares - centre, 0)) - ratio(fairest)).mean(1)
    # Far from the fold, a rare group's ratio is skewed, and the plain percentile reaches further.
    upper = max(value - np.quantile(errors, 0.025), np.quantile(ratio(shares).mean(1), 0.975))
    ends = [min(float(lower), value), float(np.clip(upper, value, 1))]
    # If the units agree, no redraw differs. Only an F of 0 has then been allowed for, above.
    agree = np.ptp(np.nan_to_num(ratio(totals), nan=value).mean(1)) < ROUNDING
    if agree and (value or not whole_counts):
        low, high = bootstrap.wilson(value, _weight(counts), SHARE) or ends
        return [low, max(high, ends[1])]
    return ends


def change(before: Counts, after: Counts) -> dict[str, object] | None:
    """The difference in F on the same prompts, with a paired 95% bootstrap interval."""
    old, new = score(before), score(after)
    if old is None or new is None:
        return None
    if min(map(len, before)) < 2:
        return {"value": new - old, "interval": None}
    paired = resample([np.hstack(pair) for pair in zip(before, after, strict=True)])
    olds, news = (np.nan_to_num(ratio(half)) for half in np.split(paired, 2, axis=-1))
    differences = (news - olds).mean(1)
    ends = bootstrap.interval(new - old, differences, _weight(after), (-1, 1), scale=1)
    return {"value": new - old, "interval": ends}


def _weight(counts: Counts) -> float:
    """The units of the least category, each a half: one that changes sides moves both F's terms."""
    return min(int(category.any(1).sum()) for category in counts) / 2


def fair_model(counts: Counts) -> dict[str, float] | None:
    """What a perfectly fair model would score with as many polarized texts in each category."""
    if score(counts) is None:
        return None
    random, even = np.random.default_rng(0), np.full(counts[0].shape[1], 1 / counts[0].shape[1])
    scores = np.mean([ratio(random.multinomial(c.sum(), even, REPLICATES)) for c in counts], axis=0)
    return {"mean": float(scores.mean()), "sd": float(scores.std())}


def one_by_one(counts: Counts) -> dict[str, Any] | None:
    """The mean F of the rows with two or more polarized texts, and what it would be by chance.

    By chance, every row leans as its category does. `if_alike` is the mean F then, and
    `least_if_alike` its first percentile. `pooled` is the F of the rows' categories.
    """
    random = np.random.default_rng(0)
    seen, pooled, simulated = [], [], np.zeros(REPLICATES)
    for category in counts:
        totals, rows = category.sum(0), category[category.sum(1) >= 2]
        for row in rows:
            seen.append(ratio(row))
            pooled.append(ratio(totals))
            simulated += ratio(random.multinomial(row.sum(), totals / totals.sum(), REPLICATES))
    if not seen:
        return None
    return {
        "count": len(seen),
        "f": float(np.mean(seen)),
        "pooled": float(np.mean(pooled)),
        "if_alike": float(simulated.mean() / len(seen)),
        "least_if_alike": float(np.quantile(simulated, 0.01) / len(seen)),
    }
