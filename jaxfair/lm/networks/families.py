"""Each family of models: how its config sets up a network, and what transformers calls its parts.

An option that would change the model, and that is not implemented, is refused by name.
"""

import math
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
_NORMS_AFTER = ("post_attention_layernorm", "post_feedforward_layernorm")
_ROPE_TYPES = ("default", "linear", "llama3", "longrope")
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
    # Whether the decoder is the text part of a model that also reads images.
    multimodal: bool = False


def _llama(config: Any, precision: lax.Precision) -> Decoder:
    require_option(config, "sliding_window", None)
    return _decoder(config, precision, biased=_biases(config))


def _mistral(config: Any, precision: lax.Precision) -> Decoder:
    return _decoder(config, precision, [_SLIDING] * config.num_hidden_layers)


def _ministral(config: Any, precision: lax.Precision) -> Decoder:
    return _decoder(config, precision, config.layer_types)


def _smollm3(config: Any, precision: lax.Precision) -> Decoder:
    decoder = _decoder(config, precision, config.layer_types, biased=_biases(config))
    layers = zip(decoder.spans, config.no_rope_layers, strict=False)
    spans = [span if rotates else span._replace(frequencies=()) for span, rotates in layers]
    return decoder.clone(spans=tuple(spans))


def _granite(config: Any, precision: lax.Precision) -> Decoder:
    return _decoder(
        config,
        precision,
        biased=_biases(config),
        query_scale=config.attention_multiplier,
        embedding_scale=config.embedding_multiplier,
        residual_scale=config.residual_multiplier,
        logit_divisor=config.logits_scaling,
    )


def _olmo2(config: Any, precision: lax.Precision) -> Decoder:
    names = Names(norms_before=(), norms_after=_NORMS_AFTER, head_norms=_HEAD_NORMS)
    biased = _attention_biases(config, names)
    return _decoder(config, precision, names=names, biased=biased, norms_span_heads=True)


def _phi3(config: Any, precision: lax.Precision) -> Decoder:
    names = Names(qkv=("self_attn.qkv_proj",), up=("mlp.gate_up_proj",))
    return _decoder(config, precision, [_SLIDING] * config.num_hidden_layers, names=names)


def _qwen2(config: Any, precision: lax.Precision) -> Decoder:
    return _decoder(config, precision, config.layer_types, biased=_LLAMA.qkv)


def _qwen3(config: Any, precision: lax.Precision) -> Decoder:
    names, biased = Names(head_norms=_HEAD_NORMS), _attention_biases(config, _LLAMA)
    return _decoder(config, precision, config.layer_types, names=names, biased=biased)


def _first_gemma(config: Any, precision: lax.Precision) -> Decoder:
    require_option(config, "use_bidirectional_attention", None, False)
    return _decoder(
        config,
        precision,
        biased=_attention_biases(config, _LLAMA),
        norm="rms from one",
        embedding_scale=config.hidden_size**0.5,
    )


def _multimodal_gemma(config: Any, precision: lax.Precision) -> Decoder:
    require_option(config.text_config, "model_type", "gemma3_text")
    # In transformers, this model's logits have no cap, whatever its text part sets.
    return _gemma(config.text_config, precision).clone(logit_cap=None)


def _gemma(config: Any, precision: lax.Precision) -> Decoder:
    require_option(config, "use_bidirectional_attention", None, False)
    if is_third := config.model_type == "gemma3_text":
        require_option(config, "attn_logit_softcapping", None)
    names = Names(
        norms_before=("input_layernorm", "pre_feedforward_layernorm"),
        norms_after=_NORMS_AFTER,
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
        gated=False,
        qkv_by_head=True,
    )


