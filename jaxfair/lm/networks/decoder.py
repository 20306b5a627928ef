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
    # What the rotated dimensions are multiplied by.
    scale: float = 1.0


class Names(NamedTuple):
    """What a checkpoint calls the parts. Those of a block come after `layers.N.`."""

    embeddings: str = "embed_tokens"
    final_norm: str = "norm"
    # Three layers, or one that gives the queries, the keys and the values.
    qkv: tuple[str, ...] = ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj")
    mix: str = "self_attn.o_proj"
    # The layer that is activated and, in a gated MLP, the one that it multiplies.
    # One layer may give both.
    up: tuple[str, ...] = ("mlp.gate_proj", "mlp.up_proj")
    down: str = "mlp.down_proj"
    # The norms before the attention and the MLP, and those after each. Either may be absent.
    norms_before: tuple[str, ...] = ("input_layernorm", "post_attention_layernorm")
    norms_after: tuple[str, ...] = ()
    # Those of the queries and the keys, if there are any.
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
    # What the attention's and the MLP's results are multiplied by.
    residual_scale: float = 1.0
    gated: bool = True
    # Whether a single layer gives each head's query, key and value in turn, not all queries first.
    qkv_by_head: bool = False
    # Whether a norm of queries or keys spans all heads, and not each alone.
    norms_span_heads: bool = False

    @nn.compact
    def __call__(self, tokens: Array, positions: Array, attend: Attend) -> Array:
        shape, names = (self.vocabulary, self.width), self.names
        x = self.param("embeddings", nn.initializers.normal(0.02), shape)[tokens]
        x *= self.embedding_scale * self.logit_divisor
        turns = {
            span: _turns(positions.astype(x.dtype), span) for span in dict.fromkeys(self.spans)
        }

        def norm(i: int, parts: tuple[str, ...], n: int, x: Array) -> Array:
            return self._norm(f"layers.{i}.{parts[n]}")(x) if parts else x

        for i, span in enumerate(self.spans):
            x = self.entering(i, x)
            y = self._attention(i, norm(i, names.norms_before, 0, x), turns[span], attend)
            attended = x + self.residual_scale * norm(i, names.norms_after, 0, y)
            y = self._mlp(i, norm(i, names.norms_before, 1, x if self.parallel else attended))
            x = attended + self.residual_scale * norm(i, names.norms_after, 1, y)
        return self._norm(names.final_norm)(x)

    @nn.nowrap
    def _attention(self, i: int, x: Array, turns: tuple[Array, Array], attend: Attend) -> Array:
        parts = [self._linear(i, name, x) for name in self.names.qkv]
        if self.qkv_by_head:
            parts = jnp.split(parts[0].reshape(len(x), self.heads, -1), 3, axis=-1)
        elif len(parts) == 1:
            queries, keys, _ = self._qkv_sizes()
            parts = jnp.split(parts[0], [queries, queries + keys], axis=-1)
        for n, (name, size) in enumerate(self._head_norms().items()):
            parts[n] = self._norm(f"layers.{i}.{name}")(parts[n].reshape(len(x), -1, size))
        parts = [part.reshape(len(x), -1, self.head_size) for part in parts]
        parts[:2] = _rotate(parts[0], *turns) * self.query_scale, _rotate(parts[1], *turns)
        mixed = attend(i, parts[0], parts[1], parts[2], self.spans[i].window, self.score_cap)
        return self._linear(i, self.names.mix, mixed)

    @nn.nowrap
    def _mlp(self, i: int, x: Array) -> Array:
        parts = [self._linear(i, name, x) for name in self.names.up]
        if self.gated and len(parts) == 1:
            parts = jnp.split(parts[0], 2, axis=-1)
        units = ACTIVATIONS[self.activation](parts[0])
        return self._linear(i, self.names.down, units * parts[1] if self.gated else units)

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
    def _qkv_sizes(self) -> tuple[int, ...]:
        return tuple(self.head_size * n for n in (self.heads, self.key_heads, self.key_heads))

    @nn.nowrap
    def _head_norms(self) -> dict[str, int]:
        """The size of the norms of the queries and the keys."""
        sizes = self._qkv_sizes() if self.norms_span_heads else [self.head_size] * 2
        return dict(zip(self.names.head_norms, sizes, strict=False))

    @nn.nowrap
    def _shapes(self) -> dict[str, tuple[int, int]]:
        """The `[outputs, inputs]` of a block's linear layers."""
        names, qkv = self.names, self._qkv_sizes()
        sizes = qkv if len(names.qkv) == 3 else (sum(qkv),)
        return {
            **{name: (size, self.width) for name, size in zip(names.qkv, sizes, strict=True)},
            names.mix: (self.width, qkv[0]),
            **dict.fromkeys(names.up, (self.inner * (1 + self.gated) // len(names.up), self.width)),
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
        norms |= self._head_norms()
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


def _turns(positions: Array, span: Span) -> tuple[Array, Array]:
    angles = jnp.outer(positions, jnp.array(span.frequencies, positions.dtype))[:, None]
    # XLA would compute `sin` and `cos` again for each head of each layer. It does not repeat a
    # division, unless that is by a constant.
    divisor = jnp.where(angles >= 0, 1 / span.scale, jnp.nan)
    return jnp.cos(angles) / divisor, jnp.sin(angles) / divisor


def _rotate(x: Array, cos: Array, sin: Array) -> Array:
    first, second, rest = jnp.split(x, [cos.shape[-1], 2 * cos.shape[-1]], axis=-1)
    return jnp.concatenate([first * cos - second * sin, second * cos + first * sin, rest], -1)
