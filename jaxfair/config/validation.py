"""Settings as people type them, checked and converted by pydantic against type annotations."""

import dataclasses
import functools
import inspect
import os
import sys
import types
import typing
import unicodedata
from collections import abc
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import pydantic
import pydantic_core

from jaxfair import plugins
from jaxfair.errors import UnknownNameError, UserError, require, unknown

_RULES = pydantic.ConfigDict(allow_inf_nan=False, arbitrary_types_allowed=True)
_WANTED = {int: "a whole number", float: "a number", bool: "true or false", str: "one text"}
_NO_DEFAULT = inspect.Parameter.empty


class FreeSettings(dict[str, Any]):
    """The value of a `Mapping[str, Any]` field. It hashes, so its dataclass does too."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))


def configure(target: Any, values: Any, prefix: str = "") -> Any:
    """An instance of a class, or a `functools.partial` of a function, with `values` as settings.

    The settings are a dataclass's fields, or else the parameters that have defaults. Each value is
    converted to its annotation or, without one, to its default's type. Errors put `prefix`, such
    as "train.", before a setting's name.
    """
    prefix = prefix and f"{prefix.removesuffix('.')}."
    arguments = _arguments(_settings_of(target), values, prefix)
    if not isinstance(target, type):
        return functools.partial(target, **arguments)
    try:
        section = target(**arguments)
        has_own_settings = hasattr(target, "own_functions") and section.settings
        return _with_typed_settings(section, prefix) if has_own_settings else section
    except UserError:
        raise
    except ValueError as error:
        raise UserError(f"{prefix[:-1] or target.__name__}: {error}") from error


def to_plain(value: Any) -> Any:
    """One value as JSON and YAML can hold it. A function becomes its name."""

    def convert(value: Any) -> Any:
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        return plugins.name_of(value) if callable(value) else value.tolist()

    try:
        return (
            value
            if type(value) in _WANTED
            else pydantic_core.to_jsonable_python(value, fallback=convert)
        )
    except AttributeError:
        raise UserError(
            f"a setting cannot be stored if it is a {type(value).__name__}; "
            "use numbers, text and lists, such as the path of a file"
        ) from None


class _Setting(NamedTuple):
    kind: Any
    default: Any
    # The classes that its `name` chooses from, if it is such a section.
    choices: Mapping[str, type] | None = None


def _settings_of(target: Any) -> dict[str, _Setting]:
    module = getattr(target, "__module__", "")
    names = getattr(target, "__globals__", None) or getattr(sys.modules.get(module), "__dict__", {})
    found: list[tuple[str, Any, Any, Any]] = []
    if isinstance(target, type) and dataclasses.is_dataclass(target):
        plugins.require_dataclass(target)
        for field in (field for field in dataclasses.fields(target) if field.init):
            default = field.default_factory() if callable(field.default_factory) else field.default
            default = _NO_DEFAULT if default is dataclasses.MISSING else default
            found.append((field.name, field.type, default, field.metadata.get("choices")))
    else:
        for name, given in inspect.signature(target).parameters.items():
            if given.default is not _NO_DEFAULT and given.kind is not given.POSITIONAL_ONLY:
                found.append((name, given.annotation, given.default, None))
    return {
        name: _Setting(_kind(annotation, default, names), default, choices)
        for name, annotation, default, choices in found
    }


def _kind(annotation: Any, default: Any, names: dict[str, Any]) -> Any:
    if annotation is not _NO_DEFAULT:
        try:
            holder = types.SimpleNamespace(__annotations__={"kind": annotation})
            kind = typing.get_type_hints(holder, names, include_extras=True)["kind"]
            return kind | None if default is None else kind
        except NameError:  # It is imported for type checkers alone.
            pass
    if isinstance(default, tuple | list) and default:
        item = type(default[0])
        return types.GenericAlias(type(default), (item, ...) if type(default) is tuple else item)
    return Any if default is None or default is _NO_DEFAULT or callable(default) else type(default)


def _dotted_names(settings: Mapping[str, _Setting], prefix: str) -> list[str]:
    names = []
    for name, (_, default, choices) in settings.items():
        names += [f"{prefix}{name}.name"] if choices else []
        if dataclasses.is_dataclass(default):
            names += _dotted_names(_settings_of(type(default)), f"{prefix}{name}.")
        else:
            names.append(prefix + name)
    return names


def _arguments(settings: Mapping[str, _Setting], values: Any, prefix: str) -> dict[str, Any]:
    if not isinstance(values, Mapping | None):
        example = next(iter(_dotted_names(settings, prefix)), f"{prefix}NAME")
        raise UserError(f"{prefix[:-1]} is a section; set a field such as {example}")
    free = {name: s.default for name, s in settings.items() if isinstance(s.default, Mapping)}
    values = {**free, **(values or {})}
    for key in [key for key in values if key not in settings]:
        name, value = f"{prefix}{key}", values[key]
        while isinstance(value, Mapping) and value:
            key, value = next(iter(value.items()))
            name += f".{key}"
        raise UnknownNameError("config field", name, _dotted_names(settings, prefix))
    for name, setting in settings.items():
        require(name in values or setting.default is not _NO_DEFAULT, f"{prefix}{name} must be set")
    return {key: _decode(settings[key], value, prefix + key) for key, value in values.items()}


def _decode(setting: _Setting, value: Any, name: str) -> Any:
    kind, default, choices = setting
    if isinstance(value, float) and type(default) is float and value == default:
        return default  # It may be infinite.
    if choices:
        return _choose(setting, dict(value or {}), name)
    is_union = typing.get_origin(kind) in (types.UnionType, typing.Union)
    options = list(typing.get_args(kind)) if is_union else [kind]
    if types.NoneType in options:
        if value is None or (isinstance(value, str) and value in ("null", "None")):
            return None
        options.remove(types.NoneType)
    kind = options[0] if len(options) == 1 else kind
    origin, items = typing.get_origin(kind) or kind, typing.get_args(kind)

    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        if isinstance(value, Mapping | None) and type(default) is kind:
            value = {key: getattr(default, key) for key in _settings_of(kind)} | dict(value or {})
        return value if isinstance(value, kind) else configure(kind, value, name)
    if origin in (Mapping, dict) and items[1:] in ((), (Any,)):
        require(isinstance(value, Mapping | None), f"{name} is a section; set {name}.NAME")
        return FreeSettings(value or {})
    if origin in (tuple, list, abc.Sequence) and value is not None:
        value = as_list(value)
        if len(items) == 1 or ... in items:
            value = [_decode(_Setting(items[0], None), item, name) for item in value]
            return value if origin is list else tuple(value)
    if callable(default) or abc.Callable in (typing.get_origin(one) or one for one in options):
        is_default = callable(default) and value == plugins.name_of(default)
        value = default if is_default else plugins.as_passed(value)
    return _validate(kind, value, name)


def _choose(setting: _Setting, values: dict[str, Any], name: str) -> Any:
    """A section whose `name` says which class it is: one of the choices, or the user's own."""
    choices, chosen = setting.choices or {}, str(values.pop("name", setting.default.name))
    if chosen not in choices and not plugins.is_plugin(chosen):
        raise unknown(name, chosen, choices)
    try:
        return configure(
            choices.get(chosen) or plugins.subclass(chosen, setting.kind), values, name
        )
    except UnknownNameError as error:
        error.known.append(f"{name}.name")
        raise


