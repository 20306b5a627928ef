"""Parity together with the paper's L_fair, to measure what the bound adds to it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import jax
import numpy as np
import optax
from flax import struct
from jaxtyping import Array

from jaxfair.errors import require
from jaxfair.lm.trainable import Params, Trainable
from jaxfair.losses import Estimator
from jaxfair.methods.base import Setup
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.objective import Metrics, Objective, apply_gradients
from jaxfair.methods.paper.critic import CriticConfig
from jaxfair.methods.paper.mutual_information import (
    MutualInformation,
    MutualInformationObjective,
    TrainState,
)
from jaxfair.methods.parity.method import Parity, ParityObjective


@dataclass(frozen=True)
class ParityInformation(Parity):
    """Parity's loss, plus a small multiple of L_fair."""

    name = "parity_information"

    # The weight of L_fair, against 1 for parity.
    fair_weight: float = 0.01
    # Polarized sentences in a step, N of eq. 14. `train.batch_size` counts parity's contexts.
    sentences: int = 8
    estimator: Estimator = Estimator()
    critic: CriticConfig = CriticConfig()

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.sentences > 0, "method.sentences must be positive")

    def prepare(self, setup: Setup) -> tuple[Objective, dict[str, Pool]]:
        own = setup.corpus.select(np.arange(setup.own_sentences))
        information, theirs = MutualInformation(
            estimator=self.estimator, critic=self.critic
        ).prepare(replace(setup, corpus=own, batch_size=self.sentences))
        parity, pools = self.parity_objective(setup)
        objective = ParityInformationObjective(self.fair_weight, parity, information)
        return objective, {**pools, "polarized": theirs["polarized"]}


class ParityInformationObjective(Objective):
    """D is kept in parity's whitened coordinates, and trained by parity's optimiser."""

    fair_weight: float = struct.field(pytree_node=False)
    parity: ParityObjective
    information: MutualInformationObjective

    def initial_state(self, model: Trainable, *, key: Array) -> TrainState:
        start = self.parity.initial_state(model, key=key)
        critic = self.information.initial_state(model, key=key)
        return TrainState(
            start.layer, start.layer_optimizer, critic.critic, critic.critic_optimizer
        )

    def step(
        self, state: TrainState, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[TrainState, Metrics]:
        contexts = {name: examples for name, examples in batch.items() if name != "polarized"}

        def loss(params: Params) -> tuple[Array, tuple[Any, Metrics]]:
            parity, terms = self.parity.loss(params, contexts, model, key=key)
            fair, critic, metrics = self.information.fair_loss(
                self.parity.plain(params), state, batch["polarized"], model, key=key
            )
            total = parity + self.fair_weight * fair
            return total, (critic, {**terms, **metrics, "loss": total})

        gradient, (critic, metrics) = jax.grad(loss, has_aux=True)(state.layer)
        layer = apply_gradients(
            self.parity.optimizer(), state.layer, state.layer_optimizer, gradient
        )
        return TrainState(*layer, *critic), {**metrics, "gradient_norm": optax.tree.norm(gradient)}

    def result(self, state: TrainState) -> Params:
        return self.parity.result(state)

    def critic_log_probs(self, state: TrainState, states: Array) -> Array:
        return self.information.critic_log_probs(state, states)

    def monitor(self, state: TrainState, model: Trainable) -> Metrics:
        return self.information.monitor(replace(state, layer=self.parity.plain(state.layer)), model)

    def warnings(self, scalars: Mapping[str, float], step: int) -> dict[str, str]:
        return self.information.warnings(scalars, step)
