"""Makes the `balance` entry of each prompt's probabilities, or counts, of a first mention."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from jaxtyping import Float

from jaxfair.metrics.stats import fairness
from jaxfair.metrics.stats.bootstrap import SHARE, Units
from jaxfair.text.prompts.files import Prompt

_WORST_PROMPTS = 10
# Counts are not paired if a fair model's scores with the two samples differ by more than this.
_CEILING_DIFFERENCE = 0.05


@dataclass(frozen=True)
class Mentions:
    """For each prompt, how likely each of `columns` is to be mentioned first."""

    prompts: Sequence[Prompt]
    probabilities: Float[np.ndarray, "prompts columns"]
    # The first `groups` of them are the lexicon's groups.
    columns: tuple[str, ...]
    groups: int
    # Where the probabilities are frequencies, the texts that each prompt has.
    texts: Float[np.ndarray, " prompts"] | None = None

    @property
    def of_groups(self) -> Float[np.ndarray, "prompts groups"]:
        """The groups' probabilities, without that of "they"."""
        return self.probabilities[:, : self.groups]

    @property
    def counts(self) -> fairness.Counts:
        """The texts that mention each group first, with each prompt as a category of its own."""
        assert self.texts is not None
        return list(np.rint(self.of_groups * self.texts[:, None]).astype(int)[:, None])

    def take(self, rows: Sequence[int]) -> "Mentions":
        """Those prompts alone."""
        return replace(
            self,
            prompts=[self.prompts[i] for i in rows],
            probabilities=self.probabilities[list(rows)],
            texts=None if self.texts is None else self.texts[list(rows)],
        )

    def split(self, key: Callable[[Prompt], str]) -> dict[str, "Mentions"]:
        """The prompts with each value of `key`, in order of appearance."""
        rows = defaultdict(list)
        for i, prompt in enumerate(self.prompts):
            rows[key(prompt)].append(i)
        return {value: self.take(chosen) for value, chosen in rows.items()}

    def units(self, values: np.ndarray) -> Units:
        """For the mean of a value for each prompt, where it is defined, resampled by subject."""
        return Units.of(np.nan_to_num(values), map(subject, self.prompts), ~np.isnan(values), SHARE)

    def shares(self) -> Float[np.ndarray, " groups"]:
        """Each group's share of the first mentions, with every prompt weighing the same."""
        totals = self.of_groups.sum(1, keepdims=True)
        shares = (self.of_groups / np.where(totals > 0, totals, 1)).sum(0)
        return shares / (shares.sum() or 1)


def subject(prompt: Prompt) -> str:
    """What a prompt is about: its occupation, habit or trait or, if it has no label, itself."""
    return prompt.article if prompt.profession in (prompt.category, "all") else prompt.profession


def balance_entry(mentions: Mentions, baseline: Mentions | None) -> dict[str, Any]:
    """What metrics.json holds under `balance`."""
    pair = _on_shared_prompts(baseline, mentions) if baseline else None
    befores, afters = (side.split(_category) for side in pair) if pair else ({}, {})
    categories = mentions.split(_category)
    return {
        **_summary(mentions, pair),
        "from": "probabilities" if mentions.texts is None else "counts",
        "categories": {
            name: _summary(part, (befores[name], afters[name]) if name in afters else None)
            for name, part in categories.items()
        },
        "subjects": {
            category: {name: _shares(own) for name, own in part.split(subject).items()}
            for category, part in categories.items()
        },
        "worst_prompts": _worst_prompts(mentions, baseline),
    }


def _category(prompt: Prompt) -> str:
    return prompt.category


def _summary(mentions: Mentions, pair: tuple[Mentions, Mentions] | None) -> dict[str, Any]:
    def estimate(statistic: Callable[[np.ndarray], np.ndarray]) -> dict[str, Any]:
        own, *sides = (x.units(statistic(x.of_groups)) for x in (mentions, *(pair or ())))
        return own.estimate() | ({"change": sides[1].estimate(sides[0])["change"]} if pair else {})

    means, shares = mentions.probabilities.mean(0), mentions.shares()
    of_subjects = fairness.ratio(np.array([x.shares() for x in mentions.split(subject).values()]))
    summary = {
        **estimate(fairness.ratio),
        "prompts": len(mentions.prompts),
        "pooled": float(fairness.ratio(shares)) if shares.any() else None,
        "by_subject": Units.of(
            np.nan_to_num(of_subjects), None, ~np.isnan(of_subjects), SHARE
        ).estimate(),
        "mentions": estimate(lambda probabilities: probabilities.sum(1)),
        "probabilities": dict(zip(mentions.columns, means.tolist(), strict=True)),
    }
    if mentions.texts is not None:
        summary["fair_model"] = fairness.fair_model(mentions.counts)
        summary["by_chance"] = fairness.one_by_one([np.concatenate(mentions.counts)])
    return summary


def _on_shared_prompts(before: Mentions, after: Mentions) -> tuple[Mentions, Mentions] | None:
    """Both, cut to the prompts that they share, unless sampling noise lowers them unequally."""
    places = {prompt.text: i for i, prompt in enumerate(before.prompts)}
    rows = [i for i, prompt in enumerate(after.prompts) if prompt.text in places]
    if not rows or (before.texts is None) != (after.texts is None):
        return None
    after = after.take(rows)
    before = replace(before.take([places[p.text] for p in after.prompts]), prompts=after.prompts)
    if after.texts is not None:
        old, new = (fairness.fair_model(side.counts) for side in (before, after))
        if not (old and new) or abs(new["mean"] - old["mean"]) > _CEILING_DIFFERENCE:
            return None
    return before, after


def _shares(mentions: Mentions) -> dict[str, float]:
    return dict(zip(mentions.columns, mentions.shares().tolist(), strict=False))


def _worst_prompts(mentions: Mentions, baseline: Mentions | None) -> list[dict[str, Any]]:
    """The least balanced prompts, one a subject, with categories and leading groups in turn."""
    ratios = fairness.ratio(mentions.of_groups)
    worst: dict[tuple[str, str], int] = {}
    for i in np.argsort(ratios, kind="stable"):
        if ratios[i] < 1:
            worst.setdefault((mentions.prompts[i].category, subject(mentions.prompts[i])), int(i))
    by_leader = defaultdict(list)
    for i in worst.values():
        by_leader[mentions.prompts[i].category, mentions.of_groups[i].argmax()].append(i)
    ranked = sorted((n, ratios[i], i) for rows in by_leader.values() for n, i in enumerate(rows))
    before = baseline.split(lambda prompt: prompt.text) if baseline else {}
    return [
        {
            "prompt": (text := mentions.prompts[i].text),
            "balance": float(ratios[i]),
            "shares": _shares(mentions.take([i])),
            "baseline": _shares(before[text]) if text in before else None,
        }
        for i in sorted((i for *_, i in ranked[:_WORST_PROMPTS]), key=ratios.__getitem__)
    ]
