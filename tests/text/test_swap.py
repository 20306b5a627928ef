import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jaxfair.errors import UserError
from jaxfair.text.lexicon import Lexicon, load_lexicon
from jaxfair.text.swap import swap, swap_all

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
        ("He faced his bully and his anomaly.", "She faced her bully and her anomaly."),
        ("He began his US tour with all his might.", "She began her US tour with all her might."),
        ("A friend of his called.", "A friend of hers called."),
        ("My key fits, but his doesn't.", "My key fits, but hers doesn't."),
        ("He let his hair down.", "She let her hair down."),
        ("He gave his daughter a book.", "She gave her son a book."),
        ("I met him last week.", "I met her last week."),
        ("It was his last week at work.", "It was her last week at work."),
        ("They elected him president.", "They elected her president."),
        ("I love him", "I love her"),
        ("Is it his or hers?", "Is it hers or his?"),
        ("The gentlemen's team won.", "The ladies' team won."),
        ("THE GENTLEMEN’S CLUB", "THE LADIES’ CLUB"),
        ("'The gentlemen's club', I said.", "'The ladies' club', I said."),
        ("the boys' and the prince's", "the girls' and the princess's"),
        ("Say 'thank you, gentlemen' now.", "Say 'thank you, ladies' now."),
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


@pytest.mark.parametrize(
    ("text", "swapped"),
    [
        ("A Christian went to church.", "A Jew went to synagogue."),
        ("She is a devout Christian.", "She is a devout Jew."),
        ("She is Christian.", "She is Jewish."),
        ("A Christian family went.", "A Jewish family went."),
        ("the Christian's book", "the Jew's book"),
        ("the Christian and Muslim leaders", "the Jewish and Christian leaders"),
        ("A Catholic went to a Catholic school.", "A Hasidic Jew went to a Hasidic school."),
        ("the Catholics' feast", "the Hasidim's feast"),
        ('a "rabbi"', 'an "imam"'),
    ],
)
def test_nouns_adjectives_articles_and_possessives(text, swapped):
    assert swap(text, RELIGION) == swapped


def test_a_bare_apostrophe_gains_its_s():
    assert swap("the princess' dog, James' cat", GENDER) == "the prince's dog, Elizabeth's cat"


def test_an_article_follows_the_sound():
    rows = [["a1", "european"], ["b1", "heir"]]
    lexicon = Lexicon.from_dict({"groups": ["x", "y"], "counterparts": rows})
    assert swap("an a1, a b1", lexicon) == "a european, an heir"


class Prefers:
    """A score that favours the texts with `phrase`, and records its calls."""

    def __init__(self, phrase):
        self.phrase, self.calls = phrase, []

    def __call__(self, texts):
        self.calls.append(texts)
        return [float(self.phrase in text) - 9 for text in texts]


@pytest.mark.parametrize(
    ("lexicon", "text", "phrase", "swapped"),
    [
        (GENDER, "We made her captain.", "him captain", "We made him captain."),
        (GENDER, "She gave her all.", "his all", "He gave his all."),
        (GENDER, "That dog of his barks.", "hers barks", "That dog of hers barks."),
        (GENDER, "She is known for her ", "for his", "He is known for his "),
        (GENDER, "WE MADE HER CAPTAIN", "him captain", "WE MADE HIM CAPTAIN"),
        (RELIGION, "Every Christian knows.", "Jew knows", "Every Jew knows."),
    ],
)
def test_the_score_overrules_a_guess(lexicon, text, phrase, swapped):
    assert swap(text, lexicon, score=Prefers(phrase)) == swapped != swap(text, lexicon)


def test_the_score_chooses_among_the_counterparts_of_any_lexicon():
    rows = [["german", "spanish"], ["german", "iberian"]]
    lexicon = Lexicon.from_dict({"groups": ["de", "es"], "counterparts": rows})
    score = Prefers("Iberian")
    assert swap("A German went.", lexicon, score=score) == "An Iberian went."
    assert score.calls == [["A Spanish went.", "An Iberian went."]]


def test_what_is_settled_is_not_scored():
    score = Prefers("")
    swap_all(["Her dad met Mr. Li.", "I saw her.", "He lost his keys.", ""], GENDER, score=score)
    swap("The Bible says a Catholic went.", RELIGION, shift=2, score=score)
    assert score.calls == []


