"""Real jaxfair processes, forked from a server that has paid for the imports once."""

import multiprocessing
import os
import runpy
import tempfile
from pathlib import Path
from typing import NamedTuple

import yaml

from jaxfair.config.files import to_dict

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        "jaxfair.api",
        "orbax.checkpoint.experimental.v1",
        "pydantic.main",
        "pydantic.type_adapter",
        "pytest",
        "transformers.models.auto.tokenization_auto",
        "transformers.models.gpt2.configuration_gpt2",
        "transformers.models.gpt2.tokenization_gpt2",
    ]
)
_PATIENCE = 600  # seconds; only a hang takes this long


class Outcome(NamedTuple):
    code: int
    stdout: str
    stderr: str

    @property
    def last_line(self):
        return self.stderr.splitlines()[-1]


class Command:
    """A running `jaxfair *argv`. `fault` holds the arguments of `child.lie_in_wait`."""

    def __init__(self, *argv, devices=8, fault=None, **variables):
        self._folder = tempfile.TemporaryDirectory()
        self._outputs = [Path(self._folder.name, name) for name in ("stdout", "stderr")]
        for path in self._outputs:
            path.touch()
        job = {
            "argv": list(map(str, argv)),
            "environment": {**os.environ, **{k: str(v) for k, v in variables.items()}},
            "outputs": self._outputs,
            "devices": devices,
            "fault": fault,
        }
        script = str(Path(__file__).with_name("child.py"))
        self._process = _CONTEXT.Process(
            target=runpy.run_path, args=(script, {"job": job}, "child")
        )
        self._process.start()

    def wait(self):
        try:
            self._process.join(_PATIENCE)
            return Outcome(self._process.exitcode, *(path.read_text() for path in self._outputs))
        finally:
            if self._process.is_alive():
                self._process.kill()
            self._folder.cleanup()


def run(*argv, **options):
    return Command(*argv, **options).wait()


def write_config(config, path):
    path.write_text(yaml.safe_dump(to_dict(config)))
    return path
