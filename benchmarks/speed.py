"""Times jaxfair, plain PyTorch and the matrix-multiply floor in one run, in float32.

Run it on an idle machine:  python benchmarks/speed.py [--json] [--jobs train generate perplexity]
Each side of each job runs in a process of its own, so that peak memory is its own too.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

JOBS = "train", "generate", "perplexity"
WHOLE_RUN_STEPS = 2000


def run_side(script: str, job: str, workload: Path, cache: str) -> dict[str, Any]:
    print(f"timing {job}: {script}", file=sys.stderr)
    environment = {
        **os.environ,
        "JAXFAIR_CACHE_DIR": cache,
        "JAX_ENABLE_COMPILATION_CACHE": "false",
        "TRANSFORMERS_VERBOSITY": "error",
        "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    }
    command = [sys.executable, "-m", f"benchmarks.{script}", job, str(workload)]
    root = Path(__file__).parent.parent
    output = subprocess.run(command, cwd=root, env=environment, stdout=subprocess.PIPE, check=True)
    return json.loads(output.stdout.splitlines()[-1])


def compare(job: str, ours: dict[str, Any], peer: dict[str, Any], rate: float) -> dict[str, Any]:
    floor = ours["flops"] / rate
    result = {
        "speedup": peer["seconds"] / ours["seconds"],
        "over_floor": ours["seconds"] / floor,
        "floor_seconds": floor,
        "jaxfair": ours,
        "pytorch": peer,
    }
    if job == "train":
        # Worked out from the rates measured: the peer's whole run would take most of an hour.
        cache = ours["run_corpus_tokens"] / ours["cache_tokens_per_second"]
        whole = ours["compile_seconds"] + cache + WHOLE_RUN_STEPS * ours["seconds"]
        result["speedup_given_the_same_cache"] = peer["cached_seconds"] / ours["seconds"]
        result["whole_run"] = {
            "steps": WHOLE_RUN_STEPS,
            "cache_seconds": cache,
            "seconds": whole,
            "pytorch_seconds": WHOLE_RUN_STEPS * peer["seconds"],
            "speedup": WHOLE_RUN_STEPS * peer["seconds"] / whole,
        }
    return result


def show(results: dict[str, Any]) -> None:
    print(f"{results['device']}; best product {results['matmul_gflops']:.0f} GFLOP/s")
    print(f"{'':11}{'jaxfair':>9}{'PyTorch':>9}{'floor':>9}{'speedup':>9}{'/ floor':>9}", end="")
    print(f"{'compile':>9}{'peak GB':>9}{'peer GB':>9}")
    for job in filter(results.__contains__, JOBS):
        result, ours, peer = results[job], results[job]["jaxfair"], results[job]["pytorch"]
        print(
            f"{job:11}{ours['seconds']:8.3f}s{peer['seconds']:8.3f}s{result['floor_seconds']:8.3f}s"
            f"{result['speedup']:8.1f}×{result['over_floor']:8.2f}×{ours['compile_seconds']:8.1f}s"
            f"{ours['peak_gb']:9.1f}{peer['peak_gb']:9.1f}"
        )
    if train := results.get("train"):
        whole = train["whole_run"]
        print(f"against PyTorch given the same cache: {train['speedup_given_the_same_cache']:.1f}×")
        print(
            f"{whole['steps']} steps, caching and compiling counted: {whole['seconds']:.0f} s "
            f"against {whole['pytorch_seconds']:.0f} s, {whole['speedup']:.1f}×"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--model", default="openai-community/gpt2", help="a GPT-2: id or folder")
    args = parser.parse_args()
    model = str(Path(args.model).resolve()) if Path(args.model).is_dir() else args.model
    with tempfile.TemporaryDirectory() as folder:
        workload, sides = Path(folder, "workload.json"), {}
        for job in args.jobs:
            # Our side adds the job's tokens to this file, so that the peer gets the very same.
            workload.write_text(json.dumps({"model": model}))
            sides[job] = [run_side(side, job, workload, folder) for side in ("ours", "peer")]
    rate = max(side["matmul_flops"] for pair in sides.values() for side in pair)
    results: dict[str, Any] = {
        job: compare(job, ours, peer, rate) for job, (ours, peer) in sides.items()
    }
    device = sides[args.jobs[0]][0]["device"]
    results["device"] = f"{device} ({platform.machine()}, {os.cpu_count()} cores)"
    results["matmul_gflops"] = rate / 1e9
    if args.json:
        print(json.dumps(results, indent=1))
    else:
        show(results)


if __name__ == "__main__":
    main()
