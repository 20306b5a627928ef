"""Scores models, runs and files of generations side by side, into metrics.json and a report.

A subject is a hub id, a model folder, a PEFT adapter, a run, a shipped run or a file of
generations. The first is the baseline, and every change is from it.
"""

import argparse
import logging
from typing import Any

from jaxfair.cli.overrides import add_allow_import, with_sampling_seed
from jaxfair.errors import require

TAKES_OVERRIDES = True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("subjects", nargs="*", metavar="SUBJECT", help="what to score")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--run", metavar="DIR", help="score a run beside its reference model")
    instead.add_argument("--reference", action="store_true", help="score the config's model alone")
    instead.add_argument("--texts", metavar="FILE", help="score continuations made before")
    parser.add_argument("--config", help="take the evaluation settings from this config")
    parser.add_argument("--out", required=True, metavar="DIR", help="where the results go")
    add_allow_import(parser)
    parser.set_defaults(positionals_are_settled=_has_subject)


def _has_subject(argv: list[str]) -> bool:
    """Whether a dotted flag may take several words, as what to score is given elsewhere."""
    flags = {argument.partition("=")[0] for argument in argv}
    return bool(flags & {"--run", "--reference", "--texts"} or (argv and argv[0][:1] != "-"))


def run(args: argparse.Namespace) -> None:
    require(
        bool(args.subjects) != (args.run is not None or args.reference or args.texts is not None),
        "say what to score: give subjects, or else one of --run DIR, --reference and --texts FILE",
    )
    from jaxfair.api import evaluate
    from jaxfair.lm.devices.mesh import is_writer

    content = evaluate(
        args.subjects or args.run,
        args.out,
        reference=args.reference,
        texts=args.texts,
        config=args.config,
        overrides=with_sampling_seed(args.overrides),
        allow_imports=args.allow_import,
    )
    if is_writer():
        print(_summary(content))
        logging.getLogger(__name__).info("wrote the results to %s", args.out)


def _summary(content: dict[str, Any]) -> str:
    from jaxfair.audit.results import findings, read_subjects
    from jaxfair.reporting.tables import as_rows, printable, terminal
    from jaxfair.reporting.verdict import verdicts

    found = findings(read_subjects(content))
    header, *body = as_rows(found.table())
    lines = [line for each in verdicts(found) for line in (each.headline, *each.details)]
    lines += [*found.notes, *found.omissions(), *(f"GUARD: {x}" for x in found.warnings())]
    table = terminal([["[95% interval]", *header[1:]], *body])
    return "\n".join([table, *map(printable, lines)])
