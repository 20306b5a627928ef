"""Joins the hosts of a job and lays out their devices. Nothing else asks JAX about either."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jax.sharding import Mesh

from jaxfair.errors import UserError, require
from jaxfair.io.storage import cache_dir
from jaxfair.lm.devices.sharding import data_mesh, model_shards

logger = logging.getLogger(__name__)

_NVIDIA_DRIVER = Path("/dev/nvidiactl")
# The share of a GPU that JAX may use, where its own default is 0.75. CUDA and NCCL need the rest.
_POOL = "0.9"
# JAX refuses to start if both are set.
_POOL_VARIABLES = ("XLA_CLIENT_MEM_FRACTION", "XLA_PYTHON_CLIENT_MEM_FRACTION")


@dataclass(frozen=True)
class DevicesConfig:
    # Use only this many of a single host's devices. By default all are used.
    count: int | None = None
    # Join the other hosts of a TPU pod, or of a Slurm or Open MPI job, as JAX detects them.
    distributed: bool = False
    # Or join by hand: HOST:PORT of process 0, with `processes` and `process_id`.
    coordinator: str | None = None
    # The number of processes in the job.
    processes: int | None = None
    # This process's number, from 0.
    process_id: int | None = None
    # Split each copy of the weights over this many devices. Batches are split over the copies.
    model_shards: int = 1

    def __post_init__(self) -> None:
        require(self.count is None or self.count > 0, "devices.count must be positive")
        require(self.model_shards > 0, "devices.model_shards must be positive")
        by_hand = [self.coordinator, self.processes, self.process_id]
        require(
            by_hand.count(None) in (0, 3),
            "devices.coordinator, devices.processes and devices.process_id go together",
        )
        require(
            self.coordinator is None or self.coordinator.rpartition(":")[2].isdecimal(),
            f"devices.coordinator must be HOST:PORT, not '{self.coordinator}'",
        )
        if self.processes is not None and self.process_id is not None:
            require(
                0 <= self.process_id < self.processes,
                "devices.process_id must be from 0 to devices.processes - 1",
            )


def start_devices(config: DevicesConfig, precision: str) -> Mesh:
    """Finds the devices and says which they are."""
    mesh = find_devices(config)
    announce_devices(mesh, precision)
    return mesh


def find_devices(config: DevicesConfig) -> Mesh:
    """The mesh to run on. Call it before anything else touches a device."""
    _keep_cpu_backend()
    if _NVIDIA_DRIVER.exists() and not any(map(os.environ.get, _POOL_VARIABLES)):
        os.environ[_POOL_VARIABLES[0]] = _POOL
    if (config.distributed or config.coordinator) and not jax.distributed.is_initialized():
        _join(config)
    if jax.process_index():
        logging.getLogger("jaxfair").setLevel(logging.ERROR)
    devices = jax.devices()
    if config.count:
        require(jax.process_count() == 1, "devices.count cannot be used with several hosts")
        require(
            config.count <= len(devices),
            f"devices.count is {config.count}, but JAX sees {len(devices)}",
        )
        devices = devices[: config.count]
    if devices[0].platform == "cpu" and _NVIDIA_DRIVER.exists():
        logger.warning(
            "this machine has an NVIDIA GPU, but JAX is running on the CPU; install the cuda12 or "
            "cuda13 extra, and check JAX_PLATFORMS and CUDA_VISIBLE_DEVICES"
        )
    require(
        len(devices) % config.model_shards == 0,
        f"devices.model_shards is {config.model_shards}, which does not divide the "
        f"{len(devices)} device(s) in use",
    )
    return data_mesh(devices, config.model_shards)


@contextmanager
def float64_on_cpu() -> Iterator[None]:
    """Computes in float64, and on the CPU, since a TPU has none."""
    _keep_cpu_backend()
    with jax.enable_x64(), jax.default_device(jax.local_devices(backend="cpu")[0]):
        yield


def cpu_mesh() -> Mesh:
    """One device of this host's CPU, whatever else there is."""
    _keep_cpu_backend()
    return data_mesh(jax.local_devices(backend="cpu")[:1])


