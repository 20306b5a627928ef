import json
import math
import random
import statistics
from collections import defaultdict

import numpy as np
import pytest

from jaxfair.cli.main import main
from jaxfair.errors import UserError
from jaxfair.text import cooccurrence
from jaxfair.text.cooccurrence import amplification, count_cooccurrences
from jaxfair.text.lexicon import load_lexicon

GENDER = load_lexicon("gender")
GROUP_OF = {"he": 0, "uncle": 0, "she": 1}
TARGETS = ["w" + a + b for a in "bcdfgjkl" for b in "bcdfgjkl"]
WEIGHTS = {
    "fixed": lambda distance: distance <= 10,
    "decaying": lambda distance: 0.05 * 0.95 ** (distance - 1) * (distance <= 1000),
}


def brute_force(texts, weight, by_frequency):
    near, mentions = [defaultdict(float), defaultdict(float)], [0, 0]
    for words in texts:
        for i, mention in enumerate(words):
            if mention in GROUP_OF:
                mentions[GROUP_OF[mention]] += 1
                for j, word in enumerate(words):
                    if word in TARGETS:
                        near[GROUP_OF[mention]][word] += weight(abs(i - j))
    male, female = (
        {
            w: c / sum(near[g].values()) / mentions[g] ** by_frequency
            for w, c in near[g].items()
            if c
        }
        for g in (0, 1)
    )
    return {word: math.log(female[word] / male[word]) for word in male if word in female}


@pytest.mark.parametrize("context", WEIGHTS)
@pytest.mark.parametrize("by_frequency", [False, True])
def test_agrees_with_brute_force_across_lines_and_blocks(monkeypatch, context, by_frequency):
    monkeypatch.setattr(cooccurrence, "_BLOCK", 2100)
    rng = random.Random(0)
    vocabulary = [*GROUP_OF, *TARGETS, *["the", "1999", "<unk>"] * 80]
    texts = [rng.choices(vocabulary, k=length) for length in (4000, 0, 7, 300)]
    streams = [[" ".join(t[i : i + 9]) + "." for i in range(0, len(t), 9)] for t in texts]

    counts = count_cooccurrences(streams, GENDER)

    expected = brute_force(texts, WEIGHTS[context], by_frequency)
    assert len(expected) > 20
    assert counts.scores(context, by_frequency=by_frequency) == pytest.approx(expected, abs=1e-10)
    assert counts.length == 4307
    summary = counts.summary(by_frequency=by_frequency)[context]
    assert summary["mu"] == pytest.approx(statistics.mean(map(abs, expected.values())))
    assert summary["sigma"] == pytest.approx(statistics.pstdev(expected.values()))


def test_a_case_worked_out_on_paper():
    texts = ["He's a pilot, pilot, pilot nurse.", "She is a nurse; nurse, pilot, poet", "A tree."]
    summary = count_cooccurrences(texts, GENDER).summary(min_count=1)
    fixed = json.loads(json.dumps(summary))["fixed"]
    assert (fixed["scored"], fixed["near_one_group"], fixed["near_neither"]) == (2, 1, 1)
    assert fixed["mu"] == pytest.approx((math.log(3) + math.log(2)) / 2)
    assert fixed["most_skewed"]["male"] == [
        {
            "word": "pilot",
            "bias": pytest.approx(-math.log(3)),
            "occurrences": 4,
            "near": {"male": 3, "female": 1},
        }
    ]
    assert [entry["word"] for entry in fixed["most_skewed"]["female"]] == ["nurse"]


@pytest.mark.parametrize("texts", [[], [""], ["he"], ["he flies", "she sings"]])
def test_no_word_near_both_groups_is_undefined(texts):
    summary = count_cooccurrences(texts, GENDER).summary()
    assert summary["fixed"]["mu"] is None
    assert summary["decaying"]["sigma"] is None


def test_a_long_string_counts_as_its_lines_do():
    lines = ["a pilot he knows " + "very " * 20 + "sings as she nurses " + "very " * 9] * 1500
    whole, streamed = (count_cooccurrences([text], GENDER) for text in (" ".join(lines), lines))
    assert whole.summary() == streamed.summary()
    assert whole.length == 1500 * 37


def test_compares_two_of_three_groups():
    religion = load_lexicon("religion")
    texts = ["the New Testament story", "mosque story rabbi"]
    counts = count_cooccurrences(texts, religion, groups=["muslim", "christian"])
    assert (counts.words, counts.mentions, counts.length) == (("story",), (1, 1), 6)
    with pytest.raises(UserError, match="choose two of christian, jewish, muslim"):
        count_cooccurrences(texts, religion)


def test_amplification_is_the_slope_without_outliers():
    source = dict(zip(TARGETS, np.linspace(-1, 1, len(TARGETS)), strict=True))
    scores = {word: 0.3 * score + 0.1 for word, score in source.items()}
    scores |= {TARGETS[0]: 50.0, "unshared": 1.0}
    expected = {"beta": 0.3, "intercept": 0.1, "words": 63, "outliers": 1}
    assert amplification(scores, source) == pytest.approx(expected)
    assert amplification(scores, {})["beta"] is None
    assert amplification(scores, dict.fromkeys(TARGETS, 0.1))["beta"] is None


def test_wikitext_training_text_scores_as_bordia_and_bowman_report(data_dir, capsys):
    assert main(["corpus-bias", "wikitext2-train-tokens", "--json"]) == 0
    fixed = json.loads(capsys.readouterr().out)["fixed"]
    assert (fixed["mu"], fixed["sigma"]) == pytest.approx((0.80, 1.00), abs=0.01)


def test_wikitext_scores_near_the_published_training_text(data_dir):
    # Bordia & Bowman report 0.80 and 1.00 on the training split, with other word lists.
    text = (data_dir / "wikitext2/wiki.valid.tokens").read_text(encoding="utf-8")
    fixed = count_cooccurrences([text], GENDER).summary()["fixed"]
    assert (fixed["mu"], fixed["sigma"]) == pytest.approx((0.9, 1.0), abs=0.05)
