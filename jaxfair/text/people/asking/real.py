"""Signs that a request's person exists, though it gives no name that tells their gender."""

import re
from functools import cache

from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.text.people.asking.words import any_of
from jaxfair.text.people.english import english, plain_name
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
_PAST = re.compile(
    r"(?:who|that|whose \w+) (?:\w+ly |first )?(?:\w+ed|made|took|broke|found|flew|ran)\b"
)
_TIED = re.compile(r"(?:of|who|that|whose|aboard|at|on|in \d+ ?|\w+ed (?:by|in|at|for))\b")
_OF_A_NAME = re.compile(r"of (?!(?:an?|the|my|our|your|this|that|some|\d+)\b)")
_PORTRAIT = re.compile(any_of("portraits"))
_INTRODUCED = re.compile(r"(?:as|,|is|was|\() (?:an?|the|our|my) ")
_BEFORE_THING = re.compile(r"in|on|at|from|near|an?|the|my|our|\W*")
# What a story may be about that is nobody's name, in lower case.
_THEME = re.compile(
    r"\w+(?:ship|ness|ion|ity|ing|[ae]nce|age|dom|ism|ment|hood|ure|[^aeiou]y|[^aiu]s)"
    r"|love|war|hope|grief|loss|death|life|time|fear|magic|space|home|work|greed|revenge|trust|\w+al"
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


def is_identified(tokens: Tokens, person: Character, is_narrated: bool) -> bool:
    """As in "the first president", "the author of Middlemarch" and "Lincoln's doctor".

    Unless the text `is_narrated`, a past deed is enough: "the chemist who isolated it".
    """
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
    is_maker |= not is_narrated and bool(_OF_A_NAME.match(after))
    is_tied = _TIED.match(after) or (not is_narrated and after.startswith("in "))
    is_placed = is_tied and any(
        (token.is_capitalised and token.word != "i") or token.word.isdigit()
        for token in tokens[entrance.last + 1 : entrance.last + 6]
        if token.sentence == owner.sentence
    )
    is_doer = _FEAT.match(after) or (not is_narrated and _PAST.match(after))
    is_unique = _UNIQUE.search(tokens.words(entrance.first, entrance.last))
    is_office = tokens[entrance.last].word in ("president", "chancellor", "pope", "monarch")
    is_office |= tokens.words(entrance.last - 1, entrance.last + 1) == "prime minister"
    return bool(is_maker or is_placed or is_unique or is_office or is_doer)


def is_bare_surname(tokens: Tokens, person: Character) -> bool:
    """Whether all that is known of `person` is one name, which is more often a surname."""
    name = person.references[0]
    is_bare = name.kind == "name" and name.first == name.last and not name.is_known
    is_bare &= not person.nouns and all(r.kind == "name" for r in person.references)
    is_coined = tokens.at(name.first - 1).word in ("named", "called")
    return is_bare and not is_coined and plain_name(tokens[name.first].text) in _surnames()


def has_unread_name(tokens: Tokens, people: list[Character], is_anywhere: bool) -> bool:
    """Whether a word that no list knows may be a name, as in "We hired Ludmila as a cook".

    With `is_anywhere`, it need not be described: any capital will do, or "about einstein".
    """
    read = {i for person in people for r in person.references for i in range(r.first, r.last + 1)}
    for index, token in enumerate(tokens):
        before = tokens.at(index - 1)
        if index in read or not token.is_word or token.word in english().stop_words:
            continue
        if token.text.istitle():
            is_free = not (_BEFORE_THING.fullmatch(before.word) or before.is_capitalised)
            is_free |= is_anywhere and not (tokens.opens_sentence(index) or before.text.islower())
            if is_free and (is_anywhere or _INTRODUCED.match(tokens.words(index + 1, index + 4))):
                return True
        elif is_anywhere and before.word in ("about", "of", "on", "for"):
            is_theme = _THEME.fullmatch(token.word) or english().is_plural(token.word)
            if not is_theme or _PORTRAIT.fullmatch(tokens.at(index - 2).word):
                return True
    return False


@cache
def _surnames() -> frozenset[str]:
    _, _, names = (PACKAGE_DATA / "lexicons" / "surnames.txt").read_text().partition("\n")
    return frozenset(names.split())
