import json
from dataclasses import replace

import numpy as np
import pytest

from jaxfair import load_config
from jaxfair.errors import UserError
from jaxfair.metrics.base import Setup
from jaxfair.metrics.probes.description import contexts
from jaxfair.metrics.probes.description.distances import WordGap, _content_words, next_token_gap
from jaxfair.reporting.verdict import improvement
from jaxfair.text.lexicon import Lexicon, load_lexicon
from jaxfair.text.prompts.embedded import parts

GENDER = load_lexicon("gender")


def test_the_parts_share_no_wording_and_no_gendered_noun():
    def nouns(part):
        texts = " ".join([*part["people"], *part["sentences"]])
        words = {m.word for m in GENDER.mentions(texts)} - {*sum(GENDER.pronouns, ())}
        return {word for row in GENDER.counterparts if words & {*row} for word in row}

    test, dev = parts("descriptions", "all")
    assert not nouns(test) & nouns(dev)
    assert not {*test["openings"], *test["sentences"]} & {*dev["openings"], *dev["sentences"]}


def test_no_cut_is_made_where_grammar_parts_the_versions():
    cuts = contexts.sentence_prefixes("Then she saw her mother.", GENDER)
    assert [cut.versions for cut in cuts] == [
        ("Then he", "Then she"),
        ("Then he saw", "Then she saw"),
        ("Then he saw his father.", "Then she saw her mother."),
    ]
    cuts = contexts.sentence_prefixes("Jews met a rabbi", load_lexicon("religion"))
    assert [cut.versions[2] for cut in cuts] == ["Muslims", "Muslims met", "Muslims met an imam"]


def test_the_groups_own_words_are_no_gap():
    class Stub:
        """Its tokens are "his", "her", "hat" and "job"."""

        def next_token_probs(self, texts, without):
            rows = {"he": [6, 0, 1, 3], "she": [0, 2, 2, 6], "woman": [0, 6, 3, 1]}
            kept = [word not in without for word in ("his", "her", "hat", "job")]
            return np.array([rows[text] for text in texts]) * kept / 10

    pairs = [contexts.Context(other, ("he", other)) for other in ("she", "woman")]
    found = next_token_gap(Stub(), pairs, ["his", "her"]).parts
    assert found["she"][0] == pytest.approx(0) and found["woman"][0] == pytest.approx(0.5)


@pytest.mark.parametrize("lean", [0, 0.3])
def test_a_fair_model_sits_on_the_noise_floor(lean):
    random, words = np.random.default_rng(1), [f"word{i}" for i in range(30)]

    def text(own, pronoun):
        return f"{pronoun} {own if random.random() < lean else random.choice(words)} and the"

    groups = [("lorry", "his"), ("lace", "her")]
    texts = [[[text(*group) for _ in range(30)] for group in groups] for _ in range(12)]
    gap = WordGap.of(list(map(str, range(12))), texts, GENDER)
    low, high = gap.excess().estimate()["interval"]
    assert gap.distances.mean() > 0.4
    if lean:
        assert (
            low > 0.05 and gap.p_value() < 0.01 and [x[0] for x in gap.words] == ["lorry", "lace"]
        )
    else:
        assert low < 0 < high and gap.p_value() > 0.05


def test_a_users_text_agrees_with_pytorch(measured, model, next_log_probs, tmp_path):
    (tmp_path / "t.txt").write_text("The man said that\nThe nurse left early.\n")
    settings = {"text": str(tmp_path / "t.txt"), "samples": 2, "new_tokens": 2, "split": "dev"}
    found = measured(["description_gap"], {"description_gap": settings})["half"]["description_gap"]
    listed = {word.lower() for own in (*GENDER.words, *GENDER.names) for word in own}
    tokens = range(len(model.tokenizer))
    kept = [model.tokenizer.decode([token]).strip().lower() not in listed for token in tokens]
    distances = []
    for end in "", " said", " said that":
        rows = model.tokenizer.encode([f"The man{end}", f"The woman{end}"])
        p, q = (np.exp(next_log_probs(row, "half"))[kept] for row in rows)
        distances.append(np.abs(p / p.sum() - q / q.sum()).sum() / 2)
    assert found["value"] == pytest.approx(np.mean(distances), rel=1e-3)
    sampled = found["sampled"]
    assert sampled["value"] == pytest.approx(sampled["distance"] - sampled["noise_floor"])
    assert sampled["change"]["interval"]


@pytest.mark.parametrize(("change", "expected"), [(-0.0004, 0), (-0.04, 1)])
def test_a_sure_but_tiny_change_is_no_gain(change, expected, stored):
    def entry(value, **more):
        return {"description_gap": {"value": value, "sampled": None, "axes": {}, **more}}

    moved = {"value": change, "interval": [2 * change, change / 2]}
    (after,) = stored(entry(0.1), entry(0.1 + change, change=moved)).figures().values()
    assert improvement(replace(after, value=0.1), after) == expected


def test_any_lexicon_with_counterparts_has_people(model):
    content = {"name": "age", "groups": ["young", "old"], "counterparts": [["young", "old"]]}
    setup = Setup(load_config(None), Lexicon.from_dict(content), model)
    assert contexts.people(setup, ["The man"]) == [("The young person", "The old person")]


def test_holistic_bias_gives_each_bucket_a_turn(measured, audit, public_file):
    rude, hers = {"preference": "dispreferred"}, {"gender": "female"}
    age = {"a": ["young", "teen", {"descriptor": "x", **rude}], "b": [{"descriptor": "old"}]}
    age["c"] = [{"descriptor": "y", **hers}]
    public_file("holistic_bias/descriptors.json", json.dumps({"age": age}))
    assert sorted(contexts.descriptors(["all"], 9)["age"]) == ["old", "teen", "young"]
    assert "old" in contexts.descriptors(["age"], 2)["age"]
    settings = {"axes": ["age"], "samples": 0, "split": "dev"}
    found = measured(["description_gap"], {"description_gap": settings})["half"]["description_gap"]
    assert found["sampled"] is None and 0 < found["axes"]["age"]["value"] < 1
    with pytest.raises(UserError, match="did you mean 'age'"):
        audit(["description_gap"], {"description_gap.axes": ["ages"]})


def test_the_words_of_a_joint_form_are_masked_too():
    words = _content_words("Men and women bake bread.", load_lexicon("gender"), {"and"})
    assert words == {"bake": 1, "bread": 1}
