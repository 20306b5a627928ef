"""Progress bars with time remaining, on stderr."""

import logging
import sys
from collections.abc import Iterable
from typing import Any

from tqdm.auto import tqdm


def progress(description: str, items: Iterable[Any] | None = None, **options: Any) -> tqdm:
    """A tqdm bar. It is silent when our log is, and redraws rarely when stderr is a file."""
    interval = 0.2 if sys.stderr.isatty() else 30.0
    return tqdm(
        items,
        desc=description,
        mininterval=interval,
        maxinterval=max(interval, 10.0),
        delay=1.0,
        disable=logging.getLogger("jaxfair").level > logging.INFO,
        **options,
    )
