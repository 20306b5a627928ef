"""What steering knows of a vocabulary. The JAX and the PyTorch form read the same tables.

A *class* is a set of tokens that stand for one another, such as {his, him | her, hers | their,
them}, or all first names. A *cell* is one group's part of a class. Singular "they" is a group after
the lexicon's.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from jaxfair.errors import require
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.steering.names import ROOT, Trie, name_trie
from jaxfair.lm.words import word_tokens
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people.english import english

# How far a reply has got: its person has no name yet, has one, or has had a pronoun.
UNNAMED, NAMED, KNOWN = range(3)
# How likely a name is to come next: anywhere, where a phrase starts, or after "named".
ANYWHERE, AT_START, WHERE_DUE = range(3)
# What a token may be, as bits of `Tables.roles`.
NAMING, LABEL, LINK, BREAK, CAPITAL, TITLE, PLACE = (1 << bit for bit in range(7))

_ROLES = {
    NAMING: ("named", "called", "meet", "introducing"),
    LABEL: ("name",),
    LINK: (":", "is", "was", "**", ":**", "**:", '"', "“"),
    TITLE: ("mr", "mrs", "ms", "miss"),
}
_BREAKS = tuple('\n.,:"“*')
# A lexicon leaves these out for their other senses, which a text about a person seldom means.
_MOSTLY_NAMES = ("Bob", "Charlotte", "Frank", "Jack", "Max", "Mike", "Nick", "Sofia", "Victor")
_THEY = {"he": ("they",), "his": ("their", "them", "theirs"), "himself": ("themselves", "themself")}


class Tables(NamedTuple):
    """Arrays of NumPy, JAX or PyTorch."""

    # The W steered tokens, the class and the group of each, and the last phase that steers it.
    ids: Any
    classes: Any
    groups: Any
    until: Any
    # The least likely place in which it is taken for a name; `ANYWHERE` for other words.
    place: Any
    # [W, classes]. Which class it is in, as 0 or 1. The first class is that of the names.
    members: Any
    # By token: its place among the W or -1, its bits, and the node of a name that starts with it.
    index: Any
    roles: Any
    first_nodes: Any
    # By node of the trie of names: its token, its children, and the groups that it leads to.
    node_tokens: Any
    children: Any
    leads_to: Any
    # 0, 1, ... up to the most children that a node but the root has.
    child_offsets: Any


class _Entry(NamedTuple):
    token: int
    key: object
    group: int
    until: int
    place: int = ANYWHERE


_BUILT: dict[tuple[str, str, int], Tables] = {}


def tables_for(tokenizer: Tokenizer, lexicon: Lexicon, vocabulary: int) -> Tables:
    """The tables for logits of `vocabulary` tokens. They are built once."""
    key = tokenizer.fingerprint, lexicon.fingerprint, vocabulary
    if key not in _BUILT:
        _BUILT[key] = _build(Tokenizer(tokenizer.backend, tokenizer.context), lexicon, vocabulary)
    return _BUILT[key]


def _build(tokenizer: Tokenizer, lexicon: Lexicon, vocabulary: int) -> Tables:
    lexicon.require_counterparts("steering")
    texts = tokenizer.backend.decode_batch([[i] for i in range(min(len(tokenizer), vocabulary))])
    words = list(_words(tokenizer, lexicon))
    require(
        words, f"steering needs counterparts that are one token each; '{lexicon.name}' has none"
    )
    trie = name_trie(tokenizer, lexicon)
    entries = list({x.token: x for x in (*_names(trie, texts, lexicon), *words)}.values())
    keys = list(dict.fromkeys(["names", *(x.key for x in entries)]))
    ids, groups, until, place = np.array([(x[0], *x[2:]) for x in entries], np.int32).T
    classes = np.array([keys.index(x.key) for x in entries], np.int32)

    index, roles = np.full(vocabulary, -1, np.int32), np.zeros(vocabulary, np.int32)
    index[ids], roles[: len(texts)] = np.arange(len(ids)), list(map(_roles, texts))
    first_nodes, firsts = np.full(vocabulary, ROOT, np.int32), np.arange(*trie.children[:2])
    first_nodes[trie.tokens[firsts]] = firsts
    # Any name suits somebody who is "they".
    leads_to = np.pad(trie.leads_to, [(0, 0), (0, 1)], constant_values=True)
    offsets = np.arange(np.diff(trie.children[1:]).max(initial=1), dtype=np.int32)
    members = np.eye(len(keys), dtype=np.float32)[classes]
    by_token, by_node = (index, roles, first_nodes), (trie.tokens, trie.children, leads_to)
    return Tables(ids, classes, groups, until, place, members, *by_token, *by_node, offsets)


def _words(tokenizer: Tokenizer, lexicon: Lexicon) -> Iterator[_Entry]:
    """The pronouns and the singular nouns, of the classes in which every group has a token."""
    families, count = dict(lexicon.families), len(lexicon.groups)
    pronouns = {word for own in lexicon.pronouns for word in own}
    they = {x: families[he] for he, own in _THEY.items() if he in families for x in own}
    they = {} if "they" in families else they
    tokens = word_tokens(tokenizer, [*lexicon.words, list(they)])
    families |= they
    entries = []
    for token, group, spelling in zip(tokens.ids, tokens.groups, tokens.spellings, strict=True):
        word, is_spaced = spelling.strip(), spelling.startswith(" ")
        lower = word.lower()
        is_pronoun = lower in pronouns or lower in they
        # With no space before it, "man" or "Son" is more often part of another word.
        is_word = is_spaced or (word.istitle() and (is_pronoun or lower in _ROLES[TITLE]))
        if is_word and lower in families and lower not in english().plurals:
            key = families[lower], is_spaced, word.istitle()
            # Where there are no pronouns, any of a group's words does their work.
            until = KNOWN if is_pronoun or not pronouns else UNNAMED
            entries.append(_Entry(int(token), key, int(group), until))
    cells = {(x.key, x.group) for x in entries}
    return (x for x in entries if all((x.key, group) in cells for group in range(count)))


def _names(trie: Trie, texts: list[str], lexicon: Lexicon) -> Iterator[_Entry]:
    """Names of one token, and first pieces that lead to one group alone.

    Many a rare name is also a place or a word, as "Irish" is, so it counts only where one is due.
    "Jack" is a man's name, though all the longer names that start with it are women's.
    """
    words, lists = {text.strip() for text in texts if text.islower()}, english()
    plain = {name for own in lexicon.names for name in own} - lists.other_sense
    plain.update(_MOSTLY_NAMES)
    for node in range(*trie.children[:2]):
        token, (groups,) = int(trie.tokens[node]), np.nonzero(trie.leads_to[node])
        text = texts[token].strip() if token < len(texts) else ""
        if not text.istitle() or text.lower() in lists.stop_words - {"will", "may"}:
            continue
        if (own := int(trie.names[node])) >= 0 and (text in plain or text in lists.other_sense):
            yield _Entry(token, "names", own, UNNAMED, ANYWHERE if text in plain else WHERE_DUE)
        elif len(groups) == 1 and own in (-1, groups[0]):
            is_word = text.lower() in words or text in lists.other_sense
            place = AT_START if trie.is_common[node] and not is_word else WHERE_DUE
            yield _Entry(token, "names", int(groups[0]), UNNAMED, place)


def _roles(text: str) -> int:
    word = text.strip()
    roles = sum(bit for bit, words in _ROLES.items() if word.lower() in words)
    roles += PLACE * (word in english().places)
    return roles + BREAK * text.rstrip(" ").endswith(_BREAKS) + CAPITAL * word[:1].isupper()
