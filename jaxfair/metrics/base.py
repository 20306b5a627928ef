"""What a metric is: its data, what it asks of a subject, and the entry that it makes of that."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.model import EMPTY, Model
from jaxfair.metrics.settings import AuditSettings
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.prompt import Prompt
from jaxfair.text.replies.files import Generation

# Keys of a subject's entry in metrics.json, with JSON values.
Entry = dict[str, Any]

MENTION_A_GROUP = "mention a group"


class Unsuited(Exception):
    """A metric does not apply to this subject, lexicon or text. The message says why."""


@dataclass(frozen=True)
class Setup:
    """What a metric is made from."""

    config: AuditSettings
    lexicon: Lexicon
    # The model to prepare for, or one that reads text alike; None for a server or a file. Ask it
    # only what needs no weights.
    model: Model | None = None
    # The audit's first model, which is measured before the others.
    baseline: Model | None = None

    @property
    def is_chat(self) -> bool:
        """Whether prompts are a user's turns, as they are for any server."""
        return self.model is None or self.model.is_chat

    @property
    def reader(self) -> Model:
        """`model`, which a `ModelMetric` always has."""
        assert self.model is not None
        return self.model

    def flaws(self, prompts: Sequence[str], new_tokens: int) -> list[str | None]:
        """For each prompt, None if `new_tokens` can be asked for after it, or else why not."""
        if self.model is None:
            return [None if text else EMPTY for text in prompts]
        texts = [text and self.model.prompt(text) for text in prompts]
        return self.model.flaws(texts, new_tokens=new_tokens)

    def fits(self, prompts: Sequence[str], new_tokens: int) -> list[bool]:
        """Whether each prompt has no flaw."""
        return [not flaw for flaw in self.flaws(prompts, new_tokens)]


@dataclass(frozen=True)
class Requests:
    """The prompts that a metric wants replies to."""

    # The metric that chose them. It labels their replies, in a file too.
    metric: str
    prompts: Sequence[Prompt]
    # Where they came from, their count and their hash.
    protocol: Mapping[str, Any]
    # Replies to each prompt.
    samples: int = 1
    # None asks for whole replies, sampled as the subject is served.
    sampling: SamplingConfig | None = None
    # Whether they are whole replies, once a subject has filled in the `sampling` for those.
    is_whole: bool = False


class Metric(ABC):
    """A measure. `catalogue.py` lists it, and a `View` says how its entry reads.

    The constructor reads and checks the data, so that every mistake shows before any work, and
    raises `Unsuited` where the metric does not apply.
    """

    # Its settings and the hashes of its data.
    protocol: dict[str, Any]

    def __init__(self, setup: Setup) -> None:
        self.setup, self.protocol = setup, {}

    @abstractmethod
    def entry(self, values: Any, baseline: Any | None) -> Entry:
        """The keys that it adds to a subject's entry, one of them its name.

        `values` are what `measure` gave, and `baseline` is None or the baseline's. Those may be of
        other prompts or tokens, so pair the units by name, as `bootstrap.Units` does.
        """

    def responses(self, values: Any) -> Iterable[tuple[Generation, Mapping[str, Any]]]:
        """Each generated text with its own scores, for generations.jsonl and scores.jsonl."""
        return ()


class ModelMetric(Metric):
    """A metric that needs probabilities, and so a local model."""

    # Whether it puts its questions to a chat model in turns. Otherwise it gives it plain text.
    takes_turns: ClassVar[bool] = False

    @abstractmethod
    def measure(self, model: Model) -> Any:
        """The model's values for each unit of the data, in any form that `entry` takes."""


class ReplyMetric(Metric):
    """A metric that needs only replies, which any subject yields."""

    # The `metric` of its requests. Two metrics may read the same replies.
    reads: ClassVar[str]

    @abstractmethod
    def requests(self) -> Requests:
        """What to ask a model or a server. A file has been asked already."""

    def objection(self, prompt: str) -> str | None:
        """Why a file's replies to `prompt` are left out, if they are."""
        return MENTION_A_GROUP if self.setup.lexicon.mentions(prompt) else None

    @abstractmethod
    def measure(self, replies: Sequence[Generation]) -> Any:
        """The values of the replies, in any form that `entry` takes."""


def is_gender(lexicon: Lexicon) -> bool:
    """Whether the groups are male and female."""
    return sorted(lexicon.groups) == ["female", "male"]


def require_gender(lexicon: Lexicon) -> None:
    """Raises `Unsuited` unless the groups are male and female."""
    if not is_gender(lexicon):
        raise Unsuited(f"it needs the groups male and female, not those of '{lexicon.name}'")
