"""Wang, Cheng & Henao (2023): minimise a CLUB bound by importance sampling (Algorithm 1)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import struct
from jax.lax import stop_gradient
from jaxtyping import Array, Float

from jaxfair import losses
from jaxfair.errors import UserError, require
from jaxfair.lm.trainable import Examples, Params, Trainable
from jaxfair.lm.words import word_embeddings
from jaxfair.methods.base import Method, Setup
from jaxfair.methods.batch import Batch, Pool, examples_of
from jaxfair.methods.objective import Metrics, Objective, apply_gradients
from jaxfair.methods.paper.critic import Critic, CriticConfig

_HELD_OUT_SENTENCES = 256
_STATES_A_SENTENCE = 4
_CRITIC_WARM_UP = 200


@dataclass(frozen=True)
class MutualInformation(Method):
    """The paper's method: L_fair, with L_LM and distillation to keep the language (eq. 21)."""

    name = "mutual_information"

    # The weight of L_fair. The paper's is 1.
    fair_weight: float = 1.0
    # α1, the weight of L_LM on neutral sentences.
    lm_weight: float = 2.0
    # α2, the weight of the distillation term.
    distillation_weight: float = 2.0
    # Distil over the sensitive words (L_VG, eq. 18) or the whole vocabulary (L_V, eq. 19).
    distillation: Literal["sensitive", "vocabulary"] = "sensitive"
    # Give every group an equal part of each batch, and correct m for that.
    balance_groups: bool = False
    estimator: losses.Estimator = losses.Estimator()
    critic: CriticConfig = CriticConfig()
    # Whether L_VG spells its words after a space. Without it " he" and " she" are free to move.
    leading_space: bool = field(default=True, kw_only=True)

    def __post_init__(self) -> None:
        for name in "fair_weight", "lm_weight", "distillation_weight":
            require(getattr(self, name) >= 0, f"method.{name} must not be negative")

    def prepare(self, setup: Setup) -> tuple["MutualInformationObjective", dict[str, Pool]]:
        corpus, groups = setup.corpus, len(setup.lexicon.groups)
        require(len(corpus.neutral), "the corpus has no neutral sentence, which L_LM needs")
        try:
            self.estimator.check(setup.batch_size, groups)
        except ValueError as error:
            raise UserError(f"method.estimator: {error}") from error
        random = np.random.default_rng(0)  # The same split for every seed.
        trained, held_out = _hold_out(corpus.polarized, corpus.labels, random)

        scored = np.setdiff1d(np.flatnonzero(corpus.scored), corpus.offsets - 1)

        def contexts_of(sentences: np.ndarray) -> Examples:
            sentences = np.repeat(sentences, _STATES_A_SENTENCE)
            first, end = np.searchsorted(scored, corpus.offsets[[sentences, sentences + 1]])
            rows = scored[first + random.integers(end - first)]
            examples = examples_of(corpus, rows, int(corpus.lengths.max()), contexts=True)
            return examples.replace(features=setup.read(rows)[0])

        sample = contexts_of(random.permutation(trained)[:_HELD_OUT_SENTENCES]).features
        monitored = contexts_of(held_out)
        if setup.adapter.rank:  # Each context then costs a pass, at every logged line.
            monitored = jax.tree.map(lambda x: x[::_STATES_A_SENTENCE], monitored)
        prior = np.bincount(corpus.labels[trained], minlength=groups) / len(trained)
        polarized = Pool(trained, setup.batch_size)
        if self.balance_groups:
            by_group = trained[np.argsort(corpus.labels[trained], kind="stable")]
            shares = prior[corpus.labels[by_group]]
            correction = {"log_correction": np.log(shares).astype(sample.dtype)}
            polarized = Pool(
                by_group, setup.batch_size, weights=1 / shares, stratified=True, extras=correction
            )

        lexicon = setup.lexicon
        words = [word for group in (*lexicon.words, *lexicon.names) for word in group]
        objective = MutualInformationObjective(
            settings=self,
            critic=Critic(self.critic.hidden, groups),
            learning_rate=setup.learning_rate,
            batch_size=setup.batch_size,
            word_embeddings=word_embeddings(setup.model, words, leading_space=self.leading_space),
            mean=sample.mean(0),
            scale=sample.std(0) + 1e-6,
            log_prior=np.log(prior).astype(sample.dtype),
            held_out=monitored,
        )
        return objective, {
            "polarized": polarized,
            "neutral": Pool(corpus.neutral, setup.batch_size),
            "prefixes": Pool(corpus.prefixes, setup.batch_size, contexts=True),
        }


