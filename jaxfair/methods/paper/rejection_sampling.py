"""The paper's loss on sentences sampled from the debiased model (eq. 7), not from a corpus.

This is the costly estimator that the paper argues against. It is here to be compared with.
"""

import dataclasses
import functools
import re
from collections.abc import Callable, Mapping
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from flax import struct
from jaxtyping import Array, Int

from jaxfair.errors import require
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.trainable import Examples, Params, Trainable
from jaxfair.methods.base import Setup
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.objective import Metrics
from jaxfair.methods.paper.mutual_information import (
    MutualInformation,
    MutualInformationObjective,
    TrainState,
)
from jaxfair.text.corpus.tokenised import NEUTRAL
from jaxfair.text.lexicon import Lexicon

# A full stop does not count after a digit, an initial or a title such as "Mr" or "Mrs".
_END = re.compile(r"[\n!?]|(?<!\d)(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)\.")


@dataclasses.dataclass(frozen=True)
class RejectionSampling(MutualInformation):
    """Samples sentences at every step, and keeps the polarized ones."""

    name = "rejection_sampling"
    takes_conversations = False

    # Sentences sampled at each step. The first `train.batch_size` that are polarized are kept.
    proposals: int = 64
    # The most tokens sampled after a sentence's first, which is drawn from the corpus.
    new_tokens: int = 32

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.new_tokens > 0, "method.new_tokens must be positive")
        require(not self.balance_groups, "rejection_sampling cannot use method.balance_groups")

    def prepare(self, setup: Setup) -> tuple["RejectionObjective", dict[str, Pool]]:
        require(
            self.proposals >= setup.batch_size,
            f"method.proposals must be at least train.batch_size ({setup.batch_size})",
        )
        context = setup.model.tokenizer.context
        require(self.new_tokens < context, f"method.new_tokens must be below {context}")
        paper, pools = super().prepare(setup)
        objective = RejectionObjective(
            **vars(paper),
            sampling=SamplingConfig(new_tokens=self.new_tokens, top_k=0, top_p=1.0),
            judge=functools.partial(first_sentences, setup.model.tokenizer, setup.lexicon),
        )
        del pools["polarized"]
        openings = Pool(setup.corpus.offsets[:-1], self.proposals, contexts=True)
        return objective, {**pools, "openings": openings}


def first_sentences(
    tokenizer: Tokenizer, lexicon: Lexicon, tokens: Int[np.ndarray, "n length"]
) -> tuple[Int[np.ndarray, " n"], Int[np.ndarray, " n"]]:
    """The length and the polarity of the sentence that each row begins with."""
    lengths, labels = np.zeros((2, len(tokens)), np.int32)
    for i, row in enumerate(np.asarray(tokens).tolist()):
        for length in range(2, len(row) + 1):
            text = tokenizer.decode(row[:length])
            if not tokenizer.length_before_end(row[length - 1 : length]) or _END.search(text):
                break
        polarity = lexicon.polarity(text)
        lengths[i], labels[i] = length, NEUTRAL if polarity is None else polarity
    return lengths, labels


class RejectionObjective(MutualInformationObjective):
    sampling: SamplingConfig = struct.field(pytree_node=False)
    # `first_sentences`, which needs text and so runs on the host.
    judge: Callable[[np.ndarray], Any] = struct.field(pytree_node=False)

    def step(
        self, state: TrainState, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[TrainState, Metrics]:
        sample_key, step_key = jax.random.split(key)
        openings = batch["openings"].tokens[:, :1]
        polarized, rate = self.draw(state.layer, openings, model, key=sample_key)
        state, metrics = super().step(state, {**batch, "polarized": polarized}, model, key=step_key)
        kept = polarized.extras["accepted"].sum().astype(rate.dtype)
        return state, {**metrics, "polarized_rate": rate, "effective_sample_size": kept}

    def draw(
        self, layer: Params, openings: Int[Array, "proposals 1"], model: Trainable, *, key: Array
    ) -> tuple[Examples, Array]:
        """A batch of `accepted` sentences, filled up with neutral ones, and the share accepted."""
        continued = model.sample(layer, openings, self.sampling, key=key).tokens[:, 0]
        tokens, ones = jnp.concatenate([openings, continued], 1), jnp.ones(len(openings), jnp.int32)
        lengths, labels = jax.pure_callback(self.judge, (ones, ones), tokens)

        kept = jnp.argsort(labels == NEUTRAL, stable=True)[: self.batch_size]
        extras, rows = {"accepted": labels[kept] != NEUTRAL}, jnp.zeros_like(tokens[kept])
        drawn = Examples(tokens[kept], lengths[kept], labels[kept].clip(0), rows, extras)
        examples = model.with_reference(drawn)
        # Only the debiased model's probabilities are read, so the reference's need no sweep.
        examples = examples.replace(log_partitions=jnp.zeros_like(examples.log_partitions))
        return examples, (labels != NEUTRAL).mean(dtype=examples.features.dtype)

    def positions(self, polarized: Examples, *, key: Array) -> tuple[Array, Array]:
        """In a batch with nothing accepted no state has a share, so L_fair and q's loss are 0."""
        index, share = super().positions(polarized, key=key)
        return index, share * polarized.extras["accepted"].any()

    def weights(self, log_ratios: Array, polarized: Examples, *, key: Array) -> Array:
        """Equal weights. The model is its own proposal, so log l(X) is 0 but has a gradient."""
        if self.settings.estimator.weight_gradient:
            log_ratios -= jax.lax.stop_gradient(log_ratios)
        else:
            log_ratios = jnp.zeros_like(log_ratios)
        accepted = polarized.extras["accepted"]
        extras = {"log_correction": jnp.where(accepted | ~accepted.any(), 0, -jnp.inf)}
        return super().weights(log_ratios, polarized.replace(extras=extras), key=key)

    def warnings(self, scalars: Mapping[str, float], step: int) -> dict[str, str]:
        warnings = super().warnings(scalars, step)
        if (kept := scalars["effective_sample_size"]) < 0.75 * self.batch_size:
            warnings["weights"] = (
                f"only {kept:.1f} sampled sentences a step are polarized, for a batch of "
                f"{self.batch_size}; raise method.proposals"
            )
        return warnings
