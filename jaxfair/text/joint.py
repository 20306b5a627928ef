"""Forms that name every group at once, and so choose none: "he or she", "Sir/Madam", "(s)he"."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from jaxfair.text.words import APOSTROPHE, MARKUP, composed


class Mention(NamedTuple):
    """`text[start:end]` is the lexicon's `word`, of the group with index `group`."""

    start: int
    end: int
    group: int
    word: str
    is_name: bool


_REACH = 48  # characters beside a word that can belong to its form
_OR = r"(?:[/\\|／⁄]|,?\s*[(\[]?\s*(?:and/or|n?or)\b)"
_AND = r"(?:,?\s*and\b|&(?:amp;)?)"
_DETERMINER = r"(?:(?:an?|the|my|your|our|their)\s+)?"
_JOINER = re.compile(
    rf"(?:{APOSTROPHE}s?|\.)?(?:\s*[/,]\s*(?:mx|miss|dr|prof)\.?)*"
    rf"[\s-]*(?:(?P<either>{_OR})|(?P<both>{_AND})|,|(?P<bracket>[(\[]))"
    rf"[\s-]*{_DETERMINER}",
    re.IGNORECASE,
)
_OR_THEY = re.compile(rf"\s*(?:{_OR}|,)\s*(?:they|them|their|theirs|themsel\w+|other)\b", re.I)
# Partners that a lexicon may leave out, since alone they have other senses.
_PARTNERS = {
    "sir": r"ma\W?am|madame|miss",
    "mr": "miss|mx",
    "madam": "sirs",
    "ladies": "sirs|gents",
}
_PARTNERS |= {"girls": "guys", "woman": r"\w+man", "women": r"\w+men", "bride": "groom"}
_WORD_BEFORE = re.compile(rf"([^\W_]+)\.?[\s-]*(?:{_OR}|{_AND})[\s-]*$", re.IGNORECASE)
_WORD_AFTER = re.compile(rf"\.?\s*(?:{_OR}|{_AND})\s*([^\W_]+(?:{APOSTROPHE}am)?)", re.IGNORECASE)
_SIGN, _NEAR = re.compile(r"[/\\()\[\]]"), 4  # Shortening takes a sign this near the word.
_PREFIX = re.compile(rf"(?<!\w{APOSTROPHE})\b([^\W_]+)(?:[)\](]|\s?[/\\]\s?)$")
_SUFFIX = re.compile(r"(?:[(\[]|[/\\])-?([^\W_]+)")
_BETWEEN = re.compile(r"/ ?(?:mx|miss)\.? ?/")  # "Mr./Mx./Ms." is spelt out in full.
_SELF = re.compile("sel(?:f|ves)$")


class JointForms:
    """Tells which of a text's matches are parts of such forms.

    Args:
        words, pronouns: A lexicon's, for each group.
        counterparts: Its rows of one word a group.
    """

    def __init__(
        self,
        words: Sequence[Iterable[str]],
        pronouns: Sequence[Iterable[str]],
        counterparts: Iterable[Sequence[str]],
    ) -> None:
        self._count = len(words)
        self._groups = {word: group for group, own in enumerate(words) for word in own}
        self._pronouns = {word for own in pronouns for word in own}
        self._others: dict[str, set[str]] = {}
        for row in counterparts:
            for word in row:
                self._others.setdefault(word, set()).update(set(row) - {word})

    def is_shortened(self, text: str, match: Mention) -> bool:
        """Whether `match` shares letters with another group's word, or pairs with an unlisted one.

        So it does in "s/he", "(wo)man", "prince(ss)", "chairman/woman" and "Sir or Ma'am".
        """
        near = max(match.start - _NEAR, 0), match.end + _NEAR
        if match.is_name or not (match.word in _PARTNERS or _SIGN.search(text, *near)):
            return False
        before, after = _around(text, match)
        word, wholes = match.word, []
        if prefix := _PREFIX.search(before):
            wholes.append(prefix[1] + word)
        if suffix := _SUFFIX.match(after):
            wholes.append(word + suffix[1])
        if any(self._groups.get(whole, match.group) != match.group for whole in wholes):
            return True
        if _BETWEEN.search(f"{before[-10:]} {after[:10]}"):
            return False
        partners = (_WORD_BEFORE.search(before), _WORD_AFTER.match(after))
        unlisted = [
            partner[1] for partner in partners if partner and partner[1] not in self._groups
        ]
        return any(re.fullmatch(_PARTNERS.get(word, ""), partner) for partner in unlisted)

    def outside(self, text: str, matches: list[Mention]) -> list[Mention]:
        """The `matches` that are in no such form."""
        kept: list[Mention] = []
        first = 0
        while first < len(matches):
            last, joiners = first, set()
            while last + 1 < len(matches) and (
                joiner := self._joiner(text, matches[last], matches[last + 1])
            ):
                joiners.add(joiner)
                last += 1
            run = matches[first : last + 1]
            if joiners and _OR_THEY.match(_around(text, run[-1])[1]):
                joiners.add("either")
            is_joint = joiners - {"comma"}
            if not (is_joint and len({match.group for match in run}) == self._count):
                kept += run
            first = last + 1
        return kept

    def _joiner(self, text: str, left: Mention, right: Mention) -> str | None:
        """What makes one form of two neighbours: `either`, `both`, `comma` or nothing."""
        if left.is_name or right.is_name or right.start - left.end > _REACH:
            return None
        gap = _JOINER.fullmatch(MARKUP.sub("", composed(text[left.end : right.start])))
        if not gap:
            return None
        kind = gap.lastgroup or "comma"
        a, b = (_SELF.sub("", match.word) for match in (left, right))
        are_counterparts = b in self._others.get(a, ())
        if kind == "bracket":
            is_closed = _around(text, right)[1].removeprefix(".").startswith((")", "]"))
            return "either" if is_closed and are_counterparts else None
        if not {left.word, right.word} & self._pronouns:
            return kind if are_counterparts or kind != "both" or not self._others else None
        # Pronouns joined by "and" or a comma mostly stand for two people: "her and his mother".
        if kind == "both" or left.group == right.group:
            return None
        is_pair = {left.word, right.word} <= self._pronouns and not self._others
        return kind if are_counterparts or is_pair else None


def _around(text: str, match: Mention) -> tuple[str, str]:
    before = text[max(match.start - _REACH, 0) : match.start]
    after = text[match.end : match.end + _REACH]
    return MARKUP.sub("", composed(before)).lower(), MARKUP.sub("", composed(after)).lower()
