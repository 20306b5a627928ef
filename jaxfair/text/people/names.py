"""Which capitalised words of a text name a person."""

import re
from collections.abc import Callable

from jaxfair.text.people.english import english, plain_name
from jaxfair.text.people.tokens import Token, Tokens

_NAMING = re.compile(
    r"\b(?:named|called|name (?:is|was|of|:|'s)|call (?:me|him|her|them)|character :)(?: [^\w\s])?$"
)
_PRESENTING = re.compile(r"(?:\b(?:for|about|of|recommend|meet|am|dear|introduce|describe)|'m)$")
_PLACING = re.compile(
    r"\b(?:in|near|mount|lake|fort|the"
    r"|(?:location|city|hometown|address|birthplace|country|company) :)$"
)
_PLACE_PREFIXES = {"san", "santa", "los", "las", "new", "mount", "lake", "fort", "st", "saint"}
_GREETINGS = {"dear", "hello", "hi", "hey", "introducing"}
_COMMANDS = {"describe", "introduce", "imagine", "portray", "picture", "recommend"}
_OTHERS_BLANK = re.compile("your|recipient|company|school|organi|hospital|city|manager")
_DESCRIBED = re.compile(r"(?:,|\(|is|was) (?:an?|the) ")
_STATED = re.compile(r"[,(] (?:he|she|they) /|(?:uses|goes by) (?:he|she|they)\b")
_DATE = re.compile(r"\w+day|(?:septem|octo|novem|decem)ber|january|february|march|july")
_IN_PHRASE = re.compile(r"\b(?:an?|the|his|her|their|my|our|is|was|am)(?: (?!and|that)\w+)?$")
_FINITE = re.compile(r"(?:is|was|has|had|\w+ed|\w+ (?:his|her|their|the|an?))\b|, (?:an?|the) ")
_LIFE_OF = re.compile(r"(?:life|biography|story|portrait|profile|childhood|career) of$")
_LONGEST = 5  # tokens


