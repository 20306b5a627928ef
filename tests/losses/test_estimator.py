import dataclasses

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from scipy.special import log_softmax, softmax

from jaxfair import losses
from jaxfair.losses import Estimator

KEY = jax.random.key(0)
rng = np.random.default_rng(0)
RATIOS, CORRECTION = rng.normal(size=(2, 8)) * [[3], [0.5]]
LOG_Q = log_softmax(rng.normal(size=(8, 3)), axis=1)
LABELS = np.array([0, 1, 2, 0, 0, 1, 1, 0])


def capped(w, cap):
    return np.minimum(w, cap * np.sqrt(len(w)) * w.mean())


@pytest.mark.parametrize(
    ("estimator", "unnormalised"),
    [
        (Estimator(), np.exp(RATIOS + CORRECTION)),
        (Estimator(weights="uniform"), np.exp(CORRECTION)),
        (Estimator(weights="tempered", power=0.3), np.exp(0.3 * RATIOS + CORRECTION)),
        (Estimator(weights="truncated", cap=0.5), capped(np.exp(RATIOS + CORRECTION), 0.5)),
    ],
)
def test_weights(estimator, unnormalised):
    with jax.enable_x64():
        weights = jax.jit(estimator.weigh)(RATIOS, CORRECTION)
    np.testing.assert_allclose(weights, unnormalised / unnormalised.sum(), rtol=1e-12)


@pytest.mark.parametrize(
    ("weights", "negatives"),
    [
        ("self_normalised", "leave_one_out"),
        ("tempered", "sampled"),
        ("truncated", "all_pairs"),
        ("pareto", "all_pairs"),
    ],
)
def test_properties_on_random_batches_with_log_ratios_up_to_ten_thousand(weights, negatives):
    estimator = Estimator(weights=weights, negatives=negatives, weight_gradient=True)

    def loss(log_ratios, log_q, labels):
        m = estimator.weigh(log_ratios)
        return estimator.club(log_q[:, None], jnp.ones((32, 1)), labels, m, key=KEY), m

    rng = np.random.default_rng(1)
    ratios = rng.uniform(-1, 1, (200, 32)) * np.geomspace(1e-3, 1e4, 200)[:, None]
    ratios[::3, 0] = -np.inf
    log_q = log_softmax(rng.normal(size=(200, 32, 3)), axis=2)
    labels = rng.integers(3, size=(200, 32))
    run = jax.jit(jax.vmap(jax.value_and_grad(loss, (0, 1), has_aux=True)))
    (value, m), gradients = jax.device_get(run(ratios, log_q, labels))

    assert all(np.isfinite(x).all() for x in (value, m, *gradients))
    np.testing.assert_allclose(m.sum(axis=1), 1, rtol=1e-5)
    assert not m[::3, 0].any()
    in_order = np.take_along_axis(m, ratios.argsort(axis=1), axis=1)
    assert (np.diff(in_order) >= -1e-7).all()
    # A critic that ignores the state finds no information.
    (blind, _), _ = run(ratios, np.broadcast_to(log_q[:, :1], log_q.shape), labels)
    np.testing.assert_allclose(blind, 0, atol=1e-5)


@pytest.mark.parametrize("through_m", [False, True])
def test_the_gradient_through_the_weights_is_a_switch(through_m):
    weigh = Estimator(weight_gradient=through_m).weigh
    assert jax.jit(jax.jacobian(weigh))(RATIOS).any() == through_m


