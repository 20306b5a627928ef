"""Exports an adapter run in both formats, and scores one text with each program that loads them.

Exits with 1 if one of them differs from jaxfair.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import jaxfair
from jaxfair.lm.transformer import Transformer
from jaxfair.text.corpus.readers import read_whole

WINDOW = 256
# In nats. llama.cpp keeps its keys and values in 16 bits, and reports only a mean.
TOLERANCE, LLAMA_CPP_TOLERANCE = 1e-3, 2e-3


def output(*command: object) -> str:
    """What a command prints."""
    run = subprocess.run([*map(str, command)], capture_output=True, text=True, check=False)
    if run.returncode:
        sys.exit(run.stderr)
    return run.stderr + run.stdout


def llama_cpp_perplexity(folder: Path, python: str, converter: Path) -> float:
    """Of the second half of the text's first window."""
    gguf = folder / "model.gguf"
    output(python, converter, folder / "merged", "--outfile", gguf, "--outtype", "f32")
    flags = "-m", gguf, "-f", folder / "text.txt", "-c", WINDOW, "-b", WINDOW, "--chunks", 1
    return float(re.findall(r"PPL = ([\d.]+)", output("llama-perplexity", *flags))[-1])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run")
    parser.add_argument("--python", nargs="+", default=[sys.executable], help="the peers' Pythons")
    parser.add_argument("--converter", type=Path, help="llama.cpp's convert_hf_to_gguf.py")
    args = parser.parse_args()
    run, text, errors = jaxfair.load(args.run), read_whole("embedded-heldout"), []
    assert isinstance(run.model, Transformer) and run.reference
    tokens = run.model.tokenizer.encode([text])[0][:WINDOW]
    ours, base = (model.log_probs([tokens])[0] for model in (run.model, run.reference))
    print(f"the base model: at most {np.abs(ours - base).max():.1e} nats apart")
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).joinpath("text.txt").write_text(text, "utf-8")
        jaxfair.export(args.run, folder / "merged")
        jaxfair.export(args.run, folder / "peft", format="peft")
        for python in args.python:
            printed = output(python, Path(__file__).with_name("export_peer.py"), folder)
            for peer, theirs in json.loads(printed.splitlines()[-1]).items():
                error = np.abs(ours[: len(theirs)] - theirs).max()
                print(f"{peer}: at most {error:.1e} nats apart")
                errors.append(error > TOLERANCE)
        if args.converter:
            theirs = llama_cpp_perplexity(folder, args.python[-1], args.converter)
            mine, before = (np.exp(-x[WINDOW // 2 :].mean()) for x in (ours, base))
            print(f"llama.cpp: perplexity {theirs:.3f}, ours {mine:.3f}, the base's {before:.3f}")
            errors.append(abs(np.log(theirs / mine)) > LLAMA_CPP_TOLERANCE)
    return int(any(errors))


if __name__ == "__main__":
    sys.exit(main())
