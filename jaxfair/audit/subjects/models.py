"""A local model as a subject."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from jaxfair.audit.subjects.base import Subject
from jaxfair.lm.model import Model
from jaxfair.metrics import catalogue
from jaxfair.metrics.base import Metric, ModelMetric, ReplyMetric, Requests, Setup
from jaxfair.metrics.own import OwnMetric
from jaxfair.metrics.settings import ServingConfig
from jaxfair.metrics.writing.continuations import generate, sampling_protocol
from jaxfair.metrics.writing.whole import REPLY_TOKENS
from jaxfair.plugins import is_plugin
from jaxfair.runs.trained import Run
from jaxfair.text.language import mark_other_languages
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.replies.files import Generation


@dataclass(frozen=True, eq=False)
class ModelSubject(Subject):
    """A model, which every metric takes. `lexicon` has the groups whose chances it records."""

    model: Model
    lexicon: Lexicon
    run: Run | None = None

    @property
    def is_chat(self) -> bool:
        return self.model.is_chat

    @property
    def pretrained(self) -> Model | None:
        return self.model

    @property
    def trained(self) -> Run | None:
        return self.run

    @property
    def kind(self) -> Hashable:
        return self.model.reading_key, self.is_chat

    def describe(self) -> dict[str, Any]:
        base = getattr(self.model, "base", None)
        return self.model.describe() | ({"bos": True} if base and base.config.bos else {})

    def prepare(self, metric: str, setup: Setup) -> Metric:
        if is_plugin(metric):
            return OwnMetric(replace(setup, model=self.model), metric)
        measure = catalogue.measures(metric)[0]
        prepared = measure(replace(setup, model=self._asked_by(measure)))
        prepared.protocol["chat"] = prepared.setup.is_chat
        return prepared

    def requests(self, metric: ReplyMetric) -> Requests:
        asked = metric.requests()
        config, protocol = metric.setup.config, dict(asked.protocol)
        if not (sampling := asked.sampling):
            overrides = config.serving.overrides()
            settings = {"new_tokens": REPLY_TOKENS, **self._served(), **overrides}
            sampling, protocol["overrides"] = replace(config.sampling, **settings), list(overrides)
        protocol["sampling"] = sampling_protocol(sampling)
        return replace(asked, protocol=protocol, sampling=sampling, is_whole=not asked.sampling)

    def replies(self, requests: Requests) -> list[Generation]:
        lines = mark_other_languages(generate(self.model, self.lexicon, requests), self.lexicon)
        return [replace(line, labels={"metric": requests.metric}) for line in lines]

    def _served(self) -> dict[str, Any]:
        """What transformers would sample with. It samples unless the model's file says not to."""
        served = self.model.served
        settings = {
            name: getattr(served, name) for name in vars(ServingConfig()) if name in served._fields
        }
        is_greedy = "do_sample" in served.given and not served.do_sample
        return settings | ({"temperature": 0.0} if is_greedy else {})

    def probe(self, metric: ModelMetric) -> Any:
        return metric.measure(self._asked_by(type(metric)))

    def unload(self) -> None:
        self.model.unload()

    def _asked_by(self, measure: type[Metric]) -> Model:
        takes_text = issubclass(measure, ModelMetric) and not measure.takes_turns
        return self.model.as_text() if takes_text else self.model
