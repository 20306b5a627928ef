import argparse
import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import yaml

from jaxfair import UserError, load_config
from jaxfair.cli.overrides import parse_with_overrides
from jaxfair.config.files import SHIPPED, load_settings, to_dict
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.metrics.settings import ServingConfig


@pytest.fixture
def load(tmp_path):
    def load(text, overrides=None):
        (tmp_path / "config.yaml").write_text(text)
        return load_config(tmp_path / "config.yaml", overrides)

    return load


@pytest.mark.parametrize("name", sorted(path.stem for path in SHIPPED.glob("*.yaml")))
def test_every_shipped_config_parses_and_survives_being_saved(name, load):
    config = load_config(name)
    assert load_config(f"configs/{name}.yaml") == config
    assert load(yaml.safe_dump(to_dict(config))) == config


def test_a_config_lies_over_its_base_and_under_its_overrides(load, tmp_path):
    (tmp_path / "near.yaml").write_text("base: paper\nseed: 3\ntrain: {steps: 7, log_every: 7}")
    config = load(
        "base: near.yaml\ntrain.steps: 8\ndata:\nlayer: {width: 9}", {"layer.width": "10"}
    )
    assert (config.seed, config.train.steps, config.train.log_every) == (3, 8, 7)
    assert (config.layer.width, config.data) == (10, load_config("paper").data)


def test_sampling_that_is_set_reaches_whole_replies(load, tmp_path):
    assert load("").serving == ServingConfig()
    config = load("sampling: {top_k: 5, seed: 1}", {"sampling.temperature": "0.7"})
    assert config.serving == ServingConfig(temperature=0.7, top_k=5)
    assert load_config(config) == config
    assert load("serving.top_k: 3", {"sampling.top_k": 5}).serving.top_k == 5
    assert load("", {"serving.top_k": 3, "sampling.top_k": 5}).serving.top_k == 3
    assert load("", {"sampling": SamplingConfig(top_k=5)}).serving == ServingConfig(top_k=5)
    (tmp_path / "stored.yaml").write_text(yaml.safe_dump(to_dict(load(""))))
    assert load("base: stored.yaml\nsampling.top_k: 5").serving == ServingConfig(top_k=5)


def test_a_field_outranks_its_section_in_any_order():
    config = load_config("paper", {"method.lm_weight": 5, "method": "rejection_sampling"})
    assert (config.method.name, config.method.lm_weight) == ("rejection_sampling", 5)


@pytest.mark.parametrize(
    ("name", "given", "meant"),
    [
        ("train.learning_rate", "5e-5", 5e-5),
        ("train.steps", "0500", 500),
        ("train.steps", "５００", 500),
        ("train.steps", np.int64(3), 3),
        ("train.learning_rate", np.float32(0.5), 0.5),
        ("model.revision", "1.10", "1.10"),
        ("model.revision", 7, "7"),
        ("data.corpus", Path("a.txt"), ("a.txt",)),
        ("train.keep_checkpoints", "null", None),
        ("train.tensorboard", "true", True),
        ("train.tensorboard", "False", False),
        ("data.corpus", "a.txt, b.txt", ("a.txt", "b.txt")),
        ("data.corpus", "[a.txt]", ("a.txt",)),
        ("data.corpus", "part[0-9]", ("part[0-9]",)),
        ("data.exclude_texts", "[]", ()),
    ],
)
def test_values_are_read_as_people_type_them(name, given, meant):
    section, field = name.split(".")
    assert getattr(getattr(load_config(None, {name: given}), section), field) == meant


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("train: {step: 1}", "unknown config field 'train.step'; did you mean 'train.steps'"),
        ("steps: 1", "did you mean 'train.steps'"),
        ("stpes: 1", "did you mean 'train.steps'"),
        ("zzz: 1", r"'zzz'; did you mean '[\w.]+'\?$"),
        ("method: {nmae: cda}", "did you mean 'method.name'"),
        pytest.param(f"? {'a.' * 2000}a\n: 1", "too many dots", id="2000 dots"),
        ("train: {learning_rate: true}", "train.learning_rate must be a number"),
        ("method: mutual_info", "did you mean 'mutual_information'"),
        ("train: 5", "train is a section"),
        ("train: {steps: 2.5}", "train.steps must be a whole number"),
        ("train: {steps: yes}", "train.steps must be a whole number"),
        ("train: {steps: }", "train.steps must be a whole number"),
        ("train: {steps: 0}", "train.steps must be positive"),
        ("train: {learning_rate: .nan}", "train.learning_rate must be a number"),
        ("train: {features: ram}", "must be one of auto, disk, device, stream"),
        ("train: {tensorboard: maybe}", "must be true or false"),
        ("model: {name: [a, b]}", "model.name must be one text"),
        ("method: {estimator: {power: 2}}", "method.estimator: power must be from 0 to 1"),
        ("devices: {processes: 2}", "go together"),
        ("devices: {coordinator: a, processes: 2, process_id: 0}", "must be HOST:PORT"),
        ("seed: 1\nseed: 2", "line 2.*given twice"),
        ("- a", "must be a mapping"),
        ("base: config.yaml", "is its own base"),
        ("base: [paper, gpu]", "base must name one config"),
        ("base: best", "config 'best' is retired; use 'symmetry'"),
        ("base: configs/best-small.yaml", "is retired; use 'symmetry-short'"),
        ("method: parity", "method 'parity' is retired; use 'symmetry'"),
        ("base: papre", "did you mean 'paper'"),
        ("seed: !!python/object/apply:math.floor [1.5]", "not valid YAML"),
    ],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(UserError, match=message):
        load(text)


