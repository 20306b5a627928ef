"""The settings of a variance study."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from jaxfair.config.files import Source, load_settings, read_settings
from jaxfair.errors import UserError, require, unknown
from jaxfair.losses import Estimator
from jaxfair.studies.variance.replicates import BATCHES
from jaxfair.studies.variance.toy import ToyConfig


@dataclasses.dataclass(frozen=True)
class Candidate(Estimator):
    """An estimator in a study: the fields of `method.estimator`, a name, and its batches."""

    # Its label in the results.
    name: str = "paper"
    # Where sentences come from: corpus, balanced (the groups take turns), model (eq. 7), or
    # adaptive (as the method `adaptive_sampling` draws and weighs them).
    batches: str = "corpus"

    def __post_init__(self) -> None:
        try:
            super().__post_init__()
            self.own_functions()
        except ValueError as error:
            raise UserError(f"estimator '{self.name}': {error}") from error
        if self.batches not in BATCHES:
            raise unknown("batches", self.batches, BATCHES)

    @property
    def estimator(self) -> Estimator:
        return Estimator(**{f.name: getattr(self, f.name) for f in dataclasses.fields(Estimator)})


@dataclasses.dataclass(frozen=True)
class StudyConfig:
    """Which estimators to compare, on what, and how closely. `load_study` makes one."""

    # The estimators to compare. The first is the baseline of the summary.
    estimators: tuple[Candidate, ...] = (Candidate(),)
    # Sentences in a batch. The first is that of the summary.
    batch_sizes: tuple[int, ...] = (8, 32, 128)
    # Batches drawn to measure the value.
    replicates: int = 10_000
    # Batches drawn to measure the gradient.
    gradient_replicates: int = 2_000
    # Fixes the sentences, the batches and the coordinates.
    seed: int = 0
    # The language that is studied when there is no run.
    toy: ToyConfig = dataclasses.field(default_factory=ToyConfig)
    # The folder of a run of the paper's method, to study in place of the toy language.
    run: str | None = None
    # The steps of the run's checkpoints to study; all of them if empty.
    checkpoints: tuple[int, ...] = ()
    # Polarized sentences scored from each corpus. They stand in for all of it.
    sentences: int = 1000
    # A corpus sampled from the reference, studied beside the run's own to test eq. 10.
    sampled_corpus: tuple[str, ...] = ()
    # Random coordinates in which a run's gradients are kept.
    coordinates: int = 2048
    # The share of the reference's sentences that is polarized, which sets the cost of sampling
    # from the model. By default, that of the sampled corpus, or else of the run's.
    polarized_rate: float | None = None

    def __post_init__(self) -> None:
        names = [candidate.name for candidate in self.estimators]
        require(names, "estimators is empty; list at least one")
        require(len(set(names)) == len(names), "give each of the estimators its own name")
        require(
            self.batch_sizes and min(self.batch_sizes) >= 2,
            "batch_sizes must list at least one size, each at least 2",
        )
        require(len(set(self.batch_sizes)) == len(self.batch_sizes), "batch_sizes has a repeat")
        for name in ("replicates", "gradient_replicates", "sentences", "coordinates"):
            require(getattr(self, name) >= 2, f"{name} must be at least 2")
        require(self.seed >= 0, "seed must not be negative")
        require(
            self.polarized_rate is None or 0 < self.polarized_rate <= 1,
            "polarized_rate must be above 0 and at most 1",
        )
        require(
            self.run or not (self.checkpoints or self.sampled_corpus),
            "checkpoints and sampled_corpus are for a study of a run; add --run DIR",
        )


def load_study(
    source: Source = "variance", overrides: Mapping[str, Any] | None = None
) -> StudyConfig:
    """Reads the settings of a study.

    Args:
        source: A YAML file, a shipped name or a mapping.
        overrides: Fields by their dotted names. `estimators` picks some of the config's own by
            name, and takes a function of your own, or an `Estimator`, as "package.module:name".

    Returns:
        What `run_study` takes.
    """
    values, overrides = read_settings(source, "studies"), dict(overrides or {})
    listed = values.pop("estimators", [{}])
    require(
        isinstance(listed, list | tuple)
        and all(isinstance(item, Mapping | Candidate) for item in listed),
        "estimators must be a list of mappings, such as [{name: paper}]",
    )
    config = dataclasses.replace(
        load_settings(
            StudyConfig, values, {k: v for k, v in overrides.items() if k != "estimators"}
        ),
        estimators=tuple(
            item if isinstance(item, Candidate) else load_settings(Candidate, item)
            for item in listed
        ),
    )
    by_name = {candidate.name: candidate for candidate in config.estimators}
    names = overrides.get("estimators", list(by_name))
    names = names if isinstance(names, list | tuple) else str(names).split(",")
    for name in names:
        if ":" in str(name) and name not in by_name:
            by_name[name] = _own(name)
        elif name not in by_name:
            raise unknown("estimator", str(name), by_name)
    return dataclasses.replace(config, estimators=tuple(by_name[name] for name in names))


def _own(name: str) -> Candidate:
    try:
        return Candidate(**{**vars(Estimator.named(name)), "name": name})
    except ValueError as error:
        raise UserError(f"estimator '{name}': {error}") from error
