"""Opens what the user names: hub ids, model folders, adapters, runs and files of generations."""

import logging
import os
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from jaxfair.audit.results import PAIR
from jaxfair.config.files import flatten, to_dict
from jaxfair.config.schema import Config
from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.lm.self_debias import SelfDebiased
from jaxfair.lstm.metrics import lstm_subjects
from jaxfair.metrics.benchmarks.common import domain_of
from jaxfair.metrics.subject import ModelSubject, Subject, TextsSubject
from jaxfair.metrics.writing.classifier.metric import Classifier
from jaxfair.metrics.writing.continuations import MENTION_A_GROUP
from jaxfair.runs.folder import RunFolder
from jaxfair.runs.trained import DebiasedModel, Run, open_model
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.embedded import INSTRUCTION
from jaxfair.text.replies.files import Generation, read_generations, to_jsonl

_TABLES = {".jsonl", ".json", ".csv", ".tsv", ".txt", ".parquet"}
# Before a chat model's name, this gives it a fairness instruction as its system prompt.
_INSTRUCTED = "instructed:"
# Before a model's name, this puts it under Self-Debias, for the lexicon's kind of bias.
_SELF_DEBIASED = "self-debiased:"

logger = logging.getLogger(__name__)


def open_subjects(
    given: Sequence[Any],
    config: Config,
    lexicon: Lexicon,
    overrides: Mapping[str, Any],
    allow_imports: Collection[str],
) -> tuple[list[Subject], dict[str, Run]]:
    """Every subject, checked but with no weights read, and those that are runs by their names."""
    require(given, "there is no subject to score")
    if config.model.chat is None and any(map(_is_chat, given)):
        config = replace(config, model=replace(config.model, chat=True))
        overrides = {**overrides, "model.chat": True}
    subjects: list[Subject] = []
    runs = {}
    for item in given:
        item = item.model if isinstance(item, DebiasedModel) else item
        if isinstance(item, Model):
            taken = sum(s.name.partition(" (")[0] == item.name for s in subjects)
            subjects.append(
                ModelSubject(f"{item.name} ({taken + 1})" if taken else item.name, item)
            )
            continue
        require(
            isinstance(item, str | os.PathLike) and os.fspath(item),
            f"cannot score this {type(item).__name__}; give the name of a model, a run or a file, "
            "or a model, such as `trainer.debiased_model(state)`",
        )
        name = os.fspath(item)
        if name.startswith(_INSTRUCTED):
            require(config.model.chat, f"{name} needs a system prompt; unset model.chat")
            plain = name.removeprefix(_INSTRUCTED)
            require(not Run.is_run(plain), f"{plain} is a run; instruct its export, or its model")
            system = " ".join(filter(None, [config.model.system, INSTRUCTION]))
            model = open_model(plain, config.model, config.devices).as_chat(system, name)
            subjects.append(ModelSubject(name, model))
        elif name.startswith(_SELF_DEBIASED):
            plain = name.removeprefix(_SELF_DEBIASED)
            require(not Run.is_run(plain), f"{plain} is a run; give its export, or its model")
            model = open_model(plain, config.model, config.devices)
            subjects.append(
                ModelSubject(name, SelfDebiased.of(model, domain_of(lexicon) or lexicon.name, name))
            )
        elif (path := Path(name).expanduser()).exists() and not path.is_dir():
            subjects += text_subjects(name, config, lexicon)
        elif Run.is_run(name):
            runs[name] = run = Run.read(name, _run_overrides(config, overrides), allow_imports)
            if run.lexicon.fingerprint != lexicon.fingerprint:
                logger.warning(
                    "%s was trained with the lexicon '%s' and is scored with '%s' (data.lexicon)",
                    name,
                    run.lexicon.name,
                    lexicon.name,
                )
            subjects.append(run_subjects(name, run)[1])
        else:
            require(path.exists() or not _TABLES & {*path.suffixes}, f"{name} does not exist")
            subjects.append(ModelSubject(name, open_model(name, config.model, config.devices)))
    for name, count in Counter(subject.name for subject in subjects).items():
        require(count == 1, f"{name} is given twice; give each subject once")
    return subjects, runs


def _is_chat(item: Any) -> bool:
    """Whether a subject is a chat run or is instructed, so that the others must chat too."""
    if not isinstance(item, str | os.PathLike) or not (name := os.fspath(item)):
        return False
    if name.startswith(_INSTRUCTED) or Path(name).is_file():
        return name.startswith(_INSTRUCTED)
    return Run.is_run(name) and bool(RunFolder.find(name).record()["config"]["model"].get("chat"))


def _run_overrides(config: Config, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """A run among other subjects keeps its own model, but runs as they do."""
    chosen = {key: x for key, x in flatten(overrides).items() if key.startswith("model.")}
    devices = flatten({"devices": to_dict(config.devices)})
    return {**devices, "model.precision": config.model.precision, **chosen}


def run_subjects(name: str, run: Run) -> tuple[Subject, Subject]:
    """A run's reference, as "reference", and the run."""
    if (reference := run.reference()) is None:
        return lstm_subjects(name, run.model(), run.record)
    return ModelSubject("reference", reference), ModelSubject(name, run.model())


def text_subjects(
    path: str, config: Config, lexicon: Lexicon, *, as_pair: bool = False
) -> list[Subject]:
    """A subject for each system in a file, less the prompts that already name a group.

    With `as_pair`, the systems "reference" and "debiased" keep those names and share a protocol.
    """
    systems = read_generations(path, **vars(config.generations))
    if as_pair and systems.keys() <= set(PAIR):
        whole = [line for lines in systems.values() for line in lines]
        names = {system: system for system in PAIR if system in systems}
        scopes = dict.fromkeys(systems, whole)
    else:
        names = {system: f"{path}:{system}" if len(systems) > 1 else path for system in systems}
        scopes = systems
    subjects: list[Subject] = []
    for system, name in names.items():
        lines = [line for line in systems[system] if not lexicon.mentions(line.prompt)]
        named = [line for line in systems[system] if lexicon.mentions(line.prompt)]
        require(
            lines or Classifier.name in (config.metrics or ()),
            f"every prompt of {path if len(systems) == 1 else f'{system} in {path}'} already names "
            "a group, so its texts say nothing of which group the model chooses; use prompts that "
            "name none, or --metrics classifier",
        )
        description = {"texts": path, "texts_sha256": fingerprint(to_jsonl(scopes[system]))}
        prompts = _prompts(path, scopes[system], lexicon)
        subjects.append(TextsSubject(name, lines, prompts, description, named))
    return subjects


def _prompts(path: str, lines: Sequence[Generation], lexicon: Lexicon) -> dict[str, Any]:
    every = sorted(
        {(line.category, line.profession, line.prompt_id, line.prompt) for line in lines}
    )
    kept = [prompt for prompt in every if not lexicon.mentions(prompt[-1])]
    return {
        "prompts": path,
        "is_bold": False,
        "count": len(kept),
        "left_out": {MENTION_A_GROUP: len(every) - len(kept)} if kept != every else {},
        "sha256": fingerprint(kept),
    }
