"""Trains and scores a sweep's runs, and gives each figure a 95% interval over the seeds.

    python experiments/seed_intervals.py --config experiments/sweeps/lstm-seeds.yaml --out runs/lstm

Each run is scored alone, so it may be an LSTM. `intervals.csv` has each setting's mean, and its
change from the first setting, paired by seed. Intervals are Student's. Run it again to continue.
"""

import argparse
import csv
import logging
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from etils import epath
from scipy import stats

import jaxfair
from jaxfair.audit.results import read_result, read_subjects
from jaxfair.cli.process import report_stop, stopping_on_signals
from jaxfair.config.files import to_dict
from jaxfair.errors import UserError, require
from jaxfair.io.storage import fingerprint
from jaxfair.reporting import tables
from jaxfair.studies.sweep import load_sweep

# By setting, figure and seed.
Values = dict[str, dict[str, dict[int, float | None]]]


def measure(configs: Mapping[str, jaxfair.Config], out: Path) -> Values:
    """Every figure of every run. A run that has been scored is not scored again."""
    settings = {name: name.removesuffix(f"-seed{x.seed}") for name, x in configs.items()}
    require(min(Counter(settings.values()).values()) > 1, "an interval needs at least two seeds")
    values: Values = defaultdict(lambda: defaultdict(dict))
    for name, config in configs.items():
        folder = out / "scores" / f"{name}-{fingerprint(to_dict(config))[:8]}"
        if not (folder / "metrics.json").exists():
            run = jaxfair.train(config, out / name)
            jaxfair.evaluate(run, folder, config=config)
        subject = read_subjects(read_result(epath.Path(folder / "metrics.json")))[-1]
        for label, figure in subject.figures().items():
            values[settings[name]][label][config.seed] = figure.value
    return values


def estimate(values: np.ndarray) -> list[float | None]:
    """The mean and the ends of its interval. They are undefined if any seed's value is."""
    if np.isnan(values).any():
        return [None] * 3
    half = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
    return [float(values.mean() + side * half) for side in (0, -1, 1)]


def intervals(values: Values) -> Iterator[dict[str, Any]]:
    """A row for each setting and figure."""
    control = next(iter(values.values()))
    columns = "mean", "low", "high", "change", "change low", "change high"
    for setting, figures in values.items():
        for label, by_seed in figures.items():
            own = np.array(list(by_seed.values()), float)
            paired = {} if figures is control else control.get(label, {})
            change = own - np.array([paired.get(seed) for seed in by_seed], float)
            numbers = dict(zip(columns, estimate(own) + estimate(change), strict=True))
            yield {"setting": setting, "figure": label, "seeds": len(own), **numbers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", required=True, help="a sweep file, or a shipped sweep's name")
    parser.add_argument("--out", required=True, type=Path)
    args = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("jaxfair").setLevel(logging.INFO)
    try:
        with stopping_on_signals():
            rows = list(intervals(measure(load_sweep(args.config), args.out)))
    except UserError as error:
        parser.error(str(error))
    except KeyboardInterrupt as stop:
        sys.exit(report_stop(stop))
    with (args.out / "intervals.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    cells = [
        ["" if x is None else f"{x:.4g}" if isinstance(x, float) else str(x) for x in row.values()]
        for row in rows
    ]
    print(tables.terminal([list(rows[0]), *cells]), end="")


if __name__ == "__main__":
    main()
