import json
import pkgutil
import re
import runpy
import shutil
from pathlib import Path

import nbclient
import nbformat
import pytest

from tests import tiny

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.stem)
def test_the_examples_run(page, tmp_path, monkeypatch):
    """As written, but with the default model swapped for a tiny one on one device."""
    from jaxfair.lm.devices import mesh as devices
    from jaxfair.lm.devices.sharding import data_mesh
    from jaxfair.lm.loading import hub

    model = tiny.write_gpt2(tmp_path / "model", layers=1)
    monkeypatch.setattr(hub, "find_folder", lambda name, revision, patterns: model)
    monkeypatch.setattr(devices, "data_mesh", lambda found, shards: data_mesh(found[:1]))
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples(page):
        exec(compile(example, str(page), "exec"), names)
    assert len(names) > 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]


def test_the_generated_pages_are_current():
    pages = runpy.run_path(str(ROOT / "scripts" / "reference.py"))["pages"]()
    assert [path.name for path, text in pages.items() if path.read_text("utf-8") != text] == []


def test_the_written_pages_are_short():
    written = [page for page in PAGES if page.stem not in ("api", "commands", "configuration")]
    texts = [page.read_text("utf-8") for page in (*written, ROOT / "CHANGELOG.md")]
    assert sum(len(text.split()) for text in texts) <= 22_000


def test_every_equation_names_a_function_and_a_test_that_exist():
    page = (ROOT / "docs" / "reference" / "equations.md").read_text("utf-8")
    rows = re.findall(r"^\|.*\| `([\w.]+)` \| `(\S+)::(\w+)` \|$", page, re.M)
    assert len(rows) == page.count("\n|") - 2
    for function, file, test in rows:
        assert callable(pkgutil.resolve_name(f"jaxfair.{function}"))
        assert f"def {test}(" in (ROOT / "tests" / file).read_text("utf-8")


def test_the_notebook_runs(biased_model, tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "audit_and_debias.ipynb", 4)
    (cell,) = (x for x in notebook.cells if "parameters" in x.metadata.get("tags", ()))
    for name in "chat-model", "9f6936f/runs/symmetry-chat":
        shutil.copytree(ROOT / "tests/fixtures" / name, tmp_path / Path(name).name)
    audit = {"replies.subjects": 6, "fidelity.people": 2}
    paper = tiny.write_data(tmp_path) | {"model.name": str(biased_model)}
    values = "chat-model", "./symmetry-chat", 4, audit, paper
    cell.source += f"\nMODEL, RUN, TOKENS, AUDIT, PAPER = {values!r}"
    nbclient.execute(notebook, cwd=str(tmp_path), kernel_name="python3")
    models = json.loads((tmp_path / "results/chat/metrics.json").read_bytes())["models"]
    assert [{"replies", "fidelity"} <= scores.keys() for scores in models.values()] == [True, True]
    assert (tmp_path / "exported" / "model.safetensors").is_file()
    assert (tmp_path / "results/quickstart/metrics.json").is_file()
