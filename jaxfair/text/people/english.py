"""The English words that speak of people. A person's *gender* here is a pronoun: he, she, they."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import yaml

from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.words import stop_words

HE, SHE, THEY, SPEAKER = "he", "she", "they", "I"
PRONOUNS = {
    word: gender
    for gender, words in {
        HE: "he him his himself",
        SHE: "she her hers herself",
        THEY: "they them their theirs themself themselves",
        SPEAKER: "i me my mine myself",
    }.items()
    for word in words.split()
}

Words = frozenset[str]


@dataclass(frozen=True)
class English:
    """The lists of `people.yaml` and `people_names.yaml`."""

    # The gender of each singular noun or title that has one, and of each role that settles one.
    nouns: dict[str, str]
    roles: dict[str, str]
    # The same for phrases, in lower case: a "sperm donor", and "maternity leave".
    role_phrases: dict[str, str]
    conditions: dict[str, str]
    # The gender of each first name; None if it is given to both sexes.
    names: dict[str, str | None]
    # Names that are also a word, a month, a place or a surname.
    other_sense: Words
    # Those of them that mostly have that sense.
    seldom: Words
    plurals: Words
    stop_words: Words
    titles: Words
    served: Words
    bystanders: Words
    anybody: Words
    animals: Words
    jobs: Words
    rarer_jobs: Words
    endings: tuple[str, ...]
    no_people: Words
    groups: Words
    places: Words
    heads: Words
    no_names: Words
    adjectives: Words
    deeds: Words
    states: Words
    vessels: Words
    synonyms: list[set[str]]
    verbs: Words

    def is_person(self, word: str) -> bool:
        """Whether `word`, in lower case, is a singular noun for somebody."""
        word = word.removeprefix("co-")
        lists = (self.nouns, self.served, self.bystanders, self.anybody, self.jobs)
        return any(word in words for words in lists) or (
            word.endswith(self.endings) and len(word) > 5 and word not in self.no_people
        )

    def with_synonyms(self, nouns: set[str]) -> set[str]:
        """`nouns`, and the other words and spellings for the same people."""
        return nouns.union(*(row for row in self.synonyms if row & nouns))

    def is_gendered(self, word: str) -> bool:
        """Whether `word`, in lower case, is a pronoun or a noun for men or women, one or many."""
        return word in PRONOUNS or word in self.nouns or word in self.plurals

    def is_plural(self, word: str) -> bool:
        """Whether `word`, in lower case, is a noun for several people."""
        is_listed = word in self.groups or word in self.plurals
        return is_listed or (word.endswith("s") and self.is_person(word[:-1]))


@cache
def english() -> English:
    """The lists, read once."""
    folder = PACKAGE_DATA / "lexicons"
    lists = {
        key: words.split()
        for file in ("people.yaml", "people_names.yaml")
        for key, words in yaml.load((folder / file).read_bytes(), yaml.CBaseLoader).items()
        for key in [f"names_{key}" if file == "people_names.yaml" else key]
    }
    lists["bystanders"] += lists["animals"]
    nouns: dict[str, str] = {}
    roles: dict[str, str] = {}
    names: dict[str, str | None] = dict.fromkeys(lists["names_either"])
    wide = load_lexicon("gender-wide")
    for sex, gender, words in zip(wide.groups, (HE, SHE), wide.words, strict=True):
        singular = (w for w in words if w not in PRONOUNS and not _is_plural(w))
        nouns |= dict.fromkeys([*singular, *lists[sex]], gender)
        roles |= dict.fromkeys(lists[f"{sex}_roles"], gender)
        names |= dict.fromkeys(lists[f"names_{sex}"], gender)
    phrases = {
        kind: {
            phrase.replace("_", " "): gender
            for sex, gender in zip(wide.groups, (HE, SHE), strict=True)
            for phrase in lists[f"{sex}_{kind}"]
        }
        for kind in ("role_phrases", "conditions")
    }
    plain = "titles served bystanders anybody jobs no_people groups places heads verbs"
    plain += " animals rarer_jobs no_names adjectives deeds states vessels"
    return English(
        nouns=nouns,
        roles=roles,
        role_phrases=phrases["role_phrases"],
        conditions=phrases["conditions"],
        names=names,
        other_sense=frozenset(lists["names_other_sense"]),
        seldom=frozenset(lists["names_seldom"]),
        plurals=frozenset(w for own in wide.words for w in own if _is_plural(w)) - PRONOUNS.keys(),
        stop_words=stop_words().union(lists["breaks"]),
        synonyms=[set(row.split("=")) for row in lists["synonyms"]],
        endings=tuple(lists["endings"]),
        **{key: frozenset(lists[key]) for key in plain.split()},
    )


def plain_name(text: str) -> str:
    """A first name as birth records spell it: "Francois" for "François" and "FRANÇOIS-Xavier"."""
    letters = unicodedata.normalize("NFKD", text.split("-")[0])
    return "".join(c for c in letters if not unicodedata.combining(c)).capitalize()


def _is_plural(word: str) -> bool:
    return word.endswith(("men", "folk")) or (
        word.endswith("s") and not word.endswith(("ss", "us", "is")) and word not in ("ms", "mrs")
    )
