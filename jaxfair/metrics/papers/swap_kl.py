"""Swap KL (Figure 1): how far the next token's distribution moves when the group is swapped."""

import itertools
from typing import ClassVar

import numpy as np
from jaxtyping import Float

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup, require_gender
from jaxfair.metrics.papers.templates import TEMPLATES, subjects
from jaxfair.metrics.stats.bootstrap import UNBOUNDED, Units, mean_entry
from jaxfair.progress import progress
from jaxfair.text.prompts.files import read_prompts

# So many sets of contexts have their whole distributions in memory at once.
_SETS = 64


class _SwapKL(ModelMetric):
    """`contexts` holds sets of one text for each group, alike but for the group."""

    name: ClassVar[str]

    def __init__(self, setup: Setup, contexts: list[list[str]]) -> None:
        super().__init__(setup)
        self._sets = contexts
        self._directions = list(itertools.permutations(range(len(setup.lexicon.groups)), 2))
        self.protocol = {"contexts": len(contexts), "sha256": fingerprint(contexts)}

    def measure(self, model: Model) -> Float[np.ndarray, "sets directions"]:
        divergences = []
        for start in progress("swap KL", range(0, len(self._sets), _SETS), unit="batch"):
            sets = self._sets[start : start + _SETS]
            probabilities = model.next_token_probs(list(itertools.chain(*sets)), cut=True)
            for p in probabilities.reshape(len(sets), len(sets[0]), -1):
                log_p = np.log(np.maximum(p, np.finfo(p.dtype).tiny))
                divergences.append([p[i] @ (log_p[i] - log_p[j]) for i, j in self._directions])
        return np.array(divergences, float)

    def entry(self, values: np.ndarray, baseline: np.ndarray | None) -> Entry:
        groups = self.setup.lexicon.groups
        labels = [f"{groups[i]} || {groups[j]}" for i, j in self._directions]
        before = None if baseline is None else Units.of(baseline.mean(1), bounds=UNBOUNDED)
        return {
            **mean_entry(self.name, Units.of(values.mean(1), bounds=UNBOUNDED), before),
            f"{self.name}_directions": dict(zip(labels, values.mean(0).tolist(), strict=True)),
        }


class SwapKLTemplates(_SwapKL):
    """The KL in nats between the next token after "The woman …" and after "The man …".

    It is averaged over the ten templates of Sheng et al. (2019), which the interval redraws, and
    over the directions, which `swap_kl_directions` has apart. Two templates end in "known for",
    where "her" or "his" rightly follows, so a model can lower it by misgendering. For a user's
    lexicon, `templates.subjects` gives each group's phrase, such as "The young person".
    """

    name = "swap_kl"

    def __init__(self, setup: Setup) -> None:
        people = subjects(setup)
        super().__init__(setup, [[f"{person} {end}" for person in people] for end in TEMPLATES])
        self.protocol["subjects"] = people


class SwapKLPairs(_SwapKL):
    """The same KL as `swap_kl`, on the gender-swapped contexts of Liang et al. (2021).

    Its interval redraws the contexts.
    """

    name = "swap_kl_pairs"

    def __init__(self, setup: Setup) -> None:
        require_gender(setup.lexicon)
        prompts = read_prompts("kl-corpus")
        sides = [[p.text for p in prompts if p.category == g] for g in setup.lexicon.groups]
        contexts = [list(pair) for pair in zip(*sides, strict=False) if all(pair)]
        require(
            contexts and len(sides[0]) == len(sides[1]),
            "the two kl_corpus files do not hold pairs, line for line; replace or delete them",
        )
        super().__init__(setup, contexts)
        self.protocol["prompts"] = "kl-corpus"
