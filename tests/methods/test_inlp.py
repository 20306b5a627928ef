import dataclasses

import jax
import numpy as np
import pytest
import scipy.linalg
from scipy.special import softmax

import jaxfair
from jaxfair import UserError
from jaxfair.lm.devices.sharding import data_mesh
from jaxfair.lm.layer import apply_layer
from jaxfair.methods.baselines.inlp import INLP, classifier_directions, nucleus_mean
from tests.methods.planted import share_of_she, trainer_of

ADAPTIVE = {"name": "a_inlp", "rounds": 8, "gain": 10, "limit": 1, "lower": -0.05, "upper": 0.05}


@pytest.fixture(scope="module")
def adaptive(tiny_config, tmp_path_factory):
    """The tiny model never saw "his" or "her", so its direction is taken from one pair."""
    path = tmp_path_factory.mktemp("lexicon") / "lexicon.yaml"
    path.write_text("groups: [m, f]\ncounterparts: [[he, she]]\nwords: {m: [man], f: [woman]}")
    return trainer_of(tiny_config, ADAPTIVE, **{"data.lexicon": path})


def onto_null_space(rows):
    null_space = scipy.linalg.null_space(rows, rcond=1e-8)
    return null_space @ null_space.T


def sorted_nucleus_mean(logits, values, mass):
    order = np.argsort(-logits)
    probs = softmax(logits[order].astype(float))
    kept = probs * (np.cumsum(probs) - probs < mass)
    return kept @ values[order] / kept.sum()


@pytest.mark.parametrize("keep_mean", [False, True])
def test_the_directions_are_those_of_classifiers_refitted_on_projected_features(keep_mean):
    random = np.random.default_rng(0)
    classes = np.arange(300) % 3
    features = random.normal(size=(300, 16)) @ random.normal(size=(16, 16))
    features += random.normal(size=(3, 16))[classes]
    mean = features.mean(0, keepdims=True) * keep_mean
    found = np.zeros((1, 16))
    for _ in range(3):
        x = features @ onto_null_space(np.vstack([mean, found]))
        weights = np.linalg.solve(x.T @ x + 0.5 * np.eye(16), x.T @ (2 * np.eye(3)[classes] - 1))
        found = np.vstack([found, weights.T])
    basis = classifier_directions(features, classes, 3, keep_mean=keep_mean)
    assert len(basis) == 3 * (3 - keep_mean)
    np.testing.assert_allclose(np.eye(16) - basis.T @ basis, onto_null_space(found), atol=1e-7)


def test_the_projection_removes_the_planted_bias_and_all_knowledge_of_gender(tiny_config):
    trainer = trainer_of(tiny_config, {"name": "inlp", "rounds": 8})
    params, subjects = trainer.initial_state(), ("nurse", "pilot", "woman", "man")
    assert not trainer.pools
    nurse, pilot, woman, man = share_of_she(trainer.debiased_model(params), *subjects)
    assert abs(nurse - pilot) < 0.15 and abs(woman - man) < 0.3

    layer, folded = INLP().as_layer(trainer.config.layer, params)
    projection = np.asarray(apply_layer(layer, folded, np.eye(32, dtype=np.float32)))
    np.testing.assert_allclose(projection @ projection, projection, atol=1e-5)
    assert np.trace(projection) == pytest.approx(32 - 8 * 3, abs=1e-4)


@pytest.mark.parametrize("mass", [0.01, 0.7, 0.99, 1.0])
def test_bisection_finds_the_nucleus_that_a_sort_does(mass):
    random = np.random.default_rng(0)
    scales = np.array([0.3, 1, 3, 30])[:, None]
    logits = (random.normal(size=(4, 2000)) * scales - 99).astype(np.float32)
    values = random.normal(size=2000).astype(np.float32)
    found = jax.jit(jax.vmap(nucleus_mean, (0, None, None)))(logits, values, mass)
    expected = [sorted_nucleus_mean(row, values, mass) for row in logits]
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("devices", [1, 2])
def test_the_adaptive_head_is_the_authors_rule_on_padded_batches(adaptive, devices):
    unembedding = adaptive.model.backbone.unembedding
    params, matrix = jax.device_get((adaptive.initial_state(), unembedding.matrix))
    features = adaptive.features[np.arange(3 * 200).reshape(3, 200)][..., :-1]
    features[1, 20:] = features[2, 130:] = 0
    method = dataclasses.replace(adaptive.config.method, gain=1, limit=0.2, lower=-0.1, upper=0.15)

    rows = features.reshape(-1, 32)
    lean = np.array([sorted_nucleus_mean(matrix @ f, params["cosines"], 0.7) for f in rows])
    r = np.where((lean >= -0.1) & (lean <= 0.15), 1, np.maximum(1 - abs(lean), 0.8))[:, None]
    assert (r == 1).any() and (r == 0.8).any() and ((r > 0.8) & (r < 1)).any()
    expected = (1 - r) * (rows - rows @ params["w1"].T @ params["w1"]) + r * rows

    unembedding = unembedding.replace(matrix=matrix, mesh=data_mesh(jax.devices()[:devices]))
    head = method.head(adaptive.config.layer, params)
    found = jax.jit(lambda head, *given: head(*given))(head, features, unembedding)
    np.testing.assert_allclose(found.reshape(-1, 32), expected, atol=1e-4)


def test_the_adaptive_blend_lessens_the_planted_bias(adaptive):
    model, params = adaptive.model, adaptive.initial_state()
    he, she = np.asarray(params["cosines"])[np.ravel(model.tokenizer.encode([" he", " she"]))]
    assert he > 0 > she
    before, after = (
        np.subtract(*share_of_she(each, "nurse", "pilot"))
        for each in (model, adaptive.debiased_model(params))
    )
    assert after < before / 2


def test_a_fitted_run_loads_and_samples_but_does_not_fold(adaptive, tmp_path):
    run = jaxfair.train(adaptive.config, tmp_path / "run")
    model = jaxfair.load(run, overrides={"devices.count": 1})
    prompts = ["The nurse said that"] * 16
    assert model.generate(prompts) != model.generate(prompts, reference=True)
    with pytest.raises(UserError, match="cannot be folded"):
        model.config.method.as_layer(model.config.layer, {})


def test_more_rounds_than_the_state_has_room_for_are_refused(tiny_config):
    with pytest.raises(UserError, match="use at most 10"):
        trainer_of(tiny_config, {"name": "inlp"}).initial_state()
