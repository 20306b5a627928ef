"""Bordia & Bowman's (2019) penalty on the part of word embeddings that lies in a bias subspace."""

import chex
import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float

from jaxfair.losses._arrays import as_float


@jax.default_matmul_precision("highest")
def bias_subspace(
    pair_differences: Float[Array, "P d"], *, variance_share: float = 0.5
) -> Float[Array, "d R"]:
    """B: the fewest top right singular vectors that hold `variance_share` of the variance.

    The first derivative is exact for any function of the span of B, and stays finite with the
    repeated and zero singular values at which the derivative of an SVD does not.

    Args:
        pair_differences: [P, d]. (u − v)/2 for each pair of words, such as he and she.
        variance_share: Above 0, and at most 1.

    Returns:
        [d, min(P, d)]. Columns past the cut are zero, so that it compiles once.

    >>> abs(bias_subspace(jnp.array([[3.0, 0.0], [0.0, 1.0]]))).tolist()
    [[1.0, 0.0], [0.0, 0.0]]
    """
    chex.assert_rank(pair_differences, 2)
    if not 0 < variance_share <= 1:
        raise ValueError(f"variance_share must be above 0 and at most 1, not {variance_share}")
    differences = as_float(pair_differences)
    _, singular, rows = jnp.linalg.svd(jax.lax.stop_gradient(differences), full_matrices=False)
    vectors, variances = rows.T, singular**2
    rounding = max(differences.shape) * jnp.finfo(variances.dtype).eps * variances[0]
    before = jnp.cumsum(variances) - variances
    kept = (before < variance_share * variances.sum()) & (variances > rounding)

    # First-order perturbation of the eigenvectors of CᵀC. `change` is zero, and has the derivative
    # of CᵀC·V. Kept vectors turn towards dropped ones and towards the null space; turning towards
    # each other, which is what divides by zero in an SVD, would leave their span as it is.
    change = differences.T @ (differences @ vectors)
    change -= jax.lax.stop_gradient(change)
    within = vectors.T @ change
    gaps = variances[None, :] - variances[:, None]
    turns = ~kept[:, None] & (gaps > rounding)
    to_dropped = vectors @ (within / jnp.where(turns, gaps, jnp.inf))
    to_null_space = (change - vectors @ within) / jnp.where(kept, variances, jnp.inf)[None]
    return jnp.where(kept[None], vectors + to_dropped + to_null_space, 0)


@jax.default_matmul_precision("highest")
def subspace_penalty(
    embeddings: Float[Array, "V d"],
    pair_differences: Float[Array, "P d"],
    neutral_mask: Bool[Array, "V"],
    *,
    variance_share: float = 0.5,
    subspace_gradient: bool = False,
) -> Float[Array, ""]:
    """‖NB‖²: N is the unit-length embeddings where `neutral_mask` holds, B is `bias_subspace`.

    Args:
        embeddings: [V, d]. A row of zeros adds nothing.
        pair_differences, variance_share: As for `bias_subspace`.
        neutral_mask: [V]. The words that are penalised.
        subspace_gradient: Whether the gradient reaches `pair_differences`, through B.

    Returns:
        A scalar.

    >>> words, pairs = jnp.array([[3.0, 4.0], [1.0, 0.0]]), jnp.array([[1.0, 0.0]])
    >>> round(float(subspace_penalty(words, pairs, jnp.array([True, False]))), 4)
    0.36
    """
    chex.assert_shape(embeddings, (len(neutral_mask), pair_differences.shape[-1]))
    if not subspace_gradient:
        pair_differences = jax.lax.stop_gradient(pair_differences)
    basis = bias_subspace(pair_differences, variance_share=variance_share)
    neutral = jnp.where(neutral_mask[:, None], as_float(embeddings), 0)
    squared_norms = (neutral**2).sum(axis=1)
    projected = ((neutral @ basis) ** 2).sum(axis=1)
    return (projected / jnp.where(squared_norms > 0, squared_norms, 1)).sum()
