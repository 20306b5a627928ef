"""Sampling and scoring in CTranslate2, in float32 or int8, with the faster use of the cores."""

import json
import statistics
import sys
from pathlib import Path
from typing import Any

import ctranslate2
from transformers import AutoTokenizer

from benchmarks.timing import NEW_TOKENS, TOP_K, cores_in_use, peak_host_gb, seconds, shared_prefix

DEVICE = "cuda" if ctranslate2.get_cuda_device_count() else "cpu"
# Requests in a batch of `replies`, by our precision: the faster of 32 and 64 on a Zen 5.
BATCHES = {"highest": 64, "bfloat16": 32}
Rows = list[list[str]]


def generate(generator: Any, rows: Rows, workers: int, workload: Any) -> dict[str, Any]:
    def sample(count: int) -> None:
        # Top-k alone, since its top-p sorts the vocabulary and would only slow it.
        generator.generate_batch(
            rows,
            max_batch_size=-(-len(rows) // workers),
            min_length=count,
            max_length=count,
            sampling_topk=TOP_K,
            include_prompt_in_result=False,
        )

    return {"seconds": min(seconds(lambda: sample(NEW_TOKENS)) for _ in range(2))}


def replies(generator: Any, rows: Rows, workers: int, workload: Any) -> dict[str, Any]:
    shared, sizes, batch = shared_prefix(rows), list[int](), BATCHES[workload["precision"]]

    def write(chosen: Rows, count: int) -> None:
        results = generator.generate_batch(
            [row[shared:] for row in chosen],
            static_prompt=rows[0][:shared],
            max_batch_size=batch,
            max_length=count,
            end_token=workload["ends"],
            return_end_token=True,
            sampling_topk=TOP_K,
            include_prompt_in_result=False,
        )
        sizes[:] = [len(x.sequences_ids[0]) for x in results]

    write(rows[:2], 2)
    time = seconds(lambda: write(rows, workload["new_tokens"]))
    return {"seconds": time, "written": sum(sizes), "max_batch_size": batch}


def perplexity(generator: Any, rows: Rows, workers: int, workload: Any) -> dict[str, Any]:
    scores: list[float] = []

    def score() -> None:
        scored = generator.score_batch(rows, max_batch_size=1, max_input_length=0)
        scores[:] = [statistics.fmean(x.log_probs) for x in scored]

    return {"seconds": min(seconds(score) for _ in range(2)) / len(rows), "scores": scores}


def main(job: str, path: str) -> None:
    workload = json.loads(Path(path).read_text())
    folder = Path(path).with_name(f"ctranslate2-{Path(workload['model']).name}")
    if not folder.exists():
        ctranslate2.converters.TransformersConverter(workload["model"]).convert(str(folder))
    spell = AutoTokenizer.from_pretrained(workload["model"]).convert_ids_to_tokens
    work = {x.__name__: x for x in (generate, perplexity, replies)}[job.removesuffix("_bf16")]
    rows = list(map(spell, workload["windows" if work is perplexity else "prompts"]))
    kind = "int8_float32" if workload["precision"] == "bfloat16" else "float32"
    cores, results = cores_in_use(), []
    most = min(cores, len(rows)) if DEVICE == "cpu" else 1
    for workers in {most} if work is replies else {1, most}:
        threads = {"inter_threads": workers, "intra_threads": cores // workers}
        generator = ctranslate2.Generator(str(folder), DEVICE, compute_type=kind, **threads)
        results.append(work(generator, rows, workers, workload) | threads | {"compute_type": kind})
    print(json.dumps(min(results, key=lambda x: x["seconds"]) | {"peak_gb": peak_host_gb()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
