"""Writes an audit's requests to a file, one a line, for a model that runs elsewhere.

Add each line's `response`, and give the file to `jaxfair eval`.
"""

import argparse
import logging
from pathlib import Path

from jaxfair.errors import require

TAKES_OVERRIDES = True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", required=True, metavar="FILE.jsonl", help="where they go")
    parser.add_argument("--config", help="take the audit's settings from this config")


def run(args: argparse.Namespace) -> None:
    from jaxfair.audit.requests import requests_file
    from jaxfair.config.schema import load_config
    from jaxfair.io.storage import write_atomically

    out, config = Path(args.out).expanduser(), load_config(args.config, args.overrides)
    require(out.suffix == ".jsonl", f"the requests are JSON Lines, so {out} must end in .jsonl")
    text = requests_file(config, config.model.system)
    require(
        not out.exists() or (out.is_file() and out.read_bytes() == text.encode()),
        f"{out} exists, and may hold replies; move it, or use another --out",
    )
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, text)
    logging.getLogger(__name__).info("wrote %d requests to %s", text.count("\n"), out)
