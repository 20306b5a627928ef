"""A folder of results, in which only files that jaxfair wrote are ever replaced."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from etils import epath

from jaxfair.errors import require
from jaxfair.io.outputs import MANIFEST as RESULTS_MANIFEST
from jaxfair.io.storage import write_atomically


@dataclass(frozen=True)
class ResultsFolder:
    """`looks_ours(file)` decides for a file that no manifest lists, as version 0.1 wrote none."""

    path: epath.Path
    looks_ours: Callable[[epath.Path], bool]

    def require_replaceable(self, names: Iterable[str]) -> None:
        """Raises `UserError` if one of these files exists and is not as jaxfair wrote it."""
        require(
            not self.path.exists() or self.path.is_dir(), f"{self.path} is a file, not a folder"
        )
        listed = self._manifest()
        for name in names:
            if (file := self.path / name).exists():
                ours = not file.is_dir() and (
                    _hash(file.read_bytes()) in listed[name]
                    if name in listed
                    else self.looks_ours(file)
                )
                require(
                    ours,
                    f"{file} would be replaced, and jaxfair did not write it, or it was changed "
                    "since; move it, or use another --out",
                )

    def write(self, files: Mapping[str, bytes], theirs: Iterable[str] = ()) -> None:
        """Writes the files in order, and notes that those of `theirs` are the user's."""
        self.require_replaceable(files)
        self.path.mkdir(parents=True, exist_ok=True)
        listed = {name: list[str]() for name in theirs} | self._manifest()
        for name, content in files.items():
            old = [(self.path / name).read_bytes()] if (self.path / name).exists() else []
            listed[name] = [_hash(version) for version in (*old, content)]
        write_atomically(self.path / RESULTS_MANIFEST, json.dumps(listed, indent=1) + "\n")
        for name, content in files.items():
            write_atomically(self.path / name, content)

    def _manifest(self) -> dict[str, list[str]]:
        """For each file, the hashes that it may have: before its last write, and after."""
        try:
            return dict(json.loads((self.path / RESULTS_MANIFEST).read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
