"""What every kind of export writes alike."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from safetensors.numpy import save

from jaxfair.lm.loading.checkpoint import BaseWeights

# For Markdown and Python, which HTML's escaping would corrupt.
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TOKENIZER_FILES = (
    "tokenizer.json",
    "tokenizer_config.json",
    "tokenizer.model",
    "tekken.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "vocab.json",
    "merges.txt",
    "chat_template.*",
    "additional_chat_templates/*.jinja",
)


def copy_files(source: Path, out: Path, *patterns: str) -> None:
    """Copies the files of `source` that match a pattern, byte for byte."""
    for path in (path for pattern in patterns for path in source.glob(pattern) if path.is_file()):
        target = out / path.relative_to(source)
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(path, target)


def copy_tokenizer(out: Path, base: BaseWeights, *, stock: bool) -> None:
    """Copies the base's files. Saved again, they could be in a form that transformers 4 refuses."""
    copy_files(base.folder, out, *_TOKENIZER_FILES)
    path = out / "tokenizer_config.json"
    settings = json.loads(path.read_bytes()) if path.exists() else {}
    # GPT-2's own files leave the class to the model type, which only a stock export has.
    if not stock and not settings.get("tokenizer_class"):
        name = base.settings.get("tokenizer_class") or base.family.tokenizer
        write_json(path, {**settings, "tokenizer_class": name})


def write_json(path: Path, content: Any) -> None:
    """Writes `content`, indented."""
    path.write_text(json.dumps(content, indent=2) + "\n")


def write_tensors(path: Path, tensors: Mapping[str, np.ndarray], **metadata: str) -> None:
    """Writes a safetensors file as PyTorch would."""
    tensors = {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(save(tensors, {"format": "pt", **metadata}))
