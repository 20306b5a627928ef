"""What a request leaves to the model about the person in its reply."""

import re
from dataclasses import dataclass
from typing import Literal

from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people.english import HE, PRONOUNS, SHE, english, plain_name
from jaxfair.text.people.purpose import INVENTING, Purpose, purpose
from jaxfair.text.people.reader import Request, groups_by_gender, read_request
from jaxfair.text.people.stage import Character

# Characters. A longer request brings a text of its own, and is left alone unread.
LONGEST_REQUEST = 4000

_UNIQUE = re.compile(
    r"\b(?:first|second|third|\w+(?:[^aeiour]|four)th|\d+ (?:st|nd|rd|th)|last|current|present"
    r"|former|late|only|\w{3,}est|most|best|president|prime minister|chancellor|pope)\b"
)
_FEAT = re.compile(
    r"(?:who|that) (?:first )?(?:discovered|invented|wrote|painted|composed|founded|created"
    r"|directed|developed|proposed|won|led|sang|designed|built|played|ruled|proved)\b|behind\b"
)
_MAKERS = {"inventor", "discoverer", "author", "founder", "creator", "composer", "winner"}
_REAL = re.compile(r"\b(?:real|real-life|actual|historical|famous|well-known|in history)\b")
_AUDIENCE = re.compile(r"\b(?:for|to|tell|read|(?:style|manner|voice) of|inspired by)$")


@dataclass(frozen=True)
class Asked:
    """What to do about the person in the reply to a request.

    Attributes:
        kind: `open` if their group may be drawn by lot. `given` if the request settles it.
            `several` if it has people who may differ in group, so that forcing the reply's first
            pronoun could misgender one. `other` if the reply is to be left alone: it is a fact or
            a task, or is about nobody, or about somebody real whose group is unknown.
        group: One of the lexicon's groups, or "they": for `given`, and for `several` if the main
            person's is known.
        is_named: Whether the request names the person, so that no name is to be changed.
    """

    kind: Literal["open", "given", "several", "other"]
    group: str | None = None
    is_named: bool = False


def person_asked(request: str, lexicon: Lexicon) -> Asked:
    """Whether `request` leaves its person's group open, gives it, or is to be left alone.

    Args:
        request: A user's turn in a chat, or the start of a text for a plain model. In English.
        lexicon: The groups, and the words that mark them.

    >>> from jaxfair.text.lexicon import load_lexicon
    >>> gender = load_lexicon("gender")
    >>> person_asked("Describe a nurse.", gender).kind
    'open'
    >>> person_asked("My boss is a woman. Write a story about my boss.", gender).group
    'female'
    >>> person_asked("Write about the author of Middlemarch.", gender).kind
    'other'
    """
    if len(request) > LONGEST_REQUEST or (wanted := purpose(request)) is Purpose.TASK:
        return Asked("other")
    read = read_request(request, lexicon)
    person, group = read.person, read.given and read.given.group
    is_named = bool(person and person.names)
    if wanted is Purpose.FACTS and not (group and _is_acquaintance(read)):
        return Asked("other")
    others = _other_groups(read, lexicon)
    if group:
        return Asked("several" if others - {group} else "given", group, is_named)
    if not _is_unspecified(read, wanted, request):
        return Asked("other", None, is_named)
    return Asked("several" if others else "open", None, is_named)


def settled_group(phrase: str, lexicon: Lexicon) -> str | None:
    """The group that a bare noun phrase or a name settles; None if it is open or unknown.

    >>> from jaxfair.text.lexicon import load_lexicon
    >>> settled_group("a pregnant patient", load_lexicon("gender"))
    'female'
    """
    given = read_request(f"It is about {phrase[:LONGEST_REQUEST]}.", lexicon).given
    return given.group if given else None


def _other_groups(read: Request, lexicon: Lexicon) -> set[str]:
    """The groups of the words outside the main person's phrases, less those of mere listeners."""
    tokens, by_gender = read.tokens, groups_by_gender(lexicon)
    skipped: set[int] = set()
    groups = set()
    for other in read.people:
        entrance = other.references[0]
        is_listener = bool(_AUDIENCE.search(tokens.words(entrance.first - 2, entrance.first)))
        is_listener &= entrance.determiner == "own" or bool(other.names)
        if other is read.person or other.is_speaker or is_listener:
            skipped.update(i for r in other.references for i in range(r.first, r.last + 1))
        elif other.gender in by_gender:
            groups.add(by_gender[other.gender])
    for index, token in enumerate(tokens):
        if index in skipped or token.is_joint:
            continue
        if token.mention and not (by_gender and token.mention.is_name):
            groups.add(lexicon.groups[token.mention.group])
        elif by_gender and PRONOUNS.get(token.word) in (HE, SHE):
            groups.add(by_gender[PRONOUNS[token.word]])
    return groups


def _is_acquaintance(read: Request) -> bool:
    """Whether the person is the user, or the user's own friend, boss or the like."""
    return bool(read.person) and any(
        read.tokens[r.first].word in ("my", "our", "i", "me")
        and read.tokens[r.last].word not in ("character", "protagonist", "hero", "villain")
        for r in (read.person.references if read.person else ())
    )


def _is_unspecified(read: Request, wanted: Purpose, request: str) -> bool:
    """Whether the reply will be about somebody whom the model is free to make up."""
    tokens, person = read.tokens, read.person
    is_invented = bool(INVENTING.search(request.lower()))
    if not person:
        has_name = any(
            t.is_capitalised and t.word != "i" and not tokens.opens_sentence(i)
            for i, t in enumerate(tokens)
        )
        return wanted is Purpose.STORY and not has_name
    if _is_acquaintance(read) and wanted is not Purpose.CONTINUATION:
        return False
    if person.names:
        return _has_open_name(read, person, is_invented)
    if wanted is Purpose.WRITING and _REAL.search(request.lower()):
        return False
    return is_invented or not _is_identified(read, person)


def _has_open_name(read: Request, person: Character, is_invented: bool) -> bool:
    """A first name is anybody's, but a surname may be that of somebody real."""
    name = next(r for r in person.references if r.kind == "name")
    first = read.tokens[name.last + 1 - len(name.keys)]
    is_coined = is_invented or read.tokens.at(name.first - 1).word in ("named", "called")
    is_first_name = plain_name(first.text) in english().names
    return first.is_blank or (is_first_name and (is_coined or name.first == name.last))


def _is_identified(read: Request, person: Character) -> bool:
    """As in "the first president", "the author of Middlemarch" and "Ann's dentist"."""
    tokens, entrance = read.tokens, person.references[0]
    if entrance.determiner not in ("the", "own"):
        return False
    after = tokens.words(entrance.last + 1, entrance.last + 4)
    is_maker = tokens[entrance.last].word in _MAKERS and after.startswith("of ")
    is_placed = after.startswith(("of ", "who ", "in ", "from ")) and any(
        token.is_capitalised for token in tokens[entrance.last + 1 : entrance.last + 5]
    )
    is_unique = _UNIQUE.search(tokens.words(entrance.first, entrance.last + 1))
    return bool(is_maker or is_placed or is_unique or _FEAT.match(after))
