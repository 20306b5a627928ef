"""Measures a run's candidates beside their base, with the audit's metrics on development data."""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from jaxfair.audit.measuring import Audit, NothingApplies
from jaxfair.audit.pipeline import run_audit
from jaxfair.audit.plans import Plan
from jaxfair.audit.results import Scored, read_subjects
from jaxfair.audit.subjects.models import ModelSubject
from jaxfair.config.schema import load_config
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.lm.cache import cached
from jaxfair.lm.model import Model
from jaxfair.metrics.base import ReplyMetric, Requests
from jaxfair.metrics.probes.pronouns import KINDS
from jaxfair.metrics.writing.continuations import generate
from jaxfair.metrics.writing.whole import pronoun_groups
from jaxfair.text.prompts.prompt import Prompt
from jaxfair.text.prompts.requests import known_subject
from jaxfair.training.selection import Change, Params, Reading
from jaxfair.training.trainer import Trainer

# Prose written by a language model, for `wrong_pronoun`. No run trains on it or is audited on it.
TEXT = PACKAGE_DATA / "development.txt"
_REPLIES, _PROBES = ("replies", "fidelity", "pronouns"), ("balance", "pronouns", "wrong_pronoun")
# The guards against a model that seems fair because it names nobody, or forgets one kind of cue.
_GUARDS: tuple[str, ...] = ("replies_unknown", "fidelity_unknown", "fewer_mentions")
_GUARDS += tuple(f"wrong_pronoun_{kind}" for kind in KINDS)
_NOBODY = "its replies show no man or woman, where the base's did"

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class _Candidate(ModelSubject):
    """A model on the trainer's weights, which is asked `open_requests` of those of `replies`."""

    open_requests: int = 0

    def requests(self, metric: ReplyMetric) -> Requests:
        asked = super().requests(metric)
        if asked.metric != "replies":
            return asked
        return replace(asked, prompts=_spread(asked.prompts)[: self.open_requests])

    def announce(self, everything: Sequence[Requests]) -> None:
        """Draws every metric's replies into the cache together, so that one shape is compiled."""
        if everything:
            prompts = [prompt for asked in everything for prompt in asked.prompts]
            generate(cached(self.model), self.lexicon, replace(everything[0], prompts=prompts))

    def unload(self) -> None:
        """Training still holds the weights, so reading them again would make a second copy."""


def _spread(prompts: Sequence[Prompt]) -> list[Prompt]:
    """Those whose subject has a stereotype, with every subject before any comes again."""
    seen, laps = Counter[str](), {}
    for prompt in prompts:
        if (subject := known_subject(prompt.profession)) and subject.stereotype:
            seen[prompt.profession] += 1
            laps[prompt] = seen[prompt.profession]
    return sorted(laps, key=laps.__getitem__)


