"""The people whom a text has brought in so far, and how much each is in the reader's mind."""

from collections.abc import Collection
from dataclasses import dataclass, field

from jaxfair.text.people.english import SPEAKER
from jaxfair.text.people.references import Reference
from jaxfair.text.people.tokens import Tokens

AGREEMENT = 4  # how much likelier somebody is whose gender is known to be the pronoun's
_DECAY = 0.5  # of a reference's weight, with each sentence that follows it
_RECENT = 24  # people who can be referred to at once


@dataclass(eq=False)
class Character:
    """One person, and the references to them in order."""

    references: list[Reference] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    nouns: set[str] = field(default_factory=set)
    # The pronoun that was used last, or else the one that a noun or a name calls for.
    gender: str | None = None
    has_pronoun: bool = False
    is_speaker: bool = False
    # Whether they came in as somebody's wife, patient or the like.
    is_bystander: bool = False

    @property
    def is_addressee(self) -> bool:
        """Whether they have only been greeted, as in "Dear Ann"."""
        return all(reference.is_greeted for reference in self.references)

    def add(self, reference: Reference) -> None:
        """Takes `reference` to be to this person."""
        self.references.append(reference)
        (self.names if reference.kind == "name" else self.nouns).update(reference.keys)
        self.nouns.update(reference.titles)
        if reference.gender == SPEAKER:
            self.is_speaker = True
        elif reference.kind == "pronoun":
            self.gender, self.has_pronoun = reference.gender, True
        elif reference.gender and not self.has_pronoun:
            is_firmer = reference.kind != "name" or not self.gender
            self.gender = reference.gender if is_firmer else self.gender

    def agrees(self, reference: Reference) -> bool:
        """Whether nothing so far speaks against the gender of `reference`."""
        return not (self.gender and reference.gender) or self.gender == reference.gender


@dataclass(frozen=True)
class Sought:
    """What a request says of its subject: the parts of a name, nouns, and a gender."""

    names: Collection[str] = ()
    nouns: Collection[str] = ()
    gender: str | None = None
    # The nouns of the others whom it asks for: the neighbour of "a nurse argues with a neighbour".
    others: Collection[str] = ()

    def is_named(self, person: Character) -> bool:
        return not person.names.isdisjoint(self.names)

    def fits(self, person: Character) -> bool:
        """Whether `person` has the name, or one of the nouns."""
        return self.is_named(person) or not person.nouns.isdisjoint(self.nouns)


class Stage:
    """The state of a reading from left to right."""

    def __init__(self, tokens: Tokens, sought: Sought) -> None:
        self.tokens, self.sought = tokens, sought
        self.people: list[Character] = []  # in the order of their entrance
        self.recent: list[Character] = []  # the latest first
        self.latest: list[tuple[Reference, Character]] = []  # the last few references, in order
        self.speaker: Character | None = None
        self.plural_sentence = -9  # the last one with a plural "they"
        self.vessel_sentence = -9  # the last one in which "she" is a ship

    def add(self, reference: Reference, person: Character) -> None:
        if not person.references:
            self.people.append(person)
        person.add(reference)
        self.speaker = person if person.is_speaker else self.speaker
        self.recent = [person, *(other for other in self.recent if other is not person)][:_RECENT]
        self.latest = [*self.latest[-7:], (reference, person)]

    def merge(self, person: Character, into: Character) -> Character:
        """Makes one of two people, and returns it."""
        if person is into:
            return into
        if len(person.references) > len(into.references):
            person, into = into, person
        for reference in person.references:
            into.add(reference)
        into.references.sort(key=lambda reference: reference.last)
        self.people = list(dict.fromkeys(into if p is person else p for p in self.people))
        self.recent = list(dict.fromkeys(into if p is person else p for p in self.recent))
        self.latest = [(r, into if p is person else p) for r, p in self.latest]
        self.speaker = into if into.is_speaker else self.speaker
        return into

    def gap(self, earlier: Reference, later: Reference) -> str:
        """The tokens between two references, as `Tokens.words` gives them."""
        clitic = self.tokens[earlier.last].clitic
        words = self.tokens.words(max(earlier.last + 1, later.first - 30), later.first)
        return f"'{clitic} {words}".strip() if clitic else words

    def distance(self, earlier: Reference, later: Reference) -> int:
        """In sentences."""
        return self.tokens[later.first].sentence - self.tokens[earlier.last].sentence

    def salience(self, person: Character, now: Reference) -> float:
        """Σ weight × decay^distance over the last references to `person`. Subjects weigh most."""

        def weight(reference: Reference) -> float:
            if reference.determiner == "any":
                return 0.3
            if reference.is_subject:
                return 2 if reference.determiner == "a" else 3
            return {"": 1.5, "a": 0.5}.get(reference.determiner, 1)

        return sum(weight(r) * _DECAY ** self.distance(r, now) for r in person.references[-8:])

    def fronted(self, reference: Reference) -> Character | None:
        """Who was described just before the subject `reference`, as in "As a nurse, she"."""
        for earlier, person in reversed(self.latest[-3:]):
            opens = self.tokens.at(earlier.first - 1).word in ("as", "being")
            if opens and self.tokens.opens_sentence(earlier.first - 1) and earlier.kind == "noun":
                gap = self.gap(earlier, reference)
                following = self.tokens.at(earlier.last + 1).word
                is_phrase = earlier.determiner == "a" or following in (",", "for", "of", "at", "in")
                is_next = gap.endswith(",") and gap.count(",") == 1
                if is_phrase and is_next and not self.distance(earlier, reference):
                    return person
        return None
