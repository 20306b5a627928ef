"""What to audit: subjects, under one config and lexicon. Each way of saying so gives a plan."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from etils import epath

from jaxfair import plugins
from jaxfair.audit.results import PAIR
from jaxfair.audit.subjects.base import Subject
from jaxfair.audit.subjects.files import FileSubject, file_subjects
from jaxfair.audit.subjects.models import ModelSubject
from jaxfair.audit.subjects.opening import open_subjects, reference_subject, run_subject
from jaxfair.config.files import Source
from jaxfair.config.schema import Config, load_config
from jaxfair.errors import require
from jaxfair.metrics.catalogue import METRICS
from jaxfair.runs.debiased import DebiasedModel
from jaxfair.runs.trained import EVALUATION_SECTIONS, Run, open_model
from jaxfair.text.lexicon import Lexicon, load_lexicon

# What is measured in files whose lines do not say which metric asked for them.
_FOR_FILES = ("replies", "fidelity", "pairs", "balance", "bold")


@dataclass(frozen=True)
class Plan:
    """The first subject is the baseline. `config.metrics` is set."""

    subjects: Sequence[Subject]
    config: Config
    lexicon: Lexicon


def choose_plan(
    run: Any,
    reference: bool,
    texts: epath.PathLike | None,
    config: Config | Source,
    overrides: Mapping[str, Any],
    allowed: Collection[str],
) -> Plan:
    """The plan that the arguments of `jaxfair.evaluate` stand for."""
    require(
        [run is not None, reference, texts is not None].count(True) == 1,
        "say what to score: give subjects, or else one of --run DIR, --reference and --texts FILE",
    )
    if isinstance(run, str | os.PathLike):
        return of_run(run, config, overrides, allowed)
    if run is not None:
        return of_subjects(run, config, overrides, allowed)
    settings = load_config(config, overrides)
    return of_reference(settings) if texts is None else of_texts(texts, settings)


def of_subjects(
    given: Any, config: Config | Source, overrides: Mapping[str, Any], allowed: Collection[str]
) -> Plan:
    """One subject or a list of them. What `jaxfair.load` gave brings its reference and config."""
    if isinstance(given, DebiasedModel):
        if config is None and "metrics" not in overrides:
            plugins.require_allowed(given.config.metrics or (), allowed, given.model.name)
        config = given.config if config is None else config
        given = list(dict.fromkeys(filter(None, [given.reference, given.model])))
    settings = load_config(config, overrides)
    lexicon = load_lexicon(settings.data.lexicon)
    listed = given if type(given) in (list, tuple) else [given]
    subjects = open_subjects(listed, settings, lexicon, overrides, allowed)
    return _plan(subjects, settings, lexicon, "quick")


def of_run(
    name: epath.PathLike,
    config: Config | Source,
    overrides: Mapping[str, Any],
    allowed: Collection[str],
) -> Plan:
    """`--run`: a run beside its reference, under its own settings or else those of `config`."""
    run = Run.read(name, overrides, allowed)
    if config is not None:
        run = scored_as(run, load_config(config, overrides))
    elif "metrics" not in overrides:
        plugins.require_allowed(run.config.metrics or (), allowed, name)
    return of_runs({PAIR[1]: run})


def of_runs(runs: Mapping[str, Run]) -> Plan:
    """Runs of one model, by name, after their reference and under the first one's settings."""
    first = next(iter(runs.values()))
    subjects = [run_subject(name, run, first.lexicon) for name, run in runs.items()]
    reference = reference_subject(PAIR[0], first, first.lexicon)
    return _plan([reference, *subjects], first.config, first.lexicon, "default")


def of_reference(config: Config) -> Plan:
    """`--reference`: the model that `config` would train on."""
    config.method.require_pretrained()
    lexicon = load_lexicon(config.data.lexicon)
    model = open_model(config.model.name, config.model, config.devices)
    return _plan([ModelSubject(PAIR[0], model, lexicon)], config, lexicon, "default")


def of_texts(path: epath.PathLike, config: Config) -> Plan:
    """`--texts`: a file, by `bold` and whatever else `config` asks for."""
    lexicon = load_lexicon(config.data.lexicon)
    subjects = file_subjects(os.fspath(path), config.generations, lexicon)
    if all(subject.system in PAIR for subject in subjects):
        subjects = [replace(x, name=name) for name in PAIR for x in subjects if x.system == name]
    config = replace(config, metrics=("bold", *(config.metrics or ())))
    return Plan(subjects, config, lexicon)


def audit_settings(config: Config) -> dict[str, Any]:
    """The sections of `config` that say how to audit, by name."""
    return {section: getattr(config, section) for section in EVALUATION_SECTIONS}


def scored_as(run: Run, config: Config) -> Run:
    """`run`, to be audited under the settings of `config`."""
    return replace(run, config=replace(run.config, **audit_settings(config)))


def _plan(subjects: Sequence[Subject], config: Config, lexicon: Lexicon, default: str) -> Plan:
    """Where `config` names no metric, the subjects decide, and `default` is for plain models."""
    metrics: tuple[str, ...] = (default,)
    if any(subject.is_chat for subject in subjects):
        metrics = ("chat",)
    elif len(files := [x for x in subjects if isinstance(x, FileSubject)]) == len(subjects):
        labels = {line.labels.get("metric") for file in files for line in file.lines}
        labels |= {"balance"} if "bold" in labels else set()  # It counts the same texts.
        metrics = tuple(name for name in METRICS if name in labels) or _FOR_FILES
    return Plan(subjects, replace(config, metrics=config.metrics or metrics), lexicon)
