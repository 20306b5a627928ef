"""One iteration of the authors' code. `released.py` has its settings."""

from typing import Any, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import struct
from jaxtyping import Array, Float, Int

from jaxfair import losses
from jaxfair.lm.trainable import Examples, Params, Trainable
from jaxfair.methods.batch import Batch
from jaxfair.methods.objective import Metrics, Objective, apply_gradients
from jaxfair.methods.paper.mutual_information import TrainState


def in_batches(tree: Any, count: int) -> Any:
    """`tree`, whose rows are `count` batches one after another, with an axis for the batch."""
    return jax.tree.map(lambda x: x.reshape(count, -1, *x.shape[1:]), tree)


def _mean_embeddings(lines: Examples, model: Trainable) -> Float[Array, "n width"]:
    """Of the lexicon's words in each line. They are few, so no other token is looked up."""
    flags = lines.extras["words"]
    counts = flags.sum(1, keepdims=True)
    words = jnp.take_along_axis(lines.tokens, jnp.argsort(~flags), axis=1)

    def add(i: Array, total: Array) -> Array:
        return total + jnp.where(i < counts, model.embed(words[:, i]), 0)

    return jax.lax.fori_loop(1, counts.max(), add, model.embed(words[:, 0])) / counts


class Lines(NamedTuple):
    """Polarized lines as q and CLUB see them."""

    states: Float[Array, "n width"]
    # Mean embeddings, or one-hot polarities.
    targets: Float[Array, "n outputs"]
    labels: Int[Array, " n"]
    log_ratios: Float[Array, " n"]


class Iteration(NamedTuple):
    """What one iteration works out on its way."""

    metrics: Metrics
    # Those of CLUB's batch.
    weights: Float[Array, " n"]
    # Of q's first update as `critic`, D's first as `layer`, and any second as `layer_again`.
    gradients: dict[str, Any]


