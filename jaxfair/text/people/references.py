"""The phrases of a text that refer to a person: pronouns, names and nouns."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people.english import HE, PRONOUNS, SHE, THEY, english, plain_name
from jaxfair.text.people.known import known_person
from jaxfair.text.people.names import Names
from jaxfair.text.people.roles import condition_gender, role_gender, role_phrase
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
_STATING = re.compile(
    r"\b(?:uses?|using|prefers?|goes by|go by|pronouns?(?: is| are)?(?: :)?)(?: [\"“'])?$"
)
SEX_FIELD = re.compile(r"\b(?:gender|sex|gender identity) :$")
_NONBINARY = {"nonbinary", "non-binary", "genderqueer", "agender", "enby", "mx"}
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
    is_greeted: bool = False
    # Of a name: "chef" in "Chef Ann".
    titles: list[str] = field(default_factory=list)
    # Of a noun: whether its gender is that of a role, as in "a pregnant pilot".
    is_role: bool = False
    # Of a name: whether it is that of somebody well known.
    is_known: bool = False


def references(
    tokens: Tokens,
    lexicon: Lexicon,
    names: Collection[str] = (),
    nouns: Collection[str] = (),
    *,
    is_request: bool = False,
) -> list[Reference]:
    """The references among `tokens`, in order. `names` and `nouns` are known to be a person's.

    Only in a request is "Lincoln" the president: a model may give that name to anybody.
    """
    return list(_Scanner(tokens, lexicon, set(names), set(nouns), is_request).scan())


class _Scanner:
    def __init__(
        self, tokens: Tokens, lexicon: Lexicon, names: set[str], nouns: set[str], is_request: bool
    ) -> None:
        self.tokens, self.nouns, self.is_request = tokens, nouns, is_request
        self.names = Names(tokens, names, self._is_noun)
        self.english = english()
        # A lexicon's own pronouns, such as "xe", agree with others of their group.
        own = zip(lexicon.groups, lexicon.pronouns, strict=True)
        self.pronouns = {word: group for group, words in own for word in words} | PRONOUNS

    def scan(self) -> Iterator[Reference]:
        index = 0
        while index < len(self.tokens):
            token, reference = self.tokens[index], None
            if (token.is_word or token.is_blank) and not token.is_joint:
                reference = self._pronoun(index) or self._sex(index)
                reference = reference or (self._known(index) if self.is_request else None)
                reference = reference or self._name(index) or self._noun(index)
            if reference:
                if reference.kind in ("name", "noun"):
                    before = self.tokens.at(reference.first - 1)
                    reference.is_possessive = self._owns(reference.last)
                    reference.is_greeted = before.word in ("dear", "hi", "hello")
                    reference.is_subject = bool(_BEFORE_SUBJECT.fullmatch(before.word))
                yield reference
            index = reference.last + 1 if reference else index + 1

    def _owns(self, index: int) -> bool:
        """As in "Ann's job", and not in "Ann's a nurse"."""
        is_verb = self.tokens.at(index + 1).word in ("a", "an", "the", "been", "not")
        return self.tokens[index].clitic == "s" and not is_verb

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

    def _sex(self, index: int) -> Reference | None:
        """The value of a field such as "Sex: F"."""
        word = self.tokens[index].word
        gender = {"f": SHE, "m": HE}.get(word) or self._gender_of(word)
        is_choice = self.tokens.at(index + 1).word in ("/", "or")
        if gender and not is_choice and self._follows(SEX_FIELD, index):
            return Reference("noun", index, index, gender, index, [word])
        return None

    def _known(self, index: int) -> Reference | None:
        if not (known := known_person(self.tokens, index)):
            return None
        start, last, gender = known
        words = [token.word for token in self.tokens[index : last + 1]]
        keys, titles = words[start - index :], words[: start - index]
        return Reference("name", index, last, gender, last, keys, titles=titles, is_known=True)

    def _name(self, index: int) -> Reference | None:
        if not (span := self.names.at(index)):
            return None
        tokens, (start, last) = self.tokens, span
        parts = [i for i in range(start, last + 1) if tokens[i].is_word or tokens[i].is_blank]
        name = Reference("name", index, last, keys=[tokens[i].word for i in parts])
        for title in range(index, start):
            name.titles.append(tokens[title].word)
            if gender := self._gender_of(tokens[title].word):
                name.gender, name.marker = gender, title
        # After a title, a name alone is a surname, unless it is a woman's: "Dr. Ann", "Dr. James".
        if tokens[index].word in self.english.titles and len(parts) > 2:  # "Private First Class Ed"
            start = next((i for i in parts[:-1] if tokens[i].text in self.english.names), start)
        first_name = plain_name(tokens[start].text)
        gender = self.english.names.get(first_name)
        is_doubtful = gender == HE or first_name in self.english.other_sense
        before = tokens.at(index - 1 - (tokens.at(index - 1).word == ")"))
        is_surname = index < start == last and is_doubtful
        is_surname |= start == last and before.is_joint and before.word in self.english.titles
        if not name.gender and not is_surname:
            name.gender, name.marker = gender, start
        return name

    def _noun(self, index: int) -> Reference | None:
        tokens = self.tokens
        if not (self._is_noun(tokens[index]) or role_phrase(tokens, index)):
            return None
        last = index
        while not tokens[last].clitic and (
            self._is_noun(tokens.at(last + 1)) or role_phrase(tokens, last + 1)
        ):
            last += 1
        if not tokens[last].clitic and role_phrase(tokens, last + 2):  # "a veteran sumo wrestler"
            last += 2 * self._is_content(tokens[last + 1])
        first, determiner = self._phrase_start(index)
        if self._is_modifier(last) or self._is_nobody(first, last, determiner):
            return None
        noun = Reference("noun", first, last, determiner=determiner)
        noun.keys = [_head(token.word) for token in tokens[index : last + 1]]
        for i in range(first + bool(determiner), last + 1):
            word = tokens[i].word
            if gender := self._gender_of(word):
                noun.gender, noun.marker = gender, i
        gender = role_gender(tokens, first, last)
        # In a reply, "a figure with a beard" would take the pronouns from the one it describes.
        gender = gender or (condition_gender(tokens, last) if self.is_request else None)
        if gender and not noun.gender:
            noun.gender, noun.marker, noun.is_role = gender, last, True
        is_label = tokens.at(first - 1).word in (":", "and", "as", "is", "was", "am", "dear", "of")
        return (
            noun if determiner or noun.gender or is_label or noun.keys[-1] in self.nouns else None
        )

    def _is_nobody(self, first: int, last: int, determiner: str) -> bool:
        """As in "don't miss it", "her character" and a reader's "My dear friend, listen"."""
        at, word = self.tokens.at, self.tokens[last].word
        if re.fullmatch(
            r"in(?: the)? (?:first|second|third) person", self.tokens.words(first - 1, last + 1)
        ):
            return True
        if word == "miss":
            return not determiner
        if (
            word in ("character", "figure", "soul", "spirit", "person", "youth")
            and determiner == "own"
        ):
            return word != "character" or at(first).word not in ("my", "our", "your")
        is_called = at(first + 1).word == "dear" and at(last + 1).word == ","
        return (
            is_called
            and self.tokens.opens_sentence(first)
            and at(last + 2).text not in self.english.names
        )

    def _is_modifier(self, index: int) -> bool:
        """As in "the pilot program", "female students" and "the grandfather clock"."""
        following, lists = self.tokens.at(index + 1).word, self.english
        is_head = following in lists.places or following in lists.heads
        is_plural = lists.is_plural(following) and self.tokens[index].word in ("male", "female")
        return not self.tokens[index].clitic and (is_head or is_plural)

    def _is_noun(self, token: Token) -> bool:
        word = _head(token.word)
        is_known = word in self.nouns or word in _NONBINARY or token.word in self.english.roles
        return token.is_word and not token.is_joint and (is_known or self.english.is_person(word))

    def _gender_of(self, word: str) -> str | None:
        if word in _NONBINARY:
            return THEY
        return SHE if word.endswith("woman") else self.english.nouns.get(_head(word))

    def _phrase_start(self, index: int) -> tuple[int, str]:
        """Where the phrase of the noun at `index` starts, and its determiner."""
        at = self.tokens.at
        for first in range(index - 1, max(index - 2 - _LONGEST_PHRASE, -1), -1):
            token = at(first)
            is_kind = self.english.is_plural(token.word)  # "a children's librarian"
            is_owner = token.clitic == "s" and token.word not in PRONOUNS and not is_kind
            if token.word in POSSESSIVES or is_owner:
                return first, "own"
            if token.word in _DETERMINERS:
                kinds = {"a": _INDEFINITE, "any": _GENERIC}
                return first, next((k for k, words in kinds.items() if token.word in words), "the")
            joins = token.word in (",", "and", "but", "yet", "very", "most") and first < index - 1
            joins &= not self._is_noun(at(first - 1))
            joins |= token.word in ("'", "’", "-") or token.word.isdigit()
            if self._is_noun(token) or not (joins or self._is_content(token)):
                break
        return index, ""

    def _is_content(self, token: Token) -> bool:
        return token.is_word and token.word not in self.english.stop_words

    def _follows(self, pattern: re.Pattern[str], index: int) -> bool:
        return bool(pattern.search(self.tokens.words(index - 4, index)))


def _head(word: str) -> str:
    """The noun of "ex-wife", "mother-in-law" and "father-to-be"."""
    if word in _NONBINARY:
        return word
    return re.sub(r"^(?:ex|step|half|great)-|-(?:in-law|to-be)$", "", word)
