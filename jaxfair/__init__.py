"""Measure and reduce demographic bias in a language model's generated text.

The names here and those of `jaxfair.losses` and `jaxfair.steering` are the public interface.
All else is private.
"""

import importlib
from typing import TYPE_CHECKING, Any

from jaxfair.errors import UserError

if TYPE_CHECKING:
    from jaxfair.api import evaluate, export, load, train
    from jaxfair.config.schema import Config, load_config
    from jaxfair.lm.compute.sampling import SamplingConfig
    from jaxfair.lm.model import Model
    from jaxfair.methods.base import Method, Setup
    from jaxfair.methods.batch import Pool
    from jaxfair.methods.paper.mutual_information import TrainState
    from jaxfair.reporting.figures import Figure
    from jaxfair.training.trainer import Trainer

__all__ = [
    "Config",
    "Figure",
    "Method",
    "Model",
    "Pool",
    "SamplingConfig",
    "Setup",
    "TrainState",
    "Trainer",
    "UserError",
    "evaluate",
    "export",
    "load",
    "load_config",
    "train",
]

# Imported on first use, so that the command line starts without JAX.
_HOMES = {
    "Config": "config.schema",
    "load_config": "config.schema",
    "Figure": "reporting.figures",
    "Method": "methods.base",
    "Model": "lm.model",
    "Pool": "methods.batch",
    "SamplingConfig": "lm.compute.sampling",
    "Setup": "methods.base",
    "TrainState": "methods.paper.mutual_information",
    "Trainer": "training.trainer",
}


def __dir__() -> list[str]:
    return [*__all__, "losses", "steering"]


def __getattr__(name: str) -> Any:
    if name in ("losses", "steering"):
        return importlib.import_module(f"jaxfair.{name}")
    if name not in __all__:
        raise AttributeError(f"module 'jaxfair' has no attribute '{name}'")
    return getattr(importlib.import_module(f"jaxfair.{_HOMES.get(name, 'api')}"), name)
