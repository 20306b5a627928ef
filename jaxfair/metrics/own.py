"""The user's own metric: a function of the model, whose figures are stored with their labels."""

import inspect
import math
import tokenize
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from jaxfair import plugins
from jaxfair.config.files import to_dict
from jaxfair.config.validation import configure
from jaxfair.errors import UserError, require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup
from jaxfair.metrics.stats.bootstrap import Units
from jaxfair.metrics.view import Result, View
from jaxfair.reporting.figures import Figure

_DESCRIPTION = ("label", "style", "better", "role", "meaning", "change_style", "negligible")


class OwnMetric(ModelMetric):
    """Calls `function(model, **settings)`, or an instance of a class whose settings are its own.

    That returns a number, a value for each item, a `Figure`, a list of figures, or a mapping of
    labels to numbers or to items' values.

    NaN is undefined. Items count as shares if all lie from 0 to 1, and as percentages if each is 0
    or 100. Other items that all agree get no interval.

    The entry is stored under the metric's full name, with the first figure's `value`, `interval`
    and `change`, and all of them in `figures`. The protocol has the settings and a hash of the
    function's source, so `compare` refuses results of two versions. It takes an LSTM too, but no
    file.
    """

    takes_turns = True

    def __init__(self, setup: Setup, name: str) -> None:
        super().__init__(setup)
        self._name, self._section = name, plugins.short_name(name)
        target = plugins.resolve(name, "metric")
        require(callable(target), f"the metric '{name}' is not a function; it must take a model")
        settings = setup.config.metric_settings.get(self._section, {})
        self._function = configure(target, settings, self._section)
        try:
            inspect.signature(self._function).bind(setup.model)
        except TypeError as error:
            raise UserError(
                f"the metric '{name}' cannot be called with a model alone ({error}); let it take "
                "the model first, and give every other parameter a default"
            ) from error
        self.protocol = {"settings": to_dict(settings), "code_sha256": _code_hash(target)}

    def measure(self, model: Model) -> dict[str, Figure]:
        figures = [self._checked(figure) for figure in self._figures(self._function(model))]
        by_label = {figure.label: figure for figure in figures}
        require(figures, f"the metric '{self._name}' returned no figure")
        require(len(by_label) == len(figures), f"two figures of '{self._name}' have one label")
        return by_label

    def _figures(self, returned: Any) -> list[Figure]:
        if isinstance(returned, Mapping):
            return [self._figure(f"{self._section}, {key}", x) for key, x in returned.items()]
        if isinstance(returned, Iterator | list | tuple):
            returned = list(returned)
            if all(isinstance(item, Figure) for item in returned):
                return returned
        return [self._figure(self._section, returned)]

    def _figure(self, label: str, returned: Any) -> Figure:
        if isinstance(returned, Figure):
            return returned
        values = np.asarray(returned if isinstance(returned, Iterable) else [returned], object)
        try:
            require(values.ndim == 1 and not any(isinstance(x, str) for x in values), "not numbers")
            numbers = [float(value) for value in values]
        except (TypeError, ValueError) as error:
            raise UserError(
                f"the metric '{self._name}' returned {returned!r:.60}; return a number, a value "
                "for each item, or one or more jaxfair.Figure"
            ) from error
        return Figure.mean(label, numbers) if np.ndim(returned) else Figure(label, numbers[0])

    def _checked(self, figure: Figure) -> Figure:
        where = f"the figure '{figure.label}' of '{self._name}'"
        require(
            figure.better in ("higher", "lower", None) or isinstance(figure.better, int | float),
            f"{where} has better={figure.better!r}; give 'higher', 'lower' or the ideal value",
        )
        require(
            figure.role in ("headline", "cost", "detail"),
            f"{where} has role={figure.role!r}; give 'headline', 'cost' or 'detail'",
        )
        require(
            figure.units is None or len(figure.units) == len(figure.items or ()),
            f"{where} needs one unit for each item",
        )
        try:
            value = math.nan if figure.value is None else float(figure.value)
            replace(figure, value=0.0, change={"value": 0.0, "interval": None}).change_texts()
            format(0.0, figure.style)
        except (TypeError, ValueError) as error:
            raise UserError(
                f"{where} needs one number, and a style such as '.2f' ({error})"
            ) from error
        # JSON has no NaN.
        return replace(figure, value=value) if math.isfinite(value) else _undefined(figure)

    def entry(self, values: dict[str, Figure], baseline: dict[str, Figure] | None) -> Entry:
        figures = [
            {key: getattr(figure, key) for key in _DESCRIPTION}
            | {"published": figure.published and list(figure.published)}
            | _estimate(figure, (baseline or {}).get(label))
            for label, figure in values.items()
        ]
        first = {key: figures[0][key] for key in ("value", "interval", "change")}
        return {self._name: {**first, "figures": figures}}


class OwnView(View):
    """Reads the figures that the entry holds, and so imports nothing of the user's."""

    def figures(self, result: Result) -> Iterator[Figure]:
        return map(Figure.from_dict, result.scores["figures"])


def _undefined(figure: Figure) -> Figure:
    return replace(figure, value=None, interval=None, items=None, units=None)


def _estimate(figure: Figure, before: Figure | None) -> dict[str, Any]:
    """Its value, interval and change. Items pair by their units, or by place if equally many."""
    interval = None if figure.interval is None else list(map(float, figure.interval))
    estimate: dict[str, Any] = {"value": figure.value, "interval": interval, "change": None}
    if before and before.value is not None and figure.value is not None:
        estimate["change"] = {"value": figure.value - before.value, "interval": None}
    if figure.items:
        paired = None
        if before and before.items and (figure.units or len(before.items) == len(figure.items)):
            paired = Units.of(before.items, before.units)
        estimate |= Units.of(figure.items, figure.units).estimate(paired)
    return estimate


def _code_hash(target: Any) -> str | None:
    """So that results of two versions of a metric are not taken for comparable."""
    try:
        return fingerprint(inspect.getsource(target))
    except (OSError, TypeError, SyntaxError, tokenize.TokenError):  # It has no file of its own.
        return None
