"""The card's metadata, which the hub reads: the base model, the relation to it, and its licence."""

import logging
from pathlib import Path
from typing import Any

import yaml

from jaxfair.errors import UserError
from jaxfair.exporting.files import copy_files
from jaxfair.lm.loading import hub
from jaxfair.lm.loading.checkpoint import BaseWeights

_LICENCE_FILES = ("LICENSE*", "LICENCE*", "NOTICE*")
_LICENCE_FIELDS = ("license", "license_name", "license_link")

logger = logging.getLogger(__name__)


def hub_id(base: BaseWeights) -> str | None:
    """The name of `base` on the hub, or None if it is a local folder."""
    return None if Path(base.config.name).expanduser().is_dir() else base.config.name


def card_metadata(base: BaseWeights, licence: dict[str, Any], *, peft: bool) -> dict[str, Any]:
    """The fields at the top of the card. The hub refuses a `base_model` that is not one of its."""
    relation = "adapter" if peft else "finetune"
    return {
        "library_name": "peft" if peft else "transformers",
        "pipeline_tag": "text-generation",
        **({"base_model": hub_id(base), "base_model_relation": relation} if hub_id(base) else {}),
        **licence,
        "tags": ["jaxfair", "fairness"],
    }


def copy_licence(out: Path, base: BaseWeights) -> dict[str, Any]:
    """Copies the base's licence files, and gives the licence that its README's metadata states."""
    from huggingface_hub import metadata_load

    try:
        patterns = ["README.md", *_LICENCE_FILES]
        folder = hub.find_folder(base.config.name, base.config.revision, patterns)
    except UserError:  # Offline, with only the model's own files in the cache.
        folder = base.folder
    copy_files(folder, out, *_LICENCE_FILES)
    try:
        stated = metadata_load(folder / "README.md") or {}
    except (OSError, ValueError, yaml.YAMLError):
        stated = {}
    if not stated.get("license"):
        logger.warning("found no licence in the base model's README; add it before you publish")
        return {}
    return {name: stated[name] for name in _LICENCE_FIELDS if name in stated}
