"""LoRA adapters (Hu et al. 2022): a linear layer W becomes W + (α/r) B A.

An adapter's parameters are flat, `LAYER.lora_A` of shape [r, inputs] and `LAYER.lora_B` of shape
[outputs, r], with each layer named as in the Hugging Face checkpoint.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import jax
import jax.numpy as jnp
from jaxtyping import Array

from jaxfair.errors import require

# Each linear layer's [outputs, inputs].
Shapes = Mapping[str, tuple[int, int]]
# For each adapted layer, its `a` and its `b` with the scale multiplied in.
Adapter = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class AdapterConfig:
    # Train a LoRA adapter of this rank inside the network, in place of the layer D.
    rank: int | None = None
    # The update is scaled by `alpha` / `rank`. By default `alpha` is the rank.
    alpha: float | None = None
    # The linear layers to adapt, by the end of their names (`c_attn`) or a glob (`h.1?.mlp.*`).
    layers: tuple[str, ...] = ("*",)
    # Recompute activations for the gradient, a few sentences at a time, and skip the padding.
    # Without it the padded batch goes through at once, and all its activations are kept.
    remat: bool = True
    # Adapt `layers` only from this block on. The first is 0, and -16 takes the last 16, or all if
    # there are fewer. The blocks below are not differentiated, so a higher one trains faster.
    first_block: int = 0
    # The last block to adapt.
    last_block: int = -1

    def __post_init__(self) -> None:
        require(self.rank is None or self.rank > 0, "adapter.rank must be positive")
        require(self.alpha is None or self.alpha > 0, "adapter.alpha must be positive")
        require(self.layers, "adapter.layers is empty; name some layers, or '*' for all")
        for name in "alpha", "layers", "first_block", "last_block":
            require(
                self.rank or getattr(self, name) == getattr(AdapterConfig, name),
                f"adapter.{name} needs an adapter; set adapter.rank, such as to 8",
            )

    @property
    def scale(self) -> float:
        """α/r."""
        return self.alpha / self.rank if self.alpha and self.rank else 1.0

    def select(self, shapes: Shapes) -> dict[str, tuple[int, int]]:
        """The layers to adapt. Refuses a name that matches none in the range of blocks."""
        blocks = range(max(map(block_of, shapes)) + 1)
        ends = max(self.first_block, -len(blocks)), self.last_block
        require(
            all(-len(blocks) <= x < len(blocks) for x in ends)
            and blocks[ends[0]] <= blocks[ends[1]],
            f"adapter.first_block and adapter.last_block are {ends[0]} and {ends[1]}; they must be "
            f"in order, and among the model's blocks, which are 0 to {blocks[-1]}",
        )
        blocks = range(blocks[ends[0]], blocks[ends[1]] + 1)
        shapes = {name: shape for name, shape in shapes.items() if block_of(name) in blocks}

        def matches(name: str, pattern: str) -> bool:
            pattern = pattern.removeprefix("transformer.").removeprefix("model.")
            return fnmatchcase(name, pattern) or fnmatchcase(name, f"*.{pattern}")

        kinds = dict.fromkeys(name.split(".", 2)[-1] for name in shapes)
        for pattern in self.layers:
            require(
                any(matches(name, pattern) for name in shapes),
                f"adapter.layers names '{pattern}', and the model's blocks {blocks[0]} to "
                f"{blocks[-1]} have no such linear layer; "
                f"choose from {', '.join(kinds)}, or give a whole name such as "
                f"{list(shapes)[-1]}",
            )
        return {n: x for n, x in shapes.items() if any(matches(n, p) for p in self.layers)}


def block_of(name: str) -> int:
    """The number of the block that has the part `name`, such as 3 for `h.3.mlp.c_fc`."""
    return int(name.split(".")[1])


def init_adapter(
    config: AdapterConfig, shapes: Shapes, dtype: Any, *, key: Array
) -> dict[str, Array]:
    """Fresh parameters, drawn as peft draws them. B is zero, so the model starts unchanged."""
    assert config.rank
    params = {}
    for i, (name, (outputs, inputs)) in enumerate(sorted(config.select(shapes).items())):
        bound, shape = inputs**-0.5, (config.rank, inputs)
        layer_key = jax.random.fold_in(key, i)
        params[f"{name}.lora_A"] = jax.random.uniform(layer_key, shape, dtype, -bound, bound)
        params[f"{name}.lora_B"] = jnp.zeros((outputs, config.rank), dtype)
    return params


def as_adapter(params: Mapping[str, Any], scale: float) -> Adapter:
    """Flat parameters, in the form that a backbone takes."""
    layers = [name.removesuffix(".lora_A") for name in params if name.endswith(".lora_A")]
    return {n: {"a": params[f"{n}.lora_A"], "b": scale * params[f"{n}.lora_B"]} for n in layers}
