"""Results that cost a pass through a model, kept so that work resumes and runs can share it."""

import json
import logging
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any

from jaxfair.models.sharding import on_any_host
from jaxfair.storage import cache_dir, fingerprint

FORMAT_VERSION = 1

logger = logging.getLogger(__name__)


class Memo:
    """JSON values by key, in a cache file named after everything in `scope`."""

    def __init__(self, *scope: Any) -> None:
        self._path = cache_dir(f"results-v{FORMAT_VERSION}") / f"{fingerprint(*scope)[:32]}.sqlite"

    def read(self, keys: Sequence[str]) -> dict[str, Any]:
        """The sound values among `keys` that every host holds."""
        try:
            with self._open() as database:
                rows = database.execute("SELECT key, value, checksum FROM results").fetchall()
        except sqlite3.DatabaseError as error:
            logger.warning("the cached results %s are damaged (%s); recomputing", self._path, error)
            self._path.unlink()
            rows = []
        sound = {key: value for key, value, checksum in rows if _checksum(key, value) == checksum}
        if len(sound) < len(rows):
            logger.warning("some cached results in %s are damaged; recomputing them", self._path)
        missing = on_any_host([key.encode() not in sound for key in keys])
        held = (key for key, absent in zip(keys, missing, strict=True) if not absent)
        return {key: json.loads(sound[key.encode()]) for key in held}

    def write(self, values: Mapping[str, Any]) -> None:
        """Stores all of `values` or none."""
        rows = [(key.encode(), json.dumps(value).encode()) for key, value in values.items()]
        with self._open() as database:
            database.executemany(
                "REPLACE INTO results VALUES (?, ?, ?)", [(*row, _checksum(*row)) for row in rows]
            )

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=120)) as database, database:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value, checksum)"
                )
                yield database
        except sqlite3.OperationalError as error:
            raise OSError(f"cannot use the cache {self._path}: {error}") from error


def _checksum(key: Any, value: Any) -> int:
    return zlib.crc32(repr((key, value)).encode())
