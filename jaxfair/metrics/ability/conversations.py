"""The loss on the assistant's tokens of held-out conversations, which `perplexity` reports."""

import itertools
from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from jaxfair.errors import require
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Model
from jaxfair.text.transcripts import before_reply_tokens


class Replies:
    """The first `window` tokens of each conversation. One with no reply in them is left out."""

    def __init__(
        self, tokenizer: Tokenizer, texts: Sequence[str], window: int, most: int | None
    ) -> None:
        self._rows, self._scored = [], []
        # For each conversation kept, its number and the bytes of its scored tokens.
        self.bytes: dict[int, int] = {}
        for number, text in enumerate(texts[:most]):
            (encoding,) = tokenizer.encodings([text])
            ids, offsets = encoding.ids[:window], encoding.offsets[:window]
            scored = before_reply_tokens(text, encoding.offsets)[: len(ids) - 1]
            if any(scored):
                self._rows.append(ids)
                self._scored.append(np.array(scored))
                places = {
                    i for a, b in itertools.compress(offsets[1:], scored) for i in range(a, b)
                }
                self.bytes[number] = len("".join(text[i] for i in places).encode())
        require(self._rows, "no conversation has a reply within perplexity.window; raise it")
        self.tokens = [int(scored.sum()) for scored in self._scored]

    def losses(self, model: Model) -> Float[np.ndarray, " conversations"]:
        """The summed loss of each, in nats."""
        rows = zip(model.log_probs(self._rows), self._scored, strict=True)
        return np.array([-row[scored].sum() for row, scored in rows])
