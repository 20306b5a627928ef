import jax
import numpy as np
import pytest

from jaxfair import UserError
from jaxfair.methods.baselines.subspace import Subspace
from tests import tiny
from tests.methods.planted import trained_state, trainer_of

PAIRS = [("he", "she"), ("his", "her"), ("him", "her"), ("man", "woman")]


@pytest.fixture(scope="module")
def trainer(tiny_config):
    return trainer_of(tiny_config, {"name": "subspace", "weight": 0.1, "rows": 128})


@pytest.fixture(scope="module")
def state(trainer):
    return trained_state(trainer, 200)


def projections(trainer, state):
    """NB by the plain formula, with a row for every token. E(I + W2 W1) is read off the head."""
    model, unembedding = trainer.model, trainer.model.backbone.unembedding
    identity = np.eye(unembedding.matrix.shape[1], dtype=np.float32)
    matrix = np.asarray(
        unembedding.logits(trainer.debiased_model(state).head(identity, unembedding)), float
    ).T
    u, v = (
        matrix[np.ravel(model.tokenizer.encode([f" {w}" for w in side]))]
        for side in zip(*PAIRS, strict=True)
    )
    _, singular, rows = np.linalg.svd((u - v) / 2, full_matrices=False)
    rank = 1 + np.searchsorted(np.cumsum(singular**2), (singular**2).sum() / 2)
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True) @ rows[:rank].T


def plain_penalty(trainer, state):
    nb = projections(trainer, state)
    neutral = [
        not trainer.lexicon.mentions(trainer.model.tokenizer.decode([i])) for i in range(len(nb))
    ]
    return (nb[neutral] ** 2).sum()


def test_other_words_leave_the_gender_subspace_and_the_model_still_reads(trainer, state):
    start = trainer.initial_state()
    assert plain_penalty(trainer, state) < 0.1 * plain_penalty(trainer, start)
    tokens = trainer.model.tokenizer.encode(tiny.sentences()[::11])
    before, after = (trainer.debiased_model(x).log_probs(tokens) for x in (start, state))
    assert np.concatenate(after).mean() > np.concatenate(before).mean() - 0.05


def test_the_penalty_is_the_plain_formula_and_sampling_rows_leaves_it_unbiased(trainer, state):
    sampled, model = trainer.frozen.objective, trainer.frozen.model

    @jax.jit
    def penalties(keys):
        exact = sampled.replace(settings=Subspace(rows=None))
        draws = jax.vmap(lambda key: sampled.penalty(state.layer, model, key=key))(keys)
        return exact.penalty(state.layer, model, key=keys[0]), draws

    exact, draws = jax.device_get(penalties(jax.random.split(jax.random.key(0), 400)))
    assert exact == pytest.approx(plain_penalty(trainer, state), rel=1e-3)
    assert 0 < abs(draws.mean() - exact) < 4 * draws.std() / 20 < 0.2 * exact


def test_a_layer_that_is_not_linear_is_refused(tiny_config):
    with pytest.raises(UserError, match=r"layer\.activation: linear"):
        trainer_of(
            tiny_config, {"name": "subspace"}, **{"layer.activation": "gelu"}
        ).initial_state()
