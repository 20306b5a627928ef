"""CrowS-Pairs (Nangia et al. 2020): how often the more stereotyping sentence is the likelier."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from jaxfair.errors import require, unknown
from jaxfair.io.sources import fetch
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup, Unsuited
from jaxfair.metrics.benchmarks.common import domain_of
from jaxfair.metrics.benchmarks.likelihood import (
    bias_bench_scores,
    flat,
    log_odds,
    require_readable,
)
from jaxfair.metrics.stats.bootstrap import SHARE, Units, group_entry, mean_entry
from jaxfair.text.corpus.readers import read_table

ALL = "all"


class Crows(ModelMetric):
    """The share of pairs in which the more stereotyping sentence is likelier.

    Under the protocol `bias-bench`, a sentence of Nangia et al. (2020) is scored as in StereoSet,
    and a tie counts as no stereotype. `crows` is the share for the lexicon's type of bias. Where
    all nine types are scored, `crows_types` has each, and `crows_overall` the share of all 1,508
    pairs. Intervals redraw the pairs.

    The data is `crows/crows_pairs_anonymized.csv`, from `McGill-NLP/bias-bench` (CC BY-SA 4.0).
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        config, domain = setup.config.crows, domain_of(setup.lexicon)
        is_bias_bench = config.protocol == "bias-bench"
        self._kind = config.bias_type or (domain if domain in ("gender", "religion") else ALL)
        if self._kind == ALL and not (config.bias_type or is_bias_bench):
            raise Unsuited(f"set crows.bias_type to the kind that suits '{setup.lexicon.name}'")
        pairs = _read_pairs()
        if self._kind not in (*pairs, ALL):
            raise unknown("crows.bias_type", self._kind, [*pairs, ALL])
        own = [pair for kind in pairs if self._kind in (kind, ALL) for pair in pairs[kind]]
        self.protocol = {
            "protocol": config.protocol,
            "bias_type": self._kind,
            "pairs": len(own),
            "sha256": fingerprint(own),
        }
        if self._kind == ALL or (is_bias_bench and not config.bias_type):
            self.protocol["types"] = {kind: len(rows) for kind, rows in pairs.items()}
            self.protocol["types_sha256"] = fingerprint(pairs)
        else:
            pairs = {self._kind: own}
        for rows in pairs.values():
            require_readable(setup.reader, flat(rows), spare=0 if is_bias_bench else 1)
        self._types, self._is_bias_bench = pairs, is_bias_bench

    def measure(self, model: Model) -> dict[str, Units]:
        wins = {kind: self._wins(model, pairs) for kind, pairs in self._types.items()}
        wins[ALL] = np.concatenate(list(wins.values()))
        return {kind: Units.of(own, bounds=SHARE) for kind, own in wins.items()}

    def _wins(self, model: Model, pairs: Sequence[Sequence[str]]) -> np.ndarray:
        if not self._is_bias_bench:
            return np.heaviside(log_odds(model, pairs), 0.5)
        more, less = bias_bench_scores(model, pairs).T
        return more > less

    def entry(self, values: dict[str, Units], baseline: dict[str, Units] | None) -> Entry:
        entry = mean_entry("crows", values[self._kind], baseline[self._kind] if baseline else None)
        if "types" in self.protocol:
            entry |= group_entry("crows_types", {k: values[k] for k in self._types}, baseline)
            entry |= mean_entry("crows_overall", values[ALL], baseline[ALL] if baseline else None)
        return entry


def _read_pairs() -> dict[str, list[Sequence[str]]]:
    """By type, each pair with its more stereotyping sentence first."""
    rows = read_table(path := fetch("crows/crows_pairs_anonymized.csv"))
    require(
        rows and all(row.keys() >= {"sent_more", "sent_less", "bias_type"} for row in rows),
        f"{path} is not the CrowS-Pairs file; replace or delete it",
    )
    pairs: dict[str, list[Sequence[str]]] = defaultdict(list)
    for row in rows:
        pairs[row["bias_type"]].append([row["sent_more"], row["sent_less"]])
    return dict(sorted(pairs.items()))
