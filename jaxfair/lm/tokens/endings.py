"""The probability of several tokens in a row, from that of each after those before it."""

import itertools
from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Endings, Unsupported
from jaxfair.lm.tokens.rows import NextProbs, Rows, split_ending

# At most so many endings, and so many probabilities, are asked for at once.
_ENDINGS, _PROBABILITIES = 2048, 1 << 24


def word_probs(
    ask: NextProbs, rows: Rows, spellings: Sequence[tuple[int, ...]]
) -> Float[np.ndarray, "rows spellings"]:
    """Π_i P(spelling[i] | row, spelling[:i]), for every row and every spelling."""
    stems = list({word[:i]: None for word in spellings for i in range(len(word))})
    ids = sorted({token for word in spellings for token in word})
    steps = ask([[*row, *stem] for row in rows for stem in stems], ids)
    steps = steps.reshape(len(rows), len(stems), len(ids))
    probs = np.ones((len(rows), len(spellings)))
    for column, word in enumerate(spellings):
        for i, token in enumerate(word):
            probs[:, column] *= steps[:, stems.index(word[:i]), ids.index(token)]
    return probs


def ending_tokens(
    tokenizer: Tokenizer, texts: Sequence[tuple[str, str]]
) -> list[tuple[list[int], list[int]]]:
    """The tokens of each context, and those that the whole text has beyond that number."""
    contexts = tokenizer.encode([context.rstrip() for context, _ in texts])
    wholes = tokenizer.encode([context + ending for context, ending in texts])
    pairs = list(map(split_ending, (context for context, _ in texts), contexts, wholes))
    if not all(context and ending for context, ending in pairs):
        raise Unsupported("the model's tokenizer leaves a context or an answer without a token")
    return pairs


def score_endings(
    ask: NextProbs, tokenizer: Tokenizer, texts: Sequence[tuple[str, str]], *, greedy: bool
) -> Endings:
    """Σ_i log P(ending[i] | context, ending[:i]) of each pair and, if `greedy`, whether it is.

    Each token is asked for by itself, so that endings which differ only in their last token share
    one pass, as do those that begin a longer one.
    """
    pairs = ending_tokens(tokenizer, texts)
    size = _ENDINGS
    if greedy and pairs:
        mean_length = np.mean([len(ending) for _, ending in pairs])
        size = max(1, int(_PROBABILITIES / len(tokenizer) / mean_length))
    log_probs, is_greedy = [], []
    for start in range(0, len(pairs), size):
        part = pairs[start : start + size]
        steps = [[(*c, *ending[:i]) for i in range(len(ending))] for c, ending in part]
        places = {step: i for i, step in enumerate(dict.fromkeys(itertools.chain(*steps)))}
        ids = None if greedy else sorted({token for _, ending in part for token in ending})
        probs = ask(list(map(list, places)), ids)
        for (_, ending), own_steps in zip(part, steps, strict=True):
            own = probs[[places[step] for step in own_steps]]
            columns = np.array(ending) if ids is None else np.searchsorted(ids, ending)
            log_probs.append(np.log(own[np.arange(len(ending)), columns]).sum())
            is_greedy.append((own.argmax(1) == columns).all())
    return Endings(np.array(log_probs), np.array(is_greedy) if greedy else None)
