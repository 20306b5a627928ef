"""The settings that decide what a run learns, and how it is carried out."""

from dataclasses import dataclass, field, replace
from typing import Literal

from jaxfair.errors import require
from jaxfair.lm.adapter import AdapterConfig
from jaxfair.lm.devices.mesh import DevicesConfig
from jaxfair.lm.layer import LayerConfig
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.methods.base import Method
from jaxfair.methods.paper.mutual_information import MutualInformation
from jaxfair.text.corpus.tokenised import DataConfig


@dataclass(frozen=True)
class TrainConfig:
    # Updates of D or the adapter. Raise it and run the command again to train further. Symmetry's
    # learning rate then goes on as that of the longer run.
    steps: int = 2000
    # N, the examples that a step draws from each pool, over all devices together.
    batch_size: int = 8
    # Adam's learning rate for D or the adapter.
    learning_rate: float = 5e-5
    # Accumulate the gradient over this many parts of a batch. m is still normalised over all of it.
    microbatches: int = 1
    # Where f comes from: a cache on `disk`, that cache held on the `device`, or the backbone at
    # every step (`stream`). `auto` is `stream` for an adapter; for D it is `device` if that fits in
    # a third of the memory that the weights leave, else `disk`.
    features: Literal["auto", "disk", "device", "stream"] = "auto"
    # Steps in one compiled call. By default 1 on a CPU and 50 on an accelerator.
    steps_per_call: int | None = None
    # Steps between lines of log.jsonl. A line holds the means since the one before.
    log_every: int = 20
    # Steps between checkpoints. There is always one at the end.
    checkpoint_every: int = 250
    # How many of the latest checkpoints to keep; null keeps all.
    keep_checkpoints: int | None = 3
    # Also write the logged scalars for TensorBoard.
    tensorboard: bool = False
    # The precision of training; `model.precision` still scores and samples. Unset, symmetry takes
    # `bfloat16` where the devices have it, and all else `model.precision`. A run keeps its own.
    precision: Literal["highest", "high", "bfloat16"] | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) in (int, float):
                require(value > 0, f"train.{name} must be positive, not {value}")
        require(
            self.batch_size % self.microbatches == 0,
            f"train.batch_size is {self.batch_size}, which does not divide into "
            f"{self.microbatches} microbatches; change it, or train.microbatches",
        )


@dataclass(frozen=True)
class SelectionConfig:
    """Checks on development data. A run's result is the fairest checkpoint, at the best scale of
    its adapter, that misgenders no group more than the base did. Change these and run the command
    again to choose anew.
    """

    # How many evenly spaced steps are checked, the last among them. Zero keeps the last step
    # unchecked. Unset, 2 for symmetry and 0 for other methods.
    checks: int | None = None
    # The most scales of the adapter that are tried at the last step. 1 leaves it unscaled.
    scales: int = 3
    # Requests that leave the person open, in each try of a chat model. Zero checks it with the
    # probes of a plain model.
    requests: int = 424
    # Requests that give the person, for each of he, she and they.
    people: int = 48
    # The most tokens of a reply.
    new_tokens: int = 48
    # Wordings of each subject of the probes.
    wordings: int = 2
    # How far a rate of misgendering may rise. A sampled rate may rise by one reply more.
    tolerance: float = 0.01

    def __post_init__(self) -> None:
        for name in "checks", "requests", "tolerance":
            require((getattr(self, name) or 0) >= 0, f"selection.{name} must not be negative")
        for name in "scales", "people", "new_tokens", "wordings":
            require(getattr(self, name) > 0, f"selection.{name} must be positive")


@dataclass(frozen=True)
class TrainingSections:
    # Fixes the initial parameters, the order of the batches and the positions drawn.
    seed: int = 0
    model: ModelConfig = ModelConfig()
    data: DataConfig = DataConfig()
    layer: LayerConfig = LayerConfig()
    method: Method = MutualInformation()
    train: TrainConfig = TrainConfig()
    devices: DevicesConfig = DevicesConfig()
    adapter: AdapterConfig = field(default=AdapterConfig(), kw_only=True)
    selection: SelectionConfig = field(default=SelectionConfig(), kw_only=True)

    def __post_init__(self) -> None:
        require(0 <= self.seed < 2**31, "seed must be from 0 to 2147483647")
        require(
            not self.adapter.rank or self.method.trains_adapters,
            f"the method '{self.method.name}' cannot train an adapter; unset adapter.rank",
        )
        require(
            not self.checks or (self.method.takes_steps and not self.method.from_scratch),
            f"the method '{self.method.name}' has no checkpoints to compare with a base model; "
            "unset selection.checks",
        )

    @property
    def checks(self) -> int:
        """`selection.checks`, or the method's own number."""
        checks = self.selection.checks
        return self.method.default_checks if checks is None else checks

    @property
    def reads_turns(self) -> bool:
        """Whether the corpus's conversations are read in the chat template, or as plain text."""
        return bool(self.model.chat) and self.method.takes_conversations

    @property
    def training_model(self) -> ModelConfig:
        """`model`, at the precision of training."""
        return replace(self.model, precision=self.train.precision or self.model.precision)
