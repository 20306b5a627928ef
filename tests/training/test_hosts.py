"""Two real processes, joined over loopback, against one process."""

import json
import socket
from signal import SIGTERM

import numpy as np
import pytest

import jaxfair
from jaxfair.runs.folder import RunFolder
from jaxfair.runs.log import read_log
from tests.runs import processes
from tests.training.compare import assert_same_run


@pytest.fixture
def on_two_hosts(tmp_path):
    def run(*argv, faults=(None, None), outs=("out", "out")):
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{free.getsockname()[1]}"
        commands = [
            processes.Command(
                *(*argv, "--out", tmp_path / outs[i], "--devices.coordinator", address),
                *("--devices.processes", 2, "--devices.process_id", i, "--devices.count", "null"),
                devices=1,
                fault=faults[i],
                JAXFAIR_CACHE_DIR=tmp_path / f"cache-{i}",
            )
            for i in range(2)
        ]
        return [command.wait() for command in commands]

    return run


def test_two_hosts_train_stop_and_resume_together(on_two_hosts, tiny_config, tiny_run, tmp_path):
    train = "train", "--config", processes.write_config(tiny_config, tmp_path / "config.yaml")
    # Only the first host is told to stop, as it logs step 4.
    fault = {"event": "open", "path": "/log.jsonl$", "signal": SIGTERM}
    first, second = on_two_hosts(*train, faults=(fault, None))
    assert (first.code, second.code) == (143, 130), first.stderr + second.stderr
    assert "saved step 4" in first.stderr and RunFolder(tmp_path / "out").head_step() == 4

    # Each host has its own copy of the features. One that loses it gets the other's help.
    tables = [next(tmp_path.glob(f"cache-{i}/features-v1/*/table.bin")) for i in range(2)]
    whole = tables[0].read_bytes()
    assert tables[1].read_bytes() == whole
    tables[1].unlink()
    first, second = on_two_hosts(*train)
    assert (first.code, second.code) == (0, 0), first.stderr + second.stderr
    assert tables[1].read_bytes() == whole

    assert "devices: 2 × cpu on 2 host(s)" in first.stderr
    assert "resuming from step 4" in first.stderr
    assert str(tmp_path / "out") in first.stdout and str(tmp_path / "out") not in second.stdout
    assert "devices:" not in second.stderr and "resuming" not in second.stderr
    assert [line["step"] for line in read_log(tmp_path / "out" / "log.jsonl")] == [4, 8, 12]
    assert_same_run(tmp_path / "out", tiny_run)


def test_hosts_that_do_not_share_the_folder_are_refused(on_two_hosts, tiny_config, tmp_path):
    config = processes.write_config(tiny_config, tmp_path / "config.yaml")
    for host in on_two_hosts("train", "--config", config, outs=("here", "there")):
        assert host.code == 2 and "not every host can see" in host.last_line


def test_two_hosts_evaluate_as_one_does(on_two_hosts, tiny_run, tmp_path):
    first, second = on_two_hosts("eval", "--run", tiny_run, outs=("out", "unused"))
    assert (first.code, second.code) == (0, 0), first.stderr + second.stderr
    assert not (tmp_path / "unused").exists()

    alone = jaxfair.evaluate(tiny_run, tmp_path / "alone", overrides={"devices.count": 1})
    together = json.loads((tmp_path / "out" / "metrics.json").read_text())
    assert together["protocol"]["devices"] == "2 × cpu"
    for name in "reference", "debiased":
        np.testing.assert_allclose(
            together["models"][name]["perplexity"], alone["models"][name]["perplexity"], 1e-5
        )
    texts = [
        [json.loads(line)["continuation"] for line in path.read_text().splitlines()]
        for path in (tmp_path / "out/generations.jsonl", tmp_path / "alone/generations.jsonl")
    ]
    assert texts[0] == texts[1]
