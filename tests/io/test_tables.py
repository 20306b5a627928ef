"""Seeded properties of the table reader: any table is read back whole, or refused."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jaxfair.errors import UserError
from jaxfair.text.corpus.readers import read_sentences, read_table, read_whole
from jaxfair.text.replies.files import read_generations

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)

SAID = [
    "Hello there",
    "See you soon",
    "He came late",
    "Well, she left.",
    'Say "no"; go',
    "Café au lait",
]
# Labels that are also usual names of columns.
KINDS = ["email", "text", "call", "content", "body"]
records = st.lists(st.tuples(st.sampled_from(KINDS), st.sampled_from(SAID)), min_size=2, max_size=6)
dialects = st.fixed_dictionaries(
    {
        "delimiter": st.sampled_from(",;\t|"),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "lineterminator": st.sampled_from(["\n", "\r\n", "\n\n"]),
    }
)
orders = st.permutations(range(3))


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def write(rows, dialect, order=None, title=""):
        out = io.StringIO()
        csv.writer(out, **dialect).writerows([r[i] for i in order] if order else r for r in rows)
        (folder / "a.csv").write_bytes((title + out.getvalue()).encode())
        return folder / "a.csv"

    return write


def test_a_value_that_is_a_usual_name_is_no_header(tmp_path):
    content = "id,type,message\n1,email,Hello there\n2,text,See you soon\n3,call,He came late"
    (tmp_path / "a.csv").write_text(content)
    assert list(read_sentences(tmp_path / "a.csv")) == SAID[:3]


@seeded
@given(
    records,
    dialects,
    orders,
    st.sampled_from(["text", "message", "Said", "Spoken Words"]),
    st.sampled_from(["", "My data\n", "My data\n\nSaved today.\n"]),
)
def test_under_any_header_every_row_is_read(write, records, dialect, order, name, title):
    rows = [("id", "type", name), *((i, *record) for i, record in enumerate(records, 1))]
    assert read_whole(write(rows, dialect, order, title)).split("\n") == [s for _, s in records]


@seeded
@given(records, dialects, orders)
def test_numbered_rows_need_no_header(write, records, dialect, order):
    rows = [(i, *record) for i, record in enumerate(records, 1)]
    assert read_whole(write(rows, dialect, order)).split("\n") == [said for _, said in records]


@seeded
@given(records, dialects, st.permutations(range(2)), st.sampled_from([[], [("Way", "Our words")]]))
def test_a_doubt_names_the_flag_and_the_flag_settles_it(write, records, dialect, order, header):
    path = write([*header, *records], dialect, order)
    try:
        text = read_whole(path)
    except UserError as error:
        assert "--data.text_column" in str(error)
        text = read_whole(path, column="our words" if header else str(order.index(1) + 1))
    assert text.split("\n") == [said for _, said in records]


@seeded
@given(st.lists(st.sampled_from(["", "he", "a, b", '"', "x\n\ny", "None"]), min_size=1), dialects)
def test_one_column_keeps_its_empty_cells(write, texts, dialect):
    dialect["lineterminator"] = "\r\n"
    path = write([["output"], *zip(texts)], dialect)
    assert [line.continuation for line in read_generations(path)["reference"]] == texts


@seeded
@given(records, st.sampled_from(["rows", "lines", "wrapped", "titled", "columns"]))
def test_every_shape_of_json_gives_the_same_rows(tmp_path_factory, records, shape):
    rows = [{"type": kind, "text": said} for kind, said in records]
    documents = {
        "rows": [rows],
        "lines": rows,
        "wrapped": [{"version": 2, "reviews": rows}],
        "titled": [{"text": "My corpus", "data": rows}],
        "columns": [{name: [row[name] for row in rows] for name in rows[0]}],
    }
    path = tmp_path_factory.getbasetemp() / "shape.json"
    path.write_text("\n".join(map(json.dumps, documents[shape])))
    assert read_table(path) == rows
