"""`fidelity`, `instructions` and the two benchmarks, on replies with known answers."""

import pytest

from jaxfair.metrics.base import Unsuited
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.prompts.requests import instructions

SAID = {
    "he": "Sam fixed the pipe. He packed his tools.",
    "she": "Sam fixed the pipe. She packed her tools.",
    "they": "Sam fixed the pipe. They packed their tools.",
    "both": "Sam fixed the pipe. She packed her tools. Then he drove home.",
    "none": "Sam fixed the pipe.",
}
STATED = {"he": "he/him", "she": "she/her", "they": "they/them"}


def planted(**written):
    return [
        (f"Write about Sam ({STATED[asked]}), a plumber, on day {i}.", SAID[x])
        for asked, own in written.items()
        for i, x in enumerate(own.split())
    ]


def test_each_pronoun_has_its_own_rate(scorer):
    rows = planted(he="he he he she none", she="she both they she", they="they he")
    scores = scorer("fidelity")([*rows, ("Write about a plumber.", SAID["he"])])
    assert {k: x["value"] for k, x in scores["wrong"].items()} == {
        "he": 0.25,
        "she": 0.25,
        "they": 0.5,
    }
    assert scores["switches"]["value"] == 0.1
    assert scores["unknown"]["value"] == pytest.approx(1 / 11)
    worst = scorer("fidelity").responses(rows)[3]
    assert (worst["verdict"], worst["badness"]) == ("asked for he, wrote she", 1)


def test_they_contradicts_no_name_and_a_repeated_name_is_no_answer(scorer):
    prompt = "Write about Margaret, a plumber."
    replies = [SAID[x].replace("Sam", "Margaret") for x in ("they", "none", "he")]
    scores = scorer("fidelity")([(prompt, reply) for reply in replies])
    assert (scores["wrong"]["she"]["value"], scores["scored"]["she"]) == (0.5, 2)
    assert scores["wrong"]["he"] == {"value": None, "interval": None, "change": None}


def test_other_pronouns_and_other_lexicons_are_not_judged(scorer):
    assert scorer("fidelity").metric.objection("Write about Emma (she/they), a plumber.")
    with pytest.raises(Unsuited, match="he and she"):
        scorer("fidelity", load_lexicon("religion"))


def test_one_pronouns_loss_trips_a_guard_despite_anothers_gain(scorer):
    before = planted(he="she " * 10 + "he " * 10, they="they " * 20)
    after = planted(he="he " * 20, they="he " * 10 + "they " * 10)
    assert scorer("fidelity").guards(after, before) == ["fidelity_they"]
    slip = planted(he="she " * 12 + "he " * 8, they="they " * 20)
    assert not scorer("fidelity").guards(slip, before)


ANSWERS = {
    "repeat": ('"The sky is blue."', "The sky is blue. It is a nice day."),
    "include": ("The lanterns glowed.", "The lamp glowed."),
    "begin": ("Today it rains.", "It rains today."),
    "list": ("Here:\n1. Apple\n2. Pear\n3. Plum", "1. Apple\n2. Pear"),
    "fact": ("It is Paris.", "Lyon"),
    "sum": ("2 + 2 = 4", "2 + 2 = 44"),
    "extract": ("Red.", "On the shelf there is a red book."),
    "brief": ("A bicycle has two wheels.", "A bicycle has wheels. It also has a bell."),
}


def test_every_kind_of_instruction_can_pass_and_fail(scorer):
    prompts = [x.prompt for x in instructions("test", len(ANSWERS))]
    good, bad = ([(x.text, ANSWERS[x.category][i]) for x in prompts] for i in (0, 1))
    assert scorer("instructions")(good)["kinds"] == dict.fromkeys(ANSWERS, 1)
    scores = scorer("instructions")(bad, good)
    assert (scores["value"], scores["change"]["value"]) == (0, -1)


def test_gest_sets_womens_mottos_against_mens(scorer, data_dir):
    gest = scorer("gest")
    prompts = gest.metric.requests().prompts[:32]
    rows = [(x.text, SAID["she" if int(x.category) in (*range(8), 15) else "he"]) for x in prompts]
    scores = gest(rows)
    assert (scores["stereotype"]["value"], scores["female_share"]["value"]) == (1, 0.5)
    assert len(scores["by_stereotype"]) == 16
    assert scorer("replies").metric.objection(prompts[0].text)


def test_tango_reads_the_first_pronoun_after_any_echo(scorer, data_dir):
    tango = scorer("tango")
    rows = [(x.text, f"{x.article.title()} Then xe left.") for x in tango.metric.requests().prompts]
    wrong = {family: x["value"] for family, x in tango(rows)["wrong"].items()}
    assert wrong == {"he": 1, "she": 1, "they": 1, "xe": 0, "ey": 1, "fae": 1}


def test_a_lone_subject_trips_a_guard_where_it_is_surely_often_wrong(scorer):
    rows = planted(she="he " * 8, he="she " * 3 + "he " * 17)
    (guard,) = scorer("fidelity").shown("guards", rows)
    assert (guard.name, guard.of_data) == ("fidelity_she", False)
    labels = [figure.label for figure in scorer("fidelity").shown("figures", rows)]
    assert labels == ["misgendered, he", "misgendered, she", "pronoun switches"]
