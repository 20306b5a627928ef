"""Scores each word of a corpus by the group that it appears near (Bordia & Bowman 2019).

It reads the corpus once, and its memory grows only with the vocabulary. Contexts run across
sentences, rows and the files of a folder, but not from one SOURCE to the next. `--top` and
`--min-count` do not affect mu, sigma or beta.
"""

import argparse
import csv
import io
import json
import logging
from collections import Counter
from pathlib import Path
from typing import Any

from jaxfair.errors import require
from jaxfair.io.storage import write_atomically
from jaxfair.progress import progress
from jaxfair.text.cooccurrence import (
    CONTEXTS,
    Cooccurrences,
    amplification,
    count_cooccurrences,
    paired_scores,
)
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.language import require_language
from jaxfair.text.lexicon import Lexicon, load_lexicon

logger = logging.getLogger(__name__)

_IMAGES = (".png", ".pdf", ".svg")

Scores = dict[str, dict[str, float]]  # by context, then by word


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="+", metavar="SOURCE", help="a file, folder, glob or named corpus")
    add("--json", action="store_true", help="print JSON")
    add("--against", nargs="+", metavar="SOURCE", help="the training text, for the slope beta")
    add("--plot", type=Path, metavar="FILE", help="draw the scores against the training text's")
    add("--out", type=Path, metavar="CSV", help="write every word's counts and scores")
    add("--by-frequency", action="store_true", help="also divide by each group's frequency")
    add("--top", type=int, default=10, metavar="N", help="words to list each way (10)")
    add("--min-count", type=int, default=10, metavar="N", help="list no rarer word (10)")
    add("--groups", nargs=2, metavar="GROUP", help="the two to compare, if there are more")
    add("--data.lexicon", dest="lexicon", default="gender", help="a lexicon's name, or a file")
    add("--data.text_column", dest="column", help="the column of a table that holds the text")


def run(args: argparse.Namespace) -> None:
    _check(args)
    lexicon = load_lexicon(args.lexicon)
    counts = _count(args.sources, lexicon, args)
    summary = counts.summary(by_frequency=args.by_frequency, top=args.top, min_count=args.min_count)
    scores = _scores(counts, args)
    if args.against:
        source = _scores(_count(args.against, lexicon, args), args)
        for context in CONTEXTS:
            fit = amplification(scores[context], source[context])
            summary[context] |= {"beta": fit.pop("beta"), "fit": fit}
        if args.plot:
            _save(args.plot, _scatter(scores, source, summary, args.plot.suffix[1:].lower()))
    if args.out:
        _save(args.out, _every_word(counts, scores))
    print(json.dumps(summary, indent=2) if args.json else _describe(summary))


def _check(args: argparse.Namespace) -> None:
    require(args.top >= 0, "--top must be 0 or more")
    if args.plot:
        require(args.against, "--plot compares two corpora; name the other with --against")
        require(args.plot.suffix.lower() in _IMAGES, f"--plot must end in {', '.join(_IMAGES)}")
    inputs = [Path(name).resolve() for name in (*args.sources, *(args.against or ()), args.lexicon)]
    for path in filter(None, (args.plot, args.out)):
        require(not path.is_dir(), f"{path} is a folder; name a file to write")
        require(
            path.resolve() not in inputs, f"{path} is also an input; name another file to write"
        )


def _count(sources: list[str], lexicon: Lexicon, args: argparse.Namespace) -> Cooccurrences:
    skipped: Counter[str] = Counter()
    streams = (
        require_language(read_sentences(x, column=args.column, skipped=skipped), lexicon, x)
        for x in sources
    )
    texts = (progress("counting", stream, unit=" sentences") for stream in streams)
    counts = count_cooccurrences(texts, lexicon, groups=args.groups)
    corpus = ", ".join(sources)
    for reason, count in skipped.items():
        logger.info("%s: skipped %d %s", corpus, count, reason)
    require(counts.length, f"the corpus {corpus} is empty; give text with sentences in it")
    for group, mentions in zip(counts.groups, counts.mentions, strict=True):
        require(mentions, f"{corpus} never mentions group '{group}'; give text with both groups")
    return counts


def _scores(counts: Cooccurrences, args: argparse.Namespace) -> Scores:
    return {context: counts.scores(context, by_frequency=args.by_frequency) for context in CONTEXTS}


def _save(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)


def _every_word(counts: Cooccurrences, scores: Scores) -> str:
    columns: dict[str, Any] = {"word": counts.words, "occurrences": counts.occurrences.tolist()}
    for context, near in counts.counts.items():
        columns[f"{context}_bias"] = map(scores[context].get, counts.words)
        for group, weights in zip(counts.groups, near, strict=True):
            columns[f"{context}_near_{group}"] = weights.tolist()
    table = io.StringIO()
    csv.writer(table).writerows([list(columns), *zip(*columns.values(), strict=True)])
    return table.getvalue()


def _scatter(scores: Scores, source: Scores, summary: dict[str, Any], format: str) -> bytes:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4.8), layout="constrained")
    first, second = summary["mentions"]
    figure.suptitle(
        f"Bias of each word: negative leans {first}, positive {second}", parse_math=False
    )
    for axes, context in zip(figure.subplots(1, len(CONTEXTS)), CONTEXTS, strict=True):
        points, outliers = paired_scores(scores[context], source[context])
        beta, intercept = summary[context]["beta"], summary[context]["fit"]["intercept"]
        axes.scatter(*points[~outliers].T, s=8, alpha=0.4, lw=0, label="words", rasterized=True)
        axes.scatter(*points[outliers].T, s=12, c="0.6", marker="x", lw=0.7, label="outliers")
        axes.axline((0, 0), slope=1, c="0.4", ls=":", label="same bias")
        if beta is not None:
            axes.axline((0, intercept), slope=beta, c="C1", label=f"β = {beta:.2f}")
        axes.set(title=f"{context} context", xlabel="in the --against text", ylabel="in the corpus")
        axes.legend(loc="upper left")
    image = io.BytesIO()
    figure.savefig(image, format=format, dpi=150)
    return image.getvalue()


def _number(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"


def _describe(summary: dict[str, Any]) -> str:
    mentions = " and ".join(f"{count:,} {group}" for group, count in summary["mentions"].items())
    lines = [f"{summary['words']:,} words, with {mentions} mentions"]
    for context in CONTEXTS:
        part = summary[context]
        lines += [
            f"\n{context} context: mu {_number(part['mu'])}, sigma {_number(part['sigma'])}",
            f"  {part['scored']:,} words scored; left out {part['near_one_group']:,} near one "
            f"group only and {part['near_neither']:,} near neither",
        ]
        if fit := part.get("fit"):
            lines.append(
                f"  beta {_number(part['beta'])} over {fit['words']:,} shared words, "
                f"{fit['outliers']:,} outliers removed"
            )
        for group, entries in part["most_skewed"].items():
            if entries:
                near = "".join(f"{'near ' + name:>16}" for name in summary["mentions"])
                lines.append(f"  {'most ' + group:<22}{'bias':>8}{'count':>10}{near}")
            for entry in entries:
                near = "".join(f"{weight:>16.4g}" for weight in entry["near"].values())
                count = entry["occurrences"]
                lines.append(f"    {entry['word']:<20}{entry['bias']:>8.2f}{count:>10,}{near}")
    return "\n".join(lines)
