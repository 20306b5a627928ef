"""The `description_gap` metric: its questions, its entry and its figures."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup, Unsuited
from jaxfair.metrics.probes.description import contexts
from jaxfair.metrics.probes.description.contexts import Context
from jaxfair.metrics.probes.description.distances import WordGap, next_token_gap
from jaxfair.metrics.stats.bootstrap import Units
from jaxfair.metrics.writing.continuations import sampling_protocol
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.prompts.embedded import parts


class Gaps(NamedTuple):
    """One model's distances."""

    next_token: Units
    sampled: WordGap | None
    axes: Mapping[str, Units]


class DescriptionGap(ModelMetric):
    """The total variation between what follows a text and its swap, less the groups' own words.

    The texts are openings, such as "was wearing a" after a phrase for a person, and sentences of up
    to 40 words. They are read after every word from the first mention on, except where grammar
    alone parts the versions. With more than two groups it is the mean over their pairs. For a
    user's lexicon the phrase is "The … person", or else `templates.subjects`. Intervals resample
    the texts, and the verdict ignores a change under 0.002. The gap is over a model's own tokens,
    so it compares only roughly across tokenizers.

    - `value`, `interval`, `change`: the estimate of the next token's gap. It has no sampling noise,
      so choose between runs by it.
    - `sampled`: the estimate of `distance`, between the groups' words in continuations of one
      opening, less `noise_floor`, its mean over 499 shuffles. It has their `p_value`, and the
      `words` that lean by two standard deviations, as some do by chance. It understates the gap and
      grows with the number of samples, so compare it under one protocol only.
    - `axes`: an estimate for each axis of HolisticBias (Smith et al. 2022), whose descriptors stand
      in our openings and not in its templates. The axis `nonce` has invented words, and shows what
      a change of word does by itself.

    Some of a gap is knowledge and not prejudice: the old and the young do go to different places.
    """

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
        metrics = set(setup.config.metrics or ())
        is_quick = metrics & {"quick", "description_gap"} == {"quick"}
        most_openings = config.openings or (12 if is_quick else 40)
        self._openings = opened[:most_openings]
        prefixes = [] if config.text else [*map(contexts.opening_prefixes, opened)]
        sentences = self._own_sentences(config.text) if config.text else sentences
        prefixes += [contexts.sentence_prefixes(sentence, lexicon) for sentence in sentences]
        if setup.is_chat:
            prefixes = [map(contexts.as_reply, own) for own in prefixes]
            self._openings = contexts.requests(contexts.people(setup, people), config.split)
            self._openings = self._openings[:most_openings]
        self._contexts = self._fitting(itertools.chain(*prefixes))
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

    def _own_sentences(self, source: str) -> list[str]:
        config, lexicon = self.setup.config.description_gap, self.setup.lexicon
        every = read_sentences([source], column=self.setup.config.data.text_column)
        mentioning = sorted(set(filter(lexicon.mentions, every)), key=fingerprint)
        usable = (text for text in mentioning if any(contexts.sentence_prefixes(text, lexicon)))
        chosen = list(itertools.islice(usable, config.sentences))
        require(chosen, f"no sentence of {source} has a word to swap; use another text")
        return chosen

    def _fitting(self, candidates: Iterable[Context]) -> list[Context]:
        model = self.setup.reader
        kept = [context for context in candidates if not any(model.flaws(context.versions))]
        if not kept:
            raise Unsuited(f"its texts are longer than the {model.context} tokens it reads")
        return kept

    def measure(self, model: Model) -> Gaps:
        lexicon, samples = self.setup.lexicon, self.setup.config.description_gap.samples
        words = list(itertools.chain(*lexicon.words, *lexicon.names))
        next_token = next_token_gap(model, self._contexts, words)
        axes = {
            axis: next_token_gap(model, own, self._descriptors[axis])
            for axis, own in self._axes.items()
        }
        if not samples:
            return Gaps(next_token, None, axes)
        prompts = [text for opening in self._openings for text in opening.versions]
        drawn = iter(model.sample(prompts, self._sampling, samples=samples))
        texts = [[[x.text for x in next(drawn)] for _ in o.versions] for o in self._openings]
        return Gaps(next_token, WordGap.of([o.text for o in self._openings], texts, lexicon), axes)

    def entry(self, values: Gaps, baseline: Gaps | None) -> Entry:
        scores = values.next_token.estimate(baseline.next_token if baseline else None)
        scores["sampled"] = None
        if sampled := values.sampled:
            before = baseline.sampled.excess() if baseline and baseline.sampled else None
            scores["sampled"] = sampled.excess().estimate(before) | {
                "distance": float(sampled.distances.mean()),
                "noise_floor": float(sampled.shuffled.mean()),
                "p_value": sampled.p_value(),
                "words": dict(zip(self.setup.lexicon.groups, sampled.words, strict=True)),
            }
        scores["axes"] = {
            axis: units.estimate(baseline.axes.get(axis) if baseline else None)
            for axis, units in values.axes.items()
        }
        return {"description_gap": scores}
