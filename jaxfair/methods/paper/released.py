"""The algorithm of the code that Wang, Cheng & Henao released, which is not their paper's.

It is written from a description of that code. Each default is the code's, and each comment on a
setting names the value that the paper's text has.
"""

from dataclasses import dataclass
from typing import Literal

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np

from jaxfair.errors import require
from jaxfair.lm.words import end_of_text, word_embeddings
from jaxfair.methods.base import Method, Setup
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.paper.critic import Critic, CriticConfig, GaussianCritic
from jaxfair.methods.paper.released_lines import reference_log_probs, word_flags
from jaxfair.methods.paper.released_objective import ReleasedObjective, in_batches
from jaxfair.text.lexicon import Lexicon

# The states whose statistics standardise a classifier's input.
_SAMPLED_STATES = 1024


@dataclass(frozen=True)
class ReleasedCriticConfig(CriticConfig):
    # The widths of q's ReLU layers. A Gaussian has two such networks.
    hidden: tuple[int, ...] = (100,)
    # Adam's learning rate for q.
    learning_rate: float = 5e-5
    # Updates of q before D's. The text has 1.
    steps: int = 10
    # The text has `classifier`, which needs `method.target: polarity`.
    family: Literal["gaussian", "classifier"] = "gaussian"
    # Whether each update of q draws a batch of its own. In the text q and D share one.
    own_batches: bool = True


@dataclass(frozen=True)
class ReleasedWeightsConfig:
    # Whose likelihood ratio is the weight. The text has `sentence`.
    ratio: Literal["last_token", "sentence"] = "last_token"
    # Divides both models' logits in that ratio. The text has 1.
    temperature: float = 4.0
    # The weights sum to 1 within each `group` or, as in the text, over the `batch`.
    normalise: Literal["group", "batch"] = "group"
    # Whether they also weigh the inner mean of CLUB's negative term. The text has true.
    negatives: bool = False
    # Whether D's gradient flows through them. The text does not say.
    gradient: bool = False

    def __post_init__(self) -> None:
        require(self.temperature > 0, "method.weights.temperature must be positive")


@dataclass(frozen=True)
class Released(Method):
    """The authors' code: a Gaussian CLUB between a line's last state and its group's words."""

    name = "released"
    trains_adapters = False
    takes_conversations = False

    # What q predicts: the mean input embedding of the lexicon's words in the line or, as in the
    # text, its `polarity`.
    target: Literal["embedding", "polarity"] = "embedding"
    # Which state q reads: the one after the `last` token or, as in the text, one `drawn` by lot.
    position: Literal["last", "drawn"] = "last"
    # Pair CLUB's states with the targets of q's last batch, which looks like a slip. If false, each
    # state has its own line's target, as in the text.
    stale_targets: bool = True
    # Draw `train.batch_size` lines of each group. If false, as in the text, that many in all.
    balance_groups: bool = True
    # Update D on CLUB, and then on the other terms. The text has one update on their sum.
    separate_steps: bool = True
    # AdamW's, for D. This is PyTorch's default, and 0 gives Adam.
    weight_decay: float = 0.01
    # The weight of CLUB. The text has 1.
    fair_weight: float = 0.5
    # α1, the weight of L_LM on neutral sentences.
    lm_weight: float = 2.0
    # Whether L_LM also scores the end token after each line. The text has false.
    score_end: bool = True
    # α2, the weight of L_VG, which the code comments out. The text has 2.
    distillation_weight: float = 0.0
    # Whether L_VG spells its words after a space, as the config `paper` does.
    leading_space: bool = False
    weights: ReleasedWeightsConfig = ReleasedWeightsConfig()
    critic: ReleasedCriticConfig = ReleasedCriticConfig()

    def __post_init__(self) -> None:
        for name in "fair_weight", "lm_weight", "distillation_weight", "weight_decay":
            require(getattr(self, name) >= 0, f"method.{name} must not be negative")
        require(
            self.critic.family == "gaussian" or self.target == "polarity",
            "a classifier cannot predict an embedding; set method.target to polarity, or "
            "method.critic.family to gaussian",
        )

    def distilled_words(self, lexicon: Lexicon) -> list[str]:
        """The words of L_VG, as they are spelt."""
        before = " " if self.leading_space else ""
        return [before + word for group in (*lexicon.words, *lexicon.names) for word in group]

    def prepare(self, setup: Setup) -> tuple[ReleasedObjective, dict[str, Pool]]:
        corpus, model, groups = setup.corpus, setup.model, len(setup.lexicon.groups)
        require(len(corpus.neutral), "the corpus has no neutral sentence, which L_LM needs")
        end_token = end_of_text(model.tokenizer) if self.score_end else None
        require(
            end_token is not None or not self.score_end,
            f"model '{model.name}' has no end token; set method.score_end to false",
        )
        critic: nn.Module
        statistics: tuple[np.ndarray, ...] = ()
        if self.critic.family == "classifier":
            rows = np.random.default_rng(0).integers(len(corpus.tokens), size=_SAMPLED_STATES)
            sample = setup.read(rows)[0]
            statistics = sample.mean(0), sample.std(0) + 1e-6
            critic = Critic(self.critic.hidden, groups)
        else:
            outputs = model.width if self.target == "embedding" else groups
            critic = GaussianCritic(self.critic.hidden, outputs)
        words = None
        if self.distillation_weight:
            words = word_embeddings(model, self.distilled_words(setup.lexicon), leading_space=False)
        objective = ReleasedObjective(
            self, critic, setup.learning_rate, groups, end_token, statistics, words
        )
        return objective, self.pools(setup)

    def pools(self, setup: Setup) -> dict[str, Pool]:
        corpus, size = setup.corpus, setup.batch_size
        strata = [corpus.polarized]
        if self.balance_groups:
            strata = [np.flatnonzero(corpus.labels == g) for g in range(len(setup.lexicon.groups))]
        pools = {"neutral": Pool(corpus.neutral, size)}
        if self.distillation_weight:
            pools["prefixes"] = Pool(corpus.prefixes, size, contexts=True)
        for i, lines in enumerate(strata):
            last_only, temperature = self.weights.ratio == "last_token", self.weights.temperature
            extras = {"reference": reference_log_probs(setup, lines, last_only, temperature)}
            if self.target == "embedding":
                extras["words"] = word_flags(setup, lines)
            pools[f"polarized_{i}"] = Pool(lines, size, extras=extras)
            if self.critic.own_batches:
                pools[f"critic_lines_{i}"] = Pool(lines, size * self.critic.steps, extras=extras)
        return pools

    def joined(self, batch: Batch) -> Batch:
        """`batch` with the groups' pools joined: CLUB's `polarized`, and q's `critic_lines`.

        q's batches lie one after another. Every batch has its groups in the same order.
        """
        joined: Batch = {name: batch[name] for name in ("neutral", "prefixes") if name in batch}
        for kind, count in ("polarized", 1), ("critic_lines", self.critic.steps):
            strata = sum(name.startswith(kind) for name in batch)
            if parts := [in_batches(batch[f"{kind}_{i}"], count) for i in range(strata)]:
                joined[kind] = jax.tree.map(
                    lambda *x: jax.lax.collapse(jnp.hstack(x), 0, 2), *parts
                )
        return joined
