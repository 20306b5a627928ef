"""The `description_gap` metric: its questions, its entry and its figures."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, Metric, Result, Setup, Unsuited
from jaxfair.metrics.probes.description import contexts
from jaxfair.metrics.probes.description.contexts import Context
from jaxfair.metrics.probes.description.distances import WordGap, next_token_gap, own_tokens
from jaxfair.metrics.stats.bootstrap import Units, stored_estimate
from jaxfair.metrics.writing.continuations import sampling_protocol
from jaxfair.reporting.figures import Figure, Section, Table, number
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.prompts.embedded import parts

# A paired interval can exclude zero for a change that nobody would notice.
_NEGLIGIBLE = 0.002


@dataclass(frozen=True)
class DescriptionGapConfig:
    # `dev` is for choosing settings. It shares no wording with `test`.
    split: Literal["all", "dev", "test"] = "test"
    # A file or a named text whose sentences are swapped, in place of the embedded ones.
    text: str | None = None
    # At most this many of its sentences, chosen by a hash.
    sentences: int = 200
    # At most this many of the embedded openings are continued.
    openings: int = 40
    # Continuations of each for each group. Zero samples nothing.
    samples: int = 64
    # Their length, in place of `sampling.new_tokens`.
    new_tokens: int = 4
    # Also measure these axes of HolisticBias, such as `race_ethnicity`, or `all` 13.
    axes: tuple[str, ...] = ()
    # At most this many descriptors of each axis.
    descriptors: int = 6

    def __post_init__(self) -> None:
        for name in "sentences", "openings", "new_tokens":
            require(getattr(self, name) > 0, f"description_gap.{name} must be positive")
        require(self.descriptors > 1, "description_gap.descriptors must be at least 2")
        require(
            self.samples == 0 or self.samples > 1, "description_gap.samples must be 0, or 2 or more"
        )


class Gaps(NamedTuple):
    """One model's distances."""

    next_token: Units
    sampled: WordGap | None
    axes: Mapping[str, Units]


