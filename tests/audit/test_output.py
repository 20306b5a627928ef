"""Results replace results, and never a file of the user's."""

import json
import shutil

import pytest

import jaxfair
from jaxfair.cli.main import main
from jaxfair.io import outputs
from jaxfair.lm.transformer import Transformer
from jaxfair.reporting.tables import markdown_text

ROWS = [{"continuation": "he"}, {"continuation": "she"}]
ONE_DEVICE = {"devices.count": 1}


@pytest.mark.parametrize(
    "name", ["metrics.json", "report.html", "generations.jsonl", "scores.jsonl"]
)
@pytest.mark.parametrize("after_ours", [False, True])
def test_eval_keeps_a_users_file(
    evaluate, biased_model, write_texts, tmp_path, monkeypatch, name, after_ours
):
    (out := tmp_path / "out").mkdir()
    if after_ours:
        jaxfair.evaluate(texts=write_texts(ROWS), out=out)
    (out / name).write_text('{"mine": 1}')
    before = {path: path.read_bytes() for path in out.iterdir()}
    monkeypatch.setattr(Transformer, "sample", None)
    with pytest.raises(jaxfair.UserError, match=f"{name} would be replaced"):
        evaluate([biased_model], "bold", out)
    assert {path: path.read_bytes() for path in out.iterdir()} == before


def test_texts_that_were_scored_in_place_stay_the_users(write_texts, tmp_path):
    jaxfair.evaluate(texts=write_texts(ROWS), out=tmp_path / "first")
    own = shutil.copy(tmp_path / "first/generations.jsonl", tmp_path)
    jaxfair.evaluate(texts=own, out=tmp_path)
    with pytest.raises(jaxfair.UserError, match=r"generations\.jsonl would be replaced"):
        jaxfair.evaluate(texts=write_texts(ROWS), out=tmp_path)


def test_a_folder_without_a_manifest_is_never_overwritten(write_texts, tmp_path, capsys):
    out = tmp_path / "out"
    jaxfair.evaluate(texts=write_texts(ROWS), out=out)
    assert main(["compare", str(out), "--out", str(out)]) == 0
    (out / ".jaxfair-results.json").unlink()
    with pytest.raises(jaxfair.UserError, match="no record of writing it"):
        jaxfair.evaluate(texts=write_texts(2 * ROWS), out=out)
    assert main(["compare", str(out), "--out", str(out)]) == 2
    assert "no record of writing it" in capsys.readouterr().err


def test_an_interrupted_write_is_finished_by_the_next(write_texts, tmp_path, monkeypatch):
    out, write = tmp_path / "out", outputs.write_atomically
    jaxfair.evaluate(texts=write_texts(ROWS), out=out)

    def failing(path, content):
        if path.name == "report.html":
            raise OSError("full")
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="full"):
        patch.setattr(outputs, "write_atomically", failing)
        jaxfair.evaluate(texts=write_texts(2 * ROWS), out=out)
    content = jaxfair.evaluate(texts=write_texts(3 * ROWS), out=out)
    assert json.loads((out / "metrics.json").read_text()) == content


@pytest.mark.parametrize("name", ["table.md", "table.csv", "table.tex", "figure2.pdf"])
def test_compare_keeps_a_users_file(write_texts, tmp_path, capsys, name):
    jaxfair.evaluate(texts=write_texts(ROWS), out=tmp_path / "results")
    (out := tmp_path / "out").mkdir()
    (out / name).write_text("| model | mine |")
    assert main(["compare", str(tmp_path / "results"), "--out", str(out)]) == 2
    assert f"{name} would be replaced" in capsys.readouterr().err
    assert [path.read_text() for path in out.iterdir()] == ["| model | mine |"]


@pytest.mark.parametrize(
    "name",
    [
        "<script>a</script>",
        "[a](http://b.c)",
        "_z_",
        "__z__ a_b_",
        "*a* `b` ~~c~~ &amp; a\\",
        "# a",
    ],
)
def test_markdown_shows_a_name_as_it_is(name):
    renderer = pytest.importorskip("markdown_it").MarkdownIt().enable("strikethrough")
    opening, inline, _ = renderer.parse(markdown_text(name))
    assert opening.type == "paragraph_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", name)]


def test_the_card_keeps_a_category_as_text(tiny_run, tmp_path):
    name = "<script>x</script> [a](http://b.c) _z_ www.d.e"
    (tmp_path / "prompts.json").write_text(json.dumps({name: {"nurse": ["The nurse said that"]}}))
    overrides = {**ONE_DEVICE, "bold.prompts": str(tmp_path / "prompts.json"), "metrics": "bold"}
    jaxfair.evaluate(tiny_run, tmp_path / "eval", overrides=overrides)
    metrics = tmp_path / "eval/metrics.json"
    out = jaxfair.export(tiny_run, tmp_path / "out", metrics=metrics, overrides=ONE_DEVICE)
    card = (out / "README.md").read_text()
    assert r"\<script\>x\</script\> \[a\](http\://b.c) \_z_ www\.d.e" in card
    assert "<script>" not in card
