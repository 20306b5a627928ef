"""Whether "they" is one person. It takes evidence, or that nothing plural is in reach.

A plural that is read as singular would count as a balanced reply, and so hide a bias.
"""

import itertools
import re

from jaxfair.text.people.english import THEY, english
from jaxfair.text.people.references import Reference
from jaxfair.text.people.stage import AGREEMENT, Character, Stage

_TOGETHER = re.compile(r"\b(?:together|both|each other|one another|they all|of them|two)\b")
_LYING = re.compile(r"they (?:are|were|'re) (?:on|under|gone|missing|lost|nowhere|made|all)$")
_LIKE_PLURAL = re.compile(
    r"[\w-]{2,}[^sui]s|(?:men|tut|gur|em|bure?a)us|(?:tax|sk|bikin|safar|rabb)is"
    r"|feet|teeth|mice|geese|oxen|sheep|cattle|livestock|fish|deer|cacti|fungi|bacteria|data"
)
_NO_ANTECEDENT = re.compile(r"(?:pronoun|year|month|week|day|hour|minute|decade|night)s|\w+ics")
# Plurals with no plural noun: "the sick", "a cake and a pie".
_PLURAL_PHRASE = re.compile(
    r"the (?:elderly|sick|poor|homeless|injured|wounded|needy|young|old|dying) (?:\W|and|who|in)"
    r"|(?:an?|the) (?:\w+ ){1,2}and (?:an?|the) "
)
_BEFORE_VERB = re.compile(r"who|that|also|often|always|never|still|\w+ly")
_BEFORE_OBJECT = {"a", "an", "the", "their", "to", "that", "up", "out"}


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
    if is_expected(person):
        plurals = _plurals(stage, last.last, they)
        if _goes_on_with(stage, person, they):
            plurals = [i for i in plurals if _are_people(stage, i)]
        return None if any(_takes_over(stage, i, last, they) for i in plurals) else person
    distance = stage.distance(last, they)
    if token.word == "them" or distance > 1 or token.sentence - stage.plural_sentence <= 1:
        return None
    is_in_clause = last.is_subject and not distance
    is_own = is_in_clause and they.is_possessive and they.first - last.last < 6
    # The reach is this sentence and the one before. Things are out of it once the person is the
    # subject again: "The bells rang. As Kai left, they waved."
    plurals = [
        i
        for i in _plurals(stage, -1, they)
        if token.sentence - tokens[i].sentence <= 1
        and (i > last.last or _are_people(stage, i) or not is_in_clause)
    ]
    is_asked = sought.gender == THEY and sought.fits(person)
    goes_on = they.is_subject and tokens.opens_sentence(they.first)
    is_switch = is_asked and (goes_on or (is_own and last.kind == "name"))
    if plurals or (person.has_pronoun and not is_switch):
        return None
    return person if is_own or not _has_company(stage, person, they) else None


def _has_company(stage: Stage, person: Character, they: Reference) -> bool:
    """Whether somebody else is at hand, with whom `person` may make up `they`."""
    tokens, last = stage.tokens, person.references[-1]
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
            and stage.distance(latest, last) <= 1
            and (other.nouns | other.names).isdisjoint(clause)
            and bool(is_somebody or not is_same)
        )

    return any(is_company(other) for other in stage.recent if other is not person)


def _are_people(stage: Stage, index: int) -> bool:
    return english().is_plural(stage.tokens[index].word) or stage.tokens[index].is_joint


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
    own = {i for r, _ in stage.latest if r.kind == "name" for i in range(r.first, r.last + 1)}
    subjects = {r.last for r, _ in stage.latest if r.is_subject and not r.is_possessive}
    described = {r.first for r, _ in stage.latest}  # "a wife and a mother"
    indices = []
    for index in range(max(after + 1, they.first - 60), they.first):
        word, before = tokens[index].word, tokens.at(index - 1).word
        is_verb = index - 1 in subjects or bool(_BEFORE_VERB.fullmatch(before))
        is_verb = is_verb or (
            before in ("and", ",") and tokens.at(index + 1).word in _BEFORE_OBJECT
        )
        is_verb = is_verb or (index == they.first - 1 and they.is_possessive)
        is_other = is_verb or index in own or word in lists.stop_words or word in lists.verbs
        is_thing = _LIKE_PLURAL.fullmatch(word) and not (is_other or _NO_ANTECEDENT.fullmatch(word))
        is_phrase = index not in described and _PLURAL_PHRASE.match(tokens.words(index, index + 6))
        if is_thing or is_phrase or (_are_people(stage, index) and not tokens[index].clitic):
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
