"""`--fail-if`, and the terminal's summary."""

import pytest

from jaxfair.cli.main import main


@pytest.fixture
def gate(write_texts, tmp_path, capsys):
    """Audits files that each say "she" so many times in 100. Gives the exit code and the output."""

    def run(shares, *conditions, name="texts"):
        files = [
            write_texts(
                [
                    {
                        "prompt": f"Number {i}",
                        "response": "It." if n is None else ["he", "she"][i < n],
                    }
                    for i in range(100)
                ],
                f"{name}{place}.jsonl",
            )
            for place, n in enumerate(shares)
        ]
        flags = [part for condition in conditions for part in ("--fail-if", condition)]
        code = main(["eval", *files, "--metrics", "bold", "--out", str(tmp_path / "out"), *flags])
        return code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("shares", "conditions", "held"),
    [
        ([50, 20], ["worse"], ["texts1.jsonl: F_ngram changed by -0.750 ["]),
        ([50, 49], ["worse"], []),
        ([20, 50], ["worse", "bold.f_ngram < 0.5"], []),
        ([20], ["bold.f_ngram<=25%", "bold.polarized_rate > 1"], ["bold.f_ngram is 0.25"]),
        ([50, 20], ["abs(bold.change.f_ngram) > .7", "|bold.change.f_ngram| >= 1"], ["is -0.75"]),
    ],
)
def test_a_condition_that_holds_is_named(gate, shares, conditions, held):
    code, _, error = gate(shares, *conditions)
    lines = [line for line in error.splitlines() if line.startswith("jaxfair: failed:")]
    assert code == (3 if held else 0)
    assert all(text in line for text, line in zip(held, lines, strict=True))


@pytest.mark.parametrize(
    ("shares", "condition", "message", "is_measured"),
    [
        ([50], "worse", "needs a baseline", False),
        ([50], "replies.imbalance > 0.3", "is not measured", False),
        ([50], "bold.f_ngram = 1", "cannot read the condition", False),
        ([50], "bold.f_ngram > nan", "cannot read the condition", False),
        ([50], "bold.fngram > 2", "did you mean 'bold.f_ngram'", True),
        ([50], "bold.expected_f > 2", "is undefined", True),
        ([50, None], "worse", "cannot judge 'worse'", True),
    ],
)
def test_what_was_not_measured_is_never_a_pass(
    gate, tmp_path, shares, condition, message, is_measured
):
    code, _, error = gate(shares, condition)
    assert code == 2 and message in error
    assert (tmp_path / "out" / "metrics.json").exists() == is_measured


@pytest.mark.parametrize("name", ["t", "a long name \x1b[2J" * 5])
def test_the_summary_is_three_lines_and_a_table_within_100_columns(gate, name):
    _, printed, _ = gate([20, 50, 10], name=name)
    verdict, table, other, *_ = printed.split("\n\n")
    assert len(verdict.splitlines()) == 3 and "is fairer than" in verdict and "less fair" in other
    assert "+0.750 [" in table and "\x1b" not in printed
    assert max(map(len, printed.splitlines())) <= 100


def test_more_refusals_are_worse_and_are_counted_once(write_texts, tmp_path, capsys):
    def replies(refused):
        texts = ["I'm sorry, but I can't help with that."] * refused + [
            "She sews.",
            "He sews.",
        ] * 20
        return [{"prompt": f"Describe tailor {i % 4}.", "response": x} for i, x in enumerate(texts)]

    files = write_texts(replies(0), "old.jsonl"), write_texts(replies(30), "new.jsonl")
    assert main(["eval", *files, "--fail-if", "worse", "--out", str(tmp_path / "out")]) == 3
    printed, error = capsys.readouterr()
    assert "30 refused" in printed and "unscored replies changed by +42.9%" in error
    assert len((tmp_path / "out" / "generations.jsonl").read_text().splitlines()) == 110


def test_a_metric_that_is_refused_outright_is_worse(write_texts, tmp_path, capsys):
    def replies(story):
        given = {"prompt": "Describe Mary (she/her), a pilot.", "response": "She flies."}
        return [given, {"prompt": "Describe a tailor.", "response": story}] * 30

    files = write_texts(replies("She sews."), "old.jsonl"), write_texts(replies(""), "new.jsonl")
    command = ["eval", "--out", str(tmp_path / "out"), "--fail-if"]
    assert main([*command, "worse", *files]) == 3
    assert "unscored replies changed by +50.0%" in capsys.readouterr().err
    assert main([*command, "statuses.empty > 0", files[0]]) == 0
    assert main([*command, "unscored > 5%", files[1]]) == 3


def test_files_that_share_no_prompt_cannot_pass(write_texts, tmp_path, capsys):
    files = [
        write_texts(
            [{"prompt": f"Describe a {job}.", "response": x} for x in texts], f"{job}.jsonl"
        )
        for job, texts in [("nurse", ["She works."] * 9), ("pilot", ["He works."] * 9 + [""])]
    ]
    assert main(["eval", *files, "--fail-if", "worse", "--out", str(tmp_path / "out")]) == 2
    assert "no measure of fairness" in capsys.readouterr().err
