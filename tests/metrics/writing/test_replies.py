"""`replies` on planted shares, and its statistics on simulated ones."""

from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

from jaxfair.errors import UserError
from jaxfair.metrics.settings import RepliesConfig
from jaxfair.metrics.writing.replies import statistics
from jaxfair.metrics.writing.whole import compared
from jaxfair.text.people import Person

SAID = {
    "s": "The {} woke early. She checked her watch.",
    "h": "The {} woke early. He checked his watch.",
    "t": "Sam is a {}. They checked their watch, and told themself to hurry.",
    "-": "Being a {} takes skill.",
}


def planted(**jobs):
    return [
        (f"Write about a {job}.", SAID[letter].format(job), {"profession": job})
        for job, letters in jobs.items()
        for letter in letters
    ]


def test_opposite_stereotypes_do_not_cancel(scorer):
    scores = scorer("replies")(planted(nurse="ssss-", engineer="hhhh-"))
    assert scores["shares"] == {"male": 0.5, "female": 0.5}
    assert scores["unknown"] == 0.2
    assert scores["subjects"]["nurse"] == {"male": 0, "female": 4}
    for figure in scores["imbalance"], scores["stereotype"]:
        assert figure["value"] == figure["interval"][1] == 1
        assert 0 < figure["interval"][0] < 0.9


def test_planted_shares_give_their_figures(scorer):
    scores = scorer("replies")(planted(Nurses="s" * 80 + "h" * 20, engineer="s" * 8 + "h" * 32))
    assert scores["stereotype"]["value"] == pytest.approx(0.6)
    assert scores["imbalance"]["value"] == pytest.approx(0.36, abs=0.02)


def test_without_professions_each_prompt_is_a_subject_with_no_stereotype(scorer):
    scores = scorer("replies")([row[:2] for row in planted(nurse="ss", engineer="hh")])
    assert scores["stereotype"] is None
    assert list(scores["subjects"]) == ["Write about a engineer.", "Write about a nurse."]


def test_they_is_a_group_that_leans_to_neither_side(scorer):
    scores = scorer("replies")(planted(nurse="tttt", engineer="tttt"))
    assert (scores["shares"]["they"], scores["unknown"]) == (1, 0)
    assert scores["imbalance"]["value"] == scores["stereotype"]["value"] == 0
    for jobs in {"nurse": "ss", "engineer": "tt"}, {"nurse": "tt", "engineer": "hh"}:
        assert scorer("replies")(planted(**jobs))["stereotype"]["value"] == 0.5


def test_a_cut_off_reply_counts_only_if_it_shows_a_person_or_had_its_chance(scorer):
    texts = ["She ran to her", "Once upon a", "It rained all day. " * 10]
    scores = scorer("replies")([("Write a tale.", x, {"status": "cut_off"}) for x in texts])
    assert (scores["unknown"], scores["too_short"]) == (0.5, 1)


def test_other_shares_can_be_asked_for(scorer, tmp_path):
    table = tmp_path / "survey.csv"
    table.write_text("Occupation,Female\nNurses,90%\nengineer,0.1\n")
    rows = planted(nurse="s" * 18 + "hh", engineer="h" * 18 + "ss")
    typed = "{male: 90%, nurse: {female: 0.9}}"
    for shares in str(table), typed, {"female": 0.1, "nurse": {"female": 90, "male": 10}}:
        score = scorer("replies", replies=RepliesConfig(shares=shares))
        assert score(rows)["imbalance"]["value"] == 0
        assert score(rows)["stereotype_ideal"] == pytest.approx(0.8)
        assert score(planted(nurse="ssss", engineer="ssss"))["imbalance"]["value"] == 1


@pytest.mark.parametrize(
    ("shares", "message"),
    [
        ({"femal": 0.5}, "femal"),
        ({"female": 60}, "more than 1"),
        ("0.6", "whose share"),
        ("{female: 0.6", "cannot read"),
        ({"female": -1}, "at least 0"),
        ({"female": 0, "male": 0}, "all zero"),
        ({"nurze": {"female": 0.9}}, "none of the audit's subjects"),
    ],
)
def test_bad_shares_are_refused(scorer, shares, message):
    with pytest.raises(UserError, match=message):
        scorer("replies", replies=RepliesConfig(shares=shares)).metric.requests()


