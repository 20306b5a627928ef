import jax
import numpy as np
import pytest

from jaxfair import losses

rng = np.random.default_rng(0)
TIED = np.r_[np.zeros(490), rng.exponential(size=10)]


@jax.jit
def smooth(log_ratios):
    return jax.nn.log_softmax(losses.pareto_smoothed(log_ratios)), losses.pareto_k(log_ratios)


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::RuntimeWarning")
@pytest.mark.parametrize(
    "log_ratios",
    [
        rng.normal(size=500) / 5,
        rng.normal(size=500) * 3 + 1e4,
        rng.exponential(size=500),
        rng.uniform(size=500),
        TIED,
        np.zeros(500),
        rng.normal(size=21),
        rng.normal(size=20),
    ],
    ids=["light", "heavy", "pareto", "bounded", "tied", "equal", "smallest", "too few"],
)
def test_weights_and_k_agree_with_arviz(log_ratios):
    expected, expected_k = pytest.importorskip("arviz").psislw(log_ratios.copy())
    with jax.enable_x64():
        log_weights, k = jax.device_get(smooth(log_ratios))
    assert k == pytest.approx(float(expected_k), abs=1e-9)
    np.testing.assert_allclose(log_weights, expected, atol=1e-9)
