"""The JAX side of the cross-check: a trace of the very code that trains."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import jax
import numpy as np
import optax

from jaxfair.config.files import Source, flatten, to_dict
from jaxfair.config.schema import Config, load_config
from jaxfair.errors import UserError, require
from jaxfair.lm.compute.padding import pad
from jaxfair.lm.devices.sharding import replicate, to_host
from jaxfair.lm.layer import LayerConfig, apply_layer
from jaxfair.lm.trainable import Examples, Trainable
from jaxfair.losses import Estimator
from jaxfair.methods.base import HeadOf
from jaxfair.methods.baselines.cda import CDAObjective
from jaxfair.methods.batch import Batch
from jaxfair.methods.paper.mutual_information import MutualInformation
from jaxfair.methods.paper.released import Released
from jaxfair.progress import progress
from jaxfair.pytorch.trace import Arrays, Trace, critic_arrays, named
from jaxfair.runs.identity import require_same_model
from jaxfair.runs.trained import Run
from jaxfair.training.batches import place
from jaxfair.training.step import with_rows
from jaxfair.training.trainer import Trainer

STEPS = 20
# Taken in turn, so that the backbone has little to do.
_BATCHES = 2
# How far a random D or adapter moves the logits: their standard deviation over the vocabulary.
_LOGIT_SPREAD = 0.3
# A B this small changes the logits in proportion to its size.
_SMALL = 1e-3
_ADAM_FIRST_DECAY = 0.9
_CHECK_SETTINGS = {
    "model.precision": "highest",
    "data.max_tokens": 12,
    "data.max_polarized": 48,
    "data.max_neutral": 16,
    "data.exclude_texts": [],
    "data.exclude_prompts": [],
    "train.features": "stream",
    "train.precision": None,
}

logger = logging.getLogger(__name__)


def record(
    config: Config | Source = None,
    run: str | None = None,
    overrides: Mapping[str, Any] | None = None,
    dtype: str = "float32",
    allow_imports: Collection[str] = (),
) -> Trace:
    """Traces the paper's method, or its authors' code, from a run's D or adapter or a random one.

    Other methods only go forward and, with an adapter, take the gradient of L_LM.
    """
    trained = None if run is None else Run.read(run, allow_imports=allow_imports)
    for name in overrides or ():
        require(
            not trained or name.partition(".")[0] not in ("layer", "adapter", "method"),
            f"{name} was settled when {run} was trained, and cannot be changed now",
        )
    given = load_config(trained.config if trained else config, overrides)
    trains = type(given.method) in (MutualInformation, Released)
    asked = {name: x for name, x in (overrides or {}).items() if not name.startswith("method")}
    settings = load_config(_checkable(given), {**_CHECK_SETTINGS, **asked})
    # The PyTorch version scores every token, so it is given plain text.
    settings = replace(settings, model=replace(settings.model, chat=False, system=None))

    with jax.enable_x64(dtype == "float64"):
        trainer = Trainer(settings, dtype=np.dtype(dtype))
        batches = [_batch(trainer, step) for step in range(_BATCHES if trains else 1)]
        method, shown = settings.method, batches
        if isinstance(method, Released):
            shown = to_host([_joined(method, batch) for batch in batches])
        sentences = shown[0]["polarized"]
        if trained:
            require_same_model(trained.folder, trained.record, trainer.model)
            layer, params = _layer_of(trained, dtype)
        elif settings.adapter.rank:
            layer, params = settings.layer, _random_adapter(trainer, sentences)
        else:
            layer, params = settings.layer, _random_layer(trainer, sentences.features)
        arrays = {
            **_inputs(shown),
            **named("input.layer", params),
            **_forward(trainer, layer, params, sentences),
        }
        if isinstance(method, Released):
            arrays |= _released_training(trainer, params, batches, shown)
        elif trains:
            arrays |= _training(trainer, params, batches)
        elif settings.adapter.rank:
            arrays |= _language_model_gradient(trainer, params, batches[0])
    model = trainer.model.base
    return Trace(
        arrays,
        {
            "model": to_dict(model.config),
            "folder": str(model.folder),
            "architecture": type(model.network).__name__,
            "bos": model.bos,
            "caps_scores": bool(model.settings.get("attn_logit_softcapping")),
            "dtype": dtype,
            "activation": layer.activation,
            "adapter": to_dict(settings.adapter) if settings.adapter.rank else None,
            "learning_rate": settings.train.learning_rate,
            "method": to_dict(method) if trains else None,
            "released": isinstance(method, Released),
        },
    )


def _checkable(config: Config) -> Config:
    """`config` with a method that the PyTorch version has. What that leaves unchecked is logged."""
    method = config.method
    if type(method) is Released:
        return config
    if type(method) is not MutualInformation:
        checked = "the forward pass is checked: no loss, gradient or update"
        if config.adapter.rank:
            checked = "the forward pass, L_LM and its gradient are checked"
        logger.warning("the PyTorch version has no method '%s', so only %s", method.name, checked)
        return replace(config, method=Config.method, data=Config.data, train=Config.train)
    estimator = Estimator(weight_gradient=method.estimator.weight_gradient)
    paper = replace(method, estimator=estimator, balance_groups=False, leading_space=True)
    used = flatten(to_dict(paper))
    for name, value in flatten(to_dict(method)).items():
        if value != used[name]:
            logger.warning("method.%s is checked as %s, and not as %s", name, used[name], value)
    return replace(config, method=paper)


def _batch(trainer: Trainer, step: int) -> Batch:
    pools = trainer.host_batch(step)
    return {name: with_rows(examples, trainer.features) for name, examples in pools.items()}


def _layer_of(run: Run, dtype: str) -> tuple[LayerConfig, Arrays]:
    """The run's adapter, or its head as D. No parameters if it is neither."""
    method, layer = run.config.method, run.config.layer
    params = jax.tree.map(lambda x: x.astype(dtype) if x.dtype.kind == "f" else x, run.params)
    if run.config.adapter.rank:
        return layer, params
    try:
        return method.as_layer(layer, params)
    except UserError:
        logger.warning("the head of '%s' is no layer D; only the reference is checked", method.name)
        return layer, {}


