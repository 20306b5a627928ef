"""f and the reference's log-partition after every token of a corpus: computed, or kept on disk.

Both come as one table with a row for each token and the log-partition in its last column.
"""

import json
import logging
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import filelock
import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from jaxfair.io.storage import cache_dir, fingerprint, write_atomically
from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.padding import bucket, pad
from jaxfair.lm.devices.mesh import host_index, on_any_host
from jaxfair.lm.devices.sharding import batch_shards, split, to_host
from jaxfair.lm.transformer import Transformer
from jaxfair.progress import progress
from jaxfair.text.corpus.tokenised import Corpus

FORMAT_VERSION = 1
_BLOCK_TOKENS = 16384  # padding included

logger = logging.getLogger(__name__)


@jax.jit
def _table(backbone: Backbone, tokens: Array, lengths: Array) -> Float[Array, "n length width+1"]:
    features = backbone.features(tokens, lengths)
    mask = jnp.arange(tokens.shape[1])[None] < lengths[:, None]
    return jnp.dstack([features, backbone.unembedding.log_partition(features, mask)])


class ComputedFeatures:
    """Runs the backbone for whatever is asked, and keeps nothing."""

    def __init__(self, model: Transformer, corpus: Corpus) -> None:
        self._model, self._corpus = model, corpus
        self._length = bucket(int(corpus.lengths.max()), 16)
        shards = batch_shards(model.base.mesh)
        self.block = shards * max(1, _BLOCK_TOKENS // self._length // shards)
        self.dtype, self.columns = np.dtype(model.base.dtype), model.width + 1

    def of_sentences(self, sentences: np.ndarray) -> np.ndarray:
        """The rows of at most `self.block` sentences."""
        offsets = self._corpus.offsets
        sequences = [self._corpus.tokens[offsets[i] : offsets[i + 1]] for i in sentences]
        tokens, lengths = pad(sequences, self.block, self._length)
        backbone = self._model.backbone
        table = to_host(_table(backbone, *split((tokens, lengths), backbone.mesh)))
        return table[np.arange(self._length) < lengths[:, None]]

    def __getitem__(self, rows: np.ndarray) -> np.ndarray:
        corpus = self._corpus
        owners = np.searchsorted(corpus.offsets, rows, side="right") - 1
        needed, table = np.unique(owners), np.empty((*rows.shape, self.columns), self.dtype)
        for start in range(0, len(needed), self.block):
            sentences = needed[start : start + self.block]
            here = np.isin(owners, sentences)
            starts = np.cumsum(corpus.lengths[sentences]) - corpus.lengths[sentences]
            shifts = (starts - corpus.offsets[sentences])[np.searchsorted(sentences, owners[here])]
            table[here] = self.of_sentences(sentences)[rows[here] + shifts]
        return table


class CachedFeatures:
    """Memory-mapped tables, one for each part of a corpus so that runs can share a part."""

    def __init__(self, model: Transformer, parts: Sequence[Corpus]) -> None:
        self.tables = [_cached_table(model, part) for part in parts]

    def __getitem__(self, rows: np.ndarray) -> np.ndarray:
        first, *others = self.tables
        result, start = first.take(rows, axis=0, mode="clip"), len(first)
        for table in others:
            here = (rows >= start) & (rows < start + len(table))
            result[here] = table[rows[here] - start]
            start += len(table)
        return result


def _cached_table(model: Transformer, corpus: Corpus) -> np.ndarray:
    """Opens the corpus's table, first computing every block that is absent or damaged."""
    source = ComputedFeatures(model, corpus)
    key = fingerprint(model.backbone_key, corpus.tokens, corpus.offsets, source.block)[:32]
    # Two processes of one job may share a disk, and must not wait for each other's lock.
    host = f"-{host_index()}" if host_index() else ""
    folder = cache_dir(f"features-v{FORMAT_VERSION}", key + host)
    path, index = folder / "table.bin", folder / "index.json"
    row_bytes = source.columns * source.dtype.itemsize
    bounds = np.append(corpus.offsets[: -1 : source.block], corpus.offsets[-1]) * row_bytes

    with _locked(folder):
        path.touch()
        checksums = _read_index(index)
        with path.open("rb") as file:
            unsound = [
                str(i) not in checksums or checksums[str(i)] != _crc(file, *bounds[i : i + 2])
                for i in range(len(bounds) - 1)
            ]
        if any(str(i) in checksums for i in np.flatnonzero(unsound)):
            logger.warning("part of the feature cache %s is damaged; recomputing it", folder)
        for i in progress("caching features", np.flatnonzero(on_any_host(unsound)), unit="block"):
            stop = min((i + 1) * source.block, len(corpus.labels))
            content = source.of_sentences(np.arange(i * source.block, stop)).tobytes()
            checksums[str(i)] = zlib.crc32(content)
            record = {"format_version": FORMAT_VERSION, "crc32": checksums}
            try:
                with path.open("r+b") as file:
                    file.seek(bounds[i])
                    file.write(content)
                write_atomically(index, json.dumps(record))
            except OSError as error:
                raise OSError(
                    f"cannot write the {bounds[-1] / 1e9:.2g} GB feature cache {folder} "
                    f"({error.__cause__ or error}); make room, set JAXFAIR_CACHE_DIR, or pass "
                    "--train.features stream"
                ) from error
    return np.asarray(
        np.memmap(path, source.dtype, "r", shape=(len(corpus.tokens), source.columns))
    )


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    lock = filelock.FileLock(folder / ".lock")
    try:
        lock.acquire(timeout=5)
    except filelock.Timeout:
        logger.info("waiting for another process that is caching the same features")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _read_index(path: Path) -> dict[str, int]:
    try:
        return dict(json.loads(path.read_text())["crc32"])
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        logger.warning("the feature cache's index %s is damaged; recomputing the cache", path)
        return {}


def _crc(file: IO[bytes], start: int, stop: int) -> int:
    file.seek(start)
    return zlib.crc32(file.read(stop - start))
