"""What the authors' code needs of each polarized line, worked out once before training."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

from jaxfair.lm.trainable import Trainable
from jaxfair.methods.base import Setup


def reference_log_probs(
    setup: Setup, lines: np.ndarray, last_only: bool, temperature: float
) -> Float[np.ndarray, " lines"]:
    """The reference's log-probability of each line, or of its last token."""
    corpus = setup.corpus
    counts = np.ones_like(lines) if last_only else corpus.lengths[lines] - 1
    ends = np.cumsum(counts)
    rows = np.arange(ends[-1]) + np.repeat(corpus.offsets[lines + 1] - 1 - ends, counts)
    score = partial(_log_probs, setup.trainable, temperature)
    return np.add.reduceat(setup.map_states(score, rows, corpus.tokens[rows + 1]), ends - counts)


@partial(jax.jit, static_argnames="temperature")
def _log_probs(
    model: Trainable, temperature: float, states: Array, _: Array, tokens: Array
) -> Array:
    return model.log_probs(states, tokens, jnp.ones(len(tokens), bool), temperature=temperature)


def word_flags(setup: Setup, lines: np.ndarray) -> Bool[np.ndarray, "lines length"]:
    """Which tokens of each polarized line spell a word of the lexicon."""
    corpus, lengths = setup.corpus, setup.corpus.lengths
    flags = np.zeros((len(lines), lengths.max()), bool)
    for row, i in zip(flags, lines, strict=True):
        text = corpus.texts[i]
        starts, ends = np.transpose(setup.model.tokenizer.offsets([text])[0][: lengths[i]])
        for match in setup.lexicon.matches(text):
            row[: len(starts)] |= (starts < match.end) & (ends > match.start)
        # A line that was cut may read otherwise than it did whole, and must still have a target.
        row[(corpus.mentioned[corpus.offsets[i] : corpus.offsets[i + 1]] > 0).argmax()] = True
    return flags
