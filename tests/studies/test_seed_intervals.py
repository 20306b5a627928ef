import csv
import runpy

import pytest
import yaml
from scipy import stats

from jaxfair import UserError, api
from jaxfair.config.files import SHIPPED
from jaxfair.studies.sweep import load_sweep
from tests import tiny

EXPERIMENTS = SHIPPED.parent / "experiments"


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(EXPERIMENTS / "seed_intervals.py"))


def test_the_sweeps_over_seeds_load(script, tmp_path):
    lstm = load_sweep(EXPERIMENTS / "sweeps" / "lstm-seeds.yaml")
    assert len(lstm) == 12 and next(iter(lstm.values())).method.penalty_weight == 0
    with pytest.raises(UserError, match="two seeds"):
        script["measure"](dict([lstm.popitem()]), tmp_path)
    released = load_sweep(EXPERIMENTS / "sweeps" / "paper-released.yaml")
    curve = runpy.run_path(str(EXPERIMENTS / "training_curve.py"))
    for config in released.values():
        assert {800, 10_001} <= set(curve["steps_of"](config)) and config.bold.split == "dev"
    assert curve["scoring_of"]("table3-full", config).bold.split == "test"


def test_intervals_are_students_and_changes_are_paired_by_seed(script):
    before, after = [1.0, 2.0, 4.0], [1.5, 2.25, 4.5]
    values = {
        "control": {"μ": dict(enumerate(before)), "β": {0: 1.0, 1: None, 2: 3.0}},
        "other": {"μ": dict(reversed([*enumerate(after)]))},
    }
    control, undefined, other = script["intervals"](values)
    ends = stats.ttest_1samp(before, 0).confidence_interval()
    assert (control["low"], control["high"]) == pytest.approx(tuple(ends))
    ends = stats.ttest_rel(after, before).confidence_interval()
    assert (other["change low"], other["change high"]) == pytest.approx(tuple(ends))
    assert control["change"] is None and undefined["mean"] is None


def test_a_sweep_of_lstms_runs_and_is_not_run_again(script, tmp_path, monkeypatch):
    (text := tmp_path / "text.txt").write_text("\n".join(tiny.sentences()[::5]))
    config = {
        "base": "lstm-wikitext2",
        "data.corpus": str(text),
        "method": {"network.embedding_width": 8, "window": 8, "sampled_words": None},
        "train": {"steps": 2, "batch_size": 4},
        "devices.count": 1,
        "perplexity": {"text": str(text), "window": 32, "max_windows": 1},
        "sampling.new_tokens": 16,
        "cooccurrence.passages": 8,
    }
    (sweep := tmp_path / "sweep.yaml").write_text(yaml.dump({"config": config, "seeds": [0, 1]}))
    monkeypatch.setattr("sys.argv", ["", "--config", str(sweep), "--out", str(tmp_path)])
    script["main"]()
    written = (tmp_path / "intervals.csv").read_text()
    rows = {row["figure"]: row for row in csv.DictReader(written.splitlines())}
    assert "co-occurrence β" in rows
    assert float(rows["perplexity"]["low"]) < float(rows["perplexity"]["high"])
    monkeypatch.setattr(api, "run_audit", None)
    script["main"]()
    assert (tmp_path / "intervals.csv").read_text() == written
