"""What a method draws its batches from, and what it is handed at each step."""

from dataclasses import dataclass, field

import numpy as np
from flax import struct
from jaxtyping import Array, Float, Int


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


@struct.dataclass
class Examples:
    """A padded batch. Sentences have a state after every token; contexts after the last alone."""

    tokens: Int[Array, "n length"]
    lengths: Int[Array, " n"]
    # The polarity J of each sentence, or -1 if it is neutral.
    labels: Int[Array, " n"]
    # Where each state lies in the corpus.
    rows: Int[Array, "n *length"]
    extras: dict[str, Array]
    # f, and the reference's log-partition there. They are None until the trainer fills them in.
    features: Float[Array, "n *length width"] = None  # type: ignore[assignment]
    log_partitions: Float[Array, "n *length"] = None  # type: ignore[assignment]


Batch = dict[str, Examples]