class ReleasedObjective(Objective):
    settings: Any = struct.field(pytree_node=False)
    critic: nn.Module = struct.field(pytree_node=False)
    learning_rate: float = struct.field(pytree_node=False)
    groups: int = struct.field(pytree_node=False)
    # None if L_LM does not score it.
    end_token: int | None = struct.field(pytree_node=False)
    # For a classifier, the mean and the scale of f. A Gaussian reads h as it is.
    statistics: tuple[Float[Array | np.ndarray, " width"], ...]
    # None without L_VG.
    word_embeddings: Float[Array | np.ndarray, "words width"] | None

    def initial_state(self, model: Trainable, *, key: Array) -> TrainState:
        layer_key, critic_key = jax.random.split(key)
        layer = model.init(key=layer_key)
        critic = dict(self.critic.init(critic_key, layer["w1"][0], *self.statistics)["params"])
        return TrainState(
            layer, self._layer_adamw.init(layer), critic, self._critic_adam.init(critic)
        )

    def step(
        self, state: TrainState, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[TrainState, Metrics]:
        updated, iteration = self.update(state, batch, model, key=key)
        return updated, iteration.metrics

    def update(
        self, state: TrainState, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[TrainState, Iteration]:
        """One iteration: the updates of q, and then those of D."""
        settings, batch = self.settings, self.settings.joined(batch)
        positions = self.positions(batch, key=key)

        # CLUB's lines and then q's, so that one sweep over the vocabulary weighs them all.
        pools = [(batch[pool], positions[pool]) for pool in positions]
        every, places = jax.tree.map(lambda *x: jnp.concatenate(x), *pools)
        known, size = self.read(state.layer, every, places, model), len(positions["polarized"])
        seen: Any
        if settings.critic.own_batches:
            seen = in_batches(jax.tree.map(lambda x: x[size:], known), settings.critic.steps)
        else:
            seen = jax.tree.map(lambda x: jnp.stack([x] * settings.critic.steps), known)
        critic, (critic_losses, critic_gradients) = jax.lax.scan(
            self._update_critic, (state.critic, state.critic_optimizer), seen
        )

        def fair_term(layer: Params) -> tuple[Array, tuple[Array, Array]]:
            lines = self.read(layer, *pools[0], model)
            if not settings.weights.gradient:
                lines = lines._replace(log_ratios=known.log_ratios[:size])
            targets = seen.targets[-1] if settings.stale_targets else lines.targets
            weights = self.weights(lines)
            bound = self.club(critic[0], lines.states, targets, weights)
            return settings.fair_weight * bound, (bound, weights)

        language_terms = jax.value_and_grad(self.language_terms, has_aux=True)
        (fair, (bound, weights)), gradient = jax.value_and_grad(fair_term, has_aux=True)(
            state.layer
        )
        layer = state.layer, state.layer_optimizer
        gradients = {"critic": jax.tree.map(lambda x: x[0], critic_gradients), "layer": gradient}
        if settings.separate_steps:
            layer = apply_gradients(self._layer_adamw, *layer, gradient)
            (language, terms), last = language_terms(layer[0], batch, model)
            gradients["layer_again"] = last
        else:
            (language, terms), other = language_terms(layer[0], batch, model)
            gradients["layer"] = last = jax.tree.map(jnp.add, gradient, other)
        layer = apply_gradients(self._layer_adamw, *layer, last)
        metrics = {
            **terms,
            "loss": fair + language,
            "loss_fair": bound,
            "loss_critic": critic_losses[0],
            "effective_sample_size": losses.effective_sample_size(weights),
            "gradient_norm": optax.tree.norm(gradients["layer"]),
        }
        return TrainState(*layer, *critic), Iteration(metrics, weights, gradients)

    def positions(self, joined: Batch, *, key: Array) -> dict[str, Int[Array, " n"]]:
        """By pool, the state that q reads in each line: 0 is the one after the first token."""
        positions = {}
        for i, pool in enumerate(("polarized", "critic_lines")):
            if pool in joined:
                last = joined[pool].lengths - 1
                drawn = jax.random.randint(jax.random.fold_in(key, i), last.shape, 0, last)
                positions[pool] = last if self.settings.position == "last" else drawn
        return positions

    def read(self, layer: Params, lines: Examples, positions: Array, model: Trainable) -> Lines:
        """D is applied to the few states that are read, and not to whole lines."""
        features = lines.features[jnp.arange(len(positions)), positions]
        if self.settings.target == "embedding":
            targets = _mean_embeddings(lines, model)
        else:
            targets = jax.nn.one_hot(lines.labels, self.groups)
        return Lines(
            model.states(layer, lines.replace(features=features)),
            targets.astype(features.dtype),
            lines.labels,
            self._log_ratios(layer, lines, model),
        )

    def _log_ratios(self, layer: Params, lines: Examples, model: Trainable) -> Array:
        settings, features, (tokens, mask) = self.settings.weights, lines.features, lines.targets()
        if settings.ratio == "last_token":
            before_last = jnp.arange(len(tokens))[:, None], lines.lengths[:, None] - 2
            features, tokens, mask = (x[before_last] for x in (features, tokens, mask))
        states = model.states(layer, lines.replace(features=features))
        debiased = model.log_probs(states, tokens, mask, temperature=settings.temperature)
        return debiased.sum(1) - lines.extras["reference"]

    def weights(self, lines: Lines) -> Float[Array, " n"]:
        if self.settings.weights.normalise == "batch":
            return losses.importance_weights(lines.log_ratios)
        return losses.group_weights(lines.log_ratios, lines.labels, self.groups)

    def club(self, critic: Any, states: Array, targets: Array, weights: Array) -> Array:
        """Σ_i w_i (log q(y_i | h_i) − mean_j log q(y_j | h_i))."""
        q, weighted = self._q(critic, states), self.settings.weights.negatives
        if self.settings.critic.family == "gaussian":
            return losses.gaussian_club(q[0], q[1], targets, weights, weighted_negatives=weighted)
        shares = jnp.average(targets, 0, weights if weighted else None, keepdims=True)
        return (weights[:, None] * (targets - shares) * q).sum()

    def critic_loss(self, critic: Any, lines: Lines) -> Array:
        q, weights = self._q(critic, lines.states), self.weights(lines)
        if self.settings.critic.family == "gaussian":
            return losses.gaussian_critic_loss(q[0], q[1], lines.targets, weights)
        return weights.sum() * losses.critic_loss(q, lines.labels, weights / weights.sum())

    def language_terms(
        self, layer: Params, batch: Batch, model: Trainable
    ) -> tuple[Array, Metrics]:
        """α1 L_LM + α2 L_VG, and each of them."""

        def score(lines: Examples) -> tuple[Array, Array]:
            tokens, mask = lines.targets()
            if self.end_token is not None:
                is_last = jnp.arange(mask.shape[1])[None] == lines.lengths[:, None] - 1
                tokens, mask = jnp.where(is_last, self.end_token, tokens), mask | is_last
            return model.log_probs(model.states(layer, lines), tokens, mask), mask

        log_probs, mask = model.in_microbatches(score, batch["neutral"])
        terms = {"loss_lm": losses.language_model_loss(log_probs, mask)}
        total = self.settings.lm_weight * terms["loss_lm"]
        if self.word_embeddings is not None:
            prefixes, words = batch["prefixes"], jnp.asarray(self.word_embeddings)
            terms["loss_distillation"] = losses.distillation_kl(
                model.logits(prefixes.features, words),
                model.logits(model.states(layer, prefixes), words),
            )
            total += self.settings.distillation_weight * terms["loss_distillation"]
        return total, terms

    def critic_log_probs(self, state: TrainState, states: Array) -> Array | None:
        is_classifier = self.settings.critic.family == "classifier"
        return self._q(state.critic, states) if is_classifier else None

    def _q(self, critic: Any, states: Array) -> Any:
        """A Gaussian's mean and log-variance, or a classifier's log-probabilities."""
        return self.critic.apply({"params": critic}, states, *self.statistics)

    def _update_critic(self, critic: Any, lines: Any) -> tuple[Any, Any]:
        value, gradient = jax.value_and_grad(self.critic_loss)(critic[0], lines)
        return apply_gradients(self._critic_adam, critic[0], critic[1], gradient), (value, gradient)

    @property
    def _layer_adamw(self) -> optax.GradientTransformation:
        return optax.adamw(self.learning_rate, weight_decay=self.settings.weight_decay)

    @property
    def _critic_adam(self) -> optax.GradientTransformation:
        return optax.adam(self.settings.critic.learning_rate)
