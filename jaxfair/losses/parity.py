"""The parity objective, our extension: it reads P(group | context) straight from the logits."""

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int


def even_out(
    log_probs: Float[Array, "N W"], cells: Int[Array, " W"], present: Bool[Array, "C K"]
) -> tuple[Float[Array, "N W"], Float[Array, "N W"]]:
    """Rescales tokens so that, within each class of counterparts, all groups are equally likely.

    Token w belongs to class `cells[w] // K` and group `cells[w] % K`. A class keeps its total
    probability, and one in which some group is not `present` is left alone. Returns the new
    log-probabilities, and for each token the log-odds between its class's extreme groups before.
    """
    chex.assert_shape(log_probs, (None, len(cells)))
    classes, groups = present.shape
    peak = log_probs.max(-1, keepdims=True)
    members = jax.nn.one_hot(cells, classes * groups, dtype=jnp.result_type(log_probs))
    mass = jnp.dot(jnp.exp(log_probs - peak), members, precision="highest")
    mass = jnp.maximum(mass, jnp.finfo(mass.dtype).tiny).reshape(-1, classes, groups)
    shift = jnp.log(mass.mean(-1, keepdims=True)) - jnp.log(mass)
    shift = jnp.where(present.all(-1)[None, :, None], shift, 0)
    odds = shift.max(-1) - shift.min(-1)
    return log_probs + shift.reshape(len(shift), -1)[:, cells], odds[:, cells // groups]


def mention_divergence(
    target_log_probs: Float[Array, "N W"], log_probs: Float[Array, "N W"]
) -> tuple[Float[Array, " N"], Float[Array, " N"]]:
    """How two distributions differ on the sensitive tokens, whose probabilities need not sum to 1.

    Returns the KL from the target given that one of them comes next, and half the squared
    log-ratio of the chances that one does.
    """
    chex.assert_equal_shape([target_log_probs, log_probs])
    target_total = jax.nn.logsumexp(target_log_probs, axis=-1, keepdims=True)
    total = jax.nn.logsumexp(log_probs, axis=-1, keepdims=True)
    target = target_log_probs - target_total
    kl = (jnp.exp(target) * (target - (log_probs - total))).sum(-1)
    return kl, 0.5 * jnp.square(total - target_total)[:, 0]
