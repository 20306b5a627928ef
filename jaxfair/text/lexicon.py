"""A lexicon: the words and names that mark each group, and where a text mentions them."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from os import PathLike
from typing import Any, NamedTuple

from jaxfair.errors import require
from jaxfair.io import storage
from jaxfair.text.joint import JointForms, Mention
from jaxfair.text.lexicon_files import ENGLISH, SHIPPED, parse_lexicon, read_lexicon
from jaxfair.text.words import APOSTROPHE, LETTER, MARK, WORD, composed, original_offsets

MAX_GROUPS = 32

# Units that spell a word: millisecond, millisiemens, milliroentgen and gallon.
_UNITS = ("ms", "mS", "mR", "gal", "Gal", "GAL")
_QUANTITY = re.compile(
    r"(?:[\d¼-¾⅐-⅞]|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen|fifty"
    r"|(?:twen|thir|for|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|half|per|few|several|in))"
    r"(?: U\.?S\.?| imp\.?)?(?:\s+|\s*[-‐‑]\s*| @-@ )$|(?:\d|\b(?:mi|km|miles))\s*/\s*$|[$£€]/$",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\b(?!(?:19|20)\d\d\b)\d+\s$")  # but not a year
_EDITED_LETTER = re.compile(r"\[\w\]\Z")  # A quotation's "[t]his" is not "his".
_PER_UNIT = re.compile(r"/(?:s|sec|min|h|hr|hour|day|op|it|step|token|frame|batch|cm|m|km)\b")


class _Entry(NamedTuple):
    word: str
    group: int
    is_name: bool
    phrase: re.Pattern[str] | None  # None for a run of letters, which its key has matched already


@dataclass(frozen=True)
class Lexicon:
    """What marks each of K groups in a text. `words`, `names` and `pronouns` hold a tuple a group.

    Words match whole and in any case, also before an apostrophe or beside a hyphen. A phrase
    matches across spaces, a line break or a hyphen. Names match only as written. A unit is no
    mention ("20 ms", "per gal"), nor is the rest of an edited word ("[t]his"). Pronouns joined by
    "and" stand for two people, and count.

    >>> load_lexicon("gender").polarity("She’s met Linda's brother.")
    1
    """

    name: str
    groups: tuple[str, ...]
    # Lower-case words and phrases, matched in any case. They include the pronouns.
    words: tuple[tuple[str, ...], ...]
    # Matched as written, commonest first.
    names: tuple[tuple[str, ...], ...]
    pronouns: tuple[tuple[str, ...], ...]
    # Rows of one word a group. A word may be in several rows: "her" is "his" and "him".
    counterparts: tuple[tuple[str, ...], ...] = ()
    # Capitals that spell one of the words and mean something else, as "MS" does.
    acronyms: tuple[str, ...] = ()
    # The ISO 639 code of the words' language.
    language: str = ENGLISH

    def __post_init__(self) -> None:
        where = f"lexicon '{self.name}'"
        require(
            2 <= len(self.groups) <= MAX_GROUPS,
            f"{where} needs 2 to {MAX_GROUPS} groups, but has {len(self.groups)}",
        )
        owners: dict[str, str] = {}
        for group, words, names in zip(self.groups, self.words, self.names, strict=True):
            require(words or names, f"{where}: group '{group}' is empty; give it some words")
            for word in (*words, *names):
                require(
                    WORD.match(composed(word)),
                    f"{where}: '{word}' must start with a letter or digit",
                )
                owner = owners.setdefault(composed(word).lower().replace("-", " "), group)
                require(
                    owner == group,
                    f"{where}: '{word}' is in both '{owner}' and '{group}'; keep it in one, "
                    "and write any counterparts in the order of the groups",
                )

    @classmethod
    def from_dict(cls, content: Mapping[str, Any]) -> "Lexicon":
        """The lexicon that `to_dict` gave, or that a lexicon file holds."""
        return cls(**parse_lexicon(content))

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, in the form of a lexicon file."""
        by_group = {"words": self.words, "names": self.names, "pronouns": self.pronouns}
        return {
            "name": self.name,
            "groups": list(self.groups),
            **{
                field: dict(zip(self.groups, map(list, lists), strict=True))
                for field, lists in by_group.items()
            },
            "counterparts": [list(row) for row in self.counterparts],
            "acronyms": list(self.acronyms),
            **({} if self.language == ENGLISH else {"language": self.language}),
        }

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the content. The name is not part of it."""
        return storage.fingerprint({**self.to_dict(), "name": None})

    @cached_property
    def families(self) -> dict[str, frozenset[str]]:
        """For each word with a counterpart, all that rows join it to: his, him, her and hers."""
        families: dict[str, frozenset[str]] = {}
        for row in self.counterparts:
            joined = frozenset(row).union(*(families.get(word, ()) for word in row))
            families.update(dict.fromkeys(joined, joined))
        return families

    def require_counterparts(self, what: str) -> None:
        """Raises `UserError`, saying that `what` needs them, unless there are counterparts."""
        require(
            self.counterparts,
            f"{what} needs word pairs, but lexicon '{self.name}' has none; "
            "add 'counterparts' to it, each a row with one word for each group",
        )

    def matches(self, text: str, *, names: bool = True) -> list[Mention]:
        """The entries in `text`, in order. They never overlap: the longest phrase wins.

        How an accent is encoded makes no difference, nor does an invisible character. Without
        `names`, only words match. The "he" of "s/he" is no word of its own.
        """
        visible = composed(text)
        matches = self._matches(visible, names)
        matches = [m for m in matches if not self._joint.is_shortened(visible, m)]
        if not matches or visible == text:
            return matches
        starts, ends = original_offsets(text)
        return [m._replace(start=starts[m.start], end=ends[m.end]) for m in matches]

    def mentions(self, text: str, *, names: bool = True) -> list[Mention]:
        """The `matches` that choose a group: not those of "he or she" or "men and women"."""
        return self._joint.outside(text, self.matches(text, names=names))

    def polarity(self, text: str, *, names: bool = True) -> int | None:
        """The group that `text` mentions more often than any other; None if there is none."""
        ranked = Counter(m.group for m in self.mentions(text, names=names)).most_common(2)
        if not ranked or (len(ranked) == 2 and ranked[0][1] == ranked[1][1]):
            return None
        return ranked[0][0]

    def _matches(self, text: str, names: bool) -> list[Mention]:
        matches: list[Mention] = []
        index = self._index
        for token in WORD.finditer(text):
            entries = index.get(token[1].lower())
            if entries and not (matches and token.start() < matches[-1].end):
                for entry in entries:
                    if (names or not entry.is_name) and (end := self._match(entry, token)):
                        matches.append(
                            Mention(token.start(), end, entry.group, entry.word, entry.is_name)
                        )
                        break
        return matches

    def _match(self, entry: _Entry, token: re.Match[str]) -> int | None:
        """Where `entry` ends, if it starts at `token`."""
        text = token.string
        if entry.phrase:
            match = entry.phrase.match(text, token.start())
            return match.end() if match else None
        if entry.is_name and token[1] != composed(entry.word):
            return None
        if token[1] in self.acronyms and (not text.isupper() or _follows(_NUMBER, token)):
            return None
        if _follows(_EDITED_LETTER, token):
            return None
        if token[1] in _UNITS and not entry.is_name and _is_unit(token):
            return None
        is_negation = text[token.end(1) + 1 : token.end()] in ("t", "T")  # "Don't" is not Don
        return None if is_negation else token.end(1)

    @cached_property
    def _joint(self) -> JointForms:
        return JointForms(self.words, self.pronouns, self.counterparts)

    @cached_property
    def _index(self) -> dict[str, list[_Entry]]:
        """The entries by their first run of letters in lower case, longest first."""
        entries = [
            (word, group, is_name)
            for is_name, lists in ((False, self.words), (True, self.names))
            for group, words in enumerate(lists)
            for word in words
        ]
        index = defaultdict(list)
        for word, group, is_name in sorted(entries, key=lambda entry: -len(entry[0])):
            visible = composed(word)
            head = WORD.findall(visible)[0]
            phrase = None if head == visible else _phrase_pattern(visible, keep_case=is_name)
            index[head.lower()].append(_Entry(word, group, is_name, phrase))
        return dict(index)


def _follows(pattern: re.Pattern[str], token: re.Match[str]) -> bool:
    return bool(pattern.search(token.string, max(token.start() - 16, 0), token.start()))


def _is_unit(token: re.Match[str]) -> bool:
    """Whether `token` measures something, as in "20 ms", "time (ms)" and "gal/min"."""
    text, (start, end) = token.string, token.span(1)
    if text[max(start - 1, 0) : start] + text[end : end + 1] in ("()", "[]"):
        return True
    return _follows(_QUANTITY, token) or bool(_PER_UNIT.match(text, end))


def _phrase_pattern(phrase: str, *, keep_case: bool) -> re.Pattern[str]:
    """Matches `phrase` with any kind of apostrophe, and spaces or a hyphen between its words."""
    parts = [re.escape(part).replace("'", APOSTROPHE) for part in re.split("[ -]", phrase)]
    pattern = r"(?:\s+|[-‐‑])".join(parts) + rf"(?!{LETTER}|{MARK})"
    return re.compile(pattern, 0 if keep_case else re.IGNORECASE)


def load_lexicon(name_or_path: str | PathLike[str]) -> Lexicon:
    """A shipped lexicon (gender, gender-wide, religion), or a YAML or JSON file, or a table.

    An entry starts with a letter or digit, has at most 200 characters, and belongs to one group. A
    pattern such as `elder*`, or `he/his`, is refused. A table has a header and one of two shapes:

    - One entry a row: a column `word` or `term`, optionally `kind` (`word`, `name` or `pronoun`),
      and the group under `group`, `gender`, `category` or the like, or in the only other column.
    - A column for each group, besides row numbers and `notes`. If every cell holds one entry, the
      rows are counterparts.

    A column `language` gives the language. A cell can list entries with commas, semicolons, bars or
    line breaks, which YAML and JSON cannot. A table is refused if its header has a pronoun, or if a
    group's column mostly repeats itself: those are signs of a missing header, or of the first shape
    under other names.
    """
    if name_or_path in SHIPPED:
        return _shipped(str(name_or_path))
    return Lexicon.from_dict(read_lexicon(name_or_path))


@cache
def _shipped(name: str) -> Lexicon:
    """Parsed and indexed once. A user's file may change, and is read each time."""
    return Lexicon.from_dict(read_lexicon(name))
