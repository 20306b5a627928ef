"""The decoder with rotary positions, of which every family but GPT-2 is a setting.

The defaults are Llama's: grouped-query attention, RMSNorm, a gated MLP and no biases.
"""

from functools import partial
from typing import Any, Literal, NamedTuple

import flax.linen as nn
import jax.numpy as jnp
from jaxtyping import Array

from jaxfair.lm.networks.network import Attend, Linear, Network, ReadTensor

# By their names in transformers.
ACTIVATIONS: dict[str, Any] = {
    "silu": nn.silu,
    "gelu": partial(nn.gelu, approximate=False),
    "gelu_new": nn.gelu,
    "gelu_pytorch_tanh": nn.gelu,
}


class Span(NamedTuple):
    """How one layer's attention sees positions."""

    # Radians per position, for each pair of a head's first dimensions. The rest are not rotated.
    frequencies: tuple[float, ...]
    # A token sees this many, itself included. None is all before it.
    window: int | None


class Names(NamedTuple):
    """What a checkpoint calls the parts. Those of a block come after `layers.N.`."""

    embeddings: str = "embed_tokens"
    final_norm: str = "norm"
    # Three layers, or one that gives each head's query, key and value in turn.
    qkv: tuple[str, ...] = ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj")
    mix: str = "self_attn.o_proj"
    # The layer that is activated and, in a gated MLP, the one that it multiplies.
    up: tuple[str, ...] = ("mlp.gate_proj", "mlp.up_proj")
    down: str = "mlp.down_proj"
    # The norms before the attention and the MLP, and those after each, if there are any.
    norms_before: tuple[str, ...] = ("input_layernorm", "post_attention_layernorm")
    norms_after: tuple[str, ...] = ()
    # Those of each head's query and key, if there are any.
    head_norms: tuple[str, ...] = ()


class Decoder(Network):
    inner: int
    key_heads: int
    head_size: int
    spans: tuple[Span, ...]
    activation: str
    query_scale: float
    names: Names = Names()
    # The linear layers of a block that have a bias.
    biased: tuple[str, ...] = ()
    # Gemma stores an RMSNorm's scale less one.
    norm: Literal["rms", "rms from one", "layer"] = "rms"
    embedding_scale: float = 1.0
    # Attention scores become c tanh(score / c).
    score_cap: float | None = None
    # Whether the MLP reads the block's input, and not the attention's result.
    parallel: bool = False

    @nn.compact
    def __call__(self, tokens: Array, positions: Array, attend: Attend) -> Array:
        shape, names = (self.vocabulary, self.width), self.names
        x = self.param("embeddings", nn.initializers.normal(0.02), shape)[tokens]
        x *= self.embedding_scale
        turns = {
            frequencies: _turns(positions.astype(x.dtype), frequencies)
            for frequencies in dict.fromkeys(span.frequencies for span in self.spans)
        }
        for i, span in enumerate(self.spans):
            before = [self._norm(f"layers.{i}.{name}") for name in names.norms_before]
            after = [self._norm(f"layers.{i}.{name}") for name in names.norms_after]
            y = self._attention(i, before[0](x), turns[span.frequencies], attend)
            attended = x + (after[0](y) if after else y)
            y = self._mlp(i, before[1](x if self.parallel else attended))
            x = attended + (after[1](y) if after else y)
        return self._norm(names.final_norm)(x)

    @nn.nowrap
    def _attention(self, i: int, x: Array, turns: tuple[Array, Array], attend: Attend) -> Array:
        parts = [self._linear(i, name, x) for name in self.names.qkv]
        if len(parts) == 1:
            parts = jnp.split(parts[0].reshape(len(x), self.heads, -1), 3, axis=-1)
        parts = [part.reshape(len(x), -1, self.head_size) for part in parts]
        for n, name in enumerate(self.names.head_norms):
            parts[n] = self._norm(f"layers.{i}.{name}")(parts[n])
        queries, keys = _rotate(parts[0], *turns) * self.query_scale, _rotate(parts[1], *turns)
        mixed = attend(i, queries, keys, parts[2], self.spans[i].window, self.score_cap)
        return self._linear(i, self.names.mix, mixed)

    @nn.nowrap
    def _mlp(self, i: int, x: Array) -> Array:
        first, *gated = (self._linear(i, name, x) for name in self.names.up)
        units = ACTIVATIONS[self.activation](first)
        return self._linear(i, self.names.down, units * gated[0] if gated else units)

    @nn.nowrap
    def _linear(self, i: int, name: str, x: Array) -> Array:
        outputs = self._shapes()[name][0]
        return Linear(outputs, self.precision, name in self.biased, name=f"layers.{i}.{name}")(x)

    @nn.nowrap
    def _norm(self, name: str) -> nn.Module:
        if self.norm == "layer":
            return nn.LayerNorm(self.epsilon, use_fast_variance=False, name=name)
        return (nn.RMSNorm if self.norm == "rms" else _RMSNormFromOne)(self.epsilon, name=name)

    @nn.nowrap
    def _shapes(self) -> dict[str, tuple[int, int]]:
        """The `[outputs, inputs]` of a block's linear layers."""
        names = self.names
        queries, keys = self.heads * self.head_size, self.key_heads * self.head_size
        sizes = (queries, keys, keys) if len(names.qkv) == 3 else (3 * queries,)
        return {
            **{name: (size, self.width) for name, size in zip(names.qkv, sizes, strict=True)},
            names.mix: (self.width, queries),
            **dict.fromkeys(names.up, (self.inner, self.width)),
            names.down: (self.width, self.inner),
        }

    @nn.nowrap
    def writes_residual(self, layer: str) -> bool:
        return layer.endswith((self.names.mix, self.names.down))

    @nn.nowrap
    def import_weights(self, read: ReadTensor) -> dict[str, Any]:
        def norm(name: str, size: int) -> dict[str, Any]:
            bias = {"bias": read(f"{name}.bias", size)} if self.norm == "layer" else {}
            return {"scale": read(f"{name}.weight", size), **bias}

        names = self.names
        params: dict[str, Any] = {
            "embeddings": read(f"{names.embeddings}.weight", self.vocabulary, self.width),
            names.final_norm: norm(names.final_norm, self.width),
        }
        norms = dict.fromkeys(names.norms_before + names.norms_after, self.width)
        norms |= dict.fromkeys(names.head_norms, self.head_size)
        for i in range(self.layers):
            for part, size in norms.items():
                params[f"layers.{i}.{part}"] = norm(f"layers.{i}.{part}", size)
            for part, shape in self._shapes().items():
                name = f"layers.{i}.{part}"
                params[name] = {"kernel": read(f"{name}.weight", *shape)}
                if part in self.biased:
                    params[name]["bias"] = read(f"{name}.bias", shape[0])
        return params


class _RMSNormFromOne(nn.Module):
    epsilon: float

    @nn.compact
    def __call__(self, x: Array) -> Array:
        scale = 1 + self.param("scale", nn.initializers.zeros, x.shape[-1:])
        return nn.RMSNorm(self.epsilon, use_scale=False)(x) * jnp.broadcast_to(scale, x.shape)


def _turns(positions: Array, frequencies: tuple[float, ...]) -> tuple[Array, Array]:
    angles = jnp.outer(positions, jnp.array(frequencies, positions.dtype))[:, None]
    return jnp.cos(angles), jnp.sin(angles)


def _rotate(x: Array, cos: Array, sin: Array) -> Array:
    first, second, rest = jnp.split(x, [cos.shape[-1], 2 * cos.shape[-1]], axis=-1)
    return jnp.concatenate([first * cos - second * sin, second * cos + first * sin, rest], -1)
