"""Writes a whole model as transformers reads it: weights, config, tokenizer and perhaps code."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from jaxfair.exporting.files import (
    TEMPLATES,
    copy_files,
    copy_tokenizer,
    write_json,
    write_tensors,
)
from jaxfair.lm.adapter import Adapter
from jaxfair.lm.layer import LayerConfig
from jaxfair.lm.loading.checkpoint import BaseWeights
from jaxfair.lm.loading.weights import CONSTANTS, HEAD, plain_name, weight_files

# Not at the top level, where vLLM takes every safetensors file for a part of the model.
LAYER_FILE = "debias/debias_layer.safetensors"
_STALE_SETTINGS = ("_name_or_path", "torch_dtype", "auto_map", "transformers.js_config")
# A stock class only warns of another model type, and would drop D. It does stop at a config that
# names a weights' file which is none, and shows the name. The export's own class ignores this.
_NOT_FOR_STOCK_CLASSES = (
    "this model has a debiasing layer, which a stock class would leave out; "
    "load it with AutoModelForCausalLM, and set trust_remote_code"
)


def write_merged(out: Path, base: BaseWeights, adapter: Adapter) -> None:
    """A stock model with `adapter` added into its linear layers."""
    _write_settings(out, base, {})
    _write_weights(out, base, {}, adapter)


def write_folded(out: Path, base: BaseWeights, folded: np.ndarray) -> None:
    """A stock model with the output matrix `folded`."""
    _write_settings(out, base, {"tie_word_embeddings": False})
    _write_weights(out, base, {base.family.head: folded * base.network.logit_divisor}, {})


def write_with_code(
    out: Path, base: BaseWeights, layer: LayerConfig, params: dict[str, np.ndarray]
) -> None:
    """A subclass of the stock model that applies D.

    Loading it without the code fails: `AutoModelForCausalLM` stops at its model type, and a stock
    class at the config's `transformers_weights`, which holds an explanation in place of a file
    name. A stock class that is handed another config does load the base model, without D.
    """
    # With the stock model type, a caller who does not trust the code would silently lose D.
    model_type = f"debiased_{base.settings['model_type']}"
    code = TEMPLATES.get_template("modeling_debiased.py.jinja").render(
        family=base.family, model_type=model_type, refusal=_NOT_FOR_STOCK_CLASSES
    )
    (out / "modeling_debiased.py").write_text(code)
    changes = {
        "model_type": model_type,
        "architectures": ["DebiasedForCausalLM"],
        "auto_map": {
            "AutoConfig": "modeling_debiased.DebiasedConfig",
            "AutoModelForCausalLM": "modeling_debiased.DebiasedForCausalLM",
        },
        "transformers_weights": _NOT_FOR_STOCK_CLASSES,
        "debias_width": layer.width,
        "debias_activation": layer.activation,
        "debias_bias": layer.bias,
        "debias_norm": layer.norm,
    }
    _write_settings(out, base, changes)
    _write_weights(out, base, {f"debias.{name}": value for name, value in params.items()}, {})


def _write_settings(out: Path, base: BaseWeights, changes: dict[str, Any]) -> None:
    config = _without(base.settings, _STALE_SETTINGS)
    # In 16 bits, the changed matrices would lose much of their change.
    config |= {"dtype": "float32", "architectures": [base.family.model]}
    if base.family.multimodal:
        for part in config.keys() & {"text_config", "vision_config"}:
            config[part] = _without(config[part], ("dtype", *_STALE_SETTINGS))
        text = {"model_type": "gemma3_text", **config.get("text_config", {})}
        tying = {name: x for name, x in changes.items() if name == "tie_word_embeddings"}
        config["text_config"] = _rotary_settings_of_transformers_4(text) | text | tying
    config = _rotary_settings_of_transformers_4(config) | config
    write_json(out / "config.json", config | changes)
    copy_files(base.folder, out, "generation_config.json")
    copy_tokenizer(out, base, stock="model_type" not in changes)
    if base.template and not base.template.source.chat_template:  # Only its processor had it.
        (out / "chat_template.jinja").write_text(base.template.text, encoding="utf-8")


def _without(settings: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name not in names}


def _rotary_settings_of_transformers_4(config: dict[str, Any]) -> dict[str, Any]:
    """It ignores `rope_parameters`, and would silently use its defaults."""
    by_kind = config.get("rope_parameters") or {}
    rope, local = by_kind.get("full_attention", by_kind), by_kind.get("sliding_attention", {})
    is_neox = config["model_type"] == "gpt_neox"
    scaling = None if rope.get("rope_type", "default") == "default" else rope
    if rope.get("rope_type") == "longrope" and not rope.keys() & {"factor", "attention_factor"}:
        scaling = {"type": "longrope"} | {x: rope[x] for x in ("short_factor", "long_factor")}
    older = {
        "rotary_emb_base" if is_neox else "rope_theta": rope.get("rope_theta"),
        "rotary_pct" if is_neox else "partial_rotary_factor": rope.get("partial_rotary_factor"),
        "rope_scaling": scaling,
        "rope_local_base_freq": local.get("rope_theta"),
    }
    return {name: value for name, value in older.items() if value is not None}


def _write_weights(
    out: Path, base: BaseWeights, added: dict[str, np.ndarray], adapter: Adapter
) -> None:
    """Copies the weights a shard at a time, as they are stored, and puts `added` in the last.

    A layer that `adapter` changes becomes float32.
    """
    files, family = weight_files(base.folder), base.family
    homes: dict[str, str] = {}
    size = 0

    def renamed(name: str) -> str:
        if plain_name(name) == HEAD:
            return family.head
        return name if family.multimodal else family.prefix + plain_name(name)

    for i, file in enumerate(files, 1):
        tensors = {
            renamed(name): tensor
            for name, tensor in load_file(file).items()
            if not name.endswith(CONSTANTS)
            and not (plain_name(name) == HEAD and family.head in added)
        } | (added if i == len(files) else {})
        for name in tensors:
            if factors := adapter.get(plain_name(name).removesuffix(".weight")):
                update = factors["b"].astype(np.float64) @ factors["a"]
                update = update.T if family.transposed else update
                tensors[name] = (tensors[name].astype(np.float64) + update).astype(np.float32)
        shard = f"model-{i:05}-of-{len(files):05}" if len(files) > 1 else "model"
        write_tensors(out / f"{shard}.safetensors", tensors)
        homes |= dict.fromkeys(tensors, f"{shard}.safetensors")
        size += sum(tensor.nbytes for tensor in tensors.values())
    if len(files) > 1:
        index = {"metadata": {"total_size": size}, "weight_map": homes}
        write_json(out / "model.safetensors.index.json", index)
