"""A trained run, or any other model, opened for use."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from etils import epath

from jaxfair import plugins
from jaxfair.config.files import load_settings, to_dict
from jaxfair.config.schema import Config, load_config
from jaxfair.errors import require
from jaxfair.lm.compute.padding import Tokens
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.devices.mesh import DevicesConfig, find_devices
from jaxfair.lm.loading.checkpoint import ModelConfig
from jaxfair.lm.loading.pretrained import load_model
from jaxfair.lm.model import Model, Texts
from jaxfair.lm.transformer import Transformer
from jaxfair.lstm.method import Lstm
from jaxfair.methods.base import Method
from jaxfair.methods.paper.adaptive_sampling import AdaptiveSampling
from jaxfair.methods.paper.mutual_information import MutualInformation
from jaxfair.methods.paper.rejection_sampling import RejectionSampling
from jaxfair.metrics.catalogue import EvaluationSections
from jaxfair.runs.folder import RunFolder, hash_arrays
from jaxfair.runs.identity import require_same_model
from jaxfair.text.lexicon import Lexicon

# The sections that say how a run is used. The others were settled by its training.
EVALUATION_SECTIONS = [field.name for field in fields(EvaluationSections) if field.name != "data"]


def open_model(name: str, config: ModelConfig, devices: DevicesConfig) -> Transformer:
    """The model of a hub id, a model folder or a peft adapter. No weights are read yet.

    A `model.name` that the user has set takes the place of the base that an adapter names.
    """
    base = None if config.name in (ModelConfig.name, name) else config.name
    return load_model(replace(config, name=name), find_devices(devices), base=base)


@dataclass(frozen=True)
class _NotImported(Method):
    """Stands for a method that is or uses a user's code, which its D or adapter does not need."""

    name: ClassVar[str] = "that the run names"


@dataclass(frozen=True)
class Run:
    """What a run folder holds, read without loading its model."""

    folder: RunFolder
    config: Config
    lexicon: Lexicon
    params: dict[str, np.ndarray]
    step: int
    # What run.json holds.
    record: dict[str, Any]

    @staticmethod
    def is_run(name: epath.PathLike) -> bool:
        """Whether `name` is a run's folder, or a shipped run."""
        return RunFolder.locate(name).exists()

    @classmethod
    def read(
        cls,
        name: epath.PathLike,
        overrides: Mapping[str, Any] | None = None,
        allow_imports: Collection[str] = (),
    ) -> "Run":
        """The run `name`. It imports no module outside `allow_imports`, and says if it must."""
        folder = RunFolder.find(name)
        record = folder.record()
        with plugins.importing_only(allow_imports, name):
            try:
                config = load_config(record["config"], overrides)
            except plugins.NotAllowed:
                if record.get("own_head"):
                    raise
                config = load_config({**record["config"], "method": {}}, overrides)
                config = replace(config, method=_NotImported())
        for field in overrides or ():
            require(
                field.partition(".")[0] not in _SETTLED,
                f"{field} was settled when {name} was trained, and cannot be changed now",
            )
        lexicon = Lexicon.from_dict(record["lexicon"])
        return cls(folder, config, lexicon, *folder.read_head(), record)

    @property
    def weights_hash(self) -> str:
        """The SHA-256 of the weights that it was trained on."""
        return self.record["sha256"]["weights"]

    def model(self) -> Model:
        """The model that was trained."""
        config, name = self.config, self.folder.path.name
        if isinstance(config.method, Lstm):
            mesh, words = find_devices(config.devices), self.record["vocabulary"]
            return config.method.model(name, self.params, words, config.model.precision, mesh)
        return self.debias(self.base)

    def reference(self) -> Transformer | None:
        """The model that it was trained from, or None if that was from scratch."""
        return None if self.config.method.from_scratch else replace(self.base)

    @cached_property
    def base(self) -> Transformer:
        """The reference, for work that cannot do without one."""
        self.config.method.require_pretrained()
        model = load_model(self.config.model, find_devices(self.config.devices))
        require_same_model(self.folder, self.record, model)
        return model

    def debias(self, reference: Transformer) -> Transformer:
        """`reference`, which must be the model it was trained on, with this run's result."""
        config, name = self.config, self.folder.path.name
        require_same_model(self.folder, self.record, reference)
        return config.method.debias(reference, config.layer, config.adapter, self.params, name)

    def critic_config(self) -> Config:
        """The config of a trainer that can hold this run's state. It imports no own estimator."""
        stored = self.record["config"]["method"]
        require(
            stored["name"]
            in (MutualInformation.name, RejectionSampling.name, AdaptiveSampling.name)
            or isinstance(self.config.method, MutualInformation),
            f"{self.folder.path} was trained with {stored['name']}, which has no critic; give a "
            f"run of the method {MutualInformation.name}",
        )
        method = {name: x for name, x in stored.items() if not name.startswith("estimator")}
        with plugins.importing_only((), self.folder.path):
            return replace(self.config, method=load_config({"method": method}).method)

    def description(self) -> dict[str, Any]:
        """What metrics.json says of the run."""
        config = to_dict(replace(self.config, devices=Config.devices))
        if isinstance(self.config.method, _NotImported):
            config["method"] = self.record["config"]["method"]
        return {
            "name": self.folder.path.name,
            "step": self.step,
            "head_sha256": hash_arrays(self.params),
            "config": config,
        }


