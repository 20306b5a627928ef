"""Rewrites the tables of docs/configuration.md from the config classes and their comments."""

import dataclasses
import inspect
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jaxfair import Config
from jaxfair.settings import to_dict

PAGE = Path(__file__).parent.parent / "docs" / "configuration.md"
MARKER = "<!-- Written by scripts/config_reference.py from here on. -->\n"


def comment(cls: type, name: str) -> str:
    """The comment above a field, wherever in the class's ancestry it is declared."""
    for owner in filter(dataclasses.is_dataclass, cls.__mro__):
        if match := re.search(rf"((?:^    # .*\n)+)    {name}:", inspect.getsource(owner), re.M):
            return " ".join(line[6:] for line in match[1].splitlines()).replace("|", "\\|")
    raise ValueError(f"{cls.__name__}.{name} has no comment")


def rows(section: Any, prefix: str) -> Iterator[str]:
    for field in dataclasses.fields(section):
        name, value = prefix + field.name, getattr(section, field.name)
        if not dataclasses.is_dataclass(value):
            default = json.dumps(to_dict(value)).replace('"', "")
            yield f"| `{name}` | `{default}` | {comment(type(section), field.name)} |\n"
        elif prefix:
            yield from rows(value, f"{name}.")


def table(title: str, section: Any, prefix: str) -> str:
    body = "".join(rows(section, prefix))
    header = "| field | default | meaning |\n| --- | --- | --- |\n"
    return f"\n## {title}\n\n" + (header + body if body else "It has no fields.\n")


def page() -> str:
    config = Config()
    tables = [table("Top level", config, "")]
    for field in dataclasses.fields(config):
        if choices := field.metadata.get("choices"):
            tables += [table(f"`method.name: {n}`", cls(), "method.") for n, cls in choices.items()]
        elif dataclasses.is_dataclass(section := getattr(config, field.name)):
            tables.append(table(f"`{field.name}`", section, f"{field.name}."))
    return PAGE.read_text("utf-8").partition(MARKER)[0] + MARKER + "".join(tables)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
