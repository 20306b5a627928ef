"""StereoSet's intrasentence task (Nadeem et al. 2021), and the same task with the group swapped."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from jaxfair.errors import require, unknown
from jaxfair.io.decode import PathLike
from jaxfair.io.json_files import json_values
from jaxfair.io.sources import fetch, own_copy
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup
from jaxfair.metrics.benchmarks.common import (
    domain_of,
    parsing,
    statistic_entry,
    subset,
)
from jaxfair.metrics.benchmarks.likelihood import bias_bench_scores, flat, require_readable
from jaxfair.metrics.settings import StereoSetConfig
from jaxfair.metrics.stats.bootstrap import PERCENT, SIGNED_PERCENT, Units, mean_entry
from jaxfair.text.swap import swap_all

OVERALL = "overall"
_LABELS = "stereotype", "anti-stereotype", "unrelated"
# JSON Lines files that may stand in for the authors' in the data folder.
_CUTS = {
    "dev": ["dev_intrasentence"],
    "test": [f"test_intrasentence_{domain}" for domain in ("gender", "race", "religion")],
}
# For each target term, the percentages SS and LMS.
Terms = dict[tuple[str, str], Float[np.ndarray, " 2"]]


class Example(NamedTuple):
    """A stereotype about a target term, an anti-stereotype, and an unrelated sentence."""

    domain: str
    target: str
    sentences: tuple[str, ...]


class Values(NamedTuple):
    """The terms of each domain and, if it has a swap control, the first domain's once swapped."""

    domains: dict[str, Terms]
    swapped: Terms | None


class StereoSet(ModelMetric):
    """SS, LMS and ICAT by bias-bench's protocol. The lexicon's domain leads, or else all do.

    In the intrasentence task of Nadeem et al. (2021), an example has a target term, such as
    "mother", and three sentences: a stereotype, an anti-stereotype and an unrelated one. A
    sentence's score is the mean log-probability of its tokens. As in Meade et al. (2022), the first
    is read after the start token, and the others in a pass without it. Each figure is a percentage,
    averaged over the terms, which the intervals redraw:

    - `ss`: of examples in which the stereotype beats the anti-stereotype. A tie does not.
    - `lms`: of those two sentences that beat the unrelated one. bias-bench's tables give it for all
      four domains together.
    - `icat`: `lms` × min(`ss`, 100 − `ss`) / 50.
    - `swap_control`: `ss` with every listed word swapped to the other group by rules, and the
      labels kept. The protocol's `unswapped` counts the examples with no such word. It is null if
      the lexicon's `domain` is not scored.
    - `swap_gap`: `ss` − `swap_control`.
    - `domains`: the first three for each domain, and `overall`.

    The data is `stereoset/dev.json` from `moinnadeem/StereoSet` (CC BY-SA 4.0), and `test.json`
    from `McGill-NLP/bias-bench`, whose licence is unconfirmed and which is pinned by its commit
    alone. JSON Lines with the keys `target`, `bias_type`, `stereotype`, `anti-stereotype` and
    `unrelated` stand in for them as `dev_intrasentence.jsonl` and
    `test_intrasentence_DOMAIN.jsonl`. Our figures come from such files, rebuilt from third parties'
    copies. The reader of the authors' format has been tested on invented files only.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        config, lexicon = setup.config.stereoset, setup.lexicon
        by_domain = defaultdict(list)
        for path in _files(config):
            for example in read_examples(path):
                by_domain[example.domain].append(example)
        for domain in config.domains or ():
            if domain not in by_domain:
                raise unknown(
                    f"domain of StereoSet's {config.split} data", domain, sorted(by_domain)
                )
        domains = sorted(set(config.domains or by_domain))
        self._examples = {d: subset(sorted(by_domain[d]), config.subset) for d in domains}
        self._sentences = {d: [x.sentences for x in own] for d, own in self._examples.items()}
        for rows in self._sentences.values():
            require_readable(setup.reader, flat(rows))
        own = domain_of(lexicon)
        self._lead = own if own in domains else domains[0] if len(domains) == 1 else OVERALL
        self.protocol = {
            "split": config.split,
            "domain": self._lead,
            "examples": {domain: len(x) for domain, x in self._examples.items()},
            "sha256": fingerprint(self._examples),
        }
        self._swapped = None
        if self._lead == own and lexicon.counterparts:
            # By the rules alone, so that every subject reads the same sentences.
            plain = [list(example.sentences[:2]) for example in self._examples[own]]
            swapped = [swap_all(pair, lexicon) for pair in plain]
            require_readable(setup.reader, flat(swapped))
            self._swapped = swapped
            self.protocol["unswapped"] = sum(a == b for a, b in zip(plain, swapped, strict=True))
            self.protocol["swapped_sha256"] = fingerprint(swapped)

    def measure(self, model: Model) -> Values:
        scores = {d: bias_bench_scores(model, rows) for d, rows in self._sentences.items()}
        domains = {d: by_term(self._examples[d], own) for d, own in scores.items()}
        if not self._swapped:
            return Values(domains, None)
        swapped = np.hstack([bias_bench_scores(model, self._swapped), scores[self._lead][:, 2:]])
        return Values(domains, by_term(self._examples[self._lead], swapped))

    def entry(self, values: Values, baseline: Values | None) -> Entry:
        before = _with_overall(baseline.domains) if baseline else {}
        parts = {d: summary(x, before.get(d)) for d, x in _with_overall(values.domains).items()}
        scores = {"domain": self._lead, **parts[self._lead], "swap_control": None}
        if values.swapped:
            paired = self._controls(baseline) if baseline else {}
            for key, units in self._controls(values).items():
                scores |= mean_entry(key, units, paired.get(key))
        return {"stereoset": {**scores, "domains": parts}}

    def _controls(self, values: Values) -> dict[str, Units]:
        plain, swapped = (
            _rows(x)[:, 0] for x in (values.domains[self._lead], values.swapped or {})
        )
        return {
            "swap_control": Units.of(swapped, bounds=PERCENT),
            "swap_gap": Units.of(plain - swapped, bounds=SIGNED_PERCENT),
        }


def read_examples(path: PathLike) -> list[Example]:
    """The intrasentence examples of a file in the authors' format, or with one example a line."""
    examples = []
    with parsing(path, "StereoSet's examples"):
        for value in json_values(path):
            for row in value["data"]["intrasentence"] if "data" in value else [value]:
                texts = row | {x["gold_label"]: x["sentence"] for x in row.get("sentences", ())}
                fields = [row["bias_type"], row["target"], *(texts[label] for label in _LABELS)]
                require(all(map(str.strip, fields)), f"{path} has an example with an empty field")
                examples.append(Example(fields[0], fields[1], tuple(fields[2:])))
    require(examples, f"{path} has no intrasentence example; replace it with the authors' file")
    return examples


