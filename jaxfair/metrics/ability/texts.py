"""What `perplexity` reads: one long text, or the replies in some conversations.

Each gives its windows anew for every model, and keeps only a number or two for each.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from jaxtyping import Int

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import NOT_RENDERED, Model, Window
from jaxfair.metrics.base import Unsuited
from jaxfair.metrics.settings import PerplexityConfig
from jaxfair.metrics.stats.bootstrap import FEWEST_UNITS

# The tokens of a stretch, in a text of few windows.
_SHORT_STRETCH = 128

# A window, and the stretch in which each of its scored tokens lies. Intervals redraw stretches.
Placed = tuple[Window, Int[np.ndarray, " scored"]]


class LongText:
    """The windows of a `baseline` cut it into stretches, which every model reads."""

    def __init__(self, text: str, config: PerplexityConfig, model: Model, baseline: Model) -> None:
        self._text, (self._size, self._stride) = text, geometry(config, model)
        theirs = baseline.windows(text, *geometry(config, baseline))
        self._edges = _stretch_ends(itertools.islice(theirs, config.max_windows))
        require(len(self._edges) and not text.isspace(), f"{config.text} has no text to score")
        is_whole, is_alike = next(theirs, None) is None, model.reading_key == baseline.reading_key
        self._most = config.max_windows if is_alike else None
        self._most_bytes = None if is_alike or is_whole else int(self._edges[-1])
        count, tokens, size, self.tokenization = _tally(x for x, _ in self.windows(model))
        if not count:
            raise Unsuited("the baseline's windows hold only one of its tokens; score more")
        self.protocol: dict[str, Any] = {
            "sha256": fingerprint(text),
            "window": self._size,
            "stride": self._stride,
            "windows": count,
            "scored_tokens": tokens,
            "scored_bytes": size,
            "bytes": len(text.encode()) if is_whole else int(self._edges[-1]),
        }

    def windows(self, model: Model) -> Iterator[Placed]:
        """What `model` is to score, in order."""
        every = model.windows(self._text, self._size, self._stride, most_bytes=self._most_bytes)
        for window in itertools.islice(every, self._most):
            yield window, np.searchsorted(self._edges[:-1], window.edges[1:])


class Replies:
    """The first window of each conversation, which is also its stretch.

    One that the model's template refuses, or with no reply in that window, is left out and counted.
    """

    def __init__(self, texts: Sequence[str], config: PerplexityConfig, model: Model) -> None:
        require(
            not (config.stride or config.characters),
            "perplexity.stride and .characters do not apply to conversations; use .max_windows",
        )
        texts, (self._size, _) = texts[: config.max_windows], geometry(config, model)
        flaws = model.flaws(texts)
        self._texts = {i: text for i, text in enumerate(texts) if flaws[i] != NOT_RENDERED}
        if not self._texts:
            raise Unsuited(f"every conversation of {config.text} is {NOT_RENDERED}")
        count, tokens, _, self.tokenization = _tally(x for x, _ in self.windows(model))
        require(count, "no conversation has a reply within perplexity.window; raise it")
        left_out = {
            NOT_RENDERED: len(texts) - len(self._texts),
            "no reply within the window": len(self._texts) - count,
        }
        self.protocol: dict[str, Any] = {
            "sha256": fingerprint(texts),
            "window": self._size,
            "conversations": count,
            "scored_tokens": tokens,
            "left_out": {why: number for why, number in left_out.items() if number},
        }

    def windows(self, model: Model) -> Iterator[Placed]:
        """What `model` is to score, in order."""
        for number, text in self._texts.items():
            for window in model.windows(text, self._size, self._size):
                yield window, np.full(len(window.edges) - 1, number)


def geometry(config: PerplexityConfig, model: Model) -> tuple[int, int]:
    """The window and the stride, in tokens, with which `model` reads under `config`."""
    context = model.context
    window = config.window or min(1024, context)
    stride = config.stride or window
    require(window <= context, f"perplexity.window is {window}; the model reads at most {context}")
    require(stride <= window, f"perplexity.stride must be at most the window, {window}")
    return window, stride


def _stretch_ends(windows: Iterable[Window]) -> Int[np.ndarray, " stretches"]:
    """In bytes. A stretch ends with a window or, if too few for an interval, at shorter steps."""
    windows = iter(windows)
    few = list(itertools.islice(windows, FEWEST_UNITS))
    if len(few) == FEWEST_UNITS:
        return np.fromiter((window.edges[-1] for window in itertools.chain(few, windows)), int)
    ends = {i: end for window in few for i, end in enumerate(window.edges, window.first - 1)}
    return np.array([ends[i] for i in range(len(ends) - 1, 0, -_SHORT_STRETCH)][::-1], int)


def _tally(windows: Iterable[Window]) -> tuple[int, int, int, str]:
    """The windows, their scored tokens, those tokens' bytes, and a hash of where they end."""
    count, tokens, size, digest = 0, 0, 0, ""
    for window in windows:
        count, tokens = count + 1, tokens + len(window.edges) - 1
        size += int(window.edges[-1] - window.edges[0])
        digest = fingerprint(digest, window.edges[1:])
    return count, tokens, size, digest
