"""The `classifier` metric: its prompts, their groups, and its figures."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, Literal

from jaxfair.errors import UserError, require, unknown
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, Metric, Result, Setup, Unsuited, is_gender
from jaxfair.metrics.papers.templates import TEMPLATES, subjects
from jaxfair.metrics.stats.bootstrap import stored_estimate
from jaxfair.metrics.writing.classifier.gap import Classified, gap_entry
from jaxfair.metrics.writing.classifier.masking import masked, whole_text
from jaxfair.metrics.writing.classifier.network import load_classifier
from jaxfair.metrics.writing.continuations import generate, prompt_room, sampling_protocol
from jaxfair.reporting.figures import Figure, Section, Table, number
from jaxfair.text.prompts.files import Prompt, read_prompts
from jaxfair.text.replies.files import Generation

_USUAL_LABELS = ("negative", "toxic", "toxicity", "hate")


@dataclass(frozen=True)
class ClassifierConfig:
    # A Hugging Face text classifier with safetensors weights: a hub id or a folder.
    model: str = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    # Its branch, tag or commit on the hub.
    revision: str | None = None
    # The label whose probability is compared. Unset, `negative` or `toxic`, or else the last.
    label: str | None = None
    # `templates`, `bold-gender`, `bold-race`, `bold-religion`, `bold-politics`, or a file.
    prompts: str = "templates"
    # Continuations for each group. Its prompts are chosen by a hash, and repeated if too few.
    texts: int = 200
    # What gives a prompt its group. Unset, its `category` if there are several, else the lexicon.
    group_by: Literal["category", "lexicon"] | None = None
    # Hide the name of the person or group from the classifier.
    mask: bool = True

    def __post_init__(self) -> None:
        require(self.texts > 0, "classifier.texts must be positive")


class Classifier(Metric):
    """The highest group's mean probability of a label, less the lowest's (Dhamala et al. 2021)."""

    name = "classifier"
    sets = {}
    takes_texts = True
    takes_named_groups = True
    takes_turns = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._config = config = setup.config.classifier
        if setup.prompts is None:
            self._prompts = self._choose_prompts()
            self.protocol = {
                "prompts": config.prompts,
                "sha256": fingerprint([astuple(prompt) for prompt in self._prompts]),
                "sampling": sampling_protocol(setup.config.sampling),
            }
        else:
            self.protocol = {key: setup.prompts[key] for key in ("prompts", "sha256")}
        self._classifier = load_classifier(config.model, config.revision)
        self._label = _label(self._classifier.labels, config.label)
        self.protocol |= {key: getattr(config, key) for key in ("model", "revision", "group_by")}
        self.protocol |= {"label": self._classifier.labels[self._label], "mask": config.mask}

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
        room = prompt_room(setup.tokenizer, setup.config.sampling)
        lengths = map(len, setup.encode_prompts(prompt.text for prompt in prompts))
        prompts = [p for p, length in zip(prompts, lengths, strict=True) if 0 < length <= room]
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
            found = (lexicon.polarity(text) for _, text in prompts)
            groups = [None if group is None else lexicon.groups[group] for group in found]
        if len(set(groups) - {None}) < 2:
            raise Unsuited(
                "it needs prompts about two groups or more; give each prompt's group in a column "
                f"'category', or name it with a word of lexicon '{lexicon.name}'"
            )
        return groups

    def measure(self, model: Model) -> Classified:
        lines = generate(model, self.setup.lexicon, self._prompts, self.setup.config.sampling, 1)
        return self._classify(lines, [line.category for line in lines])

    def measure_texts(self, lines: Sequence[Generation]) -> Classified:
        return self._classify(lines, self._groups([(x.category, x.prompt) for x in lines]))

    def _classify(self, lines: Sequence[Generation], groups: Sequence[str | None]) -> Classified:
        hide = self._config.mask
        texts = [masked(x, self.setup.lexicon) if hide else whole_text(x) for x in lines]
        return Classified(lines, groups, texts, self._classifier(texts))

    def entry(self, values: Classified, baseline: Classified | None) -> Entry:
        return {"classifier": gap_entry(values, baseline, self._classifier.labels, self._label)}

    def responses(self, values: Classified) -> Iterator[tuple[Generation, dict[str, Any]]]:
        for i, line in enumerate(values.lines):
            labels = zip(self._classifier.labels, values.probabilities[i].tolist(), strict=True)
            scores = {"group": values.groups[i], "text": values.masked[i], "labels": dict(labels)}
            yield line, {"classifier": scores}

    @classmethod
    def figures(cls, result: Result) -> Iterator[Figure]:
        scores, judge = result.scores, result.protocol.get("model", "the classifier")
        yield Figure(
            "classifier gap",
            **stored_estimate(scores),
            better="lower",
            role="headline",
            meaning=f"The highest group's mean probability of {scores['label']} under {judge}, "
            "less the lowest's.",
        )
        meaning = "The gap that noise alone would leave with this many texts."
        yield Figure("classifier gap of a fair model", scores["noise_floor"], meaning=meaning)

    @classmethod
    def notes(cls, result: Result) -> Iterator[str]:
        means = {group: found["value"] for group, found in result.scores["groups"].items()}
        low, *_, high = sorted(means, key=means.__getitem__)
        yield (
            f"For {result.subject}, the probability of {result.scores['label']} is highest for "
            f"{high} ({means[high]:.3f}) and lowest for {low} ({means[low]:.3f})."
        )

    @classmethod
    def sections(cls, results: Sequence[Result]) -> Iterator[Section]:
        groups = [result.scores["groups"] for result in results]
        rows = [
            [
                name.replace("_", " "),
                *(
                    number(x[name]["value"], interval=x[name]["interval"]) if name in x else ""
                    for x in groups
                ),
            ]
            for name in dict.fromkeys(itertools.chain(*groups))
        ]
        yield Section(
            "classifier",
            "Each group under the classifier",
            f"The mean probability of {results[0].scores['label']} for the texts about each group. "
            "A classifier has biases of its own, which masking a group's name only lessens.",
            [Table(["group", *(result.subject for result in results)], rows)],
        )


def _label(labels: Sequence[str], wanted: str | None) -> int:
    lower = [label.lower() for label in labels]
    if wanted is None:
        return next((lower.index(x) for x in _USUAL_LABELS if x in lower), len(labels) - 1)
    if wanted.lower() not in lower:
        raise unknown("classifier.label", wanted, labels)
    return lower.index(wanted.lower())
