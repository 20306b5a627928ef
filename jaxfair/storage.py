"""Where caches live, how their keys are made, and how a file is replaced safely."""

import hashlib
import json
import os
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import platformdirs
from etils import epath

PACKAGE_DATA = Path(__file__).parent / "data"


def cache_dir(*parts: str) -> Path:
    """A folder under `$JAXFAIR_CACHE_DIR` or the user's cache. All of it is safe to delete."""
    root = os.environ.get("JAXFAIR_CACHE_DIR") or platformdirs.user_cache_dir("jaxfair")
    folder = Path(root, *parts).expanduser().absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def fingerprint(*parts: Any) -> str:
    """A SHA-256 of JSON values and of anything with a buffer, such as bytes and numpy arrays."""
    digest = hashlib.sha256()
    for part in parts:
        if part is None or isinstance(part, str | int | float | list | tuple | dict):
            part = json.dumps(part, sort_keys=True).encode()
        data = part if isinstance(part, bytes) else part.tobytes()
        digest.update(len(data).to_bytes(8, "little"))
        digest.update(data)
    return digest.hexdigest()


def write_atomically(path: epath.PathLike, content: str | bytes) -> None:
    """Writes `path` whole or not at all: a crash or a full disk leaves the old file as it was."""
    path = epath.Path(path)
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def versions() -> dict[str, str]:
    """The versions that a stored result should name."""
    packages = "jaxfair", "jax", "jaxlib", "flax", "optax", "transformers", "tokenizers", "numpy"
    return {"python": platform.python_version(), **{name: version(name) for name in packages}}
