"""The network f. Callers pass padded sentences; only the real tokens are computed."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import jax
import jax.numpy as jnp
from flax import struct
from jax import lax
from jax.sharding import Mesh
from jaxtyping import Array, Float, Int

from jaxfair.lm.adapter import Adapter, block_of
from jaxfair.lm.compute.packing import Packing, pack
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.devices.sharding import per_device
from jaxfair.lm.networks.attention import KeysValues, PackedAttention
from jaxfair.lm.networks.network import Network, input_name, linear_shapes
from jaxfair.lm.networks.pooled import PooledAttention, as_held


class _Pass(NamedTuple):
    features: Array
    # Those of each linear layer's frozen weights, and each block's input.
    products: Any
    keys_values: list[KeysValues]


class Backbone(struct.PyTreeNode):
    """A network, its weights and its output matrix, as a pytree to pass into `jax.jit`."""

    params: dict[str, Any]
    unembedding: Unembedding
    network: Network = struct.field(pytree_node=False)
    adapter: Adapter | None = None
    # A token that the network reads before every text that does not begin with it, nor with one of
    # `leads`. Those are the first tokens of a conversation, which has its template's alone.
    bos: int | None = struct.field(pytree_node=False, default=None)
    leads: tuple[tuple[int, ...], ...] = struct.field(pytree_node=False, default=())

    @property
    def mesh(self) -> Mesh | None:
        """The devices that a batch is split over."""
        return self.unembedding.mesh

    def with_adapter(self, adapter: Adapter | None) -> Self:
        """The same weights with `adapter` inside."""
        return self.replace(adapter=adapter)

    def local(self) -> Self:
        """This backbone for use inside `per_device`, where the work is already divided."""
        return self.replace(unembedding=self.unembedding.replace(mesh=None))

    def features(
        self, tokens: Int[Array, "n length"], lengths: Int[Array, " n"]
    ) -> Float[Array, "n length width"]:
        """f after each token of each sentence, and zeros past its length.

        It has a gradient with respect to the adapter alone. That goes through each pass of a few
        packed sentences again, from the lowest block that is adapted, with the products of the
        frozen weights kept where there is room.
        """
        return self._after_bos(_features, tokens, lengths)

    def padded_features(
        self, tokens: Int[Array, "n length"], lengths: Int[Array, " n"]
    ) -> Float[Array, "n length width"]:
        """`features` from one pass over the padded batch, whose gradient keeps its activations."""

        def local(backbone: Backbone, tokens: Array, lengths: Array) -> Array:
            positions = jnp.broadcast_to(jnp.arange(tokens.shape[1]), tokens.shape)
            features = backbone._pass(tokens.reshape(-1), positions).features
            real = (positions < lengths[:, None])[..., None]
            return jnp.where(real, features.reshape(*tokens.shape, -1), 0)

        return self._after_bos(local, tokens, lengths)

    def begin(
        self, tokens: Int[Array, "n length"], lengths: Int[Array, " n"]
    ) -> tuple[Array, Array]:
        """The tokens and lengths that the network reads: with a `bos`, a column more."""
        if self.bos is None:
            return tokens, lengths
        lacks = lengths > 0
        for lead in dict.fromkeys([(self.bos,), *self.leads]):
            if len(lead) <= tokens.shape[1]:
                has_lead = (tokens[:, : len(lead)] == jnp.array([lead], tokens.dtype)).all(axis=1)
                lacks &= ~has_lead | (lengths < len(lead))
        begun = jnp.pad(tokens, [(0, 0), (1, 0)], constant_values=self.bos)
        return jnp.where(lacks[:, None], begun, jnp.roll(begun, -1, axis=1)), lengths + lacks

    def keys_values(
        self, tokens: Int[Array, " tokens"], positions: Int[Array, "rows length"]
    ) -> list[KeysValues]:
        """Each layer's keys and values, as a pool holds them, from one pass over packed rows."""
        is_narrow = self.unembedding.bits is not None
        return [as_held(x, is_narrow) for x in self._pass(tokens, positions).keys_values]

    def advance(
        self,
        tokens: Int[Array, " n"],
        positions: Int[Array, " n"],
        entries: Int[Array, "n length"],
        pool: list[KeysValues],
    ) -> tuple[Float[Array, "n width"], list[KeysValues]]:
        """f after a further token of each row, and `pool` with that token's keys and values.

        `entries` has each row's places in the pool by position, the new token's too.
        """
        block, precision = self.unembedding.tiles.attended_tokens, self.network.precision
        attention = PooledAttention(pool, entries, positions, block, precision)
        return self._apply(tokens, positions, attention)[0], attention.pool

    def _after_bos(self, encode: Callable[..., Array], tokens: Array, lengths: Array) -> Array:
        begun, longer = self.begin(tokens, lengths)
        features = per_device(encode, self.mesh, self, begun, longer)
        if self.bos is None:
            return features
        return jnp.where((longer > lengths)[:, None, None], features[:, 1:], features[:, :-1])

    def _apply(
        self, tokens: Array, positions: Array, attention: Any, products: Any = None
    ) -> tuple[Array, Any]:
        """The features, and the products of the frozen weights, read from `products` if given."""
        variables = {"params": self.params, "adapter": self.adapter or {}}
        features, written = self.network.apply(
            variables | {"products": products or {}},
            tokens,
            positions,
            attention,
            mutable="products",
        )
        return features, written["products"]

    def _pass(self, tokens: Array, positions: Array, products: Any = None) -> _Pass:
        """One pass over packed rows. The compiler drops the results that are not used."""
        attention = PackedAttention(positions, self.network.precision)
        features, products = self._apply(tokens, positions.reshape(-1), attention, products)
        return _Pass(features, products, attention.kept)


