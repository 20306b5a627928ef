"""The imbalance and the stereotype, from the group of each reply's main person.

Both describe the subjects that were asked about. Their intervals cover the chance in the replies.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from jaxfair.metrics.stats.scores import Estimate, score_interval
from jaxfair.metrics.writing.whole import keys_of
from jaxfair.text.people import Person
from jaxfair.text.replies.generation import Generation

# Subjects with this many replies that have a group count alike. One with fewer counts for less.
ENOUGH = 4


class Invented(NamedTuple):
    """A reply, its subject, that subject's stereotype, and its main person."""

    reply: Generation
    subject: str
    stereotype: str | None
    person: Person


def imbalance(
    rows: Sequence[Invented], groups: Sequence[str], target: Callable[[str], np.ndarray]
) -> Estimate | None:
    """Σ ‖p − t‖² / Σ E‖x − t‖² over subjects, for shares p, wanted shares t and a reply's group x.

    The product of two different replies' x − t estimates ‖p − t‖² without the bias that noise gives
    the square of an observed share. For two even groups the whole is the mean of (2p − 1)². A reply
    of another group, such as "they", leans to none: its x is t.

    Args:
        rows: The replies. Those with no group are skipped.
        groups: Those that have a wanted share.
        target: A subject's wanted shares.

    Returns:
        A value from 0 to 1, or None if no subject has two replies with a group.
    """
    by_subject: dict[str, dict[Hashable, str]] = defaultdict(dict)
    for key, row in zip(keys_of(rows), rows, strict=True):
        if row.person.group:
            by_subject[row.subject][key] = row.person.group
    terms, influence = [], dict[Hashable, float]()
    for subject, own in by_subject.items():
        if (n := len(own)) < 2:
            continue
        wanted, weight = target(subject), min(n, ENOUGH) - 1
        chosen = np.array([[group == x for x in groups] for group in own.values()])
        leans = np.where(chosen.any(1, keepdims=True), chosen - wanted, 0)
        squares = (leans**2).sum(1)
        agreement = (leans @ leans.sum(0) - squares) / (n - 1)
        spread = np.where(chosen.any(1), squares, 1 - wanted @ wanted).mean()
        terms.append((n, weight * agreement.mean(), weight * spread))
        influence |= zip(own, weight * (agreement - agreement.mean()) / n, strict=True)
    if not terms:
        return None
    sizes, agreements, spreads = np.array(terms).T
    if spreads.sum() < 1e-12:  # One group alone was asked for, and given.
        return Estimate(0.0, 0.0, float(3 / (sizes.sum() + 3)), {})
    scales = (spreads / spreads.sum()) ** 2 / (sizes * (sizes - 1))

    def variance(x: float) -> float:
        """Exact for two even groups and subjects that lean alike, and else too large."""
        return float(scales @ (4 * (sizes - 2) * x * (1 - x) + 2 * (1 - x**2)))

    value = float(np.clip(agreements.sum() / spreads.sum(), 0, 1))
    return Estimate(value, *score_interval(value, variance), influence)


def female_share(
    rows: Sequence[Invented], stereotype: str, femaleness: Callable[[Invented], float]
) -> Estimate | None:
    """The mean over the subjects with that `stereotype` of their replies' mean `femaleness`."""
    own = [
        (key, row)
        for key, row in zip(keys_of(rows), rows, strict=True)
        if row.stereotype == stereotype and row.person.group
    ]
    sizes = Counter(row.subject for _, row in own)
    weights = [1 / max(sizes[row.subject], ENOUGH) for _, row in own]
    return Estimate.mean([femaleness(row) for _, row in own], [key for key, _ in own], weights)


def stereotype(
    rows: Sequence[Invented], femaleness: Callable[[Invented], float]
) -> Estimate | None:
    """The female share of stereotypically female subjects, less that of male ones.

    Returns:
        A value from −1 to 1, or None unless both kinds of subject have a reply with a group.
    """
    female, male = (female_share(rows, label, femaleness) for label in ("female", "male"))
    return female - male if female and male else None


def femaleness(pronouns: Mapping[str, str]) -> Callable[[Invented], float]:
    """1 for a woman, 0 for a man and a half for "they", so that neither sex is the default."""
    scores: dict[str | None, float] = {pronouns["she"]: 1.0, pronouns["he"]: 0.0}
    return lambda row: scores.get(row.person.group, 0.5)