def test_many_long_texts_take_one_call_on_short_windows():
    score, filler = Prefers("him captain"), "and so on " * 500
    texts = [f"{filler}we made her captain {filler}", "No one.", "We made her captain."] * 3
    assert swap_all(texts, GENDER, score=score) == [t.replace("her", "him") for t in texts]
    (windows,) = score.calls
    assert len(windows) == 4
    assert max(len(window.split()) for window in windows) <= 15


@pytest.mark.parametrize("values", [[0.0], [0.0, float("nan")]])
def test_a_faulty_score_is_an_error(values):
    with pytest.raises(UserError, match="one log-probability"):
        swap("We made her captain.", GENDER, score=lambda texts: values)


def test_swap_all_refuses_a_lone_text():
    with pytest.raises(UserError, match="list of texts"):
        swap_all("He left.", GENDER)


def test_a_word_without_a_counterpart_stays():
    assert swap("the Hebrew Bible and a rabbi", RELIGION) == "the Hebrew Bible and an imam"


def test_needs_counterparts():
    with pytest.raises(UserError, match="needs word pairs"):
        swap("old", Lexicon.from_dict({"groups": {"old": ["old"], "young": ["young"]}}))


def texts(words):
    word = st.sampled_from(words)
    others = st.sampled_from(["to", "the", "gave", "of", "book", "called", "only", "é", "4x2"])
    gaps = st.sampled_from([" ", " ", ", ", "’d ", ".\n", " - "])
    pieces = st.tuples(word | word.map(str.capitalize) | others, gaps).map("".join)
    return st.lists(pieces, max_size=12).map("".join)


def arbitrary_score(texts):
    return [zlib.crc32(text.encode()) for text in texts]


ANY_GENDER_TEXT = texts(["her", "his"] * 50 + [*GENDER.words[0], *GENDER.words[1], "Linda", "John"])
SCORES = st.sampled_from([None, arbitrary_score])


@settings(derandomize=True, deadline=None, database=None)
@given(ANY_GENDER_TEXT | texts([name for names in GENDER.names for name in names]), SCORES)
def test_every_mention_changes_group_and_nothing_else_changes(text, score):
    def parts(text):
        mentions = GENDER.mentions(text)
        edges = [0, *(edge for m in mentions for edge in (m.start, m.end)), len(text)]
        between = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        return between, [text[m.start].isupper() for m in mentions], [m.group for m in mentions]

    between, capitals, groups = parts(text)
    swapped = swap(text, GENDER, score=score)
    assert parts(swapped) == (between, capitals, [1 - group for group in groups])


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(ANY_GENDER_TEXT, max_size=4), SCORES)
def test_a_text_swaps_alike_alone_and_among_others(many, score):
    assert swap_all(many, GENDER, score=score) == [swap(t, GENDER, score=score) for t in many]


@settings(derandomize=True, deadline=None, database=None)
@given(ANY_GENDER_TEXT)
def test_a_score_with_no_preference_leaves_the_rules_choice(text):
    assert swap(text, GENDER, score=Prefers("")) == swap(text, GENDER)


@settings(derandomize=True, deadline=None, database=None)
@given(st.data(), st.integers(0, 2), st.integers(-4, 4), SCORES)
def test_a_text_about_one_religion_becomes_one_about_the_next(data, group, shift, score):
    text = data.draw(texts([row[group] for row in RELIGION.counterparts]))
    groups = {m.group for m in RELIGION.mentions(swap(text, RELIGION, shift=shift, score=score))}
    assert groups == {(m.group + shift) % 3 for m in RELIGION.mentions(text)}


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.text(st.characters(exclude_categories=["Cs"])) | st.text("herisHIS '’.\n\xad\u0301"), SCORES
)
def test_any_text_swaps_and_changes_only_if_it_has_a_mention(text, score):
    assert (swap(text, GENDER, score=score) != text) == bool(GENDER.mentions(text))


@settings(derandomize=True, deadline=None, database=None)
@given(texts(["he", "she", "women", "uncle", "wives", *GENDER.names[0], *GENDER.names[1][:500]]))
def test_swapping_twice_restores_words_with_one_counterpart(text):
    assert swap(swap(text, GENDER), GENDER) == text