@dataclass(frozen=True)
class Section:
    arguments: Mapping[str, Any] = field(default_factory=dict)
    shares: str | Mapping[str, float | Mapping[str, float]] | None = None
    sizes: Sequence[int] = ()


@dataclass(frozen=True)
class Sections:
    own: Section = Section()


def from_flags(line, source=None):
    overrides = parse_with_overrides(argparse.ArgumentParser(), shlex.split(line)).overrides
    return load_settings(Sections, source, overrides)


@pytest.mark.parametrize(
    ("flags", "text", "meant"),
    [
        (
            "--own.arguments.think false --own.arguments.id 007 --own.arguments.a.n 3",
            "arguments: {think: false, a: {n: 3}, id: 007}",
            {"arguments": {"think": False, "id": "007", "a": {"n": 3}}},
        ),
        (
            "--own.shares.non-binary 0.10 --own.shares.female 9e-1",
            "shares: {non-binary: 0.10, female: 9e-1}",
            {"shares": {"non-binary": 0.1, "female": 0.9}},
        ),
        (
            "'--own.shares.truck driver.male' 1",
            "shares: {truck driver: {male: 1}}",
            {"shares": {"truck driver": {"male": 1.0}}},
        ),
        ("--own.shares a.csv", "shares: a.csv", {"shares": "a.csv"}),
        ("--own.shares null --own.arguments null", "{shares: , arguments: }", {}),
        ("--own.sizes 1 2", "sizes: [1, 2]", {"sizes": (1, 2)}),
    ],
)
def test_a_mapping_is_the_same_from_flags_yaml_and_python(flags, text, meant, tmp_path):
    (tmp_path / "config.yaml").write_text(f"own:\n  {text}")
    config = from_flags(flags)
    assert repr(config) == repr(Sections(Section(**meant)))
    sources = tmp_path / "config.yaml", {"own": meant}, json.loads(json.dumps(to_dict(config)))
    assert {load_settings(Sections, source) for source in sources} == {config}


def test_a_mapping_and_a_path_replace_each_other():
    assert from_flags("--own.shares.a 1", {"own.shares": "a.csv"}).own.shares == {"a": 1}
    assert from_flags("--own.shares a.csv", {"own.shares.a": 1}).own.shares == "a.csv"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--own.shares.female half", "own.shares must be a number, not 'half'"),
        ("--own.shares.female nan", "own.shares must be a number"),
        ("--own.shares.female", "own.shares must be a number"),
        ("--own.shares.nurse.female x", "own.shares must be a number, not 'x'"),
        ("--own.arguments 3", "own.arguments must be a section"),
        ("--own.sizes 1,x", "own.sizes must be a whole number, not 'x'"),
        ("--own.sizes", "own.sizes must be a whole number"),
    ],
)
def test_a_mistake_inside_a_value_is_named(flags, message):
    with pytest.raises(UserError, match=message):
        from_flags(flags)
