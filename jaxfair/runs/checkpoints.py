"""Orbax checkpoints. Each is a flat mapping of whole arrays, so any set of devices can resume."""

import errno
import logging
import tempfile
import uuid
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

import jax
import numpy as np
from etils import epath

from jaxfair.errors import require
from jaxfair.lm.devices.mesh import on_any_host
from jaxfair.lm.devices.sharding import to_host
from jaxfair.runs.folder import hash_arrays, is_writer

Tree = TypeVar("Tree")
Arrays = dict[str, np.ndarray]

logger = logging.getLogger(__name__)


def _name(path: Any) -> str:
    return jax.tree_util.keystr(path, simple=True, separator="-")


def named_arrays(tree: Any) -> Arrays:
    """The leaves of `tree` on the host, named by their paths."""
    return {_name(path): leaf for path, leaf in jax.tree.leaves_with_path(to_host(tree))}


def fill(tree: Tree, arrays: Mapping[str, np.ndarray]) -> Tree:
    """`tree` with the values that `named_arrays` took from a tree of the same shape."""

    def find(path: Any, leaf: Any) -> np.ndarray:
        name = _name(path)
        require(
            name in arrays and arrays[name].shape == leaf.shape,
            f"the checkpoint has no '{name}' of shape {leaf.shape}; it belongs to another run",
        )
        return arrays[name]

    return jax.tree.map_with_path(find, tree)


def _reason(error: Exception) -> str:
    """The error's message, without the pages of detail that TensorStore adds."""
    return str(error).strip().partition("\n")[0].partition(" [")[0]


def _load(path: epath.Path) -> Arrays:
    import orbax.checkpoint.experimental.v1 as orbax

    arrays = {name: np.asarray(value) for name, value in orbax.load(path).items()}
    checksum = arrays.pop("sha256").tobytes().hex()
    require(checksum == hash_arrays(arrays), "its checksum is wrong")
    return arrays


def _copy(source: epath.Path, target: epath.Path) -> None:
    target.mkdir()
    for child in source.iterdir():
        if child.is_dir():
            _copy(child, target / child.name)
            continue
        try:
            (target / child.name).write_bytes(child.read_bytes())
        except Exception as error:  # An object store's client has errors of its own.
            raise OSError(errno.EIO, _reason(error)) from error


def _machine_fault(error: BaseException | None) -> BaseException | None:
    """Among `error` and its causes, one that says nothing of a checkpoint's content."""
    while error:
        is_absent = isinstance(error, FileNotFoundError | NotADirectoryError | IsADirectoryError)
        if isinstance(error, OSError | ImportError | MemoryError) and not is_absent:
            return error
        error = error.__cause__
    return None


class Checkpoints:
    """A folder of checkpoints, each named by its step."""

    def __init__(self, path: epath.Path) -> None:
        self._path = path

    def steps(self) -> list[int]:
        children = self._path.iterdir() if self._path.exists() else ()
        return sorted(int(child.name) for child in children if child.name.isdecimal())

    def save(self, step: int, arrays: Arrays, keep: int | None) -> None:
        """Saves `arrays`, and only then tidies the folder."""
        import orbax.checkpoint.experimental.v1 as orbax

        checksum = np.frombuffer(bytes.fromhex(hash_arrays(arrays)), np.uint8)
        try:
            orbax.save(self._path / str(step), {**arrays, "sha256": checksum})
        except Exception as error:  # TensorStore reports a full disk as a ValueError.
            reason = _reason(error)
            raise OSError(
                f"cannot save step {step} in {self._path} ({reason}); earlier checkpoints are "
                "intact, so make room and run the same command again"
            ) from error
        self.tidy(keep)

    def tidy(self, keep: int | None) -> None:
        """Removes all but the latest `keep` checkpoints, and what a crash left half done."""
        if not is_writer() or not self._path.exists():
            return
        for old in self.steps()[:-keep] if keep else ():
            # Renamed first, so that a crash cannot leave half a checkpoint under a step's name.
            self._set_aside(old, "old")
        for child in list(self._path.iterdir()):
            if child.suffix.startswith((".old-", ".orbax-checkpoint-tmp")):
                child.rmtree()

    def load(self, step: int) -> Arrays:
        """The arrays that were saved at `step`."""
        return _load(self._path / str(step))

    def latest(self) -> tuple[int, Arrays] | None:
        """The latest sound checkpoint. Damaged ones after it are renamed, never deleted.

        One that cannot be read is not thereby damaged: that raises `OSError`, and renames nothing.
        """
        for step in reversed(self.steps()):
            arrays, damage, fault = None, "another host cannot decode it", None
            try:
                arrays = self._load_or_copy(step)
            except Exception as error:  # Damage surfaces as almost any error.
                damage, fault = _reason(error), _machine_fault(error)
            if on_any_host(fault is not None):
                raise OSError(
                    f"cannot read checkpoint {step} in {self._path} ({fault or 'on some host'}); "
                    "nothing was changed, so run the same command again when it can be read"
                ) from fault
            if not on_any_host(arrays is None) and arrays is not None:
                return step, arrays
            logger.warning("checkpoint %d is damaged (%s); falling back", step, damage)
            if is_writer():
                self._set_aside(step, "damaged")
        return None

    def _load_or_copy(self, step: int) -> Arrays:
        """Orbax reports bad storage and bad bytes alike. A plain copy fails only for the first."""
        with suppress(Exception):
            return self.load(step)
        with tempfile.TemporaryDirectory() as scratch:
            _copy(self._path / str(step), copy := epath.Path(scratch) / str(step))
            return _load(copy)

    def _set_aside(self, step: int, label: str) -> None:
        (self._path / str(step)).rename(self._path / f"{step}.{label}-{uuid.uuid4().hex[:8]}")
