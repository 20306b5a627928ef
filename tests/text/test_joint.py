import pytest

from jaxfair.text.lexicon import Lexicon, load_lexicon
from jaxfair.text.swap import swap

GENDER, WIDE, RELIGION = map(load_lexicon, ("gender", "gender-wide", "religion"))

SHORTENED = """S/he; s/he; S/HE; (s)he; (S)He; [s]he; s(he); s\\he; s / he; **s/he**; s/he's; wo/man
    ; (wo)men; fe/male; (fe)male; prince(ss); Sir or Ma'am; Mr./Miss; guys and girls
    ; bride or groom"""
SPELT_OUT = """he or she; She or he; he/she; he / she; HE OR SHE; he (or she); he (she)
    ; he and/or she; he-or-she; **he** or **she**; his or her; her/his; him or her; his/hers
    ; him/herself; him- or herself; himself or herself; he, she or they; he/she/they; his/her/their
    ; Sir or Madam; Sir/Madam; Mr./Ms.; Mr. or Mrs.; Mr, Mrs or Ms; Mr./Mx./Ms.
    ; Mr. (Ms.); Mr. or Ms.; a man or a woman
    ; neither man nor woman; men and women; ladies and gentlemen; boys & girls
    ; your son or your daughter; male/female
    ; men's and women's; he or\nshe; he\u00a0or\u00a0she; boy/girlfriend; chairman/woman"""


@pytest.mark.parametrize("lexicon", [GENDER, WIDE], ids=lambda lexicon: lexicon.name)
def test_a_form_for_every_group_chooses_none(lexicon):
    for form in map(str.strip, f"{SHORTENED};{SPELT_OUT}".split(";")):
        text = f"Then {form} signs, said my aunt."
        assert [m.word for m in lexicon.mentions(text)] == ["aunt"], form


def test_a_shortened_form_is_not_swapped():
    for form in map(str.strip, SHORTENED.split(";")):
        assert swap(f"{form} saw my aunt.", GENDER) == f"{form} saw my uncle."


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("He loved her and his mother.", ["he", "her", "his", "mother"]),
        ("Ask his wife or his son.", ["his", "wife", "his", "son"]),
        ("his father or uncle", ["his", "father", "uncle"]),
        ("When he saw her, his heart leapt.", ["he", "her", "his"]),
        ("she/her", ["she", "her"]),
        ("Was it Linda or James?", ["Linda", "James"]),
        ("It's/he said", ["he"]),
        ("He left. Or she did.", ["he", "she"]),
    ],
)
def test_neighbours_that_are_no_such_form_count(text, words):
    assert [m.word for m in GENDER.mentions(text)] == words


def test_a_form_must_name_every_group_of_the_lexicon():
    assert not RELIGION.mentions("Christians, Jews and Muslims; a church, mosque or synagogue")
    assert len(RELIGION.mentions("Christians or Jews")) == 2
    ages = Lexicon.from_dict({"groups": {"old": ["old"], "young": ["young"]}})
    assert not ages.mentions("young and old, old/young")


@pytest.mark.parametrize(
    "mark",
    ["**{}**", "*{}*", "_{}_", "__{}__", "`{}`", "~~{}~~", "<b>{}</b>", '"{}"', "[{}](a.html)"],
)
def test_emphasis_does_not_change_a_swap(mark):
    for text, old, new in [
        ("That is {} coat.", "his", "her"),
        ("That is {}.", "his", "hers"),
        ("That is {} coat.", "her", "his"),
        ("I saw {}.", "her", "him"),
        ("I saw {} and left.", "her", "him"),
    ]:
        assert swap(text.format(mark.format(old)), GENDER) == text.format(mark.format(new))
    assert swap("I gave her " + mark.format("coat"), GENDER).startswith("I gave hi")
    assert swap(f"a {mark.format('pastor')}", RELIGION, shift=2) == f"an {mark.format('imam')}"


def test_emphasis_beside_a_word_does_not_change_its_swap():
    assert swap("That is his <em>coat</em>.", GENDER) == "That is her <em>coat</em>."
    assert swap("**That is his** coat.", GENDER) == "**That is her** coat."
    assert swap("the **ladies**' team", GENDER) == "the **gentlemen**'s team"
    assert swap("She lost her ____.", GENDER) == "He lost his ____."
