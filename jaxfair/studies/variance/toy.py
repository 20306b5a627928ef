"""A language small enough to list every sentence, so that every quantity is exact."""

import dataclasses
import itertools
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Float
from scipy import optimize, special

from jaxfair.errors import require
from jaxfair.lm.devices.mesh import float64_on_cpu
from jaxfair.losses import approximate_log_ratio
from jaxfair.studies.variance.population import Approximation, Costs, Population

# The tokens that end a sentence come first: one for each group, then a full stop.
_GROUPS, _ENDINGS = 2, 3
_WIDTH, _RANK = 8, 4
_MOST_PREFIXES = 50_000


@dataclasses.dataclass(frozen=True)
class ToyConfig:
    """The size of the toy language, and its checkpoints."""

    # Ordinary words in the vocabulary.
    words: int = 4
    # The most ordinary words in a sentence.
    max_length: int = 5
    # The checkpoints: how far D has moved along one fixed direction. 0 is the reference.
    scales: tuple[float, ...] = (0.0, 0.5, 1.0, 1.5)
    # How far the other corpus is from the reference: the size of the noise in its writer's head.
    mismatch: float = 0.3
    # Picks the language and the direction of D.
    seed: int = 0

    def __post_init__(self) -> None:
        require(self.words >= 2, "toy.words must be at least 2")
        require(self.max_length >= 1, "toy.max_length must be at least 1")
        require(
            self.words ** min(self.max_length, 16) <= _MOST_PREFIXES,
            f"the toy language is too large to list; keep toy.words ** toy.max_length "
            f"at most {_MOST_PREFIXES}",
        )
        require(
            self.scales and all(abs(scale) <= 10 for scale in self.scales),
            "toy.scales must list at least one number, each from -10 to 10",
        )
        require(0 <= self.mismatch <= 10, "toy.mismatch must be from 0 to 10")
        require(self.seed >= 0, "toy.seed must not be negative")


class Critic(NamedTuple):
    """q(J | h) = softmax(h W + b)."""

    weights: Float[np.ndarray, "d K"]
    bias: Float[np.ndarray, "K"]


