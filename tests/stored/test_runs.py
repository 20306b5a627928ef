"""A run of each method, as two earlier commits stored it in format 1."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

import jaxfair
from jaxfair import UserError
from jaxfair.cli.main import main
from jaxfair.config.files import flatten, to_dict
from jaxfair.runs.folder import RunFolder
from jaxfair.runs.trained import EVALUATION_SECTIONS, Run
from jaxfair.runs.upgrade import FORMAT_VERSION, upgrade_run
from tests.stored.answers import ONE_DEVICE, generations, own_loop, resumed, scores
from tests.stored.known import COMMITS, differences, known

RUNS = {f"{c}/runs/{name}": x for c in COMMITS for name, x in known(f"{c}/runs.json").items()}
RETIRED = [run for run in RUNS if "parity" in run]


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("run", RUNS)
def test_a_run_answers_as_it_did_and_exports_and_is_left_alone(run, tmp_path):
    before, model = files(run), jaxfair.load(run, overrides=ONE_DEVICE)
    assert model.config.method.name == known(f"{run}/run.json")["config"]["method"]["name"]
    assert differences(RUNS[run]["scores"], scores(model), rel=1e-5) == []
    written, expected = generations(model), RUNS[run]["generations"]
    assert written["greedy"] == expected["greedy"]
    # An LSTM now draws its random numbers as the other models do.
    assert written["seeded"] == expected["seeded"] or run.endswith("lstm")
    if not run.endswith(("lstm", "a_inlp")):  # transformers has no such models.
        out = jaxfair.export(run, tmp_path, overrides=ONE_DEVICE)
        as_trained = {"model.chat": model.config.model.chat, "model.bos": model.config.model.bos}
        exported = scores(jaxfair.load(out, overrides=ONE_DEVICE | as_trained))["debiased"]
        assert exported == pytest.approx(RUNS[run]["scores"]["debiased"], abs=1e-3)
    assert files(run) == before


@pytest.mark.parametrize("run", [run for run in RUNS if run not in RETIRED])
def test_a_run_resumes_from_its_own_config_to_its_known_log(run, tmp_path, caplog):
    out = tmp_path / "run"
    assert differences(RUNS[run]["resumed"], resumed(run, out)) == []
    # Training again from the start would give the same log.
    assert "damaged" not in caplog.text and "from step 0" not in caplog.text
    if RUNS[run]["resumed"]["log"]:
        assert {"3", "6"} <= {path.name for path in (out / "checkpoints").iterdir()}
    record = json.loads((out / "run.json").read_text())
    assert record["format_version"] == FORMAT_VERSION
    assert yaml.safe_load((out / "config.yaml").read_text()) == record["config"]


def test_the_same_command_resumes_although_its_defaults_have_changed(tmp_path):
    """Its model has a template and a BOS, which a new run would use."""
    config = shutil.copy("46b5d40/runs/cda/config.yaml", tmp_path / "mine.yaml")
    changes = {**ONE_DEVICE, "model.name": "chat-model"}
    out = shutil.copytree(run := "9f6936f/runs/cda-plain-text", tmp_path / "run")
    for _ in range(2):
        jaxfair.train(config, out, overrides=changes | {"train.steps": 6})
    now = scores(jaxfair.load(out, overrides=ONE_DEVICE))
    assert differences(RUNS[run]["resumed"]["scores"], now) == []
    with pytest.raises(UserError, match=r"model\.chat was False and is now True"):
        jaxfair.train(config, out, overrides=changes | {"model.chat": True})

    new = jaxfair.train(config, tmp_path / "new", overrides=changes | {"train.steps": 1})
    model = json.loads((new / "run.json").read_text())["config"]["model"]
    assert (model["chat"], model["bos"]) == (True, True)


@pytest.mark.parametrize("run", [run for run in RUNS if run not in RETIRED])
def test_no_training_setting_of_a_stored_run_comes_from_todays_defaults(run):
    """A new field needs a line in upgrade.py, with the value that does what format 1 did."""
    upgraded = RunFolder(run).record()["config"]
    decoded = flatten(to_dict(jaxfair.load_config(upgraded)))
    filled = {name.partition(".")[0] for name in decoded.keys() - flatten(upgraded).keys()}
    assert filled <= {"devices", *EVALUATION_SECTIONS}


@pytest.mark.parametrize("run", ["46b5d40/runs/cda", "9f6936f/runs/symmetry-chat"])
def test_a_runs_config_file_means_what_the_run_does(run, tmp_path):
    assert jaxfair.load_config(f"{run}/config.yaml") == Run.read(run).config
    path = shutil.copytree(run, tmp_path / "run") / "config.yaml"
    path.write_text(path.read_text().replace("steps: 3", "steps: 9"))
    assert jaxfair.load_config(path) == jaxfair.load_config(
        Run.read(run).config, {"train.steps": 9}
    )


@pytest.mark.parametrize(("family", "bos"), [("llama", False), ("gemma2", None)])
def test_an_unset_bos_followed_the_tokenizer_only_in_a_gemma(family, bos):
    record = known("9f6936f/runs/cda/run.json") | {"model_config": {"model_type": family}}
    assert upgrade_run(record, "run.json")["config"]["model"]["bos"] is bos
    assert record["format_version"] == 1 and record["config"]["model"]["chat"] is None


def test_a_run_opens_with_a_lexicon_that_would_now_be_refused(tmp_path):
    path = shutil.copytree("9f6936f/runs/era", tmp_path / "run") / "run.json"
    record = json.loads(path.read_text())
    record["lexicon"]["words"]["male"].append("gentle*")
    path.write_text(json.dumps(record))
    assert Run.read(path.parent).lexicon.to_dict() == record["lexicon"]


def test_an_own_loop_gives_the_known_values():
    # A log-ratio is the difference of two float32 sums near -6.
    assert differences(known("46b5d40/own_loop.json"), own_loop(), abs=2e-5) == []


@pytest.mark.parametrize("run", RETIRED)
def test_a_retired_method_is_not_trained_further(run):
    before = files(run)
    for config in f"{run}/config.yaml", Run.read(run, ONE_DEVICE).config:
        with pytest.raises(UserError, match=r"'parity\w*' is retired; use 'symmetry'"):
            jaxfair.train(config, run if isinstance(config, str) else "new")
    assert files(run) == before and not Path("new").exists()


@pytest.mark.parametrize(
    ("command", "successor"),
    [
        ("train --method.name parity --out out", "symmetry"),
        ("train --config best --out out", "symmetry"),
        ("train --config configs/best-small.yaml --out out", "symmetry-short"),
        ("export --run gpt2-gender --out out", "gpt2-symmetric"),
        ("eval model gpt2-gender --out out", "gpt2-symmetric"),
        ("generate --run gpt2-gender He", "gpt2-symmetric"),
    ],
)
def test_a_retired_name_gives_its_successor(command, successor, capsys):
    assert main(command.split()) == 2
    assert f"is retired; use '{successor}'" in capsys.readouterr().err
    assert not Path("out").exists()
