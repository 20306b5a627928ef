"""The mesh: batches are split over its axis `data`, and weights over `model`, if it has that.

Work on a batch's parts is divided by hand, in `per_device`. The compiler divides that on weights.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import AxisType, Mesh, NamedSharding, PartitionSpec

AXIS, MODEL_AXIS = "data", "model"
Tree = TypeVar("Tree")


def data_mesh(devices: Sequence[Any] | None = None, model_shards: int = 1) -> Mesh:
    """A mesh over `devices`, or over every device of every host. Neighbours share the weights."""
    grid = np.array(devices or jax.devices())
    if model_shards == 1:
        return Mesh(grid, (AXIS,), axis_types=(AxisType.Auto,))
    return Mesh(grid.reshape(-1, model_shards), (AXIS, MODEL_AXIS), axis_types=(AxisType.Auto,) * 2)


def on_accelerator() -> bool:
    """Whether programs are laid out for a GPU or TPU, and not for a CPU."""
    return jax.default_backend() != "cpu"


def batch_shards(mesh: Mesh | None) -> int:
    """The number of parts that a batch is split into."""
    return 1 if mesh is None else mesh.shape[AXIS]


def model_shards(mesh: Mesh | None) -> int:
    """The number of parts that a copy of the weights is split into."""
    return 1 if mesh is None else mesh.shape.get(MODEL_AXIS, 1)


def weight_sharding(mesh: Mesh, axis: int | None) -> NamedSharding:
    """That of a weight whose `axis`, if it has one, is split over the model's shards."""
    is_whole = axis is None or model_shards(mesh) == 1
    return NamedSharding(
        mesh, PartitionSpec(*[] if is_whole else [*[None] * (axis or 0), MODEL_AXIS])
    )


def keep_replicated(tree: Tree, mesh: Mesh | None) -> Tree:
    """Inside `jax.jit`, stops the compiler from splitting `tree` as it splits the weights."""
    if mesh is None or model_shards(mesh) == 1:
        return tree
    return jax.lax.with_sharding_constraint(tree, weight_sharding(mesh, None))


def _place(tree: Any, mesh: Mesh | None, spec: PartitionSpec) -> Any:
    if mesh is None:
        return tree
    sharding = NamedSharding(mesh, spec)

    def place(leaf: Any) -> jax.Array:
        if isinstance(leaf, jax.Array) and not leaf.is_fully_addressable:
            return leaf
        if sharding.is_fully_addressable:
            return jax.device_put(leaf, sharding)
        # Every host holds the same array, so each can fill its own devices.
        leaf = np.asarray(leaf)
        return jax.make_array_from_callback(leaf.shape, sharding, lambda index: leaf[index])

    return jax.tree.map(place, tree)


def replicate(tree: Any, mesh: Mesh | None) -> Any:
    """Puts a copy of `tree` on every device."""
    return _place(tree, mesh, PartitionSpec())


def split(tree: Any, mesh: Mesh | None, *, axis: int = 0) -> Any:
    """Splits `axis` of every array over the devices."""
    return _place(tree, mesh, PartitionSpec(*[None] * axis, AXIS))


def to_host(tree: Any) -> Any:
    """`tree` as whole numpy arrays. With several hosts, all of them must call it together."""

    def fetch(leaf: Any) -> np.ndarray:
        if isinstance(leaf, jax.Array) and not leaf.is_fully_addressable:
            from jax.experimental import multihost_utils

            if not leaf.is_fully_replicated:
                return multihost_utils.process_allgather(leaf, tiled=True)
        return np.asarray(leaf)

    return jax.tree.map(fetch, tree)


def per_device(function: Callable[..., Tree], mesh: Mesh | None, shared: Any, *rows: Any) -> Tree:
    """Runs `function(shared, *rows)` with each device working on its own rows.

    Loops whose length depends on the data need this: each device then counts only its own tokens.
    """
    if (shards := batch_shards(mesh)) == 1:
        return function(shared, *rows)
    count = len(rows[0])
    padded = [jnp.pad(x, [(0, -count % shards)] + [(0, 0)] * (x.ndim - 1)) for x in rows]
    by_row = PartitionSpec(AXIS)
    mapped = jax.shard_map(
        function,
        mesh=mesh,
        in_specs=(PartitionSpec(), *[by_row] * len(rows)),
        out_specs=by_row,
        axis_names={AXIS},
        check_vma=False,
    )
    return jax.tree.map(lambda x: x[:count], jax.jit(mapped)(shared, *padded))
