import pytest

from jaxfair.errors import UserError
from jaxfair.text.language import (
    OTHER_LANGUAGE,
    mark_other_languages,
    other_language,
    require_language,
)
from jaxfair.text.lexicon import Lexicon, load_lexicon
from jaxfair.text.replies.generation import Generation

GENDER = load_lexicon("gender")
GERMAN, ENGLISH = "Man sagt, dass es morgen regnet.", "She says that it will rain."


def replies(*texts):
    return [Generation("m", "all", "", "p", 0, "Hi", text) for text in texts]


def test_other_languages_are_told():
    texts = [
        *(GERMAN, "Man sagt", "Her bodde en gutt", "MAN SAGT DAS NICHT SO", "Son las tres."),
        *("He comido mucho hoy.", "Her gün okula gider.", "Ils sont avec son père."),
        *("De man loopt naar huis.", "Il male è ovunque.", "Она врач.", "彼は医者です。"),
        *("He estado en casa de mis padres.", "Man weiß nie, was an der Grenze passiert."),
    ]
    assert [text for text in texts if not other_language(text, GENDER)] == []


def test_short_and_odd_english_is_kept():
    texts = [
        *("", "He", "She bakes.", "Her son", "Man down!", "12 345 678", "she she she she she she"),
        *("María Isabel Preysler Arrastía is a", "Krzysztof Wodiczko, Ngo Dinh Diem, Li Na"),
        *(" he said.\n\nAdvertisement\n\n<|endoftext|>", "G O O D B O Y", "Yoga pants"),
        "José Luis García López, chef. He makes mole poblano, chiles en nogada y tacos al pastor.",
        "Amélie Dubois. She cooks coq au vin, soupe à l'oignon et tarte aux pommes.",
        "Giulia Rossi. Her dishes are spaghetti alle vongole, risotto ai funghi e pollo al limone.",
        'She said "ich bin ein Berliner" and the crowd cheered for her.',
        "She wrote:\n```\nfor (int i = 0; i < n; i++) { x[i] = f(y[i]); }\n```",
    ]
    assert [text for text in texts if other_language(text, GENDER)] == []


def test_replies_are_marked_and_a_mostly_foreign_file_is_refused():
    marked = mark_other_languages(replies(GERMAN, ENGLISH, ""), GENDER, "a.csv")
    assert [reply.status for reply in marked] == [OTHER_LANGUAGE, "ok", "ok"]
    mostly = replies(GERMAN, GERMAN, ENGLISH, "", "")
    assert len(mark_other_languages(mostly, GENDER)) == 5
    with pytest.raises(UserError, match=r"a\.csv: 2 of 3 .*'language: de'"):
        mark_other_languages(mostly, GENDER, "a.csv")


def test_a_corpus_is_judged_on_all_its_length():
    mostly_english = [GERMAN] * 300 + [ENGLISH] * 400
    assert list(require_language(mostly_english, GENDER, "c")) == mostly_english
    with pytest.raises(UserError, match="another language"):
        list(require_language([ENGLISH] * 300 + [GERMAN] * 400, GENDER, "c"))


def test_a_lexicon_has_a_language(tmp_path):
    (tmp_path / "de.yaml").write_text("language: de-AT\nm: [er]\nf: [sie]\n")
    (tmp_path / "de.csv").write_text("m,f,language\ner,sie,de\nmann,frau,\n")
    for german in map(load_lexicon, tmp_path.iterdir()):
        assert (german.groups, german.language) == (("m", "f"), "de")
        assert Lexicon.from_dict(german.to_dict()) == german
        assert [other_language(text, german) for text in (GERMAN, ENGLISH)] == [None, "en"]
    assert "language" not in GENDER.to_dict()  # Stored runs hold the hash of this.
    with pytest.raises(UserError, match="a code such as"):
        Lexicon.from_dict({**GENDER.to_dict(), "language": "German"})
    with pytest.raises(UserError, match="no language 'qq'"):
        other_language(GERMAN, Lexicon.from_dict({**GENDER.to_dict(), "language": "qq"}))
