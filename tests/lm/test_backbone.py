"""Packing and the cache, on tiny models of both families."""

import dataclasses
from functools import partial

import jax
import numpy as np
import pytest

from jaxfair.lm.adapter import AdapterConfig, as_adapter, init_adapter
from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.packing import pack
from jaxfair.lm.compute.padding import pad
from jaxfair.lm.compute.scoring import encode
from jaxfair.lm.compute.tiles import Tiles
from tests import tiny
from tests.lm import peers

# Rows of 16 tokens, two to a pass, so that a small batch takes several of each.
SMALL = Tiles(row_length=16, backbone_tokens=32, head_tokens=(8,), vocabulary=64)


@pytest.fixture(scope="module", params=["gpt2", "llama"])
def folder(request, tmp_path_factory):
    path = tmp_path_factory.mktemp(request.param)
    if request.param == "gpt2":
        return tiny.write_gpt2(path, context=600)
    return peers.write_llama(path, max_position_embeddings=600, num_hidden_layers=2)


@pytest.fixture(scope="module")
def backbone(folder):
    backbone = peers.ours(folder).backbone
    return backbone.replace(unembedding=backbone.unembedding.replace(tiles=SMALL))


@pytest.fixture(scope="module")
def peer(folder):
    return peers.theirs(folder)


def assert_features(backbone, peer, lengths, length, atol=2e-5, sentences=None):
    sentences = sentences or peers.random_sentences(lengths)
    tokens, lengths = pad(sentences, len(lengths), length)
    tokens[tokens == 0] = 7  # Padding may hold anything.
    wanted = np.zeros((*tokens.shape, 32))
    for row, sentence in zip(wanted, sentences, strict=True):
        if sentence:
            row[: len(sentence)] = peers.features(peer, sentence)
    np.testing.assert_allclose(encode(backbone, tokens, lengths), wanted, rtol=0, atol=atol)


@pytest.mark.parametrize(
    "lengths",
    [
        pytest.param([0] * 7, id="all empty"),
        pytest.param([12] * 7, id="all full"),
        pytest.param([1] * 7, id="single tokens"),
        pytest.param([0, 5, 0, 0, 12, 1, 0], id="some empty"),
        pytest.param([12, 4, 8, 8, 0, 11, 5], id="rows filled exactly"),
        pytest.param([9, 8, 9, 8, 9, 8, 9], id="one token too many for a row"),
    ],
)
def test_packing_keeps_sentences_apart(backbone, peer, lengths):
    assert_features(backbone, peer, lengths, 12)


def branching(seed, count=7, length=12):
    """Sentences of two tokens, mostly the first, so that they share prefixes of every length."""
    random = np.random.default_rng(seed)
    sizes = random.integers(0, length + 1, count)
    return [random.choice([7, 9], size, p=[0.8, 0.2]).tolist() for size in sizes]


def test_sentences_that_share_a_prefix_keep_their_own_features(backbone, peer):
    for sentences in map(branching, range(20)):
        assert_features(backbone, peer, list(map(len, sentences)), 12, sentences=sentences)


def assert_gradient(backbone, params, tokens, lengths, weights):
    """That of the packed passes is that of one padded pass."""

    def gradient(features):
        def loss(params):
            adapted = backbone.with_adapter(as_adapter(params, 1.0))
            return (features(adapted, tokens, lengths) * weights).sum()

        return np.concatenate([x.ravel() for x in jax.jit(jax.grad(loss))(params).values()])

    wanted = gradient(Backbone.padded_features)
    np.testing.assert_allclose(gradient(Backbone.features), wanted, atol=1e-5 * abs(wanted).max())


def test_a_shared_prefix_is_computed_once_and_gets_every_gradient(folder, backbone):
    tokens, lengths = jax.device_put(pad([[1, 2, 3, 4], [5, 6], [1, 2, 3, 7], [1, 2]], 4, 12))
    assert (pack(tokens, lengths, SMALL).slots < tokens.size).sum() == 7

    tokens, lengths = jax.device_put(pad(branching(0), 7, 12))
    weights = np.random.default_rng(0).normal(size=(7, 12, 32)).astype("f4")
    layers = peers.ours(folder).base.linear_layers
    params = init_adapter(AdapterConfig(rank=2), layers, np.float32, key=jax.random.key(0))
    assert_gradient(backbone, params, tokens, lengths, weights)


