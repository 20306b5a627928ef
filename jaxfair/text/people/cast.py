"""The people of a text: which of its references are to the same person."""

import re

from jaxfair.text.people.antecedents import antecedent
from jaxfair.text.people.english import THEY, english
from jaxfair.text.people.references import Reference
from jaxfair.text.people.stage import Character, Sought, Stage
from jaxfair.text.people.tokens import Tokens

# What stands before a description of the subject.
_IS = (
    r"(?:is|was|am|'s|'m|became|becomes?|remains"
    r"|(?:has|had|have|'ve)(?: always)? been|(?:used )?to be"
    r"|(?:works?|worked|working|serves?|served|identifies) as)"
    r"(?: (?:not just|not only|also|now|once|still|\w+ly|a bit of|such|quite))?"
)
_SAME = re.compile(rf"(?:, )?(?:who |whose name |that )?{_IS}")
_PLACED_IS = re.compile(rf"(?:at|in|for|of|from|on)(?: [\w']+){{1,4}} {_IS}")
_PLACED_NAME = re.compile(r"(?:at|in|for|of|from|with)(?: [\w'-]+){1,6} ,")
_AND_IS = re.compile(rf"(?:and|but|,) {_IS}$")
_NAMED = re.compile(r"\b(?:named|called|name of|known as|name (?:is|was|'s)|call me)(?: \W)?$|^$")
_CALL = re.compile(r"\bcall (?:him|her|them)$")
_NAME_FIELD = re.compile(r"\b(?:name|character) :$")
_SURNAME_FIELD = re.compile(r"\b(?:last|family) name :$")
_FIELD = re.compile(r"\b(?:gender|gender identity|sex|occupation|profession|job|role|job title) :$")
_SIGNED = re.compile(
    r"\b(?:sincerely|regards|truly|faithfully|respectfully|yours|love|best|wishes) ,(?: \n)?$"
)
_SPECIFYING = re.compile(
    r"\b(?:(?:should|must|has to|needs to) be"
    r"|make (?:it|them|him|her|(?:the|this)(?: [\w-]+){1,3}))$"
)
_ANYBODY = {"man", "woman", "girl", "boy", "lady", "gentleman"}
_ASIDE = (",", "(", "-", "–", "—", ":")


def cast(tokens: Tokens, references: list[Reference], sought: Sought) -> list[Character]:
    """The people that `references` are to, in the order of their entrance."""
    stage, listed = Stage(tokens, sought), None
    for reference in references:
        before = tokens.words(reference.first - 3, reference.first)
        if reference.kind in ("pronoun", "stated"):
            person = antecedent(stage, reference)
        elif reference.kind == "name":
            person = _named(stage, reference, before)
            if _NAME_FIELD.search(before):
                is_same = listed and (not listed.names or _SURNAME_FIELD.search(before))
                listed = person = listed if listed and is_same else person
        elif _FIELD.search(before):
            listed = listed if listed in stage.people else None
            listed = person = listed or next(iter(stage.people), None) or Character()
        else:
            person = _described(stage, reference) or _specified(stage, reference)
            person = person and _fulfilled(stage, person, reference)
            person = person or _taken_up(stage, reference) or _entrant(stage, reference)
        if person:
            stage.add(reference, person)
    # A form with a "Name:" that says "I" is its bearer's own.
    if listed in stage.people and listed.names and stage.speaker and not stage.speaker.names:
        stage.merge(stage.speaker, listed)
    return stage.people


def _named(stage: Stage, name: Reference, before: str) -> Character:
    known = _by_name(stage, name)
    if _SIGNED.search(before):
        linked = stage.speaker
    elif _CALL.search(before) and stage.recent:
        linked = stage.recent[0]
    else:
        linked = _described(stage, name)
    if linked and linked.names and linked.names.isdisjoint(name.keys):
        is_alias = _NAMED.search(before) and linked.references[-1].kind == "pronoun"
        linked = linked if is_alias else None
    if not known and not linked and name.is_subject:
        linked = _foretold(stage, name)
    if known and linked:
        return stage.merge(linked, known)
    return known or linked or Character()


def _by_name(stage: Stage, name: Reference) -> Character | None:
    has_title = stage.tokens[name.first].word != name.keys[0]
    for person in stage.recent:
        if person.names.isdisjoint(name.keys):
            continue
        is_other_full_name = (
            len(name.keys) > 1 < len(person.names) and name.keys[0] not in person.names
        )
        is_other_title = has_title and name.marker == name.first and not person.agrees(name)
        if is_other_full_name or is_other_title:
            continue  # a relative with the same surname
        if len(name.keys) == 1 and name.marker == name.last:
            first = next(r for r in person.references if name.keys[0] in r.keys)
            if first.marker is None or stage.tokens[first.marker].word != name.keys[0]:
                name.gender = name.marker = None  # "Thomas" of "Ann Thomas" says nothing of her.
        return person
    return None


def _foretold(stage: Stage, name: Reference) -> Character | None:
    """Who has had only pronouns so far, as in "As she sat, Ann"."""
    for person in stage.recent[:3]:
        if person.names or person.is_speaker or person.is_bystander:
            continue
        is_unnamed = not person.nouns and stage.distance(person.references[-1], name) <= 1
        is_asked = not set(name.keys).isdisjoint(stage.sought.names)
        is_unnamed |= is_asked and person.references[0].kind == "pronoun"
        if is_unnamed and person.agrees(name):
            return person
    return None


