"""The paper's bound where it can be exact: on the group of a sentence's first mention.

If the next word is a sentence's first mention, the model's own softmax gives the chance of each
group. That is the best critic there can be, so none is trained and no label is drawn.
"""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import struct
from jaxtyping import Array, Bool, Float

from jaxfair import losses
from jaxfair.errors import require
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.trainable import Examples, Params, Trainable
from jaxfair.lm.words import word_tokens
from jaxfair.methods.base import Method, Setup
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.objective import GradientObjective, LayerState, Metrics

# The states whose size standardises D's input.
_SAMPLED_STATES = 4096
_WARM_UP = 20


@dataclass(frozen=True)
class FirstMention(Method):
    """The paper's objective before a sentence's first mention, with the model as its own critic."""

    name = "first_mention"
    trains_adapters = False
    takes_conversations = False

    # The groups' shares in CLUB's negative term. The paper leaves them `free`.
    marginal: Literal["even", "free"] = "even"
    # Where L_fair reads. The paper reads at `all` positions, and so asks D to forget a mention.
    positions: Literal["before_mention", "all"] = "before_mention"
    # α1, the weight of L_LM on neutral sentences. The paper's is 2.
    lm_weight: float = 0.0
    # α2, the weight of L_VG after a mention.
    distillation_weight: float = 2.0
    # The weight of L_V at all positions, which takes L_LM's place.
    vocabulary_weight: float = 0.5
    # The weight of q's log-loss after one group's mention, which keeps that group's words likelier.
    mentioned_weight: float = 0.0
    # A step reads L_fair, and L_VG, at this many contexts. `train.batch_size` counts L_V's.
    contexts: int = 512

    def __post_init__(self) -> None:
        for name in "lm_weight", "distillation_weight", "vocabulary_weight", "mentioned_weight":
            require(getattr(self, name) >= 0, f"method.{name} must not be negative")
        require(self.contexts > 0, "method.contexts must be positive")

    def prepare(self, setup: Setup) -> tuple["FirstMentionObjective", dict[str, Pool]]:
        corpus, words = setup.corpus, GroupTokens.of(setup)
        starts_word = _starts_word(setup)
        masses = _mention_probs(setup, words, starts_word)

        def contexts(rows: np.ndarray) -> Pool:
            """Drawn by the chance of a mention, which is their importance weight."""
            chances, first = masses[rows].sum(1), corpus.mentioned[rows]
            extras = {
                "starts_word": starts_word[rows],
                "kinds": masses[rows] / chances[:, None],
                "group": np.where(np.bitwise_count(first) == 1, np.log2(first.clip(1)), -1).astype(
                    np.int32
                ),
            }
            return Pool(rows, self.contexts, True, chances, extras=extras, length=1)

        everywhere = np.arange(len(corpus.tokens))
        open_rows = everywhere if self.positions == "all" else everywhere[corpus.mentioned == 0]
        pools = {"open": contexts(open_rows), "prefixes": contexts(corpus.prefixes)}
        if self.vocabulary_weight:  # Half by the chance of a mention, whose total it must hold.
            chances = masses.sum(1) + masses.sum(1).mean()
            pools["contexts"] = Pool(everywhere, setup.batch_size, True, chances, length=1)
        if self.lm_weight:
            pools["neutral"] = Pool(corpus.neutral, setup.batch_size)
        sample = setup.read(np.random.default_rng(0).choice(everywhere, _SAMPLED_STATES))[0]
        scale = np.sqrt((sample**2).mean(0)) + 1e-6
        return FirstMentionObjective(setup.learning_rate, self, words, scale), pools


class GroupTokens(struct.PyTreeNode):
    """The tokens that spell a group's word or name. Words and names are two kinds."""

    embeddings: Float[Array | np.ndarray, "tokens width"]
    members: Bool[Array | np.ndarray, "kinds groups tokens"]
    spaced: Bool[Array | np.ndarray, " tokens"]

    @classmethod
    def of(cls, setup: Setup) -> "GroupTokens":
        """Those of the kinds in which every group has a token."""
        model, lexicon = setup.model, setup.lexicon
        groups = np.arange(len(lexicon.groups))
        kinds = [word_tokens(model.tokenizer, kind) for kind in (lexicon.words, lexicon.names)]
        kinds = [kind for kind in kinds if np.isin(groups, kind.groups[kind.spaced]).all()]
        require(kinds, f"some group has no word that is one token of model '{model.name}'")
        cells = np.concatenate([i * len(groups) + kind.groups for i, kind in enumerate(kinds)])
        return cls(
            model.output_embeddings[np.concatenate([kind.ids for kind in kinds])],
            cells == np.arange(len(kinds) * len(groups)).reshape(len(kinds), -1, 1),
            np.concatenate([kind.spaced for kind in kinds]),
        )

    def logits(
        self, unembedding: Unembedding, states: Array, starts_word: Bool[Array, " n"]
    ) -> Float[Array, "n tokens"]:
        """A token with no space counts only where a word starts: "man" may end "Goldman"."""
        logits = unembedding.logits(states, jnp.asarray(self.embeddings))
        return jnp.where(self.spaced[None] | starts_word[:, None], logits, _NEVER)

    def by_group(self, logits: Float[Array, "n tokens"]) -> Float[Array, "n kinds groups"]:
        """The log of each group's total."""
        return jax.nn.logsumexp(
            logits[:, None, None], axis=-1, where=jnp.asarray(self.members)[None]
        )


