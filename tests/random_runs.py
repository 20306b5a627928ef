"""Run folders with random parameters, which take no training."""

import numpy as np

import jaxfair
from jaxfair.config.files import to_dict
from jaxfair.runs.folder import RunFolder
from jaxfair.text.lexicon import load_lexicon
from tests.lm import peers


def random_run(path, model, overrides):
    """A run whose D, or adapter, is far from changing nothing."""
    config = jaxfair.load_config(None, {"model.name": model, "layer.width": 8, **overrides})
    base = peers.ours(model).base
    record = {"sha256": {"weights": base.weights_hash}, "lexicon": load_lexicon("gender").to_dict()}
    shapes = {"w1": (8, 32), "w2": (32, 8), **({"b1": 8, "b2": 32} if config.layer.bias else {})}
    shapes |= {"norm_scale": 32, "norm_bias": 32} if config.layer.norm else {}
    if rank := config.adapter.rank:
        shapes = {}
        for name, (outputs, inputs) in config.adapter.select(base.linear_layers).items():
            shapes |= {f"{name}.lora_A": (rank, inputs), f"{name}.lora_B": (outputs, rank)}
    random, folder = np.random.default_rng(0), RunFolder(path)
    path.mkdir()
    folder.write_description(to_dict(config), record)
    folder.write_head({k: random.normal(0, 0.2, s).astype("f4") for k, s in shapes.items()}, 1)
    return path
