"""Reads a LoRA adapter as peft saves it."""

import json
import math
import re
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from jaxfair.errors import require
from jaxfair.lm.adapter import Adapter, Shapes
from jaxfair.lm.loading.weights import open_tensors

CONFIG, WEIGHTS = "adapter_config.json", "adapter_model.safetensors"
# Settings that change what an adapter computes. peft switches a variant on with `use_NAME` or
# `NAME_config`, so one that is newer than this code is refused too.
_NOT_IMPLEMENTED = re.compile(
    r"use_\w+|\w+_config|lora_bias|modules_to_save|layer_replication|target_parameters"
    r"|trainable_token_indices|alora_invocation_tokens"
)
# These are implemented, or matter only in training.
_HARMLESS = ("use_rslora", "eva_config", "velora_config", "runtime_config")
# The other ways to start an adapter, such as PiSSA, change the base weights as well.
_PLAIN_STARTS = (True, False, "gaussian", "eva", "orthogonal", "mica", "nora")
_MERGE = "which jaxfair does not implement; merge it into its base with peft, and give that model"


def read_peft_config(folder: Path) -> dict[str, Any]:
    """The adapter's settings. Anything but plain LoRA is refused by name."""
    config = json.loads((folder / CONFIG).read_bytes())
    require(
        isinstance(config, dict), f"{folder / CONFIG} holds no settings; save the adapter again"
    )
    refused = [
        name
        for name, value in config.items()
        if value and _NOT_IMPLEMENTED.fullmatch(name) and name not in _HARMLESS
    ]
    if config.get("bias", "none") != "none":
        refused.append("bias")
    if config.get("init_lora_weights", True) not in _PLAIN_STARTS:
        refused.append("init_lora_weights")
    if config.get("peft_type") != "LORA":
        refused = ["peft_type"]
    settings = ", ".join(f"{name}={config.get(name)!r}" for name in refused)
    require(not refused, f"the adapter {folder} sets {settings}, {_MERGE}")
    return config


def read_peft(folder: Path, shapes: Shapes, dtype: Any) -> Adapter:
    """The adapter in `folder`, for a model whose linear layers have `shapes`."""
    config, adapter = read_peft_config(folder), {}
    require(
        (folder / WEIGHTS).exists(), f"{folder} has no {WEIGHTS}; pickled weights are never read"
    )
    _require_only_blocks(folder)
    with open_tensors([folder / WEIGHTS]) as tensors:
        for name, (outputs, inputs) in shapes.items():
            if (first := f"{name}.lora_A.weight") not in tensors:
                continue
            module = tensors.stored_name(first).removesuffix(".lora_A.weight")
            rank = _setting(config, "rank_pattern", module, config.get("r", 8))
            alpha = _setting(config, "alpha_pattern", module, config.get("lora_alpha", 8))
            scale = alpha / (math.sqrt(rank) if config.get("use_rslora") else rank)
            a, b = (
                tensors.read(first, rank, inputs),
                tensors.read(f"{name}.lora_B.weight", outputs, rank),
            )
            adapter[name] = {"a": np.asarray(a, dtype), "b": scale * np.asarray(b, dtype)}
        tensors.require_all_read()
    require(adapter, f"{folder / WEIGHTS} adapts no layer")
    return adapter


def _require_only_blocks(folder: Path) -> None:
    """Refuses an adapter that changes the embeddings or the output matrix, or holds a copy."""
    with safe_open(folder / WEIGHTS, framework="numpy") as file:
        parts = {part for name in file.keys() for part in name.split(".")}  # noqa: SIM118
    outside = sorted(parts & {"lm_head", "embed_tokens", "embed_in", "embed_out", "wte", "wpe"})
    require(not outside, f"the adapter {folder} changes {' and '.join(outside)}, {_MERGE}")


def _setting(config: dict[str, Any], patterns: str, module: str, default: Any) -> Any:
    """The value that the first pattern to match the end of the module's name gives it."""
    module = module.removeprefix("base_model.model.")
    by_pattern = (config.get(patterns) or {}).items()
    return next((x for p, x in by_pattern if re.fullmatch(rf"(.*\.)?({p})", module)), default)
