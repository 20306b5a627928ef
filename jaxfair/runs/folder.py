"""The files of a run. None names the folder itself, so a run can be moved or copied."""

import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import filelock
import numpy as np
import safetensors.numpy
import yaml
from etils import epath

from jaxfair.errors import RETIRED, UserError, require, unknown
from jaxfair.io.outputs import RUN_FILES, read_mapping
from jaxfair.io.storage import (
    PACKAGE_DATA,
    fingerprint,
    is_remote,
    safetensors_stamp,
    write_atomically,
)
from jaxfair.lm.devices.mesh import is_writer, on_any_host
from jaxfair.runs.upgrade import FORMAT_VERSION, upgrade_run

SHIPPED_RUNS = PACKAGE_DATA / "runs"
_MODEL_FILES = ("adapter_config.json", "model*.safetensors", "pytorch_model*.bin", "*.gguf")
_REMEDY = "run its `jaxfair train` command again"

Arrays = Mapping[str, np.ndarray]
Json = Mapping[str, Any]

logger = logging.getLogger(__name__)


def absolute(path: epath.PathLike) -> epath.Path:
    """`path` with `~` and links resolved, unless it is in a bucket."""
    return epath.Path(path) if is_remote(path) else epath.Path(path).expanduser().resolve()


@contextmanager
def writing_to(path: epath.Path, lock_name: str = ".lock") -> Iterator[None]:
    """Makes the folder and keeps other processes out. The lock dies with its process.

    A mistake in the input leaves behind no new lock, and no new folder that is empty. An object
    store has neither folders nor locks.
    """
    require(not path.exists() or path.is_dir(), f"{path} is a file, not a folder")
    made = taken = new_lock = False
    with ExitStack() as held:
        if is_writer() and not is_remote(path):
            made, new_lock = not path.exists(), not (path / lock_name).exists()
            try:
                path.mkdir(parents=True, exist_ok=True)
                held.enter_context(filelock.FileLock(path / lock_name, blocking=False))
            except filelock.Timeout:
                taken = True
            except (NotADirectoryError, PermissionError) as error:
                raise UserError(
                    f"cannot write to {path} ({error.strerror}); use another --out"
                ) from error
        require(
            not on_any_host(taken),
            f"another process is writing to {path}; wait, or use another --out",
        )
        try:
            yield
        except UserError:
            if new_lock:
                (path / lock_name).unlink(missing_ok=True)
            if made and not any(path.iterdir()):
                path.rmdir()
            raise


