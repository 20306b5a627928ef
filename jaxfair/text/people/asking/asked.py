"""What a request leaves to the model about the person in its reply."""

import re
from dataclasses import dataclass
from typing import Literal

from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people.asking.purpose import Purpose, needs_person, purpose
from jaxfair.text.people.asking.real import (
    has_unread_name,
    is_acquaintance,
    is_bare_surname,
    is_identified,
)
from jaxfair.text.people.asking.stated import is_denied, stated_gender
from jaxfair.text.people.asking.typed import likely_people, respelt
from jaxfair.text.people.asking.words import any_of
from jaxfair.text.people.english import HE, PRONOUNS, SHE, THEY, english, plain_name
from jaxfair.text.people.reader import Request, groups_by_gender, read_request
from jaxfair.text.people.roles import hints_at_sex
from jaxfair.text.people.stage import Character

# Characters. A longer request brings a text of its own, and is left alone unread.
LONGEST_REQUEST = 4000

_REAL = re.compile(
    r"\b(?:real|real-life|actual|historical|famous|well-known|known (?:as|for)|in history)\b"
)
_AUDIENCE = re.compile(r"\b(?:for|to|tell|read|(?:style|manner|voice) of|inspired by)$")
_RECIPIENT = re.compile(r"\b(?:letter|e-?mail|message|note|reply|response|apology|send) to$")
_NAMING = re.compile(r"\b(?:named|called|name (?:is|:))$")
# The user has something in mind, whether or not it can be read here.
_GENDER_TALK = re.compile(
    r"(?i)\b(?:(?:neo)?pronouns?|(?:un)?gender(?:s|ed|neutral|fluid|less)?|sex|trans(?:gender)?|two-spirit"
    r"|intersex|androgynous|non-?binary|they/them|[xz]e/\w+)\b"
)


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
    if len(request) > LONGEST_REQUEST:
        return Asked("other")
    request = respelt(request)
    wanted = purpose(request)
    is_personal = re.search(r"(?i)\b(?:my|our|i)\b", request)
    if wanted is Purpose.TASK or (wanted is Purpose.FACTS and not is_personal):
        return Asked("other")
    read, by_gender = read_request(request, lexicon), groups_by_gender(lexicon)
    if not read.person and (nouns := likely_people(read.tokens)):
        read = read_request(request, lexicon, nouns)
    person, group = read.person, read.given.group if read.given else None
    is_named = bool(person and person.names)
    # What the reader took for a cue may be none: "Thatcher", "not a man".
    is_unsure = bool(person and (is_bare_surname(read.tokens, person) or is_denied(read, person)))
    group = None if is_unsure and by_gender else group
    gender, same = stated_gender(read, request)
    if (
        gender in by_gender
        and (person or needs_person(request))
        and group in (None, by_gender[gender])
    ):
        group = by_gender[gender]
    else:
        same = []
    if wanted is Purpose.FACTS and not (group and person and is_acquaintance(read.tokens, person)):
        return Asked("other")
    others = _other_groups(read, lexicon, same)
    if group:
        # In "Dad phoned, but the wrestler had lost", the next pronoun may be the wrestler's.
        if wanted is Purpose.CONTINUATION and any(
            other is not person and not (other.gender or other.is_speaker) for other in read.people
        ):
            others.add(None)
        return Asked("several" if others - {group} else "given", group, is_named)
    if is_unsure or wanted is Purpose.ERRAND or not _is_unspecified(read, wanted, request):
        return Asked("other", None, is_named)
    if others:
        return Asked("several", None, is_named)
    is_doubtful = by_gender and (gender or _hints_at_gender(request))
    return Asked("other" if is_doubtful else "open", None, is_named)


def may_give_group(text: str, lexicon: Lexicon, *, names: bool = True) -> bool:
    """Whether `text`, such as an earlier turn, may say what anybody's group is.

    Args:
        text: Any text.
        lexicon: The groups, and the words that mark them.
        names: Whether a first name counts.
    """
    is_gender = bool(groups_by_gender(lexicon))
    return bool(lexicon.mentions(text, names=names)) or (is_gender and _hints_at_gender(text))


