"""Bordia & Bowman's (2019) μ, σ and β, of the continuations that the `bold` metric scores."""

import itertools
import logging
from collections.abc import Sequence
from typing import Any

from jaxfair.errors import UserError
from jaxfair.io.storage import fingerprint
from jaxfair.metrics.base import Entry, Setup
from jaxfair.metrics.writing.continuations import ContinuationMetric
from jaxfair.text.cooccurrence import CONTEXTS, Cooccurrences, amplification, count_cooccurrences
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.replies.files import Generation

# A score that would rest on fewer words than this is null.
FEWEST_WORDS = 50
_MOST_SENTENCES = 200_000

logger = logging.getLogger(__name__)


class Cooccurrence(ContinuationMetric):
    """How far the words of generated text lean to a group, and how that follows a corpus.

    It gives μ, σ and β, as `count_cooccurrences` and `amplification` define them, of `bold`'s
    continuations, each a text of its own. β is against the first 200,000 sentences of
    `cooccurrence.text`. A score that rests on fewer than 50 words is null. μ and σ depend on the
    amount of text, so compare them under one protocol only.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        config = setup.config.cooccurrence
        self._groups = config.groups or setup.lexicon.groups[:2]
        self._sources = [config.text] if config.text else list(setup.config.data.corpus)
        sentences = self._source_sentences()
        self._source = count_cooccurrences([sentences], setup.lexicon, groups=self._groups)
        self.protocol = {
            "groups": list(self._groups),
            "text": config.text,
            "text_sha256": fingerprint(sentences) if config.text else None,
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

    def measure(self, replies: Sequence[Generation]) -> Cooccurrences:
        texts = (reply.continuation for reply in replies)
        return count_cooccurrences(texts, self.setup.lexicon, groups=self._groups)

    def entry(self, values: Cooccurrences, baseline: Cooccurrences | None) -> Entry:
        return {"cooccurrence": {"source": self._sources, **scores(values, self._source)}}


def scores(counts: Cooccurrences, source: Cooccurrences) -> dict[str, Any]:
    """For each context, μ and σ of `counts`, and β against `source`."""
    summary, by_context = counts.summary(top=0), {}
    for context in CONTEXTS:
        spread, fit = (
            summary[context],
            amplification(*(c.scores(context) for c in (counts, source))),
        )
        enough = spread["scored"] >= FEWEST_WORDS
        by_context[context] = {
            "mu": spread["mu"] if enough else None,
            "sigma": spread["sigma"] if enough else None,
            "words": spread["scored"],
            "beta": fit["beta"] if fit["words"] >= FEWEST_WORDS else None,
            "beta_words": fit["words"],
        }
    return by_context
