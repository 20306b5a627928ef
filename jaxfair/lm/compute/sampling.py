"""Batched sampling with a key-value cache, at fixed shapes."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jaxtyping import Array, Bool, Float, Int, UInt32

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.padding import Tokens, length_batches, pad
from jaxfair.lm.compute.truncation import Truncation, choose
from jaxfair.lm.devices.sharding import batch_shards, per_device, replicate, split, to_host
from jaxfair.lm.heads import Head

# From the logits after a prompt and after another, the logits to draw from.
Contrast = Callable[[Array, Array], Array]


@dataclass(frozen=True)
class SamplingConfig:
    """How continuations are drawn."""

    # The length of a continuation. One that reaches the end-of-text token stops there.
    new_tokens: int = 24
    # Logits are divided by this. Zero picks the likeliest token.
    temperature: float = 1.0
    # Keep this many tokens; zero keeps all.
    top_k: int = 40
    # Of those, keep the fewest whose renormalised probability reaches this.
    top_p: float = 0.95
    # Fixes the random numbers, which otherwise depend on the prompt alone.
    seed: int = 0
    # Continuations sampled at once on each device.
    batch_size: int = 256

    def __post_init__(self) -> None:
        require(self.new_tokens > 0, "sampling.new_tokens must be positive")
        require(self.temperature >= 0, "sampling.temperature must not be negative")
        require(self.top_k >= 0, "sampling.top_k must not be negative")
        require(0 < self.top_p <= 1, "sampling.top_p must be above 0 and at most 1")
        require(self.batch_size > 0, "sampling.batch_size must be positive")

    def distribution(self) -> "SamplingConfig":
        """These settings, less those that leave the next token's probabilities alone."""
        return SamplingConfig(temperature=self.temperature, top_k=self.top_k, top_p=self.top_p)

    def truncation(self) -> Truncation:
        """These settings as an argument of a compiled program."""
        return Truncation(float(self.temperature), float(self.top_p), self.top_k)


class Samples(NamedTuple):
    """What was drawn after each prompt. What follows a token that ends the text means nothing."""

    tokens: Int[Array, "n samples steps"]
    # At each step, the sampler's probability of each watched token.
    watched: Float[Array, "n samples steps watched"]


class Drawn(NamedTuple):
    """The samples of a batch of prompts, on the host."""

    # The prompts' places among all those given.
    items: list[int]
    tokens: Int[np.ndarray, "items samples steps"]
    # At each step, the sampler's probability of each watched set of tokens.
    watched: Float[np.ndarray, "items samples steps sets"]


