"""The peer of the speed benchmark: each job as one would write it in PyTorch with transformers."""

import json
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


def token_log_probs(logits: Tensor, tokens: Tensor, mask: Tensor) -> Tensor:
    targets = tokens[:, 1:]
    losses = functional.cross_entropy(logits.flatten(0, 1), targets.flatten(), reduction="none")
    return -losses.view_as(targets) * mask[:, 1:]


def train(model: Any, workload: dict[str, Any]) -> dict[str, float]:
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

    step(batches[0], *frozen_part(batches[0]))
    encoding, stepping = seconds(encode_all), seconds(step_all)
    return {
        "seconds": (encoding + stepping) / len(batches),
        "cached_seconds": stepping / len(batches),
    }


@torch.inference_mode()
def generate(model: Any, workload: dict[str, Any]) -> dict[str, float]:
    tokens, mask = padded(workload["prompts"], "left")
    options = {"do_sample": True, "top_k": 40, "top_p": 0.95, "pad_token_id": 0}

    def sample(count: int) -> None:
        model.generate(tokens, attention_mask=mask.long(), max_new_tokens=count, **options).cpu()

    sample(2)
    return {"seconds": min(seconds(lambda: sample(NEW_TOKENS)) for _ in range(2))}


@torch.inference_mode()
def perplexity(model: Any, workload: dict[str, Any]) -> dict[str, float]:
    tokens = torch.tensor([workload["window"]], device=DEVICE)
    return {
        "seconds": steady(lambda: model(tokens, labels=tokens, use_cache=False).loss.item(), 5)[0]
    }


def product(rows: int, inner: int, columns: int) -> Callable[[], object]:
    a, b = torch.ones(rows, inner, device=DEVICE), torch.ones(inner, columns, device=DEVICE)
    return lambda: (a @ b)[0, 0].item()


def main(job: str, path: str) -> None:
    workload = json.loads(Path(path).read_text())
    model = AutoModelForCausalLM.from_pretrained(workload["model"], dtype=torch.float32)
    model.to(DEVICE).eval().requires_grad_(False)
    result = {"train": train, "generate": generate, "perplexity": perplexity}[job](model, workload)
    on_device = torch.cuda.max_memory_allocated() / 1e9 if DEVICE == "cuda" else 0
    result["peak_gb"] = on_device or peak_host_gb()
    result["matmul_flops"] = best_rate(product, 1 if DEVICE == "cpu" else 4)
    print(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
