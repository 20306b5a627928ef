"""An export appears whole or not at all, and replaces only an earlier one that nobody has changed.

It is built in `.NAME.partial-*/new` beside its folder. The earlier export then moves to `old`
there, and the new one takes its place. A lock in that folder shows whether its export is alive.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from jaxfair.errors import require
from jaxfair.io.outputs import WHOLE, OutputFolder, files_in
from jaxfair.runs.upgrade import export_manifest_from_1

_PARTIAL, _LOCK = ".partial-", "lock"


def require_replaceable(out: Path) -> None:
    """Raises `UserError` unless `out` is new, empty, or an export just as it was written."""
    folder = OutputFolder(out)
    manifest = folder.manifest()
    manifest = manifest if WHOLE in manifest else export_manifest_from_1(out)
    names = files_in(out)
    require(
        WHOLE in manifest or not names,
        f"{out} is not empty and is not an export; use another --out",
    )
    for name in names:
        require(
            name in manifest[WHOLE],
            f"{out} holds {name}, which no export wrote; move it, or use another --out",
        )
    folder.require_replaceable(names, manifest)


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """Yields a new folder, which takes the place of `out` if the block succeeds."""
    out.parent.mkdir(parents=True, exist_ok=True)
    _clear_killed_exports(out.parent)
    scratch = Path(tempfile.mkdtemp(prefix=f".{out.name}{_PARTIAL}", dir=out.parent))
    with filelock.FileLock(scratch / _LOCK):
        try:
            (new := scratch / "new").mkdir()
            yield new
            OutputFolder(new).record_as_whole()
            require_replaceable(out)
            if out.exists():
                out.rename(scratch / "old")
            new.rename(out)
        finally:
            _clear(scratch)


def _clear_killed_exports(parent: Path) -> None:
    for scratch in parent.glob(f".*{_PARTIAL}*"):
        with suppress(OSError):  # It is alive (filelock's Timeout), or it is somebody else's.
            names = {child.name for child in scratch.iterdir()}
            if names - {_LOCK} and names <= {"new", "old", _LOCK}:
                with filelock.FileLock(scratch / _LOCK, blocking=False):
                    _clear(scratch)


def _clear(scratch: Path) -> None:
    """Removes a scratch folder, after putting back an export that was moved and never replaced."""
    out = scratch.with_name(scratch.name[1:].rpartition(_PARTIAL)[0])
    if (scratch / "old").exists() and (scratch / "new").exists() and not out.exists():
        (scratch / "old").rename(out)
    shutil.rmtree(scratch, ignore_errors=True)
