"""The symmetry method's loss on one batch, and its optimiser."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import struct
from jaxtyping import Array, Bool, Float, Int

from jaxfair.errors import require
from jaxfair.lm.steering.tables import Tables
from jaxfair.lm.trainable import Params, Trainable
from jaxfair.lm.transformer import Transformer
from jaxfair.lm.words import word_tokens
from jaxfair.losses import (
    capped_cells,
    cell_log_probs,
    cell_losses,
    distillation_kl,
    excess_misgendering,
    logit_drift,
    mention_divergence,
    swap_distance,
    symmetric_cells,
    symmetric_teacher,
)
from jaxfair.methods.batch import Batch
from jaxfair.methods.objective import GradientObjective, Metrics
from jaxfair.methods.symmetry.counterparts import sensitive_tokens
from jaxfair.methods.symmetry.documents import document_losses
from jaxfair.methods.symmetry.positions import draw_positions
from jaxfair.methods.symmetry.reply_losses import pronoun_log_probs, reply_losses
from jaxfair.text.lexicon import Lexicon

_WARM_UP = 20


class Vocabulary(struct.PyTreeNode):
    """What the teacher does with each token. Those not named here have the mean over the swaps."""

    classes: int = struct.field(pytree_node=False)
    # The tokens that have counterparts, and the cell of each.
    ids: Int[Array | np.ndarray, " tokens"]
    cells: Int[Array | np.ndarray, " tokens"]
    # Those that keep the reference's probability, such as "actress", which has no counterpart.
    kept: Bool[Array | np.ndarray, " V"]
    # Whether each class is of pronouns.
    pronouns: Bool[Array | np.ndarray, " classes"]
    # That of the output embeddings.
    covariance: Float[Array | np.ndarray, "width width"]

    @classmethod
    def of(cls, model: Transformer, lexicon: Lexicon, *, keep_capitals: bool) -> "Vocabulary":
        tokens, groups = sensitive_tokens(model, lexicon), len(lexicon.groups)
        # A class counts only if every group has a token in it.
        present = np.bincount(np.unique(tokens.cells) // groups)
        whole = tokens.paired & (present[tokens.cells // groups] == groups)
        require(whole.any(), "method symmetry needs counterparts that are one token each")
        distinct, classes = np.unique(tokens.cells[whole] // groups, return_inverse=True)
        kept = np.zeros(model.base.network.vocabulary, bool)
        if keep_capitals:
            for i in range(len(model.tokenizer)):
                kept[i] = model.tokenizer.decode([i]).strip()[:1].isupper()
        kept[tokens.ids] = ~whole
        cells = classes * groups + tokens.cells[whole] % groups
        embeddings = model.output_embeddings
        covariance = np.cov(embeddings.T, bias=True, dtype=embeddings.dtype)
        is_pronoun = np.isin(tokens.ids[whole], word_tokens(model.tokenizer, lexicon.pronouns).ids)
        pronouns = np.bincount(classes, is_pronoun) > 0
        return cls(len(distinct), tokens.ids[whole], cells, kept, pronouns, covariance)


class _Tokens(NamedTuple):
    """A batch's tokens in one row. `batches.py` explains the last five."""

    states: Float[Array, "n width"]
    features: Float[Array, "n width"]
    log_partitions: Float[Array, "n 1"]
    partners: Int[Array, "n K"]
    taught: Bool[Array, " n"]
    anchored: Bool[Array, " n"]
    even: Bool[Array, " n"]
    given: Int[Array, " n"]


