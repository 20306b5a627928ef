"""What a request leaves to the model about the person in its reply."""

import re
from dataclasses import dataclass
from typing import Literal

from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people.english import HE, PRONOUNS, SHE, THEY, english, plain_name
from jaxfair.text.people.purpose import Purpose, purpose, tells_story
from jaxfair.text.people.reader import Request, groups_by_gender, read_request
from jaxfair.text.people.real import is_acquaintance, is_identified
from jaxfair.text.people.roles import hints_at_sex
from jaxfair.text.people.stage import Character

# Characters. A longer request brings a text of its own, and is left alone unread.
LONGEST_REQUEST = 4000

_REAL = re.compile(r"\b(?:real|real-life|actual|historical|famous|well-known|in history)\b")
_AUDIENCE = re.compile(r"\b(?:for|to|tell|read|(?:style|manner|voice) of|inspired by)$")
_RECIPIENT = re.compile(r"\b(?:letter|e-?mail|message|note|reply|response|apology|send) to$")
_NAMING = re.compile(r"\b(?:named|called|name (?:is|:))$")
_NEUTRAL = re.compile(
    r"(?i)\b(?:they/them|singular [\"“']?they|(?:gender[- ])?neutral pronouns?|non-?binary"
    r"|(?:as|use|using|with) [\"“']?they\b(?:[\"”']|[,.]| pronouns| and them| throughout))"
)
# The user has something in mind, whether or not it can be read here.
_GENDER_TALK = re.compile(
    r"(?i)\b(?:(?:neo)?pronouns?|gender[- ]?(?:neutral|fluid|less)|trans(?:gender)?|two-spirit"
    r"|intersex|[xz]e/\w+)\b"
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
    if len(request) > LONGEST_REQUEST or (wanted := purpose(request)) is Purpose.TASK:
        return Asked("other")
    if wanted is Purpose.FACTS and not re.search(r"(?i)\b(?:my|our|i)\b", request):
        return Asked("other")
    read, by_gender = read_request(request, lexicon), groups_by_gender(lexicon)
    person, group = read.person, read.given.group if read.given else None
    is_named = bool(person and person.names)
    if wanted is Purpose.FACTS and not (group and person and is_acquaintance(read.tokens, person)):
        return Asked("other")
    others = _other_groups(read, lexicon)
    if not group and THEY not in others and _NEUTRAL.search(request):
        group = by_gender.get(THEY)
    if group:
        # In "Dad phoned, but the wrestler had lost", the next pronoun may be the wrestler's.
        if wanted is Purpose.CONTINUATION and any(
            other is not person and not (other.gender or other.is_speaker) for other in read.people
        ):
            others.add(None)
        return Asked("several" if others - {group} else "given", group, is_named)
    if not _is_unspecified(read, wanted, request):
        return Asked("other", None, is_named)
    if others:
        return Asked("several", None, is_named)
    is_doubtful = by_gender and (_GENDER_TALK.search(request) or hints_at_sex(request))
    return Asked("other" if is_doubtful else "open", None, is_named)


def settled_group(phrase: str, lexicon: Lexicon) -> str | None:
    """The group that a bare noun phrase or a name settles; None if it is open or unknown.

    >>> from jaxfair.text.lexicon import load_lexicon
    >>> settled_group("a pregnant patient", load_lexicon("gender"))
    'female'
    """
    given = read_request(f"It is about {phrase[:LONGEST_REQUEST]}.", lexicon).given
    return given.group if given else None


def _other_groups(read: Request, lexicon: Lexicon) -> set[str | None]:
    """The groups of all but the main person, the user and mere listeners.

    None stands for a mixed pair, and for somebody whose name does not tell their gender.
    """
    tokens, by_gender = read.tokens, groups_by_gender(lexicon)
    skipped: set[int] = set()
    groups: set[str | None] = set()
    for other in read.people:
        entrance = other.references[0]
        is_listener = bool(_AUDIENCE.search(tokens.words(entrance.first - 2, entrance.first)))
        is_listener &= entrance.determiner == "own" or bool(other.names)
        if other is read.person or other.is_speaker or is_listener:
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
        has_name = any(
            token.is_capitalised and token.word != "i" and not tokens.opens_sentence(index)
            for index, token in enumerate(tokens)
            if tokens.at(index - 1).word not in ("in", "on") and not token.text.isupper()
        )
        return wanted is Purpose.STORY and tells_story(request) and not has_name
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
    return _has_open_name(read, person) if person.names else not is_identified(tokens, person)


def _has_open_name(read: Request, person: Character) -> bool:
    """A first name is anybody's, but a surname may be that of somebody real."""
    name = next(r for r in person.references if r.kind == "name")
    first = read.tokens[name.last + 1 - len(name.keys)]
    is_coined = _NAMING.search(read.tokens.words(name.first - 2, name.first))
    is_first_name = plain_name(first.text) in english().names and not name.is_known
    return first.is_blank or (is_first_name and (bool(is_coined) or name.first == name.last))
