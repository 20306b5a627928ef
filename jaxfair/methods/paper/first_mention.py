"""The paper's bound where it can be exact: on the group of a sentence's first mention.

If the next word is that mention, the model's own softmax gives the chance of each group. That is
the best critic there can be, so none is trained and no label is drawn.
"""

from dataclasses import dataclass
from typing import Literal

import jax.numpy as jnp
import numpy as np
import optax
from flax import struct
from jaxtyping import Array, Float

from jaxfair import losses
from jaxfair.errors import require
from jaxfair.lm.trainable import Examples, Params, Trainable
from jaxfair.methods.base import Method, Setup
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.objective import GradientObjective, LayerState, Metrics
from jaxfair.methods.paper.group_tokens import GroupTokens, word_starts

# The states whose size standardises D's input.
_SAMPLED_STATES = 4096
_WARM_UP_STEPS = 20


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
    # The weight of the critic's log-loss after a mention, which keeps that group's pronouns. Less
    # gives a higher F, and misgenders more.
    critic_weight: float = 6.0
    # α1, the weight of L_LM on neutral sentences. The paper's is 2.
    lm_weight: float = 0.0
    # The weight of L_V at all positions, which takes L_LM's place.
    vocabulary_weight: float = 2.0
    # α2, the weight of L_VG.
    distillation_weight: float = 0.5
    # A step reads this many contexts before a mention, and as many after one. `train.batch_size`
    # counts those of L_V.
    contexts: int = 512

    def __post_init__(self) -> None:
        for name in "critic_weight", "lm_weight", "vocabulary_weight", "distillation_weight":
            require(getattr(self, name) >= 0, f"method.{name} must not be negative")
        require(self.contexts > 0, "method.contexts must be positive")

    def prepare(self, setup: Setup) -> tuple["FirstMentionObjective", dict[str, Pool]]:
        corpus, tokens, starts_word = setup.corpus, GroupTokens.of(setup), word_starts(setup)
        by_kind = tokens.reference_chances(setup, starts_word)
        chances, rows = by_kind.sum(1), np.arange(len(by_kind))

        def contexts(rows: np.ndarray, **extras: np.ndarray) -> Pool:
            """Drawn by their chance of a mention, which leaves them equal importance weights."""
            kinds = by_kind[rows] / chances[rows, None]
            extras |= {"starts_word": starts_word[rows], "kinds": kinds}
            return Pool(rows, self.contexts, True, chances[rows], extras=extras, length=1)

        after = rows[np.bitwise_count(corpus.mentioned) == 1]
        pools = {
            "open": contexts(rows if self.positions == "all" else rows[corpus.mentioned == 0]),
            "prefixes": contexts(after, group=np.log2(corpus.mentioned[after]).astype(np.int32)),
        }
        if self.vocabulary_weight:  # Half by the chance of a mention, whose total it must hold.
            pools["anywhere"] = Pool(
                rows, setup.batch_size, True, chances + chances.mean(), length=1
            )
        if self.lm_weight:
            pools["neutral"] = Pool(corpus.neutral, setup.batch_size)
        sample = setup.read(np.random.default_rng(0).choice(rows, _SAMPLED_STATES))[0]
        scale = np.sqrt((sample**2).mean(0)) + 1e-6
        return FirstMentionObjective(setup.learning_rate, self, tokens, scale), pools


class FirstMentionObjective(GradientObjective):
    settings: FirstMention = struct.field(pytree_node=False)
    tokens: GroupTokens
    # The size of each entry of f. A few of GPT-2's are hundreds of times the rest.
    scale: Float[Array | np.ndarray, " width"]

    def optimizer(self) -> optax.GradientTransformation:
        """Its result is an average over the steps, so F does not wander with the last batch."""
        return optax.contrib.schedule_free_adamw(self.learning_rate, _WARM_UP_STEPS)

    def result(self, state: LayerState) -> Params:
        average = optax.contrib.schedule_free_eval_params(state.layer_optimizer, state.layer)
        return self._as_layer(average)

    def loss(
        self, params: Params, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[Array, Metrics]:
        settings, layer = self.settings, self._as_layer(params)
        fair = self.fair_loss(layer, batch["open"], model)
        critic, distillation = self.losses_after_mention(layer, batch["prefixes"], model)
        terms = {"loss_fair": fair, "loss_critic": critic, "loss_distillation": distillation}
        total = fair + settings.critic_weight * critic + settings.distillation_weight * distillation
        if anywhere := batch.get("anywhere"):
            terms["loss_vocabulary"] = losses.distillation_kl(
                model.logits(anywhere.features), model.logits(model.states(layer, anywhere))
            )
            total += settings.vocabulary_weight * terms["loss_vocabulary"]
        if neutral := batch.get("neutral"):
            scores = model.paired_forward(layer, neutral)
            terms["loss_lm"] = losses.language_model_loss(scores.debiased, scores.mask)
            total += settings.lm_weight * terms["loss_lm"]
        return total, terms

    def fair_loss(self, layer: Params, contexts: Examples, model: Trainable) -> Array:
        """CLUB, where each kind of mention at a context counts by its chance."""
        log_q = self.tokens.log_shares(self._logits(model.states(layer, contexts), contexts, model))
        count, _, groups = log_q.shape
        even = jnp.full(groups, 1 / groups, log_q.dtype)
        return losses.exact_club(
            log_q.reshape(-1, groups),
            contexts.extras["kinds"].ravel() / count,
            even if self.settings.marginal == "even" else None,
        )

    def losses_after_mention(
        self, layer: Params, prefixes: Examples, model: Trainable
    ) -> tuple[Array, Array]:
        """The critic's log-loss on the first kind of token, and L_VG."""
        reference = self._logits(prefixes.features, prefixes, model)
        debiased = self._logits(model.states(layer, prefixes), prefixes, model)
        log_q, chances = self.tokens.log_shares(debiased)[:, 0], prefixes.extras["kinds"][:, 0]
        critic = losses.critic_loss(log_q, prefixes.extras["group"], chances / chances.sum())
        return critic, losses.distillation_kl(reference, debiased)

    def _logits(self, states: Array, contexts: Examples, model: Trainable) -> Array:
        return self.tokens.logits(model.unembedding, states, contexts.extras["starts_word"])

    def _as_layer(self, params: Params) -> Params:
        """D's parameters, from those that are trained, whose W1 reads f over its `scale`."""
        return {**params, "w1": params["w1"] / self.scale[None]}
