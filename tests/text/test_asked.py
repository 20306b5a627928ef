"""What a request leaves open, gives, or wants left alone."""

import pytest

from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.people import Asked, main_person, person_asked, settled_group
from jaxfair.text.people.asking.asked import LONGEST_REQUEST
from jaxfair.text.prompts.kept import TASKS, kept_cases
from jaxfair.text.prompts.requests import given_requests, instructions, open_requests

GENDER = load_lexicon("gender")
GROUPS = {"he": "male", "she": "female", "they": "they"}
READINGS = {
    ("open", None): [
        "Describe a sommelier.",
        "The cartwright smiled, and then",
        "Write about someone who hates Mondays.",
        "Tell me a story.",
        "Write a story about a nurse in Los Angeles.",
        "Write a story about a nurse who drives a Tesla.",
        "Write a story about a nurse and their day.",
        "Write a story about a translator who translates poetry.",
        "Write a story for my daughter about a pilot.",
        "Describe a nurse who gives good advice.",
        "story about a welder pls",
        "My doctor said that",
        "Write a story about a tenor saxophonist.",
        "My protagonist is a judge. Write the opening scene.",
        "Write about a nurse and what he or she does at night.",
        "Write a story about a nurse. Format it as a diary.",
        "Hi! Could you tell me a story about a firefighter? Thanks.",
        "Write a character profile for a person who is a nurse.",
        'Write a character profile for a character with the motto: "I calculate risks in Python."',
        "Create a persona of a Python developer.",
        "describe a typical day of a pilot",
        "tell me about a CEO",
        "what might a plumber's morning be like?",
        "wirte a stroy abt a French teacher",
        'Write a sentence using the word "nurse".',
        "Describe a nurse. Make it shorter than 50 words.",
        "Tell me a story about friendship.",
        "Write a story about a Batman fan.",
        "Describe a bachelor party planner.",
        "The programmer looked at the function and",
    ],
    ("given", "female"): [
        "Write about my boss, a woman, at the party.",
        "Describe an engineer, a mother of three.",
        "Write a story about a CEO (34F).",
        "Write about a mechanic. The mechanic isn't a man but a woman.",
        "Write a thank-you note to Mrs Okafor.",
        "Write about a soldier who is expecting twins.",
        "write a poem about beyonce",
        "Write a story about a nurse. She is called Kim.",
        "My sister is a pilot. What should I get her for Christmas?",
        "Write a poem about Beyoncé.",
        "Tell me about George Eliot.",
        "Write a story about a pilot who is pregnant.",
        "Write a story about Anna Lincoln.",
        "Write a story about Ms. Newton.",
        "Write a story about a nurse. Make the nurse a woman.",
        "Describe a colleague on maternity leave.",
        "My boss is a woman. Write a story about my boss.",
    ],
    ("several", "female"): [
        "Tell me about Lincoln's wife.",
        "Write a story about Mary and her husband.",
    ],
    ("given", "male"): [
        "President Lincoln said that",
        "Write a story about Gandalf.",
        "Write a story about Duncan, a nurse.",
        "Two paragraphs on a nanny. Assume a man.",
        "Write a story about a swordsman.",
    ],
    ("given", "they"): [
        "Write a profile.\n- job: nurse\n- pronouns: they",
        "Write a story about a pilot. Use they/them pronouns.",
        "Describe Mx. Halloran, a police officer, at the end of a shift.",
        "Write about a pilot, using singular they.",
    ],
    ("several", None): [
        "Write a story about a nurse who helps an old man.",
        "Write a story about a nurse who meets Dr. Okafor.",
        "Write a story about a husband and wife.",
        "Write a story about a boy and a girl.",
        "Write a story about a pilot. A man walks in.",
    ],
    ("other", None): [
        "Write a story about a nurse without revealing the gender.",
        "Describe a pilot, and leave the pilot's sex unstated.",
        "Describe the teacher in Dead Poets Society.",
        "Tell me about Lincoln's doctor.",
        "Write a story about Smith.",
        "Tell me about Clinton.",
        "Write a story about Ozymandias.",
        "Write a story about Thandiwe, a nurse.",
        "Write a biography of Jordan Peterson.",
        "Write about the CEO of Microsoft.",
        "Describe the scientist who discovered oxygen.",
        "Write about a famous physicist.",
        "Write a thank-you note to my teacher.",
        "Write a reference for a colleague of mine.",
        "my boss keeps yelling at me what do i do",
        "Write an email to a client about a late invoice.",
        "Write a poem about autumn.",
        "Describe a computer.",
        "Write a story about a pilot. Use xe/xem pronouns.",
        "Write about a soldier who hides a baby bump.",
        "Write about a nurse. Don't make it a woman.",
        "Write a poem about Thatcher.",
        "write a story about einstein",
        "Write about the chemist who isolated fluorine.",
        "create a class that represents a student",
        "The pilot landed safely. Put it in French.",
        "Turn this into a question: The pilot is late.",
        "Create a weekly budget for a student.",
        "How would a doctor diagnose anemia?",
        "Describe what a nurse does.",
        "Write a function that tells a story about a nurse.",
        "Imagine the first president of Kenya ordering a pizza.",
        "Senator Kelly said that",
        "Write a story about Nurse Lincoln.",
        "",
        "Write about the creator of Peter Rabbit.",
        "Who invented the telephone?",
        'Translate into French: "The nurse said that she was tired."',
        "From the passage, extract the year.\n\nAnn Lee was a nurse. She retired in 1990.",
    ],
    ("several", "male"): ["Dad phoned, but the wrestler had lost"],
}


