"""What the one loop needs of a trainer, whether it debiases a model or trains one from scratch."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import jax
from jaxtyping import Array

from jaxfair.lm.devices.mesh import find_devices
from jaxfair.lm.devices.sharding import replicate
from jaxfair.methods.objective import Metrics
from jaxfair.text.lexicon import load_lexicon
from jaxfair.training.batches import place
from jaxfair.training.config import TrainingSections
from jaxfair.training.step import Frozen, initial_state, train_step
from jaxfair.training.unset import with_precision


class BaseTrainer(ABC):
    """A config made ready for the loop."""

    def __init__(self, config: TrainingSections) -> None:
        self.lexicon = load_lexicon(config.data.lexicon)
        self.mesh = find_devices(config.devices)
        self.config = with_precision(config, self.mesh)

    @property
    @abstractmethod
    def frozen(self) -> Frozen:
        """What a step reads and never changes."""

    def initial_state(self) -> Any:
        """The state before any update: for the paper's method, a `TrainState`."""
        return replicate(initial_state(self.frozen, self.initial_key), self.mesh)

    @abstractmethod
    def host_batch(self, step: int) -> Any:
        """A function of the step alone, so that a checkpoint's step is its place in the data."""

    @abstractmethod
    def hashes(self) -> dict[str, str]:
        """Of the "corpus", "lexicon" and starting "weights". A run resumes only with the same."""

    @abstractmethod
    def record(self) -> dict[str, Any]:
        """What run.json keeps about the training text."""

    def model_identity(self) -> dict[str, Any] | None:
        """The config of the model that training starts from, if there is one."""
        return None

    def prepare(self) -> None:
        """Does now what would wait for the first batch: the method's checks, and the features."""
        _ = self.frozen

    def batch(self, step: int) -> Any:
        """The batch of update number `step`, counted from 0, on the devices."""
        return place(self.host_batch(step), self.mesh)

    def key(self, step: int) -> Array:
        """The random key of update number `step`."""
        return jax.random.fold_in(self.steps_key, step)

    def train_step(self, state: Any, batch: Any, key: Array) -> tuple[Any, Metrics]:
        """One update. It is pure, and already compiled.

        Args:
            state: From `initial_state`, `restore` or the update before.
            batch: From `batch`.
            key: From `key`.

        Returns:
            The new state, and the step's scalars by name.
        """
        return train_step(self.frozen, state, batch, key)

    @property
    def initial_key(self) -> Array:
        return jax.random.split(jax.random.key(self.config.seed))[0]

    @cached_property
    def steps_key(self) -> Array:
        return jax.random.split(jax.random.key(self.config.seed))[1]
