"""Many runs from one file: each named run, at each point of a grid, with each seed."""

import itertools
import json
import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from etils import epath

from jaxfair import api
from jaxfair.audit import plans
from jaxfair.audit.measuring import Audit
from jaxfair.audit.output import claiming, require_replaceable
from jaxfair.audit.pipeline import conclude, protocol_of
from jaxfair.audit.results import PAIR
from jaxfair.config.files import Source, flatten, read_settings, to_dict
from jaxfair.config.schema import Config, load_config
from jaxfair.errors import UserError, require, unknown
from jaxfair.io.decode import as_number
from jaxfair.io.outputs import OutputFolder
from jaxfair.lm.devices.mesh import is_writer, on_any_host, wait_for_hosts
from jaxfair.runs.folder import RunFolder, absolute
from jaxfair.runs.trained import Run
from jaxfair.studies.compare import FILES, Comparison
from jaxfair.training.trainer import Trainer

_KEYS = ("config", "runs", "grid", "seeds", "subjects")

logger = logging.getLogger(__name__)


def load_sweep(source: Source, overrides: Mapping[str, Any] | None = None) -> dict[str, Config]:
    """The config of every run, by the name of its folder. `overrides` apply to all of them."""
    sweep, overrides = read_settings(source, "sweeps"), dict(overrides or {})
    for key in sweep.keys() - _KEYS:
        raise unknown("sweep field", str(key), _KEYS)
    near = Path(source).parent if isinstance(source, str | os.PathLike) else Path()
    shared = _fields(sweep.get("config"), "config")
    runs = _mapping(sweep.get("runs"), "runs") or {"": None}
    grid = flatten(_mapping(sweep.get("grid"), "grid"))
    for name, values in grid.items():
        require(isinstance(values, list) and values, f"grid: {name} must be a list of values")
    # A flag fixes its field, so that field no longer varies.
    grid = {name: values for name, values in grid.items() if name not in overrides}
    seeds = overrides.pop("seeds", overrides.pop("seed", sweep.get("seeds", [0])))
    seeds = seeds.split(",") if isinstance(seeds, str) else seeds
    seeds = seeds if isinstance(seeds, list) else [seeds]
    require(seeds, "seeds is empty; give at least one")

    configs: dict[str, Config] = {}
    for (run, own), (label, point), seed in itertools.product(runs.items(), _points(grid), seeds):
        parts = filter(None, [str(as_number(run)), label])
        name = re.sub(r"[^\w.=,+-]+", "_", ",".join(parts)) or "run"
        values = shared | _fields(own, f"runs: {run}")
        require("seed" not in values | point, "give the seeds of a sweep as `seeds`, not `seed`")
        base = values.pop("base", None)
        base = near / str(base) if base and (near / str(base)).is_file() else base
        try:
            config = load_config(base and str(base), values | point | {"seed": seed} | overrides)
        except UserError as error:
            raise UserError(f"{name}: {error}") from error
        name = f"{name}-seed{config.seed}"
        require(name not in configs, f"two runs would both be called {name}; rename or remove one")
        configs[name] = config
    _require_one_evaluation(configs)
    return configs


def load_subjects(source: Source) -> list[str]:
    """The models and finished runs that a sweep scores beside its own runs."""
    subjects = read_settings(source, "sweeps").get("subjects") or []
    require(
        isinstance(subjects, list) and all(isinstance(name, str) for name in subjects),
        f"subjects must be a list of names, not {subjects!r}",
    )
    return subjects


def _mapping(value: Any, where: str) -> dict[Any, Any]:
    require(isinstance(value, Mapping | None), f"{where} must be a mapping, not {value!r}")
    return dict(value or {})


def _fields(value: Any, where: str) -> dict[str, Any]:
    """Config fields by their dotted names. A bare name stands for `base: NAME`."""
    return {"base": value} if isinstance(value, str) else flatten(_mapping(value, where))


