"""How matrix products are cut and laid out. Results depend on this only through rounding."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax
from jaxtyping import Array, Float

from jaxfair.lm.devices.sharding import on_accelerator


@dataclass(frozen=True)
class Tiles:
    # Sentences are packed end to end into rows of this many tokens, or more if they are longer.
    row_length: int
    # Tokens in one pass through the backbone. A batch of many passes takes twice as many.
    backbone_tokens: int
    # Token counts for which the output head is compiled; a pass takes the smallest that fits.
    head_tokens: tuple[int, ...]
    # Vocabulary entries whose logits exist at one time.
    vocabulary: int
    # States that go together through work that passes many times over all their logits.
    states: int = 1
    # The most bytes of a batch's products that are kept for an adapter's gradient.
    kept_bytes: int = 1 << 31
    # The most rows of one of the sampler's passes.
    decoded_rows: int = 128
    # Cached tokens that those attend to at a time, for as long as any row has more. None is all.
    attended_tokens: int | None = 32


# A CPU is near its full rate on small products, provided that they stay in its cache.
CPU = Tiles(128, 256, (*range(16, 257, 16), *range(384, 1025, 128)), 256)
ACCELERATOR = Tiles(128, 4096, (256, 1024, 4096), 32768, 512, 1 << 31, 4096, None)
# The most tokens × layers × width in one pass. Each takes about 100 bytes under a gradient.
_ACTIVATIONS = 1 << 27


def default_tiles(layers: int, width: int) -> Tiles:
    """For a network of this size. A gradient keeps a pass's activations, so large ones get less."""
    if not on_accelerator():
        return CPU
    room = 1 << max(_ACTIVATIONS // (layers * width), CPU.backbone_tokens).bit_length() - 1
    return replace(ACCELERATOR, backbone_tokens=min(ACCELERATOR.backbone_tokens, room))


def project(
    weights: Float[Array, "outputs inputs"],
    x: Float[Array, "n inputs"],
    precision: lax.Precision,
    few_rows: int | None = None,
) -> Float[Array, "n outputs"]:
    """x Wᵀ, with its inputs in the dtype of W and its sum in that of x.

    A CPU computes it as (W xᵀ)ᵀ for up to `few_rows` rows: by default 128, and none in bf16.
    """
    is_narrow = weights.dtype == jnp.bfloat16
    if few_rows is None:
        few_rows = 0 if is_narrow else 128
    is_few = not on_accelerator() and len(x) <= few_rows
    if is_narrow:
        return _narrow(is_few, weights, x)
    return (_few_rows if is_few else _plain)(precision, weights, x)


def _dot(left: Array, right: Array, axis: int, precision: Any, dtype: Any) -> Array:
    """The rows of `left` times `right` along `axis`. A transpose would widen bf16 on a CPU."""
    axes = ((1,), (axis,)), ((), ())
    return lax.dot_general(left, right, axes, precision, preferred_element_type=dtype)


def _plain(precision: lax.Precision | None, weights: Array, x: Array) -> Array:
    return _dot(x.astype(weights.dtype), weights, 1, precision, x.dtype)


def _weights_first(precision: lax.Precision | None, weights: Array, x: Array) -> Array:
    """XLA's CPU kernel repacks its right operand on every call, so that should be the small one."""
    # The barriers stop XLA from swapping the operands back.
    is_narrow = weights.dtype == jnp.bfloat16
    right = lax.optimization_barrier(x.astype(weights.dtype) if is_narrow else x.T)
    return lax.optimization_barrier(_dot(weights, right, int(is_narrow), precision, x.dtype)).T


_few_rows = jax.custom_jvp(_weights_first, nondiff_argnums=(0,))


@_few_rows.defjvp
def _few_rows_jvp(precision: lax.Precision, primals: Any, tangents: Any) -> tuple[Array, Array]:
    """Under a gradient the plain form is twice as fast. W is frozen, and gets no gradient."""
    weights, x = primals
    return _plain(precision, weights, x), _plain(precision, weights, tangents[1])


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def _narrow(is_few: bool, weights: Array, x: Array) -> Array:
    return (_weights_first if is_few else _plain)(None, weights, x)


def _narrow_backward(is_few: bool, weights: Array, cotangent: Array) -> tuple[Any, Array]:
    """Rounds the cotangent, where JAX would widen W. W is frozen, and gets no gradient."""
    return None, _dot(cotangent.astype(weights.dtype), weights, 0, None, cotangent.dtype)


_narrow.defvjp(lambda few, weights, x: (_narrow(few, weights, x), weights), _narrow_backward)
