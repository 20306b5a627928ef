"""The critic q(J | h) of eq. 7, and the Gaussian one of the authors' code."""

from dataclasses import dataclass
from functools import partial

import flax.linen as nn
import jax
import jax.numpy as jnp
from jaxtyping import Array, Float

from jaxfair.errors import require


@dataclass(frozen=True)
class CriticConfig:
    # The widths of q's ReLU layers. An empty list makes q linear.
    hidden: tuple[int, ...] = (200,)
    # Adam's learning rate for q.
    learning_rate: float = 1e-3
    # Updates of q on each batch, before D's.
    steps: int = 1

    def __post_init__(self) -> None:
        require(all(width > 0 for width in self.hidden), "method.critic.hidden must be positive")
        require(self.learning_rate > 0, "method.critic.learning_rate must be positive")
        require(self.steps > 0, "method.critic.steps must be positive")


class Critic(nn.Module):
    """An MLP from a hidden state to log q of each group. Its layers are `dense_0`, `dense_1`, ...

    A few of GPT-2's dimensions are huge, so h is first standardised with fixed statistics of f.
    """

    hidden: tuple[int, ...]
    groups: int

    @nn.compact
    def __call__(
        self,
        states: Float[Array, "*batch width"],
        mean: Float[Array, " width"],
        scale: Float[Array, " width"],
    ) -> Float[Array, "*batch groups"]:
        x = (states - jnp.broadcast_to(mean, states.shape)) / jnp.broadcast_to(scale, states.shape)
        for i, width in enumerate((*self.hidden, self.groups)):
            dense = nn.Dense(width, precision="highest", param_dtype=x.dtype, name=f"dense_{i}")
            x = dense(nn.relu(x) if i else x)
        return nn.log_softmax(x)


class GaussianCritic(nn.Module):
    """The mean and the log-variance of q(y | h), each from an MLP. The latter ends in a tanh."""

    hidden: tuple[int, ...]
    outputs: int

    @nn.compact
    def __call__(
        self, states: Float[Array, "*batch width"]
    ) -> tuple[Float[Array, "*batch outputs"], Float[Array, "*batch outputs"]]:
        widths = (*self.hidden, self.outputs)
        mean, log_variance = (_Mlp(widths, name=name)(states) for name in ("mean", "log_variance"))
        return mean, jnp.tanh(log_variance)


class _Mlp(nn.Module):
    """ReLU layers `dense_0`, `dense_1`, ..., which start as PyTorch's do."""

    widths: tuple[int, ...]

    @nn.compact
    def __call__(self, x: Array) -> Array:
        for i, width in enumerate(self.widths):
            bound = x.shape[-1] ** -0.5
            uniform = partial(jax.random.uniform, minval=-bound, maxval=bound)
            x = nn.Dense(
                width,
                precision="highest",
                param_dtype=x.dtype,
                kernel_init=uniform,
                bias_init=uniform,
                name=f"dense_{i}",
            )(nn.relu(x) if i else x)
        return x
