"""From lines to sentences: undo hard wrapping and pre-tokenising, then split."""

import contextlib
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

import sentencex

_SAMPLE_LINES = 1000
_WRAP_WIDTHS = range(20, 201)
_LONG_PARAGRAPH = 10_000  # characters

_ENDS_SENTENCE = re.compile(r"[.!?…][\"'”’)\] ]{0,4}$")
_SENTENCE_BREAK = re.compile(r"[.!?][\"'”’)]* ")
_CAPITALISED = re.compile(r"\W*(?:[A-Z][a-z]|[AI]\b)")
_HEADING = re.compile(r"=[= ].*[= ]=|#{1,6} .{0,80}[^.!?]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # A terminal's colour code would join the next word.
_WORD = re.compile(r"[^\W_]")


def _typewriter() -> dict[int, str]:
    table = dict.fromkeys(map(ord, "‘’‚‛ʼ"), "'") | dict.fromkeys(map(ord, "“”„‟"), '"')
    table |= dict.fromkeys(map(ord, "\0\x1a\xad\u200b\u2060\ufeff"), "") | {ord("…"): "..."}
    table |= dict.fromkeys(range(0xD800, 0xE000), "\ufffd")  # JSON can hold half a character.
    # These control codes are in practice Windows-1252 punctuation that was once read as Latin-1.
    for code in range(0x80, 0xA0):
        with contextlib.suppress(UnicodeDecodeError):
            table[code] = bytes([code]).decode("cp1252").translate(table)
    return table


_TYPEWRITER = _typewriter()

_PRETOKENISED = re.compile(r" [.,;:!?](?: |$)| @[-,.]@ | n't\b|-LRB-| '[sS] ")
_DETOKENISE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r" @([-,.])@ ", r"\1"),
        (r"-LRB-", "("),
        (r"-RRB-", ")"),
        (r"\\([/*])", r"\1"),
        (r"(?i) (n't|'(?:s|t|d|m|ll|re|ve))(?= |$)", r"\1"),
        (r'(?<!\S)" ([^"]*) "(?!\S)', r'"\1"'),
        (r"(?<!\S)' ([^']*) '(?!\S)", r"'\1'"),
        (r"(?<=s) '(?= )", "'"),
        (r" ([.,;:!?%)\]]+)(?=[ \"']|$)", r"\1"),
        (r"([(\[]|[$£€](?= \d)) ", r"\1"),
    ]
]


def plain(text: str) -> str:
    """`text` with straight quotes, composed accents, single spaces and nothing invisible."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _COLOUR.sub("", text).translate(_TYPEWRITER))
    return " ".join(text.split())


def detokenise(text: str) -> str:
    """Closes the gaps that WikiText and Penn Treebank tokenisers leave, if `text` has them."""
    text = text.replace("``", '"').replace("''", '"')
    if _PRETOKENISED.search(text):
        for pattern, replacement in _DETOKENISE:
            text = pattern.sub(replacement, text)
    return text


def ends_sentence(text: str) -> bool:
    """Whether `text` ends in a full stop, or the like, and any closing quotes."""
    return _ENDS_SENTENCE.search(text[-5:]) is not None


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether `line` may have been broken for want of room."""
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) >= 0.75 * width


def _wrap_width(lines: list[str]) -> int | None:
    """The width that `lines` were wrapped to, or None if each stands alone.

    Wrapped prose has full stops, and its other lines mostly reach the margin and read on.
    """
    lengths = sorted(len(line) for line in lines if line)
    breaks = [(a, b) for a, b in itertools.pairwise(lines) if a and b and not ends_sentence(a)]
    if not breaks or (width := lengths[len(lengths) * 9 // 10]) not in _WRAP_WIDTHS:
        return None
    stops = sum(len(_SENTENCE_BREAK.findall(line + " ")) for line in lines)
    wrapped = sum(
        _is_full(a, b, width) and (not _CAPITALISED.match(b) or len(list(_split(plain(a)))) > 1)
        for a, b in breaks
    )
    is_prose = 8 * stops >= len(lengths)
    enough = max(len(breaks) / 2, min(5, len(lengths) / 5))  # One odd line proves nothing.
    return width if is_prose and wrapped >= enough else None


def paragraphs(lines: Iterable[str]) -> Iterator[str]:
    """The lines that are not blank; in hard-wrapped prose, joined into paragraphs.

    Text is taken as wrapped if, in its first 1,000 lines, there are full stops and most lines
    without one reach the margin and read on. In a file of a few lines that can be wrong.
    """
    lines = (line.strip() for line in lines)
    sample = list(itertools.islice(lines, _SAMPLE_LINES))
    width = _wrap_width(sample)
    if width is None:
        yield from filter(None, itertools.chain(sample, lines))
        return
    paragraph = ""
    for line, following in itertools.pairwise(itertools.chain(sample, lines, [""])):
        paragraph += line
        if not paragraph:
            continue
        runs_on = following and (_is_full(line, following, width) or following[0].islower())
        if runs_on and not (len(paragraph) > _LONG_PARAGRAPH and ends_sentence(line)):
            paragraph += "" if line.endswith("-") and line[-2:-1].isalnum() else " "
        else:
            yield paragraph
            paragraph = ""


def _split(paragraph: str) -> Iterator[str]:
    """Splits a window at a time, since the splitter's time grows faster than its input."""
    rest = ""
    for start in range(0, len(paragraph), _LONG_PARAGRAPH):
        window = rest + paragraph[start : start + _LONG_PARAGRAPH]
        *whole, rest = sentencex.segment("en", window) or [window]
        yield from whole
        if len(rest) > _LONG_PARAGRAPH:  # No sentence ends here: break at a space.
            end = rest.rfind(" ", _LONG_PARAGRAPH // 2) + 1 or len(rest)
            yield rest[:end]
            rest = rest[end:]
    if rest:
        yield rest


def split_sentences(passages: Iterable[str], skipped: Counter[str]) -> Iterator[str]:
    """The sentences of each passage, in plain form. What is left out is counted in `skipped`.

    sentencex splits by the rules of English, and sentences inside one quotation or bracket stay
    together. Text that runs for over 10,000 characters is broken at a space. Headings and pieces
    without a letter or digit are skipped. HTML and Markdown inside a text stay.
    """
    for passage in map(plain, passages):
        if _HEADING.fullmatch(passage):
            skipped["headings"] += 1
            continue
        for sentence in _split(detokenise(passage)):
            if _WORD.search(sentence):
                yield sentence.strip()
            else:
                skipped["sentences without a word"] += 1
