import math
import runpy
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binom, binomtest

from jaxfair.metrics.stats import fairness
from jaxfair.metrics.stats.bootstrap import PERCENT, SHARE, UNBOUNDED, Units

COVERAGE = runpy.run_path(str(Path(__file__).parents[2] / "experiments" / "interval_coverage.py"))


def wilson(count, total):
    return list(binomtest(count, total).proportion_ci(method="wilson"))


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
    reach = wilson(0, 40)[1]
    assert fairness.change(counts, counts)["interval"] == pytest.approx([-reach, reach])
    assert fairness.change(counts, [one_each(30, 50)])["interval"][0] > 0

    values = np.random.default_rng(0).normal(size=200)
    low, high = Units.of(values).estimate()["interval"]
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 200**0.5, rel=0.1)
    moves = np.random.default_rng(1).normal(0.01, 0.001, size=200)
    change = Units.of(values + moves).estimate(Units.of(values))["change"]
    assert change["interval"] == pytest.approx([0.01, 0.01], abs=3e-4)


@pytest.mark.parametrize("count", [8, 10, 300])
@pytest.mark.parametrize(("top", "bounds"), [(1, None), (1, SHARE), (100, None), (100, PERCENT)])
def test_items_that_agree_get_wilsons_interval(count, top, bounds):
    none, every = (Units.of([x] * count, bounds=bounds) for x in (0, top))
    low, most = top * wilson(count, count)[0], top * wilson(0, count)[1]
    risen = every.estimate(none)
    assert risen["interval"] == pytest.approx([low, top]) and risen["interval"][1] <= top
    assert none.estimate(every)["interval"] == pytest.approx([0, most])
    assert risen["change"]["interval"] == pytest.approx([top - 2 * most, top])
    assert every.estimate(every)["change"]["interval"] == pytest.approx([-most, most])


@pytest.mark.parametrize("bounds", [None, UNBOUNDED])
@pytest.mark.parametrize("value", [0.1, 0.5, 1 / 3, 7.7, -2, 0])
def test_no_interval_is_without_width(value, bounds):
    alike, spread = Units.of([value] * 12, bounds=bounds), np.arange(12) / 7 + value
    estimates = [alike.estimate(alike), Units.of(spread + 0.1).estimate(Units.of(spread))]
    estimates.append(Units.of(spread, bounds=bounds).estimate(Units.of(spread)))
    for estimate in [*estimates, *(x["change"] for x in estimates)]:
        if estimate["interval"] is not None:
            low, high = estimate["interval"]
            assert low <= estimate["value"] <= high and high - low > 0.01
    assert estimates[1]["change"]["interval"][0] > 0
    assert estimates[2]["change"]["interval"] is not None


def test_a_share_stays_within_its_bounds():
    estimate = Units.of([0.8, 1.3, 0.9, 1.1, 0.95] * 2, bounds=SHARE).estimate()
    assert 0.8 < estimate["interval"][0] < estimate["value"] == estimate["interval"][1] == 1


@pytest.mark.parametrize("row", [(1, 1), (2, 1), (1, 0)])
@pytest.mark.parametrize("whole_counts", [True, False])
def test_prompts_that_agree_leave_f_uncertain(row, whole_counts):
    value = min(row) / max(row)
    low, high = fairness.interval([np.tile(row, (10, 1))], whole_counts=whole_counts)
    assert 0 <= low <= 0.6 * value <= value <= high <= 1 and high - low > 0.15
