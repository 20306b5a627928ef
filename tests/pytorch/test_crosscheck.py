import json
import shutil
import sys

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from jaxfair.cli.main import main
from jaxfair.lm import trainable
from jaxfair.lm.networks.gpt2 import GPT2
from jaxfair.losses import estimator
from jaxfair.pytorch import paper
from jaxfair.pytorch import record as recording
from jaxfair.pytorch.compare import compare
from jaxfair.pytorch.record import record
from jaxfair.pytorch.replay import replay
from jaxfair.pytorch.trace import Trace
from jaxfair.runs.folder import RunFolder
from tests.lm import peers

FORWARD = {"features", "states", "reference_log_probs", "debiased_log_probs", "log_ratios"}


@pytest.fixture(scope="module")
def trace(tiny_config):
    return record(tiny_config)


def failures(trace):
    return {row.name for row in compare(trace, replay(trace)) if not row.passed}


def command(capsys, *arguments):
    """The exit status, the names in the table, and stderr."""
    status = main(["crosscheck", *map(str, arguments)])
    out, err = capsys.readouterr()
    return status, {line.split()[0] for line in out.splitlines() if line.endswith("  ok")}, err


def test_every_quantity_agrees_in_float32(trace):
    rows = compare(trace, replay(trace))
    assert {row.name for row in rows} == {n for n in trace.arrays if not n.startswith("input.")}
    assert [row for row in rows if not row.passed] == []
    # The case is not trivial: m is far from uniform, and training moves D.
    assert trace.arrays["weights"].max() > 2 * trace.arrays["weights"].min()
    assert np.abs(trace.arrays["trained.layer.w2"] - trace.arrays["input.layer.w2"]).max() > 5e-3


def test_every_option_agrees_in_float64_on_two_devices(tiny_config):
    options = {
        "devices.count": 2,
        "layer.activation": "gelu",
        "layer.bias": True,
        "method.fair_weight": 3,
        "method.lm_weight": 0.5,
        "method.distillation": "vocabulary",
        "method.estimator.weight_gradient": True,
        "method.estimator.weights": "tempered",
        "method.critic.hidden": [32, 5],
        "method.critic.steps": 2,
    }
    trace = record(tiny_config, overrides=options, dtype="float64")
    assert max(row.error for row in compare(trace, replay(trace))) < 1e-10


def test_a_shifted_mask_is_caught(tiny_config, monkeypatch):
    def shifted(tokens, lengths, sound=trainable.next_tokens):
        targets, mask = sound(tokens, lengths)
        return targets, jnp.roll(mask, 1, axis=1)

    monkeypatch.setattr(trainable, "next_tokens", shifted)
    # A new function, so that the sound program is neither reused nor replaced.
    scores = recording._scores.__wrapped__
    monkeypatch.setattr(recording, "_scores", jax.jit(lambda *inputs: scores(*inputs)))
    failed = failures(record(tiny_config, overrides={"method.name": "cda"}))
    assert failed == FORWARD - {"features", "states"}


def test_weights_normalised_on_each_shard_are_caught(tiny_config, monkeypatch):
    def per_shard(log_ratios):
        return jax.nn.softmax(log_ratios.reshape(2, -1)).reshape(-1) / 2

    monkeypatch.setattr(estimator, "importance_weights", per_shard)
    # The learning rate is compiled in, so one of its own keeps the faulty step from being shared.
    failed = failures(record(tiny_config, overrides={"train.learning_rate": 1.001e-3}))
    assert failed >= {"weights", "gradient.critic.dense.0.weight", "gradient.layer.w2"}
    assert not failed & {*FORWARD, "loss_lm", "loss_distillation"}


def test_a_transposed_matrix_is_caught(tiny_config, monkeypatch):
    def transposed(self, read, sound=GPT2.import_weights):
        params = sound(self, read)
        params["h.0.attn.c_proj"]["kernel"] = params["h.0.attn.c_proj"]["kernel"].T
        return params

    monkeypatch.setattr(GPT2, "import_weights", transposed)
    assert failures(record(tiny_config, overrides={"method.name": "cda"})) >= FORWARD


