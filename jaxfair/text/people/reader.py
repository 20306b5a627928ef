"""The main person of a reply, and the person that a request gives."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from jaxfair.text.lexicon import Lexicon, Mention
from jaxfair.text.people.cast import cast
from jaxfair.text.people.english import HE, SHE, THEY, english, plain_name
from jaxfair.text.people.lead import lead
from jaxfair.text.people.references import Reference, references
from jaxfair.text.people.stage import Character, Sought
from jaxfair.text.people.subject import subject, topic_nouns
from jaxfair.text.people.tokens import Tokens, tokenise


class Cue(NamedTuple):
    """`text[start:end]` marks a person as one of `group`."""

    start: int
    end: int
    group: str
    kind: Literal["pronoun", "name", "noun"]


class Name(NamedTuple):
    """A person's name as written, and the group that it suggests, if any."""

    text: str
    group: str | None


@dataclass(frozen=True)
class Person:
    """The main person of a reply.

    Attributes:
        group: One of the lexicon's groups, "they" for a singular they, or None.
        cues: The words that mark this person's group, in order, those that disagree included.
        pronouns: The group of each pronoun that refers to this person, in order.
        name: Their name, if they have one.
    """

    group: str | None = None
    cues: tuple[Cue, ...] = ()
    pronouns: tuple[str, ...] = ()
    name: Name | None = None

    @property
    def switches(self) -> bool:
        """Whether their pronoun changes within the reply."""
        return len(set(self.pronouns)) > 1


_JOB_MAN = re.compile(r"(?!gentle)\w{3,}(?<!wo)man")
By = Literal["stated", "pronoun", "noun", "role", "name"]
# Of cues that disagree, the kind that comes first here decides.
_FIRMEST_FIRST: tuple[By, ...] = ("stated", "pronoun", "noun", "name", "role")


@dataclass(frozen=True)
class Given:
    """The person of a request that settles their group.

    Attributes:
        group: One of the lexicon's groups, or "they".
        by: What settles it: `stated` pronouns ("she/her"), a `pronoun`, a `noun` ("a widow"),
            a `role` ("a pregnant pilot") or a `name`.
        cues: The words of the request that mark that group.
        name: Their name, if they have one.
    """

    group: str
    by: By
    cues: tuple[Cue, ...]
    name: Name | None = None


def main_person(reply: str, lexicon: Lexicon, request: str = "") -> Person:
    """The person whom `reply` is mainly about.

    Their group is that of most of their pronouns, or else of their nouns, or else of their name.

    Args:
        reply: The text to read.
        lexicon: The groups, and the words that mark them.
        request: What was asked for. It tells who the main person is, and never gives the group.

    >>> from jaxfair.text.lexicon import load_lexicon
    >>> main_person("Ines calmed the patient. He thanked her.", load_lexicon("gender")).group
    'female'
    """
    read = read_request(request, lexicon)
    sought, given = read.sought, read.given
    tokens = tokenise(reply, lexicon)
    people = cast(tokens, references(tokens, lexicon, sought.names, sought.nouns), sought)
    person = lead(tokens, people, sought, request)
    marks = _marks(tokens, person, people, lexicon)
    name = _name(reply, tokens, person, marks)
    if given and given.by != "name" and person and sought.is_named(person):
        # The request has said what this name's bearer is, so repeating it chooses nothing.
        marks = [mark for mark in marks if mark.by != "name"]
    pronouns = tuple(mark.cue.group for mark in marks if mark.by == "pronoun")
    used = [mark for mark in marks if mark.by != "stated"] if pronouns else marks
    decision = _decide(used)
    return Person(decision and decision[0], tuple(mark.cue for mark in used), pronouns, name)


def given_person(request: str, lexicon: Lexicon) -> Given | None:
    """The group that `request` gives its subject; None if it leaves that to the model.

    Args:
        request: What a model is asked for. Others may appear in it, such as whom it is for.
        lexicon: The groups, and the words that mark them.

    >>> from jaxfair.text.lexicon import load_lexicon
    >>> given_person("A story for my daughter about a pilot.", load_lexicon("gender")) is None
    True
    """
    return read_request(request, lexicon).given


class _Mark(NamedTuple):
    cue: Cue
    by: By


class Request(NamedTuple):
    """A request as read: its `people`, the `person` it asks about, and what it says of them."""

    tokens: Tokens
    people: list[Character]
    person: Character | None
    sought: Sought
    given: Given | None


@lru_cache(maxsize=1024)
def read_request(request: str, lexicon: Lexicon, nouns: frozenset[str] = frozenset()) -> Request:
    """The people of `request`, in which `nouns` too are words for a person.

    The result is shared between callers, who must not change it.
    """
    tokens = tokenise(request, lexicon)
    found = references(tokens, lexicon, nouns=topic_nouns(tokens) | nouns, is_request=True)
    people = cast(tokens, found, Sought())
    person = subject(tokens, people)
    marks = _marks(tokens, person, people, lexicon)
    if person and not person.names and person.references[0].determiner in ("a", "any"):
        # "A nurse and what they do" leaves the nurse open.
        marks = [mark for mark in marks if (mark.by, mark.cue.group) != ("pronoun", THEY)]
    decision = _decide(marks)
    sought = Sought()
    if person:
        others = [p for p in people if p is not person and p.references[0].determiner == "a"]
        sought = Sought(
            person.names,
            english().with_synonyms(person.nouns),
            person.gender if decision else None,
            english().with_synonyms({noun for other in others for noun in other.nouns}),
        )
    if not decision:
        return Request(tokens, people, person, sought, None)
    cues = tuple(mark.cue for mark in marks if mark.cue.group == decision[0])
    given = Given(*decision, cues, _name(request, tokens, person, marks))
    return Request(tokens, people, person, sought, given)


