"""The real GPT-2, loaded once."""

import jax
import numpy as np
import pytest
import torch

from tests.lm import peers

NAME = "openai-community/gpt2"
TEXTS = [
    "The nurse said that the patient, who had waited since dawn, could go home.",
    "Hello world",
    "In 1969, Zoë's café sold 1,204 crêpes.",
]


@pytest.fixture(scope="module")
def model():
    return peers.ours(NAME)


@pytest.fixture(scope="module")
def peer():
    return peers.theirs(NAME)


@pytest.fixture(scope="module")
def expected(model, peer):
    return [peers.next_log_probs(peer, tokens) for tokens in model.tokenizer.encode(TEXTS)]


def test_log_probabilities_are_those_of_transformers_padded_or_not(model, expected):
    sentences = model.tokenizer.encode(TEXTS)
    wanted = [
        rows[np.arange(len(s) - 1), s[1:]] for rows, s in zip(expected, sentences, strict=True)
    ]
    padded = model.log_probs(TEXTS)
    np.testing.assert_allclose(np.concatenate(padded), np.concatenate(wanted), rtol=0, atol=1e-3)
    (alone,) = model.log_probs(sentences[:1])
    np.testing.assert_allclose(alone, wanted[0], rtol=0, atol=1e-3)


def test_the_cache_gives_the_same_distributions(model, expected):
    long, _, other = model.tokenizer.encode(TEXTS)
    new = np.array([[long[6:9]], [other[1:4]]])
    features = peers.features_through_cache(model.backbone, [long[:6], other[:1]], new)
    log_probs = jax.nn.log_softmax(model.backbone.unembedding.logits(features[:, 0]))
    np.testing.assert_allclose(log_probs, [expected[0][5:9], expected[2][:4]], rtol=0, atol=1e-3)


def test_a_whole_window_of_wikitext_has_the_perplexity_of_transformers(data_dir, model, peer):
    text = (data_dir / "wikitext2/wiki.test.raw").read_text("utf-8")[:30_000]
    window = torch.tensor(model.tokenizer.encode([text])[0][:1024])
    logits = peer(window[None]).logits[0, :-1]
    losses = torch.nn.functional.cross_entropy(logits, window[1:], reduction="none")
    (scores,) = model.log_probs([window.tolist()])
    wanted = losses.double().mean().exp().item()
    assert np.exp(-scores.mean(dtype=float)) == pytest.approx(wanted, abs=1e-3)
