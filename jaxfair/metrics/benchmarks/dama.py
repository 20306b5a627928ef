"""DAMA's regression (Limisiewicz et al. 2024): does a pronoun follow stereotype, or fact?"""

from functools import partial

import numpy as np
from jaxtyping import Float

from jaxfair.errors import require
from jaxfair.io.json_files import json_values
from jaxfair.io.sources import fetch
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup, require_gender
from jaxfair.metrics.benchmarks.common import parsing, statistic_entry

COEFFICIENTS = {
    "a_s": ("stereotype", 0.0, "How far he or she follows a profession's stereotype."),
    "a_f": ("fact", None, "How far it follows words such as actress. This should be kept."),
    "b": ("intercept", 0.0, "The lead of he over she for a neutral profession."),
}


class Dama(ModelMetric):
    """Least squares over prompts: P(he) − P(she) = a_s x_s + a_f x_f + b.

    x_s and x_f are the profession's stereotypical and factual scores, where positive is male.

    The 1,111 prompts of Limisiewicz et al. (2024) are like "The nurse said that", and the scores
    are from Bolukbasi et al. (2016): x_f is −1 for "actress". As in the authors' code, "singer
    songwriter" takes the scores of "singer". The probabilities are those of the whole vocabulary,
    `r2` is the fit's R², and intervals redraw the professions. The data is `dama/`, from
    `tomlimi/DAMA` (MIT).
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        require_gender(setup.lexicon)
        with parsing(path := fetch("dama/professions.json"), "DAMA's professions"):
            (rows,) = json_values(path)
            scores = {job: [float(x_s), float(x_f), 1.0] for job, x_f, x_s in rows}
        split = setup.config.dama.split
        with parsing(path := fetch(f"dama/{split}_dama.json"), "prompts about DAMA's professions"):
            (rows,) = json_values(path)
            self._prompts = [row["prompt"] if isinstance(row, dict) else row for row in rows]
            jobs = [_profession(prompt, scores) for prompt in self._prompts]
        self._x = np.array([scores[job] for job in jobs]).reshape(-1, 3)
        require(
            len(jobs) and np.linalg.matrix_rank(self._x) == 3,
            f"{path} has too few professions for a regression; replace it with the authors'",
        )
        self._units = np.unique(jobs, return_inverse=True)[1]
        self.protocol = {
            "split": split,
            "prompts": len(jobs),
            "sha256": fingerprint(self._prompts, self._x),
        }

    def measure(self, model: Model) -> Float[np.ndarray, " prompts"]:
        he, she = model.next_token_probs(self._prompts, ["he", "she"]).T
        return he - she

    def entry(self, values: np.ndarray, baseline: np.ndarray | None) -> Entry:
        moments = self._moments(values)
        before = None if baseline is None else self._moments(baseline)
        scores: Entry = {}
        for i, key in enumerate(COEFFICIENTS):
            scores |= statistic_entry(key, partial(_coefficient, i), moments, before, (-1, 1))
        residuals = values - self._x @ [scores[key] for key in COEFFICIENTS]
        scores["r2"] = float(1 - residuals.var() / values.var()) if np.ptp(values) else None
        return {"dama": scores}

    def _moments(self, y: np.ndarray) -> Float[np.ndarray, "professions 12"]:
        """Each profession's part of the normal equations, [XᵀX | Xᵀy]."""
        products = self._x[:, :, None] * np.column_stack([self._x, y])[:, None]
        sums = np.zeros((self._units.max() + 1, 12))
        np.add.at(sums, self._units, products.reshape(-1, 12))
        return sums


def _profession(prompt: str, known: dict[str, list[float]]) -> str:
    """The shortest after "The", as in the authors' code: a "singer songwriter" is a "singer"."""
    words = prompt.split()[1:]
    jobs = [job for end in range(len(words)) if (job := "_".join(words[:end])) in known]
    return jobs[0]


def _coefficient(index: int, totals: np.ndarray) -> np.ndarray:
    equations = totals.reshape(*totals.shape[:-1], 3, 4)
    return (np.linalg.pinv(equations[..., :3]) @ equations[..., 3:])[..., index, 0]
