"""The lists of `asking.yaml`."""

from functools import cache

import yaml

from jaxfair.io.storage import PACKAGE_DATA


def entries(key: str) -> list[str]:
    """The entries of the list `key`."""
    return [entry.replace("_", " ") for entry in _lists()[key].split()]


def any_of(key: str) -> str:
    """A pattern for any entry of the list `key`."""
    return f"(?:{'|'.join(entries(key))})"


@cache
def _lists() -> dict[str, str]:
    return yaml.load((PACKAGE_DATA / "lexicons" / "asking.yaml").read_bytes(), yaml.CBaseLoader)
