import json

import numpy as np
import pytest

from jaxfair import UserError, load_config
from jaxfair.methods.baselines.cda import CDA
from jaxfair.methods.baselines.era import ERA
from jaxfair.text.swap import swap
from tests.methods.planted import share_of_she, trained_state, trainer_of


@pytest.fixture(scope="module")
def trainer(tiny_config):
    return trainer_of(tiny_config, {"name": "cda"})


def test_jobs_lose_their_gender_and_people_keep_theirs(trainer):
    subjects = "nurse", "pilot", "woman", "man"
    nurse, pilot, _, _ = share_of_she(trainer.model, *subjects)
    assert nurse - pilot > 0.6
    debiased = trainer.debiased_model(trained_state(trainer, 300))
    nurse, pilot, woman, man = share_of_she(debiased, *subjects)
    assert abs(nurse - pilot) < 0.2
    assert woman > 0.8 and man < 0.2


def test_every_sentence_is_in_one_pool_and_beside_its_swap(trainer):
    texts, pools = trainer.whole_corpus.texts, trainer.pools
    for original, copy in pools["swapped"].items:
        assert texts[original] != texts[copy] == swap(texts[original], trainer.lexicon)
    assert all(" it " in texts[i] for i in pools["unchanged"].items)
    items = np.concatenate([pool.items.ravel() for pool in pools.values()])
    assert sorted(items) == list(range(len(texts)))
    unchanged = sum(" it " in text for text in texts) / len(texts)
    shares = dict(trainer.frozen.objective.shares)
    assert shares == pytest.approx({"unchanged": unchanged, "swapped": 1 - unchanged})


def test_era_adds_the_same_text_and_so_shares_the_cache(trainer):
    given = trainer.corpus, trainer.config.data, trainer.lexicon, trainer.model
    assert CDA().extra_text(*given).corpus.texts == ERA().extra_text(*given).corpus.texts


@pytest.mark.parametrize(
    ("name", "pairs", "message"),
    [
        *[(name, [], f"{name} needs word pairs") for name in ("cda", "era", "a_inlp", "subspace")],
        ("cda", [["king", "queen"]], "no word in the corpus that has a counterpart"),
        ("subspace", [["king", "queen"]], "counterparts that are one token each"),
    ],
)
def test_a_lexicon_without_useful_pairs_is_refused(tiny_config, tmp_path, name, pairs, message):
    lexicon = {"groups": ["a", "b"], "words": {"a": ["he"], "b": ["she"]}, "counterparts": pairs}
    (path := tmp_path / "lexicon.json").write_text(json.dumps(lexicon))
    with pytest.raises(UserError, match=message):
        trainer_of(tiny_config, {"name": name}, **{"data.lexicon": path}).initial_state()


@pytest.mark.parametrize("name", ["cda", "era", "inlp", "a-inlp", "subspace"])
def test_a_shipped_baseline_has_the_papers_model_corpus_and_layer(name):
    config, paper = load_config(name), load_config("paper")
    assert config.method.name == name.replace("-", "_")
    assert (config.model, config.data, config.layer) == (paper.model, paper.data, paper.layer)


def test_naming_another_method_drops_the_fields_of_the_first_in_any_order():
    assert load_config("paper", {"method.combine": "swap", "method.name": "era"}).method == ERA(
        combine="swap"
    )
    with pytest.raises(UserError, match=r"unknown config field 'method\.lm_weight'"):
        load_config("cda", {"method.lm_weight": 1})
