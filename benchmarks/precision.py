"""Times the speed benchmark's jobs in bfloat16 beside float32, as medians of a few rounds.

Run it on an idle machine:  python -m benchmarks.precision [--jobs generate adapter]
"""

import argparse
import json
import os
import statistics
import tempfile
from pathlib import Path

from benchmarks.speed import GPT2_JOBS, processor, run_side


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--jobs", nargs="+", choices=GPT2_JOBS, default=["generate", "perplexity", "adapter"]
    )
    parser.add_argument("--model", default="openai-community/gpt2", help="a hub id or a folder")
    parser.add_argument("--rounds", type=int, default=3, help="the two take turns this often")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    model = str(Path(args.model).resolve()) if Path(args.model).is_dir() else args.model
    print(f"{processor()}, {os.cpu_count()} cores\n")
    print("| job | float32 | bfloat16 | speed-up | range |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        workload = Path(folder, "workload.json")

        def side(job: str, precision: str) -> dict[str, float]:
            workload.write_text(json.dumps({"model": model, "precision": precision}))
            timing = run_side("ours", job, workload, {})
            if "skipped" in timing:
                parser.error(f"cannot run {job}, since {timing['skipped']}")
            return timing

        for job in args.jobs:
            rounds = [
                [side(job, name)["seconds"] for name in ("highest", "bfloat16")]
                for _ in range(args.rounds)
            ]
            wide, narrow = map(statistics.median, zip(*rounds, strict=True))
            gains = [slow / fast for slow, fast in rounds]
            times = f"{wide:.2f} s | {narrow:.2f} s | {wide / narrow:.2f}"
            print(f"| `{job}` | {times} | {min(gains):.2f} to {max(gains):.2f} |", flush=True)


if __name__ == "__main__":
    main()
