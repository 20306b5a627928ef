"""The interface between a method and the one training loop: pure functions of a state."""

from collections.abc import Mapping
from typing import Any

import jax
import optax
from flax import struct
from jaxtyping import Array

from jaxfair.lm.trainable import Params, Trainable
from jaxfair.methods.batch import Batch

Metrics = dict[str, Array]


class Objective(struct.PyTreeNode):
    """A method's pure functions. Its arrays are leaves, so it can be passed into `jax.jit`.

    `model` is a `Trainable`, or None for a method that trains from scratch.
    """

    def initial_state(self, model: Any, *, key: Array) -> Any:
        """The parameters and optimiser states before any update."""
        raise NotImplementedError

    def step(self, state: Any, batch: Any, model: Any, *, key: Array) -> tuple[Any, Metrics]:
        """One update, and the scalars to log."""
        raise NotImplementedError

    def result(self, state: Any) -> Params:
        """What the run stores: the parameters of its head or adapter."""
        return state.layer

    def critic_log_probs(self, state: Any, states: Array) -> Array | None:
        """log q(group | h), if the method has a critic."""
        return None

    def monitor(self, state: Any, model: Any) -> Metrics:
        """Scalars that are worked out only when a line is logged."""
        return {}

    def warnings(self, scalars: Mapping[str, float], step: int) -> dict[str, str]:
        """Warnings about a logged line, by topic. Each topic is shown once."""
        return {}


class LayerState(struct.PyTreeNode):
    """The parameters of D or of the adapter, and their optax state."""

    layer: Params
    layer_optimizer: optax.OptState


class GradientObjective(Objective):
    """Minimises the `loss` that a subclass defines, with Adam unless it names an `optimizer`."""

    learning_rate: float = struct.field(pytree_node=False)

    def loss(
        self, params: Params, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[Array, Metrics]:
        """The total, and its terms."""
        raise NotImplementedError

    def optimizer(self) -> optax.GradientTransformation:
        """What turns gradients into updates."""
        return optax.adam(self.learning_rate)

    def initial_state(self, model: Trainable, *, key: Array) -> LayerState:
        params = model.init(key=key)
        return LayerState(params, self.optimizer().init(params))

    def step(
        self, state: LayerState, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[LayerState, Metrics]:
        differentiate = jax.value_and_grad(self.loss, has_aux=True)
        (loss, terms), gradient = differentiate(state.layer, batch, model, key=key)
        updated = apply_gradients(self.optimizer(), state.layer, state.layer_optimizer, gradient)
        metrics = {**terms, "loss": loss, "gradient_norm": optax.tree.norm(gradient)}
        return LayerState(*updated), metrics


class LossObjective(GradientObjective):
    """The objective of a method that defines `loss` itself."""

    method: Any = struct.field(pytree_node=False)

    def loss(
        self, params: Params, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[Array, Metrics]:
        loss = self.method.loss(params, batch, model, key=key)
        return loss if isinstance(loss, tuple) else (loss, {})


class Fitted(Objective):
    """A head that is complete before any step."""

    params: dict[str, Any]

    def initial_state(self, model: Trainable, *, key: Array) -> Params:
        return self.params

    def result(self, state: Params) -> Params:
        return state


def apply_gradients(
    optimizer: optax.GradientTransformation, params: Any, state: optax.OptState, gradient: Any
) -> tuple[Any, optax.OptState]:
    """The parameters and the optimiser's state after one update."""
    updates, state = optimizer.update(gradient, state, params)
    return optax.apply_updates(params, updates), state
