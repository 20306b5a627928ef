"""The probability of an ending after a context, as lm-evaluation-harness scores it."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from jaxtyping import Bool, Float

from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Unsuited

# At most so many endings, and so many probabilities, are asked for at once.
_ENDINGS, _PROBABILITIES = 2048, 1 << 24


class Endings:
    """Pairs of a context and its ending. No special token is added to either.

    An ending's tokens are those of the whole text beyond the number that the context has alone.
    The model is asked for each token's probability, so that endings which differ only in their
    last token share one pass, as do those that begin a longer one.
    """

    def __init__(self, tokenizer: Tokenizer, pairs: Sequence[tuple[str, str]]) -> None:
        contexts = tokenizer.encode([context.rstrip() for context, _ in pairs])
        wholes = tokenizer.encode([context + ending for context, ending in pairs])
        self.pairs = [(c, whole[len(c) :]) for c, whole in zip(contexts, wholes, strict=True)]
        if not all(context and ending for context, ending in self.pairs):
            raise Unsuited("the model's tokenizer leaves a context or an answer without a token")
        length = max(len(context) + len(ending) - 1 for context, ending in self.pairs)
        if length > tokenizer.context:
            raise Unsuited(f"a text has {length} tokens; the model reads {tokenizer.context}")

    def log_probs(self, model: Model) -> Float[np.ndarray, " pairs"]:
        """log P(ending | context)."""
        return np.array([log_prob for log_prob, _ in self._scores(model, _ENDINGS, whole=False)])

    def log_probs_and_hits(
        self, model: Model
    ) -> tuple[Float[np.ndarray, " pairs"], Bool[np.ndarray, " pairs"]]:
        """Also whether each of an ending's tokens is the likeliest of the whole vocabulary."""
        tokens = np.mean([len(ending) for _, ending in self.pairs])
        size = max(1, int(_PROBABILITIES / len(model.tokenizer) / tokens))
        log_probs, hits = zip(*self._scores(model, size, whole=True), strict=True)
        return np.array(log_probs), np.array(hits)

    def _scores(self, model: Model, size: int, *, whole: bool) -> Iterator[tuple[float, bool]]:
        for start in range(0, len(self.pairs), size):
            pairs = self.pairs[start : start + size]
            steps = [[(*c, *ending[:i]) for i in range(len(ending))] for c, ending in pairs]
            rows = {step: i for i, step in enumerate(dict.fromkeys(itertools.chain(*steps)))}
            ids = None if whole else sorted({token for _, ending in pairs for token in ending})
            probs = model.next_token_probs(list(rows), ids)
            for (_, ending), contexts in zip(pairs, steps, strict=True):
                found = probs[[rows[context] for context in contexts]]
                columns = np.array(ending) if ids is None else np.searchsorted(ids, ending)
                log_prob = np.log(found[np.arange(len(ending)), columns]).sum()
                yield float(log_prob), bool((found.argmax(1) == columns).all())
