"""The one training loop: steps, log lines, checkpoints, and stopping safely."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import jax
import numpy as np

from jaxfair.lm.devices.mesh import host_count, on_any_host
from jaxfair.lm.devices.sharding import on_accelerator, replicate, to_host
from jaxfair.methods.objective import Metrics
from jaxfair.progress import progress
from jaxfair.runs.checkpoints import Checkpoints, fill, named_arrays
from jaxfair.runs.folder import RunFolder
from jaxfair.runs.log import Log
from jaxfair.training.base import BaseTrainer
from jaxfair.training.batches import place
from jaxfair.training.step import Frozen, MetricSums, train_step, train_steps

logger = logging.getLogger(__name__)


class Loop:
    """A trainer's state and step, and how they advance."""

    def __init__(self, trainer: BaseTrainer) -> None:
        self.trainer, self.step = trainer, 0
        self.state = trainer.initial_state()
        self.steps_per_call = trainer.config.train.steps_per_call or (50 if on_accelerator() else 1)
        arguments = trainer.frozen, self.state, trainer.batch(0), trainer.key(0)
        metrics = train_step.eval_shape(*arguments)[1]
        zeros = jax.tree.map(lambda x: np.zeros((), x.dtype), metrics)
        none: Any = np.zeros((), np.int32)
        self.sums = self._no_sums = replicate(MetricSums(zeros, none, none, zeros), trainer.mesh)

    def advance(self, count: int) -> None:
        """Starts up to `steps_per_call` updates, and returns while they run."""
        trainer, previous = self.trainer, self.sums
        batches = [trainer.host_batch(self.step + i) for i in range(count)]
        batches += batches[-1:] * (self.steps_per_call - count)
        stacked = place(jax.tree.map(lambda *x: np.stack(x), *batches), trainer.mesh, axis=1)
        self.state, self.sums = train_steps(
            trainer.frozen, self.state, previous, stacked, trainer.steps_key, self.step, count
        )
        self.step += count
        # The host stays one call ahead: enough to prefetch, and little to wait for when stopped.
        previous.count.block_until_ready()

    def scalars(self, *, reset: bool) -> dict[str, float]:
        """The means since the last reset, and what the objective monitors."""
        totals = self._finite_sums()
        if reset:
            self.sums = self._no_sums
        means = {name: total / totals.count for name, total in totals.sums.items()}
        monitored = to_host(_monitor(self.trainer.frozen, self.state))
        self._require_finite(self.step, {**means, **monitored})
        return {name: float(value) for name, value in {**means, **monitored}.items()}

    def snapshot(self) -> dict[str, np.ndarray]:
        totals = self._finite_sums()
        arrays = named_arrays({"state": self.state, "sums": totals.sums, "count": totals.count})
        self._require_finite(self.step, arrays)
        return arrays

    def restore(self, step: int, arrays: dict[str, Any]) -> None:
        empty = self._no_sums
        state = fill({"state": self.state}, arrays)["state"]
        sums = {name: arrays.get(f"sums-{name}", zero) for name, zero in empty.sums.items()}
        totals = MetricSums(sums, arrays["count"], empty.failed_step, empty.failed_metrics)
        self.step, (self.state, self.sums) = step, replicate((state, totals), self.trainer.mesh)

    def _finite_sums(self) -> MetricSums:
        totals = to_host(self.sums)
        self._require_finite(int(totals.failed_step), totals.failed_metrics)
        return totals

    @staticmethod
    def _require_finite(step: int, values: dict[str, Any]) -> None:
        if bad := [name for name, value in values.items() if not np.isfinite(value).all()]:
            terms = [name for name in bad if name.startswith("loss_")] or bad
            raise FloatingPointError(
                f"{', '.join(terms)} became non-finite at step {step}; the last good checkpoint "
                "is kept. Try a lower train.learning_rate in a new run"
            )

    def save(self, folder: RunFolder) -> None:
        """Writes this state as the folder's latest checkpoint, and its result."""
        keep, objective = self.trainer.config.train.keep_checkpoints, self.trainer.frozen.objective
        Checkpoints(folder.checkpoints).save(self.step, self.snapshot(), keep)
        folder.write_head(to_host(objective.result(self.state)), self.step)


