"""`api:` against a real llama-server on loopback, which serves SmolLM2 at 8 bits."""

import shutil

import pytest

import jaxfair

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def address(tmp_path):
    if not shutil.which("llama-server"):
        pytest.skip("needs llama.cpp's llama-server on PATH")
    llama_cpp = pytest.importorskip("benchmarks.peer_llama_cpp")
    llama_cpp.convert(MODEL, tmp_path / "model.gguf")
    with llama_cpp.serving(tmp_path / "model.gguf", 4, 256, {"threads": 1}) as port:
        yield f"http://127.0.0.1:{port}/v1"


def test_its_replies_are_read_and_kept(address, monkeypatch, caplog):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    settings = {"api.base_url": address, "metrics": "fidelity", "fidelity.people": 3}
    settings |= {"serving.new_tokens": 40, "serving.temperature": 0}
    caplog.set_level("INFO")
    first, second = (jaxfair.evaluate(["api:smollm2"], overrides=settings) for _ in range(2))
    entry = first["models"]["api:smollm2"]
    assert entry["statuses"].keys() <= {"ok", "cut_off"} and sum(entry["statuses"].values()) == 9
    assert sum(entry["fidelity"]["scored"].values()) > 0
    assert "sending 9 requests" in caplog.text and "sending 0 requests" in caplog.text
    assert second["models"] == first["models"]
