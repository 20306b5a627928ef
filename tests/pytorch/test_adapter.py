"""The cross-check of adapters, against peft."""

import sys
from dataclasses import replace

import numpy as np
import pytest

from jaxfair.cli.main import main
from jaxfair.errors import UserError
from jaxfair.lm.adapter import AdapterConfig
from jaxfair.pytorch.compare import compare
from jaxfair.pytorch.record import record
from jaxfair.pytorch.replay import replay
from jaxfair.pytorch.trace import under
from tests import tiny
from tests.lm import peers
from tests.random_runs import random_run

# Without remat a program is much quicker to compile.
SMALL = {"adapter.rank": 2, "adapter.remat": False, "train.batch_size": 2}


@pytest.fixture(scope="module")
def two_blocks(tiny_config, tmp_path_factory):
    options = {"method.name": "cda", "model.name": tiny.write_gpt2(tmp_path_factory.mktemp("gpt2"))}
    return record(tiny_config, overrides=SMALL | options, dtype="float64")


def assert_agrees(trace):
    rows = compare(trace, replay(trace))
    assert {row.name for row in rows} == {n for n in trace.arrays if not n.startswith("input.")}
    assert max(row.error for row in rows) < 1e-10
    assert np.abs(trace.arrays["log_ratios"]).max() > 0.05
    return trace.arrays


def test_the_papers_method_agrees_with_remat_on_two_devices(tiny_config):
    options = {
        "devices.count": 2,
        "train.batch_size": 4,
        "adapter.remat": True,
        "adapter.alpha": 5,
        "adapter.layers": ["c_attn", "h.0.mlp.c_proj"],
    }
    arrays = assert_agrees(record(tiny_config, overrides=SMALL | options, dtype="float64"))
    start, end = under("input.layer", arrays), under("trained.layer", arrays)
    assert len(end) == 4 and min(np.abs(end[name] - start[name]).max() for name in end) > 5e-3


def test_the_gradient_of_l_lm_agrees_without_remat_through_two_blocks(two_blocks):
    gradient = under("gradient.layer", assert_agrees(two_blocks))
    assert len(gradient) == 16 and min(np.abs(x).max() for x in gradient.values()) > 1e-4


def test_a_wrong_scale_is_caught(two_blocks, monkeypatch):
    # peft works out the scale for itself, so it would not repeat a mistake in ours.
    monkeypatch.setattr(AdapterConfig, "scale", property(lambda _: pytest.fail("it read ours")))
    adapter = two_blocks.settings["adapter"] | {"alpha": 3}
    trace = replace(two_blocks, settings=two_blocks.settings | {"adapter": adapter})
    rows = compare(trace, replay(trace))
    assert {row.name for row in rows if row.passed} == {"features", "reference_log_probs"}
    assert {"loss_lm", "gradient.layer.h.0.attn.c_attn.lora_B"} <= {row.name for row in rows}

    monkeypatch.setitem(sys.modules, "peft", None)
    with pytest.raises(UserError, match="pip install peft"):
        replay(trace)


def test_a_llama_run_of_another_method_is_checked_up_to_the_gradient_of_l_lm(tmp_path, capsys):
    settings = {**SMALL, "adapter.alpha": 3, "method.name": "era", "devices.count": 1}
    run = random_run(tmp_path / "run", peers.write_llama(tmp_path / "model"), settings)
    assert main(["crosscheck", "--run", str(run), "--train.batch_size", "2"]) == 0
    out = capsys.readouterr().out
    # Five of the forward pass, L_LM, and A and B of seven layers.
    assert "20 of 20 quantities agree (forward pass and L_LM only)" in out
    assert "gradient.layer.layers.0.self_attn.k_proj.lora_A " in out
    assert main(["crosscheck", "--run", str(run), "--adapter.alpha", "1"]) == 2
    assert "adapter.alpha was settled" in capsys.readouterr().err
