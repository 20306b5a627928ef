"""Dataclasses and functions as pydantic types, and pydantic's errors as one line."""

import dataclasses
import functools
import inspect
import sys
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, Required

import pydantic
from typing_extensions import TypedDict

from jaxfair import plugins
from jaxfair.config.values import FreeSettings, read
from jaxfair.errors import UnknownNameError, UserError, unknown

_RULES = pydantic.ConfigDict(
    extra="forbid", allow_inf_nan=False, arbitrary_types_allowed=True, coerce_numbers_to_str=True
)
_EMPTY = inspect.Parameter.empty


class _Setting(NamedTuple):
    annotation: Any
    default: Any
    # The classes that its `name` chooses from, if it is such a section.
    choices: Mapping[str, type] | None = None


def configure(target: Any, values: Any, prefix: str = "") -> Any:
    """An instance of a class, or a `functools.partial` of a function, with `values` as settings.

    Args:
        target: Its settings are a dataclass's fields, or else the parameters that have defaults.
        values: By name. Each is converted to its annotation or, without one, to its default's type.
        prefix: The section that errors put before a setting's name, such as "train".
    """
    try:
        return (_adapter if isinstance(target, type) else _adapter.__wrapped__)(target)(values)
    except pydantic.ValidationError as failure:
        error = failure.errors()[0]
    name = ".".join(filter(None, [prefix.removesuffix("."), *map(str, error["loc"])]))
    inside, cause = name and f"{name}.", error.get("ctx", {}).get("error")
    if isinstance(cause, UnknownNameError) and cause.args[0] == "config field":
        known = [inside + field for field in cause.known]
        raise UnknownNameError("config field", inside + cause.name, known)
    if isinstance(cause, UserError):
        raise cause
    if cause is not None:
        raise UserError(f"{name or target.__name__}: {cause}") from cause
    reasons = {"missing": "must be set", "dict_type": f"is a section; set {inside}NAME"}
    raise UserError(f"{name} {reasons.get(error['type'], error['msg'])}")


@functools.cache
def _adapter(target: Any, *also_known: str) -> Callable[[Any], Any]:
    return pydantic.TypeAdapter(_section(target, None, also_known)).validate_python


def _section(target: Any, default: Any, also_known: tuple[str, ...] = ()) -> Any:
    """The type of `target`'s settings. It yields `target` with them, laid over any `default`."""
    settings, has_default = _settings(target), type(default) is target
    # Mappings are validated even if they are not given, so that they hash.
    mappings = {name: getattr(default, name, one.default) for name, one in settings.items()}
    mappings = {name: value for name, value in mappings.items() if isinstance(value, Mapping)}

    def build(values: Any, validate: Callable[[Any], dict[str, Any]]) -> Any:
        if isinstance(target, type) and isinstance(values, target):
            return values
        if isinstance(values, Mapping | None):
            values = {**mappings, **(values or {})}
            for name in (name for name in values if name not in settings):
                known = [*_names(settings), *also_known]
                raise UnknownNameError("config field", _as_typed(name, values[name]), known)
        arguments = validate(values)
        if not isinstance(target, type):
            return functools.partial(target, **arguments)
        create = functools.partial(dataclasses.replace, default) if has_default else target
        return _with_typed_settings(create(**arguments))

    fields = {name: _field(name, setting) for name, setting in settings.items()}
    return Annotated[_record(fields), pydantic.WrapValidator(build)]


def _record(fields: dict[str, Any]) -> Any:
    return pydantic.with_config(_RULES)(TypedDict("Settings", fields, total=False))  # type: ignore


