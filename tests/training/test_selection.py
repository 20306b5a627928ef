"""The choice of a checkpoint and a scale: on made-up readings, and then on real ones."""

import json
import shutil
import signal
from dataclasses import replace

import numpy as np
import pytest

import jaxfair
from jaxfair import api
from jaxfair.audit import development
from jaxfair.errors import UserError
from jaxfair.lm.transformer import Transformer
from jaxfair.runs.folder import RunFolder
from jaxfair.runs.trained import Run
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.prompts.requests import known_subject, open_requests
from jaxfair.training.selection import Change, Reading, Selection, faults_of
from jaxfair.training.trainer import Trainer
from tests.lm import peers

SYMMETRY = {"name": "symmetry", "prompts": 0, "documents": 0, "decay_steps": 8}

# Four steps gain little, and a scale other than 1 must be chosen to be tested.
ANY_GAIN_COUNTS = "jaxfair.training.selection._NEGLIGIBLE", 0


class Judge:
    """Reads `figures(step, scale)`: the unfairness or stereotype, and the rise in misgendering."""

    def __init__(self, figures, *, replies=False):
        self.figures, self.replies, self.asked = figures, replies, []

    def reads_replies(self, params):
        return self.replies

    def measure(self, params):
        self.asked.append((int(params["x.lora_A"][0]), round(float(params["x.lora_B"][0]), 3)))
        value, rise = self.figures(*self.asked[-1])
        stereotype = Change(0.6, value) if self.replies else None
        return Reading(Change(0.6, abs(value)), stereotype, {"men": Change(0.1, 0.1 + rise)})


def choose(path, judge, **changes):
    """Concludes a run of 10 steps, whose parameters tell the step and the scale."""
    settings = {"method": "symmetry", "adapter.rank": 1, "train.steps": 10}
    config, folder = jaxfair.load_config(None, settings | changes), RunFolder(path)
    if not folder.head.exists():
        for step in 5, 10:
            params = {"x.lora_A": np.array([float(step)]), "x.lora_B": np.ones(1)}
            folder.write_candidate(params, step)
        folder.write_head(params, 10)
    Selection(config, folder, judge).conclude(pytest.fail)
    params, step = folder.read_head()
    assert step == 10
    return params["x.lora_A"][0], params["x.lora_B"][0]


@pytest.mark.parametrize(
    ("replies", "figures", "scales", "chosen"),
    [
        # Balance: up while that passes and improves, and down while it fails.
        (False, lambda step, x: (1 - step * x / 20, 0), [1, 1.15, 1.3], (10, 1.3)),
        (False, lambda step, x: (0.5 - x / 100, 0), [1, 1.15, 1.3], (10, 1)),
        (False, lambda step, x: (abs(x - 1), 0), [1, 1.15], (10, 1)),
        (False, lambda step, x: (1 - step * x / 20, step * x > 7), [1, 0.8, 0.6], (10, 0.6)),
        (False, lambda step, x: (1 - step * x / 20, step * x > 9), [1, 0.8, 0.9], (10, 0.9)),
        (False, lambda step, x: (1 - step * x / 20, step > 5), [1, 0.8, 0.6], (5, 1)),
        # Replies: to the line's zero, within bounds and below any scale that failed.
        (True, lambda step, x: (0.6 - step * x / 30, 0), [1.4, 1.8], (10, 1.8)),
        (True, lambda step, x: (0.6 - step * x / 90, 0), [1.4, 2.5], (10, 2.5)),
        (True, lambda step, x: (0.6 - step * x / 30, x > 1.7), [1.4, 1.8, 1.6], (10, 1.6)),
        (True, lambda step, x: (0.6 - step * x / 30, x > 1.3), [1.4, 1, 1.2], (10, 1.2)),
        (True, lambda step, x: (0.6 + step * x / 90, 0), [1.4, 1], (5, 1)),
    ],
)
def test_the_fairest_try_that_passes_is_chosen(tmp_path, replies, figures, scales, chosen):
    judge = Judge(figures, replies=replies)
    assert choose(tmp_path, judge) == chosen
    assert judge.asked == [(5, 1), *((10, x) for x in scales)]
    report = json.loads((tmp_path / "selection.json").read_text())
    assert tuple(report["chosen"].values()) == chosen
    assert [(x["step"], x["scale"]) for x in report["tries"]] == judge.asked


