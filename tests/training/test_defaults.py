"""What a run does where nothing is set: its schedule, its precision, and its devices."""

import re
from types import SimpleNamespace

import jax
import numpy as np
import pytest

from jaxfair import Trainer, load_config
from jaxfair.config.files import to_dict
from jaxfair.runs.checkpoints import named_arrays
from jaxfair.runs.folder import RunFolder
from jaxfair.training import unset
from jaxfair.training.step import train_step
from tests.training.compare import assert_same_arrays

SYMMETRY = {"name": "symmetry", "prompts": 0, "documents": 4, "document_tokens": 12}


@pytest.fixture(scope="module")
def symmetry(tiny_config):
    return load_config(tiny_config, {"method": SYMMETRY, "adapter.rank": 2, "train.batch_size": 5})


def on_devices_with_bfloat16(monkeypatch, has):
    monkeypatch.setattr(unset, "has_bfloat16", lambda mesh: has)


@pytest.mark.parametrize(
    ("changes", "end"), [({"train.steps": 30}, 30), ({"method.decay_steps": 40}, 40)]
)
def test_the_learning_rate_falls_to_a_fiftieth_at_the_last_step(symmetry, changes, end):
    changes = changes | {"method.optimizer": "adam", "method.documents": 0}
    optimizer = Trainer(load_config(symmetry, changes)).frozen.objective.optimizer()

    def update(state, _):  # Under a constant gradient, Adam's update is its rate.
        change, state = optimizer.update(np.float32(0.5), state)
        return state, -change

    rates = jax.lax.scan(update, optimizer.init(np.float32(0)), length=50)[1]
    expected = np.interp(np.arange(50), [0, end], [1e-3, 1e-3 / 50])
    np.testing.assert_allclose(rates[20:], expected[20:], rtol=1e-3)


@pytest.mark.parametrize(
    ("platform", "capability", "flags", "expected"),
    [
        ("cpu", None, "avx2 avx512f", False),
        ("cpu", None, "avx2 avx512_bf16", True),
        ("cpu", None, "amx_bf16", True),
        ("gpu", "7.5", "amx_bf16", False),
        ("gpu", "8.0", "", True),
        ("gpu", "12.0", "", True),
        ("tpu", None, "", True),
    ],
)
def test_which_devices_have_bfloat16(monkeypatch, tmp_path, platform, capability, flags, expected):
    (info := tmp_path / "cpuinfo").write_text(f"flags\t: fpu {flags}\n")
    monkeypatch.setattr(unset, "_CPU_INFO", info)
    named = {"compute_capability": capability} if capability else {}
    mesh = SimpleNamespace(local_devices=[SimpleNamespace(platform=platform, **named)])
    assert unset.has_bfloat16(mesh) is expected


@pytest.mark.parametrize("has", [False, True])
def test_the_devices_choose_symmetrys_precision_unless_it_is_set(
    symmetry, tiny_config, monkeypatch, has
):
    on_devices_with_bfloat16(monkeypatch, has)
    trainer = Trainer(symmetry)
    assert trainer.config.train.precision == ("bfloat16" if has else "highest")
    assert trainer.model.base.config.precision == trainer.config.train.precision
    assert trainer.config.model.precision == "highest"
    for config in tiny_config, load_config(symmetry, {"train.precision": "highest"}):
        assert Trainer(config).config.train.precision == "highest"
    assert load_config("symmetry-chat").train.precision is None


def test_a_run_keeps_its_precision_and_its_schedule(symmetry, monkeypatch, tmp_path):
    on_devices_with_bfloat16(monkeypatch, False)
    first = Trainer(load_config(symmetry, {"method.decay_steps": 7}))
    first.save(first.initial_state(), tmp_path, 3)
    assert RunFolder(tmp_path).record()["config"]["train"]["precision"] == "highest"

    on_devices_with_bfloat16(monkeypatch, True)
    later = Trainer(symmetry)
    assert later.restore(tmp_path)[1] == 3
    assert (later.frozen.precision, later.frozen.objective.decay_steps) == ("highest", 7)


def test_symmetry_takes_the_same_step_on_devices_that_divide_neither_batch(symmetry):
    def step(devices):
        changes = {"train.precision": "highest", "devices.count": devices}
        trainer = Trainer(load_config(symmetry, changes))
        state, terms = trainer.train_step(trainer.initial_state(), trainer.batch(0), trainer.key(0))
        # Nothing has moved yet, so the documents' terms are rounding alone.
        terms = {name: x for name, x in terms.items() if "document" not in name}
        return named_arrays({"optimizer": state.layer_optimizer, "terms": terms})

    assert_same_arrays(step(8), step(1))


@pytest.mark.parametrize("method", [SYMMETRY, {"name": "mutual_information"}], ids=["muon", "adam"])
def test_highest_reaches_every_product_of_a_step(symmetry, monkeypatch, method):
    trainer = Trainer(load_config(symmetry, {"method": method, "train.precision": "highest"}))
    arguments = trainer.frozen, trainer.initial_state(), trainer.batch(0), trainer.key(0)
    program = train_step.trace(*arguments).lower(lowering_platforms=("tpu",)).as_text()
    products = re.findall(r"stablehlo\.(?:dot|convolution).*", program)
    assert len(products) > 20
    assert [x for x in products if "precision = [HIGHEST, HIGHEST]" not in x] == []


def test_a_raised_run_takes_the_longer_schedule_and_says_so(symmetry, tmp_path, caplog):
    (tmp_path / "head.safetensors").touch()
    stored = Trainer(symmetry)
    record = {"sha256": stored.hashes(), **stored.record(), "lexicon": stored.lexicon.to_dict()}
    RunFolder(tmp_path).write_description(to_dict(stored.config), record)
    assert unset.with_stored_settings(symmetry, tmp_path) == stored.config and not caplog.text
    raised = unset.with_stored_settings(load_config(symmetry, {"train.steps": 50}), tmp_path)
    assert (raised.train.steps, raised.method.decay_steps) == (50, None)
    assert "train.steps was 12" in caplog.text and "a run of 50" in caplog.text
