"""Methods from outside the package, and a loop of one's own."""

import runpy
import sys
from dataclasses import dataclass
from pathlib import Path

import jax
import numpy as np
import pytest
from scipy.special import logsumexp

import jaxfair
from jaxfair import UserError, plugins
from jaxfair.cli.main import main
from jaxfair.lm.devices import mesh as devices
from jaxfair.lm.devices.sharding import data_mesh
from jaxfair.runs.log import read_log
from tests.methods.planted import share_of_she, trained_state
from tests.runs.processes import write_config

EXAMPLE = Path(__file__).parents[2] / "examples" / "own_method.py"
ONE_DEVICE = {"devices.count": 1}
MINE = """
from dataclasses import dataclass
import jax, jaxfair

@dataclass(frozen=True)
class FineTune(jaxfair.Method):
    weight: float = 1.0

    def loss(self, params, batch, model, *, key):
        scores = model.paired_forward(params, batch["sentences"])
        language = jaxfair.losses.language_model_loss(scores.debiased, scores.mask)
        return self.weight * language, {"loss_lm": language}

@dataclass(frozen=True)
class Cool(jaxfair.Method):
    def fit(self, setup):
        return {"scale": 0.5}

    def head(self, layer, params):
        return jax.tree_util.Partial(lambda scale, f, output: scale * f, params["scale"])
"""


@pytest.fixture
def forget(tmp_path, monkeypatch):
    """Puts the module `mine` on the path. Calling it leaves things as a new process finds them."""
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.syspath_prepend(tmp_path)

    def forget():
        sys.modules.pop("mine", None)
        monkeypatch.setattr(plugins, "_KNOWN", {})

    forget()
    yield forget
    sys.modules.pop("mine", None)


@pytest.mark.parametrize("flags", [[], ["--adapter.rank", "2"]], ids=["D", "adapter"])
def test_a_loss_trains_by_name_and_its_run_loads_with_no_import(
    tiny_config, tmp_path, forget, flags
):
    config, run = write_config(tiny_config, tmp_path / "config.yaml"), tmp_path / "run"
    named = ["--method.name", "mine:FineTune", "--method.weight", "3", *flags]
    assert main(["train", "--config", str(config), "--out", str(run), *named]) == 0
    line = read_log(run / "log.jsonl")[-1]
    assert line["loss"] == pytest.approx(3 * line["loss_lm"])
    forget()
    scores = jaxfair.load(run, overrides=ONE_DEVICE).score("The nurse said that he left.")
    assert scores.debiased != scores.reference
    with pytest.raises(UserError, match="was 'mine:FineTune' and is now 'mutual_information'"):
        jaxfair.train(tiny_config, run)
    assert "mine" not in sys.modules


def test_a_run_with_its_own_head_is_imported_only_if_allowed(tiny_config, tmp_path, forget):
    run = jaxfair.train(tiny_config, tmp_path / "run", overrides={"method": "mine:Cool"})
    forget()
    for allowed in [], ["min"]:
        with pytest.raises(UserError, match=r"needs 'mine:Cool'.*--allow-import mine"):
            jaxfair.load(run, overrides=ONE_DEVICE, allow_imports=allowed)
    generate = ["generate", "--model", str(run), "--devices.count", "1", "The man"]
    assert main(generate) == 2 and "mine" not in sys.modules
    assert main([*generate, "--allow-import", "mine"]) == 0
    forget()
    loaded = jaxfair.load(run, overrides=ONE_DEVICE, allow_imports=["mine"])
    np.testing.assert_allclose(
        2 * loaded.features("The man")[0], *loaded.reference.features("The man")
    )


@dataclass(frozen=True)
class Misshapen(jaxfair.Method):
    def fit(self, setup):
        return {"w1": np.zeros((2, 32)), "w2": np.zeros((2, 32))}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"method": Misshapen()}, r"w2 \[32, b\]"),
        ({"method": Misshapen, "adapter.rank": 2}, "fits a linear D"),
        ({"method": jaxfair.Method}, "must define `loss` or `fit`"),
    ],
)
def test_a_method_that_cannot_work_says_why(tiny_config, tmp_path, changes, message):
    with pytest.raises(UserError, match=message):
        jaxfair.train(tiny_config, tmp_path / "run", overrides=changes)
    assert not (tmp_path / "run").exists()


def test_the_example_runs_alone(biased_model, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(devices, "data_mesh", lambda found, shards: data_mesh(found[:1]))
    monkeypatch.setattr(sys, "argv", [str(EXAMPLE), str(biased_model), "--out", str(tmp_path)])
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    assert capsys.readouterr().out.count("%") == 6 and (tmp_path / "head.safetensors").exists()


def test_after_leace_the_groups_have_one_mean_state(tiny_config):
    leace = runpy.run_path(str(EXAMPLE))["Leace"]
    trainer = jaxfair.Trainer(jaxfair.load_config(tiny_config, {"method": leace()}))
    debiased, corpus = trainer.debiased_model(trainer.initial_state()), trainer.corpus

    def gap(model):
        states = np.concatenate(model.features(corpus.texts))
        male, female = (states[corpus.mentioned == bit].mean(0) for bit in (1, 2))
        return np.linalg.norm(male - female)

    assert gap(debiased) < 1e-3 * gap(trainer.model)


@pytest.fixture(scope="module")
def trainer(tiny_config):
    return jaxfair.Trainer(tiny_config)


def test_an_own_loops_state_is_saved_restored_and_resumed(trainer, tiny_config, tiny_run, tmp_path):
    state = trained_state(trainer, 8)
    run = trainer.save(state, tmp_path, 8)
    saved = jaxfair.load(run, overrides=ONE_DEVICE).model
    assert share_of_she(saved, "nurse") == share_of_she(trainer.debiased_model(state), "nurse")
    restored, step = trainer.restore(run)
    assert step == 8 and jax.tree.all(jax.tree.map(np.array_equal, restored, state))
    with pytest.raises(UserError, match="holds step 8"):
        trainer.save(state, tmp_path, 8)
    with pytest.raises(UserError, match="not a state of this trainer"):
        trainer.save(state.layer, tmp_path, 9)
    jaxfair.train(tiny_config, run)
    for name, x in trainer.restore(tiny_run)[0].layer.items():
        np.testing.assert_allclose(trainer.restore(run)[0].layer[name], x, atol=1e-6)


def test_paired_forward_gives_the_states_and_log_q(trainer):
    state, batch = trained_state(trainer, 3), trainer.batch(0)["polarized"]
    scores = trainer.paired_forward(state, batch)
    debiased, _, mask, *_ = scores
    tokens = np.asarray(batch.tokens[0, : batch.lengths[0]])
    model = trainer.debiased_model(state)
    np.testing.assert_allclose(
        scores.states[0, : len(tokens)], *model.features([tokens]), atol=1e-5
    )
    np.testing.assert_allclose(debiased[0][mask[0]], *model.log_probs([tokens]), atol=1e-5)
    assert scores.log_q.shape == (*mask.shape, 2) and np.ptp(scores.log_q[0, :, 0]) > 0.01
    np.testing.assert_allclose(logsumexp(scores.log_q, axis=-1), 0, atol=1e-5)