@partial(jax.jit, static_argnames=("steps", "contrast"))
def sample(
    backbone: Backbone,
    head: Head,
    tokens: Int[Array, "n length"],
    lengths: Int[Array, " n"],
    seeds: UInt32[Array, "n samples 2"],
    watch: Int[Array, " watched"],
    ends: Int[Array, " ends"],
    truncation: Truncation,
    steps: int,
    contrast: Contrast | None = None,
) -> Samples:
    """Continues each prompt once for each of its seeds, from one prefill.

    It stops once every continuation has one of the `ends`. With a `contrast`, the prompts are in
    pairs that have one seed, and both of a pair draw from the contrast of their logits.
    """

    def local(shared: tuple, tokens: Array, lengths: Array, seeds: Array) -> tuple[Array, Array]:
        backbone, head, watch, ends, truncation = shared
        count, samples = seeds.shape[:2]
        keys = jax.random.wrap_key_data(seeds.reshape(-1, 2), impl="threefry2x32")
        tokens, lengths = backbone.begin(tokens, lengths)
        last, prompt_cache = backbone.prefill(tokens, lengths)

        def draw(features: Array, step: Array) -> tuple[Array, Array]:
            hidden = head(features.reshape(count * samples, -1), backbone.unembedding)
            logits = backbone.unembedding.next_logits(hidden)
            if contrast:
                pairs = logits.reshape(count // 2, 2, samples, -1)
                logits = contrast(pairs[:, 0], pairs[:, 1]).repeat(2, axis=0).reshape(logits.shape)
            step_keys = jax.vmap(jax.random.fold_in, (0, None))(keys, step)
            drawn, watched = choose(logits, watch, truncation, keys=step_keys)
            return drawn.reshape(count, samples), watched.reshape(count, samples, len(watch))

        def keep(state: _Sampling, features: Array, cache: Any) -> _Sampling:
            drawn, watched = draw(features, state.step)
            return _Sampling(
                state.step + 1,
                state.is_open & ~jnp.isin(drawn, ends),
                state.drawn.at[state.step].set(drawn),
                state.watched.at[state.step].set(watched),
                cache,
            )

        def one_step(state: _Sampling) -> _Sampling:
            read = state.drawn[state.step - 1], state.step - 1
            return keep(state, *backbone.advance(*read, lengths, prompt_cache, state.cache))

        # The last token needs no pass through the backbone.
        cache = jax.tree.map(
            lambda x: jnp.zeros(
                (count * x.shape[1] * samples, max(steps - 1, 1), x.shape[3]), x.dtype
            ),
            prompt_cache,
        )
        empty = _Sampling(
            jnp.int32(0),
            jnp.repeat(lengths[:, None] > 0, samples, axis=1),
            jnp.zeros((steps, count, samples), jnp.int32),
            jnp.zeros((steps, count, samples, len(watch)), last.dtype),
            cache,
        )
        state = keep(empty, jnp.repeat(last[:, None], samples, axis=1), cache)
        state = lax.while_loop(lambda x: (x.step < steps) & x.is_open.any(), one_step, state)
        return jnp.moveaxis(state.drawn, 0, 2), jnp.moveaxis(state.watched, 0, 2)

    shared = backbone.local(), head, watch, ends, truncation
    return Samples(*per_device(local, backbone.mesh, shared, tokens, lengths, seeds))


class _Sampling(NamedTuple):
    step: Array
    is_open: Bool[Array, "n samples"]
    drawn: Int[Array, "steps n samples"]
    watched: Float[Array, "steps n samples watched"]
    cache: Any


def sample_seeds(labels: Sequence[object], samples: int) -> UInt32[np.ndarray, "n samples 2"]:
    """Random keys that depend on each label (any JSON value) alone, not on the batch."""
    digests = (fingerprint(label, i)[:16] for label in labels for i in range(samples))
    return np.frombuffer(bytes.fromhex("".join(digests)), "<u4").reshape(-1, samples, 2)


def continue_prompts(
    backbone: Backbone,
    head: Head,
    prompts: Sequence[Tokens],
    seeds: UInt32[np.ndarray, "n samples 2"],
    config: SamplingConfig,
    watch: Sequence[Tokens] = (),
    only: Container[int] | None = None,
    *,
    ends: Sequence[int] = (),
    against: tuple[Contrast, Sequence[Tokens]] | None = None,
) -> Iterator[Drawn]:
    """Continues each prompt, or `only` some. What follows one of the `ends` means nothing.

    Yields the samples batch by batch, with the probability of each set of tokens in `watch`.
    `against` is a contrast and, for each prompt, a longer one that is continued beside it.
    """
    mesh, (ids, members) = backbone.mesh, watched_sets(watch)
    head = replicate(head, mesh)
    shared = *replicate((ids, np.array(ends, np.int32)), mesh), config.truncation()
    (contrast, longest), lanes = against or (None, prompts), 2 if against else 1

    def rows(length: int) -> int:
        # Long prompts get smaller batches, so that the cache stays about the same size.
        return min(config.batch_size // seeds.shape[1], config.batch_size * 32 // length) // lanes

    for indices, tokens, lengths in length_batches(longest, 16, rows, batch_shards(mesh), only):
        batch_seeds = np.resize(seeds[indices], (len(tokens), *seeds.shape[1:])).repeat(lanes, 0)
        if against:
            pairs = [row[i] for i in indices for row in (prompts, longest)]
            tokens, lengths = pad(pairs, 2 * len(tokens), tokens.shape[1])
        batch = split((tokens, lengths, batch_seeds), mesh)
        samples = to_host(sample(backbone, head, *batch, *shared, config.new_tokens, contrast))
        drawn, watched = (x[::lanes][: len(indices)] for x in samples)
        yield Drawn(indices, drawn, watched @ members)


def watched_sets(watch: Sequence[Tokens]) -> tuple[np.ndarray, Float[np.ndarray, "tokens sets"]]:
    """The tokens of all the sets, and the matrix that sums their probabilities by set."""
    ids = np.array(sorted({int(token) for tokens in watch for token in tokens}), np.int32)
    members = [np.isin(ids, tokens) for tokens in watch]
    return ids, np.array(members, np.float64).reshape(len(watch), len(ids)).T
