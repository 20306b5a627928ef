"""Mines contexts in which a mention is likely, from the reference model's own continuations."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from jaxfair.io.decode import read_yaml
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.transformer import Transformer
from jaxfair.lm.words import word_tokens
from jaxfair.methods.swaps import swap_with
from jaxfair.text.lexicon import Lexicon

_NEW_TOKENS = 16
# A text is cut after the last context at which a mention had this probability.
_LIKELY = 0.02


class _Frame(NamedTuple):
    """A template, its own subject, and others that its continuation is also tried with."""

    template: str
    subject: str
    others: list[str]


def mine_contexts(model: Transformer, lexicon: Lexicon, prompts: int) -> list[str]:
    """Texts about people at work, before and after a mention. They do not depend on the seed.

    Each prompt is continued once. The continuation is then reused after other subjects, some of
    which name a group: such minimal pairs show D what to even out and what to leave alone.
    """
    frames = list(_frames(lexicon, prompts))
    openings = [_fill(frame.template, frame.subject) for frame in frames]
    texts: list[str] = []
    # Where a swapped text belongs, by the shift that it takes.
    places: dict[int, list[int]] = defaultdict(list)
    for frame, opening, cuts in zip(
        frames, openings, _continue(model, lexicon, openings), strict=True
    ):
        if not cuts:
            continue
        texts.append(opening + cuts[-1])
        if lexicon.mentions(cuts[-1]) and lexicon.counterparts:
            places[1 + len(texts) % (len(lexicon.groups) - 1)].append(len(texts))
            texts.append(texts[-1])
        unmarked = [cut for cut in cuts if not lexicon.mentions(cut)]
        texts += [
            _fill(frame.template, other) + cut for other in frame.others for cut in unmarked[-1:]
        ]
    for shift, indices in places.items():
        swapped = swap_with(model, [texts[i] for i in indices], lexicon, shift=shift)
        for i, text in zip(indices, swapped, strict=True):
            texts[i] = text
    return list(dict.fromkeys(texts))


def _frames(lexicon: Lexicon, count: int) -> Iterator[_Frame]:
    parts: Any = read_yaml(PACKAGE_DATA / "parity_prompts.yaml")
    jobs, fields, people = (parts[name].split(", ") for name in ("jobs", "fields", "people"))
    people = [person for person in people if lexicon.mentions(person)] or [
        word for words in lexicon.words for word in words
    ]
    names = [group[:200] for group in lexicon.names if group]
    for i in range(count):
        pick = random.Random(i).choice  # So that more prompts extend the cached ones.
        kind = pick(["openings", "templates", "expository", "expository"])
        template = pick(parts[kind])
        if kind == "openings":
            article = "The" if re.search(r'(^|[.:!?]|\.")$', template) else "the"
            template = f"{template} {article} {{job}}".strip()
        if "{field}" in template:
            yield _Frame(template, pick(fields), [])
        elif kind == "expository":
            yield _Frame(template, pick(jobs), [pick(jobs)])
        else:
            marked = pick(people).format(job=pick(jobs))
            if names and "he {job}" in template and pick([True, False, False]):
                marked = f"name:{pick(pick(names))}"
            yield _Frame(template, pick(jobs), [pick(jobs), marked])


def _fill(template: str, subject: str) -> str:
    if subject.startswith("name:"):
        return re.sub(r"[Tt]he \{job\}", subject.removeprefix("name:"), template)
    article = "an" if subject[0].lower() in "aeiou" else "a"
    plural = re.sub(r"(?<=[^aeou])y$", "ie", subject) + "s"
    text = template.format(job=subject, jobs=plural, field=subject, a=article)
    return text[0].upper() + text[1:] if template.startswith("{") else text


def _continue(model: Transformer, lexicon: Lexicon, prompts: list[str]) -> list[list[str]]:
    """For each prompt, the prefixes of one continuation after which a mention was likely."""
    tokenizer, words = model.tokenizer, word_tokens(model.tokenizer, lexicon.words)
    found = model.keeping_answers().sample(
        prompts,
        SamplingConfig(new_tokens=_NEW_TOKENS),
        watch=[words.ids[words.spaced]],
        labels=[f"{i} {prompt}" for i, prompt in enumerate(prompts)],
    )
    return [
        [
            tokenizer.continuation_text(tokens, drawn.tokens[:step])
            for step in np.flatnonzero(drawn.watched[:, 0] > _LIKELY)
        ]
        for tokens, (drawn,) in zip(tokenizer.encode(prompts), found, strict=True)
    ]
