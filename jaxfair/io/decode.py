"""Files as people save them, turned into text: any common encoding, any line ends, gzip or not."""

import contextlib
import gzip
import math
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import charset_normalizer
import yaml

from jaxfair.errors import UserError, require

PathLike = str | os.PathLike[str]

MAX_BYTES = 2 << 30  # of one file, which is held in memory
MAX_DEPTH = 64  # levels of JSON or YAML
MAX_YAML_NODES = 1_000_000  # with aliases expanded


def read_bytes(path: PathLike, limit: int = MAX_BYTES) -> bytearray:
    """The content of a file, through gzip if it is compressed; refused if over `limit` bytes."""
    too_large = f"{path} is over {limit >> 20:,} MiB; give a smaller file, or several"
    content = bytearray()
    try:
        with Path(path).expanduser().open("rb") as file:
            require(os.fstat(file.fileno()).st_size <= limit, too_large)
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            while block := stream.read(1 << 20):
                content += block
                require(len(content) <= limit, too_large)
    except FileNotFoundError:
        raise UserError(f"{path}: no such file; check the path") from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UserError(f"{path}: the gzip file is damaged ({error}); get a fresh copy") from None
    except (IsADirectoryError, NotADirectoryError, PermissionError) as error:
        raise UserError(f"{path}: cannot be read as a file ({error.strerror})") from None
    return content


def read_text(path: PathLike) -> str:
    """The whole of a text file, with every line end as a line feed."""
    # A model's text can be anything, and a short file has no statistics. So the library is given
    # nothing to judge oddness by: a byte order mark decides, then UTF-8 if it fits.
    match = charset_normalizer.from_bytes(
        read_bytes(path),
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    require(match is not None, f"{path} is not a text file; save it as text or CSV, in UTF-8")
    return re.sub(r"\r\r?\n|\r", "\n", str(match))  # csv.writer on Windows gives CR CR LF.


def read_lines(path: PathLike) -> Iterator[str]:
    """The lines of a text file, without their line ends."""
    return (line[0].removesuffix("\n") for line in re.finditer(r".*\n|.+", read_text(path)))


def _is_canonical(node: yaml.ScalarNode) -> bool:
    """Whether a number is written as YAML would write it, so that reading it loses nothing."""
    try:
        number = int(node.value) if node.tag.endswith("int") else float(node.value)
    except ValueError:
        return False
    return bool(yaml.representer.SafeRepresenter().represent_data(number).value == node.value)


def as_number(value: Any) -> Any:
    """`value`, with each decimal that `read_yaml` left as text made a number: "0.10" is 0.1."""
    if isinstance(value, list):
        return [as_number(item) for item in value]
    if isinstance(value, str):
        tag = yaml.resolver.Resolver().resolve(yaml.ScalarNode, value, (True, False))
        with contextlib.suppress(ValueError, KeyError):
            return {"int": int, "float": float}[tag.rpartition(":")[2]](value)
    return value


class _Loader(yaml.SafeLoader):
    """Keeps what was typed: it refuses a repeated key, and leaves 0500, 1.10 and dates as text."""

    def compose_scalar_node(self, anchor: Any) -> yaml.ScalarNode:
        is_tagged = self.peek_event().tag is not None
        node = super().compose_scalar_node(anchor)
        kind = node.tag.rpartition(":")[2]
        if kind in ("int", "float", "timestamp") and not is_tagged and not _is_canonical(node):
            node.tag = self.DEFAULT_SCALAR_TAG
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                problem = f"'{key.value}' is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return node


def _check_size(text: str, path: PathLike) -> None:
    """Measures a document from its events, before anything is built from it."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    nodes = 0
    for event in yaml.parse(text, yaml.SafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, nodes))
            sizes[event.anchor] = MAX_YAML_NODES  # A node that holds itself has no end.
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = nodes - start
        nodes += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        require(len(opened) <= MAX_DEPTH, f"{path} is nested over {MAX_DEPTH} deep; flatten it")
        require(nodes <= MAX_YAML_NODES, f"{path} expands to over {MAX_YAML_NODES:,} values")


def read_yaml(path: PathLike) -> object:
    """A YAML file as plain data. Nothing in the file can make code run.

    A number stays text unless it would be written back the same, since only its field can say
    whether 1.10 is a revision or a weight.
    """
    text = read_text(path)
    try:
        _check_size(text, path)
        return yaml.load(text, _Loader)
    except UserError:
        raise
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UserError(f"{path}{line}: not valid YAML: {error.problem}") from None
    # PyYAML lets built-in errors through from scalars such as `!!bool perhaps`.
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
        raise UserError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None