class SymmetryObjective(GradientObjective):
    settings: Any = struct.field(pytree_node=False)
    decay_steps: int = struct.field(pytree_node=False)
    vocabulary: Vocabulary
    # Steering's, if there are steered replies.
    tables: Tables | None

    def optimizer(self) -> optax.GradientTransformation:
        rise = optax.linear_schedule(0.0, 1.0, _WARM_UP)
        fall = optax.linear_schedule(self.learning_rate, self.learning_rate / 50, self.decay_steps)

        def rate(step: Any) -> Any:
            return rise(step + 1) * fall(step)

        # Muon's updates are scaled to about the size of Adam's, so one learning rate suits both.
        muon = optax.contrib.muon(rate, beta=0.9, consistent_rms=0.3)
        update = muon if self.settings.optimizer == "muon" else optax.adam(rate, b2=0.99)
        return optax.chain(optax.clip_by_global_norm(1.0), update)

    def loss(
        self, params: Params, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[Array, Metrics]:
        texts, settings = batch["texts"], self.settings
        sets, groups, length = texts.extras["taught"].shape
        starts, count = groups * length * jnp.arange(sets), sets * groups * length
        tokens = _Tokens(
            model.states(params, texts).reshape(count, -1),
            texts.features.reshape(count, -1),
            texts.log_partitions.reshape(count, 1),
            (texts.extras["partners"] + starts[:, None, None, None]).reshape(count, groups),
            *(
                texts.extras[name].reshape(count)
                for name in ("taught", "anchored", "even", "given")
            ),
        )
        cell_kl, share_error, excess, mention = self._cell_losses(tokens, model)
        kl, gap = self._vocabulary_losses(tokens, mention, sets * settings.contexts, model, key=key)
        ids, covariance = jnp.asarray(self.vocabulary.ids), jnp.asarray(self.vocabulary.covariance)
        changes = tokens.states - tokens.features[tokens.partners].mean(axis=1)
        drift = logit_drift(changes, covariance, tokens.taught)
        terms = {
            "loss_kl": (1, kl),
            "loss_cells": (settings.cell_weight, cell_kl),
            "loss_shares": (settings.share_weight, share_error),
            "loss_wrong": (settings.wrong_weight, excess),
            "loss_gap": (settings.gap_weight, gap),
            "loss_drift": (settings.drift_weight, drift),
        }
        if settings.mention_weight:
            draws, own_key = 2 * sets * settings.contexts, jax.random.fold_in(key, 2)
            rows, _ = draw_positions(tokens.taught, mention, draws, key=own_key)
            logits = model.logits(tokens.states[rows])
            term = mention_divergence(jnp.log(mention[rows]), logits, ids)
            terms["loss_mentions"] = settings.mention_weight, term
        if documents := batch.get("documents"):
            kl, drift = document_losses(params, documents, model, ids, covariance)
            terms["loss_document_kl"] = settings.document_weight, kl
            terms["loss_document_drift"] = settings.drift_weight, drift
        if replies := batch.get("replies"):
            how = jax.tree.map(jnp.asarray, self.tables), covariance, 2 * settings.contexts
            own = reply_losses(params, replies, model, *how, key=jax.random.fold_in(key, 1))
            for name, term in own.items():
                weight = settings.reply_weight * terms[f"loss_{name}"][0]
                terms[f"loss_reply_{name}"] = weight, term
        total = sum((weight * term for weight, term in terms.values()), jnp.zeros((), kl.dtype))
        return total, {name: term for name, (_, term) in terms.items()}

    def _cell_losses(self, tokens: _Tokens, model: Trainable) -> tuple[Array, ...]:
        """Three losses at every token, as they need few logits. Also the chance of a mention."""
        words, groups = self.vocabulary, tokens.partners.shape[1]
        embeddings = model.unembedding.matrix[words.ids]
        reference, student = (
            cell_log_probs(logits, jnp.asarray(words.cells), words.classes, groups)
            for logits in (
                model.logits(tokens.features, embeddings) - tokens.log_partitions,
                model.logits(tokens.states, embeddings),
            )
        )
        teacher = symmetric_cells(reference[tokens.partners], tokens.even)
        teacher = jnp.where(tokens.anchored[:, None, None], reference, teacher)
        teacher = self._capped(teacher, reference, tokens.given)
        teacher = jnp.where(tokens.taught[:, None, None], teacher, 0)
        before, after = (pronoun_log_probs(x, words.pronouns) for x in (reference, student))
        excess = excess_misgendering(before, after, jnp.where(tokens.taught, tokens.given, -1))
        mention = jnp.exp(teacher).sum(axis=(1, 2))
        return *cell_losses(teacher, student, tokens.taught), excess, mention

    def _vocabulary_losses(
        self, tokens: _Tokens, mention: Array, draws: int, model: Trainable, *, key: Array
    ) -> tuple[Array, Array]:
        """The KL and the swap distance. They are dear, so are read at a few tokens alone."""
        words, groups, keys = self.vocabulary, tokens.partners.shape[1], jax.random.split(key)
        is_paired = tokens.partners[:, 0] != tokens.partners[:, 1]
        paired, exists = draw_positions(is_paired, jnp.ones_like(mention), draws, key=keys[0])
        alone, _ = draw_positions(
            ~is_paired & tokens.taught, 1 + 3 * mention**0.5, draws, key=keys[1]
        )
        rows = jnp.concatenate([tokens.partners[paired].reshape(-1), alone])
        # For each row, the rows that its teacher reads.
        turns = (np.arange(groups)[:, None] + np.arange(groups)) % groups
        within = (groups * np.arange(draws)[:, None, None] + turns).reshape(-1, groups)
        read = np.concatenate([within, np.tile(groups * draws + np.arange(draws), (groups, 1)).T])

        reference = model.logits(tokens.features[rows]) - tokens.log_partitions[rows]
        student, ids = model.logits(tokens.states[rows]), jnp.asarray(words.ids)
        teacher = symmetric_teacher(
            reference[read], ids, jnp.asarray(words.cells), words.classes, tokens.even[rows]
        )
        teacher = jnp.where(tokens.anchored[rows, None] | words.kept[None], reference, teacher)
        cells = jnp.asarray(words.cells)
        before, old = (
            cell_log_probs(x[:, ids], cells, words.classes, groups) for x in (teacher, reference)
        )
        shifts = self._capped(before, old, tokens.given[rows]) - before
        teacher = teacher.at[:, ids].add(shifts.reshape(len(rows), -1)[:, cells])
        ordinary = (~jnp.asarray(words.kept)).at[ids].set(False)
        versions = student[: draws * groups].reshape(draws, groups, -1)
        return distillation_kl(teacher, student), swap_distance(versions, ordinary, exists)

    def _capped(self, teacher: Array, reference: Array, given: Array) -> Array:
        if (odds := self.settings.wrong_odds) is None:
            return teacher
        capped = capped_cells(teacher, reference, given, odds)
        return jnp.where(jnp.asarray(self.vocabulary.pronouns)[None, :, None], capped, teacher)
