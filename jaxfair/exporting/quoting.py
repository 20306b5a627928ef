"""Makes a user's settings fit to publish: their text stays text, and paths lose their folders."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

# What could close a Markdown code block, or open HTML outside one.
_MARKUP = re.compile("[`<]")
# Under these keys a slash is part of the user's wording.
_PROSE = {"system", "template_arguments", "subjects", "groups", "label", "axes"}


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        """Double quotes are the one style that has escapes."""
        style = '"' if _MARKUP.search(data) or not data.isprintable() else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def yaml_block(values: Mapping[str, Any]) -> str:
    """YAML that reads back as `values`, and cannot end the block that it stands in."""
    return _escaped(
        yaml.dump(
            values, None, _Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None
        )
    )


def python_literal(value: Any) -> str:
    """Python on one line that evaluates to `value`, and cannot end the block that it stands in."""
    return _escaped(repr(value))


def _escaped(quoted: str) -> str:
    return _MARKUP.sub(lambda match: f"\\x{ord(match[0]):02x}", quoted)


class PathHider:
    """Cuts each path in some settings to its last part, wherever it later occurs.

    Args:
        settings: Nested mappings and lists, which name the paths.
        keep: A hub id, which is no path. Nor are the hub's data sets.
    """

    def __init__(self, settings: Any, keep: str | None) -> None:
        paths = {x for x in _strings(settings) if x != keep and not x.startswith("hf:")}
        names = {path: re.split(r"[/\\]", path.rstrip("/\\"))[-1] for path in paths}
        self._names = {path: name for path, name in names.items() if name not in (path, "")}

    def __call__(self, value: Any) -> Any:
        """`value`, a text or nested mappings and lists of them, without the folders."""
        if isinstance(value, Mapping):
            return {key: self(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self(item) for item in value]
        if isinstance(value, str):
            for path in sorted(self._names, key=len, reverse=True):
                value = value.replace(path, self._names[path])
        return value


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        value = [item for key, item in value.items() if key not in _PROSE]
    if isinstance(value, list):
        for item in value:
            yield from _strings(item)
    elif isinstance(value, str):
        yield value