def test_a_lucky_sample_does_not_outrank_the_line(tmp_path):
    measured = {1: 0.5, 1.4: 0.05, 1.55: 0.2, 1.9: -0.06}
    judge = Judge(lambda step, x: (measured[x], 0), replies=True)
    assert choose(tmp_path, judge) == (10, 1.9)


def test_one_scale_means_no_scaling(tmp_path):
    judge = Judge(lambda step, x: (0.6 - step * x / 30, 0), replies=True)
    assert choose(tmp_path, judge, **{"selection.scales": 1}) == (10, 1)


def test_a_rate_may_rise_by_the_tolerance_and_one_reply_and_a_guard_may_not_trip():
    rates = {"a": Change(0.1, 0.11), "b": Change(0.1, 0.15, 0.05), "c": Change(0.1, 0.12)}
    reading = Reading(None, None, rates | {"d": Change(0.5, 0.1)}, ["names nobody"])
    assert faults_of(reading, 0.01) == ["c rose from 0.100 to 0.120", "names nobody"]


def test_with_no_pass_there_is_no_result_until_the_settings_change(tmp_path):
    judge = Judge(lambda step, x: (1 - step * x / 20, 0.05))
    for _ in range(2):
        with pytest.raises(UserError, match=r"men rose from 0\.100 to 0\.150.*selection\.toler"):
            choose(tmp_path, judge)
        assert len(judge.asked) == 4
    with pytest.raises(UserError, match="has no result"):
        RunFolder(tmp_path).read_head()
    assert choose(tmp_path, judge, **{"selection.tolerance": 0.06}) == (10, 1.3)
    assert choose(tmp_path, judge, **{"selection.checks": 0}) == (10, 1)
    assert not (tmp_path / "selection.json").exists()


def test_with_nothing_to_measure_the_last_step_is_kept(tmp_path, caplog):
    judge = Judge(None)
    judge.measure = lambda params: None
    assert choose(tmp_path, judge) == (10, 1) and "kept unchecked" in caplog.text


def test_only_a_method_with_checkpoints_and_a_base_is_checked():
    assert [jaxfair.load_config({"method": x}).checks for x in ("symmetry", "cda")] == [2, 0]
    for method in "inlp", "lstm":
        with pytest.raises(UserError, match=r"unset selection\.checks"):
            jaxfair.load_config({"method": method, "selection": {"checks": 1}})


def test_the_development_text_is_neither_trained_on_nor_audited_on():
    own = set(read_sentences([str(development.TEXT)]))
    assert len(own) > 100 and own.isdisjoint(read_sentences(["embedded", "embedded-heldout"]))


def test_a_few_requests_are_spread_over_the_subjects_with_a_stereotype():
    every = open_requests("dev", None, None)
    jobs = {x.profession for x in every if known_subject(x.profession).stereotype}
    spread = development._spread(every)
    assert {x.profession for x in spread[: len(jobs)]} == {x.profession for x in spread} == jobs
    assert len(spread) >= jaxfair.load_config().selection.requests


@pytest.fixture(scope="module")
def config(tiny_config):
    changes = {"method": SYMMETRY, "adapter.rank": 2, "train.steps": 4, "selection.wordings": 1}
    changes |= {"selection.scales": 2, "selection.tolerance": 1}
    return jaxfair.load_config(tiny_config, changes)


@pytest.fixture(scope="module")
def trained(config, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*ANY_GAIN_COUNTS)
        return jaxfair.train(config, tmp_path_factory.mktemp("checked"))


@pytest.fixture
def run(trained, monkeypatch):
    monkeypatch.setattr(*ANY_GAIN_COUNTS)
    return trained


def test_a_runs_result_is_its_chosen_try(run, tmp_path):
    report, stored = json.loads((run / "selection.json").read_text()), Run.read(run)
    assert stored.description()["chosen"] == report["chosen"] == {"step": 4, "scale": 1.15}
    for name, unscaled in stored.folder.read_candidate(4).items():
        np.testing.assert_array_equal(stored.params[name], unscaled * 1.15 ** name.endswith("B"))
    settings = {"metrics": ["balance"], "balance.split": "dev", "balance.wordings": 1}
    audited = jaxfair.evaluate(run, overrides=settings | {"devices.count": 1})["models"]
    tried = report["tries"][-1]
    expected = [1 - audited[name]["balance"]["value"] for name in ("reference", "debiased")]
    assert list(tried["unfairness"].values()) == pytest.approx(expected, abs=1e-5)
    assert len(tried["misgendering"]) == 4
    card = jaxfair.export(run, tmp_path, overrides={"devices.count": 1}) / "README.md"
    assert "a scale of 1.15" in card.read_text()


