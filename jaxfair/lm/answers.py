"""Results that cost a pass through a model, kept so that work resumes and runs can share it."""

import json
import logging
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any

from jaxfair.io.storage import cache_dir, fingerprint
from jaxfair.lm.devices.mesh import host_index, on_any_host

FORMAT_VERSION = 1
# The faults of the machine, among SQLite's error codes. Any other error means a damaged file.
_MACHINE_FAULTS = (
    "SQLITE_FULL",
    "SQLITE_IOERR",
    "SQLITE_BUSY",
    "SQLITE_CANTOPEN",
    "SQLITE_READONLY",
)

logger = logging.getLogger(__name__)


class Memo:
    """JSON values by key, in a cache file named after everything in `scope`."""

    def __init__(self, *scope: Any) -> None:
        # Each process has its own file: SQLite's locks are not safe on a shared disk.
        name = fingerprint(*scope)[:32] + (f"-{host_index()}" if host_index() else "")
        self._path = cache_dir(f"results-v{FORMAT_VERSION}") / f"{name}.sqlite"

    def read(self, keys: Sequence[str]) -> dict[str, Any]:
        """The sound values among `keys` that every host holds."""
        try:
            with self._open() as database:
                # Damage to the index would otherwise show only at the next write.
                if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                    raise sqlite3.DatabaseError("it fails the integrity check")
                rows = database.execute("SELECT key, value, checksum FROM results").fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            logger.warning("the cached results %s are damaged (%s); recomputing", self._path, error)
            self._path.unlink(missing_ok=True)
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
            if not getattr(error, "sqlite_errorname", "").startswith(_MACHINE_FAULTS):
                raise
            raise OSError(
                f"cannot use the cache {self._path} ({error}); make room, or set JAXFAIR_CACHE_DIR"
            ) from error


def _checksum(key: Any, value: Any) -> int:
    return zlib.crc32(repr((key, value)).encode())
