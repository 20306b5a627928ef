"""What a command does to its process, and a library must not: signals, pipes and caches."""

import os
import signal
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

_ZSTD = bytes.fromhex("28b52ffd")


def report_stop(stop: BaseException) -> int:
    """Prints the one line of a stop, and returns the shell's exit code for its signal."""
    print("jaxfair: stopped; run the same command to continue", file=sys.stderr, flush=True)
    return 128 + (stop.args[0] if stop.args else signal.SIGINT)


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """Makes SIGTERM a `KeyboardInterrupt`, as Ctrl-C is, and sees that neither gets lost."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(number: int, frame: Any) -> NoReturn:
        raise KeyboardInterrupt(number)

    def on_unraisable(event: Any) -> None:
        # Python drops an exception that lands in a garbage collector's callback, and JAX has one.
        if running and isinstance(event.exc_value, KeyboardInterrupt):
            os._exit(report_stop(event.exc_value))
        # When a checkpoint fails, Orbax's other transfers end later, each with this traceback.
        if str(event.exc_value) != "Event loop is closed":
            hook(event)

    running, handler = True, signal.signal(signal.SIGTERM, interrupt)
    hook, sys.unraisablehook = sys.unraisablehook, on_unraisable
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, handler)
        running = False
        if hook is not sys.__unraisablehook__:  # Otherwise ours stays, for those late transfers.
            sys.unraisablehook = hook


def close_output() -> int:
    """Drops the output that a closed pipe left unwritten. Returns the shell's exit code."""
    with Path(os.devnull).open("wb") as nowhere:
        for stream in sys.stdout, sys.stderr:
            os.dup2(nowhere.fileno(), stream.fileno())
    return 128 + 13  # SIGPIPE, which Windows has no name for.


def keep_compiled_programs() -> None:
    """Turns on JAX's compilation cache, unless the user has. It must precede `import jax`."""
    from jaxfair.io.storage import cache_dir

    os.environ.setdefault("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0.1")
    with suppress(OSError):  # A command that needs no cache can run from a read-only home.
        if "JAX_COMPILATION_CACHE_DIR" not in os.environ:
            os.environ["JAX_COMPILATION_CACHE_DIR"] = str(cache_dir("compiled"))
        _drop_damaged_programs(Path(os.environ["JAX_COMPILATION_CACHE_DIR"]))


def _drop_damaged_programs(folder: Path) -> None:
    """Checks the entries that were written since the last check.

    JAX writes an entry in place and never replaces one. It would warn of one that a kill or a full
    disk cut short, and compile that program again, in every later run.
    """
    stamp = folder / ".checked"
    since = stamp.stat().st_mtime if stamp.exists() else 0
    stamp.touch()
    for entry in folder.glob("*-cache"):
        if entry.stat().st_mtime >= since and not _is_whole(entry.read_bytes()):
            entry.unlink()


def _is_whole(program: bytes) -> bool:
    """JAX compresses with zlib, or with zstd if it can; those entries are left to its own check."""
    with suppress(zlib.error):
        return program.startswith(_ZSTD) or bool(zlib.decompress(program))
    return False


def leave_torch_unloaded() -> None:
    """transformers imports torch if it is installed, which takes seconds. It looks only once."""
    if "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            from transformers.utils import is_torch_available

            is_torch_available()
        finally:
            del sys.modules["torch"]
