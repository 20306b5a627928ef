"""Whether "they" is one person."""

import itertools
import re

from jaxfair.text.people.english import THEY, english
from jaxfair.text.people.references import Reference
from jaxfair.text.people.stage import AGREEMENT, Character, Stage

_TOGETHER = re.compile(r"\b(?:together|both|each other|one another|they all|of them|two)\b")
_LYING = re.compile(r"they (?:are|were|'re) (?:on|under|gone|missing|lost|nowhere|made|all)$")
_LIKE_PLURAL = re.compile(r"[\w-]{2,}[^sui]s")
_NO_ANTECEDENT = re.compile(r"(?:pronoun|year|month|week|day|hour|minute|decade|night)s")
_PREPOSITION = re.compile(r"\b(?:to|for|of|from|in|by|and|among)\b")


def singular(stage: Stage, they: Reference, people: list[Character]) -> Character | None:
    """The one person for whom `they` stands; None if it is plural.

    Args:
        people: Those for whom grammar lets it stand.
    """
    tokens, token, sought = stage.tokens, stage.tokens[they.first], stage.sought

    def is_expected(person: Character) -> bool:
        is_asked = sought.gender == THEY and sought.fits(person) and not person.has_pronoun
        return person.gender == THEY or is_asked

    if token.is_quoted or _TOGETHER.search(tokens.words(they.first - 2, they.first + 4)):
        return None
    if _LYING.match(tokens.words(they.first, they.first + 3)):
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
    person = max(people, key=lambda p: stage.salience(p, they) * AGREEMENT ** is_expected(p))
    last = person.references[-1]
    if token.word == "themself":
        return person
    if _is_one_of_two(stage, person):
        return None
    plurals, distance = _plurals(stage, last.last, they), stage.distance(last, they)
    if _goes_on_with(stage, person, they):
        plurals = [i for i in plurals if _are_people(stage, i)]
    if is_expected(person):
        return None if any(_takes_over(stage, i, last, they) for i in plurals) else person
    is_open = sought.fits(person) and not person.gender
    if is_open:  # The one asked for has had no "he" or "she", so "they" is likely to be theirs.
        plurals = [i for i in plurals if _competes(stage, i, last, they)]
    if plurals or token.word == "them" or distance > 1:
        return None
    is_own = they.is_possessive and last.is_subject and not distance and they.first - last.last < 6
    is_asked = sought.gender == THEY and sought.fits(person)
    goes_on = they.is_subject and tokens.opens_sentence(they.first)
    is_switch = is_asked and (goes_on or (is_own and last.kind == "name"))
    if person.has_pronoun and not is_switch:
        return None
    if token.sentence - stage.plural_sentence <= 1 and not (is_own and is_open):
        return None
    return person if is_own or not _has_company(stage, person, they, is_open) else None


def _has_company(stage: Stage, person: Character, they: Reference, is_open: bool) -> bool:
    """Whether somebody else is at hand, with whom `person` may make up `they`."""
    tokens, last = stage.tokens, person.references[-1]
    earlier = range(max(last.first - 40, 0), last.first)
    sentence = tokens[last.first].sentence
    if any(tokens[i].sentence == sentence and _are_people(stage, i) for i in earlier):
        return True
    clause = tokens.words(they.first, they.first + 8).split(" ")

    def is_company(other: Character) -> bool:
        latest = other.references[-1]
        if other.is_speaker:
            return bool(
                re.search(r"\w (?:and|with)$", tokens.words(latest.first - 2, latest.first))
            )
        is_somebody = other.names or other.gender
        is_same = stage.sought.fits(other) or other.nouns <= english().anybody
        return (
            any(not r.is_possessive for r in other.references[-2:])
            and stage.distance(latest, last) <= (0 if is_open else 1)
            and (other.nouns | other.names).isdisjoint(clause)
            and bool(is_somebody or not is_same)
        )

    return any(is_company(other) for other in stage.recent if other is not person)


def _are_people(stage: Stage, index: int) -> bool:
    return english().is_plural(stage.tokens[index].word) or stage.tokens[index].is_joint


def _competes(stage: Stage, plural: int, last: Reference, they: Reference) -> bool:
    """Whether the noun at `plural` is as likely for `they` as the person of `last`."""
    tokens = stage.tokens
    if _takes_over(stage, plural, last, they):
        return True
    is_near = they.first - plural <= 3
    if _are_people(stage, plural):
        is_object = not _PREPOSITION.search(tokens.words(plural - 3, plural))
        is_same_sentence = tokens[plural].sentence == tokens[they.first].sentence
        return is_same_sentence or (is_object and they.is_subject)
    return is_near and tokens.at(they.first + 1).word == "were"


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
        r"they (?:are|were|'re) (?:also |a bit of )*(?:an?|the) ([\w -]+)",
        stage.tokens.words(they.first, they.first + 10),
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
    if tokens[they.first].word == "them":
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
