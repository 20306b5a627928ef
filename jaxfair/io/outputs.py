"""The manifest of an output folder, which tells the files that jaxfair wrote from a user's.

It maps each file's name to the SHA-256 hashes that the file may have: that from before its last
write and that from after, so that a crash in between leaves the file ours.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from etils import epath

from jaxfair.errors import require
from jaxfair.io.storage import write_atomically

MANIFEST = ".jaxfair-results.json"
# In a manifest, the names of the files that make one whole, as those of an export do.
WHOLE = "."
# An export of format 1 lists its files here instead.
EXPORT_LIST = "jaxfair_export.json"
RUN_FILES = (
    "run.json",
    "config.yaml",
    "log.jsonl",
    "head.safetensors",
    "checkpoints",
    "candidates",
    "selection.json",
)

Manifest = dict[str, list[str]]


class OutputFolder:
    """A folder given as `--out`. A file in it is replaced only while it is as jaxfair wrote it."""

    def __init__(self, path: epath.PathLike) -> None:
        self.path = epath.Path(path)

    def manifest(self) -> Manifest:
        """What the manifest holds: nothing if it is absent or damaged."""
        entries = read_mapping(self.path / MANIFEST).items()
        return {name: hashes for name, hashes in entries if isinstance(hashes, list)}

    def require_replaceable(self, names: Iterable[str], manifest: Manifest | None = None) -> None:
        """Raises `UserError` if one of the files `names` exists and is not as jaxfair wrote it.

        Args:
            names: Paths inside the folder.
            manifest: Takes the place of the folder's own.
        """
        require(
            not self.path.exists() or self.path.is_dir(), f"{self.path} is a file, not a folder"
        )
        manifest = self.manifest() if manifest is None else manifest
        for name in names:
            if (file := self.path / name).exists():
                is_listed = name in manifest and not file.is_dir()
                why = "it was changed since jaxfair wrote it"
                require(
                    is_listed and file_hash(file) in manifest[name],
                    f"{file} would be replaced, and "
                    f"{why if is_listed else 'jaxfair has no record of writing it'}; "
                    "move it, or use another --out",
                )

    def write(self, files: Mapping[str, bytes]) -> None:
        """Writes `files`, by name and in order, or none if one would replace a user's."""
        self.require_replaceable(files)
        self.path.mkdir(parents=True, exist_ok=True)
        manifest = self.manifest()
        for name, content in files.items():
            before = [file_hash(self.path / name)] if (self.path / name).exists() else []
            manifest[name] = [*before, hashlib.sha256(content).hexdigest()]
        self._save(manifest)
        for name, content in files.items():
            write_atomically(self.path / name, content)

    def record_as_whole(self) -> None:
        """Lists every file of a local folder that jaxfair has just filled."""
        names = files_in(Path(self.path))
        self._save({WHOLE: names, **{name: [file_hash(self.path / name)] for name in names}})

    def _save(self, manifest: Manifest) -> None:
        write_atomically(self.path / MANIFEST, json.dumps(manifest, indent=1) + "\n")


def files_in(folder: Path) -> list[str]:
    """The relative paths of the files and links under `folder`, but for its manifest."""
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted({path.relative_to(folder).as_posix() for path in paths} - {MANIFEST})


def file_hash(path: epath.Path | Path) -> str:
    """The SHA-256 of a file of any size, which may be in a bucket."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(2**24):
            digest.update(block)
    return digest.hexdigest()


def without_outputs(files: Iterable[Path]) -> list[Path]:
    """`files`, less those of runs, results and exports, so that `--out` may lie in a corpus."""
    written = cache(_written_in)
    return [
        file
        for file in files
        if all(written(folder).isdisjoint([file, *file.parents]) for folder in file.parents)
    ]


def _written_in(folder: Path) -> set[Path]:
    names = [name for name, hashes in OutputFolder(folder).manifest().items() if hashes]
    if read_mapping(folder / "run.json").keys() >= {"format_version", "config", "sha256"}:
        names += [*RUN_FILES, "tensorboard"]
    if exported := read_mapping(folder / EXPORT_LIST).get("files"):
        names += [EXPORT_LIST, *exported]
    return {folder / name for name in names if name != WHOLE}


def read_mapping(path: epath.Path | Path) -> dict[str, Any]:
    """The JSON object in a file; empty if there is none."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
