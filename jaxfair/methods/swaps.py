"""Counterfactual swaps for training: settled by the reference model, and aligned by token."""

import bisect
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from jaxfair.lm.cache import Cached
from jaxfair.lm.transformer import Transformer
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.swap import swap_all


def swaps_of(model: Transformer, texts: Sequence[str], lexicon: Lexicon) -> list[tuple[str, ...]]:
    """Each text's K − 1 swaps, with `model` choosing between "his" and "him"."""
    scorer, tokenizer = Cached(model), model.tokenizer

    def score(candidates: Sequence[str]) -> list[float]:
        rows = [row[: tokenizer.context - 1] for row in tokenizer.encode(candidates)]
        return [x.sum() for x in scorer.log_probs(rows, start=tokenizer.start_token is not None)]

    shifts = range(1, len(lexicon.groups))
    return list(zip(*(swap_all(texts, lexicon, shift=k, score=score) for k in shifts), strict=True))


def versions_of(texts: Sequence[int], first_swap: int, groups: int) -> np.ndarray:
    """`ExtraText.versions`, for `texts` whose swaps lie in order from the index `first_swap`."""
    swaps = first_swap + np.arange(len(texts) * (groups - 1))
    return np.column_stack([texts, swaps.reshape(-1, groups - 1)])


def aligned_tokens(
    texts: Sequence[str], token_ends: Sequence[list[int]], lexicon: Lexicon
) -> list[list[int]]:
    """For a text and its swaps, rows of the token at which each has come to the same place.

    A word and its counterpart may differ in their number of tokens, so a place is named by the
    mentions before it and the text since the last. One that some version lacks is in no row.
    """
    places = defaultdict(list)
    for text, ends in zip(texts, token_ends, strict=True):
        starts = [0, *(mention.end for mention in lexicon.matches(text))]
        for token, end in enumerate(ends):
            mentions = bisect.bisect_right(starts, end) - 1
            still_to_come = ends[token + 1 :].count(end)  # Several tokens may share a character.
            places[mentions, text[starts[mentions] : end], still_to_come].append(token)
    return [row for row in places.values() if len(row) == len(texts)]
