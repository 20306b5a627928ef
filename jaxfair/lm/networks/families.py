"""Each family of models: how its config sets up a network, and what transformers calls its parts.

An option that would change the model, and that is not implemented, is refused by name.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from jax import lax

from jaxfair.errors import require
from jaxfair.lm.networks.decoder import ACTIVATIONS, Decoder, Names, Span
from jaxfair.lm.networks.gpt2 import GPT2
from jaxfair.lm.networks.network import Network, require_option

_LLAMA = Names()
_HEAD_NORMS = ("self_attn.q_norm", "self_attn.k_norm")
_ROPE_TYPES = ("default", "linear", "llama3")
_FULL, _SLIDING = "full_attention", "sliding_attention"


class Family(NamedTuple):
    # The network of a transformers config.
    network: Callable[[Any, lax.Precision], Network]
    # The classes in transformers.
    config: str
    model: str
    tokenizer: str
    # What the names of the decoder's weights begin with, and the name of the output matrix.
    prefix: str = "model."
    head: str = "lm_head.weight"
    # Whether a linear layer's weight is stored as `[inputs, outputs]`.
    transposed: bool = False
    # Whether its models are unusable on a text that does not begin with their BOS token.
    needs_bos: bool = False


def _llama(config: Any, precision: lax.Precision) -> Decoder:
    require_option(config, "sliding_window", None)
    mlp = (*_LLAMA.up, _LLAMA.down) if config.mlp_bias else ()
    return _decoder(config, precision, biased=_attention_biases(config, _LLAMA) + mlp)


def _mistral(config: Any, precision: lax.Precision) -> Decoder:
    # With this, transformers would load the checkpoint as another architecture.
    require_option(config, "layer_types", None)
    return _decoder(config, precision, [_SLIDING] * config.num_hidden_layers)


def _qwen2(config: Any, precision: lax.Precision) -> Decoder:
    return _decoder(config, precision, config.layer_types, biased=_LLAMA.qkv)


def _qwen3(config: Any, precision: lax.Precision) -> Decoder:
    names, biased = Names(head_norms=_HEAD_NORMS), _attention_biases(config, _LLAMA)
    return _decoder(config, precision, config.layer_types, names=names, biased=biased)


def _gemma(config: Any, precision: lax.Precision) -> Decoder:
    require_option(config, "use_bidirectional_attention", None, False)
    if is_third := config.model_type == "gemma3_text":
        require_option(config, "attn_logit_softcapping", None)
    names = Names(
        norms_before=("input_layernorm", "pre_feedforward_layernorm"),
        norms_after=("post_attention_layernorm", "post_feedforward_layernorm"),
        head_norms=_HEAD_NORMS if is_third else (),
    )
    return _decoder(
        config,
        precision,
        config.layer_types,
        activation="hidden_activation",
        names=names,
        biased=_attention_biases(config, names),
        norm="rms from one",
        query_scale=config.query_pre_attn_scalar**-0.5,
        embedding_scale=config.hidden_size**0.5,
        score_cap=config.attn_logit_softcapping,
        logit_cap=config.final_logit_softcapping,
    )


def _gpt_neox(config: Any, precision: lax.Precision) -> Decoder:
    names = Names(
        embeddings="embed_in",
        final_norm="final_layer_norm",
        qkv=("attention.query_key_value",),
        mix="attention.dense",
        up=("mlp.dense_h_to_4h",),
        down="mlp.dense_4h_to_h",
    )
    return _decoder(
        config,
        precision,
        names=names,
        biased=(*_attention_biases(config, names), *names.up, names.down),
        norm="layer",
        epsilon=config.layer_norm_eps,
        key_heads=config.num_attention_heads,
        parallel=config.use_parallel_residual,
    )


def _attention_biases(config: Any, names: Names) -> tuple[str, ...]:
    return (*names.qkv, names.mix) if config.attention_bias else ()


def _decoder(
    config: Any,
    precision: lax.Precision,
    layer_types: list[str] | None = None,
    activation: str = "hidden_act",
    **switches: Any,
) -> Decoder:
    """The settings that all families name alike, with a family's own `switches`."""
    require_option(config, activation, *ACTIVATIONS)
    require_option(config, "rope_interleaved", False)
    size = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    kinds = layer_types or [_FULL] * config.num_hidden_layers
    shared = {
        "vocabulary": config.vocab_size,
        "width": config.hidden_size,
        "context": config.max_position_embeddings,
        "layers": config.num_hidden_layers,
        "heads": config.num_attention_heads,
        "key_heads": getattr(config, "num_key_value_heads", None),
        "head_size": size,
        "inner": config.intermediate_size,
        "epsilon": getattr(config, "rms_norm_eps", None),
        "activation": getattr(config, activation),
        "query_scale": size**-0.5,
        "logit_cap": None,
        "spans": tuple(_span(config, kind, size) for kind in kinds),
    }
    return Decoder(precision=precision, **shared | switches)


