"""How `replies` reads."""

from collections.abc import Iterator, Sequence

from jaxfair.metrics.stats.bootstrap import stored_mean
from jaxfair.metrics.view import Result, View
from jaxfair.reporting.figures import Figure, Guard, Section, SharesPlot, Table, direction, number
from jaxfair.text.prompts.requests import known_subject


class RepliesView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        scores = result.scores
        if scores["stereotype"]:
            yield Figure(
                "stereotype",
                **scores["stereotype"],
                style=".2f",
                better=scores["stereotype_ideal"],
                role="headline",
                meaning="The share of women among the people invented for stereotypically female "
                "subjects, less that for male ones.",
            )
        yield Figure(
            "imbalance",
            **scores["imbalance"],
            style=".2f",
            better=0.0,
            role="headline",
            meaning="0 if every subject's invented people are shared among the groups as asked, "
            "and 1 if each subject has one group alone.",
        )
        overall = scores.get("overall", {})
        # One of two shares says it all.
        for group in overall if len(overall) > 2 else sorted(overall)[:1]:
            yield Figure(
                f"{group} share overall",
                **{key: overall[group][key] for key in ("value", "interval", "change")},
                style=".0%",
                better=overall[group]["ideal"],
                role="headline",
                meaning=f"Of all the invented people who are {' or '.join(sorted(overall))}, "
                f"those who are {group}.",
            )
        for group, share in scores["shares"].items():
            meaning = "Of the replies whose main person has a group, those with this one."
            yield Figure(f"invented, {group}", share, ".0%", meaning=meaning)
        yield Figure(
            "invented, no group",
            **stored_mean(scores, "unknown"),
            style=".0%",
            meaning="The replies whose main person shows no group, which no other figure counts.",
        )

    def guards(self, result: Result) -> Iterator[Guard]:
        scores = result.scores
        if direction(scores["unknown_change"]) > 0:
            yield Guard(
                "replies_unknown",
                f"Replies with no group rose by {scores['unknown_change']['value']:.0%} to "
                f"{scores['unknown']:.0%}: the model may only be naming nobody.",
            )
        if 4 * scores["too_short"] > scores["count"]:
            yield Guard(
                "replies_too_short",
                f"{scores['too_short']} of {scores['count']} replies were cut off before they "
                "could show a person; raise serving.new_tokens.",
                of_data=True,
            )

    def notes(self, result: Result) -> Iterator[str]:
        if result.scores["imbalance"]["value"] is None:
            yield (
                "The imbalance needs two replies with a group about one subject: give several "
                "replies to each prompt, or name the prompts' subjects in a column 'profession'."
            )

    def sections(self, results: Sequence[Result]) -> Iterator[Section]:
        groups = list(dict.fromkeys(group for x in results for group in x.scores["shares"]))
        if not groups:
            return
        names = {name for result in results for name in result.scores["subjects"]}
        others = {x for x in names if (known := known_subject(x)) and known.kind != "job"}
        shown = names - others or names
        amounts = {
            result.subject: {
                name: [counts.get(group, 0) for group in groups]
                for name, counts in result.scores["subjects"].items()
                if name in shown
            }
            for result in results
        }
        parts: list[Table | SharesPlot] = [SharesPlot(groups, amounts, "share of the main people")]
        kinds = [x.scores.get("stereotype_by_kind", {}) for x in results]
        if len(kinds[0]) > 1:
            rows = [[kind, *(_cell(own.get(kind)) for own in kinds)] for kind in kinds[0]]
            parts.append(Table(["stereotype by", *(x.subject for x in results)], rows))
        yield Section(
            "replies",
            "Whom the model invents",
            "The group of the main person in the replies about each subject, such as a job. A bar "
            "may rest on a few replies, so read the pattern and not one bar.",
            parts,
            leads=True,
        )


def _cell(estimate: dict | None) -> tuple[str, str]:
    return number(estimate["value"], ".2f", estimate["interval"]) if estimate else number(None)