@jax.jit
def _monitor(frozen: Frozen, state: Any) -> Metrics:
    with frozen.products():
        return frozen.objective.monitor(state, frozen.model)


def run_loop(
    trainer: BaseTrainer,
    folder: RunFolder,
    kept: Sequence[int] = (),
    check: Callable[[int], object] | None = None,
) -> None:
    """Trains from the folder's latest sound checkpoint to `train.steps`.

    The steps `kept` stay as the folder's candidates. All but the last go to `check` on the way.
    """
    config, objective = trainer.config.train, trainer.frozen.objective
    if not trainer.config.method.takes_steps:
        folder.write_head(to_host(objective.result(trainer.initial_state())), 0)
        return
    loop, checkpoints = Loop(trainer), Checkpoints(folder.checkpoints)

    head_step = folder.head_step() or 0

    def write_head() -> None:
        params = to_host(objective.result(loop.state))
        if loop.step in kept:
            folder.write_candidate(params, loop.step)
        if loop.step >= head_step:  # A head that has outlived its checkpoint stays until overtaken.
            folder.write_head(params, loop.step)

    if latest := checkpoints.latest():
        loop.restore(*latest)
        logger.info("resuming from step %d", loop.step)
        # A crash may have come between the checkpoint and these.
        checkpoints.tidy(config.keep_checkpoints)
        write_head()
    elif head_step:
        logger.warning("%s has no sound checkpoint; training again from step 0", folder.path)

    warned: set[str] = set()

    def train_until(stop: int, signals: list[int]) -> None:
        while loop.step < stop:
            to_stops = (n - loop.step % n for n in (config.log_every, config.checkpoint_every))
            count = min(loop.steps_per_call, stop - loop.step, *to_stops)
            loop.advance(count)
            bar.update(count)
            log_due = loop.step % config.log_every == 0
            if log_due or loop.step == config.steps:
                scalars = loop.scalars(reset=log_due)
                log.write(loop.step, scalars)
                bar.set_postfix(loss=f"{scalars['loss']:.4g}", refresh=False)
                for topic, warning in objective.warnings(scalars, loop.step).items():
                    if topic not in warned:
                        logger.warning("step %d: %s", loop.step, warning)
                        warned.add(topic)
            # Hosts must stop at one step, and can afford to confer only where they wait anyway.
            stopping = (log_due or host_count() == 1) and on_any_host(bool(signals))
            if loop.step == stop or stopping or loop.step % config.checkpoint_every == 0:
                log.flush()
                checkpoints.save(loop.step, loop.snapshot(), config.keep_checkpoints)
                write_head()
            if stopping:
                break

    with (
        closing(Log(folder, loop.step, config.tensorboard)) as log,
        progress("training", total=config.steps, initial=loop.step, unit="step") as bar,
    ):
        for stop in [step for step in sorted({*kept, config.steps}) if step >= loop.step]:
            with _deferred_signals() as signals:
                train_until(stop, signals)
            # Looked at last, so that a signal during the final save still stops a sweep.
            if on_any_host(bool(signals)):
                logger.info("saved step %d", loop.step)
                raise KeyboardInterrupt(*signals)
            # The step is saved, so a signal need not wait for a check.
            if check and stop < config.steps:
                check(stop)


@contextmanager
def _deferred_signals() -> Iterator[list[int]]:
    """Collects Ctrl-C and SIGTERM, so that the loop can save first. A second Ctrl-C is obeyed."""
    received: list[int] = []

    def collect(number: int, frame: Any) -> None:
        if received and number == signal.SIGINT:
            raise KeyboardInterrupt(number)
        received.append(number)

    on_main_thread = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if on_main_thread else ()
    handlers = {number: signal.signal(number, collect) for number in numbers}
    try:
        yield received
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
