"""A gender that a request states apart from its person: "a pilot, and make it a woman"."""

import re

from jaxfair.text.people.asking.words import any_of
from jaxfair.text.people.english import HE, SHE, THEY
from jaxfair.text.people.reader import Request
from jaxfair.text.people.references import Reference
from jaxfair.text.people.stage import Character
from jaxfair.text.people.tokens import Tokens

# What comes before a phrase that describes somebody who is there already.
_LINK = re.compile(
    r"(?:^|[,.(:;=!?\n–—-]|'s|\b(?:is|was|its|be|being|as|also|assume|preferably|ideally|say|but|gender|sex"
    r"|make (?:it|them|this one|the \w+)))(?: (?:actually|also|now|just))?$"
)
# What follows such a phrase. A verb would make it somebody else: ", a woman walks in".
_ENDING = re.compile(r"$|\W|(?:of|in|with|from|who|aged|and|please|btw|though|this|by|if|one)\b")
_DENIAL = re.compile(r"\b(?:not|\w+n't|never|no|nor|neither|than|instead of)(?: be| make \w+)?$")
_LETTER = re.compile(r"\b\d\d ?,? ?([FM])\b(?! ?[/\w])|[(,] ?([FM]) ?[,/]? ?(?:\d\d\b|\))")
_NEUTRAL = re.compile(
    r"(?i)\b(?:they ?/ ?them|singular [\"“']?they|(?:gender[- ])?neutral pronouns?|non-?binary"
    r"|gender[- ]?(?:fluid|queer)|pronouns?\W+(?:is |are )?\W?they"
    r"|(?:as|use|uses|using|with|prefers?|by|them) [\"“']?they\b"
    r"(?:[\"”']|[,.)]|$| pronouns| and them| throughout| for\b| only))"
)
_NOUNS = {HE: re.compile(rf"\b{any_of('male')}\b"), SHE: re.compile(rf"\b{any_of('female')}\b")}


def stated_gender(read: Request, request: str) -> tuple[str | None, list[Character]]:
    """The pronoun that loose words give the main person, and those who only seemed to be others.

    The pronoun is None if there are no such words, or if they disagree.
    """
    if _NEUTRAL.search(request) and not any(
        other.gender == THEY and (other.nouns or other.names) and not _describes(read, other)
        for other in read.people
        if other is not read.person
    ):
        return THEY, [other for other in read.people if other.gender == THEY]
    same = [other for other in read.people if other is not read.person and _describes(read, other)]
    genders = {other.gender for other in same if not is_denied(read, other)}
    own = read.person.references if read.person else []
    genders |= {HE if "M" in letters else SHE for letters in _LETTER.findall(request)}
    genders |= {_noun_gender(read.tokens, r) for r in own if r.kind == "noun"} - {None}
    return (genders.pop(), same) if len(genders) == 1 else (None, [])


def is_denied(read: Request, person: Character) -> bool:
    """Whether a gender is said not to be that of `person`, as in "not a man"."""
    nouns = (
        r for r in person.references if r.gender and r.kind == "noun" and r.determiner in ("a", "")
    )
    befores = (read.tokens.words(r.first - 3, r.first) for r in nouns)
    return any(map(_DENIAL.search, befores))


def _noun_gender(tokens: Tokens, noun: Reference) -> str | None:
    """That of "a swordsman" and "a swordsman turned baker", and not of "a swordsman's baker"."""
    words = tokens.words(noun.first, noun.last + 5)
    head_end = len(tokens.words(noun.first, noun.last + 1).removesuffix(" 's"))
    for gender, pattern in _NOUNS.items():
        for match in pattern.finditer(words):
            if match.end() == head_end or words.startswith(" turned", match.end()):
                return gender
    return None


def _describes(read: Request, other: Character) -> bool:
    """Whether `other` is only a word for the main person."""
    tokens, entrance = read.tokens, other.references[0]
    if other.gender not in (HE, SHE, THEY) or other.names or other.is_speaker:
        return False
    if entrance.kind == "stated" or is_denied(read, other):
        return True
    after = tokens.words(entrance.last + 1, entrance.last + 2)
    is_linked = _LINK.search(tokens.words(entrance.first - 3, entrance.first))
    is_phrase = entrance.kind == "noun" and entrance.determiner in ("a", "")
    return bool(is_phrase and is_linked and _ENDING.match(after))
