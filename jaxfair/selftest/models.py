"""Model folders with random weights, in the shapes of real models."""

import json
from pathlib import Path
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import lax
from safetensors.numpy import save_file
from tokenizers import ByteLevelBPETokenizer

from jaxfair.lm.networks.families import FAMILIES
from jaxfair.lm.networks.network import Network
from jaxfair.text.corpus.readers import read_sentences

_END = "<|endoftext|>"
_VOCABULARY = 4096
_SHARED = {"bos_token_id": 0, "eos_token_id": 0, "tie_word_embeddings": True}


def _llama(width: int, layers: int, heads: int, inner: int) -> dict[str, Any]:
    return {
        "model_type": "llama",
        "vocab_size": 128256,
        "hidden_size": width,
        "num_hidden_layers": layers,
        "num_attention_heads": heads,
        "num_key_value_heads": 8,
        "intermediate_size": inner,
    }


# What config.json holds. The small ones are for checks: between them they use every kind of layer.
SHAPES: dict[str, dict[str, Any]] = {
    "small-gpt2": {
        "model_type": "gpt2",
        "vocab_size": _VOCABULARY,
        "n_embd": 128,
        "n_layer": 2,
        "n_head": 8,
    },
    "small-gemma2": _llama(128, 2, 16, 256)
    | {
        "model_type": "gemma2",
        "vocab_size": _VOCABULARY,
        "head_dim": 16,
        "query_pre_attn_scalar": 16,
        "sliding_window": 8,
    },
    "gpt2": {"model_type": "gpt2"},
    "llama-1b": _llama(2048, 16, 32, 8192),
    "llama-8b": _llama(4096, 32, 32, 14336),
    "llama-70b": _llama(8192, 80, 64, 28672),
}


def network_of(settings: dict[str, Any], precision: lax.Precision) -> Network:
    """The network that a config.json describes."""
    from transformers import AutoConfig

    config = AutoConfig.for_model(**settings | _SHARED)
    return FAMILIES[settings["model_type"]].network(config, precision)


def write_model(folder: Path, settings: dict[str, Any]) -> Path:
    """Writes bf16 weights, and a tokenizer that is learnt from the embedded corpus."""
    folder.mkdir()
    random, tensors = np.random.default_rng(0), {}

    def draw(name: str, *shape: int) -> np.ndarray:
        is_scale = len(shape) == 1 and name.endswith("weight")
        noise = random.standard_normal(shape, np.float32) * shape[-1] ** -0.5
        tensors[name] = (noise + is_scale).astype(jnp.bfloat16)
        return tensors[name]

    network_of(settings, lax.Precision.HIGHEST).import_weights(draw)
    save_file(tensors, folder / "model.safetensors")
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(
        read_sentences(["embedded"]), _VOCABULARY, show_progress=False, special_tokens=[_END]
    )
    tokenizer.save(str(folder / "tokenizer.json"))
    for name, content in {
        "config": settings | _SHARED,
        "tokenizer_config": {"tokenizer_class": "PreTrainedTokenizerFast", "eos_token": _END},
    }.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    return folder
