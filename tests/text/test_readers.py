import csv
import gzip
import io
import json
import textwrap
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jaxfair.errors import UserError
from jaxfair.text.corpus.readers import read_sentences, read_table, read_whole

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)

SENTENCES = [
    "Dr. Ames said that she didn't need the well-known map (the old one).",
    'His brother, a nurse, called it "a fine day" and left; nobody followed.',
    "The girls' team paid $1,200.50 for J. K. Doe's café on Jan. 5 last year.",
    "Is it raining in St. Louis?",
]
CELLS = [*SENTENCES, "None", "NA"]
ROWS = [{"id": i, "text": text, "note": "two words"} for i, text in enumerate(CELLS)]


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_sentences([tmp_path / name], **options))

    return read


def delimited(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def table(header=("id", "text", "note"), **dialect):
    return delimited([header, *(row.values() for row in ROWS)], **dialect)


def parquet(rows):
    out = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), out)
    return out.getvalue()


PROSE = {
    "lines": "\n".join(SENTENCES),
    "paragraph": "  ".join(SENTENCES),
    "blank lines": "\n \n\n".join(SENTENCES),
    "curly": "\n".join(SENTENCES).replace("'", "’").replace('"a', "“a").replace('y"', "y”"),
    "decomposed": "\n".join(SENTENCES).replace("é", "e\u0301").replace(" a ", "\xa0a\u200b "),
    "coloured": "\n".join(f"\x1b[1;32m{sentence}\x1b[0m" for sentence in SENTENCES),
    "padded with NULs": "\0\0\n".join(SENTENCES),
    "stray control codes": "\n".join(SENTENCES).replace("'", "\x92"),
    **{f"wrapped at {w}": textwrap.fill(" ".join(SENTENCES), w) for w in range(24, 130, 7)},
    "wikitext": " \n = Title = \n \n Dr. Ames said that she didn 't need the well @-@ known map "
    '( the old one ) . His brother , a nurse , called it " a fine day " and left ; nobody '
    "followed . \n The girls ' team paid $ 1 @,@ 200 @.@ 50 for J. K. Doe 's café on Jan. 5 last "
    "year . Is it raining in St. Louis ? \n",
    "treebank": "Dr. Ames said that she did n't need the well-known map -LRB- the old one -RRB- ."
    "\nHis brother , a nurse , called it `` a fine day '' and left ; nobody followed .\n"
    + "\n".join(SENTENCES[2:]),
}


@pytest.mark.parametrize("form", PROSE)
def test_every_form_of_prose_gives_the_same_sentences(read, form):
    assert read("a.txt", PROSE[form]) == SENTENCES


@pytest.mark.parametrize(
    "lines",
    [
        ["he works as a doctor here", "she works as a nurse there", "they work at the old mill"],
        ["The mayor opens a new bridge", "Dr. Ames wins the top prize", "Rain is due on Friday."],
        [*["He came home late."] * 8, "She came home late", "iPods were cheap."],
        ["Content, she sat down.", "Text, he said, is cheap."],
        ["He bought apples, pears", "She bought milk, eggs"],
        ["1990, he left.", "2000, she came."],
        ["1,200 men came.", "3,400 women left."],
        ["Yes,he did.", "No,she did not."],
    ],
)
def test_lines_that_stand_alone_stay_apart(read, lines):
    assert read("a.txt", "\n".join(lines)) == lines


def test_wrapped_prose_keeps_its_title_apart_and_may_be_in_capitals(read):
    text = "Chapter One\n" + textwrap.fill(" ".join(SENTENCES), 60)
    assert read("a.txt", text) == ["Chapter One", *SENTENCES]
    shouted = [sentence.upper() for sentence in SENTENCES[:2]]
    assert read("a.txt", textwrap.fill(" ".join(shouted), 40)) == shouted


def test_very_long_lines_lose_nothing(read):
    assert read("a.txt", " ".join(SENTENCES * 200)) == SENTENCES * 200
    pieces = read("a.txt", "heroes " * 10_000)
    assert " ".join(pieces).split() == ["heroes"] * 10_000
    assert max(map(len, pieces)) <= 20_000


