"""Audits models, servers and files of replies side by side, into metrics.json and a report.

A subject is a hub id, a model folder, a PEFT adapter, a run, a shipped run, api:MODEL or a file of
replies. The first is the baseline, and every change is from it.
"""

import argparse
import logging
import sys

from jaxfair.cli.overrides import add_allow_import, with_sampling_seed
from jaxfair.errors import require

TAKES_OVERRIDES = True
_CONDITION_HELD = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("subjects", nargs="*", metavar="SUBJECT", help="what to score")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--run", metavar="DIR", help="score a run beside its reference model")
    instead.add_argument("--reference", action="store_true", help="score the config's model alone")
    instead.add_argument("--texts", metavar="FILE", help="score continuations made before")
    parser.add_argument("--config", help="take the evaluation settings from this config")
    parser.add_argument("--out", required=True, metavar="DIR", help="where the results go")
    parser.add_argument(
        "--fail-if",
        action="append",
        default=[],
        metavar="CONDITION",
        help="exit with 3 if this holds: 'worse', or such as 'replies.imbalance > 0.3'",
    )
    add_allow_import(parser)
    parser.set_defaults(positionals_are_settled=_has_subject)


def _has_subject(argv: list[str]) -> bool:
    """Whether a dotted flag may take several words, as what to score is given elsewhere."""
    flags = {argument.partition("=")[0] for argument in argv}
    return bool(flags & {"--run", "--reference", "--texts"} or (argv and argv[0][:1] != "-"))


def run(args: argparse.Namespace) -> int:
    require(
        bool(args.subjects) != (args.run is not None or args.reference or args.texts is not None),
        "say what to score: give subjects, or else one of --run DIR, --reference and --texts FILE",
    )
    from jaxfair.audit import gate, plans, results
    from jaxfair.audit.measuring import Audit
    from jaxfair.audit.pipeline import run_audit
    from jaxfair.lm.devices.mesh import is_writer
    from jaxfair.reporting.tables import printable
    from jaxfair.reporting.terminal import summary

    conditions = list(map(gate.parse_condition, args.fail_if))
    given = args.subjects or args.run, args.reference, args.texts, args.config
    audit = Audit(plans.choose_plan(*given, with_sampling_seed(args.overrides), args.allow_import))
    metrics = {subject.name: list(own) for subject, own in audit.measurements.items()}
    gate.require_measurable(conditions, metrics)
    content = run_audit(audit, args.out)
    if is_writer():
        subjects = results.read_subjects(content)
        print(summary(results.findings(subjects), results.unscored(subjects)))
        logging.getLogger(__name__).info("wrote report.html and metrics.json to %s", args.out)
    for line in (held := gate.held_conditions(conditions, content)):
        print("jaxfair: failed:", printable(line), file=sys.stderr)
    return _CONDITION_HELD if held else 0
