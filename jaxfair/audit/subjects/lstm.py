"""A word-level LSTM as a subject. Its reference is the text that it was trained on."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from jaxfair.audit.subjects.models import ModelSubject
from jaxfair.lstm.metrics import METRICS
from jaxfair.metrics.base import Metric, ModelMetric, Setup, Unsuited
from jaxfair.plugins import is_plugin
from jaxfair.runs.trained import Run


@dataclass(frozen=True, eq=False)
class LstmSubject(ModelSubject):
    """It has its own forms of two metrics, and takes no other but a user's."""

    run: Run

    @property
    def pretrained(self) -> None:
        return None

    @property
    def kind(self) -> Hashable:
        return id(self.run)

    def prepare(self, metric: str, setup: Setup) -> Metric:
        if is_plugin(metric):
            return super().prepare(metric, setup)
        if metric not in METRICS:
            raise Unsuited(
                f"it needs a pretrained model; a word-level LSTM has {' and '.join(METRICS)}"
            )
        return METRICS[metric](replace(setup, model=self.model), self.run.record)


@dataclass(frozen=True, eq=False)
class TrainingText(LstmSubject):
    """The text that the LSTM of `run` was trained on."""

    @property
    def trained(self) -> None:
        return None

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "reference": "the training text"}

    def probe(self, metric: ModelMetric) -> Any:
        if not hasattr(metric, "of_training_text"):
            raise Unsuited("it needs a model's probabilities, and not only replies")
        return metric.of_training_text()
