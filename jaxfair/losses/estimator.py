"""The estimators of L_fair: a choice of weights, of positions and of negatives."""

import dataclasses
import inspect
import math
import pkgutil
from collections.abc import Callable, Mapping
from typing import Any

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Float, Int

from jaxfair.losses._arrays import as_float, as_weights, checked, tolerance, weighted
from jaxfair.losses.importance import importance_weights
from jaxfair.losses.information import club, leave_one_out_club, sampled_club
from jaxfair.losses.pareto import pareto_smoothed

_CHOICES = {
    "weights": ("self_normalised", "uniform", "tempered", "truncated", "pareto"),
    "positions": ("one", "stratified", "all"),
    "negatives": ("all_pairs", "leave_one_out", "sampled"),
}
# How many arguments an own function is given by position, and what else it may ask for by name.
_POSITIONAL = {"weights": 1, "positions": 2, "negatives": 3}
_ON_REQUEST = ("key", "labels", "lengths")


@dataclasses.dataclass(frozen=True)
class Estimator:
    """One way to estimate L_fair from a batch. The defaults are the paper's (eq. 17).

    The methods are pure and take the whole batch, which under `jax.jit` may be sharded.

    `weights`, `positions` and `negatives` also take a function of your own, or its name as
    "package.module:function". They are called as `weights(log_ratios)`,
    `positions(lengths, max_length)` and `negatives(log_q, labels, weights)`, and are also given
    whichever of `key`, `labels`, `lengths` and the `settings` their signatures name.
    """

    # How log-ratios become weights: self_normalised, uniform, tempered, truncated or pareto.
    weights: str | Callable = "self_normalised"
    # For tempered weights, the power of l(X): 0 is uniform and 1 is self_normalised.
    power: float = 0.5
    # For truncated weights, the cap in units of √N times the mean ratio (1 in Ionides 2008).
    cap: float = 1.0
    # The states of a sentence that are scored: one, stratified or all.
    positions: str | Callable = "one"
    # For stratified positions, how many: one from each of that many equal parts of the sentence.
    position_count: int = 4
    # The states that a label is contrasted with: all_pairs, leave_one_out or sampled.
    negatives: str | Callable = "all_pairs"
    # Whether the gradient flows through the weights m.
    weight_gradient: bool = False
    # Keyword arguments for functions of your own, as `settings.NAME`.
    settings: Mapping[str, Any] = dataclasses.field(default_factory=dict, hash=False, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "settings", dict(self.settings))
        for field, choices in _CHOICES.items():
            name = getattr(self, field)
            if not self.is_own(field) and name not in choices:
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

    @staticmethod
    def named(name: str) -> "Estimator":
        """The estimator at "package.module:name", or the paper's with that function in its place.

        A function's required arguments tell which it is: weights, positions or negatives.
        """
        if isinstance(own := _load(name), Estimator):
            return own
        required = [
            x.name
            for x in inspect.signature(_function(name)).parameters.values()
            if x.kind <= x.POSITIONAL_OR_KEYWORD and x.default is x.empty
        ]
        while required[1:] and required[-1] in _ON_REQUEST:
            required.pop()
        for field, count in _POSITIONAL.items():
            if count == len(required):
                return Estimator(**{field: name})  # type: ignore[arg-type]
        raise ValueError(
            "the function must take (log_ratios), (lengths, max_length) or (log_q, labels, weights)"
        )

    def is_own(self, field: str) -> bool:
        """Whether `field` ("weights", "positions" or "negatives") is a function of your own."""
        choice = getattr(self, field)
        return callable(choice) or ":" in str(choice)

    def own_functions(self) -> dict[str, Callable]:
        """Your own functions, imported, by their fields. Refuses a setting that none takes."""
        functions = {
            field: _function(getattr(self, field)) for field in _CHOICES if self.is_own(field)
        }
        taken = [
            name
            for field in functions
            for name, parameter in self._keywords(field).items()
            if name not in _ON_REQUEST and parameter.default is not parameter.empty
        ]
        for name in self.settings:
            if name not in taken:
                raise ValueError(
                    f"unknown setting '{name}'; the settings are your own functions' parameters "
                    f"that have defaults: {', '.join(taken) or 'none here'}"
                )
        return functions

    def check(self, batch_size: int, groups: int) -> None:
        """Tries any functions of your own on a made-up batch, as under `jax.jit` nothing raises."""
        if self.own_functions():
            key, order = jax.random.key(0), jnp.arange(batch_size)
            labels, lengths = order % groups, 4 + order % 5
            _, share = self.draw_positions(lengths, 8, key=key, labels=labels)
            weights = self.weigh(jnp.sin(order), key=key, labels=labels, lengths=lengths)
            log_q = jnp.full((*share.shape, groups), -math.log(groups))
            self.club(log_q, share, labels, weights, key=key, lengths=lengths)

    @property
    def needs_ratios(self) -> bool:
        """Whether `weigh` reads the log-ratios. If not, zeros will do, and save a head pass."""
        return self.weights != "uniform"

    def draw_positions(
        self,
        lengths: Int[Array, "N"],
        max_length: int,
        *,
        key: jax.Array,
        labels: Int[Array, "N"] | None = None,
    ) -> tuple[Int[Array, "N P"], Float[Array, "N P"]]:
        """Chooses the states to score.

        Args:
            lengths: [N]. Each sentence's number of states, from 1 to `max_length`.
            max_length: The most states that a sentence has.
            key: Draws them.
            labels: [N]. For a function of your own.

        Returns:
            Their indices and their shares of the sentence, both [N, P]. Each row of shares sums to
            1, and on average every state has 1/length.
        """
        chex.assert_rank(lengths, 1)
        if self.is_own("positions"):
            return self._call("positions", lengths, max_length, key=key, labels=labels)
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
        self,
        log_ratios: Float[Array, "N"],
        log_correction: Float[Array, "N"] | None = None,
        *,
        key: jax.Array | None = None,
        labels: Int[Array, "N"] | None = None,
        lengths: Int[Array, "N"] | None = None,
    ) -> Float[Array, "N"]:
        """The weights m.

        Args:
            log_ratios: [N]. log l(X).
            log_correction: [N]. log P_corpus(X)/P_batch(X), for a batch that is not drawn
                uniformly. It is never tempered, and uniform weights keep it.
            key, labels, lengths: For a function of your own.

        Returns:
            [N], summing to 1.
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
        if self.is_own("weights"):
            weights = self._call("weights", log_weights, key=key, labels=labels, lengths=lengths)
        else:
            weights = importance_weights(log_weights)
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
        lengths: Int[Array, "N"] | None = None,
    ) -> Float[Array, ""]:
        """L_fair, from the mean of log q over the states of `draw_positions`.

        Args:
            log_q: [N, P, K]. The critic's log-probabilities at those states.
            share: [N, P]. From `draw_positions`.
            labels, weights: As for `jaxfair.losses.club`.
            key: Draws sampled negatives.
            lengths: [N]. For a function of your own.

        Returns:
            A scalar, in nats.
        """
        chex.assert_shape(log_q, (*share.shape, None))
        rounding, share = tolerance(share), as_weights(share, "shares")
        is_valid = (abs(share.sum(axis=1) - 1) <= rounding) | ~share.any(axis=1)
        share = checked(share, is_valid, "each sentence's shares must sum to 1")[:, :, None]
        mean_log_q = (share * jnp.where(share != 0, as_float(log_q), 0)).sum(axis=1)
        if self.negatives == "all_pairs":
            return club(mean_log_q, labels, weights)
        if self.negatives == "leave_one_out":
            return leave_one_out_club(mean_log_q, labels, weights)
        if self.negatives == "sampled":
            return sampled_club(mean_log_q, labels, weights, key=key)
        return self._call("negatives", mean_log_q, labels, weights, key=key, lengths=lengths)

    def _keywords(self, field: str) -> dict[str, inspect.Parameter]:
        """The parameters of an own function that its positional arguments leave open."""
        parameters = inspect.signature(_function(getattr(self, field))).parameters.values()
        return {
            parameter.name: parameter
            for index, parameter in enumerate(parameters)
            if index >= _POSITIONAL[field] or parameter.kind >= parameter.KEYWORD_ONLY
        }

    def _call(self, field: str, *arguments: Any, **offered: Any) -> Any:
        keywords = self._keywords(field)
        given = {name: value for name, value in offered.items() if value is not None}
        for name in offered.keys() - given.keys():
            if name in keywords and keywords[name].default is inspect.Parameter.empty:
                raise ValueError(f"your {field} function takes `{name}`; pass it to the estimator")
        wanted = set(keywords)
        # Positions and negatives are random, so their `**keywords` receive the key too.
        if field != "weights" and any(p.kind is p.VAR_KEYWORD for p in keywords.values()):
            wanted.add("key")
        passed = {name: x for name, x in {**self.settings, **given}.items() if name in wanted}
        return _function(getattr(self, field))(*arguments, **passed)


def _load(name: str) -> Any:
    try:
        return pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise ValueError(
            f"cannot load '{name}' ({error}); write package.module:function, "
            "with the module installed or on PYTHONPATH"
        ) from error


def _function(choice: str | Callable) -> Callable:
    if not callable(function := choice if callable(choice) else _load(choice)):
        raise ValueError(f"'{choice}' is not a function")
    return function
