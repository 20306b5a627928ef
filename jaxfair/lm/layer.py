"""The debiasing layer D (eq. 23)."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import flax.linen as nn
import jax
import jax.numpy as jnp
from jax.tree_util import Partial
from jaxtyping import Array, Float

from jaxfair.errors import require
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.heads import Head

LayerParams = dict[str, Array]

# PyTorch's default.
_NORM_EPSILON = 1e-5


@dataclass(frozen=True)
class LayerConfig:
    # The inner width b.
    width: int = 200
    # The paper's D is linear. Only a linear D folds into a stock model.
    activation: Literal["linear", "gelu"] = "linear"
    # Whether both products have a bias. The paper's have none.
    bias: bool = False
    # The scale of W2 at the start, relative to PyTorch's default. Zero starts at the reference.
    initial_scale: float = 0.0
    # Whether W1 reads a LayerNorm of f, as in the authors' code. Such a D does not fold.
    norm: bool = False

    def __post_init__(self) -> None:
        require(self.width > 0, "layer.width must be positive")
        require(self.initial_scale >= 0, "layer.initial_scale must not be negative")

    @property
    def is_linear(self) -> bool:
        """Whether h is linear in f, but for any bias."""
        return self.activation == "linear" and not self.norm


class DebiasLayer(nn.Module):
    """h = f + W2 W1 f. `w1` is [b, d] and `w2` is [d, b], as in the paper and in PyTorch."""

    config: LayerConfig

    @nn.compact
    def __call__(self, features: Float[Array, "*batch width"]) -> Float[Array, "*batch width"]:
        def uniform(key: Array, shape: tuple[int, int], scale: float) -> Array:
            bound = scale * shape[1] ** -0.5
            return jax.random.uniform(key, shape, features.dtype, -bound, bound)

        config, width = self.config, features.shape[-1]
        params = {
            "w1": self.param("w1", uniform, (config.width, width), 1.0),
            "w2": self.param("w2", uniform, (width, config.width), config.initial_scale),
        }
        if config.bias:
            for name, size in ("b1", config.width), ("b2", width):
                params[name] = self.param(name, nn.initializers.zeros, (size,), features.dtype)
        if config.norm:
            starts = {"norm_scale": nn.initializers.ones, "norm_bias": nn.initializers.zeros}
            for name, start in starts.items():
                params[name] = self.param(name, start, (width,), features.dtype)
        return features + _affine(
            params["w2"], params.get("b2"), bottleneck(config, params, features)
        )


def bottleneck(config: LayerConfig, params: LayerParams, features: Array) -> Array:
    """The units between D's two products."""
    if config.norm:
        centred = features - features.mean(-1, keepdims=True)
        features = centred * jax.lax.rsqrt((centred**2).mean(-1, keepdims=True) + _NORM_EPSILON)
        scale, bias = (
            jnp.broadcast_to(params[f"norm_{x}"], centred.shape) for x in ("scale", "bias")
        )
        features = features * scale + bias
    units = _affine(params["w1"], params.get("b1"), features)
    return nn.gelu(units, approximate=True) if config.activation == "gelu" else units


def _affine(weight: Array, bias: Array | None, x: Array) -> Array:
    y = jnp.einsum("...i,oi->...o", x, weight, precision="highest")
    return y if bias is None else y + jnp.broadcast_to(bias, y.shape)


def init_layer(config: LayerConfig, unembedding: Unembedding, *, key: Array) -> LayerParams:
    """The parameters of a fresh D for the model that `unembedding` belongs to."""
    example = jnp.zeros((1, unembedding.matrix.shape[1]), unembedding.matrix.dtype)
    return dict(DebiasLayer(config).init(key, example)["params"])


def apply_layer(config: LayerConfig, params: LayerParams, features: Array) -> Array:
    """D(f)."""
    return DebiasLayer(config).apply({"params": params}, features)  # type: ignore[return-value]


def layer_head(config: LayerConfig, params: LayerParams) -> Head:
    """D as a head. Heads of one config share their compiled programs."""
    return Partial(_head_function(config), params)


@cache
def _head_function(config: LayerConfig) -> object:
    return lambda params, features, unembedding: apply_layer(config, params, features)
