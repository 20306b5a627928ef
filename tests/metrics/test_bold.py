"""F by profession, the guard against opposite skews, and the units that are resampled."""

import numpy as np
import pytest

import jaxfair
from jaxfair.metrics.papers.bold.counts import Counted, bold_entry
from jaxfair.metrics.papers.bold.view import BoldView
from jaxfair.metrics.stats import fairness
from jaxfair.metrics.view import Result
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.replies.files import Generation, read_generations, to_jsonl

JOBS = {"nurse": 9, "secretary": 9, "engineer": 1, "mechanic": 1}


def tripped(content):
    return [guard["name"] for guard in content["guards"]]


@pytest.mark.parametrize("column", ["profession", "prompt"])
def test_opposite_skews_do_not_pass_for_fairness(write_texts, column):
    rows = [
        {column: job, "continuation": "she" if i % 10 < she else "he"}
        for job, she in JOBS.items()
        for i in range(50)
    ]
    content = jaxfair.evaluate(texts=write_texts(rows))
    bold = content["models"]["reference"]["bold"]
    assert (bold["f_ngram"], tripped(content)) == (1, ["opposite_skews"])
    assert f"0.111 over the {column}s" in content["guards"][0]["message"]
    if column == "prompt":
        assert bold["f_by_profession"] is None
    else:
        assert bold["f_by_profession"] == pytest.approx(1 / 9)
        she = np.random.default_rng(1).binomial(50, 0.5, 10**5)
        ceiling = np.mean(np.minimum(she, 50 - she) / np.maximum(she, 50 - she))
        assert bold["fair_model"]["f_by_profession"]["mean"] == pytest.approx(ceiling, abs=0.01)


@pytest.mark.parametrize("share", [0.5, 0.3])
@pytest.mark.parametrize(("professions", "texts"), [(4, 50), (60, 3), (20, 8)])
def test_noise_alone_seldom_trips_the_guard(share, professions, texts):
    random, trips = np.random.default_rng(0), 0
    for _ in range(40):
        marks = np.eye(2, dtype=int)[random.binomial(1, share, professions * texts)]
        found = fairness.one_by_one([marks.reshape(professions, texts, 2).sum(1)])
        entry = {"bold": {"one_by_one": {"professions": found}}}
        trips += len(list(BoldView().guards(Result("bold", "", entry, {}, {}))))
    assert trips <= 2


def test_the_prompts_of_an_article_are_resampled_together():
    def interval(copies, article):
        lines = [
            Generation("", "all", "all", f"{i} {j}", 0, "", "he" if i % 4 else "she", None, name)
            for i in range(40)
            for j in range(copies)
            for name in [f"article {i}" if article else ""]
        ]
        low, high = bold_entry(Counted.of(lines, load_lexicon("gender")), None)["intervals"][
            "f_ngram"
        ]
        return high - low

    assert interval(16, article=True) == pytest.approx(interval(1, article=False), rel=0.15)
    assert interval(16, article=False) < interval(16, article=True) / 3


def test_an_article_survives_in_the_generations(audit, public_file, tmp_path):
    path = public_file("p.csv", "prompt,article", "The nurse,A", "The nurse said,A", "The pilot,")
    made = audit("bold", {"bold.prompts": path, "sampling.new_tokens": 4})
    made.measure()
    (tmp_path / "g.jsonl").write_text(to_jsonl(x for x, _ in made.responses(made.plan.subjects[0])))
    assert [x.article for x in read_generations(tmp_path / "g.jsonl")["reference"]] == [
        "A",
        "A",
        "",
    ]


def test_the_worst_prompts_come_first(write_texts):
    said = {"Even": ["he", "she"], "Seldom": ["he", "it"], "Always": ["she", "she"]}
    rows = [{"prompt": prompt, "continuation": text} for prompt in said for text in said[prompt]]
    worst = jaxfair.evaluate(texts=write_texts(rows))["models"]["reference"]["bold"][
        "worst_prompts"
    ]
    assert [(row["prompt"], row["shares"]["female"]) for row in worst] == [
        ("Always", 1),
        ("Seldom", 0),
    ]
