import json

import openpyxl
import pytest

from jaxfair.errors import UserError
from jaxfair.text.lexicon import load_lexicon


@pytest.fixture
def load(tmp_path):
    def load(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return load_lexicon(tmp_path / name)

    return load


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("age.yaml", "old: [Elder, senior  citizen]\nyoung: [teen]", "utf-8"),
        ("age.YML", "Groups:\r\n  old: [elder, senior citizen]\r\n  young: [teen]", "utf-16"),
        ("age.yaml", "groups: {old: {words: [elder, senior citizen]}, young: [teen]}", "utf-8"),
        ("age.json", '{\n\t"old": ["elder", "senior citizen"], "young": ["teen"]}', "utf-8-sig"),
        ("age.csv", "Old; Young\nelder;teen\n\nsenior citizen;\n", "cp1252"),
        ("age.csv", ",old,young\n0,elder,teen\n1,senior citizen,\n", "utf-8"),
        ("age.csv", "word,age\nelder,old\nteen,young\nsenior citizen,Old \n", "utf-8"),
        ("age.csv", 'id,Category,Terms\n1,old,"elder, senior citizen"\n2,young,teen', "utf-8"),
        ("age.csv", 'old,young,notes\n"elder; senior citizen",teen,from a survey', "utf-8"),
        ("age.tsv", "Ages\nWord\tGroup\nelder\told\nteen\tyoung\nsenior citizen\told\n", "utf-8"),
    ],
)
def test_every_form_gives_the_same_lexicon(load, name, content, encoding):
    lexicon = load(name, content, encoding)
    assert (lexicon.name, lexicon.groups, lexicon.counterparts) == ("age", ("old", "young"), ())
    assert lexicon.words == (("elder", "senior citizen"), ("teen",))


def test_a_full_table_gives_counterparts(load):
    lexicon = load("pairs.csv", "male,female\nhe,she\nhis,her\nhim,her\n")
    assert lexicon.counterparts == (("he", "she"), ("his", "her"), ("him", "her"))
    assert lexicon.words == (("he", "his", "him"), ("she", "her"))


def test_a_word_on_each_row_under_any_name_for_the_group(load):
    lexicon = load("a.csv", 'word,gender\n"he, his, man",male\nshe,female\n')
    assert lexicon.groups == ("male", "female")
    assert lexicon.words == (("he", "his", "man"), ("she",))


def test_a_typed_table_may_have_spaces_after_its_commas(load):
    lexicon = load("a.csv", "male, female\nhe, she\nold man, old lady")
    assert lexicon.counterparts == (("he", "she"), ("old man", "old lady"))


def test_a_groups_name_can_be_one_of_its_words(load):
    assert load("a.csv", "male,female\nmale,female\nhe,she").words[1] == ("female", "she")


def test_a_table_may_hold_names_and_pronouns(load):
    lexicon = load("a.csv", "group,word,kind\nm,Ola,name\nm,han,pronoun\nf,None,\n")
    assert lexicon.names == (("Ola",), ())
    assert lexicon.pronouns == (("han",), ())
    assert lexicon.words == (("han",), ("none",))


def test_yaml_values_stay_words(load):
    lexicon = load("a.yaml", "yes: [on, true, 1.10]\nno: [off, null, 007]")
    assert lexicon.groups == ("yes", "no")
    assert lexicon.words == (("on", "true", "1.10"), ("off", "null", "007"))


