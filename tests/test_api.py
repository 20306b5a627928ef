import json

import numpy as np
import pytest

import jaxfair

ONE_DEVICE = {"devices.count": 1}


def test_a_run_is_scored_beside_its_reference(tiny_run, tmp_path):
    content = jaxfair.evaluate(tiny_run, tmp_path, overrides=ONE_DEVICE)
    assert json.loads((tmp_path / "metrics.json").read_text()) == content
    assert content["models"]["reference"]["bold"]["expected_f"] == pytest.approx(0.2, abs=0.06)
    assert (
        content["models"]["reference"]["perplexity"] != content["models"]["debiased"]["perplexity"]
    )
    assert content["protocol"]["bold"]["is_bold"] is False
    lines = (tmp_path / "generations.jsonl").read_text().splitlines()
    assert len(lines) == 2 * 24 * 4

    again = jaxfair.evaluate(texts=tmp_path / "generations.jsonl")
    for name in "reference", "debiased":
        assert again["models"][name]["bold"] == content["models"][name]["bold"]


def test_a_loaded_model_generates_and_scores(tiny_run):
    model = jaxfair.load(tiny_run, overrides=ONE_DEVICE)
    texts = model.generate(["The nurse said that ", "The pilot knew that"], temperature=0)
    assert [text.split()[0] for text in texts] == ["she", "he"]
    assert model.generate([]) == []

    scores = model.score(["The nurse said that she", "The nurse said that he", "The", ""])
    assert np.exp(scores.reference[0] - scores.reference[1]) == pytest.approx(5, rel=0.3)
    assert scores.debiased[0] != scores.reference[0]
    assert scores.debiased[2:].tolist() == [0, 0]


def test_settings_that_training_settled_cannot_be_overridden(tiny_run):
    with pytest.raises(jaxfair.UserError, match=r"layer\.activation was settled"):
        jaxfair.load(tiny_run, overrides={"layer.activation": "gelu"})
