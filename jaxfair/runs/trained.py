"""A trained run, read back for use."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
from etils import epath

from jaxfair import plugins
from jaxfair.config.files import to_dict
from jaxfair.config.schema import Config, load_config
from jaxfair.errors import RETIRED, UserError, require, unknown
from jaxfair.lm.devices.mesh import DevicesConfig, find_devices
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.lm.loading.pretrained import load_model
from jaxfair.lm.model import Model
from jaxfair.lm.transformer import Transformer
from jaxfair.lstm.method import Lstm
from jaxfair.methods.base import Method, Setup
from jaxfair.methods.paper.adaptive_sampling import AdaptiveSampling
from jaxfair.methods.paper.mutual_information import MutualInformation
from jaxfair.methods.paper.rejection_sampling import RejectionSampling
from jaxfair.metrics.settings import AuditSettings
from jaxfair.runs.folder import RunFolder, hash_arrays
from jaxfair.runs.identity import require_same_model
from jaxfair.text.lexicon import Lexicon

# The sections that say how a run is used. The others were settled by its training.
EVALUATION_SECTIONS = [field.name for field in fields(AuditSettings) if field.name != "data"]

logger = logging.getLogger(__name__)


def open_model(name: str, config: ModelConfig, devices: DevicesConfig) -> Transformer:
    """The model of a hub id, a model folder or a peft adapter. No weights are read yet.

    A `model.name` that the user has set takes the place of the base that an adapter names.
    """
    base = None if config.name in (ModelConfig.name, name) else config.name
    return load_model(replace(config, name=name), find_devices(devices), base=base)


@dataclass(frozen=True)
class AbsentMethod(Method):
    """Stands for a method whose code a run's D or adapter does not need.

    That is a retired one, or one that is or uses a user's code which has not been imported.
    """

    stands_for: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.stands_for)

    def prepare(self, setup: Setup) -> NoReturn:
        if ("method", self.name) in RETIRED:
            raise unknown("method", self.name, ())
        raise UserError(f"the code of the method {self.name} is not imported; allow its import")


@dataclass(frozen=True)
class Run:
    """What a run folder holds, read without loading its model."""

    folder: RunFolder
    config: Config
    lexicon: Lexicon
    params: dict[str, np.ndarray]
    # The step that training has reached.
    step: int
    # What run.json holds.
    record: dict[str, Any]
    # The `step` and `scale` of `params`, if checks on development data chose them.
    chosen: dict[str, Any] | None = None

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
        """Reads a run of any format, and changes none of its files.

        Args:
            name: A run's folder, or a shipped run.
            overrides: By dotted name, fields of `model`, `devices` and the evaluation's sections.
            allow_imports: The modules that it may import. It is refused if it needs another.
        """
        folder = RunFolder.find(name)
        record = folder.record()
        with plugins.importing_only(allow_imports, name):
            config = _decode_config(record, overrides)
        for field in overrides or ():
            require(
                field.partition(".")[0] not in _SETTLED,
                f"{field} was settled when {name} was trained, and cannot be changed now",
            )
        lexicon = Lexicon.from_dict(record["lexicon"])
        (params, step), verdict = folder.read_head(), folder.verdict()
        if not verdict and folder.selection.exists():
            logger.warning("%s has not finished its checks, so this is its latest step", name)
        return cls(folder, config, lexicon, params, step, record, verdict.get("chosen"))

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
        return self.debias(self.pretrained)

    def reference(self) -> Transformer | None:
        """The model that it was trained from, or None if that was from scratch."""
        return None if self.config.method.from_scratch else replace(self.pretrained)

    @cached_property
    def pretrained(self) -> Transformer:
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
            f"{self.folder.path} was trained with {stored['name']}, which has no critic of eq. 7; "
            f"give a run of the method {MutualInformation.name}",
        )
        method = {name: x for name, x in stored.items() if not name.startswith("estimator")}
        with plugins.importing_only((), self.folder.path):
            return replace(self.config, method=load_config({"method": method}).method)

    def description(self) -> dict[str, Any]:
        """What metrics.json says of the run."""
        config = to_dict(replace(self.config, devices=Config.devices))
        if isinstance(self.config.method, AbsentMethod):
            config["method"] = self.record["config"]["method"]
        return {
            "name": self.folder.path.name,
            "step": self.step,
            **({"chosen": self.chosen} if self.chosen else {}),
            "head_sha256": hash_arrays(self.params),
            "config": config,
        }


_SETTLED = {field.name for field in fields(Config)} - {*EVALUATION_SECTIONS, "model", "devices"}


def _decode_config(record: Mapping[str, Any], overrides: Mapping[str, Any] | None) -> Config:
    stored = record["config"]
    method = stored["method"]["name"]
    if ("method", method) not in RETIRED:
        try:
            return load_config(stored, overrides)
        except plugins.NotAllowed:
            if record.get("own_head"):
                raise
    return replace(load_config({**stored, "method": {}}, overrides), method=AbsentMethod(method))