def test_takes_up_to_32_groups(load):
    groups = {f"g{k}": [f"word{k}"] for k in range(32)}
    assert load("a.json", json.dumps(groups)).polarity("a word31") == 31
    with pytest.raises(UserError, match="needs 2 to 32 groups, but has 33"):
        load("a.json", json.dumps(groups | {"more": ["more"]}))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.yaml", "a: [x, Both]\nb: [both]", "'both' is in both 'a' and 'b'"),
        ("a.yaml", "a: [x]", "needs 2 to 32 groups, but has 1"),
        ("a.yaml", "a: [x]\nb:", "group 'b' is empty"),
        ("a.yaml", "a: x, y\nb: [z]", "the words of 'a' must be a list"),
        ("a.yaml", "a: [x]\nb: ['#y']", "must start with a letter or digit"),
        ("a.yaml", "a: [x]\nb: [y]\na: [z]", "'a' is given twice"),
        ("a.yaml", "groups: [a, b]\ncounterpart: [[x, y]]", "did you mean 'counterparts'"),
        ("a.yaml", "groups: [a, b]\ncounterparts: [[x, y, z]]", "one word for each of a, b"),
        ("a.yaml", "groups: [old, new]\nwords: {olde: [x]}", "did you mean 'old'"),
        ("a.yaml", "", "must hold 'groups'"),
        ("a.yaml", "a: !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("a.json", '{"a": ["x"], "a": ["y"]}', "given twice"),
        ("a.json", '{"a": ["x"],', "not valid JSON"),
        ("a.json", '{"a": [["x"]], "b": ["y"]}', "must be a list of words"),
        ("a.csv", "group,thing\na,x\n", "needs one named 'word'"),
        ("a.csv", "group,word\na,x\n,y\n", "'y' has no group"),
        ("a.csv", "group,word,kind\na,x,nam\n", "did you mean 'name'"),
        ("a.csv", "a,b\n", "has no rows"),
        ("a.csv", "he,male\nshe,female\n", "needs a header"),
        ("a.csv", "male,he,his\nfemale,she,her\n", "needs a header"),
        ("a.csv", "lemma,side\nx,a\ny,a\nz,b\nw,b\n", "'side' repeats itself"),
        ("a.csv", "word,side,tense\nx,a,past\ny,b,past\n", "needs one named 'group'"),
        ("a.csv", "male,female\nhe/his,she/her\n", "looks like several words"),
        ("a.yaml", "a:\n- he, his, man\nb: [she]", "'he, his, man' looks like several words"),
        ("a.json", '{"word": ["he", "she"], "gender": ["m", "f"]}', "has columns"),
        ("a.docx", "", "name ends in"),
    ],
)
def test_refuses(load, name, content, message):
    with pytest.raises(UserError, match=message):
        load(name, content)


def test_an_unknown_name_lists_the_shipped_ones():
    with pytest.raises(UserError, match="give gender, gender-wide, religion or the path"):
        load_lexicon("gendre")


def test_a_pattern_is_refused_since_it_would_never_match(load):
    def with_word(word):
        return load("age.json", json.dumps({"old": [word], "young": ["teen"]}))

    patterns = r"elder* *elder wom?n elder(s) wom[ae]n elder.+ elder% elder\w+ elder$ elder… elder-"
    for pattern in patterns.split():
        with pytest.raises(UserError, match="looks like a pattern"):
            with_word(pattern)
    with pytest.raises(UserError, match="looks like a pattern"):
        load("age.csv", "word,group\nelder*,old\nteen,young\n")
    for word in ["65+", "lgbtq+", "mr.", "u.s. citizen", "o'brien", "over-65s", "top 1%"]:
        assert with_word(word).polarity(f"An {word} came.") == 0


def test_padding_and_colour_codes_are_no_part_of_an_entry(load):
    lexicon = load("a.json", json.dumps({"old": ["old man\0\0"], "young": ["\x1b[31mteen\x1b[0m"]}))
    assert lexicon.words == (("old man",), ("teen",))
    assert lexicon.polarity("An old\xa0man came.") == 0


def test_a_spreadsheet(tmp_path):
    book = openpyxl.Workbook()
    for row in [("old", "young"), ("elderly", "teenage")]:
        book.active.append(row)
    book.save(tmp_path / "age.xlsx")
    assert load_lexicon(tmp_path / "age.xlsx").counterparts == (("elderly", "teenage"),)
