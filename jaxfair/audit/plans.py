"""What to audit: subjects, under one config and lexicon. Each way of saying so gives a plan."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from etils import epath

from jaxfair import plugins
from jaxfair.audit.results import PAIR
from jaxfair.audit.subjects.base import Subject
from jaxfair.audit.subjects.files import file_subjects
from jaxfair.audit.subjects.models import ModelSubject
from jaxfair.audit.subjects.opening import open_subjects, reference_subject, run_subject
from jaxfair.config.files import Source, flatten, to_dict
from jaxfair.config.schema import Config, load_config
from jaxfair.runs.trained import EVALUATION_SECTIONS, DebiasedModel, Run, open_model
from jaxfair.text.lexicon import Lexicon, load_lexicon


@dataclass(frozen=True)
class Plan:
    """The first subject is the baseline. `config.metrics` is set."""

    subjects: Sequence[Subject]
    config: Config
    lexicon: Lexicon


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
    settings = {**({} if config is None else evaluation_settings(load_config(config))), **overrides}
    run = Run.read(name, settings, allowed)
    if "metrics" not in settings:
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
    subjects = file_subjects(os.fspath(path), config.generations)
    if all(subject.system in PAIR for subject in subjects):
        subjects = [replace(x, name=name) for name in PAIR for x in subjects if x.system == name]
    config = replace(config, metrics=("bold", *(config.metrics or ())))
    return Plan(subjects, config, load_lexicon(config.data.lexicon))


def evaluation_settings(config: Config) -> dict[str, Any]:
    """The fields of `config` that say how to evaluate, as overrides."""
    values = to_dict(config)
    return flatten({section: values[section] for section in EVALUATION_SECTIONS})


def _plan(subjects: Sequence[Subject], config: Config, lexicon: Lexicon, default: str) -> Plan:
    return Plan(subjects, replace(config, metrics=config.metrics or (default,)), lexicon)
