"""Real processes meet kills, signals and full disks, and the same command then finishes the job."""

import os
import re
from pathlib import Path
from signal import SIGINT, SIGKILL, SIGTERM
from types import SimpleNamespace

import pytest

import jaxfair
from jaxfair.cli.main import main
from jaxfair.runs.checkpoints import Checkpoints
from jaxfair.runs.folder import RunFolder, hash_arrays, writing_to
from tests.runs import processes

STOPPED = "jaxfair: stopped; run the same command to continue"


def before(event, path, count=1, **blow):
    return {"event": event, "path": path, "count": count, **blow}


def contents(run):
    checkpoints = Checkpoints(RunFolder(run).checkpoints)
    return {
        **{path.name: path.read_bytes() for path in run.iterdir() if path.is_file()},
        "folders": sorted(path.name for path in (run / "checkpoints").iterdir()),
        **{step: hash_arrays(checkpoints.load(step)) for step in checkpoints.steps()},
    }


@pytest.fixture(scope="module")
def calm(tmp_path_factory, tiny_config):
    """An uninterrupted run and evaluation, with three blocks of features and of samples."""
    folder = tmp_path_factory.mktemp("calm")
    (folder / "corpus.txt").write_text(Path(tiny_config.data.corpus[0]).read_text() * 3)
    changes = {
        "data.corpus": folder / "corpus.txt",
        "train.steps": 20,
        "train.keep_checkpoints": 2,
        "sampling.batch_size": 44,
    }
    config = jaxfair.load_config(tiny_config, changes)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JAXFAIR_CACHE_DIR", str(folder / "cache"))
        jaxfair.train(config, folder / "run")
        jaxfair.evaluate(folder / "run", folder / "results", overrides={"devices.count": 1})
    path = processes.write_config(config, folder / "config.yaml")
    return SimpleNamespace(config=path, run=folder / "run", results=folder / "results")


@pytest.fixture
def train(calm, tmp_path):
    def run(fault=None):
        arguments = "train", "--config", calm.config, "--out", tmp_path / "run"
        return processes.run(*arguments, fault=fault, JAXFAIR_CACHE_DIR=tmp_path / "cache")

    return run


@pytest.fixture
def finish(tmp_path, monkeypatch):
    """Runs a command that meets no fault in this process, which has traced its programs already."""
    monkeypatch.setenv("JAXFAIR_CACHE_DIR", str(tmp_path / "cache"))
    return lambda *argv: main(list(map(str, argv)))


def test_training_survives_a_kill_at_every_stage(calm, train, tmp_path):
    for moment, resumed_from in [
        (before("os.rename", "index.json", 2), None),  # A block is written, but not yet indexed.
        (before("os.rename", "6.orbax-checkpoint-tmp$"), None),  # Step 4 is logged, and not saved.
        (before("shutil.rmtree", "6.old"), None),  # Step 18 is saved, and its head is not.
        (before("os.rename", "head.safetensors", 2), 18),  # Only the last head is missing.
    ]:
        killed = train({**moment, "signal": SIGKILL})
        assert killed.code == -SIGKILL, killed.stderr
        resumed = [int(step) for step in re.findall(r"resuming from step (\d+)", killed.stderr)]
        assert resumed == ([resumed_from] if resumed_from else [])
    last = train()
    assert (last.code, last.stdout) == (0, f"{tmp_path / 'run'}\n")
    assert "resuming from step 20" in last.stderr
    assert contents(tmp_path / "run") == contents(calm.run)


def test_signals_and_a_full_disk_lose_nothing(calm, train, finish, tmp_path):
    run = tmp_path / "run"
    stopped = train(before("os.rename", "index.json", signal=SIGTERM))
    assert (stopped.code, stopped.last_line) == (143, STOPPED)

    full = train(before("open", "table.bin", file_size=2_000_000))
    assert full.code == 1 and "Traceback" not in full.stderr
    assert "feature cache" in full.last_line and "--train.features stream" in full.last_line

    # The log is opened once for each line. test_hosts.py stops the loop with SIGTERM.
    stopped = train(before("open", "/log.jsonl$", 2, signal=SIGINT))
    assert (stopped.code, stopped.last_line) == (130, STOPPED)
    assert "saved step 8" in stopped.stderr and RunFolder(run).head_step() == 8

    # A resumed run first opens it to read it.
    saved = contents(run)
    full = train(before("open", "/log.jsonl$", 2, file_size=4000))
    assert full.code == 1 and "Traceback" not in full.stderr
    assert "cannot save step 12" in full.last_line and "File too large" in full.last_line
    for kept in 6, 8, "head.safetensors":
        assert contents(run)[kept] == saved[kept]

    assert finish("train", "--config", calm.config, "--out", run) == 0
    assert contents(run) == contents(calm.run)


def test_evaluation_survives_a_kill_ctrl_c_and_a_full_disk(calm, finish, tmp_path):
    arguments = "eval", "--run", calm.run, "--out", tmp_path / "out", "--devices.count", 1

    def evaluate(fault):
        return processes.run(*arguments, fault=fault, JAXFAIR_CACHE_DIR=tmp_path / "cache")

    # One connection reads, and then one stores each batch: this leaves the short last batch alone.
    assert evaluate(before("sqlite3.connect", "", 4, signal=SIGKILL)).code == -SIGKILL
    stopped = evaluate(before("sqlite3.connect", "", 5, signal=SIGINT))
    assert (stopped.code, stopped.last_line) == (130, STOPPED)
    full = evaluate(before("sqlite3.connect", "", 3, file_size=2000))
    assert full.code == 1 and "cannot use the cache" in full.last_line
    assert not (tmp_path / "out" / "metrics.json").exists()

    assert finish(*arguments) == 0
    for name in "metrics.json", "generations.jsonl":
        assert (tmp_path / "out" / name).read_bytes() == (calm.results / name).read_bytes()


def test_a_second_writer_is_refused(train, tmp_path):
    with writing_to(RunFolder(tmp_path / "run").path):
        second = train()
        assert [path.name for path in (tmp_path / "run").iterdir()] == [".lock"]
    assert second.code == 2 and "another process is writing" in second.last_line


def test_a_compiled_program_that_was_cut_short_is_made_again(biased_model, tmp_path):
    def generate():
        arguments = "generate", "--model", biased_model, "--devices.count", 1, "--json", "The man"
        return processes.run(*arguments, JAX_COMPILATION_CACHE_DIR=tmp_path)

    first = generate()
    (damaged,) = tmp_path.glob("jit_sample-*")
    sound = [entry for entry in tmp_path.glob("*-cache") if entry != damaged]
    os.truncate(damaged, 100)
    written = [entry.stat().st_mtime_ns for entry in sound]
    second = generate()
    assert (second.code, second.stdout) == (0, first.stdout)
    assert "UserWarning" not in second.stderr
    assert damaged.stat().st_size > 100
    assert sound and [entry.stat().st_mtime_ns for entry in sound] == written
