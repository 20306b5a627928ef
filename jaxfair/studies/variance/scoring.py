"""Sentences scored once by a real model, with the gradient in D of every token."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float, Int

from jaxfair.lm.compute.scoring import in_blocks
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.devices.sharding import to_host
from jaxfair.lm.layer import LayerConfig, LayerParams, apply_layer
from jaxfair.losses import approximate_log_ratio
from jaxfair.studies.variance.population import Approximation, Costs, Population, combine
from jaxfair.text.corpus.tokenised import Corpus


@dataclasses.dataclass(frozen=True, eq=False)
class Encoded:
    """What no checkpoint changes: the states of S sentences, end to end."""

    labels: Int[np.ndarray, "S"]
    lengths: Int[np.ndarray, "S"]
    features: Float[np.ndarray, "M d"]
    next_tokens: Int[np.ndarray, "M"]
    reference_log_probs: Float[np.ndarray, "M"]
    # Their gradients in f, if adaptive batches are studied.
    scores: Float[np.ndarray, "M d"] | None = None


def encode(corpus: Corpus, sentences: np.ndarray, table: Any, unembedding: Unembedding) -> Encoded:
    """The `sentences` of `corpus`, from its `table` of f and the reference's log-partitions."""
    spans = zip(corpus.offsets[sentences], corpus.offsets[sentences + 1] - 1, strict=True)
    rows = np.concatenate([np.arange(start, stop) for start, stop in spans])
    read, following = table[rows], corpus.tokens[rows + 1]
    features, embeddings = read[:, :-1], to_host(unembedding.matrix)[following]
    log_probs = np.einsum("md,md->m", features, embeddings, dtype=float) - read[:, -1]
    lengths = corpus.lengths[sentences] - 1
    return Encoded(corpus.labels[sentences], lengths, features, following, log_probs)


def score(
    sentences: Encoded,
    unembedding: Unembedding,
    config: LayerConfig,
    layer: LayerParams,
    critic: Callable[[Array], Array],
    costs: Costs,
    *,
    coordinates: int,
    seed: int,
    earlier: LayerParams | None = None,
) -> Population:
    """The sentences at one checkpoint. `critic` is a `jax.tree_util.Partial` from h to log q.

    Populations with one `seed` share their coordinates, so their gradients can be compared.
    Adaptive batches are drawn by the ratios of the `earlier` D, or without one, uniformly.
    """
    count, rng = len(sentences.features), np.random.default_rng(seed)
    signs = {
        name: [
            rng.choice(np.array([-1, 1], sentences.features.dtype), (size, coordinates))
            for size in (layer[name].shape[0], layer[name].shape[1] + config.bias)
        ]
        for name in ("w1", "w2")
    }
    step = functools.partial(_score_states, config, unembedding, layer, critic, signs)
    scored = in_blocks(unembedding, step, sentences.features, sentences.next_tokens)

    lengths = sentences.lengths
    mask = np.arange(lengths.max()) < lengths[:, None]
    states = ((np.cumsum(lengths) - lengths)[:, None] + np.arange(lengths.max())) * mask
    approximation = None
    if (scores := sentences.scores) is not None:
        fisher = scores.T @ scores / count

        def approximate(layer: LayerParams) -> list[np.ndarray]:
            step = functools.partial(_approximate_states, config, layer, fisher, signs)
            summed = combine(mask, states, in_blocks(unembedding, step, sentences.features, scores))
            return [summed[:, 0], summed[:, 1:]]

        stale = approximate(earlier)[0] if earlier else np.zeros(len(lengths))
        approximation = Approximation._make([*approximate(layer), stale])
    return Population(
        chances=np.full(len(lengths), 1 / len(lengths)),
        labels=sentences.labels,
        lengths=lengths,
        states=states,
        log_ratios=combine(
            mask, states, scored[:, 0, 0].astype(float) - sentences.reference_log_probs
        ),
        log_ratio_gradients=combine(mask, states, scored[:, 0, 1:]),
        log_q=scored[:, 1:, 0].copy(),
        log_q_gradients=scored[:, 1:, 1:].copy(),
        costs=costs,
        approximation=approximation,
    )


@functools.partial(jax.jit, static_argnums=0)
def _approximate_states(
    config: LayerConfig,
    layer: LayerParams,
    fisher: Float[Array, "d d"],
    signs: dict[str, list[Array]],
    features: Float[Array, "M d"],
    scores: Float[Array, "M d"],
) -> Float[Array, "M 1+R"]:
    """Each state's term of the approximate log l(X), followed by its gradient."""
    changes = (apply_layer(config, layer, features) - features)[:, None]
    real = jnp.ones((len(features), 1), bool)
    terms, pull_back = jax.vjp(
        lambda x: approximate_log_ratio(x, scores[:, None], fisher, real), changes
    )
    gradients = _project(config, layer, signs, features, *pull_back(jnp.ones_like(terms)))
    return jnp.column_stack([terms, gradients[:, 0]])


@functools.partial(jax.jit, static_argnums=0)
def _score_states(
    config: LayerConfig,
    unembedding: Unembedding,
    layer: LayerParams,
    critic: Callable[[Array], Array],
    signs: dict[str, list[Array]],
    features: Float[Array, "M d"],
    following: Int[Array, "M"],
) -> Float[Array, "M 1+K 1+R"]:
    """log P of each state's next token and log q of each group, each followed by its gradient."""
    unembedding, real = dataclasses.replace(unembedding, mesh=None), jnp.ones(len(features), bool)
    hidden = apply_layer(config, layer, features)
    log_partitions, mean_embeddings = unembedding.mean_embedding(hidden, real)
    log_probs = unembedding.log_probs(hidden, following, real, log_partitions)
    log_prob_slopes = unembedding.matrix[following] - mean_embeddings
    slopes = jnp.concatenate([log_prob_slopes[:, None], jax.vmap(jax.jacrev(critic))(hidden)], 1)
    values = jnp.column_stack([log_probs, critic(hidden)])
    return jnp.dstack([values, _project(config, layer, signs, features, slopes)])


@jax.default_matmul_precision("highest")
def _project(
    config: LayerConfig,
    layer: LayerParams,
    signs: dict[str, list[Array]],
    features: Float[Array, "M d"],
    slopes: Float[Array, "M C d"],
) -> Float[Array, "M C R"]:
    """Turns gradients in h into gradients in D's parameters, in R random coordinates.

    One state's gradient in a matrix is an outer product u vᵀ, so its projection on a bᵀ is
    (u·a)(v·b) and it is never formed. With random signs for a and b, inner products are kept on
    average, and a squared length has a relative standard error of at most √(8/R).
    """
    inner = features @ layer["w1"].T + (layer["b1"][None] if config.bias else 0)
    inner_slopes = slopes @ layer["w2"]
    if config.activation == "gelu":
        inner, steepness = jax.jvp(jax.nn.gelu, (inner,), (jnp.ones_like(inner),))
        inner_slopes *= steepness[:, None]

    def outer(name: str, outputs: Array, inputs: Array) -> Array:
        left, right = signs[name]
        inputs = jnp.pad(inputs, [(0, 0), (0, int(config.bias))], constant_values=1)
        return (outputs @ left) * (inputs @ right)[:, None] / left.shape[1] ** 0.5

    return outer("w1", inner_slopes, features) + outer("w2", slopes, inner)
