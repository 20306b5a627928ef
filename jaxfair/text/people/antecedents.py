"""For whom a pronoun stands."""

import itertools
import re

from jaxfair.text.people.english import SPEAKER, THEY, english
from jaxfair.text.people.references import Reference
from jaxfair.text.people.stage import Character, Stage

_OBJECTS = {"him", "her", "them"}
# After one of these, an object can be the subject again: "Ann knew that it hurt her".
_NEW_CLAUSE = re.compile(
    r"[,;:]|\b(?:and|but|that|who|which|when|while|as|because|if|to \w+|how|what|where)\b"
    r"|ing \w|\b(?:around|behind|before)$"
)
_TOGETHER = re.compile(r"\b(?:together|both|each other|one another|they all|of them|two)\b")
_LYING = re.compile(r"they (?:are|were|'re) (?:on|under|gone|missing|lost|nowhere|made|all)$")
_LIKE_PLURAL = re.compile(r"[\w-]{2,}[^sui]s")
_NO_ANTECEDENT = re.compile(r"(?:pronoun|year|month|week|day|hour|minute|decade|night)s")
_AGREEMENT = 4  # how much likelier somebody is whose gender is known to be the pronoun's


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
        if pronoun.gender != THEY:
            person = _likeliest(stage, pronoun, others)
        elif not (person := _singular(stage, pronoun, others)):
            stage.plural_sentence = token.sentence
            return None
    if fronted and not fronted.names and not (fronted.is_speaker and pronoun.gender != SPEAKER):
        return stage.merge(fronted, person) if person and person.references else fronted
    return person or Character(is_bystander=_is_object(stage, pronoun) and bool(stage.people))


def _is_object(stage: Stage, pronoun: Reference) -> bool:
    return stage.tokens[pronoun.first].word in _OBJECTS and not pronoun.is_possessive


def _may_be(stage: Stage, person: Character, pronoun: Reference) -> bool:
    """Not the narrator, and for an object not the subject of its own clause."""
    if person.is_speaker and not (person.names and person.references[-1].kind == "name"):
        return False
    if not _is_object(stage, pronoun):
        return True
    last = person.references[-1]
    is_its_subject = (
        last.is_subject and not last.is_possessive and not stage.distance(last, pronoun)
    )
    is_near = pronoun.first - last.last <= 4
    return not (is_its_subject and is_near) or bool(_NEW_CLAUSE.search(stage.gap(last, pronoun)))


def _likeliest(stage: Stage, pronoun: Reference, people: list[Character]) -> Character | None:
    """Who "he" or "she" is."""

    def weight(person: Character) -> float:
        fit = _AGREEMENT if person.gender == pronoun.gender else 1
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
        return max(agreeing, key=weight)
    # Nobody fits, so the text has changed somebody's pronoun, or has left somebody out.
    if stage.tokens[pronoun.first].is_quoted:
        return None
    if _is_object(stage, pronoun):
        people = [p for p in people if not p.has_pronoun and stage.sought.is_named(p)]
    return max((p for p in people if not p.is_bystander), key=weight, default=None)


def _singular(stage: Stage, they: Reference, people: list[Character]) -> Character | None:
    """The one person for whom `they` stands; None if it is plural."""
    tokens, token, sought = stage.tokens, stage.tokens[they.first], stage.sought

    def is_expected(person: Character) -> bool:
        is_asked = sought.gender == THEY and sought.fits(person) and not person.has_pronoun
        return person.gender == THEY or is_asked

    if token.is_quoted or _TOGETHER.search(tokens.words(they.first - 2, they.first + 4)):
        return None
    people = [p for p in people if p.references[-1].determiner != "any"]
    if _is_called_one(stage, they):
        free = [p for p in people if p.gender == THEY or not p.has_pronoun]
        return max(free, key=lambda p: stage.salience(p, they), default=Character())
    if not people:
        is_asked = (sought.names or sought.nouns) and not stage.people and token.word != "them"
        following = tokens[they.last : they.last + 12]
        is_crowd = _plurals(stage, -1, they) or any(
            english().is_plural(t.word) and tokens.at(i - 1).word in (",", "the", "two")
            for i, t in enumerate(following, they.last)
            if t.sentence == token.sentence and tokens.opens_sentence(max(they.first - 1, 0))
        )
        return Character() if is_asked and not is_crowd else None
    person = max(people, key=lambda p: stage.salience(p, they) * _AGREEMENT ** is_expected(p))
    last = person.references[-1]
    if token.word == "themself":
        return person
    if _is_one_of_two(stage, person):
        return None
    plurals, distance = _plurals(stage, last.last, they), stage.distance(last, they)
    if _goes_on_with(stage, person, they):
        plurals = [i for i in plurals if english().is_plural(tokens[i].word) or tokens[i].is_joint]
    if is_expected(person):
        return None if any(_takes_over(stage, i, last, they) for i in plurals) else person
    if plurals or token.word == "them" or distance > 1:
        return None
    clause = tokens.words(they.first, they.first + 8).split(" ")
    has_company = any(
        other is not person
        and any(not r.is_possessive for r in other.references[-2:])
        and stage.distance(other.references[-1], last) <= 1
        and (other.names or other.gender or not other.nouns <= english().anybody)
        and (other.nouns | other.names).isdisjoint(clause)
        and not (stage.sought.fits(other) and not other.names and not other.gender)
        for other in stage.recent
    )
    is_asked = sought.gender == THEY and sought.fits(person)
    is_own = they.is_possessive and last.is_subject and not distance and they.first - last.last < 6
    is_switch = is_asked and (they.is_subject or (is_own and last.kind == "name"))
    if (person.has_pronoun and not is_switch) or token.sentence - stage.plural_sentence <= 1:
        return None
    if is_own:
        return person
    earlier = tokens[max(last.first - 40, 0) : last.first]
    is_in_crowd = any(
        t.sentence == tokens[last.first].sentence and english().is_plural(t.word) for t in earlier
    )
    return None if has_company or is_in_crowd else person


