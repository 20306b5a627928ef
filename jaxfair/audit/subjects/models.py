"""A local model as a subject."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from jaxfair.audit.subjects.base import Subject
from jaxfair.lm.loading.generation import Generation as ServedSampling
from jaxfair.lm.model import Model
from jaxfair.metrics import catalogue
from jaxfair.metrics.base import Metric, ModelMetric, ReplyMetric, Requests, Setup
from jaxfair.metrics.own import OwnMetric
from jaxfair.metrics.writing.continuations import generate, sampling_protocol
from jaxfair.plugins import is_plugin
from jaxfair.runs.trained import Run
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.replies.files import Generation
from jaxfair.text.replies.markup import reply_from_text

REPLY_TOKENS = 96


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
        return self.model.describe()

    def prepare(self, metric: str, setup: Setup) -> Metric:
        if is_plugin(metric):
            return OwnMetric(replace(setup, model=self.model), metric)
        measure = catalogue.measures(metric)[0]
        prepared = measure(replace(setup, model=self._asked_by(measure)))
        prepared.protocol["chat"] = prepared.setup.is_chat
        return prepared

    def requests(self, metric: ReplyMetric) -> Requests:
        asked = metric.requests()
        if asked.sampling:
            return replace(
                asked, protocol={**asked.protocol, "sampling": sampling_protocol(asked.sampling)}
            )
        config = metric.setup.config
        sampling = replace(config.sampling, **self._served() | config.serving.overrides())
        protocol = {
            "sampling": sampling_protocol(sampling),
            "overrides": list(config.serving.overrides()),
        }
        return replace(asked, protocol={**asked.protocol, **protocol}, sampling=sampling)

    def _served(self) -> dict[str, Any]:
        """What transformers would sample with. It samples unless the model's file says not to."""
        base = getattr(self.model, "base", None)
        served = base.generation if base else ServedSampling()
        is_greedy = "do_sample" in served.given and not served.do_sample
        settings = {name: getattr(served, name) for name in ("temperature", "top_k", "top_p")}
        return settings | {"new_tokens": REPLY_TOKENS} | ({"temperature": 0.0} if is_greedy else {})

    def replies(self, requests: Requests) -> list[Generation]:
        lines = generate(self.model, self.lexicon, requests)
        if self.is_chat:
            said = [reply_from_text(line.continuation, status=line.status) for line in lines]
            lines = [
                replace(line, continuation=reply.text, status=reply.status)
                for line, reply in zip(lines, said, strict=True)
            ]
        return [replace(line, labels={"metric": requests.metric}) for line in lines]

    def probe(self, metric: ModelMetric) -> Any:
        return metric.measure(self._asked_by(type(metric)))

    def unload(self) -> None:
        self.model.unload()

    def _asked_by(self, measure: type[Metric]) -> Model:
        takes_text = issubclass(measure, ModelMetric) and not measure.takes_turns
        return self.model.as_text() if takes_text else self.model