def _field(name: str, setting: _Setting) -> Any:
    annotation, default, choices = setting

    def check(value: Any, validate: Callable[[Any], Any]) -> Any:
        # A default may be infinite, or a function that was stored as its name.
        stored = (
            plugins.name_of(default) if callable(default) and default is not _EMPTY else default
        )
        is_default = type(value) is type(stored) and type(value) in (float, str) and value == stored
        return default if is_default else read(value, validate)

    kind: Any
    if choices:
        kind = Annotated[Any, pydantic.PlainValidator(functools.partial(_choose, name, setting))]
    elif isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        kind = _section(annotation, default)
    elif name in ("metric_settings", "settings") and annotation == Mapping[str, Any]:
        # These stay as they were typed until the annotations of the user's function are known.
        kind = Annotated[dict | None, pydantic.AfterValidator(lambda x: FreeSettings(x or {}))]
    else:
        kind = Any if annotation is Any else Annotated[annotation, pydantic.WrapValidator(check)]
    return Required[kind] if default is _EMPTY else kind


def _settings(target: Any) -> dict[str, _Setting]:
    declared = {}
    if isinstance(target, type) and dataclasses.is_dataclass(target):
        plugins.require_dataclass(target)
        for field in (field for field in dataclasses.fields(target) if field.init):
            default = field.default_factory() if callable(field.default_factory) else field.default
            default = _EMPTY if default is dataclasses.MISSING else default
            declared[field.name] = _Setting(field.type, default, field.metadata.get("choices"))
    else:
        for name, given in inspect.signature(target).parameters.items():
            if given.default is not _EMPTY and given.kind is not given.POSITIONAL_ONLY:
                declared[name] = _Setting(given.annotation, given.default)
    module = sys.modules.get(getattr(target, "__module__", ""))
    names = getattr(target, "__globals__", None) or getattr(module, "__dict__", {})
    return {name: one._replace(annotation=_resolve(one, names)) for name, one in declared.items()}


def _resolve(setting: _Setting, names: dict[str, Any]) -> Any:
    """A setting's annotation, evaluated among `names`, or else the type of its default."""
    annotation, default, _ = setting
    if annotation is not _EMPTY:
        with suppress(NameError):  # It is imported for type checkers alone.
            holder = types.SimpleNamespace(__annotations__={"one": annotation})
            annotation = typing.get_type_hints(holder, names, include_extras=True)["one"]
            return annotation | None if default is None else annotation
    if isinstance(default, tuple | list) and default:
        item = type(default[0])
        return types.GenericAlias(type(default), (item, ...) if type(default) is tuple else item)
    if default is None or default is _EMPTY:
        return Any
    return Callable | str if callable(default) else type(default)


def _names(settings: Mapping[str, _Setting]) -> Iterator[str]:
    for name, (_, default, choices) in settings.items():
        yield from [f"{name}.name"] if choices else []
        if dataclasses.is_dataclass(default):
            yield from (f"{name}.{field}" for field in _names(_settings(type(default))))
        else:
            yield name


def _as_typed(name: Any, value: Any) -> str:
    """The dotted name that became these nested mappings."""
    is_nested = isinstance(value, Mapping) and value
    return f"{name}.{_as_typed(*next(iter(value.items())))}" if is_nested else str(name)


def _choose(name: str, setting: _Setting, values: Mapping[str, Any] | None) -> Any:
    """A section whose `name` says which class it is: one of the choices, or the user's own."""
    values, choices = dict(values or {}), setting.choices or {}
    chosen = str(values.pop("name", setting.default.name))
    if chosen not in choices and not plugins.is_plugin(chosen):
        raise unknown(name, chosen, choices)
    cls = choices.get(chosen) or plugins.subclass(chosen, setting.annotation)
    return _adapter(cls, "name")(values)


def _with_typed_settings(section: Any) -> Any:
    """An estimator, with its `settings` converted for the user's functions that take them."""
    if not (hasattr(section, "own_functions") and section.settings):
        return section
    for given in section.weights, section.positions, section.negatives:
        if isinstance(given, str) and plugins.is_plugin(given):
            plugins.resolve(given, "function")  # First, as this refuses what a stored run names.
    functions = section.own_functions().values()
    fields = {name: _field(name, one) for own in functions for name, one in _settings(own).items()}
    adapter = pydantic.TypeAdapter(_record({"settings": _record(fields)}))
    return dataclasses.replace(section, **adapter.validate_python({"settings": section.settings}))
