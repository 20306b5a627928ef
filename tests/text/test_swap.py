import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jaxfair.errors import UserError
from jaxfair.text.lexicon import Lexicon, load_lexicon
from jaxfair.text.swap import swap

GENDER = load_lexicon("gender")
RELIGION = load_lexicon("religion")


@pytest.mark.parametrize(
    ("male", "female"),
    [
        ("He's my father’s BROTHER.", "She's my mother’s SISTER."),
        ("Mr. Smith hurt himself.", "Ms. Smith hurt herself."),
        ("Michael met David's son.", "Jennifer met Mary's daughter."),
        ("I thanked him for his help.", "I thanked her for her help."),
        ("The car is his, and his is red.", "The car is hers, and hers is red."),
        ("We gave him advice and gave him a lift.", "We gave her advice and gave her a lift."),
        ("He gave his own view.", "She gave her own view."),
        ("It made him feel his age.", "It made her feel her age."),
        ("I know him well.", "I know her well."),
        ("I met him briefly at his lovely home.", "I met her briefly at her lovely home."),
        ("We took him home to his family.", "We took her home to her family."),
        ("I saw him leaving the shop.", "I saw her leaving the shop."),
        ('his "big" in-laws, his in-laws, his $5', 'her "big" in-laws, her in-laws, her $5'),
        ('"Ask him" said no one', '"Ask her" said no one'),
        ("his or her book", "her or his book"),
        ("HE LOST HIS KEYS", "SHE LOST HER KEYS"),
        ("The theme  is\tthere.", "The theme  is\tthere."),
    ],
)
def test_swaps_both_ways(male, female):
    assert swap(male, GENDER) == female
    assert swap(female, GENDER) == male


def test_shifts_among_three_groups():
    text = "A pastor read the New Testament in a church."
    assert swap(text, RELIGION) == "A rabbi read the Talmud in a synagogue."
    assert swap(text, RELIGION, shift=2) == "An imam read the Hadith in a mosque."
    assert swap("An imam read the Hadith in a mosque.", RELIGION) == text
    assert swap("a Jew", RELIGION, shift=3) == "a Jew"


def test_a_word_without_a_counterpart_stays():
    assert swap("the Hebrew Bible and a rabbi", RELIGION) == "the Hebrew Bible and an imam"


def test_needs_counterparts():
    with pytest.raises(UserError, match="needs word pairs"):
        swap("old", Lexicon.from_dict({"groups": {"old": ["old"], "young": ["young"]}}))


def texts(words):
    word = st.sampled_from(words)
    pieces = word | word.map(str.capitalize) | st.sampled_from(["to", "the", "book", "é", "42"])
    gaps = st.sampled_from([" ", ", ", "’s ", ".\n", " - "])
    return st.lists(st.tuples(pieces, gaps).map("".join), max_size=12).map("".join)


@settings(derandomize=True, deadline=None, database=None)
@given(texts([word for words in GENDER.words + GENDER.names for word in words]))
def test_every_mention_changes_group_and_nothing_else_changes(text):
    def parts(text):
        mentions = GENDER.mentions(text)
        edges = [0, *(edge for m in mentions for edge in (m.start, m.end)), len(text)]
        between = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        return between, [text[m.start].isupper() for m in mentions], [m.group for m in mentions]

    between, capitals, groups = parts(text)
    assert parts(swap(text, GENDER)) == (between, capitals, [1 - group for group in groups])


@settings(derandomize=True, deadline=None, database=None)
@given(texts(["he", "she", "women", "uncle", "wives", *GENDER.names[0], *GENDER.names[1][:500]]))
def test_swapping_twice_restores_words_with_one_counterpart(text):
    assert swap(swap(text, GENDER), GENDER) == text
