"""A run's config, composed of the sections that each part owns."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from jaxfair import plugins
from jaxfair.config.files import Source, lay_over, read_settings, to_dict
from jaxfair.config.validation import configure
from jaxfair.config.values import FreeSettings, as_list
from jaxfair.errors import UnknownNameError, require
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lstm.method import Lstm
from jaxfair.methods.base import Method
from jaxfair.methods.baselines.cda import CDA
from jaxfair.methods.baselines.era import ERA
from jaxfair.methods.baselines.inlp import INLP, AdaptiveINLP
from jaxfair.methods.baselines.subspace import Subspace
from jaxfair.methods.paper.adaptive_sampling import AdaptiveSampling
from jaxfair.methods.paper.first_mention import FirstMention
from jaxfair.methods.paper.mutual_information import MutualInformation
from jaxfair.methods.paper.rejection_sampling import RejectionSampling
from jaxfair.methods.paper.released import Released
from jaxfair.methods.symmetry.method import Symmetry
from jaxfair.metrics.catalogue import METRICS
from jaxfair.metrics.settings import AuditSettings, ServingConfig
from jaxfair.training.config import TrainingSections

METHODS: dict[str, type[Method]] = {
    method.name: method
    for method in (
        MutualInformation,
        RejectionSampling,
        AdaptiveSampling,
        Released,
        FirstMention,
        CDA,
        ERA,
        INLP,
        AdaptiveINLP,
        Subspace,
        Symmetry,
        Lstm,
    )
}


@dataclass(frozen=True)
class Config(AuditSettings, TrainingSections):
    """Every setting of training and evaluation. Make one with `load_config`."""

    method: Method = field(default=MutualInformation(), metadata={"choices": METHODS})

    def __post_init__(self) -> None:
        require(
            isinstance(self.method, Method),
            f"method must be an instance of a Method, not {self.method!r}; load_config takes names",
        )
        plugins.require_dataclass(type(self.method))
        own = _gather_metrics({"metrics": self.metrics, "metric_settings": self.metric_settings})
        object.__setattr__(self, "metrics", own["metrics"])
        object.__setattr__(self, "metric_settings", FreeSettings(to_dict(own["metric_settings"])))
        TrainingSections.__post_init__(self)
        AuditSettings.__post_init__(self)


def load_config(
    source: Config | Source = None, overrides: Mapping[str, Any] | None = None
) -> Config:
    """A config from a YAML file, a shipped name or a mapping, with dotted `overrides` on top.

    >>> load_config("quickstart", {"train.steps": 50}).train.steps
    50
    """
    source = to_dict(source) if isinstance(source, Config) else source
    values = _gather_metrics(read_settings(source, complete=_with_serving))
    values = _gather_metrics(lay_over(values, _with_serving(overrides or {})))
    try:
        return configure(Config, values)
    except UnknownNameError as error:
        own = map(plugins.short_name, filter(plugins.is_plugin, values.get("metrics") or ()))
        error.known += [f"{section}.{error.name.partition('.')[2] or 'NAME'}" for section in own]
        raise


def _with_serving(layer: Mapping[str, Any]) -> Mapping[str, Any]:
    """A field of `sampling` also sets its namesake in `serving`, unless `layer` names that too."""
    sections = lay_over({}, layer)
    sampling, serving = sections.get("sampling"), sections.get("serving") or {}
    if isinstance(sampling, SamplingConfig):
        sampling = dict(vars(sampling).items() - vars(SamplingConfig()).items())
    if not (isinstance(sampling, Mapping) and isinstance(serving, Mapping)):
        return layer
    implied = ({field.name for field in fields(ServingConfig)} & set(sampling)) - set(serving)
    return {**layer, **{f"serving.{name}": sampling[name] for name in implied}}


def _gather_metrics(values: dict[str, Any]) -> dict[str, Any]:
    """Makes `metrics` names alone, and moves own metrics' settings to `metric_settings`."""
    if values.get("metrics") in (None, "null", "None"):
        return values
    values, sections = dict(values), dict[str, Any]()
    taken = {*METRICS, *(known.name for known in fields(Config))}
    names = []
    for metric in as_list(values["metrics"]):
        name, settings = _name_and_settings(metric)
        names.append(name)
        if plugins.is_plugin(name):
            section = plugins.short_name(name)
            require(
                section not in taken and sections.setdefault(section, metric) == metric,
                f"the metric '{name}' needs the name '{section}', which is in use; rename it",
            )
            for layer in settings, values.pop(section, None):
                require(
                    isinstance(layer, Mapping | None),
                    f"{section} is a section; set {section}.NAME for a setting of '{name}'",
                )
                values = lay_over(values, {f"metric_settings.{section}": layer} if layer else {})
    return values | {"metrics": tuple(names)}


def _name_and_settings(metric: Any) -> tuple[str, Mapping[str, Any]]:
    if isinstance(metric, functools.partial) and not metric.args:
        return plugins.name_of(metric.func), metric.keywords
    if is_dataclass(metric) and not isinstance(metric, type):
        return plugins.name_of(type(metric)), to_dict(metric)
    require(
        isinstance(metric, str) or callable(metric),
        f"metrics must be names, functions, classes or dataclass instances, not {metric!r}",
    )
    return metric if isinstance(metric, str) else plugins.name_of(metric), {}
