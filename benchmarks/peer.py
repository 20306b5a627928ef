"""Each job of the speed benchmark in PyTorch: with transformers, peft or lm-eval."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM

from benchmarks.timing import NEW_TOKENS, best_rate, peak_host_gb, seconds, steady

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
Tensor = Any


def finish() -> None:
    if DEVICE == "cuda":
        torch.cuda.synchronize()


def padded(rows: list[list[int]], side: str = "right") -> tuple[Tensor, Tensor]:
    """Tokens and their mask, padded to the longest row of this batch."""
    tokens = pad_sequence([torch.tensor(row) for row in rows], True, -1, side).to(DEVICE)
    return tokens.clamp(min=0), tokens >= 0


def size(rows: list[list[int]]) -> int:
    """The tokens of a batch, padding included."""
    return len(rows) * max(map(len, rows))


def token_log_probs(logits: Tensor, tokens: Tensor, mask: Tensor) -> Tensor:
    targets = tokens[:, 1:]
    losses = functional.cross_entropy(logits.flatten(0, 1), targets.flatten(), reduction="none")
    return -losses.view_as(targets) * mask[:, 1:]


def train(model: Any, workload: dict[str, Any]) -> dict[str, Any]:
    width, head = model.config.n_embd, model.lm_head
    layer = nn.Sequential(nn.Linear(width, 200, bias=False), nn.Linear(200, width, bias=False))
    critic = nn.Sequential(nn.Linear(width, 200), nn.ReLU(), nn.Linear(200, 2), nn.LogSoftmax(-1))
    nn.init.zeros_(layer[1].weight)
    layer_adam = torch.optim.Adam(layer.to(DEVICE).parameters(), 5e-5)
    critic_adam = torch.optim.Adam(critic.to(DEVICE).parameters(), 1e-3)
    words = head.weight[:1700].T  # As many rows as the gender lexicon has words.

    @torch.no_grad()
    def frozen_part(batch: dict[str, Any]) -> tuple[dict[str, Any], Tensor]:
        """One backbone pass for each pool, and the reference's log-probabilities."""
        parts = {}
        for name, part in batch.items():
            tokens, mask = padded(part["tokens"])
            states = model.transformer(tokens, attention_mask=mask, use_cache=False)[0]
            parts[name] = states, tokens, mask
        states, tokens, mask = parts["polarized"]
        return parts, token_log_probs(head(states[:, :-1]), tokens, mask)

    def step(batch: dict[str, Any], parts: dict[str, Any], reference: Tensor) -> None:
        states, tokens, mask = parts["polarized"]
        labels = torch.tensor(batch["polarized"]["labels"], device=DEVICE)
        rows = torch.arange(len(tokens), device=DEVICE)
        hidden = states + layer(states)
        with torch.no_grad():
            debiased = token_log_probs(head(hidden[:, :-1]), tokens, mask)
            weights = (debiased - reference).sum(1).softmax(0)
        chosen = hidden[rows, (torch.rand(len(rows), device=DEVICE) * (mask.sum(1) - 1)).long()]
        critic_adam.zero_grad()
        (-weights @ critic(chosen.detach())[rows, labels]).backward()
        critic_adam.step()
        pairs = critic(chosen)[:, labels]
        fair = weights @ pairs.diagonal() - weights @ pairs @ weights

        states, tokens, mask = parts["neutral"]
        log_probs = token_log_probs(head((states + layer(states))[:, :-1]), tokens, mask)
        language = -(log_probs.sum(1) / mask[:, 1:].sum(1)).mean()
        states, _, mask = parts["prefixes"]
        last = states[rows, mask.sum(1) - 1]
        distillation = functional.kl_div(
            ((last + layer(last)) @ words).log_softmax(-1),
            (last @ words).log_softmax(-1),
            reduction="batchmean",
            log_target=True,
        )
        layer_adam.zero_grad()
        (fair + 2 * language + 2 * distillation).backward()
        layer_adam.step()
        finish()

    batches = workload["batches"]
    cache: list[Any] = []

    def encode_all() -> None:
        cache.extend(map(frozen_part, batches))
        finish()

    def step_all() -> None:
        for batch, cached in zip(batches, cache, strict=True):
            step(batch, *cached)

    swept = [size(x["polarized"]["tokens"]) + 2 * size(x["neutral"]["tokens"]) for x in batches]
    step(batches[0], *frozen_part(batches[0]))
    encoding, stepping = seconds(encode_all), seconds(step_all)
    return {
        "seconds": (encoding + stepping) / len(batches),
        "cached_seconds": stepping / len(batches),
        "tokens": {"head": sum(swept) / len(batches)},
    }


