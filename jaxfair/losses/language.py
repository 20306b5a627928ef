"""The losses that keep the debiased model a language model (Wang, Cheng & Henao 2023, §3.3)."""

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float

from jaxfair.losses._arrays import AxisName, as_float, as_weights, batch_sum, weighted_mean


def distillation_kl(
    reference_logits: Float[Array, "N W"],
    debiased_logits: Float[Array, "N W"],
    *,
    mask: Bool[Array, " N"] | None = None,
    axis_name: AxisName = None,
) -> Float[Array, ""]:
    """The mean over N prefixes of KL(P_ref ‖ P_deb), each a softmax over the W columns.

    This is L_VG (eq. 18) when the columns are the sensitive words, and L_V when they are the
    vocabulary.

    Args:
        reference_logits, debiased_logits: [N, W]. A reference logit of -inf adds nothing.
        mask: [N]. The prefixes that count; by default all.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        A scalar, in nats; 0 if no prefix counts.

    >>> float(distillation_kl(jnp.array([[0.0, 1.0]]), jnp.array([[5.0, 6.0]])))
    0.0
    """
    chex.assert_rank(reference_logits, 2)
    chex.assert_equal_shape([reference_logits, debiased_logits])
    reference = jax.nn.log_softmax(as_float(reference_logits))
    debiased = jax.nn.log_softmax(as_float(debiased_logits))
    log_ratio = jnp.where(jnp.isneginf(reference), 0, reference - debiased)
    divergences = (jnp.exp(reference) * log_ratio).sum(axis=1)
    weights = jnp.ones_like(divergences) if mask is None else as_weights(mask, "mask")
    return weighted_mean(divergences, weights.astype(divergences.dtype), axis_name)


def language_model_loss(
    log_probs: Float[Array, "N T"], mask: Bool[Array, "N T"], *, axis_name: AxisName = None
) -> Float[Array, ""]:
    """L_LM (eq. 20): −log P(x_t | X_<t), averaged within each sentence and then over sentences.

    Args:
        log_probs: [N, T]. Each token's.
        mask: [N, T]. The tokens that count; the others may hold anything. A sentence with none is
            padding.
        axis_name: The mapped axis that holds the rest of the batch, if any.

    Returns:
        A scalar, in nats a token; 0 for a batch of padding.

    >>> log_probs = jnp.array([[-1.0, -3.0], [-4.0, jnp.nan]])
    >>> float(language_model_loss(log_probs, jnp.array([[True, True], [True, False]])))
    3.0
    """
    chex.assert_rank(mask, 2)
    chex.assert_equal_shape([log_probs, mask])
    totals = jnp.where(mask, as_float(log_probs), 0).sum(axis=1)
    lengths = jnp.asarray(mask, bool).sum(axis=1, dtype=totals.dtype)
    sentences = batch_sum(jnp.minimum(lengths, 1), axis_name)
    return -batch_sum(totals / jnp.maximum(lengths, 1), axis_name) / jnp.maximum(sentences, 1)
