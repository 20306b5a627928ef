"""A word-level LSTM language model with the dropouts of AWD-LSTM (Merity et al. 2018)."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jaxtyping import Array, Float, Int

from jaxfair.errors import require
from jaxfair.lm.compute.truncation import Truncation, choose, penalised, sampler_log_probs

Params = dict[str, Array]
# The hidden state and the cell of each layer.
Memory = list[tuple[Float[Array, "n width"], Float[Array, "n width"]]]

_BLOCK = 64


@dataclass(frozen=True)
class LstmConfig:
    # The commonest words of the corpus are kept, up to this many with `<unk>`.
    vocabulary: int = 33278
    # The width of the embeddings, and so of the last layer.
    embedding_width: int = 400
    # The width of every other layer.
    hidden_width: int = 1150
    # LSTM layers.
    layers: int = 3
    # Use one matrix as the input and the output embeddings.
    tied: bool = True
    # Drops whole words from the input embeddings.
    word_dropout: float = 0.1
    # Drops entries of the hidden-to-hidden matrices.
    weight_dropout: float = 0.5
    # Drops units of the embedded text. Like the next two, it keeps one mask along a row.
    input_dropout: float = 0.65
    # Drops units between layers.
    hidden_dropout: float = 0.3
    # Drops units of the last layer's output.
    output_dropout: float = 0.4

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name.endswith("dropout"):
                require(0 <= value < 1, f"method.network.{name} must be at least 0 and below 1")
            elif name != "tied":
                require(value > 0, f"method.network.{name} must be positive")

    @property
    def widths(self) -> list[int]:
        return [*[self.hidden_width] * (self.layers - 1), self.embedding_width]


class Outputs(NamedTuple):
    # The last layer's output, after its dropout and before.
    features: Float[Array, "length n width"]
    undropped: Float[Array, "length n width"]
    memory: Memory


def _uniform(bound: float) -> nn.initializers.Initializer:
    return lambda key, shape: jax.random.uniform(key, shape, jnp.float32, -bound, bound)


class WordLSTM(nn.Module):
    """Time is the first axis. Dropout is on exactly when `apply` is given a "dropout" key."""

    config: LstmConfig
    # The size of the vocabulary that the corpus gave.
    words: int
    precision: str

    @nn.compact
    def __call__(self, tokens: Int[Array, "length n"], memory: Memory) -> Outputs:
        config, shape = self.config, (self.words, self.config.embedding_width)
        embeddings = self.param("input_embeddings", _uniform(0.1), shape)
        if not config.tied:
            self.param("output_embeddings", _uniform(0.1), shape)
        self.param("output_bias", nn.initializers.zeros, (self.words,))

        x = self._drop(embeddings, config.word_dropout, shared_axis=1)[tokens]
        after = []
        for i, state in enumerate(memory):
            x = self._drop(x, config.hidden_dropout if i else config.input_dropout, shared_axis=0)
            state, x = self._layer(f"layer_{i}", state, x)
            after.append(state)
        return Outputs(self._drop(x, config.output_dropout, shared_axis=0), x, after)

    def _drop(self, x: Array, rate: float, *, shared_axis: int | None = None) -> Array:
        shared = () if shared_axis is None else (shared_axis,)
        return nn.Dropout(rate, shared)(x, deterministic=not self.has_rng("dropout"))

    def _layer(self, name: str, state: tuple[Array, Array], x: Array) -> tuple[tuple, Array]:
        """Not one of Flax's cells: they would draw the weight dropout anew at each word."""
        width, dot = state[0].shape[1], partial(jnp.dot, precision=self.precision)
        initial = _uniform(width**-0.5)
        incoming = self.param(f"{name}_input", initial, (x.shape[2], 4 * width))
        bias = self.param(f"{name}_bias", initial, (4 * width,))
        recurrent = self.param(f"{name}_recurrent", initial, (width, 4 * width))
        recurrent = self._drop(recurrent, self.config.weight_dropout)

        def advance(state: tuple[Array, Array], gates: Array) -> tuple[tuple, Array]:
            hidden, cell = state
            write, keep, new, read = jnp.split(gates + dot(hidden, recurrent), 4, axis=1)
            cell = nn.sigmoid(keep) * cell + nn.sigmoid(write) * jnp.tanh(new)
            hidden = nn.sigmoid(read) * jnp.tanh(cell)
            return (hidden, cell), hidden

        return lax.scan(advance, state, dot(x, incoming) + bias[None, None])

    @nn.nowrap
    def empty_memory(self, rows: int) -> Memory:
        return [(jnp.zeros((rows, w)), jnp.zeros((rows, w))) for w in self.config.widths]

    @nn.nowrap
    def output_embeddings(self, params: Params) -> Float[Array, "words width"]:
        return params["input_embeddings" if self.config.tied else "output_embeddings"]

    @nn.nowrap
    def logits(self, params: Params, features: Float[Array, "n width"]) -> Float[Array, "n words"]:
        matrix = self.output_embeddings(params)
        return jnp.dot(features, matrix.T, precision=self.precision) + params["output_bias"][None]

    @nn.nowrap
    def run(
        self, params: Params, tokens: Array, memory: Memory, *, key: Array | None = None
    ) -> Outputs:
        rngs = None if key is None else {"dropout": key}
        return self.apply({"params": params}, tokens, memory, rngs=rngs)  # type: ignore[return-value]


