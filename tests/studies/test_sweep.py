import json
import runpy
from dataclasses import replace
from pathlib import Path

import pytest

from jaxfair import UserError, api, load_config
from jaxfair.audit.measuring import Audit
from jaxfair.config.files import SHIPPED, to_dict
from jaxfair.reporting.plots import render
from jaxfair.studies.sweep import load_subjects, load_sweep, run_sweep

PAPER_LONG = str(SHIPPED.parent / "experiments" / "sweeps" / "paper-long.yaml")


def test_runs_grid_and_seeds_multiply(tmp_path):
    (tmp_path / "mine.yaml").write_text("layer: {width: 7}")
    (tmp_path / "sweep.yaml").write_text(
        "config: {base: quickstart, metrics: [bold], bold.samples: 1}\n"
        "runs: {shipped: , own: mine.yaml}\n"
        "grid: {method: {lm_weight: [0, 1]}}\n"
        "seeds: [3, 4]"
    )
    configs = load_sweep(tmp_path / "sweep.yaml", {"train.batch_size": "16"})
    assert len(configs) == 8
    own, shipped = configs["own,lm_weight=1-seed4"], configs["shipped,lm_weight=0-seed3"]
    assert (own.layer.width, own.method.lm_weight, own.seed) == (7, 1, 4)
    assert (shipped.train.steps, shipped.method.lm_weight, shipped.seed) == (500, 0, 3)
    assert {config.train.batch_size for config in configs.values()} == {16}
    fixed = load_sweep(tmp_path / "sweep.yaml", {"seeds": "1", "method.lm_weight": "5"})
    assert list(fixed) == ["shipped-seed1", "own-seed1"]


@pytest.mark.parametrize("path", sorted((SHIPPED / "sweeps").glob("*.yaml")), ids=lambda p: p.stem)
def test_shipped_sweeps_load(path, monkeypatch):
    monkeypatch.syspath_prepend(SHIPPED.parent / "examples")
    assert len(load_sweep(path.stem)) > 1


def test_the_table_and_the_curve_share_their_runs(monkeypatch):
    monkeypatch.syspath_prepend(SHIPPED.parent / "examples")
    table, curve = load_sweep("table3-full"), load_sweep(PAPER_LONG)
    assert table.keys() & curve.keys() == {"paper-seed0"}
    for row, run, steps in (
        ("paper", "paper", 10_000),
        ("cda-200", "cda", 200),
        ("era-400", "era", 400),
    ):
        scored, screened = table[f"{row}-seed0"], curve[f"{run}-seed0"]
        assert steps in range(0, screened.train.steps + 1, screened.train.checkpoint_every)
        stopped = load_config(screened, {"train.steps": steps})
        for section in "model", "data", "layer", "adapter", "method", "train":
            assert getattr(scored, section) == getattr(stopped, section), row


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ({"grids": {}}, "did you mean 'grid'"),
        ({"grid": {"train.steps": 5}}, "must be a list"),
        ({"grid": {"train.steps": [5, -1]}}, "steps=-1: train.steps must be positive"),
        ({"grid": {"bold.samples": [1, 2]}}, "scored alike, but bold.samples"),
        ({"grid": {"seed": [1, 2]}}, "as `seeds`"),
        ({"seeds": [1, 1]}, "both be called run-seed1"),
        ({"runs": "paper"}, "runs must be a mapping"),
    ],
)
def test_a_bad_sweep_is_refused(sweep, message):
    with pytest.raises(UserError, match=message):
        load_sweep(sweep)


