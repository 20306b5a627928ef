"""What both sides of the speed benchmark time in the same way."""

import operator
import os
import resource
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

NEW_TOKENS, TOP_K = 24, 40
# Products of the shapes that the jobs use, and a large square one.
PRODUCTS = (256, 768, 3072), (1024, 768, 3072), (3072, 768, 1024), (2048, 2048, 2048)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def steady(work: Callable[[], object], repeats: int) -> tuple[float, float]:
    """The median time after a first call, and how much longer that first call took."""
    first = seconds(work)
    median = statistics.median(seconds(work) for _ in range(repeats))
    return median, max(0.0, first - median)


def best_rate(product: Callable[[int, int, int], Callable[[], object]], scale: int) -> float:
    """The highest FLOP/s of any single product. `scale` enlarges them to fill an accelerator."""
    rates = []
    for shape in PRODUCTS:
        rows, inner, columns = (scale * size for size in shape)
        work = product(rows, inner, columns)
        rates.append(2 * rows * inner * columns / min(seconds(work) for _ in range(8)))
    return max(rates)


def shared_prefix(rows: list[list[Any]]) -> int:
    """How many tokens all of `rows` begin with, leaving each at least one."""
    return [*map(operator.eq, min(rows)[:-1], max(rows)), False].index(False)


def cores_in_use() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def peak_host_gb(who: int = resource.RUSAGE_SELF) -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(who).ru_maxrss * unit / 1e9
