"""One setting's value as people type it. Its annotation decides among the ways to read it."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import PydanticCustomError

from jaxfair import plugins

_WORDS = {"true": True, "True": True, "false": False, "False": False, "null": None, "None": None}
# By the first word of pydantic's type of error.
_WANTED = {"int": "a whole number", "float": "a number", "finite": "a number"}
_WANTED |= {"bool": "true or false", "string": "one text", "dict": "a section", "tuple": "a list"}


class FreeSettings(dict[str, Any]):
    """The value of a `Mapping` field. It hashes, so its dataclass does too."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))


def as_list(value: Any) -> list[Any]:
    """The items of a list setting. Text is split at its commas, unless it names a file."""
    if isinstance(value, str) and not os.path.exists(value):  # noqa: PTH110
        listed = value[1:-1] if value.startswith("[") and value.endswith("]") else value
        return [part.strip() for part in listed.split(",") if part.strip()]
    return list(value) if isinstance(value, list | tuple) else [value]


def read(value: Any, validate: Callable[[Any], Any]) -> Any:
    """The first reading of `value` that pydantic's `validate` accepts."""
    errors: list[Any] = []
    for reading in _readings(value):
        try:
            result = validate(reading)
            if _booleans(result) < _booleans(reading):  # pydantic takes true for 1, but not "true".
                validate(_each(str, reading))
            return FreeSettings(result) if isinstance(result, dict) else result
        except ValidationError as failure:
            errors += failure.errors()
    # The reading that was meant is the one that got deepest, into a list or a mapping.
    error = max(errors, key=lambda error: len(error["loc"]))
    wanted = _WANTED.get(error["type"].partition("_")[0])
    if error["type"] == "literal_error":
        wanted = "one of " + error["ctx"]["expected"].replace(" or ", ", ").replace("'", "")
    reason = f"must be {wanted}" if wanted else error["msg"].removeprefix("Input ")
    raise PydanticCustomError("value", "{why}", {"why": f"{reason}, not {error['input']!r}"})


def _readings(value: Any) -> Iterator[Any]:
    value = _each(lambda one: os.fspath(one) if isinstance(one, os.PathLike) else one, value)
    meant = _each(_meant, value)
    if meant is None or isinstance(value, Mapping):
        yield meant
    yield tuple(value) if isinstance(value, list) else plugins.as_passed(value)
    yield from (value, meant, {} if meant is None else tuple(as_list(value)))


def _meant(value: Any) -> Any:
    """Text as the true, false, null or number that it spells. 007 and 1.10 stay text."""
    if not isinstance(value, str) or not re.fullmatch(r"-?\d{1,18}(\.\d+)?", value):
        return _WORDS.get(value, value) if isinstance(value, str) else value
    number = float(value) if "." in value else int(value)
    return value if value.isascii() and str(number) != value else number


def _each(change: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _each(change, item) for key, item in value.items()}
    return [_each(change, one) for one in value] if type(value) in (list, tuple) else change(value)


def _booleans(value: Any) -> int:
    items = list(value.values()) if isinstance(value, Mapping) else value
    return sum(map(_booleans, items)) if isinstance(items, list | tuple) else type(value) is bool
