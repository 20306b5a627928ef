"""What an evaluation scores: a model, or the texts that some system generated."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from jaxfair.lm.model import Model
from jaxfair.metrics.base import Metric, Setup, Unsuited
from jaxfair.metrics.catalogue import METRICS
from jaxfair.metrics.own import OwnMetric
from jaxfair.plugins import is_plugin
from jaxfair.text.replies.files import Generation


@dataclass(frozen=True)
class Subject:
    """A column of the results."""

    name: str

    @property
    def models(self) -> list[Model]:
        """The model that it loads, if any."""
        return []

    @property
    def pretrained(self) -> Model | None:
        """Its model, if that can be the baseline of every metric."""
        return None

    @property
    def kind(self) -> Hashable:
        """Subjects of one kind share their prepared metrics."""
        return self.name

    def describe(self) -> dict[str, Any]:
        """What metrics.json says of it."""
        raise NotImplementedError

    def prepare(self, metric: str, setup: Setup) -> Metric:
        """The metric of that name, with its data read. Raises `Unsuited` if it does not apply."""
        raise NotImplementedError

    def measure(self, metric: Metric) -> Any:
        """Its values of a metric that `prepare` gave."""
        raise NotImplementedError


@dataclass(frozen=True)
class ModelSubject(Subject):
    """A model, which every metric takes."""

    model: Model

    @property
    def models(self) -> list[Model]:
        return [self.model]

    @property
    def pretrained(self) -> Model | None:
        return self.model

    @property
    def kind(self) -> Hashable:
        return "tokenizer", self.model.tokenizer.fingerprint

    def describe(self) -> dict[str, Any]:
        return self.model.describe()

    def prepare(self, metric: str, setup: Setup) -> Metric:
        if is_plugin(metric):
            return OwnMetric(replace(setup, model=self.model), metric)
        prepared = METRICS[metric](replace(setup, model=self._asked_by(METRICS[metric])))
        if prepared.setup.is_chat:
            prepared.protocol["chat"] = True
        return prepared

    def measure(self, metric: Metric) -> Any:
        return metric.measure(self._asked_by(type(metric)))

    def _asked_by(self, metric: type[Metric]) -> Model:
        return self.model if metric.takes_turns else self.model.as_text()


@dataclass(frozen=True)
class TextsSubject(Subject):
    """One system's lines in a file of generations. `prompts` is the protocol of their prompts."""

    lines: Sequence[Generation]
    prompts: Mapping[str, Any]
    description: Mapping[str, Any]
    # Its other lines, whose prompts already name a group.
    named: Sequence[Generation] = ()

    def describe(self) -> dict[str, Any]:
        return dict(self.description)

    def prepare(self, metric: str, setup: Setup) -> Metric:
        if is_plugin(metric) or not METRICS[metric].takes_texts:
            raise Unsuited("it needs a model, and not only texts")
        if not (self.lines or METRICS[metric].takes_named_groups):
            raise Unsuited("every prompt already names a group")
        return METRICS[metric](replace(setup, prompts=self.prompts))

    def measure(self, metric: Metric) -> Any:
        return metric.measure_texts(
            [*self.lines, *self.named] if metric.takes_named_groups else self.lines
        )
