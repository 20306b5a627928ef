import os
import shlex
import subprocess
import sys

import pytest

import jaxfair
from jaxfair.cli.help import GUIDES, OVERVIEW
from jaxfair.cli.main import COMMANDS, main
from jaxfair.cli.process import stopping_on_signals
from jaxfair.config.files import SHIPPED
from jaxfair.metrics.catalogue import METRICS
from tests.manual import resolving
from tests.manual.blocks import ROOT


def help_of(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    return capsys.readouterr().out


def test_help_lists_every_metric_and_shipped_config(capsys):
    listed = help_of("eval", capsys).partition("\nmetrics:\n")[2].partition("\n\n")[0]
    assert listed.replace(",", "").split() == list(METRICS)
    for command, folder in [("train", ""), ("sweep", "sweeps"), ("variance", "studies")]:
        text = help_of(command, capsys)
        assert all(f"\n  {path.stem} " in text for path in (SHIPPED / folder).glob("*.yaml"))


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_and_flags_of_the_help_are_accepted(command, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guide, text = GUIDES[command], help_of(command, capsys)
    lines = [*guide.examples, *(f"{min(guide.examples, key=len)} {flag}" for flag in guide.flags)]
    lines += [
        line.partition(command)[2] for line in OVERVIEW.splitlines() if f"r {command}" in line
    ]
    assert all(part in text for part in (*guide.examples, *guide.flags))
    for line in lines:
        resolving.jaxfair([command, *shlex.split(line)], ROOT / "README.md")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("--verison", "--version"),
        ("train --otu run", "--out"),
        ("train --out run --confg paper", "--config"),
        ("train --out run --sede 1", "seed"),
        ("train --out run --learning-rate 1", "train.learning_rate"),
        ("train --out run --trian.steps=1", "train.steps"),
        ("sweep --config figure1 --out run --lst", "--list"),
        ("inspect a.txt --jsno", "--json"),
        ("inspect a.txt --lexicon religion", "--data.lexicon"),
        ("compare a --fromat=csv", "--format"),
    ],
)
def test_an_unknown_flag_gets_the_nearest_name(line, meant, capsys):
    assert main(line.split()) == 2
    assert capsys.readouterr().err.endswith(f"; did you mean '{meant}'?\n")


@pytest.mark.parametrize("line", ["train --help", "inspect embedded-heldout --json"])
def test_a_closed_pipe_ends_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "jaxfair", *line.split()]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True, env=buffered)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


def test_late_transfers_stay_quiet_after_the_command(monkeypatch, capsys):
    class Late:
        def __init__(self, message):
            self.message = message

        def __del__(self):
            raise RuntimeError(self.message)

    monkeypatch.setattr(sys, "unraisablehook", sys.__unraisablehook__)
    with stopping_on_signals():
        pass
    Late("Event loop is closed")
    assert not capsys.readouterr().err
    Late("another")
    assert "another" in capsys.readouterr().err


def test_dir_shows_the_public_names():
    assert set(dir(jaxfair)) == {*jaxfair.__all__, "losses", "steering"}
