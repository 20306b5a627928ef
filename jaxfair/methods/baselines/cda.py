"""Counterfactual data augmentation (Zhao et al. 2018): L_LM on the corpus and its swapped copy."""

from dataclasses import dataclass

import jax.numpy as jnp
import numpy as np
from flax import struct
from jaxtyping import Array

from jaxfair import losses
from jaxfair.errors import require
from jaxfair.lm.trainable import Params, Trainable
from jaxfair.lm.transformer import Transformer
from jaxfair.methods.base import ExtraText, Method, Setup
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.objective import GradientObjective, Metrics
from jaxfair.methods.swaps import swaps_of, versions_of
from jaxfair.text.corpus.tokenised import Corpus, DataConfig, encode
from jaxfair.text.lexicon import Lexicon


@dataclass(frozen=True)
class CDA(Method):
    """Fine-tunes D or an adapter on the corpus and its swaps."""

    name = "cda"

    def extra_text(
        self, corpus: Corpus, data: DataConfig, lexicon: Lexicon, model: Transformer
    ) -> ExtraText:
        lexicon.require_counterparts(f"method {self.name}")
        swaps = swaps_of(model, corpus.texts, lexicon)
        changed = [i for i, text in enumerate(corpus.texts) if set(swaps[i]) != {text}]
        require(changed, f"method {self.name} found no word in the corpus that has a counterpart")
        texts = [text for i in changed for text in swaps[i]]
        return ExtraText(
            encode(texts, lexicon, model.tokenizer.encodings, data.max_tokens),
            versions_of(changed, len(corpus), len(lexicon.groups)),
        )

    def prepare(self, setup: Setup) -> tuple["CDAObjective", dict[str, Pool]]:
        # A sentence shares its batch with its swaps, so that no step favours a group by chance.
        swapped = setup.extra.versions
        pools = {"swapped": Pool(swapped, setup.batch_size)}
        if len(unchanged := np.setdiff1d(np.arange(len(setup.corpus)), swapped)):
            pools["unchanged"] = Pool(unchanged, setup.batch_size)
        shares = tuple((name, pool.items.size / len(setup.corpus)) for name, pool in pools.items())
        return CDAObjective(setup.learning_rate, shares), pools


class CDAObjective(GradientObjective):
    # The share of the augmented corpus in each pool of sentences.
    shares: tuple[tuple[str, float], ...] = struct.field(pytree_node=False)

    def loss(
        self, params: Params, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[Array, Metrics]:
        """An unbiased estimate of L_LM over the whole augmented corpus."""
        total = jnp.zeros(())
        for name, share in self.shares:
            scores = model.paired_forward(params, batch[name])
            total += share * losses.language_model_loss(scores.debiased, scores.mask)
        return total, {"loss_lm": total}
