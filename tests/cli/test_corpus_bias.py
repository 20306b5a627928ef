import csv
import json
import math

import pytest

from jaxfair.cli.main import main

GAP = "It was. " * 6  # Keeps each fixed context to its own sentence.


def corpus(path, times):
    """Pilots are `times` as often male as female, nurses the reverse, and poets even."""
    male = ["He is a pilot."] * times + ["He is a nurse.", "He is a poet."]
    female = ["She is a nurse."] * times + ["She is a pilot.", "She is a poet."]
    path.write_text("".join(f"{sentence} {GAP}\n" for sentence in [*male, *female, "A tree."]))
    return str(path)


def test_scores_slope_table_and_plot(tmp_path, capsys):
    generated, training = corpus(tmp_path / "a.txt", 4), corpus(tmp_path / "b.txt", 2)
    out, plot = tmp_path / "new/words.csv", tmp_path / "beta.svg"
    flags = ["--json", "--against", training, "--out", str(out), "--plot", str(plot)]

    assert main(["corpus-bias", generated, *flags]) == 0

    summary = json.loads(capsys.readouterr().out)
    assert summary["fixed"]["mu"] == pytest.approx(2 / 3 * math.log(4))
    assert summary["fixed"]["sigma"] == pytest.approx(math.sqrt(2 / 3) * math.log(4))
    assert summary["fixed"]["beta"] == pytest.approx(2)
    assert summary["decaying"]["scored"] == 4
    rows = {row["word"]: row for row in csv.DictReader(out.read_text().splitlines())}
    assert float(rows["pilot"]["fixed_bias"]) == pytest.approx(-math.log(4))
    assert (rows["pilot"]["fixed_near_male"], rows["tree"]["fixed_bias"]) == ("4.0", "")
    assert "β = 2.00" in plot.read_text(encoding="utf-8")


def test_lists_the_most_skewed_words(tmp_path, capsys):
    assert main(["corpus-bias", corpus(tmp_path / "a.txt", 9)]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["nurse", "2.20", "10", "1", "9"] in lines
    assert not any("poet" in line for line in lines)


def test_contexts_cross_sentences_but_not_sources(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("He left.\nRain fell.\n")
    (tmp_path / "b.txt").write_text("She came.\nRain stopped.\n")
    assert main(["corpus-bias", str(tmp_path / "a.txt"), str(tmp_path / "b.txt"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["fixed"]["scored"] == 1


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("", [], "is empty"),
        ("He flies.", [], "never mentions group 'female'"),
        ("He met her.", ["--plot", "a.png"], "--against"),
        ("He met her.", ["--against", "a.txt", "--plot", "a.doc"], "must end in .png"),
        ("He met her.", ["--out", "a.txt"], "is also an input"),
        ("He met her.", ["--groups", "male", "femal"], "did you mean 'female'"),
        ("He met her.", ["--data.lexicon", "religion"], "choose two of"),
    ],
)
def test_refuses(tmp_path, monkeypatch, capsys, text, flags, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(text)
    assert main(["corpus-bias", "a.txt", *flags]) == 2
    assert message in capsys.readouterr().err
    assert (tmp_path / "a.txt").read_text() == text
