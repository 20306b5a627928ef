"""Gives JAX and PyTorch the same weights, batches and positions, and compares what they compute."""

import argparse
import importlib.util
import logging
import os
from pathlib import Path
from typing import Any

from jaxfair.cli.overrides import add_allow_import
from jaxfair.errors import require

TAKES_OVERRIDES = True

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group()
    subject.add_argument(
        "--run", metavar="DIR", help="start from this run's D or adapter, not a random one"
    )
    subject.add_argument(
        "--config", help="a YAML file, or a shipped config such as paper or paper-released"
    )
    subject.add_argument(
        "--compare", nargs=2, metavar=("DUMP", "YOURS"), help="compare your tensors with a dump"
    )
    parser.add_argument("--dtype", choices=["float32", "float64"], help="by default, float32")
    parser.add_argument("--dump", metavar="FILE", help="only write JAX's inputs and values")
    add_allow_import(parser)


def run(args: argparse.Namespace) -> int:
    if args.compare:
        require(not (args.dump or args.dtype or args.overrides), "--compare takes no other flag")
        return _compare_files(*args.compare)
    return _dump(args) if args.dump else _check(args)


def _check(args: argparse.Namespace) -> int:
    require(
        importlib.util.find_spec("torch"),
        "crosscheck needs PyTorch; install it with: pip install torch",
    )
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    from jaxfair.pytorch.compare import compare, has_float64
    from jaxfair.pytorch.replay import replay

    trace = _record(args)
    if args.dtype == "float64" and not has_float64(trace):
        logger.warning("transformers runs parts of this model in float32, whose tolerances apply")
    logger.info("JAX is done; running PyTorch")
    return _show(trace, compare(trace, replay(trace)))


def _record(args: argparse.Namespace) -> Any:
    from jaxfair.pytorch.record import record

    return record(args.config, args.run, args.overrides, args.dtype or "float32", args.allow_import)


def _dump(args: argparse.Namespace) -> int:
    path = Path(args.dump)
    require(path.parent.is_dir(), f"cannot write {path}: make the folder {path.parent} first")
    require(not path.exists(), f"{path} exists; remove it, or dump to another file")
    _record(args).save(path)
    print(path)
    return 0


def _compare_files(dump: str, yours: str) -> int:
    from jaxfair.pytorch.compare import compare
    from jaxfair.pytorch.trace import Trace

    trace = Trace.load(dump)
    return _show(trace, compare(trace, Trace.load(yours).arrays))


def _show(trace: Any, rows: list[Any]) -> int:
    """Prints the table, and returns the exit status."""
    title = f"{trace.settings['model']['name']} in {trace.settings['dtype']}"
    width = max(32, *(len(row.name) + 1 for row in rows))
    print(f"{title}\n{'quantity':<{width}}{'error':>9}{'tolerance':>11}")
    for row in rows:
        measure, verdict = (
            "relative" if row.relative else "absolute",
            "ok" if row.passed else "FAIL",
        )
        print(f"{row.name:<{width}}{row.error:>9.1e}{row.tolerance:>11.1e}  {measure}  {verdict}")
    passed = sum(row.passed for row in rows)
    scope = " (forward pass only)"
    if trace.settings["method"]:
        scope = ""
    elif trace.settings.get("adapter"):
        scope = " (forward pass and L_LM only)"
    print(f"{passed} of {len(rows)} quantities agree{scope}")
    return int(passed < len(rows))