def _goes_on_with(stage: Stage, person: Character, they: Reference) -> bool:
    """Whether `they` is no thing: it does what people do, or goes on from the one asked for."""
    tokens, lists = stage.tokens, english()
    clitic = tokens[they.first].clitic
    verb = "'d" if clitic == "d" else tokens.at(they.first + 1).word
    if they.is_subject and (verb in lists.verbs or verb in lists.deeds):
        return True
    is_topic = stage.sought.fits(person) and any(
        r.is_subject and stage.distance(r, they) == 1 for r in person.references[-3:]
    )
    return is_topic and they.is_possessive and tokens.opens_sentence(they.first)


def _is_called_one(stage: Stage, they: Reference) -> bool:
    """As in "They are a nurse"."""
    match = re.match(
        r"they (?:are|were|'re) (?:an?|the) ([\w -]+)",
        stage.tokens.words(they.first, they.first + 6),
    )
    words = match[1].split() if match else []
    phrase = list(itertools.takewhile(lambda word: word not in english().stop_words, words))
    return any(map(english().is_person, phrase)) and not any(map(english().is_plural, phrase))


def _plurals(stage: Stage, after: int, they: Reference) -> list[int]:
    """The tokens from `after` to `they` that may be plural nouns."""
    tokens, lists = stage.tokens, english()
    indices = []
    for index in range(max(after + 1, they.first - 60), they.first):
        word, before = tokens[index].word, tokens.at(index - 1).word
        is_verb = index == after + 1 or before in ("who", "and", "also", "often", "always", ",")
        is_verb |= before.endswith("ly") or index == they.first - 1
        is_thing = _LIKE_PLURAL.fullmatch(word) and word not in lists.stop_words and not is_verb
        is_crowd = lists.is_plural(word) and not tokens[index].clitic
        if is_crowd or tokens[index].is_joint or (is_thing and not _NO_ANTECEDENT.fullmatch(word)):
            indices.append(index)
    return indices


def _takes_over(stage: Stage, plural: int, last: Reference, they: Reference) -> bool:
    """Whether `they` stands for the noun at `plural`, though the person of `last` is a "they"."""
    tokens = stage.tokens
    sentence = tokens[plural].sentence
    are_people = english().is_plural(tokens[plural].word)
    if tokens[they.first].word == "them" or _LYING.match(tokens.words(they.first, they.first + 3)):
        return True
    if sentence != tokens[last.last].sentence:  # It may be a new subject: "The fans lost their".
        is_early = tokens.at(plural - 4).sentence != sentence
        if are_people and stage.distance(last, they) > 1:
            return True
        return is_early and (are_people or sentence == tokens[they.first].sentence)
    if sentence != tokens[they.first].sentence:
        return False
    between = tokens.words(plural + 1, they.first)
    is_near = they.first - plural <= 4 and not re.search(r"\b(?:and|but)\b", between)
    return is_near and (are_people or (between == "," and they.is_possessive))


def _is_one_of_two(stage: Stage, person: Character) -> bool:
    """Whether `person` was last spoken of as in "Ann and her brother"."""
    reference = person.references[-1]
    latest = [earlier for earlier, _ in stage.latest]
    for other, partner in stage.latest:
        is_joined = stage.tokens.at(other.first - 1).word == "and" and other.kind == "name"
        is_new = partner is not person and other is partner.references[0]
        if is_joined and is_new and not stage.distance(reference, other):
            return True
    following = stage.tokens.words(reference.last + 1, reference.last + 3)
    if reference.is_subject and re.match(r"and (?:his|her|the|my|I)\b", following):
        return True
    return any(
        reference in (a, b) and b.first == a.last + 2 and stage.gap(a, b) == "and"
        for a in latest
        for b in latest
        if b.kind != "pronoun" and (b.kind == "name" or b.determiner == "own" or a.is_subject)
    )
