"""Every shell block of the manual resolves, and those that are cheap run on tiny models."""

import functools
import socket
import sys

import pytest

from jaxfair import UserError
from jaxfair.lm.loading import hub
from tests.manual import resolving
from tests.manual.blocks import PAGES, ROOT, blocks, commands
from tests.manual.running import Tiny

BLOCKS = [block for page in PAGES for block in blocks(page) if block.is_shell]


@pytest.fixture(autouse=True)
def _offline_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delenv("JAXFAIR_DATA_DIR", raising=False)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *to, **_: pytest.fail(f"looked up {to}"))
    yield
    sys.modules.pop("mine", None)


@pytest.fixture(scope="module")
def tiny_models(tiny_config, tiny_run, tmp_path_factory):
    return Tiny(tiny_config, tiny_run, tmp_path_factory.mktemp("manual"))


def check(block, monkeypatch, then=None):
    checked = []
    for words, environment in commands(block):
        if folder := environment.get("PYTHONPATH"):
            monkeypatch.syspath_prepend(ROOT / folder)
        checked.append(resolving.check(words, block.page, then))
    assert any(checked), "nothing checks this block"


@pytest.mark.parametrize("block", BLOCKS, ids=str)
def test_a_shell_block_works(block, tiny_models, biased_model, monkeypatch):
    monkeypatch.setattr(hub, "find_folder", lambda *_: biased_model)
    check(block, monkeypatch, functools.partial(tiny_models.run, page=block.page))


def test_the_blocks_are_found():
    opened = sum(page.read_text("utf-8").count("```sh\n") for page in PAGES)
    assert len(BLOCKS) >= opened > 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("jaxfair evaluate a/b --out x", "no such command"),
        ("jaxfair eval a/b --otu x", "did you mean '--out'"),
        ("jaxfair train --out x \\\n  --train.step 3", "did you mean 'train.steps'"),
        ("jaxfair train --out x --train.steps many", "must be a whole number"),
        ("jaxfair train --config best --out x", "'best' is retired"),
        ("jaxfair train --method.name parity --out x", "'parity' is retired"),
        ("jaxfair train --out x --data.corpus wikitext3", "unknown corpus"),
        ("RUN=gpt2-gender\njaxfair eval a/b $RUN --out x", "'gpt2-gender' is retired"),
        ("make test && jaxfair generate --run gpt2-gender Hi", "'gpt2-gender' is retired"),
        ("jaxfair eval coached:a/b --out x", "no kind of subject"),
        ("jaxfair eval a/b --metrics balanse --out x", "did you mean 'balance'"),
        ("jaxfair eval a/b --metrics mine:absent --out x", "cannot load the metric"),
        ("jaxfair eval a/b --bold.prompts bolt --out x", "unknown set of prompts"),
        ("srun -n 2 jaxfair sweep --config table9 --out x", "unknown config"),
        ("jaxfair inspect a.txt --data.lexicon religon", "religion"),
        ("python benchmarks/absent.py", "no such script"),
        ("python benchmarks/speed.py --jsno", "^2$"),
        ("pip install '.[troch]'", "no such extra"),
        ("make tests", "no such target"),
        ("frobnicate --all", "nothing checks"),
        ("cd runs  # and no more", "nothing checks this block"),
    ],
)
def test_a_wrong_block_fails(line, message, tmp_path, monkeypatch):
    (tmp_path / "page.md").write_text(f"Run:\n\n```sh\n{line}\n```\n")
    (block,) = blocks(tmp_path / "page.md")
    with pytest.raises((AssertionError, UserError, SystemExit), match=message):
        check(block, monkeypatch)


def test_a_block_with_another_label_is_still_found(tmp_path):
    (tmp_path / "page.md").write_text("- Run:\n\n  ```\n  jaxfair train --out x\n  ```\n")
    assert [block.is_shell for block in blocks(tmp_path / "page.md")] == [True]
