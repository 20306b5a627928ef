import csv
import math
import re
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

from jaxfair.cli.main import main
from jaxfair.errors import UserError
from jaxfair.lm.devices import mesh as devices
from jaxfair.lm.devices.sharding import data_mesh
from jaxfair.losses import Estimator
from jaxfair.studies.variance import Candidate, ToyConfig, ToyLanguage, load_study, replicate
from jaxfair.studies.variance.replicates import flops

EXAMPLE = Path(__file__).parents[3] / "examples" / "own_estimator.py"


def test_the_example_lowers_the_variance_and_trains(biased_model, monkeypatch, capsys):
    monkeypatch.setattr(devices, "data_mesh", lambda found, shards: data_mesh(found[:1]))
    monkeypatch.setattr(sys, "argv", [str(EXAMPLE), str(biased_model), "--steps", "2"])
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    out = capsys.readouterr().out
    papers, own = map(float, re.findall(r"gradient variance (\S+)", out))
    assert own < papers
    losses = [float(value) for value in re.findall(r"L_fair (\S+)", out)]
    assert len(losses) == 2 and all(map(math.isfinite, losses)) and any(losses)


def test_a_study_hands_over_settings_labels_and_true_lengths():
    def weights(log_ratios, *, key, labels, lengths, scale: float = 1.0):
        return scale * (labels + 10 * lengths)

    def negatives(log_q, labels, weights, *, lengths):
        return abs(weights / 2 - labels - 10 * lengths).sum() + lengths.mean()

    def first(lengths, max_length, *, labels):
        assert labels.shape == lengths.shape == (8,)
        return 0 * labels[:, None], 1.0 + 0 * labels[:, None]

    own = {"weights": weights, "negatives": negatives, "settings": {"scale": "2"}}
    listed = [{"name": "all", "positions": "all", **own}, {"positions": first, **own}]
    study = load_study({"estimators": [*listed, Candidate(name="object")]})
    toy = ToyLanguage(ToyConfig(words=3, max_length=3))
    layer = toy.layer(1.0)
    population = toy.population(layer, toy.fit_critic(layer))
    for candidate in study.estimators[:2]:
        values = replicate(population, candidate.estimator, 8, replicates=400).values
        expected = np.average(population.lengths, weights=population.chances)
        assert abs(values.mean() - expected) < 4 * values.std() / 20
    cost = flops(population, study.estimators[1].estimator, 8, "corpus")
    assert cost == flops(population, Estimator(), 8, "corpus")


MINE = """
import jax
from jaxfair.losses import Estimator

def clipped(log_ratios, labels, limit=0.0):
    return jax.nn.softmax(jax.numpy.minimum(log_ratios, limit))

def unnormalised(log_ratios):
    return jax.numpy.exp(log_ratios)

def first(lengths, max_length, key): ...
def contrast(log_q, labels, weights, lengths): ...
def nothing(): ...

whole = Estimator(weights=clipped, positions="all")
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    (tmp_path / "my_estimators.py").write_text(MINE)
    monkeypatch.syspath_prepend(tmp_path)


def test_the_command_measures_an_own_function_beside_ours(mine, tmp_path, capsys):
    flags = "--batch_sizes 8 --replicates 400 --gradient_replicates 400 --toy.scales 1"
    flags = ["variance", *flags.split(), "--toy.words", "3", "--toy.max_length", "3"]
    flags += ["--out", str(tmp_path / "out"), "--estimators", "paper"]
    assert main([*flags, "my_estimators:clipped"]) == 0
    with (tmp_path / "out" / "results.csv").open() as file:
        sizes = {x["estimator"]: float(x["effective_sample_size"]) for x in csv.DictReader(file)}
    assert list(sizes) == ["paper", "my_estimators:clipped"]
    assert sizes["paper"] < sizes["my_estimators:clipped"] < 8

    assert main([*flags, "my_estimators:unnormalised"]) == 2
    assert "weights must sum to 1" in capsys.readouterr().err


def test_a_functions_arguments_tell_what_it_replaces(mine):
    names = [f"my_estimators:{name}" for name in ("clipped", "first", "contrast", "whole")]
    weights, positions, negatives, whole = load_study(overrides={"estimators": names}).estimators
    assert [weights.weights, positions.positions, negatives.negatives] == names[:3]
    assert (whole.name, whole.positions) == (names[3], "all")
    for name, message in ("nothing", "must take"), ("absent", "cannot load"):
        with pytest.raises(UserError, match=message):
            load_study(overrides={"estimators": [f"my_estimators:{name}"]})
