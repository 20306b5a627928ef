"""Scores a word-level LSTM as Bordia & Bowman (2019) do. Its reference is its training text."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.lm.tokens.windows import slide
from jaxfair.lstm.model import WordModel
from jaxfair.metrics.ability.texts import geometry
from jaxfair.metrics.base import Entry, ModelMetric, Setup, Unsuited
from jaxfair.metrics.papers.cooccurrence import scores
from jaxfair.metrics.writing.continuations import sampling_protocol
from jaxfair.text.cooccurrence import Cooccurrences, count_cooccurrences
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.corpus.vocabulary import Vocabulary, split_words
from jaxfair.text.replies.files import Generation

# What the run's run.json holds.
Record = Mapping[str, Any]


class _WordPerplexity(ModelMetric):
    """Over the run's own vocabulary, in which `<unk>` is a word like any other."""

    def __init__(self, setup: Setup, record: Record) -> None:
        super().__init__(setup)
        config = setup.config.perplexity
        window, stride = geometry(config, setup.reader)
        require(not config.characters, "an LSTM is scored by words; unset perplexity.characters")
        vocabulary = Vocabulary(record["vocabulary"])
        sentences = read_sentences([config.text], column=setup.config.data.text_column)
        tokens = vocabulary.encode(word for text in sentences for word in split_words(text))
        require(len(tokens) > 1, f"{config.text} has no text to score")
        # With a word's place for its end, a window's edges are the places of its words.
        every = slide(zip(tokens.tolist(), itertools.count()), window, stride)
        windows = list(itertools.islice(every, config.max_windows))
        self._excerpts = [own.excerpt for own in windows]
        scored = tokens[np.concatenate([own.edges[1:] for own in windows])]
        self.protocol = {
            "text": config.text,
            "sha256": fingerprint(vocabulary.words, tokens),
            "window": window,
            "stride": stride,
            "windows": len(self._excerpts),
            "scored_tokens": len(scored),
            "unknown_share": float(np.mean(scored == 0)),
        }

    def measure(self, model: Model) -> float:
        return float(np.exp(-np.concatenate(model.log_probs(self._excerpts)).mean()))

    def of_training_text(self) -> None:
        """A text has no perplexity."""

    def entry(self, values: float | None, baseline: float | None) -> Entry:
        return {"perplexity": values}


class _Passages(NamedTuple):
    lines: list[Generation]
    counts: Cooccurrences


class _PassageBias(ModelMetric):
    """μ, σ and β of passages that each continue one word, drawn uniformly from the vocabulary."""

    def __init__(self, setup: Setup, record: Record) -> None:
        super().__init__(setup)
        config, sampling = setup.config.cooccurrence, setup.config.sampling
        require(
            config.text is None and config.groups is None,
            "a word-level LSTM is scored against its training text; unset cooccurrence.text and "
            "cooccurrence.groups",
        )
        self.source = Cooccurrences.from_dict(record["cooccurrences"])
        if tuple(self.source.groups) != setup.lexicon.groups:
            raise Unsuited("its training text was counted with another lexicon")
        self._corpus = record["config"]["data"]["corpus"]
        self._count = config.passages or -(-record["corpus"]["tokens"] // sampling.new_tokens)
        self.protocol = {
            "groups": list(setup.lexicon.groups),
            "text": "the training text",
            "text_sha256": record["sha256"]["corpus"],
            "passages": self._count,
            "sampling": sampling_protocol(sampling),
        }

    def measure(self, model: Model) -> _Passages:
        assert isinstance(model, WordModel)
        sampling = self.setup.config.sampling
        random, decode = np.random.default_rng(abs(sampling.seed)), model.tokenizer.decode
        starts = random.integers(len(model.tokenizer), size=(self._count, 1), dtype=np.int32)
        labels = [(sampling.seed, i) for i in range(self._count)]
        drawn = model.sample(starts.tolist(), sampling, labels=labels)
        lines = [
            Generation(model.name, "all", "all", str(i), 0, decode(start), " " + decode(row.tokens))
            for i, (start, (row,)) in enumerate(zip(starts, drawn, strict=True))
        ]
        texts = (line.continuation for line in lines)
        return _Passages(lines, count_cooccurrences(texts, self.setup.lexicon))

    def of_training_text(self) -> _Passages:
        """What `measure` gives of a model."""
        return _Passages([], self.source)

    def entry(self, values: _Passages, baseline: _Passages | None) -> Entry:
        counts = values.counts
        origin = {"source": self._corpus, "length": counts.length}
        mentions = dict(zip(counts.groups, counts.mentions, strict=True))
        return {"cooccurrence": {**origin, "mentions": mentions, **scores(counts, self.source)}}

    def responses(self, values: _Passages) -> Iterator[tuple[Generation, dict[str, Any]]]:
        return ((line, {}) for line in values.lines)


METRICS: dict[str, Any] = {"perplexity": _WordPerplexity, "cooccurrence": _PassageBias}
