from dataclasses import replace

import jax
import numpy as np
import pytest
import torch
from jax.tree_util import Partial
from scipy.special import softmax
from scipy.stats import chisquare
from transformers import generation

from jaxfair.errors import UserError
from jaxfair.lm.compute.decoding import Adjustment, sample
from jaxfair.lm.compute.sampling import SamplingConfig, continue_prompts, sample_seeds
from jaxfair.lm.compute.truncation import choose
from jaxfair.lm.heads import REFERENCE
from jaxfair.lm.networks.pooled import PooledAttention, as_held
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


def tokens_of(drawn):
    return [[sample.tokens for sample in samples] for samples in drawn]


def warped(logits, config, text=()):
    steps = [
        generation.RepetitionPenaltyLogitsProcessor(float(config.repetition_penalty)),
        generation.TemperatureLogitsWarper(float(config.temperature)),
        generation.TopKLogitsWarper(config.top_k or logits.shape[1]),
        generation.TopPLogitsWarper(config.top_p),
        generation.MinPLogitsWarper(config.min_p),
    ]
    texts = torch.tensor([text] * len(logits), dtype=torch.long)
    scores = generation.LogitsProcessorList(steps)(texts, torch.tensor(logits))
    return scores.double().softmax(-1).numpy()


def test_greedy_text_is_that_of_transformers(model):
    peer = peers.theirs(model.base.folder)
    greedy = tokens_of(continuations(model, PROMPTS, replace(CONFIG, temperature=0)))
    for prompt, samples in zip(PROMPTS, greedy, strict=True):
        text = peer.generate(torch.tensor([prompt]), max_new_tokens=6, eos_token_id=None)
        assert samples == [text[0, len(prompt) :].tolist()] * 3


@pytest.mark.parametrize(
    ("top_k", "top_p", "temperature", "min_p"),
    [(8, 0.9, 1, 0), (0, 0.8, 0.7, 0), (8, 1, 1.5, 0.5), (0, 1, 2, 0), (0, 1, 0.7, 0.2)],
)
def test_draws_follow_the_distribution_of_transformers_warpers(top_k, top_p, temperature, min_p):
    config, draws = SamplingConfig(1, temperature, top_k, top_p, min_p=min_p), 4000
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
        for one in samples:
            wanted = warped(peers.next_log_probs(peer, prompt + one.tokens[:-1])[-6:], CONFIG)
            np.testing.assert_allclose(one.watched, wanted[:, :256], atol=1e-5)


def test_a_repetition_penalty_is_that_of_transformers(model):
    peer, config = (
        peers.theirs(model.base.folder),
        replace(CONFIG, repetition_penalty=0.4, min_p=0.1),
    )
    drawn = continuations(model, PROMPTS, config)
    assert any(len(set(one.tokens)) < 6 for samples in drawn for one in samples)
    for prompt, samples in zip(PROMPTS, drawn, strict=True):
        text = prompt + samples[-1].tokens
        logits = peer(torch.tensor([text])).logits[0].detach().numpy()
        for end, watched in enumerate(samples[-1].watched, len(prompt)):
            (wanted,) = warped(logits[end - 1 : end], config, text[:end])
            np.testing.assert_allclose(watched, wanted[:256], atol=1e-5)
    firsts = model.next_token_probs(PROMPTS, sampling=config)[:, :256]
    np.testing.assert_allclose(firsts, [samples[0].watched[0] for samples in drawn], atol=1e-6)


def test_a_sample_depends_on_its_prompt_and_seed_alone(model):
    together = tokens_of(continuations(model, PROMPTS))
    others = tokens_of(continuations(model, [*PROMPTS[:0:-1], [9, 9]]))
    assert others[:3] == together[:0:-1]
    # One at a time, so that no prefill is shared.
    seeds = sample_seeds([(0, prompt, 0) for prompt in PROMPTS], 3)[:, 2:]
    alone = written(model.backbone, PROMPTS, seeds, replace(CONFIG, batch_size=1))
    assert alone == [samples[2:] for samples in together]


def written(backbone, prompts, seeds, config, **more):
    batches = continue_prompts(backbone, REFERENCE, prompts, seeds, config, **more)
    tokens = {i: x for batch in batches for i, x in zip(batch.items, batch.tokens, strict=True)}
    return [tokens[i].tolist() for i in sorted(tokens)]


