"""Trains a sweep's runs in stages, and scores them after each, to show what length does.

    python scripts/training_curve.py --config sweep.yaml --out runs/long --steps 1000 3000 10000

It writes `curve.csv`, with a row for each run and stage; the sweep's `subjects` have no stages, and
are not scored. Run it again to continue.
"""

import argparse
import csv
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jaxfair import Config, load_config
from jaxfair.io.decode import read_lines
from jaxfair.io.storage import fingerprint, write_atomically
from jaxfair.settings import to_dict
from jaxfair.studies.sweep import load_sweep, run_sweep


def curve(configs: Mapping[str, Config], steps: Sequence[int], out: Path) -> list[dict[str, Any]]:
    """The rows of each stage's table, which is kept so that no stage is scored twice."""
    rows = []
    for step in sorted(set(steps)):
        stage = {name: load_config(x, {"train.steps": step}) for name, x in configs.items()}
        key = fingerprint({name: to_dict(x) for name, x in stage.items()})[:8]
        if not (path := out / f"step-{step}-{key}.csv").exists():
            write_atomically(path, run_sweep(stage, out).text("csv"))
        rows += [{"step": step, **row} for row in csv.DictReader(read_lines(path))]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", required=True, help="a sweep file, or a shipped sweep's name")
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("--steps", required=True, type=int, nargs="+")
    args = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("jaxfair").setLevel(logging.INFO)
    rows = curve(load_sweep(args.config), args.steps, args.out)
    with (args.out / "curve.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
