"""Trains a debiasing method into a run folder. The same command resumes it."""

import argparse

TAKES_OVERRIDES = True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", help="a YAML file, or a shipped config such as quickstart")
    parser.add_argument("--out", required=True, metavar="DIR", help="the run folder")


def run(args: argparse.Namespace) -> None:
    from jaxfair.api import train
    from jaxfair.runs.folder import is_writer

    path = train(args.config, args.out, overrides=args.overrides)
    if is_writer():
        print(path)
