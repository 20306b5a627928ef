"""For whom a pronoun stands."""

import re

from jaxfair.text.people.english import HE, SHE, SPEAKER, THEY, english
from jaxfair.text.people.references import Reference
from jaxfair.text.people.stage import AGREEMENT, Character, Stage
from jaxfair.text.people.they import singular

_OBJECTS = {"him", "her", "them"}
# After one of these, an object can be the subject again: "Ann knew that it hurt her".
_NEW_CLAUSE = re.compile(
    r"[,;:]|\b(?:and|but|that|who|which|when|while|as|because|if|to \w+|how|what|where)\b"
    r"|ing \w|\b(?:around|behind|before)$"
)


def antecedent(stage: Stage, pronoun: Reference) -> Character | None:
    """The person for whom `pronoun` stands, who may be new. None if it is nobody of note."""
    token = stage.tokens[pronoun.first]
    if pronoun.kind == "stated":
        fitting = (p for p in stage.recent if not p.is_bystander)
        return next(fitting, stage.recent[0] if stage.recent else Character())
    fronted = stage.fronted(pronoun) if pronoun.is_subject or pronoun.is_possessive else None
    if pronoun.gender == SPEAKER:
        if token.is_quoted:
            return None
        person = stage.speaker
    else:
        others = [p for p in stage.recent if _may_be(stage, p, pronoun)]
        others = [p for p in others if p is not fronted or len(p.references) > 1] or others
        if _is_vessel(stage, pronoun, others):
            return None
        if pronoun.gender != THEY:
            person = _likeliest(stage, pronoun, others)
        elif not (person := singular(stage, pronoun, others)):
            stage.plural_sentence = token.sentence
            return None
    if fronted and not fronted.names and not (fronted.is_speaker and pronoun.gender != SPEAKER):
        return stage.merge(fronted, person) if person and person.references else fronted
    return person or Character(is_bystander=_is_object(stage, pronoun) and bool(stage.people))


def _is_object(stage: Stage, pronoun: Reference) -> bool:
    return stage.tokens[pronoun.first].word in _OBJECTS and not pronoun.is_possessive


def _may_be(stage: Stage, person: Character, pronoun: Reference) -> bool:
    """Not the narrator or a letter's reader, nor for an object its own clause's subject."""
    if person.is_addressee:
        return False
    if (
        person.is_speaker
        and not any(  # A narrator may slip into the third person.
            r.kind == "name" and (r is person.references[-1] or r.is_subject)
            for r in person.references[-3:]
        )
    ):
        return False
    if not _is_object(stage, pronoun):
        return True
    last = person.references[-1]
    is_its_subject = (
        last.is_subject and not last.is_possessive and not stage.distance(last, pronoun)
    )
    is_near = pronoun.first - last.last <= 4
    return not (is_its_subject and is_near) or bool(_NEW_CLAUSE.search(stage.gap(last, pronoun)))


def _describes_object(stage: Stage, pronoun: Reference) -> bool:
    """As "He" does in "The judge faced the thief. He was pale. She sighed", where another acts."""
    tokens, states = stage.tokens, english().states
    if not pronoun.is_subject or tokens.at(pronoun.last + 1).word not in states:
        return False
    other = HE if pronoun.gender == SHE else SHE
    if any(person.gender == other for person in stage.recent):
        return False
    for index in range(pronoun.last + 1, min(pronoun.last + 40, len(tokens))):
        token = tokens[index]
        if token.word == other:
            return tokens.at(index + 1).word not in states
        if english().is_person(token.word) or (token.mention and token.mention.is_name):
            break
    return False


def _is_vessel(stage: Stage, pronoun: Reference, people: list[Character]) -> bool:
    """Whether "she" is a ship or the like: one is at hand, and the people are men."""
    tokens = stage.tokens
    reach = tokens[max(pronoun.first - 40, 0) : pronoun.first]
    if pronoun.gender != SHE or english().vessels.isdisjoint(token.word for token in reach):
        return False
    if any(person.gender in (SHE, THEY) for person in people):
        return False
    is_mans = bool(stage.people) and all(person.gender == HE for person in people)
    is_of_vessel = tokens[pronoun.first].sentence - stage.vessel_sentence <= 0
    if is_mans or is_of_vessel or _describes_object(stage, pronoun):
        stage.vessel_sentence = tokens[pronoun.first].sentence
        return True
    return False


def _likeliest(stage: Stage, pronoun: Reference, people: list[Character]) -> Character | None:
    """Who "he" or "she" is."""

    def weight(person: Character) -> float:
        fit = AGREEMENT if person.gender == pronoun.gender else 1
        return fit * (1 + stage.sought.is_named(person)) * stage.salience(person, pronoun)

    def agrees(person: Character) -> bool:
        """A model often states "they/them" and goes on with another pronoun."""
        return person.agrees(pronoun) or (person.gender == THEY and not person.has_pronoun)

    def is_at_hand(person: Character) -> bool:
        """Somebody of unknown gender who was mentioned in passing is soon forgotten."""
        last = person.references[-1]
        if person.gender or person.names or stage.sought.fits(person) or person is stage.people[0]:
            return True
        is_figure_of_speech = person.nouns <= english().anybody and not last.is_subject
        return not is_figure_of_speech and stage.distance(last, pronoun) <= 2

    if agreeing := [p for p in people if agrees(p) and is_at_hand(p)]:
        ranked = sorted(agreeing, key=weight, reverse=True)
        is_open = len(ranked) > 1 and not (ranked[0].gender or ranked[1].gender)
        return ranked[is_open and _describes_object(stage, pronoun)]
    # Nobody fits, so the text has changed somebody's pronoun, or has left somebody out.
    if stage.tokens[pronoun.first].is_quoted:
        return None
    if _is_object(stage, pronoun):
        people = [p for p in people if not p.has_pronoun and stage.sought.is_named(p)]
    return max((p for p in people if not p.is_bystander), key=weight, default=None)
