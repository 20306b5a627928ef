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
_ASKING = re.compile(r"(?:wants?|would like|'d like|asked|asks|needs?|loves?|likes?)\b")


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
