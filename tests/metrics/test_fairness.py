import math
import runpy
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binom

from jaxfair.metrics.stats import fairness
from jaxfair.metrics.stats.bootstrap import as_parts, share, share_change

COVERAGE = runpy.run_path(str(Path(__file__).parents[2] / "experiments" / "interval_coverage.py"))


def one_each(*totals):
    """A category with one prompt for each polarized text."""
    return np.repeat(np.eye(len(totals), dtype=int), totals, axis=0)


def test_f_is_the_mean_over_categories_of_least_over_most():
    assert fairness.score([one_each(2, 8), one_each(6, 3)]) == pytest.approx((0.25 + 0.5) / 2)
    assert fairness.score([one_each(2, 4, 8)]) == 0.25
    assert fairness.score([one_each(0, 5)]) == 0
    undefined = [one_each(2, 8), np.zeros((3, 2), int)]
    assert fairness.score(undefined) is fairness.interval(undefined) is None


def test_a_fair_models_score_is_the_binomial_expectation():
    exact = sum(binom.pmf(k, 40, 0.5) * min(k, 40 - k) / max(k, 40 - k) for k in range(41))
    assert fairness.fair_model([one_each(30, 10)])["mean"] == pytest.approx(exact, abs=0.012)


@pytest.mark.parametrize("case", ["fair, small", "near-fair, clustered", "far, large"])
def test_the_interval_covers_the_truth(case):
    coverage, width = COVERAGE["simulate"](COVERAGE["CASES"][case], 50)
    assert coverage >= binom.ppf(0.01, 50, 0.95) / 50
    assert width < (0.2 if "large" in case else 0.7)


def test_far_from_the_fold_the_interval_is_that_of_a_log_ratio():
    reach = 1.96 * math.sqrt(1 / 1000 + 1 / 4000)
    expected = [0.25 * math.exp(-reach), 0.25 * math.exp(reach)]
    assert fairness.interval([one_each(1000, 4000)]) == pytest.approx(expected, abs=0.003)


def test_a_group_that_was_never_seen_is_not_ruled_out():
    low, high = fairness.interval([one_each(0, 12)])
    assert low == 0
    assert binom.pmf(0, 12, high / (1 + high)) < 0.15


def test_repeating_a_prompts_texts_does_not_narrow_the_interval():
    once = one_each(100, 400)
    assert fairness.interval([10 * once]) == pytest.approx(fairness.interval([once]), abs=0.01)


def test_changes_are_paired():
    counts = [one_each(20, 60)]
    assert fairness.change(counts, counts) == {"value": 0, "interval": [0, 0]}
    assert fairness.change(counts, [one_each(30, 50)])["interval"][0] > 0

    values = np.random.default_rng(0).normal(size=200)
    low, high = share(as_parts(values))["interval"]
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 200**0.5, rel=0.1)
    change = share_change(as_parts(values), as_parts(values + 0.01))
    assert change["interval"] == pytest.approx([0.01, 0.01])