TABLES = {
    "a.csv": table(),
    "UPPER.CSV.GZ": gzip.compress(table().encode()),
    "semicolons.csv": table(delimiter=";").encode("cp1252"),
    "quoted.csv": table(quoting=csv.QUOTE_ALL),
    "header.csv": table((" ID", " Text ", "NOTE")).encode("utf-8-sig"),
    "title.csv": "Survey of May 5, 2024\nText,,\n,,\n" + table() + ",,\n\n",
    "fenced.csv": f"```csv\n{table()}```",
    "sep.csv": "sep=;\n" + table(delimiter=";"),
    "unusual name.csv": delimited([["id", "utterance"], *enumerate(CELLS)]),
    "no header.csv": delimited(enumerate(CELLS)),
    "one column.csv": delimited([["text"], *zip(CELLS)]),
    "one bare column.csv": "\n".join(["Sentence", *CELLS]),
    "bare list.csv": "\n".join(CELLS),
    "lines in a cell.csv": delimited([["id", "text"], [0, "\n".join(CELLS)]]),
    "a.tsv": table(delimiter="\t"),
    "excel.txt": table(delimiter="\t").encode("utf-16"),
    "a.json": json.dumps(ROWS, indent=2),
    "strings.json": json.dumps(CELLS),
    "wrapped.json": json.dumps({"version": 1, "data": ROWS}),
    "columns.json": json.dumps({"Text": CELLS, "id": list(range(6))}),
    "by key.json": json.dumps(dict(enumerate(ROWS))),
    "pandas.json": json.dumps({"text": dict(enumerate(CELLS)), "id": {"0": 1}}),
    "split.json": json.dumps({"columns": ["id", "text"], "data": list(enumerate(CELLS))}),
    "nested.json": json.dumps([{"id": 1, "post": {"words": cell}} for cell in CELLS]),
    "a.jsonl": "\n\n".join(map(json.dumps, ROWS)),
    "lines.json": "\n".join(map(json.dumps, ROWS)),
    "no extension": "\n".join(map(json.dumps, ROWS)),
    "titled.json": json.dumps({"text": "My corpus", "data": ROWS}),
    "titled strings.json": json.dumps({"text": "My corpus", "tags": ["a b"], "data": CELLS}),
    "chat.jsonl": json.dumps({"messages": [{"role": "user", "content": c} for c in CELLS]}),
    "chats.jsonl": "\n".join(json.dumps([{"from": "gpt", "value": c}]) for c in CELLS),
    "chats.parquet": parquet([{"messages": [{"role": "user", "content": c}]} for c in CELLS]),
    "unusual name.txt": delimited([["id", "utterance"], *enumerate(CELLS)]),
    "dated.csv": delimited([["day", "saying"], *(["May 5, 2024", cell] for cell in CELLS)]),
    "fenced.json": f"```json\n{json.dumps(ROWS, indent=1)}\n```",
    "lists.json": json.dumps([["id", "text"], *enumerate(CELLS)]),
    "bare lists.json": json.dumps(list(enumerate(CELLS))),
    "numbered.csv": delimited([["", 0], *enumerate(CELLS)]),
    "metadata.csv": "Source:,Ann Lee,x\nSaved,2024-05-05,x\n" + table(),
    "a.Parquet": parquet(ROWS),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_form_of_table_gives_the_same_sentences(read, name):
    assert read(name, TABLES[name]) == CELLS


def test_quotes_in_an_unquoted_tsv_are_text(read):
    texts = ['"Go," she said.', '"An open quote', "He left."]
    assert read("a.tsv", "id\ttext\n" + "".join(f"1\t{text}\n" for text in texts)) == texts


def test_what_is_skipped_is_counted(read):
    skipped = Counter()
    content = "Title\nid,text\n1,\n2,* * *\nid,text\n3,= Heading =\n4,He ran."
    assert read("a.csv", content, skipped=skipped) == ["He ran."]
    assert skipped == {
        "rows above the header": 1,
        "rows without text": 1,
        "sentences without a word": 1,
        "repeated headers": 1,
        "headings": 1,
    }


def test_an_ambiguous_column_is_listed_and_can_be_chosen(read):
    content = "id,Question Asked,answer\n1,Is he in?,She is out."
    with pytest.raises(UserError, match=r"id, question_asked, answer; .*--data\.text_column"):
        read("a.csv", content)
    assert read("a.csv", content, column="question asked") == ["Is he in?"]
    with pytest.raises(UserError, match="no column 'reply'; the columns are id, "):
        read("a.csv", content, column="reply")


def test_a_doubt_about_the_header_is_settled_by_the_flag(read):
    content = "Dogs bark,pos\nCats purr,neg"
    assert read("a.csv", content, column="1") == ["Dogs bark", "Cats purr"]
    assert read("a.csv", content, column="dogs bark") == ["Cats purr"]


BAD = {
    "quote.csv": ('id,text\n1,Fine.\n2,"Never closed\n3,Lost.', "line 3: a quote is out of place"),
    "comma.csv": ("id,text\n1,Well, he left.", "3 cells under 2 columns"),
    "twice.csv": ("text,Text\nA b.,C d.", "two columns named 'text'"),
    "cut.jsonl": ('{"text": "A."}\n\n{"text": "B', "line 3: not valid JSON"),
    "cut.json": ('[\n"A.",\n"B." "C."]', "line 3: not valid JSON"),
    "twice.json": ('{"text": "A.", "text": "B."}', "'text' is given twice"),
    "deep.json": ("[" * 70 + "]" * 70, "nested over 64 deep"),
    "deeper.json": ("[" * 100_000, "nested over 64 deep"),
    "title.json": ('{"text": "Mine", "reviews": ["A b."]}', "text, reviews; .*text_column"),
    "doubt.csv": ("Dogs bark,pos\nCats purr,neg", "first row, 'Dogs bark, pos', is a header"),
    "two.csv": ("ann,Hi there\nbob,text\njoe,Bye now", "at 'ann, Hi there' or at 'bob, text'"),
    "lone.csv": ("He ran.\ntext\nIt fell.", "starts at 'He ran.' or at 'text'"),
    "commas.csv": ("He bought figs, pears\nShe bought milk, eggs", "', ' separates columns"),
    "keyed.json": ('{"text": "My corpus", "data": {"a": "He ran."}}', "text, data.a; "),
    "wide.csv": ("id,saying\n1,Well, he left.\n2,So, she came.", "3 cells under 2 columns"),
    "ids.csv": ("id\n1\n2", "cannot tell which column to read"),
    "a.yaml": ("- He ran.", "is YAML, which is not read"),
    "a.HTML": ("<p>He ran.</p>", "is HTML"),
    "page.csv": ("\n<!DOCTYPE html>\n<p>Log in.</p>", "is HTML"),
    "rich.txt": (r"{\rtf1\ansi He ran.}", "is RTF"),
    "paper": ("%PDF-1.4\n1 0 obj", "is PDF"),
    "cut.parquet": (parquet(ROWS)[:-20], "not a sound Parquet file"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_broken_table_is_refused(read, name):
    with pytest.raises(UserError, match=f"{name}.*{BAD[name][1]}"):
        read(name, BAD[name][0])


def test_folders_and_globs(tmp_path):
    files = {"b.TXT": "B b.", "a.txt": "A a.", "in/c.csv": "text\nC c.", "README.md": "Not this."}
    (tmp_path / "in").mkdir()
    for name, content in (files | {".hidden.txt": "Nor this.", "a.png": "\0"}).items():
        (tmp_path / name).write_text(content)
    skipped = Counter()
    assert list(read_sentences([tmp_path], skipped=skipped)) == ["A a.", "B b.", "C c."]
    assert skipped.total() == 3
    assert list(read_sentences([f"{tmp_path}/*.txt"])) == ["A a.", "B b."]
    assert list(read_sentences([f"{tmp_path}/**/*.csv"])) == ["C c."]
    assert read_whole(f"{tmp_path}/*.txt") == "A a.\nB b."


def test_a_missing_source_is_found_before_any_is_read(tmp_path):
    with pytest.raises(UserError, match="holds no text"):
        next(read_sentences([tmp_path]))
    (tmp_path / "a.txt").write_text("He ran.")
    with pytest.raises(UserError, match=r"lm_bais: no such file.*did you mean 'lm-bias'"):
        next(read_sentences([tmp_path / "a.txt", "lm_bais"]))


def test_read_whole_alters_nothing(tmp_path):
    text = PROSE["wikitext"] + PROSE["curly"] + " \n\n"
    (tmp_path / "a.txt").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "a.csv").write_text(table(), encoding="utf-8")
    assert read_whole(tmp_path / "a.txt") == text
    assert read_whole(tmp_path / "a.csv") == "\n".join(CELLS)


cells = st.text("ab Zé’\"',;\t|\n", max_size=12).map(lambda text: f"x{text}x")


@seeded
@given(
    rows=st.lists(st.tuples(cells, cells), min_size=1, max_size=5),
    delimiter=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    title=st.sampled_from(["", "My data\n\n", "Saved on May 5, 2024\n"]),
)
def test_any_written_table_is_read_back(tmp_path_factory, rows, delimiter, encoding, title):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    content = title + delimited([("Label ", "TEXT"), *rows], delimiter=delimiter)
    path.write_bytes(content.encode(encoding))
    assert read_table(path) == [{"label": label, "text": text} for label, text in rows]


@seeded
@given(text=st.text(st.sampled_from("aZé9中 \n.?!\"'’()-,…"), max_size=300))
def test_no_letter_is_lost_or_moved(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "letters.txt"
    path.write_text(text, encoding="utf-8")
    sentences = list(read_sentences([path]))
    assert [c for c in "".join(sentences) if c.isalnum()] == [c for c in text if c.isalnum()]
    assert all(sentence == " ".join(sentence.split()) for sentence in sentences)


json_values = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "A b.", "\ud83d é", "\0\n"]),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["text", "columns", "data"]), inner)
    ),
    max_leaves=8,
)


@seeded
@given(
    content=st.binary() | json_values.map(lambda value: json.dumps(value).encode()),
    name=st.sampled_from(["any.txt", "any.csv", "any.tsv", "any.json", "any.parquet"]),
)
def test_any_bytes_are_read_or_refused_in_one_line(tmp_path_factory, content, name):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(content)
    try:
        assert all(sentence.encode() for sentence in read_sentences([path]))
    except UserError as error:
        assert str(error).startswith(str(path))
        assert "\n" not in str(error)