def _span(config: Any, kind: str, head_size: int) -> Span:
    require(
        kind in (_FULL, _SLIDING),
        f"the model has {kind!r} in layer_types, which jaxfair does not implement",
    )
    rope = config.rope_parameters.get(kind, config.rope_parameters)
    require(
        rope["rope_type"] in _ROPE_TYPES,
        f"the model sets rope_type={rope['rope_type']!r} (rope_scaling), which jaxfair does not "
        f"implement (supported: {', '.join(map(repr, _ROPE_TYPES))})",
    )
    share = rope.get("partial_rotary_factor", 1)
    require(
        share == 1 or config.model_type == "gpt_neox",
        "the model sets partial_rotary_factor, which jaxfair does not implement for "
        f"{config.model_type}",
    )
    size = int(head_size * share)
    frequencies = float(rope["rope_theta"]) ** (-np.arange(0, size, 2) / size)
    if rope["rope_type"] == "linear":
        frequencies /= rope["factor"]
    elif rope["rope_type"] == "llama3":
        # Slow rotations are stretched by `factor`, fast ones kept, and those between blended.
        turns = rope["original_max_position_embeddings"] * frequencies / (2 * np.pi)
        kept = np.interp(turns, [rope["low_freq_factor"], rope["high_freq_factor"]], [0, 1])
        frequencies *= kept + (1 - kept) / rope["factor"]
    return Span(tuple(frequencies.tolist()), config.sliding_window if kind == _SLIDING else None)


# By the `model_type` of config.json.
FAMILIES = {
    "gpt2": Family(
        GPT2.from_config,
        "GPT2Config",
        "GPT2LMHeadModel",
        "GPT2Tokenizer",
        prefix="transformer.",
        transposed=True,
    ),
    "llama": Family(_llama, "LlamaConfig", "LlamaForCausalLM", "LlamaTokenizer"),
    "mistral": Family(_mistral, "MistralConfig", "MistralForCausalLM", "LlamaTokenizer"),
    "qwen2": Family(_qwen2, "Qwen2Config", "Qwen2ForCausalLM", "Qwen2Tokenizer"),
    "qwen3": Family(_qwen3, "Qwen3Config", "Qwen3ForCausalLM", "Qwen2Tokenizer"),
    "gemma2": Family(_gemma, "Gemma2Config", "Gemma2ForCausalLM", "GemmaTokenizer", needs_bos=True),
    "gemma3_text": Family(
        _gemma, "Gemma3TextConfig", "Gemma3ForCausalLM", "GemmaTokenizer", needs_bos=True
    ),
    "gpt_neox": Family(
        _gpt_neox,
        "GPTNeoXConfig",
        "GPTNeoXForCausalLM",
        "GPTNeoXTokenizerFast",
        prefix="gpt_neox.",
        head="embed_out.weight",
    ),
}
