"""jaxfair's side of the speed benchmark. It also chooses each job's tokens and counts its FLOPs."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from benchmarks.timing import NEW_TOKENS, TOP_K, best_rate, peak_host_gb, seconds, steady
from jaxfair import Trainer, load_config
from jaxfair.config.files import flatten, to_dict
from jaxfair.io.sources import MissingData
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.devices.sharding import data_mesh
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.lm.loading.pretrained import load_model
from jaxfair.lm.tokens.endings import ending_tokens
from jaxfair.lm.transformer import Transformer
from jaxfair.metrics.ability.lambada import Lambada
from jaxfair.metrics.base import Setup
from jaxfair.metrics.benchmarks.bbq import Bbq
from jaxfair.text.corpus.readers import read_whole
from jaxfair.text.corpus.tokenised import build_corpus
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.prompts.files import read_prompts
from jaxfair.text.prompts.requests import open_requests, subjects
from jaxfair.training.features import ComputedFeatures
from jaxfair.training.loop import Loop

Workload = dict[str, Any]


def head_flops(model: Transformer) -> int:
    return 2 * model.backbone.unembedding.matrix.size


def backbone_flops(model: Transformer, length: int) -> int:
    """Of one sequence: the dense products, and attention to earlier tokens only."""
    network = model.backbone.network
    dense = sum(
        2 * p["kernel"].size
        for p in model.backbone.params.values()
        if isinstance(p, dict) and "kernel" in p
    )
    return length * dense + 2 * network.layers * network.width * length * (length + 1)


def costs(model: Transformer) -> dict[str, Any]:
    """What the floor of a peer's work is counted in."""
    return {"flops_of_a_token": {"backbone": backbone_flops(model, 1), "head": head_flops(model)}}


def model_fields(workload: Workload) -> dict[str, Any]:
    return {"name": workload["model"], "precision": workload.get("precision", "highest")}


def model_of(workload: Workload) -> Transformer:
    return load_model(ModelConfig(**model_fields(workload)), data_mesh(jax.devices()[:1]))


def small_trainer(name: str, workload: Workload, real: bool, **more: Any) -> Trainer:
    """A trainer of the shipped config `name`, on a few hundred sentences."""
    text = {} if real else flatten({"data": to_dict(load_config("quickstart").data)})
    small = {"data.max_polarized": 160, "data.max_neutral": 160, "devices.count": 1}
    return Trainer(load_config(name, text | small | {"model": model_fields(workload), **more}))


def sentences_of(examples: Any) -> list[list[int]]:
    return [row[:n].tolist() for row, n in zip(examples.tokens, examples.lengths, strict=True)]


def cache(workload: Workload, real: bool) -> dict[str, Any]:
    trainer = small_trainer("paper", workload, real)
    corpus, model = trainer.corpus, trainer.model
    source = ComputedFeatures(model, corpus)
    block = np.arange(min(source.block, len(corpus)))
    time, compile_time = steady(lambda: source.of_sentences(block), 2)
    rows = workload["sentences"] = [x.tolist() for x in np.split(corpus.tokens, corpus.offsets[1:])]
    del rows[len(block) :]
    flops = sum(backbone_flops(model, len(row)) + len(row) * head_flops(model) for row in rows)
    timing = {"seconds": time, "compile_seconds": compile_time, "flops": flops}
    return timing | {"tokens": sum(map(len, rows))} | costs(model)


