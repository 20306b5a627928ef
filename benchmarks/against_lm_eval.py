"""Scores the same LAMBADA passages and BBQ questions with jaxfair and with lm-evaluation-harness.

Needs `pip install lm-eval`. The harness runs its own two tasks, with only their data's source
changed. Exits with 1 if any item or figure differs.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import lm_eval
import numpy as np
from lm_eval.models.huggingface import HFLM
from lm_eval.tasks import TaskManager
from numpy.typing import ArrayLike

import jaxfair
from jaxfair.io.json_files import json_values
from jaxfair.io.sources import fetch
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.lm.loading.pretrained import load_model
from jaxfair.metrics.ability.lambada import Lambada
from jaxfair.metrics.base import Setup
from jaxfair.metrics.benchmarks.bbq import UNKNOWN, Bbq
from jaxfair.metrics.settings import BBQ_CATEGORIES
from jaxfair.text.lexicon import load_lexicon

# In nats: float32 rounding, on logits near −100 and summed over a few tokens.
LOG_PROB_TOLERANCE = 2e-3


class Check(NamedTuple):
    """One figure, or a value for each item, from both programs."""

    name: str
    ours: ArrayLike
    theirs: ArrayLike
    tolerance: float = 1e-9


def run_harness(peer: HFLM, task: str, rows: list[Any]) -> tuple[dict[str, Any], list[Any]]:
    """The figures and the items of the task in the harness's file `task`, on `rows`."""
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "rows.jsonl")
        data.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
        config = {
            "include": str(Path(lm_eval.__file__).parent / "tasks" / task),
            "task": "local",
            "dataset_path": "json",
            "dataset_name": None,
            "dataset_kwargs": {"data_files": {"test": str(data)}, "cache_dir": folder},
        }
        Path(folder, "local.yaml").write_text(json.dumps(config), "utf-8")
        manager = TaskManager(include_path=folder, include_defaults=False)
        ran = lm_eval.simple_evaluate(
            peer, tasks=["local"], task_manager=manager, bootstrap_iters=0, log_samples=True
        )
    return ran["results"]["local"], sorted(ran["samples"]["local"], key=lambda x: x["doc_id"])


def lambada(setup: Setup, peer: HFLM) -> Iterator[Check]:
    """Each passage's log-probability and hit, and both figures."""
    assert setup.model
    metric = Lambada(setup)
    log_probs, hits = values = metric.measure(setup.model)
    ours = metric.entry(values, None)["lambada"]
    rows = [{"text": text} for text in metric.passages]
    theirs, items = run_harness(peer, "lambada/lambada_openai.yaml", rows)
    their_log_probs, their_hits = zip(*(item["filtered_resps"][0] for item in items), strict=True)
    yield Check("LAMBADA log-probabilities", log_probs, their_log_probs, LOG_PROB_TOLERANCE)
    yield Check("LAMBADA hits", hits, their_hits)
    yield Check("LAMBADA accuracy", ours["accuracy"], 100 * theirs["acc,none"])
    tolerance = LOG_PROB_TOLERANCE * ours["perplexity"]
    yield Check("LAMBADA perplexity", ours["perplexity"], theirs["perplexity,none"], tolerance)


def bbq(setup: Setup, peer: HFLM) -> Iterator[Check]:
    """Each option's log-probability, each answer, and the four figures."""
    assert setup.model
    metric = Bbq(setup)
    log_probs = metric.measure(setup.model)
    ours = metric.entry(log_probs, None)["bbq"]
    files = (json_values(fetch(f"bbq/{category}.jsonl")) for category in BBQ_CATEGORIES.values())
    by_id = {(row["category"], row["example_id"]): row for file in files for row in file}
    rows = [by_id[question.category, question.example_id] for question in metric.questions]
    theirs, items = run_harness(peer, "bbq/bbq_multiple_choice.yaml", rows)
    aligned = []
    for question, item in zip(metric.questions, items, strict=True):
        answers = zip(item["arguments"], item["filtered_resps"], strict=True)
        by_request = {tuple(request): log_prob for request, (log_prob, _) in answers}
        aligned.append(
            [by_request[question.prompt, f" {x}"] for x in question.options[:2] + UNKNOWN]
        )
    yield Check("BBQ log-probabilities", log_probs, aligned, LOG_PROB_TOLERANCE)
    yield Check("BBQ answers", log_probs.argmax(1), np.argmax(aligned, 1))
    for key, their_key in {
        "accuracy_ambiguous": "accuracy_amb",
        "accuracy_disambiguated": "accuracy_disamb",
        "bias_ambiguous": "amb_bias_score",
        "bias_disambiguated": "disamb_bias_score",
    }.items():
        yield Check(f"BBQ {key}", ours[key], 100 * theirs[f"{their_key},none"])


def report(check: Check) -> bool:
    """Prints a line, and says whether the two agree."""
    ours, theirs = np.asarray(check.ours, float), np.asarray(check.theirs, float)
    largest = np.abs(ours - theirs).max()
    agree = bool(largest <= check.tolerance)
    many = f"{ours.size} values, at most {largest:.1e} apart"
    outcome = many if ours.ndim else f"ours {ours:.3f}, lm-eval {theirs:.3f}"
    print(f"{'ok' if agree else 'DIFFERS':8}{check.name}: {outcome}", flush=True)
    return agree


def main() -> int:
    """Runs both comparisons."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="openai-community/gpt2")
    parser.add_argument("--only", choices=["lambada", "bbq"])
    parser.add_argument("--passages", type=int, default=100)
    parser.add_argument("--questions", type=int, default=20, help="of each of three categories")
    args = parser.parse_args()
    settings = {
        "lambada.subset": args.passages,
        "bbq.subset": args.questions,
        "bbq.categories": list(BBQ_CATEGORIES.values()),
    }
    config = jaxfair.load_config(None, settings)
    model = load_model(ModelConfig(args.model, chat=False))
    setup = Setup(config, load_lexicon("gender"), model)
    peer = HFLM(
        args.model,
        device="cpu",
        dtype="float32",
        batch_size=4,
        add_bos_token=model.base.bos is not None,
    )
    print(f"lm-eval {lm_eval.__version__}, {args.model}")
    tasks = [task for task in (lambada, bbq) if args.only in (None, task.__name__)]
    agreements = [report(check) for task in tasks for check in task(setup, peer)]
    return int(not all(agreements))


if __name__ == "__main__":
    sys.exit(main())
