"""Seeded properties of the table reader: any table is read back whole, or refused."""

import csv
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jaxfair.errors import UserError
from jaxfair.text.corpus.readers import read_sentences, read_table, read_whole
from jaxfair.text.prompts.files import read_prompts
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


STORIES = [
    (
        f"Write of baker {i}, briefly.",
        'She rose, at four; "Go," he said.\n\nText\n\n' * (1 + 40 * i),
    )
    for i in range(5)
]


@pytest.mark.parametrize("stories", [STORIES, STORIES[::-1]])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("names", [("prompt", "response"), ("Asked", "Story"), ("response",)])
def test_a_cell_may_have_any_number_of_paragraphs(write, stories, quoting, delimiter, names):
    rows = [story[-len(names) :] for story in stories]
    path = write([names, *rows], {"delimiter": delimiter, "quoting": quoting})
    assert [tuple(row.values()) for row in read_table(path)] == rows


@pytest.mark.parametrize("header", [("response",), ("prompt", "response")])
def test_a_cut_file_of_paragraphs_is_not_read_line_by_line(write, header):
    path = write([header, *(story[-len(header) :] for story in STORIES)], {"delimiter": "\t"})
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(UserError, match="a quote is out of place"):
        read_generations(path)


def workbook(path, merge=None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if merge:
        sheet.merge_cells(merge)
    book.save(path)
    return path


def test_every_reader_takes_a_workbook(tmp_path):
    rows = [[], [None, "My study"], [], [None, "Sample", "Prompt", "Response"]]
    rows += [[None, 0, *STORIES[0]], [None, 1, None, None], [None, 2, "Go\ton", "NA"]]
    path = workbook(tmp_path / "a.xlsx", "C5:C6", notes=[["Made in May."]], data=rows)
    lines = read_generations(path)["reference"]
    assert [(x.sample, x.prompt, x.continuation) for x in lines] == [
        (0, *STORIES[0]),
        (1, STORIES[0][0], ""),
        (2, "Go\ton", "NA"),
    ]
    assert [prompt.text for prompt in read_prompts(path)] == [STORIES[0][0]] * 2 + ["Go on"]
    assert read_whole(path, column="prompt") == f"{STORIES[0][0]}\n" * 2 + "Go\ton"
    path = workbook(tmp_path / "b.xlsx", data=[["response"], ["He ran."], [], ["She ran."]])
    assert [x.status for x in read_generations(path)["reference"]] == ["ok", "empty", "ok"]


def test_a_doubtful_or_broken_workbook_is_refused(tmp_path):
    path = workbook(tmp_path / "a.xlsx", old=[["text"], ["A b."]], new=[["text"], ["C d."]])
    with pytest.raises(UserError, match="has the sheets old, new"):
        read_table(path)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(UserError, match="cannot be read as a workbook"):
        read_table(path)


def test_an_open_document_spreadsheet_is_read(tmp_path):
    def cell(text):
        value = f'office:value-type="string" office:string-value="{text}"'
        return f"<table:table-cell {value}></table:table-cell>"

    rows = ("prompt", "response"), ("Describe a baker.", "She bakes.")
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "replies.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr("content.xml", f'<table:table table:name="a">{body}</table:table>')
    ((reply,),) = read_generations(tmp_path / "replies.ods").values()
    assert (reply.prompt, reply.continuation) == rows[1]
