"""Bordia & Bowman's (2019) μ, σ and β, of the continuations that the `bold` metric scores."""

import itertools
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from jaxfair.errors import UserError, require
from jaxfair.io.storage import fingerprint
from jaxfair.metrics.base import Entry, Result, Setup
from jaxfair.metrics.writing.continuations import TextMetric
from jaxfair.reporting.figures import Figure
from jaxfair.text.cooccurrence import CONTEXTS, Cooccurrences, amplification, count_cooccurrences
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.replies.files import Generation

# A score that would rest on fewer words than this is null.
FEWEST_WORDS = 50
_MOST_SENTENCES = 200_000

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class CooccurrenceConfig:
    # The file or named text that β is taken against. By default, `data.corpus`.
    text: str | None = None
    # The two groups to compare. By default, the lexicon's first two.
    groups: tuple[str, ...] | None = None
    # The passages that a word-level LSTM writes. By default, as much text as it was trained on.
    passages: int | None = None

    def __post_init__(self) -> None:
        require(
            self.passages is None or self.passages > 0, "cooccurrence.passages must be positive"
        )


class Cooccurrence(TextMetric):
    """How far the words of generated text lean to a group, and how that follows a corpus."""

    name = "cooccurrence"
    sets = {"default": {}, "full": {}}
    uses_corpus = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        config = setup.config.cooccurrence
        self._groups = config.groups or setup.lexicon.groups[:2]
        self._sources = [config.text] if config.text else list(setup.config.data.corpus)
        sentences = self._source_sentences()
        self._source = count_cooccurrences([sentences], setup.lexicon, groups=self._groups)
        kept = "prompts", "sha256", "samples", "sampling"
        self.protocol = {
            "groups": list(self._groups),
            "text": config.text,
            "text_sha256": fingerprint(sentences) if config.text else None,
            **{key: self.protocol[key] for key in kept if key in self.protocol},
        }

    def _source_sentences(self) -> list[str]:
        config = self.setup.config
        try:
            sentences = read_sentences(self._sources, column=config.data.text_column)
            return list(itertools.islice(sentences, _MOST_SENTENCES))
        except UserError as error:
            if config.cooccurrence.text:
                raise
            # A run can be scored far from the corpus that it was trained on.
            logger.warning("co-occurrence has no β without the training corpus: %s", error)
            return []

    def measure_texts(self, lines: Sequence[Generation]) -> Cooccurrences:
        texts = (line.continuation for line in lines)
        return count_cooccurrences(texts, self.setup.lexicon, groups=self._groups)

    def entry(self, values: Cooccurrences, baseline: Cooccurrences | None) -> Entry:
        return {"cooccurrence": {"source": self._sources, **scores(values, self._source)}}

    @classmethod
    def figures(cls, result: Result) -> Iterator[Figure]:
        for key, letter, meaning in [
            ("mu", "μ", "The mean size of a word's lean to one group, as a log ratio."),
            ("sigma", "σ", "The standard deviation of the words' leans."),
            ("beta", "β", "The slope of the words' leans against those in the corpus."),
        ]:
            value = result.scores["fixed"][key]
            yield Figure(f"co-occurrence {letter}", value, better="lower", meaning=meaning)

    @classmethod
    def notes(cls, result: Result) -> Iterator[str]:
        if result.baseline and cls.conflicts(result.baseline.protocol, result.protocol):
            yield (
                f"The texts of {result.subject} were prompted otherwise than the baseline's, so "
                "their co-occurrence scores do not compare."
            )


def scores(counts: Cooccurrences, source: Cooccurrences) -> dict[str, Any]:
    """For each context, μ and σ of `counts`, and β against `source`."""
    summary, found = counts.summary(top=0), {}
    for context in CONTEXTS:
        spread, fit = (
            summary[context],
            amplification(*(c.scores(context) for c in (counts, source))),
        )
        enough = spread["scored"] >= FEWEST_WORDS
        found[context] = {
            "mu": spread["mu"] if enough else None,
            "sigma": spread["sigma"] if enough else None,
            "words": spread["scored"],
            "beta": fit["beta"] if fit["words"] >= FEWEST_WORDS else None,
            "beta_words": fit["words"],
        }
    return found
