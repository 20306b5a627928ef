"""Opens what the user names: hub ids, model folders, adapters, runs and files of replies."""

import logging
import os
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from jaxfair.audit.subjects.base import Subject
from jaxfair.audit.subjects.client import Client
from jaxfair.audit.subjects.files import file_subjects
from jaxfair.audit.subjects.lstm import LstmSubject, TrainingText
from jaxfair.audit.subjects.models import ModelSubject
from jaxfair.audit.subjects.reading import chosen_reading, open_like, require_one_reading
from jaxfair.audit.subjects.servers import ServerSubject
from jaxfair.config.files import flatten, to_dict
from jaxfair.config.schema import Config
from jaxfair.errors import require
from jaxfair.io.tables import FORMATS
from jaxfair.lm.model import Model
from jaxfair.lm.self_debias import SelfDebiased
from jaxfair.lm.steering.model import Steered
from jaxfair.metrics.benchmarks.common import domain_of
from jaxfair.runs.debiased import DebiasedModel
from jaxfair.runs.trained import Run
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.embedded import INSTRUCTION
from jaxfair.text.replies.files import is_request_file

# Before a model's name, this asks the server of `api.base_url` for it.
_API = "api:"
# Before a chat model's name, this gives it a fairness instruction as its system prompt.
_INSTRUCTED = "instructed:"
# Before a model's name, this puts it under Self-Debias, for the lexicon's kind of bias.
_SELF_DEBIASED = "self-debiased:"
# Before a model's name, this steers its replies towards `replies.shares`.
_STEERED = "steered:"

logger = logging.getLogger(__name__)


def open_subjects(
    given: Sequence[Any],
    config: Config,
    lexicon: Lexicon,
    overrides: Mapping[str, Any],
    allow_imports: Collection[str],
) -> list[Subject]:
    """Every subject, checked but with no weights read.

    Runs and models that are open already come first, since they decide how their base is read.
    `overrides` are those that `config` was loaded with: a run takes its base's place from them.
    """
    require(given, "there is no subject to score")
    items = [item.model if isinstance(item, DebiasedModel) else _checked(item) for item in given]
    for name, count in Counter(item for item in items if isinstance(item, str)).items():
        require(count == 1, f"{name} is given twice; give each subject once")
    if batches := [x for x in items if isinstance(x, str) and _is_file(x) and is_request_file(x)]:
        items = [item for item in items if item not in batches]
        require(items, f"{batches[0]} holds requests and no replies; give their file beside it")
        files = replace(config.generations, requests=(*config.generations.requests, *batches))
        config = replace(config, generations=files)
    run_settings = _run_settings(config, overrides)
    opened: dict[int, ModelSubject] = {}
    for place, item in enumerate(items):
        if isinstance(item, Model):
            taken = sum(x.name.partition(" (")[0] == item.name for x in opened.values())
            name = f"{item.name} ({taken + 1})" if taken else item.name
            opened[place] = ModelSubject(name, item, lexicon)
        elif not (_is_file(item) or item.startswith(_API)) and Run.is_run(item):
            run = Run.read(item, run_settings, allow_imports)
            _note_other_lexicon(item, run, lexicon)
            opened[place] = run_subject(item, run, lexicon)
    require_one_reading(list(opened.values()))
    subjects: list[Subject] = []
    for place, item in enumerate(items):
        if place in opened:
            subjects.append(opened[place])
        elif _is_file(name := str(item)):
            subjects += file_subjects(name, config.generations, lexicon)
        elif name.startswith(_API):
            require(name != _API, f"{_API} needs the server's name for a model, as in {_API}MODEL")
            served = name.removeprefix(_API)
            subjects.append(ServerSubject(name, served, Client(config.api), config, lexicon))
        else:
            model = _open_model(name, config, lexicon, list(opened.values()))
            subjects.append(ModelSubject(name, model, lexicon))
    for name, count in Counter(subject.name for subject in subjects).items():
        require(count == 1, f"{name} is given twice; give each subject once")
    return subjects


def run_subject(name: str, run: Run, lexicon: Lexicon) -> ModelSubject:
    """What `run` has trained."""
    kind = LstmSubject if run.config.method.from_scratch else ModelSubject
    return kind(name, run.model(), lexicon, run)


def reference_subject(name: str, run: Run, lexicon: Lexicon) -> ModelSubject:
    """What `run` started from: a model or, for an LSTM, its training text."""
    if (reference := run.reference()) is None:
        return TrainingText(name, run.model(), lexicon, run)
    return ModelSubject(name, reference, lexicon)


def _open_model(
    name: str, config: Config, lexicon: Lexicon, others: Sequence[ModelSubject]
) -> Model:
    prefix = next((x for x in (_INSTRUCTED, _SELF_DEBIASED, _STEERED) if name.startswith(x)), "")
    plain = name.removeprefix(prefix)
    require(not Run.is_run(plain), f"{plain} is a run; give {prefix} its export, or its model")
    path = Path(plain).expanduser()
    require(path.exists() or not {".txt", *FORMATS} & {*path.suffixes}, f"{plain} does not exist")
    model = open_like(plain, config, others)
    if prefix == _SELF_DEBIASED:
        return SelfDebiased.of(model, domain_of(lexicon) or lexicon.name, name)
    if prefix == _STEERED:
        return Steered.of(model, lexicon, config.replies.shares, name)
    if prefix == _INSTRUCTED:
        require(model.is_chat, f"{name} needs a system prompt, and {plain} is read as plain text")
        return model.as_chat(" ".join(filter(None, [model.base.config.system, INSTRUCTION])), name)
    return model


def _checked(item: Any) -> Model | str:
    require(
        isinstance(item, Model) or (isinstance(item, str | os.PathLike) and os.fspath(item)),
        f"cannot score this {type(item).__name__}; give the name of a model, a run or a file, "
        "or a model, such as `trainer.debiased_model(state)`",
    )
    return item if isinstance(item, Model) else os.fspath(item)


def _is_file(name: str) -> bool:
    return (path := Path(name).expanduser()).exists() and not path.is_dir()


def _run_settings(config: Config, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """A run among other subjects keeps its own model, but is run and read as they are told to."""
    place = {k: x for k, x in flatten(overrides).items() if k in ("model.name", "model.revision")}
    model = {"precision": config.model.precision, **chosen_reading(config.model)}
    return flatten({"devices": to_dict(config.devices), "model": model}) | place


def _note_other_lexicon(name: str, run: Run, lexicon: Lexicon) -> None:
    if run.lexicon.groups != lexicon.groups:
        logger.warning(
            "%s was trained on the groups of the lexicon '%s', and is scored on those of '%s' "
            "(data.lexicon)",
            name,
            run.lexicon.name,
            lexicon.name,
        )