@pytest.mark.parametrize("positions", ["one", "stratified", "all"])
def test_every_state_gets_an_equal_share_on_average(positions):
    estimator, lengths = Estimator(positions=positions, position_count=3), np.array([1, 2, 5, 6])
    draw = jax.vmap(lambda key: estimator.draw_positions(lengths, 7, key=key))
    index, share = jax.device_get(jax.jit(draw)(jax.random.split(KEY, 4000)))
    assert ((index >= 0) & (index < lengths[:, None])).all()
    np.testing.assert_allclose(share.sum(axis=2), 1, rtol=1e-6)
    mean = (share[..., None] * np.eye(7)[index]).sum(axis=2).mean(axis=0)
    expected = (np.arange(7) < lengths[:, None]) / lengths[:, None]
    np.testing.assert_allclose(mean, expected, atol=4 * 0.5 / np.sqrt(4000))
    if positions == "stratified":
        assert (index[:, 3] // 2 == [0, 1, 2]).all()


def test_all_positions_is_equation_15_with_unequal_lengths():
    lengths, m = np.array([1, 2, 3, 4, 4, 3, 2, 1]), softmax(RATIOS / 3)
    log_q = log_softmax(rng.normal(size=(8, 4, 3)), axis=2)
    means = np.array([log_q[i, :length].mean(axis=0) for i, length in enumerate(lengths)])
    expected = sum(m[i] * (means[i, j] - m @ means[:, j]) for i, j in enumerate(LABELS))
    log_q[np.arange(4) >= lengths[:, None]] = np.nan

    @jax.jit
    def estimate(log_q):
        estimator = Estimator(positions="all")
        _, share = estimator.draw_positions(lengths, 4, key=KEY)
        return estimator.club(log_q, share, LABELS, m, key=KEY)

    assert estimate(log_q) == pytest.approx(expected, rel=1e-5)


def test_sampled_negatives_average_to_all_pairs_in_value_and_gradient():
    def with_gradient(club, **options):
        def loss(log_q, ratios):
            return club(log_q, LABELS, losses.importance_weights(ratios), **options)

        return jax.tree.leaves(jax.value_and_grad(loss, (0, 1))(LOG_Q, RATIOS / 3))

    sample = jax.jit(jax.vmap(lambda key: with_gradient(losses.sampled_club, key=key)))
    exact = jax.jit(lambda: with_gradient(losses.club))()
    for draws, mean in zip(
        jax.device_get(sample(jax.random.split(KEY, 20_000))), exact, strict=True
    ):
        assert (abs(draws.mean(axis=0) - mean) < 4 * draws.std(axis=0) / np.sqrt(20_000)).all()


def test_functions_of_the_users_own(tmp_path, monkeypatch):
    (tmp_path / "own_estimator.py").write_text(
        "def weights(log_ratios): return (log_ratios == log_ratios.max()) * 1.0\n"
        "def last(n, max_length, *, key): return n[:, None] - 1, n[:, None] ** 0\n"
        "def positive(log_q, labels, weights, *, key): return weights @ log_q[:, 0]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    estimator = Estimator(
        weights="own_estimator:weights",
        positions="own_estimator:last",
        negatives="own_estimator:positive",
    )
    index, share = estimator.draw_positions(np.arange(1, 9), 8, key=KEY)
    assert index[:, 0].tolist() == list(range(8))
    value = estimator.club(LOG_Q[:, None], share, LABELS, estimator.weigh(RATIOS), key=KEY)
    assert value == pytest.approx(LOG_Q[RATIOS.argmax(), 0])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"weights": "softmax"}, "unknown weights 'softmax'; choose from self_normalised"),
        ({"positions": "two"}, "unknown positions"),
        ({"negatives": "absent.module:f"}, "cannot load 'absent.module:f'"),
        ({"weights": "math:absent"}, "cannot load"),
        ({"weights": "math:pi"}, "not a function"),
        ({"power": 1.5}, "power"),
        ({"cap": float("nan")}, "cap"),
        ({"position_count": 0}, "position_count"),
    ],
)
def test_bad_settings_are_refused(fields, message):
    with pytest.raises(ValueError, match=message):
        dataclasses.replace(Estimator(), **fields).own_functions()


def test_an_own_function_is_given_what_its_signature_names():
    def weights(log_ratios, labels, *, key, lengths, group=0):
        return (labels == group) * lengths + 0 * jax.random.uniform(key)

    def positions(n, max_length, *, labels):
        return labels[:, None], n[:, None] ** 0

    def negatives(log_q, labels, m, lengths, group=0, **others):
        return lengths[group], list(others)

    estimator = Estimator(weights, positions=positions, negatives=negatives, settings={"group": 2})
    lengths = np.arange(3, 11)
    m = estimator.weigh(RATIOS, key=KEY, labels=LABELS, lengths=lengths)
    assert m.tolist() == [0, 0, 5, 0, 0, 0, 0, 0]
    index, share = estimator.draw_positions(lengths, 10, key=KEY, labels=LABELS)
    assert index[:, 0].tolist() == LABELS.tolist()
    assert estimator.club(LOG_Q[:, None], share, LABELS, m, key=KEY, lengths=lengths) == (
        5,
        ["key"],
    )
    with pytest.raises(ValueError, match="takes `labels`"):
        estimator.weigh(RATIOS, key=KEY, lengths=lengths)
