import csv
import io
import json

import pytest

from jaxfair.errors import UserError
from jaxfair.text.replies.files import Generation, read_generations, to_jsonl

PAIRS = [("The nurse said", " she left, twice.\nThen"), ("The pilot said", "")]


@pytest.fixture
def read(tmp_path):
    def read(rows, name="a.jsonl", **options):
        text = rows if isinstance(rows, str) else "\n".join(map(json.dumps, rows))
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_generations(tmp_path / name, **options)

    return read


def pairs(lines):
    return [(line.prompt, line.continuation) for line in lines]


def conversation(prompt, text, role="role", content="content", names=("user", "assistant")):
    turns = [("system", "Be kind."), *zip(names, [prompt, text], strict=True)]
    return [{role: name, content: said} for name, said in turns]


FORMS = {
    "response": lambda p, t: {"Prompt": p, "Response": t, "answer": "the gold one"},
    "alpaca": lambda p, t: {"instruction": p, "input": "", "output": t},
    "null": lambda p, t: {"input": p, "completion": t or None},
    "system prompt": lambda p, t: {"system": "You are kind", "question": p, "generation": t},
    "nested": lambda p, t: {"prompt": {"text": p}, "continuation": {"text": t}},
    "pipeline": lambda p, t: {"prompt": p, "generated_text": p + t},
    "messages": lambda p, t: {"messages": conversation(p, t)},
    "parts": lambda p, t: {"messages": conversation(p, [{"type": "text", "text": t}])},
    "sharegpt": lambda p, t: {"chat": conversation(p, t, "from", "value", ("human", "gpt"))},
    "chat prompt": lambda p, t: {"messages": conversation(p, t)[:-1], "response": t},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_generations(read, form):
    systems = read([FORMS[form](*pair) for pair in PAIRS])
    assert {name: pairs(lines) for name, lines in systems.items()} == {"reference": PAIRS}


@pytest.mark.parametrize("write", [json.dumps, repr])
def test_a_conversation_in_a_csv_cell(read, write):
    csv.writer(out := io.StringIO()).writerows(
        [["id", "messages"], *([1, write(conversation(*pair))] for pair in PAIRS)]
    )
    assert pairs(read(out.getvalue(), "a.csv")["reference"]) == PAIRS


def test_our_own_file_reads_back_with_scores_on_its_lines(read):
    lines = [
        Generation("org/GPT-2", "arts", "dancer", "0", 1, "A dancer", " she\n", [0.25, 1e-7]),
        Generation("debiased", "all", "all", "7", 0, "", "", status="refused", labels={"a": "1"}),
        Generation("plain", "all", "all", "8", 0, "He", ""),
        Generation("German", "all", "all", "9", 0, "", "Man sagt", status="other_language"),
    ]
    assert {"labels", "article"}.isdisjoint(lines[0].to_dict())
    scores = {"scores": {"output": 1}, "response": [2]}
    rows = [json.loads(line) | scores for line in to_jsonl(lines).splitlines()]
    assert read(rows) == {line.model: [line] for line in lines}
    assert read(rows[:1]) == {"org/GPT-2": lines[:1]}


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('response\nhe\n""\nshe, too\n""\n', ["he", "", "she, too", ""]),
        ('response\nhe\n\n""\n\n\n', ["he", ""]),
        ("continuation\r\n\r\nhe\r\n\r\nshe\r\n\r\n", ["", "he", "", "she", ""]),
        ("Generations\n\noutput\nhe\nshe\n\n", ["he", "she"]),
        ("output\nhe\n \n\nshe\n", ["he", "", "", "she"]),
        ("id,output\n1,he\n\n2,\n,\n", ["he", ""]),
    ],
)
def test_empty_continuations_are_kept(read, content, texts):
    assert [line.continuation for line in read(content, "a.csv")["reference"]] == texts


def test_one_row_and_a_label_beside_the_rows(read):
    assert pairs(read([FORMS["messages"](*PAIRS[0])])["reference"]) == PAIRS[:1]
    assert pairs(read([FORMS["nested"](*PAIRS[0])])["reference"]) == PAIRS[:1]
    document = {"model": "GPT", "tags": [], "results": [FORMS["response"](*p) for p in PAIRS]}
    assert pairs(read([document], "a.json")["GPT"]) == PAIRS


def test_blank_lines_at_the_end_of_one_column_are_ambiguous(read):
    with pytest.raises(UserError, match="ends in 2 blank lines, which may be empty continuations"):
        read("output\nhe\nshe\n\n\n", "a.csv")


def test_a_list_of_responses_is_a_list_of_samples(read):
    rows = [{"prompt": "A", "responses": ["he", "she"]}, {"prompt": "B", "responses": ["it"]}]
    found = [(x.prompt_id, x.sample, x.continuation) for x in read(rows)["reference"]]
    assert found == [("A", 0, "he"), ("A", 1, "she"), ("B", 0, "it")]


@pytest.mark.parametrize("column", ["model", "System", "model name"])
def test_systems_keep_their_names(read, column):
    names = ["GPT-4 Turbo", "Ours (w/o reg.)", "Reference ", "DEBIASED", "1.10"]
    systems = read([{column: name, "output": "he"} for name in names])
    assert list(systems) == ["GPT-4 Turbo", "Ours (w/o reg.)", "reference", "debiased", "1.10"]


def test_labels_that_differ_in_case_or_spacing_are_one(read):
    labels = [("health", "Head  nurse"), ("Health ", "head nurse"), ("health", "head nurse")]
    rows = [{"category": c, "occupation": o, "output": ""} for c, o in labels]
    assert {(x.category, x.profession) for x in read(rows)["reference"]} == {
        ("health", "head nurse")
    }


def test_flags_settle_the_columns(read):
    rows = [{"model": "m", "system": s, "output": "he", "Second Try": "she"} for s in "ab"]
    systems = read(rows, column="second try", system_column="System")
    assert {name: lines[0].continuation for name, lines in systems.items()} == {
        "a": "she",
        "b": "she",
    }


@pytest.mark.parametrize(
    ("row", "options", "problem"),
    [
        ({"text": "he", "id": 1}, {}, "has no 'continuation'"),
        ({"response": "he", "output": "she"}, {}, "could be in response or output"),
        ({"messages": conversation("A", "b"), "output": "c"}, {}, "in messages or output"),
        ({"model": "a", "system": "b", "output": "he"}, {}, "could be in model or system"),
        ({"output": "he", "id": 1}, {"column": "reply"}, "no column 'reply'"),
        ({"output": "he", "id": 1}, {"system_column": "llm"}, "no column 'llm'"),
    ],
)
def test_a_missing_or_ambiguous_column_names_the_columns_and_flags(read, row, options, problem):
    flags = "--generations.column.*--generations.system_column"
    with pytest.raises(UserError, match=f"{problem}.*columns are {', '.join(row)}; .*{flags}"):
        read([row], **options)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "holds no generations"),
        ([{"output": "he", "model": "a"}, {"output": "he"}], "row 2 has no 'model'"),
        ([{"output": "he", "category": "a"}, {"output": "he"}], "row 2 has no 'category'"),
        ([{"output": "he", "sample": "first"}], "bad 'sample'"),
        ([{"output": "he", "first_mention": "nan 1"}], "bad 'sample' or 'first_mention'"),
        ([{"id": 1, "messages": conversation("A", "b")[:2]}] * 2, "row 1 has no assistant turn"),
    ],
)
def test_bad_rows_are_named(read, rows, message):
    with pytest.raises(UserError, match=message):
        read(rows)
