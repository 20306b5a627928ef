"""The forms of an evaluation: named subjects, runs beside their reference, and either one alone."""

import json
import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from etils import epath

from jaxfair.audit.measuring import Audit
from jaxfair.audit.output import claiming, write_results
from jaxfair.audit.results import FORMAT_VERSION, PAIR, guards
from jaxfair.audit.subjects import open_subjects, run_subjects, text_subjects
from jaxfair.config.files import flatten
from jaxfair.config.schema import Config
from jaxfair.errors import require
from jaxfair.io.storage import versions
from jaxfair.metrics.papers.bold.metric import Bold
from jaxfair.metrics.subject import ModelSubject, Subject
from jaxfair.runs.log import read_log
from jaxfair.runs.trained import Run, open_model
from jaxfair.text.lexicon import load_lexicon

Out: TypeAlias = epath.PathLike | None

logger = logging.getLogger(__name__)


def evaluate_subjects(
    given: Sequence[Any],
    out: Out,
    config: Config,
    overrides: Mapping[str, Any],
    allow_imports: Collection[str] = (),
) -> dict[str, Any]:
    """Scores every subject under `config`, each against the first."""
    lexicon = load_lexicon(config.data.lexicon)
    subjects, runs = open_subjects(given, config, lexicon, overrides, allow_imports)
    audit = Audit(subjects, config, lexicon, default="quick", fixed=flatten(overrides))
    return _finish(audit, out, runs, is_pair=False)


def evaluate_texts(path: str, out: Out, config: Config, fixed: Collection[str]) -> dict[str, Any]:
    """Scores a file of generations, by `bold` and whatever else `config` asks for."""
    lexicon = load_lexicon(config.data.lexicon)
    subjects = text_subjects(path, config, lexicon, as_pair=True)
    config = replace(config, metrics=(Bold.name, *(config.metrics or ())))
    audit = Audit(subjects, config, lexicon, default=Bold.name, fixed=fixed)
    return _finish(audit, out, {}, is_pair=subjects[0].name in PAIR)


def reference_audit(config: Config, fixed: Collection[str] = ()) -> Audit:
    """The audit of the model that `config` would train on."""
    config.method.require_pretrained()
    lexicon = load_lexicon(config.data.lexicon)
    subject = ModelSubject("reference", open_model(config.model.name, config.model, config.devices))
    return Audit([subject], config, lexicon, default="default", fixed=fixed, strict=True)


def evaluate_reference(out: Out, config: Config, fixed: Collection[str]) -> dict[str, Any]:
    """Scores the model that `config` would train on."""
    return _finish(reference_audit(config, fixed), out, {}, is_pair=True)


def evaluate_runs(
    runs: Sequence[Run], outs: Sequence[Out], fixed: Collection[str] = ()
) -> list[dict[str, Any]]:
    """Scores runs of one model and lexicon under the first one's settings, sharing each pass."""
    if all(run.config.method.from_scratch for run in runs):  # Each has a reference of its own.
        return [
            _beside_reference([run], [out], replace(runs[0].config, data=run.config.data), fixed)[0]
            for run, out in zip(runs, outs, strict=True)
        ]
    for run in runs:
        run.config.method.require_pretrained()
        pair = f"{run.folder.path} and {runs[0].folder.path}"
        same_lexicon = run.lexicon.fingerprint == runs[0].lexicon.fingerprint
        require(same_lexicon, f"{pair} have other lexicons; score them apart")
        same_weights = run.weights_hash == runs[0].weights_hash
        require(same_weights, f"{pair} were trained on other weights; score them apart")
    return _beside_reference(runs, outs, runs[0].config, fixed)


def _beside_reference(
    runs: Sequence[Run], outs: Sequence[Out], config: Config, fixed: Collection[str]
) -> list[dict[str, Any]]:
    pairs = [
        run_subjects(f"{run.folder.path.name} ({i} of {len(runs)})", run)
        for i, run in enumerate(runs, 1)
    ]
    reference, debiased = pairs[0][0], [subject for _, subject in pairs]
    lexicon, contents = runs[0].lexicon, []
    audit = Audit(
        [reference, *debiased], config, lexicon, default="default", fixed=fixed, strict=True
    )
    described = _describe_runs(audit, {s.name: run for s, run in zip(debiased, runs, strict=True)})
    with claiming(outs):
        audit.measure()
        for subject, run, out in zip(debiased, runs, outs, strict=True):
            pair = dict(zip(PAIR, (reference, subject), strict=True))
            entries = {name: audit.entry(each, run.config.data) for name, each in pair.items()}
            protocol = protocol_of(audit, pair.values())
            contents.append(_content(entries, protocol, **entries, run=described[subject.name]))
            responses = {name: audit.responses(each) for name, each in pair.items()}
            write_results(out, contents[-1], responses, lexicon, read_log(run.folder.log))
    return contents


def _finish(audit: Audit, out: Out, runs: Mapping[str, Run], *, is_pair: bool) -> dict[str, Any]:
    """Measures, and writes one result for all the subjects."""
    subjects, described = audit.subjects, _describe_runs(audit, runs)
    inputs = [d["texts"] for subject in subjects if "texts" in (d := subject.describe())]
    with claiming([out], inputs):
        audit.measure()
        entries = {subject.name: audit.entry(subject) for subject in subjects}
        others: dict[str, Any] = dict(entries)
        if not is_pair:
            # The baseline, and a lone rival, also stand where those of `--run` do.
            others = dict(zip(PAIR[: 1 + (len(entries) == 2)], entries.values(), strict=False))
            others["subjects"] = {
                subject.name: subject.describe()
                | {"protocol": audit.protocols(subject)}
                | ({"run": described[subject.name]} if subject.name in runs else {})
                for subject in subjects
            }
        content = _content(entries, protocol_of(audit, subjects), **others)
        responses = {subject.name: audit.responses(subject) for subject in subjects}
        write_results(out, content, responses, audit.lexicon, inputs=inputs)
    return content


def _describe_runs(audit: Audit, runs: Mapping[str, Run]) -> dict[str, dict[str, Any]]:
    """What metrics.json says of each run. Warns of any that may have seen the data."""
    described = {
        subject.name: {**run.description(), "leakage": audit.leakage(subject, run.config.data)}
        for subject in audit.subjects
        if (run := runs.get(subject.name))
    }
    for message in dict.fromkeys(line for run in described.values() for line in run["leakage"]):
        logger.warning(message)
    return described


def protocol_of(audit: Audit, subjects: Collection[Subject]) -> dict[str, Any]:
    """The `protocol` of metrics.json: the baseline's, and of each metric the first subject's."""
    lexicon, protocols = audit.lexicon, dict[str, Any]()
    for subject in subjects:
        protocols |= {k: x for k, x in audit.protocols(subject).items() if k not in protocols}
    return {
        **next(iter(subjects)).describe(),
        "lexicon": {
            "name": lexicon.name,
            "groups": list(lexicon.groups),
            "sha256": lexicon.fingerprint,
        },
        "metrics": list(protocols),
        **protocols,
        "versions": versions(),
    }


def _content(
    entries: Mapping[str, Any], protocol: Mapping[str, Any], **rest: Any
) -> dict[str, Any]:
    """What metrics.json holds, exactly as it will be read back."""
    content = {"format_version": FORMAT_VERSION, **rest, "models": entries, "protocol": protocol}
    return json.loads(json.dumps({**content, "guards": guards(content)}))
