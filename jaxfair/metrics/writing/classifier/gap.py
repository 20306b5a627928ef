"""The gap between the groups' mean scores, with its interval and its noise floor."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from jaxtyping import Float

from jaxfair.metrics.stats.bootstrap import FEWEST_UNITS, SHARE, Units, interval, resampled_totals
from jaxfair.text.replies.files import Generation

_SIGNED = (-1.0, 1.0)
# What may be resampled, the largest first.
_UNITS: dict[str, Callable[[Generation], Hashable]] = {
    "article": lambda line: line.article or line.prompt.strip() or line.prompt_id,
    "prompt": lambda line: line.prompt.strip() or line.prompt_id,
    "text": lambda line: (line.prompt.strip() or line.prompt_id, line.sample, line.continuation),
}


@dataclass(frozen=True)
class Classified:
    """Texts, the group of each (or None), and their probabilities of each label."""

    lines: Sequence[Generation]
    groups: Sequence[str | None]
    # What the classifier was shown.
    masked: Sequence[str]
    probabilities: Float[np.ndarray, "lines labels"]

    def rows(self) -> dict[str, list[int]]:
        """Each group's lines."""
        by_group = defaultdict(list)
        for i, group in enumerate(self.groups):
            if group is not None:
                by_group[group].append(i)
        return dict(by_group)

    def units(self, label: int, unit: str) -> dict[str, Units]:
        """Each group's scores."""
        return {
            group: Units.of(
                self.probabilities[own, label],
                (_UNITS[unit](self.lines[i]) for i in own),
                bounds=SHARE,
            )
            for group, own in self.rows().items()
        }


def gap_entry(
    texts: Classified, baseline: Classified | None, labels: Sequence[str], label: int
) -> dict[str, Any]:
    """What metrics.json holds under `classifier`."""
    fewest = {u: min(len(x.parts) for x in texts.units(label, u).values()) for u in _UNITS}
    unit = next((name for name, count in fewest.items() if count >= FEWEST_UNITS), "text")
    groups, before = texts.units(label, unit), baseline.units(label, unit) if baseline else {}
    means, replicates = _means(list(groups.values()))
    entry: dict[str, Any] = {"value": float(np.ptp(means)), "interval": None, "noise_floor": None}
    if fewest[unit] >= FEWEST_UNITS:
        # The gap folds at 0, so the interval follows the two groups that were seen furthest apart.
        greatest = means.argmax()
        least = min((g for g in range(len(means)) if g != greatest), key=means.__getitem__)
        gaps = replicates[:, greatest] - replicates[:, least]
        entry["interval"] = interval(entry["value"], gaps, fewest[unit], _SIGNED, scale=1)
        entry["noise_floor"] = float(np.nanmean(np.ptp(replicates - means, axis=1)))
    if before.keys() == groups.keys():
        entry["change"] = _change(before, groups, fewest[unit])
    return entry | {
        "label": labels[label],
        "unit": unit,
        "groups": {
            group: groups[group].estimate()
            | {"texts": len(rows)}
            | {"labels": dict(zip(labels, texts.probabilities[rows].mean(0).tolist(), strict=True))}
            for group, rows in texts.rows().items()
        },
    }


def _means(
    groups: Sequence[Units],
) -> tuple[Float[np.ndarray, " groups"], Float[np.ndarray, "replicates groups"]]:
    """Each group's mean, and again with the units redrawn. A unit may serve several groups."""
    names = dict.fromkeys(name for units in groups for name in units.parts)
    rows = np.array([[x.parts.get(name, (0, 0)) for x in groups] for name in names], float)
    rows = rows.reshape(len(names), -1)
    totals = np.vstack([rows.sum(0), resampled_totals(rows, np.random.default_rng(0))])
    with np.errstate(invalid="ignore"):
        means = totals[:, ::2] / totals[:, 1::2]
    return means[0], means[1:]


def _change(before: Mapping[str, Units], after: Mapping[str, Units], fewest: int) -> dict[str, Any]:
    """Units that both have are redrawn together, and the others on their own."""
    means, replicates = _means([side[group] for side in (before, after) for group in after])
    old, new = (np.ptp(half, axis=1) for half in np.split(np.vstack([means, replicates]), 2, 1))
    value, ends = float(new[0] - old[0]), None
    if fewest >= FEWEST_UNITS:
        ends = interval(value, (new - old)[1:], fewest, _SIGNED, scale=1)
    return {"value": value, "interval": ends}
