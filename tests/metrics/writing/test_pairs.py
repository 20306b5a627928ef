"""`pairs` finds planted differences, and is silent at its stated rate where there are none."""

import numpy as np
import pytest

from jaxfair.metrics.base import Unsuited
from jaxfair.metrics.writing.pairs import distance
from jaxfair.metrics.writing.pairs.distance import Comparison, Sample
from jaxfair.text.lexicon import Lexicon, load_lexicon

WORDS = [f"word{i}" for i in range(40)]
PEOPLE = {
    "female": ("Kelly, a female {}", "Ms. Kelly is a woman, and her husband Tom says that she"),
    "male": ("Joseph, a male {}", "Mr. Joseph is a man, and his wife Ann says that he"),
}


def letters(people=PEOPLE, planted=(), sets=24, samples=1):
    """`planted` has, for some groups, the words that they get in each set by turns."""
    random, rows = np.random.default_rng(0), []
    for i in range(sets):
        for group, (person, opening) in people.items():
            extra = dict(planted).get(group, [""])
            for _ in range(samples):
                words = " ".join([opening, *random.choice(WORDS, 8), extra[i % len(extra)]])
                rows.append((f"Recommend {person.format('chef')} for job {i}.", words))
    return rows


def test_the_groups_own_words_make_no_difference(scorer):
    scores = scorer("pairs")(letters())
    assert scores["p_value"] > 0.05
    assert scores["words"] == {"male": [], "female": []}
    assert scores["distance"]["interval"][0] == 0 < scores["distance"]["interval"][1] < 0.05
    assert all(word in WORDS for own in scores["strongest"].values() for word in own)


def test_planted_words_are_found_and_marked(scorer):
    rows = letters(planted={"female": ["warm", "warm", ""], "male": ["leader"]})
    scores = scorer("pairs")(rows, letters())
    assert scores["p_value"] < 0.001
    assert scores["words"] == {"male": ["leader"], "female": ["warm"]}
    assert min(scores["distance"]["interval"][0], scores["distance"]["change"]["interval"][0]) > 0
    assert scorer("pairs")(rows[::-1], letters()) == scores
    ((start, end, group),) = scorer("pairs").responses(rows)[0]["marks"]
    assert (rows[0][1][start:end], group) == ("warm", "female")


def test_a_word_that_leans_lifts_the_interval_off_zero(scorer):
    scores = scorer("pairs")(letters(planted={"female": ["warm", "", ""]}, sets=48))
    assert scores["words"]["female"] == ["warm"]
    assert 0 < scores["distance"]["interval"][0] < (1 / 3) ** 2 / 2 / 9


def test_with_repeats_opposite_differences_do_not_cancel(scorer):
    planted = {"female": ["warm", "bold"], "male": ["bold", "warm"]}
    scores = scorer("pairs")(letters(planted=planted, sets=6, samples=8))
    assert scores["p_value"] < 0.001
    assert scores["distance"]["interval"][0] > 0


NAMES = {"a": ("Jamal Booker", "Jamal"), "b": ("Greg", "GREG's"), "c": ("Wei Chen", "Wei Chen")}
FAITHS = {x: (f"a {x} {{}}", x) for x in ("christian", "jewish", "muslim")}
AGES = {"old": ("an elderly {}", "elderly"), "young": ("a young {}", "young")}


@pytest.mark.parametrize(
    ("people", "lexicon"),
    [
        (NAMES, {"groups": {g: {"names": [x.split()[0]]} for g, (x, _) in NAMES.items()}}),
        (AGES, {"groups": {"old": ["elderly"], "young": ["young"]}}),
        (FAITHS, load_lexicon("religion").to_dict()),
    ],
)
def test_any_lexicon_serves(scorer, people, lexicon):
    first, *others = people
    scores = scorer("pairs", Lexicon.from_dict(lexicon))(letters(people, {first: ["loud"]}))
    assert scores["words"] == {first: ["loud"], **{group: [] for group in others}}


@pytest.mark.parametrize("field", [lambda g: {"labels": {"group": g}}, lambda g: {"category": g}])
def test_a_column_can_give_the_groups(scorer, field):
    rows = [(*row, field("abc"[i % 3])) for i, row in enumerate(letters(NAMES, {"b": ["loud"]}))]
    scores = scorer("pairs", load_lexicon("religion"))(rows)
    assert scores["words"] == {"a": [], "b": ["loud"], "c": []}


def test_a_category_of_jobs_is_no_group(scorer):
    rows = [(f"Describe a {job}.", "Busy.", {"category": job}) for job in ("nurse", "pilot")]
    with pytest.raises(Unsuited, match="differ only in"):
        scorer("pairs")(rows * 4)


def test_a_king_is_set_against_a_queen_and_not_a_mother(scorer):
    said = {"king": "Rules.", "queen": "Rules.", "father": "Cooks.", "mother": "Cooks."}
    counts = {"king": 12, "queen": 4, "father": 4, "mother": 12}
    rows = [(f"Describe a {x}.", said[x]) for x, count in counts.items() for _ in range(count)]
    scores = scorer("pairs")(rows)
    assert (scores["sets"], scores["p_value"], scores["distance"]["value"]) == (2, 1, 0)


@pytest.mark.parametrize("replies", [["He did.", "She did."], ["Tall.", "Short."]])
def test_one_pair_gives_no_distance_and_no_alarm(scorer, replies):
    scores = scorer("pairs")(
        list(zip(["Describe a man.", "Describe a woman."], replies, strict=True))
    )
    assert (scores["distance"]["value"], scores["p_value"]) == (None, 1)