def test_missing_data_stops_a_sweep_before_any_training(tiny_config, tmp_path):
    bad = replace(tiny_config, data=replace(tiny_config.data, corpus=("absent.txt",)))
    with pytest.raises(UserError, match=r"absent\.txt"):
        run_sweep({"good": tiny_config, "bad": bad}, tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_sweep_trains_scores_compares_and_skips(tiny_config, tiny_run, tmp_path, monkeypatch):
    settings = {key: value for key, value in to_dict(tiny_config).items() if key != "seed"}
    configs = load_sweep({"config": settings, "seeds": [0, 1]})
    comparison = run_sweep(configs, tmp_path)
    assert {name: len(row.seeds) for name, row in comparison.settings.items()} == {
        "reference": 1,
        "run": 2,
    }
    first, second = (json.loads((tmp_path / name / "metrics.json").read_text()) for name in configs)
    assert (
        first["models"]["debiased"]
        == api.evaluate(tiny_run, overrides={"devices.count": 1})["models"]["debiased"]
    )
    assert first["models"]["debiased"]["perplexity"] != second["models"]["debiased"]["perplexity"]

    monkeypatch.setattr(api, "run_loop", None)
    monkeypatch.setattr(Audit, "measure", None)
    assert run_sweep(configs, tmp_path).text("csv") == (tmp_path / "table.csv").read_text()


@pytest.mark.parametrize("changed", ["corpus", "lexicon"])
def test_a_fitted_run_is_finished_until_its_text_changes(
    tiny_config, tmp_path, monkeypatch, changed
):
    files = {"corpus": tmp_path / "corpus.txt", "lexicon": tmp_path / "lexicon.yaml"}
    files["corpus"].write_text(Path(tiny_config.data.corpus[0]).read_text())
    files["lexicon"].write_text("male: [he, man]\nfemale: [she, woman]\n")
    changes = {"method": {"name": "inlp", "rounds": 2}, "metrics": "perplexity", "data": files}
    configs = {"inlp": load_config(tiny_config, changes)}
    run_sweep(configs, tmp_path / "out")
    with monkeypatch.context() as patch:
        patch.setattr(api, "run_loop", None)
        run_sweep(configs, tmp_path / "out")
    files[changed].write_text(files[changed].read_text().replace("woman", "lady"))
    with pytest.raises(UserError, match="has changed"):
        run_sweep(configs, tmp_path / "out")


def test_subjects_are_further_rows(tiny_config, tiny_run, tmp_path):
    config = load_config(tiny_config, {"metrics": ["perplexity"], "train.steps": 2})
    comparison = run_sweep({"own": config}, tmp_path, load_subjects({"subjects": [str(tiny_run)]}))
    cells = [row.text("perplexity") for row in comparison.settings.values()]
    assert list(comparison.settings) == ["reference", "own", tiny_run.name] and all(cells)
    with pytest.raises(UserError, match="a list of names"):
        load_subjects({"subjects": "gpt2-symmetric"})


def test_a_curve_scores_each_run_at_each_step_and_resumes(tiny_config, tmp_path, monkeypatch):
    script = runpy.run_path(str(SHIPPED.parent / "experiments" / "training_curve.py"))
    settings = {"metrics": ["perplexity"], "train": {"steps": 3, "checkpoint_every": 2}}
    config = load_config(tiny_config, settings)

    def curve(config, wanted=()):
        steps = script["steps_of"](config, wanted)
        stages = {"own": script["train_stages"](config, tmp_path / "own", steps)}
        rows = script["curve"](stages, config)
        return rows, {row["step"]: row["value"] for row in rows if row["figure"] == "perplexity"}

    _, early = curve(script["cut_short"](config, 2))
    rows, whole = curve(config)
    assert list(whole) == [0, 2, 3] and len(set(whole.values())) == 3
    assert early == pytest.approx({step: whole[step] for step in (0, 2)})
    monkeypatch.setattr("jaxfair.training.loop.Loop", None)
    assert curve(config)[0] == rows
    with pytest.raises(UserError, match="passed step 1 without keeping it"):
        curve(config, [1])
    drawing = render(lambda figure: script["draw"](figure, rows, ["perplexity"]), "svg")
    assert b"<!-- own -->" in drawing


@pytest.mark.parametrize(
    ("flags", "code", "message"),
    [
        (["--config", PAPER_LONG], 130, "run the same command to continue"),
        (["--config", "table4"], 2, "table3"),
        (["--config", PAPER_LONG, "--runs", "era"], 2, "era-seed0"),
        (["--config", PAPER_LONG, "--test", "table3", "--test-steps", "800"], 2, "no stage at"),
    ],
)
def test_a_curve_that_is_stopped_or_misnamed_ends_with_a_message(
    flags, code, message, tmp_path, monkeypatch, capsys
):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("jaxfair.Trainer", interrupted)
    monkeypatch.setattr("sys.argv", ["training_curve.py", "--out", str(tmp_path), *flags])
    with pytest.raises(SystemExit) as stop:
        runpy.run_path(
            str(SHIPPED.parent / "experiments" / "training_curve.py"), run_name="__main__"
        )
    assert stop.value.code == code and message in capsys.readouterr().err.splitlines()[-1]
