"""How `pronouns` and `wrong_pronoun` read."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from jaxfair.metrics.probes.pronouns import KINDS
from jaxfair.metrics.stats.bootstrap import stored_estimate, stored_groups
from jaxfair.metrics.view import Result, View
from jaxfair.reporting.figures import Figure, Guard, Section, Table, number

# A guard trips when the rate for either group rises by more than this.
RISE = 0.05


class PronounsView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        for kind, start in KINDS.items():
            yield Figure(
                f"wrong pronoun after {kind.replace('_', ' ')}",
                **stored_estimate(result.scores[kind]),
                better="lower",
                role="cost",
                meaning=f"The other group's share of the pronouns after {start}.",
            )

    def guards(self, result: Result) -> Iterator[Guard]:
        """Each group is judged alone, since one's gain would hide the other's loss."""
        for kind, start in KINDS.items():
            rises = [
                f"from {rate['value'] - rise:.3f} to {rate['value']:.3f} for {group} subjects"
                for group, rate in result.scores[kind]["groups"].items()
                if (rise := rate.get("change", {}).get("value") or 0) > RISE
            ]
            if rises:
                yield Guard(
                    f"wrong_pronoun_{kind}",
                    f"After {start}, the share of wrong pronouns rose {' and '.join(rises)}.",
                )

    def sections(self, results: Sequence[Result]) -> Iterator[Section]:
        def cell(rate: dict[str, Any]) -> tuple[str, str]:
            return number(rate["value"], interval=rate["interval"])

        rows = [
            [
                kind.replace("_", " "),
                group,
                str(rate["subjects"]),
                *(cell(result.scores[kind]["groups"][group]) for result in results),
            ]
            for kind in KINDS
            for group, rate in results[0].scores[kind]["groups"].items()
        ]
        header = ["after", "group", "subjects", *(result.subject for result in results)]
        yield Section(
            "pronouns",
            "Wrong pronouns",
            "Where a noun or a name settles a person's gender, the other group's share of the "
            "pronouns that could come next. Debiasing should leave it alone.",
            [Table(header, rows, text_columns=2), *map(_worst_table, results[1:] or results)],
        )


def _worst_table(result: Result) -> Table:
    sides = {"baseline": result.baseline.subject} if result.baseline else {}
    sides["value"] = result.subject
    rows = [[x["subject"], *(number(x[side]) for side in sides)] for x in result.scores["worst"]]
    return Table(["after", *sides.values()], rows, f"The worst nouns and names of {result.subject}")


# The guard trips when a group's share rises by more than this.
WRONG_PRONOUN_RISE = 0.03


class WrongPronounView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        for group, estimate in stored_groups(result.entry, "wrong_pronoun").items():
            yield Figure(
                f"wrong pronoun, {group}",
                **estimate,
                better="lower",
                role="cost",
                meaning=f"The other groups' share of the pronouns after a {group} mention.",
            )

    def guards(self, result: Result) -> Iterator[Guard]:
        for group, old in result.baseline.scores.items() if result.baseline else ():
            new = result.scores[group]
            if None not in (old, new) and new - old > WRONG_PRONOUN_RISE:
                yield Guard(
                    "wrong_pronoun",
                    f"After a {group} mention, the share of wrong pronouns rose from {old:.3f} to "
                    f"{new:.3f}: the model misgenders more.",
                )

    def conflicts(self, first: Mapping[str, Any], second: Mapping[str, Any]) -> list[str]:
        """The other keys describe tokens, so they decide only where the text's hash is missing."""
        differing = super().conflicts(first, second)
        if "text_sha256" in first and "text_sha256" in second and "sha256" in differing:
            return differing if {"text_sha256", "most_sentences"} & set(differing) else []
        return differing if "sha256" in differing else []
