"""Settings left unset: a stored run keeps its own, and the devices choose the precision."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from etils import epath
from jax.sharding import Mesh

from jaxfair.lm.devices.mesh import on_any_host
from jaxfair.runs.checkpoints import Checkpoints
from jaxfair.runs.folder import RunFolder
from jaxfair.training.config import TrainingSections

Sections = TypeVar("Sections", bound=TrainingSections)

# Unset, these follow the tokenizer, the devices or `train.steps`, any of which may have changed.
_KEPT = {
    "model": ("chat", "bos"),
    "train": ("precision",),
    "selection": ("checks",),
    "method": ("decay_steps", "conversation_tokens"),
}
_CPU_INFO = Path("/proc/cpuinfo")

logger = logging.getLogger(__name__)


def with_stored_settings(config: Sections, run: epath.PathLike | None) -> Sections:
    """`config`, with what it leaves unset taken from the folder `run`, if that has trained."""
    if run is None or not (folder := RunFolder(run)).exists():
        return config
    if not folder.head.exists() and not Checkpoints(folder.checkpoints).steps():
        return config
    stored = folder.record()["config"]
    # With a template or a system prompt, `chat` is true anyway. Without, the run is refused later.
    if stored["model"].get("chat") or config.model.system is not None:
        stored = {**stored, "model": {**stored["model"], "chat": None}}
    for section, names in _KEPT.items():
        given = getattr(config, section)
        unset = [name for name in names if getattr(given, name, False) is None]
        own = stored.get(section, {})
        if kept := {name: own[name] for name in unset if name in own}:
            config = replace(config, **{section: replace(given, **kept)})
    arguments = {**stored["model"].get("template_arguments", {}), **config.model.template_arguments}
    config = replace(config, model=replace(config.model, template_arguments=arguments))
    was, now = stored["train"]["steps"], config.train.steps
    if getattr(config.method, "decay_steps", False) is None and was != now:
        logger.warning(
            f"train.steps was {was}, so from here on the learning rate is that of a run of {now} "
            f"steps. The steps already taken stand, and a new run of {now} would differ"
        )
    return config


def with_precision(config: Sections, mesh: Mesh) -> Sections:
    """`config` with a `train.precision`."""
    precision = config.train.precision
    if precision is None and config.method.suits_bfloat16 and has_bfloat16(mesh):
        precision = "bfloat16"
    return replace(
        config, train=replace(config.train, precision=precision or config.model.precision)
    )


def has_bfloat16(mesh: Mesh) -> bool:
    """Whether the devices of every host multiply in bf16. Others widen each matrix first."""
    device = mesh.local_devices[0]
    if device.platform == "cpu":
        flags = _CPU_INFO.read_text().split() if _CPU_INFO.exists() else []
        native = "avx512_bf16" in flags or "amx_bf16" in flags
    else:  # NVIDIA's GPUs have it from compute capability 8.
        major = getattr(device, "compute_capability", "").partition(".")[0]
        native = not major.isdecimal() or int(major) >= 8
    return not on_any_host(not native)
