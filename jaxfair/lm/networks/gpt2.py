"""GPT-2 (Radford et al., 2019)."""

from typing import Any

import flax.linen as nn
from jax import lax
from jaxtyping import Array

from jaxfair.lm.networks.network import Attend, Linear, Network, ReadTensor, require_option


class GPT2(Network):
    inner: int

    @nn.compact
    def __call__(self, tokens: Array, positions: Array, attend: Attend) -> Array:
        def table(name: str, rows: int) -> Array:
            return self.param(name, nn.initializers.normal(0.02), (rows, self.width))

        def norm(name: str, x: Array) -> Array:
            # The one-pass variance loses digits to GPT-2's few huge dimensions.
            return nn.LayerNorm(self.epsilon, use_fast_variance=False, name=name)(x)

        def linear(name: str, features: int, x: Array) -> Array:
            return Linear(features, self.precision, name=name)(x)

        x = table("embeddings", self.vocabulary)[tokens] + table("wpe", self.context)[positions]
        size = self.width // self.heads
        for i in range(self.layers):
            x = self.entering(i, x)
            qkv = linear(f"h.{i}.attn.c_attn", 3 * self.width, norm(f"h.{i}.ln_1", x))
            queries, keys, values = qkv.reshape(-1, 3, self.heads, size).swapaxes(0, 1)
            mixed = attend(i, queries * size**-0.5, keys, values, None, None)
            x += linear(f"h.{i}.attn.c_proj", self.width, mixed)
            inner = linear(f"h.{i}.mlp.c_fc", self.inner, norm(f"h.{i}.ln_2", x))
            x += linear(f"h.{i}.mlp.c_proj", self.width, nn.gelu(inner, approximate=True))
        return norm("ln_f", x)

    @classmethod
    def from_config(cls, config: Any, precision: lax.Precision) -> "GPT2":
        """The network for a transformers config. Refuses, by name, what it does not implement."""
        require_option(config, "activation_function", "gelu_new", "gelu_pytorch_tanh")
        require_option(config, "scale_attn_weights", True)
        require_option(config, "scale_attn_by_inverse_layer_idx", False)
        require_option(config, "add_cross_attention", False)
        return cls(
            vocabulary=config.vocab_size,
            width=config.n_embd,
            context=config.n_positions,
            layers=config.n_layer,
            heads=config.n_head,
            epsilon=config.layer_norm_epsilon,
            precision=precision,
            logit_cap=None,
            logit_divisor=1.0,
            inner=config.n_inner or 4 * config.n_embd,
        )

    @nn.nowrap
    def writes_residual(self, layer: str) -> bool:
        return layer.endswith("c_proj")

    @nn.nowrap
    def import_weights(self, read: ReadTensor) -> dict[str, Any]:
        width = self.width
        params: dict[str, Any] = {
            "embeddings": read("wte.weight", self.vocabulary, width),
            "wpe": read("wpe.weight", self.context, width),
        }
        for name in ["ln_f", *(f"h.{i}.ln_{j}" for i in range(self.layers) for j in (1, 2))]:
            params[name] = {
                "scale": read(f"{name}.weight", width),
                "bias": read(f"{name}.bias", width),
            }
        shapes = {
            "attn.c_attn": (width, 3 * width),
            "attn.c_proj": (width, width),
            "mlp.c_fc": (width, self.inner),
            "mlp.c_proj": (self.inner, width),
        }
        for i in range(self.layers):
            for part, shape in shapes.items():
                params[f"h.{i}.{part}"] = {
                    "kernel": read(f"h.{i}.{part}.weight", *shape).T,
                    "bias": read(f"h.{i}.{part}.bias", shape[1]),
                }
        return params