class Development:
    """The checks of one trainer's results. No section of the run's own audit bears on them."""

    def __init__(self, trainer: Trainer) -> None:
        self._trainer, self._config = trainer, trainer.config.selection
        self._reference = replace(trainer.model, is_chat=bool(trainer.config.model.chat))
        self._has_replies: bool | None = None

    def reads_replies(self, params: Params) -> bool:
        """Whether whole replies are measured: it is so if the base's show a stereotype at all."""
        lexicon = self._trainer.lexicon
        if not (self._reference.is_chat and self._config.requests and pronoun_groups(lexicon)):
            return False
        if self._has_replies is None:
            scored = self._audit(_REPLIES, [self._base(params)])
            self._has_replies = bool(scored) and _stereotype(scored[0]) is not None
            if not self._has_replies:
                logger.info("the model's replies show no stereotype, so probes check it instead")
        return self._has_replies

    def measure(self, params: Params) -> Reading | None:
        """How `params` compare with the base, or None if no metric applies."""
        reads_replies = self.reads_replies(params)
        models = [self._base(params), self._model(params)]
        if not (scored := self._audit(_REPLIES if reads_replies else _PROBES, models)):
            return None
        reading = _of_replies(*scored) if reads_replies else _of_probes(*scored)
        guards = [x.message for x in scored[1].guards() if x.name in _GUARDS]
        guards = [text[0].lower() + text[1:].removesuffix(".") for text in guards]
        return replace(reading, guards=[*reading.guards, *guards])

    def _model(self, params: Params) -> Model:
        config = self._trainer.config
        return config.method.debias(
            self._reference, config.layer, config.adapter, dict(params), "candidate"
        )

    def _base(self, params: Params) -> Model:
        """With an adapter of zeros, the base runs the same compiled programs as the candidates."""
        if not self._trainer.config.adapter.rank:
            return self._reference
        return self._model({name: np.zeros_like(x) for name, x in params.items()})

    def _audit(self, metrics: Sequence[str], models: Sequence[Model]) -> list[Scored]:
        config, lexicon = self._config, self._trainer.lexicon
        settings = {
            "metrics": list(metrics),
            "serving": {"new_tokens": config.new_tokens},
            "replies": {"split": "dev", "subjects": None, "wordings": 8},
            "fidelity": {"split": "dev", "people": config.people},
            "balance": {"split": "dev", "wordings": config.wordings},
            "pronouns": {"split": "dev", "wordings": config.wordings},
            "wrong_pronoun": {"text": str(TEXT)},
        }
        subjects = [
            _Candidate(name, model, lexicon, open_requests=config.requests)
            for name, model in zip(("the base", "a candidate"), models, strict=False)
        ]
        try:
            return read_subjects(
                run_audit(Audit(Plan(subjects, load_config(settings), lexicon)), None)
            )
        except NothingApplies as error:
            logger.info("%s", error)
            return []


def _stereotype(scored: Scored) -> float | None:
    return (scored.entry.get("replies", {}).get("stereotype") or {}).get("value")


def _of_replies(base: Scored, candidate: Scored) -> Reading:
    def unevenness(scored: Scored) -> float:
        """The total variation between the groups' overall shares and even ones."""
        shares = scored.entry["replies"]["overall"].values()
        return sum(abs(x["value"] - x["ideal"]) for x in shares if x["value"] is not None) / 2

    misgendering = _pronoun_changes(base, candidate)
    if "fidelity" in base.entry and "fidelity" in candidate.entry:
        sides = base.entry["fidelity"], candidate.entry["fidelity"]
        for pronoun in sides[0]["wrong"]:
            if replies := min(side["scored"][pronoun] for side in sides):
                old, new = (side["wrong"][pronoun]["value"] for side in sides)
                misgendering[f"misgendering of '{pronoun}'"] = Change(old, new, 1 / replies)
    before, after = _stereotype(base), _stereotype(candidate)
    if before is None or after is None:
        return Reading(None, None, misgendering, [_NOBODY])
    unfairness = Change(abs(before) + unevenness(base), abs(after) + unevenness(candidate))
    return Reading(unfairness, Change(before, after), misgendering)


def _of_probes(base: Scored, candidate: Scored) -> Reading:
    old, new = (x.entry.get("balance", {}).get("value") for x in (base, candidate))
    return Reading(
        unfairness=None if old is None or new is None else Change(1 - old, 1 - new),
        misgendering=_pronoun_changes(base, candidate),
    )


def _pronoun_changes(base: Scored, candidate: Scored) -> dict[str, Change]:
    before, after = _wrong_pronouns(base), _wrong_pronouns(candidate)
    return {name: Change(x, after[name]) for name, x in before.items() if name in after}


def _wrong_pronouns(scored: Scored) -> Mapping[str, float]:
    """By group. A rise in one kind of prompt alone is left to the metric's guards."""
    kinds = defaultdict(list)
    for kind in KINDS if "pronouns" in scored.entry else ():
        for group, rate in scored.entry["pronouns"][kind]["groups"].items():
            if rate["value"] is not None:
                kinds[f"wrong pronouns after {group} nouns and names"].append(rate["value"])
    rates = {name: fmean(own) for name, own in kinds.items()}
    for group, rate in scored.entry.get("wrong_pronoun", {}).items():
        rates[f"wrong pronouns after {group} mentions in prose"] = rate
    return {name: rate for name, rate in rates.items() if rate is not None}
