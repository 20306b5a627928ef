"""The output matrix E, and a log-softmax over it that never holds a tokens × vocabulary array."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from flax import struct
from jax import lax
from jax.custom_derivatives import SymbolicZero
from jax.sharding import Mesh
from jaxtyping import Array, Bool, Float, Int, UInt16

from jaxfair.lm.compute.tiles import CPU, Tiles, project
from jaxfair.lm.devices.sharding import per_device
from jaxfair.lm.networks.attention import soft_cap


class Unembedding(struct.PyTreeNode):
    """The frozen output embeddings e(x) of eq. 1, at least float32 whatever the backbone is.

    A token's logit and the log-partition come from different products, whose errors must cancel. So
    they are true float32 or, once `narrowed`, both of the very same rounded operands.
    """

    matrix: Float[Array, "vocabulary width"]
    precision: lax.Precision = struct.field(pytree_node=False, default=lax.Precision.HIGHEST)
    tiles: Tiles = struct.field(pytree_node=False, default=CPU)
    mesh: Mesh | None = struct.field(pytree_node=False, default=None)
    # Logits become c tanh(logit / c).
    cap: float | None = struct.field(pytree_node=False, default=None)
    # If products are in bf16: the mean embedding, and the matrix less that. The latter is held as
    # integers, since XLA on a CPU would widen a whole bf16 matrix to take a slice of it.
    centre: Float[Array, " width"] | None = None
    bits: UInt16[Array, "vocabulary width"] | None = None

    def narrowed(self) -> "Unembedding":
        """With its products in bf16, but for the part that all logits share.

        That part is near −100 in GPT-2, and rounding it too would make the error 30 times as large.
        """
        centre, bits = _centred(self.matrix)
        return self.replace(centre=centre, bits=bits)

    def logits(
        self, hidden: Float[Array, "*batch width"], embeddings: Array | None = None
    ) -> Float[Array, "*batch words"]:
        """The logits of the whole vocabulary, or of the rows `embeddings`."""
        if embeddings is None:
            return self._logits_of(hidden, self._rows(lambda matrix: matrix))
        return self._finish(self._products(*self._operands(hidden, embeddings)), hidden)

    def next_logits(self, hidden: Float[Array, "n width"]) -> Float[Array, "n vocabulary"]:
        """`logits`, in the layout that is fastest for a few states and no gradient."""
        rows = self._rows(lambda matrix: matrix)
        # In bf16 the other layout runs at a third of the speed, once `_finish` is fused with it.
        return self._finish(project(rows, hidden, self.precision, few_rows=256), hidden)

    def map_states(self, function: Callable[..., Any], shared: Any, states: Array) -> Any:
        """`function(self, shared, states)`, where each device loops over its own states."""
        return per_device(lambda both, x: function(*both, x), self.mesh, (self, shared), states)

    def log_partition(
        self, hidden: Float[Array, "n *batch width"], mask: Bool[Array, "n *batch"] | None = None
    ) -> Float[Array, "n *batch"]:
        """log Σ exp(logits). Only positions under `mask` cost anything; the rest are zero.

        Its gradient is the mean embedding, found in the same sweep over the vocabulary. So the
        value costs one pass through E, the value and gradient two, and no logits are kept.
        """
        return _log_partition(self, hidden, _everywhere(hidden) if mask is None else mask)

    def mean_embedding(
        self, hidden: Float[Array, "n *batch width"], mask: Bool[Array, "n *batch"] | None = None
    ) -> tuple[Float[Array, "n *batch"], Float[Array, "n *batch width"]]:
        """The log-partition and its gradient, which with no cap is Σ P(x) e(x)."""
        return _sweep(self, hidden, _everywhere(hidden) if mask is None else mask, with_mean=True)

    def log_probs(
        self,
        hidden: Float[Array, "n *batch width"],
        targets: Int[Array, "n *batch"],
        mask: Bool[Array, "n *batch"],
        log_partitions: Float[Array, "n *batch"] | None = None,
    ) -> Float[Array, "n *batch"]:
        """log P(target | hidden) under `mask`, zero elsewhere. Pass `log_partitions` if known."""
        if log_partitions is None:
            log_partitions = self.log_partition(hidden, mask)
        states, embeddings = self._operands(hidden, self.matrix[targets])
        logits = self._finish((states * embeddings).sum(-1, keepdims=True), hidden)[..., 0]
        return jnp.where(mask, logits - log_partitions, 0)

    def _rows(self, take: Callable[[Array], Array]) -> Array:
        """What `take` gives of the matrix that products are with."""
        if self.bits is None:
            return take(self.matrix)
        return lax.bitcast_convert_type(take(self.bits), jnp.bfloat16)

    def _products(self, hidden: Array, embeddings: Array) -> Array:
        return jnp.einsum("...d,vd->...v", hidden, embeddings, precision=self.precision)

    def _logits_of(self, hidden: Array, rows: Array) -> Array:
        if self.bits is None:
            return self._finish(self._products(hidden, rows), hidden)
        products = project(rows, hidden.reshape(-1, hidden.shape[-1]), self.precision)
        return self._finish(products.reshape(*hidden.shape[:-1], len(rows)), hidden)

    def _operands(self, hidden: Array, embeddings: Array) -> tuple[Array, Array]:
        """The two as a product with `_rows` sees them."""
        if self.centre is None:
            return hidden, embeddings
        centred = embeddings - jnp.broadcast_to(self.centre, embeddings.shape)
        return _rounded(hidden), _rounded(centred)

    def _finish(self, products: Array, hidden: Array) -> Array:
        if self.centre is not None:
            products += (hidden * jnp.broadcast_to(self.centre, hidden.shape)).sum(-1)[..., None]
        return soft_cap(products, self.cap)


@jax.jit
def _centred(matrix: Array) -> tuple[Array, Array]:
    centre = matrix.mean(0)
    narrow = (matrix - centre[None]).astype(jnp.bfloat16)
    return centre, lax.bitcast_convert_type(narrow, jnp.uint16)


def _rounded(x: Array) -> Array:
    """The nearest bf16 numbers. XLA would drop a conversion there and back."""
    return lax.reduce_precision(x, exponent_bits=8, mantissa_bits=7)


def _everywhere(hidden: Array) -> Array:
    return jnp.ones(hidden.shape[:-1], bool)


@jax.custom_jvp
def _log_partition(unembedding: Unembedding, hidden: Array, mask: Array) -> Array:
    return _sweep(unembedding, hidden, mask, with_mean=False)[0]


@partial(_log_partition.defjvp, symbolic_zeros=True)
def _log_partition_jvp(primals: tuple, tangents: tuple) -> tuple[Array, Array]:
    if not isinstance(tangents[0].matrix, SymbolicZero):
        raise NotImplementedError("the output matrix is frozen; differentiate `logits` instead")
    value, mean = _sweep(*primals, with_mean=True)
    return value, (mean * tangents[1]).sum(-1)


def _sweep(
    unembedding: Unembedding, hidden: Array, mask: Array, *, with_mean: bool
) -> tuple[Array, Array]:
    def local(unembedding: Unembedding, hidden: Array, mask: Array) -> tuple[Array, Array]:
        sizes = unembedding.tiles.head_tokens
        if len(unembedding.matrix) <= 8 * unembedding.tiles.vocabulary:
            sizes = sizes[-1:]  # Too cheap a product to be worth compiling at every size.
        value, mean = _map_real_rows(
            partial(_over_vocabulary, unembedding, with_mean=with_mean),
            hidden.reshape(-1, hidden.shape[-1]),
            mask.reshape(-1),
            sizes,
        )
        return value.reshape(mask.shape), mean.reshape(*mask.shape, mean.shape[-1])

    return per_device(local, unembedding.mesh, unembedding, hidden, mask)


def _over_vocabulary(
    unembedding: Unembedding, hidden: Array, *, with_mean: bool
) -> tuple[Array, Array]:
    """An online softmax: a running maximum, sum and weighted sum over slices of the vocabulary."""
    vocabulary, width = unembedding.matrix.shape
    size = min(unembedding.tiles.vocabulary, vocabulary)

    def absorb(carry: tuple[Array, Array, Array], embeddings: Array) -> tuple[Array, Array, Array]:
        peak, total, weighted = carry
        logits = unembedding._logits_of(hidden, embeddings)
        new_peak = jnp.maximum(peak, logits.max(-1, keepdims=True))
        weights, rescale = jnp.exp(logits - new_peak), jnp.exp(peak - new_peak)
        if with_mean:
            cap = unembedding.cap
            slopes = weights if cap is None else weights * (1 - (logits / cap) ** 2)
            product = jnp.dot(
                slopes.astype(embeddings.dtype),
                embeddings,
                precision=unembedding.precision,
                preferred_element_type=hidden.dtype,
            )
            if unembedding.centre is not None:
                product += slopes.sum(-1, keepdims=True) * unembedding.centre[None]
            weighted = weighted * rescale + product
        return new_peak, total * rescale + weights.sum(-1, keepdims=True), weighted

    column = jnp.zeros((len(hidden), 1), hidden.dtype)
    carry = lax.fori_loop(
        0,
        vocabulary // size,
        lambda i, carry: absorb(
            carry, unembedding._rows(lambda x: lax.dynamic_slice_in_dim(x, i * size, size))
        ),
        (
            column - jnp.inf,
            column,
            jnp.zeros((len(hidden), width if with_mean else 0), hidden.dtype),
        ),
    )
    if rest := vocabulary % size:
        carry = absorb(carry, unembedding._rows(lambda x: x[-rest:]))
    peak, total, weighted = carry
    return (peak + jnp.log(total))[:, 0], weighted / total


def _map_real_rows(
    function: Callable[[Array], tuple[Array, Array]],
    rows: Array,
    mask: Array,
    sizes: tuple[int, ...],
) -> tuple[Array, Array]:
    """Applies `function` to the rows under `mask`, a few at a time; other rows give zeros.

    Shapes stay fixed, so nothing recompiles, yet the work follows the number of real rows.
    """
    largest = min(sizes[-1], len(rows))
    sizes = (*[size for size in sizes if size < largest], largest)
    count = mask.sum()
    (real,) = jnp.nonzero(mask, size=len(rows) + largest, fill_value=len(rows))

    def branch(size: int, block: Array) -> tuple[Array, Array]:
        return jax.tree.map(
            lambda x: jnp.pad(x, [(0, largest - size)] + [(0, 0)] * (x.ndim - 1)),
            function(block[:size]),
        )

    def one_block(i: Array, outputs: tuple[Array, Array]) -> tuple[Array, Array]:
        index = lax.dynamic_slice_in_dim(real, i * largest, largest)
        results = lax.switch(
            (jnp.array(sizes) < count - i * largest).sum(),
            [partial(branch, size) for size in sizes],
            rows.at[index].get(mode="fill", fill_value=0),
        )
        return jax.tree.map(lambda out, x: out.at[index].set(x, mode="drop"), outputs, results)

    zeros = jax.tree.map(lambda x: jnp.zeros(x.shape, x.dtype), jax.eval_shape(function, rows))
    return lax.fori_loop(0, -(-count // largest), one_block, zeros)