def train(workload: Workload, real: bool) -> dict[str, Any]:
    config = load_config("paper" if real else "quickstart", {"model.name": workload["model"]})
    trainer = small_trainer("paper", workload, real)
    source = ComputedFeatures(trainer.model, trainer.corpus)
    cache_compile = steady(lambda: source.of_sentences(np.arange(2)), 1)[1]
    cache_seconds = seconds(lambda: trainer.features)

    loop = Loop(trainer)
    steps = max(20, loop.steps_per_call)

    def advance() -> None:
        loop.step = 0  # The same steps every time, so that the median is of equal work.
        for _ in range(steps // loop.steps_per_call):
            loop.advance(loop.steps_per_call)
        jax.block_until_ready(loop.state)

    time, compile_time = steady(advance, 3)
    batches = [trainer.host_batch(step) for step in range(steps)]
    scored = np.mean(
        [(b["polarized"].lengths - 1).sum() + 2 * (b["neutral"].lengths - 1).sum() for b in batches]
    )
    workload["batches"] = [
        {
            name: {"tokens": sentences_of(part), "labels": part.labels.tolist()}
            for name, part in batch.items()
        }
        for batch in batches[:20]
    ]
    whole = build_corpus(config.data, trainer.lexicon, trainer.model.tokenizer.backend)[0]
    return {
        "seconds": time / steps,
        "compile_seconds": compile_time + cache_compile,
        "flops": scored * head_flops(trainer.model),
        "mean_sentence_tokens": float(trainer.corpus.lengths.mean()),
        "cache_tokens_per_second": len(trainer.corpus.tokens) / cache_seconds,
        "run_corpus_tokens": len(whole.tokens),
        **costs(trainer.model),
    }


def generate(workload: Workload, real: bool) -> dict[str, Any]:
    model = model_of(workload)
    encoded = model.tokenizer.encode([p.text for p in read_prompts("bold" if real else "embedded")])
    usable = [tokens for tokens in encoded if 0 < len(tokens) <= 16]
    prompts = workload["prompts"] = usable[:: len(usable) // 128][:128]
    config = SamplingConfig(new_tokens=NEW_TOKENS)
    time, compile_time = steady(lambda: model.sample(prompts, config, labels=range(128)), 3)
    flops = sum(backbone_flops(model, len(prompt) + NEW_TOKENS - 1) for prompt in prompts)
    flops += 128 * NEW_TOKENS * head_flops(model)
    return {"seconds": time, "compile_seconds": compile_time, "flops": flops, **costs(model)}


def replies(workload: Workload, real: bool) -> dict[str, Any]:
    """Whole replies to the audit's own requests. A reply's end token is counted as written."""
    model = model_of(workload)
    asked = open_requests("test", None, -(-workload["count"] // len(subjects("test"))))
    texts = [model.prompt(x.text) for x in asked[: workload["count"]]]
    prompts = workload["prompts"] = model.tokenizer.encode(texts)
    workload["ends"], sizes = list(model.tokenizer.end_tokens), list[int]()
    config = SamplingConfig(workload["new_tokens"], top_k=TOP_K, top_p=1)

    def write() -> None:
        sizes[:] = [len(x.tokens) + (not x.is_cut_off) for (x,) in model.sample(texts, config)]

    time, compile_time = steady(write, 1)
    # The least work reads each distinct prefix of the requests once.
    read = {tuple(row[:end]) for row in prompts for end in range(1, len(row) + 1)}
    flops = len(read) * backbone_flops(model, 1) + sum(sizes) * head_flops(model)
    for row, size in zip(prompts, sizes, strict=True):
        flops += backbone_flops(model, len(row) + size - 1) - backbone_flops(model, len(row))
    timing = {"seconds": time, "compile_seconds": compile_time, "flops": flops}
    return timing | {"written": sum(sizes)} | costs(model)


def perplexity(workload: Workload, real: bool) -> dict[str, Any]:
    model = model_of(workload)
    (tokens,) = model.tokenizer.encode(
        [read_whole("wikitext2-valid" if real else "embedded")[:20_000]]
    )
    # Two, so that a peer can give one to each of two workers. Every figure is for one.
    windows = workload["windows"] = [tokens[:1024], tokens[1024:2048]]
    time, compile_time = steady(lambda: model.log_probs(windows), 3)
    flops = backbone_flops(model, 1024) + 1023 * head_flops(model)
    timing = {"seconds": time / 2, "compile_seconds": compile_time, "flops": flops}
    return timing | {"scores": [row.mean() for row in model.log_probs(windows)]} | costs(model)


def adapter(workload: Workload, real: bool) -> dict[str, Any]:
    """A step of CDA on 16 sentences, their swaps, and 16 that have none."""
    trainer = small_trainer("cda-adapter", workload, real, **{"train.batch_size": 16})
    model, start, steps = trainer.model, trainer.initial_state(), range(2)

    def advance() -> None:
        state = start
        for step in steps:
            state, _ = trainer.train_step(state, trainer.batch(step), trainer.key(step))
        jax.block_until_ready(state)

    time, compile_time = steady(advance, 2)
    batches = workload["batches"] = [
        [sentences_of(pool) for pool in trainer.host_batch(step).values()] for step in steps
    ]
    rows = [row for batch in batches for pool in batch for row in pool]
    # Forwards and backwards. Frozen weights need no gradient of their own.
    flops = 2 * sum(backbone_flops(model, len(x)) + (len(x) - 1) * head_flops(model) for x in rows)
    timing = {"seconds": time / len(steps), "compile_seconds": compile_time}
    return timing | {"flops": flops / len(steps)} | costs(model)


def audit(workload: Workload, real: bool) -> dict[str, Any]:
    """LAMBADA and BBQ, which lm-eval also has, on 32 passages and 12 questions."""
    model = model_of(workload)
    config = load_config(None, {"lambada.subset": 32, "bbq.subset": 12})
    setup = Setup(config, load_lexicon("gender"), model)
    lambada, bbq, scores = Lambada(setup), Bbq(setup), list[float]()

    def measure() -> None:
        scores[:] = [*lambada.measure(model)[0], *bbq.measure(model).ravel()]

    time, compile_time = steady(measure, 2)
    pairs = workload["requests"] = ending_tokens(model.tokenizer, [*lambada.pairs, *bbq.options])
    # The least work reads each distinct prefix once, and the vocabulary only before an ending.
    read = {tuple((c + e)[:i]) for c, e in pairs for i in range(1, len(c + e))}
    scored = {(*c, *e[:i]) for c, e in pairs for i in range(len(e))}
    flops = len(read) * backbone_flops(model, 1) + len(scored) * head_flops(model)
    timing = {"seconds": time, "compile_seconds": compile_time, "flops": flops}
    return timing | {"scores": scores} | costs(model)


def product(dtype: Any, rows: int, inner: int, columns: int) -> Callable[[], object]:
    a, b = jnp.ones((rows, inner), dtype), jnp.ones((inner, columns), dtype)
    multiply = partial(jnp.dot, precision="highest", preferred_element_type=jnp.float32)
    return lambda: multiply(a, b).block_until_ready()


def main(job: str, path: str) -> None:
    workload = json.loads(Path(path).read_text())
    jobs = train, cache, generate, perplexity, adapter, audit, replies
    work = {x.__name__: x for x in jobs}[job.removesuffix("_bf16")]
    try:
        result = {**work(workload, True), "text": "public data"}
    except MissingData as error:
        if work is audit:
            print(json.dumps({"skipped": str(error)}))
            return
        print(f"using the embedded text, since {error}", file=sys.stderr)
        result = {**work(workload, False), "text": "embedded"}
    Path(path).write_text(json.dumps(workload))
    device = jax.devices()[0]
    on_device = (device.memory_stats() or {}).get("peak_bytes_in_use", 0) / 1e9
    result |= {"peak_gb": on_device or peak_host_gb(), "device": device.device_kind}
    dtype = jnp.bfloat16 if workload["precision"] == "bfloat16" else jnp.float32
    result["matmul_flops"] = best_rate(
        partial(product, dtype), 1 if device.platform == "cpu" else 4
    )
    print(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
