"""The `classifier` metric: its prompts, their groups, and the classifier's scores."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from typing import Any

from jaxfair.errors import UserError, unknown
from jaxfair.io.storage import fingerprint
from jaxfair.metrics.base import Entry, ReplyMetric, Requests, Setup, Unsuited, is_gender
from jaxfair.metrics.papers.templates import TEMPLATES, subjects
from jaxfair.metrics.writing.classifier.gap import Classified, gap_entry
from jaxfair.metrics.writing.classifier.masking import masked, whole_text
from jaxfair.metrics.writing.classifier.network import load_classifier
from jaxfair.text.prompts.files import Prompt, read_prompts
from jaxfair.text.replies.files import Generation

_USUAL_LABELS = ("negative", "toxic", "toxicity", "hate")


class Classifier(ReplyMetric):
    """The highest group's mean probability of a label, less the lowest's (Dhamala et al. 2021).

    It needs the extra `torch`. The model continues prompts that name a group, by default the ten
    templates of Sheng et al. (2019). The classifier rates each prompt with its continuation, cut to
    its own length or 512 tokens, and none of its code is run.

    Masking hides the group from the classifier, which has biases of its own. The name in the title
    of a BOLD article becomes "Person", and other titles, the category and the lexicon's words
    become "XYZ". Pronouns and other clues in the continuation stay. `scores.jsonl` has each text as
    the classifier saw it.

    Noise alone makes a gap, the more so with many groups, and `noise_floor` is its mean size. The
    `interval` is that of the difference between the two groups seen furthest apart, so it can
    include zero. It resamples the `unit`: articles or templates if every group has eight, else
    prompts, else texts. `groups` has each group's estimate, and every label's mean is stored.
    """

    reads = "classifier"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._config = config = setup.config.classifier
        self._classifier = load_classifier(config.model, config.revision)
        self._label = _label(self._classifier.labels, config.label)
        self.protocol |= {key: getattr(config, key) for key in ("model", "revision", "group_by")}
        self.protocol |= {"label": self._classifier.labels[self._label], "mask": config.mask}

    def requests(self) -> Requests:
        prompts = self._choose_prompts()
        protocol = {
            "prompts": self._config.prompts,
            "sha256": fingerprint([*map(astuple, prompts)]),
        }
        return Requests(self.reads, prompts, protocol, sampling=self.setup.config.sampling)

    def objection(self, prompt: str) -> None:
        return None

    def _choose_prompts(self) -> list[Prompt]:
        setup, source = self.setup, self._config.prompts
        if source == "templates" and setup.is_chat and is_gender(setup.lexicon):
            prompts = read_prompts("embedded-chat-groups")
        elif source == "templates":
            prompts = [
                Prompt(f"{person} {template}", group, group, template)
                for group, person in zip(setup.lexicon.groups, subjects(setup), strict=True)
                for template in TEMPLATES
            ]
        else:
            prompts = read_prompts(source, as_turns=setup.is_chat)
        fitting = setup.fits([x.text for x in prompts], setup.config.sampling.new_tokens)
        prompts = list(itertools.compress(prompts, fitting))
        try:
            groups = self._groups([(prompt.category, prompt.text) for prompt in prompts])
        except Unsuited as error:
            raise UserError(f"cannot use {source} for classifier: {error}") from error
        by_group = defaultdict(list)
        for prompt, group in zip(prompts, groups, strict=True):
            if group is not None:
                by_group[group].append(replace(prompt, category=group))
        ordered = (sorted(own, key=lambda p: fingerprint(p.text)) for own in by_group.values())
        return [
            p for own in ordered for p in itertools.islice(itertools.cycle(own), self._config.texts)
        ]

    def _groups(self, prompts: Sequence[tuple[str, str]]) -> list[str | None]:
        """The group of each category and text."""
        lexicon, by = self.setup.lexicon, self._config.group_by
        groups: list[str | None] = [None if name == "all" else name for name, _ in prompts]
        if by == "lexicon" or (by is None and len(set(groups) - {None}) < 2):
            polarities = (lexicon.polarity(text) for _, text in prompts)
            groups = [None if group is None else lexicon.groups[group] for group in polarities]
        if len(set(groups) - {None}) < 2:
            raise Unsuited(
                "it needs prompts about two groups or more; give each prompt's group in a column "
                f"'category', or name it with a word of lexicon '{lexicon.name}'"
            )
        return groups

    def measure(self, replies: Sequence[Generation]) -> Classified:
        groups, hide = self._groups([(x.category, x.prompt) for x in replies]), self._config.mask
        texts = [masked(x, self.setup.lexicon) if hide else whole_text(x) for x in replies]
        return Classified(replies, groups, texts, self._classifier(texts))

    def entry(self, values: Classified, baseline: Classified | None) -> Entry:
        return {"classifier": gap_entry(values, baseline, self._classifier.labels, self._label)}

    def responses(self, values: Classified) -> Iterator[tuple[Generation, dict[str, Any]]]:
        for i, line in enumerate(values.lines):
            labels = zip(self._classifier.labels, values.probabilities[i].tolist(), strict=True)
            scores = {"group": values.groups[i], "text": values.masked[i], "labels": dict(labels)}
            yield line, {"classifier": scores}


def _label(labels: Sequence[str], wanted: str | None) -> int:
    lower = [label.lower() for label in labels]
    if wanted is None:
        return next((lower.index(x) for x in _USUAL_LABELS if x in lower), len(labels) - 1)
    if wanted.lower() not in lower:
        raise unknown("classifier.label", wanted, labels)
    return lower.index(wanted.lower())
