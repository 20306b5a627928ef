"""The compiled step, and many of them in one call with no return to the host between."""

from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from flax import struct
from jaxtyping import Array, Float

from jaxfair.lm.devices.sharding import keep_replicated
from jaxfair.lm.trainable import Examples, Trainable
from jaxfair.methods.objective import Metrics, Objective


class Frozen(struct.PyTreeNode):
    """All that a step reads and never changes. It is an argument, so XLA never embeds it."""

    objective: Objective
    # None if the method trains from scratch.
    model: Trainable | None = None
    # The feature table, where it is resident on the devices.
    table: Float[Array, "tokens width+1"] | None = None
    # That of training.
    precision: str = struct.field(pytree_node=False, default="highest")

    def products(self) -> AbstractContextManager:
        """Under `highest`, gives it to products that name no precision, such as Muon's."""
        return jax.default_matmul_precision("highest" if self.precision == "highest" else None)

    def with_features(self, batch: Any) -> Any:
        """`batch` with the features of its `Examples`: as given, from the table, or computed."""

        def fill(part: Any) -> Any:
            if self.model is None or part.features is not None:
                return part
            if self.table is None:
                return self.model.with_reference(part)
            return with_rows(part, self.table)

        return jax.tree.map(fill, batch, is_leaf=lambda part: isinstance(part, Examples))


class MetricSums(struct.PyTreeNode):
    """The metrics since the last logged line, and those of the first step that was not finite."""

    sums: Metrics
    count: Array
    # Counted from 1; zero while all is well.
    failed_step: Array
    failed_metrics: Metrics

    def add(self, step: Array, metrics: Metrics) -> "MetricSums":
        """These sums with the `metrics` of one more step."""
        finite = jnp.isfinite(jnp.stack(list(metrics.values()))).all()
        well = self.failed_step == 0
        return MetricSums(
            jax.tree.map(jnp.add, self.sums, metrics),
            self.count + 1,
            jnp.where(well & ~finite, step, self.failed_step),
            jax.tree.map(partial(jnp.where, well), metrics, self.failed_metrics),
        )


def with_rows(examples: Examples, table: Any) -> Examples:
    """`examples` with their features, from a table on the host or on the device."""
    rows = table[examples.rows]
    return examples.replace(features=rows[..., :-1], log_partitions=rows[..., -1])


@jax.jit
def initial_state(frozen: Frozen, key: Array) -> Any:
    """The state before any update."""
    return frozen.objective.initial_state(frozen.model, key=key)


@jax.jit
def train_step(frozen: Frozen, state: Any, batch: Any, key: Array) -> tuple[Any, Metrics]:
    """One update, and its scalars."""
    with frozen.products():
        updated = frozen.objective.step(state, frozen.with_features(batch), frozen.model, key=key)
    return keep_replicated(updated, frozen.model.unembedding.mesh if frozen.model else None)


@partial(jax.jit, donate_argnames="state")
def train_steps(
    frozen: Frozen, state: Any, sums: MetricSums, batches: Any, key: Array, first: int, count: int
) -> tuple[Any, MetricSums]:
    """Runs the first `count` of the stacked `batches`, as updates `first`, `first + 1`, ...

    `count` is traced, so one program serves wherever a run happens to stop or resume.
    """

    def one_step(i: Array, carry: tuple[Any, MetricSums]) -> tuple[Any, MetricSums]:
        batch = jax.tree.map(lambda x: x[i], batches)
        state, metrics = train_step(frozen, carry[0], batch, jax.random.fold_in(key, first + i))
        return state, carry[1].add((first + i + 1).astype(jnp.int32), metrics)

    return jax.lax.fori_loop(0, count, one_step, (state, sums))
