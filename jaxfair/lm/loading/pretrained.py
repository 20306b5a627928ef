"""Opens a model by its name: a hub id or a folder, of whole weights or of a peft adapter."""

from dataclasses import replace
from typing import Any

import numpy as np
from jax.sharding import Mesh

from jaxfair.errors import require
from jaxfair.lm.devices.sharding import data_mesh
from jaxfair.lm.layer import layer_head
from jaxfair.lm.loading import hub, peft, tokenizer_files
from jaxfair.lm.loading.checkpoint import loading, open_base
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.lm.transformer import Transformer


def load_model(
    config: ModelConfig, mesh: Mesh | None = None, dtype: Any = None, *, base: str | None = None
) -> Transformer:
    """Opens a model for the devices of `mesh`. Its weights are read at the first question.

    Args:
        config: Which model, and how it reads text.
        mesh: The devices. By default all of them.
        dtype: float32, unless float64 is asked for.
        base: Replaces the model that an adapter names.

    Returns:
        The model. Its `base.config` is `config` with the unset settings taken from its files.
    """
    mesh, dtype, adapter = mesh or data_mesh(), dtype or np.float32, None
    folder = hub.find_folder(config.name, config.revision, ["config.json", peft.CONFIG])
    if (folder / peft.CONFIG).exists():
        with loading(config.name):
            settings = peft.read_peft_config(folder)
            named: str = settings.get("base_model_name_or_path") or ""
            require(base or named, f"the adapter {config.name} names no base; give --model.name")
            revision = None if base else settings.get("revision")
            files = [peft.WEIGHTS, *tokenizer_files.FILES]
            folder = hub.find_folder(config.name, config.revision, files)
            of_base = replace(config, name=base or named, revision=revision)
            weights = open_base(of_base, mesh, dtype, adapter=folder)
            adapter = peft.read_peft(folder, weights.linear_layers, dtype)
    else:
        weights = open_base(config, mesh, dtype)
    model = Transformer(config.name, weights, adapter)
    if weights.config.chat:
        model = model.as_chat(config.system)
    layer: Any = weights.layer
    return model.with_head(layer_head(*layer), "exported") if layer else model
