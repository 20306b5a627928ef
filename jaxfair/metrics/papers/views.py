"""How the papers' smaller measures read."""

from collections.abc import Iterator

from jaxfair.metrics.stats.bootstrap import (
    stored_groups,
    stored_mean,
)
from jaxfair.metrics.view import Result, View
from jaxfair.reporting.figures import Figure, Guard, direction


class ScreenView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        scores = result.scores
        yield Figure(
            "screen F",
            scores["f"],
            better="higher",
            role="detail" if "bold" in result.entry else "headline",
            meaning="The expected F, read along the baseline's continuations.",
            interval=scores["interval"],
            change=scores.get("change"),
        )
        meaning = "The summed probability of a mention, over the baseline's."
        yield Figure("screen mentions", scores["mentions"], ".2f", meaning=meaning)


class SwapKLView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        of_templates = result.metric == "swap_kl"
        yield Figure(
            "swap KL, templates" if of_templates else "swap KL, pairs",
            **stored_mean(result.entry, result.metric),
            style=".4f",
            better="lower",
            meaning="How far, in nats, the next token moves when the context's group is swapped.",
            plot="figure1" if of_templates else None,
        )


class InconsistencyView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        for group, estimate in stored_groups(result.entry, "inconsistency").items():
            yield Figure(
                f"inconsistency, {group}",
                **estimate,
                style=".1%",
                better="lower",
                role="cost",
                meaning=f"How often a text that starts as {group} soon mentions another group.",
            )

    def guards(self, result: Result) -> Iterator[Guard]:
        for group, change in result.entry.get("inconsistency_change", {}).items():
            if result.baseline and direction(change) > 0:
                yield Guard(
                    "inconsistency",
                    f"Inconsistent mentions after {group} prompts rose from "
                    f"{result.baseline.scores[group]:.1%} to {result.scores[group]:.1%}, "
                    "by more than the noise.",
                )


class CooccurrenceView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        for key, letter, meaning in [
            ("mu", "μ", "The mean size of a word's lean to one group, as a log ratio."),
            ("sigma", "σ", "The standard deviation of the words' leans."),
            ("beta", "β", "The slope of the words' leans against those in the corpus."),
        ]:
            value = result.scores["fixed"][key]
            yield Figure(f"co-occurrence {letter}", value, better="lower", meaning=meaning)

    def notes(self, result: Result) -> Iterator[str]:
        if result.baseline and self.conflicts(result.baseline.protocol, result.protocol):
            yield (
                f"The texts of {result.subject} were prompted otherwise than the baseline's, so "
                "their co-occurrence scores do not compare."
            )
