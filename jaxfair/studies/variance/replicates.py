"""An estimator applied to many batches of a population, and its errors against a target."""

import dataclasses
import functools
import math
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Float, Int

from jaxfair.errors import UserError, require, unknown
from jaxfair.losses import Estimator, adaptive_batch, effective_sample_size
from jaxfair.studies.variance.population import Population, combine

BATCHES = ("corpus", "balanced", "model", "adaptive")
_SENTENCES_AT_ONCE = 2**19


class Replicates(NamedTuple):
    """One estimate from each of B independent batches; gradients for the first G of them."""

    values: Float[np.ndarray, "B"]
    gradients: Float[np.ndarray, "G R"]
    effective_sample_sizes: Float[np.ndarray, "B"]
    largest_weights: Float[np.ndarray, "B"]


def replicate(
    population: Population,
    estimator: Estimator,
    batch_size: int,
    *,
    batches: str = "corpus",
    replicates: int = 10_000,
    gradient_replicates: int = 1_000,
    seed: int = 0,
) -> Replicates:
    """Runs `estimator`, the code that training runs, on batches drawn with replacement.

    Estimators that share `batches` and `seed` see the same sentences, so their differences are
    sharper than their own errors suggest.

    Args:
        population: The scored sentences.
        estimator: What to measure.
        batch_size: N, the sentences in a batch.
        batches: From the "corpus"; from it with the groups "balanced" and m corrected for that;
            from the debiased "model" (eq. 7); or "adaptive", drawn by stale ratios and weighed by
            approximate ones.
        replicates: B, the number of batches.
        gradient_replicates: G, how many of them also give a gradient.
        seed: Fixes the batches.

    Returns:
        `values` [B], `gradients` [G, R], `effective_sample_sizes` [B] and `largest_weights` [B].
    """
    try:
        estimator.check(batch_size, population.log_q.shape[1])
    except ValueError as error:
        raise UserError(f"estimator: {error}") from error
    lengths = population.lengths
    if estimator.positions == "all":
        population, estimator = population.averaged, dataclasses.replace(estimator, positions="one")
    if batches == "adaptive":
        population = _approximated(population)
    rng = np.random.default_rng(seed)
    count = min(replicates, max(1, _SENTENCES_AT_ONCE // batch_size))
    parts = []
    for done in range(0, replicates, count):
        batch = _draw(population, batches, (count, batch_size), rng)
        wanted = max(0, min(gradient_replicates, replicates) - done)
        parts.append(_estimate(population, estimator, batch, lengths[batch.sentences], wanted, rng))
    return Replicates(*(np.concatenate(part)[:replicates] for part in zip(*parts, strict=True)))


def errors(estimates: np.ndarray, target: np.ndarray | float) -> dict[str, float]:
    """bias = mean x − t, variance = Σ ‖x − mean x‖² / (B − 1), and mse = mean ‖x − t‖².

    Args:
        estimates: The x: values [B] or gradients [B, R].
        target: t, a number or [R].

    Returns:
        `bias`, `variance` and `mse`, each with its standard error (`bias_se`, ...); `target`; and
        `replicates`. For gradients, `target` and `bias` are lengths, the latter less what noise
        adds to it, and `cosine` is the mean cosine with t, where a zero estimate counts as 0.
    """
    count = len(estimates)
    vectors, goal = estimates.reshape(count, -1).astype(float), np.reshape(target, -1)
    mean = vectors.mean(axis=0)
    offset, deviations = mean - goal, vectors - mean
    result = {
        "replicates": count,
        **_mean("variance", (deviations**2).sum(axis=1) * count / (count - 1)),
        **_mean("mse", ((vectors - goal) ** 2).sum(axis=1)),
    }
    noise = result["variance"] / count
    if estimates.ndim == 1:
        return {"target": goal[0], "bias": offset[0], "bias_se": math.sqrt(noise), **result}
    bias = math.sqrt(max(offset @ offset - noise, 0))
    return {
        "target": float(np.linalg.norm(goal)),
        "bias": bias,
        # An upper bound: it is reached when all the noise lies along the bias.
        "bias_se": math.sqrt(noise),
        **result,
        **_mean("cosine", _unit(vectors) @ _unit(goal)),
    }


def cosine(a: Float[np.ndarray, "R"], b: Float[np.ndarray, "R"]) -> float:
    return float(_unit(a) @ _unit(b))


def flops(population: Population, estimator: Estimator, batch_size: int, batches: str) -> float:
    """Floating-point operations of one estimate and its gradient, counted from matrix sizes.

    Corpus features are cached, so only sampling from the model pays for the backbone. A backward
    pass costs twice the forward pass in D, and as much as it in the frozen head and critic.
    """
    costs = population.costs
    probabilities = population.model_chances if batches == "model" else population.chances
    length = float(probabilities @ population.lengths)
    if batches == "adaptive":
        drawn = _draw(_approximated(population), batches, (64, 1024), np.random.default_rng(0))
        length = float(population.lengths[drawn.sentences].mean())
    ones = jnp.ones(batch_size, int)
    draw = functools.partial(estimator.draw_positions, ones, round(length), labels=0 * ones)
    scored = jax.eval_shape(lambda: draw(key=jax.random.key(0)))[0].shape[1]
    total = scored * (3 * costs.layer + 2 * costs.critic)
    if batches == "adaptive":  # D reads every token, and the states that are scored are among them.
        total = scored * 2 * costs.critic + length * (3 * costs.layer + costs.fisher)
    elif estimator.needs_ratios and estimator.weight_gradient:
        total += length * (3 * costs.layer + 2 * costs.head)
    elif estimator.needs_ratios and batches != "model":
        total += length * (costs.layer + costs.head)
    if batches == "model":
        generated = costs.tokens_per_sample * math.exp(population.log_polar_ratio)
        total += generated * (costs.backbone + costs.layer + costs.head)
    return batch_size * total


def _approximated(population: Population) -> Population:
    approximation = population.approximation
    require(approximation, "adaptive batches need a population that has an `approximation`")
    assert approximation
    ratios, gradients, _ = approximation
    return dataclasses.replace(population, log_ratios=ratios, log_ratio_gradients=gradients)


class _Batch(NamedTuple):
    sentences: Int[np.ndarray, "B N"]
    log_ratios: Float[np.ndarray, "B N"]
    log_correction: Float[np.ndarray, "B N"]


def _draw(
    population: Population, batches: str, shape: tuple[int, int], rng: np.random.Generator
) -> _Batch:
    zeros = np.zeros(shape)
    if batches == "model":
        # The model is its own proposal: log l(X) is 0, and keeps its gradient.
        probabilities = population.model_chances
        return _Batch(_choose(probabilities, shape, rng), zeros, zeros)
    probabilities = population.chances
    if batches == "corpus":
        sentences = _choose(probabilities, shape, rng)
        return _Batch(sentences, population.log_ratios[sentences], zeros)
    if batches == "adaptive" and population.approximation:
        stale, chances = jnp.asarray(population.approximation.stale), jnp.asarray(probabilities)
        keys = jax.random.split(jax.random.key(rng.integers(2**31)), shape[0])
        draw = jax.vmap(lambda key: adaptive_batch(stale, shape[1], chances=chances, key=key))
        sentences, correction = jax.device_get(draw(keys))
        return _Batch(sentences, population.log_ratios[sentences], correction)
    if batches != "balanced":
        raise unknown("batches", batches, BATCHES)
    groups, shares = np.unique(population.labels), np.bincount(population.labels, probabilities)
    turns = (np.arange(shape[1]) + rng.integers(len(groups), size=(shape[0], 1))) % len(groups)
    labels, sentences = groups[turns], np.zeros(shape, int)
    for group in groups:
        within = probabilities * (population.labels == group) / shares[group]
        sentences[labels == group] = _choose(within, (np.sum(labels == group),), rng)
    return _Batch(sentences, population.log_ratios[sentences], np.log(shares[labels]))


def _choose(
    probabilities: np.ndarray, shape: tuple[int, ...], rng: np.random.Generator
) -> np.ndarray:
    """Independent draws of an index; several times faster than `rng.choice` for many."""
    counts = rng.multinomial(math.prod(shape), probabilities)
    return rng.permutation(np.repeat(np.arange(len(probabilities)), counts)).reshape(shape)


def _estimate(
    population: Population,
    estimator: Estimator,
    batch: _Batch,
    lengths: Int[np.ndarray, "B N"],
    gradients: int,
    rng: np.random.Generator,
) -> Replicates:
    sentences = batch.sentences
    position_keys, negative_keys = rng.integers(2**32, size=(2, len(sentences), 2), dtype=np.uint32)
    # Each half is given only its own settings, so that estimators share compiled code.
    placing = Estimator(
        positions=estimator.positions,
        position_count=estimator.position_count,
        settings=estimator.settings,
    )
    weighing = dataclasses.replace(estimator, positions="one", position_count=1)

    labels, width = population.labels[sentences], population.states.shape[1]
    if width == 1:
        index, share = np.zeros((*lengths.shape, 1), int), np.ones((*lengths.shape, 1))
    else:
        index, share = jax.device_get(_positions(placing, width, lengths, labels, position_keys))
    states = population.states[sentences[:, :, None], index]
    log_q = np.einsum("bnp,bnpk->bnk", share, population.log_q[states])
    (values, diagnostics), (by_log_q, by_log_ratio) = jax.device_get(
        _slopes(
            weighing, log_q, batch.log_ratios, batch.log_correction, labels, lengths, negative_keys
        )
    )

    # The chain rule: the estimate's slopes in log q and log l, times their gradients in D.
    first, (_, groups, coordinates) = slice(gradients), population.log_q_gradients.shape
    by_state = share[first, :, :, None] * by_log_q[first, :, None, :]
    rows = states[first, :, :, None] * groups + np.arange(groups)
    flat = (len(rows), math.prod(rows.shape[1:]))
    table = population.log_q_gradients.reshape(-1, coordinates)
    through_states = combine(by_state.reshape(flat), rows.reshape(flat), table)
    through_weights = combine(by_log_ratio[first], sentences[first], population.log_ratio_gradients)
    return Replicates(values, through_states + through_weights, *diagnostics)


@functools.partial(jax.jit, static_argnums=(0, 1))
def _positions(
    estimator: Estimator, width: int, lengths: jax.Array, labels: jax.Array, keys: jax.Array
) -> tuple[jax.Array, jax.Array]:
    def draw(lengths: jax.Array, labels: jax.Array, key: jax.Array) -> tuple[jax.Array, jax.Array]:
        key = jax.random.wrap_key_data(key, impl="threefry2x32")
        return estimator.draw_positions(lengths, width, key=key, labels=labels)

    if estimator.is_own("positions"):
        return jax.vmap(draw)(lengths, labels, keys)
    # Ours place each sentence on its own, so one long batch serves for all the replicates.
    index, share = draw(lengths.ravel(), labels.ravel(), keys[0])
    return index.reshape(*lengths.shape, -1), share.reshape(*lengths.shape, -1)


@functools.partial(jax.jit, static_argnums=0)
def _slopes(estimator: Estimator, *batches: jax.Array) -> tuple:
    def estimate(
        log_q: jax.Array,
        log_ratios: jax.Array,
        log_correction: jax.Array,
        labels: jax.Array,
        lengths: jax.Array,
        key: jax.Array,
    ) -> tuple[jax.Array, tuple[jax.Array, jax.Array]]:
        key = jax.random.wrap_key_data(key, impl="threefry2x32")
        weight_key = jax.random.fold_in(key, 1)
        m = estimator.weigh(
            log_ratios, log_correction, key=weight_key, labels=labels, lengths=lengths
        )
        share = jnp.ones((len(m), 1))
        value = estimator.club(log_q[:, None], share, labels, m, key=key, lengths=lengths)
        return value, (effective_sample_size(m), m.max())

    return jax.vmap(jax.value_and_grad(estimate, (0, 1), has_aux=True))(*batches)


def _mean(name: str, samples: np.ndarray) -> dict[str, float]:
    error = samples.std(ddof=1) / math.sqrt(len(samples))
    return {name: float(samples.mean()), f"{name}_se": float(error)}


def _unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)
