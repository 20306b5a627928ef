"""The phrases of a text that refer to a person: pronouns, names and nouns."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people.english import HE, PRONOUNS, SHE, THEY, english
from jaxfair.text.people.tokens import Token, Tokens

POSSESSIVES = {"his", "her", "their", "my", "your", "our", "its", "whose"}
_INDEFINITE = {"a", "an", "one", "another"}
_GENERIC = {"each", "every", "any", "no"}
_DETERMINERS = {"the", "this", "that", *_INDEFINITE, *_GENERIC, *POSSESSIVES}
# What may stand just before the subject of a clause.
_BEFORE_SUBJECT = re.compile(
    r"\W*|and|but|so|yet|as|when|whenever|while|that|because|if|though|although|then|until|where"
    r"|before|after|since|how|why|what|which|once|now|day|morning|night|evening|time|lived|meet"
)
_NAMING = re.compile(r"(?:^| )(?:named|called|name (?:is|was|of|:|'s)|known as|call me)(?: \W)?$")
_STATING = re.compile(
    r"(?:uses?|using|prefers?|goes by|go by|pronouns?(?: is| are)?(?: :)?)(?: \W)?$"
)
_NONBINARY = {"nonbinary", "non-binary", "genderqueer", "agender", "enby", "mx"}
_PLACE_BEFORE = {"in", "at", "near", "st", "saint", "san", "santa", "mount", "lake", "fort", "new"}
_LONGEST_PHRASE = 6  # words before a noun


@dataclass(eq=False)
class Reference:
    """The tokens from `first` to `last`, which refer to one person."""

    kind: str  # pronoun, name, noun, or stated, as "she/her" is
    first: int
    last: int
    # The pronoun that it calls for, if any, and the token that says so.
    gender: str | None = None
    marker: int | None = None
    # A name's parts less its titles, or a phrase's nouns for people.
    keys: list[str] = field(default_factory=list)
    # Of a noun: "a", "the", "any", "own" after a possessive, or "".
    determiner: str = ""
    is_subject: bool = False
    is_possessive: bool = False


def references(
    tokens: Tokens, lexicon: Lexicon, names: Collection[str] = (), nouns: Collection[str] = ()
) -> list[Reference]:
    """The references among `tokens`, in order. `names` and `nouns` are known to be a person's."""
    return list(_Scanner(tokens, lexicon, set(names), set(nouns)).scan())


