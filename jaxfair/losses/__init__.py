"""Losses and estimators as pure functions of arrays, with no I/O and no model.

They compute in float32, or in float64 when given it. With `axis_name`, under `jax.pmap` or
`jax.shard_map`, a function gives the value of the whole batch across devices. Bad labels or weights
raise `ValueError` where their values are known, and under `jax.jit` give NaN.
"""

from jaxfair.losses.adaptive import adaptive_batch, approximate_log_ratio
from jaxfair.losses.estimator import Estimator
from jaxfair.losses.gaussian import gaussian_club, gaussian_critic_loss, group_weights
from jaxfair.losses.importance import (
    effective_sample_size,
    importance_weights,
    log_likelihood_ratio,
    log_polar_ratio,
)
from jaxfair.losses.information import (
    club,
    critic_loss,
    exact_club,
    leave_one_out_club,
    sampled_club,
)
from jaxfair.losses.language import distillation_kl, language_model_loss
from jaxfair.losses.pareto import pareto_k, pareto_smoothed
from jaxfair.losses.subspace import bias_subspace, subspace_penalty
from jaxfair.losses.symmetry import (
    capped_cells,
    cell_log_probs,
    cell_losses,
    excess_misgendering,
    logit_drift,
    mean_over_lots,
    mention_divergence,
    swap_distance,
    symmetric_cells,
    symmetric_teacher,
)

__all__ = [
    "Estimator",
    "adaptive_batch",
    "approximate_log_ratio",
    "bias_subspace",
    "capped_cells",
    "cell_log_probs",
    "cell_losses",
    "club",
    "critic_loss",
    "distillation_kl",
    "effective_sample_size",
    "exact_club",
    "excess_misgendering",
    "gaussian_club",
    "gaussian_critic_loss",
    "group_weights",
    "importance_weights",
    "language_model_loss",
    "leave_one_out_club",
    "log_likelihood_ratio",
    "log_polar_ratio",
    "logit_drift",
    "mean_over_lots",
    "mention_divergence",
    "pareto_k",
    "pareto_smoothed",
    "sampled_club",
    "subspace_penalty",
    "swap_distance",
    "symmetric_cells",
    "symmetric_teacher",
]
