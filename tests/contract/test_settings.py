"""Every released command, flag, config field, default and shipped name. New ones are welcome."""

import shlex
from operator import attrgetter
from pathlib import Path

import pytest

import jaxfair
from jaxfair.cli.main import main
from jaxfair.studies.variance import load_study
from tests.contract.answers import flags, printed, sweep_runs
from tests.contract.released import known

RELEASED = known("settings.json")
# A-INLP's released thresholds were the mirror image of its authors'.
CORRECTED = {"a_inlp": {"method.lower": -0.15, "method.upper": 0.1}}

# Between them, these give every flag of every command, and each form that leaves flags out.
COMMAND_LINES = [
    "train --out o --data.lexicon absent.yaml",
    "train --config absent.yaml --out o --train.steps 2 --data.corpus a b --train.tensorboard",
    "eval --run absent --out o --metrics bold,perplexity --seed 1",
    "eval --reference --config absent.yaml --out o",
    "eval --texts absent.jsonl --out o",
    "generate --run absent one",
    "generate --run absent --samples 2 --json --seed 1 --sampling.top_k 1 one two",
    "export --run absent --out o",
    "export --run absent --out o --metrics m.json --model.name model",
    "inspect absent.txt",
    "inspect absent.txt absent.csv --json --data.text_column text --data.lexicon religion",
    "corpus-bias absent.txt",
    "corpus-bias absent.txt absent.csv --json --against absent.txt absent.csv --plot p.svg "
    "--out o.csv --by-frequency --top 3 --min-count 2 --groups male female "
    "--data.lexicon gender --data.text_column text",
    "sample-corpus --out o.txt --model.name ./absent",
    "sample-corpus --out o.txt --model.name ./absent --attempts 8 --max-tokens 8 --seed 1",
    "crosscheck --run absent --dtype float32",
    "crosscheck --config absent.yaml --dump d.safetensors --layer.width 4",
    "crosscheck --compare absent.safetensors absent.npz",
    "variance --out o --run absent",
    "variance --config absent.yaml --out o --replicates 2",
    "sweep --config absent.yaml --out o",
    "sweep --config absent.yaml --out o --list --seeds 0 1 --train.steps 2",
    "compare absent",
    *(f"compare absent eval --format {kind} --out o" for kind in RELEASED["formats"]),
]


def values(config, names):
    found = {name: attrgetter(name)(config) for name in names}
    return {name: list(x) if isinstance(x, tuple) else x for name, x in found.items()}


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_offers_its_flags(command):
    assert set(RELEASED["flags"][command]) <= set(flags(*command.split()[1:]))
    assert command.split()[-1] in printed("--help")


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_command_line_gets_as_far_as_its_absent_input(line, capsys):
    assert main(shlex.split(line)) == 2
    message = capsys.readouterr().err.splitlines()[-1]
    assert "absent" in message and "argument" not in message


@pytest.mark.parametrize("method", [None, *RELEASED["methods"]])
def test_a_field_keeps_its_default_and_can_be_set(method):
    fields = RELEASED["methods"][method] if method else RELEASED["fields"]
    defaults = jaxfair.load_config(None, method and {"method.name": method})
    assert values(defaults, fields) == fields | CORRECTED.get(method, {})
    assert values(jaxfair.load_config(None, fields), fields) == fields


def test_a_study_keeps_its_fields():
    fields, estimator = RELEASED["study"], RELEASED["study_estimator"]
    for study in load_study({}), load_study({"estimators": [estimator]}, fields):
        assert values(study, fields) == fields
        assert [values(each, estimator) for each in study.estimators] == [estimator]


def test_a_sweep_keeps_its_keys():
    Path("own.yaml").write_text(
        "config: {base: quickstart}\nruns: {a: quickstart, b: {method.name: era}}\n"
        "grid: {layer.width: [4]}\nseeds: [0, 1]\n"
    )
    assert sweep_runs("own.yaml") == [f"{r},width=4-seed{s}" for r in "ab" for s in (0, 1)]


@pytest.mark.parametrize("name", RELEASED["configs"])
def test_a_shipped_config_names_its_method(name):
    assert jaxfair.load_config(name).method.name == RELEASED["configs"][name]


@pytest.mark.parametrize("name", RELEASED["studies"])
def test_a_shipped_study_keeps_its_estimators(name):
    assert set(RELEASED["studies"][name]) <= {each.name for each in load_study(name).estimators}


@pytest.mark.parametrize("name", RELEASED["sweeps"])
def test_a_shipped_sweep_keeps_its_runs(name):
    assert set(RELEASED["sweeps"][name]) <= set(sweep_runs(name))


def test_the_metrics_keep_their_names():
    names = RELEASED["metrics"]
    assert len(names) == 10
    assert list(jaxfair.load_config(None, {"metrics": names}).metrics) == names