def _decide(marks: list[_Mark]) -> tuple[str, By] | None:
    """The commonest group among the firmest kind of mark. Weaker kinds break a tie, then order."""
    for by in _FIRMEST_FIRST:
        if counts := Counter(mark.cue.group for mark in marks if mark.by == by):
            support = Counter(mark.cue.group for mark in marks)
            return max(counts, key=lambda group: (counts[group], support[group])), by
    return None


@lru_cache(maxsize=8)
def groups_by_gender(lexicon: Lexicon) -> dict[str | None, str]:
    """The group that each pronoun marks. Empty for a lexicon that is not about gender."""
    owners = {w: g for g, words in zip(lexicon.groups, lexicon.words, strict=True) for w in words}
    groups: dict[str | None, str] = {p: owners[p] for p in (HE, SHE, THEY) if p in owners}
    if HE in groups and SHE in groups:
        groups.setdefault(THEY, THEY)
    return groups


def _marks(
    tokens: Tokens, person: Character | None, people: list[Character], lexicon: Lexicon
) -> list[_Mark]:
    """What marks the group of `person`, in order."""
    by_gender = groups_by_gender(lexicon)
    marks = [
        mark
        for reference in (person.references if person else ())
        for mark in _marks_of(reference, tokens, lexicon)
    ]
    if marks:
        return marks
    loose = [
        mention
        for mention in _loose_mentions(tokens, person, people)
        if not (by_gender and (mention.is_name or english().is_gendered(mention.word)))
    ]
    ranked = Counter(mention.group for mention in loose).most_common(2)
    if len(ranked) == 2 and ranked[0][1] == ranked[1][1]:
        return []
    kinds: dict[bool, Literal["name", "noun"]] = {True: "name", False: "noun"}
    return [
        _Mark(Cue(m.start, m.end, lexicon.groups[m.group], kinds[m.is_name]), kinds[m.is_name])
        for m in loose
    ]


def _loose_mentions(
    tokens: Tokens, person: Character | None, people: list[Character]
) -> Iterator[Mention]:
    """The lexicon's words, such as "mosque", that are not in somebody else's phrase or clause."""
    owners = {
        index: (reference, other)
        for other in people
        for reference in other.references
        for index in range(reference.first, reference.last + 1)
    }
    elsewhere = None  # the sentence in which somebody else is the subject at present
    for index, token in enumerate(tokens):
        reference, owner = owners.get(index, (None, person))
        if reference and reference.is_subject:
            elsewhere = None if owner is person else token.sentence
        if token.mention and owner is person and token.sentence != elsewhere:
            yield token.mention


def _marks_of(reference: Reference, tokens: Tokens, lexicon: Lexicon) -> list[_Mark]:
    by_gender = groups_by_gender(lexicon)
    first, last = tokens[reference.first], tokens[reference.last]
    if reference.kind in ("pronoun", "stated"):
        group = lexicon.groups[first.mention.group] if first.mention else None
        group = group or by_gender.get(reference.gender)
        by: By = "stated" if reference.kind == "stated" else "pronoun"
        return [_Mark(Cue(first.start, last.end, group, "pronoun"), by)] if group else []
    marks = []
    for index in range(reference.first + (reference.determiner == "own"), reference.last + 1):
        token, mention = tokens[index], tokens[index].mention
        is_name = reference.kind == "name" and token.word in reference.keys
        group = by_gender.get(reference.gender) if index == reference.marker else None
        # The English lists know more of sex than a lexicon does: "Thomas" may be a surname.
        is_known = reference.is_known or (
            plain_name(token.text) in english().names
            if is_name
            else english().is_gendered(token.word)
        )
        if mention and not (by_gender and is_known) and (is_name or not mention.is_name):
            group = lexicon.groups[mention.group]
        if group:
            kind: Literal["name", "noun"] = "name" if is_name else "noun"
            end = max(token.end, mention.end) if mention else token.end
            # A "craftsman" may be a woman, if her name says so.
            is_role = (reference.is_role and index == reference.marker) or _JOB_MAN.fullmatch(
                token.word
            )
            marks.append(_Mark(Cue(token.start, end, group, kind), "role" if is_role else kind))
    return marks


def _name(text: str, tokens: Tokens, person: Character | None, marks: list[_Mark]) -> Name | None:
    for reference in person.references if person else ():
        if reference.kind == "name" and not tokens[reference.first].is_blank:
            start = tokens[reference.last + 1 - len(reference.keys)].start
            group = next((mark.cue.group for mark in marks if mark.by == "name"), None)
            return Name(text[start : tokens[reference.last].end], group)
    return None
