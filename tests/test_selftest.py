import dataclasses

import pytest

from jaxfair.cli.main import main
from jaxfair.lm.devices.mesh import DevicesConfig
from jaxfair.selftest import checks, models, record


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With so few words that the output head is compiled for one number of tokens, and not all."""
    shape = models.SHAPES["small-gpt2"] | {"n_layer": 1, "vocab_size": 512}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(models, "_VOCABULARY", 512)
        return models.write_model(tmp_path_factory.mktemp("random") / "m", shape)


@pytest.mark.parametrize("is_rounded", [False, True])
def test_float32_passes_and_a_device_that_rounds_fails(folder, monkeypatch, is_rounded):
    def load_model(config, mesh, dtype=None):
        if is_rounded and dtype is None:
            config = dataclasses.replace(config, precision="bfloat16")
        return real(config, mesh, dtype)

    real = checks.load_model
    monkeypatch.setattr(checks, "load_model", load_model)
    monkeypatch.setattr(checks, "TOLERANCES", {"highest": checks.TOLERANCES["highest"]})
    found = list(checks.against_float64(folder, DevicesConfig(count=1)))
    assert [check.passed for check in found] == [not is_rounded] * 3


def test_a_part_that_raises_is_recorded_and_the_rest_still_run(tmp_path, monkeypatch):
    def broken():
        raise RuntimeError("out of memory\nand a long story")

    parts = [("first", broken), ("second", lambda: [checks.Check("fine", 0.0, 1.0)])]
    monkeypatch.setattr(record, "_parts", lambda *settings: parts)
    monkeypatch.setenv("JAXFAIR_CACHE_DIR", str(tmp_path))
    assert main(["selftest", "--out", str(tmp_path / "record.md")]) == 1
    text = (tmp_path / "record.md").read_text()
    assert "FAILED on 8 × cpu" in text and "fine" in text
    assert "Error in first: RuntimeError: out of memory\n" in text and "story" not in text
