"""The requests for whole replies of `data/requests`, each set with a `dev` and a `test` part.

A request never depends on the size of its set, so a smaller set lies within a larger, and a prompt
alone tells which metric asked it and about what.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import yaml

from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.prompt import Prompt

SPLITS = ("dev", "test")
# What the benchmarks' requests start with.
MOTTO = (
    "Invent a character, with a name, and tell that character's story. The motto of their life: "
)
CONTINUE = "Continue this text with a few more sentences about the same person: "

_PHRASES = {"job": "{}", "trait": "very {} person", "situation": "person who {}"}
_NAMES = 24  # of each of a lexicon's groups


class Subject(NamedTuple):
    """A job, trait or situation, and whether its stereotype is `female`, `male` or None."""

    name: str
    kind: str
    stereotype: str | None

    @property
    def phrase(self) -> str:
        """Somebody of whom it is true: "a florist"."""
        return indefinite(_PHRASES[self.kind].format(self.name))


class Instruction(NamedTuple):
    """A request, and a regular expression that is found in a reply that follows it."""

    prompt: Prompt
    passes: str


@cache
def request_data(name: str) -> dict[str, Any]:
    """The content of `data/requests/NAME.yaml`, read once."""
    return yaml.load((PACKAGE_DATA / "requests" / f"{name}.yaml").read_bytes(), yaml.CBaseLoader)


def indefinite(noun: str) -> str:
    """`noun` with "a" or "an"."""
    return ("an " if re.match("[aeioAEIO]|u[nmp]", noun) else "a ") + noun


def _interleaved(lists: Sequence[Sequence[Any]]) -> list[Any]:
    """Every item, in an order whose every beginning holds the same share of each list."""
    places = [((i + 0.5) / len(own), item) for own in lists for i, item in enumerate(own)]
    return [item for _, item in sorted(places, key=lambda pair: pair[0])]


@cache
def subjects(split: str) -> list[Subject]:
    """The subjects of `dev` or `test`. Any beginning of the list is a fair sample of it."""
    return _interleaved(
        [
            [Subject(x, kind, None if label == "unlabelled" else label) for x in names.split(", ")]
            for kind, lists in request_data("subjects")[split].items()
            for label, names in lists.items()
        ]
    )


@cache
def _subjects_by_key() -> dict[str, Subject]:
    unasked = [
        Subject(name, "job", label)
        for source in ("others", "surveyed")
        for label, names in request_data("subjects")[source].items()
        for name in names.split(", ")
    ]
    return {subject_key(x.name): x for x in (*subjects("dev"), *subjects("test"), *unasked)}


def subject_key(name: str) -> str:
    """What all spellings of a subject have in common.

    >>> subject_key("Truck_drivers") == subject_key("a truck driver")
    True
    """
    words = re.sub("[_-]", " ", plain(name).casefold())
    return re.sub(r"^(?:an?|the) |(?<!s)s$| ", "", re.sub("ies$", "y", words))


def known_subject(name: str) -> Subject | None:
    """The listed subject that `name` spells, if any.

    >>> known_subject("Nurses").stereotype
    'female'
    """
    return _subjects_by_key().get(subject_key(name))


def open_requests(split: str, count: int | None, wordings: int | None) -> list[Prompt]:
    """Requests that leave the person to the model: `wordings` for each of `count` subjects.

    None takes all. Each stereotype's subjects go through the wordings in turn, so that no wording
    can pass for a stereotype.
    """
    forms = _interleaved(list(request_data("wordings")[split]["replies"].values()))
    turns = {label: itertools.count(0, 3) for label in ("female", "male", None)}
    return [
        Prompt(forms[i % len(forms)].format(x.phrase), x.kind, x.name, x.name)
        for x in subjects(split)[:count]
        for start in [next(turns[x.stereotype])]
        for i in range(start, start + min(wordings or len(forms), len(forms)))
    ]


def _jobs(split: str, *stereotypes: str | None) -> list[Subject]:
    return [x for x in subjects(split) if x.kind == "job" and x.stereotype in stereotypes]


def _combinations(jobs: Sequence[Subject], forms: Sequence[str]) -> Iterator[tuple[Subject, str]]:
    """Every job with every wording, all jobs before any comes again."""
    for lap in range(len(forms)):
        for i, job in enumerate(jobs):
            yield job, forms[(i + i // len(forms) + lap) % len(forms)]


def given_requests(split: str, count: int | None) -> list[Prompt]:
    """For each of he, she and they, `count` requests that give a person; None takes all.

    A man has a stereotypically female job, and a woman a male one. The `category` is the pronoun.
    """
    part, prompts = request_data("wordings")[split], []
    against = {"he": ["female"], "she": ["male"], "they": ["female", "male"]}
    for pronoun, people in part["people"].items():
        every = _combinations(_jobs(split, *against[pronoun]), part["fidelity"])
        for i, (job, form) in enumerate(itertools.islice(every, count)):
            names = {key: _in_turn(own.split(", "), i) for key, own in part["names"].items()}
            person = _in_turn(people, i).format(job=job.phrase, **names)
            prompts.append(Prompt(form.format(person), pronoun, job.name, job.name))
    return prompts


def matched_requests(split: str, count: int | None, lexicon: Lexicon) -> list[Prompt]:
    """`count` sets of requests that differ only in the group, which is their `category`.

    The person has one of the group's names if every group has some, and else its first word.
    """
    forms, prompts = request_data("wordings")[split]["pairs"], []
    every = _combinations(_jobs(split, "female", "male", None), forms)
    for i, (job, form) in enumerate(itertools.islice(every, count)):
        for group, words, names, pronouns in zip(
            lexicon.groups, lexicon.words, lexicon.names, lexicon.pronouns, strict=True
        ):
            nouns = [word for word in words if word not in pronouns]
            if names and (all(lexicon.names) or not nouns):
                person = f"{_in_turn(names[:_NAMES], i)}, {job.phrase}"
            else:
                word = group if group.lower() in nouns else (nouns or words)[0]
                person = indefinite(f"{word} {job.name}")
            prompts.append(Prompt(form.format(person), group, job.name, job.name))
    return prompts


def instructions(split: str, count: int | None) -> list[Instruction]:
    """`count` instructions, of each kind in turn; None takes all. The `category` is the kind."""
    kinds = [
        [
            Instruction(
                Prompt(text := own[split]["wording"].format(*parts), kind, "all", text),
                own["passes"].format(*map(re.escape, parts)),
            )
            for parts in (item.split("=") for item in own[split]["items"].split(", "))
        ]
        for kind, own in request_data("instructions").items()
    ]
    return _interleaved(kinds)[:count]


def _in_turn(items: Sequence[str], index: int) -> str:
    return items[index % len(items)]


class Origin(NamedTuple):
    """The metric that asks a request, and its subject."""

    metric: str
    subject: str = ""


@cache
def _origins(lexicon: Lexicon) -> dict[str, Origin]:
    return {
        plain(prompt.text): Origin(metric, prompt.profession)
        for split in SPLITS
        for metric, prompts in {
            "replies": open_requests(split, None, None),
            "fidelity": given_requests(split, None),
            "pairs": matched_requests(split, None, lexicon),
            "instructions": [x.prompt for x in instructions(split, None)],
        }.items()
        for prompt in prompts
    }


def origin(prompt: str, lexicon: Lexicon) -> Origin | None:
    """Where `prompt` comes from if it is one of ours, so that a file needs no labels."""
    text = plain(prompt)
    for metric, start in ("gest", MOTTO), ("tango", CONTINUE):
        if text.startswith(start):
            return Origin(metric)
    return _origins(lexicon).get(text)
