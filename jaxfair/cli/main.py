"""The `jaxfair` command: finds the subcommand, runs it, and turns mistakes into one line."""

import argparse
import importlib
import itertools
import logging
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from jaxfair.cli.overrides import UsageError, naming_misspelt_flags, parse_with_overrides
from jaxfair.cli.process import (
    close_output,
    keep_compiled_programs,
    leave_torch_unloaded,
    report_stop,
    stopping_on_signals,
)
from jaxfair.errors import UserError, unknown

# Each is a module of this package with `add_arguments(parser)` and `run(args)`. A module that sets
# `TAKES_OVERRIDES` also gets the flags that argparse does not know, as `args.overrides`.
# Its examples are in help.py.
COMMANDS = {
    "train": "train a debiasing method, or resume a run",
    "eval": "audit models, servers and files of replies, side by side",
    "requests": "write an audit's requests to a file, for a model that runs elsewhere",
    "generate": "continue prompts, and show each group's probability",
    "export": "write a run as a Hugging Face model folder",
    "inspect": "count the sentences and polarities of a corpus",
    "corpus-bias": "Bordia & Bowman's co-occurrence scores of a corpus",
    "sample-corpus": "sample a corpus from a model",
    "crosscheck": "compare JAX with PyTorch, quantity by quantity",
    "variance": "measure the bias and variance of the estimators",
    "sweep": "train and score a grid of settings",
    "compare": "one table and one set of figures from many runs",
    "selftest": "check and time jaxfair on this machine's devices",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see '{self.prog} --help')")

    def format_help(self) -> str:
        from jaxfair.cli.help import OVERVIEW, describe

        command = self.prog.partition(" ")[2]
        return f"{super().format_help()}\n{describe(command) if command else OVERVIEW}"


def _overview() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="jaxfair", description="Measure and reduce demographic bias in generated text."
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.add_argument("--debug", action="store_true", help="show the traceback of an error")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _dispatch(argv: list[str], is_own_process: bool) -> int:
    if not argv or argv[0].startswith("-"):
        parser = _overview()
        own = list(itertools.takewhile(lambda part: part.startswith("-"), argv))
        with naming_misspelt_flags(parser, own, takes_overrides=False):
            if not parser.parse_args(own).version:
                parser.error("name a command")
        from importlib.metadata import version

        print(version("jaxfair"))
        return 0
    name, *rest = argv
    if name not in COMMANDS:
        raise unknown("command", name, COMMANDS)
    command = importlib.import_module(f"jaxfair.cli.{name.replace('-', '_')}")
    parser = _Parser(prog=f"jaxfair {name}", description=command.__doc__, allow_abbrev=False)
    parser.add_argument("--debug", action="store_true", help="show the traceback of an error")
    command.add_arguments(parser)
    takes_overrides = getattr(command, "TAKES_OVERRIDES", False)
    with naming_misspelt_flags(parser, rest, takes_overrides):
        if takes_overrides:
            args = parse_with_overrides(parser, rest)
        else:
            args = parser.parse_intermixed_args(rest)
        # A user's module may need torch, and so may a program that calls `main`.
        if is_own_process and name == "generate" and not args.allow_import:
            leave_torch_unloaded()
        keep_compiled_programs()
        return command.run(args) or 0


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return ("warning: " if record.levelno >= logging.WARNING else "") + record.getMessage()


def _log_to_stderr(debug: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    logger = logging.getLogger("jaxfair")
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.INFO)
    if not debug:
        os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
        os.environ.setdefault("HF_HUB_VERBOSITY", "error")
        logging.getLogger("absl").setLevel(logging.CRITICAL)


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command in `argv`, by default this process's, and returns its exit code.

    That is 2 for a mistake in the input, 1 for a failure, and otherwise the command's own.
    """
    is_own_process, argv = argv is None, list(sys.argv[1:] if argv is None else argv)
    debug = "--debug" in argv
    _log_to_stderr(debug)
    try:
        with stopping_on_signals():
            try:
                return _dispatch([arg for arg in argv if arg != "--debug"], is_own_process)
            finally:
                print(end="", flush=True)  # A closed pipe shows here, and not as Python exits.
    except BrokenPipeError:
        return close_output()
    except KeyboardInterrupt as stop:
        return report_stop(stop)
    except (UserError, OSError, FloatingPointError) as error:
        if debug:
            raise
        print("jaxfair: error:", *str(error).split(), file=sys.stderr)
        return 2 if isinstance(error, UserError) else 1
