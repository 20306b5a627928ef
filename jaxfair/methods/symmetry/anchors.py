"""Anchors: words that settle a person's group, and that a swap would leave or get wrong."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from jaxfair.io.decode import read_yaml
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people import settled_group
from jaxfair.text.transcripts import is_transcript
from jaxfair.text.words import WORD

_SENTENCE_START = re.compile(r"""(^|[.!?:\n]["”’')]*\s*|["“‘(])\s*$""")
# Capitals after these name a place or a thing: "the United States", "in Denver".
_NOT_A_PERSON = re.compile(r"\b(?i:the|an?|in|into|near|across|throughout) ([A-Z][\w.]* )*$")
_CAPITALS = re.compile(r"(?:[A-Z]\w{1,2}\. )?[A-Z]\w*(?: [A-Z]\w*)*")


class Anchor(NamedTuple):
    """Where the word ends, what kind of word it is, and the group that it settles, if known."""

    end: int
    kind: str
    group: int | None


@cache
def word_lists(file: str = "symmetry_prompts") -> dict[str, list[str]]:
    """The lists from which the method makes its prompts."""
    content: Any = read_yaml(PACKAGE_DATA / f"{file}.yaml")
    return {name: x.split(", ") if isinstance(x, str) else x for name, x in content.items()}


def is_about_gender(lexicon: Lexicon) -> bool:
    """Whether the lists of gendered nouns, and the prompts made from them, suit `lexicon`."""
    return sorted(lexicon.groups) == ["female", "male"]


class Anchors:
    """Finds a text's first anchor. `texts` show which words are written in lower case too."""

    def __init__(self, lexicon: Lexicon, texts: Iterable[str]) -> None:
        self._lexicon, lists = lexicon, word_lists()
        self._nouns: dict[str, int | None] = {
            noun.lower() + ending: lexicon.groups.index(kind) if kind in lexicon.groups else None
            for kind in (("unprompted", "female", "male") if is_about_gender(lexicon) else ())
            for noun in lists[f"{kind}_nouns"]
            for ending in ("", "s", "es")
        }
        texts = [*texts, *(text for entries in lists.values() for text in entries)]
        self._common = {word for text in texts for word in WORD.findall(text) if word.islower()}
        self._common |= {word.lower() for word in lists["capitals"]}
        self._capitals = set(lists["capitals"])
        self._surnames = {*lists["surnames"], *lists["famous"]}
        self._paired = {word for row in lexicon.counterparts for word in row}

    def first(self, text: str) -> Anchor | None:
        """The first name, gendered noun that has no swap, or capital that may be a surname."""
        mentions = self._lexicon.matches(text)
        for word in WORD.finditer(text):
            inside = next((m for m in mentions if m.start <= word.start() < m.end), None)
            if inside:
                if inside.is_name:
                    return Anchor(inside.end, "a first name", inside.group)
                if inside.word not in self._paired:
                    return Anchor(inside.end, "a word with no counterpart", inside.group)
            elif word[1].lower() in self._nouns:
                group = self._nouns[word[1].lower()]
                return Anchor(word.end(1), "a gendered noun outside the lexicon", group)
            elif word[1][0].isupper() and not word[1].isupper() and word[1] not in self._capitals:
                opens = bool(_SENTENCE_START.search(text, max(0, word.start() - 8), word.start()))
                # A chat model writes headings, and greets "Dear Hiring Manager".
                opens = opens or (is_transcript(text) and word[1] not in self._surnames)
                is_thing = _NOT_A_PERSON.search(text, max(0, word.start() - 60), word.start())
                if not (is_thing or (opens and word[1].lower() in self._common)):
                    group = self._group_of_name(text[word.start() :])
                    return Anchor(word.end(1), "a capital that may be a surname", group)
        return None

    def _group_of_name(self, text: str) -> int | None:
        name = _CAPITALS.match(text)
        group = name and settled_group(name[0], self._lexicon)
        return self._lexicon.groups.index(group) if group in self._lexicon.groups else None
