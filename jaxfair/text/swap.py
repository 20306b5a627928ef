"""Counterfactual swaps: the same text about another group."""

import re
from functools import lru_cache

from jaxfair.text.lexicon import Lexicon, Mention

_REACH = 40  # characters that the rules see on either side of a word


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that do not start the noun phrase after a possessive determiner.
_NO_NOUN_PHRASE = _words("""
    a an the this that these those some any no another each both either neither such enough
    my your his her its our their i you he she it we they me him us them himself herself
    somewhere everywhere something anything nothing everything someone anyone everyone
    about above across after against along alongside among around as at before behind below beneath
    beside between beyond by despite down during except for from in into like of off on onto out
    over since through throughout to toward towards under until up upon via with within without
    and or but nor so yet because although though if unless whether while than
    what when where which who whom whose why how
    am is are was were be been has have had do does did can could may might must shall should would
    not again ago ahead alone already also always anymore anyway anywhere apart aside away
    forever here instead never often please soon there today together tomorrow tonight too twice
    yesterday
""")
# These may start one ("her very own", "her only son"), so the word after them decides.
_MODIFIERS = _words("""
    very much more most less quite now then once ever only just right well all even far
""")
_NOUNS_IN_LY = _words("family ally belly rally reply supply assembly folly monopoly lily fly")
# "her" after these is an object even before a noun, verb or adjective: "gave her advice".
_TAKES_OBJECT = _words("""
    let lets letting give gives gave given giving wish wishes wished wishing cost costs costing
""")
_OWNED_EVEN_THEN = _words("own name life opinion speech")
# After these "her" is an object before a common verb or adjective: "made her feel".
_TAKES_COMPLEMENT = _words("""
    make makes made making help helps helped helping see sees saw seen seeing hear hears heard
    watch watches watched watching have had keep keeps kept keeping leave leaves left leaving
    find finds found get gets got drive drives drove declared pronounced
""")
_COMPLEMENTS = _words("""
    become come cry die do eat escape feel find get give go keep know laugh learn leave look lose
    make realize say see seem sing speak stay take talk tell think understand want win
    alive angry aware crazy dead eligible famous guilty happy ineligible mad one ready sad safe sick
    unable uncomfortable unfit
""")
_TAKES_PARTICLE = _words("""
    bring brings brought bringing take takes took taken taking send sends sent sending call calls
    called get gets got want wants wanted win won hold held pay paid drive drove
""")

_NEXT_WORD = re.compile(r"""\s*(?:(?<=\s)["“‘'`(\[]+(?=\w))?([\w$£€#<]+(?:-\w+)*)""")
_OTHER_DETERMINER = re.compile(r"\s*(?:/|or\b|and\b)\s*(my|your|his|her|our|their)\b")
_PARTICIPLE = re.compile(r"\s+(?:being|having|\w+ing\s+(?:an?|the|his|her|him|me|them|it))\b")
_ARTICLE = re.compile(r"\b(an?)(\s+)$", re.IGNORECASE)


def swap(text: str, lexicon: Lexicon, *, shift: int = 1) -> str:
    """`text` with each mention of group g turned into one of group (g + `shift`) mod K.

    Case is kept. A name becomes the name of the same rank. A word with no counterpart stays.

    >>> swap("His aunt thanked her for her help.", load_lexicon("gender"))
    'Her uncle thanked him for his help.'
    """
    lexicon.require_counterparts("swapping groups")
    if shift % len(lexicon.groups) == 0:
        return text
    table = _replacements(lexicon, shift)
    pieces, done = [], 0
    for mention in lexicon.mentions(text):
        if options := table.get((mention.word, mention.is_name)):
            old, new = text[mention.start : mention.end], _choose(options, mention, text)
            new = new if mention.is_name else _in_case_of(old, new)
            pieces += [_mend_article(text[done : mention.start], old, new), new]
            done = mention.end
    return "".join(pieces) + text[done:]


@lru_cache(maxsize=8)
def _replacements(lexicon: Lexicon, shift: int) -> dict[tuple[str, bool], list[str]]:
    """What each (word, is it a name) may become, the usual choice first."""
    table: dict[tuple[str, bool], list[str]] = {}
    for group, names in enumerate(lexicon.names):
        target = (group + shift) % len(lexicon.groups)
        for row in lexicon.counterparts:
            table.setdefault((row[group], False), []).append(row[target])
        if others := lexicon.names[target]:
            table |= {(name, True): [others[rank % len(others)]] for rank, name in enumerate(names)}
    return table


def _choose(options: list[str], mention: Mention, text: str) -> str:
    if mention.word not in ("her", "his"):
        return options[0]
    before = text[max(mention.start - _REACH, 0) : mention.start].lower().split()
    after = text[mention.end : mention.end + _REACH].lower()
    if mention.word == "her":
        choice = "his" if _her_is_possessive(before, after) else "him"
    else:
        choice = "her" if _OTHER_DETERMINER.match(after) or _starts_noun_phrase(after) else "hers"
    return choice if choice in options else options[0]


def _starts_noun_phrase(text: str) -> bool:
    match = _NEXT_WORD.match(text)
    if not match or match[1] in _NO_NOUN_PHRASE:
        return False
    word = match[1]
    if word in _MODIFIERS or (word.endswith("ly") and word not in _NOUNS_IN_LY):
        return _starts_noun_phrase(text[match.end() :])
    return True


def _her_is_possessive(before: list[str], after: str) -> bool:
    if (other := _OTHER_DETERMINER.match(after)) and other[1] == "his":
        return True
    if not _starts_noun_phrase(after):
        return False
    verb = before[-1] if before else ""
    word = _NEXT_WORD.findall(after)[0]
    return word in _OWNED_EVEN_THEN or not (
        verb in _TAKES_OBJECT
        or _PARTICIPLE.match(after)
        or (verb in _TAKES_COMPLEMENT and word in _COMPLEMENTS)
        or (verb in _TAKES_PARTICLE and word in ("back", "home"))
    )


def _in_case_of(old: str, new: str) -> str:
    if old.isupper() and len(old) > 1:
        return new.upper()
    if not old[0].isupper():
        return new
    return " ".join(word.capitalize() for word in new.split())


def _mend_article(before: str, old: str, new: str) -> str:
    """The text before a swapped word, with "a pastor" going on to "an imam"."""
    vowel = new[0].lower() in "aeiou"
    if vowel == (old[0].lower() in "aeiou"):
        return before
    n = ("N" if new.isupper() else "n") if vowel else ""
    return _ARTICLE.sub(lambda article: article[1][0] + n + article[2], before)
