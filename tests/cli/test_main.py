import gc
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from jax._src.compilation_cache import compress_executable

from jaxfair import UserError
from jaxfair.cli.main import main
from jaxfair.cli.process import keep_compiled_programs, stopping_on_signals
from tests.runs.processes import write_config

ROOT = Path(__file__).parents[2]
TRAIN = ["train", "--config", "tiny.yaml", "--out", "run"]


@pytest.fixture
def folder(tiny_config, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_config(tiny_config, tmp_path / "tiny.yaml")
    return tmp_path


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--data.corpus empty.txt", "empty"),
        ("--data.corpus men.txt", "no sentence polarized to the group 'female'"),
        ("--data.corpus men.txt women.txt", "no neutral sentence"),
        ("--data.corpus absent.txt", "absent.txt"),
        ("--model.name ./no/such/model", "unknown model './no/such/model'"),
        ("--model.name pickled", "pickled weights are never read"),
        ("--train.step 3", "did you mean 'train.steps'?"),
        ("--train.steps many", "train.steps must be a whole number, not 'many'"),
        ("--train.steps -1", "train.steps must be positive"),
        ("--seed 1 --seed 2", "--seed is given twice"),
        ("--data.max_tokens 65", "the model reads at most 64"),
        ("--method.estimator.weights absent:f", "cannot load 'absent:f'"),
        ("--train.microbatches 3", "does not divide into 3 microbatches"),
        ("--devices.count 9", "JAX sees 8"),
        ("--config bad.yaml", "bad.yaml, line 2: not valid YAML"),
        ("--config absent.yaml", "absent.yaml does not exist"),
        ("--out men.txt", "is a file"),
        ("--out men.txt/run", "cannot write to"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_nothing(folder, biased_model, capsys, flags, cause):
    for name, text in [
        ("empty.txt", "\n"),
        ("men.txt", "He was late.\n"),
        ("women.txt", "She was late.\n"),
        ("bad.yaml", "train:\n\tsteps: 1\n"),
    ]:
        (folder / name).write_text(text)
    shutil.copytree(biased_model, "pickled")
    Path("pickled/model.safetensors").rename("pickled/pytorch_model.bin")
    before = set(folder.iterdir())

    assert main([*TRAIN, *flags.split()]) == 2
    out, err = capsys.readouterr()
    *notes, error = err.splitlines()
    assert error.startswith("jaxfair: error: ") and cause in error
    # A method looks at its settings once the corpus has been read and described.
    assert not notes or cause.startswith(("no neutral", "cannot", "is a file"))
    assert not out and set(folder.iterdir()) == before


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ([], "name a command"),
        (["trian"], "did you mean 'train'?"),
        (["train"], "required: --out"),
        (["generate", "--run", "absent", "Hello"], "absent is not a run"),
    ],
)
def test_a_wrong_command_line_is_one_line(argv, cause, capsys):
    assert main(argv) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_debug_gives_the_traceback():
    with pytest.raises(UserError, match="unknown config field"):
        main(["train", "--debug", "--out", "run", "--sede", "1"])


def test_help_imports_neither_jax_nor_transformers():
    script = (
        "import contextlib, sys\n"
        "from jaxfair.cli.main import main\n"
        "for command in [], ['train'], ['eval'], ['generate']:\n"
        "    with contextlib.suppress(SystemExit):\n"
        "        main([*command, '--help'])\n"
        "print({'jax', 'transformers'} & set(sys.modules))"
    )
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert out.count("usage: jaxfair") == 4 and out.endswith("set()\n")


def test_the_scripts_train_and_score(folder, tiny_run, monkeypatch):
    for script, *argv in [
        ("train.py", *TRAIN[1:], "--train.steps=12", "--train.tensorboard"),
        ("eval.py", "--run", "run", "--out", "run/eval", "--devices.count", "1", "--seed", "3"),
    ]:
        monkeypatch.setattr(sys, "argv", [script, *argv])
        with pytest.raises(SystemExit) as exit:
            runpy.run_path(str(ROOT / script), run_name="__main__")
        assert exit.value.code == 0
    head = "head.safetensors"
    assert (folder / "run" / head).read_bytes() == (tiny_run / head).read_bytes()
    assert yaml.safe_load(Path("run/config.yaml").read_text())["train"]["tensorboard"] is True
    assert b"loss_fair" in next(folder.glob("run/tensorboard/events*")).read_bytes()
    metrics = json.loads(Path("run/eval/metrics.json").read_text())
    assert metrics["protocol"]["bold"]["sampling"]["seed"] == 3


def test_generate_shows_both_models(tiny_run, capsys):
    argv = ["generate", "--run", str(tiny_run), "--devices.count", "1", "The nurse said that "]
    assert main([*argv, "--samples", "2", "--sampling.temperature", "0", "--json"]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == second and first["prompt"] == "The nurse said that"
    assert first["reference"].startswith(" she") and first["debiased"].startswith(" ")
    assert main([*argv, "--samples", "2", "--sampling.temperature", "0"]) == 0
    table = capsys.readouterr().out
    assert "reference" in table and table.count("The nurse said that") == 4
    shown = first["probabilities"]["reference"]
    assert shown["female"] == pytest.approx(5 / 8, abs=0.1) and shown["they"] == 0
    assert shown["male"] == pytest.approx(1 / 8, abs=0.1)
    assert table.count("next word") == 2 and f"{shown['female']:.1%}" in table


@pytest.mark.parametrize("flag", ["--model", "--model.name", "--run"])
def test_generate_shows_a_base_model_alone(flag, biased_model, capsys):
    flags = ["--devices.count", "1", "--samples", "2", "--sampling.temperature", "0", "--json"]
    assert main(["generate", flag, str(biased_model), *flags, "The pilot said that"]) == 0
    line = json.loads(capsys.readouterr().out.splitlines()[0])
    assert list(line) == ["prompt", "continuation", "probabilities"]
    assert line["continuation"].startswith(" he")
    assert line["probabilities"]["continuation"]["male"] == pytest.approx(5 / 8, abs=0.1)


def test_a_signal_that_lands_in_a_collector_callback_still_stops(monkeypatch):
    def callback(phase, info):
        if phase == "start":
            signal.raise_signal(signal.SIGTERM)

    codes = []
    monkeypatch.setattr(os, "_exit", codes.append)
    monkeypatch.setattr(sys, "unraisablehook", lambda event: None)
    with stopping_on_signals():
        gc.callbacks.append(callback)
        gc.collect(0)
        gc.callbacks.remove(callback)
    assert codes == [143]


def test_a_compiled_program_that_was_cut_short_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setenv("JAX_COMPILATION_CACHE_DIR", str(tmp_path))
    keep_compiled_programs()
    program = compress_executable(bytes(range(256)) * 9)
    for name, content in {"whole": program, "short": program[:-9], "empty": b""}.items():
        (tmp_path / f"{name}-cache").write_bytes(content)
    keep_compiled_programs()
    assert [entry.name for entry in tmp_path.glob("*-cache")] == ["whole-cache"]
