"""Frozen dataclasses from YAML files and dotted overrides, and back."""

import dataclasses
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import pydantic_core

from jaxfair import plugins
from jaxfair.config.validation import configure
from jaxfair.errors import RETIRED, UserError, require, unknown
from jaxfair.io.decode import read_yaml
from jaxfair.runs.upgrade import upgrade_config_file

__all__ = ["choice_name", "configure", "flatten", "load_settings", "read_settings", "to_dict"]

Settings = TypeVar("Settings")
Source = str | os.PathLike[str] | Mapping[str, Any] | None
Complete = Callable[[Mapping[str, Any]], Mapping[str, Any]]

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the configs inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent / "configs"
_MAX_DOTS = 20


def read_settings(source: Source, folder: str = "", complete: Complete = dict) -> dict[str, Any]:
    """The mapping in a YAML file, or in a config shipped in `folder`, laid over its `base`.

    `complete` adds what a layer's fields imply, to the source's and to each base's by themselves.
    """
    return _read(source, folder, complete, ())


def load_settings(
    cls: type[Settings], source: Source = None, overrides: Mapping[str, Any] | None = None
) -> Settings:
    """Decodes `cls` from `source`, with `overrides` such as `{"train.steps": 10}` laid over it."""
    return configure(cls, lay_over(read_settings(source), overrides or {}))


def shipped_configs(folder: str = "") -> dict[str, Path]:
    """The YAML files that come with the package, by name."""
    return {path.stem: path for path in sorted((SHIPPED / folder).glob("*.yaml"))}


def to_dict(settings: Any) -> Any:
    """Plain YAML values that decode to `settings` again."""
    if isinstance(settings, tuple | list):
        return [to_dict(item) for item in settings]
    if isinstance(settings, Mapping):
        return {key: to_dict(value) for key, value in settings.items()}
    if type(settings) in (int, float, bool, str):
        return settings
    if not _is_section(settings):
        return pydantic_core.to_jsonable_python(settings, fallback=_plain)
    values = {}
    for field in (field for field in dataclasses.fields(settings) if field.init):
        value = getattr(settings, field.name)
        values[field.name] = to_dict(_as_choice(value) if "choices" in field.metadata else value)
    return values


def choice_name(value: Any) -> str:
    """What a config calls a method or its class: `name` if ours, else `package.module:Name`."""
    cls = value if isinstance(value, type) else type(value)
    ours = cls.__module__.startswith("jaxfair.") and "name" in vars(cls)
    return vars(cls)["name"] if ours else plugins.name_of(cls)


def flatten(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested mappings as one, with dotted names."""
    flat = {}
    for key, value in values.items():
        name = f"{prefix}{key}"
        flat.update(flatten(value, f"{name}.") if isinstance(value, Mapping) else {name: value})
    return flat


def lay_over(values: dict[str, Any], dotted: Mapping[str, Any]) -> dict[str, Any]:
    """Sets fields by their dotted names: a section, then its `name`, then its other fields."""
    for name in sorted(dotted, key=lambda name: str(name).removesuffix(".name").count(".")):
        value, parts = dotted[name], str(name).split(".")
        require(len(parts) <= _MAX_DOTS, f"unknown config field '{name!s:.40}…': too many dots")
        for part in reversed(parts):
            value = {part: value}
        if value.get("method") is not None:
            value = {"method": _as_choice(value["method"])}
        values = _merge(values, value)
    return values


def _read(
    source: Source, folder: str, complete: Complete, chain: tuple[Path, ...]
) -> dict[str, Any]:
    if source is None or isinstance(source, Mapping):
        values = dict(source or {})
    else:
        path = _find(os.fspath(source), folder, chain[-1].parent if chain else Path()).resolve()
        require(path not in chain, f"config {path} is its own base")
        content: Any = upgrade_config_file(read_yaml(path), path)
        require(isinstance(content, dict | None), f"config {path} must be a mapping of fields")
        values, chain = content or {}, (*chain, path)
    base = values.pop("base", None)
    require(isinstance(base, str | os.PathLike | None), f"base must name one config, not {base!r}")
    under = {} if base is None else _read(base, folder, complete, chain)
    return lay_over(under, complete(values))


def _find(name: str, folder: str, near: Path) -> Path:
    if (path := near / Path(name).expanduser()).is_file():
        return path
    shipped = shipped_configs(folder)
    stem = name.removeprefix(f"{Path('configs', folder)}/").removesuffix(".yaml")
    if stem in shipped:
        return shipped[stem]
    is_name = (stem == name and "/" not in name) or (
        name.startswith("configs/") and ("config", stem) in RETIRED
    )
    require(is_name, f"config file {name} does not exist")
    raise unknown("config", stem, shipped)


def _merge(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        old = merged.get(key)
        if isinstance(value, Mapping) and isinstance(old, str) and key == "method":
            old = {"name": old}
        elif isinstance(value, Mapping) and _is_section(old):
            old = to_dict(old)
        if isinstance(old, Mapping) and isinstance(value, Mapping | None):
            value = value or {}  # A section with nothing under it changes nothing.
            # The fields of one method mean nothing to another.
            renamed = "name" in old and value.get("name", old["name"]) != old["name"]
            value = value if key == "method" and renamed else _merge(old, value)
        merged[key] = value
    return merged


def _as_choice(method: Any) -> dict[str, Any]:
    """A method's name, class, instance or section, as a section."""
    if _is_section(method):
        fields = (field.name for field in dataclasses.fields(method) if field.init)
        own = {name: getattr(method, name) for name in fields if name != "name"}
        return {"name": choice_name(method), **own}
    section = dict(method) if isinstance(method, Mapping) else {"name": method}
    if isinstance(section.get("name"), type):
        section["name"] = choice_name(section["name"])
    return section


def _plain(value: Any) -> Any:
    """A path, a function or a NumPy value as JSON can hold it."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if callable(value):
        return plugins.name_of(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise UserError(
        f"a setting cannot be stored if it is a {type(value).__name__}; "
        "use numbers, text and lists, such as the path of a file"
    )


def _is_section(value: Any) -> bool:
    return dataclasses.is_dataclass(value) and not isinstance(value, type)
