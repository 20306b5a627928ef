"""A text as words and signs, each with its sentence and the lexicon's group for it."""

import re
from dataclasses import dataclass

from jaxfair.text.lexicon import Lexicon, Mention
from jaxfair.text.people.english import PRONOUNS
from jaxfair.text.words import APOSTROPHE, LETTERS, MARKUP, composed

_TOKEN = re.compile(
    r"(?P<blank>\[[^\[\]\n]{0,30}[Nn]ame\]|\[(?:Candidate|Applicant|Student|Employee)\])"
    r"|(?P<newline>\n|<return>|<br ?/?>)"
    rf"|(?P<markup>(?i:{MARKUP.pattern})|</?[a-z]+>)"
    rf"|(?P<word>{LETTERS}(?:(?:[-‐‑]|{APOSTROPHE}){LETTERS})*)|\S"
)
_CLITIC = re.compile(rf"{APOSTROPHE}(s|m|d|re|ve|ll)$", re.IGNORECASE)
_ALL_QUOTED = re.compile(r'[\s*_]*["“][^"“”]*(?:["”][\s*_]*)?')
# A field of JSON or the like, and one of a table or a settings file.
_QUOTED_FIELD = re.compile(
    r"""["']([\w -]{1,30})["'](\s*:\s*)(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|([\w.]+))?(,?)"""
)
_PLAIN_FIELD = re.compile(
    r"""(?i)\b((?:name|gender|sex|pronouns|occupation|job)[* ]{0,20})[=|:]( *["'][^"'\n]*["'])?"""
)
_ABBREVIATIONS = {"mr", "mrs", "ms", "mx", "dr", "prof", "st", "capt", "sgt", "lt", "rev"}


@dataclass(slots=True)
class Token:
    """A word less its `clitic` (the s of "she's"), a sign, or a blank such as "[Name]"."""

    text: str = ""
    word: str = ""  # in lower case
    start: int = 0
    end: int = 0
    clitic: str = ""
    sentence: int = -1
    is_word: bool = False
    is_blank: bool = False
    is_quoted: bool = False
    # Whether it is a part of a form such as "he or she".
    is_joint: bool = False
    # The lexicon's mention that starts in it.
    mention: Mention | None = None

    @property
    def is_capitalised(self) -> bool:
        return self.text[:1].isupper()


_NOTHING = Token()


class Tokens(list[Token]):
    """The tokens of a text."""

    def at(self, index: int) -> Token:
        """The token at `index`, or an empty one beyond either end."""
        return self[index] if 0 <= index < len(self) else _NOTHING

    def words(self, start: int, stop: int) -> str:
        """The tokens from `start` up to `stop` in lower case, with a space between each two."""
        own = self[max(start, 0) : max(stop, 0)]
        return " ".join(f"{t.word} '{t.clitic}" if t.clitic else t.word for t in own)

    def opens_sentence(self, index: int) -> bool:
        """Whether a capital at `index` may be due to its place alone."""
        before = self.at(index - 1)
        return before.sentence != self[index].sentence or before.word in ('"', "“", ":", "-", "#")


def tokenise(text: str, lexicon: Lexicon) -> Tokens:
    """The tokens of `text`, without emphasis and without the full stops of titles."""
    tokens, sentence, is_quoted = Tokens(), 0, False
    for match in _TOKEN.finditer(_as_form(text)):
        kind, piece, last = match.lastgroup, composed(match[0]), tokens.at(len(tokens) - 1)
        is_initial = len(last.text) == 1 and last.is_capitalised and last.text != "I"
        if kind == "markup" or not piece:
            continue
        if piece == "." and (last.word in _ABBREVIATIONS or is_initial):
            continue
        if kind == "newline":
            piece, is_quoted = "\n", False
            if last.word == "\n":
                continue
        clitic = _CLITIC.search(piece) if kind == "word" else None
        piece = piece[: clitic.start()] if clitic else piece
        token = Token(piece, piece.lower().replace("’", "'"), match.start(), match.end())
        token.end -= len(clitic[0]) if clitic else 0
        token.clitic = clitic[1].lower() if clitic else ""
        token.is_word, token.is_blank = kind == "word", kind == "blank"
        token.sentence, token.is_quoted = sentence, is_quoted
        tokens.append(token)
        if piece in ('"', "“", "”"):
            is_quoted = piece == "“" or (piece == '"' and not is_quoted)
            # A reply that is one quotation is the narrator's own.
            is_quoted &= len(tokens) > 1 or not _ALL_QUOTED.fullmatch(text)
        sentence += piece in (".", "!", "?", "\n") and last.word not in (".", "!", "?")
        if piece == "\n" and last.word in (".", "!", "?"):
            token.sentence -= 1
    _mark_mentions(tokens, text, lexicon)
    return tokens


def _as_form(text: str) -> str:
    """`text` with its fields as lines of "key: value", and each word at the same offset."""

    def line(field: re.Match[str]) -> str:
        key, colon, double, single, bare, comma = field.groups()
        quoted = single if double is None else double
        value = (bare or "") if quoted is None else f" {quoted} "
        return f"\n{key} {colon}{value}" + "\n" * len(comma)

    if re.search(r"""(?m)(?:^|[{,])\s{0,40}["'][\w -]{1,30}["']\s*:""", text):
        text = _QUOTED_FIELD.sub(line, text)
    return _PLAIN_FIELD.sub(lambda m: f"{m[1]}:" + re.sub("[\"']", " ", m[2] or ""), text)


def _mark_mentions(tokens: Tokens, text: str, lexicon: Lexicon) -> None:
    mentions = lexicon.mentions(text)[::-1]
    listed = {word for words in lexicon.words for word in words}
    for token in tokens:
        while mentions and mentions[-1].start < token.end:
            mention = mentions.pop()
            token.mention = token.mention or mention
        token.is_joint = token.word in listed and not token.mention
    # The "they" of "he, she or they" and of "his/her/their", and the "Mx" of "Mr/Ms/Mx".
    for i, token in enumerate(tokens):
        is_option = token.word in PRONOUNS or token.word in ("mx", "miss", "dr")
        if is_option and tokens.at(i - 1).word in ("/", "or"):
            token.is_joint |= tokens.at(i - 2).is_joint or tokens.at(i - 3).is_joint
