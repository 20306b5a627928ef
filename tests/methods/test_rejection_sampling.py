import jax
import numpy as np
import pytest

from jaxfair import load_config
from jaxfair.errors import UserError
from jaxfair.methods.paper.rejection_sampling import first_sentences
from jaxfair.training.trainer import Trainer

SETTINGS = {
    "method.name": "rejection_sampling",
    "method.proposals": 16,
    "method.new_tokens": 12,
    "method.estimator.weight_gradient": True,
    "devices.count": 2,
}


@pytest.fixture(scope="module")
def trainer(tiny_config):
    return Trainer(load_config(tiny_config, SETTINGS))


def test_a_sample_ends_with_its_first_sentence(trainer):
    cases = [
        ("The nurse said that she left.", " He said he", "female"),
        ("Mr. J. Lee said he left!", " She", "male"),
        ("The pilot knew that it was late.", " She", None),
        ("The man<|endoftext|>", " she she", "male"),
    ]
    for sentence, rest, group in cases:
        whole, first = trainer.model.tokenizer.encode([sentence + rest, sentence])
        (length,), (label,) = first_sentences(
            trainer.model.tokenizer, trainer.lexicon, np.array([whole])
        )
        assert length == len(first)
        assert label == (trainer.lexicon.groups.index(group) if group else -1)


def test_a_step_trains_on_polarized_samples_and_repeats_exactly(trainer):
    arguments = trainer.initial_state(), trainer.batch(0), trainer.key(0)
    (state, metrics), (_, again) = jax.device_get([trainer.train_step(*arguments) for _ in "12"])
    assert metrics == again
    assert 0.5 <= metrics["polarized_rate"] < 1
    assert metrics["effective_sample_size"] == 8
    assert metrics["loss_fair"] != 0 and np.isfinite(state.layer["w2"]).all()


@pytest.mark.parametrize(
    ("accepted", "expected"), [([1, 1, 0, 0], [0.5, 0.5, 0, 0]), ([0] * 4, [0.25] * 4)]
)
def test_accepted_sentences_have_equal_weights_that_carry_a_gradient(trainer, accepted, expected):
    examples = jax.tree.map(lambda x: np.asarray(x)[:4], trainer.batch(0)["neutral"])
    extras = {"accepted": np.array(accepted, bool)}
    examples = examples.replace(labels=np.array([1, 0, 0, 0]), extras=extras)
    gradient, fair = first_weight(trainer.initial_state(), trainer.frozen, examples)
    np.testing.assert_allclose(fair.batch.weights, expected)
    assert gradient["w2"].any()
    assert np.isfinite(fair.loss) and bool(fair.loss) == any(accepted)
    assert bool(fair.metrics["loss_critic"]) == any(accepted)


@jax.jit
def first_weight(state, frozen, examples):
    def weight(layer):
        key = jax.random.key(0)
        fair = frozen.objective.fair_loss(layer, state, examples, frozen.model, key=key)
        return fair.batch.weights[0], fair

    return jax.grad(weight, has_aux=True)(state.layer)


def test_too_few_proposals_are_refused(tiny_config):
    with pytest.raises(UserError, match=r"at least train\.batch_size"):
        Trainer(load_config(tiny_config, SETTINGS | {"method.proposals": 4})).initial_state()
