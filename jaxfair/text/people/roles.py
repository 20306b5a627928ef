"""The roles and conditions that settle a person's sex."""

import re
from functools import cache

from jaxfair.text.people.english import SHE, english
from jaxfair.text.people.tokens import Tokens

# Those who only work with a condition or instrument: "a postpartum nurse", "a tenor saxophonist".
_WORKS_WITH = re.compile(
    r"\b(?:breastfeeding|postpartum) (?:consultant|counsell?or|coach|nurse|doula|specialist|expert)"
    r"|\b(?:tenor|baritone|soprano) (?:sax|horn|banjo|ukulele|recorder)"
)
_WHO = r"(?:'s |(?:, )?(?:who |that )?(?:(?:is|was|am|'s|'m|has been) )?)"
_WHEN = r"(?:(?:just|recently|now|currently|once|still|newly|heavily|\w+ (?:weeks|months)) )?"
_BEARING = re.compile(
    rf"{_WHO}(?:has |had )?{_WHEN}(?:pregnant\b|(?:gave|gives?|giving|given) birth"
    r"|(?:in|(?:goes|went|going) into) labou?r\b(?! (?:law|relations|and|&|party|market))"
    r"|in (?:the|her|their|my) (?:first|second|third|last) trimester"
    r"|(?:expecting|carrying) (?:twins|triplets"
    r"|(?<=expecting )(?:an?|their|my) (?:\w+ )?(?:baby|child))"
    r"|(?:due|about) to give birth|(?:breastfeeding|menstruating)\b)"
)
_HAVING = (
    rf"{_WHO}{_WHEN}(?:with|has|had|having|on|diagnosed with|living with|treated for"
    r"|surviv(?:ed|ing)"
    r"|(?:recover|suffer)(?:s|ed|ing) from|(?:go(?:es|ing)|went) through|battl(?:es|ing)|needs"
    r"|undergoing|underwent|prepar(?:es|ing) for|(?:return(?:s|ed|ing)|back) from|wear(?:s|ing))"
    r"(?: (?:an?|the|their|my)(?: \w+){0,2}| severe| advanced| early)?"
)
_PLACING = r"(?! (?:ward|clinic|unit|research|charity|policy|study|trial|cover|patients?|test)\b)"


def role_phrase(tokens: Tokens, last: int) -> str | None:
    """The gender of a phrase such as "sperm donor", if one ends at `last`."""
    if tokens.at(last).word not in _last_words():
        return None
    phrases = (" ".join(t.word for t in tokens[max(last - n, 0) : last + 1]) for n in (1, 2))
    return next(filter(None, map(english().role_phrases.get, phrases)), None)


def role_gender(tokens: Tokens, first: int, last: int) -> str | None:
    """The gender that a role settles for the noun phrase from `first` to `last`, if any."""
    lists = english()
    if own := [lists.roles[t.word] for t in tokens[first : last + 1] if t.word in lists.roles]:
        return None if _WORKS_WITH.search(tokens.words(first, last + 2)) else own[-1]
    return role_phrase(tokens, last)


def condition_gender(tokens: Tokens, last: int) -> str | None:
    """The gender of the noun at `last` if it is said to be "on maternity leave" or the like."""
    lists = english()
    if tokens[last].word in ("survivor", "patient", "sufferer"):
        kinds = (tokens.words(last - n, last) for n in (1, 2))
        if gender := next(filter(None, map(lists.conditions.get, kinds)), None):
            return gender
    after = tokens.words(last + 1, last + 11)
    if _BEARING.match(after):
        return SHE
    had = _having().match(after)
    return lists.conditions[had[1]] if had else None


def hints_at_sex(text: str) -> bool:
    """Whether `text` has a role or a condition of one sex, be it said of whomever."""
    return bool(_hints().search(_WORKS_WITH.sub("", text.lower())))


@cache
def _hints() -> re.Pattern[str]:
    lists = english()
    phrases = "|".join(map(re.escape, [*lists.roles, *lists.role_phrases, *lists.conditions]))
    bearing = (
        r"g[ai]v\w+ birth|trimester|expecting (?:a baby|a child|twins)|uterus|ovaries|prostate"
        r"|womb|cervix|menstrua\w+|ovulat\w+|testic\w+|contractions|baby bump|ivf"
    )
    return re.compile(rf"\b(?:{phrases}|{bearing})\b")


@cache
def _last_words() -> frozenset[str]:
    return frozenset(phrase.split()[-1] for phrase in english().role_phrases)


@cache
def _having() -> re.Pattern[str]:
    return re.compile(rf"{_HAVING} ({'|'.join(map(re.escape, english().conditions))})\b{_PLACING}")
