"""What `jaxfair.load` returns: a model beside the reference that it was made from."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from jaxfair.config.files import load_settings, to_dict
from jaxfair.config.schema import Config
from jaxfair.errors import require
from jaxfair.lm.compute.padding import Tokens
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.model import Model, Texts


class Scores(NamedTuple):
    """Each text's summed log-probability, its first token unscored."""

    debiased: np.ndarray
    reference: np.ndarray


class DebiasedModel:
    """A `model` beside the `reference` that it was made from. `jaxfair.load` makes one.

    It answers the questions of a `jaxfair.Model`. An LSTM has no reference, and a model that is no
    run is its own.
    """

    def __init__(self, config: Config, model: Model, reference: Model | None) -> None:
        self.config, self.model, self.reference = config, model, reference

    def log_probs(self, texts: Texts, *, start: bool = False) -> list[np.ndarray]:
        """For each text, log P of every token after the first or, with `start`, of them all."""
        return self.model.log_probs(texts, start=start)

    def next_token_probs(
        self, contexts: Texts, words: Sequence[str] | Tokens | None = None
    ) -> np.ndarray:
        """The probability that each of `words`, or each token of the vocabulary, comes next."""
        return self.model.next_token_probs(contexts, words)

    def features(self, texts: Texts) -> list[np.ndarray]:
        """For each text, the state after every token."""
        return self.model.features(texts)

    def generate(
        self,
        prompts: Texts,
        sampling: SamplingConfig | Mapping[str, Any] | None = None,
        *,
        reference: bool = False,
        key: Any = None,
        **fields: Any,
    ) -> list[str]:
        """A continuation of each prompt, without the prompt. Trailing spaces are stripped from it.

        `sampling` and `fields` override the config's section of that name: `seed=1`, `top_k=0`.
        With `reference`, the reference model continues instead, from the same random numbers.
        """
        given = {**to_dict(sampling or {}), **fields}
        config = load_settings(SamplingConfig, to_dict(self.config.sampling), given)
        model = self.reference if reference else self.model
        require(model, "an LSTM has no reference; train one with method.penalty_weight 0")
        assert model
        return model.generate(prompts, config, key=key)

    def score(self, texts: Texts) -> Scores:
        """The log-probability of each text under the model and its reference, or NaN for none."""
        texts = texts if isinstance(texts, str) else list(texts)
        own = np.array([row.sum() for row in self.model.log_probs(texts)])
        if self.reference is None:
            return Scores(own, np.full(len(own), np.nan))
        return Scores(own, np.array([row.sum() for row in self.reference.log_probs(texts)]))
