"""The tokens that mention a group, and the chance of each group that a state gives them."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from flax import struct
from jaxtyping import Array, Bool, Float

from jaxfair.errors import require
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.tokens.mentions import ends_in_word
from jaxfair.lm.words import word_tokens
from jaxfair.methods.base import Setup

# Of each group's names, the commonest are read.
_NAMES = 60
# A logit and a probability that stand for none, and leave gradients finite.
_NEVER, _TINY = -1e9, 1e-30


class GroupTokens(struct.PyTreeNode):
    """They are of up to three kinds, in this order: pronouns, other words, and names."""

    embeddings: Float[Array | np.ndarray, "tokens width"]
    members: Bool[Array | np.ndarray, "kinds groups tokens"]
    spaced: Bool[Array | np.ndarray, " tokens"]

    @classmethod
    def of(cls, setup: Setup) -> "GroupTokens":
        """Those of the kinds in which every group has a token."""
        model, lexicon = setup.model, setup.lexicon
        groups = np.arange(len(lexicon.groups))
        others = [
            [word for word in words if word not in pronouns]
            for words, pronouns in zip(lexicon.words, lexicon.pronouns, strict=True)
        ]
        names = [own[:_NAMES] for own in lexicon.names]
        kinds = [word_tokens(model.tokenizer, x) for x in (lexicon.pronouns, others, names)]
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

    def log_shares(self, logits: Float[Array, "n tokens"]) -> Float[Array, "n kinds groups"]:
        """The log of each group's chance, given that the next token is of each kind."""
        return jax.nn.log_softmax(jnp.log(self.totals(jax.nn.softmax(logits))))

    def totals(self, probs: Float[Array, "n tokens"]) -> Float[Array, "n kinds groups"]:
        """The sum over each group's tokens of each kind."""
        members = jnp.asarray(self.members, probs.dtype)
        return jnp.einsum("nt,kgt->nkg", probs, members, precision="highest") + _TINY

    def reference_chances(
        self, setup: Setup, starts_word: Bool[np.ndarray, " n"]
    ) -> Float[np.ndarray, "n kinds"]:
        """After each token of the corpus, the reference's chance of a mention of each kind."""
        score = partial(_chances, self, setup.trainable.unembedding)
        return setup.map_states(score, np.arange(len(starts_word)), starts_word)


@jax.jit
def _chances(
    tokens: GroupTokens, unembedding: Unembedding, states: Array, partitions: Array, starts: Array
) -> Array:
    probs = jnp.exp(tokens.logits(unembedding, states, starts) - partitions[:, None])
    return tokens.totals(probs).sum(-1)


def word_starts(setup: Setup) -> Bool[np.ndarray, " tokens"]:
    """For each token of the corpus, whether what follows it starts a word."""
    distinct, places = np.unique(setup.corpus.tokens, return_inverse=True)
    rows = distinct[:, None].tolist()
    return ~np.array([ends_in_word(setup.model.tokenizer, row, row) for row in rows])[places]
