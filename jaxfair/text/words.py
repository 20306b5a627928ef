"""What a word is: letters and digits with their accents, however the text encodes them."""

import itertools
import re
import unicodedata
from functools import cache

from jaxfair.io.storage import PACKAGE_DATA

# The planes of Unicode that hold marks and format characters.
_CHARACTERS = map(chr, itertools.chain(range(0x20000), range(0xE0000, 0xE0200)))
_MARKS = [c for c in _CHARACTERS if unicodedata.category(c) in {"Mn", "Mc", "Me", "Cf"}]
# Soft hyphens, zero-width spaces and joiners, direction marks and variation selectors.
_INVISIBLE = "".join(
    c
    for c in _MARKS
    if unicodedata.category(c) == "Cf"
    or re.search("VARIATION SELECTOR|GRAPHEME JOINER", unicodedata.name(c))
)
_WITHOUT_INVISIBLE = str.maketrans("", "", _INVISIBLE)

# Pieces of patterns. Unicode calls "ʼ" a letter, but English writes it as an apostrophe.
LETTER = r"[^\W_ʼ]"
# An accent or an invisible character. The look-ahead spares most text the long list.
MARK = rf"(?:(?![\0-\x7f])[{''.join(_MARKS)}])"
INVISIBLE = f"[{_INVISIBLE}]"
# An atomic group, since Python before 3.11.5 mismatches a group with a possessive quantifier.
LETTERS = rf"(?>{LETTER}+(?:{MARK}{LETTER}*)*)"
APOSTROPHE = "['’‘ʼ`´\x92]"
# Emphasis and links within a line, in Markdown, HTML or BBCode.
_INLINE = "a|b|i|u|s|em|strong|mark|span|code|ins|del|small|big|font|sub|sup"
MARKUP = re.compile(
    rf"[*_]|~~|==|(?<!\w)`|`(?!\w)|</?(?:{_INLINE})(?: [^<>]*)?>|\[/?[biu]\]|\]\([^()\s]*\)",
    re.IGNORECASE,
)

# Group 1 is a word up to its first apostrophe, so that "he's" gives "he" and "O'Brian" gives "O".
WORD = re.compile(rf"({LETTERS})(?:{APOSTROPHE}{LETTERS})*")
_WORD_OR_SIGN = re.compile(rf"{LETTERS}|.{MARK}*", re.DOTALL)


def composed(text: str) -> str:
    """`text` as a reader sees it: with composed accents (NFC) and no invisible characters."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text.translate(_WITHOUT_INVISIBLE))


@cache
def stop_words() -> frozenset[str]:
    """The commonest English words, in lower case."""
    return frozenset((PACKAGE_DATA / "lexicons" / "stop_words.txt").read_text("utf-8").split())


def original_offsets(text: str) -> tuple[dict[int, int], dict[int, int]]:
    """Where in `text` each word and sign of `composed(text)` starts, and where each ends."""
    starts, ends, offset = {}, {}, 0
    for piece in _WORD_OR_SIGN.finditer(text):
        starts[offset] = piece.start()
        offset += len(composed(piece[0]))
        ends[offset] = piece.start() + len(piece[0].rstrip(_INVISIBLE))
    return starts, ends
