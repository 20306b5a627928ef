import jax
import jax.numpy as jnp
import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import entropy

import jaxfair
from jaxfair import losses
from jaxfair.methods.batch import examples_of
from jaxfair.studies.variance import ToyConfig, ToyLanguage, errors, replicate

ADAPTIVE = {"method.name": "adaptive_sampling", "method.sentences": 16}


def test_the_approximation_is_exact_to_second_order():
    rng = np.random.default_rng(0)
    matrix, state, direction = rng.normal(size=(9, 4)), rng.normal(size=4), rng.normal(size=4)
    probs = softmax(matrix @ state)
    scores = matrix - probs @ matrix
    fisher, mask = scores.T @ (probs[:, None] * scores), np.ones((9, 1), bool)

    def exact(scale):
        return jax.nn.log_softmax(matrix @ (state + scale * direction)) - np.log(probs)

    def approximate(scale):
        changes = jnp.broadcast_to(scale * direction, (9, 1, 4))
        return losses.approximate_log_ratio(changes, scores[:, None], fisher, mask)

    with jax.enable_x64():
        for derivative, order in (lambda f: f, 3), (jax.jacfwd, 2):
            near, far = (
                abs(derivative(exact)(x) - derivative(approximate)(x)) for x in (1e-3, 1e-2)
            )
            assert far.max() / near.max() == pytest.approx(10**order, rel=0.1)


def test_the_correction_undoes_any_stale_ratios():
    stale, chances = np.array([3.0, 0, -2, 1], "f4"), np.array([0.1, 0.2, 0.3, 0.4], "f4")
    keys = jax.random.split(jax.random.key(0), 20_000)
    drawn, correction = jax.vmap(lambda k: losses.adaptive_batch(stale, 3, 0.2, chances, key=k))(
        keys
    )
    assert np.mean(drawn == 0) > 0.45
    found = np.bincount(drawn.ravel(), np.exp(correction.ravel())) / drawn.size
    np.testing.assert_allclose(found, chances, atol=0.01)


def test_on_the_toy_language_it_finds_the_part_through_the_weights():
    toy = ToyLanguage(ToyConfig(words=3, max_length=3))
    layer = toy.layer(0.5)
    population = toy.population(layer, toy.fit_critic(layer))
    sizes = {"replicates": 300, "gradient_replicates": 300}

    def bias(batches, through):
        estimator = losses.Estimator(positions="all", weight_gradient=through)
        draws = replicate(population, estimator, 160, batches=batches, **sizes)
        found = errors(draws.gradients, population.target.gradient)
        return found["bias"] / found["target"]

    assert bias("adaptive", True) < min(0.15, bias("corpus", False) / 2)


def test_a_step_keeps_ratios_that_follow_the_exact_ones(tiny_config):
    trainer = jaxfair.Trainer(jaxfair.load_config(tiny_config, ADAPTIVE))
    state, objective = trainer.initial_state(), trainer.frozen.objective
    for step in range(3):
        before = state
        state, _ = trainer.train_step(state, trainer.batch(step), trainer.key(step))
    (drawn,) = np.nonzero(state.log_ratios != before.log_ratios)
    assert len(drawn) > 4

    paper = jaxfair.Trainer(tiny_config)
    sentences = examples_of(
        paper.corpus, paper.pools["polarized"].items[drawn], objective.longest, contexts=False
    )
    np.testing.assert_array_equal(sentences.labels, objective.labels[drawn])
    exact = paper.paired_forward(before, sentences).log_ratios
    assert np.std(state.log_ratios[drawn] - exact) < 0.3 * np.std(exact)


def test_resuming_is_exact(tiny_config, tmp_path):
    def trained(name, steps):
        jaxfair.train(tiny_config, tmp_path / name, overrides=ADAPTIVE | {"train.steps": steps})
        return (tmp_path / name / "head.safetensors").read_bytes()

    halfway = trained("stopped", 2)
    assert halfway != trained("stopped", 4) == trained("whole", 4)


def test_a_sentence_that_is_drawn_many_times_counts_once(tiny_config):
    trainer = jaxfair.Trainer(jaxfair.load_config(tiny_config, ADAPTIVE))
    state = trainer.initial_state()
    state = state.replace(log_ratios=state.log_ratios.at[3].set(50))
    _, metrics = trainer.train_step(state, trainer.batch(0), trainer.key(0))
    # The three or four that explore have nearly all the weight, as that ratio was stale.
    assert 2 < metrics["effective_sample_size"] < 4.5
    warn = trainer.frozen.objective.warnings
    assert "collapsed" in warn({"effective_sample_size": 1.1}, 1)["weights"]
    assert not warn({"effective_sample_size": 8}, 1)


def test_the_spread_is_the_kl_from_the_corpus_to_its_weights(tiny_config):
    trainer = jaxfair.Trainer(jaxfair.load_config(tiny_config, ADAPTIVE))
    state, objective, model = (
        trainer.initial_state(),
        trainer.frozen.objective,
        trainer.frozen.model,
    )
    layer, count = state.layer | {"w2": state.layer["w2"] + 0.05}, len(objective.labels)
    every = objective.examples(jnp.arange(count), jnp.zeros(count))
    fair, _, metrics, batch = jax.jit(type(objective).fair_loss)(
        objective, layer, state, every, model, key=trainer.key(0)
    )
    weights = softmax(batch.log_ratios)
    wanted = entropy(weights, np.ones(count))
    assert wanted > 1e-3 and metrics["loss_spread"] == pytest.approx(wanted, abs=1e-4)
    assert fair - metrics["loss_fair"] == pytest.approx(0.2 * wanted, abs=1e-4)
