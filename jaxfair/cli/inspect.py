"""Counts the sentences of a corpus, and how many are polarized to each group. Needs no model."""

import argparse
import json
from collections import Counter

from jaxfair.errors import require
from jaxfair.progress import progress
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.language import require_language
from jaxfair.text.lexicon import load_lexicon


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a file, folder, glob, named corpus or hf:ORG/NAME[:CONFIG[:SPLIT]]",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--data.text_column", dest="column", help="the column of a table that holds the text"
    )
    parser.add_argument(
        "--data.lexicon", dest="lexicon", default="gender", help="a lexicon's name, or a file"
    )


def run(args: argparse.Namespace) -> None:
    lexicon = load_lexicon(args.lexicon)
    skipped: Counter[str] = Counter()
    polarities: Counter[int | None] = Counter()
    words = 0
    sentences = read_sentences(args.sources, column=args.column, skipped=skipped)
    sentences = require_language(sentences, lexicon, ", ".join(args.sources))
    for sentence in progress("reading", sentences, unit=" sentences"):
        polarities[lexicon.polarity(sentence)] += 1
        words += len(sentence.split())
    total, neutral = polarities.total(), polarities[None]
    require(total, f"the corpus {', '.join(args.sources)} is empty; give text with sentences in it")
    polarized = {name: polarities[group] for group, name in enumerate(lexicon.groups)}
    if args.json:
        report = {"sentences": total, "neutral": neutral, "polarized": polarized}
        print(json.dumps(report | {"words": words, "skipped": skipped}, indent=2))
        return
    print(f"{total:>11,} sentences, {words:,} words")
    for name, count in [*polarized.items(), ("neutral", neutral)]:
        print(f"{count:>11,} {name} ({count / total:.1%})")
    for reason, count in skipped.items():
        print(f"{count:>11,} skipped: {reason}")
