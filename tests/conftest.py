import gc
import logging
import os
from pathlib import Path

import jax
import pytest

from tests import tiny

# Tiny models spend their time in the compiler, and these more than halve it. Subprocesses inherit
# them. XLA aborts on a flag that it does not know, so the second is kept to where it was tried.
_FLAGS = ["--xla_backend_optimization_level=0"]
if jax.__version_info__[:2] == (0, 10):
    _FLAGS.append("--xla_cpu_use_fusion_emitters=false")
# Each worker has a core, and threads that wait for one another would only spin on it.
_FLAGS += ["--xla_cpu_parallel_codegen_split_count=1", "--xla_llvm_disable_expensive_passes=true"]
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ["XLA_FLAGS"] = " ".join([os.environ.get("XLA_FLAGS", ""), *_FLAGS])

jax.config.update("jax_platforms", "cpu")
jax.config.update("jax_num_cpu_devices", 8)
jax.config.update("jax_numpy_rank_promotion", "raise")
jax.config.update("jax_traceback_in_locations_limit", 0)
# Tracing makes many small objects, and each full collection would visit all of torch's too.
gc.set_threshold(100_000, 20, 100)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    from tests.scheduling import FromBothEnds

    return FromBothEnds(config, log) if config.getoption("dist") == "loadfile" else None


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory, request):
    """Keeps the tests out of the user's cache. All workers and runs share compiled programs."""
    cache = tmp_path_factory.mktemp("cache")
    compiled = os.environ.get(
        "JAX_COMPILATION_CACHE_DIR", str(request.config.cache.mkdir("compiled"))
    )
    jax.config.update("jax_compilation_cache_dir", compiled)
    jax.config.update("jax_persistent_cache_min_compile_time_secs", 0.02)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JAXFAIR_CACHE_DIR", str(cache))
        patch.setenv("JAX_COMPILATION_CACHE_DIR", compiled)
        yield


@pytest.fixture(scope="module", autouse=True)
def _few_mappings():
    """Each compiled program maps memory, and XLA crashes at Linux's limit of 65,530 mappings."""
    if (maps := Path("/proc/self/maps")).exists() and maps.read_bytes().count(b"\n") > 40_000:
        jax.clear_caches()
        gc.collect()


@pytest.fixture(autouse=True)
def _plain_logger():
    """Undoes what an earlier call of the command line did to the package's logger."""
    logger = logging.getLogger("jaxfair")
    logger.handlers, logger.propagate = [], True
    logger.setLevel(logging.NOTSET)


@pytest.fixture(scope="session")
def data_dir():
    if not os.environ.get("JAXFAIR_DATA_DIR"):
        pytest.skip("needs the public data sets: set JAXFAIR_DATA_DIR")
    return Path(os.environ["JAXFAIR_DATA_DIR"])


@pytest.fixture(scope="session")
def biased_model(tmp_path_factory):
    """The folder of a tiny GPT-2 that says "she" of nurses and "he" of pilots."""
    return tiny.write_biased_gpt2(tmp_path_factory.mktemp("biased"))


@pytest.fixture(scope="session")
def tiny_config(tmp_path_factory, biased_model):
    """A `Config` that trains `biased_model` for a few steps on one device."""
    from jaxfair import load_config

    settings = tiny.write_data(tmp_path_factory.mktemp("data"))
    return load_config(settings, {"model.name": biased_model})


@pytest.fixture(scope="session")
def tiny_run(tmp_path_factory, tiny_config):
    """A finished run of `tiny_config`. Copy it before changing it."""
    from jaxfair import train

    return Path(train(tiny_config, tmp_path_factory.mktemp("run")))
