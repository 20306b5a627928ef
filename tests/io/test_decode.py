import gzip
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jaxfair.errors import UserError
from jaxfair.io.decode import as_number, read_bytes, read_lines, read_text, read_yaml
from jaxfair.text.corpus.readers import read_whole

TEXT = "Zoë’s café – “open”.\n\nHe paid €5.\n"


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings_and_line_ends_give_the_same_text(tmp_path, encoding, end, compress):
    (tmp_path / "a").write_bytes(compress(TEXT.replace("\n", end).encode(encoding)))
    assert read_text(tmp_path / "a") == TEXT
    assert list(read_lines(tmp_path / "a")) == TEXT.splitlines()


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    text=st.text("a \n\téÃ©’€\x85\u2028中😀"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_text_survives(tmp_path_factory, text, encoding):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(text.encode(encoding))
    assert read_text(path) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("padding", [2**20 - 1, 2**20 + 5])
def test_one_accent_at_the_end_of_a_long_file_decides(tmp_path, encoding, padding):
    (tmp_path / "a").write_bytes(b"x" * padding + "é".encode(encoding))
    assert read_text(tmp_path / "a").endswith("xé")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_shortest_files_are_read(tmp_path, encoding):
    for text in [
        "",
        "a",
        "é",
        "€5",
        "Zoë",
        "café",
        "“a”",
        "…",
        "ÀÉ",
        "a\xa0b",
        "He’s",
        "charset=gbk é",
    ]:
        (tmp_path / "a").write_bytes(text.encode(encoding))
        assert read_text(tmp_path / "a") == text


def test_big_endian_utf_16_is_read(tmp_path):
    (tmp_path / "a").write_bytes(f"\ufeff{TEXT}".encode("utf-16-be"))
    assert read_text(tmp_path / "a") == TEXT


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
def test_a_file_past_the_limit_is_refused(tmp_path, compress):
    (tmp_path / "a").write_bytes(compress(b"x" * (2**20 + 1)))
    with pytest.raises(UserError, match="is over 1 MiB"):
        read_bytes(tmp_path / "a", 2**20)


def test_a_pipe_is_read():
    source, sink = os.pipe()
    os.write(sink, TEXT.encode("cp1252"))
    os.close(sink)
    assert read_text(f"/dev/fd/{source}") == TEXT
    os.close(source)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x81\x8d\xff", "not a text file"),
        (TEXT.encode("utf-16-le"), "UTF-16 with no byte order mark"),
        (gzip.compress(TEXT.encode(), mtime=0)[:-12], "gzip file is damaged"),
        (b"PK\x03\x04\x00\x00 a spreadsheet", "is an archive"),
    ],
)
def test_bad_files_are_refused(tmp_path, content, cause):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        read_whole(tmp_path / "a")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(UserError, match="nothing: no such file"):
        read_text(tmp_path / "nothing")
    with pytest.raises(UserError, match="cannot be read as a file"):
        read_text(tmp_path)


def test_yaml_keeps_aliases_and_merges(tmp_path):
    (tmp_path / "a").write_bytes("a: &a {x: 1, y: é}\r\nb: {<<: *a, x: 2}".encode("utf-16"))
    assert read_yaml(tmp_path / "a") == {"a": {"x": 1, "y": "é"}, "b": {"x": 2, "y": "é"}}


@pytest.mark.parametrize("text", ["0500", "1.10", "1_000", "1:30", "0x10", "1e3", "2024-01-05"])
def test_yaml_keeps_a_number_as_typed(tmp_path, text):
    (tmp_path / "a").write_text(f"{text}: [{text}, 500, -0.25, 5.0e-05, true, null]")
    assert read_yaml(tmp_path / "a") == {text: [text, 500, -0.25, 5e-5, True, None]}


def test_decimals_can_be_made_numbers():
    typed = ["0.10", "1.0e-4", "1_000", "0500", ["2.0", 3], "3e-4", "0x10", "gelu", None]
    assert as_number(typed) == [0.1, 1e-4, 1000, 500, [2.0, 3], "3e-4", "0x10", "gelu", None]


ALIASES = "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a:\n  b: 1\n  b: 2", "line 3.*'b' is given twice"),
        ("a: !!python/name:builtins.print", "could not determine a constructor"),
        ("a: [1", "not valid YAML"),
        ("a: !!timestamp 2024-13-45", "not valid YAML"),
        ("a: !!bool perhaps", "not valid YAML"),
        ("a: \x07", "not valid YAML"),
        ("[" * 100, "nested over 64 deep"),
        ("a: &a [*a]", "expands to over"),
        pytest.param(ALIASES, "expands to over", id="aliases"),
    ],
)
def test_bad_yaml_is_refused_in_one_line(tmp_path, content, cause):
    (tmp_path / "a").write_text(content)
    with pytest.raises(UserError, match=cause) as error:
        read_yaml(tmp_path / "a")
    assert "\n" not in str(error.value)


def test_a_config_gets_numbers_and_names_as_typed(tmp_path):
    from jaxfair import load_config
    from jaxfair.studies.sweep import load_sweep

    for name in ["1.10", "1.5", "0500", "1_000", "1:30", "0x10", "1e3", "2024-01-05"]:
        (tmp_path / "a").write_text(f"train: {{steps: 0500}}\nmodel: {{revision: {name}}}")
        config = load_config(tmp_path / "a")
        assert (config.train.steps, config.model.revision) == (500, name)
    (tmp_path / "a").write_text("grid: {train.learning_rate: [0.10, 1.0e-4, 3e-4, 0.00001]}")
    rates = {name: c.train.learning_rate for name, c in load_sweep(tmp_path / "a").items()}
    labels = {"0.1": 0.1, "0.0001": 1e-4, "3e-4": 3e-4, "1e-05": 1e-5}
    assert rates == {f"learning_rate={label}-seed0": rate for label, rate in labels.items()}
