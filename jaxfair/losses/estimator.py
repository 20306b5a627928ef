"""The estimators of L_fair: a choice of weights, of positions and of negatives."""

import dataclasses
import math
import pkgutil
from collections.abc import Callable

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int

from jaxfair.losses._arrays import as_float, weighted
from jaxfair.losses.importance import importance_weights
from jaxfair.losses.information import club, leave_one_out_club, sampled_club
from jaxfair.losses.pareto import pareto_smoothed

_CHOICES = {
    "weights": ("self_normalised", "uniform", "tempered", "truncated", "pareto"),
    "positions": ("one", "stratified", "all"),
    "negatives": ("all_pairs", "leave_one_out", "sampled"),
}


@dataclasses.dataclass(frozen=True)
class Estimator:
    """One way to estimate L_fair from a batch. The defaults are the paper's (eq. 17).

    The methods are pure and take the whole batch, which under `jax.jit` may be sharded.

    `weights`, `positions` and `negatives` also take "package.module:function", a function of your
    own with the signature of `importance_weights`, `Estimator.draw_positions` or `sampled_club`.
    """

    # How log-ratios become weights: self_normalised, uniform, tempered, truncated or pareto.
    weights: str = "self_normalised"
    # For tempered weights, the power of l(X): 0 is uniform and 1 is self_normalised.
    power: float = 0.5
    # For truncated weights, the cap in units of √N times the mean ratio (1 in Ionides 2008).
    cap: float = 1.0
    # The states of a sentence that are scored: one, stratified or all.
    positions: str = "one"
    # For stratified positions, how many: one from each of that many equal parts of the sentence.
    position_count: int = 4
    # The states that a label is contrasted with: all_pairs, leave_one_out or sampled.
    negatives: str = "all_pairs"
    # Whether the gradient flows through the weights m.
    weight_gradient: bool = False

    def __post_init__(self) -> None:
        for field, choices in _CHOICES.items():
            name = getattr(self, field)
            if ":" not in name and name not in choices:
                raise ValueError(
                    f"unknown {field} '{name}'; choose from {', '.join(choices)}, "
                    "or name your own as package.module:function"
                )
        if not 0 <= self.power <= 1:
            raise ValueError(f"power must be from 0 to 1, not {self.power}")
        if not self.cap > 0:
            raise ValueError(f"cap must be above 0, not {self.cap}")
        if self.position_count < 1:
            raise ValueError(f"position_count must be at least 1, not {self.position_count}")

    def import_functions(self) -> None:
        """Imports any functions of your own now, and not at their first use.

        Creating an estimator imports nothing, so reading someone's config runs no code it names.
        """
        for field in _CHOICES:
            if ":" in (name := getattr(self, field)):
                _own_function(name)

    @property
    def needs_ratios(self) -> bool:
        """Whether `weigh` reads the log-ratios. If not, zeros will do, and save a head pass."""
        return self.weights != "uniform"

    def draw_positions(
        self, lengths: Int[Array, "N"], max_length: int, *, key: jax.Array
    ) -> tuple[Int[Array, "N P"], Float[Array, "N P"]]:
        """The states to score, each below its sentence's length, and their shares of the sentence.

        `lengths` counts each sentence's states, from 1 to `max_length`. Each row of shares sums
        to 1, and on average every state has 1/length.
        """
        chex.assert_rank(lengths, 1)
        if ":" in self.positions:
            return _own_function(self.positions)(lengths, max_length, key=key)
        lengths = jnp.asarray(lengths)[:, None]
        if self.positions == "all":
            index = jnp.arange(max_length)[None]
            return jnp.minimum(index, lengths - 1), (index < lengths).astype(float) / lengths
        count = self.position_count if self.positions == "stratified" else 1
        # Each state is cut into `count` slots, so that the parts are equal whatever the length.
        offsets = jax.random.randint(key, (len(lengths), count), 0, lengths, jnp.int32)
        slots = jnp.arange(count)[None] * lengths + offsets
        return slots // count, jnp.full(slots.shape, 1 / count, float)

    def weigh(
        self, log_ratios: Float[Array, "N"], log_correction: Float[Array, "N"] | None = None
    ) -> Float[Array, "N"]:
        """The weights m, which sum to 1.

        `log_correction` is log P_corpus(X)/P_batch(X), for batches that are not drawn uniformly
        from the corpus. It is never tempered, and uniform weights keep it.
        """
        log_weights = as_float(log_ratios)
        if self.weights == "uniform":
            log_weights = jnp.zeros_like(log_weights)
        elif self.weights == "tempered":
            log_weights = weighted(jnp.full_like(log_weights, self.power), log_weights)
        if log_correction is not None:
            chex.assert_equal_shape([log_weights, log_correction])
            log_weights += log_correction
        if self.weights == "truncated":
            log_weights -= jax.lax.stop_gradient(log_weights.max())
            limit = jax.nn.logsumexp(log_weights, b=self.cap / math.sqrt(len(log_weights)))
            log_weights = jnp.minimum(log_weights, limit)
        elif self.weights == "pareto":
            log_weights = pareto_smoothed(log_weights)
        normalise = _own_function(self.weights) if ":" in self.weights else importance_weights
        weights = normalise(log_weights)
        chex.assert_equal_shape([weights, log_weights])
        return weights if self.weight_gradient else jax.lax.stop_gradient(weights)

    def club(
        self,
        log_q: Float[Array, "N P K"],
        share: Float[Array, "N P"],
        labels: Int[Array, "N"],
        weights: Float[Array, "N"],
        *,
        key: jax.Array,
    ) -> Float[Array, ""]:
        """L_fair, from the critic's log-probabilities at the states of `draw_positions`."""
        chex.assert_shape(log_q, (*share.shape, None))
        share = as_float(share)[:, :, None]
        mean_log_q = (share * jnp.where(share != 0, as_float(log_q), 0)).sum(axis=1)
        if self.negatives == "all_pairs":
            return club(mean_log_q, labels, weights)
        if self.negatives == "leave_one_out":
            return leave_one_out_club(mean_log_q, labels, weights)
        contrast = sampled_club if self.negatives == "sampled" else _own_function(self.negatives)
        return contrast(mean_log_q, labels, weights, key=key)


def _own_function(name: str) -> Callable:
    try:
        function = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise ValueError(
            f"cannot load '{name}' ({error}); write package.module:function, "
            "with the module installed or on PYTHONPATH"
        ) from error
    if not callable(function):
        raise ValueError(f"'{name}' is not a function")
    return function
