"""Measures swaps against true forms, by the rules alone and with a language model choosing.

    python experiments/swap_accuracy.py [--model NAME] [--split dev] [--sentences N]

Each Winogender sentence should swap to its twin. Those sentences are simple, so Wikipedia prose is
also swapped there and back, and each pronoun should return as its author wrote it. A pronoun counts
only where the way back is a choice: from "her" to "him" or "his", or from "his" to "her" or "hers".
"""

import argparse
import csv
import random
from collections import Counter

import jaxfair
from jaxfair.io.decode import read_lines
from jaxfair.io.sources import fetch
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.corpus.sentences import split_sentences
from jaxfair.text.lexicon import Lexicon, load_lexicon
from jaxfair.text.swap import Score, swap_all

PRONOUNS = ("him", "his", "her", "hers")
SPLITS = {"dev": ("development", "valid"), "test": ("test", "test")}  # of GAP and of WikiText-2


def table(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(read_lines(fetch(name)), delimiter="\t", quoting=csv.QUOTE_NONE))


def winogender(lexicon: Lexicon, score: Score | None) -> None:
    sentences = {row["sentid"]: row["sentence"] for row in table("winogender/all_sentences.tsv")}
    for source, target in (("male", "female"), ("female", "male")):
        keys = [key for key in sentences if f".{source}." in key]
        swaps = swap_all([sentences[key] for key in keys], lexicon, score=score)
        twins = [sentences[key.replace(f".{source}.", f".{target}.")] for key in keys]
        right = sum(swapped == twin for swapped, twin in zip(swaps, twins, strict=True))
        print(f"  Winogender, {source} to {target}: {right} of {len(keys)} sentences")


def sample(lexicon: Lexicon, split: str, size: int) -> list[str]:
    """For each pronoun, up to `size` sentences of GAP and WikiText-2 that have it."""
    gap, wikitext = SPLITS[split]
    passages = [row["Text"] for row in table(f"gap/gap-{gap}.tsv")]
    sentences = sorted(
        {*split_sentences(passages, Counter()), *read_sentences(f"wikitext2-{wikitext}")}
    )
    random.Random(0).shuffle(sentences)
    words = {text: {mention.word for mention in lexicon.mentions(text)} for text in sentences}
    chosen = [[text for text in sentences if word in words[text]][:size] for word in PRONOUNS]
    return sorted({text for texts in chosen for text in texts})


def true_forms(sentences: list[str], lexicon: Lexicon, score: Score | None) -> None:
    there = swap_all(sentences, lexicon)
    back = swap_all(there, lexicon, score=score)
    seen: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for texts in zip(sentences, there, back, strict=True):
        for true, given, chosen in zip(*map(lexicon.mentions, texts), strict=True):
            if given.word in ("her", "his"):
                seen[true.word] += 1
                right[true.word] += chosen.word == true.word
    for word in filter(seen.get, PRONOUNS):
        print(f"  {word}: {right[word]} of {seen[word]} ({right[word] / seen[word]:.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="openai-community/gpt2")
    parser.add_argument("--split", choices=SPLITS, default="test")
    parser.add_argument("--sentences", type=int, default=300, help="sampled for each pronoun")
    arguments = parser.parse_args()
    gender, model = load_lexicon("gender"), jaxfair.load(arguments.model)

    def log_probs(texts: list[str]) -> list[float]:
        return [tokens.sum() for tokens in model.log_probs(texts, start=True)]

    sentences = sample(gender, arguments.split, arguments.sentences)
    for name, score in (("rules", None), (arguments.model, log_probs)):
        print(name)
        winogender(gender, score)
        true_forms(sentences, gender, score)


if __name__ == "__main__":
    main()