def describe_devices(mesh: Mesh) -> str:
    """Such as "8 × cpu"."""
    return f"{mesh.size} × {mesh.devices.flat[0].device_kind}"


def announce_devices(mesh: Mesh, precision: str) -> None:
    """Logs what the work runs on."""
    devices = describe_devices(mesh)
    if (shards := model_shards(mesh)) > 1:
        devices += f", with the weights in {shards} shards,"
    logger.info("devices: %s on %d host(s); precision: %s", devices, host_count(), precision)


def device_memory(mesh: Mesh) -> int:
    """The bytes that JAX may use on a device, or 0 for a CPU."""
    return (mesh.local_devices[0].memory_stats() or {}).get("bytes_limit", 0)


def peak_device_memory(mesh: Mesh) -> int:
    """The most bytes that a device has held, or 0 for a CPU."""
    return (mesh.local_devices[0].memory_stats() or {}).get("peak_bytes_in_use", 0)


def host_memory() -> int:
    """The bytes that this host holds, or 0 where the system does not say."""
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") if hasattr(os, "sysconf") else 0


def host_count() -> int:
    """The number of processes in the job."""
    return jax.process_count()


def host_index() -> int:
    """This process's number, from 0."""
    return jax.process_index()


def is_writer() -> bool:
    """Whether this process writes logs and reports. Of several hosts, only the first does."""
    return host_index() == 0


def on_any_host(flags: Any) -> np.ndarray:
    """The elementwise OR of `flags` over hosts, so that all of them take the same branch."""
    if host_count() == 1:
        return np.asarray(flags, bool)
    from jax.experimental import multihost_utils

    return multihost_utils.process_allgather(np.asarray(flags, bool)).any(axis=0)


def wait_for_hosts() -> None:
    """Returns once every host has come this far."""
    on_any_host(False)


def _keep_cpu_backend() -> None:
    """`JAX_PLATFORMS=cuda` would leave no CPU for callbacks and float64. It stays the default."""
    if (platforms := jax.config.values["jax_platforms"]) and "cpu" not in platforms.split(","):
        jax.config.update("jax_platforms", f"{platforms},cpu")


def _has_its_gpus_to_itself() -> bool:
    """Whether this task is alone on its node, or has been given one GPU of its own."""
    told = os.environ.get
    tasks, nodes = told("SLURM_NTASKS"), told("SLURM_STEP_NUM_NODES")
    alone = told("OMPI_COMM_WORLD_LOCAL_SIZE", "1" if tasks and tasks == nodes else "") == "1"
    return alone or "," not in (told("CUDA_VISIBLE_DEVICES") or ",")


def _join(config: DevicesConfig) -> None:
    # That service would take SIGTERM for itself, and only a training loop could ask it why.
    jax.config.update("jax_enable_preemption_service", False)
    # Process 0 alone writes this cache. If it skipped a compilation that the others then tuned
    # together, they would wait for it for ever. A cache that the user names is taken to be shared.
    if jax.config.values["jax_compilation_cache_dir"] == str(cache_dir() / "compiled"):
        jax.config.update("jax_enable_compilation_cache", False)
    try:
        if config.coordinator is None:
            # JAX would give task i of a node GPU i and no other. No ids at all leave it every one.
            whole = _has_its_gpus_to_itself() and "JAX_LOCAL_DEVICE_IDS" not in os.environ
            jax.distributed.initialize(local_device_ids=[] if whole else None)
        else:
            on_loopback = config.coordinator.startswith(("127.", "localhost:"))
            jax.distributed.initialize(
                config.coordinator,
                config.processes,
                config.process_id,
                cluster_detection_method="deactivate",
                coordinator_bind_address=config.coordinator if on_loopback else None,
            )
    except (ValueError, RuntimeError) as error:
        raise UserError(
            f"cannot join the other hosts ({error}); outside a TPU pod, Slurm or Open MPI, give "
            "devices.coordinator, devices.processes and devices.process_id"
        ) from error