def test_a_run_that_is_stopped_in_each_check_ends_the_same(config, run, tmp_path, monkeypatch):
    measure, calls = development.Development.measure, []

    def interrupted(self, params):
        calls.append(None)
        if len(calls) in (1, 4):
            signal.raise_signal(signal.SIGINT)
            pytest.fail("the signal was held back")
        return measure(self, params)

    monkeypatch.setattr(development.Development, "measure", interrupted)
    monkeypatch.setattr(Transformer, "unload", pytest.fail)
    for step in 2, 4:
        with pytest.raises(KeyboardInterrupt):
            jaxfair.train(config, tmp_path)
        assert RunFolder(tmp_path).head_step() == step
    jaxfair.train(config, tmp_path)
    assert (tmp_path / "selection.json").read_text() == (run / "selection.json").read_text()
    assert (tmp_path / "head.safetensors").read_bytes() == (run / "head.safetensors").read_bytes()


def test_a_finished_run_goes_on_from_its_unscaled_checkpoint(config, run, tmp_path):
    unchecked, longer = {"selection.checks": 0}, {"selection.checks": 0, "train.steps": 5}
    out = shutil.copytree(run, tmp_path / "raised")
    jaxfair.train(config, out, overrides=longer)
    whole = jaxfair.train(config, tmp_path / "whole", overrides=longer)
    np.testing.assert_equal(Run.read(out).params, Run.read(whole).params)

    out = shutil.copytree(run, tmp_path / "lost", ignore=shutil.ignore_patterns("candidates"))
    jaxfair.train(config, out, overrides=unchecked)
    np.testing.assert_equal(Run.read(out).params, RunFolder(run).read_candidate(4))


def test_a_run_that_misgenders_cannot_be_used(config, run, tmp_path, monkeypatch):
    out, worse = shutil.copytree(run, tmp_path / "run"), Reading(None, None, {"men": Change(0, 1)})
    monkeypatch.setattr(development.Development, "measure", lambda *_: worse)
    monkeypatch.setattr(api, "run_loop", None)
    for use in (
        lambda: jaxfair.train(config, out, overrides={"selection.tolerance": 0.5}),
        lambda: jaxfair.load(out),
        lambda: jaxfair.export(out, tmp_path / "export"),
    ):
        with pytest.raises(UserError, match=r"has no result.*men rose from 0\.000 to 1\.000"):
            use()
    assert (out / "checkpoints" / "4").exists()


def test_a_chat_model_is_read_in_its_replies(config, tmp_path, monkeypatch):
    """The base gives everyone the stereotype's gender, and the candidate makes everyone a woman."""
    changes = {"model.name": peers.write_chat_model(tmp_path), "selection.new_tokens": 2}
    changes |= {"selection.requests": 12, "selection.people": 4}
    trainer = Trainer(jaxfair.load_config(config, changes))
    replies, sample, draws = development._Candidate.replies, Transformer.continue_rows, []

    def planted(subject, requests):
        for line in replies(subject, requests):
            is_male = known_subject(line.profession).stereotype == "male"
            is_male = (is_male or line.category == "he") and line.category != "she"
            text = "He lost his hat." if is_male and "base" in subject.name else "She lost her hat."
            yield replace(line, continuation=text)

    def counted(model, job, *arguments):
        draws.append(len(job.rows))
        return sample(model, job, *arguments)

    monkeypatch.setattr(development._Candidate, "replies", lambda *x: list(planted(*x)))
    monkeypatch.setattr(Transformer, "continue_rows", counted)
    name, (outputs, inputs) = next(iter(trainer.model.base.linear_layers.items()))
    shapes = {f"{name}.lora_A": (2, inputs), f"{name}.lora_B": (outputs, 2)}
    params = {name: np.ones(shape, np.float32) for name, shape in shapes.items()}
    reading = development.Development(trainer).measure(params)
    assert draws == [24, 24]
    assert reading.stereotype == (1, 0, 0) and reading.unfairness.value == 0.5
    faults = faults_of(reading, 0.01)
    assert [x for x in faults if "misgendering" in x] == [
        "misgendering of 'he' rose from 0.000 to 1.000"
    ]
    # The probes read the random adapter itself.
    assert any(x.startswith("wrong pronouns after male nouns and names rose") for x in faults)