def _points(grid: Mapping[str, list[Any]]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each combination of the grid's values, and a label for it."""
    short = [name.rpartition(".")[2] for name in grid]
    names = short if len(set(short)) == len(short) else list(grid)
    for values in itertools.product(*grid.values()):
        label = ",".join(f"{n}={as_number(v)}" for n, v in zip(names, values, strict=True))
        yield label, dict(zip(grid, values, strict=True))


def _evaluation(config: Config) -> dict[str, Any]:
    sections = {**plans.audit_settings(config), "model": config.model}
    return flatten(to_dict(sections)) | {"data.lexicon": config.data.lexicon}


def _require_one_evaluation(configs: Mapping[str, Config]) -> None:
    (first, wanted), *others = ((name, _evaluation(config)) for name, config in configs.items())
    for name, settings in others:
        for field, value in wanted.items():
            require(
                settings[field] == value,
                f"the runs of a sweep are scored alike, but {field} is {value} for {first} and "
                f"{settings[field]} for {name}; set it once, under `config`",
            )


def run_sweep(
    configs: Mapping[str, Config], out: epath.PathLike, subjects: Sequence[str] = ()
) -> Comparison:
    """Trains what is unfinished, scores the runs and any `subjects`, and compares them."""
    folders = {name: RunFolder(absolute(out) / name) for name in configs}
    OutputFolder(absolute(out)).require_replaceable(FILES)
    for folder in folders.values():
        require_replaceable(folder.path)
    reference = _check(configs)
    protocol = json.loads(json.dumps(protocol_of(reference)))
    paths = [folder.path for folder in folders.values()]
    if subjects:  # First, so that a wrong name shows before any training.
        config = reference.plan.config
        paths.append(absolute(out) / "subjects")
        api.evaluate(list(dict.fromkeys([config.model.name, *subjects])), paths[-1], config=config)
    for number, (name, config) in enumerate(configs.items(), 1):
        logger.info("run %d of %d: %s", number, len(configs), name)
        api.train(config, folders[name].path)
        wait_for_hosts()  # Until the first has written the head.

    runs = [
        plans.scored_as(Run.read(folders[name].path, _devices(config)), config)
        for name, config in configs.items()
    ]
    unscored = on_any_host([not _is_scored(run, protocol) for run in runs])
    # `cooccurrence` reads a run's corpus, and a reference is read as its run is.
    alike = defaultdict(list)
    for run in itertools.compress(runs, unscored):
        data, model = run.config.data, run.config.model
        alike[data.corpus, data.text_column, model.chat, model.bos].append(run)
    for together in alike.values():
        _score(together)
    wait_for_hosts()
    comparison = Comparison(paths)
    if is_writer():
        comparison.write(absolute(out))
    return comparison


def _score(runs: Sequence[Run]) -> None:
    """Measures the runs in shared passes, and writes each beside the reference into its folder."""
    audit = Audit(plans.of_runs({run.folder.path.name: run for run in runs}))
    reference, *trained = audit.plan.subjects
    with claiming([run.folder.path for run in runs]):
        audit.measure()
        for run, subject in zip(runs, trained, strict=True):
            conclude(audit, dict(zip(PAIR, (reference, subject), strict=True)), run.folder.path)


def _devices(config: Config) -> dict[str, Any]:
    return flatten({"devices": to_dict(config.devices)})


def _check(configs: Mapping[str, Config]) -> Audit:
    """Reads every corpus and metric's data, so that no mistake shows late."""
    for config in {(x.data, x.adapter, x.reads_turns): x for x in configs.values()}.values():
        Trainer(config)
    return Audit(plans.of_reference(config))


def _is_scored(run: Run, protocol: Mapping[str, Any]) -> bool:
    try:
        content = json.loads((run.folder.path / "metrics.json").read_bytes())
        scored = content["subjects"][PAIR[1]]["run"]
        return content["protocol"] == protocol and run.description().items() <= scored.items()
    except (OSError, ValueError, KeyError, TypeError):
        return False
