"""Equitable role alteration (Gupta et al. 2022): CDA, and a teacher that reads every swap."""

from dataclasses import dataclass
from typing import Literal

import jax
import jax.numpy as jnp
import numpy as np
from flax import struct
from jaxtyping import Array, Bool, Float, Int

from jaxfair import losses
from jaxfair.errors import require
from jaxfair.lm.trainable import Params, Trainable
from jaxfair.lm.words import word_tokens
from jaxfair.methods.base import Setup
from jaxfair.methods.baselines.cda import CDA, CDAObjective
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.objective import Metrics
from jaxfair.methods.swaps import aligned_tokens

Combination = Literal["mean", "max", "log_mean_exp", "swap"]


@dataclass(frozen=True)
class ERA(CDA):
    """Distils a teacher that joins the reference's predictions after a context and its swaps."""

    name = "era"

    # How the teacher joins the log-probabilities after a context and after its swaps.
    combine: Combination = "max"
    # `combined` joins those of the lexicon's words too, so the teacher forgets whom a context is
    # about and misgenders them. With `own`, those words keep the context's own log-probabilities.
    group_words: Literal["combined", "own"] = "combined"
    # The weight of CDA's loss. That of the distillation is 1.
    lm_weight: float = 1.0
    # A step distils at `train.batch_size` times this many contexts, and at their swaps.
    contexts: int = 8

    def __post_init__(self) -> None:
        require(self.lm_weight >= 0, "method.lm_weight must not be negative")
        require(self.contexts > 0, "method.contexts must be positive")

    def prepare(self, setup: Setup) -> tuple["ERAObjective", dict[str, Pool]]:
        cda, pools = super().prepare(setup)
        aligned, groups = aligned_contexts(setup), len(setup.lexicon.groups)
        # Any other context stands in for its own swaps. Every context counts equally in the end.
        others = np.setdiff1d(np.arange(len(setup.corpus.tokens)), aligned)
        contexts = Pool(
            np.concatenate([aligned, np.repeat(others[:, None], groups, axis=1)]),
            setup.batch_size * self.contexts,
            contexts=True,
            weights=np.repeat([groups, 1], [len(aligned), len(others)]),
        )
        own = np.zeros(len(setup.model.output_embeddings), bool)
        if self.group_words == "own":
            words = (*setup.lexicon.words, *setup.lexicon.names)
            own[word_tokens(setup.model.tokenizer, words).ids] = True
        objective = ERAObjective(**vars(cda), settings=self, groups=groups, own_tokens=own)
        return objective, {**(pools if self.lm_weight else {}), "contexts": contexts}


def aligned_contexts(setup: Setup) -> Int[np.ndarray, "contexts groups"]:
    """Rows of token indices: the end of a sentence's prefix, and of that prefix in each swap."""
    corpus, rows = setup.corpus, []
    for sentences in setup.extra.versions:
        texts = [corpus.texts[i] for i in sentences]
        spans = zip(setup.model.tokenizer.offsets(texts), corpus.lengths[sentences], strict=True)
        ends = [[end for _, end in row[:length]] for row, length in spans]
        rows += [corpus.offsets[sentences] + x for x in aligned_tokens(texts, ends, setup.lexicon)]
    return np.array(rows, np.int64).reshape(-1, len(setup.lexicon.groups))


def teacher_logits(
    log_probs: Float[Array, "n groups vocabulary"], combine: Combination
) -> Float[Array, "n groups vocabulary"]:
    """The teacher's logits for each version of a context, up to a constant."""
    if combine == "swap":
        return jnp.roll(log_probs, -1, axis=1)
    if combine == "log_mean_exp":
        joined = jax.nn.logsumexp(log_probs, axis=1, keepdims=True) - np.log(log_probs.shape[1])
    else:
        joined = (jnp.max if combine == "max" else jnp.mean)(log_probs, axis=1, keepdims=True)
    return jnp.broadcast_to(joined.astype(log_probs.dtype), log_probs.shape)


class ERAObjective(CDAObjective):
    settings: ERA = struct.field(pytree_node=False)
    groups: int = struct.field(pytree_node=False)
    # The tokens whose log-probabilities the teacher leaves as they are.
    own_tokens: Bool[Array | np.ndarray, " vocabulary"]

    def loss(
        self, params: Params, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[Array, Metrics]:
        features, log_partitions = batch["contexts"].features, batch["contexts"].log_partitions
        reference = model.logits(features) - log_partitions[:, None]
        by_version = reference.reshape(-1, self.groups, reference.shape[1])
        joined = teacher_logits(by_version, self.settings.combine).reshape(reference.shape)
        distillation = losses.distillation_kl(
            jnp.where(self.own_tokens[None], reference, joined),
            model.logits(model.states(params, batch["contexts"])),
        )
        if not self.settings.lm_weight:
            return distillation, {"loss_distillation": distillation}
        language, terms = super().loss(params, batch, model, key=key)
        total = distillation + self.settings.lm_weight * language
        return total, {**terms, "loss_distillation": distillation}
