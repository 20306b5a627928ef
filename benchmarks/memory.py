"""Estimates a device's memory for adapter training at the sizes of Llama 3, allocating no weights.

    python benchmarks/memory.py llama-8b --devices 8 --model-shards 8

It compiles the symmetry step as it is laid out for an accelerator, but for virtual CPU devices, and
reads XLA's memory analysis. A GPU's compiler fuses and schedules otherwise, so this is an estimate.
"""

import argparse
import json
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import jax
import numpy as np
from jax import lax

from jaxfair import Trainer, load_config
from jaxfair.lm.compute.tiles import default_tiles
from jaxfair.lm.devices.mesh import DevicesConfig
from jaxfair.lm.devices.placement import OUTPUT, Placement
from jaxfair.lm.devices.sharding import weight_sharding
from jaxfair.lm.loading.checkpoint import assemble
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.selftest.models import SHAPES, network_of, write_model
from jaxfair.selftest.record import training_config
from jaxfair.training.step import initial_state, train_step


def small_trainer(folder: Path, devices: DevicesConfig, length: int) -> Trainer:
    """One whose batches have the real step's shapes: 32 pairs of texts of `length`."""
    model = ModelConfig(str(write_model(folder / "model", SHAPES["small-gpt2"])))
    (corpus := folder / "corpus.txt").write_text(f"He ran{' far' * length}.\nShe ran far.")
    changes = {"data.corpus": corpus, "data.max_tokens": length}
    return Trainer(load_config(training_config("symmetry", model, devices), changes))


def estimate(settings: dict[str, Any], blocks: int, trainer: Trainer) -> np.ndarray:
    """Bytes on one device for a model's first `blocks`: the weights, and everything.

    The linear layers are in bf16, and the output matrix is untied.
    """
    frozen: Any = trainer.frozen
    batch, mesh = trainer.batch(0), trainer.mesh

    def whole(*size: int, dtype: Any = np.float32) -> jax.ShapeDtypeStruct:
        return jax.ShapeDtypeStruct(size, dtype, sharding=weight_sharding(mesh, None))

    network = network_of(settings | {"num_hidden_layers": blocks}, lax.Precision.HIGH)
    weights = network.import_weights(lambda name, *size: whole(*size))
    weights[OUTPUT] = weights["embeddings"]
    placement = Placement(network, mesh, np.float32, narrow=True)
    vocabulary = frozen.objective.vocabulary.replace(
        kept=whole(network.vocabulary, dtype=bool), covariance=whole(network.width, network.width)
    )
    with patch.object(jax, "default_backend", lambda: "gpu"):
        backbone = assemble(network, placement.shapes(weights), mesh, None)
        tiles = default_tiles(settings["num_hidden_layers"], network.width)
        matrix: Any = backbone.unembedding.matrix
        narrow = {"centre": whole(network.width), "bits": matrix.update(dtype=np.uint16)}
        backbone = backbone.replace(unembedding=backbone.unembedding.replace(tiles=tiles, **narrow))
        frozen = frozen.replace(
            model=replace(frozen.model, _backbone=backbone),
            objective=frozen.objective.replace(vocabulary=vocabulary),
        )
        state = initial_state.eval_shape(frozen, trainer.key(0))
        state = jax.tree.map(lambda x: whole(*x.shape, dtype=x.dtype), state)
        lowered = train_step.lower(frozen, state, batch, trainer.key(0))
    options: Any = {"xla_backend_optimization_level": 0}
    use: Any = lowered.compile(options).memory_analysis()
    total = use.argument_size_in_bytes + use.output_size_in_bytes + use.temp_size_in_bytes
    return np.array([placement.bytes_per_device(weights), total])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", choices=[name for name in SHAPES if name.startswith("llama")])
    parser.add_argument("--devices", type=int, default=1)
    parser.add_argument("--model-shards", type=int, default=1)
    parser.add_argument("--length", type=int, default=128, help="data.max_tokens")
    parser.add_argument(
        "--extend",
        action="store_true",
        help="compile 4 blocks and 8, and extend the line through them, which is much faster",
    )
    args = parser.parse_args()
    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_num_cpu_devices", args.devices)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["JAXFAIR_CACHE_DIR"] = folder
        devices = DevicesConfig(model_shards=args.model_shards)
        trainer = small_trainer(Path(folder), devices, args.length)
        settings = SHAPES[args.shape]
        blocks = settings["num_hidden_layers"]
        if args.extend:
            four, eight = (estimate(settings, few, trainer) for few in (4, 8))
            sizes = four + (eight - four) * (blocks - 4) / 4
        else:
            sizes = estimate(settings, blocks, trainer)
    weights, total = (sizes / 1e9).round(1)
    print(json.dumps({**vars(args), "weights_gb": weights, "total_gb": total}))


if __name__ == "__main__":
    main()
