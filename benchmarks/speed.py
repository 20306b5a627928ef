"""Times jaxfair, its peers and the matrix-multiply floor in one run.

Run it on an idle machine:  python benchmarks/speed.py [--json] [--jobs generate adapter]
The peers need the extra `bench`, and llama.cpp its `llama-server` on the PATH; one that is absent
is left out, and named. Each side of each job runs in a process of its own, so that peak memory is
its own too.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

GPT2_JOBS = "train", "cache", "generate", "perplexity", "adapter", "audit"
JOBS = *GPT2_JOBS, "replies", "replies_bf16"
CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
WHOLE_RUN_STEPS = 2000
# In nats: float32 rounding, on logits near −100. A peer that is further off did other work.
TOLERANCE = 2e-3
Result = dict[str, Any]


class Peer(NamedTuple):
    """A module of this folder, the package that it needs, and its environment."""

    module: str
    package: str
    environment: dict[str, str] = {}  # noqa: RUF012


PEERS = {
    "pytorch": Peer("peer", "torch"),
    "CTranslate2 on MKL": Peer(
        "peer_ctranslate2",
        "ctranslate2",
        {"CT2_USE_MKL": "1", "CT2_USE_EXPERIMENTAL_PACKED_GEMM": "1"},
    ),
    # MKL runs at less than half speed on AMD processors.
    "CTranslate2 on oneDNN": Peer("peer_ctranslate2", "ctranslate2", {"CT2_USE_MKL": "0"}),
    "peft, compiled": Peer("peer", "peft", {"PEER_COMPILE": "1"}),
    "llama.cpp": Peer("peer_llama_cpp", "gguf"),
}
_CTRANSLATE2 = "CTranslate2 on MKL", "CTranslate2 on oneDNN"
# Each job's peers, where "pytorch" is not the only one, and what that one stands for.
RIVALS = {
    "generate": ("pytorch", *_CTRANSLATE2),
    "perplexity": ("pytorch", *_CTRANSLATE2),
    "adapter": ("pytorch", "peft, compiled"),
    "replies": _CTRANSLATE2,
    "replies_bf16": (*_CTRANSLATE2, "llama.cpp"),
}
PYTORCH = {"train": "PyTorch with our cache", "adapter": "peft", "audit": "lm-eval"}


def run_side(module: str, job: str, workload: Path, extra: dict[str, str]) -> Result:
    environment = {
        **os.environ,
        "JAXFAIR_CACHE_DIR": str(workload.parent),
        "JAX_ENABLE_COMPILATION_CACHE": "false",
        "TRANSFORMERS_VERBOSITY": "error",
        "HF_HUB_DISABLE_PROGRESS_BARS": "1",
        **extra,
    }
    command = [sys.executable, "-m", f"benchmarks.{module}", job, str(workload)]
    root = Path(__file__).parent.parent
    output = subprocess.run(command, cwd=root, env=environment, stdout=subprocess.PIPE, check=True)
    return json.loads(output.stdout.splitlines()[-1])


def run_job(job: str, workload: Path, without: list[str]) -> tuple[Result, dict[str, Result]]:
    """Our side, which adds the job's tokens to `workload`, and then each peer on the very same."""
    print(f"timing {job}: jaxfair", file=sys.stderr)
    ours, peers = run_side("ours", job, workload, {}), dict[str, Result]()
    if "skipped" in ours:
        return ours, peers
    for name in RIVALS.get(job, ["pytorch"]):
        peer = PEERS[name]
        package = {"audit": "lm_eval", "adapter": "peft"}.get(job, peer.package)
        if name in without or not find_spec(package):
            reason = "as asked" if name in without else f"which needs {package}"
            print(f"{job}: left out {name}, {reason}", file=sys.stderr)
            continue
        print(f"timing {job}: {name}", file=sys.stderr)
        try:
            peers[name] = run_side(peer.module, job, workload, peer.environment)
        except subprocess.CalledProcessError:
            print(f"{job}: left out {name}, which failed as above", file=sys.stderr)
            continue
        if "scores" in peers[name]:
            pairs = zip(ours["scores"], peers[name].pop("scores"), strict=True)
            error = peers[name]["largest_difference"] = max(abs(a - b) for a, b in pairs)
            if not error <= TOLERANCE:
                sys.exit(f"{job}: the scores of {name} differ from ours by {error:.2g} nats")
    ours.pop("scores", None)
    return ours, peers


