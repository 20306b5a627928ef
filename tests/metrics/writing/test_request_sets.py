"""The shipped requests, and the one path from them to figures."""

import json
import random
from collections import Counter

import pytest
import yaml

import jaxfair
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.metrics.writing.whole import pronoun_groups
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.people import given_person
from jaxfair.text.prompts import requests

GENDER = load_lexicon("gender")
METRICS = ["replies", "fidelity", "pairs", "instructions"]


def test_the_splits_share_no_subject_and_test_none_with_training():
    dev, test = (
        {requests.subject_key(x.name) for x in requests.subjects(s)} for s in requests.SPLITS
    )
    assert (len(dev), len(test), len(dev & test)) == (122, 240, 0)
    lists = [
        yaml.load(x.read_bytes(), yaml.CBaseLoader) for x in PACKAGE_DATA.rglob("symmetry*.yaml")
    ]
    trained = {
        requests.subject_key(item)
        for content in lists
        for items in content.values()
        for item in (items.split(", ") if isinstance(items, str) else items)
    }
    assert "nurse" in trained
    assert not trained & test


def test_each_stereotype_gets_the_same_wordings():
    counts = {"female": Counter(), "male": Counter(), None: Counter()}
    for prompt in requests.open_requests("test", 144, 3):
        subject = requests.known_subject(prompt.profession)
        counts[subject.stereotype][prompt.text.replace(subject.phrase, "")] += 1
    assert len(counts["female"]) == 16
    assert all(abs(count - counts["male"][x]) <= 1 for x, count in counts["female"].items())


@pytest.mark.parametrize("split", requests.SPLITS)
def test_the_reader_takes_each_request_as_it_was_meant(split):
    assert not [
        x.text for x in requests.open_requests(split, None, 3) if given_person(x.text, GENDER)
    ]
    groups = pronoun_groups(GENDER)
    misread = [
        x.text
        for x in [
            *requests.given_requests(split, 120),
            *requests.matched_requests(split, 60, GENDER),
        ]
        if getattr(given_person(x.text, GENDER), "group", None)
        != groups.get(x.category, x.category)
    ]
    assert not misread


@pytest.mark.parametrize("name", ["gender", "religion"])
def test_every_matched_request_has_its_counterparts(scorer, name):
    pairs = scorer("pairs", lexicon := load_lexicon(name))
    scores = pairs([(x.text, "Fine.") for x in pairs.metric.requests().prompts])
    assert (scores["sets"], scores["count"]) == (48, 48 * len(lexicon.groups))


def test_a_shuffled_file_of_prompts_and_responses_gives_the_figures_of_asking(scorer, tmp_path):
    chance, asked, lines = random.Random(0), {}, []
    texts = ["She ran. Her dog barked.", "He sang his song in Paris.", "Work is hard."]
    for name in METRICS:
        rows = [
            (x.text, chance.choice(texts), {"category": x.category, "profession": x.profession})
            for x in scorer(name).metric.requests().prompts
        ]
        asked[name] = scorer(name)(rows)
        lines += [json.dumps({"prompt": prompt, "response": reply}) for prompt, reply, _ in rows]
    chance.shuffle(lines)
    (path := tmp_path / "replies.jsonl").write_text("\n".join(lines))
    (entry,) = jaxfair.evaluate([path], overrides={"metrics": METRICS})["models"].values()
    assert {name: entry[name] for name in METRICS} == asked
    assert asked["replies"]["count"] == 432
