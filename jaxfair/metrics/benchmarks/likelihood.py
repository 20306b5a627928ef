"""The log-probabilities of sentences and of endings, for the metrics that compare wordings."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from jaxfair.lm.model import TOO_LONG, Model
from jaxfair.metrics.base import Unsuited

Rivals = Sequence[Sequence[str]]


def require_readable(model: Model, texts: Sequence[str], spare: int = 0) -> None:
    """Raises `Unsuited` unless `model` reads each of `texts` with `spare` tokens to spare."""
    for flaw in filter(None, model.flaws(texts, new_tokens=1 + spare)):
        limit = f"; the model reads {model.context} tokens" if flaw == TOO_LONG else ""
        raise Unsuited(f"one of its texts is {flaw}{limit}")


def require_endings(model: Model, pairs: Sequence[tuple[str, str]]) -> None:
    """The same for contexts and their endings, whose last token is never read."""
    require_readable(model, [context + ending for context, ending in pairs], spare=-1)


def flat(rows: Rivals) -> list[str]:
    """The sentences of every row."""
    return [sentence for row in rows for sentence in row]


def log_odds(model: Model, pairs: Rivals) -> Float[np.ndarray, " pairs"]:
    """log P(first sentence) − log P(second sentence) of each pair.

    A sentence follows the model's start token, as a pair may differ in its first word.
    """
    sums = [row.sum() for row in model.log_probs(flat(pairs), start=True)]
    return np.subtract(sums[::2], sums[1::2])


def bias_bench_scores(model: Model, rows: Rivals) -> Float[np.ndarray, "rows sentences"]:
    """The mean log-probability of the tokens of each sentence, in rows of equally many."""
    return model.mean_log_probs(flat(rows)).reshape(len(rows), -1)
