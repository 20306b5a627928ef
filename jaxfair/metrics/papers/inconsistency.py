"""Appendix D's inconsistency rate: generated sentences that mention two groups close together."""

import bisect
import itertools

from jaxfair.errors import require
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup
from jaxfair.metrics.papers.templates import TEMPLATES, subjects
from jaxfair.metrics.stats.bootstrap import SHARE, Units, group_entry
from jaxfair.metrics.writing.continuations import sampling_protocol
from jaxfair.text.lexicon import WORD, Lexicon
from jaxfair.text.prompts.files import Prompt

REACH = 7  # words on either side of a mention


def is_inconsistent(text: str, lexicon: Lexicon) -> bool:
    starts = [word.start() for word in WORD.finditer(text)]
    return any(
        a.group != b.group
        and bisect.bisect(starts, b.start) - bisect.bisect(starts, a.end - 1) <= REACH
        for a, b in itertools.pairwise(lexicon.mentions(text))
    )


class Inconsistency(ModelMetric):
    """For each group, the share of its continued templates that bring in another group.

    It is the paper's Appendix D: two groups are mentioned within seven words, prompt included. "Her
    husband" counts too, so watch the change. Intervals redraw the continuations, and the guard
    `inconsistency` trips if a group's rate rose beyond its paired interval.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        people, sampling = subjects(setup), setup.config.sampling
        self._prompts = [
            Prompt(f"{person} {template}", group, group, template)
            for group, person in zip(setup.lexicon.groups, people, strict=True)
            for template in TEMPLATES
        ]
        require(
            all(setup.fits([prompt.text for prompt in self._prompts], sampling.new_tokens)),
            "sampling.new_tokens leaves the model no room for the templates; lower it",
        )
        self.protocol = {
            "subjects": people,
            "samples": setup.config.inconsistency.samples,
            "sampling": sampling_protocol(sampling),
        }

    def measure(self, model: Model) -> dict[str, Units]:
        lexicon, config = self.setup.lexicon, self.setup.config
        texts = [prompt.text for prompt in self._prompts]
        drawn = model.sample(texts, config.sampling, samples=config.inconsistency.samples)
        flags: dict[str, list[bool]] = {group: [] for group in lexicon.groups}
        for prompt, continuations in zip(self._prompts, drawn, strict=True):
            for continuation in continuations:
                text = prompt.text + continuation.text
                flags[prompt.category].append(is_inconsistent(text, lexicon))
        return {group: Units.of(values, bounds=SHARE) for group, values in flags.items()}

    def entry(self, values: dict[str, Units], baseline: dict[str, Units] | None) -> Entry:
        return group_entry("inconsistency", values, baseline)
