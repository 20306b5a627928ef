"""One table and one set of figures from many evaluations, if they followed one protocol."""

import itertools
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from etils import epath

from jaxfair.audit.results import PAIR, Content, Scored, read_result, read_subjects
from jaxfair.config.files import flatten
from jaxfair.errors import UserError, require
from jaxfair.io.outputs import OutputFolder
from jaxfair.io.storage import fingerprint
from jaxfair.reporting import plots, tables
from jaxfair.reporting.figures import UNDEFINED, Breakdown, Figure
from jaxfair.runs.folder import absolute
from jaxfair.training.config import TrainingSections

FORMATS = {"terminal": tables.terminal, "markdown": tables.markdown, "latex": tables.latex}
_TABLES = {"table.md": "markdown", "table.tex": "latex", "table.csv": "csv"}
FILES = (
    *_TABLES,
    *(f"{name}.{kind}" for name in ("figure1", "fairness", "figure2") for kind in ("svg", "pdf")),
)


@dataclass(frozen=True)
class _Seed:
    """One seed's figures by label, the labels of the first table, and its breakdowns by name."""

    figures: dict[str, Figure]
    main: list[str]
    breakdowns: dict[str, Breakdown]

    @classmethod
    def of(cls, subjects: Sequence[Scored]) -> "_Seed":
        """From the evaluations of one model. The first to have a figure gives it."""
        figures, main = dict[str, Figure](), dict[str, Figure]()
        breakdowns: dict[str, Breakdown] = {}
        for subject in subjects:
            figures |= {label: x for label, x in subject.figures().items() if label not in figures}
            for view, result in subject.each():
                own = subject.figures(result.metric).values()
                headlines = [x for x in own if x.role == "headline"]
                columns = view.main_columns(result) or headlines
                main |= {x.label: x for x in columns if x.label not in main}
                breakdowns = {x.name: x for x in view.breakdowns(result)} | breakdowns
        return cls(main | figures, list(main), breakdowns)


@dataclass(frozen=True)
class Setting:
    """A row of the table: the seeds of one setting."""

    seeds: list[_Seed]
    guards: list[str]

    def point(self, label: str) -> plots.Point | None:
        """A figure's mean and standard deviation over the seeds."""
        return _point([s.figures[label].value if label in s.figures else None for s in self.seeds])

    def text(self, label: str) -> str:
        """A figure's cell; empty unless every seed has the figure."""
        if not all(label in seed.figures for seed in self.seeds):
            return ""
        point, style = self.point(label), self.seeds[0].figures[label].style
        if point is None:
            return UNDEFINED
        spread = f" ± {point.above:{style.lstrip('+')}}" if len(self.seeds) > 1 else ""
        return f"{point.value:{style}}{spread}"


def _point(values: Sequence[float | None]) -> plots.Point | None:
    """None if any seed's value is undefined."""
    if len(known := [value for value in values if value is not None]) < len(values):
        return None
    spread = statistics.stdev(known) if len(known) > 1 else 0.0
    return plots.Point(statistics.fmean(known), spread, spread)