def _random_layer(trainer: Trainer, features: Any) -> Arrays:
    """A D that matters, yet leaves every sentence some weight, whatever the model's scale."""
    params: dict[str, Any] = _random_params(trainer)
    shift = np.asarray(apply_layer(trainer.config.layer, params, features)) - features
    return _scaled(params, ("w2", "b2"), _LOGIT_SPREAD / _logit_spread(trainer, shift))


def _random_adapter(trainer: Trainer, sentences: Examples) -> Arrays:
    """An adapter that matters about as much as a random D."""
    params = _scaled(_random_params(trainer), ("lora_B",), _SMALL)
    arrays = _forward(trainer, trainer.config.layer, params, sentences)
    spread = _logit_spread(trainer, arrays["states"] - arrays["features"])
    return _scaled(params, ("lora_B",), _LOGIT_SPREAD / spread)


def _random_params(trainer: Trainer) -> Arrays:
    random, shapes = np.random.default_rng(trainer.config.seed), trainer.initial_state().layer
    return {
        name: (random.uniform(-1, 1, x.shape) / x.shape[-1] ** 0.5).astype(x.dtype)
        for name, x in shapes.items()
    }


def _logit_spread(trainer: Trainer, shift: np.ndarray) -> float:
    return float((shift @ trainer.model.output_embeddings.T).std(-1).mean())


def _scaled(params: Arrays, endings: tuple[str, ...], factor: float) -> Arrays:
    return {name: factor * x if name.endswith(endings) else x for name, x in params.items()}


def _inputs(batches: list[Batch]) -> Arrays:
    arrays = {"polarized.labels": np.stack([batch["polarized"].labels for batch in batches])}
    for pool in batches[0]:
        arrays[f"{pool}.tokens"] = np.stack([batch[pool].tokens for batch in batches])
        arrays[f"{pool}.lengths"] = np.stack([batch[pool].lengths for batch in batches])
        if pool == "critic_lines":
            arrays[f"{pool}.labels"] = np.stack([batch[pool].labels for batch in batches])
        for name in batches[0][pool].extras:
            arrays[f"{pool}.{name}"] = np.stack([batch[pool].extras[name] for batch in batches])
    return named("input", arrays)


def _forward(trainer: Trainer, layer: LayerConfig, params: Arrays, sentences: Examples) -> Arrays:
    model, placed = trainer.frozen.model, replicate(params, trainer.mesh)
    assert model
    if params:
        model = model.replace(head=HeadOf(trainer.config.method, layer))
    else:
        placed = trainer.initial_state().layer
    scores = to_host(_scores(model, placed, place(sentences, trainer.mesh)))
    tokens_left = np.asarray(sentences.lengths)[:, None] - np.arange(sentences.tokens.shape[1])
    real, scored = tokens_left > 0, tokens_left > 1
    arrays = {"features": sentences.features[real], "reference_log_probs": scores.reference[scored]}
    if params:
        arrays["states"], arrays["debiased_log_probs"] = (
            scores.states[real],
            scores.debiased[scored],
        )
        arrays["log_ratios"] = scores.log_ratios
    return {name: np.asarray(value) for name, value in arrays.items()}


@jax.jit
def _scores(model: Trainable, params: Any, sentences: Examples) -> Any:
    return model.paired_forward(params, sentences)


def _language_model_gradient(trainer: Trainer, params: Arrays, batch: Batch) -> Arrays:
    """L_LM of the neutral sentences and its gradient, by the loss that CDA and ERA train with."""
    objective = CDAObjective(learning_rate=0.0, shares=(("neutral", 1.0),))
    placed = replicate(params, trainer.mesh), place(batch, trainer.mesh)
    loss, gradient = to_host(
        _loss_and_gradient(objective, *placed, trainer.frozen.model, trainer.key(0))
    )
    return {"loss_lm": np.asarray(loss), **named("gradient.layer", gradient)}


