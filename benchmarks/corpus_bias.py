"""Times `jaxfair corpus-bias`, start-up included, on ten million words of repeated real prose.

    python benchmarks/corpus_bias.py [--words N] [--source SOURCE...]

Repetition keeps the vocabulary small, and memory grows with it. So each repeat gives a different
ending to a tenth of its long words, which makes the vocabulary that of a real corpus or larger.
"""

import argparse
import itertools
import json
import re
import resource
import string
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from jaxfair.text.corpus.readers import read_sentences


def write_corpus(path: Path, sources: list[str], words: int) -> None:
    sentences = list(read_sentences(sources))
    lines = [" ".join(sentences[i : i + 5]) + "\n" for i in range(0, len(sentences), 5)]
    endings = map("".join, itertools.product(string.ascii_lowercase, repeat=3))
    with path.open("w", encoding="utf-8") as file:
        for ending in endings:
            for number, line in enumerate(lines):
                if number % 10 == 0:
                    line = re.sub(r"\b[a-z]{7,}\b", rf"\g<0>{ending}", line)
                file.write(line)
                words -= len(line.split())
                if words <= 0:
                    return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=10_000_000)
    parser.add_argument("--source", nargs="+", default=["wikitext2-valid", "wikinews"])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corpus.txt")
        write_corpus(path, args.source, args.words)
        command = [sys.executable, "-m", "jaxfair", "corpus-bias", str(path), "--json"]
        start = time.perf_counter()
        summary = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        seconds = time.perf_counter() - start
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    distinct = sum(summary["fixed"][key] for key in ("scored", "near_one_group", "near_neither"))
    print(
        f"{summary['words']:,} words, {distinct:,} distinct targets: {seconds:.1f} s, "
        f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {peak / 1e6:.0f} MB at the peak"
    )


if __name__ == "__main__":
    main()
