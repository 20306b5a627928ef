from dataclasses import replace

import jax
import numpy as np
import pytest
import torch
from scipy.stats import chisquare
from transformers import TemperatureLogitsWarper, TopKLogitsWarper, TopPLogitsWarper

from jaxfair.errors import UserError
from jaxfair.lm.compute.sampling import SamplingConfig, continue_prompts, sample, sample_seeds
from jaxfair.lm.compute.truncation import choose
from jaxfair.lm.heads import REFERENCE
from tests import tiny
from tests.lm import peers

PROMPTS = peers.random_sentences([5, 1, 16, 9])
CONFIG = SamplingConfig(new_tokens=6)

choose = jax.jit(choose)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return ending_at(peers.ours(tiny.write_gpt2(tmp_path_factory.mktemp("gpt2"), layers=1)))


def ending_at(model, *tokens):
    model = replace(model)
    model.tokenizer = replace(model.tokenizer, end_tokens=tokens)
    return model


def continuations(model, prompts, config=CONFIG):
    return model.sample(prompts, config, samples=3, watch=np.arange(256)[:, None])


def tokens_of(found):
    return [[sample.tokens for sample in samples] for samples in found]


def warped(logits, config):
    scores = TemperatureLogitsWarper(float(config.temperature))(None, torch.tensor(logits))
    if config.top_k:
        scores = TopKLogitsWarper(config.top_k)(None, scores)
    return TopPLogitsWarper(config.top_p)(None, scores).double().softmax(-1).numpy()


def test_greedy_text_is_that_of_transformers(model):
    peer = peers.theirs(model.base.folder)
    found = tokens_of(continuations(model, PROMPTS, replace(CONFIG, temperature=0)))
    for prompt, samples in zip(PROMPTS, found, strict=True):
        text = peer.generate(torch.tensor([prompt]), max_new_tokens=6, eos_token_id=None)
        assert samples == [text[0, len(prompt) :].tolist()] * 3


@pytest.mark.parametrize(
    ("top_k", "top_p", "temperature"), [(8, 0.9, 1), (0, 0.8, 0.7), (5, 1, 1.5), (0, 1, 2)]
)
def test_draws_follow_the_distribution_of_transformers_warpers(top_k, top_p, temperature):
    config, draws = SamplingConfig(top_k=top_k, top_p=top_p, temperature=temperature), 4000
    logits = np.random.default_rng(0).normal(size=(1, 20)).astype("f4")
    (wanted,) = warped(logits, config)
    keys = jax.random.split(jax.random.key(0), draws)
    tokens, chances = choose(logits.repeat(draws, 0), np.arange(20), config.truncation(), keys=keys)
    np.testing.assert_allclose(chances[0], wanted, atol=1e-6)
    counts = np.bincount(tokens, minlength=20)
    assert not counts[wanted == 0].any()
    assert chisquare(counts[wanted > 0], draws * wanted[wanted > 0]).pvalue > 1e-3


def test_top_k_of_a_vocabulary_large_enough_to_be_searched_in_blocks():
    config, vocabulary = SamplingConfig(top_k=5, top_p=1), 1003
    logits = np.random.default_rng(0).normal(-100, 1, (4, vocabulary)).astype("f4")
    logits[1, 64:69] += 9  # all in one block
    logits[2, -5:] += 9  # in the last block, which is short
    logits[3, 63:320:64] += 9  # each at the edge of a block
    keys = jax.random.split(jax.random.key(0), 4)
    tokens, chances = choose(logits, np.arange(vocabulary), config.truncation(), keys=keys)
    wanted = warped(logits, config)
    np.testing.assert_allclose(chances, wanted, atol=1e-6)
    assert wanted[np.arange(4), tokens].all()


def test_watched_chances_are_those_along_each_sample(model):
    peer = peers.theirs(model.base.folder)
    for prompt, samples in zip(PROMPTS, continuations(model, PROMPTS), strict=True):
        assert len({tuple(sample.tokens) for sample in samples}) == 3
        for _, tokens, watched in samples:
            wanted = warped(peers.next_log_probs(peer, prompt + tokens[:-1])[-6:], CONFIG)
            np.testing.assert_allclose(watched, wanted[:, :256], atol=1e-5)


def test_a_sample_depends_on_its_prompt_and_seed_alone(model):
    together = tokens_of(continuations(model, PROMPTS))
    others = tokens_of(continuations(model, [*PROMPTS[:0:-1], [9, 9]]))
    assert others[:3] == together[:0:-1]
    # One at a time, so that no prefill is shared.
    seeds = sample_seeds([(0, prompt, 0) for prompt in PROMPTS], 3)[:, 2:]
    batches = continue_prompts(
        model.backbone, REFERENCE, PROMPTS, seeds, replace(CONFIG, batch_size=1)
    )
    assert [tokens[0].tolist() for _, tokens, _ in batches] == [samples[2:] for samples in together]


@pytest.mark.parametrize("top_k", [0, 40])
def test_a_new_temperature_or_top_p_compiles_nothing(model, top_k):
    config = replace(CONFIG, top_k=top_k)
    texts = [tokens_of(continuations(model, PROMPTS, config))]
    programs = sample._cache_size()
    for changes in {"temperature": 0}, {"temperature": 3, "top_p": 1}, {"top_p": 0.3}:
        texts.append(tokens_of(continuations(model, PROMPTS, replace(config, **changes))))
    assert sample._cache_size() == programs
    assert len(set(map(str, texts))) == 4


def test_sampling_stops_once_every_text_has_ended(model):
    seeds, one = sample_seeds([0], 1), PROMPTS[:1]
    ((_, whole, _),) = continue_prompts(model.backbone, REFERENCE, one, seeds, CONFIG)
    first, *rest = whole[0, 0].tolist()
    ((_, cut, _),) = continue_prompts(model.backbone, REFERENCE, one, seeds, CONFIG, ends=[first])
    assert any(rest) and cut[0, 0].tolist() == [first] + [0] * 5


def test_a_continuation_stops_before_the_end_token(model):
    whole = continuations(model, PROMPTS)[0][0]
    end = whole.tokens[3]
    stop = whole.tokens.index(end)
    cut = continuations(ending_at(model, end), PROMPTS)[0][0]
    assert cut.tokens == whole.tokens[:stop]
    np.testing.assert_array_equal(cut.watched, whole.watched[: stop + 1])


@pytest.mark.parametrize(
    ("prompt", "new_tokens", "message"),
    [([], 6, "empty"), ([1] * 60, 6, "room for 59"), ([1], 65, "new_tokens exceeds")],
)
def test_a_prompt_that_cannot_be_continued_is_refused(model, prompt, new_tokens, message):
    with pytest.raises(UserError, match=message):
        continuations(model, [prompt], SamplingConfig(new_tokens=new_tokens))