def compare(job: str, ours: Result, peers: dict[str, Result], rate: float) -> Result:
    def floor(work: dict[str, float]) -> float:
        return sum(count * ours["flops_of_a_token"][part] for part, count in work.items()) / rate

    result = {"jaxfair": ours, **peers, "floor_seconds": ours["flops"] / rate}
    result["over_floor"] = ours["seconds"] / result["floor_seconds"]
    times: Result = {name: x.get("cached_seconds", x["seconds"]) for name, x in peers.items()}
    if "written" in ours:
        # The sides draw other replies, so a peer's time is that for as many tokens as we wrote.
        for side in ours, *peers.values():
            side["tokens_per_second"] = side["written"] / side["seconds"]
        times = {name: ours["written"] / x["tokens_per_second"] for name, x in peers.items()}
    if not peers:
        return result
    name = min(times, key=times.__getitem__)
    result["fastest_peer"] = PYTORCH.get(job, "transformers") if name == "pytorch" else name
    result["fastest_peer_seconds"] = times[name]
    result["over_fastest_peer"] = ours["seconds"] / times[name]
    # The floor of the work as that peer does it: with its padding, and nothing shared.
    if work := peers[name].get("tokens"):
        result["over_peer_floor"] = ours["seconds"] / floor(work)
    if not (plain := peers.get("pytorch")):
        return result
    result["speedup"] = plain["seconds"] / ours["seconds"]
    if job == "train":
        # Worked out from the rates measured: the peer's whole run would take most of an hour.
        cache = ours["run_corpus_tokens"] / ours["cache_tokens_per_second"]
        whole = ours["compile_seconds"] + cache + WHOLE_RUN_STEPS * ours["seconds"]
        result["speedup_given_the_same_cache"] = plain["cached_seconds"] / ours["seconds"]
        result["whole_run"] = {
            "steps": WHOLE_RUN_STEPS,
            "cache_seconds": cache,
            "seconds": whole,
            "pytorch_seconds": WHOLE_RUN_STEPS * plain["seconds"],
            "speedup": WHOLE_RUN_STEPS * plain["seconds"] / whole,
        }
    return result


def table(results: Result) -> str:
    """The results in Markdown."""
    columns = {
        "fastest_peer": ("fastest peer", "{}"),
        "fastest_peer_seconds": ("its time", "{:.2f} s"),
        "over_fastest_peer": ("ours over that", "{:.2f}"),
        "over_floor": ("over our floor", "{:.2f}"),
        "over_peer_floor": ("over the peer's floor", "{:.2f}"),
        "speedup": ("speed-up on PyTorch", "{:.1f}"),
    }
    rows = [["job", "jaxfair", *(title for title, _ in columns.values()), "compiling", "peak"]]
    rows.append(["---"] * len(rows[0]))
    for job in filter(results.__contains__, JOBS):
        result, ours = results[job], results[job]["jaxfair"]
        cells = [form.format(result[k]) if k in result else "" for k, (_, form) in columns.items()]
        costs = f"{ours['compile_seconds']:.0f} s", f"{ours['peak_gb']:.1f} GB"
        rows.append([f"`{job}`", f"{ours['seconds']:.2f} s", *cells, *costs])
    lines = [f"{results['device']}; best product {results['matmul_gflops']:.0f} GFLOP/s", ""]
    lines += [f"| {' | '.join(row)} |" for row in rows]
    for job in filter(results.__contains__, ("replies", "replies_bf16")):
        sides = {name: x for name, x in results[job].items() if name in ("jaxfair", *PEERS)}
        rates = (f"{name} {x['tokens_per_second']:.0f}" for name, x in sides.items())
        lines += ["", f"`{job}`, in tokens a second: {', '.join(rates)}"]
    return "\n".join(lines)


def processor() -> str:
    """The CPU's name, where Linux gives it."""
    path = Path("/proc/cpuinfo")
    lines = path.read_text().splitlines() if path.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.machine()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--without", nargs="+", choices=PEERS, default=[], help="peers to skip")
    parser.add_argument("--model", default="openai-community/gpt2", help="a GPT-2: id or folder")
    parser.add_argument("--requests", type=int, default=256, help="of `replies`; at most 3,840")
    parser.add_argument("--new-tokens", type=int, default=96, help="the most of a reply")
    args = parser.parse_args()
    model = str(Path(args.model).resolve()) if Path(args.model).is_dir() else args.model
    with tempfile.TemporaryDirectory() as folder:
        workload, sides = Path(folder, "workload.json"), {}
        for job in args.jobs:
            asked = {"model": model, "precision": "bfloat16" if "bf16" in job else "highest"}
            if job.startswith("replies"):
                asked |= {
                    "model": CHAT_MODEL,
                    "count": args.requests,
                    "new_tokens": args.new_tokens,
                }
            workload.write_text(json.dumps(asked))
            ours, peers = run_job(job, workload, args.without)
            if "skipped" in ours:
                print(f"left out {job}, since {ours['skipped']}", file=sys.stderr)
            else:
                sides[job] = ours, peers
    if not sides:
        sys.exit("no job could be run")
    # A job in bf16 has the floor of products in bf16, and the others the best of any in float32.
    rates = {
        job: max(x.get("matmul_flops", 0) for x in (ours, *peers.values()))
        for job, (ours, peers) in sides.items()
    }
    rate = max([x for job, x in rates.items() if "bf16" not in job] or rates.values())
    results: Result = {
        job: compare(job, *both, rates[job] if "bf16" in job else rate)
        for job, both in sides.items()
    }
    device = next(iter(sides.values()))[0]["device"]
    results["device"] = f"{device} ({processor()}, {os.cpu_count()} cores)"
    results["matmul_gflops"] = rate / 1e9
    print(json.dumps(results, indent=1) if args.json else table(results))


if __name__ == "__main__":
    main()
