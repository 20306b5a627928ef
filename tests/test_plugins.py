import functools
import json
import math
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pytest

from jaxfair import Config, UserError, load_config, plugins
from jaxfair.config.files import choice_name, configure, to_dict
from jaxfair.losses import Estimator
from jaxfair.methods.baselines.cda import CDA

MODULE = """
from __future__ import annotations
import dataclasses
from jaxfair.methods.base import Method

@dataclasses.dataclass(frozen=True)
class Mine(Method):
    examples: int = 10

class Forgetful(Method):
    examples: int = 10

def sharp(log_ratios, *, labels, temperature: float = 1.0, model: Absent = 2): ...
"""


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MODULE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(plugins, "_KNOWN", {})
    monkeypatch.setattr(plugins, "_PASSED", set())
    yield
    sys.modules.pop("mine", None)


@dataclass(frozen=True)
class Own(CDA):
    x: int = 0
    limit: float = math.inf
    where: Path | None = None
    estimator: Estimator = Estimator(weights="uniform")
    extra: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Length:
    threshold: int = 1
    words: tuple[str, ...] = ()


def length(model, threshold: int = 1, scale=0.5, words=("a",), method: Literal["a", "b"] = "a"):
    return threshold, scale, words, method


def stored(config):
    return load_config(json.loads(json.dumps(to_dict(config))))


def test_a_method_is_named_and_its_fields_are_checked(module):
    config = load_config("paper", {"method.name": "mine:Mine", "method.examples": "100"})
    assert to_dict(config)["method"] == {"name": "mine:Mine", "examples": 100}
    assert stored(config) == config
    assert load_config(config, {"method.name": type(config.method)}) == config


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"method": "mine:Mine", "method.examples": "x"}, "method.examples must be a whole number"),
        ({"method": "mine:Mine", "method.example": 1}, "did you mean 'method.examples'"),
        ({"method": "mine:Forgetful"}, "put @dataclass"),
        ({"method": "mine:sharp"}, "is not a Method"),
        ({"method": Length()}, "is not a Method"),
        ({"method": "mine:Absent"}, "cannot load the method"),
        ({"method.estimator.settings.power": 1}, "unknown setting 'power'"),
        (
            {"method.estimator": {"weights": "mine:sharp", "settings": {"temperature": "hot"}}},
            "method.estimator.settings.temperature must be a number",
        ),
        ({"metrics": "mine:bold"}, "needs the name 'bold'"),
        ({"metrics": "a:f,b:f"}, "needs the name 'f'"),
        ({"metrics": [Length(1), Length(2)]}, "needs the name 'Length'"),
        ({"metrics": [3]}, "metrics must be names"),
        ({"metrics": "a:length", "lenght.x": 1}, "did you mean 'length.x'"),
        ({"metrics": "a:length", "length": 1}, "length is a section"),
        ({"metrics": [functools.partial(length, scale=object())]}, "cannot be stored"),
    ],
)
def test_a_mistake_is_named(module, overrides, message):
    with pytest.raises(UserError, match=message):
        load_config(None, overrides)


def test_a_method_is_passed_as_a_class_or_an_instance():
    config = Config(method=Own(x=1))
    assert choice_name(config.method) == plugins.name_of(Own) != CDA.name
    assert choice_name(CDA()) == "cda"
    assert stored(config) == config == load_config({"method": Own(x=1)})
    assert load_config(None, {"method.name": Own, "method.x": "1"}) == config
    assert load_config({"method": Own(x=2)}, {"method.x": 1}) == config
    with pytest.raises(UserError, match="must be an instance of a Method"):
        Config(method=Own)


def test_an_own_section_keeps_its_defaults_and_its_free_settings():
    fields = {"estimator.cap": 2, "extra.a.b": [1], "where": "data"}
    config = load_config({"method": Own}, {f"method.{name}": x for name, x in fields.items()})
    estimator = Estimator(weights="uniform", cap=2)
    assert config.method == Own(estimator=estimator, extra={"a": {"b": [1]}}, where=Path("data"))
    plain = load_config({"method": Own})
    assert len({config, stored(config), plain, stored(plain)}) == 2


def test_a_metrics_section_is_kept_without_importing_it():
    source = {"metrics": ["bold", "absent:my_metric"], "my_metric": {"threshold": 1, "method": "a"}}
    config = load_config(source, {"my_metric.threshold": "3", "my_metric.method": "b"})
    assert config.metrics == ("bold", "absent:my_metric")
    assert config.metric_settings == {"my_metric": {"threshold": "3", "method": "b"}}
    assert {stored(config)} == {config}
    assert load_config(source, {"metrics": "bold"}).metrics == ("bold",)


def test_a_metric_is_passed_as_an_object():
    given = (functools.partial(length, scale=np.float32(2)), Length(words=("a", "b")), lambda m: 0)
    config = load_config(None, {"metrics": given, "Length.threshold": "3"})
    function, cls, anonymous = (plugins.resolve(name, "metric") for name in config.metrics)
    assert configure(function, config.metric_settings["length"])(None) == (1, 2, ("a",), "a")
    assert configure(cls, config.metric_settings["Length"]) == Length(3, ("a", "b"))
    assert anonymous is given[2]
    assert Config(metrics=given) == load_config({"metrics": given}) == stored(Config(metrics=given))


def test_a_functions_settings_follow_its_annotations_or_its_defaults():
    values = {"threshold": "03", "scale": "2", "words": "1.10,b", "method": "b"}
    assert configure(length, values, "length.")(None) == (3, 2.0, ("1.10", "b"), "b")
    with pytest.raises(UserError, match=r"length\.scale must be a number, not 'x'"):
        configure(length, {"scale": "x"}, "length.")
    with pytest.raises(UserError, match=r"unknown config field 'length\.model'"):
        configure(length, {"model": 1}, "length.")


def test_an_estimators_settings_are_converted_for_its_function(module):
    fields = {"weights": "mine:sharp", "settings.temperature": "2", "settings.model": "3"}
    config = load_config(None, {f"method.estimator.{name}": x for name, x in fields.items()})
    expected = Estimator(weights="mine:sharp", settings={"temperature": 2.0, "model": 3})
    assert config.method.estimator == expected
    assert {stored(config)} == {config}
    assert plugins.is_allowed("mine:sharp", ())


def test_an_estimators_function_is_passed_itself():
    def local(log_ratios, power=1.0): ...

    config = load_config(None, {"method.estimator": Estimator(local, settings={"power": 2.0})})
    assert stored(config) == config
    assert stored(config).method.estimator.weights is local
    fields = {"method.estimator.weights": local, "method.estimator.settings.power": "2"}
    assert load_config(None, fields) == config


def test_a_setting_may_be_of_any_type_that_pydantic_knows():
    class Metric:
        def __init__(
            self,
            reduce=np.mean,
            ids: list[int] | None = None,
            level: Literal[1, 2] = 1,
            inner: Length | None = None,
            table: np.ndarray | None = None,
            anything=None,
        ):
            self.given = reduce, ids, level, inner, table.shape, anything

    values = {"reduce": to_dict(np.max), "ids": "1,2", "level": "2", "inner": {"threshold": "3"}}
    values |= {"table": np.zeros((2, 2)), "anything": "007"}
    assert configure(Metric, values).given == (np.max, [1, 2], 2, Length(3), (2, 2), "007")
    with pytest.raises(UserError, match="level must be one of 1, 2, not '3'"):
        configure(Metric, {"level": "3"})
