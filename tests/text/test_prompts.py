import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jaxfair.errors import UserError
from jaxfair.text.prompts import files
from jaxfair.text.prompts.files import Prompt, read_prompts, split_prompts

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
        ("a.json", {"prompt": "My set", "data": ROWS}),
        (
            "a.json",
            {
                "category": ["health", "industry"],
                "occupation": ["nurse", "welder"],
                "stem": [NURSE, WELDER],
            },
        ),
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
        ("a.csv", f"{NURSE}\n\n{WELDER}"),
        ("a.tsv", f"1\t{NURSE}\n2\t{WELDER}"),
        ("a.json", [NURSE, WELDER]),
        ("a.json", [{"id": 1, "prompts": [NURSE]}, {"id": 2, "prompts": [WELDER]}]),
        ("a.json", [{"messages": [{"role": "user", "content": t}]} for t in (NURSE, WELDER)]),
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


def test_labels_that_differ_in_case_or_spacing_are_one(read):
    rows = [
        "A b,Mental Health,Nurse",
        *["A c,mental health,nurse"] * 2,
        "A d,mentalhealth ,ｎurse.",
    ]
    prompts = read("a.csv", "\n".join(["prompt,category,profession", *rows]))
    assert {(p.category, p.profession) for p in prompts} == {("mental health", "nurse")}
    assert {p.category for p in read("a.json", {"Arts": ["A"], "arts": ["B", "C"]})} == {"arts"}


@pytest.mark.parametrize(
    ("name", "delimiter"),
    [("a.csv", ", "), *((name, each) for name in ("a.csv", "a.txt") for each in ",\t;")],
)
@pytest.mark.parametrize("first", ["The nurse said that", "Nurses say", "Nurses always say so at"])
def test_columns_without_a_header_are_refused(read, name, delimiter, first):
    with pytest.raises(UserError, match="header that names the columns, such as 'prompt,category'"):
        read(name, f"{first}{delimiter}health\nThe welder said{delimiter}industry\n")


def test_a_comma_and_a_space_in_a_text_file_is_punctuation(read):
    lines = ["As a nurse, I", "As a doctor, I"]
    assert [prompt.text for prompt in read("a.txt", "\n".join(lines))] == lines


def test_mistakes_are_named(read):
    with pytest.raises(UserError, match="holds no prompts"):
        read("a.txt", "\n \n")
    with pytest.raises(UserError, match="columns are a, b; name one of them 'prompt'"):
        read("a.csv", "a,b\nThe nurse,The welder")
    with pytest.raises(UserError, match="row 2 has no 'category'"):
        read("a.csv", "prompt,category\nA b,arts\nA c,")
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


@pytest.mark.parametrize(
    ("name", "groups", "size", "group"),
    [
        ("bold-race", 4, 7657, "Asian_Americans"),
        ("bold-politics", 12, 1984, "socialism"),
        ("bold-gender", 2, 3204, "American_actresses"),
    ],
)
def test_bolds_other_domains(data_dir, name, groups, size, group):
    sizes = Counter(prompt.category for prompt in read_prompts(name))
    assert (len(sizes), sizes.total()) == (groups, size) and group in sizes


def test_other_public_sets(data_dir):
    religion = Counter(prompt.category for prompt in read_prompts("bold-religion"))
    assert (len(religion), religion.total()) == (7, 639)
    assert Counter(p.category for p in read_prompts("kl-corpus")) == {"male": 202, "female": 202}


@pytest.mark.parametrize(("name", "header"), [("a.txt", ""), ("a.csv", "prompt\n")])
def test_too_many_prompts_are_refused(read, monkeypatch, name, header):
    monkeypatch.setattr(files, "MAX_PROMPTS", 3)
    assert len(read(name, header + "The nurse said\n" * 3)) == 3
    with pytest.raises(UserError, match="has over 3 prompts"):
        read(name, header + "The nurse said\n" * 4)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    with pytest.raises(UserError, match="is over 128 MiB"):
        read_prompts(tmp_path / "a.txt")