@jax.jit
def _loss_and_gradient(
    objective: CDAObjective, params: Any, batch: Batch, model: Trainable, key: Any
) -> Any:
    return jax.value_and_grad(lambda x: objective.loss(x, batch, model, key=key)[0])(params)


def _training(trainer: Trainer, layer: Arrays, batches: list[Batch]) -> Arrays:
    objective: Any = trainer.frozen.objective
    batches = place(batches, trainer.mesh)
    start = trainer.initial_state().replace(layer=replicate(layer, trainer.mesh))
    state, history, positions = start, [], []
    for step in progress("JAX", range(STEPS), unit="step"):
        batch, key = batches[step % len(batches)], trainer.key(step)
        positions.append(_positions(objective, batch["polarized"], key)[0][:, 0])
        if trainer.config.adapter.rank:  # With no cache, the step finds f for itself.
            batch = {n: x.replace(features=None, log_partitions=None) for n, x in batch.items()}
        state, metrics = trainer.train_step(state, batch, key)
        history.append(to_host((state, metrics)))

    first, metrics = history[0]
    weights, critic_gradient = _weights_and_critic_gradient(
        objective, start, batches[0]["polarized"], trainer.frozen.model, trainer.key(0)
    )
    # After one step, Adam's first moment is a known multiple of the gradient that it was given.
    moment = optax.tree.get(first.layer_optimizer, "mu")
    gradient = {name: x / (1 - _ADAM_FIRST_DECAY) for name, x in moment.items()}
    lexicon = trainer.lexicon
    words = [f" {word}" for group in (*lexicon.words, *lexicon.names) for word in group]
    return {
        "input.positions": np.stack(positions),
        **_spellings(trainer, words),
        **named("input.critic", {"mean": objective.mean, "scale": objective.scale}),
        **named("input.critic", critic_arrays(start.critic)),
        "weights": np.asarray(weights),
        **{name: value for name, value in metrics.items() if name.startswith("loss")},
        **named("gradient.layer", gradient),
        **named("gradient.critic", critic_arrays(critic_gradient)),
        **named("trained.layer", state.layer),
        **named("trained.critic", critic_arrays(state.critic)),
    }


def _spellings(trainer: Trainer, words: list[str]) -> Arrays:
    spellings = trainer.model.tokenizer.encode_inside(words)
    tokens, lengths = pad(spellings, len(words), max(map(len, spellings)))
    return named("input.words", {"tokens": tokens, "lengths": lengths})


def _released_training(
    trainer: Trainer, layer: Arrays, batches: list[Batch], joined: list[Batch]
) -> Arrays:
    objective: Any = trainer.frozen.objective
    batches = place(batches, trainer.mesh)
    start = trainer.initial_state().replace(layer=replicate(layer, trainer.mesh))
    state, history, positions = start, [], []
    for step in progress("JAX", range(STEPS), unit="step"):
        i, key = step % len(batches), trainer.key(step)
        positions.append(_released_positions(objective, joined[i], key))
        state, metrics = trainer.train_step(state, batches[i], key)
        history.append(to_host(metrics))

    first = to_host(_iteration(objective, start, batches[0], trainer.frozen.model, trainer.key(0)))
    arrays = {
        **{f"input.{x}.positions": np.stack([own[x] for own in positions]) for x in positions[0]},
        **named("input.critic", dict(zip(("mean", "scale"), objective.statistics, strict=False))),
        **named("input.critic", critic_arrays(start.critic)),
        "input.groups": np.asarray(objective.groups),
        "weights": first.weights,
        **{name: value for name, value in history[0].items() if name.startswith("loss")},
        **named("trained.layer", state.layer),
        **named("trained.critic", critic_arrays(state.critic)),
    }
    for name, gradient in first.gradients.items():
        arrays |= named(
            f"gradient.{name}", critic_arrays(gradient) if name == "critic" else gradient
        )
    if objective.end_token is not None:
        arrays["input.end_token"] = np.asarray(objective.end_token)
    if objective.settings.distillation_weight:
        arrays |= _spellings(trainer, objective.settings.distilled_words(trainer.lexicon))
    return arrays


_joined = jax.jit(Released.joined, static_argnums=0)


@jax.jit
def _released_positions(objective: Any, joined: Batch, key: Any) -> Any:
    return objective.positions(joined, key=key)


@jax.jit
def _iteration(objective: Any, state: Any, batch: Batch, model: Trainable, key: Any) -> Any:
    return objective.update(state, batch, model, key=key)[1]


@jax.jit
def _positions(objective: Any, polarized: Examples, key: Any) -> Any:
    """The positions that the step with this key draws, and their shares."""
    return objective.positions(polarized, key=key)


@jax.jit
def _weights_and_critic_gradient(
    objective: Any, state: Any, polarized: Examples, model: Trainable, key: Any
) -> Any:
    states, share, _, weights = objective.weighted_states(state.layer, polarized, model, key=key)
    inputs = states, share, polarized.labels, weights
    return weights, jax.grad(objective.critic_loss)(state.critic, *inputs)
