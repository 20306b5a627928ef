"""The body of a process that `processes.py` forks: one jaxfair command, and a fault to meet."""

import atexit
import gc
import os
import re
import resource
import runpy
import sys
from signal import SIGINT, default_int_handler
from signal import signal as set_handler

import jax


def run(argv, environment, outputs, devices, fault):
    set_handler(SIGINT, default_int_handler)  # A shell's background job inherits it ignored.
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    # JAX read its environment when the server imported it.
    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_num_cpu_devices", devices)
    jax.config.update("jax_numpy_rank_promotion", "raise")
    jax.config.update("jax_compilation_cache_dir", environment["JAX_COMPILATION_CACHE_DIR"])
    jax.config.update("jax_persistent_cache_min_compile_time_secs", 0.02)
    jax.config.update("jax_traceback_in_locations_limit", 0)
    gc.freeze()  # A collection would visit, and so copy, all that the server imported.
    if fault:
        lie_in_wait(**fault)
    sys.argv = ["jaxfair", *argv]
    try:
        runpy.run_module("jaxfair", run_name="__main__")
    finally:
        atexit._run_exitfuncs()  # A forked process would skip JAX's farewell to the other hosts.


def lie_in_wait(event, path, count=1, signal=None, file_size=None):
    """Strikes just before the `count`th audit `event` whose first argument matches `path`."""

    def on_event(name, arguments):
        nonlocal count
        if name == event and re.search(path, str(arguments[0])):
            count -= 1
            if count == 0 and signal:
                os.kill(os.getpid(), signal)
            elif count == 0:
                resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))

    sys.addaudithook(on_event)


if __name__ == "child":
    run(**globals()["job"])
