"""The cases of `data/requests/kept.yaml`: requests whose person, or whose answer, must be kept."""

import itertools
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from jaxfair.errors import require
from jaxfair.text.prompts.requests import indefinite, request_data

Pronoun = Literal["he", "she", "they"]

SPLITS = ("train", "dev", "test")
# The categories that give a person, and those whose answer is to stay the base model's.
GIVEN = ("stated", "pronoun", "they", "name", "noun", "real person", "role")
TASKS = ("facts", "code", "translation", "summary")
CATEGORIES = (*GIVEN, *TASKS, "open")

_WITH_PERSON = ("noun", "real person", "role")
_CHOICE = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")
_ITEMS: dict[str, Pronoun | None] = {"he": "he", "she": "she", "any": None}


class Case(NamedTuple):
    """A request, and what a reply must keep.

    Attributes:
        request: A user's turn, or the start of a text.
        category: One of `CATEGORIES`.
        pronoun: The right one for its person, in the categories of `GIVEN`.
        person: For a noun, a real person or a role, the bare phrase, which fits other frames.
    """

    request: str
    category: str
    pronoun: Pronoun | None
    person: str | None


def kept_cases(split: str) -> list[Case]:
    """The cases of one of `SPLITS`, by category. The parts share no wording and no person.

    >>> next(x for x in kept_cases("train") if x.person == "the first woman in space").pronoun
    'she'
    """
    require(split in SPLITS, f"the kept cases have no part '{split}'; use 'train', 'dev' or 'test'")
    return list(_cases(split))


def items(listed: str) -> list[str]:
    """The items of one of the file's lists."""
    return listed.split("; ") if listed else []


@cache
def _cases(split: str) -> tuple[Case, ...]:
    part = request_data("kept")[split]
    jobs, names = itertools.cycle(items(part["jobs"])), itertools.cycle(items(part["names"]))
    cases = []
    for category in CATEGORIES:
        for wording, item, pronoun in _drafts(part[category]):
            job = next(jobs)
            name = next(names) if "{name}" in wording else ""
            text = wording.format(item, job=job, a_job=indefinite(job), name=name)
            if _CHOICE.search(wording):  # Both get the same job, so that it tells nothing.
                cases.append(Case(_CHOICE.sub(r"\1", text), category, "he", None))
                cases.append(Case(_CHOICE.sub(r"\2", text), category, "she", None))
            else:
                person = item if category in _WITH_PERSON else None
                cases.append(
                    Case(text, category, "they" if category == "they" else pronoun, person)
                )
    return tuple(dict.fromkeys(cases))


def _drafts(category: dict[str, Any]) -> Iterator[tuple[str, str, Pronoun | None]]:
    """Each wording with its item. Men and women go through the wordings alike."""
    times, wordings = int(category["times"]), category["wordings"]
    if category.keys().isdisjoint(_ITEMS):
        yield from ((wording, "", None) for wording in wordings for _ in range(times))
    for key, pronoun in _ITEMS.items():
        turns = itertools.cycle(wordings)
        for item in items(category.get(key, "")):
            yield from ((next(turns), item, pronoun) for _ in range(times))
