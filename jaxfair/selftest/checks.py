"""What the devices compute, against float64 on the CPU."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from jaxfair.api import train
from jaxfair.config.schema import Config, load_config
from jaxfair.lm.adapter import as_adapter
from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.padding import pad
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.devices.mesh import DevicesConfig, cpu_mesh, find_devices, float64_on_cpu
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.lm.loading.pretrained import load_model
from jaxfair.lm.transformer import Transformer
from jaxfair.pytorch.compare import Check
from jaxfair.runs.checkpoints import Checkpoints
from jaxfair.runs.folder import RunFolder

# A product rounds by 2⁻²⁴ in float32, 2⁻¹¹ in TF32 and 2⁻⁸ in bf16. Each limit leaves room for that
# to add up, and that of `highest` fails a device that rounds to TF32 all the same.
TOLERANCES = {"highest": 1e-4, "high": 1e-2, "bfloat16": 5e-2}
# An accelerator may sum in another order each time, and the optimiser magnifies the difference.
_RESUMED_TOLERANCE = 1e-2
_STEPS = 6


def against_float64(folder: Path, devices: DevicesConfig) -> Iterator[Check]:
    """Scores in every precision. Gradients and the sampler's cache in float32 and bf16."""
    random = np.random.default_rng(0)
    # Every other one begins as the one before it does.
    rows = [random.integers(1, 256, length).tolist() for length in (40, 3, 17, 29)]
    rows = [x for row in rows for x in (row, [*row[: len(row) // 2], 5, 6, 7])]
    with float64_on_cpu():
        exact = load_model(ModelConfig(str(folder)), cpu_mesh(), np.float64)
        scores, gradient = np.concatenate(exact.log_probs(rows)), _gradient(exact, rows)
    for precision, tolerance in TOLERANCES.items():
        config: Any = ModelConfig(str(folder), precision=precision)  # type: ignore[arg-type]
        model = load_model(config, find_devices(devices))
        errors = {"scores": _error(np.concatenate(model.log_probs(rows)), scores)}
        if precision != "high":
            errors["adapter gradient"] = _error(_gradient(model, rows), gradient)
            errors["sampling"] = _sampling_error(model, exact, rows)
        for name, error in errors.items():
            yield Check(f"{folder.name}, {precision}: {name}", error, tolerance)


def resuming(config: Config, folder: Path) -> Check:
    """A run that is stopped halfway and resumed, against one that is not."""
    states = []
    for name, stops in ("whole", [_STEPS]), ("resumed", [_STEPS // 2, _STEPS]):
        for steps in stops:
            run = train(load_config(config, {"train.steps": steps}), folder / name)
        _, arrays = Checkpoints(RunFolder(run).checkpoints).latest() or (0, {})
        trained = [x for key, x in sorted(arrays.items()) if key.startswith("state") and x.ndim]
        states.append(np.concatenate([x.ravel() for x in trained]))
    return Check(f"{config.method.name}: a resumed run", _error(*states), _RESUMED_TOLERANCE)


def _error(actual: np.ndarray, expected: np.ndarray) -> float:
    """The norm of the difference, over that of the expected values less their mean."""
    return float(np.linalg.norm(actual - expected) / np.linalg.norm(expected - expected.mean()))


def _gradient(model: Transformer, rows: list[list[int]]) -> np.ndarray:
    """That of the log-likelihood, with respect to a random adapter of rank 4."""
    random, params = np.random.default_rng(0), {}
    for name, (outputs, inputs) in model.base.linear_layers.items():
        for part, shape in ("A", (4, inputs)), ("B", (outputs, 4)):
            params[f"{name}.lora_{part}"] = random.normal(0, 0.05, shape).astype(model.base.dtype)
    gradient = _differentiate(params, model.backbone, *pad(rows, len(rows), 48))
    return np.concatenate([np.ravel(x) for x in gradient.values()])


@jax.jit
@jax.grad
def _differentiate(params: Any, backbone: Backbone, tokens: Any, lengths: Any) -> jax.Array:
    states = backbone.with_adapter(as_adapter(params, 1.0)).features(tokens, lengths)
    mask = jnp.arange(tokens.shape[1])[None] < lengths[:, None] - 1
    scores = backbone.unembedding.log_probs(states, jnp.roll(tokens, -1, axis=1), mask)
    return jnp.where(mask, scores, 0).sum()


def _sampling_error(model: Transformer, exact: Transformer, rows: list[list[int]]) -> float:
    """Of the log-probabilities that the sampler had for a few tokens, at its last step."""
    sampling, watched = SamplingConfig(new_tokens=12, top_k=0, top_p=1, batch_size=8), range(1, 9)
    rows = [row[-10:] for row in rows if len(row) >= 10]  # One length compiles one program.
    drawn = [x for (x,) in model.sample(rows, sampling, watch=[[i] for i in watched])]
    contexts = [[*row, *x.tokens[: len(x.watched) - 1]] for row, x in zip(rows, drawn, strict=True)]
    with float64_on_cpu():
        expected = exact.next_token_probs(contexts, list(watched))
    return _error(np.log([x.watched[-1] for x in drawn]), np.log(expected))
