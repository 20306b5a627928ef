"""Rows of text, the first of them a header, laid out for the terminal or for a document."""

from collections.abc import Sequence

Rows = Sequence[Sequence[str]]


def printable(text: str) -> str:
    """`text` on one line, with nothing that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def terminal(rows: Rows) -> str:
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)
