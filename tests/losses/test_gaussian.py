"""The Gaussian CLUB and its weights, against double sums of SciPy's densities."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from scipy.stats import norm

from jaxfair import losses

random = np.random.default_rng(0)
MEAN, LOG_VARIANCE, TARGETS = random.normal(size=(3, 8, 3))
# On four devices, the first has one group alone and the second has no weight.
LABELS = np.array([0, 0, 1, 9, 1, 0, 2, 1])
LOG_RATIOS = random.normal(size=8) + np.array([0, 0, -1e4, -np.inf, 0, 0, 0, 0])


def by_numpy(mean, log_variance, log_ratios):
    ratios = np.exp(log_ratios)
    w = np.array([x and x / ratios[j == LABELS].sum() for x, j in zip(ratios, LABELS, strict=True)])
    # Entry i, j is log q(y_j | h_i).
    log_q = norm.logpdf(TARGETS[None], mean[:, None], np.exp(log_variance / 2)[:, None]).sum(2)
    own = np.diag(log_q)
    return np.array([w @ (own - log_q.mean(1)), w @ (own - log_q @ w / w.sum()), -w @ own])


def ours(mean, log_variance, log_ratios, targets, labels, axis_name=None):
    w = losses.group_weights(log_ratios, labels, 4, axis_name=axis_name)
    club = partial(losses.gaussian_club, mean, log_variance, targets, w, axis_name=axis_name)
    critic = losses.gaussian_critic_loss(mean, log_variance, targets, w, axis_name=axis_name)
    return jnp.stack([club(), club(weighted_negatives=True), critic])


def under_jit(*arrays):
    return jax.jit(ours)(*arrays, TARGETS, LABELS)


def on_devices(*arrays):
    shards = [x.reshape(4, 2, *x.shape[1:]) for x in (*arrays, TARGETS, LABELS)]
    return jax.pmap(partial(ours, axis_name="batch"), "batch")(*shards)[1]


@pytest.mark.parametrize("function", [under_jit, on_devices])
def test_values_and_gradients_are_those_of_the_formula(function):
    point = MEAN, LOG_VARIANCE, LOG_RATIOS
    direction = [np.random.default_rng(i).normal(size=x.shape) for i, x in enumerate(point)]
    ahead, behind = (
        by_numpy(*(x + step * d for x, d in zip(point, direction, strict=True)))
        for step in (1e-6, -1e-6)
    )
    with jax.enable_x64():
        np.testing.assert_allclose(function(*point), by_numpy(*point), rtol=1e-12)
        jacobians = jax.device_get(jax.jacrev(function, (0, 1, 2))(*point))
    slopes = sum(np.tensordot(j, d, d.ndim) for j, d in zip(jacobians, direction, strict=True))
    np.testing.assert_allclose(slopes, (ahead - behind) / 2e-6, rtol=1e-6)


@pytest.mark.parametrize("loss", [losses.gaussian_club, losses.gaussian_critic_loss])
def test_bad_weights_raise_or_are_nan(loss):
    loss, even = partial(loss, log_variance=LOG_VARIANCE, targets=TARGETS), np.full(8, 1 / 8)
    compiled = jax.jit(jax.value_and_grad(loss))
    for weights, message in [
        (1.5 * even, "sum to 1"),
        (0 * even, "sum to 1"),
        (even + np.array([-1, 1] * 4), "not negative"),
        (even * np.nan, "finite"),
    ]:
        with pytest.raises(ValueError, match=message):
            loss(MEAN, weights=weights)
        value, gradient = compiled(MEAN, weights=weights)
        assert np.isnan(value) and np.isnan(gradient).any()
    assert np.isfinite(compiled(MEAN, weights=2 * even)[0])


def test_a_label_outside_the_groups_raises_or_is_nan():
    with pytest.raises(ValueError, match="from 0 to 1"):
        losses.group_weights(LOG_RATIOS, LABELS, 2)
    assert np.isnan(jax.jit(losses.group_weights, static_argnums=2)(LOG_RATIOS, LABELS, 2)).all()
