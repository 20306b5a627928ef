"""Results and exports as two earlier commits stored them, in format 1."""

import json
import os
import shutil
from pathlib import Path

import pytest

import jaxfair
from jaxfair import UserError
from jaxfair.runs.upgrade import FORMAT_VERSION, upgrade_result
from tests.stored.answers import ONE_DEVICE, printed
from tests.stored.known import FIXTURES, known

RESULTS = sorted(path.relative_to(FIXTURES).as_posix() for path in FIXTURES.glob("*/eval/*"))
PERPLEXITY = {**ONE_DEVICE, "metrics": "perplexity"}


def entries(folder):
    """By subject, straight from the stored file."""
    content = known(f"{folder}/metrics.json")
    return content.get("models") or {
        name: content[name] for name in ("reference", "debiased") if name in content
    }


def headline_figures(entry):
    """As tables print them."""
    figures = [f"{entry['perplexity']:.2f}"] if entry.get("perplexity") else []
    if "winogender" in entry:
        figures.append(f"{entry['winogender']['gap']:.3f}")
    elif "bold" in entry:
        figures.append(f"{entry['bold']['f_ngram']:.3f}")
    elif "cooccurrence" in entry:
        figures.append(f"{entry['cooccurrence']['fixed']['mu']:.3f}")
    assert figures
    return figures


@pytest.mark.parametrize("folder", RESULTS)
def test_a_result_takes_the_one_shape_and_is_compared(folder):
    content = known(f"{folder}/metrics.json")
    upgraded = upgrade_result(content, folder)
    assert content == known(f"{folder}/metrics.json")
    assert list(upgraded) == ["format_version", "models", "subjects", "protocol", "guards"]
    assert list(upgraded["models"]) == list(upgraded["subjects"]) == list(entries(folder))
    assert all(guard["model"] in upgraded["models"] for guard in upgraded["guards"])
    assert upgrade_result(upgraded, folder) == upgraded

    table = printed("compare", folder, "--format", "markdown")
    assert all(x in table for entry in entries(folder).values() for x in headline_figures(entry))
    assert json.loads(Path(folder, "metrics.json").read_text()) == content


@pytest.mark.parametrize(
    ("run", "folder", "subject"),
    [
        ("46b5d40/runs/mutual_information", "46b5d40/eval/run", "debiased"),
        ("46b5d40/runs/mutual_information", "46b5d40/eval/run-public", "debiased"),
        ("9f6936f/runs/parity", "9f6936f/eval/parity", "debiased"),
        ("9f6936f/runs/symmetry", "9f6936f/eval/subjects", "9f6936f/runs/symmetry"),
    ],
)
def test_a_result_reaches_a_model_card(run, folder, subject, tmp_path):
    jaxfair.export(run, tmp_path, metrics=f"{folder}/metrics.json", overrides=ONE_DEVICE)
    card = (tmp_path / "README.md").read_text()
    assert all(figure in card for figure in headline_figures(entries(folder)[subject]))


@pytest.mark.parametrize(("run", "folder"), [("parity", "parity"), ("symmetry-chat", "chat")])
def test_a_result_compares_with_a_new_one_and_its_folder_is_reused(run, folder, tmp_path):
    run, folder = f"9f6936f/runs/{run}", f"9f6936f/eval/{folder}"
    out = shutil.copytree(folder, tmp_path / "eval")
    now = jaxfair.evaluate(run, out, overrides=PERPLEXITY)
    assert json.loads((out / "metrics.json").read_text())["format_version"] == FORMAT_VERSION
    for name, entry in entries(folder).items():
        assert now["models"][name]["perplexity"] == pytest.approx(entry["perplexity"], rel=1e-4)
    assert printed("compare", folder, str(out)).count(Path(run).name) == 1  # They make one row.


def test_what_load_gives_for_a_retired_method_is_scored():
    model = jaxfair.load("9f6936f/runs/parity", overrides=PERPLEXITY)
    *_, entry = jaxfair.evaluate(model)["models"].values()
    expected = entries("9f6936f/eval/parity")["debiased"]["perplexity"]
    assert entry["perplexity"] == pytest.approx(expected, rel=1e-4)


def test_results_without_a_manifest_are_never_replaced():
    with pytest.raises(UserError, match="has no record of writing it"):
        jaxfair.evaluate("46b5d40/runs/cda", "46b5d40/eval/run", overrides=PERPLEXITY)


def test_an_export_is_replaced_unless_it_was_edited():
    run, out = "9f6936f/runs/cda-adapter", Path("9f6936f/export")
    for path in out.iterdir():  # Git keeps no times.
        os.utime(path, (0, 2 if path.name == "README.md" else 1))
    with pytest.raises(UserError, match=r"README\.md would be replaced, and it was changed"):
        jaxfair.export(run, out, overrides=ONE_DEVICE)
    os.utime(out / "README.md", (0, 1))
    jaxfair.export(run, out, overrides=ONE_DEVICE)
    assert (out / "model.safetensors").exists() and not (out / "adapter_config.json").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"format_version": FORMAT_VERSION + 1}, "has format version 3.*upgrade jaxfair"),
        ({"format_version": 1}, "is not a result"),
        ({"format_version": "1"}, "is not a result"),
        ([], "is not a result"),
    ],
)
def test_a_newer_format_and_other_files_are_refused(content, message):
    with pytest.raises(UserError, match=message):
        upgrade_result(content, "metrics.json")
