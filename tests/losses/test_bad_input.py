"""Bad labels and weights raise where their values are known, and are NaN under jit."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from jaxfair import losses

KEY = jax.random.key(0)
LOG_Q = np.log(np.array([[0.7, 0.3], [0.4, 0.6], [0.2, 0.8], [0.5, 0.5]], "f4"))
LABELS, WEIGHTS = np.array([0, 1, 1, 0]), np.array([0.1, 0.2, 0.3, 0.4], "f4")
NEGATIVE = np.array([-0.1, 0.4, 0.3, 0.4], "f4")


def through_estimator(log_q, labels, weights, share=np.ones((4, 1))):  # noqa: B008
    return losses.Estimator().club(log_q[:, None], share, labels, weights, key=KEY)


BOUNDS = [
    losses.club,
    losses.critic_loss,
    losses.leave_one_out_club,
    partial(losses.sampled_club, key=KEY),
    through_estimator,
]


@pytest.mark.parametrize("loss", BOUNDS)
def test_every_bound_refuses_bad_labels_and_weights(loss):
    compiled = jax.jit(jax.value_and_grad(loss))
    for labels, weights, message in [
        (LABELS + 1, WEIGHTS, "from 0 to 1"),
        (LABELS - 1, WEIGHTS, "from 0 to 1"),
        (LABELS, 2 * WEIGHTS, "sum to 1"),
        (LABELS, 0.99 * WEIGHTS, "sum to 1"),
        (LABELS, 0 * WEIGHTS, "sum to 1"),
        (LABELS, NEGATIVE, "not negative"),
        (LABELS, WEIGHTS * np.nan, "finite"),
    ]:
        with pytest.raises(ValueError, match=message):
            loss(LOG_Q, labels, weights)
        value, gradient = compiled(LOG_Q, labels, weights)
        assert np.isnan(value) and np.isnan(gradient).any()
    padded = np.array([0.5, 0.5, 0, 0], "f4")
    value = compiled(LOG_Q, np.array([0, 1, -1, 9]), padded)[0]
    assert value == compiled(LOG_Q, LABELS, padded)[0]


def test_a_gradient_raises_too_and_rounded_weights_pass():
    with pytest.raises(ValueError, match="sum to 1"):
        jax.grad(losses.club, 2)(LOG_Q, LABELS, 2 * WEIGHTS)
    with pytest.raises(ValueError, match="from 0 to 1"):
        losses.club(LOG_Q, LABELS / 2, WEIGHTS)
    assert np.isfinite(losses.club(LOG_Q[:3], LABELS[:3], jnp.full(3, 1 / 3, jnp.bfloat16)))


def test_weights_sum_to_1_over_all_devices_and_not_on_each():
    club = jax.pmap(partial(losses.club, axis_name="batch"), "batch")
    shards = LOG_Q.reshape(2, 2, 2), LABELS.reshape(2, 2)
    assert np.isnan(club(*shards, np.full((2, 2), 0.5, "f4"))).all()
    whole = losses.club(LOG_Q, LABELS, WEIGHTS)
    np.testing.assert_allclose(club(*shards, WEIGHTS.reshape(2, 2)), whole, 1e-5)


CELLS, PAIR = np.stack([LOG_Q] * 2, 1), np.array([0, 1])


@pytest.mark.parametrize(
    ("loss", "good", "bad"),
    [
        (losses.effective_sample_size, 2 * WEIGHTS, NEGATIVE),
        (lambda x: losses.exact_club(LOG_Q, x), WEIGHTS, 2 * WEIGHTS),
        (lambda x: losses.exact_club(LOG_Q, WEIGHTS, x), PAIR**0 / 2, PAIR / 1),
        (lambda x: losses.distillation_kl(LOG_Q, -LOG_Q, mask=x), 0 * WEIGHTS, NEGATIVE),
        (lambda x: losses.cell_losses(CELLS, -CELLS, x)[1], 2 * WEIGHTS, NEGATIVE),
        (lambda x: losses.swap_distance(CELLS, PAIR >= 0, x), 2 * WEIGHTS, NEGATIVE),
        (lambda x: losses.logit_drift(LOG_Q, np.eye(2), x), 0 * WEIGHTS, NEGATIVE),
        (lambda x: losses.cell_log_probs(LOG_Q, x, 1, 2), PAIR, PAIR + 1),
        (lambda x: losses.symmetric_teacher(CELLS, x, PAIR, 1), PAIR, PAIR + 1),
        (lambda x: losses.adaptive_batch(WEIGHTS, 2, chances=x, key=KEY)[1], WEIGHTS, 2 * WEIGHTS),
        (lambda x: through_estimator(LOG_Q, LABELS, WEIGHTS, x[:, None]), WEIGHTS**0, WEIGHTS),
    ],
)
def test_so_does_every_other_loss_that_takes_some(loss, good, bad):
    with pytest.raises(ValueError, match="must"):
        loss(bad)
    compiled = jax.jit(loss)
    assert np.isfinite(compiled(good)).all() and np.isnan(compiled(bad)).any()
