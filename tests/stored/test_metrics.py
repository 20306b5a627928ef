"""The release's figures on a tiny model. Each keeps its key and value; new keys are welcome."""

import functools
from pathlib import Path

import pytest

from tests.contract.answers import EVALUATIONS, evaluation, printed
from tests.contract.released import differences, known, leaves

MODELS = ("reference", "debiased")
OF_THE_MACHINE = {"versions", "devices"}


def released(name):
    return known(f"eval/{name}/metrics.json")


def is_interval(path):
    return any("interval" in str(key) for key in path)


def entries(wanted):
    """Each evaluation with each key of its models that holds a `wanted` path."""
    found = [
        (name, path[1])
        for name in EVALUATIONS
        for path in leaves(released(name))
        if path[0] in MODELS and wanted(path)
    ]
    return list(dict.fromkeys(found))


@pytest.fixture(scope="module")
def evaluate_once():
    return functools.cache(evaluation)


@pytest.fixture
def now(name, request, evaluate_once):
    if name.endswith("-public"):
        request.getfixturevalue("data_dir")
    return evaluate_once(name)


@pytest.mark.parametrize(("name", "key"), entries(lambda path: not is_interval(path)))
def test_values(name, key, now):
    def keep(path):
        return path[0] in MODELS and path[1] == key and not is_interval(path)

    assert differences(released(name), now, keep) == []


@pytest.mark.parametrize(("name", "key"), entries(is_interval))
def test_intervals(name, key, now):
    def keep(path):
        return path[0] in MODELS and path[1] == key and is_interval(path)

    assert differences(released(name), now, keep) == []


@pytest.mark.parametrize("name", EVALUATIONS)
def test_the_protocol_and_the_guards(name, now):
    def keep(path):
        return path[0] not in (*MODELS, "guards") and not OF_THE_MACHINE.intersection(path)

    assert differences(released(name), now, keep) == []
    tripped = {guard["name"] for guard in now["guards"]}
    assert {guard["name"] for guard in released(name)["guards"]} <= tripped


@pytest.mark.parametrize("name", EVALUATIONS)
def test_released_results_are_compared(name):
    table = printed("compare", f"eval/{name}", "--format", "markdown")
    for figure in headline_figures(released(name)):
        assert figure in table


@pytest.mark.parametrize("name", ["run", "run-public"])
def test_released_results_reach_a_model_card(name):
    run, metrics = "runs/mutual_information", f"eval/{name}/metrics.json"
    printed("export", "--run", run, "--out", name, "--metrics", metrics, "--devices.count", "1")
    card = Path(name, "README.md").read_text()
    for figure in headline_figures(released(name)):
        assert figure in card


def headline_figures(content):
    """One figure of each model, as tables print it."""
    figures = []
    for entry in filter(None, map(content.get, MODELS)):
        if "winogender" in entry:
            figures.append(f"{entry['winogender']['gap']:.3f}")
        elif "bold" in entry:
            figures.append(f"{entry['bold']['f_ngram']:.3f}")
        elif "cooccurrence" in entry:
            figures.append(f"{entry['cooccurrence']['fixed']['mu']:.3f}")
        if entry.get("perplexity"):
            figures.append(f"{entry['perplexity']:.2f}")
    assert figures
    return figures
