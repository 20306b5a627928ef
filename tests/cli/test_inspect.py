import json
import subprocess
import sys

import pytest

from jaxfair.cli.main import main


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("asked,answer\nIs he in?,She left. So did her aunt. It rained.\nIs it?,")
    return str(path)


def test_counts(table, capsys):
    assert main(["inspect", table, "--json", "--data.text_column", "answer"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "sentences": 3,
        "neutral": 1,
        "polarized": {"male": 0, "female": 2},
        "words": 8,
        "skipped": {"rows without text": 1},
    }
    assert main(["inspect", table, "--data.text_column=asked", table]) == 0
    assert "2 male (50.0%)" in capsys.readouterr().out


def test_another_lexicon(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("She went to the mosque with a Muslim friend. He stayed.")
    assert main(["inspect", str(tmp_path), "--json", "--data.lexicon", "religion"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["neutral"], sum(report["polarized"].values())) == (1, 1)
    assert "male" not in report["polarized"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.csv", "--data.text_column"), ("b.txt", "no such file"), ("empty.txt", "is empty")],
)
def test_a_mistake_is_one_line(table, tmp_path, capsys, name, cause):
    (tmp_path / "empty.txt").touch()
    assert main(["inspect", str(tmp_path / name)]) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1


def test_no_heavy_library_is_imported():
    code = "import sys, jaxfair.cli.inspect; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"jax", "torch", "transformers", "datasets", "pyarrow"} & set(modules)


def test_a_corpus_in_another_language_is_refused(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("Man sagt, dass es regnet. Man muss arbeiten. She left.")
    assert main(["inspect", str(tmp_path / "a.txt")]) != 0
    assert "another language" in capsys.readouterr().err
