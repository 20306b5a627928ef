"""The authors' code in JAX against its PyTorch twin, and the twin against the paper's text."""

import copy
from dataclasses import replace

import numpy as np
import pytest
import torch

from jaxfair.cli.main import main
from jaxfair.pytorch import paper, released
from jaxfair.pytorch.compare import compare
from jaxfair.pytorch.record import record
from jaxfair.pytorch.replay import replay
from tests.lm import peers

AS_IN_THE_TEXT = {
    "method.target": "polarity",
    "method.position": "drawn",
    "method.stale_targets": False,
    "method.balance_groups": False,
    "method.separate_steps": False,
    "method.score_end": False,
    "method.distillation_weight": 2,
    "method.weights": {"ratio": "sentence", "temperature": 1, "normalise": "batch"},
    "method.weights.negatives": True,
    "method.weights.gradient": True,
    "method.critic": {"family": "classifier", "own_batches": False, "steps": 1},
}


@pytest.fixture(scope="module")
def small(tiny_config):
    return {
        "model.name": tiny_config.model.name,
        "data.corpus": tiny_config.data.corpus[0],
        "devices.count": 1,
        "layer.width": 8,
        "train.batch_size": 2,
        "train.learning_rate": 1e-3,
        "method.critic.steps": 2,
    }


def test_the_command_compares_the_shipped_config_on_two_devices(small, capsys):
    flags = [f"--{name}={x}" for name, x in (small | {"devices.count": 2}).items()]
    assert main(["crosscheck", "--config", "paper-released", "--dtype", "float64", *flags]) == 0
    names = {line.split()[0] for line in capsys.readouterr().out.splitlines()}
    assert names >= {"weights", "gradient.layer_again.w1", "trained.layer.norm_scale"}
    assert "trained.critic.log_variance.dense.1.bias" in names


def test_the_texts_settings_agree_too(small):
    overrides = {name: x for name, x in small.items() if "method" not in name} | AS_IN_THE_TEXT
    trace = record("paper-released", overrides=overrides, dtype="float64")
    rows = compare(trace, replay(trace))
    assert {row.name for row in rows} == {n for n in trace.arrays if not n.startswith("input.")}
    assert max(row.error for row in rows) < 1e-10


def test_paired_targets_agree_in_float32_and_are_told_from_stale_ones(small):
    trace = record("paper-released", overrides=small | {"method.stale_targets": False})
    assert [row for row in compare(trace, replay(trace)) if not row.passed] == []
    stale = {**trace.settings, "method": trace.settings["method"] | {"stale_targets": True}}
    rows = compare(trace, replay(replace(trace, settings=stale)))
    assert "gradient.layer.w2" in {row.name for row in rows if not row.passed}


def test_with_the_texts_settings_the_twin_is_algorithm_1(biased_model):
    torch.manual_seed(0)
    reference = paper.Reference(peers.theirs(biased_model).double())
    layer, critic = paper.DebiasLayer(32, 4).double(), paper.Critic(32).double()
    torch.nn.init.normal_(layer.w2, std=0.05)
    words, sentences = reference.embeddings[:9], torch.randint(99, (6, 5)).tolist()
    labels, positions = [0, 1, 1, 0], [0, 3, 1, 2]
    text = paper.Algorithm(reference, *copy.deepcopy((layer, critic)), words)
    twin = released.Algorithm(
        *(reference, layer, critic, None, None, words),
        **{"separate_steps": False, "sentence_ratio": True, "temperature": 1},
        **{"within_groups": False, "weighted_negatives": True, "stale_targets": False},
        **{"fair_weight": 1, "distillation_weight": 2},
        **{"weight_decay": 0, "critic_learning_rate": text.critic_learning_rate},
    )
    lines = [released.Line(sentences[i], labels[i], [], positions[i]) for i in range(4)]
    for _ in range(2):
        expected = text.step(paper.Batch(sentences[:4], labels, positions, *[sentences[4:]] * 2))
        values = twin.step(released.Batch([lines], lines, *[sentences[4:]] * 2))
    assert values.keys() == expected.keys()
    for name, value in expected.items():
        np.testing.assert_allclose(values[name], value, atol=1e-10, err_msg=name)
