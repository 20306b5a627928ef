"""The paper's loss with adaptive importance sampling, which can afford the gradient through m.

Its log l(X) needs no pass over the vocabulary, so the FLOPs of the paper's batch of 8 buy one of
about 160, once each token's score is known. That is drawn by each sentence's latest l(X), and so
holds those that carry the weight.
"""

import dataclasses
from collections.abc import Mapping

import jax
import jax.numpy as jnp
import numpy as np
from flax import struct
from jaxtyping import Array, Float, Int

from jaxfair import losses
from jaxfair.errors import require
from jaxfair.lm.trainable import Examples, Params, Trainable
from jaxfair.methods.base import Setup
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.objective import Metrics
from jaxfair.methods.paper.mutual_information import (
    Fairness,
    MutualInformation,
    MutualInformationObjective,
    TrainState,
)


@dataclasses.dataclass(frozen=True)
class AdaptiveSampling(MutualInformation):
    """Draws many polarized sentences a step, by approximate weights that it keeps up to date."""

    name = "adaptive_sampling"
    trains_adapters = False
    takes_conversations = False

    estimator: losses.Estimator = losses.Estimator(positions="all", weight_gradient=True)
    # Polarized sentences in a step, N of eq. 14. `train.batch_size` counts the other two pools.
    sentences: int = 160
    # The share of them that is drawn uniformly, which keeps every sentence's weight fresh.
    exploration: float = 0.2
    # The weight, beside L_fair, of the KL from the corpus to its sentences as m weighs them.
    # Without it D gives one sentence all the weight, and the information is zero.
    spread_weight: float = 0.2

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.sentences >= 2, "method.sentences must be at least 2")
        require(0 < self.exploration <= 1, "method.exploration must be above 0 and at most 1")
        require(self.spread_weight >= 0, "method.spread_weight must not be negative")
        require(not self.balance_groups, "adaptive_sampling cannot use method.balance_groups")

    def prepare(self, setup: Setup) -> tuple["AdaptiveObjective", dict[str, Pool]]:
        paper, pools = super().prepare(setup)
        corpus, sentences = setup.corpus, pools.pop("polarized").items
        lengths = corpus.lengths[sentences].astype(np.int32)
        rows = np.concatenate([np.arange(*corpus.offsets[i : i + 2])[:-1] for i in sentences])
        features = setup.read(rows)[0]
        scores = setup.model.log_prob_gradients(features, corpus.tokens[rows + 1])
        objective = AdaptiveObjective(
            **vars(paper.replace(batch_size=self.sentences)),
            longest=int(lengths.max()),
            labels=corpus.labels[sentences],
            lengths=lengths,
            features=features,
            scores=scores,
            fisher=scores.T @ scores / len(scores),
        )
        return objective, pools


@struct.dataclass
class AdaptiveState(TrainState):
    """With each polarized sentence's log l(X) when it was last drawn."""

    log_ratios: Float[Array, " S"]


class AdaptiveObjective(MutualInformationObjective):
    settings: AdaptiveSampling = struct.field(pytree_node=False)
    longest: int = struct.field(pytree_node=False)
    # The polarized sentences. The step draws them, so they are kept on the devices.
    labels: Int[Array | np.ndarray, " S"]
    lengths: Int[Array | np.ndarray, " S"]
    # End to end, at every token but a sentence's last: see `approximate_log_ratio`.
    features: Float[Array | np.ndarray, "states width"]
    scores: Float[Array | np.ndarray, "states width"]
    fisher: Float[Array | np.ndarray, "width width"]

    def initial_state(self, model: Trainable, *, key: Array) -> AdaptiveState:
        log_ratios = jnp.zeros(len(self.labels), self.features.dtype)
        return AdaptiveState(**vars(super().initial_state(model, key=key)), log_ratios=log_ratios)

    def step(
        self, state: TrainState, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[AdaptiveState, Metrics]:
        assert isinstance(state, AdaptiveState)
        draw_key, step_key = jax.random.split(key)
        drawn, correction = losses.adaptive_batch(
            state.log_ratios, self.batch_size, self.settings.exploration, key=draw_key
        )
        batch = {**batch, "polarized": self.examples(drawn, correction)}
        updated, fair = self.update(state, batch, model, key=step_key)
        log_ratios = state.log_ratios.at[drawn].set(fair.batch.log_ratios)
        # A sentence may be drawn many times, and counts once.
        by_sentence = jnp.zeros_like(log_ratios).at[drawn].add(fair.batch.weights)
        fair.metrics["effective_sample_size"] = losses.effective_sample_size(by_sentence)
        return AdaptiveState(**vars(updated), log_ratios=log_ratios), fair.metrics

    def fair_loss(
        self, layer: Params, state: TrainState, polarized: Examples, model: Trainable, *, key: Array
    ) -> Fairness:
        """L_fair, and the KL that keeps the weights spread over the corpus."""
        fair = super().fair_loss(layer, state, polarized, model, key=key)
        corrected = fair.batch.log_ratios + polarized.extras["log_correction"]
        weights = losses.importance_weights(corrected)
        spread = (weights * fair.batch.log_ratios).sum() + losses.log_polar_ratio(corrected)
        fair.metrics["loss_spread"] = spread
        return fair._replace(loss=fair.loss + self.settings.spread_weight * spread)

    def warnings(self, scalars: Mapping[str, float], step: int) -> dict[str, str]:
        warnings = {k: x for k, x in super().warnings(scalars, step).items() if k != "weights"}
        if (size := scalars["effective_sample_size"]) < self.batch_size**0.5 / 2:
            warnings["weights"] = (
                f"the weights have collapsed onto {size:.1f} sentences, which lowers L_fair and "
                "removes no bias; raise method.spread_weight"
            )
        return warnings

    def examples(self, drawn: Int[Array, " N"], correction: Float[Array, " N"]) -> Examples:
        """Those sentences. Their tokens are never read, and are left at zero."""
        lengths = jnp.asarray(self.lengths)
        last = jnp.cumsum(lengths - 1)[drawn, None] - 1
        rows = jnp.minimum(last + 2 - lengths[drawn, None] + jnp.arange(self.longest)[None], last)
        extras = {"log_correction": correction, "scores": jnp.asarray(self.scores)[rows]}
        labels, features = jnp.asarray(self.labels)[drawn], jnp.asarray(self.features)[rows]
        return Examples(jnp.zeros_like(rows), lengths[drawn], labels, rows, extras, features)

    def states_and_ratios(
        self, layer: Params, polarized: Examples, model: Trainable
    ) -> tuple[Array, Array]:
        states, mask = model.states(layer, polarized), polarized.targets()[1]
        changes, scores = states - polarized.features, polarized.extras["scores"]
        return states, losses.approximate_log_ratio(changes, scores, jnp.asarray(self.fisher), mask)
