"""The chunked log-softmax against the plain one."""

import jax
import numpy as np
import pytest
from scipy.special import logsumexp, softmax

from jaxfair.lm.compute.tiles import Tiles
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.devices.sharding import data_mesh

RANDOM = np.random.default_rng(0)
MATRIX, HIDDEN = (RANDOM.normal(size=shape).astype("f4") for shape in [(37, 6), (3, 7, 6)])
TARGETS, WEIGHTS = RANDOM.integers(37, size=(3, 7)), RANDOM.normal(size=(3, 7)).astype("f4")


def tiled(vocabulary, matrix=MATRIX, devices=1):
    tiles = Tiles(row_length=16, backbone_tokens=16, head_tokens=(2, 4, 8), vocabulary=vocabulary)
    return Unembedding(matrix, tiles=tiles, mesh=data_mesh(jax.devices()[:devices]))


@jax.jit
def value_and_gradient(unembedding, hidden, mask):
    value, pull = jax.vjp(lambda hidden: unembedding.log_probs(hidden, TARGETS, mask), hidden)
    return unembedding.log_probs(hidden, TARGETS, mask), value, pull(WEIGHTS)[0]


def assert_plain(unembedding, hidden, mask, atol):
    matrix = unembedding.matrix.astype("f8")
    logits = hidden @ matrix.T
    value = mask * (
        np.take_along_axis(logits, TARGETS[..., None], 2)[..., 0] - logsumexp(logits, 2)
    )
    gradient = (mask * WEIGHTS)[..., None] * (matrix[TARGETS] - softmax(logits, 2) @ matrix)
    found = value_and_gradient(unembedding, hidden, mask)
    for ours, plain in zip(found, (value, value, gradient), strict=True):
        np.testing.assert_allclose(ours, plain, rtol=0, atol=atol)


@pytest.mark.parametrize(("vocabulary", "devices"), [(4, 1), (37, 1), (64, 1), (4, 2)])
def test_value_and_gradient_for_every_number_of_real_tokens(vocabulary, devices):
    order = np.random.default_rng(1).permutation(21).reshape(3, 7)
    for count in range(22):
        assert_plain(tiled(vocabulary, devices=devices), HIDDEN, order < count, atol=1e-5)


@pytest.mark.parametrize("offset", [-300, 300])
def test_logits_whose_exponential_is_out_of_range(offset):
    matrix, hidden = MATRIX.copy(), HIDDEN.copy()
    matrix[:, 0], hidden[..., 0] = 1, offset
    assert_plain(tiled(10, matrix), hidden, np.ones((3, 7), bool), atol=3e-4)  # 10 ulp of 300


def test_the_mean_embedding():
    log_partition, mean = jax.jit(Unembedding.mean_embedding)(tiled(10), HIDDEN)
    np.testing.assert_allclose(log_partition, logsumexp(HIDDEN @ MATRIX.T, 2), atol=1e-5)
    np.testing.assert_allclose(mean, softmax(HIDDEN @ MATRIX.T, 2) @ MATRIX, atol=1e-5)


def test_the_gradient_of_the_frozen_matrix_is_refused_and_not_zero():
    with pytest.raises(NotImplementedError, match="frozen"):
        jax.eval_shape(jax.grad(lambda e: tiled(10, e).log_partition(HIDDEN).sum()), MATRIX)


@pytest.mark.parametrize("cap", [None, 200.0])
def test_in_bfloat16_every_way_to_a_log_probability_agrees(cap):
    """As in GPT-2, one coordinate is large, and nearly the same in every embedding."""
    matrix, hidden, mask = MATRIX.copy(), HIDDEN.copy(), np.ones((3, 7), bool)
    matrix[:, 0], hidden[..., 0] = 1 + matrix[:, 0] / 100, -100
    exact = tiled(4, matrix).replace(cap=cap)
    narrow = exact.narrowed()
    _, value, gradient = value_and_gradient(narrow, hidden, mask)
    for logits in (
        narrow.logits(hidden),
        narrow.logits(hidden, matrix),
        narrow.next_logits(hidden.reshape(21, 6)).reshape(3, 7, 37),
    ):
        chosen = np.take_along_axis(jax.nn.log_softmax(logits), TARGETS[..., None], 2)[..., 0]
        np.testing.assert_allclose(value, chosen, rtol=0, atol=5e-5)

    # Rounding the shared part too would be wrong by up to 100 × 2⁻⁸ = 0.4.
    _, exact_value, exact_gradient = value_and_gradient(exact, hidden, mask)
    assert 1e-4 < abs(value - exact_value).max() < 0.05
    assert np.linalg.norm(gradient - exact_gradient) < 0.01 * np.linalg.norm(exact_gradient)
