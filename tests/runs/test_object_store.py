"""A run at a gs:// path, against a store in memory. No bucket is reached, by us or by Orbax."""

import json

import orbax.checkpoint.experimental.v1 as orbax
import pytest
import safetensors.numpy
from etils.epath import backend
from fsspec.implementations.memory import MemoryFileSystem

import jaxfair


class Bucket(MemoryFileSystem):
    """Whole objects under keys: it has no empty folders, and cannot append."""

    cachable = False

    def __init__(self):
        super().__init__()
        self.store, self.pseudo_dirs = {}, [""]

    @classmethod
    def _strip_protocol(cls, path):
        return super()._strip_protocol(str(path).removeprefix("gs://"))

    def mkdir(self, path, **options):
        pass

    def _open(self, path, mode="rb", **options):
        assert mode in ("rb", "wb")
        return super()._open(path, mode, **options)


@pytest.fixture
def bucket(monkeypatch):
    def save(path, arrays):
        (path / "arrays").write_bytes(safetensors.numpy.save(arrays))

    store = Bucket()
    monkeypatch.setenv("EPATH_USE_TF", "false")
    monkeypatch.setattr(backend.fsspec_backend, "fs", lambda path: store)
    monkeypatch.setattr(orbax, "save", save)
    monkeypatch.setattr(
        orbax, "load", lambda p: safetensors.numpy.load((p / "arrays").read_bytes())
    )
    return store


def test_a_run_trains_resumes_and_is_scored_in_a_bucket(bucket, tiny_config, tiny_run):
    run, changes = "gs://stand-in.invalid/run", {"train.keep_checkpoints": 1}
    jaxfair.train(tiny_config, run, overrides={**changes, "train.steps": 8})
    assert str(jaxfair.train(tiny_config, run, overrides=changes)) == run
    names = "checkpoints/12/arrays", "config.yaml", "head.safetensors", "log.jsonl", "run.json"
    assert sorted(bucket.store) == [f"/stand-in.invalid/run/{name}" for name in names]
    for name in "head.safetensors", "log.jsonl":
        assert bucket.cat(f"{run}/{name}") == (tiny_run / name).read_bytes()

    content = jaxfair.evaluate(run, f"{run}/eval", overrides={"devices.count": 1})
    assert json.loads(bucket.cat(f"{run}/eval/metrics.json")) == content
