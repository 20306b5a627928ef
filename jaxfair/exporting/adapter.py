"""Writes an adapter as peft saves one."""

from pathlib import Path

import numpy as np

from jaxfair.exporting.files import copy_tokenizer, write_json, write_tensors
from jaxfair.exporting.metadata import hub_id
from jaxfair.lm.adapter import AdapterConfig
from jaxfair.lm.loading import peft
from jaxfair.lm.loading.checkpoint import BaseWeights


def write_peft(
    out: Path, base: BaseWeights, adapter: AdapterConfig, params: dict[str, np.ndarray]
) -> None:
    """The adapter `params`, which names `base` by its hub id or else by its absolute path."""
    family, alpha = base.family, adapter.alpha or adapter.rank
    assert alpha
    layers = sorted({family.prefix + name.rpartition(".")[0] for name in params})
    config = {
        "peft_type": "LORA",
        "task_type": "CAUSAL_LM",
        "base_model_name_or_path": hub_id(base) or str(base.folder),
        "revision": base.config.revision if hub_id(base) else None,
        "r": adapter.rank,
        "lora_alpha": int(alpha) if alpha == int(alpha) else alpha,
        "lora_dropout": 0.0,
        "bias": "none",
        "target_modules": layers,
        "fan_in_fan_out": family.transposed,
        "inference_mode": True,
    }
    write_json(out / peft.CONFIG, config)
    tensors = {f"base_model.model.{family.prefix}{name}.weight": x for name, x in params.items()}
    write_tensors(out / peft.WEIGHTS, tensors)
    copy_tokenizer(out, base, stock=False)
