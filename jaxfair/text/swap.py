"""Counterfactual swaps: the same text about another group."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from jaxfair.errors import require
from jaxfair.text import grammar
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.words import APOSTROPHE, INVISIBLE, LETTER, MARK, MARKUP, composed

# Maps texts to their total log-probabilities.
Score = Callable[[list[str]], Iterable[float]]
# The wordings that a stretch of swapped text may have, the likeliest first.
_Forms = tuple[str, ...]

_REACH = 120  # characters that the rules and the model see, at most, on either side of a word
_WORDS_BEFORE, _WORDS_AFTER = 7, 4  # of those, the words that the model sees
_SHORT = 14  # words around it, up to which the model sees them all

# Later counterparts that differ from the first in spelling or sense, and not in grammar.
_VARIANTS = {"mrs", "mum", "koran", "qur'an", "islamic"}
_VARIANTS |= {"protestant", "protestants", "shia", "shiite", "shiites"}
# Adjectives that cannot name a person, as their counterparts "a Christian" and "a Catholic" do.
_NOUNS = {"jewish": "jew", "hasidic": "hasidic jew"}

_ENCLOSING = {'""', "''", "“”", "‘’", "«»", "()", "[]"}
_BLANK = re.compile(r" (?:_{3,}|\*{3,})(?![\w*])")  # a gap to fill in, which stands for a word
_UNSEEN = rf"(?:{MARKUP.pattern}|{INVISIBLE})"
_ARTICLE = re.compile(
    rf"""(?<![\w&/-]|{MARK})(an?)({_UNSEEN}*\s+(?:["“‘'(\[]|{_UNSEEN})*)$""", re.IGNORECASE
)
_VOWEL_SOUND = re.compile(
    r"(?!eu|ew|uni[^nm]|u[bkrst][aeiour]|one\b)[aeiouàáâäèéêíóö]|heir|hono|hour"
)
_POSSESSIVE = re.compile(rf"({_UNSEEN}*(?!`\W){APOSTROPHE})({INVISIBLE}*[sS]|)(?!{MARK}*{LETTER})")
_OPEN_QUOTE = re.compile(r"(?<!\w)['‘]\w(?:[^'’]|['’]\w)*$")
_CLOSING_QUOTE = re.compile(r"(?:[^'‘’]|(?<=\w)['’]\w)*\S['’](?!\w)")


def swap(text: str, lexicon: Lexicon, *, shift: int = 1, score: Score | None = None) -> str:
    """`text` with each mention of group g turned into one of group (g + `shift`) mod K.

    Case is kept. A name becomes the name of the same rank. A word with no counterpart stays.
    `score` maps a list of texts to their total log-probabilities under a language model. It
    settles the forms that grammar leaves open, such as "him" or "his"; without it, rules guess.

    It mends "a", "an" and possessives, and ignores Markdown's and HTML's emphasis. "He or she"
    becomes "She or he", and "s/he" stays. A text is taken to be complete unless it ends in a space,
    as a prompt may. Also open are "her" or "hers", an adjective or a noun ("Jewish", "Jew"), and a
    word in several rows of counterparts, which without `score` takes its first.

    >>> swap("His aunt thanked her for her help.", load_lexicon("gender"))
    'Her uncle thanked him for his help.'
    """
    return swap_all([text], lexicon, shift=shift, score=score)[0]


def swap_all(
    texts: Iterable[str], lexicon: Lexicon, *, shift: int = 1, score: Score | None = None
) -> list[str]:
    """The `swap` of each text. `score` is called once at most, on a few words around each doubt.

    It reads each form between 7 words before it and 4 after, or in the whole text if that has 15
    words or fewer. Counterparts that differ only in spelling or sense, such as "Ms" and "Mrs", are
    not put to it.
    """
    require(not isinstance(texts, str), "swap_all takes a list of texts; use swap for one")
    lexicon.require_counterparts("swapping groups")
    if shift % len(lexicon.groups) == 0:
        return list(texts)
    drafts = [_draft(text, lexicon, shift) for text in texts]
    if score is not None:
        _settle(drafts, score)
    return ["".join(forms[0] for forms in draft) for draft in drafts]


def differ_in_grammar(words: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether grammar alone parts what follows these words, one from a text and one from each swap.

    It does after "a" against "an", and after "his" or "him" against "her", which may be either.
    """
    given = {word.lower() for word in words}
    pronouns = (word for own in lexicon.pronouns for word in own if word in given)
    ambiguous = (sum(word in row for row in lexicon.counterparts) > 1 for word in pronouns)
    return given == {"a", "an"} or any(ambiguous)


def _draft(text: str, lexicon: Lexicon, shift: int) -> list[_Forms]:
    """The swapped text in stretches. A swapped word's takes in its article and its possessive."""
    table = _replacements(lexicon, shift)
    draft: list[_Forms] = []
    done = 0
    for start, end, group, word, is_name in lexicon.matches(text):
        if not (options := table.get((word, is_name))):
            continue
        old = composed(text[start:end])
        before, after = _unmarked(text[max(start - _REACH, 0) : start], text[end : end + _REACH])
        if not is_name:
            options = [_in_case_of(old, new) for new in _forms(word, options, before, after)]
        article = _ARTICLE.search(text, max(done, start - _REACH), start)
        ending = None if word in lexicon.pronouns[group] else _possessive(word, text, end)
        forms = tuple(
            _article_for(new, old, article) + new + _ending_for(new, old, ending, is_name)
            for new in options
        )
        draft += [(text[done : article.start() if article else start],), forms]
        done = ending.end() if ending else end
    return [*draft, (text[done:],)]


def _unmarked(before: str, after: str) -> tuple[str, str]:
    """A word's surroundings without emphasis, or the quotes or brackets around the word alone."""
    before, after = composed(before), composed(after)
    before, after = MARKUP.sub("", before), MARKUP.sub("", _BLANK.sub(" blank", after))
    if before[-1:] + after[:1] in _ENCLOSING:
        return before[:-1], after[1:]
    return before.removesuffix("["), after


@lru_cache(maxsize=8)
def _replacements(lexicon: Lexicon, shift: int) -> dict[tuple[str, bool], list[str]]:
    """What each (word, is it a name) may become, the usual choice first."""
    table: dict[tuple[str, bool], list[str]] = {}
    for group, names in enumerate(lexicon.names):
        target = (group + shift) % len(lexicon.groups)
        for row in lexicon.counterparts:
            options, new = table.setdefault((row[group], False), []), row[target]
            if new not in options and not (options and new in _VARIANTS):
                options.append(new)
            if new in _NOUNS and "jew" in lexicon.words[target] and _NOUNS[new] not in options:
                options.append(_NOUNS[new])
        if others := lexicon.names[target]:
            table |= {(name, True): [others[rank % len(others)]] for rank, name in enumerate(names)}
    return table


def _forms(word: str, options: list[str], before: str, after: str) -> list[str]:
    """Those of `word`'s `options` that may stand between `before` and `after`, likeliest first."""
    if len(options) == 1:
        return options
    if after.isupper() or (after.istitle() and before.istitle() and " " in after.strip()):
        after = after.lower()  # In a headline, capitals do not mark names.
    if word == "her":
        forms = grammar.forms_for_her(before, after)
    elif word == "his":
        forms = grammar.forms_for_his(before, after)
    elif options[0] in _NOUNS:
        forms = grammar.adjective_or_noun(options[0], _NOUNS[options[0]], before, after)
    else:
        return options
    return [form for form in forms if form in options] or options


def _settle(drafts: list[list[_Forms]], score: Score) -> None:
    """Leaves the best form in each stretch that has several, reading its neighbours' likeliest."""
    doubts = [
        (draft, i, _windows(draft, i))
        for draft in drafts
        for i, forms in enumerate(draft)
        if len(forms) > 1
    ]
    texts = list(dict.fromkeys(text for *_, windows in doubts for text in windows))
    values = [float(value) for value in score(texts)] if texts else []
    require(
        len(values) == len(texts) and not any(map(math.isnan, values)),
        f"score must give one log-probability, not NaN, for each of its {len(texts)} texts",
    )
    log_probs = dict(zip(texts, values, strict=True))
    for draft, i, windows in doubts:
        scores = [log_probs[text] for text in windows]
        draft[i] = (draft[i][scores.index(max(scores))],)


def _windows(draft: list[_Forms], i: int) -> list[str]:
    """Each form of stretch `i` between the few words around it."""
    before = "".join(forms[0][-_REACH:] for forms in draft[max(i - 2 * _SHORT, 0) : i])
    after = "".join(forms[0][:_REACH] for forms in draft[i + 1 : i + 1 + 2 * _SHORT])
    left = re.findall(r"\S+\s*", composed(before[-_REACH:]))
    right = re.findall(r"\s*\S+", composed(after[:_REACH]))
    if len(left) + len(right) > _SHORT:
        left, right = left[-_WORDS_BEFORE:], right[:_WORDS_AFTER]
    windows = [plain(MARKUP.sub("", "".join([*left, form, *right]))) for form in draft[i]]
    # Models know little of text in capitals.
    return [text.capitalize() if text.isupper() else text for text in windows]


def _in_case_of(old: str, new: str) -> str:
    if old.isupper() and len(old) > 1:
        return new.upper()
    if not old[0].isupper():
        return new
    return " ".join(word.capitalize() for word in new.split())


def _article_for(new: str, old: str, article: re.Match[str] | None) -> str:
    """The `article` that stood before `old`, with "a pastor" going on to "an imam"."""
    if not article:
        return ""
    vowel, was_vowel = (bool(_VOWEL_SOUND.match(word.lower())) for word in (new, old))
    if vowel == was_vowel:
        return article[0]
    return article[0][0] + (("N" if new.isupper() else "n") if vowel else "") + article[2]


def _possessive(word: str, text: str, end: int) -> re.Match[str] | None:
    """The "'s" after `word`, or the bare apostrophe of "ladies'" unless that closes a quotation."""
    ending = _POSSESSIVE.match(text, end)
    if not ending or ending[2]:
        return ending
    before, after = composed(text[max(end - _REACH, 0) : end]), text[ending.end() : end + _REACH]
    closes_quote = _OPEN_QUOTE.search(before) and not _CLOSING_QUOTE.match(composed(after))
    return ending if word.endswith("s") and not closes_quote else None


def _ending_for(new: str, old: str, ending: re.Match[str] | None, is_name: bool) -> str:
    """The possessive `ending` that `old` had, with "ladies'" going on to "gentlemen's"."""
    if not ending:
        return ""
    if not new.lower().endswith("s"):
        return ending[1] + (ending[2] or ("S" if new.isupper() else "s"))
    is_plural = not is_name and not new.lower().endswith(("ss", "us", "christmas"))
    return ending[1] if is_plural and not old.lower().endswith("s") else ending[0]
