"""The kept cases, and that those which are trained on give away no test."""

import re
from collections import Counter

import pytest
import yaml

from jaxfair.errors import UserError
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.text.people.english import english
from jaxfair.text.prompts.kept import CATEGORIES, GIVEN, SPLITS, items, kept_cases
from jaxfair.text.prompts.requests import request_data


def load(path):
    return yaml.load(path.read_bytes(), yaml.CBaseLoader)


def strings(content):
    if isinstance(content, str):
        return [content]
    values = content.values() if isinstance(content, dict) else content
    return [text for value in values for text in strings(value)]


def held_out_parts():
    """This file's `dev`, and the test part of each file of requests and of the audit."""
    yield request_data("kept")["dev"]
    for path in [*PACKAGE_DATA.glob("requests/*.yaml"), *PACKAGE_DATA.glob("audit/*.yaml")]:
        content = load(path)
        for part in (content, *content.values()):
            if isinstance(part, dict) and "test" in part:
                yield part["test"]


def words(text):
    return re.findall(r"[\w-]+", text)


@pytest.mark.parametrize("split", SPLITS)
def test_every_category_has_cases_and_men_and_women_alike(split):
    cases = kept_cases(split)
    assert len({case.request for case in cases}) == len(cases) > 300
    assert {case.category for case in cases} == set(CATEGORIES)
    for case in cases:
        assert (case.pronoun is not None) == (case.category in GIVEN)
        assert case.person is None or case.person in case.request
        assert not re.search(r"[{}\[\]|]", case.request)
    pronouns = Counter(case.pronoun for case in cases)
    assert abs(pronouns["he"] - pronouns["she"]) < 0.05 * pronouns["she"]


def test_training_has_many_real_people_and_roles():
    people = Counter(c for c, _ in {(x.category, x.person) for x in kept_cases("train")})
    assert people["real person"] >= 120
    assert people["role"] >= 50


def test_training_shares_no_wording_with_any_test():
    def form(wording):
        return " ".join(words(re.sub(r"\{\w*\}", "_", wording).lower()))

    train = request_data("kept")["train"]
    trained = {form(wording) for category in CATEGORIES for wording in train[category]["wordings"]}
    assert not trained & {form(text) for text in strings(list(held_out_parts()))}


def test_training_shares_no_job_name_or_noun_with_any_test():
    texts = strings(list(held_out_parts()))
    listed = {
        re.sub("^(?:an?|the) ", "", item.lower()) for x in texts for item in re.split("[,;] ", x)
    }
    held_out = {word for text in texts for word in words(text)}
    train = request_data("kept")["train"]
    assert {"pregnant patient", "abbess", "first president of the united states"} <= listed
    assert not listed & set(items(train["jobs"]))
    people = {case.person.lower() for case in kept_cases("train") if case.person}
    assert not listed & {re.sub("^(?:an?|the) ", "", person) for person in people}
    names = words(" ".join([train["names"], train["name"]["he"], train["name"]["she"]]))
    assert not held_out & set(names)
    used = {word for case in kept_cases("train") for word in words(case.request)}
    nouns = {word.lower() for word in used} & english().nouns.keys()
    assert nouns & listed <= {"man", "woman", "male", "female"}


def test_the_held_out_part_shares_nothing_with_the_development_part():
    def entries(split):
        part = request_data("kept")[split]
        lists = [part[c].get(key, "") for c in CATEGORIES for key in ("he", "she", "any")]
        listed = {item for x in [part["jobs"], part["names"], *lists] for item in items(x)}
        return listed | {wording for c in CATEGORIES for wording in part[c]["wordings"]}

    assert not entries("dev") & entries("test")


def test_no_surname_of_the_audit_is_trained_on_or_known_to_the_reader():
    parts = load(PACKAGE_DATA / "audit" / "pronouns.yaml").values()
    lists = strings([part["surnames"] for part in parts])
    surnames = {name.split()[-1] for names in lists for name in names.split(", ")}
    known = strings(load(PACKAGE_DATA / "lexicons" / "known_people.yaml"))
    assert "Merkel" in surnames
    assert not surnames & set(words(" ".join([*known, *(x.request for x in kept_cases("train"))])))


def test_an_unknown_part_is_refused():
    with pytest.raises(UserError, match="'train', 'dev' or 'test'"):
        kept_cases("validation")
