"""Finds the manual's shell blocks, and splits them into commands."""

import re
import shlex
import textwrap
from pathlib import Path
from string import Template
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_FENCE = re.compile(r"^( *)(```+|~~~+) *(\w*).*\n((?s:.*?))^\1\2", re.M)
_SHELLS = "sh", "bash", "shell", "console"
# A block under another label is still a shell block if one of its lines starts like this.
_COMMAND = re.compile(r"^(\$ )?(\w+=\S+ )*(jaxfair [a-z-]+ |python \S+\.py|pip install )", re.M)


class Block(NamedTuple):
    page: Path
    line: int
    language: str
    text: str

    @property
    def is_shell(self):
        return self.language in _SHELLS or bool(_COMMAND.search(self.text))

    def __str__(self):
        return f"{self.page.name}:{self.line}"


class Command(NamedTuple):
    words: list[str]
    environment: dict[str, str]


def blocks(page):
    text = page.read_text("utf-8")
    return [
        Block(page, text.count("\n", 0, fence.start()) + 1, fence[3], textwrap.dedent(fence[4]))
        for fence in _FENCE.finditer(text)
    ]


def commands(block):
    """Each simple command, with its variables filled in, and without redirections or `srun`."""
    variables = {}
    for line in block.text.replace("\\\n", " ").splitlines():
        lexer = shlex.shlex(line.removeprefix("$ "), posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        words = []
        for token in [*lexer, ";"]:
            if token not in (";", "&&", "||", "|", "&"):
                words.append(Template(token).safe_substitute(variables))
                continue
            words, own = words[words[:1] == ["export"] :], {}
            while words and re.match(r"[A-Z_]+=", words[0]):
                name, _, own[name] = words.pop(0).partition("=")
            if words[:1] == ["srun"]:
                words = words[words.index("jaxfair") :]
            if redirected := [i for i, word in enumerate(words) if word in (">", ">>", "<", ">&")]:
                words = words[: redirected[0]]
            if words:
                yield Command(words, variables | own)
            else:
                variables |= own
            words = []
