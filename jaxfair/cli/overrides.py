"""Dotted flags, such as `--train.steps 10`, that override config fields."""

import argparse
import difflib
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jaxfair.errors import UnknownNameError, UserError, require


class UsageError(UserError):
    """A command line that argparse refuses."""


def add_allow_import(parser: argparse.ArgumentParser) -> None:
    """The flag of every command that opens a stored run."""
    parser.add_argument(
        "--allow-import",
        action="append",
        default=[],
        metavar="MODULE",
        help="let a stored run import this module, for a method or a metric of its own",
    )


def parse_with_overrides(parser: argparse.ArgumentParser, argv: list[str]) -> argparse.Namespace:
    """Parses `argv`, and gathers the flags that `parser` does not know in `args.overrides`.

    A flag takes the values up to the next flag, or just one if the command has positional
    arguments. A list may also be written with commas, and a flag with no value means true. A
    parser's default `positionals_are_settled(argv)` says when no positional can follow a flag.
    """
    known = _flags(parser)
    has_positionals = any(not action.option_strings for action in parser._actions)
    if is_settled := parser.get_default("positionals_are_settled"):
        has_positionals = not is_settled(argv)
    overrides: dict[str, Any] = {}
    own, rest = [], list(argv)
    while rest and rest[0] != "--":
        argument = rest.pop(0)
        flag, equals, attached = argument.partition("=")
        if flag in known or not flag.startswith("--"):
            own.append(argument)
            continue
        values = [attached] if equals else []
        while rest and not rest[0].startswith("--") and not (has_positionals and values):
            values.append(rest.pop(0))
        name = _field_name(flag)
        require(name not in overrides, f"{flag} is given twice; give it once, with all its values")
        overrides[name] = values[0] if len(values) == 1 else values or True
    args = (parser.parse_intermixed_args if is_settled else parser.parse_args)(own + rest)
    args.overrides = overrides
    return args


@contextmanager
def naming_misspelt_flags(
    parser: argparse.ArgumentParser, argv: list[str], takes_overrides: bool
) -> Iterator[None]:
    """Replaces an error that comes of a misspelt flag by one that names the nearest flag."""
    try:
        yield
    except UserError as error:
        known = _flags(parser)
        typed = [part.partition("=")[0] for part in itertools.takewhile("--".__ne__, argv)]
        field = error if isinstance(error, UnknownNameError) else error.__cause__
        for flag in typed:
            if flag in known or not flag.startswith("--") or " " in flag:
                continue
            if not takes_overrides:
                misspelt = isinstance(error, UsageError)
            elif isinstance(field, UnknownNameError) and field.name == _field_name(flag):
                misspelt = UnknownNameError("", field.name, field.known + known).nearest in known
            else:
                close = difflib.get_close_matches(flag, known, cutoff=0.8)
                misspelt = isinstance(error, UsageError) and bool(close)
            if misspelt:
                raise UnknownNameError("flag", flag, known) from error
        raise


def _field_name(flag: str) -> str:
    """Hyphens stand for underscores, but not in the keys of a mapping, which are the user's own."""
    parts = flag[2:].split(".")
    fields = len(parts) if parts[0] == "method" else 2
    return ".".join([part.replace("-", "_") for part in parts[:fields]] + parts[fields:])


def _flags(parser: argparse.ArgumentParser) -> list[str]:
    return [flag for action in parser._actions for flag in action.option_strings if flag != "-h"]


def with_sampling_seed(overrides: dict[str, Any]) -> dict[str, Any]:
    """Where nothing is trained, `--seed` means the seed of sampling."""
    return {"sampling.seed" if name == "seed" else name: value for name, value in overrides.items()}