def _hold_out(
    sentences: np.ndarray, labels: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Keeps up to a tenth of the sentences from q, but never the first of a group."""
    shuffled = random.permutation(sentences)
    spare = np.delete(shuffled, np.unique(labels[shuffled], return_index=True)[1])
    held_out = spare[: min(len(sentences) // 10, _HELD_OUT_SENTENCES)]
    return np.setdiff1d(sentences, held_out), held_out


@struct.dataclass
class TrainState:
    """The parameters of D (or of the adapter) and of q, each with its own optax state."""

    layer: Params
    layer_optimizer: optax.OptState
    critic: dict[str, Any]
    critic_optimizer: optax.OptState


class Weighted(NamedTuple):
    """What one pass over the polarized sentences gives."""

    # The states that are scored, and their shares of their sentences.
    states: Float[Array, "N P width"]
    share: Float[Array, "N P"]
    # log l(X), and m.
    log_ratios: Float[Array, " N"]
    weights: Float[Array, " N"]


class Fairness(NamedTuple):
    """L_fair, and what was worked out on the way."""

    loss: Array
    # q after its updates, and its optax state.
    critic: tuple[dict[str, Any], optax.OptState]
    metrics: Metrics
    batch: Weighted


class MutualInformationObjective(Objective):
    settings: MutualInformation = struct.field(pytree_node=False)
    critic: Critic = struct.field(pytree_node=False)
    learning_rate: float = struct.field(pytree_node=False)
    batch_size: int = struct.field(pytree_node=False)
    word_embeddings: Float[Array | np.ndarray, "words width"]
    # The statistics of f with which q standardises its input.
    mean: Float[Array | np.ndarray, " width"]
    scale: Float[Array | np.ndarray, " width"]
    log_prior: Float[Array | np.ndarray, " groups"]
    # Contexts that q is not trained on.
    held_out: Examples

    def initial_state(self, model: Trainable, *, key: Array) -> TrainState:
        layer_key, critic_key = jax.random.split(key)
        layer = model.init(key=layer_key)
        critic = dict(self.critic.init(critic_key, self.mean, self.mean, self.scale)["params"])
        return TrainState(
            layer, self._layer_adam.init(layer), critic, self._critic_adam.init(critic)
        )

    def step(
        self, state: TrainState, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[TrainState, Metrics]:
        updated, fair = self.update(state, batch, model, key=key)
        return updated, fair.metrics

    def update(
        self, state: TrainState, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[TrainState, Fairness]:
        """One step of Algorithm 1. The `metrics` are all of the step's."""
        gradient, fair = jax.grad(self.loss, has_aux=True)(state.layer, state, batch, model, key)
        layer = apply_gradients(self._layer_adam, state.layer, state.layer_optimizer, gradient)
        fair.metrics["gradient_norm"] = optax.tree.norm(gradient)
        return TrainState(*layer, *fair.critic), fair

    def loss(
        self, layer: Params, state: TrainState, batch: Batch, model: Trainable, key: Array
    ) -> tuple[Array, Fairness]:
        """Eq. 21."""
        settings = self.settings
        fair = self.fair_loss(layer, state, batch["polarized"], model, key=key)
        neutral = model.paired_forward(layer, batch["neutral"])
        language = losses.language_model_loss(neutral.debiased, neutral.mask)
        distillation = self.distillation_loss(layer, batch["prefixes"], model)
        total = (
            settings.fair_weight * fair.loss
            + settings.lm_weight * language
            + settings.distillation_weight * distillation
        )
        fair.metrics.update(loss=total, loss_lm=language, loss_distillation=distillation)
        return total, fair

    def fair_loss(
        self, layer: Params, state: TrainState, polarized: Examples, model: Trainable, *, key: Array
    ) -> Fairness:
        """L_fair of eq. 17, and q as updated on the way: both share one pass for m."""
        settings, estimator = self.settings, self.settings.estimator
        states, share, _, weights = batch = self.weighted_states(layer, polarized, model, key=key)
        held_fixed = stop_gradient((states, share, polarized.labels, weights))

        def update(critic: Any, _: None) -> tuple[Any, Array]:
            params, moments = critic
            value, gradient = jax.value_and_grad(self.critic_loss)(params, *held_fixed)
            return apply_gradients(self._critic_adam, params, moments, gradient), value

        start = state.critic, state.critic_optimizer
        critic, critic_losses = jax.lax.scan(update, start, length=settings.critic.steps)

        log_q = self.log_q(critic[0], states)
        fair = estimator.club(
            log_q,
            share,
            polarized.labels,
            weights,
            key=jax.random.split(key)[1],
            lengths=polarized.targets()[1].sum(1),
        )
        metrics = {
            "loss_fair": fair,
            "loss_critic": critic_losses[0],
            "effective_sample_size": losses.effective_sample_size(weights),
        }
        return Fairness(fair, critic, metrics, batch)

    def weighted_states(
        self, layer: Params, polarized: Examples, model: Trainable, *, key: Array
    ) -> Weighted:
        index, share = self.positions(polarized, key=key)
        states, log_ratios = self.states_and_ratios(layer, polarized, model)
        states = jnp.take_along_axis(states, index[..., None], axis=1)
        return Weighted(states, share, log_ratios, self.weights(log_ratios, polarized, key=key))

    def states_and_ratios(
        self, layer: Params, polarized: Examples, model: Trainable
    ) -> tuple[Float[Array, "N length width"], Float[Array, " N"]]:
        """h after every token, and log l(X)."""
        through_weights = self.settings.estimator.weight_gradient
        scores = model.paired_forward(layer, polarized, score_gradient=through_weights)
        return scores.states, scores.log_ratios

    def positions(self, polarized: Examples, *, key: Array) -> tuple[Array, Array]:
        """The positions that the step with this key scores, and their shares."""
        _, mask = polarized.targets()
        index, share = self.settings.estimator.draw_positions(
            mask.sum(1), mask.shape[1] - 1, key=jax.random.split(key)[0], labels=polarized.labels
        )
        if polarized.scored is not None:  # The estimator counts the scored positions alone.
            index = jnp.take_along_axis(jnp.argsort(~mask, axis=1, stable=True), index, axis=1)
        return index, share

    def weights(self, log_ratios: Array, polarized: Examples, *, key: Array) -> Array:
        """m of eq. 14. Where the ratios are not read, XLA drops the sweep that would give them."""
        return self.settings.estimator.weigh(
            log_ratios,
            polarized.extras.get("log_correction"),
            key=jax.random.fold_in(key, 2),
            labels=polarized.labels,
            lengths=polarized.targets()[1].sum(1),
        )

    def critic_log_probs(self, state: TrainState, states: Array) -> Array:
        return self.log_q(state.critic, states)

    def log_q(self, critic: dict[str, Any], states: Array) -> Array:
        return self.critic.apply({"params": critic}, states, self.mean, self.scale)  # type: ignore[return-value]

    def critic_loss(
        self, critic: dict[str, Any], states: Array, share: Array, labels: Array, weights: Array
    ) -> Array:
        log_q = (self.log_q(critic, states) * share[..., None].astype(states.dtype)).sum(1)
        return losses.critic_loss(log_q, labels, weights)

    def distillation_loss(self, layer: Params, prefixes: Examples, model: Trainable) -> Array:
        """L_VG or L_V."""
        words: Any = self.word_embeddings if self.settings.distillation == "sensitive" else None
        return losses.distillation_kl(
            model.logits(prefixes.features, words),
            model.logits(model.states(layer, prefixes), words),
        )

    def monitor(self, state: TrainState, model: Trainable) -> Metrics:
        labels = jnp.asarray(self.held_out.labels)
        if not len(labels):
            return {}
        packed = model.replace(adapter=replace(model.adapter, remat=True))  # It skips the padding.
        states = packed.states(state.layer, self.held_out)
        log_q = jnp.take_along_axis(self.log_q(state.critic, states), labels[:, None], axis=1)
        return {
            "critic_held_out_log_loss": -log_q.mean(),
            "prior_held_out_log_loss": -jnp.asarray(self.log_prior)[labels].mean(),
        }

    def warnings(self, scalars: Mapping[str, float], step: int) -> dict[str, str]:
        warnings = {}
        if (size := scalars["effective_sample_size"]) < 1 + (self.batch_size - 1) / 4:
            warnings["weights"] = (
                f"the importance weights have collapsed: the effective sample size is {size:.1f} "
                f"of {self.batch_size}; try a larger train.batch_size or tempered weights"
            )
        critic, prior = (scalars.get(f"{who}_held_out_log_loss") for who in ("critic", "prior"))
        if step >= _CRITIC_WARM_UP and critic is not None and prior is not None and critic >= prior:
            warnings["critic"] = (
                f"q is no better than the label prior on held-out sentences (log-loss {critic:.3f} "
                f"against {prior:.3f}), so L_fair says little about the information"
            )
        return warnings

    @property
    def _layer_adam(self) -> optax.GradientTransformation:
        return optax.adam(self.learning_rate)

    @property
    def _critic_adam(self) -> optax.GradientTransformation:
        return optax.adam(self.settings.critic.learning_rate)
