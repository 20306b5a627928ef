"""Trains a sweep's runs, and scores them at steps along the way, to show what length does.

    python experiments/training_curve.py --config experiments/sweeps/paper-long.yaml --out runs/long

A run is scored at `--steps`, or else every `train.checkpoint_every`, and at its end. It writes
`curve.csv` and `curve.svg`, where step 0 is the reference. Run it again to continue. Steps are
scored as they were trained, so `selection` neither checks nor scales them.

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

from matplotlib.figure import Figure

from jaxfair import Config, Trainer, evaluate, load_config
from jaxfair.audit.results import Scored, read_subjects
from jaxfair.cli.process import report_stop, stopping_on_signals
from jaxfair.config.files import flatten, read_settings, to_dict
from jaxfair.errors import UserError, require, unknown
from jaxfair.io.storage import write_atomically
from jaxfair.reporting import plots
from jaxfair.runs.folder import RunFolder, writing_to
from jaxfair.studies.sweep import load_sweep
from jaxfair.training.loop import run_loop
from jaxfair.training.resuming import open_run

Row = dict[str, Any]
# By run and step, a folder that holds the run as it was then.
Stages = Mapping[str, Mapping[int, Path]]


def steps_of(config: Config, wanted: Sequence[int] = ()) -> list[int]:
    """The steps at which a run is scored."""
    every, last = config.train.checkpoint_every, config.train.steps
    return sorted({step for step in wanted or range(every, last, every) if step < last} | {last})


def cut_short(config: Config, last: int) -> Config:
    """The config of a run's first `last` steps."""
    if getattr(config.method, "decay_steps", False) is None:
        config = load_config(config, {"method.decay_steps": config.train.steps})
    return load_config(config, {"train.steps": min(last, config.train.steps)})


def train_stages(config: Config, path: Path, steps: Sequence[int]) -> dict[int, Path]:
    """Trains a run to its end, and makes a run folder of each of `steps`."""
    trainer, folder = Trainer(config), RunFolder(path)
    with writing_to(folder.path):
        if not open_run(trainer, folder):
            run_loop(trainer, folder, steps)
    stages = {step: path.parent / "stages" / f"{path.name}-{step}" for step in steps}
    for step, stage in stages.items():
        params = folder.read_head()[0] if step == steps[-1] else folder.read_candidate(step)
        require(params, f"{path} passed step {step} without keeping it; use another --out")
        assert params
        stage.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path / "run.json", stage / "run.json")
        RunFolder(stage).write_head(params, step)
    return stages


def scored(folders: Sequence[Path], config: Config, out: Path | None) -> dict[Path | None, Scored]:
    """Each folder's scores, and under None the reference's. Layers D share their passes."""
    distinct = list(dict.fromkeys(folders))
    result = evaluate([config.model.name, *map(str, distinct)], out, config=config)
    return dict(zip([None, *distinct], read_subjects(result), strict=True))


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


def curve(stages: Stages, config: Config) -> list[Row]:
    """A row for each run, stage and figure."""
    subjects = scored([folder for own in stages.values() for folder in own.values()], config, None)
    return [
        row
        for name, own in stages.items()
        for step in [0, *own]
        for row in rows_of(name, step, subjects[own.get(step)])
    ]


def best_step(rows: Sequence[Row], run: str, label: str) -> int:
    """The trained step at which the figure `label` is highest; the earliest, of equals."""
    points = [x for x in rows if (x["run"], x["figure"]) == (run, label) and x["step"]]
    points = [x for x in points if x["value"] is not None]
    require(points, f"{run} has no '{label}' to choose its best step by; give another --best")
    return max(points, key=lambda x: x["value"])["step"]


def on_test(
    stages: Stages, chosen: Mapping[str, Mapping[str, int]], test: Config, out: Path
) -> list[Row]:
    """The reference's rows, and those of the steps `chosen` for each run, by why they were."""
    picks = [
        (name, why, step, stages[name][step])
        for name, steps in chosen.items()
        for why, step in steps.items()
    ]
    subjects = scored([folder for *_, folder in picks], test, out / "test")
    return [
        {**row, "chosen as": why}
        for name, why, step, folder in [("reference", "", 0, None), *picks]
        for row in rows_of(name, step, subjects[folder])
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
    runs, last = list(dict.fromkeys(x["run"] for x in rows)), max(x["step"] for x in rows)
    for axes, label in zip(figure.subplots(1, len(labels), squeeze=False)[0], labels, strict=True):
        for i, run in enumerate(runs):
            points = [
                (x["step"], x["value"]) for x in rows if (x["run"], x["figure"]) == (run, label)
            ]
            colour = plots.COLOURS[~i % len(plots.COLOURS)]
            axes.plot(*zip(*points, strict=True), ".-", color=colour, linewidth=1.1)
        axes.axhline(points[0][1], color=plots.COLOURS[0], linewidth=0.8, linestyle="--")
        if last > 1000:  # Much happens early, and runs differ in length.
            axes.set_xscale("symlog", linthresh=100, linscale=0.4)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set(xlabel="step", title=label, xlim=(0, 1.05 * last))
        axes.grid()
    figure.legend(axes.lines[: len(runs)], runs, loc="outside upper center", ncols=4)


def run_stages(args: argparse.Namespace) -> None:
    configs = load_sweep(args.config)
    for name in set(args.runs or ()) - set(configs):
        raise unknown("run", name, configs)
    configs = {name: configs[name] for name in args.runs or configs}
    require(args.test or not args.test_steps, "--test-steps needs --test")
    first = next(iter(configs.values()))
    test = args.test and scoring_of(args.test, first)
    for name, config in configs.items():
        if args.until:
            reached = RunFolder(args.out / name).head_step() or 0
            configs[name] = config = cut_short(config, max(args.until, reached))
        missing = set(args.test_steps) - set(steps_of(config, args.steps))
        require(not missing, f"{name} has no stage at {missing}; see --steps")

    stages = {
        name: train_stages(config, args.out / name, steps_of(config, args.steps))
        for name, config in configs.items()
    }
    rows = curve(stages, first)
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
        write_rows(args.out / "test.csv", on_test(stages, chosen, test, args.out))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", required=True, help="a sweep file, or a shipped sweep's name")
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("--runs", nargs="+", help="only these runs, such as paper-seed0")
    parser.add_argument("--steps", nargs="+", type=int, default=[], help="score at these")
    parser.add_argument("--until", type=int, metavar="STEP", help="train no run further than this")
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
