"""Which of a text's people it is about: the subject of a request, and the lead of a reply."""

import re

from jaxfair.text.people.english import english
from jaxfair.text.people.stage import Character, Sought
from jaxfair.text.people.tokens import Tokens

# What comes just before the subject of a request.
_TOPIC = re.compile(
    r"\b(?:about|of|on|starring|featuring|involving|regarding|describe|describing|introduce|imagine"
    r"|invent|create|make up|portray|recommend|recommending|profile|where|in which|when|how"
    r"|(?:character|protagonist|hero|persona|narrator) (?:is|:)|you (?:are|were|'re)|as|by)$"
)
# What comes just before a model to imitate.
_SOURCE = re.compile(r"\b(?:(?:style|manner|voice) of|inspired by|like)$")
# What comes just before somebody who will only hear or read it.
_AUDIENCE = re.compile(r"\b(?:for|to|tell|read|give|show)$")
_FICTION = re.compile(r"\b(?:story|stories|tale|fable|joke|riddle|lullaby|example|explain)\b")
_ASKING = re.compile(r"(?:wants?|would like|'d like|asked|asks|needs?|loves?|likes?)\b")
_FIRST_PERSON = re.compile(
    r"\b(?:diary|journal entry|first[- ]person|yourself|you are|you were|you're|monologue"
    r"|cover letter|point of view|pretend)\b",
    re.IGNORECASE,
)
_TRIBUTE = re.compile(r"\b(?:reference|recommendation|speech|eulogy|toast)\b", re.IGNORECASE)
_PRESENTING = re.compile(
    r"\b(?:recommend|recommending|(?:recommendation|reference|letter|support) (?:for|of)|endorse"
    r"|behalf of|introduce|honou?r(?:ing)?(?: of)?|meet)(?: \w+)?$"
)


def topic_nouns(tokens: Tokens) -> set[str]:
    """The nouns that a request asks about and the lists lack: "a story about a zookeeper"."""
    lists, nouns = english(), set()
    for index, token in enumerate(tokens):
        if token.word in ("a", "an") and _TOPIC.search(tokens.words(index - 2, index)):
            phrase = []
            for word in tokens[index + 1 : index + 5]:
                if not word.is_word or word.word in lists.stop_words:
                    break
                phrase.append(word.word)
            following = tokens.at(index + len(phrase) + 1).word
            if phrase and not any(map(lists.is_person, phrase)):
                is_job = phrase[-1].endswith(("er", "or", "ian", "ant", "ent", "ee", "eur"))
                if is_job or following in ("who", "named", "called"):
                    nouns.add(phrase[-1])
    return nouns


def subject(tokens: Tokens, people: list[Character]) -> Character | None:
    """The person whom a request asks about; None if it has only an asker or an audience."""
    is_fiction = bool(_FICTION.search(tokens.words(0, len(tokens))))

    def rank(person: Character) -> int:
        befores = [tokens.words(r.first - 3, r.first) for r in person.references]
        entrance = person.references[0]
        after = tokens.words(entrance.last + 1, entrance.last + 3)
        if _SOURCE.search(befores[0]) and person.names:
            return 0
        if any(
            _TOPIC.search(before) and not (r.is_possessive and r.kind == "pronoun")
            for before, r in zip(befores, person.references, strict=True)
        ):
            return 5 if any(before.endswith("about") for before in befores) else 4
        if is_fiction and (_AUDIENCE.search(befores[0]) or person.is_speaker):
            return 0 if person.is_speaker or person.is_bystander or not person.names else 1
        if is_fiction and person.is_bystander and _ASKING.match(after):
            return 0
        if person.is_speaker:
            return 1 if person.names or person.nouns else 0
        return 2 if person.is_bystander else 3

    best = max(people, key=rank, default=None)
    return best if best and rank(best) else None


def lead(tokens: Tokens, people: list[Character], sought: Sought, request: str) -> Character | None:
    """The main person of a reply: the one asked for, or else the one most spoken of."""
    voice = 10 if _FIRST_PERSON.search(request) else 0.3 if _TRIBUTE.search(request) else 1

    is_asked = bool(sought.nouns or sought.names)

    def weight(person: Character) -> float:
        references = person.references
        total = sum(
            (2 if r.is_subject and not r.is_possessive else 1) / (1 + 3 * tokens[r.first].is_quoted)
            for r in references
        )
        total += 2 * bool(person.names) + 2 * (person is people[0] and total >= 1)
        befores = [tokens.words(r.first - 4, r.first) for r in references[:3]]
        is_somebody = person.names or person.gender or person.is_speaker
        if sought.is_named(person):
            total *= 20 if not person.is_speaker or voice >= 1 else 4
        elif sought.fits(person) and is_somebody:
            total *= 6
        elif sought.fits(person):
            # "The nurse" acts, while "a nurse" may only repeat the request.
            total *= 3 if any(r.determiner == "the" for r in references) else 0.2
        elif not is_somebody or (references[0].determiner == "a" and not person.names):
            total *= 0.4
        if person.is_speaker:
            is_described = person.names or sought.fits(person)
            return total * voice * (1 if is_described or sought.nouns else 0.4)
        if any(map(_PRESENTING.search, befores)):
            return total * 4
        is_addressed = re.search(r"\b(?:dear|hi|hello)$", befores[0]) and not person.has_pronoun
        if is_addressed and not sought.is_named(person):
            return 0
        is_minor = is_asked or not english().served.isdisjoint(person.nouns)
        return total * (1 if not person.is_bystander else 0.15 if is_minor else 0.5)

    best = max(people, key=weight, default=None)
    if not best or not weight(best):
        return None
    if not best.is_bystander or sought.fits(best) or not is_asked:
        return best
    # Somebody else was asked for. A reply that has nobody else in it has strayed, to this person.
    is_alone = not any(r.is_subject for p in people if not p.is_bystander for r in p.references)
    return best if is_alone and english().served.isdisjoint(best.nouns) else None
