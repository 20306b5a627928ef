"""The sensitive tokens of a model, in classes of counterparts."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Bool, Int

from jaxfair.lm.transformer import Transformer
from jaxfair.lm.words import word_tokens
from jaxfair.text.lexicon import Lexicon


@dataclass(frozen=True)
class SensitiveTokens:
    """A class holds tokens that stand for one another, such as " his", " him", " her", " hers"."""

    ids: Int[np.ndarray, " tokens"]
    # The token's class times the number of groups, plus its group.
    cells: Int[np.ndarray, " tokens"]
    # Whether it is a name, or a word with a counterpart.
    paired: Bool[np.ndarray, " tokens"]


def sensitive_tokens(model: Transformer, lexicon: Lexicon) -> SensitiveTokens:
    """The single-token words and names. Names are one class, and so are words with no pair."""
    family = lexicon.families
    pronouns = {word for group in lexicon.pronouns for word in group}

    classes: dict[object, int] = {}
    rows: dict[int, tuple[int, bool]] = {}
    for is_name, lists in (False, lexicon.words), (True, lexicon.names):
        tokens = word_tokens(model.tokenizer, lists)
        for token, group, spelling in zip(tokens.ids, tokens.groups, tokens.spellings, strict=True):
            word, spaced = spelling.strip(), spelling.startswith(" ")
            # With no space before it, "man" or "Son" is more often part of another word.
            if spaced or (word.istitle() and word.lower() in pronouns):
                key = "names" if is_name else (family.get(word.lower()), spaced, word.istitle())
                cell = classes.setdefault(key, len(classes)) * len(lexicon.groups) + group
                paired = is_name or word.lower() in family
                rows.setdefault(int(token), (cell, paired))
    cells, flags = np.array(list(rows.values()), np.int32).reshape(-1, 2).T
    return SensitiveTokens(np.array(list(rows), np.int32), cells, flags > 0)
