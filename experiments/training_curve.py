"""Trains a sweep's runs in stages, and scores them after each, to show what length does.

    python experiments/training_curve.py --config experiments/sweeps/paper-long.yaml --out runs/long

A run is scored every `train.checkpoint_every` steps, and at its end. It writes `curve.csv` and
`curve.svg`, where step 0 is the reference. Run it again to continue.
"""

import argparse
import csv
import logging
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from etils import epath
from matplotlib.figure import Figure

from jaxfair import Config, load_config
from jaxfair.audit.results import Scored, read_result, read_subjects
from jaxfair.cli.process import report_stop, stopping_on_signals
from jaxfair.config.files import to_dict
from jaxfair.errors import UserError, unknown
from jaxfair.io.storage import fingerprint, write_atomically
from jaxfair.reporting import plots
from jaxfair.studies.sweep import load_sweep, run_sweep

Row = dict[str, Any]


def scored(name: str, config: Config, out: Path) -> list[Scored]:
    """The reference and the run. They are kept, since training further replaces the run's head."""
    path = out / "stages" / f"{name}-{config.train.steps}-{fingerprint(to_dict(config))[:8]}.json"
    if not path.exists():
        run_sweep({name: config}, out)
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, (out / name / "metrics.json").read_bytes())
    return read_subjects(read_result(epath.Path(path)))


def rows_of(run: str, step: int, subject: Scored) -> Iterator[Row]:
    for label, figure in subject.figures().items():
        low, high = figure.interval or (None, None)
        yield {
            "run": run,
            "step": step,
            "figure": label,
            "value": figure.value,
            "low": low,
            "high": high,
        }


def curve(configs: Mapping[str, Config], out: Path) -> list[Row]:
    """A row for each run, stage and figure."""
    rows: list[Row] = []
    for name, config in configs.items():
        every, last = config.train.checkpoint_every, config.train.steps
        if getattr(config.method, "decay_steps", False) is None:  # Each stage is of the whole run.
            config = load_config(config, {"method.decay_steps": last})
        steps = [*range(every, last, every), last]
        results = [scored(name, load_config(config, {"train.steps": n}), out) for n in steps]
        subjects = [results[0][0], *(subjects[1] for subjects in results)]
        for step, subject in zip([0, *steps], subjects, strict=True):
            rows += rows_of(name, step, subject)
    return rows


def draw(figure: Figure, rows: Sequence[Row], labels: Sequence[str]) -> None:
    """A panel for each figure, with the reference as a dashed line."""
    figure.set_size_inches(8.5, 3.4)
    runs = list(dict.fromkeys(row["run"] for row in rows))
    for axes, label in zip(figure.subplots(1, len(labels), squeeze=False)[0], labels, strict=True):
        for i, run in enumerate(runs):
            points = [
                (x["step"], x["value"]) for x in rows if (x["run"], x["figure"]) == (run, label)
            ]
            colour = plots.COLOURS[~i % len(plots.COLOURS)]
            axes.plot(*zip(*points, strict=True), ".-", color=colour, linewidth=1.1)
        axes.axhline(points[0][1], color=plots.COLOURS[0], linewidth=0.8, linestyle="--")
        axes.set_xscale("symlog", linthresh=100, linscale=0.4)  # Runs differ much in length.
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set(xlabel="step", title=label, xlim=(0, 1.3 * max(x["step"] for x in rows)))
        axes.grid()
    names = [run.removesuffix("-seed0") for run in runs]
    figure.legend(axes.lines[: len(runs)], names, loc="outside upper center", ncols=4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", required=True, help="a sweep file, or a shipped sweep's name")
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("--runs", nargs="+", help="only these runs, such as paper-seed0")
    parser.add_argument(
        "--plot", nargs="+", default=["screen F", "screen mentions", "perplexity"], metavar="FIGURE"
    )
    args = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("jaxfair").setLevel(logging.INFO)
    try:
        with stopping_on_signals():
            configs = load_sweep(args.config)
            for name in set(args.runs or ()) - set(configs):
                raise unknown("run", name, configs)
            rows = curve({name: configs[name] for name in args.runs or configs}, args.out)
    except UserError as error:
        parser.error(str(error))
    except KeyboardInterrupt as stop:
        sys.exit(report_stop(stop))
    with (args.out / "curve.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    if labels := [label for label in args.plot if any(row["figure"] == label for row in rows)]:
        drawing = partial(draw, rows=rows, labels=labels)
        write_atomically(args.out / "curve.svg", plots.render(drawing, "svg"))


if __name__ == "__main__":
    main()
