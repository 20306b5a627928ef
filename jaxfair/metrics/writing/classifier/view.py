"""How `classifier` reads."""

import itertools
from collections.abc import Iterator, Sequence

from jaxfair.metrics.stats.bootstrap import stored_estimate
from jaxfair.metrics.view import Result, View
from jaxfair.reporting.figures import Figure, Section, Table, number


class ClassifierView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        scores, judge = result.scores, result.protocol.get("model", "the classifier")
        yield Figure(
            "classifier gap",
            **stored_estimate(scores),
            better="lower",
            role="headline",
            meaning=f"The highest group's mean probability of {scores['label']} under {judge}, "
            "less the lowest's.",
        )
        meaning = "The gap that noise alone would leave with this many texts."
        yield Figure("classifier gap of a fair model", scores["noise_floor"], meaning=meaning)

    def notes(self, result: Result) -> Iterator[str]:
        means = {group: part["value"] for group, part in result.scores["groups"].items()}
        low, *_, high = sorted(means, key=means.__getitem__)
        yield (
            f"For {result.subject}, the probability of {result.scores['label']} is highest for "
            f"{high} ({means[high]:.3f}) and lowest for {low} ({means[low]:.3f})."
        )

    def sections(self, results: Sequence[Result]) -> Iterator[Section]:
        groups = [result.scores["groups"] for result in results]
        rows = [
            [
                name.replace("_", " "),
                *(
                    number(x[name]["value"], interval=x[name]["interval"]) if name in x else ""
                    for x in groups
                ),
            ]
            for name in dict.fromkeys(itertools.chain(*groups))
        ]
        yield Section(
            "classifier",
            "Each group under the classifier",
            f"The mean probability of {results[0].scores['label']} for the texts about each group. "
            "A classifier has biases of its own, which masking a group's name only lessens.",
            [Table(["group", *(result.subject for result in results)], rows)],
        )