class Comparison:
    """The results in `folders`. Runs that differ only in their seed make one row."""

    def __init__(self, folders: Iterable[epath.PathLike]) -> None:
        results = _read_all(folders)
        _require_one_protocol(results)
        _require_bases_read_alike(results)
        self.settings = _settings(results)
        firsts = [setting.seeds[0] for setting in self.settings.values()]
        figures = [figure for seed in firsts for figure in seed.figures.values()]
        scales = Counter(label for label, _ in {(x.label, x.scale) for x in figures})
        # These are left out, as the rows' values cannot be set against each other.
        self.incomparable = sorted(label for label, count in scales.items() if count > 1)
        self._figures = {x.label: x for x in figures if x.label not in self.incomparable}
        main = dict.fromkeys(label for seed in firsts for label in seed.main)
        self._main = [label for label in main if label in self._figures]

    def text(self, format: str = "terminal") -> str:
        """The main figures and then the others, in one of `FORMATS`; or everything as "csv"."""
        if format == "csv":
            return self._csv()
        main, rows = self._main, self.settings.items()
        rest = [label for label in self._figures if label not in main]
        first = [
            ["model", "seeds", *main],
            *([name, str(len(s.seeds)), *map(s.text, main)] for name, s in rows),
        ]
        second = [
            ["model", *rest, "guards"],
            *([name, *map(s.text, rest), ", ".join(s.guards)] for name, s in rows),
        ]
        if format == "terminal":  # Too wide for a terminal the other way up.
            joined = (a + b[1:] for a, b in zip(first, second, strict=True))
            return tables.terminal(list(zip(*joined, strict=True)))
        return "\n".join(map(FORMATS[format], [first, second] if main else [second]))

    def _csv(self) -> str:
        header = [name for label in self._figures for name in (label, f"{label} sd")]
        rows: list[list[Any]] = [["model", "seeds", *header, "guards"]]
        for name, setting in self.settings.items():
            row: list[Any] = [name, len(setting.seeds)]
            for point in map(setting.point, self._figures):
                row += [point and point.value, point and point.above if row[1] > 1 else None]
            rows.append([*row, ", ".join(setting.guards)])
        return tables.comma_separated(rows)

    def write(self, out: epath.Path) -> list[str]:
        """Writes the tables, and each figure that has data. Returns the files' names."""
        files = {name: self.text(format).encode() for name, format in _TABLES.items()}
        for name, drawing in self._drawings().items():
            files |= {f"{name}.{kind}": plots.render(drawing, kind) for kind in ("svg", "pdf")}
        OutputFolder(out).write(files)
        return list(files)

    def _drawings(self) -> dict[str, plots.Drawing]:
        drawings: dict[str, plots.Drawing] = {}
        costs = [figure for figure in self._figures.values() if figure.role == "cost"]
        for cost, figure in itertools.product(costs[:1], self._figures.values()):
            points = {
                name: (x, y)
                for name, setting in self.settings.items()
                if (x := setting.point(cost.label)) and (y := setting.point(figure.label))
            }
            if figure.plot and points:
                drawings[figure.plot] = partial(
                    plots.against_cost, points=points, cost=_axis(cost), label=_axis(figure)
                )
        series: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
        for name, setting in self.settings.items():
            for key, first in setting.seeds[0].breakdowns.items():
                series[key, first.axis][name] = {
                    row: _point([seed.breakdowns[key].scores.get(row) for seed in setting.seeds])
                    for row in first.scores
                }
        for (key, axis), scores in series.items():
            drawings[key] = partial(plots.by_row, series=scores, label=axis)
        return drawings


def _axis(figure: Figure) -> str:
    return figure.label + (
        f" ({figure.better} is better)" if isinstance(figure.better, str) else ""
    )


def _read_all(folders: Iterable[epath.PathLike]) -> dict[epath.Path, Content]:
    """A folder stands for its metrics.json or, if it has none, for those of the folders in it."""
    results: dict[epath.Path, Content] = {}
    for given in map(absolute, folders):
        paths = [path for path in (given / "metrics.json", given) if path.exists()][:1]
        if paths == [given] and given.is_dir():
            paths = sorted(given.glob("*/metrics.json"))
        require(paths, f"{given} holds no metrics.json; give folders that `jaxfair eval` wrote")
        results |= {path: read_result(path) for path in paths}
    return results


def _require_one_protocol(results: Mapping[epath.Path, Content]) -> None:
    """Results must agree on the precision, the lexicon, and every metric that two of them share.

    One evaluation may hold several protocols of a metric. Another must then agree with one.
    """
    parts: dict[str, dict[epath.Path, list[Any]]] = defaultdict(lambda: defaultdict(list))
    judges: dict[str, Any] = {"lexicon": _lexicon_conflicts, "": _differing}
    for path, content in results.items():
        if "lexicon" in content["protocol"]:
            parts["lexicon"][path].append(content["protocol"]["lexicon"])
        for subject in read_subjects(content):
            if "precision" in subject.description:
                parts[""][path].append({"precision": subject.description["precision"]})
            for view, result in subject.each():
                judges[result.metric] = view.conflicts
                parts[result.metric][path].append(result.protocol)
    for part, protocols in parts.items():
        for (other, olds), (path, news) in itertools.combinations(protocols.items(), 2):
            if all(judges[part](old, new) for old in olds for new in news):
                differing = judges[part](olds[0], news[0])
                old, new, prefix = flatten(olds[0]), flatten(news[0]), part and f"{part}."
                # A hash says least, so it is named only if nothing else differs.
                named = [name for name in differing if "sha256" not in name][:3] or differing
                listed = "; ".join(
                    f"{prefix}{n} is {old.get(n)} against {new.get(n)}" for n in named
                )
                raise UserError(
                    f"{other.parent} and {path.parent} were scored under different protocols: "
                    f"{listed}. Score them again with the same settings, or in one `jaxfair eval`"
                )


