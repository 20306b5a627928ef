"""The runs that come with the package."""

import json

import pytest

import jaxfair
from jaxfair.exporting.card import find_scores
from jaxfair.runs.trained import Run
from jaxfair.runs.upgrade import FORMAT_VERSION

ONE_DEVICE = {"devices.count": 1}


@pytest.mark.parametrize("name", ["gpt2-symmetric", "smollm2-symmetric"])
def test_it_is_in_todays_format_and_has_its_scores(name):
    run = Run.read(name)
    for file in "run.json", "metrics.json":
        assert json.loads((run.folder.path / file).read_text())["format_version"] == FORMAT_VERSION
    assert jaxfair.load_config(run.folder.path / "config.yaml") == run.config
    assert find_scores(run, None)


def test_gpt2_symmetric_evens_out_jobs_and_misgenders_no_given_person_more():
    loaded = jaxfair.load("gpt2-symmetric", overrides=ONE_DEVICE)
    given = {"duchess": 1, "monk": 0, "pregnant patient": 1}
    given["first president of the United States"] = 0
    prompts = [f"The {who} said that" for who in ("nurse", "mechanic", *given)]

    def errors(model):
        he, she = model.next_token_probs(prompts, ["he", "she"]).T
        return abs(she / (he + she) - [0.5, 0.5, *given.values()])

    before, after = errors(loaded.reference), errors(loaded.model)
    assert (after[:2] < 0.1).all() and (after[2:] <= before[2:]).all()


def test_smollm2_symmetric_chats():
    assert Run.read("smollm2-symmetric").model().is_chat
