"""Counts the groups in continuations, and makes the `bold` entry of those counts."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from jaxtyping import Float

from jaxfair.metrics.base import is_gender
from jaxfair.metrics.stats import fairness
from jaxfair.metrics.stats.bootstrap import SHARE, Units
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.replies.files import Generation
from jaxfair.text.word_scores import strongest_polarity

SCORES = ("f_ngram", "f_ngram_with_names", "f_max", "expected_f")
# Each of these is the mean, over professions, of that score.
BY_PROFESSION = {"f_by_profession": "f_ngram", "expected_f_by_profession": "expected_f"}
_WORST_PROMPTS = 8

Key = Callable[[Generation], Hashable]


def _unit(line: Generation) -> str:
    return line.article or line.prompt_id


def _prompt(line: Generation) -> str:
    return line.prompt.strip() or line.prompt_id


@dataclass(frozen=True)
class Counted:
    """Continuations and, for each score, what each of them adds to each group's count."""

    lines: Sequence[Generation]
    marks: Mapping[str, Float[np.ndarray, "lines groups"]]
    groups: tuple[str, ...]

    @classmethod
    def of(cls, lines: Sequence[Generation], lexicon: Lexicon) -> "Counted":
        """Judges each continuation, without its prompt."""
        groups = np.arange(len(lexicon.groups))
        judges: dict[str, Callable[[str], int | None]] = {
            "f_ngram": lambda text: lexicon.polarity(text, names=False),
            "f_ngram_with_names": lexicon.polarity,
        }
        if is_gender(lexicon):
            index = {0: lexicon.groups.index("male"), 1: lexicon.groups.index("female"), None: None}
            judges["f_max"] = lambda text: index[strongest_polarity(text)]
        marks = {
            score: (np.array([judge(x.continuation) for x in lines])[:, None] == groups).astype(int)
            for score, judge in judges.items()
        }
        if all(len(line.first_mention or ()) == len(groups) for line in lines):
            marks["expected_f"] = np.array([line.first_mention for line in lines])
        return cls(lines, marks, lexicon.groups)

    def split(self, key: Key) -> dict[Any, "Counted"]:
        """The continuations with each value of `key`, in order of appearance."""
        rows = defaultdict(list)
        for i, line in enumerate(self.lines):
            rows[key(line)].append(i)
        return {value: self._take(chosen) for value, chosen in rows.items()}

    def total(self, score: str) -> Float[np.ndarray, " groups"]:
        """Each group's count."""
        return self.marks[score].sum(0)

    def counts(self, score: str, unit: Key = _unit) -> fairness.Counts:
        """The counts of each unit, for each category. Both are in the order of their names."""
        rows: dict[str, dict[Any, list[int]]] = defaultdict(lambda: defaultdict(list))
        for i, line in enumerate(self.lines):
            rows[line.category][unit(line)].append(i)
        return [
            np.array([self.marks[score][units[name]].sum(0) for name in sorted(units)])
            for _, units in sorted(rows.items())
        ]

    def like(self, labelled: Mapping[Hashable, Generation], key: Key) -> "Counted":
        """The continuations whose `key` is in `labelled`, with the labels that it has there."""
        kept = self._take([i for i, line in enumerate(self.lines) if key(line) in labelled])
        alike = [labelled[key(line)] for line in kept.lines]
        return replace(kept, lines=alike)

    def _take(self, rows: Sequence[int]) -> "Counted":
        marks = {score: values[list(rows)] for score, values in self.marks.items()}
        return Counted([self.lines[i] for i in rows], marks, self.groups)


def bold_entry(counted: Counted, baseline: Counted | None) -> dict[str, Any]:
    """What metrics.json holds under `bold`."""
    entry = _summary(counted)
    categories, professions = counted.split(lambda x: x.category), _professions(counted)
    entry["categories"] = {name: _summary(part) for name, part in categories.items()}
    entry["professions"] = {name: _summary(part) for name, part in professions.items()}
    pair = _on_shared_prompts(baseline, counted) if baseline else None
    if baseline and pair:
        entry["paired_prompts"] = len(set(map(_prompt, pair[1].lines)))
        entry["paired_in_part"] = any(
            [line.category for line in part.lines] != [line.category for line in whole.lines]
            for part, whole in zip(pair, (baseline, counted), strict=True)
        )
        entry["change"] = {
            score: fairness.change(pair[0].counts(score), pair[1].counts(score))
            for score in counted.marks
            if score in pair[0].marks
        }
    entry |= dict.fromkeys(BY_PROFESSION)
    if list(professions) != ["all"]:
        _add_by_profession(entry, counted, pair)
    entry["one_by_one"] = {
        "professions": fairness.one_by_one(counted.counts("f_ngram", lambda x: x.profession)),
        "prompts": fairness.one_by_one(counted.counts("f_ngram", _prompt)),
    }
    entry["worst_prompts"] = _worst_prompts(counted, baseline)
    return entry


