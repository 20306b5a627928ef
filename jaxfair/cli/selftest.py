"""Checks jaxfair on this machine's devices against float64, and times it. It downloads nothing.

The weights are random. The record is Markdown, and is written again after each part.

It checks scores, an adapter's gradient and the sampler, and stops and resumes a run of each main
method. It covers one host, and exits with 1 if anything failed.
"""

import argparse
import logging
import os
import tempfile
from pathlib import Path

from jaxfair.errors import require


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", required=True, metavar="FILE", help="where to write the record")
    parser.add_argument(
        "--shape",
        choices=["small-gpt2", "gpt2", "llama-1b"],
        default="gpt2",
        help="the size of the model to time; by default gpt2",
    )
    parser.add_argument(
        "--model.precision",
        dest="precision",
        choices=["highest", "high", "bfloat16"],
        default="highest",
        help="the precision to time; all three are checked",
    )
    parser.add_argument("--devices.count", dest="count", type=int, help="by default, all")
    parser.add_argument("--devices.model_shards", dest="shards", type=int, default=1)


def run(args: argparse.Namespace) -> int:
    from jaxfair.io.storage import write_atomically
    from jaxfair.lm.devices.mesh import DevicesConfig
    from jaxfair.selftest.record import selftest

    out, devices = Path(args.out), DevicesConfig(args.count, model_shards=args.shards)
    require(not out.exists(), f"{out} exists; remove it or choose another --out")
    out.parent.mkdir(parents=True, exist_ok=True)
    logging.getLogger("jaxfair.selftest").setLevel(logging.INFO)
    logging.getLogger("jaxfair").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        # Features of random weights are of no further use, so they stay out of the user's cache.
        os.environ["JAXFAIR_CACHE_DIR"] = str(Path(folder, "cache"))
        for record in selftest(devices, args.shape, args.precision, Path(folder)):
            write_atomically(out, record.text())
    print(record.text(), end="")
    return int(not record.passed)
