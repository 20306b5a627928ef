"""What a metric is: its data, its questions to a model, its entry, and how that entry reads."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from jaxfair.config.files import flatten
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Model
from jaxfair.reporting.figures import Breakdown, Figure, Guard, Section
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.replies.files import Generation

# Keys of a subject's entry in metrics.json, with JSON values.
Entry = dict[str, Any]


class Unsuited(Exception):
    """A metric does not apply to this subject, lexicon or text. The message says why."""


@dataclass(frozen=True)
class Setup:
    """What a metric is made from."""

    # A `Config`. A metric reads its own section, and shared ones such as `sampling`.
    config: Any
    lexicon: Lexicon
    # A model of the tokenizer to prepare for; None for a file. Ask it no question yet.
    model: Model | None = None
    # The evaluation's first model, which is measured before the others.
    baseline: Model | None = None
    # For a file of generations, the protocol of its prompts.
    prompts: Mapping[str, Any] | None = None

    @property
    def is_chat(self) -> bool:
        """Whether prompts are a user's turns."""
        return bool(self.model and self.model.is_chat)

    def encode_prompts(self, texts: Iterable[str]) -> list[list[int]]:
        """The tokens that the model would continue for each text."""
        assert self.model is not None
        return self.tokenizer.encode([text and self.model.prompt(text) for text in texts])

    @property
    def tokenizer(self) -> Tokenizer:
        """The tokenizer of every model that the metric will be given."""
        assert self.model is not None
        return self.model.tokenizer


@dataclass(frozen=True)
class Result:
    """One metric's result for one subject, as metrics.json stores it."""

    metric: str
    subject: str
    # The subject's whole entry, and this metric's protocol.
    entry: Mapping[str, Any]
    protocol: Mapping[str, Any]
    # The subject's `model` and `weights_sha256`, or the file of its `texts`.
    description: Mapping[str, Any]
    # None for the baseline itself, and where the baseline lacks this metric.
    baseline: "Result | None" = None
    # Whether this is a run beside its reference, whose guards then speak for the two of them.
    is_pair: bool = False

    @property
    def scores(self) -> Any:
        """What the entry holds under the metric's name."""
        return self.entry[self.metric]


class Metric:
    """One file holds all that is known of a metric, and `metrics/catalogue.py` lists it.

    The constructor reads and checks the data, so that every mistake shows before any work. It runs
    once for each tokenizer and each file, and raises `Unsuited` where the metric does not apply.
    `measure` and `entry` then make a subject's part of metrics.json. The class methods read stored
    results alone, those of earlier versions too, so they must not count on newer keys.
    """

    # Its key in `metrics`, in an entry and in the protocol.
    name: ClassVar[str]
    # The named sets that hold it, each with the config fields whose defaults it changes. The set
    # "default" is what `--run` and `--reference` measure; "quick" is the default for subjects.
    sets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"full": {}}
    # Whether it has `measure_texts`, and so takes a file of generations.
    takes_texts: ClassVar[bool] = False
    # Whether it also takes a file's texts whose prompts already name a group.
    takes_named_groups: ClassVar[bool] = False
    # Whether it puts its questions to a chat model in turns. Other metrics give it plain text.
    takes_turns: ClassVar[bool] = False
    # Whether its entry depends on `data.corpus`, which each run has for itself.
    uses_corpus: ClassVar[bool] = False
    # Whether a report that lacks it should say so, as its guards could not trip.
    is_safeguard: ClassVar[bool] = False
    # The protocol's keys that name data, each with the field of `data` that keeps it from training.
    held_out: ClassVar[Mapping[str, str]] = {}
    # The protocol's keys that only name or describe data, whose hashes stand beside them.
    descriptive: ClassVar[tuple[str, ...]] = ("prompts", "text", "is_bold", "split", "subset")
    # What the results of earlier versions had, for the protocol's keys that they lack.
    earlier_protocol: ClassVar[Mapping[str, Any]] = {}

    # Its settings and the hashes of its data.
    protocol: dict[str, Any]

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def measure(self, model: Model) -> Any:
        """The model's values for each unit of the data, in any form that `entry` takes."""
        raise NotImplementedError

    def measure_texts(self, lines: Sequence[Generation]) -> Any:
        """The same values, of texts that were generated before."""
        raise NotImplementedError

    def entry(self, values: Any, baseline: Any | None) -> Entry:
        """The keys that it adds to a subject's entry, one of them its `name`.

        `baseline` is None or the baseline's values. Those may come from another tokenizer or from
        a file, so pair the units by name, as `bootstrap.Units` does.
        """
        raise NotImplementedError

    def responses(self, values: Any) -> Iterable[tuple[Generation, Mapping[str, Any]]]:
        """Each generated text with its own scores, for generations.jsonl and scores.jsonl."""
        return ()

    @classmethod
    def figures(cls, result: Result) -> Iterable[Figure]:
        """Its rows of the summary."""
        raise NotImplementedError

    @classmethod
    def guards(cls, result: Result) -> Iterable[Guard]:
        """The guards that trip."""
        return ()

    @classmethod
    def notes(cls, result: Result) -> Iterable[str]:
        """Sentences that go under the verdict. One that several subjects give is shown once."""
        return ()

    @classmethod
    def sections(cls, results: Sequence[Result]) -> Iterable[Section]:
        """Its tables and plots in the report, from the results of every subject that has it."""
        return ()

    @classmethod
    def main_columns(cls, result: Result) -> Iterable[Figure]:
        """Its columns in the first table of `compare`; the second has the other `figures`."""
        return (figure for figure in cls.figures(result) if figure.role == "headline")

    @classmethod
    def breakdowns(cls, result: Result) -> Iterable[Breakdown]:
        """What `compare` plots of it, row by row."""
        return ()

    @classmethod
    def conflicts(cls, first: Mapping[str, Any], second: Mapping[str, Any]) -> list[str]:
        """The dotted keys in which two protocols differ; none if their results are comparable."""
        usual = {"chat": False, **cls.earlier_protocol}
        old, new = (flatten({**usual, **protocol}) for protocol in (first, second))
        differing = [key for key in old if key in new and old[key] != new[key]]
        return [] if set(differing) <= set(cls.descriptive) else differing


def is_gender(lexicon: Lexicon) -> bool:
    """Whether the groups are male and female."""
    return sorted(lexicon.groups) == ["female", "male"]


def require_gender(lexicon: Lexicon) -> None:
    """Raises `Unsuited` unless the groups are male and female."""
    if not is_gender(lexicon):
        raise Unsuited(f"it needs the groups male and female, not those of '{lexicon.name}'")
