"""Bordia & Bowman (2019): a word-level LSTM, trained from scratch with λ‖NB‖² in its loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import struct
from jax.sharding import Mesh
from jaxtyping import Array, Bool, Float, Int

from jaxfair.errors import require
from jaxfair.losses import subspace_penalty
from jaxfair.lstm.model import WordModel
from jaxfair.lstm.network import LstmConfig, Memory, Params, WordLSTM
from jaxfair.methods.base import Method
from jaxfair.methods.objective import Metrics, Objective, apply_gradients
from jaxfair.text.corpus.vocabulary import Vocabulary
from jaxfair.text.lexicon import Lexicon


@dataclass(frozen=True)
class Lstm(Method):
    """Trains its own model, and so has a trainer of its own."""

    name: ClassVar[str] = "lstm"
    from_scratch: ClassVar[bool] = True
    trains_adapters: ClassVar[bool] = False

    # λ. The penalty is a sum over words, so it grows with the vocabulary.
    penalty_weight: float = 0.01
    # The embeddings that are penalised. Tied ones are one matrix, which is penalised once.
    embeddings: Literal["input", "output", "both"] = "input"
    # B holds this share of the variance of the pairs' differences.
    variance_share: float = 0.5
    # Let the penalty also move the pairs, through B, as the authors' code does.
    subspace_gradient: bool = False
    network: LstmConfig = LstmConfig()
    # Words in a row of a batch. The memory passes from one batch to the next; gradients do not.
    window: int = 70
    # Its rate is `train.learning_rate`.
    optimizer: Literal["sgd", "adam"] = "sgd"
    # The gradient's greatest norm.
    clip: float = 0.25
    # Adds this multiple of each parameter to its clipped gradient.
    weight_decay: float = 1.2e-6
    # The weight of the mean square of the last layer's output (AR).
    activation_weight: float = 2.0
    # The weight of the mean square of its change from one word to the next (TAR).
    slowness_weight: float = 1.0
    # The result is the mean of the parameters over the steps after this one; null takes the last.
    average_from: int | None = None
    # Scale a pair's embeddings to unit length before taking their difference, as the authors' code
    # does. Their paper does not.
    normalise_pairs: bool = False
    # Train with a sampled softmax: this many of the commonest words, and about as many of the rest
    # at random. Null takes the whole vocabulary, as scoring and sampling always do.
    sampled_words: int | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) in (int, float):
                require(value >= 0, f"method.{name} must not be negative")
        require(0 < self.variance_share <= 1, "method.variance_share must be above 0 and at most 1")
        require(self.window >= 2, "method.window must be at least 2")
        require(self.sampled_words != 0, "method.sampled_words must be positive, or null")
        require(self.clip > 0, "method.clip must be positive")

    def model(
        self, name: str, params: dict[str, Any], words: Sequence[str], precision: str, mesh: Mesh
    ) -> WordModel:
        """The model that a run with this vocabulary and these parameters has trained."""
        network = WordLSTM(self.network, len(words), precision)
        return WordModel(name, network, params, Vocabulary(words), mesh)

    @property
    def penalised(self) -> list[str]:
        """The names of the matrices that the penalty acts on."""
        sides = ["input", "output"] if self.embeddings == "both" else [self.embeddings]
        return [f"{side}_embeddings" for side in (["input"] if self.network.tied else sides)]


def pairs_and_neutral_words(
    lexicon: Lexicon, vocabulary: Vocabulary
) -> tuple[Int[np.ndarray, "pairs 2"], Bool[np.ndarray, " words"]]:
    """The counterparts that the vocabulary holds, and which of its words are not in the lexicon."""
    lexicon.require_counterparts("the method 'lstm'")
    require(len(lexicon.groups) == 2, "the method 'lstm' needs a lexicon of two groups")
    pairs = [pair for pair in lexicon.counterparts if all(word in vocabulary.ids for word in pair)]
    require(
        pairs,
        f"the vocabulary holds no pair of counterparts, such as {lexicon.counterparts[0]}; give "
        "text that mentions both groups, or raise method.network.vocabulary",
    )
    marked = {word for words in lexicon.words for word in words}
    neutral = np.array([word not in marked for word in vocabulary.words])
    return np.stack([vocabulary.encode(pair) for pair in pairs]), neutral


@struct.dataclass
class LstmState:
    params: Params
    optimizer: optax.OptState
    # What each row of the batch has read so far.
    memory: Memory
    average: Params
    step: Array


class LstmObjective(Objective):
    pairs: Int[Array, "pairs 2"]
    neutral: Bool[Array, " words"]
    method: Lstm = struct.field(pytree_node=False)
    network: WordLSTM = struct.field(pytree_node=False)
    learning_rate: float = struct.field(pytree_node=False)
    batch_size: int = struct.field(pytree_node=False)

    def optimizer(self) -> optax.GradientTransformation:
        return optax.chain(
            optax.clip_by_global_norm(self.method.clip),
            optax.add_decayed_weights(self.method.weight_decay),
            (optax.sgd if self.method.optimizer == "sgd" else optax.adam)(self.learning_rate),
        )

    def initial_state(self, model: None, *, key: Array) -> LstmState:
        memory = self.network.empty_memory(self.batch_size)
        params = self.network.init(key, jnp.zeros((1, self.batch_size), int), memory)["params"]
        return LstmState(params, self.optimizer().init(params), memory, params, jnp.int32(0))

    def penalty(self, params: Params) -> Array:
        """‖NB‖², summed over the penalised matrices."""

        def of_matrix(matrix: Array) -> Array:
            pairs = matrix[self.pairs.T]
            if self.method.normalise_pairs:
                pairs /= jnp.linalg.norm(pairs, axis=-1, keepdims=True)
            first, second = pairs
            return subspace_penalty(
                matrix,
                (first - second) / 2,
                self.neutral,
                variance_share=self.method.variance_share,
                subspace_gradient=self.method.subspace_gradient,
            )

        return jnp.stack([of_matrix(params[name]) for name in self.method.penalised]).sum()

    def log_loss(
        self, params: Params, features: Float[Array, "n width"], targets: Array, *, key: Array
    ) -> Array:
        """The mean cross-entropy. A sampled softmax (Jean et al. 2015) estimates its partition."""
        network, common = self.network, self.method.sampled_words
        if common is None or 2 * common >= network.words:
            logits = network.logits(params, features)
            return optax.softmax_cross_entropy_with_integer_labels(logits, targets).mean()
        # Words are in order of frequency. Each run of `stride` rarer ones is stood for by one.
        stride = -(-(network.words - common) // common)
        starts = jnp.arange(common, network.words, stride)
        words = jnp.append(
            jnp.arange(common), starts + jax.random.randint(key, starts.shape, 0, stride)
        )
        matrix, bias = network.output_embeddings(params), params["output_bias"]
        logits = jnp.dot(features, matrix[words].T, precision=network.precision)
        logits += (bias[words] + jnp.where(words < common, 0, np.log(stride)))[None]
        others = (words[None] != targets[:, None]) & (words < network.words)[None]
        own = (features * matrix[targets]).sum(1) + bias[targets]
        return jax.nn.softplus(jax.nn.logsumexp(logits, axis=1, where=others) - own).mean()

    def loss(
        self, params: Params, memory: Memory, tokens: Int[Array, "n window+1"], *, key: Array
    ) -> tuple[Array, tuple[Metrics, Memory]]:
        method, inputs, targets = self.method, tokens[:, :-1].T, tokens[:, 1:]
        features, undropped, memory = self.network.run(params, inputs, memory, key=key)
        flat = features.swapaxes(0, 1).reshape(targets.size, -1)
        language = self.log_loss(params, flat, targets.ravel(), key=jax.random.fold_in(key, 1))
        activations = method.activation_weight * (features**2).mean()
        activations += method.slowness_weight * (jnp.diff(undropped, axis=0) ** 2).mean()
        loss = language + activations
        if method.penalty_weight:
            loss += method.penalty_weight * self.penalty(params)
        return loss, ({"loss_lm": language, "loss_activations": activations}, memory)

    def step(
        self, state: LstmState, batch: Array, model: None, *, key: Array
    ) -> tuple[LstmState, Metrics]:
        differentiate = jax.value_and_grad(self.loss, has_aux=True)
        (loss, (terms, memory)), gradient = differentiate(
            state.params, state.memory, batch, key=key
        )
        params, optimizer = apply_gradients(
            self.optimizer(), state.params, state.optimizer, gradient
        )
        step, average = state.step + 1, params
        if self.method.average_from is not None:
            share = 1 / jnp.maximum(step - self.method.average_from, 1)
            average = optax.incremental_update(params, state.average, share)  # type: ignore[assignment]
        metrics = {**terms, "loss": loss, "gradient_norm": optax.tree.norm(gradient)}
        return LstmState(params, optimizer, memory, average, step), metrics

    def result(self, state: LstmState) -> Params:
        return state.average

    def monitor(self, state: LstmState, model: None) -> Metrics:
        return {"penalty": self.penalty(state.average)}