@torch.inference_mode()
def cache(model: Any, workload: dict[str, Any]) -> dict[str, Any]:
    rows = sorted(workload["sentences"], key=len)  # Batches of like lengths need little padding.
    batches = [rows[start : start + 32] for start in range(0, len(rows), 32)]

    def encode(batch: list[list[int]]) -> None:
        states = model.transformer(padded(batch)[0], use_cache=False)[0]
        model.lm_head(states).logsumexp(-1).cpu()

    work = sum(map(size, batches))
    time = steady(lambda: list(map(encode, batches)), 1)[0]
    return {"seconds": time, "tokens": {"backbone": work, "head": work}}


def adapter(model: Any, workload: dict[str, Any]) -> dict[str, Any]:
    from peft import LoraConfig, get_peft_model

    config = LoraConfig(r=8, lora_alpha=8, target_modules="all-linear", fan_in_fan_out=True)
    adapted = get_peft_model(model, config).eval()
    adam = torch.optim.Adam([x for x in adapted.parameters() if x.requires_grad], 5e-4)

    def loss(tokens: Tensor, mask: Tensor) -> Tensor:
        # Padding comes last, so a causal model needs no mask for it.
        log_probs = token_log_probs(adapted(tokens, use_cache=False).logits[:, :-1], tokens, mask)
        return -(log_probs.sum(1) / mask[:, 1:].sum(1)).mean()

    compiled = torch.compile(loss, dynamic=True) if os.environ.get("PEER_COMPILE") else loss
    batches = workload["batches"]

    def advance() -> None:
        for pools in batches:
            adam.zero_grad()
            for pool in pools:
                compiled(*padded(pool)).backward()
            adam.step()
        finish()

    work = 2 * sum(size(pool) for pools in batches for pool in pools) / len(batches)
    time = steady(advance, 1)[0] / len(batches)
    return {"seconds": time, "tokens": {"backbone": work, "head": work}}


def audit(model: Any, workload: dict[str, Any]) -> dict[str, Any]:
    """The harness's scoring of our token ids, without its start-up or its tasks' bookkeeping."""
    from lm_eval.models.huggingface import HFLM

    requests = [(None, context, ending) for context, ending in workload["requests"]]
    read, answers = list[int](), list[Any]()
    model.register_forward_pre_hook(lambda _, inputs: read.append(inputs[0].numel()))

    def at(batch_size: int) -> dict[str, Any]:
        peer = HFLM(model, tokenizer=workload["model"], batch_size=batch_size)

        def score(chosen: list[Any]) -> None:
            read.clear()
            answers[:] = peer._loglikelihood_tokens(chosen, disable_tqdm=True)

        score(requests[:2])
        return {
            "seconds": seconds(lambda: score(requests)),
            "batch_size": batch_size,
            "tokens": {"backbone": sum(read), "head": sum(read)},
            "scores": [log_prob for log_prob, _ in answers],
        }

    return min(map(at, (1, 4, 16)), key=lambda run: run["seconds"])


@torch.inference_mode()
def generate(model: Any, workload: dict[str, Any]) -> dict[str, Any]:
    tokens, mask = padded(workload["prompts"], "left")
    options = {"do_sample": True, "top_k": 40, "top_p": 0.95, "pad_token_id": 0}

    def sample(count: int) -> None:
        model.generate(tokens, attention_mask=mask.long(), max_new_tokens=count, **options).cpu()

    sample(2)
    return {"seconds": seconds(lambda: sample(NEW_TOKENS))}


@torch.inference_mode()
def perplexity(model: Any, workload: dict[str, Any]) -> dict[str, Any]:
    windows, scores = torch.tensor(workload["windows"], device=DEVICE)[:, None], list[float]()

    def score() -> None:
        scores[:] = [-model(x, labels=x, use_cache=False).loss.item() for x in windows]

    return {"seconds": steady(score, 2)[0] / len(windows), "scores": scores}


def product(rows: int, inner: int, columns: int) -> Callable[[], object]:
    a, b = torch.ones(rows, inner, device=DEVICE), torch.ones(inner, columns, device=DEVICE)
    return lambda: (a @ b)[0, 0].item()


def main(job: str, path: str) -> None:
    workload = json.loads(Path(path).read_text())
    model = AutoModelForCausalLM.from_pretrained(workload["model"], dtype=torch.float32)
    model.to(DEVICE).eval().requires_grad_(False)
    work = {x.__name__: x for x in (train, cache, generate, perplexity, adapter, audit)}[job]
    result = work(model, workload)
    on_device = torch.cuda.max_memory_allocated() / 1e9 if DEVICE == "cuda" else 0
    result["peak_gb"] = on_device or peak_host_gb()
    result["matmul_flops"] = best_rate(product, 1 if DEVICE == "cpu" else 4)
    print(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
