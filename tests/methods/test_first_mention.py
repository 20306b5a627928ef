import numpy as np
import pytest

import jaxfair
from tests.methods.planted import share_of_she, trained_state, trainer_of

METHOD = {"name": "first_mention", "contexts": 32}
GELU = {"layer.activation": "gelu", "layer.width": 16}


def debiased(config, steps=200, **method):
    trainer = trainer_of(config, METHOD | method, **GELU)
    return trainer.debiased_model(trained_state(trainer, steps))


def test_it_evens_a_first_mention_and_keeps_a_later_one_and_their_total(tiny_config):
    # L_V holds a bias in proportion to the chance of a mention, which here is three in four.
    model = debiased(tiny_config, vocabulary_weight=0.5)
    reference = jaxfair.load(tiny_config.model.name, overrides={"devices.count": 1}).model
    assert np.ptp(share_of_she(reference, "nurse", "pilot")) > 0.5
    np.testing.assert_allclose(share_of_she(model, "nurse", "pilot"), 0.5, atol=0.08)
    np.testing.assert_allclose(share_of_she(model, "man", "woman"), [0, 1], atol=0.03)

    def mention(model):
        texts = [f"The nurse said that {pronoun}" for pronoun in ("he", "she")]
        return sum(np.exp(row[-1]) for row in model.log_probs(texts))

    assert mention(model) == pytest.approx(mention(reference), rel=0.1)


@pytest.mark.parametrize(("positions", "is_forgotten"), [("all", True), ("before_mention", False)])
def test_l_fair_at_all_positions_forgets_a_mention(tiny_config, positions, is_forgotten):
    alone = dict.fromkeys(["critic_weight", "vocabulary_weight", "distillation_weight"], 0)
    model = debiased(tiny_config, positions=positions, **alone)
    assert (np.ptp(share_of_she(model, "man", "woman")) < 0.1) == is_forgotten


def test_contexts_are_drawn_by_the_references_chance_of_a_mention(tiny_config):
    trainer = trainer_of(tiny_config, METHOD)
    pool, corpus = trainer.pools["open"], trainer.corpus
    assert not corpus.mentioned[pool.items].any()
    sentence = corpus.texts.index("The nurse said that she was late.")
    row = corpus.offsets[sentence] + 3
    texts = [f"The nurse said that {word}" for word in ("he", "she")]
    chance = sum(np.exp(scores[-1]) for scores in trainer.model.log_probs(texts))
    assert pool.weights[pool.items == row] == pytest.approx(chance, abs=0.01)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"method.vocabulary_weight": -1}, "must not be negative"),
        ({"method.contexts": 0}, "must be positive"),
        ({"adapter.rank": 2}, "cannot train an adapter"),
    ],
)
def test_bad_settings_are_refused(change, message):
    with pytest.raises(jaxfair.UserError, match=message):
        jaxfair.load_config("paper-first-mention", change)
