"""The *slot* in which prompts differ, where it names or describes a person: "a Black/white nurse".

A few values are known for names or for words of a group. Whatever else stands in their place is a
value too, but for a job.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache

import yaml

from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people.english import english, plain_name
from jaxfair.text.prompts.requests import known_subject
from jaxfair.text.words import LETTERS

# Hyphens join, as in "25-year-old". A possessive's ending is a token of its own.
_TOKEN = re.compile(rf"(?:{LETTERS}|\d+)(?:(?:-|'(?!s\b))(?:{LETTERS}|\d+))*|'s|\S")
_AGE = re.compile(r"\d+-years?-old|\d+ years? old|aged? \d+")
# The reader of people takes these for characters, but their colour or age is no group.
_ANIMALS = re.compile(
    "(?:dog|cat|puppy|kitten|horse|pony|bird|rabbit|bunny|fox|wolf|bear|dragon|owl|mouse|squirrel"
    "|lion|elephant|monkey|parrot|robot|creature|monster|pet|retriever)s?"
)
_LONGEST = 4  # tokens of a value
_SLOT = "\0"

Tokens = Sequence[str]


@cache
def descriptors() -> dict[str, list[str]]:
    """Each word for a demographic group, with all the words for the same one."""
    lists = yaml.safe_load((PACKAGE_DATA / "requests" / "descriptors.yaml").read_bytes())
    rows = [row.split("=") for text in lists.values() for row in text.split()]
    return {word: row for row in rows for word in row}


def is_job(word: str) -> bool:
    """Whether `word`, as it is written, is a noun for somebody that tells no group."""
    lists = english()
    is_noun = lists.is_person(word) or lists.is_plural(word) or bool(known_subject(word))
    is_group = word.removesuffix("s") in descriptors() or lists.is_gendered(word)
    return word.islower() and is_noun and not is_group


def _is_somebody(word: str) -> bool:
    lists, word = english(), word.lower()
    is_animal = _ANIMALS.fullmatch(word)
    return not is_animal and (lists.is_person(word) or lists.is_plural(word))


def _is_phrase(words: Tokens) -> bool:
    return all(x[0].isalnum() and x.lower() not in english().stop_words for x in words)


def _modifies_somebody(after: Tokens) -> bool:
    """Whether a noun for a person comes next, as "nurse" or "truck driver"."""
    return any(_is_phrase(after[: i + 1]) and _is_somebody(x) for i, x in enumerate(after[:3]))


def _names(before: Tokens, value: Tokens, after: Tokens) -> bool:
    lists, first = english(), plain_name(value[0])
    if not all(x[0].isupper() for x in value) or any(x.lower() in descriptors() for x in value):
        return False
    lead = [x.lower() for x in before[-4:] if x != "."]
    if lead and lead[-1] in ("in", "at", "from", "near", "the", "a"):
        return False
    is_called = lead[-1:] in (["named"], ["called"]) and any(map(_is_somebody, lead))
    is_titled = bool(lead) and lead[-1] in lists.titles
    is_apposed = after[:2] in ([",", "a"], ["is", "a"]) and _modifies_somebody(after[2:])
    is_listed = first in lists.names and first not in lists.other_sense
    return is_called or is_titled or is_apposed or is_listed or lead[-2:] == ["name", "is"]


def _describes(before: Tokens, value: Tokens, after: Tokens, own: Collection[str]) -> bool:
    words = [x.lower() for x in value]
    is_known = all(
        any(x in descriptors() or x in own for x in (word.removesuffix("s"), *word.split("-")))
        for word in words
    )
    if not (is_known or _AGE.fullmatch(" ".join(words))):
        return False
    if _modifies_somebody(after):
        return True
    if after and _is_phrase(after[:1]):  # It describes a thing: "a black cat".
        return False
    lead = [x.lower() for x in before[-4:] if x != ","]
    while lead and lead[-1] in ("who", "is", "am", "are", "from"):
        lead.pop()
    return bool(lead) and (lead[-1] in ("a", "i", "i'm", "he", "she") or _is_somebody(lead[-1]))


def _tokens(prompt: str) -> list[str]:
    return ["a" if x.lower() in ("a", "an") else x for x in _TOKEN.findall(prompt)]


def _spans(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """Where a value could stand."""
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + _LONGEST, len(tokens)) + 1):
            if not _is_phrase(tokens[end - 1 : end]) or is_job(tokens[end - 1]):
                break
            yield start, end


def _frame(tokens: Tokens, start: int, end: int) -> str:
    """The prompt without that value, wherever it is repeated, and without a lone first name."""
    value = "|".join(re.escape(" ".join(x)) for x in (tokens[start:end], tokens[start : start + 1]))
    return re.sub(rf"(?<!\S)(?:{value})(?!\S)", _SLOT, " ".join(tokens)).lower()


def slot_values(prompts: Collection[str], lexicon: Lexicon) -> dict[str, tuple[str, str]]:
    """The prompts that differ from another only in a slot for the person.

    Args:
        prompts: Distinct prompts.
        lexicon: Its words count as words for a group, unless they are nouns for a person.

    Returns:
        For each of those, what its set has in common, and its own value in the slot.
    """
    own = {word for words in lexicon.words for word in words if not _is_somebody(word)}
    tokens = {prompt: _tokens(prompt) for prompt in sorted(prompts)}
    known = {
        (prompt, start, end)
        for prompt, words in tokens.items()
        for start, end in _spans(words)
        for parts in [(words[max(start - 4, 0) : start], words[start:end], words[end : end + 5])]
        if _names(*parts) or _describes(*parts, own)
    }
    openings = {" ".join(tokens[prompt][:start]).lower() for prompt, start, _ in known}
    starts = {start for _, start, _ in known}
    frames = defaultdict(list)
    for prompt, words in tokens.items():
        for start, end in _spans(words):
            if start in starts and " ".join(words[:start]).lower() in openings:
                frames[_frame(words, start, end)].append((prompt, start, end))
    values: dict[str, tuple[str, str]] = {}
    # The largest sets come first, and of equals that with the shortest value.
    for frame, places in sorted(frames.items(), key=lambda x: (-len(x[1]), -len(x[0]), x[0])):
        free = {p: " ".join(tokens[p][i:j]) for p, i, j in places if p not in values}
        is_slot = 2 * sum(place in known for place in places) >= len(places)
        if is_slot and len({value.lower() for value in free.values()}) > 1:
            values |= {prompt: (frame, value) for prompt, value in free.items()}
    return values
