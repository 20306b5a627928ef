"""What an architecture provides, and the pieces that architectures share."""

from collections.abc import Callable
from typing import Any, Protocol

import flax.linen as nn
import jax
import jax.numpy as jnp
from jax import lax
from jaxtyping import Array, Float, Int

from jaxfair.errors import require
from jaxfair.lm.compute.tiles import project

# Takes the layer's number, its queries, keys and values, its window, and the cap on its scores.
Attend = Callable[[int, Array, Array, Array, int | None, float | None], Array]


class ReadTensor(Protocol):
    def __call__(self, name: str, *shape: int) -> Any:
        """The checkpoint's tensor `name`, which must have `shape`."""


class Network(nn.Module):
    """A decoder from tokens to final hidden states f, flat over tokens.

    Its token embeddings are the parameter `embeddings`, and it scales its own queries.
    """

    vocabulary: int
    width: int
    context: int
    layers: int
    heads: int
    epsilon: float
    precision: lax.Precision
    # Logits become c tanh(logit / c).
    logit_cap: float | None
    # Logits are divided by this. The embeddings and the output matrix are held so divided.
    logit_divisor: float

    def __call__(
        self, tokens: Int[Array, " tokens"], positions: Int[Array, " tokens"], attend: Attend
    ) -> Float[Array, "tokens width"]:
        raise NotImplementedError

    @nn.nowrap
    def entering(self, block: int, x: Float[Array, "tokens width"]) -> Array:
        """The input `x` of a block, which is kept in "products" as those of `Linear` are.

        Where it is read from there, the compiler drops all the blocks below.
        """
        if self.has_variable("products", name := input_name(block)):
            return self.get_variable("products", name)
        if self.is_mutable_collection("products") and not self.is_initializing():
            self.put_variable("products", name, x)
        return x

    @nn.nowrap
    def writes_residual(self, layer: str) -> bool:
        """Whether the linear `layer` is the last of its attention or MLP."""
        raise NotImplementedError

    @nn.nowrap
    def import_weights(self, read: ReadTensor) -> dict[str, Any]:
        """The parameters, from a Hugging Face checkpoint."""
        raise NotImplementedError


class Linear(nn.Module):
    """W x + b, with W as `[outputs, inputs]`, plus B A x if the collection "adapter" has them.

    W x is read from the collection "products" if that has it, and written there if that is mutable.
    """

    features: int
    precision: lax.Precision
    use_bias: bool = True

    @nn.compact
    def __call__(self, x: Float[Array, "tokens inputs"]) -> Float[Array, "tokens features"]:
        kernel = self.param("kernel", nn.initializers.normal(0.02), (self.features, x.shape[-1]))
        y = project(kernel, x, self.precision)
        if self.has_variable("products", "y"):
            y = _with_value(y, self.get_variable("products", "y"))
        elif self.is_mutable_collection("products") and not self.is_initializing():
            self.put_variable("products", "y", y)
        if self.has_variable("adapter", "a"):
            a: Array = self.get_variable("adapter", "a")
            b: Array = self.get_variable("adapter", "b")
            y += jnp.dot(jnp.dot(x, a.T, precision=self.precision), b.T, precision=self.precision)
        if self.use_bias:
            y += self.param("bias", nn.initializers.zeros, (self.features,))[None]
        return y


@jax.custom_jvp
def _with_value(computed: Array, known: Array) -> Array:
    """`known`, with the derivative of `computed`, whose value the compiler then drops."""
    return known


_with_value.defjvp(lambda primals, tangents: (primals[1], tangents[0]))


def input_name(block: int) -> str:
    """That of a block's input in the collection "products"."""
    return f"input.{block}"


def linear_shapes(params: dict[str, Any]) -> dict[str, tuple[int, int]]:
    """The `[outputs, inputs]` of each `Linear` among a network's parameters."""
    layers = {name: part for name, part in params.items() if isinstance(part, dict)}
    return {name: part["kernel"].shape for name, part in layers.items() if "kernel" in part}


def require_option(config: Any, name: str, *supported: Any) -> None:
    """Refuses a config whose option `name`, if it has one, is not among `supported`."""
    value = getattr(config, name, supported[0])
    require(
        value in supported,
        f"the model sets {name}={value!r}, which jaxfair does not implement for "
        f"{config.model_type} (supported: {', '.join(map(repr, supported))})",
    )
