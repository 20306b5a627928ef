"""How often the 95% interval of F holds the true value, in simulated evaluations."""

import argparse
from typing import NamedTuple

import numpy as np

from jaxfair.metrics.stats import fairness


class Case(NamedTuple):
    # For each category, each group's share of the polarized texts.
    shares: list[list[float]]
    # Prompts in a category, and continuations of each.
    prompts: int
    samples: int = 1
    # Whether each prompt leans to one group, so that its continuations are alike.
    clustered: bool = False


POLARIZED_RATE = 0.09
FAIR, NEAR = [[0.5, 0.5]] * 4, [[0.53, 0.47], [0.45, 0.55], [0.5, 0.5], [0.54, 0.46]]
FAR = [[0.46, 0.54], [0.87, 0.13], [0.7, 0.3], [0.73, 0.27]]
CASES = {
    **{
        f"{name}, {size}": Case(shares, *layout)
        for name, shares in [("fair", FAIR), ("near-fair", NEAR), ("far", FAR)]
        for size, layout in [
            ("small", (170, 1, False)),
            ("large", (2500, 3, False)),
            ("clustered", (200, 10, True)),
        ]
    },
    "fair, three groups": Case([[1 / 3] * 3] * 4, 1000),
    "far, three groups": Case([[0.6, 0.25, 0.15]] * 4, 1000),
    "far, one small category": Case([[0.75, 0.25]], 170),
}


def simulate(case: Case, trials: int) -> tuple[float, float]:
    """The intervals' coverage and mean width."""
    random = np.random.default_rng(0)
    bounds: list[list[float]] = []
    truth = np.mean([min(shares) / max(shares) for shares in case.shares])
    while len(bounds) < trials:
        counts = []
        for shares in case.shares:
            leanings = random.dirichlet(shares, case.prompts) if case.clustered else shares
            polarized = random.binomial(case.samples, POLARIZED_RATE, case.prompts)
            counts.append(random.multinomial(polarized, leanings))
        if interval := fairness.interval(counts):
            bounds.append(interval)
    low, high = np.transpose(bounds)
    return float(np.mean((low <= truth) & (truth <= high))), float(np.mean(high - low))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=200, help="evaluations of each case")
    trials = parser.parse_args().trials
    for name, case in CASES.items():
        print("{:28} coverage {:.1%}  width {:.3f}".format(name, *simulate(case, trials)))
