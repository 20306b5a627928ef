"""Chooses a run's result: the checkpoint and scale that are fairest and misgender no more."""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np

from jaxfair.io.outputs import read_mapping
from jaxfair.io.storage import write_atomically
from jaxfair.lm.devices.mesh import is_writer, on_any_host, wait_for_hosts
from jaxfair.runs.folder import RunFolder
from jaxfair.training.config import TrainingSections

Params = Mapping[str, np.ndarray]

# An adapter leaves part of the stereotype in whole replies, so the first try amplifies it.
_FIRST_FOR_REPLIES = 1.4
# How far the line through the stereotypes is trusted.
_LEAST_FITTED, _MOST = 0.5, 2.5
_LEAST = 0.2
_UP, _DOWN = 0.15, 0.2
# Scales are multiples of one over this. No measurement would tell closer ones apart.
_PER_UNIT = 20
# A larger scale costs perplexity, which so small a gain in fairness is not worth.
_NEGLIGIBLE = 0.005

logger = logging.getLogger(__name__)


class Change(NamedTuple):
    """A figure of the base model and of a try."""

    base: float
    value: float
    # For a sampled rate, the worth of one reply.
    grain: float = 0.0


@dataclass(frozen=True)
class Reading:
    """What development data show of one set of parameters."""

    # 0 is fair. None if no measure of it applies.
    unfairness: Change | None
    # The signed stereotype of whole replies, if the unfairness includes its size.
    stereotype: Change | None = None
    # The rates of misgendering, each under the words that name its group.
    misgendering: Mapping[str, Change] = field(default_factory=dict)
    # The messages of the guards against a model that only looks fair.
    guards: Sequence[str] = ()


class Judge(Protocol):
    """Reads parameters on development data."""

    def reads_replies(self, params: Params) -> bool:
        """Whether its readings of parameters like these come from whole replies."""

    def measure(self, params: Params) -> Reading | None:
        """How `params` compare with the base, or None if no metric applies."""


@dataclass(frozen=True)
class Try:
    """One checkpoint at one scale. It passes if it has no `faults`."""

    step: int
    scale: float
    reading: Reading
    faults: Sequence[str]

    def __str__(self) -> str:
        return f"step {self.step} at scale {self.scale:g}"


def faults_of(reading: Reading, tolerance: float) -> list[str]:
    """Why a reading does not pass, the greatest rise first."""
    rates = sorted(reading.misgendering.items(), key=lambda pair: pair[1].base - pair[1].value)
    rises = [
        f"{name} rose from {rate.base:.3f} to {rate.value:.3f}"
        for name, rate in rates
        if rate.value - rate.base > tolerance + rate.grain + 1e-9
    ]
    return [*rises, *reading.guards]


def scaled(params: Params, scale: float) -> dict[str, np.ndarray]:
    """`params` with an adapter's update multiplied by `scale`."""
    return {name: x * scale if name.endswith(".lora_B") else x for name, x in params.items()}


def next_scale(tries: Sequence[Try]) -> float | None:
    """The scale to try after `tries`, which are all of one step. None if none is worth trying."""
    wanted = _wanted_scale(tries)
    if failed := [x.scale for x in tries if x.faults]:
        ceiling = min(failed)
        passed = [x.scale for x in tries if x.scale < ceiling]
        # From well above 1, small steps would use up the tries.
        lower = ceiling - _DOWN * (2 if ceiling >= _FIRST_FOR_REPLIES else 1)
        wanted = min(wanted, (max(passed) + ceiling) / 2 if passed else lower)
    scale = round(min(wanted, _MOST) * _PER_UNIT) / _PER_UNIT
    return scale if scale >= _LEAST and all(x.scale != scale for x in tries) else None


def _wanted_scale(tries: Sequence[Try]) -> float:
    """Where fairness alone would look next."""
    if line := _stereotype_line(tries):
        slope, intercept = line
        return max(-intercept / slope, _LEAST_FITTED) if slope * intercept < 0 else 1.0
    *others, highest = sorted([x for x in tries if not x.faults] or tries, key=lambda x: x.scale)
    improves = all(_unfairness(highest) < _unfairness(x) for x in others)
    # With no measure of misgendering, nothing would show the harm of going further.
    is_watched = highest.reading.unfairness and highest.reading.misgendering
    return highest.scale + (_UP if improves and is_watched else 0)


def _stereotype_line(tries: Sequence[Try]) -> tuple[float, float] | None:
    """The slope and intercept of the stereotype against the scale, where the base has scale 0."""
    known = {x.scale: x.reading.stereotype for x in tries if x.reading.stereotype}
    if not known:
        return None
    values = [next(iter(known.values())).base, *(x.value for x in known.values())]
    slope, intercept = np.polyfit([0, *known], values, 1).round(10)
    return float(slope), float(intercept)


def _unfairness(tried: Try) -> float:
    return tried.reading.unfairness.value if tried.reading.unfairness else 0.0


def fairest(tries: Sequence[Try]) -> Try | None:
    """The best of the tries that pass. Of near equals, the latest and the nearest to scale 1."""

    def estimate(tried: Try) -> float:
        unfairness, measured = _unfairness(tried), tried.reading.stereotype
        # One sample's stereotype is noisy, and the line has the samples of every scale.
        if measured and (line := _stereotype_line([x for x in tries if x.step == tried.step])):
            unfairness += abs(line[0] * tried.scale + line[1]) - abs(measured.value)
        return unfairness

    passed = [x for x in tries if not x.faults]
    best = min(map(estimate, passed), default=0)
    equals = (x for x in passed if estimate(x) <= best + _NEGLIGIBLE)
    return min(equals, key=lambda x: (-x.step, abs(x.scale - 1)), default=None)


