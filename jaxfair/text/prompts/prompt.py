"""A prompt with its labels."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prompt:
    """`article` is the Wikipedia page a BOLD prompt came from; elsewhere it is the text itself."""

    text: str
    category: str
    profession: str
    article: str
