import logging
import os
from types import SimpleNamespace

import jax
import pytest

import jaxfair
from jaxfair.io.storage import cache_dir
from jaxfair.lm.devices import mesh as devices
from jaxfair.lm.devices.mesh import DevicesConfig, start_devices


@pytest.mark.parametrize("has_driver", [False, True])
def test_a_run_names_its_devices_and_an_idle_gpu(tmp_path, monkeypatch, caplog, has_driver):
    monkeypatch.setenv("XLA_CLIENT_MEM_FRACTION", "0.5")
    monkeypatch.setattr(devices, "_NVIDIA_DRIVER", tmp_path if has_driver else tmp_path / "absent")
    with caplog.at_level(logging.INFO, "jaxfair"):
        assert start_devices(DevicesConfig(), "high").size == 8
    assert "devices: 8 × cpu on 1 host(s); precision: high" in caplog.text
    assert ("has an NVIDIA GPU" in caplog.text) == has_driver


@pytest.mark.parametrize("own", [None, *devices._POOL_VARIABLES])
def test_jax_gets_nine_tenths_of_a_gpu_unless_the_user_chose(tmp_path, monkeypatch, own):
    environment = {own: "0.5"} if own else {}
    monkeypatch.setattr(devices, "_NVIDIA_DRIVER", tmp_path)
    monkeypatch.setattr(os, "environ", dict(environment))
    devices.find_devices(DevicesConfig())
    assert os.environ == (environment or {"XLA_CLIENT_MEM_FRACTION": "0.9"})


def test_a_cluster_that_jax_cannot_detect_is_refused_with_the_flags(monkeypatch):
    def initialize(local_device_ids):
        raise ValueError("coordinator_address should be defined.")

    monkeypatch.setattr(jax.distributed, "initialize", initialize)
    with pytest.raises(jaxfair.UserError, match=r"cannot join .* give devices\.coordinator"):
        start_devices(DevicesConfig(distributed=True), "highest")


@pytest.mark.parametrize(
    ("environment", "ids"),
    [
        ({"SLURM_NTASKS": "2", "SLURM_STEP_NUM_NODES": "2", "CUDA_VISIBLE_DEVICES": "0,1"}, []),
        ({"SLURM_NTASKS": "4", "SLURM_STEP_NUM_NODES": "2", "CUDA_VISIBLE_DEVICES": "0"}, []),
        ({"SLURM_NTASKS": "4", "SLURM_STEP_NUM_NODES": "2", "CUDA_VISIBLE_DEVICES": "0,1"}, None),
    ],
)
def test_a_slurm_task_keeps_all_the_gpus_that_are_its_own(monkeypatch, environment, ids):
    given = {}
    monkeypatch.setattr(jax.distributed, "initialize", lambda **options: given.update(options))
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    start_devices(DevicesConfig(distributed=True), "highest")
    assert given == {"local_device_ids": ids}


@pytest.mark.parametrize("is_named", [False, True])
def test_hosts_share_compiled_programs_only_in_a_cache_that_the_user_named(monkeypatch, is_named):
    settings = {"jax_compilation_cache_dir": "/shared" if is_named else f"{cache_dir()}/compiled"}
    config = SimpleNamespace(
        values=settings | {"jax_platforms": "cuda"}, update=settings.__setitem__
    )
    monkeypatch.setattr(jax.distributed, "initialize", lambda **options: None)
    with monkeypatch.context() as patch:
        patch.setattr(jax, "config", config)
        start_devices(DevicesConfig(distributed=True), "highest")
    assert settings.get("jax_enable_compilation_cache", True) == is_named
    assert settings["jax_platforms"] == "cuda,cpu"
