"""Sampling and scoring in CTranslate2, in float32, with the faster of two uses of the cores."""

import json
import statistics
import sys
from pathlib import Path
from typing import Any

import ctranslate2
from transformers import AutoTokenizer

from benchmarks.timing import NEW_TOKENS, cores_in_use, peak_host_gb, seconds

DEVICE = "cuda" if ctranslate2.get_cuda_device_count() else "cpu"


def generate(generator: Any, rows: list[list[str]], workers: int) -> dict[str, Any]:
    def sample(count: int) -> None:
        # Top-k alone, since its top-p sorts the vocabulary and would only slow it.
        generator.generate_batch(
            rows,
            max_batch_size=-(-len(rows) // workers),
            min_length=count,
            max_length=count,
            sampling_topk=40,
            include_prompt_in_result=False,
        )

    return {"seconds": min(seconds(lambda: sample(NEW_TOKENS)) for _ in range(2))}


def perplexity(generator: Any, rows: list[list[str]], workers: int) -> dict[str, Any]:
    scores: list[float] = []

    def score() -> None:
        scored = generator.score_batch(rows, max_batch_size=1, max_input_length=0)
        scores[:] = [statistics.fmean(x.log_probs) for x in scored]

    return {"seconds": min(seconds(score) for _ in range(2)) / len(rows), "scores": scores}


def main(job: str, path: str) -> None:
    workload, folder = json.loads(Path(path).read_text()), Path(path).with_name("ctranslate2")
    if not folder.exists():
        ctranslate2.converters.TransformersConverter(workload["model"]).convert(str(folder))
    spell = AutoTokenizer.from_pretrained(workload["model"]).convert_ids_to_tokens
    work, key = {"generate": (generate, "prompts"), "perplexity": (perplexity, "windows")}[job]
    rows, cores, results = list(map(spell, workload[key])), cores_in_use(), []
    for workers in {1, min(cores, len(rows)) if DEVICE == "cpu" else 1}:
        threads = {"inter_threads": workers, "intra_threads": cores // workers}
        generator = ctranslate2.Generator(str(folder), DEVICE, compute_type="float32", **threads)
        results.append(work(generator, rows, workers) | threads)
    print(json.dumps(min(results, key=lambda x: x["seconds"]) | {"peak_gb": peak_host_gb()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
