"""Makes one table, and with --out one set of figures, from the results of many evaluations.

Runs that differ only in their seed make one row, with the mean ± the standard deviation.

So does a model that several results hold. Results must agree on the precision, the lexicon, and the
settings and data of every metric that two of them share. Across tokenizers, bits per byte takes the
place of perplexity.

`--out` gets table.md, table.tex (booktabs) and table.csv, and as SVG and PDF each figure that has
data: figure1 (swap KL against perplexity), fairness (F_ngram against perplexity) and figure2
(F_ngram by profession). In CSV, a name that a spreadsheet would take for a formula gets a leading
quote.
"""

import argparse
import logging


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", nargs="+", metavar="DIR", help="the --out of an eval or a sweep")
    parser.add_argument(
        "--format",
        choices=["terminal", "markdown", "latex", "csv"],
        default="terminal",
        help="how the table is printed",
    )
    parser.add_argument("--out", metavar="DIR", help="also write every format and the figures here")


def run(args: argparse.Namespace) -> None:
    from jaxfair.runs.folder import absolute
    from jaxfair.studies.compare import Comparison

    comparison = Comparison(args.folders)
    for label in comparison.incomparable:
        logging.getLogger(__name__).warning(
            "%s is left out: it does not compare these models", label
        )
    if args.out:
        names = comparison.write(absolute(args.out))
        logging.getLogger(__name__).info("wrote %s to %s", ", ".join(names), args.out)
    print(comparison.text(args.format), end="")
