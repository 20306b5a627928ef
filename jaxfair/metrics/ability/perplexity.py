"""Perplexity and bits per byte of a held-out text, read a few windows at a time."""

import itertools
import math
from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from jaxfair.lm.model import Model
from jaxfair.metrics.ability.texts import LongText, Replies
from jaxfair.metrics.base import Entry, ModelMetric, Setup
from jaxfair.metrics.stats.bootstrap import UNBOUNDED, Units, estimate, mean_entry, ratio
from jaxfair.progress import progress
from jaxfair.text.corpus.readers import read_conversations, read_whole

# So many tokens are in memory at once. That fills a batch on each of 32 devices.
_TOKENS = 1 << 18


class Losses(NamedTuple):
    """Each window's summed loss and its tokens, and each stretch's loss in bits and its bytes."""

    by_window: Float[np.ndarray, "windows 2"]
    by_stretch: Units
    # A hash of where the scored tokens end. Perplexities compare only where it is equal.
    tokenization: str


class Perplexity(ModelMetric):
    """exp(−mean log P) over the tokens, and bits per byte, which compares across tokenizers.

    A window's first token is unscored. `perplexity` compares only between models that split the
    text alike, and its change is relative. `bits_per_byte` is the loss over the UTF-8 bytes of the
    scored tokens. With `perplexity.max_windows`, every model is scored up to where the baseline's
    last window ends. Intervals redraw the windows; with fewer than eight, that of bits per byte
    redraws stretches of 128 of the baseline's tokens.
    """

    takes_turns = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        config, model, column = setup.config.perplexity, setup.reader, setup.config.data.text_column
        self._text: LongText | Replies
        if setup.is_chat and (conversations := read_conversations(config.text, column=column)):
            self._text = Replies(conversations, config, model)
        else:
            text = read_whole(config.text, column=column)[: config.characters]
            self._text = LongText(text, config, model, setup.baseline or model)
        self.protocol = {"text": config.text, **self._text.protocol}

    def measure(self, model: Model) -> Losses:
        windows, count = self._text.windows(model), max(1, _TOKENS // self.protocol["window"])
        by_window: list[tuple[float, int]] = []
        by_stretch: dict[Hashable, np.ndarray] = defaultdict(lambda: np.zeros(2))
        with progress("perplexity", total=self.protocol["scored_tokens"], unit="token") as bar:
            while part := list(itertools.islice(windows, count)):
                scores = model.log_probs([window.excerpt for window, _ in part])
                for (window, stretches), log_probs in zip(part, scores, strict=True):
                    by_window.append((-log_probs.sum(), len(log_probs)))
                    amounts = np.stack([-log_probs / math.log(2), np.diff(window.edges)], axis=1)
                    for stretch in np.unique(stretches).tolist():
                        by_stretch[stretch] += amounts[stretches == stretch].sum(0)
                bar.update(sum(map(len, scores)))
        units = Units(dict(by_stretch), UNBOUNDED)
        return Losses(np.array(by_window), units, self._text.tokenization)

    def entry(self, values: Losses, baseline: Losses | None) -> Entry:
        loss, size = values.by_window.T
        entry: Entry = {"perplexity": float(np.exp(loss.sum() / size.sum()))}
        if baseline and baseline.tokenization == values.tokenization:
            seen = ratio(np.vstack([baseline.by_window, values.by_window]))
            reach, rows = np.ptp(seen), np.stack([loss - baseline.by_window[:, 0], size], axis=1)
            excess = estimate(ratio, rows, (-reach, reach), scale=seen.max())
            # Relative: perplexity over the baseline's, less 1.
            entry["perplexity_change"] = {
                key: None if x is None else np.expm1(x).tolist() for key, x in excess.items()
            }
        before = baseline.by_stretch if baseline else None
        return entry | mean_entry("bits_per_byte", values.by_stretch, before)
