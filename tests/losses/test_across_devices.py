"""With `axis_name`, every loss has the value and the gradient of the whole batch."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.sharding import AxisType
from jax.sharding import PartitionSpec as P

from jaxfair import losses

DEVICES, N, T = 4, 8, 5
rng = np.random.default_rng(0)
PARAMS = rng.normal(size=(T, T)).astype(np.float32) / 3
BATCH = {
    "x": rng.normal(size=(N, T)).astype(np.float32),
    "mask": np.arange(T) < np.array([5, 1, 0, 0, 4, 5, 2, 3])[:, None],
    # One device has a single label, and another has nothing but weights that underflow.
    "labels": np.array([0, 0, 1, 0, 1, 0, 0, 1]),
    "offset": np.array([0, 0, -1e4, -np.inf, 0, 0, 0, 0], np.float32),
}


def every_loss(params, batch, axis_name=None):
    x, mask, labels = batch["x"], batch["mask"], batch["labels"]
    y = x @ params
    log_ratios = losses.log_likelihood_ratio(y, x, mask) / 3 + batch["offset"]
    m = losses.importance_weights(log_ratios, axis_name=axis_name)
    log_q = jax.nn.log_softmax(y[:, :2])
    return jnp.stack(
        [
            losses.club(log_q, labels, m, axis_name=axis_name),
            losses.critic_loss(log_q, labels, m, axis_name=axis_name),
            losses.exact_club(log_q, m, axis_name=axis_name),
            losses.exact_club(log_q, m, jnp.array([0.3, 0.7]), axis_name=axis_name),
            losses.effective_sample_size(m, axis_name=axis_name),
            losses.distillation_kl(x, y, axis_name=axis_name),
            losses.distillation_kl(x, y, mask=mask[:, 1], axis_name=axis_name),
            losses.logit_drift(y - x, jnp.eye(T), mask[:, 1], axis_name=axis_name),
            losses.language_model_loss(y, mask, axis_name=axis_name),
            losses.mention_divergence(log_q[:, 0], y, jnp.array([1]), axis_name=axis_name),
        ]
    )


def with_jacobian(function):
    return lambda *args: (function(*args), jax.jacrev(function)(*args))


@pytest.fixture(scope="module")
def assert_global():
    expected = jax.jit(with_jacobian(every_loss))(PARAMS, BATCH)

    def check(*result):
        for ours, whole in zip(result, expected, strict=True):
            np.testing.assert_allclose(ours, whole, rtol=1e-5, atol=2e-6, equal_nan=False)

    return check


def on_device(params, batch):
    return every_loss(params, batch, "batch")


SHARDS = jax.tree.map(lambda x: x.reshape(DEVICES, -1, *x.shape[1:]), BATCH)


def test_shard_map(assert_global):
    mesh = jax.make_mesh((DEVICES,), ("batch",), (AxisType.Auto,))
    mapped = jax.shard_map(on_device, mesh=mesh, in_specs=(P(), P("batch")), out_specs=P())
    assert_global(*jax.jit(with_jacobian(mapped))(PARAMS, BATCH))


def test_pmap_differentiated_outside(assert_global):
    mapped = jax.pmap(on_device, "batch", in_axes=(None, 0))
    assert_global(*with_jacobian(lambda params: mapped(params, SHARDS)[0])(PARAMS))


def test_pmap_differentiated_inside_needs_a_pmean(assert_global):
    def step(params, batch):
        value, jacobian = with_jacobian(on_device)(params, batch)
        return value, jax.lax.pmean(jacobian, "batch")

    for result in zip(
        *jax.device_get(jax.pmap(step, "batch", in_axes=(None, 0))(PARAMS, SHARDS)), strict=True
    ):
        assert_global(*result)
