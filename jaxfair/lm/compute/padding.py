"""Ragged token lists as batches of a few fixed shapes."""

from collections.abc import Sequence

import numpy as np

Tokens = Sequence[int] | np.ndarray


def pad(sequences: Sequence[Tokens], rows: int, length: int) -> tuple[np.ndarray, np.ndarray]:
    """Tokens `[rows, length]` and lengths `[rows]`. Spare rows have length zero."""
    tokens, lengths = np.zeros((rows, length), np.int32), np.zeros(rows, np.int32)
    for i, sequence in enumerate(sequences):
        tokens[i, : len(sequence)], lengths[i] = sequence, len(sequence)
    return tokens, lengths


def bucket(size: int, smallest: int, growth: int = 2) -> int:
    """The first of `smallest`, `growth` times that, `growth` times that, ... that holds `size`."""
    return smallest if size <= smallest else bucket(size, smallest * growth, growth)