def _lowest_block(backbone: Backbone) -> int:
    return min(map(block_of, backbone.adapter or ()), default=0)


def _differentiated(backbone: Backbone) -> dict[str, tuple[int, int]]:
    """The linear layers through which an adapter's gradient goes."""
    lowest = _lowest_block(backbone)
    return {
        name: x for name, x in linear_shapes(backbone.params).items() if block_of(name) >= lowest
    }


@jax.jit
def _with_products(
    backbone: Backbone, tokens: Array, positions: Array, known: Any = None
) -> tuple[tuple[Array, Array], Any]:
    """The features and the input of the lowest adapted block, and the products from there on."""
    features, products, _ = backbone._pass(tokens, positions, known)
    inputs = products[input_name(_lowest_block(backbone))]
    return (features, inputs), {name: products[name] for name in _differentiated(backbone)}


def _passes_to_keep(backbone: Backbone, packing: Packing) -> int:
    """Room costs time even if it stays empty, so this is for a batch that is half padding."""
    per_pass = packing.slots.shape[1]
    outputs = sum(outputs for outputs, _ in _differentiated(backbone).values())
    size = per_pass * outputs * backbone.unembedding.matrix.dtype.itemsize
    wanted = -(-packing.tokens.size // (2 * per_pass))
    return min(wanted, backbone.unembedding.tiles.kept_bytes // size)


@jax.custom_vjp
def _features(backbone: Backbone, tokens: Array, lengths: Array) -> Array:
    packing = pack(tokens, lengths, backbone.unembedding.tiles)
    return packing.map(lambda slots: backbone._pass(*packing.contents(slots)).features)


def _features_forward(backbone: Backbone, tokens: Array, lengths: Array) -> tuple[Array, Any]:
    packing = pack(tokens, lengths, backbone.unembedding.tiles)
    count = _passes_to_keep(backbone, packing)

    def one_pass(slots: Array) -> tuple[Any, Any]:
        results, products = _with_products(backbone, *packing.contents(slots))
        return results, products if count else None

    (features, inputs), kept = packing.map_keeping(one_pass, count)
    return features, (backbone, tokens, lengths, inputs, kept)


def _features_backward(arguments: Any, cotangent: Array) -> tuple[Backbone, None, None]:
    """JAX cannot reverse a loop whose length depends on the data, so this is that loop again."""
    backbone, tokens, lengths, inputs, kept = arguments
    packing = pack(tokens, lengths, backbone.unembedding.tiles)
    by_slot, count = packing.summed(cotangent), _passes_to_keep(backbone, packing)

    def products(i: Array, start: Any) -> Any:
        def read() -> Any:
            return jax.tree.map(lambda x: x[jnp.minimum(i, count - 1)], kept)

        def compute() -> Any:
            return _with_products(backbone, *packing.contents(packing.slots[i]), start)[1]

        if count in (0, len(packing.slots)):
            return read() if count else {}
        return lax.cond((i < count - 1) | (i == packing.passes - 1), read, compute)

    def add_pass(i: Array, total: Adapter) -> Adapter:
        slots = packing.slots[i]
        here = inputs.reshape(tokens.size, -1).at[slots].get(mode="fill", fill_value=0)
        start = {input_name(_lowest_block(backbone)): here}
        contents, known = packing.contents(slots), start | products(i, start)
        _, pull_back = jax.vjp(
            lambda adapter: backbone.with_adapter(adapter)._pass(*contents, known).features,
            backbone.adapter,
        )
        (gradient,) = pull_back(by_slot.at[slots].get(mode="fill", fill_value=0))
        return jax.tree.map(jnp.add, total, gradient)

    zeros = jax.tree.map(jnp.zeros_like, backbone)
    return zeros.with_adapter(lax.fori_loop(0, packing.passes, add_pass, zeros.adapter)), None, None


_features.defvjp(_features_forward, _features_backward)
