"""Batches as a function of the seed and the step, so a checkpoint's step is its data position."""

import zlib
from typing import Any

import jax
import numpy as np
from jax.sharding import Mesh

from jaxfair.lm.devices.sharding import batch_shards, replicate, split
from jaxfair.lm.trainable import Examples
from jaxfair.methods.batch import Batch, Pool, examples_of
from jaxfair.text.corpus.tokenised import Corpus


def place(batch: Any, mesh: Mesh, *, axis: int = 0) -> Any:
    """`batch` on the devices, split along `axis`.

    An array that does not divide goes to each of them whole. The network and the output matrix then
    pad and divide it themselves, so a batch means the same on any number of devices.
    """

    def one(x: np.ndarray) -> jax.Array:
        divides = x.shape[axis] % batch_shards(mesh) == 0
        return split(x, mesh, axis=axis) if divides else replicate(x, mesh)

    return jax.tree.map(one, batch)


class Batches:
    """Draws from each pool on the host. Every host draws the same global batch."""

    def __init__(self, pools: dict[str, Pool], corpus: Corpus, seed: int) -> None:
        self._pools, self._corpus, self._seed = pools, corpus, seed
        self._length = int(corpus.lengths.max())
        self._cumulative = {
            name: np.cumsum(pool.weights, dtype=np.float64)
            for name, pool in pools.items()
            if pool.weights is not None
        }
        self._orders: dict[str, tuple[int, np.ndarray]] = {}

    def __call__(self, step: int) -> Batch:
        """The batch of update number `step`, counted from 0, without its features."""
        return {
            name: self._examples(pool, self._draw(name, step)) for name, pool in self._pools.items()
        }

    def _random(self, name: str, counter: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, zlib.crc32(name.encode()), counter])

    def _draw(self, name: str, step: int) -> np.ndarray:
        pool = self._pools[name]
        if name in self._cumulative:
            cumulative = self._cumulative[name]
            points = self._random(name, step).random(pool.size)
            if pool.stratified:
                points = (points + np.arange(pool.size)) / pool.size
            return np.searchsorted(cumulative[:-1], points * cumulative[-1], side="right")
        epochs, places = np.divmod(step * pool.size + np.arange(pool.size), len(pool.items))
        return np.concatenate(
            [self._order(name, e)[places[epochs == e]] for e in np.unique(epochs)]
        )

    def _order(self, name: str, epoch: int) -> np.ndarray:
        if name not in self._orders or self._orders[name][0] != epoch:
            order = self._random(name, epoch).permutation(len(self._pools[name].items))
            self._orders[name] = epoch, order
        return self._orders[name][1]

    def _examples(self, pool: Pool, drawn: np.ndarray) -> Examples:
        items = pool.items[drawn].reshape(-1)
        length = pool.length or self._length
        examples = examples_of(self._corpus, items, length, contexts=pool.contexts)
        return examples.replace(extras={name: x[drawn] for name, x in pool.extras.items()})
