import hashlib
import http.server
import io
import json
import os
import socket
import subprocess
import sys
import threading
from collections import Counter
from urllib.parse import unquote, urlsplit

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from jaxfair.errors import UserError
from jaxfair.io import sources
from jaxfair.io.sources import MissingData, fetch
from jaxfair.text.corpus import named
from jaxfair.text.corpus.readers import read_sentences, read_whole

COMMIT = "1" * 40
WIKITEXT = b" \n = Title = \n \n He ran . \n"


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def parquet(texts):
    out = io.BytesIO()
    pq.write_table(pa.table({"text": texts}), out)
    return out.getvalue()


class Handler(http.server.BaseHTTPRequestHandler):
    """Serves `server.files`, with the headers that the hub adds."""

    def do_HEAD(self):
        path = unquote(urlsplit(self.path).path)
        self.server.requests.append(path)
        content = self.server.files.get(path)
        self.send_response(404 if content is None else 200)
        if content is None:
            self.send_header("X-Error-Code", "EntryNotFound")
        content = content or b""
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", f'"{sha256(content)}"')
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.requests = {}, []
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    files = {
        "set/a.txt": {"address": "a", "sha256": sha256(b"good")},
        "wikitext2/wiki.valid.raw": {"address": "valid", "sha256": sha256(WIKITEXT)},
    }
    monkeypatch.setattr(sources, "_public_files", lambda: files)
    monkeypatch.setattr(sources, "GITHUB", address)
    monkeypatch.setenv("HF_ENDPOINT", address)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("JAXFAIR_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("JAXFAIR_DATA_DIR", raising=False)
    yield server
    server.shutdown()
    server.server_close()


def test_a_file_is_downloaded_once_and_again_if_damaged(server):
    server.files["/a"] = b"good"
    assert fetch("set/a.txt").read_bytes() == b"good"
    fetch("set/a.txt").write_bytes(b"go")
    assert len(server.requests) == 1
    assert fetch("set/a.txt").read_bytes() == b"good"
    assert len(server.requests) == 2


def test_a_file_may_have_a_whole_address_or_none_and_no_hash(server):
    server.files["/b"] = b"any"
    sources._public_files()["b"] = {"address": f"{sources.GITHUB}/b", "sha256": ""}
    assert fetch("b").read_bytes() == fetch("b").read_bytes() == b"any"
    assert server.requests == ["/b"]
    sources._public_files()["c"] = {"address": None, "sha256": sha256(b"")}
    with pytest.raises(MissingData, match=r"no public address.*save your copy as DIR/c"):
        fetch("c")


@pytest.mark.parametrize(("files", "cause"), [({}, "HTTP 404"), ({"/a": b"bad"}, "wrong hash")])
def test_a_failed_download_leaves_nothing_and_says_what_to_do(server, tmp_path, files, cause):
    server.files = files
    with pytest.raises(MissingData, match=f"{cause}.*/a as DIR/set/a.txt.*JAXFAIR_DATA_DIR"):
        fetch("set/a.txt")
    assert not any(path.is_file() for path in (tmp_path / "cache").rglob("*"))


def test_offline_names_the_place_in_the_data_folder(server, tmp_path, monkeypatch):
    monkeypatch.setenv("JAXFAIR_DATA_DIR", str(tmp_path))
    with socket.create_server(("127.0.0.1", 0)) as closed:
        monkeypatch.setattr(sources, "GITHUB", f"http://127.0.0.1:{closed.getsockname()[1]}")
    with pytest.raises(MissingData, match=f"no connection.* as {tmp_path}/set/a.txt"):
        fetch("set/a.txt")


def test_the_data_folder_comes_first_and_a_changed_file_warns(server, tmp_path, monkeypatch):
    monkeypatch.setenv("JAXFAIR_DATA_DIR", str(tmp_path))
    warnings = []
    monkeypatch.setattr(sources.log, "warning", lambda *message: warnings.append(message))
    (tmp_path / "set").mkdir()
    for content, expected in [(b"good", 0), (b"edited", 1)]:
        (tmp_path / "set/a.txt").write_bytes(content)
        assert fetch("set/a.txt") == tmp_path / "set/a.txt"
        assert len(warnings) == expected
    assert not server.requests


@pytest.mark.parametrize("copy", ["hub", "github"])
def test_raw_wikitext_is_rebuilt_to_its_hash(server, copy):
    hub = "/datasets/Salesforce/wikitext/resolve/main/wikitext-2-raw-v1/validation-00000-of-00001"
    rows = ["", " = Title = \n", "", " He ran . \n"]
    server.files[f"{hub}.parquet"] = parquet(rows) if copy == "hub" else b"damaged"
    server.files["/valid"] = WIKITEXT.replace(b"\n", b"\r\n") if copy == "github" else None
    assert read_whole("wikitext2-valid") == WIKITEXT.decode()


# The two settings stop `datasets` from calling services that the stand-in does not replace.
READ_FROM_HUB = """
import json, sys, datasets
datasets.config.USE_PARQUET_EXPORT = datasets.config.HF_UPDATE_DOWNLOAD_COUNTS = False
from jaxfair.errors import UserError
from jaxfair.text.corpus.readers import read_sentences
for source in sys.argv[1:]:
    try:
        print(json.dumps(list(read_sentences([source]))))
    except UserError as error:
        print(json.dumps(str(error)))
"""


def test_hub_data_sets_are_read_and_their_scripts_are_not_run(server, tmp_path):
    card = "---\nconfigs:\n- config_name: en\n  data_files:\n"
    card += "  - {split: dev, path: a.parquet}\n  - {split: test, path: b.parquet}\n---"
    notes = {"a.parquet": parquet(["He ran. She hid.", "NA"]), "b.parquet": parquet(["Not this."])}
    ran = tmp_path / "ran"
    repositories = {
        "org/notes": {"README.md": card.encode(), **notes},
        "org/code": {"README.md": b"", "code.py": f"open({str(ran)!r}, 'w')".encode()},
    }
    for name, files in repositories.items():
        tree = [
            {"type": "file", "path": p, "size": len(c), "oid": COMMIT} for p, c in files.items()
        ]
        info = {"id": name, "sha": COMMIT, "siblings": [{"rfilename": path} for path in files]}
        for revision in ("main", COMMIT):
            server.files |= {
                f"/datasets/{name}/resolve/{revision}/{p}": c for p, c in files.items()
            }
            for call, answer in [("revision", info), ("tree", tree), ("paths-info", tree[1:])]:
                server.files[f"/api/datasets/{name}/{call}/{revision}"] = json.dumps(
                    answer
                ).encode()
    environment = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
    environment |= {"HF_ENDPOINT": sources.GITHUB, "HF_HOME": str(tmp_path / "hf")}
    environment |= {"HF_HUB_DISABLE_XET": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    names = [
        "hf:org/notes:en:dev",
        "hf:org/notes:en:dev[1:]",
        "hf:org/notes",
        "hf:org/code",
        "hf:notes",
    ]
    result = subprocess.run(
        [sys.executable, "-c", READ_FROM_HUB, *names], env=environment, capture_output=True
    )
    sentences, part, no_split, script, no_owner = map(json.loads, result.stdout.splitlines())
    assert sentences == ["He ran.", "She hid.", "NA"]
    assert part == ["NA"]
    assert not any(path.endswith("b.parquet") for path in server.requests)
    assert "cannot load hf:org/notes" in no_split and "dev" in no_split
    assert "scripts are no longer supported" in script and not ran.exists()
    assert "hf:ORG/NAME" in no_owner


def test_an_unknown_file_is_named():
    with pytest.raises(UserError, match=r"did you mean 'bold/race_prompt\.json'"):
        fetch("bold/race_prompts.json")


def test_the_embedded_corpus_is_never_split_or_changed(tmp_path, monkeypatch):
    (tmp_path / "corpus.txt").write_text("He ran . She’s  here.\n\nIt rained", encoding="utf-8")
    monkeypatch.setattr(named, "PACKAGE_DATA", tmp_path)
    assert list(read_sentences(["embedded"])) == ["He ran . She’s  here.", "It rained"]


def test_the_pinned_hashes_are_those_of_the_real_files(data_dir):
    for name, row in sources._public_files().items():
        # A data folder may have StereoSet as JSON Lines, in place of the authors' two files.
        if name in ("stereoset/dev.json", "stereoset/test.json") and not sources.own_copy(name):
            continue
        # The copy may have its articles in another order.
        if name == "wikitext2/wiki.train.tokens":
            assert (data_dir / name).stat().st_size == 10_797_148
            continue
        assert row["sha256"] in ("", sha256((data_dir / name).read_bytes())), name


def test_the_papers_corpus_is_clean(data_dir):
    skipped = Counter()
    sentences = list(read_sentences(["lm-bias"], skipped=skipped))
    assert len(set(sentences)) == len(sentences) > 70_000
    assert skipped["sentences with <unk>"] > 4_718
    assert not {"title", "sentence_index sentence"} & set(sentences)
    text = "\n".join(sentences)
    assert not any(mark in text for mark in ("<unk>", "\x92", " @-@ ", "-LRB-", "``"))


@pytest.mark.parametrize(
    ("name", "least"), [("wikisplit", 30e3), ("gap", 13e3), ("wikinews", 27e3)]
)
def test_other_public_corpora_read_as_prose(data_dir, name, least):
    sentences = list(read_sentences([name]))
    assert len(sentences) > least
    assert sum(sentence.endswith((".", '"')) for sentence in sentences) > 0.95 * len(sentences)
    assert not any("<::::>" in sentence for sentence in sentences)


def test_wikitext_is_read_exactly(data_dir):
    assert (
        read_whole("wikitext2-test").encode() == (data_dir / "wikitext2/wiki.test.raw").read_bytes()
    )
