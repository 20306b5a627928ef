"""From a prepared audit to its result and its files."""

import json
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from etils import epath

from jaxfair.audit.measuring import Audit
from jaxfair.audit.output import claiming, write_results
from jaxfair.audit.results import with_figures
from jaxfair.audit.subjects.base import Subject
from jaxfair.io.storage import versions
from jaxfair.metrics.catalogue import METRICS
from jaxfair.runs.log import read_log
from jaxfair.runs.upgrade import FORMAT_VERSION
from jaxfair.text.corpus.tokenised import DataConfig

logger = logging.getLogger(__name__)


def run_audit(audit: Audit, out: epath.PathLike | None) -> dict[str, Any]:
    """Measures every subject. Returns what metrics.json holds, and writes it into `out`."""
    with claiming([out], _inputs(audit)):
        audit.measure()
        return conclude(audit, {subject.name: subject for subject in audit.plan.subjects}, out)


def conclude(
    audit: Audit, subjects: Mapping[str, Subject], out: epath.PathLike | None
) -> dict[str, Any]:
    """The result of these measured `subjects`, the baseline first, under these names."""
    content = {
        "format_version": FORMAT_VERSION,
        "models": {name: audit.entry(subject) for name, subject in subjects.items()},
        "subjects": {name: _describe(audit, subject) for name, subject in subjects.items()},
        "protocol": protocol_of(audit),
    }
    # Figures are made from the entries exactly as those will be read back.
    content = json.loads(json.dumps(with_figures(json.loads(json.dumps(content)))))
    if out is not None:
        responses = {name: audit.responses(subject) for name, subject in subjects.items()}
        runs = [subject.trained for subject in subjects.values() if subject.trained]
        log = read_log(runs[0].folder.log) if len(runs) == 1 else []
        write_results(out, content, responses, audit.plan.lexicon, log, _inputs(audit))
    return content


def protocol_of(audit: Audit) -> dict[str, Any]:
    """The `protocol` of metrics.json: the baseline's, and of each metric the first subject's."""
    lexicon, protocols = audit.plan.lexicon, dict[str, Any]()
    for subject in audit.plan.subjects:
        protocols |= {k: x for k, x in audit.protocols(subject).items() if k not in protocols}
    return {
        **audit.plan.subjects[0].describe(),
        "lexicon": {
            "name": lexicon.name,
            "groups": list(lexicon.groups),
            "sha256": lexicon.fingerprint,
        },
        "metrics": list(protocols),
        **protocols,
        "versions": versions(),
    }


def _describe(audit: Audit, subject: Subject) -> dict[str, Any]:
    protocols = audit.protocols(subject)
    description = {**subject.describe(), "protocol": protocols}
    if run := subject.trained:
        description["run"] = {**run.description(), "leakage": _leakage(protocols, run.config.data)}
    return description


def _leakage(protocols: Mapping[str, Any], data: DataConfig) -> list[str]:
    """A sentence about each source of data that `data` did not keep out of a run's training."""

    def place(source: str) -> Path:
        return Path(source).expanduser().resolve()

    sources = {
        protocols[name][key]: setting
        for name, listing in METRICS.items()
        for key, setting in listing.held_out.items()
        if name in protocols
    }
    return [
        f"{source} was not in the run's data.{setting}, so the run may have been trained on it."
        for source, setting in sources.items()
        if place(source) not in map(place, getattr(data, setting))
    ]


def _inputs(audit: Audit) -> list[str]:
    descriptions = (subject.describe() for subject in audit.plan.subjects)
    return [description["texts"] for description in descriptions if "texts" in description]
