"""What a command does to its process, and a library must not: signals, pipes and caches."""

import logging
import os
import re
import signal
import sys
import threading
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

logger = logging.getLogger(__name__)

_CACHE_WARNING = r"Error (reading|writing) persistent compilation cache entry for '(\w+)'"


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


@contextmanager
def keeping_compiled_programs() -> Iterator[None]:
    """Turns on JAX's compilation cache, unless the user has, and mends it. Precedes `import jax`.

    JAX writes an entry in place and never replaces one. An entry that a kill or a full disk cut
    short would cost a warning and a compilation in every later run.
    """
    from jaxfair.io.storage import cache_dir

    if "JAX_COMPILATION_CACHE_DIR" not in os.environ:
        with suppress(OSError):  # A command that needs no cache can run from a read-only home.
            os.environ["JAX_COMPILATION_CACHE_DIR"] = str(cache_dir("compiled"))
    os.environ.setdefault("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0.1")
    show = warnings.showwarning

    def mend_or_show(message: Any, *details: Any) -> None:
        if not (found := re.match(_CACHE_WARNING, str(message))):
            show(message, *details)
            return
        verb, program = found.groups()
        if verb == "reading":
            logger.warning("the cached program %s is damaged; compiling it again", program)
        for entry in Path(os.environ["JAX_COMPILATION_CACHE_DIR"]).glob(f"{program}-*-cache"):
            with suppress(OSError):
                if not _is_whole(entry):
                    entry.unlink()

    with warnings.catch_warnings():
        warnings.filterwarnings("always", _CACHE_WARNING)
        warnings.showwarning = mend_or_show  # type: ignore[assignment]
        yield


def _is_whole(entry: Path) -> bool:
    """Where JAX compresses with zstd and not zlib, every entry of the program is made again."""
    try:
        zlib.decompress(entry.read_bytes())
    except zlib.error:
        return False
    return True


def leave_torch_unloaded() -> None:
    """transformers imports torch if it is installed, which takes seconds. It looks only once."""
    if "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            from transformers.utils import is_torch_available

            is_torch_available()
        finally:
            del sys.modules["torch"]
