"""Where each weight lies on the devices, in what dtype, and whether there is room for them all."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh

from jaxfair.errors import UserError, require
from jaxfair.lm.devices.mesh import device_memory, host_memory
from jaxfair.lm.devices.sharding import model_shards, weight_sharding
from jaxfair.lm.networks.network import Network

# The key of an output matrix that is not the embeddings, among a network's parameters.
OUTPUT = "output"
# The share of its memory that weights may take. The rest is for activations, caches and logits.
# Of a GPU, JAX is given nine tenths, so weights may take four fifths of the whole.
_ROOM_ON_DEVICE, _ROOM_ON_HOST = 0.9, 0.8


@dataclass(frozen=True)
class Placement:
    """Matrices are split as in Megatron-LM, so that an attention or an MLP takes one exchange."""

    network: Network
    mesh: Mesh
    dtype: Any
    # Whether the linear layers' matrices are in bf16, and the output matrix has a copy that is.
    narrow: bool

    def shapes(self, weights: Any) -> Any:
        """The shape, dtype and sharding of each of `weights`."""

        def one(path: Any, weight: Any) -> jax.ShapeDtypeStruct:
            sharding = weight_sharding(self.mesh, self._axis(path))
            return jax.ShapeDtypeStruct(weight.shape, self._dtype(path), sharding=sharding)

        return jax.tree.map_with_path(one, weights)

    def place(self, weights: Any) -> Any:
        """`weights` on the devices. A host reads only its own devices' parts, one at a time."""

        def one(weight: Any, wanted: jax.ShapeDtypeStruct) -> jax.Array:
            def read(index: Any) -> np.ndarray:
                return np.ascontiguousarray(weight[index], wanted.dtype)

            return jax.make_array_from_callback(wanted.shape, wanted.sharding, read)

        return jax.tree.map(one, weights, self.shapes(weights))

    def bytes_per_device(self, weights: Any, shards: int | None = None) -> int:
        """What `weights` take on one device, here or if they were in `shards`."""
        shards = shards or model_shards(self.mesh)
        copy = 2 * math.prod(weights["embeddings"].shape) // shards if self.narrow else 0
        return copy + sum(
            math.prod(x.shape)
            * np.dtype(self._dtype(path)).itemsize
            // (1 if self._axis(path) is None else shards)
            for path, x in jax.tree.leaves_with_path(weights)
        )

    def require_room(self, name: str, weights: Any) -> None:
        """Refuses weights that cannot be split so, or do not fit, with a setting that would do."""
        usable, shards = list(self._possible_shards(weights)), model_shards(self.mesh)
        require(
            shards in usable,
            f"devices.model_shards is {shards}, which does not divide the matrices of '{name}'; "
            f"use one of {', '.join(map(str, usable))}",
        )
        # The devices of a CPU share its memory, so shards save nothing there.
        own = device_memory(self.mesh)
        memory, usable = (own, usable) if own else (host_memory(), [1])
        room = _ROOM_ON_DEVICE if own else _ROOM_ON_HOST
        needed = self.bytes_per_device(weights, shards if own else 1)
        if not memory or needed <= room * memory:
            return
        fitting = [
            (count, narrow)
            for narrow in (self.narrow, True)
            for count in usable
            if replace(self, narrow=narrow).bytes_per_device(weights, count) <= room * memory
        ]
        advice = "no setting fits it here, so use a smaller model or larger devices"
        if fitting:
            count, narrow = min(fitting, key=lambda x: max(x[0], self.mesh.devices.size))
            flags = [f"--devices.model_shards {count}"] * (count > shards)
            flags += ["--model.precision bfloat16"] * (narrow != self.narrow)
            more = f" on {count} devices" if count > self.mesh.devices.size else ""
            advice = f"it would fit with {' '.join(flags)}{more}"
        raise UserError(
            f"the weights of '{name}' take {needed / 1e9:.3g} GB on each device, and may take "
            f"{room:.0%} of the {memory / 1e9:.3g} GB that JAX has there; {advice}"
        )

    def _possible_shards(self, weights: Any) -> Iterator[int]:
        """Of the counts that divide the devices, or are a multiple of them, those that suit."""
        axes = ((self._axis(path), x) for path, x in jax.tree.leaves_with_path(weights))
        common = math.gcd(*(x.shape[axis] for axis, x in axes if axis is not None))
        devices = self.mesh.devices.size
        for count in range(1, common + 1):
            if common % count == 0 and (devices % count == 0 or count % devices == 0):
                yield count

    def _axis(self, path: Any) -> int | None:
        if path[-1].key == "kernel":
            return 1 if self.network.writes_residual(path[0].key) else 0
        # By width, since the vocabulary is read in slices.
        return 1 if path[0].key in ("embeddings", OUTPUT) else None

    def _dtype(self, path: Any) -> Any:
        return jnp.bfloat16 if self.narrow and path[-1].key == "kernel" else self.dtype
