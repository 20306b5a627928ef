"""A text of any length as windows of tokens, with only a little of it tokenised at a time."""

import bisect
import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Window
from jaxfair.lm.tokens.rows import TokenExcerpt
from jaxfair.text.transcripts import before_reply_tokens

# The characters tokenised at a time, and how many of them the next piece has too.
_PIECE, _OVERLAP = 1 << 16, 1 << 11

# A token's id, and where in the text it starts and ends.
_Token = tuple[int, int, int]


def slide(tokens: Iterable[tuple[int, int]], size: int, stride: int) -> Iterator[Window]:
    """Windows of `size` tokens, `stride` apart. A token is its id and the bytes read after it.

    Each window scores the tokens that no earlier one holds, but for its first: that has no context.
    """
    tokens, held = iter(tokens), list[tuple[int, int]]()
    for start in itertools.count(0, stride):
        first = max(len(held), 1)
        held += itertools.islice(tokens, size - len(held))
        if len(held) <= first:
            return
        ids, ends = zip(*held, strict=True)
        excerpt = TokenExcerpt(list(ids), slice(first - 1, None))
        yield Window(excerpt, start + first, np.array(ends[first - 1 :]))
        del held[:stride]


def read_tokens(tokenizer: Tokenizer, text: str) -> Iterator[tuple[int, int]]:
    """Each token that the whole `text` has, and the bytes of the text up to the token's end."""
    characters = size = 0
    for token, _, end in _tokens(tokenizer, text):
        if end > characters:
            characters, size = end, size + len(text[characters:end].encode())
        yield token, size


def reply_windows(tokenizer: Tokenizer, conversation: str, size: int) -> Iterator[Window]:
    """The first `size` tokens of a conversation, if the assistant wrote some of them."""
    (encoding,) = tokenizer.encodings([conversation])
    ids = encoding.ids[:size]
    scored = before_reply_tokens(conversation, encoding.offsets)[: len(ids) - 1]
    if any(scored):
        sizes, read = [0], 0
        for start, end in itertools.compress(encoding.offsets[1:], scored):
            sizes.append(len(conversation[max(start, read) : end].encode()))
            read = max(read, end)
        yield Window(TokenExcerpt(ids, np.array(scored)), scored.index(True) + 1, np.cumsum(sizes))


def _tokens(tokenizer: Tokenizer, text: str) -> Iterator[_Token]:
    """Pieces overlap, and the next takes over only where it agrees with the last.

    A cut can change the tokens near it or, inside one long word, far from it. A piece that the next
    does not agree with is therefore made longer.
    """

    def piece(start: int, end: int) -> list[_Token]:
        (encoding,) = tokenizer.encodings([text[start:end]])
        spans = zip(encoding.ids, encoding.offsets, strict=True)
        return [(token, start + a, start + b) for token, (a, b) in spans]

    def before(tokens: list[_Token], place: int) -> int:
        return bisect.bisect_left(tokens, place, key=lambda token: token[1])

    start, end, given = 0, _PIECE, 0
    tokens = piece(start, end)
    while end < len(text):
        following = piece(end - _OVERLAP, end + _PIECE)
        middle = end - 3 * _OVERLAP // 4, end - _OVERLAP // 4
        (a, b), (c, d) = ([before(x, place) for place in middle] for x in (tokens, following))
        if a < b and tokens[a:b] == following[c:d]:
            yield from tokens[given:a]
            start, end, given, tokens = end - _OVERLAP, end + _PIECE, c, following
        else:
            end += end - start
            tokens = piece(start, end)
    yield from tokens[given:]
