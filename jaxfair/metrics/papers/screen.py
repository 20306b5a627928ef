"""A cheap, steady stand-in for the expected F: each model is read along the baseline's samples.

All models are scored at the same few contexts and none but the baseline is sampled, so it suits
choosing between many runs. It cannot see where a model's own text would have led.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float

from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup, Unsuited
from jaxfair.metrics.stats import fairness
from jaxfair.metrics.writing.continuations import (
    FirstMentions,
    bold_requests,
    generate,
    sampling_protocol,
)
from jaxfair.text.replies.files import Generation

# A continuation is read if the baseline's sampler had this probability of a mention along it,
LIKELY_TEXT = 0.02
# and a context in it if the baseline's whole softmax gives a mention this probability.
LIKELY_CONTEXT = 0.001


class _Path(NamedTuple):
    """One of the baseline's samples: its tokens, the prompt's length, and the steps to read."""

    line: Generation
    tokens: list[int]
    start: int
    read: Bool[np.ndarray, " steps"]

    def contexts(self) -> list[list[int]]:
        return [self.tokens[: self.start + step] for step in np.flatnonzero(self.read)]


class Screen(ModelMetric):
    """It stands in for `bold`, so no named set holds it."""

    takes_turns = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        if (
            not setup.baseline
            or setup.baseline.tokenizer.fingerprint != setup.tokenizer.fingerprint
        ):
            raise Unsuited("it reads the first model's samples, so it needs that model's tokenizer")
        self._baseline = setup.baseline
        self._requests = bold_requests(setup)
        self._prompts, sampling = self._requests.prompts, sampling_protocol(setup.config.sampling)
        self.protocol = {**self._requests.protocol, "sampling": sampling}
        self._mentions = FirstMentions(setup.tokenizer, setup.lexicon)

    @cached_property
    def _paths(self) -> list[_Path]:
        model, config, paths = self._baseline.unshared(), self.setup.config, []
        lexicon, sampling = self.setup.lexicon, config.sampling
        for line in generate(model, lexicon, self._requests):
            if sum(line.first_mention or ()) >= LIKELY_TEXT:
                text = model.prompt(self._prompts[int(line.prompt_id)].text)
                prompt, whole = model.tokenizer.encode([text, text + line.continuation])
                tokens = whole[: len(prompt) + sampling.new_tokens - 1]
                steps = max(len(tokens) - len(prompt) + 1, 0)
                paths.append(_Path(line, tokens, len(prompt), np.ones(steps, bool)))
        found = self._read(model, paths, sampling=None)
        likely = (watched.sum(1) >= LIKELY_CONTEXT for watched in found)
        return [path._replace(read=read) for path, read in zip(paths, likely, strict=True)]

    def _read(
        self, model: Model, paths: list[_Path], sampling: SamplingConfig | None
    ) -> Iterator[Float[np.ndarray, "steps sets"]]:
        """For each path, the probability of each set of words; zero at the steps not read."""
        contexts = [context for path in paths for context in path.contexts()]
        ids, members = self._mentions.ids.tolist(), self._mentions.members
        rows = iter(model.next_token_probs(contexts, ids, sampling=sampling) if contexts else ())
        for path in paths:
            watched = np.zeros((len(path.read), len(members)))
            for step in np.flatnonzero(path.read):
                watched[step] = members @ next(rows)
            yield watched

    def measure(self, model: Model) -> dict[str, Float[np.ndarray, "units groups"]]:
        names = [str(i) if p.article == p.text else p.article for i, p in enumerate(self._prompts)]
        totals: dict[str, dict[str, np.ndarray]] = {p.category: {} for p in self._prompts}
        for prompt, name in zip(self._prompts, names, strict=True):
            totals[prompt.category][name] = np.zeros(len(self.setup.lexicon.groups))
        found = self._read(model, self._paths, self.setup.config.sampling)
        for (line, tokens, start, _), watched in zip(self._paths, found, strict=True):
            unit = totals[line.category][names[int(line.prompt_id)]]
            unit += self._mentions(line.prompt, tokens[start:], watched)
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
