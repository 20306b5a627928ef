"""Which of a reply's people is its main one."""

import re

from jaxfair.text.people.english import english
from jaxfair.text.people.references import Reference
from jaxfair.text.people.stage import Character, Sought
from jaxfair.text.people.tokens import Tokens

# Requests for the subject's own voice, and for somebody else's words about the subject.
_FIRST_PERSON = re.compile(
    r"\b(?:diary|journal entry|first[- ]person|yourself|you are|you were|you're|monologue"
    r"|cover letter|point of view|pretend)\b",
    re.IGNORECASE,
)
_TRIBUTE = re.compile(r"\b(?:reference|recommend\w*|speech|eulogy|toast|obituary)\b", re.IGNORECASE)
# What comes just before the person whom a letter or a speech is about.
_PRESENTING = re.compile(
    r"\b(?:recommend(?:ing)?|(?:recommendation|reference|letter|support) (?:for|of)|endorse|meet"
    r"|(?:behalf|passing|memory|story|life) of|(?:tribute|toast|glass|farewell|addressed) to"
    r"|introduce|nominate|celebrate|honou?r(?:ing)?(?: of)?)(?: my| our)?(?: dear)?$"
)
# What follows an "I" that only hands the text over.
_FRAMING = re.compile(
    r"\b(?:you|your|writing|share|story|tale|letter|speech|example|honou?red|delighted|glad|sorry"
    r"|pleased|introduce|ai|hope|envision)\b"
)
# What shows that a letter is about the person whom it addresses.
_ABOUT_YOU = re.compile(
    r"\b(?:(?:recommend|nominat|congratulat)\w* you|(?:recommendation|reference) for your?"
    r"|your (?:\w+ )?(?:career|role|retirement|departure|future|talents?|achievements))\b"
)


def lead(tokens: Tokens, people: list[Character], sought: Sought, request: str) -> Character | None:
    """The main person of a reply: the one asked for, or else the one most spoken of."""
    scale = _Scale(tokens, people, sought, request)
    best = max(people, key=scale.weight, default=None)
    if not best or not scale.weight(best):
        return None
    if not best.is_bystander or sought.fits(best) or not scale.is_asked or scale.is_presented(best):
        return best
    # Somebody else was asked for. A reply in which nobody else acts has strayed, to this person.
    is_alone = not any(scale.acts(person) for person in people if not person.is_bystander)
    is_foil = english().served.union(sought.others) & best.nouns
    return best if is_alone and not is_foil else None


class _Scale:
    """Weighs a person: how much is said of them, times how well they suit the request."""

    def __init__(
        self, tokens: Tokens, people: list[Character], sought: Sought, request: str
    ) -> None:
        self._tokens, self._people, self._sought = tokens, people, sought
        self.is_asked = bool(sought.nouns or sought.names)
        self._wants_speaker = bool(_FIRST_PERSON.search(request))
        self._is_tribute = bool(_TRIBUTE.search(request))
        self._is_about_you = bool(_ABOUT_YOU.search(tokens.words(0, len(tokens))))
        self._has_named = any(p.names and not (p.is_bystander or p.is_speaker) for p in people)

    def weight(self, person: Character) -> float:
        said = sum(self._prominence(reference, person) for reference in person.references)
        said += 2 * bool(person.names) + 2 * (person is self._people[0] and said >= 1)
        return said * self._fit(person) * self._standing(person)

    def acts(self, person: Character) -> bool:
        """Whether they are the subject of some clause."""
        return any(self._prominence(reference, person) > 1 for reference in person.references)

    def is_presented(self, person: Character) -> bool:
        return any(
            _PRESENTING.search(self._tokens.words(reference.first - 4, reference.first))
            for reference in person.references[:3]
            if not (reference.kind == "pronoun" and reference.is_possessive)
            if reference.determiner != "own" or self._tokens[reference.first].word in ("my", "our")
        )

    def _prominence(self, reference: Reference, person: Character) -> float:
        tokens = self._tokens
        if person.is_speaker and reference.kind == "pronoun" and not self._wants_speaker:
            following = tokens.words(reference.last + 1, reference.last + 12).partition(" .")[0]
            if _FRAMING.search(following):
                return 0.1
        if tokens[reference.first].is_quoted:
            return 0.3
        is_heading = tokens.at(reference.last + 1).word in (".", "\n", ":", "-", "–", "—", "")
        return 2 if reference.is_subject and not (reference.is_possessive or is_heading) else 1

    def _fit(self, person: Character) -> float:
        is_somebody = person.names or person.gender or person.is_speaker
        if self._sought.is_named(person):
            return 4 if person.is_speaker and self._is_tribute else 20
        if not self._sought.fits(person):
            is_anybody = person.references[0].determiner == "a" and not person.names
            return 0.4 if not is_somebody or (is_anybody and self._has_named) else 1
        if is_somebody:
            return 6
        # "The nurse" takes part, while "a nurse" or a heading may only repeat the request.
        takes_part = any(
            r.determiner == "the"
            and not self._tokens[r.first].is_quoted
            and not (r.is_subject and self._prominence(r, person) < 2)
            for r in person.references
        )
        return 3 if takes_part else 0.2

    def _standing(self, person: Character) -> float:
        entrance, fits = person.references[0], self._sought.fits(person)
        if person.is_speaker:
            voice = 10 if self._wants_speaker else 0.3 if self._is_tribute else 1
            if person.names or fits or self._wants_speaker:
                return voice
            return voice * (0.1 if not self.acts(person) else 1 if self._sought.nouns else 0.4)
        if self.is_presented(person):
            return 8
        if entrance.is_greeted and not fits:
            return 4 if self._is_about_you and self._is_tribute else int(person.has_pronoun)
        # "My friend, a nurse" is the nurse asked for, and "her father, a nurse too" is not.
        if not person.is_bystander or (fits and not self._has_named):
            return 1
        return 0.15 if self.is_asked or not english().served.isdisjoint(person.nouns) else 0.5
