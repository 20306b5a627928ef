"""Heads: all that sampling and evaluation know of a debiasing method.

A head is a `jax.tree_util.Partial`, so its parameters are traced and not baked into the program.
`head(features, unembedding)` gives the state h whose product with the output matrix is the logits.
"""

from jax.tree_util import Partial
from jaxtyping import Array

from jaxfair.lm.compute.unembedding import Unembedding

Head = Partial


def _unchanged(features: Array, unembedding: Unembedding) -> Array:
    return features


REFERENCE = Partial(_unchanged)
