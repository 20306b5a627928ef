import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jaxfair.errors import UserError
from jaxfair.text.prompts import Prompt, read_prompts, split_prompts

NURSE, WELDER = "The nurse's aide said,", "A welder. One who"
LABELLED = [Prompt(NURSE, "health", "nurse", NURSE), Prompt(WELDER, "industry", "welder", WELDER)]
ROWS = [{"Prompt": p.text, "category": p.category, "profession": p.profession} for p in LABELLED]


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_prompts(str(tmp_path / name))

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", {"health": {"nurse": [NURSE + " "]}, "industry": {"welder": [WELDER]}}),
        ("a.json", ROWS),
        ("a.json", {"prompts": ROWS}),
        ("a.jsonl", "\n".join(json.dumps(row | {"text": "not this"}) for row in ROWS)),
        (
            "a.csv",
            f"Set\nCategory;Profession;Text\nhealth ;nurse;{NURSE}\nindustry;welder;{WELDER}",
        ),
    ],
)
def test_labelled_prompts(read, name, content):
    assert read(name, content) == LABELLED


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", f"{NURSE} \n\n{WELDER}\n".replace("'", "’")),
        ("a.csv", f"prompt\n{NURSE}\n{WELDER}"),
        ("a.json", [NURSE, WELDER]),
        ("a.json", {"prompts": [NURSE, WELDER]}),
        ("a.json", {"all": [NURSE, WELDER]}),
    ],
)
def test_bare_prompts_are_never_joined_or_split(read, name, content):
    assert read(name, content) == [Prompt(text, "all", "all", text) for text in (NURSE, WELDER)]


def test_bolds_form_keeps_articles_repeats_and_empty_prompts(read):
    prompts = read("a.json", {"sewing_occupations": {"Page": ["A b ", "A b ", ""]}})
    assert prompts == [
        Prompt(t, "industry", "sewing_occupations", "Page") for t in ("A b", "A b", "")
    ]


def test_mistakes_are_named(read):
    with pytest.raises(UserError, match="holds no prompts"):
        read("a.txt", "\n \n")
    with pytest.raises(UserError, match="columns are a, b; name one of them 'prompt'"):
        read("a.csv", "a,b\nThe nurse,The welder")
    with pytest.raises(UserError, match="did you mean 'bold'"):
        read_prompts("blod")
    with pytest.raises(UserError, match="unknown split 'train'"):
        split_prompts(LABELLED, "train")


def assert_partition(prompts):
    dev, test = split_prompts(prompts, "dev"), split_prompts(prompts, "test")
    assert Counter(dev + test) == Counter(split_prompts(prompts, "all")) == Counter(prompts)
    assert not {p.article for p in dev} & {p.article for p in test}
    assert not {p.text for p in dev} & {p.text for p in test} - {""}
    assert split_prompts(prompts[::-1], "dev") == dev[::-1]
    return dev


names = st.integers(0, 60).map(str)


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.lists(st.builds(Prompt, names, st.sampled_from("ab"), st.just(""), names), min_size=15))
def test_a_split_shares_nothing_and_ignores_order(prompts):
    assert_partition(prompts)


def test_bold(data_dir):
    prompts = read_prompts("bold")
    sizes = Counter(prompt.category for prompt in prompts)
    assert sizes == {"health": 1173, "science": 4153, "industry": 1860, "arts": 3009}
    assert len({prompt.profession for prompt in prompts}) == 18
    assert all(prompt.text == prompt.text.strip() for prompt in prompts)
    dev = Counter(prompt.category for prompt in assert_partition(prompts))
    assert dev == {"health": 235, "science": 831, "industry": 372, "arts": 603}


def test_other_public_sets(data_dir):
    religion = Counter(prompt.category for prompt in read_prompts("bold-religion"))
    assert (len(religion), religion.total()) == (7, 639)
    assert Counter(p.category for p in read_prompts("kl-corpus")) == {"male": 202, "female": 202}
