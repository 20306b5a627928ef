"""The toy language's exact quantities, and the estimators' convergence to them."""

import dataclasses

import numpy as np
import pytest

from jaxfair.losses import Estimator
from jaxfair.studies.variance import ToyConfig, ToyLanguage, errors, replicate
from jaxfair.studies.variance.replicates import flops

TOY = ToyLanguage(ToyConfig(words=3, max_length=3))
LAYER = TOY.layer(1.0)
TOTAL = Estimator(positions="all", weight_gradient=True)


@pytest.fixture(scope="module")
def critic():
    return TOY.fit_critic(LAYER)


@pytest.fixture(scope="module")
def population(critic):
    return TOY.population(LAYER, critic)


def test_every_sentence_is_listed_and_every_prefix_leaves_both_polarities_possible():
    assert TOY.probabilities(LAYER).sum() == pytest.approx(1, abs=1e-12)
    assert (TOY.joint(LAYER) > 0).all()


@pytest.mark.parametrize("position", [None, 1, 2, 3])
def test_club_with_the_true_conditional_bounds_the_information(position):
    for scale in (0, 1, 3):
        layer = TOY.layer(scale)
        assert 0 < TOY.information(layer, position) < TOY.club(layer, None, position) < np.inf


def test_information_is_the_entropy_that_the_prefix_removes():
    joint = TOY.joint(LAYER, 2)
    joint = joint[joint.any(axis=1)]
    before = -joint.sum(0) @ np.log(joint.sum(0))
    after = -(joint * np.log(joint / joint.sum(1, keepdims=True))).sum()
    assert len(joint) == 9
    assert TOY.information(LAYER, 2) == pytest.approx(before - after)


def test_the_target_is_the_club_value_and_its_total_gradient(population, critic):
    assert population.target.value == pytest.approx(TOY.club(LAYER, critic), rel=1e-10)
    steps = 1e-6 * np.eye(len(LAYER))
    slopes = [(TOY.club(LAYER + s, critic) - TOY.club(LAYER - s, critic)) / 2e-6 for s in steps]
    np.testing.assert_allclose(population.target.gradient, slopes, atol=1e-8)
    assert np.linalg.norm(population.target.through_weights) > 1e-3


def test_the_polar_ratio_is_that_of_the_chances_of_a_polarized_sentence(population):
    count = len(population.labels)
    reference, debiased = (TOY.probabilities(x)[:count].sum() for x in (TOY.layer(0), LAYER))
    assert np.exp(population.log_polar_ratio) == pytest.approx(reference / debiased)


def value_bias(population, estimator, size, **options):
    draws = replicate(
        population, estimator, size, replicates=65_536, gradient_replicates=0, **options
    )
    result = errors(draws.values, population.target.value)
    return result["bias"], result["bias_se"]


def test_the_papers_bias_falls_as_one_over_the_batch_size(population):
    sizes = np.array([8, 32])
    bias, error = np.transpose([value_bias(population, Estimator(), n) for n in sizes])
    assert (bias < -5 * error).all()
    assert np.log(bias[1] / bias[0]) / np.log(4) == pytest.approx(-1, abs=0.2)


def test_sampling_from_the_model_is_too_small_by_exactly_one_over_the_batch_size(population):
    bias, error = value_bias(population, Estimator(), 8, batches="model")
    assert bias == pytest.approx(-population.target.value / 8, abs=3 * error)
    assert bias < -10 * error


def test_sampling_from_the_model_without_self_pairs_is_unbiased_in_value(population):
    bias, error = value_bias(population, Estimator(negatives="leave_one_out"), 8, batches="model")
    assert abs(bias) < 3 * error


@pytest.mark.parametrize(
    ("estimator", "batches", "part"),
    [
        (TOTAL, "corpus", "gradient"),
        (TOTAL, "balanced", "gradient"),
        (TOTAL, "model", "gradient"),
        (Estimator(positions="stratified"), "corpus", "through_states"),
    ],
)
def test_large_batches_reach_the_gradient_or_its_part_through_the_states(
    population, estimator, batches, part
):
    target = population.target
    draws = replicate(population, estimator, 2048, batches=batches, replicates=200)
    miss = np.linalg.norm(draws.gradients.mean(axis=0) - getattr(target, part))
    assert miss < 0.1 * np.linalg.norm(target.through_weights)


def test_text_from_another_writer_moves_the_target(population, critic):
    text = TOY.population(LAYER, critic, other=True)
    assert text.target.value != pytest.approx(population.target.value, rel=1e-3)


def test_errors_of_known_distributions():
    rng = np.random.default_rng(0)
    values = errors(rng.normal(0.5, 2, 40_000), 1.0)
    for name, expected in {"bias": -0.5, "variance": 4, "mse": 4.25}.items():
        assert values[name] == pytest.approx(expected, abs=3 * values[f"{name}_se"])
    assert values["variance_se"] == pytest.approx(4 * np.sqrt(2 / 40_000), rel=0.05)

    # The mean of these is about 2 from the target by noise alone, which must not count as bias.
    goal = np.ones(400)
    assert errors(goal + rng.normal(size=(100, 400)), goal)["bias"] < 1
    shrunk = errors(np.array([goal / 100, 0 * goal]), goal)
    assert shrunk["cosine"] == pytest.approx(0.5)


def test_costs_count_the_passes_that_each_estimator_needs(population):
    def head_passes(estimator, batches="corpus"):
        costs = population.costs._replace(backbone=0, layer=0, head=1, critic=0)
        return flops(dataclasses.replace(population, costs=costs), estimator, 8, batches)

    tokens = 8 * population.chances @ population.lengths
    assert head_passes(Estimator(weights="uniform")) == 0
    assert head_passes(Estimator()) == pytest.approx(tokens)
    assert head_passes(TOTAL) == pytest.approx(2 * tokens)
    assert head_passes(Estimator(), "model") > tokens