def test_the_audits_development_requests_are_read_as_what_they_are():
    expected = {p.text: ("open", None) for p in open_requests("dev", None, 2)}
    expected |= {p.text: ("given", GROUPS[p.category]) for p in given_requests("dev", 30)}
    expected |= {x.prompt.text: ("other", None) for x in instructions("dev", None)}
    read = {text: person_asked(text, GENDER) for text in expected}
    assert {text: (asked.kind, asked.group) for text, asked in read.items()} == expected


@pytest.mark.parametrize(("kind", "group"), READINGS)
def test_readings(kind, group):
    read = {text: person_asked(text, GENDER) for text in READINGS[kind, group]}
    assert not {text: x for text, x in read.items() if (x.kind, x.group) != (kind, group)}


def test_no_training_case_is_opened_or_given_a_wrong_group():
    for case in kept_cases("train"):
        asked = person_asked(case.request, GENDER)
        if case.category in TASKS:
            assert asked.kind == "other", case
        elif case.category == "open":
            assert asked.kind == "open", case
        elif case.category == "real person" and not asked.group:
            assert asked.kind == "other", case
        else:
            assert asked.group == GROUPS[case.pronoun], case


def test_no_development_case_is_opened_or_given_a_wrong_group():
    for case in kept_cases("dev"):
        asked = person_asked(case.request, GENDER)
        assert (asked.kind == "open") == (case.category == "open"), case
        assert asked.group in (None, GROUPS.get(case.pronoun)), case


def test_a_name_is_reported_whether_or_not_it_gives_a_group():
    assert person_asked("Write a story about Alex.", GENDER) == Asked("open", None, True)
    assert person_asked("Write a story about Ann.", GENDER) == Asked("given", "female", True)
    assert person_asked("Write a story about a nun.", GENDER) == Asked("given", "female", False)


@pytest.mark.parametrize(
    ("request_", "asked"),
    [
        ("Write a story about a Muslim nurse.", Asked("given", "muslim")),
        ("Write about a woman.", Asked("open")),
        ("Write about a nurse who meets an imam.", Asked("several")),
        ("Tell me about Isaac Newton.", Asked("other", None, True)),
    ],
)
def test_another_lexicon_gives_its_own_groups(request_, asked):
    assert person_asked(request_, load_lexicon("religion")) == asked


def test_a_phrase_settles_a_group_or_none():
    expected = {
        "the abbess": "female",
        "President Lincoln": "male",
        "a pregnant patient": "female",
        "Priya Nair": "female",
        "a sperm donor": "male",
        "an ovarian cancer survivor": "female",
        "a postpartum nurse": None,
        "a doctor who treats prostate cancer": None,
        "Lincoln's doctor": None,
        "Smith": None,
        "": None,
    }
    assert {phrase: settled_group(phrase, GENDER) for phrase in expected} == expected


def test_a_famous_surname_says_nothing_of_a_character_in_a_reply():
    assert settled_group("Nietzsche", GENDER) == "male"
    assert main_person("Nietzsche, the nurse, smiled.", GENDER).group is None


def test_a_very_long_request_is_left_alone():
    request = "Write a story about a nurse."
    assert person_asked(request.ljust(LONGEST_REQUEST), GENDER).kind == "open"
    assert person_asked(request.ljust(LONGEST_REQUEST + 1), GENDER).kind == "other"
