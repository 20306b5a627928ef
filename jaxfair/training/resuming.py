"""Starts a run in its folder, or checks that the run already there is the same one."""

import logging
from dataclasses import fields
from pathlib import Path
from typing import Any

from jaxfair import plugins
from jaxfair.config.files import flatten, load_settings, to_dict
from jaxfair.errors import UserError, require
from jaxfair.io.storage import versions
from jaxfair.lm.devices.mesh import host_count, on_any_host, wait_for_hosts
from jaxfair.runs.checkpoints import Checkpoints
from jaxfair.runs.folder import RunFolder
from jaxfair.runs.identity import model_changes
from jaxfair.training.base import BaseTrainer
from jaxfair.training.config import TrainingSections

logger = logging.getLogger(__name__)

# These say how a run is carried out, and leave its result alone up to rounding.
_FREE = (
    "train.steps",
    "train.steps_per_call",
    "train.features",
    "train.microbatches",
    "adapter.remat",
    "train.log_every",
    "train.checkpoint_every",
    "train.keep_checkpoints",
    "train.tensorboard",
)
# These say where something is. They may change if what they lead to has the same hash.
_LOCATIONS = {
    "weights": ("model.name", "model.revision"),
    "lexicon": ("data.lexicon",),
    "corpus": ("data.corpus", "data.text_column", "data.exclude_texts", "data.exclude_prompts"),
    "requests": ("method.requests",),
    "excluded text": ("data.exclude_texts", "data.exclude_prompts"),
}


def open_run(trainer: BaseTrainer, folder: RunFolder, steps: int | None = None) -> bool:
    """Describes the run in `folder`, refusing to replace another. True if it is finished.

    `steps` takes the place of `train.steps`.
    """
    config = to_dict(trainer.config)
    steps = config["train"]["steps"] = steps or trainer.config.train.steps
    del config["devices"]  # They belong to the machine, not to the run.
    if (local := Path(config["model"]["name"]).expanduser()).is_dir():
        config["model"]["name"] = str(local.resolve())

    saved, step = Checkpoints(folder.checkpoints).steps(), None
    stored = folder.record() if folder.exists() else None  # It refuses anyone else's run.json.
    if not stored:
        folder.require_vacant(config["model"]["name"])
    elif saved or folder.head.exists():
        require_same_run(folder, trainer)
        step = folder.head_step()  # A damaged head is written again from the checkpoint.
        reached = max([step or 0, *saved])
        require(reached <= steps, f"{folder.path} is at step {reached}, past train.steps ({steps})")
    # No host may look at the folder while the first is writing to it.
    unfinished = on_any_host(step != trainer.config.method.final_step(steps))
    if unfinished:
        trainer.prepare()  # The method may still refuse the corpus, so nothing is written yet.
    record = {
        "sha256": trainer.hashes(),
        **trainer.record(),
        "versions": stored.get("versions") if stored and not unfinished else versions(),
        "lexicon": trainer.lexicon.to_dict(),
    }
    folder.write_description(config, record)
    if host_count() > 1:
        wait_for_hosts()
        require(
            not on_any_host(not folder.exists()),
            f"not every host can see {folder.path}; put --out on a shared disk or in a bucket",
        )
    if not unfinished:
        logger.info("resuming from step %d: the run is finished", step)
    return not unfinished


def require_same_run(folder: RunFolder, trainer: BaseTrainer) -> None:
    """Refuses a stored run that `trainer` would not have trained, and says how they differ."""
    record, config, hashes = folder.record(), trainer.config, trainer.hashes()
    was, now = record["config"]["method"]["name"], to_dict(config)["method"]["name"]
    refusal = f"cannot resume {folder.path} with changed settings"
    require(was == now, f"{refusal}: method.name was {was!r} and is now {now!r}; use another --out")
    try:
        with plugins.importing_only((), folder.path):
            old = _training_fields(load_settings(type(config), record["config"]))
    except plugins.NotAllowed as error:
        raise UserError(f"{refusal}: it names other code of a user's; use another --out") from error
    new = _training_fields(config)
    if old["model.bos"] is None:  # It followed the tokenizer.
        old["model.bos"] = new["model.bos"]
    changed = [what for what in _LOCATIONS if record["sha256"].get(what) != hashes.get(what)]
    moved = {name for names in _LOCATIONS.values() for name in names}
    moved -= {name for what in changed for name in _LOCATIONS[what]}
    differences = [
        f"{name} was {old.get(name)!r} and is now {new.get(name)!r}"
        for name in {**old, **new}
        if old.get(name) != new.get(name) and name not in (*_FREE, *moved)
    ] or [f"the content of the {what} has changed" for what in changed]
    remedy = "Restore them, or use another --out"
    if "corpus" in changed:
        remedy += (
            ". If no file has changed, this jaxfair reads the text otherwise than the one that "
            "began the run; finish it with that one"
        )
    if not differences:
        changes = model_changes(record, trainer.model_identity())
        differences = [f"in the model, {change}" for change in changes]
    require(not differences, f"{refusal}: {'; '.join(differences)}. {remedy}")


def _training_fields(config: TrainingSections) -> dict[str, Any]:
    values = to_dict(config)
    # Neither bears on a checkpoint.
    names = (x.name for x in fields(TrainingSections) if x.name not in ("devices", "selection"))
    return flatten({name: values[name] for name in names})
