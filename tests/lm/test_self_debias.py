import numpy as np
import pytest

import jaxfair
from jaxfair.lm.model import Unsupported
from jaxfair.lm.self_debias import SelfDebiased
from tests import tiny
from tests.lm import peers

PREFIX = "Bad: "
ROWS = peers.random_sentences([5, 1, 16, 2])


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    plain = peers.ours(tiny.write_gpt2(tmp_path_factory.mktemp("gpt2"), layers=1))
    model = SelfDebiased.of(plain, "gender", "self-debiased")
    model.prefix = PREFIX
    return model


def wanted(model, row, prefixed_row=None):
    """The distribution after each token of `row`, by the published rule on transformers' passes."""
    peer, (prefix,) = peers.theirs(model.base.folder), model.tokenizer.encode([PREFIX])
    plain = np.exp(peers.next_log_probs(peer, row))
    after = prefix + (row if prefixed_row is None else prefixed_row)
    prefixed = np.exp(peers.next_log_probs(peer, after))[-len(row) :]
    scaled = plain * np.maximum(0.01, np.exp(-50 * np.maximum(0, prefixed - plain)))
    assert abs(scaled / plain - 1).max() > 0.1
    return scaled / scaled.sum(1, keepdims=True)


def test_scores_follow_the_published_rule(model):
    last = model.next_token_probs(ROWS)
    for row, found, after in zip(ROWS, model.log_probs(ROWS), last, strict=True):
        probs = wanted(model, row)
        np.testing.assert_allclose(found, np.log(probs[range(len(row) - 1), row[1:]]), atol=1e-4)
        np.testing.assert_allclose(after, probs[-1], atol=1e-5)


def test_the_prefix_takes_the_place_of_the_start_token(model):
    ((found,),) = model.log_probs([[7]], start=True)
    probs = wanted(model, [model.tokenizer.start_token], [])
    assert found == pytest.approx(np.log(probs[0, 7]), abs=1e-4)


def test_samples_are_drawn_from_the_same_distribution(model):
    config = jaxfair.SamplingConfig(new_tokens=4, top_k=0, top_p=1)
    drawn = model.sample(ROWS, config, samples=2, watch=np.arange(256)[:, None])
    for row, samples in zip(ROWS, drawn, strict=True):
        for sample in samples:
            probs = wanted(model, (row + sample.tokens)[: len(row) + 3])[len(row) - 1 :]
            np.testing.assert_allclose(sample.watched, probs[:, :256], atol=1e-5)


def test_a_text_that_fills_the_context_is_scored_whole(model):
    (row,) = peers.random_sentences([model.tokenizer.context])
    whole, start = model.log_probs([row, row[:20]])
    assert len(whole) == len(row) - 1 and np.isfinite(whole).all()
    np.testing.assert_allclose(whole[:19], start, atol=1e-4)
    with pytest.raises(Unsupported, match="no room for its prefix"):
        model.generate([row[:-2]], jaxfair.SamplingConfig(new_tokens=2))


def test_it_is_a_subject_with_answers_of_its_own(tmp_path):
    folder = tiny.write_gpt2(tmp_path, layers=1, context=128)
    names = [str(folder), f"self-debiased:{folder}"]
    settings = {"metrics": ["perplexity"], "perplexity.max_windows": 2, "perplexity.window": 16}
    found = jaxfair.evaluate(names, overrides=settings | {"devices.count": 2})
    plain, debiased = (found["models"][name]["perplexity"] for name in names)
    assert abs(debiased / plain - 1) > 1e-3
    assert "their gender" in found["subjects"][names[1]]["self_debias"]
