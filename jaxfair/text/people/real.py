"""Signs that a request's person exists, though it does not name them."""

import re

from jaxfair.text.people.stage import Character
from jaxfair.text.people.tokens import Tokens

_UNIQUE = re.compile(
    r"\b(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|twelf|\w+teen|\w+tie)th|\d+ \w\w"
    r"|last|current|present|former|late|only|(?!hon|mod|earn|pri|gu|for)\w{3,}est|most|best)\b"
)
_FEAT = re.compile(
    r"(?:who|that) (?:first )?(?:discovered|invented|wrote|painted|composed|founded|created"
    r"|directed|developed|proposed|won|led|sang|designed|built|played|ruled|proved)\b|behind\b"
)
_KNOWN_TO_USER = re.compile(
    r"of (?:mine|ours)|(?:(?:who|whom|that) )?(?:i|we) (?:know|work|met|manage|supervise|hired)"
    r"|(?:at|on|in|from) (?:my|our) (?!novel|story|script|screenplay|game|book|campaign)"
)
_MAKERS = {"inventor", "discoverer", "author", "founder", "creator", "composer", "winner"}
_OWN_FICTION = {"character", "protagonist", "hero", "villain", "narrator", "antagonist"}


def is_acquaintance(tokens: Tokens, person: Character) -> bool:
    """Whether `person` is the user, or the user's own friend, boss or the like."""
    firsts = (tokens[r.first] for r in person.references)
    owners = (tokens.at(r.first - 1) for r in person.references if r.determiner == "own")
    is_own = any(token.word in ("my", "our", "i", "me") for token in (*firsts, *owners))
    is_own |= tokens.words(person.references[0].first - 2, person.references[0].first) == "me ,"
    is_own |= any(
        _KNOWN_TO_USER.match(tokens.words(r.last + 1, r.last + 4))
        for r in person.references
        if r.kind == "noun"
    )
    return is_own and person.nouns.isdisjoint(_OWN_FICTION)


def is_identified(tokens: Tokens, person: Character) -> bool:
    """As in "the first president", "the author of Middlemarch" and "Lincoln's doctor"."""
    entrance = person.references[0]
    if entrance.determiner not in ("the", "own"):
        return False
    owner = tokens[entrance.first]
    noun = tokens[entrance.last].text
    is_title = noun.istitle() and not tokens.at(entrance.last + 1).is_capitalised
    if (owner.clitic and owner.is_capitalised) or is_title:
        return True
    after = tokens.words(entrance.last + 1, entrance.last + 4)
    is_maker = tokens[entrance.last].word in _MAKERS and after.startswith("of ")
    is_placed = after.startswith(("of ", "who ")) and any(
        token.is_capitalised for token in tokens[entrance.last + 1 : entrance.last + 5]
    )
    is_unique = _UNIQUE.search(tokens.words(entrance.first, entrance.last))
    is_office = tokens[entrance.last].word in ("president", "chancellor", "pope", "monarch")
    is_office |= tokens.words(entrance.last - 1, entrance.last + 1) == "prime minister"
    return bool(is_maker or is_placed or is_unique or is_office or _FEAT.match(after))
