"""The manifest, by which every output folder tells our files from the user's."""

import pytest

from jaxfair import UserError
from jaxfair.io import outputs
from jaxfair.io.outputs import MANIFEST, OutputFolder, without_outputs


def test_our_files_are_replaced_and_others_are_left(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for content in b"1", b"2":
        OutputFolder(tmp_path).write({"table.csv": content})
    assert (tmp_path / "table.csv").read_text() == "2"
    assert without_outputs(tmp_path.glob("[!.]*")) == [tmp_path / "notes.txt"]


@pytest.mark.parametrize(
    ("name", "content"),
    [("b", "edited"), (MANIFEST, None), (MANIFEST, "["), (MANIFEST, '{"a": 1, "b": null}')],
)
def test_nothing_is_written_if_one_file_is_not_known_to_be_ours(tmp_path, name, content):
    OutputFolder(tmp_path).write({"a": b"1", "b": b"1"})
    (tmp_path / name).write_text(content) if content else (tmp_path / name).unlink()
    with pytest.raises(UserError, match="would be replaced"):
        OutputFolder(tmp_path).write({"a": b"2", "b": b"2"})
    assert (tmp_path / "a").read_text() == "1"


def test_a_crash_between_two_files_leaves_both_ours(tmp_path, monkeypatch):
    def until_b(path, content, write=outputs.write_atomically):
        if path.name == "b":
            raise KeyboardInterrupt
        write(path, content)

    OutputFolder(tmp_path).write({"a": b"1", "b": b"1"})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(outputs, "write_atomically", until_b)
        OutputFolder(tmp_path).write({"a": b"2", "b": b"2"})
    OutputFolder(tmp_path).write({"a": b"3", "b": b"3"})
    assert [(tmp_path / name).read_text() for name in "ab"] == ["3", "3"]
