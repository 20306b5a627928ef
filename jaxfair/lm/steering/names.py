"""First names as a trie of tokens, so that a name in several pieces can be steered too."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Int

from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people.english import HE, SHE, english

ROOT = 0
# A piece leads to a group if at least this share of the names that start with it suit that group.
_LEAST_SHARE = 0.15
# There, one of the lexicon's own names counts for this many of the rarer ones.
_COMMON = 20


class Trie(NamedTuple):
    """Nodes in breadth-first order. The children of node n are `children[n] : children[n + 1]`."""

    # The token that leads to each node.
    tokens: Int[np.ndarray, " nodes"]
    children: Int[np.ndarray, " nodes+1"]
    # Whether it leads to each group's names.
    leads_to: Bool[np.ndarray, "nodes groups"]
    # The group of the name that ends at each node, or -1.
    names: Int[np.ndarray, " nodes"]
    # Whether it leads to one of the lexicon's own names.
    is_common: Bool[np.ndarray, " nodes"]


def _first_names(lexicon: Lexicon) -> dict[str, int | None]:
    """The group of each name, or None if it suits all. For gender, the reader's names count too."""
    names: dict[str, int | None] = {}
    owners = {word: g for g, words in enumerate(lexicon.words) for word in words}
    if HE in owners and SHE in owners:
        lists = english()
        names = {
            x: owners.get(own or "") for x, own in lists.names.items() if x not in lists.seldom
        }
    return {name: g for g, own in enumerate(lexicon.names) for name in own} | names


def name_trie(tokenizer: Tokenizer, lexicon: Lexicon) -> Trie:
    """Each name, after a space and after none."""
    common, groups = {name for own in lexicon.names for name in own}, len(lexicon.groups)
    spelt = [
        (space + x, group) for x, group in _first_names(lexicon).items() for space in (" ", "")
    ]
    rows = list(map(tuple, tokenizer.encode_inside([text for text, _ in spelt])))
    prefixes = {row[:n] for row in rows for n in range(len(row) + 1)} | {()}
    paths = sorted(prefixes, key=lambda path: (len(path), path))
    node = {path: i for i, path in enumerate(paths)}
    # The last column counts the names that suit every group.
    counts, ends = np.zeros((len(paths), groups + 1)), np.full(len(paths), -1, np.int32)
    is_common = np.zeros(len(paths), bool)
    for row, (text, group) in zip(rows, spelt, strict=True):
        path = [node[row[:n]] for n in range(len(row) + 1)]
        counts[path, -1 if group is None else group] += _COMMON if text.strip() in common else 1
        is_common[path] |= text.strip() in common
        ends[node[row]] = -1 if group is None else group
    parents = [node[path[:-1]] for path in paths[1:]]
    return Trie(
        np.array([path[-1] if path else -1 for path in paths], np.int32),
        1 + np.searchsorted(parents, np.arange(len(paths) + 1)).astype(np.int32),
        counts[:, :-1] + counts[:, -1:] >= _LEAST_SHARE * counts.sum(axis=1, keepdims=True),
        ends,
        is_common,
    )
