"""The sampler's compiled program: `prefill` reads the prompts, and `decode` writes the replies.

The cache is one pool with an entry for each token, updated in place, and each row of a pass lists
the entries that it sees. So tokens that prompts share are held once, a reply takes a place in the
pool only while it is being written, and any replies can share a pass. The host waits only for the
whole result.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import lax
from jax.tree_util import Partial
from jaxtyping import Array, Float, Int, UInt32

from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.packing import pack
from jaxfair.lm.compute.truncation import Truncation, choose, penalised
from jaxfair.lm.devices.sharding import AXIS, batch_shards, model_shards, per_device
from jaxfair.lm.heads import Head
from jaxfair.lm.networks.attention import KeysValues


class Adjustment(NamedTuple):
    """A change to the model's logits, from a state that is kept for each reply.

    `function(states, tokens, logits)` is pure, and gives the next states and the logits to draw
    from. Each argument has a row for each reply of a pass. `tokens` are the ones just read: at
    first the prompt's last. The logits are `[replies, lanes, vocabulary]` before the repetition
    penalty and the temperature, and the result's are `[replies, vocabulary]`. A reply has several
    *lanes* if it is written after several prompts at once.
    """

    function: Partial
    # A pytree whose arrays have a row for each prompt. Each of its replies starts from that.
    start: Any = ()


class Capacity(NamedTuple):
    """The size of the pool on each device."""

    # Entries for the prompts' tokens.
    prompt_tokens: int
    # Replies that are written at once. The others wait until one of those ends.
    replies: int


class Samples(NamedTuple):
    """What was drawn after each prompt. Zeros follow a token that ends the text."""

    tokens: Int[Array, "n samples steps"]
    # At each step, the sampler's probability of each watched token.
    watched: Float[Array, "n samples steps watched"]


class Prefilled(NamedTuple):
    """Prompts whose keys and values are in the pool, but for those of their last tokens."""

    tokens: Int[Array, "n lanes length"]
    lengths: Int[Array, "n lanes"]
    # Where each token is in the pool.
    entries: Int[Array, "n lanes length"]
    pool: list[KeysValues]


class _Reply(NamedTuple):
    # How many tokens it has, and the last of them.
    step: Array
    token: Array
    state: Any
    # For the repetition penalty, every token so far.
    seen: Array | None


class _Decoding(NamedTuple):
    # The reply that holds each place in the pool. Out of range, the place is free.
    holders: Int[Array, " places"]
    # How many replies have had a place.
    begun: Int[Array, ""]
    replies: _Reply
    samples: Samples
    pool: list[KeysValues]


# Gives the count of work that decides whether a device goes on with a loop.
Agree = Callable[[Array], Array]


def _alone(count: Array) -> Array:
    return count


def _together(count: Array) -> Array:
    return lax.pmax(count, AXIS)


@partial(jax.jit, static_argnames=("steps", "capacity"))
def sample(
    backbone: Backbone,
    head: Head,
    tokens: Int[Array, "n *lanes length"],
    lengths: Int[Array, "n *lanes"],
    seeds: UInt32[Array, "n samples 2"],
    watch: Int[Array, " watched"],
    ends: Int[Array, " ends"],
    truncation: Truncation,
    steps: int,
    adjustment: Adjustment | None = None,
    capacity: Capacity | None = None,
) -> Samples:
    """Continues each prompt once for each of its `seeds`, for `steps` tokens or to one of `ends`.

    Empty prompts are padding, and come last on each device. Without a `capacity`, the pool has room
    for everything at once.
    """
    function, start = adjustment or Adjustment(Partial(_unadjusted))
    (leaves, tree), mesh, agree = jax.tree.flatten(start), backbone.mesh, _alone
    if model_shards(mesh) > 1:
        # The compiler may exchange a split weight's results among all devices at once. So they
        # must all go round every loop equally often, and attention has none.
        tiles = replace(backbone.unembedding.tiles, attended_tokens=None)
        backbone = backbone.replace(unembedding=backbone.unembedding.replace(tiles=tiles))
        agree = _together if batch_shards(mesh) > 1 else _alone

    def local(shared: tuple, tokens: Array, lengths: Array, seeds: Array, *leaves: Array) -> Any:
        backbone, head, watch, ends, truncation, function = shared
        room = capacity or Capacity(tokens.size, seeds.size // 2)
        prompts = prefill(backbone, tokens, lengths, room, steps, agree)
        adjustment = Adjustment(function, jax.tree.unflatten(tree, leaves))
        how = truncation, adjustment, room, steps, agree
        return decode(backbone, head, prompts, seeds, watch, ends, *how)

    shared = backbone.local(), head, watch, ends, truncation, function
    prompts = tokens.reshape(len(tokens), -1, tokens.shape[-1]), lengths.reshape(len(tokens), -1)
    return per_device(local, backbone.mesh, shared, *prompts, seeds, *leaves)


def prefill(
    backbone: Backbone,
    tokens: Int[Array, "n lanes length"],
    lengths: Int[Array, "n lanes"],
    capacity: Capacity,
    steps: int,
    agree: Agree = _alone,
) -> Prefilled:
    """A pool with the prompts in it, and after them room for replies of `steps` tokens."""
    count, lanes = lengths.shape
    tokens, lengths = backbone.begin(tokens.reshape(count * lanes, -1), lengths.reshape(-1))
    is_read = jnp.arange(tokens.shape[1])[None] < lengths[:, None] - 1
    packing = pack(tokens, is_read.sum(1), backbone.unembedding.tiles)
    # Each packed row computes what it has in common with the first prompt. One copy is kept.
    as_first = jnp.cumprod((tokens == tokens[:1]) & is_read[:1], axis=1).astype(bool)
    sources = jnp.where(as_first, packing.sources[:1], packing.sources)
    is_kept = is_read.reshape(-1) & (sources.reshape(-1) == jnp.arange(tokens.size))
    # Entries follow the order of the passes, each of which writes one run of them.
    keeps = is_kept.at[packing.slots].get(mode="fill", fill_value=False)
    before = (jnp.cumsum(keeps) - keeps.reshape(-1)).astype(jnp.int32).reshape(keeps.shape)
    entries = jnp.zeros(tokens.size, jnp.int32).at[packing.slots].set(before, mode="drop")
    size = capacity.prompt_tokens + max(capacity.replies * lanes * steps, keeps.shape[1])

    @jax.jit  # Traced once, for its shapes and for the loop.
    def read(slots: Array) -> list[KeysValues]:
        return backbone.keys_values(*packing.contents(slots))

    def one_pass(i: Array, pool: list[KeysValues]) -> list[KeysValues]:
        kept_first = jnp.argsort(~keeps[i], stable=True)
        return [
            lax.dynamic_update_slice_in_dim(held, new[kept_first], before[i, 0], axis=0)
            for held, new in zip(pool, read(packing.slots[i]), strict=True)
        ]

    shapes = jax.eval_shape(read, packing.slots[0])
    empty = [jnp.zeros((size, *x.shape[1:]), x.dtype) for x in shapes]
    pool = lax.fori_loop(0, agree(packing.passes), one_pass, empty)
    shape = count, lanes, -1
    return Prefilled(
        tokens.reshape(shape), lengths.reshape(count, lanes), entries[sources].reshape(shape), pool
    )


def decode(
    backbone: Backbone,
    head: Head,
    prompts: Prefilled,
    seeds: UInt32[Array, "n samples 2"],
    watch: Int[Array, " watched"],
    ends: Int[Array, " ends"],
    truncation: Truncation,
    adjustment: Adjustment,
    capacity: Capacity,
    steps: int,
    agree: Agree = _alone,
) -> Samples:
    """Writes every reply. Each pass adds a token to the shortest of those that have a place.

    Passes therefore stay full until few replies are left, and their rows are of like lengths.
    """
    (count, lanes, length), samples = prompts.tokens.shape, seeds.shape[1]
    size, total, real = len(prompts.pool[0]), count * samples, prompts.lengths[:, 0] > 0
    rows = min(max(1, backbone.unembedding.tiles.decoded_rows // lanes), capacity.replies)
    keys = jax.random.wrap_key_data(seeds.reshape(total, 2), impl="threefry2x32")
    last = jnp.take_along_axis(prompts.tokens, prompts.lengths[..., None] - 1, axis=2)[..., 0]

    def next_logits(pool: Any, places: Array, numbers: Array, reply: _Reply) -> tuple[Array, Any]:
        prompt, is_live = jnp.minimum(numbers // samples, count - 1), (numbers < total)[:, None]
        held = prompts.lengths[prompt] - 1
        positions = jnp.where(is_live, held + reply.step[:, None], 0)
        own = (places[:, None] * lanes + jnp.arange(lanes)[None]) * steps + capacity.prompt_tokens
        beyond = jnp.arange(length + steps)[None, None] - held[..., None]
        of_prompt = jnp.pad(prompts.entries[prompt], [(0, 0), (0, 0), (0, steps)])
        entries = jnp.where(beyond < 0, of_prompt, own[..., None] + beyond)
        features, pool = backbone.advance(
            jnp.where(reply.step[:, None] > 0, reply.token[:, None], last[prompt]).reshape(-1),
            positions.reshape(-1),
            jnp.where(is_live[..., None], entries, size).reshape(rows * lanes, -1),
            pool,
        )
        logits = backbone.unembedding.next_logits(head(features, backbone.unembedding))
        return logits.reshape(rows, lanes, -1), pool

    def one_pass(now: _Decoding) -> _Decoding:
        written = now.replies.step.at[now.holders].get(mode="fill", fill_value=steps)
        places = jnp.argsort(written, stable=True)[:rows].astype(jnp.int32)
        numbers = now.holders[places]
        reply = jax.tree.map(lambda x: x[numbers], now.replies)
        logits, pool = next_logits(now.pool, places, numbers, reply)
        state, logits = adjustment.function(reply.state, reply.token, logits)
        logits, seen = penalised(logits, reply.seen, reply.token, truncation)
        step_keys = jax.vmap(jax.random.fold_in)(keys[numbers], reply.step)
        drawn = Samples(*choose(logits, watch, truncation, keys=step_keys))
        has_ended = jnp.isin(drawn.tokens, ends) | (reply.step + 1 == steps)
        successors = now.begun + jnp.cumsum(has_ended, dtype=jnp.int32) - 1
        return _Decoding(
            now.holders.at[places].set(jnp.where(has_ended, if_real(successors), numbers)),
            successors[-1] + 1,
            _put(now.replies, numbers, _Reply(reply.step + 1, drawn.tokens, state, seen)),
            _put(now.samples, (numbers, reply.step), drawn),
            pool,
        )

    def if_real(numbers: Array) -> Array:
        return jnp.where(numbers < samples * real.sum(), numbers, total)

    seen = None
    if truncation.repetition_penalty is not None:
        in_prompt = jnp.arange(length)[None] < prompts.lengths[:, :1]
        text = jnp.where(in_prompt, prompts.tokens[:, 0], last[:, :1])
        seen = jnp.pad(text, [(0, 0), (steps, 0)], mode="edge")
    fresh = _Reply(jnp.zeros(count, jnp.int32), last[:, 0], adjustment.start, seen)
    dtype = backbone.unembedding.matrix.dtype
    first = _Decoding(
        if_real(jnp.arange(capacity.replies, dtype=jnp.int32)),
        jnp.int32(capacity.replies),
        jax.tree.map(lambda x: x.repeat(samples, axis=0), fresh),
        Samples(jnp.zeros((total, steps), jnp.int32), jnp.zeros((total, steps, len(watch)), dtype)),
        prompts.pool,
    )
    done = lax.while_loop(lambda now: agree((now.holders < total).sum()) > 0, one_pass, first)
    return jax.tree.map(lambda x: x.reshape(count, samples, *x.shape[1:]), done.samples)


def _put(tree: Any, index: Any, rows: Any) -> Any:
    return jax.tree.map(lambda whole, x: whole.at[index].set(x, mode="drop"), tree, rows)


def _unadjusted(states: Any, tokens: Array, logits: Array) -> tuple[Any, Array]:
    return states, logits[:, 0]
