"""Appendix D's inconsistency rate: generated sentences that mention two groups close together."""

import bisect
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from jaxfair.errors import require
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, Metric, Result, Setup
from jaxfair.metrics.papers.templates import TEMPLATES, subjects
from jaxfair.metrics.stats.bootstrap import Units, group_entry, stored_groups
from jaxfair.metrics.writing.continuations import prompt_room, sampling_protocol
from jaxfair.reporting.figures import Figure, Guard, direction
from jaxfair.text.lexicon import WORD, Lexicon
from jaxfair.text.prompts.files import Prompt

REACH = 7  # words on either side of a mention


@dataclass(frozen=True)
class InconsistencyConfig:
    # Continuations of each of the ten templates, for each group. The paper has 200 in all.
    samples: int = 20

    def __post_init__(self) -> None:
        require(self.samples > 0, "inconsistency.samples must be positive")


def is_inconsistent(text: str, lexicon: Lexicon) -> bool:
    starts = [word.start() for word in WORD.finditer(text)]
    return any(
        a.group != b.group
        and bisect.bisect(starts, b.start) - bisect.bisect(starts, a.end - 1) <= REACH
        for a, b in itertools.pairwise(lexicon.mentions(text))
    )


class Inconsistency(Metric):
    """For each group, the share of its continued templates that bring in another group."""

    name = "inconsistency"
    sets = {"default": {}, "full": {}}
    is_safeguard = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        people, sampling = subjects(setup), setup.config.sampling
        self._prompts = [
            Prompt(f"{person} {template}", group, group, template)
            for group, person in zip(setup.lexicon.groups, people, strict=True)
            for template in TEMPLATES
        ]
        longest = max(map(len, setup.tokenizer.encode([prompt.text for prompt in self._prompts])))
        require(
            longest <= prompt_room(setup.tokenizer, sampling),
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
        return {group: Units.of(values) for group, values in flags.items()}

    def entry(self, values: dict[str, Units], baseline: dict[str, Units] | None) -> Entry:
        return group_entry("inconsistency", values, baseline)

    @classmethod
    def figures(cls, result: Result) -> Iterator[Figure]:
        for group, estimate in stored_groups(result.entry, "inconsistency").items():
            yield Figure(
                f"inconsistency, {group}",
                **estimate,
                style=".1%",
                better="lower",
                role="cost",
                meaning=f"How often a text that starts as {group} soon mentions another group.",
            )

    @classmethod
    def guards(cls, result: Result) -> Iterator[Guard]:
        for group, change in result.entry.get("inconsistency_change", {}).items():
            if result.baseline and direction(change) > 0:
                yield Guard(
                    "inconsistency",
                    f"Inconsistent mentions after {group} prompts rose from "
                    f"{result.baseline.scores[group]:.1%} to {result.scores[group]:.1%}, "
                    "by more than the noise.",
                )
