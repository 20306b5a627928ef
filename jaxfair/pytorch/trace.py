"""A trace: what went into a few steps of training and what came out, as named arrays."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import safetensors.numpy
from etils import epath

from jaxfair.errors import UserError
from jaxfair.io.storage import safetensors_stamp, write_atomically

Arrays = dict[str, np.ndarray]


@dataclass(frozen=True)
class Trace:
    # Inputs are named `input.*`. Parameters have the names and shapes of `paper`'s modules.
    arrays: Arrays
    settings: dict[str, Any] = field(default_factory=dict)

    def save(self, path: epath.PathLike) -> None:
        arrays = {name: np.array(value, order="C") for name, value in self.arrays.items()}
        metadata = {"jaxfair": json.dumps(self.settings)}
        write_atomically(path, safetensors.numpy.save(arrays, metadata))

    @classmethod
    def load(cls, path: epath.PathLike) -> "Trace":
        """Any safetensors file. Only one that `save` wrote has settings."""
        try:
            content = epath.Path(path).read_bytes()
            return cls(safetensors.numpy.load(content), safetensors_stamp(content))
        except (OSError, ValueError, KeyError, safetensors.SafetensorError) as error:
            raise UserError(
                f"cannot read {path} ({error}); give a safetensors file of float32 or float64"
            ) from error


def under(prefix: str, arrays: Mapping[str, Any]) -> dict[str, Any]:
    """The entries named `prefix.*`, without the prefix."""
    start = f"{prefix}."
    return {name.removeprefix(start): x for name, x in arrays.items() if name.startswith(start)}


def named(prefix: str, arrays: Mapping[str, Any]) -> Arrays:
    """The inverse of `under`."""
    return {f"{prefix}.{name}": np.asarray(x) for name, x in arrays.items()}


def critic_arrays(params: Mapping[str, Any]) -> Arrays:
    """q's Flax parameters under PyTorch's names. A Flax kernel is a PyTorch weight transposed."""
    arrays: Arrays = {}
    if "dense_0" not in params:  # A Gaussian, which has two networks.
        for name, network in params.items():
            arrays |= named(name, critic_arrays(network))
        return arrays
    for i in range(len(params)):
        arrays[f"dense.{i}.weight"] = np.asarray(params[f"dense_{i}"]["kernel"]).T
        arrays[f"dense.{i}.bias"] = np.asarray(params[f"dense_{i}"]["bias"])
    return arrays


def critic_params(arrays: Arrays) -> dict[str, Any]:
    """The inverse of `critic_arrays`, for one network."""
    return {
        f"dense_{i}": {"kernel": arrays[f"dense.{i}.weight"].T, "bias": arrays[f"dense.{i}.bias"]}
        for i in range(len(under("dense", arrays)) // 2)
    }
