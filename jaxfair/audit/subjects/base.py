"""What every subject does: it yields replies, and if it is a model, probabilities too."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from jaxfair.audit.requests import reply_metric
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Metric, ReplyMetric, Requests, Setup
from jaxfair.runs.trained import Run
from jaxfair.text.replies.files import Generation


@dataclass(frozen=True, eq=False)
class Subject(ABC):
    """A column of the results."""

    name: str

    @property
    def is_chat(self) -> bool:
        """Whether it can be sent a user's request."""
        return False

    @property
    def pretrained(self) -> Model | None:
        """Its model, if that can be the baseline of every metric."""
        return None

    @property
    def trained(self) -> Run | None:
        """The run that it is the result of, if any."""
        return None

    @property
    def kind(self) -> Hashable:
        """Subjects of one kind share their prepared metrics."""
        return self

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What metrics.json says of it."""

    def prepare(self, metric: str, setup: Setup) -> Metric:
        """The metric of that name, with its data read. Raises `Unsuited` if it does not apply."""
        return reply_metric(metric, setup)

    @abstractmethod
    def requests(self, metric: ReplyMetric) -> Requests:
        """What it will answer for `metric`, with how it is sampled in their protocol."""

    @abstractmethod
    def replies(self, requests: Requests) -> list[Generation]:
        """Its replies to what `requests` gave, each with its status."""

    def announce(self, everything: Sequence[Requests]) -> None:  # noqa: B027
        """Says, before any work, what answering all of these will cost."""

    def probe(self, metric: Any) -> Any:
        """Its values of a metric that `prepare` gave and that needs a model."""
        raise NotImplementedError

    def unload(self) -> None:  # noqa: B027
        """Frees what measuring it has loaded."""