class RunFolder:
    """`run.json` describes a run, with `config.yaml` as a copy of its config for people to reuse.

    `head.safetensors` is what it has learnt. With those, a run can be used without its checkpoints.
    """

    def __init__(self, path: epath.PathLike) -> None:
        self.path = absolute(path)
        self.checkpoints = self.path / "checkpoints"
        self.log = self.path / "log.jsonl"
        self.head = self.path / "head.safetensors"
        self.selection = self.path / "selection.json"

    @classmethod
    def locate(cls, name: epath.PathLike) -> "RunFolder":
        """The folder at the path `name` or, if no run is there, the shipped run of that name."""
        folder, shipped = cls(name), {path.name: path for path in SHIPPED_RUNS.glob("*")}
        if ("run", str(name)) in RETIRED and not folder.path.exists():
            raise unknown("run", str(name), shipped)
        return cls(shipped[str(name)]) if not folder.exists() and str(name) in shipped else folder

    @classmethod
    def find(cls, name: epath.PathLike) -> "RunFolder":
        """`locate`, for a run that must exist."""
        require((folder := cls.locate(name)).exists(), not_a_run(name))
        return folder

    def exists(self) -> bool:
        """Whether a run has been started here."""
        return (self.path / "run.json").exists()

    def require_vacant(self, model_name: str) -> None:
        """Refuses to start a run of the model `model_name` here, if that would harm anything.

        A name that leads to a run means that run, so a run must not take a model's place.
        """
        is_model = "model_type" in read_mapping(self.path / "config.json") or any(
            any(self.path.glob(pattern)) for pattern in _MODEL_FILES
        )
        require(
            not is_model and self.path != absolute(model_name),
            f"{self.path} names a model or an adapter, and a run there would take its place; "
            "use another --out",
        )
        taken = [name for name in RUN_FILES if (self.path / name).exists()]
        require(not taken, f"{self.path} is not a run, yet holds {taken}; use another --out")

    def write_description(self, config: Mapping[str, Any], record: Mapping[str, Any]) -> None:
        """Writes run.json, and config.yaml unless the user has edited that."""
        if not is_writer():
            return
        copy, before = self.path / "config.yaml", read_mapping(self.path / "run.json").get("config")
        edited = copy.exists() and copy.read_bytes() != _as_yaml(before)
        content = {"format_version": FORMAT_VERSION, "config": config, **record}
        write_atomically(self.path / "run.json", json.dumps(content, indent=1) + "\n")
        if not edited:
            write_atomically(copy, _as_yaml(config))
        elif config != before:
            logger.info("%s has been edited, so it is left alone; run.json has the config", copy)

    def record(self) -> dict[str, Any]:
        """run.json in today's format: the config, the lexicon, and hashes of model and text."""
        path = self.path / "run.json"
        try:
            content = json.loads(path.read_bytes())
        except ValueError:
            content = None
        return upgrade_run(content, path)

    def write_head(self, params: Arrays, step: int, verdict: Json | None = None) -> None:
        """Saves what the run has learnt by `step`, with a checksum and any `verdict`."""
        _write_params(
            self.head, params, {"step": step, **({"verdict": verdict} if verdict else {})}
        )

    def read_head(self) -> tuple[dict[str, np.ndarray], int]:
        """The run's result, and the step that training has reached."""
        require(self.head.exists(), f"{self.path} has not saved a trained head yet; {_REMEDY}")
        params, stamp = _read_params(self.head)
        self._require_accepted(stamp.get("verdict", {}))
        return params, stamp["step"]

    def head_step(self) -> int | None:
        """The step of the saved head, or None if it is absent or damaged."""
        return _read_if_sound(self.head)[1].get("step")

    def verdict(self) -> Json:
        """What the checks on development data made of the run; empty until they have ended.

        It has their `settings`, and the `chosen` step and scale or else any `refusal`.
        """
        return _read_if_sound(self.head)[1].get("verdict", {})

    def require_result(self) -> None:
        """Refuses a run in which no checkpoint passed the checks."""
        self._require_accepted(self.verdict())

    def _require_accepted(self, verdict: Json) -> None:
        require("refusal" not in verdict, f"{self.path} has no result: {verdict.get('refusal')}")

    def write_candidate(self, params: Arrays, step: int) -> None:
        """Keeps the unscaled parameters of a step that is checked."""
        if is_writer():
            self._candidate(step).parent.mkdir(exist_ok=True)
        _write_params(self._candidate(step), params, {"step": step})

    def read_candidate(self, step: int) -> dict[str, np.ndarray] | None:
        """What `write_candidate` kept, or None if it is absent or damaged."""
        return _read_if_sound(self._candidate(step))[0] or None

    def _candidate(self, step: int) -> epath.Path:
        return self.path / "candidates" / f"{step}.safetensors"


def _write_params(path: epath.Path, params: Arrays, stamp: Json) -> None:
    if is_writer():
        arrays = {name: np.array(value, order="C") for name, value in params.items()}
        metadata = {"jaxfair": json.dumps({**stamp, "sha256": hash_arrays(arrays)})}
        write_atomically(path, safetensors.numpy.save(arrays, metadata))


def _read_params(path: epath.Path) -> tuple[dict[str, np.ndarray], Json]:
    content = path.read_bytes()
    try:
        params = safetensors.numpy.load(content)
        stamp = safetensors_stamp(content)
        require(stamp["sha256"] == hash_arrays(params), "its checksum is wrong")
    except (safetensors.SafetensorError, KeyError, ValueError) as error:
        raise UserError(f"{path} is damaged ({error}); {_REMEDY}") from error
    return params, stamp


def _read_if_sound(path: epath.Path) -> tuple[dict[str, np.ndarray], Json]:
    try:
        return _read_params(path) if path.exists() else ({}, {})
    except UserError:
        return {}, {}


def _as_yaml(config: Any) -> bytes:
    return yaml.safe_dump(config, sort_keys=False).encode()


def not_a_run(name: epath.PathLike) -> str:
    """What to say of a `name` that should have been a run."""
    shipped = "".join(f", or {run.name}" for run in sorted(SHIPPED_RUNS.glob("*")))
    return f"{name} is not a run: give a folder that `jaxfair train` wrote{shipped}"


def hash_arrays(arrays: Mapping[str, np.ndarray]) -> str:
    """A SHA-256 of the arrays' names and bytes."""
    return fingerprint(*(part for name in sorted(arrays) for part in (name, arrays[name])))