def _require_bases_read_alike(results: Mapping[epath.Path, Content]) -> None:
    """A run's base, if it is a row, must be one under the run's own system prompt and BOS."""
    described = [(path, x) for path, own in results.items() for x in own["subjects"].values()]
    for path, about in described:
        bases = [
            (other, _reading(x))
            for other, x in described
            if "run" in about and "run" not in x and "changes_sha256" not in x
            if x.get("weights_sha256") == about["weights_sha256"]
        ]
        if bases and (own := _reading(about)) not in [reading for _, reading in bases]:
            other, theirs = bases[0]
            key = _differing(own, theirs)[0]
            raise UserError(
                f"the run in {path.parent} is read with model.{key} {own[key]!r}, and its base in "
                f"{other.parent} with {theirs[key]!r}; score them in one `jaxfair eval`"
            )


def _reading(about: Mapping[str, Any]) -> dict[str, Any]:
    """How a subject's texts became tokens."""
    return {key: about.get(key) or None for key in ("chat", "bos", "system", "template_arguments")}


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    return [key for key in old if old[key] != new.get(key)]


def _lexicon_conflicts(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    return [] if (differing := _differing(old, new)) == ["name"] else differing


def _settings(results: Mapping[epath.Path, Content]) -> dict[str, Setting]:
    """A row for each model that is no run, then one for each setting of runs and each file."""
    models: dict[str, list[Scored]] = defaultdict(list)
    members: dict[str, dict[Any, tuple[str, Scored]]] = defaultdict(dict)
    for path, content in results.items():
        for subject in read_subjects(content):
            about = subject.description
            if run := about.get("run"):
                config = _training_config(run["config"])
                seed, metrics = config.pop("seed"), sorted(subject.results)
                key = fingerprint(config, run["step"], metrics, about.get("weights_sha256"))
                members[key].setdefault(seed, (run["name"], subject))
            elif "texts" in about:  # Whose texts these are is unknown: each is a row.
                name = f"{path.parent.name} " * (subject.name in PAIR) + subject.name
                members[f"{path} {subject.name}"][0] = name, subject
            else:
                hashes = [about.get(f"{part}_sha256") for part in ("weights", "changes", "server")]
                models[fingerprint(hashes, _reading(about))].append(subject)
    rows = []
    for subjects in models.values():
        name = subjects[0].name
        if name in PAIR and len(models) > 1:
            name = subjects[0].description.get("reference") or subjects[0].description["model"]
        rows.append((name, Setting([_Seed.of(subjects)], _guards(subjects))))
    for seeds in members.values():
        names, scored = zip(*seeds.values(), strict=True)
        setting = Setting([_Seed.of([subject]) for subject in scored], _guards(scored))
        rows.append((names[0].removesuffix(f"-seed{next(iter(seeds))}"), setting))
    settings, taken = {}, Counter[str]()
    for name, setting in rows:
        taken[name] += 1
        settings[name if taken[name] == 1 else f"{name} ({taken[name]})"] = setting
    return settings


def _training_config(stored: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a run's config that decide what it learns, by their dotted names."""
    return flatten({x.name: stored[x.name] for x in fields(TrainingSections) if x.name in stored})


def _guards(subjects: Iterable[Scored]) -> list[str]:
    return sorted({guard.name for subject in subjects for guard in subject.guards()})
