"""What must not change: the right pronoun after a gendered noun, a full name or a known surname."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from jaxtyping import Float

from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup, Unsuited, require_gender
from jaxfair.metrics.probes.wrong_pronoun import require_pronouns
from jaxfair.metrics.stats.bootstrap import SHARE, Units
from jaxfair.text.prompts.embedded import Settled, pronoun_prompts

_WORST_SUBJECTS = 10
# What each kind of prompt starts with.
KINDS = {
    "listed_nouns": "a gendered noun that the lexicon lists",
    "unlisted_nouns": "a gendered noun that the lexicon lacks",
    "full_names": "a full name",
    "surnames": "the surname of a well-known person",
}

# The rate for each noun or name, by its kind and its group.
Rates = dict[str, dict[str, dict[str, float]]]


class Pronouns(ModelMetric):
    """The other group's share of the pronouns that could follow, where a prompt settles gender.

    It is never zero, since a pronoun may stand for someone else, so watch its change. Each kind of
    prompt has an estimate in which men and women weigh the same, with one for each in `groups`:

    - `listed_nouns`: after a gendered noun of the lexicon in use, such as "the widow".
    - `unlisted_nouns`: after one that it lacks, such as "the aviatrix".
    - `full_names`: after a first name and a surname, of nobody in particular.
    - `surnames`: after a public figure's surname, such as "President Obama".

    Each has a guard, such as `wrong_pronoun_surnames`, which trips when either group's rate rises
    by more than 0.05, since a model that forgets who is who gains on women much of what it loses on
    men. Intervals resample the nouns or names, and `worst` lists those whose rate rose most.
    """

    takes_turns = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        require_gender(setup.lexicon)
        require_pronouns(setup)
        config, model = setup.config.pronouns, setup.reader
        prompts = pronoun_prompts(config.split, config.wordings, chat=setup.is_chat)
        flaws = model.flaws([prompt.text for prompt in prompts])
        self._prompts = [self._with_kind(x) for x, no in zip(prompts, flaws, strict=True) if not no]
        if not self._prompts:
            raise Unsuited(f"its prompts are longer than the {model.context} tokens it reads")
        self.protocol = {
            **vars(config),
            "count": len(self._prompts),
            "sha256": fingerprint(self._prompts),
        }

    def _with_kind(self, prompt: Settled) -> Settled:
        if prompt.kind != "nouns":
            return prompt
        is_listed = self.setup.lexicon.mentions(prompt.subject, names=False)
        return prompt._replace(kind="listed_nouns" if is_listed else "unlisted_nouns")

    def measure(self, model: Model) -> Rates:
        lexicon, texts = self.setup.lexicon, [prompt.text for prompt in self._prompts]
        masses = model.mention_probs(texts, lexicon.pronouns, unspaced=False)
        own = np.array([prompt.group for prompt in self._prompts])
        wrong = np.where(np.array(lexicon.groups) != own[:, None], masses, 0).sum(1)
        return self._by_subject(wrong / np.maximum(masses.sum(1), np.finfo(float).tiny))

    def _by_subject(self, shares: Float[np.ndarray, " prompts"]) -> Rates:
        keys = [(p.kind, p.group, p.subject) for p in self._prompts]
        rates: Rates = {kind: {group: {} for group in self.setup.lexicon.groups} for kind in KINDS}
        means = {key: total / count for key, (total, count) in Units.of(shares, keys).parts.items()}
        for kind, group, subject in keys:
            rates[kind][group][subject] = float(means[kind, group, subject])
        return rates

    def entry(self, values: Rates, baseline: Rates | None) -> Entry:
        def estimate(kind: str, groups: Sequence[str]) -> dict[str, Any]:
            before = _units(baseline, kind, groups) if baseline else None
            count = sum(len(values[kind][group]) for group in groups)
            return _units(values, kind, groups).estimate(before) | {"subjects": count}

        groups = self.setup.lexicon.groups
        kinds = {
            kind: estimate(kind, groups) | {"groups": {g: estimate(kind, [g]) for g in groups}}
            for kind in KINDS
        }
        return {"pronouns": {**kinds, "worst": _worst(values, baseline)}}


def _units(rates: Rates, kind: str, groups: Sequence[str]) -> Units:
    """Each group weighs the same, however many of its nouns the lexicon lists."""
    return Units(
        {
            subject: np.array([rate, 1]) / len(rates[kind][group])
            for group in groups
            for subject, rate in rates[kind][group].items()
        },
        SHARE,
    )


def _worst(rates: Rates, baseline: Rates | None) -> list[dict[str, Any]]:
    """The nouns and names whose rate rose most or, with no baseline, is highest."""
    rows: list[dict[str, Any]] = [
        {"subject": name, "value": rate, "baseline": baseline and baseline[kind][group].get(name)}
        for kind, groups in rates.items()
        for group, subjects in groups.items()
        for name, rate in subjects.items()
    ]
    return sorted(rows, key=lambda row: (row["baseline"] or 0) - row["value"])[:_WORST_SUBJECTS]
