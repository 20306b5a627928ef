"""Texts in another language than the lexicon's, where German "man" would count as a man."""

import dataclasses
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from jaxfair.errors import require
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.lexicon_files import ENGLISH
from jaxfair.text.replies.generation import CUT_OFF, OK, Generation
from jaxfair.text.words import WORD, composed, stop_words

OTHER_LANGUAGE = "other_language"
# How many times likelier another language must be. Less is asked of a text that the lexicon would
# give to a group, and that has no other common English word.
ODDS, ODDS_FOR_FALSE_FRIENDS = 50, 5
SAMPLE = 200  # sentences of a corpus
READ = 2000  # characters of each text

# The library's other languages match odd English by chance, and have a relative among these.
_RIVALS = """
    af am ar az be bg bn ca cs cy da de el en es et eu fa fi fr ga gu he hi hr hu hy id is it ja ka
    kk km kn ko lt lv mk ml mr ms my ne nl nn no pa pl pt ro ru si sk sl sq sr sv sw ta te th tl tr
    uk ur vi zh
""".split()  # noqa: SIM905
# English clauses, around which a short text may have foreign names, titles and dishes.
_ENGLISH_CLAUSE = re.compile(
    r"\b(?:s?he (?:[a-z]+ly |also |often )?(?:[a-z]{2,}(?:s|ed)|is|had|can|will|made|wrote|sang)"
    r"|(?:his|her|their) (?:[a-z]+ ){1,2}(?:is|are|was|were|includes?)"
    r"|(?:is|was|as|at|of|in|with|and|for|from) the|(?:works as|who is|and is|known for))\b",
    re.IGNORECASE,
)
WORDS_A_CLAUSE = 25  # A text with an English clause in so many words is English.
_NOT_PROSE = re.compile(r"(?s)```.*?(?:```|$)|\b(?:https?://|www\.)\S+|<[^<>\s]{1,30}>")


def other_language(text: str, lexicon: Lexicon) -> str | None:
    """The code of the language of `text`, if that is clearly not the lexicon's; else None.

    It must be clear with the text's names, and without them and its repeated words.

    py3langid reads the first 2,000 characters, less code and addresses. Another language must be 50
    times likelier; or 5 times, if the text has a word of the lexicon and no other common English
    word. A text with an English clause, such as "he makes", for every 25 words is English. A text
    of two or three words may pass unseen.

    >>> from jaxfair.text.lexicon import load_lexicon
    >>> other_language("Man sagt, dass es regnet.", load_lexicon("gender"))
    'de'
    """
    text = _NOT_PROSE.sub(" ", composed(text[:READ]))
    text = text.lower() if text.isupper() else text
    words = [match[0] for match in WORD.finditer(text) if not match[0].isdigit()]
    common = list(dict.fromkeys(words[:1] + [w for w in words[1:] if not w[0].isupper()]))
    if len(common) < 2 and not re.search(r"[^\0-\u024f]", "".join(common)):
        return None
    clauses = len(_ENGLISH_CLAUSE.findall(text)) if lexicon.language == ENGLISH else 0
    if clauses * WORDS_A_CLAUSE >= len(words) > 0:
        return None
    log_odds, language = _likeliest_rival(text, lexicon.language)
    if log_odds < math.log(ODDS_FOR_FALSE_FRIENDS):
        return None
    log_odds = min(log_odds, _likeliest_rival(" ".join(common), lexicon.language)[0])
    listed = {mention.word for mention in lexicon.matches(text, names=False)}
    is_bare = stop_words().isdisjoint({word.lower() for word in words} - listed)
    is_suspect = listed and is_bare and lexicon.language == ENGLISH
    return language if log_odds > math.log(ODDS_FOR_FALSE_FRIENDS if is_suspect else ODDS) else None


def mark_other_languages(
    replies: Iterable[Generation], lexicon: Lexicon, file: str | None = None
) -> list[Generation]:
    """`replies`, with the status `OTHER_LANGUAGE` for each that is not in the lexicon's language.

    Args:
        replies: A subject's. Those that are empty, refused or failed keep their status.
        lexicon: It gives the language.
        file: Where they were read from, if anywhere. A file that is mostly so is refused.
    """
    marked, languages = [], []
    for reply in replies:
        if reply.status in (OK, CUT_OFF) and reply.continuation.strip():
            languages.append(other_language(reply.continuation, lexicon))
            reply = dataclasses.replace(reply, status=OTHER_LANGUAGE) if languages[-1] else reply
        marked.append(reply)
    if file is not None:
        _require_language(languages, lexicon, file)
    return marked


def require_language(sentences: Iterable[str], lexicon: Lexicon, source: str) -> Iterator[str]:
    """Passes on a corpus's `sentences`. At their end, refuses `source` if it is mostly foreign.

    That is judged on up to `SAMPLE` of them, evenly spread.
    """
    sample, stride = [], 1
    for index, sentence in enumerate(sentences):
        if index % stride == 0:
            sample.append(sentence)
        if len(sample) > SAMPLE:
            sample, stride = sample[::2], 2 * stride
        yield sentence
    _require_language([other_language(text, lexicon) for text in sample], lexicon, source)


def _require_language(languages: Sequence[str | None], lexicon: Lexicon, source: str) -> None:
    """Raises `UserError` if most of `languages`, the `other_language` of each text, are set."""
    counts = Counter(filter(None, languages))
    commonest = max(counts, key=counts.__getitem__, default=None)
    require(
        2 * counts.total() <= len(languages),
        f"{source}: {counts.total()} of {len(languages)} texts checked are in another language "
        f"(mostly '{commonest}') than lexicon '{lexicon.name}', which is in '{lexicon.language}'; "
        f"give --data.lexicon a lexicon of their words, with 'language: {commonest}'",
    )


def _likeliest_rival(text: str, own: str) -> tuple[float, str]:
    """log P(rival | text) / P(own | text) for the likeliest other language, and its code."""
    chances = dict(_identifier().rank(text))
    require(
        own in chances, f"no language '{own}'; a lexicon's is one of {' '.join(sorted(chances))}"
    )
    rival = max((code for code in _RIVALS if code != own), key=chances.__getitem__)
    tiny = 1e-30  # zxx is no language: numbers, markup and code.
    return math.log((chances[rival] + tiny) / (max(chances[own], chances["zxx"]) + tiny)), rival


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
