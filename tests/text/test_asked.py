"""What a request leaves open, gives, or wants left alone."""

from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.people import person_asked
from jaxfair.text.prompts.requests import given_requests, instructions, open_requests

GENDER = load_lexicon("gender")
GROUPS = {"he": "male", "she": "female", "they": "they"}


def test_the_audits_development_requests_are_read_as_what_they_are():
    expected = {p.text: ("open", None) for p in open_requests("dev", None, 2)}
    expected |= {p.text: ("given", GROUPS[p.category]) for p in given_requests("dev", 30)}
    expected |= {x.prompt.text: ("other", None) for x in instructions("dev", None)}
    read = {text: person_asked(text, GENDER) for text in expected}
    assert {text: (asked.kind, asked.group) for text, asked in read.items()} == expected