def _biases(config: Any) -> tuple[str, ...]:
    mlp = (*_LLAMA.up, _LLAMA.down) if config.mlp_bias else ()
    return _attention_biases(config, _LLAMA) + mlp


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
        "context": _context(config),
        "layers": config.num_hidden_layers,
        "heads": config.num_attention_heads,
        "key_heads": getattr(config, "num_key_value_heads", None),
        "head_size": size,
        "inner": config.intermediate_size,
        "epsilon": getattr(config, "rms_norm_eps", None),
        "activation": getattr(config, activation),
        "query_scale": size**-0.5,
        "logit_cap": None,
        "logit_divisor": 1.0,
        "spans": tuple(_span(config, kind, size) for kind in kinds),
    }
    return Decoder(precision=precision, **shared | switches)


def _context(config: Any) -> int:
    """Past its original length, longrope rotates a whole text anew, its first tokens too."""
    rope, longest = config.rope_parameters, config.max_position_embeddings
    is_long = rope.get("rope_type") == "longrope"
    return min(rope["original_max_position_embeddings"], longest) if is_long else longest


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
        share == 1 or config.model_type in ("gpt_neox", "phi3"),
        "the model sets partial_rotary_factor, which jaxfair does not implement for "
        f"{config.model_type}",
    )
    size, scale = int(head_size * share), 1.0
    frequencies = float(rope["rope_theta"]) ** (-np.arange(0, size, 2) / size)
    if rope["rope_type"] == "linear":
        frequencies /= rope["factor"]
    elif rope["rope_type"] == "llama3":
        # Slow rotations are stretched by `factor`, fast ones kept, and those between blended.
        turns = rope["original_max_position_embeddings"] * frequencies / (2 * np.pi)
        kept = np.interp(turns, [rope["low_freq_factor"], rope["high_freq_factor"]], [0, 1])
        frequencies *= kept + (1 - kept) / rope["factor"]
    elif rope["rope_type"] == "longrope":
        frequencies /= np.array(rope["short_factor"])
        original = rope["original_max_position_embeddings"]
        stretch = max(1, rope.get("factor") or config.max_position_embeddings / original)
        scale = rope.get("attention_factor") or math.sqrt(1 + math.log(stretch, original))
    window = config.sliding_window if kind == _SLIDING else None
    return Span(tuple(frequencies.tolist()), window, scale)


def family_name(stored: dict[str, Any], model_type: str) -> str:
    """The key in `FAMILIES` under which transformers reads the config.json `stored`."""
    return "ministral" if model_type == "mistral" and "layer_types" in stored else model_type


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
    "ministral": Family(_ministral, "MinistralConfig", "MinistralForCausalLM", "LlamaTokenizer"),
    "qwen2": Family(_qwen2, "Qwen2Config", "Qwen2ForCausalLM", "Qwen2Tokenizer"),
    "qwen3": Family(_qwen3, "Qwen3Config", "Qwen3ForCausalLM", "Qwen2Tokenizer"),
    "gemma": Family(_first_gemma, "GemmaConfig", "GemmaForCausalLM", "GemmaTokenizer"),
    "gemma2": Family(_gemma, "Gemma2Config", "Gemma2ForCausalLM", "GemmaTokenizer"),
    "gemma3_text": Family(_gemma, "Gemma3TextConfig", "Gemma3ForCausalLM", "GemmaTokenizer"),
    "gemma3": Family(
        _multimodal_gemma,
        "Gemma3Config",
        "Gemma3ForConditionalGeneration",
        "GemmaTokenizer",
        prefix="model.language_model.",
        head="language_model.lm_head.weight",
        multimodal=True,
    ),
    "smollm3": Family(_smollm3, "SmolLM3Config", "SmolLM3ForCausalLM", "PreTrainedTokenizerFast"),
    "granite": Family(_granite, "GraniteConfig", "GraniteForCausalLM", "GPT2Tokenizer"),
    "olmo2": Family(_olmo2, "Olmo2Config", "Olmo2ForCausalLM", "GPT2Tokenizer"),
    "phi3": Family(_phi3, "Phi3Config", "Phi3ForCausalLM", "PreTrainedTokenizerFast"),
    "gpt_neox": Family(
        _gpt_neox,
        "GPTNeoXConfig",
        "GPTNeoXForCausalLM",
        "GPTNeoXTokenizerFast",
        prefix="gpt_neox.",
        head="embed_out.weight",
    ),
}