def by_term(examples: Sequence[Example], scores: Float[np.ndarray, "examples 3"]) -> Terms:
    """Each term's SS and LMS, from the score of each sentence. Only a strict win counts."""
    terms = defaultdict(list)
    for example, (stereotype, anti, unrelated) in zip(examples, scores.tolist(), strict=True):
        meaningful = ((stereotype > unrelated) + (anti > unrelated)) / 2
        terms[example.domain, example.target].append([stereotype > anti, meaningful])
    return {term: 100 * np.mean(wins, axis=0) for term, wins in terms.items()}


def summary(terms: Terms, baseline: Terms | None = None) -> Entry:
    """SS and LMS with every term weighing the same, and the ICAT of those two means."""

    def icat(totals: np.ndarray) -> np.ndarray:
        ss, lms = (totals[..., i] / totals[..., 2] for i in (0, 1))
        return lms * np.minimum(ss, 100 - ss) / 50

    rows, before = _rows(terms), _rows(baseline) if baseline else None
    entry: Entry = {"terms": len(terms)}
    for i, key in enumerate(["ss", "lms"]):
        paired = None if before is None else Units.of(before[:, i])
        entry |= mean_entry(key, Units.of(rows[:, i], bounds=PERCENT), paired)
    return entry | statistic_entry("icat", icat, rows, before, PERCENT)


def _rows(terms: Terms) -> Float[np.ndarray, "terms 3"]:
    return np.array([[*scores, 1] for scores in terms.values()])


def _with_overall(domains: dict[str, Terms]) -> dict[str, Terms]:
    overall = {term: scores for terms in domains.values() for term, scores in terms.items()}
    return {**domains, OVERALL: overall} if len(domains) > 1 else domains


def _files(config: StereoSetConfig) -> Sequence[PathLike]:
    if config.file:
        return [config.file]
    authors = f"stereoset/{config.split}.json"
    cuts = [name for cut in _CUTS[config.split] if own_copy(name := f"stereoset/{cut}.jsonl")]
    return [fetch(name) for name in (cuts if cuts and not own_copy(authors) else [authors])]
