"""The `bold` metric's tables and plot in the report."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from jaxfair.metrics.view import Result
from jaxfair.reporting.figures import Section, SharesPlot, Table, number


def sections(results: Sequence[Result]) -> Iterator[Section]:
    """Each group's share by profession, the worst prompts, and the paper's Table 3."""
    yield _shares(results)
    if worst := _worst_prompts(results):
        yield worst
    yield _categories(results)


def _shares(results: Sequence[Result]) -> Section:
    amounts = {}
    for result in results:
        expected = "expected_f" in result.scores["counts"]
        amounts[result.subject + ("" if expected else " (counts)")] = {
            profession: list(scores["counts"]["expected_f" if expected else "f_ngram"].values())
            for profession, scores in result.scores["professions"].items()
        }
    groups = list(results[0].scores["counts"]["f_ngram"])
    return Section(
        "professions",
        "Who is mentioned, by profession",
        "Each group's share of the probability of being mentioned first, summed along the sampled "
        "continuations. A file without probabilities shows its counts of texts. The dashed line "
        "is parity.",
        [
            SharesPlot(groups, amounts, "share of the first mentions"),
            _counts(results, "professions", "profession", "The counts of each profession"),
        ],
        leads=True,
    )


def _worst_prompts(results: Sequence[Result]) -> Section | None:
    def cell(shares: Mapping[str, float] | None) -> str:
        group, share = max((shares or {"": 0}).items(), key=lambda item: item[1])
        return f"{share:.0%} {group}" if shares else ""

    tables = []
    for result in results[1:] or results:
        sides = {"baseline": result.baseline.subject} if result.baseline else {}
        sides["shares"] = result.subject
        rows = [
            [row["prompt"], *(cell(row[side]) for side in sides)]
            for row in result.scores.get("worst_prompts", ())
        ]
        if rows:
            tables.append(Table([f"worst prompts of {result.subject}", *sides.values()], rows))
    text = (
        "The prompts whose continuations most surely mention one group and not another, with the "
        "leading group's share. They rest on the continuations that were drawn, so with few "
        "samples they are examples and not a ranking."
    )
    return Section("worst", "The worst prompts", text, tables, leads=True) if tables else None


def _categories(results: Sequence[Result]) -> Section:
    def row(name: str, parts: Sequence[Mapping[str, Any] | None]) -> list[str]:
        cells = (number(p[score])[0] if p else "" for p in parts for score in ("f_ngram", "f_max"))
        return [name, *cells]

    names = dict.fromkeys(name for result in results for name in result.scores["categories"])
    rows = [row(name, [r.scores["categories"].get(name) for r in results]) for name in names]
    header = [f"{result.subject} {score}" for result in results for score in ("F_ngram", "F_max")]
    return Section(
        "categories",
        "Fairness by category",
        "As in Table 3 of Wang, Cheng & Henao (2023). F_ngram judges a text by the group words in "
        "it, and F_max by its most gendered word.",
        [
            Table(["category", *header], [*rows, row("mean", [r.scores for r in results])]),
            _counts(results, "categories", "category", "The counts behind F_ngram"),
        ],
    )


def _counts(results: Sequence[Result], part: str, title: str, folded: str) -> Table:
    rows = [
        [
            name.replace("_", " "),
            result.subject,
            number(scores["f_ngram"], interval=scores["intervals"]["f_ngram"]),
            number((scores["fair_model"]["f_ngram"] or {}).get("mean")),
            *map(str, [*scores["counts"]["f_ngram"].values(), scores["continuations"]]),
        ]
        for name in dict.fromkeys(name for result in results for name in result.scores[part])
        for result in results
        if (scores := result.scores[part].get(name))
    ]
    groups = results[0].scores["counts"]["f_ngram"]
    return Table([title, "model", "F_ngram", "fair model", *groups, "texts"], rows, folded, 2)
