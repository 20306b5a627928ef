"""Moves D and q between a run folder and the modules of `paper`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from etils import epath

from jaxfair.config.files import Source
from jaxfair.config.schema import Config, load_config
from jaxfair.errors import require
from jaxfair.lm.devices.sharding import replicate
from jaxfair.methods.paper.mutual_information import MutualInformation
from jaxfair.pytorch.paper import Critic, DebiasLayer
from jaxfair.pytorch.released import GaussianCritic
from jaxfair.pytorch.trace import Arrays, critic_arrays, critic_params, under
from jaxfair.runs.checkpoints import Checkpoints, fill
from jaxfair.runs.folder import RunFolder, writing_to
from jaxfair.runs.trained import Run
from jaxfair.training.features import ComputedFeatures
from jaxfair.training.loop import Loop
from jaxfair.training.resuming import open_run
from jaxfair.training.trainer import Trainer

__all__ = ["load_critic", "load_layer", "save_run"]


def load_layer(run: epath.PathLike) -> DebiasLayer:
    """Reads a run's D as a PyTorch module.

    Args:
        run: A run's folder.

    Returns:
        Its D, on the CPU.
    """
    trained = Run.read(run)
    layer, params = trained.config.method.as_layer(trained.config.layer, trained.params)
    return layer_from(params, layer.activation)


def load_critic(run: epath.PathLike, *, overrides: Mapping[str, Any] | None = None) -> Critic:
    """A run's q. This needs its checkpoints, and its corpus for the statistics of f.

    Args:
        run: The folder of a run of the paper's method.
        overrides: Settings by their dotted names, such as where the model now is.

    Returns:
        Its q, on the CPU.
    """
    trained = Run.read(run, overrides)
    trainer, checkpoints = (
        _trainer(trained.critic_config()),
        Checkpoints(trained.folder.checkpoints),
    )
    require(trained.step in checkpoints.steps(), f"{run} has lost its checkpoint, which holds q")
    require(
        trainer.hashes().items() <= trained.folder.record()["sha256"].items(),
        f"the corpus or the model has changed since {run} was trained; restore it to load q",
    )
    state = fill({"state": trainer.initial_state()}, checkpoints.load(trained.step))["state"]
    return critic_from({**critic_arrays(state.critic), **_statistics(trainer)})


def save_run(
    out: epath.PathLike,
    layer: DebiasLayer,
    critic: Critic | None = None,
    *,
    config: Config | Source = None,
    overrides: Mapping[str, Any] | None = None,
) -> epath.Path:
    """Writes a new run at step 0, to evaluate, generate from, export or train further.

    Args:
        out: A new folder.
        layer, critic: D and q, whose shapes replace the config's. Without q, a fresh one is made.
        config, overrides: As for `jaxfair.train`. They name the model and the data.

    Returns:
        The folder's path.
    """
    folder, params = RunFolder(out), _arrays(layer)
    require(not folder.exists(), f"{folder.path} is a run already; use another folder")
    shapes = {
        "layer.width": len(params["w1"]),
        "layer.activation": layer.activation,
        "layer.bias": "b1" in params,
        "layer.norm": "norm_scale" in params,
    }
    if critic is not None:
        shapes["method.critic.hidden"] = [dense.out_features for dense in critic.dense[:-1]]
    trainer = _trainer(load_config(config, {**(overrides or {}), **shapes}))
    loop = Loop(trainer)
    new = {"layer": _like(loop.state.layer, params, "D")}
    if critic is not None:
        arrays = _restandardised(_arrays(critic), **_statistics(trainer))
        new["critic"] = critic_params(_like(critic_arrays(loop.state.critic), arrays, "q"))
    loop.state = loop.state.replace(**replicate(new, trainer.mesh))
    with writing_to(folder.path):
        open_run(trainer, folder)
        loop.save(folder)
    return folder.path


def layer_from(arrays: Arrays, activation: str) -> DebiasLayer:
    width, size = arrays["w1"].shape
    parts = {"bias": "b1" in arrays, "norm": "norm_scale" in arrays}
    return _holding(DebiasLayer(size, width, activation=activation, **parts), arrays)


def critic_from(arrays: Arrays) -> Critic:
    *hidden, groups = (len(dense["bias"]) for dense in critic_params(arrays).values())
    return _holding(Critic(len(arrays["mean"]), hidden, groups), arrays)


def gaussian_critic_from(arrays: Arrays) -> GaussianCritic:
    *hidden, outputs = (len(x["bias"]) for x in critic_params(under("mean", arrays)).values())
    size = arrays["mean.dense.0.weight"].shape[1]
    return _holding(GaussianCritic(size, hidden, outputs), arrays)


def _holding(module: Any, arrays: Arrays) -> Any:
    module.load_state_dict({name: torch.tensor(x) for name, x in arrays.items()}, assign=True)
    return module


def _arrays(module: torch.nn.Module) -> Arrays:
    return {name: x.cpu().double().numpy() for name, x in module.state_dict().items()}


def _trainer(config: Config) -> Trainer:
    require(
        isinstance(config.method, MutualInformation),
        f"method '{config.method.name}' has no q of eq. 7; use a config of mutual_information",
    )
    require(not config.adapter.rank, "PyTorch's modules are D and q; unset adapter.rank")
    trainer = Trainer(config)
    # Only a sample of f is needed, which is not worth a cache.
    trainer.features = ComputedFeatures(trainer.model, trainer.whole_corpus)
    return trainer


def _statistics(trainer: Trainer) -> Arrays:
    return {name: np.asarray(getattr(trainer.frozen.objective, name)) for name in ("mean", "scale")}


def _restandardised(critic: Arrays, mean: np.ndarray, scale: np.ndarray) -> Arrays:
    """The parameters that give the same q when h is standardised with `mean` and `scale`."""
    require(critic["mean"].shape == mean.shape, f"q must read the model's {len(mean)} dimensions")
    weight = critic["dense.0.weight"] / critic["scale"]
    bias = critic["dense.0.bias"] + weight @ (mean - critic["mean"])
    return {**critic, "dense.0.weight": weight * scale, "dense.0.bias": bias}


def _like(ours: Mapping[str, Any], theirs: Arrays, what: str) -> Arrays:
    for name, x in ours.items():
        require(
            theirs[name].shape == x.shape,
            f"{what}'s {name} has shape {theirs[name].shape}, but this model and lexicon need "
            f"{x.shape}; check model.name and data.lexicon",
        )
        require(np.isfinite(theirs[name]).all(), f"{what}'s {name} is not finite")
    return {name: theirs[name].astype(x.dtype) for name, x in ours.items()}