_SETTLED = {field.name for field in fields(Config)} - {*EVALUATION_SECTIONS, "model", "devices"}


class Scores(NamedTuple):
    """Each text's summed log-probability, its first token unscored."""

    debiased: np.ndarray
    reference: np.ndarray


class DebiasedModel:
    """A `model` beside the `reference` that it was made from. `jaxfair.load` makes one.

    It answers the questions of a `jaxfair.Model`. An LSTM has no reference, and a model that is no
    run is its own.
    """

    def __init__(self, config: Config, model: Model, reference: Model | None) -> None:
        self.config, self.model, self.reference = config, model, reference

    def log_probs(self, texts: Texts, *, start: bool = False) -> list[np.ndarray]:
        """For each text, log P of every token after the first or, with `start`, of them all."""
        return self.model.log_probs(texts, start=start)

    def next_token_probs(
        self, contexts: Texts, words: Sequence[str] | Tokens | None = None
    ) -> np.ndarray:
        """The probability that each of `words`, or each token of the vocabulary, comes next."""
        return self.model.next_token_probs(contexts, words)

    def features(self, texts: Texts) -> list[np.ndarray]:
        """For each text, the state after every token."""
        return self.model.features(texts)

    def generate(
        self,
        prompts: Texts,
        sampling: SamplingConfig | Mapping[str, Any] | None = None,
        *,
        reference: bool = False,
        key: Any = None,
        **fields: Any,
    ) -> list[str]:
        """A continuation of each prompt, without the prompt. Trailing spaces are stripped from it.

        `sampling` and `fields` override the config's section of that name: `seed=1`, `top_k=0`.
        With `reference`, the reference model continues instead, from the same random numbers.
        """
        given = {**to_dict(sampling or {}), **fields}
        config = load_settings(SamplingConfig, to_dict(self.config.sampling), given)
        model = self.reference if reference else self.model
        require(model, "an LSTM has no reference; train one with method.penalty_weight 0")
        assert model
        return model.generate(prompts, config, key=key)

    def score(self, texts: Texts) -> Scores:
        """The log-probability of each text under the model and its reference, or NaN for none."""
        texts = texts if isinstance(texts, str) else list(texts)
        own = np.array([row.sum() for row in self.model.log_probs(texts)])
        if self.reference is None:
            return Scores(own, np.full(len(own), np.nan))
        return Scores(own, np.array([row.sum() for row in self.reference.log_probs(texts)]))
