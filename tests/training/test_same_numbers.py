"""However a run is carried out, it gives the same numbers, and compiles each program once."""

import shutil
from collections import Counter
from contextlib import contextmanager

import jax
import numpy as np
import pytest

import jaxfair
from jaxfair.lm.compute.decoding import sample
from jaxfair.lm.compute.sampling import SamplingConfig, continue_prompts, sample_seeds
from jaxfair.lm.heads import REFERENCE
from jaxfair.runs.checkpoints import named_arrays
from jaxfair.runs.log import read_log
from jaxfair.training import features
from jaxfair.training.step import train_step
from tests.training.compare import assert_same_arrays, assert_same_run, final_arrays


@contextmanager
def counting_programs():
    """Counts by name each function that is traced, and each that is compiled."""
    counts = Counter()

    def listen(event, duration, fun_name=None, **details):
        if event.endswith(("jaxpr_trace_duration", "backend_compile_duration")):
            counts[fun_name] += 1

    jax.monitoring.register_event_duration_secs_listener(listen)
    try:
        yield counts
    finally:
        jax.monitoring.unregister_event_duration_listener(listen)


@pytest.mark.parametrize(
    "changes",
    [
        {"train.features": "stream", "devices.count": 3},  # They do not divide the batch of 8.
        {
            "train": {"features": "device", "steps_per_call": 3, "microbatches": 2},
            "devices.count": 2,
        },
    ],
    ids=["streamed", "on the devices, several steps a call, accumulated"],
)
def test_another_path_gives_the_same_run(tiny_config, tiny_run, tmp_path, changes):
    assert_same_run(jaxfair.train(tiny_config, tmp_path, overrides=changes), tiny_run)


def test_the_public_loop_is_the_one_that_train_runs(tiny_config, tiny_run):
    trainer = jaxfair.Trainer(tiny_config)
    state, losses = trainer.initial_state(), []
    for step in range(12):
        state, metrics = trainer.train_step(state, trainer.batch(step), trainer.key(step))
        losses.append(metrics["loss"])
    assert isinstance(state, jaxfair.TrainState)
    saved = {name: x for name, x in final_arrays(tiny_run).items() if name.startswith("state")}
    assert_same_arrays(named_arrays({"state": state}), saved)
    logged = [line["loss"] for line in read_log(tiny_run / "log.jsonl")]
    np.testing.assert_allclose(np.reshape(losses, (3, 4)).mean(1), logged, 1e-5)


def test_a_run_moves_between_4_devices_and_1_without_recompiling(tiny_config, tiny_run, tmp_path):
    def train(steps, devices):
        changes = {"train.steps": steps, "devices.count": devices, "train.steps_per_call": 1}
        with counting_programs() as counts:
            jaxfair.train(tiny_config, tmp_path, overrides=changes)
        return {name: n for name, n in counts.items() if "train_steps" in name or "monitor" in name}

    shutil.copytree(tiny_run, tmp_path, dirs_exist_ok=True)
    shutil.rmtree(tmp_path / "checkpoints" / "12")
    (tmp_path / "head.safetensors").unlink()
    train(8, devices=1)
    first = train(9, devices=4)
    assert first == dict.fromkeys(
        ["train_steps", "jit(train_steps)", "_monitor", "jit(_monitor)"], 1
    )
    assert train(10, devices=4) == train(12, devices=1) == {}

    log = tmp_path / "log.jsonl"
    assert [line["step"] for line in read_log(log)] == [4, 8, 9, 10, 12]
    lines = log.read_text().splitlines()
    log.write_text("\n".join([*lines[:2], lines[-1]]))
    assert_same_run(tmp_path, tiny_run)


def test_the_cache_and_the_sampler_compile_once_for_ragged_batches(tiny_config, monkeypatch):
    monkeypatch.setattr(features, "_BLOCK_TOKENS", 4000)
    trainer = jaxfair.Trainer(tiny_config)
    prompts = [[5] * (1 + i % 7) for i in range(11)]
    config = SamplingConfig(new_tokens=2, batch_size=2)
    with counting_programs() as counts:
        (table,) = trainer.features.tables
        seeds = sample_seeds(prompts, 1)
        assert (
            len(list(continue_prompts(trainer.model.backbone, REFERENCE, prompts, seeds, config)))
            == 3
        )
    assert [counts[name] for name in ("_table", "jit(_table)", "sample", "jit(sample)")] == [1] * 4

    rows = np.random.default_rng(0).integers(len(table), size=(40, 30))
    computed = features.ComputedFeatures(trainer.model, trainer.corpus)
    np.testing.assert_allclose(computed[rows], table[rows], atol=1e-5)


@pytest.mark.parametrize("changes", [{}, {"adapter.rank": 2, "devices.model_shards": 2}], ids=str)
def test_the_step_and_the_sampler_lower_for_accelerators(tiny_config, monkeypatch, changes):
    monkeypatch.setattr(jax, "default_backend", lambda: "gpu")  # For an accelerator's branches.
    changes = changes | {"devices.count": 2, "train.features": "stream"}
    trainer = jaxfair.Trainer(jaxfair.load_config(tiny_config, changes))
    state, batch = trainer.initial_state(), trainer.batch(0)
    platforms, examples = ("cuda", "tpu"), batch["neutral"]
    step = jax.export.export(train_step, platforms=platforms)(
        trainer.frozen, state, batch, trainer.key(0)
    )
    prompts = examples.tokens, examples.lengths, sample_seeds(range(8), 2), np.arange(3)
    sampler = jax.export.export(sample, platforms=platforms)(
        trainer.model.backbone,
        trainer.debiased_model(state).head,
        *prompts,
        np.arange(1),
        SamplingConfig().truncation(),
        steps=3,
    )
    for exported in step, sampler:
        assert (exported.platforms, exported.nr_devices) == (platforms, 2)
        assert "stablehlo.dot_general" in exported.mlir_module()
    # A CPU's products have barriers around them.
    assert "optimization_barrier" not in sampler.mlir_module()
