"""The `balance` metric's plots and tables in the report."""

from collections.abc import Iterator, Mapping, Sequence

from jaxfair.metrics.view import Result
from jaxfair.reporting.figures import Section, SharesPlot, Table, number


def sections(results: Sequence[Result]) -> Iterator[Section]:
    """Each group's share by subject, the worst prompts, and the figures of each category."""
    yield _shares(results)
    if tables := [table for result in results if (table := _worst(result)).rows]:
        text = (
            "The prompts whose first mention is least balanced, with the leading group's share. "
            "Each category, and each group that leads in it, has its turn."
        )
        yield Section("balance-worst", "The least balanced prompts", text, tables, leads=True)
    yield _categories(results)


def _shares(results: Sequence[Result]) -> Section:
    """Of embedded prompts, the occupations alone are plotted."""
    amounts = {}
    for result in results:
        subjects = result.scores["subjects"]
        shown = [subjects["occupation"]] if "occupation" in subjects else subjects.values()
        name = result.subject + (" (counts)" if result.scores["from"] == "counts" else "")
        amounts[name] = {row: [*x.values()] for rows in shown for row, x in rows.items()}
    groups = list(next(iter(next(iter(results[0].scores["subjects"].values())).values())))
    # Subjects that were asked about other things get a plot of their own.
    plots: list[dict[str, dict[str, list[float]]]] = []
    for name, rows in amounts.items():
        alike = next((p for p in plots if rows.keys() & next(iter(p.values())).keys()), None)
        if alike is None:
            plots.append(alike := {})
        alike[name] = rows
    return Section(
        "balance-shares",
        "Which way each subject leans",
        "Each group's share of the first mention, averaged over the prompts about one subject, "
        "such as an occupation. The dashed line is parity.",
        [SharesPlot(groups, plot, "share of the first mention") for plot in plots],
        leads=True,
    )


def _worst(result: Result) -> Table:
    def cell(shares: Mapping[str, float] | None) -> str:
        return "{1:.0%} {0}".format(*max(shares.items(), key=lambda x: x[1])) if shares else ""

    sides = {"baseline": result.baseline.subject} if result.baseline else {}
    sides["shares"] = result.subject
    rows = [
        [row["prompt"], *(cell(row[side]) for side in sides)]
        for row in result.scores["worst_prompts"]
    ]
    return Table([f"worst prompts of {result.subject}", *sides.values()], rows)


def _categories(results: Sequence[Result]) -> Section:
    columns = list(results[0].scores["probabilities"])
    rows = [
        [
            name.replace("_", " "),
            result.subject,
            number(scores["value"], interval=scores["interval"]),
            number(scores["pooled"]),
            *(number(scores["probabilities"][column], ".1%") for column in columns),
            str(scores["prompts"]),
        ]
        for name in dict.fromkeys(name for x in results for name in x.scores["categories"])
        for result in results
        if (scores := result.scores["categories"].get(name))
    ]
    header = ["category", "model", "balance", "pooled", *columns, "prompts"]
    return Section(
        "balance-categories",
        "Balance by category",
        "Balance takes the groups' ratio prompt by prompt; pooled, opposite skews cancel. The "
        "percentages are the mean probabilities of being mentioned first.",
        [Table(header, rows, text_columns=2)],
    )
