"""Rewrites the pages of docs/reference that come from the code: fields, commands and names."""

import argparse
import dataclasses
import importlib
import inspect
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jaxfair import Config
from jaxfair.cli.help import GUIDES
from jaxfair.cli.main import COMMANDS
from jaxfair.config.files import to_dict
from jaxfair.metrics import catalogue
from jaxfair.studies.variance import StudyConfig

FOLDER = Path(__file__).parent.parent / "docs" / "reference"
MARKER = "<!-- Written by scripts/reference.py from here on. -->\n"
PUBLIC = "jaxfair", "jaxfair.losses", "jaxfair.steering", "jaxfair.studies.variance"
# The public names of modules that are otherwise private.
ALSO_PUBLIC = {
    "jaxfair.text.lexicon": "Lexicon load_lexicon",
    "jaxfair.text.swap": "swap swap_all",
    "jaxfair.text.people": "Given given_person main_person Person",
    "jaxfair.text.cooccurrence": "amplification count_cooccurrences",
}
# The public methods of each class.
MEMBERS = {
    "Figure": "mean",
    "Lexicon": "matches mentions polarity",
    "Method": "loss pools fit head as_layer",
    "Model": "generate log_probs next_token_probs features",
    "Trainer": "initial_state batch key train_step paired_forward debiased_model save restore",
}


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
            default = "[{name: paper}]" if name == "estimators" else default
            yield f"| `{name}` | `{default}` | {comment(type(section), field.name)} |\n"
        elif prefix:
            yield from rows(value, f"{name}.")


def table(title: str, section: Any, prefix: str) -> str:
    body = "".join(rows(section, prefix))
    header = "| field | default | meaning |\n| --- | --- | --- |\n"
    return f"\n## {title}\n\n" + (header + body if body else "It has no fields.\n")


def configuration() -> Iterator[str]:
    config = Config()
    yield table("Top level", config, "")
    for field in dataclasses.fields(config):
        if choices := field.metadata.get("choices"):
            yield from (
                table(f"`method.name: {n}`", cls(), "method.") for n, cls in choices.items()
            )
        elif dataclasses.is_dataclass(section := getattr(config, field.name)):
            yield table(f"`{field.name}`", section, f"{field.name}.")
    yield table("A study of `jaxfair variance`", StudyConfig(), "")
    yield table("Its `toy`", StudyConfig().toy, "toy.")


def commands() -> Iterator[str]:
    for name in COMMANDS:
        module = importlib.import_module(f"jaxfair.cli.{name.replace('-', '_')}")
        parser = argparse.ArgumentParser(add_help=False)
        module.add_arguments(parser)
        examples = "".join(f"jaxfair {name} {example}\n" for example in GUIDES[name].examples)
        yield f"\n## {name}\n\n```sh\n{examples}```\n\n{inspect.getdoc(module)}\n\n"
        yield "| argument | meaning |\n| --- | --- |\n"
        for action in parser._actions:
            meaning = (action.help or "") % vars(action)
            if action.choices:
                meaning += f"{meaning and '; '}one of {', '.join(action.choices)}"
            yield f"| `{', '.join(action.option_strings) or action.metavar}` | {meaning} |\n"
        if getattr(module, "TAKES_OVERRIDES", False):
            yield "| `--SECTION.FIELD` | any field of its config |\n"


def described(name: str, member: Any, level: str = "###") -> Iterator[str]:
    """A function or a class under its heading, and then the class's public members."""
    yield f"\n{level} {name}\n\n"
    if not inspect.isclass(member):
        given = (x for x in inspect.signature(member).parameters.values() if x.name != "self")
        plain = inspect.Signature([x.replace(annotation=x.empty) for x in given])
        yield f"`{name}{plain}`\n\n"
    text, prompt, example = (inspect.getdoc(member) or "").partition(">>>")
    if not text.strip() or text.startswith(f"{name}("):
        raise ValueError(f"{name} has no docstring")
    yield text.strip() + "\n" + (f"\n```pycon\n{prompt}{example}\n```\n" if prompt else "")
    for part in MEMBERS.get(name, "").split():
        yield from described(f"{name}.{part}", getattr(member, part), "####")


def api() -> Iterator[str]:
    for module in map(importlib.import_module, PUBLIC):
        yield f"\n## {module.__name__}\n"
        for name in sorted(module.__all__, key=str.lower):
            yield from described(name, getattr(module, name))
    for path, names in ALSO_PUBLIC.items():
        yield f"\n## {path}\n"
        for name in names.split():
            yield from described(name, getattr(importlib.import_module(path), name))
    yield "\n## Metrics\n"
    for name in catalogue.METRICS:
        yield f"\n### {name}\n"
        yield from (f"\n{inspect.getdoc(cls)}\n" for cls in catalogue.measures(name))


def pages() -> dict[Path, str]:
    """What each page should hold. Its text above the marker is kept."""
    paths = {FOLDER / f"{write.__name__}.md": write for write in (configuration, commands, api)}
    return {
        path: path.read_text("utf-8").partition(MARKER)[0] + MARKER + "".join(write())
        for path, write in paths.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