def test_the_slip_in_equation_9_is_caught(trace, monkeypatch):
    def as_printed(log_q, labels, m):
        positive = log_q[range(len(labels)), labels]
        return m @ (positive - m @ positive)

    monkeypatch.setattr(paper, "fair_loss", as_printed)
    assert failures(trace) >= {"gradient.layer.w1", "trained.layer.w1"}


def test_another_optimiser_is_caught_in_the_parameters_alone(trace, monkeypatch):
    adam = paper.torch.optim.Adam
    monkeypatch.setattr(paper.torch.optim, "Adam", lambda *x: adam(*x, betas=(0.5, 0.9)))
    failed = failures(trace)
    assert {"trained.layer.w2", "trained.critic.dense.0.weight"} <= failed
    assert not failed & {*FORWARD, "weights", "loss_lm", "gradient.critic.dense.0.weight"}


def test_a_run_is_checked_from_its_own_layer(tiny_run, tmp_path, capsys):
    flags = "--run", tiny_run, "--devices.count", 1
    status, names, _ = command(capsys, *flags, "--dtype", "float32")
    assert status == 0 and names >= {*FORWARD, "loss_fair", "trained.layer.w2"}
    assert command(capsys, *flags, "--dump", tmp_path / "dump")[0] == 0
    dumped, head = Trace.load(tmp_path / "dump"), RunFolder(tiny_run).read_head()[0]
    np.testing.assert_array_equal(dumped.arrays["input.layer.w2"], head["w2"])
    assert failures(dumped) == set()
    assert command(capsys, *flags, "--dump", tmp_path / "dump")[0] == 2
    assert command(capsys, *flags, "--layer.width", 3)[0] == 2


@pytest.mark.parametrize(
    ("method", "checked"), [("inlp", FORWARD), ("a_inlp", {"features", "reference_log_probs"})]
)
def test_another_method_is_checked_as_far_as_it_applies(
    tiny_run, tmp_path, capsys, method, checked
):
    path = shutil.copytree(tiny_run, tmp_path / "run") / "run.json"
    content = json.loads(path.read_text())
    content["config"]["method"] = {"name": method}
    path.write_text(json.dumps(content))
    flags = "--run", path.parent, "--devices.count", 1, "--dtype", "float32"
    status, names, err = command(capsys, *flags)
    assert (status, names) == (0, checked)
    assert "only the forward pass" in err


def test_a_gemma_with_its_caps_agrees(tiny_run, tmp_path, capsys):
    caps = {"attn_logit_softcapping": 1.5, "final_logit_softcapping": 3.0}
    folder = peers.write_llama(tmp_path, family="gemma2", head_dim=8, pad_token_id=None, **caps)
    flags = "--model.name", folder, "--devices.count", 1
    status, names, _ = command(capsys, "--config", tiny_run / "config.yaml", *flags)
    assert status == 0 and "trained.layer.w2" in names


@pytest.mark.parametrize(
    ("change", "status"),
    [
        pytest.param(lambda x: {"log_ratios": x}, 0, id="same"),
        pytest.param(lambda x: {"log_ratios": x + 0.01}, 1, id="off"),
        pytest.param(lambda x: {"log_ratios": x * np.nan}, 1, id="not a number"),
        pytest.param(lambda x: {"log_ratios": x[None]}, 1, id="another shape"),
        pytest.param(lambda x: {"log_ratios": x, "wieghts": x}, 2, id="misspelt"),
        pytest.param(lambda x: {"input.positions": x}, 2, id="nothing to compare"),
    ],
)
def test_your_own_tensors_are_compared_by_name(trace, tmp_path, capsys, change, status):
    trace.save(tmp_path / "dump")
    save_file(change(load_file(tmp_path / "dump")["log_ratios"]), tmp_path / "yours")
    assert command(capsys, "--compare", tmp_path / "dump", tmp_path / "yours")[0] == status
    assert command(capsys, "--compare", tmp_path / "yours", tmp_path / "dump")[0] == 2
    assert command(capsys, "--compare", tmp_path / "dump", tmp_path / "absent")[0] == 2


def test_without_torch_one_line_names_the_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "torch", None)
    status, _, err = command(capsys)
    assert status == 2 and err.count("\n") == 1 and "pip install torch" in err
