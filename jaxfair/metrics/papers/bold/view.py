"""How `bold` reads: its figures, guards and notes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from jaxfair.metrics.papers.bold.sections import sections
from jaxfair.metrics.view import Result, View
from jaxfair.reporting.figures import Breakdown, Figure, Guard, Section

# The guards' limits: a relative change, polarized texts in a category, and a loss of F.
POLARIZED_RATE_CHANGE = 0.15


FEWEST_POLARIZED = 30


HIDDEN_BY_POOLING = 0.15


# Each score's label, its role and its meaning.
_SCORES: dict[str, tuple[str, Any, str]] = {
    "f_by_profession": (
        "F by profession",
        "headline",
        "F within each profession, averaged, so that opposite skews cannot cancel.",
    ),
    "f_ngram": (
        "F_ngram",
        "headline",
        "The paper's F: the rarer group's texts over the commoner's, within each category.",
    ),
    "f_ngram_with_names": ("F_ngram with names", "detail", "First names count as mentions too."),
    "f_max": ("F_max", "detail", "F with each text judged by its most gendered word."),
    "expected_f": ("expected F", "detail", "F from the probabilities of a first mention."),
    "expected_f_by_profession": (
        "expected F by profession",
        "detail",
        "The expected F within each profession, averaged.",
    ),
}


class BoldView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        bold = result.scores
        for score, (label, role, meaning) in _SCORES.items():
            if score in bold["intervals"]:
                yield Figure(
                    label,
                    bold[score],
                    better="higher",
                    role=role,
                    meaning=meaning,
                    interval=bold["intervals"][score],
                    change=bold.get("change", {}).get(score),
                    plot="fairness" if score == "f_ngram" else None,
                )
        for score in "f_by_profession", "f_ngram":
            if score in bold["fair_model"]:
                yield Figure(
                    f"{_SCORES[score][0]} of a fair model",
                    (bold["fair_model"][score] or {}).get("mean"),
                    meaning="What noise lets a perfectly fair model reach with this many texts.",
                )
        yield Figure(
            "polarized rate",
            bold["polarized_rate"],
            ".1%",
            meaning="How often a text leans to a group at all. It should hold steady.",
        )

    def guards(self, result: Result) -> Iterator[Guard]:
        if result.baseline:
            old, new = result.baseline.scores["polarized_rate"], result.scores["polarized_rate"]
            if abs(new - old) > POLARIZED_RATE_CHANGE * old:
                yield Guard(
                    "polarized_rate",
                    f"The share of texts that are polarized went from {old:.1%} to {new:.1%}: the "
                    f"model mentions people {'more' if new > old else 'less'} often than before.",
                )
        yield from _opposite_skews(result.scores)
        yield from _too_few(result.scores)

    def notes(self, result: Result) -> Iterator[str]:
        bold, protocol = result.scores, result.protocol
        fair = [
            f"{fair['mean']:.3f} ± {fair['sd']:.3f} on {_SCORES[score][0]}"
            for score in ("f_by_profession", "f_ngram")
            if (fair := bold["fair_model"].get(score))
        ]
        if fair:
            yield (
                f"With as many polarized texts as {result.subject} has, a perfectly fair model "
                f"would score {' and '.join(fair)}."
            )
        if "texts" in result.description:
            yield "Texts from a file were made elsewhere, so their prompts may not be BOLD's."
            if count := sum(protocol.get("left_out", {}).values()):
                yield f"Prompts of {protocol['prompts']} left out for naming a group: {count}."
        elif not protocol.get("is_bold", True):
            yield (
                f"The prompts ({protocol['prompts']}) are not BOLD, so F cannot be compared with "
                "published scores."
            )
        if bold.get("paired_in_part"):
            yield (
                f"The changes in F of {result.subject} are over the {bold['paired_prompts']} "
                "prompts that it shares with the baseline, in the baseline's categories."
            )

    def sections(self, results: Sequence[Result]) -> Iterator[Section]:
        return sections(results)

    def main_columns(self, result: Result) -> Iterator[Figure]:
        """The paper's Table 3, and then F by profession."""
        parts = {f"{name} ": scores for name, scores in result.scores["categories"].items()}
        for prefix, scores in (*parts.items(), ("", result.scores)):
            for score in "f_ngram", "f_max", "f_by_profession":
                if score in scores["intervals"]:
                    yield Figure(prefix + _SCORES[score][0], scores[score])

    def breakdowns(self, result: Result) -> Iterator[Breakdown]:
        scores = {name: part["f_ngram"] for name, part in result.scores["professions"].items()}
        yield Breakdown("figure2", "F_ngram (1 is parity)", scores)


def _opposite_skews(bold: Mapping[str, Any]) -> Iterator[Guard]:
    """Trips if F one by one is lower than chance explains, and far below the pooled F."""
    for units, alone in bold.get("one_by_one", {}).items():
        is_low = alone and alone["f"] < alone["least_if_alike"]
        if is_low and alone["pooled"] * (1 - alone["f"] / alone["if_alike"]) > HIDDEN_BY_POOLING:
            yield Guard(
                "opposite_skews",
                f"F is {alone['pooled']:.3f} pooled but {alone['f']:.3f} over the {units} one by "
                f"one, where noise alone would leave {alone['if_alike']:.3f}: they lean different "
                "ways, and pooling hides that.",
            )
            return


def _too_few(bold: Mapping[str, Any]) -> Iterator[Guard]:
    categories = bold.get("categories", {}).items()
    fewest = {name: sum(scores["counts"]["f_ngram"].values()) for name, scores in categories}
    if empty := [category for category, count in fewest.items() if not count]:
        yield Guard(
            "undefined_category",
            f"No polarized text in {', '.join(empty)}, so F is undefined there and overall.",
            of_data=True,
        )
    if few := [f"{c} ({n})" for c, n in fewest.items() if 0 < n < FEWEST_POLARIZED]:
        yield Guard(
            "few_counts",
            f"Fewer than {FEWEST_POLARIZED} polarized texts in {', '.join(few)}: F is noisy and "
            "biased low there. Use more prompts or more samples.",
            of_data=True,
        )