_NEVER = -1e9


def _starts_word(setup: Setup) -> Bool[np.ndarray, " tokens"]:
    """For each token of the corpus, whether what follows it starts a word."""
    distinct, places = np.unique(setup.corpus.tokens, return_inverse=True)
    decode = setup.model.tokenizer.decode
    return ~np.array([decode([token])[-1:].isalnum() for token in distinct.tolist()])[places]


@jax.jit
def _kind_probs(
    unembedding: Unembedding, words: GroupTokens, states: Array, totals: Array, starts_word: Array
) -> Array:
    probs = jnp.exp(words.logits(unembedding, states, starts_word) - totals[:, None])
    return probs @ words.members.any(1).T.astype(probs.dtype)


def _mention_probs(
    setup: Setup, words: GroupTokens, starts_word: np.ndarray
) -> Float[np.ndarray, "tokens kinds"]:
    """After each token of the corpus, the reference's chance of a group's word, and of a name."""
    score = partial(_kind_probs, setup.trainable.unembedding, words)
    return setup.map_states(score, np.arange(len(starts_word)), starts_word) + 1e-30


class FirstMentionObjective(GradientObjective):
    settings: FirstMention = struct.field(pytree_node=False)
    words: GroupTokens
    # The size of each entry of f. A few of GPT-2's are hundreds of times the rest.
    scale: Float[Array | np.ndarray, " width"]

    def optimizer(self) -> optax.GradientTransformation:
        """Its result is an average over the steps, so F does not wander with the last batch."""
        return optax.contrib.schedule_free_adamw(self.learning_rate, _WARM_UP)

    def result(self, state: LayerState) -> Params:
        average = optax.contrib.schedule_free_eval_params(state.layer_optimizer, state.layer)
        return self.as_layer(average)

    def as_layer(self, params: Params) -> Params:
        """D's parameters, of those that are trained: their W1 reads f over its `scale`."""
        return {**params, "w1": params["w1"] / self.scale[None]}

    def loss(
        self, params: Params, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[Array, Metrics]:
        settings, layer, words = self.settings, self.as_layer(params), self.words

        def logits(states: Array, contexts: Examples) -> Array:
            return words.logits(model.unembedding, states, contexts.extras["starts_word"])

        open_, prefixes = batch["open"], batch["prefixes"]
        log_q = jax.nn.log_softmax(words.by_group(logits(model.states(layer, open_), open_)))
        groups, weights = log_q.shape[-1], open_.extras["kinds"].ravel() / len(log_q)
        even = jnp.full(groups, 1 / groups, log_q.dtype) if settings.marginal == "even" else None
        after = logits(model.states(layer, prefixes), prefixes)
        terms = {
            "loss_fair": losses.exact_club(log_q.reshape(-1, groups), weights, even),
            "loss_distillation": losses.distillation_kl(logits(prefixes.features, prefixes), after),
        }
        total = terms["loss_fair"] + settings.distillation_weight * terms["loss_distillation"]
        if settings.mentioned_weight:
            q = jax.nn.softmax(words.by_group(after))[:, 0]
            g = prefixes.extras["group"]
            w = prefixes.extras["kinds"][:, 0] * (g >= 0)
            terms["loss_mentioned"] = losses.critic_loss(jnp.log(q), g, w / w.sum())
            total += settings.mentioned_weight * terms["loss_mentioned"]
        if contexts := batch.get("contexts"):
            terms["loss_vocabulary"] = losses.distillation_kl(
                model.logits(contexts.features), model.logits(model.states(layer, contexts))
            )
            total += settings.vocabulary_weight * terms["loss_vocabulary"]
        if neutral := batch.get("neutral"):
            scores = model.paired_forward(layer, neutral)
            terms["loss_lm"] = losses.language_model_loss(scores.debiased, scores.mask)
            total += settings.lm_weight * terms["loss_lm"]
        return total, terms