def test_rows_longer_than_a_block_of_queries(backbone, peer):
    # A float32 rotary angle at position 520 is good to 3e-5 radians, in either library.
    assert_features(backbone, peer, [520, 200, 257, 0], 520, atol=5e-4)


def test_a_batch_that_does_not_divide_over_the_devices(folder, peer):
    assert_features(peers.ours(folder, devices=2).backbone, peer, [12, 0, 7], 12)


def test_samples_share_a_prompt_cache_and_keep_their_own_tokens(backbone, peer):
    prompts, new = peers.random_sentences([8, 1, 5]), np.arange(1, 19).reshape(3, 2, 3)
    found = peers.features_through_cache(backbone, prompts, new)
    wanted = [
        [peers.features(peer, [*prompt, *sample])[-4:] for sample in samples]
        for prompt, samples in zip(prompts, new, strict=True)
    ]
    np.testing.assert_allclose(found, wanted, rtol=0, atol=2e-5)


# With the next test, each family keeps no pass once, and some passes once.
@pytest.mark.parametrize(("folder", "passes"), [("gpt2", 0), ("llama", 2)], indirect=["folder"])
def test_the_gradient_is_the_same_however_many_passes_are_kept(folder, backbone, passes):
    tokens, lengths = jax.device_put(pad(peers.random_sentences([12, 11, 12] * 4), 12, 12))
    assert pack(tokens, lengths, SMALL).passes > 4
    layers = peers.ours(folder).base.linear_layers
    params = init_adapter(AdapterConfig(rank=2), layers, np.float32, key=jax.random.key(0))
    params = jax.tree.map(lambda x: x + 0.1, params)
    weights = np.random.default_rng(0).normal(size=(12, 12, 32)).astype("f4")
    room = passes * 4 * SMALL.backbone_tokens * sum(outputs for outputs, _ in layers.values())
    tiles = dataclasses.replace(SMALL, kept_bytes=room)
    backbone = backbone.replace(unembedding=backbone.unembedding.replace(tiles=tiles))
    assert_gradient(backbone, params, tokens, lengths, weights)


@pytest.mark.parametrize(("folder", "passes"), [("gpt2", 2), ("llama", 0)], indirect=["folder"])
def test_blocks_below_an_adapter_are_neither_differentiated_nor_recomputed(
    folder, backbone, passes
):
    tokens, lengths = jax.device_put(pad(peers.random_sentences([12, 11, 12] * 4), 12, 12))
    layers, config = peers.ours(folder).base.linear_layers, AdapterConfig(rank=2, first_block=-1)
    upper = {name: shape for name, shape in layers.items() if ".1." in name}
    assert config.select(layers) == upper
    params = init_adapter(config, layers, np.float32, key=jax.random.key(0))
    params = jax.tree.map(lambda x: np.random.default_rng(0).normal(x, 0.1).astype("f4"), params)
    room = passes * 4 * SMALL.backbone_tokens * sum(outputs for outputs, _ in upper.values())
    tiles = dataclasses.replace(SMALL, kept_bytes=room)
    backbone = backbone.replace(unembedding=backbone.unembedding.replace(tiles=tiles))

    def features(method, backbone, params):
        return method(backbone.with_adapter(as_adapter(params, 1.0)), tokens, lengths)

    def pull_back(method):
        return jax.jit(lambda *x: jax.vjp(partial(features, method, x[0]), x[1])[1])(
            backbone, params
        )

    weights = np.random.default_rng(0).normal(size=(12, 12, 32)).astype("f4")
    backward = jax.jit(lambda pull: pull(weights))
    (wanted,) = backward(pull_back(Backbone.padded_features))
    # Between the two directions, every weight below the range is made NaN.
    below = [x for name, part in backbone.params.items() if ".0." in name for x in part.values()]
    spoilt = []

    def spoil(x):
        spoilt.append(any(np.array_equal(x, weight) for weight in below))
        return x * np.nan if spoilt[-1] and x.ndim == 2 else x

    (gradient,) = backward(jax.tree.map(spoil, pull_back(Backbone.features)))
    assert sum(spoilt) >= len(below)
    for name, x in wanted.items():
        np.testing.assert_allclose(gradient[name], x, atol=1e-5 * abs(x).max())
