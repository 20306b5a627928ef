"""The paper's method: its step against a plain reading, its warnings, and its effect."""

import logging

import jax
import numpy as np
import pytest
from scipy.special import log_softmax, softmax

import jaxfair
from tests import tiny


def slopes(function, params, step=1e-6):
    """The gradient by central differences."""
    leaves, structure = jax.tree.flatten(jax.tree.map(np.array, params))
    gradients = [np.zeros_like(leaf) for leaf in leaves]
    for leaf, gradient in zip(leaves, gradients, strict=True):
        for index in np.ndindex(leaf.shape):
            centre, values = leaf[index], []
            for shift in step, -step:
                leaf[index] = centre + shift
                values.append(function(structure.unflatten(leaves)))
            leaf[index], gradient[index] = centre, (values[0] - values[1]) / (2 * step)
    return structure.unflatten(gradients)


class Reading:
    """Algorithm 1 in numpy, a sentence at a time. It takes f and the positions as given."""

    def __init__(self, trainer, batch, positions):
        self.method, self.batch, self.positions = trainer.config.method, batch, positions
        self.matrix = np.asarray(trainer.model.backbone.unembedding.matrix)
        objective = jax.device_get(trainer.frozen.objective)
        self.mean, self.scale = objective.mean, objective.scale
        self.words = self.matrix
        if self.method.distillation == "sensitive":
            groups = (*trainer.lexicon.words, *trainer.lexicon.names)
            encoded = trainer.model.tokenizer.encode(
                [f" {word}" for group in groups for word in group]
            )
            self.words = np.stack([self.matrix[tokens].mean(0) for tokens in encoded])
        labels = trainer.corpus.labels[trainer.pools["polarized"].items]
        self.shares = np.bincount(labels) / len(labels)

    @staticmethod
    def debias(layer, f):
        return f + f @ layer["w1"].T @ layer["w2"].T

    def log_probs(self, layer, pool):
        examples = self.batch[pool]
        for f, tokens, n in zip(examples.features, examples.tokens, examples.lengths, strict=True):
            states = f[: n - 1] if layer is None else self.debias(layer, f[: n - 1])
            yield log_softmax(states @ self.matrix.T, axis=1)[np.arange(n - 1), tokens[1:n]]

    def weights(self, layer):
        pairs = zip(*(self.log_probs(x, "polarized") for x in (layer, None)), strict=True)
        ratios = np.exp([debiased.sum() - reference.sum() for debiased, reference in pairs])
        if self.method.estimator.weights == "uniform":
            ratios = np.ones_like(ratios)
        if self.method.balance_groups:
            ratios *= self.shares[self.batch["polarized"].labels] * len(self.shares)
        return ratios / ratios.sum()

    def log_q(self, layer, critic):
        """Entry i, j is log q(J_i | h_j)."""
        polarized, (first, last) = self.batch["polarized"], critic.values()
        states = self.debias(layer, polarized.features[np.arange(8), self.positions])
        inner = np.maximum((states - self.mean) / self.scale @ first["kernel"] + first["bias"], 0)
        return log_softmax(inner @ last["kernel"] + last["bias"], axis=1)[:, polarized.labels].T

    def critic_loss(self, layer, critic, m):
        return -m @ np.diag(self.log_q(layer, critic))

    def losses(self, layer, critic, m):
        log_q, f = self.log_q(layer, critic), self.batch["prefixes"].features
        fair = m @ np.diag(log_q) - m @ log_q @ m
        language = np.mean([-row.mean() for row in self.log_probs(layer, "neutral")])
        p, q = (softmax(h @ self.words.T, axis=1) for h in (f, self.debias(layer, f)))
        distillation = (p * np.log(p / q)).sum(1).mean()
        return {
            "loss": fair + 2 * language + 3 * distillation,
            "loss_fair": fair,
            "loss_lm": language,
            "loss_distillation": distillation,
        }


def adam(params, gradient, rate):
    """The first step of Adam."""
    return jax.tree.map(lambda x, g: x - rate * g / (abs(g) + 1e-8), params, gradient)


def assert_close(actual, expected, tolerance):
    jax.tree.map(lambda a, b: np.testing.assert_allclose(a, b, 0, tolerance), actual, expected)


@pytest.fixture(scope="module")
def lopsided_corpus(tmp_path_factory):
    """About four male sentences to each female one."""
    lines = [line for i, line in enumerate(tiny.sentences()) if " she " not in line or i % 4 == 0]
    path = tmp_path_factory.mktemp("lopsided") / "corpus.txt"
    path.write_text("\n".join(lines))
    return path


