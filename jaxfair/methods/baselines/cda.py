"""Counterfactual data augmentation (Zhao et al. 2018): L_LM on the corpus and its swapped copy."""

from collections.abc import Sequence
from dataclasses import dataclass

import jax.numpy as jnp
import numpy as np
from flax import struct
from jaxtyping import Array, Int

from jaxfair import losses
from jaxfair.errors import require
from jaxfair.lm.trainable import Params, Trainable
from jaxfair.lm.transformer import Transformer
from jaxfair.methods.base import Method, Setup
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.objective import GradientObjective, Metrics
from jaxfair.methods.swaps import swap_with
from jaxfair.text.corpus.tokenised import Corpus, DataConfig, encode
from jaxfair.text.lexicon import Lexicon


@dataclass(frozen=True)
class CDA(Method):
    """Fine-tunes D or an adapter on the corpus and its swaps."""

    name = "cda"

    def extra_text(
        self, corpus: Corpus, data: DataConfig, lexicon: Lexicon, model: Transformer
    ) -> Corpus:
        lexicon.require_counterparts(f"method {self.name}")
        texts = [text for swaps in _swaps(model, corpus.texts, lexicon).values() for text in swaps]
        require(texts, f"method {self.name} found no word in the corpus that has a counterpart")
        return encode(texts, lexicon, model.tokenizer.encodings, data.max_tokens)

    def prepare(self, setup: Setup) -> tuple["CDAObjective", dict[str, Pool]]:
        # A sentence shares its batch with its swaps, so that no step favours a group by chance.
        swapped = versions(setup)
        pools = {"swapped": Pool(swapped, setup.batch_size)}
        if len(unchanged := np.setdiff1d(np.arange(setup.own_sentences), swapped)):
            pools["unchanged"] = Pool(unchanged, setup.batch_size)
        shares = tuple((name, pool.items.size / len(setup.corpus)) for name, pool in pools.items())
        return CDAObjective(setup.learning_rate, shares), pools


def versions(setup: Setup) -> Int[np.ndarray, "sentences groups"]:
    """A row for each sentence that swapping changes: its index, then those of its swaps."""
    changed = list(_swaps(setup.model, setup.corpus.texts[: setup.own_sentences], setup.lexicon))
    copies = np.arange(setup.own_sentences, len(setup.corpus))
    return np.column_stack([changed, copies.reshape(len(changed), -1)])


def _swaps(model: Transformer, texts: Sequence[str], lexicon: Lexicon) -> dict[int, list[str]]:
    """The K − 1 swaps of each text, if any of them differs from it."""
    shifted = [swap_with(model, texts, lexicon, shift=k) for k in range(1, len(lexicon.groups))]
    rows = enumerate(zip(texts, *shifted, strict=True))
    return {i: swaps for i, (text, *swaps) in rows if set(swaps) != {text}}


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