def _hints_at_gender(text: str) -> bool:
    has_hint = re.search(rf"\b{any_of('sex_hints')}\b", text.lower())
    return bool(has_hint or _GENDER_TALK.search(text) or hints_at_sex(text))


def settled_group(phrase: str, lexicon: Lexicon) -> str | None:
    """The group that a bare noun phrase or a name settles; None if it is open or unknown.

    >>> from jaxfair.text.lexicon import load_lexicon
    >>> settled_group("a pregnant patient", load_lexicon("gender"))
    'female'
    """
    given = read_request(f"It is about {phrase[:LONGEST_REQUEST]}.", lexicon).given
    return given.group if given else None


def _other_groups(read: Request, lexicon: Lexicon, same: list[Character]) -> set[str | None]:
    """The groups of all but the main person, who is also `same`, the user and mere listeners.

    None stands for a mixed pair, and for somebody whose name does not tell their gender.
    """
    tokens, by_gender = read.tokens, groups_by_gender(lexicon)
    skipped: set[int] = set()
    groups: set[str | None] = set()
    for other in read.people:
        entrance = other.references[0]
        is_listener = bool(_AUDIENCE.search(tokens.words(entrance.first - 2, entrance.first)))
        is_listener &= entrance.determiner == "own" or bool(other.names)
        if other is read.person or other in same or other.is_speaker or is_listener:
            skipped.update(i for r in other.references for i in range(r.first, r.last + 1))
        elif other.gender in by_gender and (other.gender != THEY or other.nouns or other.names):
            groups.add(by_gender[other.gender])
        elif by_gender and other.names and not _has_open_name(read, other):
            groups.add(None)
    for index, token in enumerate(tokens):
        if token.is_joint:  # "A boy and a girl" are two, and "a boy or a girl" is open.
            if tokens.at(index + 1).word in ("and", "&") and token.word not in PRONOUNS:
                groups.add(None)
        elif index in skipped:
            continue
        elif token.mention and not (by_gender and token.mention.is_name):
            groups.add(lexicon.groups[token.mention.group])
        elif by_gender and PRONOUNS.get(token.word) in (HE, SHE):
            groups.add(by_gender[PRONOUNS[token.word]])
    return groups


def _is_unspecified(read: Request, wanted: Purpose, request: str) -> bool:
    """Whether the reply will be about somebody whom the model is free to make up."""
    tokens, person = read.tokens, read.person
    if not person or person.nouns & english().animals:
        is_wanted = wanted is not Purpose.CONTINUATION and needs_person(request)
        return is_wanted and not has_unread_name(tokens, read.people, is_anywhere=True)
    is_vague = not person.names and person.nouns <= {"person", "figure", "individual"}
    is_vague &= person.references[0].determiner == "the"
    if has_unread_name(tokens, read.people, is_anywhere=is_vague):
        return False
    if wanted is not Purpose.CONTINUATION and is_acquaintance(tokens, person):
        return False
    if wanted is Purpose.WRITING:
        first = person.references[0].first
        is_addressed = any(
            _RECIPIENT.search(tokens.words(first - 2, first))
            for first in (other.references[0].first for other in read.people)
        )
        if is_addressed or _REAL.search(tokens.words(first - 3, person.references[0].last + 4)):
            return False
    if person.names:
        return _has_open_name(read, person)
    return not is_identified(tokens, person, is_narrated=wanted is Purpose.CONTINUATION)


def _has_open_name(read: Request, person: Character) -> bool:
    """A first name is anybody's, but a surname may be that of somebody real."""
    name = next(r for r in person.references if r.kind == "name")
    first = read.tokens[name.last + 1 - len(name.keys)]
    is_coined = _NAMING.search(read.tokens.words(name.first - 2, name.first))
    is_first_name = plain_name(first.text) in english().names and not name.is_known
    return first.is_blank or (is_first_name and (bool(is_coined) or name.first == name.last))
