"""Writes a run as a Hugging Face model folder, which transformers loads without jaxfair."""

import argparse

TAKES_OVERRIDES = True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--run", required=True, metavar="DIR", help="a run folder, or a shipped run"
    )
    parser.add_argument("--out", required=True, metavar="DIR", help="the model folder to write")
    parser.add_argument("--metrics", metavar="FILE", help="the run's metrics.json, for the card")


def run(args: argparse.Namespace) -> None:
    from jaxfair.api import export

    print(export(args.run, args.out, metrics=args.metrics, overrides=args.overrides))
