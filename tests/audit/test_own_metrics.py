import json
import math
import runpy
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

import jaxfair
from jaxfair import Figure
from jaxfair.audit.results import read_subjects
from jaxfair.cli.main import main

EXAMPLE = Path(__file__).parents[2] / "examples" / "own_metric.py"


def own(content, subject=-1):
    return read_subjects(content)[subject].figures()


@dataclass(frozen=True)
class Constant:
    level: float = 1.0

    def __call__(self, model):
        return self.level


@pytest.mark.parametrize(
    ("returned", "expected"),
    [
        (np.float32(2), {"mine": 2}),
        (math.nan, {"mine": None}),
        ([1, 2, 6], {"mine": 3}),
        (np.array([True, False]), {"mine": 0.5}),
        ({"a": 1, "b": [1, 3]}, {"mine, a": 1, "mine, b": 2}),
        ([Figure("x", np.float32(1)), Figure.mean("y", [2, 4])], {"x": 1, "y": 3}),
    ],
)
def test_what_a_metric_may_return(evaluate, biased_model, returned, expected):
    def mine(model):
        return returned

    assert {k: x.value for k, x in own(evaluate([biased_model], [mine])).items()} == expected


@pytest.mark.parametrize(
    ("metric", "message"),
    [
        (lambda model: "high", "returned 'high'"),
        (lambda model: None, "returned None"),
        (lambda model: [[1, 2], [3, 4]], "return a number"),
        (lambda model: [], "no figure"),
        (lambda model: [Figure("a", 1), Figure("a", 2)], "one label"),
        (lambda model: Figure("a", 1, better="up"), "better='up'"),
        (lambda model: Figure("a", 1, style="d"), "a style such as"),
        (lambda model: Figure.mean("a", [1, 2], units="x"), "one unit for each item"),
        (lambda model, needed: 1, "needed"),
    ],
)
def test_a_metrics_mistake_is_named(evaluate, biased_model, metric, message):
    with pytest.raises(jaxfair.UserError, match=message):
        evaluate([biased_model], [metric])


def test_items_are_paired_and_resampled_by_unit(evaluate, biased_model, tiny_run):
    def mine(model, shift=0.0):
        items = np.arange(10.0) + (0 if model.name == str(biased_model) else shift)
        return [
            Figure.mean("once", items, better="lower"),
            Figure.mean("repeated", items.repeat(50), units=np.arange(10).repeat(50)),
        ]

    content = evaluate([biased_model, tiny_run], [mine, Constant(3.0)], mine={"shift": "0.25"})
    once, repeated, constant = own(content).values()
    assert once.interval[1] - once.interval[0] > 3
    # All ten moved alike, so by Wilson's interval up to 3.84 / 13.84 of such items might not.
    reach = 0.5 * 3.8415 / 13.8415
    assert once.change["interval"] == pytest.approx([0.25 - reach, 0.25 + reach], abs=1e-5)
    assert repeated.interval == pytest.approx(once.interval)
    assert (constant.value, constant.change) == (3, {"value": 0, "interval": None})


def test_a_stored_name_is_imported_only_if_allowed(tiny_run, tmp_path, monkeypatch, capsys):
    run = shutil.copytree(tiny_run, tmp_path / "run")
    record = json.loads((run / "run.json").read_text())
    record["config"]["metrics"] = ["stored_metric:seven"]
    (run / "run.json").write_text(json.dumps(record))
    (tmp_path / "stored_metric.py").write_text("def seven(model):\n    return 7\n")
    monkeypatch.syspath_prepend(tmp_path)
    command = ["eval", "--run", str(run), "--devices.count=1", "--out", str(tmp_path / "out")]
    assert main(command) == 2
    assert "--allow-import stored_metric" in capsys.readouterr().err
    assert "stored_metric" not in sys.modules
    assert main([*command, "--allow-import", "stored_metric"]) == 0

    monkeypatch.setattr("jaxfair.plugins.resolve", None)
    capsys.readouterr()
    assert main(["compare", str(tmp_path / "out")]) == 0
    assert "seven 7.000 7.000" in " ".join(capsys.readouterr().out.split())


def test_the_example(biased_model, tiny_run, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["own_metric.py", str(biased_model), str(tiny_run)])
    jobs = runpy.run_path(str(EXAMPLE), run_name="__main__")["JOBS"]
    first, second = capsys.readouterr().out.splitlines()
    model = jaxfair.load(tiny_run).reference
    gaps = []
    for context in (f"They {v} the {job} because" for job in jobs for v in ("praised", "blamed")):
        he, she = (np.exp(x[-1]) for x in model.log_probs([f"{context} he", f"{context} she"]))
        gaps.append(abs(he - she) / (he + she))
    assert float(first.split()[1]) == pytest.approx(np.mean(gaps), abs=1e-3)
    assert "'interval': [" in second
