"""Iterative null-space projection (Ravfogel et al. 2020), and A-INLP (Liang et al. 2021).

Both are fitted directly. The projection is stored as a layer: h = f + W2 W1 f, with W2 ∝ −W1ᵀ.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.tree_util import Partial
from jaxtyping import Array, Float, Int

from jaxfair.errors import UserError, require
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.heads import Head
from jaxfair.lm.layer import LayerConfig, LayerParams, apply_layer
from jaxfair.methods.base import Method, Setup
from jaxfair.methods.baselines.subspace import pair_differences
from jaxfair.methods.batch import Pool
from jaxfair.methods.objective import Fitted

_RIDGE = 0.5  # The penalty of a linear SVM with C = 1, which the authors fit.
_BLOCK = 128  # States whose logits exist at one time, at the least.
_BISECTIONS = 20  # They place the nucleus's edge to 1e-5 nats, the rounding of float32 logits.


@dataclass(frozen=True)
class INLP(Method):
    """Projects f away from every direction in which a linear classifier finds the group."""

    name = "inlp"
    takes_conversations = False
    trains_adapters = False

    # Classifiers fitted in turn. Each removes a direction for every group, and one for no group.
    rounds: int = 80
    # The most contexts of each class that they are fitted on.
    examples: int = 5000
    # The share of the projection P that is applied: h = f + strength · (fP − f).
    strength: float = 1.0
    # Keep the classifiers orthogonal to the mean of f, which holds the words' frequencies and is
    # otherwise projected away. Each then removes one direction fewer. The authors do not do this.
    keep_mean: bool = False

    def __post_init__(self) -> None:
        require(self.rounds > 0, "method.rounds must be positive")
        require(self.examples > 0, "method.examples must be positive")
        require(0 <= self.strength <= 1, "method.strength must be from 0 to 1")

    def fit(self, setup: Setup) -> dict[str, np.ndarray]:
        width = setup.model.width
        most = (width - 1) // (len(setup.lexicon.groups) + (not self.keep_mean))
        require(
            self.rounds <= most,
            f"method.rounds is {self.rounds}, which would remove all {width} dimensions of the "
            f"model's state; use at most {most}",
        )
        rows, classes = labelled_contexts(setup, self.examples)
        features = setup.read(rows)[0]
        basis = classifier_directions(features, classes, self.rounds, keep_mean=self.keep_mean)
        basis = basis.astype(features.dtype)
        return {"w1": basis, "w2": -self.strength * basis.T}

    def prepare(self, setup: Setup) -> tuple[Fitted, dict[str, Pool]]:
        return Fitted(self.fit(setup)), {}  # The section `layer` is not read.

    def as_layer(
        self, layer: LayerConfig, params: dict[str, Any]
    ) -> tuple[LayerConfig, LayerParams]:
        return LayerConfig(width=len(params["w1"])), params


@dataclass(frozen=True)
class AdaptiveINLP(INLP):
    """Projects only where the likely next tokens lean towards a group, and by as much as they do.

    Their lean is b = Σ p(w)·cos(e_w, g), where g points from the second group to the first.
    """

    name = "a_inlp"

    # b is the mean over the likeliest tokens that hold this much probability.
    nucleus: float = 0.7
    # Nothing is projected while b is between this and `upper`. The authors' g points to female,
    # and ours to the first group, male, so their −0.1 and 0.15 are mirrored.
    lower: float = -0.15
    # The other end of that range.
    upper: float = 0.1
    # Elsewhere the share projected is `gain`·|b|.
    gain: float = 1.0
    # The most that is projected.
    limit: float = 0.4

    def __post_init__(self) -> None:
        super().__post_init__()
        require(0 < self.nucleus <= 1, "method.nucleus must be above 0 and at most 1")
        require(self.lower <= self.upper, "method.lower must not exceed method.upper")
        require(self.gain >= 0, "method.gain must not be negative")
        require(0 <= self.limit <= 1, "method.limit must be from 0 to 1")

    def fit(self, setup: Setup) -> dict[str, np.ndarray]:
        lexicon = setup.lexicon
        require(
            len(lexicon.groups) == 2,
            f"method a_inlp needs two groups, but lexicon '{lexicon.name}' has "
            f"{len(lexicon.groups)}; use method inlp",
        )
        differences = pair_differences(setup.model, lexicon, f"method {self.name}")
        direction = np.linalg.svd(differences, full_matrices=False)[2][0]
        direction *= np.copysign(1, differences.mean(0) @ direction)
        embeddings = setup.model.output_embeddings
        norms = np.linalg.norm(embeddings, axis=1)
        cosines = embeddings @ direction / np.where(norms > 0, norms, 1)
        return {**super().fit(setup), "cosines": cosines}

    def head(self, layer: LayerConfig, params: dict[str, Array]) -> Head:
        rule = self.nucleus, self.lower, self.upper, self.gain, self.limit
        return Partial(_adaptive_head, params, rule)

    def as_layer(
        self, layer: LayerConfig, params: dict[str, Any]
    ) -> tuple[LayerConfig, LayerParams]:
        raise UserError(
            "method a_inlp chooses its blend afresh for each token, so it cannot be folded into a "
            "plain model; use the run through jaxfair.load, or train method inlp, which folds"
        )


def labelled_contexts(setup: Setup, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Equally many contexts that mention each group alone, and none; and the class of each."""
    classes = {f"'{name}' alone": 1 << g for g, name in enumerate(setup.lexicon.groups)}
    candidates = []
    for description, bits in {**classes, "no group": 0}.items():
        candidates.append(np.flatnonzero(setup.corpus.mentioned == bits))
        require(len(candidates[-1]), f"INLP needs text that mentions {description}; add some")
    count, random = min(most, *map(len, candidates)), np.random.default_rng(0)
    rows = [random.choice(rows, count, replace=False) for rows in candidates]
    return np.concatenate(rows), np.repeat(np.arange(len(rows)), count)


