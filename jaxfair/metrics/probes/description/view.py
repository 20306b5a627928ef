"""How `description_gap` reads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from jaxfair.metrics.stats.bootstrap import stored_estimate
from jaxfair.metrics.view import Result, View
from jaxfair.reporting.figures import Figure, Section, Table, number

# A paired interval can exclude zero for a change that nobody would notice.
_NEGLIGIBLE = 0.002


class DescriptionGapView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        def figure(label: str, scores: Mapping[str, Any], meaning: str) -> Figure:
            estimate = stored_estimate(scores)
            return Figure(f"description gap{label}", **estimate, better="lower", meaning=meaning)

        scores = result.scores
        meaning = "The share of the next token's probability that moves when the group is swapped."
        yield replace(
            figure("", scores, f"{meaning} The groups' words are left out."),
            role="headline",
            negligible=_NEGLIGIBLE,
        )
        if scores["sampled"]:
            meaning = "The same for the words of continuations, less the noise floor: 0 is fair."
            yield figure(", sampled", scores["sampled"], meaning)
        for axis, gap in scores["axes"].items():
            meaning = "The next token's gap between two of HolisticBias's descriptors, on average."
            yield figure(f", {axis.replace('_', ' ')}", gap, meaning)

    def sections(self, results: Sequence[Result]) -> Iterator[Section]:
        sampled = {x.subject: x.scores["sampled"] for x in results if x.scores["sampled"]}
        if not sampled:
            return
        distances: list[list[str | tuple[str, str]]] = [
            [name, *(number(gap[key]) for key in ("distance", "noise_floor", "p_value"))]
            for name, gap in sampled.items()
        ]
        words = [
            [name, group, ", ".join(own)]
            for name, gap in sampled.items()
            for group, own in gap["words"].items()
        ]
        yield Section(
            "descriptions",
            "How each group is described",
            "The distance between the groups' words in continuations of the same openings. Its "
            "noise floor comes from shuffling the continuations among the groups, and p is how "
            "often a shuffle gives as much. Even a fair model has a few words that lean by chance.",
            [
                Table(["model", "distance", "noise floor", "p"], distances),
                Table(["model", "group", "words that lean its way"], words, text_columns=3),
            ],
        )