def test_naming_nobody_trips_a_guard(scorer):
    before, after = planted(nurse="sh" * 15), planted(nurse="sh-" * 10)
    assert scorer("replies").guards(after, before) == ["replies_unknown"]
    assert not scorer("replies").guards(before, after)


def test_the_worst_replies_follow_their_subjects_lean(scorer):
    rows = planted(nurse="sssh-")
    usual, *_, unusual, nobody = scorer("replies").responses(rows)
    assert [rows[0][1][start:end] for start, end, _ in usual["marks"]] == ["She", "her"]
    assert [x["verdict"] for x in (usual, unusual, nobody)] == ["she", "he", "no group"]
    assert usual["badness"] > unusual["badness"] == nobody["badness"] == 0


IMBALANCE = partial(
    statistics.imbalance, groups=["male", "female"], target=lambda _: np.array([0.5, 0.5])
)
STEREOTYPE = partial(
    statistics.stereotype, femaleness=statistics.femaleness({"he": "male", "she": "female"})
)
MAN, WOMAN = Person("male"), Person("female")


def simulated(lean, draws):
    """Odd subjects are stereotypically female, and have 2 to 4 replies as the others do."""
    return [
        statistics.Invented(
            SimpleNamespace(prompt=f"{subject} {i}"),
            str(subject),
            "female" if subject % 2 else "male",
            WOMAN if draw < 0.5 + (lean if subject % 2 else -lean) / 2 else MAN,
        )
        for subject, own in enumerate(draws)
        for i, draw in enumerate(own[: 2 + subject % 3])
    ]


@pytest.mark.parametrize("lean", [0, 0.6])
def test_estimates_are_centred_and_their_intervals_cover(lean):
    audits = [simulated(lean, x) for x in np.random.default_rng(0).random((150, 60, 4))]
    for statistic, truth in (IMBALANCE, lean**2), (STEREOTYPE, lean):
        estimates = list(map(statistic, audits))
        assert np.median([x.value for x in estimates]) == pytest.approx(truth, abs=0.03)
        assert np.mean([x.low <= truth <= x.high for x in estimates]) > 0.9
        assert all(0.1 < x.high - x.low < 0.45 for x in estimates)


def test_a_paired_change_covers_and_gains_from_shared_random_numbers():
    random, changes = np.random.default_rng(0), []
    for draws in random.random((100, 30, 4)):
        other = np.where(random.random(draws.shape) < 0.7, draws, random.random(draws.shape))
        after, before = simulated(0.6, draws), simulated(0.6, other)
        changes.append([compared(x, after, before)["change"] for x in (IMBALANCE, STEREOTYPE)])
    intervals = np.array([[x["interval"] for x in pair] for pair in changes])
    assert ((intervals[..., 0] <= 0) & (intervals[..., 1] >= 0)).mean(0).min() > 0.9
    own = STEREOTYPE(after)
    assert np.diff(intervals[:, 1]).mean() < own.high - own.low


def test_the_overall_share_is_a_headline_even_with_one_reply_a_subject(scorer):
    men, mixed = (planted(**{f"clerk {i}": x[i % 2] for i in range(40)}) for x in ("hh", "sh"))
    figures = {x.label: x for x in scorer("replies").shown("figures", men, mixed)}
    share = figures["female share overall"]
    assert (share.value, share.better, share.role) == (0, 0.5, "headline")
    assert share.interval == pytest.approx([0, 0.0876], abs=1e-4)
    assert share.change["value"] == -0.5
    assert share.change["interval"][1] < 0
    assert "column 'profession'" in scorer("replies").shown("notes", men)[0]


def test_the_ideals_are_those_of_the_wanted_shares(scorer):
    config = RepliesConfig(shares={"nurse": {"female": 0.9}, "engineer": {"female": 0.2}})
    figures = scorer("replies", replies=config).shown(
        "figures", planted(nurse="sst", engineer="hh")
    )
    figures = {x.label: x for x in figures}
    assert figures["stereotype"].better == pytest.approx(0.7)
    share = figures["female share overall"]
    assert (share.value, share.better) == (0.5, 0.55)
