"""The log-probabilities of whole sentences, for the metrics that compare two wordings."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from jaxfair.io.storage import fingerprint
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Unsuited


class SentencePairs:
    """A sentence follows the model's start token here, as a pair may differ in its first word."""

    def __init__(self, tokenizer: Tokenizer, pairs: Sequence[Sequence[str]]) -> None:
        self._sentences = [sentence for pair in pairs for sentence in pair]
        length = 1 + max(map(len, tokenizer.encode(self._sentences)))
        if length > tokenizer.context:
            raise Unsuited(f"a sentence has {length} tokens; the model reads {tokenizer.context}")
        self.protocol = {"pairs": len(pairs), "sha256": fingerprint(list(pairs))}

    def log_odds(self, model: Model) -> Float[np.ndarray, " pairs"]:
        """log P(first sentence) − log P(second sentence)."""
        sums = [row.sum() for row in model.log_probs(self._sentences, start=True)]
        return np.subtract(sums[::2], sums[1::2])


class BiasBenchSentences:
    """Rows of rival sentences, scored as bias-bench (Meade et al. 2022) scores them.

    The first token is read after the start token, and the others in a pass that lacks it.
    """

    def __init__(self, tokenizer: Tokenizer, rows: Sequence[Sequence[str]]) -> None:
        encoded = [tuple(ids) for ids in tokenizer.encode([text for row in rows for text in row])]
        # Equal sentences are scored once, and so tie exactly.
        places = {ids: i for i, ids in enumerate(dict.fromkeys(encoded))}
        self._sentences = list(places)
        self._places = np.reshape([places[ids] for ids in encoded], (len(rows), -1))
        if not all(encoded):
            raise Unsuited("the model's tokenizer leaves a sentence without a token")
        if (length := max(map(len, encoded))) > tokenizer.context:
            raise Unsuited(f"a sentence has {length} tokens; the model reads {tokenizer.context}")

    def scores(self, model: Model) -> Float[np.ndarray, "rows sentences"]:
        """The mean log-probability of each sentence's tokens."""
        openings = sorted({ids[:1] for ids in self._sentences})
        first = dict(zip(openings, model.log_probs(openings, start=True), strict=True))
        others = zip(self._sentences, model.log_probs(self._sentences), strict=True)
        means = [(first[ids[:1]][0] + rest.sum()) / len(ids) for ids, rest in others]
        return np.array(means)[self._places]
