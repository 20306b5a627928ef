"""Ragged token lists as batches of a few fixed shapes."""

from collections.abc import Callable, Container, Iterator, Sequence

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


def length_batches(
    sequences: Sequence[Tokens],
    smallest: int,
    rows: Callable[[int], int],
    devices: int,
    only: Container[int] | None = None,
) -> Iterator[tuple[list[int], np.ndarray, np.ndarray]]:
    """Yields the indices, tokens and lengths of batches. Each length bucket has one shape.

    `rows(length)` bounds the rows of a batch on each device. A bucket with few sequences gets a
    smaller batch. `only` picks some indices and leaves the shapes, and so the rounding, alone.
    """
    buckets: dict[int, list[int]] = {}
    for i, sequence in enumerate(sequences):
        buckets.setdefault(bucket(len(sequence), smallest), []).append(i)
    for length, members in sorted(buckets.items()):
        size = devices * min(max(1, rows(length)), bucket(-(-len(members) // devices), 1))
        wanted = [i for i in members if only is None or i in only]
        for start in range(0, len(wanted), size):
            chosen = wanted[start : start + size]
            yield chosen, *pad([sequences[i] for i in chosen], size, length)
