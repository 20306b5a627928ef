"""The corpora that can be given by name, and what each needs before it reads as prose."""

import hashlib
import itertools
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from jaxfair.io.chat import Turn
from jaxfair.io.decode import read_lines
from jaxfair.io.sources import fetch
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.text.corpus.sentences import ends_sentence, split_sentences

# Names of a single text file, with a paragraph or a sentence on each line.
TEXTS: dict[str, Callable[[], Path]] = {
    "embedded": lambda: PACKAGE_DATA / "corpus.txt",
    "embedded-heldout": lambda: PACKAGE_DATA / "heldout.txt",
    "wikitext2-valid": lambda: fetch("wikitext2/wiki.valid.raw"),
    "wikitext2-test": lambda: fetch("wikitext2/wiki.test.raw"),
    "wikitext2-train-tokens": lambda: fetch("wikitext2/wiki.train.tokens"),
    "wikitext2-valid-tokens": lambda: fetch("wikitext2/wiki.valid.tokens"),
    "wikitext2-test-tokens": lambda: fetch("wikitext2/wiki.test.tokens"),
}

# The files of Liang et al. (2021), and the table headers left in them.
_LM_BIAS = (
    "reddit",
    "sst",
    "meld",
    "yelp_review_1mb",
    "male_sentences_clip",
    "female_sentences_clip",
    "neut_sentences",
)
_LM_BIAS_HEADERS = ("title", "sentence_index\tsentence")


def _lines(name: str, headers: int = 0) -> Iterator[str]:
    return filter(None, itertools.islice(read_lines(fetch(name)), headers, None))


def _lm_bias() -> Iterator[str]:
    for name in _LM_BIAS:
        for line in _lines(f"lm_bias/{name}.txt"):
            if line not in _LM_BIAS_HEADERS:
                yield re.sub(r"^\d+\t", "", line)  # SST's row numbers, also in the clips


def _wikisplit() -> Iterator[str]:
    for part in ("tune", "validation", "test"):
        for line in _lines(f"wikisplit/{part}.tsv"):
            pair = line.split("\t")[-1]  # The first column says the same in one sentence.
            yield from pair.replace("'' ''", "''").split(" <::::> ")


def _gap() -> Iterator[str]:
    for part in ("development", "validation", "test"):
        for line in _lines(f"gap/gap-{part}.tsv", headers=1):
            yield from line.split("\t")[1:2]


def _wikinews() -> Iterator[str]:
    for line in _lines("wikinews/wikinews.jsonl"):
        yield from json.loads(line)["text"].splitlines()


def _dolly(part: str) -> Iterator[list[Turn]]:
    """A twentieth of its instructions is `dolly-valid`, and another `dolly-test`, by their hash."""
    for row in map(json.loads, _lines("chat/dolly_15k.jsonl")):
        place = int.from_bytes(hashlib.sha256(row["instruction"].encode()).digest()) % 20
        if part == {0: "dolly-valid", 1: "dolly-test"}.get(place, "dolly"):
            asked = "\n\n".join(filter(None, [row["instruction"], row["context"]]))
            yield [Turn("user", asked), Turn("assistant", row["response"])]


def _said(name: str) -> Iterator[str]:
    return (x for turns in CONVERSATIONS[name]() for turn in turns for x in turn.text.splitlines())


# Names of conversations. Without `model.chat`, their turns are read as passages.
CONVERSATIONS = {name: partial(_dolly, name) for name in ("dolly", "dolly-valid", "dolly-test")}
# Names of passages gathered from several files or from a table.
COLLECTIONS: dict[str, Callable[[], Iterator[str]]] = {
    "lm-bias": _lm_bias,
    "wikisplit": _wikisplit,
    "gap": _gap,
    "wikinews": _wikinews,
    **{name: partial(_said, name) for name in CONVERSATIONS},
}
NAMES = (*TEXTS, *COLLECTIONS)


def _clean_lm_bias(sentences: list[str], skipped: Counter[str]) -> Iterator[str]:
    """Its clips were partly cut from its other files, and partly from word-level WikiText."""
    pairs = itertools.pairwise(sorted(set(sentences)))
    seen = {a for a, b in pairs if b.startswith(a) and not ends_sentence(a)}
    for sentence in sentences:
        if "<unk>" in sentence:
            skipped["sentences with <unk>"] += 1
        elif sentence in seen:
            skipped["repeats and clips of another sentence"] += 1
        else:
            seen.add(sentence)
            yield sentence


def named_sentences(name: str, skipped: Counter[str]) -> Iterator[str]:
    """The sentences of the corpus called `name`."""
    passages = read_lines(TEXTS[name]()) if name in TEXTS else COLLECTIONS[name]()
    if name == "embedded":  # A model's samples stay exactly as it wrote them.
        return filter(str.strip, passages)
    sentences = split_sentences(passages, skipped)
    return _clean_lm_bias(list(sentences), skipped) if name == "lm-bias" else sentences
