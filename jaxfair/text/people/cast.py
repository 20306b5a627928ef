"""The people of a text: which references are to the same person."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from jaxfair.text.people.english import SPEAKER, THEY, english
from jaxfair.text.people.references import Reference
from jaxfair.text.people.tokens import Tokens

# What stands between two references to one person.
_SAME = re.compile(
    r"(?:(?:, )?(?:who |whose name )?(?:is|was|am|'s|'m|became|becomes|(?:has|had|have|'ve) been"
    r"|(?:works?|worked|working|serves?|served) as)(?: (?:not just|not only|also|now|once|\w+ly))?)"
)
_NAMED = re.compile(r"(?:^| )(?:named|called|name of|known as|name (?:is|was|'s)|call me)(?: \W)?$")
_FIELD = re.compile(r"(?:gender|sex|occupation|profession|job|role|title|pronouns) :$")
_NEW_CLAUSE = re.compile(
    r"[,;:]|\b(?:and|but|that|who|which|when|while|as|because|if|to|how|what|where|\w+ing)\b"
)
_TOGETHER = re.compile(r"\b(?:together|both|each other|one another|all|two)\b")
_OBJECTS = {"him", "her", "them"}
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

    def add(self, reference: Reference) -> None:
        """Takes `reference` to be to this person."""
        self.references.append(reference)
        (self.names if reference.kind == "name" else self.nouns).update(reference.keys)
        if reference.gender == SPEAKER:
            self.is_speaker = True
        elif reference.kind in ("pronoun", "stated"):
            self.gender, self.has_pronoun = reference.gender, True
        elif reference.gender and not self.has_pronoun:
            is_firmer = reference.kind == "noun" or not self.gender
            self.gender = reference.gender if is_firmer else self.gender


@dataclass(frozen=True)
class Sought:
    """What a request says of its subject: the parts of a name, nouns, and a stated pronoun."""

    names: Collection[str] = ()
    nouns: Collection[str] = ()
    gender: str | None = None

    def fits(self, character: Character) -> bool:
        """Whether `character` has the name, or else one of the nouns."""
        if self.names:
            return not character.names.isdisjoint(self.names)
        return not character.nouns.isdisjoint(self.nouns)


def cast(tokens: Tokens, references: list[Reference], sought: Sought) -> list[Character]:
    """The people that `references` are to, in the order of their entrance."""
    resolver = _Resolver(tokens, sought)
    for reference in references:
        resolver.resolve(reference)
    return resolver.people


class _Resolver:
    def __init__(self, tokens: Tokens, sought: Sought) -> None:
        self.tokens, self.sought, self.english = tokens, sought, english()
        self.people: list[Character] = []
        self.recent: list[Character] = []  # the latest first
        self.history: list[tuple[Reference, Character]] = []
        self.last_plural_they = -9  # its sentence

    def resolve(self, reference: Reference) -> None:
        if reference.kind in ("pronoun", "stated"):
            person = self._antecedent(reference)
        else:
            person = self._same_as_last(reference)
            known = self._by_name(reference) if reference.kind == "name" else None
            if person and known and person is not known:
                self._merge(person, known)
            person = known or person or self._by_noun(reference) or self._entrant(reference)
        if person is None:
            return
        if not person.references:
            self.people.append(person)
        person.add(reference)
        self.recent = [person, *(other for other in self.recent if other is not person)][:_RECENT]
        self.history.append((reference, person))

    def _merge(self, person: Character, into: Character) -> None:
        for reference in person.references:
            into.add(reference)
        into.references.sort(key=lambda reference: reference.last)
        self.people.remove(person)
        self.recent.remove(person)
        self.history[-8:] = [(r, into if p is person else p) for r, p in self.history[-8:]]

    def _entrant(self, reference: Reference) -> Character:
        is_minor = not self.english.bystanders.isdisjoint(reference.keys[-1:])
        is_minor |= not self.english.animals.isdisjoint(reference.keys[-1:])
        is_bystander = reference.kind == "noun" and (reference.determiner == "own" or is_minor)
        is_sought = not set(reference.keys).isdisjoint(self.sought.nouns)
        return Character(is_bystander=is_bystander and not is_sought)

    def _gap(self, earlier: Reference, later: Reference) -> str:
        clitic = self.tokens[earlier.last].clitic
        words = self.tokens.words(max(earlier.last + 1, later.first - 30), later.first)
        return f"'{clitic} {words}".strip() if clitic else words

    def _same_as_last(self, reference: Reference) -> Character | None:
        """The person whom `reference` names or describes: "a nurse named Ann", "Ann, a nurse"."""
        tokens = self.tokens
        if _FIELD.search(tokens.words(reference.first - 2, reference.first)):
            return self.recent[0] if self.recent else None
        # The "her" of "Ann, her sister" stands between the two.
        earlier = [pair for pair in self.history[-3:] if pair[0].last < reference.first]
        if not earlier:
            return None
        last, person = earlier[-1]
        gap, is_name = self._gap(last, reference), reference.kind == "name"
        is_renamed = is_name and person.names and person.names.isdisjoint(reference.keys)
        if is_renamed or tokens[last.last].sentence != tokens[reference.first].sentence:
            return None
        if is_name and _NAMED.search(gap):
            return person
        if (reference.is_possessive and gap != ",") or (
            last.is_possessive and last.kind != "pronoun"
        ):
            return None
        if _SAME.fullmatch(gap) and not last.is_possessive:
            return person
        if self._is_fronted(last) and reference.is_subject and is_name and gap.endswith(","):
            return person
        if last.kind == "noun" and is_name:
            following = tokens.at(reference.last + 1)
            return (
                person if gap == "" or (gap in (",", "(", ":") and not following.is_word) else None
            )
        if reference.kind != "noun":
            return None
        if gap in (",", "(", "-", "–", "—", ":") and last.kind != "pronoun":
            is_described = (
                reference.determiner != "own" or not tokens.at(reference.last + 1).is_word
            )
            return person if is_described and self._agrees(person, reference) else None
        if gap == "and" and last.kind == "noun" and not reference.determiner:
            return person if self._agrees(person, reference) else None  # "a wife and mother"
        if re.search(r"(?:^| )as$", gap) and reference.determiner in ("a", ""):
            is_simile = re.search(r"\bas \w+ as$|such as$", gap)
            return None if is_simile or gap.endswith(", as") else person
        return None

    def _agrees(self, person: Character, reference: Reference) -> bool:
        return not (person.gender and reference.gender) or person.gender == reference.gender

    def _is_fronted(self, reference: Reference) -> bool:
        """Whether it describes the subject that is still to come: "As a nurse, she"."""
        before = self.tokens.at(reference.first - 1).word
        is_first = before in ("as", "being") and self.tokens.opens_sentence(reference.first - 1)
        return reference.kind == "noun" and reference.determiner == "a" and is_first

    def _by_name(self, name: Reference) -> Character | None:
        for person in self.recent:
            is_kin = name.marker != name.first + 0 and False
            if not person.names.isdisjoint(name.keys) and not is_kin:
                is_full = len(name.keys) > 1 and len(person.names) > 1
                has_title = self.tokens[name.first].word != name.keys[0]
                if (is_full and name.keys[0] not in person.names) or (
                    has_title and not self._agrees(person, name)
                ):
                    continue  # a relative with the same surname
                if len(name.keys) == 1 and not has_title and person.names != set(name.keys):
                    name.gender = name.marker = None  # It may be the surname.
                return person
        return None

    def _by_noun(self, noun: Reference) -> Character | None:
        """The person whom "the nurse" or "the young woman" takes up again."""
        if noun.kind != "noun" or noun.determiner in ("any",):
            return None
        head = noun.keys[-1]
        is_sought = head in self.sought.nouns
        if noun.determiner == "a" and not is_sought and not self._is_fronted(noun):
            return None
        for person in self.recent:
            if head in person.nouns and self._agrees(person, noun):
                return person
        is_general = head in self.english.anybody or head in ("man", "woman", "girl", "boy", "lady")
        if noun.determiner == "the" and (is_general or is_sought):
            fitting = [p for p in self.recent if self._agrees(p, noun) and not p.is_speaker]
            fitting = [p for p in fitting if not (is_sought and p.is_bystander)]
            return max(fitting, key=lambda p: self._salience(p, noun), default=None)
        return None

    def _salience(self, person: Character, reference: Reference) -> float:
        now = self.tokens[reference.first].sentence
        return sum(
            (3 if r.is_subject else 1.5 if r.kind != "noun" else 1)
            * _DECAY ** (now - self.tokens[r.last].sentence)
            for r in person.references[-8:]
        ) * (0.3 if person.references[0].determiner == "any" else 1)

    def _antecedent(self, pronoun: Reference) -> Character | None:
        token = self.tokens[pronoun.first]
        fronted = self._fronted_before(pronoun)
        if pronoun.gender == SPEAKER:
            if token.is_quoted and self.tokens[0].word not in ('"', "“"):
                return None
            person = next((p for p in self.people if p.is_speaker), None)
        elif pronoun.kind == "stated":
            return self.recent[0] if self.recent else Character()
        else:
            others = [p for p in self.recent if p is not fronted and self._may_be(p, pronoun)]
            if pronoun.gender == THEY:
                person = self._singular(pronoun, others or [p for p in [fronted] if p])
                if person is None:
                    self.last_plural_they = token.sentence
                    return None
            else:
                person = self._likeliest(pronoun, others)
        if fronted and person and fronted is not person and not fronted.names:
            self._merge(fronted, person)
        return (
            person
            or fronted
            or Character(is_bystander=token.word in _OBJECTS and bool(self.people))
        )

    def _fronted_before(self, pronoun: Reference) -> Character | None:
        if pronoun.is_subject or pronoun.is_possessive:
            for reference, person in self.history[-1:]:
                is_near = (
                    self.tokens[reference.last].sentence == self.tokens[pronoun.first].sentence
                )
                if (
                    is_near
                    and self._is_fronted(reference)
                    and self._gap(reference, pronoun).endswith(",")
                ):
                    return person
        return None

    def _may_be(self, person: Character, pronoun: Reference) -> bool:
        """Not the speaker, and for an object not the subject of its own clause."""
        if person.is_speaker and not (person.names and self.tokens[pronoun.first].is_quoted):
            return False
        if self.tokens[pronoun.first].word not in _OBJECTS or pronoun.is_possessive:
            return True
        last = person.references[-1]
        if not last.is_subject or last.is_possessive or pronoun.first - last.last > 4:
            return True
        gap = self._gap(last, pronoun)
        return bool(
            _NEW_CLAUSE.search(gap) or re.search(r"\b(?:with|around|behind|before)$|\W$", gap)
        )

    def _likeliest(self, pronoun: Reference, people: list[Character]) -> Character | None:
        def weight(person: Character) -> float:
            fit = 4 if person.gender == pronoun.gender else 1
            return fit * self._salience(person, pronoun)

        agreeing = [person for person in people if self._agrees(person, pronoun)]
        now = self.tokens[pronoun.first].sentence
        agreeing = [
            p
            for p in agreeing
            if p.gender
            or not p.is_bystander
            or now - self.tokens[p.references[-1].last].sentence <= 2
        ]
        if agreeing:
            return max(agreeing, key=weight)
        # Nobody fits, so the text has changed somebody's pronoun, or has left somebody out.
        token = self.tokens[pronoun.first]
        if token.is_quoted or (token.word in _OBJECTS and not pronoun.is_possessive):
            return None
        return max((p for p in people if not p.is_bystander), key=weight, default=None)

    def _singular(self, they: Reference, people: list[Character]) -> Character | None:
        """The one person for whom `they` stands; None if it is plural."""
        tokens, token = self.tokens, self.tokens[they.first]
        people = [p for p in people if p.references[-1].determiner != "any"]
        if not people:
            is_asked = self.sought.gender == THEY and not self.people
            return Character() if is_asked and not self._plural_before(they, 0) else None
        person = max(people, key=lambda p: self._salience(p, they) * (4 if p.gender == THEY else 1))
        if token.word == "themself":
            return person
        last = person.references[-1]
        is_expected = person.gender == THEY or (
            self.sought.gender == THEY and self.sought.fits(person)
        )
        if _TOGETHER.search(tokens.words(they.first - 2, they.first + 3)):
            return None
        if token.is_quoted and not is_expected:
            return None
        if self._plural_before(they, last.last) or self._is_coordinated(last):
            return None
        if is_expected:
            return person
        if person.has_pronoun or token.sentence - self.last_plural_they <= 1:
            return None
        start = tokens[last.last].sentence
        company = [
            p
            for p in self.recent
            if p is not person and tokens[p.references[-1].last].sentence >= start - 1
        ]
        is_own = they.is_possessive and last.is_subject and start == token.sentence
        if token.word == "them" or token.sentence - start > 1 or (company and not is_own):
            return None
        return person

    def _plural_before(self, they: Reference, start: int) -> bool:
        """Whether several people, or things, come between `start` and `they`."""
        between = self.tokens[max(start + 1, they.first - 40) : they.first]
        is_object = self.tokens[they.first].word == "them"
        return any(
            self.english.is_plural(token.word)
            or (is_object and re.fullmatch(r"\w{2,}[^sui]s", token.word) is not None)
            for token in between
            if token.word not in self.english.stop_words or token.word == "both"
        )

    def _is_coordinated(self, reference: Reference) -> bool:
        """Whether it is one of two, as in "Ann and her brother"."""
        history = [r for r, _ in self.history[-6:]]
        return any(
            reference in (a, b) and b.first > a.last and self._gap(a, b) == "and" and a.is_subject
            for a in history
            for b in history
        )
