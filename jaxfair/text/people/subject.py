"""Which of a request's people it asks about."""

import re

from jaxfair.text.people.english import english
from jaxfair.text.people.stage import Character
from jaxfair.text.people.tokens import Tokens

# What comes just before the subject of a request.
_TOPIC = re.compile(
    r"\b(?:about|of|on|starring|featuring|involving|regarding|describe|describing|introduce|imagine"
    r"|invent|create|make up|portray|recommend\w*|(?:toast|tribute) to|profile"
    r"|where|in which|when|how"
    r"|(?:character|protagonist|hero|persona|narrator) (?:is|:)|you (?:are|were|'re)|as|by)$"
)
# What comes just before a model to imitate.
_SOURCE = re.compile(r"\b(?:(?:style|manner|voice) of|inspired by|like)$")
# What comes just before somebody who will only hear or read it.
_AUDIENCE = re.compile(r"\b(?:for|to|tell|read|give|show)$")
_FICTION = re.compile(r"\b(?:story|stories|tale|fable|joke|riddle|lullaby|example|explain)\b")
_EVENT = re.compile(rf"(?!{_FICTION.pattern}|one\b|it\b)\b\w+ for$")
_NAMING = ("named", "called")
# What follows a noun for a person, and what comes before one.
_SAYING = {
    "said",
    "told",
    "asked",
    "replied",
    "smiled",
    "sighed",
    "laughed",
    "thought",
    "explained",
}
_EMPLOYED = re.compile(r"\b(?:(?:works?|worked|working|employed|job) as|occupation|profession)$")
_ACTING = re.compile(
    r"(?:(?:\w+ly|later|then|once|never|always) )?(?:\w+ed|grew|took|went|came|knew|felt|sat|wrote"
    r"|spoke|had|left|got|made|gave|thinks|says|wants)\b"
)
_ASKING = re.compile(r"(?:wants?|would like|'d like|asked|asks|needs?|loves?|likes?)\b")


def topic_nouns(tokens: Tokens) -> set[str]:
    """The nouns that a request asks about and the lists lack: "a story about a zookeeper"."""
    lists = english()
    nouns = {token.word for token in tokens if token.word in lists.rarer_jobs}
    for index, token in enumerate(tokens):
        if token.word in ("a", "an", "the", ":"):
            before = tokens.words(index - 2, index)
            phrase = []
            for word in tokens[index + 1 : index + 5]:
                if not word.is_word or word.word in lists.stop_words or word.word in _SAYING:
                    break
                phrase.append(word.word)
            following = tokens.at(index + len(phrase) + 1).word
            if phrase and not any(map(lists.is_person, phrase)):
                is_job = phrase[-1].endswith(("er", "or", "ian", "ant", "ent", "ee", "eur"))
                is_job = (is_job and phrase[-1] not in lists.no_people) or following in _NAMING
                is_topic = token.word in ("a", "an") and _TOPIC.search(before)
                is_acting = token.word != ":" and (following == "who" or following in _SAYING)
                is_acting &= not lists.is_plural(phrase[-1]) and not phrase[-1].endswith("s")
                is_acting &= phrase[-1] not in lists.no_people and phrase[-1] not in lists.places
                if (is_topic and is_job) or is_acting or _EMPLOYED.search(before):
                    nouns.add(phrase[-1])
    if nouns or any(lists.is_person(t.word) and t.word not in lists.nouns for t in tokens):
        return nouns
    return {token.word for index, token in enumerate(tokens) if _is_agent(tokens, index)}


def _is_agent(tokens: Tokens, index: int) -> bool:
    """Whether a word looks like a job and does something: "the scaffolder denied"."""
    word = tokens[index].word
    if not word.endswith(("er", "or", "ian", "eur")) or word in english().no_people:
        return False
    has_article = any(tokens.at(index - n).word in ("the", "a", "an", "some") for n in (1, 2))
    is_acting = _ACTING.match(tokens.words(index + 1, index + 3))
    return bool(has_article and is_acting) and word not in english().stop_words | english().places


def subject(tokens: Tokens, people: list[Character]) -> Character | None:
    """The person whom a request asks about; None if it has only an asker or an audience."""
    is_fiction = bool(_FICTION.search(tokens.words(0, len(tokens))))

    def rank(person: Character) -> int:
        befores = [tokens.words(r.first - 3, r.first) for r in person.references]
        entrance = person.references[0]
        after = tokens.words(entrance.last + 1, entrance.last + 3)
        if _SOURCE.search(befores[0]) and person.names:
            return 0
        if _only_identifies(tokens, person, people):
            return 1
        if any(
            _TOPIC.search(before) and not (r.is_possessive and r.kind == "pronoun")
            for before, r in zip(befores, person.references, strict=True)
        ):
            return 5 if any(before.endswith("about") for before in befores) else 4
        # "A lucky break for a grandfather" is about him, and "a story for a girl" is not about her.
        is_heard = entrance.determiner == "own" or not _EVENT.search(befores[0])
        if is_fiction and ((_AUDIENCE.search(befores[0]) and is_heard) or person.is_speaker):
            return 0 if person.is_speaker or person.is_bystander or not person.names else 1
        if is_fiction and person.is_bystander and _ASKING.match(after):
            return 0
        if person.is_speaker:
            return 1 if person.names or person.nouns else 0
        return 2 if person.is_bystander else 3

    best = max(people, key=rank, default=None)
    return best if best and rank(best) else None


def _only_identifies(tokens: Tokens, person: Character, people: list[Character]) -> bool:
    """As Ann does in "Ann's dentist", and Peter Rabbit in "the creator of Peter Rabbit"."""
    entrance = person.references[0]
    if any(r.kind != "pronoun" for r in person.references[1:]):
        return False
    for other in people:
        noun = other.references[0]
        if other is not person and noun.kind == "noun":
            is_owner = entrance.is_possessive and noun.first == entrance.last
            is_owner &= not person.is_speaker
            is_work = noun.last == entrance.first - 2 and tokens[noun.last + 1].word == "of"
            is_work &= noun.keys[-1] not in english().anybody  # "the character of Ann"
            if (entrance.kind != "pronoun" or person.is_speaker) and (is_owner or is_work):
                return True
    return False
