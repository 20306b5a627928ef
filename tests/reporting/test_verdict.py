from dataclasses import replace

import pytest

from jaxfair.reporting.figures import Figure, Guard, Published
from jaxfair.reporting.findings import Column, Findings
from jaxfair.reporting.tables import as_rows
from jaxfair.reporting.terminal import _short_names
from jaxfair.reporting.verdict import verdicts


def column(name, *figures, guards=()):
    return Column(name, {figure.label: figure for figure in figures}, guards, {})


def moved(label, old, new, reach, **fields):
    interval = reach and [new - old - reach, new - old + reach]
    change = {"value": new - old, "interval": interval}
    return Figure(label, old, **fields), Figure(label, new, change=change, **fields)


@pytest.mark.parametrize(
    ("better", "new", "reach", "answer"),
    [
        ("higher", 0.8, 0.1, "b is fairer than a on x."),
        ("lower", 0.8, 0.1, "b is less fair than a on x."),
        (0.5, 0.45, 0.1, "b is fairer than a on x."),
        (0.5, 0.2, 0.1, "b is less fair than a on x."),
        ("higher", 0.8, 0.3, "b and a differ in fairness by no more than the noise."),
        ("higher", 0.8, None, "These data cannot tell whether b is fairer than a."),
    ],
)
def test_the_answer_follows_the_direction_and_the_interval(better, new, reach, answer):
    before, after = moved("x", 0.6, new, reach, better=better, role="headline")
    (verdict,) = verdicts(Findings([column("a", before), column("b", after)], []))
    assert verdict.lines[0] == answer


def test_costs_and_guards_reach_the_headline():
    pairs = [
        moved("x", 0.2, 0.8, 0.1, better="higher", role="headline"),
        moved("loss", 1, 2, 0.1, better="lower", role="cost"),
        moved("time", 2, 1, 0.1, better="lower", role="cost"),
    ]
    before, after = zip(*pairs, strict=True)
    columns = [column("a", *before), column("b", *after, guards=[Guard("g", "Look.")])]
    (verdict,) = verdicts(Findings(columns, []))
    assert verdict.lines == (
        "b is fairer than a on x.",
        "It is worse on loss (+1.000).",
        "A guard tripped: g.",
    )


@pytest.mark.parametrize(
    ("interval", "answer"),
    [
        ([0.1, 0.3], "a is biased: x 0.200."),
        ([-0.1, 0.9], "These data cannot tell whether a is fair on x."),
        ([-0.1, 0.3], "a shows no bias beyond the noise in x."),
        (None, "These data cannot tell whether a is fair on x."),
    ],
)
def test_a_lone_subject_is_judged_by_its_interval(interval, answer):
    figure = Figure("x", 0.2, better=0.0, role="headline", interval=interval)
    (verdict,) = verdicts(Findings([column("a", figure)], []))
    assert verdict.lines[0] == answer


def test_a_line_counts_the_figures_that_do_not_fit():
    pairs = [moved(f"figure {i}", 0, 1, 0.1, better="higher", role="headline") for i in range(9)]
    before, after = zip(*pairs, strict=True)
    (verdict,) = verdicts(Findings([column("a", *before), column("b", *after)], []), 55)
    assert verdict.lines[0] == "b is fairer than a on figure 0, figure 1 and 7 more."


def test_the_table_shows_what_is_absent_and_what_was_published():
    figure = Figure("x", 1, ".0f", published=Published(2, "them"))
    assert as_rows(Findings([column("a", figure), column("b")], []).table()) == [
        ["", "a", "b", "change", "published"],
        ["x", "1", "n/a", "", "2 (them)"],
    ]


def test_the_paired_change_gives_the_direction():
    before = Figure("x", 0.6, better=0.0, role="headline")
    after = replace(before, value=0.5, change={"value": 0.3, "interval": [0.2, 0.4]})
    (verdict,) = verdicts(Findings([column("a", before), column("b", after)], []))
    assert verdict.lines[0] == "b is less fair than a on x."


def test_a_shortened_name_keeps_its_prefix():
    names = [
        "an-organisation-with-a-long-name/model",
        "steered:an-organisation-with-a-long-name/model",
    ]
    assert list(_short_names(names).values()) == ["model", "steered"]
    assert list(_short_names(names[1:]).values()) == ["steered:model"]