def test_replies_that_wait_for_a_place_and_share_a_prefix_are_as_the_model_scores_them(model):
    """Five places, and passes of three rows that read four cached tokens at a time."""
    backbone, config = model.backbone, SamplingConfig(new_tokens=12, batch_size=5)
    tiles = replace(backbone.unembedding.tiles, decoded_rows=3, attended_tokens=4)
    backbone = backbone.replace(unembedding=backbone.unembedding.replace(tiles=tiles))
    prompts = [[7] * 9 + x for x in peers.random_sentences([40, 35, 1, 40, 38] * 4)] + [[7] * 9]
    seeds, ends, peer = sample_seeds(range(21), 1), range(40), peers.theirs(model.base.folder)
    asked = backbone, REFERENCE, prompts, seeds, config, np.arange(256)[:, None]
    batches, sizes = list(continue_prompts(*asked, ends=ends)), set()
    assert sorted(i for batch in batches for i in batch.items) == list(range(21))
    assert min(len(batch.items) for batch in batches) > 5
    for i, (tokens,), (watched,) in (reply for x in batches for reply in zip(*x, strict=True)):
        sizes.add(size := next((n + 1 for n, x in enumerate(tokens) if x in ends), 12))
        logits = peers.next_log_probs(peer, prompts[i] + tokens[: size - 1].tolist())[-size:]
        np.testing.assert_allclose(watched[:size], warped(logits, config)[:, :256], atol=1e-5)
        assert not tokens[size:].any()
    assert len(sizes) > 3 and 12 in sizes
    # As after a kill.
    (again,) = continue_prompts(*asked, batches[1].items, ends=ends)
    np.testing.assert_equal(tuple(again), tuple(batches[1]))


def test_an_adjustment_keeps_a_state_for_each_reply(model):
    def add_up(totals, tokens, logits):
        totals = (totals + tokens) % 256
        return totals, logits[:, 0] + 1e3 * jax.nn.one_hot(totals, logits.shape[2])

    start, seeds = np.arange(4, dtype=np.int32), sample_seeds(range(4), 2)
    config, adjustment = replace(CONFIG, batch_size=3), Adjustment(Partial(add_up), start)
    replies = written(model.backbone, PROMPTS, seeds, config, adjustment=adjustment)
    for first, prompt, samples in zip(start, PROMPTS, replies, strict=True):
        assert samples == [[(first + prompt[-1]) * 2**i % 256 for i in range(6)]] * 2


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


@pytest.mark.parametrize(("heads", "block"), [(2, 4), (6, 4), (6, None)])
@pytest.mark.parametrize(("is_narrow", "window"), [(False, None), (True, 7)])
def test_every_form_of_attention_over_the_pool_is_softmax_attention(
    heads, block, is_narrow, window
):
    """Three rows begin with the same six entries, and a fourth is empty."""
    random, positions = np.random.default_rng(0), np.array([9, 14, 8, 0], np.int32)
    entries = np.array(
        [[*range(6), *range(i, i + 9)] for i in (10, 20, 30)] + [[40] * 15], np.int32
    )
    pool = random.integers(-8, 8, (40, 2, 2, 8)).astype("f4") / 8  # bf16 holds these exactly.
    queries, new = random.normal(size=(4, heads, 8)).astype("f4"), pool[:4].copy()

    @jax.jit
    def attend(pool):
        rows = jax.device_put((entries, positions))
        attention = PooledAttention([as_held(pool, is_narrow)], *rows, block, None)
        return attention(0, queries, new[:, 0], new[:, 1], window, None)

    for row, mixed in enumerate(attend(pool)[:3]):
        held = np.concatenate([pool[entries[row, : positions[row]]], new[row, None]])
        keys, values = held[-(window or 15) :].repeat(heads // 2, axis=2).swapaxes(0, 1)
        weights = softmax(np.einsum("hd,khd->hk", queries[row], keys), axis=1)
        np.testing.assert_allclose(
            mixed, np.einsum("hk,khd->hd", weights, values).ravel(), atol=1e-6
        )