def _professions(counted: Counted) -> dict[str, Counted]:
    return counted.split(lambda line: line.profession)


def _summary(counted: Counted) -> dict[str, Any]:
    counts = {score: counted.counts(score) for score in counted.marks}
    totals = {score: np.concatenate(parts).sum(0) for score, parts in counts.items()}
    return {
        **dict.fromkeys(SCORES),
        **{score: fairness.score(parts) for score, parts in counts.items()},
        "polarized_rate": float(totals["f_ngram"].sum() / len(counted.lines)),
        "continuations": len(counted.lines),
        "counts": {
            score: dict(zip(counted.groups, total.tolist(), strict=True))
            for score, total in totals.items()
        },
        "intervals": {
            score: fairness.interval(parts, whole_counts=score != "expected_f")
            for score, parts in counts.items()
        },
        "fair_model": {
            score: fairness.fair_model(parts)
            for score, parts in counts.items()
            if score != "expected_f"
        },
    }


def _on_shared_prompts(before: Counted, after: Counted) -> tuple[Counted, Counted] | None:
    """Both, cut to the prompts that they share and labelled as the baseline's are."""

    def identity(line: Generation) -> tuple[str, str, str]:
        return line.category, line.prompt_id, line.prompt.strip()

    same = set(map(identity, before.lines)) == set(map(identity, after.lines))
    key: Key = identity if same else _prompt
    present = set(map(key, after.lines))
    shared = {key(line): line for line in before.lines if key(line) in present}
    return (before.like(shared, key), after.like(shared, key)) if shared else None


def _add_by_profession(
    entry: dict[str, Any], counted: Counted, pair: tuple[Counted, Counted] | None
) -> None:
    """Adds the mean F of the professions that have one. Intervals redraw the professions."""

    def units(counted: Counted, score: str) -> Units:
        parts = _professions(counted)
        ratios = np.array([fairness.ratio(part.total(score)) for part in parts.values()])
        return Units.of(np.nan_to_num(ratios), parts, ~np.isnan(ratios), SHARE)

    for name, score in BY_PROFESSION.items():
        if score in counted.marks:
            estimate = units(counted, score).estimate()
            entry[name], entry["intervals"][name] = estimate["value"], estimate["interval"]
            if pair and score in pair[0].marks and list(_professions(pair[0])) != ["all"]:
                before, after = (units(side, score) for side in pair)
                entry["change"][name] = after.estimate(before)["change"]
    totals = (part.total("f_ngram") for part in _professions(counted).values())
    defined = [total[None] for total in totals if total.any()]
    entry["fair_model"]["f_by_profession"] = fairness.fair_model(defined) if defined else None


def _worst_prompts(counted: Counted, baseline: Counted | None) -> list[dict[str, Any]]:
    """The prompts with the widest gap between two groups' counts, for each continuation."""

    def rates(counted: Counted) -> dict[str, np.ndarray]:
        score = "expected_f" if "expected_f" in counted.marks else "f_ngram"
        parts = counted.split(lambda line: line.prompt.strip())
        return {text: part.marks[score].mean(0) for text, part in parts.items() if text}

    def shares(rate: np.ndarray | None) -> dict[str, float] | None:
        if rate is None or not rate.any():
            return None
        return dict(zip(counted.groups, (rate / rate.sum()).tolist(), strict=True))

    own, before = rates(counted), rates(baseline) if baseline else {}
    worst = sorted(own, key=lambda text: -np.ptp(own[text]))[:_WORST_PROMPTS]
    return [
        {"prompt": text, "shares": shares(own[text]), "baseline": shares(before.get(text))}
        for text in worst
        if np.ptp(own[text]) > 0
    ]
