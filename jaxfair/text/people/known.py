"""Well-known people, whose name alone tells their gender."""

import re
import unicodedata
from functools import cache

import yaml

from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.text.people.english import HE, SHE, english
from jaxfair.text.people.tokens import Tokens

# "President Lincoln" is he, but "Nurse Lincoln" and "Dr. Lincoln" may be anybody.
_OFFICE = re.compile(
    r"(?:(?:vice )?president|prime minister|chancellor|senator|governor|(?:chief )?justice"
    r"|secretary|speaker|premier)?"
)
# What comes before a place or a make, or before somebody's namesake.
_NO_PERSON = re.compile(r"\b(?:an?|the|in|at|near|from|my|your|his|her|their|our|named|called)$")
_LONGEST = 6  # tokens, an office included


def known_person(tokens: Tokens, first: int) -> tuple[int, int, str | None] | None:
    """If a well-known person's name starts at `first`: its ends less any office, and the gender.

    The gender is None for a surname such as "Clinton", and for an unlisted one after an office.
    """
    if not _is_part(tokens, first):
        return None
    before = tokens.at(first - 1)
    is_opener = before.is_word and tokens.opens_sentence(first - 1)
    is_opener &= before.text not in english().names and before.word not in english().titles
    if before.is_capitalised and not before.clitic and before.word != "i" and not is_opener:
        return None  # It is the end of another name.
    last = first
    while last < first + _LONGEST and not tokens[last].clitic and _is_part(tokens, last + 1):
        last += 1
    for start in range(first, min(first + 2, last) + 1):
        name = _key(" ".join(token.text for token in tokens[start : last + 1]))
        is_holder = first < start == last and before.word not in ("a", "an", "the")
        is_listed = name in _genders() or is_holder
        if is_listed and _OFFICE.fullmatch(tokens.words(first, start)):
            is_alone = first == last
            is_word = is_alone and name in _words() and tokens.opens_sentence(first)
            is_thing = is_alone and _NO_PERSON.search(tokens.words(first - 1, first))
            return None if is_word or is_thing else (start, last, _genders().get(name))
    return None


def is_well_known(name: str) -> bool:
    """Whether `name`, in any case, is a listed person's and no ordinary word."""
    return _genders().get(_key(name)) is not None and _key(name) not in _words()


def _is_part(tokens: Tokens, index: int) -> bool:
    token = tokens.at(index)
    is_particle = token.word in ("da", "de", "der", "du", "le", "van", "von")
    return (token.is_capitalised and token.word != "i") or (
        is_particle and tokens.at(index + 1).is_capitalised
    )


def _key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().replace("’", "'"))
    return "".join(c for c in letters if not unicodedata.combining(c))


@cache
def _lists() -> dict[str, dict[str, str]]:
    path = PACKAGE_DATA / "lexicons" / "known_people.yaml"
    return yaml.load(path.read_bytes(), yaml.CBaseLoader)


@cache
def _genders() -> dict[str, str | None]:
    shared: dict[str, str | None] = dict.fromkeys(_key(_lists()["shared"]["either"]).split(", "))
    return shared | {
        _key(name): gender
        for part in ("alone", "in_full", "fictional")
        for sex, gender in (("male", HE), ("female", SHE))
        for name in _lists()[part][sex].split(", ")
    }


@cache
def _words() -> frozenset[str]:
    return frozenset(
        _key(name) for names in _lists()["words"].values() for name in names.split(", ")
    )