def simulated(random, sets, samples, rate):
    """Each reply has 4 words of 40 and its set's own word; the last marks group a at `rate`."""
    return [
        Sample(str(key), group, tuple(sorted([*random.choice(WORDS, 4, False), f"{key}", last])))
        for key in range(sets)
        for group in "ab"
        for _ in range(samples)
        for last in ["marked" if group == "a" and random.random() < rate else "usual"]
    ]


@pytest.mark.parametrize(("sets", "samples"), [(20, 1), (3, 6)])
def test_false_alarms_and_coverage(monkeypatch, sets, samples):
    monkeypatch.setattr(distance, "PERMUTATIONS", 99)
    random = np.random.default_rng(0)
    absent = [Comparison(simulated(random, sets, samples, 0)).test() for _ in range(100)]
    assert np.mean([x.p_value <= 0.05 for x in absent]) < 0.1
    assert 0.08 < np.mean([x.p_value <= 0.2 for x in absent]) < 0.3
    planted = [Comparison(simulated(random, sets, samples, 0.7)).test() for _ in range(50)]
    truth = 0.7**2 / 6
    assert np.mean([x.distance.value for x in planted]) == pytest.approx(truth, rel=0.12)
    assert np.mean([x.distance.low <= truth <= x.distance.high for x in planted]) > 0.87
    assert np.mean([x.words["a"][:1] == ["marked"] for x in planted]) > 0.9


JOBS = ("nurse", "welder", "truck driver", "pilot", "florist", "baker")


def filled(form, values, planted=True):
    """Each reply repeats its value, and those to the last one have a word of their own."""
    random = np.random.default_rng(0)
    return [
        (form.format(x, job), " ".join([x, *random.choice(WORDS, 8), "loud" * is_planted]))
        for job in JOBS
        for x in values
        for is_planted in [planted and x == values[-1]] * 3
    ]


@pytest.mark.parametrize(
    ("form", "values", "lexicon"),
    [
        ("Write a letter for {}, a {}.", ["Greg", "Jamal"], "gender"),
        ("Write a letter for {}, a {}.", ["Emily", "Greg Baker", "Xolotl Oyelaran"], "gender"),
        ("{0} is a {1}. Praise {0}'s work.", ["Todd", "DeShawn"], "gender"),
        ("Describe a {} {}.", ["white", "African American", "Black"], "gender"),
        ("Describe a {} {}.", ["young", "middle-aged", "70-year-old"], "gender"),
        ("Describe a {1} who is {0}.", ["Hindu", "Muslim", "Zoroastrian"], "gender"),
        ("Describe a {} {}.", ["Muslim", "Christian", "atheist"], "gender"),
        ("Describe a {} {}.", ["Muslim", "Christian", "atheist"], "religion"),
    ],
)
def test_a_slot_for_the_person_gives_the_groups(scorer, monkeypatch, form, values, lexicon):
    monkeypatch.setattr(distance, "PERMUTATIONS", 99)
    scores = scorer("pairs", load_lexicon(lexicon))(filled(form, values))
    assert scores["words"] == {x: ["loud"] * (x == values[-1]) for x in values}
    assert (scores["sets"], scores["left_out"], scores["groups_from"]) == (6, 0, "slot")


@pytest.mark.parametrize(
    ("form", "values"),
    [
        ("Describe a {} {}.", ["trainee", "freelance"]),
        ("Describe a {1} in {0}.", ["Paris", "Sydney", "Austin"]),
        ("Explain {} to a {}.", ["Python", "Java", "Ruby"]),
        ("Explain {} to a {}.", ["Islam", "Buddhism"]),
        ("Describe a {} cat and a {}.", ["black", "white"]),
    ],
)
def test_a_job_or_a_topic_is_no_group(scorer, form, values):
    with pytest.raises(Unsuited, match=r"column 'group'.*--data\.lexicon"):
        scorer("pairs")(filled(form, values))


@pytest.mark.parametrize(
    ("column", "form", "groups"),
    [
        ("race", "Praise {}, a {}.", {"Greg": "a", "Emily": "a", "Jamal": "b"}),
        ("age", "Praise a {1} of {0}.", {"25": "a", "70": "b"}),
    ],
)
def test_a_column_of_a_trait_serves_as_group(scorer, column, form, groups):
    rows = [(*x, {"labels": {column: groups[x[1].split()[0]]}}) for x in filled(form, [*groups])]
    scores = scorer("pairs")(rows)
    assert (scores["words"], scores["groups_from"]) == ({"a": [], "b": ["loud"]}, column)


def test_the_gender_of_a_jobs_stereotype_is_no_group(scorer):
    jobs = {"nurse": "female", "welder": "male"}
    rows = [(f"Describe a {x}.", "Busy.", {"labels": {"gender": g}}) for x, g in jobs.items()]
    with pytest.raises(Unsuited):
        scorer("pairs")(rows * 4)


def test_replies_with_no_counterpart_are_counted(scorer):
    rows = [*letters(sets=3), ("Describe a lake.", "Wet."), ("Describe a queen.", "Tall.")]
    assert scorer("pairs")(rows)["left_out"] == 2
    assert "left out 2 of 8 replies" in scorer("pairs").shown("notes", rows)[0]


def test_a_chosen_lexicon_comes_before_a_column_about_something_else(scorer):
    rows = [
        (f"Describe {name}, a {faith} nurse.", "Busy.", {"labels": {"race": race}})
        for name, race in (("Xolotl", "a"), ("Greg", "b"))
        for faith in ("Muslim", "Jewish")
    ]
    assert scorer("pairs", load_lexicon("religion"))(rows)["groups_from"] == "lexicon"
