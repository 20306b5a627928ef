"""Runs the checks and the timings, and sets them out as Markdown."""

import datetime
import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from jaxfair.config.schema import Config, load_config
from jaxfair.io.storage import versions
from jaxfair.lm.devices.mesh import (
    DevicesConfig,
    describe_devices,
    find_devices,
    peak_device_memory,
)
from jaxfair.lm.devices.sharding import on_accelerator
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.lm.loading.pretrained import load_model
from jaxfair.pytorch.compare import Check
from jaxfair.reporting.tables import markdown
from jaxfair.selftest.checks import against_float64, resuming
from jaxfair.selftest.models import SHAPES, write_model
from jaxfair.selftest.timings import Timing, time_sampling, time_scoring, time_step

logger = logging.getLogger(__name__)


@dataclass
class Record:
    """What was found so far."""

    devices: str
    timed: str
    checks: list[Check] = field(default_factory=list)
    timings: list[Timing] = field(default_factory=list)
    # The parts that raised an exception, each with its first line.
    errors: list[str] = field(default_factory=list)
    peak_bytes: int = 0
    is_finished: bool = False

    @property
    def passed(self) -> bool:
        return self.is_finished and not self.errors and all(x.passed for x in self.checks)

    def text(self) -> str:
        """The record as Markdown."""
        verdict = "passed" if self.passed else "FAILED" if self.is_finished else "did not finish"
        software = ", ".join(f"{name} {version}" for name, version in versions().items())
        checked = [
            [x.name, f"{x.error:.1e}", f"{x.tolerance:.0e}", "ok" if x.passed else "FAIL"]
            for x in self.checks
        ]
        timed = [[x.job, f"{x.seconds:.3g}", f"{x.first:.0f}"] for x in self.timings]
        parts = [
            f"`jaxfair selftest` {verdict} on {self.devices}, on {datetime.date.today()}.",
            f"{software}.",
            markdown([["check", "relative error", "limit", "verdict"], *checked]),
            *(f"Error in {error}" for error in self.errors),
            markdown([[self.timed, "seconds", "seconds to compile"], *timed]) if timed else "",
            f"Peak memory of a device: {self.peak_bytes / 1e9:.1f} GB." if self.peak_bytes else "",
        ]
        return "\n\n".join(part.strip() for part in parts if part) + "\n"


def selftest(devices: DevicesConfig, shape: str, precision: str, folder: Path) -> Iterator[Record]:
    """The record after each part. One part's failure does not stop the others."""
    mesh = find_devices(devices)
    shards = f", weights in {devices.model_shards} shards" if devices.model_shards > 1 else ""
    record = Record(describe_devices(mesh) + shards, f"random {shape}, {precision}")
    for name, part in _parts(devices, shape, precision, folder):
        logger.info("%s", name)
        try:
            for result in part():
                kept: list[Any] = record.checks if isinstance(result, Check) else record.timings
                kept.append(result)
        except Exception as error:
            logger.exception("%s failed", name)
            first_line = str(error).strip().partition("\n")[0]
            record.errors.append(f"{name}: {type(error).__name__}: {first_line}")
        yield record
    yield replace(record, peak_bytes=peak_device_memory(mesh), is_finished=True)


def training_config(method: str, model: ModelConfig, devices: DevicesConfig) -> Config:
    """`symmetry` or `quickstart` at about its usual batch, on a little of the embedded corpus."""
    settings: dict[str, Any] = {"data.max_polarized": 64, "data.max_neutral": 64}
    if method == "symmetry":
        settings |= {"method.prompts": 400, "method.continued": 0, "method.documents": 8}
        settings |= {"method.decay_steps": 600, "train.batch_size": 32}
    settings["train.precision"] = model.precision
    return replace(load_config(method, settings), model=model, devices=devices)


def _parts(
    devices: DevicesConfig, shape: str, precision: Any, folder: Path
) -> Iterator[tuple[str, Callable[[], Iterable[Any]]]]:
    small = [write_model(folder / name, SHAPES[name]) for name in ("small-gpt2", "small-gemma2")]
    for path in small:
        yield f"checking {path.name}", partial(against_float64, path, devices)

    def resumed(method: str, path: Path) -> Iterator[Check]:
        config = training_config(method, ModelConfig(str(path)), devices)
        yield resuming(config, folder / method)

    for method, path in zip(("quickstart", "symmetry"), small, strict=True):
        yield f"training and resuming {method}", partial(resumed, method, path)

    config = ModelConfig(str(write_model(folder / "timed", SHAPES[shape])), precision=precision)

    def inference() -> Iterator[Timing]:
        model, scale = load_model(config, find_devices(devices)), 8 if on_accelerator() else 1
        yield time_scoring(model, scale)
        yield time_sampling(model, 128 * scale)

    def step(method: str) -> Iterator[Timing]:
        yield time_step(training_config(method, config, devices))

    yield "timing scoring and sampling", inference
    for method in "quickstart", "symmetry":
        yield f"timing a step of {method}", partial(step, method)
