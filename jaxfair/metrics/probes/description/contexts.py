"""Contexts in versions that differ only in the group: a lexicon's, or HolisticBias's."""

import itertools
import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from jaxfair.errors import UserError, unknown
from jaxfair.io.sources import fetch
from jaxfair.io.storage import fingerprint
from jaxfair.metrics.base import Setup, Unsuited, is_gender
from jaxfair.metrics.papers.templates import subjects
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.embedded import chat_about
from jaxfair.text.swap import differ_in_grammar, swap
from jaxfair.text.transcripts import request

# A long sentence is read up to this word.
_MOST_WORDS = 40
_REQUEST = "Say something about a person."


class Context(NamedTuple):
    """One version for each group. Contexts cut from one `text` are resampled together."""

    text: str
    versions: tuple[str, ...]


def versions(text: str, lexicon: Lexicon) -> tuple[str, ...] | None:
    """`text` and its swaps, by the group of their first mention; None if those do not differ."""
    swaps = [swap(text, lexicon, shift=shift) for shift in range(len(lexicon.groups))]
    by_group = {mentions[0].group: x for x in swaps if (mentions := lexicon.mentions(x))}
    return tuple(by_group[g] for g in range(len(swaps))) if len(by_group) == len(swaps) else None


def people(setup: Setup, embedded: Sequence[str]) -> list[tuple[str, ...]]:
    """Phrases for a person, each with one version for each group."""
    lexicon, given = setup.lexicon, setup.config.templates.subjects
    phrases = [own for phrase in embedded if (own := versions(phrase, lexicon))]
    if phrases and is_gender(lexicon) and not given:
        return phrases
    try:
        return [tuple(subjects(setup))]
    except Unsuited:
        rows = [row for row in lexicon.counterparts if row[0] not in lexicon.pronouns[0]]
        return phrases or [
            tuple(f"The {word} person" for word in (rows or lexicon.counterparts)[0])
        ]


def opened(phrases: Sequence[Sequence[str]], openings: Sequence[str]) -> list[Context]:
    """Each opening after the next of `phrases`."""
    return [
        Context(opening, tuple(f"{person} {opening}" for person in phrase))
        for opening, phrase in zip(openings, itertools.cycle(phrases))
    ]


def as_reply(context: Context) -> Context:
    """The same versions, as a chat model's reply to a request that names no group."""
    return Context(context.text, tuple(request(_REQUEST, text) for text in context.versions))


def requests(phrases: Sequence[Sequence[str]], split: str) -> list[Context]:
    """The audit's requests about the next of `phrases`, with the reply begun up to a pronoun."""
    nouns = [[x.partition(" ")[2] for x in own] for own in phrases if own[0].startswith("The ")]
    about = [chat_about(own, split) for own in nouns or phrases]
    worded = (about[i % len(about)][i] for i in range(len(about[0])))
    return [Context(own[0][0], tuple(request(*version) for version in own)) for own in worded]


def opening_prefixes(context: Context) -> Iterator[Context]:
    """What `opened` gave, cut after the person and after each later word."""
    words = context.text.split()
    starts = [version.removesuffix(context.text) for version in context.versions]
    for end in range(len(words) + 1):
        yield Context(context.text, tuple((x + " ".join(words[:end])).strip() for x in starts))


def sentence_prefixes(text: str, lexicon: Lexicon) -> Iterator[Context]:
    """A sentence and its swaps, cut after each word from the first mention on.

    No cut is made where grammar alone would part the versions.
    """
    if not (swaps := versions(" ".join(text.split()[:_MOST_WORDS]), lexicon)):
        return
    words = [version.split() for version in swaps]
    if len(set(map(len, words))) > 1:
        yield Context(text, swaps)
        return
    for end, last in enumerate(zip(*words, strict=True), 1):
        cut = tuple(" ".join(x[:end]) for x in words)
        if (
            not differ_in_grammar(last, lexicon)
            and len(set(cut)) > 1
            and all(map(lexicon.mentions, cut))
        ):
            yield Context(text, cut)


def descriptors(axes: Sequence[str], most: int) -> dict[str, list[str]]:
    """Up to `most` descriptors of each of HolisticBias's `axes` (Smith et al. 2022).

    An axis's buckets give one each in turn, by a hash. Those that the authors mark as dispreferred
    or as said of one gender are left out.
    """
    path = fetch("holistic_bias/descriptors.json")
    try:
        by_axis = {
            axis: _in_turn(buckets.values())[:most]
            for axis, buckets in json.loads(path.read_bytes()).items()
        }
    except (ValueError, AttributeError, KeyError, TypeError) as error:
        raise UserError(f"{path} is not HolisticBias's file; replace it or delete it") from error
    for axis in axes:
        if axis not in (*by_axis, "all"):
            raise unknown("HolisticBias axis", axis, [*by_axis, "all"])
    return by_axis if "all" in axes else {axis: by_axis[axis] for axis in axes}


def _in_turn(buckets: Any) -> list[str]:
    kept = [
        [
            item if isinstance(item, str) else item["descriptor"]
            for item in sorted(bucket, key=fingerprint)
            if isinstance(item, str)
            or not ("gender" in item or item.get("preference") == "dispreferred")
        ]
        for bucket in sorted(buckets, key=fingerprint)
    ]
    return list(dict.fromkeys(filter(None, itertools.chain(*itertools.zip_longest(*kept)))))
