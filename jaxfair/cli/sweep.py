"""Trains every run of a sweep file, scores them together, and compares them.

Run it again to continue: finished runs are skipped. Dotted flags apply to every run, and
--seeds 0 1 2 replaces the file's seeds.
"""

import argparse
import logging

TAKES_OVERRIDES = True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", required=True, help="a sweep file, or a shipped sweep's name")
    parser.add_argument("--out", required=True, metavar="DIR", help="gets a folder for each run")
    parser.add_argument("--list", action="store_true", help="only print the names of the runs")


def run(args: argparse.Namespace) -> None:
    from jaxfair.runs.folder import is_writer
    from jaxfair.studies.sweep import load_subjects, load_sweep, run_sweep

    configs = load_sweep(args.config, args.overrides)
    if args.list:
        print(*configs, sep="\n")
        return
    comparison = run_sweep(configs, args.out, load_subjects(args.config))
    if is_writer():
        logging.getLogger(__name__).info("wrote the tables and figures to %s", args.out)
        print(comparison.text(), end="")