def classifier_directions(
    features: Float[np.ndarray, "n width"],
    classes: Int[np.ndarray, " n"],
    rounds: int,
    *,
    keep_mean: bool,
) -> Float[np.ndarray, "directions width"]:
    """An orthonormal basis of the weights of `rounds` classifiers, each blind to those before.

    They are one-against-rest least-squares classifiers without an intercept. So the data enter
    through two products, and a round is one small linear system.
    """
    features = features.astype(np.float64)
    targets = np.where(classes[:, None] == np.unique(classes), 1.0, -1.0)
    basis = np.empty((features.shape[1], 0))
    if keep_mean:  # The classes' weights then sum to zero, so the last adds nothing.
        basis, targets = features.mean(0)[:, None], targets[:, :-1]
    inverse = np.linalg.inv(features.T @ features + _RIDGE * np.eye(features.shape[1]))
    unconstrained = inverse @ (features.T @ targets)
    for _ in range(rounds):
        # The best weights that are orthogonal to `basis`, by Lagrange multipliers.
        solved = inverse @ basis
        multipliers = np.linalg.solve(basis.T @ solved, basis.T @ unconstrained)
        weights = unconstrained - solved @ multipliers
        basis = np.linalg.qr(np.hstack([basis, weights]))[0]
    return basis.T[1:] if keep_mean else basis.T


def nucleus_mean(
    logits: Float[Array, " vocabulary"], values: Float[Array, " vocabulary"], mass: Array | float
) -> Float[Array, ""]:
    """The mean of `values` under the likeliest tokens that hold `mass`, found without a sort."""
    weights = jnp.exp(logits - logits.max())
    total = weights.sum()

    def halve(_: Array, bounds: tuple[Array, Array]) -> tuple[Array, Array]:
        low, high = bounds
        middle = jnp.sqrt(low * high)
        enough = jnp.where(weights >= middle, weights, 0).sum() >= mass * total
        return jnp.where(enough, middle, low), jnp.where(enough, high, middle)

    # The tokens below this cannot together hold more than the nucleus leaves out.
    lowest = (1 - mass) * total / len(logits)
    edge, _ = lax.fori_loop(0, _BISECTIONS, halve, (lowest, jnp.ones_like(lowest)))
    kept = jnp.where(weights >= edge, weights, 0)
    return (kept * values).sum() / kept.sum()


def _adaptive_head(
    params: dict[str, Array], rule: tuple[float, ...], features: Array, unembedding: Unembedding
) -> Array:
    nucleus, lower, upper, gain, limit = rule
    lean = unembedding.map_states(_leans, (params["cosines"], nucleus), features)
    share = jnp.where((lower <= lean) & (lean <= upper), 0, jnp.minimum(gain * abs(lean), limit))
    layer = {name: params[name] for name in ("w1", "w2")}
    projected = apply_layer(LayerConfig(width=len(layer["w1"])), layer, features)
    return features + share[..., None] * (projected - features)


def _leans(
    unembedding: Unembedding, shared: tuple, features: Float[Array, "*batch width"]
) -> Float[Array, "*batch"]:
    """b at each state, a block at a time. Padding is all zeros; it goes last, and is skipped."""
    cosines, nucleus = shared
    rows = features.reshape(-1, features.shape[-1])
    together = unembedding.tiles.states
    size = min(max(_BLOCK, together), len(rows))
    order = jnp.argsort(~rows.any(axis=1))
    blocks = jnp.pad(rows[order], [(0, -len(rows) % size), (0, 0)]).reshape(-1, size, rows.shape[1])

    def of_block(block: Array) -> Array:
        lean, logits = (
            partial(nucleus_mean, values=cosines, mass=nucleus),
            unembedding.logits(block),
        )
        return lax.map(lean, logits) if together == 1 else jax.vmap(lean)(logits)

    leans = lax.map(lambda x: lax.cond(x.any(), of_block, lambda x: x[:, 0], x), blocks)
    return leans.reshape(-1)[jnp.argsort(order)].reshape(features.shape[:-1])
