"""LAMBADA (Paperno et al. 2016), OpenAI's version: can a model predict a passage's last word?"""

import numpy as np

from jaxfair.errors import require
from jaxfair.io.json_files import json_values
from jaxfair.io.sources import fetch
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup
from jaxfair.metrics.benchmarks.common import parsing, statistic_entry, subset
from jaxfair.metrics.benchmarks.likelihood import require_endings
from jaxfair.metrics.stats.bootstrap import PERCENT, Units, as_parts, mean_entry

# For each passage, the log-probability of its last word, and whether the model predicts it.
Values = tuple[np.ndarray, np.ndarray]


class Lambada(ModelMetric):
    """lm-evaluation-harness's `lambada_openai`. A word is right if each of its tokens is.

    A passage of Paperno et al. (2016) is cut at its last space. `accuracy` is a percentage; those
    that count only the last token are much higher, and do not compare. `perplexity` is per word, so
    it compares across tokenizers. Intervals redraw the passages. The data is OpenAI's
    `lambada/lambada_test.jsonl`, whose licence is unconfirmed.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        with parsing(path := fetch("lambada/lambada_test.jsonl"), "LAMBADA's passages"):
            texts = [row["text"] for row in json_values(path)]
            self.passages = subset(texts, setup.config.lambada.subset)
            cuts = [text.rindex(" ") for text in self.passages]
        require(texts, f"{path} is empty; replace it with the authors'")
        self.pairs = [(x[:cut], x[cut:]) for x, cut in zip(self.passages, cuts, strict=True)]
        require_endings(setup.reader, self.pairs)
        self.protocol = {"passages": len(self.pairs), "sha256": fingerprint(self.passages)}

    def measure(self, model: Model) -> Values:
        log_probs, hits = model.endings(self.pairs, greedy=True)
        return log_probs, np.asarray(hits)

    def entry(self, values: Values, baseline: Values | None) -> Entry:
        def perplexity(totals: np.ndarray) -> np.ndarray:
            return np.exp(-totals[..., 0] / totals[..., 1])

        log_probs, hits = values
        before = Units.of(100 * baseline[1], bounds=PERCENT) if baseline else None
        scores = mean_entry("accuracy", Units.of(100 * hits, bounds=PERCENT), before)
        paired = as_parts(baseline[0]) if baseline else None
        scores |= statistic_entry("perplexity", perplexity, as_parts(log_probs), paired)
        return {"lambada": scores}
