"""What a method draws its batches from, and what it is handed at each step."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from jaxfair.lm.trainable import Examples
from jaxfair.text.corpus.tokenised import Corpus


@dataclass(frozen=True)
class Pool:
    """Sentences of the corpus, or contexts: prefixes, each named by the index of its last token."""

    # `[items]`, or `[items, k]` for groups that are drawn together and lie in k adjacent rows.
    items: np.ndarray
    # Items in a batch.
    size: int
    contexts: bool = False
    # If given, items are drawn independently in proportion to these, and not in shuffled epochs.
    weights: np.ndarray | None = None
    # With `weights`, draw one item from each of `size` runs of equal weight instead.
    stratified: bool = False
    # Arrays with a row for each item, which come along in `Examples.extras`.
    extras: dict[str, np.ndarray] = field(default_factory=dict)
    # What its sentences are padded to. By default, the length of the corpus's longest.
    length: int | None = None

    def scored_in(self, corpus: Corpus) -> "Pool":
        """This pool, less the contexts of a conversation that the assistant does not continue."""
        if not self.contexts or not len(corpus.conversations):
            return self
        kept = corpus.scored[self.items].reshape(len(self.items), -1).all(axis=1)
        weights = None if self.weights is None else self.weights[kept]
        extras = {name: x[kept] for name, x in self.extras.items()}
        return replace(self, items=self.items[kept], weights=weights, extras=extras)


Batch = dict[str, Examples]


def examples_of(corpus: Corpus, items: np.ndarray, length: int, *, contexts: bool) -> Examples:
    """Sentences or contexts of `corpus`, padded to `length` and without their features."""
    offsets = corpus.offsets
    if contexts:
        sentences, last = np.searchsorted(offsets, items, side="right") - 1, items
    else:
        sentences, last = items, offsets[items + 1] - 1
    rows = np.minimum(offsets[sentences, None] + np.arange(length), last[:, None])
    lengths = (last + 1 - offsets[sentences]).astype(np.int32)
    fields: Any = (
        corpus.tokens[rows],
        lengths,
        corpus.labels[sentences],
        last if contexts else rows,
        {},
    )
    scored: Any = corpus.scored[rows] if len(corpus.conversations) and not contexts else None
    return Examples(*fields).replace(scored=scored)
