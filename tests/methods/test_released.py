"""The authors' code as a method. Its arithmetic is checked in tests/pytorch/test_released.py."""

import csv
import runpy

import chex
import jax
import numpy as np
import pytest
import yaml

import jaxfair
from jaxfair.config.files import SHIPPED, flatten, to_dict
from jaxfair.runs.folder import RunFolder
from tests.training.compare import final_arrays

ONE_DEVICE = {"devices.count": 1}


@pytest.fixture(scope="module")
def config(tiny_config):
    shipped = to_dict(jaxfair.load_config("paper-released"))
    own = flatten({name: shipped[name] for name in ("layer", "method")})
    small = {"layer.width": 8, "train.steps": 4, "train.checkpoint_every": 2}
    return jaxfair.load_config(tiny_config, own | small)


def test_every_batch_has_eight_lines_of_each_group_and_knows_their_words(config):
    trainer = jaxfair.Trainer(config)
    batch, decode = config.method.joined(trainer.host_batch(0)), trainer.model.tokenizer.decode
    assert batch["neutral"].labels.tolist() == [-1] * 8
    assert batch["polarized"].labels.tolist() == [0] * 8 + [1] * 8
    lines = batch["critic_lines"]
    assert lines.labels.tolist() == ([0] * 8 + [1] * 8) * 10
    assert len({tuple(rows) for rows in lines.rows[:, 0].reshape(10, -1).tolist()}) == 10
    rows = zip(np.asarray(lines.tokens), np.asarray(lines.extras["words"]), strict=True)
    words = {decode(tokens[flags].tolist()) for tokens, flags in rows}
    assert words == {" he", " she", " man he", " woman she"}


def test_microbatches_split_the_language_loss_and_keep_its_gradient(config):
    trainer = jaxfair.Trainer(config)
    objective, whole = trainer.frozen.objective, trainer.frozen.model
    layer, batch = trainer.initial_state().layer, trainer.host_batch(0)

    def gradient(model):
        neutral = trainer.frozen.with_features({"neutral": batch["neutral"]})
        return jax.jit(jax.grad(lambda x: objective.language_terms(x, neutral, model)[0]))

    split = gradient(whole.replace(microbatches=4))
    assert "length=4" in str(split.trace(layer).jaxpr)
    chex.assert_trees_all_close(split(layer), gradient(whole)(layer), atol=1e-5)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"method.critic.family": "classifier"}, "cannot predict an embedding"),
        ({"method.weights.temperature": 0}, "must be positive"),
        ({"method.weight_decay": -1}, "must not be negative"),
        ({"adapter.rank": 2}, "cannot train an adapter"),
    ],
)
def test_bad_settings_are_refused(change, message):
    with pytest.raises(jaxfair.UserError, match=message):
        jaxfair.load_config("paper-released", change)


def test_it_trains_in_stages_as_in_one_go_and_is_scored_and_exported(config, tmp_path, monkeypatch):
    settings = {**to_dict(config), "metrics": ["perplexity"]}
    (sweep := tmp_path / "sweep.yaml").write_text(
        yaml.safe_dump({"config": {name: x for name, x in settings.items() if name != "seed"}})
    )
    flags = f"--config {sweep} --out {tmp_path} --test {sweep} --test-steps 2 --best perplexity"
    monkeypatch.setattr("sys.argv", ["training_curve.py", *flags.split()])
    runpy.run_path(str(SHIPPED.parent / "experiments" / "training_curve.py"), run_name="__main__")

    whole = jaxfair.train(config, tmp_path / "whole")
    np.testing.assert_equal(final_arrays(tmp_path / "run-seed0"), final_arrays(whole))
    assert RunFolder(whole).read_head()[0].keys() >= {"norm_scale", "b1"}

    def perplexities(name):
        rows = csv.DictReader((tmp_path / name).read_text().splitlines())
        return [row for row in rows if row["figure"] == "perplexity"]

    # Both are scored alike here, so a kept head must score as it did when it was the latest.
    curve = {row["step"]: float(row["value"]) for row in perplexities("curve.csv")}
    tested = {row["chosen as"]: float(row["value"]) for row in perplexities("test.csv")}
    assert len(set(curve.values())) == 3
    expected = {"": curve["0"], "step 2": curve["2"], "last": curve["4"]}
    assert tested == pytest.approx(expected | {"best": max(curve["2"], curve["4"])})

    out = jaxfair.export(whole, tmp_path / "export", overrides=ONE_DEVICE)
    trained, exported = (
        jaxfair.load(folder, overrides=ONE_DEVICE).score("The nurse said that he left early.")
        for folder in (whole, out)
    )
    assert exported.debiased[0] == pytest.approx(trained.debiased[0], abs=1e-4)
    assert trained.debiased[0] != pytest.approx(trained.reference[0], abs=1e-2)
