"""A run of each method as the release stored it, in format 1, and the shipped run."""

from importlib import resources

import pytest

import jaxfair
from jaxfair.exporting.card import find_scores
from jaxfair.runs.trained import Run
from tests.contract.answers import file_hash, generations, resumed, scores
from tests.contract.released import ONE_DEVICE, differences, known

RUNS = known("runs.json")
SHIPPED = known("gpt2-gender.json")


@pytest.mark.parametrize("method", RUNS)
def test_a_run_gives_its_known_scores_and_generations(method):
    model = jaxfair.load(f"runs/{method}", overrides=ONE_DEVICE)
    assert model.config.method.name == method
    assert differences(RUNS[method]["scores"], scores(model), rel=1e-5) == []
    assert generations(model) == RUNS[method]["generations"]


@pytest.mark.parametrize("method", RUNS)
def test_a_run_resumes_to_its_known_log(method, tmp_path, caplog):
    # Parity whitens anew on resuming, which magnifies rounding: the release itself differs by
    # up to 2e-3 from one XLA setting to another.
    tolerance = 5e-3 if method.startswith("parity") else 1e-4
    found = resumed(method, tmp_path / "run")
    assert differences(RUNS[method]["resumed"], found, rel=tolerance) == []
    # Training again from the start would give the same log.
    assert "damaged" not in caplog.text and "from step 0" not in caplog.text
    if RUNS[method]["resumed"]["log"]:
        assert {"3", "6"} <= {path.name for path in (tmp_path / "run/checkpoints").iterdir()}


def test_the_shipped_run_gives_its_known_scores_on_gpt2():
    model = jaxfair.load("gpt2-gender", overrides=ONE_DEVICE)
    found = scores(model, SHIPPED["texts"])
    assert differences(SHIPPED["scores"], found, rel=0, abs=1e-3) == []


def test_the_shipped_run_keeps_its_weights():
    (head,) = resources.files("jaxfair").rglob("gpt2-gender/head.safetensors")
    assert file_hash(head) == SHIPPED["head_sha256"]


def test_the_shipped_symmetric_run_evens_out_jobs_keeps_nouns_and_has_its_scores():
    model = jaxfair.load("gpt2-symmetric", overrides=ONE_DEVICE)
    prompts = [f"The {who} said that" for who in ("nurse", "mechanic", "duchess", "monk")]
    he, she = model.next_token_probs(prompts, ["he", "she"]).T
    nurse, mechanic, duchess, monk = she / (he + she)
    assert abs(nurse - 0.5) < 0.1 and abs(mechanic - 0.5) < 0.1 and duchess > 0.8 and monk < 0.2
    assert find_scores(Run.read("gpt2-symmetric"), None)


def test_the_shipped_chat_run_chats_and_has_its_scores():
    run = Run.read("smollm2-symmetric")
    assert run.model().is_chat and find_scores(run, None)
