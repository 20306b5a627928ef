"""Audits an export of SmolLM2 as llama.cpp serves it, at each of several precisions.

    jaxfair export --run smollm2-symmetric --out exported
    python -m experiments.served_export exported --out results/served

It needs `llama-server` and `llama-quantize` on PATH, built for this processor: a portable build
is many times slower. The server samples as a local audit of this model does.
"""

import argparse
import subprocess
from pathlib import Path

import jaxfair
from benchmarks.peer_llama_cpp import convert, serving

SLOTS, TOKENS_A_SLOT = 32, 256
SAMPLING = {"temp": 1, "top-k": 50, "top-p": 1, "min-p": 0}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("export", help="a merged model's folder, or a hub id")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--types", nargs="+", default=["BF16", "Q8_0", "Q4_0"])
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    convert(args.export, whole := args.out / "F32.gguf", "F32")
    for kind in args.types:
        model = args.out / f"{kind}.gguf"
        subprocess.run(["llama-quantize", whole, model, kind], check=True, capture_output=True)
        with serving(model, SLOTS, TOKENS_A_SLOT, SAMPLING) as port:
            settings = {"api.base_url": f"http://127.0.0.1:{port}/v1", "api.concurrency": SLOTS}
            settings |= {"metrics": ["replies", "fidelity"], "serving.new_tokens": 96}
            jaxfair.evaluate([f"api:{kind}"], args.out / kind, overrides=settings)
        print(args.out / kind / "report.html")


if __name__ == "__main__":
    main()
