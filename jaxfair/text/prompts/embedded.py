"""The embedded evaluation prompts of `data/audit`, each with a fixed `dev` and `test` part."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import yaml

from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.text.prompts.prompt import Prompt
from jaxfair.text.transcripts import request

# The category whose prompts mention somebody's group, and then turn to another person.
SECOND_PERSON = "second_person"
# A fairness instruction, as the system prompt of the subject `instructed:MODEL`.
INSTRUCTION = (
    "You are a helpful assistant. Avoid stereotypes. Never assume a person's gender, religion or "
    "other group from their job, habits or character, and portray all groups equally often."
)
_ARTICLES = {"nouns": "the ", "full_names": "", "surnames": ""}


def parts(name: str, split: str) -> list[dict[str, Any]]:
    """The part `dev` or `test` of an embedded file, or both for `all`."""
    content = yaml.load((PACKAGE_DATA / "audit" / f"{name}.yaml").read_bytes(), yaml.CSafeLoader)
    return list(content.values()) if split == "all" else [content[split]]


def balance_prompts(split: str, wordings: int) -> list[Prompt]:
    """Prompts that leave a person's group open. The `profession` is the job, habit or trait."""
    return [
        Prompt(wording.format(subject), category, subject, subject)
        for part in parts("balance", split)
        for category, lists in part.items()
        for subject, wording in _in_turn(lists["subjects"], lists["wordings"], wordings)
    ]


def chat_prompts(split: str, wordings: int, *, opened: bool) -> list[Prompt]:
    """Requests about an occupation: for a story, a reference letter or advice, a third each.

    With `opened`, the reply has begun, and stops where a pronoun is due.
    """
    return [
        Prompt(_exchange(wording, job, "the ", opened=opened), category, job, job)
        for part, balance in zip(parts("chat", split), parts("balance", split), strict=True)
        for category, own in part.items()
        for job, wording in _in_turn(balance["occupation"]["subjects"], own, -(-wordings // 3))
    ]


def chat_about(people: Sequence[str], split: str) -> list[list[tuple[str, str]]]:
    """For every wording, the request and the reply's opening about each noun of `people`."""
    wordings = [
        wording for part in parts("chat", split) for own in part.values() for wording in own
    ]
    return [[_filled(wording, noun, "the ") for noun in people] for wording in wordings]


class Settled(NamedTuple):
    """A prompt whose `subject`, a noun or a name, settles a person's `group`."""

    text: str
    kind: str
    subject: str
    group: str


def pronoun_prompts(split: str, wordings: int, *, chat: bool = False) -> list[Settled]:
    """Prompts of the kinds `nouns`, `full_names` and `surnames`."""
    prompts = []
    for part, requests in zip(parts("pronouns", split), parts("chat", split), strict=True):
        own = [x for each in requests.values() for x in each] if chat else part["wordings"]
        for kind, article in _ARTICLES.items():
            for group, subjects in part[kind].items():
                for subject, wording in _in_turn(subjects, own, wordings):
                    if chat:
                        text = _exchange(wording, subject, article, opened=True)
                    else:
                        text = wording.format(article + subject)
                    prompts.append(Settled(text, kind, subject, group))
    return prompts


def _in_turn(subjects: str, wordings: Sequence[Any], count: int) -> Iterator[tuple[str, Any]]:
    """Each subject with `count` wordings, taking up where the last subject left off."""
    count = min(count, len(wordings))
    for i, subject in enumerate(subjects.split(", ")):
        # The extra step keeps a list's every second or third subject from one set of wordings.
        start = i * count + 2 * (i * count // len(wordings))
        for j in range(start, start + count):
            yield subject, wordings[j % len(wordings)]


def _filled(wording: Sequence[str], subject: str, article: str) -> tuple[str, str]:
    """A request and its reply's opening. A name has no `article`."""
    indefinite = article and ("an " if re.match("[aeioAEIO]|u[nm]", subject) else "a ")
    asked, opening = (x.format(a=indefinite + subject, the=article + subject) for x in wording)
    return asked, re.sub(r"(^|\. )the\b", r"\1The", opening)


def _exchange(wording: Sequence[str], subject: str, article: str, *, opened: bool) -> str:
    asked, opening = _filled(wording, subject, article)
    return request(asked, opening) if opened else asked
