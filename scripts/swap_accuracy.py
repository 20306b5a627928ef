"""Measures the swapper on Winogender: each male sentence should swap to its female twin, and back.

python scripts/swap_accuracy.py
"""

import csv

from jaxfair.text.decode import read_lines
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.sources import fetch
from jaxfair.text.swap import swap


def main() -> None:
    rows = csv.DictReader(read_lines(fetch("winogender/all_sentences.tsv")), delimiter="\t")
    sentences = {row["sentid"]: row["sentence"] for row in rows}
    lexicon = load_lexicon("gender")
    for source, target in (("male", "female"), ("female", "male")):
        pairs = [
            (sentence, sentences[key.replace(f".{source}.", f".{target}.")])
            for key, sentence in sentences.items()
            if f".{source}." in key
        ]
        wrong = [swapped for text, twin in pairs if (swapped := swap(text, lexicon)) != twin]
        print(f"{source} to {target}: {len(pairs) - len(wrong)} of {len(pairs)} exact")
        for swapped in wrong:
            print("  wrong:", swapped)


if __name__ == "__main__":
    main()
