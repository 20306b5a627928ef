"""A finite set of scored sentences: all that an estimator can see, and so its exact target."""

import dataclasses
import functools
from typing import NamedTuple, Self

import jax
import numpy as np
from jaxtyping import Float, Int
from scipy import sparse, special

from jaxfair import losses
from jaxfair.lm.devices.mesh import float64_on_cpu


class Costs(NamedTuple):
    """Floating-point operations of one token's forward pass, and what rejection throws away."""

    backbone: float
    layer: float
    head: float
    critic: float
    # Tokens that the reference generates for each polarized sentence, rejected ones included.
    tokens_per_sample: float
    # The product with the Fisher matrix in an approximate log l(X).
    fisher: float = 0.0


class Approximation(NamedTuple):
    """What adaptive importance sampling has in place of each sentence's log l(X)."""

    log_ratios: Float[np.ndarray, "S"]
    gradients: Float[np.ndarray, "S R"]
    # Those of an earlier D, by which it draws.
    stale: Float[np.ndarray, "S"]


class Target(NamedTuple):
    """The CLUB bound under the debiased model, and its gradient in D at a fixed critic."""

    value: float
    through_states: Float[np.ndarray, "R"]
    through_weights: Float[np.ndarray, "R"]

    @property
    def gradient(self) -> Float[np.ndarray, "R"]:
        return self.through_states + self.through_weights


@dataclasses.dataclass(frozen=True, eq=False)
class Population:
    """S polarized sentences made of M states, scored at one D and one q.

    Gradients are with respect to D, in any R coordinates that keep inner products.
    """

    # The probability with which the corpus yields each sentence.
    chances: Float[np.ndarray, "S"]
    labels: Int[np.ndarray, "S"]
    lengths: Int[np.ndarray, "S"]
    # The rows of `log_q` that make up each sentence, padded with any valid row.
    states: Int[np.ndarray, "S T"]
    log_ratios: Float[np.ndarray, "S"]
    log_ratio_gradients: Float[np.ndarray, "S R"]
    log_q: Float[np.ndarray, "M K"]
    log_q_gradients: Float[np.ndarray, "M K R"]
    costs: Costs
    approximation: Approximation | None = None

    @functools.cached_property
    def model_chances(self) -> Float[np.ndarray, "S"]:
        """The debiased model's probability of each sentence, if the corpus is the reference's."""
        return special.softmax(np.log(self.chances) + self.log_ratios)

    @property
    def log_polar_ratio(self) -> float:
        """log R_polar, eq. 13."""
        return -float(special.logsumexp(self.log_ratios, b=self.chances))

    @property
    def distance(self) -> float:
        """KL(debiased ‖ reference) over polarized sentences, in nats."""
        return max(float(self.model_chances @ self.log_ratios) + self.log_polar_ratio, 0.0)

    @functools.cached_property
    def averaged(self) -> Self:
        """The same sentences with one state each, the mean of their own."""
        count, width = self.states.shape
        shares = (np.arange(width) < self.lengths[:, None]) / self.lengths[:, None]
        return dataclasses.replace(
            self,
            lengths=np.ones(count, int),
            states=np.arange(count)[:, None],
            log_q=combine(shares, self.states, self.log_q),
            log_q_gradients=combine(shares, self.states, self.log_q_gradients),
        )

    @functools.cached_property
    def target(self) -> Target:
        """Eq. 15 over every sentence, which is what a batch without limit would give."""
        whole = self.averaged
        log_weights = np.log(self.chances) + self.log_ratios
        with float64_on_cpu():
            result = _club_and_slopes(whole.log_q.astype(float), log_weights, self.labels)
        value, (by_log_q, by_log_ratio) = jax.device_get(result)
        return Target(
            float(value),
            through_states=np.tensordot(by_log_q, whole.log_q_gradients),
            through_weights=by_log_ratio @ self.log_ratio_gradients,
        )


def combine(
    weights: Float[np.ndarray, "B P"], rows: Int[np.ndarray, "B P"], table: np.ndarray
) -> np.ndarray:
    """Σ_p weights[b, p] · table[rows[b, p]], without gathering the rows into memory."""
    starts = np.arange(len(rows) + 1) * rows.shape[1]
    entries = weights.astype(table.dtype).ravel(), rows.flatten(), starts
    matrix = sparse.csr_array(entries, shape=(len(rows), len(table)))
    matrix.eliminate_zeros()
    return (matrix @ table.reshape(len(table), -1)).reshape(len(rows), *table.shape[1:])


@jax.jit
@functools.partial(jax.value_and_grad, argnums=(0, 1))
def _club_and_slopes(log_q: jax.Array, log_weights: jax.Array, labels: jax.Array) -> jax.Array:
    return losses.club(log_q, labels, losses.importance_weights(log_weights))