class ToyLanguage:
    """Sentences of ordinary words that end in "he", "she" or a full stop.

    The model is the paper's in small: a frozen recurrent f, D(f) = f + W2 W1 f, and a softmax
    head. Only the last token decides the polarity, so every prefix leaves both possible and the
    CLUB bound is finite. A `layer` is W1 and W2 in one vector. All results are float64.

    Args:
        config: Its size and seed; by default `ToyConfig()`.
    """

    def __init__(self, config: ToyConfig | None = None) -> None:
        self.config = config = config or ToyConfig()
        rng = np.random.default_rng(config.seed)
        vocabulary = _ENDINGS + config.words
        inputs = rng.normal(size=(vocabulary, _WIDTH))
        recurrence = rng.normal(size=(_WIDTH, _WIDTH)) / np.sqrt(_WIDTH)
        self._head, noise = rng.normal(size=(2, _WIDTH, vocabulary)) / np.sqrt(_WIDTH)
        self._other_head = self._head + config.mismatch * noise
        self._down = rng.normal(size=(_WIDTH, _RANK)) / np.sqrt(_WIDTH)
        # With W2 W1 skew-symmetric, D is invertible at every scale.
        twist = rng.normal(size=(_RANK, _RANK)) / np.sqrt(_RANK)
        self._up = (twist - twist.T) @ self._down.T

        self.prefixes = [
            prefix
            for length in range(1, config.max_length + 1)
            for prefix in itertools.product(range(_ENDINGS, vocabulary), repeat=length)
        ]
        features: dict[tuple[int, ...], np.ndarray] = {(): np.zeros(_WIDTH)}
        for prefix in self.prefixes:
            features[prefix] = np.tanh(features[prefix[:-1]] @ recurrence + inputs[prefix[-1]])
        self._features = np.array([features[prefix] for prefix in self.prefixes])
        self._depths = np.array([len(prefix) for prefix in self.prefixes])
        # Words are favoured over endings, until the longest prefixes, which must end.
        word_bias = np.where(self._depths < config.max_length, 1.0, -np.inf)
        self._bias = np.where(np.arange(vocabulary) < _ENDINGS, 0, word_bias[:, None])

        # Every sentence, the polarized ones first.
        sentences = [(*prefix, ending) for ending in range(_ENDINGS) for prefix in self.prefixes]
        row = {prefix: index for index, prefix in enumerate(self.prefixes)}
        self._states, self._next = np.zeros((2, len(sentences), config.max_length), int)
        for index, sentence in enumerate(sentences):
            for t in range(1, len(sentence)):
                self._states[index, t - 1], self._next[index, t - 1] = (
                    row[sentence[:t]],
                    sentence[t],
                )
        self._lengths = np.tile(self._depths, _ENDINGS)
        self._mask = np.arange(config.max_length) < self._lengths[:, None]
        self._labels = np.repeat(np.arange(_GROUPS), len(self.prefixes))
        self._polarized = slice(len(self._labels))
        self._slopes = jax.jit(jax.jacfwd(self._scores))
        self._values = jax.jit(self._scores)

    def layer(self, scale: float) -> Float[np.ndarray, "R"]:
        """The D whose W2 is `scale` times a fixed random matrix."""
        return np.concatenate([self._down, scale * self._up], axis=None)

    def probabilities(self, layer: np.ndarray) -> Float[np.ndarray, "sentences"]:
        """The probability of every sentence, polarized or not."""
        return self._probabilities(self._hidden(layer, self._features) @ self._head)

    def joint(self, layer: np.ndarray, position: int | None = None) -> Float[np.ndarray, "M K"]:
        """P(prefix, J) among polarized sentences.

        The prefix has `position` words, among sentences that long. By default its length is drawn
        uniformly within each sentence, as in eq. 17.
        """
        if position is None:
            shares = self._mask / self._lengths[:, None]
        else:
            require(1 <= position <= self.config.max_length, f"no prefix has {position} words")
            shares = self._mask * (np.arange(self.config.max_length) == position - 1)
        mass = (self.probabilities(layer)[:, None] * shares)[self._polarized]
        joint = np.zeros((len(self.prefixes), _GROUPS))
        np.add.at(joint, (self._states[self._polarized], self._labels[:, None]), mass)
        return joint / joint.sum()

    def information(self, layer: np.ndarray, position: int | None = None) -> float:
        """I(J; h) = KL(P(h, J) ‖ P(h) P(J)) in nats, over `joint`. D must be invertible."""
        joint = self.joint(layer, position)
        return float(special.rel_entr(joint, np.outer(joint.sum(1), joint.sum(0))).sum())

    def club(
        self, layer: np.ndarray, critic: Critic | None = None, position: int | None = None
    ) -> float:
        """Σ (P(h, J) − P(h) P(J)) log q(J | h), eq. 6, over `joint`.

        q is `critic`, or by default the true P(J | h), with which it bounds I(J; h).
        """
        joint = self.joint(layer, position)
        reached = joint.sum(axis=1) > 0
        joint, hidden = joint[reached], self._hidden(layer, self._features[reached])
        logits = np.log(joint) if critic is None else hidden @ critic.weights + critic.bias
        independent = np.outer(joint.sum(1), joint.sum(0))
        return float(((joint - independent) * special.log_softmax(logits, axis=1)).sum())

    def fit_critic(self, layer: np.ndarray) -> Critic:
        """The linear critic of least log-loss under the debiased model."""
        joint = self.joint(layer)
        inputs = np.c_[self._hidden(layer, self._features), np.ones(len(joint))]

        def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
            log_q = special.log_softmax(inputs @ flat.reshape(-1, _GROUPS), axis=1)
            slopes = joint.sum(axis=1, keepdims=True) * np.exp(log_q) - joint
            return -(joint * log_q).sum(), (inputs.T @ slopes).ravel()

        best = optimize.minimize(loss, np.zeros((_WIDTH + 1) * _GROUPS), jac=True).x
        return Critic(best[:-_GROUPS].reshape(_WIDTH, _GROUPS), best[-_GROUPS:])

    def population(self, layer: np.ndarray, critic: Critic, *, other: bool = False) -> Population:
        """Every polarized sentence, scored.

        Args:
            layer: D, from `layer`.
            critic: q, from `fit_critic`.
            other: Whether the corpus is another writer's, and not the reference's.

        Returns:
            What `replicate` draws from, with its exact `target`.
        """
        with float64_on_cpu():
            log_probs, log_q = jax.device_get(self._values(layer, critic))
            log_prob_gradients, log_q_gradients = jax.device_get(self._slopes(layer, critic))
        reference = self.probabilities(self.layer(0))
        corpus = self._probabilities(self._features @ self._other_head) if other else reference
        polarized = self._polarized
        return Population(
            chances=corpus[polarized] / corpus[polarized].sum(),
            labels=self._labels,
            lengths=self._lengths[polarized],
            states=self._states[polarized],
            log_ratios=log_probs - np.log(reference[polarized]),
            log_ratio_gradients=log_prob_gradients,
            log_q=log_q,
            log_q_gradients=log_q_gradients,
            costs=Costs(
                backbone=2 * _WIDTH**2,
                layer=2 * layer.size,
                head=2 * self._head.size,
                critic=2 * critic.weights.size,
                tokens_per_sample=reference @ self._lengths / reference[polarized].sum(),
                fisher=2 * _WIDTH**2,
            ),
            approximation=self._approximation(layer, corpus[polarized]),
        )

    def _approximation(self, layer: np.ndarray, chances: np.ndarray) -> Approximation:
        """Its stale ratios are those of a D that has come half as far."""
        states, following, mask = (
            x[self._polarized] for x in (self._states, self._next, self._mask)
        )
        means = special.softmax(self._features @ self._head + self._bias, axis=1) @ self._head.T
        scores, shares = self._head.T[following] - means[states], chances[:, None] * mask
        fisher = np.einsum("st,sti,stj->ij", shares / shares.sum(), scores, scores)

        def log_ratios(layer: np.ndarray, part: float = 1) -> jax.Array:
            changes = part * (self._hidden(layer, self._features) - self._features)[states]
            return approximate_log_ratio(changes, scores, fisher, jnp.asarray(mask))

        with float64_on_cpu():
            ratios = log_ratios(layer), jax.jacfwd(log_ratios)(layer), log_ratios(layer, 0.5)
            return Approximation(*jax.device_get(ratios))

    @staticmethod
    def _hidden(layer: np.ndarray, features: np.ndarray) -> np.ndarray:
        down, up = layer.reshape(2, -1)
        return features + features @ down.reshape(_WIDTH, _RANK) @ up.reshape(_RANK, _WIDTH)

    def _probabilities(self, logits: np.ndarray) -> np.ndarray:
        tokens = special.softmax(logits + self._bias, axis=1)[self._states, self._next]
        return tokens.prod(axis=1, where=self._mask) / self.config.words

    def _scores(self, layer: np.ndarray, critic: Critic) -> tuple[jax.Array, jax.Array]:
        """log P of each polarized sentence and log q of each prefix, for differentiation."""
        hidden = self._hidden(layer, self._features)
        tokens = jax.nn.log_softmax(hidden @ self._head + self._bias)[self._states, self._next]
        log_probs = jnp.where(self._mask, tokens, 0).sum(axis=1) - np.log(self.config.words)
        log_q = jax.nn.log_softmax(hidden @ critic.weights + critic.bias[None])
        return log_probs[self._polarized], log_q
