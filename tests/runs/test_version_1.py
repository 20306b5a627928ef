"""A run folder as version 1 wrote it. Every later release must pass this without remaking it."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import jaxfair
from jaxfair.cli.main import main
from jaxfair.runs.checkpoints import Checkpoints
from jaxfair.runs.folder import RunFolder
from jaxfair.runs.log import read_log

ONE_DEVICE = {"devices.count": 1}


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "v1", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_it_loads_and_gives_the_known_scores():
    known = json.loads(Path("scores.json").read_text())
    scores = jaxfair.load("run", overrides=ONE_DEVICE).score(known["texts"])
    np.testing.assert_allclose(scores, [known["debiased"], known["reference"]], atol=1e-4)
    assert np.abs(scores.debiased - scores.reference).min() > 0.01


def test_its_results_are_compared(capsys):
    assert main(["compare", "eval", "--format", "markdown"]) == 0
    table, stored = capsys.readouterr().out, json.loads(Path("eval/metrics.json").read_text())
    for name in "reference", "debiased":
        assert f"{stored[name]['perplexity']:.2f}" in table


def test_it_resumes():
    jaxfair.train("run/config.yaml", "run", overrides={**ONE_DEVICE, "train.steps": 6})
    folder = RunFolder("run")
    assert Checkpoints(folder.checkpoints).steps() == [4, 6] and folder.head_step() == 6
    resumed = read_log(folder.log)
    assert [line["step"] for line in resumed] == [2, 4, 6]

    jaxfair.train("run/config.yaml", "fresh", overrides={**ONE_DEVICE, "train.steps": 6})
    assert resumed[-1] == pytest.approx(read_log(RunFolder("fresh").log)[-1], rel=1e-4, abs=1e-6)
