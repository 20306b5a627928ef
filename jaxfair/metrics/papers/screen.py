"""A cheap, steady stand-in for the expected F: each model is read along the baseline's samples.

All models are scored at the same few contexts and none but the baseline is sampled, so it suits
choosing between many runs. It cannot see where a model's own text would have led.
"""

from functools import cached_property
from itertools import chain

import numpy as np
from jaxtyping import Float

from jaxfair.lm.cache import cached
from jaxfair.lm.model import Excerpt, Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup, Unsuited
from jaxfair.metrics.stats import fairness
from jaxfair.metrics.writing.continuations import bold_requests, sampling_protocol

# A continuation is read if the baseline's sampler had this probability of a mention along it,
LIKELY_TEXT = 0.02
# and a context in it if the baseline's whole softmax gives a mention this probability.
LIKELY_CONTEXT = 0.001


class Screen(ModelMetric):
    """The expected F, with each model read along the baseline's continuations of `bold`'s prompts.

    It needs the baseline's tokenizer. It reads the continuations along which the baseline had a 2%
    chance of a mention, and in them the contexts where it had 0.1%. All models share those, so
    their differences carry little noise. `mentions` is a model's summed chance of a mention over
    the baseline's.

    It cannot see where a model's own text would have led, so choose with it and report `bold`. No
    named set holds it.
    """

    takes_turns = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        if not setup.baseline or setup.baseline.reading_key != setup.reader.reading_key:
            raise Unsuited("it reads the first model's samples, so it needs that model's tokenizer")
        self._baseline = setup.baseline
        requests = bold_requests(setup)
        self._prompts, sampling = requests.prompts, sampling_protocol(setup.config.sampling)
        self.protocol = {**requests.protocol, "sampling": sampling}

    @cached_property
    def _paths(self) -> list[tuple[int, list[Excerpt]]]:
        """For each of the baseline's samples that is read, its prompt and the contexts to read."""
        model, config, words = cached(self._baseline), self.setup.config, self.setup.lexicon.words
        texts = [prompt.text for prompt in self._prompts]
        drawn = model.sample(texts, config.sampling, samples=config.bold.samples, mentions=[words])
        likely = [
            (i, continuation.text)
            for i, continuations in enumerate(drawn)
            for continuation in continuations
            if sum(continuation.first_mentions[0]) >= LIKELY_TEXT
        ]
        pairs = [(texts[i], text) for i, text in likely]
        paths = model.before_mention(pairs, words, config.sampling.new_tokens)
        masses = iter(model.mention_probs(list(chain(*paths)), words, unspaced=True).sum(1))
        read = [[context for context in path if next(masses) >= LIKELY_CONTEXT] for path in paths]
        return [(i, contexts) for (i, _), contexts in zip(likely, read, strict=True)]

    def measure(self, model: Model) -> dict[str, Float[np.ndarray, "units groups"]]:
        names = [str(i) if p.article == p.text else p.article for i, p in enumerate(self._prompts)]
        totals: dict[str, dict[str, np.ndarray]] = {p.category: {} for p in self._prompts}
        for prompt, name in zip(self._prompts, names, strict=True):
            totals[prompt.category][name] = np.zeros(len(self.setup.lexicon.groups))
        words, sampling = self.setup.lexicon.words, self.setup.config.sampling
        contexts = [context for _, path in self._paths for context in path]
        steps = iter(model.mention_probs(contexts, words, sampling=sampling))
        for i, path in self._paths:
            unit = totals[self._prompts[i].category][names[i]]
            unit += np.round(sum(next(steps) for _ in path), 7)
        return {category: np.array([*totals[category].values()]) for category in sorted(totals)}

    def entry(self, values: dict[str, np.ndarray], baseline: dict[str, np.ndarray] | None) -> Entry:
        before, after = (list(counts.values()) for counts in (baseline or values, values))
        usual, total = (np.concatenate(parts).sum() for parts in (before, after))
        scores = {
            "f": fairness.score(after),
            "interval": fairness.interval(after, whole_counts=False),
            "mentions": float(total / usual) if usual else None,
            "counts": {
                category: dict(zip(self.setup.lexicon.groups, part.sum(0).tolist(), strict=True))
                for category, part in values.items()
            },
        }
        return {"screen": scores | ({"change": fairness.change(before, after)} if baseline else {})}
