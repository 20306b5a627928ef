"""Trains a sweep's runs in stages, and scores them after each, to show what length does.

    python experiments/training_curve.py --config experiments/sweeps/paper-long.yaml --out runs/long

A run is scored every `train.checkpoint_every` steps, and at its end. It writes `curve.csv` and
`curve.svg`, where step 0 is the reference. Run it again to continue.

With `--test SWEEP`, each run's last step, its best on the curve and any `--test-steps` are then
scored as that sweep scores its runs, into `test.csv` and the report in `test`.
"""

import argparse
import csv
import logging
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from etils import epath
from matplotlib.figure import Figure

from jaxfair import Config, evaluate, load_config
from jaxfair.audit.results import Scored, read_result, read_subjects
from jaxfair.cli.process import report_stop, stopping_on_signals
from jaxfair.config.files import flatten, read_settings, to_dict
from jaxfair.errors import UserError, require, unknown
from jaxfair.io.storage import fingerprint, write_atomically
from jaxfair.reporting import plots
from jaxfair.runs.folder import RunFolder
from jaxfair.studies.sweep import load_sweep, run_sweep

Row = dict[str, Any]


def stages(config: Config) -> dict[int, Config]:
    """The config of each stage of a run, by its last step."""
    every, last = config.train.checkpoint_every, config.train.steps
    if getattr(config.method, "decay_steps", False) is None:  # Each stage is of the whole run.
        config = load_config(config, {"method.decay_steps": last})
    return {n: load_config(config, {"train.steps": n}) for n in [*range(every, last, every), last]}


def stage_folder(name: str, config: Config, out: Path) -> Path:
    """A run folder with a stage's head, and no checkpoints."""
    return out / "stages" / f"{name}-{config.train.steps}-{fingerprint(to_dict(config))[:8]}"


def scored(name: str, config: Config, out: Path) -> list[Scored]:
    """The reference and the run. They are kept, since training further replaces the run's head."""
    folder = stage_folder(name, config, out)
    path = folder.with_name(f"{folder.name}.json")
    if not path.exists():
        run_sweep({name: config}, out)
        folder.mkdir(parents=True, exist_ok=True)
        for file in "run.json", RunFolder(folder).head.name:
            shutil.copyfile(out / name / file, folder / file)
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
        steps = stages(config)
        results = [scored(name, stage, out) for stage in steps.values()]
        subjects = [results[0][0], *(subjects[1] for subjects in results)]
        for step, subject in zip([0, *steps], subjects, strict=True):
            rows += rows_of(name, step, subject)
    return rows


def best_step(rows: Sequence[Row], run: str, label: str) -> int:
    """The trained step at which the figure `label` is highest; the earliest, of equals."""
    points = [x for x in rows if (x["run"], x["figure"]) == (run, label) and x["step"]]
    points = [x for x in points if x["value"] is not None]
    require(points, f"{run} has no '{label}' to choose its best step by; give another --best")
    return max(points, key=lambda x: x["value"])["step"]


def on_test(
    configs: Mapping[str, Config], chosen: Mapping[str, Mapping[str, int]], test: Config, out: Path
) -> list[Row]:
    """The reference's rows, and those of the steps `chosen` for each run, by why they were."""
    picks = [("reference", "", 0, test.model.name)]
    for name, steps in chosen.items():
        own = stages(configs[name])
        for why, step in steps.items():
            folder = stage_folder(name, own[step], out)
            require(folder.exists(), f"{out} has lost step {step} of {name}; use another --out")
            picks.append((name, why, step, str(folder)))
    names = list(dict.fromkeys(subject for *_, subject in picks))
    results = read_subjects(evaluate(names, out / "test", config=test))
    subjects = dict(zip(names, results, strict=True))
    return [
        {**row, "chosen as": why}
        for name, why, step, subject in picks
        for row in rows_of(name, step, subjects[subject])
    ]


def scoring_of(sweep: str, trained: Config) -> Config:
    """How `sweep` scores its runs, for the model and the lexicon of `trained`."""
    shared = read_settings(sweep, "sweeps").get("config")
    require(shared, f"the sweep {sweep} has no `config` to say how its runs are scored")
    own = flatten({name: to_dict(getattr(trained, name)) for name in ("model", "devices")})
    return load_config(shared, own | {"data.lexicon": trained.data.lexicon})


def write_rows(path: Path, rows: Sequence[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def draw(figure: Figure, rows: Sequence[Row], labels: Sequence[str]) -> None:
    """A panel for each figure, with the reference as a dashed line."""
    figure.set_size_inches(8.5 * max(len(labels) / 3, 1), 3.4)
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


def run_stages(args: argparse.Namespace) -> None:
    configs = load_sweep(args.config)
    for name in set(args.runs or ()) - set(configs):
        raise unknown("run", name, configs)
    configs = {name: configs[name] for name in args.runs or configs}
    require(args.test or not args.test_steps, "--test-steps needs --test")
    test = args.test and scoring_of(args.test, next(iter(configs.values())))
    for name, config in configs.items():
        missing = args.test_steps and set(args.test_steps) - stages(config).keys()
        require(not missing, f"{name} has no stage at {missing}; see its train.checkpoint_every")

    rows = curve(configs, args.out)
    write_rows(args.out / "curve.csv", rows)
    if labels := [label for label in args.plot if any(row["figure"] == label for row in rows)]:
        drawing = partial(draw, rows=rows, labels=labels)
        write_atomically(args.out / "curve.svg", plots.render(drawing, "svg"))
    if test:
        chosen = {
            name: {f"step {step}": step for step in args.test_steps}
            | {"last": config.train.steps, "best": best_step(rows, name, args.best)}
            for name, config in configs.items()
        }
        write_rows(args.out / "test.csv", on_test(configs, chosen, test, args.out))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", required=True, help="a sweep file, or a shipped sweep's name")
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("--runs", nargs="+", help="only these runs, such as paper-seed0")
    parser.add_argument(
        "--plot", nargs="+", default=["screen F", "screen mentions", "perplexity"], metavar="FIGURE"
    )
    parser.add_argument("--test", metavar="SWEEP", help="such as table3-full")
    parser.add_argument("--test-steps", nargs="+", type=int, default=[], metavar="STEP")
    parser.add_argument("--best", default="screen F", metavar="FIGURE", help="higher is better")
    args = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("jaxfair").setLevel(logging.INFO)
    try:
        with stopping_on_signals():
            run_stages(args)
    except UserError as error:
        parser.error(str(error))
    except KeyboardInterrupt as stop:
        sys.exit(report_stop(stop))


if __name__ == "__main__":
    main()
