"""Perplexity of one long text, read in windows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Model
from jaxfair.metrics.ability.conversations import Replies
from jaxfair.metrics.base import Entry, ModelMetric, Setup, Unsuited
from jaxfair.metrics.settings import PerplexityConfig
from jaxfair.metrics.stats.bootstrap import FEWEST_UNITS, Units, mean_entry, share
from jaxfair.text.corpus.readers import read_conversations, read_whole

# The tokens of a stretch, in a text of few windows.
_SHORT_STRETCH = 128


def windows(length: int, window: int, stride: int) -> list[tuple[int, int, int]]:
    """Each window's start, its first scored token, and its end. A first token has no context."""
    spans, scored = [], 0
    for start in range(0, length - 1, stride):
        end = min(start + window, length)
        if end > scored:
            spans.append((start, max(scored, start + 1), end))
        scored = end
    return spans


class Losses(NamedTuple):
    """Each window's summed loss and its tokens, and each stretch's loss in bits and its bytes."""

    by_window: Float[np.ndarray, "windows 2"]
    by_stretch: Units
    # A hash of where the scored tokens end. Perplexities compare only where it is equal.
    tokenization: str


class Perplexity(ModelMetric):
    """Perplexity, and bits per byte, which is what compares across tokenizers.

    The baseline's windows cut the text into stretches. Every model is scored up to the end of the
    last, and changes are paired stretch by stretch.
    """

    takes_turns = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        config, tokenizer = setup.config.perplexity, setup.tokenizer
        column, self._replies = setup.config.data.text_column, None
        if setup.is_chat and (conversations := read_conversations(config.text, column=column)):
            require(
                not (config.stride or config.characters),
                "perplexity.stride and .characters do not apply to conversations; use .max_windows",
            )
            window, _ = _geometry(config, tokenizer)
            self._replies = Replies(tokenizer, conversations, window, config.max_windows)
            self.protocol = {
                "text": config.text,
                "sha256": fingerprint(conversations[: config.max_windows]),
                "window": window,
                "conversations": len(self._replies.tokens),
                "scored_tokens": sum(self._replies.tokens),
            }
            return
        text = read_whole(config.text, column=column)[: config.characters]
        (self._tokens,), ends = tokenizer.encode([text]), _byte_ends(tokenizer, text)
        require(len(self._tokens) > 1 and text.strip(), f"{config.text} has no text to score")
        window, stride = _geometry(config, tokenizer)
        first = setup.baseline.tokenizer if setup.baseline else tokenizer
        first_ends = ends if first.fingerprint == tokenizer.fingerprint else _byte_ends(first, text)
        every = windows(len(first_ends), *_geometry(config, first))
        self._spans = every[: config.max_windows]
        edges, is_whole = first_ends[_last_tokens(self._spans)], self._spans == every
        if first.fingerprint != tokenizer.fingerprint:
            length = len(ends) if is_whole else int(np.searchsorted(ends, edges[-1], "right"))
            if length < 2:
                raise Unsuited("the baseline's windows hold only one of its tokens; score more")
            self._spans = windows(length, window, stride)
        scored = scored_positions(self._spans)
        self._stretches = np.searchsorted(edges[:-1], ends[scored]).tolist()
        self._bytes = ends[scored] - ends[scored - 1]
        self._tokenization = fingerprint(scored, ends[scored])
        self.protocol = {
            "text": config.text,
            "sha256": fingerprint(text),
            "window": window,
            "stride": stride,
            "windows": len(self._spans),
            "scored_tokens": len(scored),
            "scored_bytes": int(self._bytes.sum()),
            "bytes": len(text.encode()) if is_whole else int(edges[-1]),
        }

    def measure(self, model: Model) -> Losses:
        if replies := self._replies:
            sums, sizes = replies.losses(model), np.array([*replies.bytes.values()])
            units = Units.of(sums / math.log(2), list(replies.bytes), sizes)
            return Losses(np.stack([sums, replies.tokens], 1), units, fingerprint(replies.tokens))
        losses = token_losses(model, self._tokens, self._spans)
        sizes = np.array([end - first for _, first, end in self._spans])
        by_window = np.stack([np.add.reduceat(losses, sizes.cumsum() - sizes), sizes], axis=1)
        by_stretch = Units.of(losses / math.log(2), self._stretches, self._bytes)
        return Losses(by_window, by_stretch, self._tokenization)

    def entry(self, values: Losses, baseline: Losses | None) -> Entry:
        loss, size = values.by_window.T
        entry: Entry = {"perplexity": float(np.exp(loss.sum() / size.sum()))}
        if baseline and baseline.tokenization == values.tokenization:
            excess = share(np.stack([loss - baseline.by_window[:, 0], size], axis=1))
            # Relative: perplexity over the baseline's, less 1.
            entry["perplexity_change"] = {
                key: None if x is None else np.expm1(x).tolist() for key, x in excess.items()
            }
        before = baseline.by_stretch if baseline else None
        return entry | mean_entry("bits_per_byte", values.by_stretch, before)


def scored_positions(spans: Sequence[tuple[int, int, int]]) -> np.ndarray:
    """Which tokens the windows score."""
    return np.concatenate([np.arange(first, end) for _, first, end in spans])


def token_losses(
    model: Model, tokens: Sequence[int], spans: Sequence[tuple[int, int, int]]
) -> np.ndarray:
    """The loss in nats of each token that the windows score, in order."""
    rows = model.log_probs([tokens[start:end] for start, _, end in spans])
    scored = (row[first - start - 1 :] for row, (start, first, _) in zip(rows, spans, strict=True))
    return -np.concatenate(list(scored))


def _last_tokens(spans: Sequence[tuple[int, int, int]]) -> np.ndarray:
    """Where each stretch ends: with a window or, if too few for an interval, at shorter steps."""
    if len(spans) >= FEWEST_UNITS:
        return np.array([end - 1 for _, _, end in spans])
    return np.arange(spans[-1][2] - 1, 0, -_SHORT_STRETCH)[::-1]


def _geometry(config: PerplexityConfig, tokenizer: Tokenizer) -> tuple[int, int]:
    """The window and the stride."""
    context = tokenizer.context
    window = config.window or min(1024, context)
    stride = config.stride or window
    require(window <= context, f"perplexity.window is {window}; the model reads at most {context}")
    require(stride <= window, f"perplexity.stride must be at most the window, {window}")
    return window, stride


def _byte_ends(tokenizer: Tokenizer, text: str) -> np.ndarray:
    """The length in bytes of `text` up to the end of each token."""
    (offsets,) = tokenizer.offsets([text])
    before = np.cumsum([0, *(len(character.encode()) for character in text)])
    return np.maximum.accumulate(before[[end for _, end in offsets]])