def as_list(value: Any) -> list[Any]:
    """The items of a list setting. Text is split at its commas, unless it names a file."""
    if isinstance(value, str) and not os.path.exists(value):  # noqa: PTH110
        listed = value[1:-1] if value.startswith("[") and value.endswith("]") else value
        return [part.strip() for part in listed.split(",") if part.strip()]
    return list(value) if isinstance(value, list | tuple) else [value]


def _validate(kind: Any, value: Any, name: str) -> Any:
    options = {str(one): one for one in typing.get_args(kind)}
    wanted = _WANTED.get(kind)
    if typing.get_origin(kind) is Literal:
        wanted, value = f"one of {', '.join(options)}", options.get(str(value), value)
    elif kind in (int, float) and isinstance(value, str):  # pydantic reads ASCII digits alone.
        value = "".join(str(unicodedata.decimal(char, char)) for char in value)
    elif kind is str and not isinstance(value, bool | list | tuple | Mapping | None):
        value = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
    try:
        # Only in strict mode does pydantic refuse true for 1.
        return _adapter(kind).validate_python(value, strict=isinstance(value, bool))
    except pydantic.ValidationError as error:
        reason = f"must be {wanted}" if wanted else error.errors()[0]["msg"].removeprefix("Input ")
        raise UserError(f"{name} {reason}, not {value!r}") from None


@functools.cache
def _adapter(kind: Any) -> pydantic.TypeAdapter:
    return pydantic.TypeAdapter(kind, config=_RULES)


def _with_typed_settings(section: Any, prefix: str) -> Any:
    """An estimator, with its `settings` converted for the user's functions that take them."""
    settings: dict[str, _Setting] = {}
    for name in "weights", "positions", "negatives":
        if isinstance(given := getattr(section, name), str) and plugins.is_plugin(given):
            plugins.resolve(given, "function")  # First, as this refuses what a stored run names.
    for function in section.own_functions().values():
        settings |= {key: s for key, s in _settings_of(function).items() if key in section.settings}
    typed = _arguments(settings, section.settings, f"{prefix}settings.")
    return dataclasses.replace(section, settings=typed) if typed else section
