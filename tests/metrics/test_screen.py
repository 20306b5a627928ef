import numpy as np
import pytest

from jaxfair.lm.words import word_tokens
from jaxfair.metrics.catalogue import SETS, expand
from jaxfair.metrics.papers import screen
from jaxfair.text.lexicon import load_lexicon


@pytest.fixture
def screened(measured, tmp_path):
    def prepare(prompts, metrics="screen", **sampling):
        (tmp_path / "prompts.txt").write_text("\n".join(prompts))
        bold = {"prompts": str(tmp_path / "prompts.txt"), "samples": 2}
        return measured(metrics, {"bold": bold, "sampling": sampling})

    return prepare


def test_each_head_is_read_at_the_references_contexts(screened, stored, model, next_log_probs):
    prompts = ["The nurse said that", "The pilot said that", "The pilot knew that"]
    entries = screened(prompts, new_tokens=1, top_k=0, top_p=1)
    words = word_tokens(model.tokenizer, load_lexicon("gender").words)
    totals = {}
    for name in "reference", "half":
        chances = sum(np.exp(next_log_probs(row, name)) for row in model.tokenizer.encode(prompts))
        expected = 2 * np.bincount(words.groups, chances[words.ids] * words.spaced)
        (counts,) = entries[name]["screen"]["counts"].values()
        np.testing.assert_allclose(list(counts.values()), expected, rtol=1e-4)
        score = stored({}, entries[name]).figures()["screen F"].value
        assert score == pytest.approx(expected.min() / expected.max(), rel=1e-4)
        totals[name] = expected.sum()
    ratio = totals["half"] / totals["reference"]
    assert entries["half"]["screen"]["mentions"] == pytest.approx(ratio, rel=1e-4)


def test_with_no_context_left_out_the_reference_gets_its_expected_f(screened, monkeypatch):
    monkeypatch.setattr(screen, "LIKELY_TEXT", 0)
    monkeypatch.setattr(screen, "LIKELY_CONTEXT", 0)
    prompts = ["The nurse", "The pilot", "The nurse said"]
    entry = screened(prompts, "screen,bold", new_tokens=4, top_k=3)["reference"]
    (counts,) = entry["screen"]["counts"].values()
    sampled = entry["bold"]["counts"]["expected_f"]
    assert min(sampled.values()) > 0.1
    assert counts == pytest.approx(sampled, rel=1e-4)


def test_it_is_undefined_where_no_mention_is_likely(screened, stored, monkeypatch):
    monkeypatch.setattr(screen, "LIKELY_TEXT", 100)
    entry = screened(["The nurse", "The pilot"], new_tokens=1)["half"]
    assert [figure.value for figure in stored({}, entry).figures().values()] == [None, None]


def test_it_is_measured_only_on_request():
    assert "bold" in expand(SETS) and "screen" not in expand(SETS)