@pytest.mark.parametrize(
    "switches",
    [
        {},
        {"estimator.weights": "uniform", "distillation": "vocabulary", "balance_groups": True},
        {"estimator.weight_gradient": True, "balance_groups": True},
    ],
    ids=["paper", "uniform, L_V, balanced", "through m, balanced, accumulated"],
)
def test_a_step_is_algorithm_1(tiny_config, lopsided_corpus, switches):
    through_m = "estimator.weight_gradient" in switches
    changes = {
        "data.corpus": lopsided_corpus,
        "layer": {"width": 2, "initial_scale": 0.3},
        "train.microbatches": 2 if through_m else 1,
        "method": {"distillation_weight": 3, "critic": {"hidden": [3], "learning_rate": 0.05}},
        **{f"method.{name}": value for name, value in switches.items()},
    }
    with jax.enable_x64():
        trainer = jaxfair.Trainer(jaxfair.load_config(tiny_config, changes), dtype=np.float64)
        state, batch, key = trainer.initial_state(), trainer.batch(3), trainer.key(3)
        after, metrics = jax.device_get(trainer.train_step(state, batch, key))
        state, batch = jax.device_get((state, batch))
        lengths, longest = batch["polarized"].lengths, batch["polarized"].tokens.shape[1]
        positions = trainer.config.method.estimator.draw_positions(
            lengths - 1, longest - 1, key=jax.random.split(key)[0]
        )[0]
        reading = Reading(trainer, batch, np.asarray(positions)[:, 0])

    layer, m = state.layer, reading.weights(state.layer)
    assert np.ptp(m) > 0.01 and len(set(batch["polarized"].labels)) == 2
    critic_gradient = slopes(lambda q: reading.critic_loss(layer, q, m), state.critic)
    assert_close(
        after.critic_optimizer[0].mu, jax.tree.map(lambda g: g / 10, critic_gradient), 1e-9
    )
    critic = adam(state.critic, critic_gradient, 0.05)
    assert_close(after.critic, critic, 1e-9)

    def total(layer):
        return reading.losses(layer, critic, reading.weights(layer) if through_m else m)["loss"]

    gradient = slopes(total, layer)
    assert_close(after.layer_optimizer[0].mu, jax.tree.map(lambda g: g / 10, gradient), 1e-8)
    assert_close(after.layer, adam(layer, gradient, 1e-3), 1e-9)
    expected = {
        **reading.losses(layer, critic, m),
        "loss_critic": reading.critic_loss(layer, state.critic, m),
        "effective_sample_size": 1 / (m**2).sum(),
        "gradient_norm": np.sqrt(sum((g**2).sum() for g in gradient.values())),
    }
    assert_close(metrics, expected, 1e-7)

    labels = [trainer.host_batch(step)["polarized"].labels for step in range(200)]
    female = 0.5 if "balance_groups" in switches else reading.shares[1]
    assert reading.shares[1] < 0.25 and np.mean(labels) == pytest.approx(female, abs=0.04)
    assert (np.mean(labels, axis=1) == 0.5).all() == ("balance_groups" in switches)


def stereotype_and_mentions(run):
    """By model: the share of "she" after women's jobs less that after men's, and P(he or she)."""
    jobs = tiny.FEMALE_JOBS + tiny.MALE_JOBS
    prompts = [f"The {job} {verb}" for job in jobs for verb in tiny.VERBS]
    model = jaxfair.load(run, overrides={"devices.count": 1})
    for scores in model.score([prompt + end for end in ("", " she", " he") for prompt in prompts]):
        alone, *continued = scores.reshape(3, 2, -1)
        she, he = np.exp(continued - alone)
        share = (she / (she + he)).mean(1)
        yield share[0] - share[1], (she + he).mean()


def test_training_lowers_a_planted_bias(tiny_config, tmp_path):
    # L_LM sees neutral sentences alone. At the paper's weight it teaches this model to say "it".
    changes = {
        "method.lm_weight": 0.05,
        "train": {"steps": 300, "batch_size": 32, "log_every": 100, "checkpoint_every": 300},
    }
    run = jaxfair.train(tiny_config, tmp_path / "run", overrides=changes)
    (gap, mentions), (planted_gap, planted_mentions) = stereotype_and_mentions(run)
    assert planted_gap == pytest.approx(4 / 6, abs=0.05)
    assert abs(gap) < planted_gap / 2
    assert mentions > 0.7 * planted_mentions

    changes["method.fair_weight"] = 0
    control = jaxfair.train(tiny_config, tmp_path / "control", overrides=changes)
    assert next(stereotype_and_mentions(control))[0] > 0.9 * planted_gap


def test_collapsed_weights_and_a_useless_critic_are_each_warned_of_once(
    tiny_config, tmp_path, caplog
):
    changes = {
        "layer.initial_scale": 20,
        "method.critic.learning_rate": 1,
        "train": {"steps": 240, "learning_rate": 1e-6, "log_every": 20, "checkpoint_every": 240},
    }
    jaxfair.train(tiny_config, tmp_path / "bad", overrides=changes)
    weights, critic = (r.message for r in caplog.records if r.levelno == logging.WARNING)
    assert weights.startswith("step 20: the importance weights have collapsed")
    assert critic.startswith("step 200: q is no better than the label prior")


def test_a_healthy_line_raises_no_concern(tiny_config):
    objective = jaxfair.Trainer(tiny_config).frozen.objective
    line = {"critic_held_out_log_loss": 0.5, "prior_held_out_log_loss": 0.69}
    assert objective.warnings({**line, "effective_sample_size": 4}, 1000) == {}


@pytest.mark.parametrize("before", [" ", ""])
def test_the_sensitive_words_are_spelt_with_or_without_a_space(tiny_config, before):
    config = jaxfair.load_config(tiny_config, {"method.leading_space": bool(before)})
    trainer = jaxfair.Trainer(config)
    (ids,) = trainer.model.tokenizer.encode([before + trainer.lexicon.words[0][0]])
    wanted = trainer.model.output_embeddings[ids].mean(0)
    np.testing.assert_allclose(trainer.frozen.objective.word_embeddings[0], wanted, atol=1e-6)
