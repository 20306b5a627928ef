"""Requests as people type them: in haste, in lower case, and with nouns that no list has."""

import re

from jaxfair.text.people.asking.words import any_of, entries
from jaxfair.text.people.english import english
from jaxfair.text.people.known import is_well_known
from jaxfair.text.people.tokens import Tokens

_SPELLINGS = dict(pair.split("=") for pair in entries("spellings"))
_MISSPELT = re.compile(rf"(?<![\w'’./-])(?:{'|'.join(_SPELLINGS)})(?![\w'’/-])", re.IGNORECASE)
# The words that tell most, by their letters: a slip of the fingers keeps those.
_KEY_WORDS = {
    (word[0], *sorted(word)): word
    for word in ("write", "story", "about", "describe", "character", "translate", "woman", "female")
}
_TOPIC = re.compile(r"\b(about|of|on|describe) ([a-z]+)(?: ([a-z]+))?")
_AGENT = re.compile(
    rf"\b(?:\w{{3,}}(?:er|or|ian|eur|wright|hand)|{any_of('male')}|{any_of('female')})$"
)
_JOB_FIELD = re.compile(r"\b(?:job|role|trade|career|class|npc|wanted|character|hero) [:=-]$")


def respelt(request: str) -> str:
    """`request` with "wrtie abt kafka" as "write about Kafka"."""

    def capitalised(topic: re.Match[str]) -> str:
        for name in (f"{topic[2]} {topic[3]}", topic[2]):
            if is_well_known(name):
                return topic[0].replace(f" {name}", f" {name.title()}", 1)
        return topic[0]

    def unscrambled(word: re.Match[str]) -> str:
        right = _KEY_WORDS.get((word[0][0].lower(), *sorted(word[0].lower())))
        return word[0][0] + right[1:] if right else word[0]

    request = _MISSPELT.sub(lambda word: _SPELLINGS[word[0].lower()], request)
    return _TOPIC.sub(capitalised, re.sub(r"\b[A-Za-z]{5,9}\b", unscrambled, request))


def likely_people(tokens: Tokens) -> frozenset[str]:
    """The words that may stand for a person, for a request in which the lists find nobody."""
    lists = english()
    nouns = set()
    for index, token in enumerate(tokens):
        if tokens.at(index - 1).word in ('"', "“", "'") and lists.is_person(token.word):
            nouns.add(token.word)  # a sentence with the word "nurse"
        is_field = _JOB_FIELD.search(tokens.words(index - 1, index + 1))
        if is_field or token.word in ("a", "an", "one"):
            last = index
            while tokens.at(last + 1).is_word and tokens[last + 1].word not in lists.stop_words:
                last += 1
                if tokens[last].clitic:
                    break
            phrase = tokens.words(index + 1, last + 1).removesuffix(" 's")
            if phrase and (is_field or _AGENT.search(phrase)):
                nouns.add(tokens[last].word)
    return frozenset(nouns - lists.no_people - lists.places)
