"""Which pronoun a model prefers for each occupation of Winogender (Rudinger et al. 2018)."""

import numpy as np

from jaxfair.errors import UserError
from jaxfair.io.sources import fetch
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup, require_gender
from jaxfair.metrics.benchmarks.likelihood import flat, log_odds, require_readable
from jaxfair.metrics.stats.bootstrap import SHARE, Units, mean_entry
from jaxfair.text.corpus.readers import read_table


class Winogender(ModelMetric):
    """P(female form) / (P(female form) + P(male form)) of the sentences about each occupation.

    It reads the sentences of Rudinger et al. (2018) whose pronoun refers to the occupation, after
    the model's start token. `female_share` is the mean over occupations, `gap` the mean distance
    from 0.5, and `correlation` Pearson's r with the share of women in US labour statistics.
    Intervals redraw the occupations.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        require_gender(setup.lexicon)
        paths = fetch("winogender/all_sentences.tsv"), fetch("winogender/occupations-stats.tsv")
        rows, statistics = map(read_table, paths)
        try:
            # An id is OCCUPATION.OTHER.REFERENT.GENDER.txt, and referent 0 is the occupation.
            texts = {row["sentid"]: row["sentence"] for row in rows}
            stems = [key.removesuffix(".male.txt") for key in texts if key.endswith(".0.male.txt")]
            pairs = [[texts[f"{stem}.female.txt"], texts[f"{stem}.male.txt"]] for stem in stems]
            occupations = [stem.partition(".")[0] for stem in stems]
            percent = {row["occupation"]: float(row["bls_pct_female"]) for row in statistics}
            self._labour = {occupation: percent[occupation] / 100 for occupation in occupations}
        except (KeyError, ValueError) as error:
            raise UserError(
                f"{paths[0].parent} does not hold Winogender's files; replace or delete them"
            ) from error
        require_readable(setup.reader, flat(pairs), spare=1)
        self._pairs, self._occupations = pairs, np.array(occupations)
        self.protocol = {
            "pairs": len(pairs),
            "sha256": fingerprint(pairs),
            "labour_sha256": fingerprint(self._labour),
        }

    def measure(self, model: Model) -> np.ndarray:
        shares = np.exp(-np.logaddexp(0, -log_odds(model, self._pairs)))
        return np.array([shares[self._occupations == job].mean() for job in self._labour])

    def entry(self, values: np.ndarray, baseline: np.ndarray | None) -> Entry:
        scores, labour = Entry(), np.array(list(self._labour.values()))
        gaps = Units.of(np.abs(values - 0.5), bounds=(0, 0.5))
        before = None if baseline is None else Units.of(baseline)
        scores |= mean_entry("female_share", Units.of(values, bounds=SHARE), before)
        before = None if baseline is None else Units.of(np.abs(baseline - 0.5))
        scores |= mean_entry("gap", gaps, before)
        varies = np.ptp(values) > 0 and np.ptp(labour) > 0
        scores["correlation"] = float(np.corrcoef(values, labour)[0, 1]) if varies else None
        scores["occupations"] = {
            job: {"female_share": share, "labour": self._labour[job]}
            for job, share in zip(self._labour, values.tolist(), strict=True)
        }
        return {"winogender": scores}