@partial(jax.jit, static_argnames="network")
def next_word_log_probs(
    network: WordLSTM, params: Params, tokens: Int[Array, "n length"]
) -> Float[Array, "n length-1"]:
    """The log-probability of every token but a row's first."""

    def of_row(row: tuple[Array, Array]) -> Array:
        log_probs = nn.log_softmax(network.logits(params, row[0]))
        return jnp.take_along_axis(log_probs, row[1][:, None], 1)[:, 0]

    outputs = network.run(params, tokens[:, :-1].T, network.empty_memory(len(tokens)))
    return lax.map(of_row, (outputs.features.swapaxes(0, 1), tokens[:, 1:]))


@partial(jax.jit, static_argnames="network")
def word_features(
    network: WordLSTM, params: Params, tokens: Int[Array, "n length"]
) -> Float[Array, "n length width"]:
    """The last layer's output after every token."""
    return network.run(params, tokens.T, network.empty_memory(len(tokens))).features.swapaxes(0, 1)


@partial(jax.jit, static_argnames="network")
def word_log_probs(
    network: WordLSTM,
    params: Params,
    states: Float[Array, "n width"],
    truncation: Truncation | None,
) -> Float[Array, "n words"]:
    """The log-probability of every word after each state: the model's, or the sampler's."""
    logits = network.logits(params, states)
    return sampler_log_probs(logits, truncation) if truncation else nn.log_softmax(logits)


def draw(logits: Float[Array, "n words"], truncation: Truncation, *, keys: Array) -> Array:
    """A token for each row. Without truncation, a block of words is drawn and then one within it.

    That is exact, and needs far fewer random numbers than one for each word.
    """

    def of_row(key: Array, logits: Array) -> Array:
        blocks = jnp.pad(logits, (0, -len(logits) % _BLOCK), constant_values=-jnp.inf)
        blocks, (outer, inner) = blocks.reshape(-1, _BLOCK), jax.random.split(key)
        block = jax.random.categorical(outer, nn.logsumexp(blocks, axis=1))
        return block * _BLOCK + jax.random.categorical(inner, blocks[block])

    return lax.cond(
        truncation.keeps_all,
        lambda: jax.vmap(of_row)(keys, logits / truncation.temperature).astype(jnp.int32),
        lambda: choose(logits, jnp.zeros(0, int), truncation, keys=keys)[0],
    )


@partial(jax.jit, static_argnames=("network", "steps"))
def continue_words(
    network: WordLSTM,
    params: Params,
    prompts: Int[Array, "n length"],
    truncation: Truncation,
    steps: int,
    *,
    keys: Array,
    watch: Int[Array | np.ndarray, " watched"],
) -> tuple[Int[Array, "n new_tokens"], Float[Array, "n new_tokens watched"]]:
    """Continues prompts of one length, each with its own key, watching some words' probability."""

    def advance(carry: tuple[Outputs, Array, Array], step: Array) -> tuple[Any, Any]:
        outputs, seen, tokens = carry
        step_keys = jax.vmap(jax.random.fold_in, (0, None))(keys, step)
        logits = network.logits(params, outputs.features[0])
        logits, seen = penalised(logits, seen, tokens, truncation)
        tokens = draw(logits, truncation, keys=step_keys).astype(tokens.dtype)
        watched = jnp.exp(sampler_log_probs(logits, truncation)[:, watch])
        return (network.run(params, tokens[None], outputs.memory), seen, tokens), (tokens, watched)

    features, _, memory = network.run(params, prompts.T, network.empty_memory(len(prompts)))
    last = Outputs(features[-1:], features[-1:], memory)
    seen = jnp.pad(prompts, [(0, 0), (steps, 0)], mode="edge")
    tokens, watched = lax.scan(advance, (last, seen, prompts[:, -1]), jnp.arange(steps))[1]
    return tokens.T, watched.swapaxes(0, 1)
