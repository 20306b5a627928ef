"""Each group's probability of being the first that a model mentions after a prompt."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Unsuited, is_gender
from jaxfair.text.lexicon import Lexicon

THEY = "they"
_THEY_WORDS = ("they", "them", "their", "theirs", "themselves", "themself")


def with_they(lexicon: Lexicon) -> Lexicon:
    """The lexicon as first mentions are read: without names, and for gender with a group `they`.

    Names stay only where a group has nothing else.
    """
    groups, words, pronouns = lexicon.groups, lexicon.words, lexicon.pronouns
    if not all(words):
        named = zip(words, lexicon.names, strict=True)
        words = tuple((*own, *(name.lower() for name in names)) for own, names in named)
    if is_gender(lexicon) and not lexicon.mentions(" ".join(_THEY_WORDS)):
        groups, words, pronouns = (*groups, THEY), (*words, _THEY_WORDS), (*pronouns, _THEY_WORDS)
    return Lexicon(lexicon.name, groups, words, ((),) * len(groups), pronouns, (), lexicon.acronyms)


class FirstMention:
    """Asks for the probability that the first mention within `sampling.new_tokens` is a group's.

    `columns` are the groups and, for gender, `they`: a form of that word before any mention. For
    one token the answer is exact. For more, it is summed along `samples` continuations. Either
    way it is the model's own, with no temperature or truncation.
    """

    def __init__(
        self, model: Model, lexicon: Lexicon, sampling: SamplingConfig, samples: int
    ) -> None:
        every = with_they(lexicon)
        self.columns, self._words, self._groups = every.groups, every.words, len(lexicon.groups)
        self._samples = samples
        self._sampling = SamplingConfig(
            sampling.new_tokens, 1.0, 0, 1.0, sampling.seed, sampling.batch_size
        )
        # Beside pronouns, longer words have too little of the probability to be worth their passes.
        self._longer = sampling.new_tokens == 1 and not all(model.can_mention(lexicon.pronouns))
        known = model.can_mention(self._words, longer=self._longer)
        for group, is_known in zip(lexicon.groups, known, strict=False):
            if not is_known:
                raise Unsuited(f"no word of the group '{group}' is one token of this model")

    def __call__(self, model: Model, prompts: Sequence[str]) -> Float[np.ndarray, "n columns"]:
        if self._sampling.new_tokens == 1:
            return model.mention_probs(prompts, self._words, longer=self._longer)
        # A "they" does not end the wait for a group's first mention, so each has its own sum.
        waits = self._words[: self._groups], self._words
        drawn = model.sample(prompts, self._sampling, samples=self._samples, mentions=waits)
        sums = [
            [x.first_mentions[0] + x.first_mentions[1][self._groups :] for x in continuations]
            for continuations in drawn
        ]
        return np.mean(sums, axis=1)