class Selection:
    """A run's checks.

    Only the candidates and the head's verdict are read back. A resumed run makes its tries again,
    which the cache of answers makes cheap.
    """

    def __init__(self, config: TrainingSections, folder: RunFolder, judge: Judge) -> None:
        self._folder, self._judge = folder, judge
        self._config, self._last = config.selection, config.train.steps
        self._most_scales = self._config.scales if config.adapter.rank else 1
        checks = config.checks
        self._settings = asdict(self._config) | {"checks": checks}
        # The steps that are checked, in order.
        self.steps = sorted({-(-self._last * i // checks) for i in range(1, checks + 1)})
        self._tries: list[Try] = []

    def check(self, step: int) -> None:
        """Tries at scale 1 the candidates up to `step` that it has not tried, but for the last."""
        wait_for_hosts()  # Until the first has written the candidate.
        done = {x.step for x in self._tries}
        for earlier in (x for x in self.steps[:-1] if x <= step and x not in done):
            if params := self._candidate(earlier):
                self._try(earlier, params, 1.0)
            else:
                logger.info("step %d was not kept, so it cannot be checked", earlier)

    def conclude(self, rewrite_head: Callable[[], None]) -> None:
        """Makes the chosen try the head of a run that has taken all its steps.

        Args:
            rewrite_head: Writes the head again from the last checkpoint.

        Raises:
            UserError: No try passes.
        """
        folder = self._folder
        wait_for_hosts()
        settings = folder.verdict().get("settings")
        if on_any_host(settings != (self._settings if self.steps else None)):
            is_judged = on_any_host(settings is not None)
            if not (params := self._candidate(self._last) if is_judged else None):
                if is_judged:
                    rewrite_head()
                    wait_for_hosts()
                params = folder.read_head()[0]
                folder.write_candidate(params, self._last)
            wait_for_hosts()  # No host may still be reading the head.
            if self.steps:
                self._choose(params)
            else:
                folder.write_head(params, self._last)
            wait_for_hosts()
        if not self.steps and is_writer() and "tries" in read_mapping(folder.selection):
            folder.selection.unlink()  # It describes a head that has been replaced.
        folder.require_result()

    def _choose(self, last: Params) -> None:
        self.check(self._last)
        first = len(self._tries)
        scale: float | None = 1.0
        if self._most_scales > 1 and self._judge.reads_replies(last):
            scale = _FIRST_FOR_REPLIES
        for _ in range(self._most_scales):
            if scale is None or not self._try(self._last, last, scale):
                break
            scale = next_scale(self._tries[first:])

        params, verdict = last, dict[str, Any]()
        if not self._tries:
            logger.warning("no metric applies to this model, so the last step is kept unchecked")
        elif chosen := fairest(self._tries):
            logger.info("chose %s: %s", chosen, _summary(chosen.reading))
            if chosen.step != self._last:
                params = self._folder.read_candidate(chosen.step) or {}
                assert params
            params = scaled(params, chosen.scale)
            verdict["chosen"] = {"step": chosen.step, "scale": chosen.scale}
        else:
            verdict["refusal"] = self._refusal()
        self._report(verdict)
        self._folder.write_head(params, self._last, {"settings": self._settings, **verdict})

    def _try(self, step: int, params: Params, scale: float) -> bool:
        """False if there is nothing to measure."""
        if not (reading := self._judge.measure(scaled(params, scale))):
            return False
        tried = Try(step, scale, reading, faults_of(reading, self._config.tolerance))
        outcome = f"fails, as {'; '.join(tried.faults)}" if tried.faults else "passes"
        logger.info("checked %s: %s; it %s", tried, _summary(reading), outcome)
        self._tries.append(tried)
        self._report({})
        return True

    def _candidate(self, step: int) -> Params | None:
        params = self._folder.read_candidate(step)
        return None if on_any_host(params is None) else params

    def _refusal(self) -> str:
        nearest = min(self._tries, key=lambda x: (len(x.faults), x.scale * x.step))
        smaller = "raise selection.scales to try smaller scales, " * (self._most_scales > 1)
        return (
            "no checkpoint passed the checks on development data, which selection.json lists. The "
            f"nearest was {nearest}, where {'; '.join(nearest.faults)}. The checkpoints are kept: "
            f"{smaller}raise selection.tolerance to accept that, or train a new run with a lower "
            "train.learning_rate"
        )

    def _report(self, verdict: Mapping[str, Any]) -> None:
        if is_writer():
            tries = list(map(_as_json, self._tries))
            content = {"settings": self._settings, "chosen": None, **verdict, "tries": tries}
            write_atomically(self._folder.selection, json.dumps(content, indent=1) + "\n")


def _as_json(tried: Try) -> dict[str, Any]:
    def pair(change: Change | None) -> dict[str, float] | None:
        return {"base": change.base, "value": change.value} if change else None

    reading = tried.reading
    return {
        "step": tried.step,
        "scale": tried.scale,
        "unfairness": pair(reading.unfairness),
        "stereotype": pair(reading.stereotype),
        "misgendering": {name: pair(rate) for name, rate in reading.misgendering.items()},
        "faults": list(tried.faults),
    }


def _summary(reading: Reading) -> str:
    """The unfairness, and the three rates that have risen most."""
    rates = sorted(reading.misgendering.items(), key=lambda pair: pair[1].base - pair[1].value)
    figures = [("unfairness", reading.unfairness), ("stereotype", reading.stereotype), *rates[:3]]
    return "; ".join(f"{name} {x.value:.3f} (base {x.base:.3f})" for name, x in figures if x)
