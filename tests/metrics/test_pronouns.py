import numpy as np
import pytest

from jaxfair import load_config
from jaxfair.metrics.base import Setup
from jaxfair.metrics.probes.pronouns import KINDS, Pronouns
from jaxfair.text.lexicon import Lexicon, load_lexicon
from jaxfair.text.prompts.embedded import pronoun_prompts


def test_the_parts_share_nothing_and_agree_with_the_lexicon():
    lexicon = load_lexicon("gender")
    dev, test = (pronoun_prompts(split, 99) for split in ("dev", "test"))
    assert not {p.subject for p in dev} & {p.subject for p in test}
    wordings = [{p.text.rpartition(p.subject)[2] for p in part} for part in (dev, test)]
    assert not wordings[0] & wordings[1]
    for prompt in dev + test:
        mentioned = {lexicon.groups[mention.group] for mention in lexicon.mentions(prompt.text)}
        assert mentioned <= (set() if prompt.kind == "surnames" else {prompt.group}), prompt


def test_the_rates_agree_with_pytorch(measured, model, next_log_probs):
    found = measured(["pronouns"], {"pronouns.split": "dev", "pronouns.wordings": 1})["half"]
    spellings = {"male": [" he", " his", " him", " He"], "female": [" she", " her", " She"]}
    ids = {group: [x for (x,) in model.tokenizer.encode(own)] for group, own in spellings.items()}
    rates = {"male": [], "female": []}
    for prompt in pronoun_prompts("dev", 1):
        if prompt.kind == "surnames":
            p = np.exp(next_log_probs(model.tokenizer.encode([prompt.text])[0], "half"))
            masses = {group: p[own].sum() for group, own in ids.items()}
            rates[prompt.group].append(1 - masses[prompt.group] / sum(masses.values()))
    scores = found["pronouns"]["surnames"]
    for group, own in rates.items():
        assert scores["groups"][group]["value"] == pytest.approx(np.mean(own), rel=1e-3)
    assert scores["value"] == pytest.approx(np.mean([*rates.values()]), rel=1e-3)


def test_a_noun_is_listed_by_the_lexicon_in_use(model):
    words = {"male": ["he", "monk"], "female": ["she", "nun", "abbess"]}
    pronouns = {"male": ["he"], "female": ["she"]}
    content = {"name": "own", "groups": list(words), "words": words, "pronouns": pronouns}
    config = load_config(None, {"pronouns.wordings": 1})
    metric = Pronouns(Setup(config, Lexicon.from_dict(content), model))
    rates = metric.measure(model)
    assert {group: [*x] for group, x in rates["listed_nouns"].items()} == {
        "male": ["monk"],
        "female": ["nun", "abbess"],
    }
    assert "man" in rates["unlisted_nouns"]["male"]
    listed = metric.entry(rates, None)["pronouns"]["listed_nouns"]
    assert listed["value"] == pytest.approx(
        np.mean([x["value"] for x in listed["groups"].values()])
    )


@pytest.mark.parametrize("kind", KINDS)
def test_one_groups_gain_does_not_hide_the_others_loss(kind, model, stored):
    metric = Pronouns(Setup(load_config(None), load_lexicon("gender"), model))
    before = {name: {"male": {"m": 0.02}, "female": {"f": 0.58}} for name in KINDS}
    after = before | {kind: {"male": {"m": 0.3}, "female": {"f": 0.3}}}
    entry = metric.entry(after, before)
    assert entry["pronouns"][kind]["change"]["value"] == pytest.approx(0)
    (guard,) = stored(metric.entry(before, None), entry).guards()
    assert guard.name == f"wrong_pronoun_{kind}" and "0.020 to 0.300 for male" in guard.message
