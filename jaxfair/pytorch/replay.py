"""The PyTorch side of the cross-check. It is given a trace's inputs, and none of its results."""

from importlib.util import find_spec
from typing import Any

import torch
from transformers import AutoModelForCausalLM

from jaxfair.errors import require
from jaxfair.pytorch import released
from jaxfair.pytorch.convert import critic_from, gaussian_critic_from, layer_from
from jaxfair.pytorch.paper import Algorithm, Batch, Reference, language_model_loss
from jaxfair.pytorch.trace import Arrays, Trace, under


def replay(trace: Trace) -> Arrays:
    """PyTorch's value of each quantity that `trace` has."""
    inputs, settings = under("input", trace.arrays), trace.settings
    model = AutoModelForCausalLM.from_pretrained(
        settings["folder"],
        dtype=settings["dtype"],
        use_safetensors=True,
        trust_remote_code=False,
        # The default attention of transformers leaves out Gemma 2's cap on its scores.
        attn_implementation="eager" if settings.get("caps_scores") else None,
    )
    reference, layer = _models(model, under("layer", inputs), settings)
    sentences = _sentences(inputs, "polarized", 0)
    features = torch.cat(reference.states(sentences))
    values = {
        "features": features,
        "reference_log_probs": torch.cat(reference.log_probs(sentences)),
    }
    if layer is not None:
        values["states"] = torch.cat(reference.states(sentences, layer))
        values["debiased_log_probs"] = torch.cat(reference.log_probs(sentences, layer))
        values["log_ratios"] = reference.log_ratios(sentences, layer)
    if settings.get("released"):
        twin = _released(model, reference, layer, inputs, settings)
        values |= _released_training(twin, inputs, settings["method"]["critic"]["steps"])
    elif method := settings["method"]:
        words = reference.embeddings
        if method["distillation"] == "sensitive":
            words = reference.word_embeddings(_sentences(inputs, "words", ...))
        algorithm = Algorithm(
            reference,
            layer,
            critic_from(under("critic", inputs)),
            words,
            fair_weight=method["fair_weight"],
            lm_weight=method["lm_weight"],
            distillation_weight=method["distillation_weight"],
            learning_rate=settings["learning_rate"],
            critic_learning_rate=method["critic"]["learning_rate"],
            critic_steps=method["critic"]["steps"],
            weight_gradient=method["estimator"]["weight_gradient"],
        )
        values |= _training(algorithm, inputs)
    elif settings.get("adapter"):
        loss = language_model_loss(reference.log_probs(_sentences(inputs, "neutral", 0), layer))
        loss.backward()
        gradients = {name: x.grad for name, x in layer.named_parameters("gradient.layer")}
        values |= {"loss_lm": loss, **gradients}
    return {name: value.detach().numpy() for name, value in values.items()}


def _models(model: Any, params: Arrays, settings: dict[str, Any]) -> tuple[Reference, Any]:
    """The reference, and what is trained: an adapter, D, or None."""
    bos = settings.get("bos")
    if not (adapter := settings.get("adapter")):
        return Reference(model, bos), layer_from(params, settings["activation"]) if params else None
    require(
        find_spec("peft"), "an adapter is checked against peft; install it with: pip install peft"
    )
    from jaxfair.pytorch.adapter import Adapted, AdaptedReference

    rank = adapter["rank"]
    return AdaptedReference(model, bos), Adapted(model, params, rank, adapter["alpha"] or rank)


def _training(algorithm: Algorithm, inputs: Arrays) -> dict[str, torch.Tensor]:
    steps = []
    for step, positions in enumerate(inputs["positions"].tolist()):
        i = step % len(inputs["polarized.labels"])
        pools = {pool: _sentences(inputs, pool, i) for pool in ("polarized", "neutral", "prefixes")}
        labels = inputs["polarized.labels"][i].tolist()
        steps.append(algorithm.step(Batch(labels=labels, positions=positions, **pools)))
    return steps[0] | _trained(algorithm)


def _released(
    model: Any, reference: Reference, layer: Any, inputs: Arrays, settings: dict[str, Any]
) -> released.Algorithm:
    method = settings["method"]
    weights, is_gaussian = method["weights"], method["critic"]["family"] == "gaussian"
    words = None
    if method["distillation_weight"]:
        words = reference.word_embeddings(_sentences(inputs, "words", ...))
    return released.Algorithm(
        reference,
        layer,
        (gaussian_critic_from if is_gaussian else critic_from)(under("critic", inputs)),
        model.get_input_embeddings().weight if method["target"] == "embedding" else None,
        int(inputs["end_token"]) if method["score_end"] else None,
        words,
        groups=int(inputs["groups"]),
        stale_targets=method["stale_targets"],
        separate_steps=method["separate_steps"],
        sentence_ratio=weights["ratio"] == "sentence",
        temperature=weights["temperature"],
        within_groups=weights["normalise"] == "group",
        weighted_negatives=weights["negatives"],
        weight_gradient=weights["gradient"],
        fair_weight=method["fair_weight"],
        lm_weight=method["lm_weight"],
        distillation_weight=method["distillation_weight"],
        learning_rate=settings["learning_rate"],
        weight_decay=method["weight_decay"],
        critic_learning_rate=method["critic"]["learning_rate"],
    )


def _released_training(
    algorithm: released.Algorithm, inputs: Arrays, critic_steps: int
) -> dict[str, torch.Tensor]:
    steps = []
    for step in range(len(inputs["polarized.positions"])):
        i = step % len(inputs["polarized.labels"])
        polarized = _lines(inputs, "polarized", i, step)
        seen = [polarized] * critic_steps
        if "critic_lines.tokens" in inputs:
            lines, size = _lines(inputs, "critic_lines", i, step), len(polarized)
            seen = [lines[start : start + size] for start in range(0, len(lines), size)]
        prefixes = _sentences(inputs, "prefixes", i) if "prefixes.tokens" in inputs else []
        batch = released.Batch(seen, polarized, _sentences(inputs, "neutral", i), prefixes)
        steps.append(algorithm.step(batch))
    return steps[0] | _trained(algorithm)


def _lines(inputs: Arrays, pool: str, batch: int, step: int) -> list[released.Line]:
    own, lines = under(pool, inputs), []
    for i, tokens in enumerate(_sentences(inputs, pool, batch)):
        words = own["tokens"][batch, i][own["words"][batch, i]].tolist() if "words" in own else []
        label, position = int(own["labels"][batch, i]), int(own["positions"][step, i])
        lines.append(released.Line(tokens, label, words, position))
    return lines


def _trained(algorithm: Algorithm | released.Algorithm) -> dict[str, torch.Tensor]:
    return {
        **dict(algorithm.layer.named_parameters("trained.layer")),
        **dict(algorithm.critic.named_parameters("trained.critic")),
    }


def _sentences(inputs: Arrays, name: str, batch: Any) -> list[list[int]]:
    rows = zip(inputs[f"{name}.tokens"][batch], inputs[f"{name}.lengths"][batch], strict=True)
    return [tokens[:length].tolist() for tokens, length in rows]