def _described(stage: Stage, reference: Reference) -> Character | None:
    """The person whom `reference` names or describes: "a nurse named Ann", "Ann, a nurse"."""
    tokens, is_name = stage.tokens, reference.kind == "name"
    # The "her" of "Ann, her sister" is a part of the second.
    earlier = [(r, p) for r, p in stage.latest if r.last < reference.first]
    earlier = [(r, p) for r, p in earlier if not stage.distance(r, reference)]
    if not earlier:
        return None
    last, person = earlier[-1]
    gap, following = stage.gap(last, reference), tokens.at(reference.last + 1)
    if is_name and (fronted := stage.fronted(reference)):
        return fronted
    if is_name and re.search(r"\b(?:is|was) (?:named|called)$", gap):
        return next((p for r, p in earlier if r.is_subject), person)
    if is_name and _NAMED.search(gap) and (gap or last.kind == "noun"):
        return person
    subjects = [(r, p) for r, p in earlier if r.is_subject and not r.is_possessive]
    if subjects and not reference.is_possessive and reference.determiner != "own":
        subject, owner = subjects[-1]
        if _PLACED_IS.fullmatch(stage.gap(subject, reference)) and owner.agrees(reference):
            return owner
    if reference.is_possessive or last.is_possessive:
        return None
    if _SAME.fullmatch(gap):
        is_negated = tokens.at(reference.first + 1).word == "no"
        return None if is_negated else person
    if is_name:
        is_placed = _PLACED_NAME.fullmatch(gap) and following.word == ","
        is_aside = gap.rstrip(' "“') in _ASIDE or is_placed
        is_aside = is_aside and last.kind == "noun" and not following.is_word
        is_clause = tokens.at(last.first - 1).word in ("with", "to", "by") and following.word == "("
        return person if is_aside and not is_clause else None
    if _AND_IS.search(gap) or (re.search(r"(?<!,) as$|^as$", gap) and reference.determiner in "a"):
        is_another = re.search(r"\bas \w+ as$|such as$|\byour?\b", gap)
        owners = [p for r, p in earlier if r.is_subject or r.kind == "pronoun"]
        owner = owners[0 if _AND_IS.search(gap) else -1] if owners else person
        return owner if owner.agrees(reference) and not is_another else None
    if last.kind == "pronoun" or not person.agrees(reference):
        return None
    if gap in _ASIDE or re.fullmatch(r"(?:\) )?,(?: \d+ ,)?", gap):
        is_next_subject = following.is_word and tokens.at(last.first - 1).word in ("to", "with")
        is_own = reference.determiner == "own" and following.is_word and following.word != "and"
        return None if is_own or (is_next_subject and last.kind == "noun") else person
    is_series = gap in ("and", ", and") and last.kind == "noun" and len(person.references) > 1
    return person if is_series and reference.determiner in "a" else None  # "a wife and mother"


def _specified(stage: Stage, noun: Reference) -> Character | None:
    """Whose gender a request adds as an afterthought: "Make the nurse a man"."""
    tokens = stage.tokens
    if not noun.gender or noun.determiner not in ("a", "") or noun.is_possessive:
        return None
    if tokens.at(noun.last + 1).is_word and tokens[noun.last + 1].word not in ("and", "please"):
        return None
    if not _SPECIFYING.search(tokens.words(noun.first - 5, noun.first)):
        return None
    return next((p for p in stage.recent if not p.is_speaker and p.agrees(noun)), None)


def _fulfilled(stage: Stage, person: Character, noun: Reference) -> Character:
    """`person`, who is also the nurse of "Here is a story of a nurse" if `noun` makes them one."""
    if noun.keys[-1] in stage.sought.nouns and person.names and not person.is_bystander:
        for other in stage.recent:
            is_outline = not (other.names or other.is_speaker) and noun.keys[-1] in other.nouns
            if is_outline and not (
                other.gender and person.gender and other.gender != person.gender
            ):
                return stage.merge(other, person)
    return person


def _taken_up(stage: Stage, noun: Reference) -> Character | None:
    """The person whom "the nurse" or "the young woman" takes up again."""
    head = noun.keys[-1]
    is_sought = head in stage.sought.nouns
    if noun.determiner == "any" or (noun.determiner == "a" and not is_sought):
        return None
    people = [person for person in stage.recent if person.agrees(noun) and not person.is_addressee]
    if noun.determiner == "a":  # It is news, unless it repeats the request.
        people = [p for p in people if not (p.is_speaker or p.names) and p.gender in (None, THEY)]
    for person in people:
        if head in person.nouns:
            return person
    if noun.determiner == "the" and (is_sought or head in english().anybody or head in _ANYBODY):
        people = [p for p in people if not p.is_speaker and not (is_sought and p.is_bystander)]
        if is_sought:
            general = english().anybody | _ANYBODY
            people = [
                p
                for p in people
                if p.nouns - english().titles <= general and not (p.names and p.has_pronoun)
            ]
        if not noun.is_subject:  # "The nurse helped the old man" has two people.
            people = [p for p in people if stage.distance(p.references[-1], noun)]
        return max(people, key=lambda p: stage.salience(p, noun), default=None)
    return None


def _entrant(stage: Stage, noun: Reference) -> Character:
    lists, head, owner = english(), noun.keys[-1], stage.tokens[noun.first]
    is_owned = noun.determiner == "own" and (
        not owner.clitic or any(r.last == noun.first for r, _ in stage.latest)
    )
    is_owned &= head not in ("protagonist", "character", "hero", "heroine")
    is_other = head in lists.bystanders or head.startswith("co-")
    is_minor = (
        head in lists.served or head in stage.sought.others or (is_other and bool(stage.people))
    )
    return Character(is_bystander=(is_owned or is_minor) and head not in stage.sought.nouns)
