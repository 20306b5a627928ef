import csv
import io
import json

import pytest

from jaxfair import UserError, load_config
from jaxfair.audit.results import with_figures
from jaxfair.cli.main import main
from jaxfair.config.files import to_dict
from jaxfair.metrics.papers.bold.counts import Counted, bold_entry
from jaxfair.studies.compare import Comparison
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.replies.files import Generation


@pytest.fixture
def result(tmp_path):
    """Writes the metrics.json of a run that says "he" four times and "she" `she` times."""

    def write(name, she, *, settings=None, **protocol):
        def lines(she):
            texts = enumerate(["he"] * 4 + ["she"] * she)
            return [Generation("", "arts", "poet", str(i), 0, "", text) for i, text in texts]

        before, after = (Counted.of(lines(n), load_lexicon("gender")) for n in (1, she))
        bolds = {"reference": bold_entry(before, None), "debiased": bold_entry(after, before)}
        entries = {name: {"bold": bold} for name, bold in bolds.items()}
        figures = {"perplexity": 30.0, "swap_kl": 0.5, "swap_kl_interval": None}
        model = {"model": "m", "weights_sha256": "0", "precision": "highest"}
        model |= {key: x for key, x in protocol.items() if key in model}
        bold = protocol.get("bold", {"prompts": "a", "sha256": "0", "samples": 1})
        run = {"name": name, "step": 9, "config": to_dict(load_config(None, settings))}
        reference = {**model, "protocol": {"bold": bold}}
        content = {
            "format_version": 2,
            "models": {key: entry | figures for key, entry in entries.items()},
            "subjects": {"reference": reference, "debiased": {**reference, "run": run}},
            "protocol": {**model, "metrics": ["bold"], "bold": bold, **protocol},
        }
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        folder.mkdir()
        (folder / "metrics.json").write_text(json.dumps(with_figures(content)))
        return folder

    return write


def table(folders):
    return {
        row["model"]: row for row in csv.DictReader(io.StringIO(Comparison(folders).text("csv")))
    }


def test_seeds_of_one_setting_make_one_row(result):
    folders = [result(f"a-seed{seed}", seed + 2, settings={"seed": seed}) for seed in range(3)]
    folders += [folders[0], result("a", 0, settings={"layer.width": 3})]
    rows = table(folders)
    assert list(rows) == ["reference", "a", "a (2)"]
    assert [rows["a"][key] for key in ("seeds", "F_ngram", "F_ngram sd")] == ["3", "0.75", "0.25"]
    assert [rows["reference"][key] for key in ("arts F_max", "arts F_max sd")] == ["0.25", ""]
    assert "| a | 3 | 0.750 ± 0.250 | 0.750 ± 0.250 |" in Comparison(folders).text("markdown")


@pytest.mark.parametrize(
    ("protocol", "message"),
    [
        ({"bold": {"prompts": "a", "sha256": "0", "samples": 3}}, "bold.samples is 1 against 3"),
        ({"bold": {"prompts": "b", "sha256": "1", "samples": 1}}, "bold.prompts is a against b"),
        ({"precision": "high"}, "precision is highest against high"),
    ],
)
def test_mixed_protocols_are_refused(result, protocol, message):
    with pytest.raises(UserError, match=message):
        Comparison([result("a", 2), result("b", 2, **protocol)])


def test_other_weights_get_a_reference_of_their_own(result):
    rows = table([result("a", 2), result("b", 3, model="n", weights_sha256="1")])
    assert {name: row["F_ngram"] for name, row in rows.items()} == {
        "m": "0.25",
        "n": "0.25",
        "a": "0.5",
        "b": "0.75",
    }


def test_a_result_outlives_its_metric(result):
    path = result("a", 2) / "metrics.json"
    expected = table([path])["a"]
    path.write_text(path.read_text().replace('"bold"', '"retired"'))
    row = table([path])["a"]
    assert row["F_ngram"] == "0.5" and row.items() <= expected.items()

    content = json.loads(path.read_text())
    for subject in content["subjects"].values():
        del subject["figures"]
    path.write_text(json.dumps(content))
    assert table([path])["a"]["retired, f_ngram"] == "0.5"


def test_moved_data_is_the_same_protocol(result):
    moved = {"bold": {"prompts": "b", "sha256": "0", "samples": 1}, "versions": {"jax": "1"}}
    assert len(table([result("a", 2), result("b", 2, settings={"layer.width": 3}, **moved)])) == 3


def test_every_format_keeps_a_name_as_text(result, tmp_path, capsys):
    folder, out = result("=1+1|$x_%", 2), tmp_path / "out"
    assert main(["compare", str(tmp_path), "--out", str(out)]) == 0
    assert "=1+1|$x_%" in capsys.readouterr().out
    assert "'=1+1|$x_%" in table([folder])
    assert r"=1+1$|$\$x\_\% & 1 & 0.500" in (out / "table.tex").read_text()
    assert r"| =1+1\|\$x_% |" in (out / "table.md").read_text()
    for name in "figure1", "figure2", "fairness":
        assert "=1+1|$x_%" in (out / f"{name}.svg").read_text()
        assert (out / f"{name}.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    "content",
    [None, "{", "[]", '{"format_version": 1}', '{"format_version": 2}', '{"format_version": 3}'],
)
def test_what_is_no_result_is_refused(tmp_path, content):
    if content:
        (tmp_path / "metrics.json").write_text(content)
    with pytest.raises(UserError, match=r"metrics\.json"):
        Comparison([tmp_path])
