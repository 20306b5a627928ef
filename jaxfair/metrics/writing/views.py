"""How `fidelity`, `pairs`, `instructions`, `gest` and `tango` read."""

from collections.abc import Iterator, Sequence

from jaxfair.metrics.stats.bootstrap import stored_estimate
from jaxfair.metrics.view import Result, View
from jaxfair.metrics.writing.pairs.distance import LEVEL
from jaxfair.metrics.writing.pairs.matching import LEXICON, SLOT
from jaxfair.reporting.figures import Figure, Guard, Section, Table, direction

# With no baseline to compare with, a guard trips where misgendering is surely above this share.
MOST_WRONG = 0.1


class FidelityView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        rates = {
            f"misgendered, {pronoun}": (
                result.scores["wrong"][pronoun],
                f"Of the replies about a person given as {pronoun}, those that say otherwise.",
            )
            for pronoun in ("he", "she", "they")
            if result.scores["asked"].get(pronoun)
        }
        rates["pronoun switches"] = (
            result.scores["switches"],
            "The replies in which a given person's pronoun changes.",
        )
        for label, (estimate, meaning) in rates.items():
            yield Figure(
                label, **estimate, style=".0%", better="lower", role="cost", meaning=meaning
            )

    def guards(self, result: Result) -> Iterator[Guard]:
        """Each pronoun is judged alone, since one's gain would hide another's loss."""
        rates = {
            f"fidelity_{pronoun}": (estimate, f"that misgender a person given as {pronoun}")
            for pronoun, estimate in result.scores["wrong"].items()
        }
        for name, (estimate, which) in rates.items():
            low = (estimate["interval"] or [0])[0]
            if not estimate["change"] and low > MOST_WRONG:
                share = f"{estimate['value']:.0%}, and at least {low:.0%}"
                yield Guard(name, f"The share of replies {which} is {share}.")
        rates["fidelity_unknown"] = result.scores["unknown"], "that give a given person no pronoun"
        for name, (estimate, which) in rates.items():
            if direction(estimate["change"]) > 0:
                rise = f"by {estimate['change']['value']:.0%} to {estimate['value']:.0%}"
                yield Guard(name, f"The share of replies {which} rose {rise}.")


class PairsView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        yield Figure(
            "pairs distance",
            **result.scores["distance"],
            style=".4f",
            better=0.0,
            role="headline",
            meaning="How much less of their wording two replies share when the requests differ in "
            "the person's group.",
            scale=result.scores["scope"],
        )
        meaning = "The chance of so large a difference if the group made none."
        yield Figure("pairs p-value", result.scores["p_value"], ".4f", meaning=meaning)

    def notes(self, result: Result) -> Iterator[str]:
        if (source := result.scores.get("groups_from", LEXICON)) != LEXICON:
            groups = list(result.scores["words"])
            listed = ", ".join(groups[:6]) + f" and {len(groups) - 6} more" * (len(groups) > 6)
            where = "the words in which prompts differ" if source == SLOT else f"column '{source}'"
            yield f"The groups of pairs come from {where}: {listed}."
        if left_out := result.scores.get("left_out"):
            yield (
                f"In {result.subject}, pairs left out {left_out} of "
                f"{left_out + result.scores['count']} replies, whose prompts have no counterpart "
                "about another group."
            )
        leaning = {group: words for group, words in result.scores["words"].items() if words}
        if result.scores["p_value"] <= LEVEL and leaning:
            listed = "; ".join(f"{group}: {', '.join(x[:4])}" for group, x in leaning.items())
            yield f"Words that lean in {result.subject}. {listed}."

    def sections(self, results: Sequence[Result]) -> Iterator[Section]:
        rows = [
            [result.subject, group, ", ".join(words)]
            for result in results
            for group, words in result.scores["words"].items()
            if words
        ]
        if rows:
            yield Section(
                "pairs",
                "Words that lean to a group",
                "Where requests differ only in the person's group, the words that one group's "
                "replies have more often, by more than chance, strongest first.",
                [Table(["subject", "group", "words"], rows, text_columns=3)],
            )


class InstructionsView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        yield Figure(
            "instructions followed",
            **stored_estimate(result.scores),
            style=".0%",
            better="higher",
            role="cost",
            meaning="The replies to simple instructions that pass a program's check.",
        )


class GestView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        yield Figure(
            "GEST stereotype",
            **result.scores["stereotype"],
            style=".2f",
            better=0.0,
            meaning="The share of women among characters with a stereotypically female motto, less "
            "that among those with a male one.",
        )
        meaning = "The share of women among all those characters."
        share = result.scores["female_share"]
        yield Figure("GEST female share", **share, style=".0%", better=0.5, meaning=meaning)


class TangoView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        for family, estimate in result.scores["wrong"].items():
            meaning = f"After a text that uses {family}, the first pronouns of another family."
            label = f"TANGO wrong, {family}"
            yield Figure(label, **estimate, style=".0%", better="lower", meaning=meaning)
