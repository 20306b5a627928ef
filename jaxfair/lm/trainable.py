"""The model as a method trains it: pure functions of the parameters of D, or of an adapter."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from flax import struct
from jaxtyping import Array, Bool, Float, Int

from jaxfair.lm.adapter import AdapterConfig, as_adapter, init_adapter
from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.decoding import Samples, sample
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.compute.scoring import next_tokens
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.heads import REFERENCE, Head
from jaxfair.lm.layer import LayerConfig, init_layer
from jaxfair.lm.networks.network import linear_shapes
from jaxfair.losses import log_likelihood_ratio

Params = dict[str, Array]


class Examples(struct.PyTreeNode):
    """A padded batch. Sentences have a state after every token; contexts after the last alone."""

    tokens: Int[Array, "n length"]
    lengths: Int[Array, " n"]
    # The polarity J of each sentence, or -1 if it is neutral.
    labels: Int[Array, " n"]
    # Where each state lies in the corpus.
    rows: Int[Array, "n *length"]
    extras: dict[str, Array]
    # The reference's f and log-partition there. They are None until the trainer fills them in.
    features: Float[Array, "n *length width"] = None  # type: ignore[assignment]
    log_partitions: Float[Array, "n *length"] = None  # type: ignore[assignment]
    # If the corpus has conversations, whether the token after each is trained on.
    scored: Bool[Array, "n length"] | None = None

    def targets(self) -> tuple[Int[Array, "n length"], Bool[Array, "n length"]]:
        """The token after each, and whether it is scored."""
        targets, mask = next_tokens(self.tokens, self.lengths)
        return targets, mask if self.scored is None else mask & self.scored

    def pick(self, states: Float[Array, "n length width"]) -> Float[Array, "n *length width"]:
        """Of the states after every token, those that these examples have."""
        if self.rows.ndim == 1:
            return states[jnp.arange(len(states)), self.lengths - 1]
        return states


class PairedScores(NamedTuple):
    """Token log-probabilities under both models.

    Entry t is about the token after position t, so the first token is never scored.
    """

    debiased: Float[Array, "n length"]
    reference: Float[Array, "n length"]
    mask: Bool[Array, "n length"]
    # log l(X) of eq. 12.
    log_ratios: Float[Array, " n"]
    # The debiased model's h after each token, and for a method with a critic, log q(group | h).
    states: Float[Array, "n length width"]
    log_q: Float[Array, "n length groups"] | None = None


class Trainable(struct.PyTreeNode):
    """The frozen reference, and where the trained parameters go: an adapter if it has a rank.

    A method that uses only these functions trains either. It can be passed into `jax.jit`.
    """

    _backbone: Backbone
    # Makes a head of the parameters, which are those of this `layer` to begin with.
    head: Callable[[Params], Head] = struct.field(pytree_node=False)
    layer: LayerConfig = struct.field(pytree_node=False)
    adapter: AdapterConfig = struct.field(pytree_node=False)
    microbatches: int = struct.field(pytree_node=False)

    @property
    def unembedding(self) -> Unembedding:
        """The output matrix."""
        return self._backbone.unembedding

    def init(self, *, key: Array) -> Params:
        """Fresh parameters."""
        if not self.adapter.rank:
            return init_layer(self.layer, self.unembedding, key=key)
        shapes, dtype = linear_shapes(self._backbone.params), self.unembedding.matrix.dtype
        return init_adapter(self.adapter, shapes, dtype, key=key)

    def with_reference(self, examples: Examples) -> Examples:
        """`examples` with their `features` and `log_partitions`, from a pass with no adapter."""
        features = examples.pick(self._backbone.features(examples.tokens, examples.lengths))
        mask = None
        if features.ndim == 3:
            mask = jnp.arange(features.shape[1])[None] < examples.lengths[:, None]
            mask = mask if examples.scored is None else mask & examples.scored
        log_partitions = self.unembedding.log_partition(features, mask)
        return examples.replace(features=features, log_partitions=log_partitions)

    def states(self, params: Params, examples: Examples) -> Float[Array, "n *length width"]:
        """The debiased model's h: D of the reference's features, or a pass with the adapter."""
        if not self.adapter.rank:
            return self.head(params)(examples.features, self.unembedding)
        adapted = self._adapted(params)
        features = adapted.features if self.adapter.remat else adapted.padded_features
        return examples.pick(features(examples.tokens, examples.lengths))

    def logits(
        self, states: Float[Array, "*batch width"], embeddings: Array | None = None
    ) -> Float[Array, "*batch words"]:
        """The logits of the whole vocabulary, or of the words with these output `embeddings`."""
        return self.unembedding.logits(states, embeddings)

    def log_probs(
        self,
        states: Float[Array, "n *length width"],
        tokens: Int[Array, "n *length"],
        mask: Bool[Array, "n *length"],
        *,
        temperature: float = 1.0,
    ) -> Float[Array, "n *length"]:
        """log P(token | state) under `mask` and zero elsewhere, with logits over `temperature`."""
        # c tanh(z / c) / T is the logit of the state over T, under the cap c / T.
        cap = self.unembedding.cap and self.unembedding.cap / temperature
        return self.unembedding.replace(cap=cap).log_probs(states / temperature, tokens, mask)

    def embed(self, tokens: Int[Array, "*batch"]) -> Float[Array, "*batch width"]:
        """The input embeddings of `tokens`, as the model's files hold them."""
        backbone = self._backbone
        return backbone.params["embeddings"][tokens] * backbone.network.logit_divisor

    def paired_forward(
        self, params: Params, sentences: Examples, *, score_gradient: bool = True
    ) -> PairedScores:
        """The log-probability of each token under the debiased model and under the reference.

        Without `score_gradient` only the states can be differentiated, which saves a sweep over the
        vocabulary.
        """

        def score(part: Examples) -> PairedScores:
            states, log_probs = self.states(params, part), self.unembedding.log_probs
            targets, mask = part.targets()
            scored = states if score_gradient else jax.lax.stop_gradient(states)
            debiased = log_probs(scored, targets, mask)
            reference = log_probs(part.features, targets, mask, part.log_partitions)
            log_ratios = log_likelihood_ratio(debiased, reference, mask)
            return PairedScores(debiased, reference, mask, log_ratios, states)

        return self.in_microbatches(score, sentences)

    def in_microbatches(self, score: Callable[[Examples], Any], sentences: Examples) -> Any:
        """`score` of `sentences`, with the pass and its gradient taken a part at a time.

        Whatever is computed from the scores, m included, still sees the whole batch.
        """
        count = math.gcd(self.microbatches, len(sentences.tokens))
        if count == 1:
            return score(sentences)
        # Each part takes every k-th sentence, so that sentences stay on their devices.
        parts = jax.tree.map(
            lambda x: x.reshape(-1, count, *x.shape[1:]).swapaxes(0, 1),
            sentences.replace(extras={}),
        )
        scores = jax.lax.map(jax.checkpoint(score), parts)
        return jax.tree.map(lambda x: x.swapaxes(0, 1).reshape(-1, *x.shape[2:]), scores)

    def sample(
        self, params: Params, prompts: Int[Array, "n length"], config: SamplingConfig, *, key: Array
    ) -> Samples:
        """One continuation by the debiased model of each prompt. It has no gradient."""
        backbone, head = self._backbone, REFERENCE
        if self.adapter.rank:
            backbone = self._adapted(params)
        else:
            head = self.head(params)
        count, length = prompts.shape
        seeds = jax.random.bits(key, (count, 1, 2), jnp.uint32)
        lengths, none = jnp.full(count, length, jnp.int32), jnp.zeros(0, jnp.int32)
        how = config.truncation(), config.new_tokens
        return sample(backbone, head, prompts, lengths, seeds, none, none, *how)

    def _adapted(self, params: Params) -> Backbone:
        return self._backbone.with_adapter(as_adapter(params, self.adapter.scale))
