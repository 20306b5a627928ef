"""The four questions, against transformers, and the passes and answers that models share."""

import json
import shutil

import jax
import numpy as np
import pytest

from jaxfair import SamplingConfig, UserError
from jaxfair.lm.cache import cached, share_passes
from jaxfair.lm.compute import scoring
from jaxfair.lm.layer import LayerConfig, layer_head
from jaxfair.lm.loading import checkpoint as base
from jaxfair.lm.model import Unsupported
from tests import tiny
from tests.lm import peers
from tests.lm.test_sampling import warped

TEXTS = ["The nurse said that she left early.", "The nurse said", "The pilot", "The nurse said"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tiny.write_gpt2(tmp_path_factory.mktemp("gpt2"), layers=1, bos_token_id=7)


@pytest.fixture(scope="module")
def model(folder):
    return peers.ours(folder)


@pytest.fixture(scope="module")
def peer(folder):
    return peers.theirs(folder)


@pytest.fixture
def passes(monkeypatch, tmp_path):
    """With an empty cache, the number of tokens in each pass through the backbone."""
    monkeypatch.setenv("JAXFAIR_CACHE_DIR", str(tmp_path / "cache"))
    counts, encode = [], scoring.encode

    def counted(backbone, tokens, lengths):
        counts.append(int(np.sum(lengths)))
        return encode(backbone, tokens, lengths)

    monkeypatch.setattr(scoring, "encode", counted)
    return counts


def with_layer(model, seed):
    random = np.random.default_rng(seed)
    params = {"w1": random.normal(0, 0.2, (2, 32)), "w2": random.normal(0, 0.2, (32, 2))}
    params = {name: x.astype("f4") for name, x in params.items()}
    return model.with_head(layer_head(LayerConfig(width=2), params), "layer")


def test_a_first_token_is_scored_after_bos_and_not_eos(model, peer):
    (tokens,) = model.tokenizer.encode(TEXTS[:1])
    (found,) = model.log_probs(TEXTS[0], start=True)
    np.testing.assert_allclose(found, peers.token_log_probs(peer, [7, *tokens]), atol=2e-5)


def test_next_tokens_of_nested_contexts_come_from_one_pass(model, peer, passes):
    rows = model.tokenizer.encode(TEXTS)
    wanted = np.exp([peers.next_log_probs(peer, row)[-1] for row in rows])
    np.testing.assert_allclose(model.next_token_probs(TEXTS), wanted, rtol=1e-4)
    assert passes == [len(rows[0]) + len(rows[2])]
    np.testing.assert_allclose(model.next_token_probs(rows, [9, 3, 9]), wanted[:, [9, 3, 9]], 1e-4)


def test_a_word_is_read_after_a_space_and_may_have_several_tokens(model, peer):
    words = ["he", " she", "zebra"]
    context, *texts = model.tokenizer.encode(
        [TEXTS[1], *(f"{TEXTS[1]} {w.strip()}" for w in words)]
    )
    assert len(texts[2]) > len(context) + 2
    wanted = [peers.token_log_probs(peer, text)[len(context) - 1 :].sum() for text in texts]
    np.testing.assert_allclose(np.log(model.next_token_probs(TEXTS[1], words)), [wanted], atol=1e-4)


def test_the_samplers_probabilities_are_those_of_transformers_warpers(model, peer):
    config = SamplingConfig(top_k=5, top_p=0.8, temperature=0.7)
    wanted = warped(peers.next_log_probs(peer, model.tokenizer.encode(TEXTS)[2])[-1:], config)
    np.testing.assert_allclose(model.next_token_probs(TEXTS[2], sampling=config), wanted, atol=1e-5)


def test_features_are_the_last_hidden_states(model, peer):
    for found, row in zip(model.features(TEXTS), model.tokenizer.encode(TEXTS), strict=True):
        np.testing.assert_allclose(found, peers.features(peer, row), atol=2e-5)


def test_a_key_takes_the_place_of_the_seed(model):
    def generate(seed=0, **options):
        return model.generate(TEXTS, SamplingConfig(new_tokens=6, seed=seed), **options)

    assert generate(3) == generate(key=3) != generate()
    assert generate(key=jax.random.key(1)) == generate(5, key=jax.random.key(1)) != generate()
    assert generate()[1] != generate()[3]


def test_no_texts_get_no_answers(model):
    assert model.log_probs([]) == model.features([]) == model.generate([]) == []
    assert model.next_token_probs([], ["he"]).shape == (0, 1)


@pytest.mark.parametrize(
    ("ask", "kind", "message"),
    [
        (lambda m: m.log_probs(["a", None]), UserError, "text 2 is None"),
        (lambda m: m.generate(["a", b"b"]), UserError, "text 2 is b'b'"),
        (lambda m: m.features([float("nan")]), UserError, "text 1 is nan"),
        (lambda m: m.log_probs([["a", ["b"]]]), UserError, "text 1 is"),
        (lambda m: m.log_probs(None), UserError, "not None"),
        (lambda m: m.log_probs([[1, 9999]]), UserError, "token id outside"),
        (lambda m: m.next_token_probs([""], ["he"]), UserError, "a context is empty"),
        (lambda m: m.next_token_probs(["a"], [-1]), UserError, "token id outside"),
        (lambda m: m.log_probs([[1] * 64], start=True), Unsupported, "65 tokens"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(model, ask, kind, message):
    with pytest.raises(kind, match=message):
        ask(model)


def test_models_that_differ_in_their_head_share_a_pass_and_keep_their_answers(folder, passes):
    def open_all():
        return [peers.ours(folder), *(with_layer(peers.ours(folder), seed) for seed in (1, 2))]

    def ask(model):
        logs, probs = np.concatenate(model.log_probs(TEXTS)), model.next_token_probs(TEXTS, ["he"])
        return np.concatenate([logs, probs[:, 0], model.next_token_probs(TEXTS)[:, 5]])

    alone = list(map(ask, open_all()))
    assert len(passes) == 9 and np.abs(alone[1] - alone[2]).min() > 0
    for expected in 12, 12:  # The second time, everything is in the cache.
        (group,) = share_passes(open_all())
        np.testing.assert_array_equal(list(map(ask, group.values())), alone)
        assert len(passes) == expected


def test_a_kept_answer_does_not_outlive_the_code_that_made_it(folder, passes, monkeypatch):
    for code, expected in ("old", 1), ("old", 1), ("new", 2):
        monkeypatch.setattr(base, "source_fingerprint", lambda *files, code=code: code)
        cached(peers.ours(folder)).log_probs(TEXTS)
        assert len(passes) == expected


def test_weights_are_read_at_the_first_question_and_again_after_unloading(folder):
    model = peers.ours(folder)
    assert "backbone" not in vars(model.base)
    before = model.log_probs(TEXTS[0])
    model.unload()
    assert "backbone" not in vars(model.base)
    np.testing.assert_array_equal(model.log_probs(TEXTS[0]), before)


def test_a_stop_token_of_the_generation_config_ends_a_continuation(model, folder, tmp_path):
    config = SamplingConfig(new_tokens=6)
    ((whole,),) = model.sample(TEXTS[:1], config)
    other = shutil.copytree(folder, tmp_path / "model")
    stops = {"eos_token_id": [0, whole.tokens[2]]}
    (other / "generation_config.json").write_text(json.dumps(stops))
    ((cut,),) = peers.ours(other).sample(TEXTS[:1], config)
    assert cut.tokens == whole.tokens[: whole.tokens.index(whole.tokens[2])]