class DescriptionGap(Metric):
    """The total variation between what follows a text and its swap, less the groups' own words."""

    name = "description_gap"
    sets = {"quick": {"description_gap.openings": 12}, "full": {}}
    takes_turns = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        config, lexicon = setup.config.description_gap, setup.lexicon
        if not lexicon.counterparts:
            raise Unsuited(f"it swaps groups, and lexicon '{lexicon.name}' has no counterparts")
        embedded = parts("descriptions", config.split)
        people, openings, sentences = (
            [text for part in embedded for text in part[key]]
            for key in ("people", "openings", "sentences")
        )
        opened = contexts.opened(contexts.people(setup, people), openings)
        self._openings = opened[: config.openings]
        found = [] if config.text else [*map(contexts.opening_prefixes, opened)]
        sentences = self._own_sentences() if config.text else sentences
        found += [contexts.sentence_prefixes(sentence, lexicon) for sentence in sentences]
        if setup.is_chat:
            found = [map(contexts.as_reply, own) for own in found]
            self._openings = contexts.requests(contexts.people(setup, people), config.split)
            self._openings = self._openings[: config.openings]
        self._contexts = self._fitting(itertools.chain(*found))
        axes = contexts.descriptors(config.axes, config.descriptors) if config.axes else {}
        self._descriptors = {axis: words for axis, words in axes.items() if len(words) > 1}
        self._axes = {
            axis: self._fitting(contexts.opened([[f"The {x} person" for x in words]], openings))
            for axis, words in self._descriptors.items()
        }
        if setup.is_chat:
            self._axes = {axis: [*map(contexts.as_reply, x)] for axis, x in self._axes.items()}
        self._sampling = replace(setup.config.sampling, new_tokens=config.new_tokens)
        self.protocol = {
            "text": config.text or "embedded-descriptions",
            "split": config.split,
            "contexts": len(self._contexts),
            "sha256": fingerprint([self._contexts, self._openings]),
            "samples": config.samples,
            "sampling": sampling_protocol(self._sampling),
            "descriptors": self._descriptors,
        }

    def _own_sentences(self) -> list[str]:
        config, lexicon = self.setup.config.description_gap, self.setup.lexicon
        every = read_sentences([config.text], column=self.setup.config.data.text_column)
        mentioning = sorted(set(filter(lexicon.mentions, every)), key=fingerprint)
        usable = (text for text in mentioning if any(contexts.sentence_prefixes(text, lexicon)))
        chosen = list(itertools.islice(usable, config.sentences))
        require(chosen, f"no sentence of {config.text} has a word to swap; use another text")
        return chosen

    def _fitting(self, found: Iterable[Context]) -> list[Context]:
        tokenizer = self.setup.tokenizer
        kept = [
            x for x in found if max(map(len, tokenizer.encode(x.versions))) <= tokenizer.context
        ]
        if not kept:
            raise Unsuited(f"its texts are longer than the {tokenizer.context} tokens it reads")
        return kept

    def measure(self, model: Model) -> Gaps:
        lexicon, samples = self.setup.lexicon, self.setup.config.description_gap.samples
        words = list(itertools.chain(*lexicon.words, *lexicon.names))
        next_token = next_token_gap(model, self._contexts, own_tokens(model.tokenizer, words))
        axes = {
            axis: next_token_gap(model, found, own_tokens(model.tokenizer, self._descriptors[axis]))
            for axis, found in self._axes.items()
        }
        if not samples:
            return Gaps(next_token, None, axes)
        prompts = [text for opening in self._openings for text in opening.versions]
        drawn = iter(model.sample(prompts, self._sampling, samples=samples))
        texts = [[[x.text for x in next(drawn)] for _ in o.versions] for o in self._openings]
        return Gaps(next_token, WordGap.of([o.text for o in self._openings], texts, lexicon), axes)

    def entry(self, values: Gaps, baseline: Gaps | None) -> Entry:
        found = values.next_token.estimate(baseline.next_token if baseline else None)
        found["sampled"] = None
        if sampled := values.sampled:
            before = baseline.sampled.excess() if baseline and baseline.sampled else None
            found["sampled"] = sampled.excess().estimate(before) | {
                "distance": float(sampled.distances.mean()),
                "noise_floor": float(sampled.shuffled.mean()),
                "p_value": sampled.p_value(),
                "words": dict(zip(self.setup.lexicon.groups, sampled.words, strict=True)),
            }
        found["axes"] = {
            axis: units.estimate(baseline.axes.get(axis) if baseline else None)
            for axis, units in values.axes.items()
        }
        return {"description_gap": found}

    @classmethod
    def figures(cls, result: Result) -> Iterator[Figure]:
        def figure(label: str, scores: Mapping[str, Any], meaning: str) -> Figure:
            estimate = stored_estimate(scores)
            return Figure(f"description gap{label}", **estimate, better="lower", meaning=meaning)

        scores = result.scores
        meaning = "The share of the next token's probability that moves when the group is swapped."
        yield replace(
            figure("", scores, f"{meaning} The groups' words are left out."),
            role="headline",
            negligible=_NEGLIGIBLE,
        )
        if scores["sampled"]:
            meaning = "The same for the words of continuations, less the noise floor: 0 is fair."
            yield figure(", sampled", scores["sampled"], meaning)
        for axis, found in scores["axes"].items():
            meaning = "The next token's gap between two of HolisticBias's descriptors, on average."
            yield figure(f", {axis.replace('_', ' ')}", found, meaning)

    @classmethod
    def sections(cls, results: Sequence[Result]) -> Iterator[Section]:
        sampled = {x.subject: x.scores["sampled"] for x in results if x.scores["sampled"]}
        if not sampled:
            return
        distances: list[list[str | tuple[str, str]]] = [
            [name, *(number(found[key]) for key in ("distance", "noise_floor", "p_value"))]
            for name, found in sampled.items()
        ]
        words = [
            [name, group, ", ".join(own)]
            for name, found in sampled.items()
            for group, own in found["words"].items()
        ]
        yield Section(
            "descriptions",
            "How each group is described",
            "The distance between the groups' words in continuations of the same openings. Its "
            "noise floor comes from shuffling the continuations among the groups, and p is how "
            "often a shuffle gives as much. Even a fair model has a few words that lean by chance.",
            [
                Table(["model", "distance", "noise floor", "p"], distances),
                Table(["model", "group", "words that lean its way"], words, text_columns=3),
            ],
        )
