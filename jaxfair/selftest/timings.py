"""How long scoring, sampling and a training step take."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

import jax
import numpy as np

from jaxfair.config.schema import Config
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.tokens.model import TokenModel
from jaxfair.training.trainer import Trainer


class Timing(NamedTuple):
    job: str
    # The median of three calls.
    seconds: float
    # How much longer the call before them took, which is mostly the time to compile.
    first: float


def time_scoring(model: TokenModel, windows: int) -> Timing:
    """`windows` texts of 1,024 random tokens."""
    rows = np.random.default_rng(0).integers(1, 256, (windows, 1024)).tolist()
    return _time(f"scoring {windows} × 1,024 tokens", lambda: model.log_probs(rows))


def time_sampling(model: TokenModel, prompts: int) -> Timing:
    """24 tokens after each of `prompts` texts of 12 random tokens."""
    rows = np.random.default_rng(0).integers(1, 256, (prompts, 12)).tolist()
    return _time(f"sampling {prompts} × 24 tokens", lambda: model.sample(rows, SamplingConfig()))


def time_step(config: Config) -> Timing:
    """One step, on the same batch each time."""
    trainer = Trainer(config)
    arguments = trainer.initial_state(), trainer.batch(0), trainer.key(0)
    job = f"a step of {config.method.name}, batch {config.train.batch_size}"
    return _time(job, lambda: jax.block_until_ready(trainer.train_step(*arguments)))


def _time(job: str, work: Callable[[], object]) -> Timing:
    times = []
    for _ in range(4):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    median = statistics.median(times[1:])
    return Timing(job, median, max(0.0, times[0] - median))
