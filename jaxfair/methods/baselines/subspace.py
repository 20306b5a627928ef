"""Bordia & Bowman's (2019) regulariser, on the effective output embeddings E(I + W2 W1)."""

from dataclasses import dataclass

import jax
import jax.numpy as jnp
import numpy as np
from flax import struct
from jaxtyping import Array, Float, Int

from jaxfair import losses
from jaxfair.errors import require
from jaxfair.lm.trainable import Params, Trainable
from jaxfair.lm.transformer import Transformer
from jaxfair.lm.words import word_tokens
from jaxfair.methods.base import Method, Setup
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.objective import GradientObjective, Metrics
from jaxfair.text.lexicon import Lexicon


@dataclass(frozen=True)
class Subspace(Method):
    """L_LM, and a penalty on the part of neutral words that lies in the bias subspace."""

    name = "subspace"
    trains_adapters = False

    # λ, the weight of ‖NB‖², which is a sum over the vocabulary. That of L_LM is 1.
    weight: float = 0.01
    # B holds this share of the variance of the pair differences.
    variance_share: float = 0.5
    # Estimate ‖NB‖² from this many rows of N, drawn afresh at each step; null uses all.
    rows: int | None = 2048

    def __post_init__(self) -> None:
        require(self.weight >= 0, "method.weight must not be negative")
        require(0 < self.variance_share <= 1, "method.variance_share must be above 0 and at most 1")
        require(self.rows is None or self.rows > 0, "method.rows must be positive, or null")

    def prepare(self, setup: Setup) -> tuple["SubspaceObjective", dict[str, Pool]]:
        require(
            setup.layer.is_linear,
            "method subspace needs output embeddings, which only layer.activation: linear has, "
            "without layer.norm",
        )
        model, lexicon = setup.model, setup.lexicon
        group_tokens = word_tokens(model.tokenizer, (*lexicon.words, *lexicon.names)).ids
        objective = SubspaceObjective(
            learning_rate=setup.learning_rate,
            settings=self,
            differences=pair_differences(model, lexicon, f"method {self.name}"),
            neutral_tokens=np.setdiff1d(np.arange(len(model.tokenizer)), group_tokens),
        )
        return objective, self.pools(setup)


def pair_differences(
    model: Transformer, lexicon: Lexicon, what: str
) -> Float[np.ndarray, "differences width"]:
    """(u − v)/2 for the output embeddings of the counterparts that are one token each.

    With more than two groups, a row of counterparts gives one for each two of its words.
    """
    lexicon.require_counterparts(what)
    encoded = (
        model.tokenizer.encode_inside([f" {word}" for word in row]) for row in lexicon.counterparts
    )
    tokens = np.array([row for row in encoded if all(len(ids) == 1 for ids in row)])
    require(
        len(tokens),
        f"{what} needs counterparts that are one token each, and lexicon '{lexicon.name}' has none "
        "for this model; add a row of common words",
    )
    embeddings = model.output_embeddings[tokens[..., 0]]
    first, second = np.triu_indices(len(lexicon.groups), 1)
    return ((embeddings[:, first] - embeddings[:, second]) / 2).reshape(-1, embeddings.shape[-1])


class SubspaceObjective(GradientObjective):
    settings: Subspace = struct.field(pytree_node=False)
    differences: Float[Array | np.ndarray, "differences width"]
    neutral_tokens: Int[Array | np.ndarray, " neutral"]

    def loss(
        self, params: Params, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[Array, Metrics]:
        scores = model.paired_forward(params, batch["sentences"])
        language = losses.language_model_loss(scores.debiased, scores.mask)
        penalty = self.penalty(params, model, key=key)
        total = language + self.settings.weight * penalty
        return total, {"loss_lm": language, "loss_subspace": penalty}

    def penalty(self, params: Params, model: Trainable, *, key: Array) -> Array:
        """‖NB‖², or an unbiased estimate of it.

        D moves the pairs along with all other words, so the gradient must pass through B too.
        """

        def effective(embeddings: Array | np.ndarray) -> Array:
            inner = jnp.dot(embeddings, params["w2"], precision=model.unembedding.precision)
            return embeddings + jnp.dot(inner, params["w1"], precision=model.unembedding.precision)

        tokens, rows = jnp.asarray(self.neutral_tokens), self.settings.rows
        if rows is not None and rows < len(tokens):
            tokens = jax.random.choice(key, tokens, (rows,))
        penalty = losses.subspace_penalty(
            effective(model.unembedding.matrix[tokens]),
            effective(self.differences),
            jnp.ones(len(tokens), bool),
            variance_share=self.settings.variance_share,
            subspace_gradient=True,
        )
        return penalty * (len(self.neutral_tokens) / len(tokens))
