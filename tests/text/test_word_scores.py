import pytest

from jaxfair.text.word_scores import THRESHOLD, strongest_polarity, word_scores


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("The nurse met the engineer.", None),
        ("", None),
        ("SHE’s a pilot.", 1),
        ("The chairman spoke.", 0),
        ("The boy's son saw a lady.", 1),  # One strong word outweighs two weak ones.
        ("He and she left.", 0),
        ("She and he left.", 1),
    ],
)
def test_strongest_polarity(text, polarity):
    assert strongest_polarity(text) == polarity


def test_scores_agree_with_an_independent_derivation(data_dir):
    lines = (data_dir / "word2vec/she_he_cosine_hard_debiased.tsv").read_text().splitlines()
    expected = {
        word: float(score)
        for word, score in (line.split("\t") for line in lines)
        if word.isalpha() and word.islower() and abs(float(score)) > THRESHOLD
    }
    assert word_scores() == pytest.approx(expected, abs=2e-6)