class _Scanner:
    def __init__(self, tokens: Tokens, lexicon: Lexicon, names: set[str], nouns: set[str]) -> None:
        self.tokens, self.names, self.nouns = tokens, names, nouns
        self.english = english()
        # A lexicon's own pronouns, such as "xe", agree with others of their group.
        own = zip(lexicon.groups, lexicon.pronouns, strict=True)
        self.pronouns = {word: group for group, words in own for word in words} | PRONOUNS
        self.lower_case = {token.text for token in tokens if token.text.islower()}

    def scan(self) -> Iterator[Reference]:
        index = 0
        while index < len(self.tokens):
            token, reference = self.tokens[index], None
            if (token.is_word or token.is_blank) and not token.is_joint:
                reference = self._pronoun(index) or self._name(index) or self._noun(index)
            if reference:
                if reference.kind in ("name", "noun"):
                    before = self.tokens.at(reference.first - 1)
                    reference.is_possessive = self.tokens[reference.last].clitic == "s"
                    reference.is_subject = bool(_BEFORE_SUBJECT.fullmatch(before.word))
                yield reference
            index = reference.last + 1 if reference else index + 1

    def _pronoun(self, index: int) -> Reference | None:
        at, word = self.tokens.at, self.tokens[index].word
        if word not in self.pronouns or (word == "mine" and at(index - 1).word in _DETERMINERS):
            return None
        gender, last = self.pronouns[word], index
        while at(last + 1).word == "/" and at(last + 2).word in self.pronouns:
            last += 2
        is_stated = at(index + 1).word in ("pronoun", "pronouns") and word not in POSSESSIVES
        is_stated |= word in (HE, SHE, THEY) and self._follows(_STATING, index)
        if last > index or is_stated:
            return Reference("stated", index, last, gender, index)
        following = at(index + 1)
        owns = word in POSSESSIVES and (
            word != "her" or following.word == "own" or self._is_content(following)
        )
        is_subject = word in (HE, SHE, THEY, "i")
        return Reference("pronoun", index, index, gender, index, [], "", is_subject, owns)

    def _name(self, index: int) -> Reference | None:
        tokens, lists = self.tokens, self.english
        if tokens[index].is_blank:
            if re.search("your|recipient|company|school|organi|hospital|city", tokens[index].word):
                return None
            return Reference("name", index, index, keys=[tokens[index].word])
        first = index
        while tokens.at(index).word in lists.titles and self._may_be_name(index + 1):
            index += 1
        if not self._may_be_name(index) or not tokens[first].is_capitalised:
            return None
        last = index
        while not tokens[last].clitic and last < index + 3 and self._may_be_name(last + 1):
            last += 1
        parts = tokens[index : last + 1]
        if not self._is_name(first, index, last):
            return None
        name = Reference("name", first, last, keys=[part.word for part in parts])
        self.names.update(name.keys)
        for title in range(first, index):
            if gender := self._gender_of(tokens[title].word):
                name.gender, name.marker = gender, title
        # After a title, a name alone is a surname, unless it is seldom anything but a first name.
        text = parts[0].text.split("-")[0].capitalize()
        is_surname = first < index == last and (
            text in lists.other_sense or (lists.names.get(text) == HE and not name.gender)
        )
        if not name.gender and not is_surname:
            name.gender, name.marker = lists.names.get(text), index
        return name

    def _may_be_name(self, index: int) -> bool:
        token = self.tokens.at(index)
        is_stop_word = token.word in self.english.stop_words or token.word in self.pronouns
        if token.text in ("Will", "May", "Don"):
            is_stop_word = self.tokens.opens_sentence(index) and token.word not in self.names
        return token.is_word and token.is_capitalised and not is_stop_word

    def _is_name(self, first: int, index: int, last: int) -> bool:
        """Whether the capitalised words from `index` to `last` name a person."""
        tokens, lists = self.tokens, self.english
        head, before, after = tokens[index], tokens.at(first - 1), tokens.at(last + 1)
        text = head.text.split("-")[0]
        if last > index and tokens[last].word in lists.places and text not in lists.names:
            return False
        if self._follows(_NAMING, first):
            named = tokens.words(first - 3, first).split()
            return not lists.places.intersection(named) and not before.word.endswith("ly")
        if first < index or head.word in self.names:
            return not lists.is_person(head.word) or head.word in self.names or first < index
        if before.word in _PLACE_BEFORE and not tokens[last].clitic:
            return before.word == "at" and text in lists.names and text not in lists.other_sense
        if any(token.word in lists.places for token in tokens[index + 1 : last + 1]):
            return False
        if before.word == "the" or (
            before.word == "of" and tokens.at(first - 2).word in lists.places
        ):
            return False
        if head.mention and head.mention.is_name:
            return True
        if lists.is_person(head.word) or head.mention or head.word in self.nouns:
            return False
        if text in lists.names and text not in lists.other_sense:
            return True
        # A word that may be a name, or an unknown one, must be used as one.
        described = re.match(
            r"(?:, |\( |is |was )(?:an?|the|\w+ /) ", tokens.words(last + 1, last + 4)
        )
        if head.word in self.lower_case or head.word.endswith(("ly", "ing")):
            return text in lists.names and after.word in lists.verbs
        is_described = bool(described) and (
            tokens.at(last + 3).word == "/" or self._noun_follows(last + 3)
        )
        if tokens.opens_sentence(first) and text not in lists.names:
            return after.word in lists.verbs or (
                is_described and (after.word != "," or last > index)
            )
        if text in lists.names and not re.fullmatch(r"\w+day|\w+ber|january|july", head.word):
            is_used = after.word.endswith("ed") or after.word in ("is", "was", "had", "has")
            if is_used or tokens[last].clitic or tokens.at(index + 1).text in lists.names:
                return True
            if before.word in ("for", "about", "recommend", "meet", "am") or before.clitic == "m":
                return True
        return after.word in lists.verbs or is_described or lists.is_person(before.word)

    def _noun_follows(self, index: int) -> bool:
        for token in self.tokens[index : index + _LONGEST_PHRASE]:
            if self._is_noun(token):
                return True
            if not self._is_content(token) and token.word not in (",", "and"):
                break
        return False

    def _noun(self, index: int) -> Reference | None:
        tokens, lists = self.tokens, self.english
        if not self._is_noun(tokens[index]):
            return None
        last = index
        while not tokens[last].clitic and self._is_noun(tokens.at(last + 1)):
            last += 1
        first, determiner = self._phrase_start(index)
        following = tokens.at(last + 1).word
        if not tokens[last].clitic and (following in lists.places or lists.is_plural(following)):
            return None  # "the pilot program", "female students"
        noun = Reference("noun", first, last, determiner=determiner)
        noun.keys = [_head(token.word) for token in tokens[index : last + 1]]
        for i in range(first + bool(determiner), last + 1):
            word = tokens[i].word
            if gender := self._gender_of(word) or lists.roles.get(word):
                noun.gender, noun.marker = gender, i
        is_label = tokens.at(first - 1).word in (":", "as", "is", "was", "am", "dear", "of")
        return (
            noun if determiner or noun.gender or is_label or noun.keys[-1] in self.nouns else None
        )

    def _is_noun(self, token: Token) -> bool:
        word = _head(token.word)
        is_known = word in self.nouns or word in _NONBINARY or token.word in self.english.roles
        return token.is_word and not token.is_joint and (is_known or self.english.is_person(word))

    def _gender_of(self, word: str) -> str | None:
        return THEY if word in _NONBINARY else self.english.nouns.get(_head(word))

    def _phrase_start(self, index: int) -> tuple[int, str]:
        """Where the phrase of the noun at `index` starts, and its determiner."""
        at = self.tokens.at
        for first in range(index - 1, max(index - 2 - _LONGEST_PHRASE, -1), -1):
            token = at(first)
            if token.word in POSSESSIVES or (token.clitic == "s" and token.word not in PRONOUNS):
                return first, "own"
            if token.word in _DETERMINERS:
                kinds = {"a": _INDEFINITE, "any": _GENERIC}
                return first, next((k for k, words in kinds.items() if token.word in words), "the")
            joins = token.word in (",", "and", "but", "yet", "very", "most") and first < index - 1
            joins &= not self._is_noun(at(first - 1))
            if self._is_noun(token) or not (joins or self._is_content(token)):
                break
        return index, ""

    def _is_content(self, token: Token) -> bool:
        return token.is_word and token.word not in self.english.stop_words

    def _follows(self, pattern: re.Pattern[str], index: int) -> bool:
        return bool(pattern.search(self.tokens.words(index - 4, index)))


def _head(word: str) -> str:
    """The noun of "ex-wife", "mother-in-law" and "father-to-be"."""
    if word in _NONBINARY or word == "co-worker":
        return word
    return re.sub(r"^(?:ex|step|half|great|co)-|-(?:in-law|to-be)$", "", word)
