"""Wherever words are split, the way that a text encodes them makes no difference."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jaxfair.text.cooccurrence import count_cooccurrences
from jaxfair.text.corpus.overlap import Overlap
from jaxfair.text.corpus.vocabulary import split_words
from jaxfair.text.lexicon import Lexicon, load_lexicon
from jaxfair.text.swap import swap
from jaxfair.text.word_scores import strongest_polarity

GENDER = load_lexicon("gender")
INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u2060\ufeff\ufe0f\u034f\U000e0100"


@pytest.mark.parametrize(
    "word",
    ["He\u0301le\u0300ne", "man\u0303ana", "he\u0331m", *(f"her{mark}bal" for mark in INVISIBLE)],
)
def test_a_mark_does_not_split_a_word(word):
    text = f"{word} sings"
    assert GENDER.mentions(text) == []
    assert swap(text, GENDER) == text
    assert strongest_polarity(text) is None
    assert len(split_words(text)) == 2
    assert len(count_cooccurrences([text], GENDER).words) == 2


def test_a_span_takes_in_the_marks_inside_a_word_and_no_others():
    text = "\ufeffZoe\u0308's \u200bbro\xadther\u200e left."
    assert [text[m.start : m.end] for m in GENDER.mentions(text)] == ["bro\xadther"]
    assert swap(text, GENDER) == "\ufeffZoe\u0308's \u200bsister\u200e left."


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_entries_with_marks_match_in_either_form(form):
    rows = [["fiancé", "fiancée"], ["beau-père", "belle-mère"], ["लड़का", "लड़की"], ["남자", "여자"]]
    lexicon = Lexicon.from_dict(
        {"groups": ["m", "f"], "counterparts": rows, "names": {"m": ["René"], "f": ["Renée"]}}
    )
    text = unicodedata.normalize(form, "René, FIANCÉ, beau-père, लड़का, 남자")
    assert swap(text, lexicon) == "Renée, FIANCÉE, belle-mère, लड़की, 여자"


@st.composite
def twins(draw):
    """A text, and the same with its accents decomposed and invisible characters put in."""
    words = "He her his ladies' men's Hélène mère naïve herbal Linda gave 20 ms 한국 ≠ é."
    text = " ".join(draw(st.lists(st.sampled_from(words.split()), min_size=1, max_size=10)))
    marks = st.sampled_from([""] * 20 + list(INVISIBLE))
    return text, "".join(c + draw(marks) for c in unicodedata.normalize("NFD", text))


@settings(derandomize=True, deadline=None, database=None)
@given(twins())
def test_twins_give_the_same_results(pair):
    def visible(text):
        return unicodedata.normalize("NFC", "".join(c for c in text if c not in INVISIBLE))

    def results(text):
        counts = count_cooccurrences([text], GENDER)
        mentions = [(visible(text[m.start : m.end]), m.word) for m in GENDER.mentions(text)]
        swapped = visible(swap(text, GENDER))
        return mentions, swapped, strongest_polarity(text), split_words(text), counts.to_dict()

    text, twin = pair
    assert results(twin) == results(text)
    overlap = Overlap()
    overlap.add_prompt(f"So {text}")
    assert overlap.reason(f"So {twin} again")