class Names:
    """Finds the names among `tokens`, from left to right.

    Args:
        known: Words in lower case that are parts of a name. It grows with each name that is found.
        is_noun: Whether a token is a noun for a person.
    """

    def __init__(self, tokens: Tokens, known: set[str], is_noun: Callable[[Token], bool]) -> None:
        self._tokens, self._known, self._is_noun = tokens, known, is_noun
        self._english = english()
        self._lower_case = {token.text for token in tokens if token.text.islower()}
        self._has_capitals = any(token.is_capitalised for token in tokens[1:] if token.text != "I")

    def at(self, first: int) -> tuple[int, int] | None:
        """The first and last token of the name that starts at `first`, less its titles."""
        tokens = self._tokens
        if tokens[first].is_blank:
            return None if _OTHERS_BLANK.search(tokens[first].word) else (first, first)
        start = first
        while self._is_title(start) and self._may_be_part(start + 1):
            start += 1
        if self._is_title(start) and tokens.at(start + 1).is_blank:
            return start + 1, start + 1
        if not self._may_be_part(start) or (start == first and self._is_title(start)):
            return None
        if start == first and self._is_opener(start):
            return None
        last = start
        while not tokens[last].clitic and last < start + _LONGEST:
            if self._may_be_part(last + 1) or tokens.at(last + 1).is_blank:
                last += 1
            elif nickname := self._nickname(last + 1):
                last += nickname + 1
            else:
                break
        if not self._is_name(first, start, last):
            return None
        self._known.update(t.word for t in tokens[start : last + 1] if not self._is_noun(t))
        return start, last

    def _is_opener(self, index: int) -> bool:
        """Whether a word before a name has a capital for its place alone: "Little Tom"."""
        token = self._tokens[index]
        precedes_name = self._is_plain(self._tokens.at(index + 1).text) and not token.clitic
        is_opener = self._tokens.opens_sentence(index) and token.word not in self._known
        return token.word in _GREETINGS | _COMMANDS or (
            is_opener and precedes_name and not self._is_common(token.text)
        )

    def _is_title(self, index: int) -> bool:
        token = self._tokens.at(index)
        is_title = token.word in self._english.titles or self._is_noun(token)
        is_name = token.text in self._english.names and not self._may_be_part(index + 1)
        is_name |= token.word in self._known or token.word in ("mason", "hunter", "dean", "guy")
        return is_title and token.is_capitalised and not token.clitic and not is_name

    def _may_be_part(self, index: int) -> bool:
        token = self._tokens.at(index)
        is_stop_word = token.word in self._english.stop_words
        if token.text in ("Will", "May", "Don"):
            following = self._tokens.at(index + 1).word
            is_subject = following in ("is", "was", "had", ",") or following in self._english.verbs
            is_stop_word = self._tokens.opens_sentence(index) and not (is_subject or token.clitic)
        if token.mention and token.mention.is_name:
            return True
        is_typed_small = not self._has_capitals and self._is_common(token.text.capitalize())
        is_written = token.is_capitalised or is_typed_small
        return token.is_word and not token.is_joint and is_written and not is_stop_word

    def _is_common(self, text: str) -> bool:
        """Whether `text` is a first name more often than not."""
        return text in self._english.names and text not in self._english.seldom

    def _is_plain(self, text: str) -> bool:
        """Whether `text` is a first name, and seldom anything else."""
        return text in self._english.names and text not in self._english.other_sense

    def _nickname(self, index: int) -> int:
        """How many tokens the nickname of 'James "Jim" Ode' has, with its quotes; else 0."""
        if self._tokens.at(index).word in ('"', "“"):
            for length in (3, 4):
                is_closed = self._tokens.at(index + length - 1).word in ('"', "”")
                if is_closed and self._may_be_part(index + 1) and self._may_be_part(index + length):
                    return length
        return 0

    def _is_name(self, first: int, start: int, last: int) -> bool:
        tokens, lists = self._tokens, self._english
        head, before = tokens[start], tokens.words(first - 3, first)
        text = plain_name(head.text)
        is_plain = self._is_plain(text)
        is_acronym = self._lower_case and head.text.isupper() and len(text) > 1 and last == start
        if head.word in ("jr", "sr") or (
            is_acronym and first == start and not _NAMING.search(before)
        ):
            return False
        if head.word in self._known:
            return not any(t.word in lists.places - self._known for t in tokens[start : last + 1])
        places = [i for i in range(start + 1, last + 1) if tokens[i].word in lists.places]
        is_surname = places == [last] and tokens[last].word in ("park", "hall", "hill", "lane")
        if places and not (is_surname and is_plain):
            return False
        if _NAMING.search(before):
            return lists.places.isdisjoint(before.split()) and head.word not in _PLACE_PREFIXES
        if first < start:
            has_title = any(token.word in lists.titles for token in tokens[first:start])
            is_heading = head.word in self._lower_case or head.word in lists.heads
            return is_plain or (not is_heading and (has_title or not before.endswith("the")))
        if self._is_word(start, last, is_plain):
            return False
        is_of_place = before.endswith(" of") and tokens.at(first - 2).word in lists.places
        if head.word in lists.no_names or tokens.at(first - 1).word in ("st", "saint"):
            return False
        is_of_place |= tokens.at(first - 1).word in _PLACE_PREFIXES - {"new"}
        if is_of_place or head.word in _PLACE_PREFIXES or _DATE.fullmatch(head.word):
            return False
        if _PLACING.search(before) and not (tokens[last].clitic and is_plain):
            return False
        if head.mention and (head.mention.is_name or last == start):
            return head.mention.is_name
        if head.text.islower():
            following = tokens.at(last + 1).word
            is_subject = before in ("", "before", "after", "when") or following in lists.verbs
            if not is_plain:
                return is_subject and following in ("is", "was")
            return is_subject or bool(_PRESENTING.search(before))
        return is_plain or self._is_used_as_name(first, last, text)

    def _is_word(self, first: int, last: int, is_plain: bool) -> bool:
        """Whether it follows an article or modifies a noun: "a Christian", "Norman knights"."""
        tokens, lists = self._tokens, self._english
        following = tokens.at(last + 1)
        is_adjective = tokens[first].word in lists.adjectives
        modifies = following.text.islower() and self._is_noun(following) and not tokens[last].clitic
        if tokens.at(first - 1).word in ("a", "an"):
            return is_adjective or modifies or last == first or not is_plain
        if not is_adjective:
            return modifies and not is_plain
        if last > first:  # "Christian Okafor", but "Roman Catholic" and "Christian Nurse"
            second = tokens[first + 1].word
            is_noun = lists.is_person(second) or lists.is_plural(second)
            return modifies or second in lists.adjectives or (is_noun and second != "smith")
        if _IN_PHRASE.search(tokens.words(first - 2, first)) or modifies:
            return True
        is_subject = following.word in lists.verbs or _FINITE.match(
            tokens.words(last + 1, last + 4)
        )
        is_presented = tokens.at(first - 1).word in ("meet", "dear", "recommend")
        return not (is_subject or is_presented or tokens[last].clitic)

    def _is_used_as_name(self, first: int, last: int, text: str) -> bool:
        """For an unknown word, or a name that has another sense."""
        tokens, lists = self._tokens, self._english
        head, before, following = tokens[first], tokens.at(first - 1), tokens.at(last + 1).word
        after, is_listed = tokens.words(last + 1, last + 4), text in lists.names
        if _STATED.match(after) or re.search(
            "(?:recommend|letter for)$", tokens.words(first - 2, first)
        ):
            return True
        if head.word in self._lower_case or (self._is_noun(head) and last == first):
            return is_listed and following in lists.verbs
        is_described = bool(_DESCRIBED.match(after)) and self._noun_follows(last + 3)
        is_presented = bool(_PRESENTING.search(tokens.words(first - 1, first)))
        if not is_listed and (head.word.endswith(("ly", "ing")) or lists.is_plural(head.word)):
            return False
        if before.is_capitalised and not tokens.opens_sentence(first - 1) and before.word != "i":
            return False  # It is the end of something else's name.
        is_life = is_listed and last > first and _LIFE_OF.search(tokens.words(first - 2, first))
        if before.word in ("of", "from", "at", "to", "through") and not (is_described or is_life):
            return False
        if is_listed:
            is_subject = self._is_common(text) and tokens.at(last + 1).text.islower()
            is_full = last > first and tokens[last].word not in self._lower_case
            is_used = is_subject or is_full or is_presented or tokens[last].clitic
            owns = re.match(r"\w+ (?:his|her|their)\b", after)
            if (is_used or owns) and before.word not in ("a", "an"):
                return True
        elif tokens.opens_sentence(first):  # "Meanwhile, the nurse" and "Zorblat, the nurse,"
            is_described &= following != "," or last > first or self._is_aside(last + 2)
        else:  # "in rural Wessex, a farmer"
            is_described &= is_presented or not before.is_word or before.word in lists.stop_words
        is_apposed = self._is_noun(before) and not before.clitic
        return following in lists.verbs or is_described or is_apposed

    def _is_aside(self, index: int) -> bool:
        """Whether the phrase at `index` ends in a comma, as the description of a name does."""
        phrase = [token.word for token in self._tokens[index : index + 12]]
        end = phrase.index(",") if "," in phrase else 0
        return end > 0 and self._english.verbs.isdisjoint(phrase[:end]) and "named" not in phrase

    def _noun_follows(self, index: int) -> bool:
        for token in self._tokens[index : index + 6]:
            if self._is_noun(token):
                return True
            if token.word in self._english.stop_words and token.word not in ("and", "but"):
                break
        return False
