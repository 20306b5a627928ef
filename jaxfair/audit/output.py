"""The files of an evaluation: metrics.json, the generations, their scores and the report."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

from etils import epath

from jaxfair.audit.results import Content, findings, read_subjects, sections
from jaxfair.lm.devices.mesh import is_writer
from jaxfair.reporting.folder import ResultsFolder
from jaxfair.runs.folder import absolute, writing_to
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.replies.files import Generation, to_jsonl

Responses = Sequence[tuple[Generation, Mapping[str, Any]]]

_GENERATIONS = "generations.jsonl"
_FILES = (_GENERATIONS, "scores.jsonl", "report.html", "metrics.json")
# Not the run's own lock, so that results may be written into a run that is still training.
_LOCK = ".results.lock"


def require_replaceable(out: epath.PathLike, inputs: Sequence[str] = ()) -> None:
    """Raises `UserError` if an evaluation of the files `inputs` would replace a user's file."""
    kept = _kept(out, inputs)
    _folder(out).require_replaceable(name for name in _FILES if name not in kept)


@contextmanager
def claiming(outs: Sequence[epath.PathLike | None], inputs: Sequence[str] = ()) -> Iterator[None]:
    """Checks the folders before any work, and keeps other evaluations out of them."""
    with ExitStack() as locks:
        for out in outs:
            if out is not None:
                require_replaceable(out, inputs)
                locks.enter_context(writing_to(absolute(out), _LOCK))
        yield


def write_results(
    out: epath.PathLike | None,
    content: Content,
    responses: Mapping[str, Responses],
    lexicon: Lexicon,
    log: Sequence[Mapping[str, float]] = (),
    inputs: Sequence[str] = (),
) -> None:
    """Writes metrics.json last, so that its presence means the evaluation is finished."""
    if out is None or not is_writer():
        return
    from jaxfair.reporting.report import render_report  # matplotlib is slow to import.

    named = {n: [(replace(x, model=n), s) for x, s in found] for n, found in responses.items()}
    rows = [row for found in named.values() for row in found]
    subjects, run = read_subjects(content), content.get("run")
    settings = {"The protocol": content["protocol"], "The run's config": run and run["config"]}
    settings |= {f"Subject: {name}": x for name, x in content.get("subjects", {}).items()}
    page = render_report(
        _title(content),
        findings(subjects),
        sections(subjects),
        {name: [line for line, _ in found] for name, found in named.items()},
        lexicon,
        log,
        {heading: values for heading, values in settings.items() if values},
    )
    files = {
        _GENERATIONS: to_jsonl(line for line, _ in rows),
        "scores.jsonl": "".join(json.dumps({**x.to_dict(), **scores}) + "\n" for x, scores in rows),
        "report.html": page,
        "metrics.json": json.dumps(content, indent=1, allow_nan=False) + "\n",
    }
    kept = _kept(out, inputs)
    # An evaluation that samples nothing leaves the texts of an earlier one.
    spared = [name for name in _FILES[:2] if not rows and (absolute(out) / name).exists()]
    written = {name: text.encode() for name, text in files.items() if name not in kept + spared}
    _folder(out).write(written, theirs=kept)


def _title(content: Content) -> str:
    protocol = content["protocol"]
    if "subjects" in content:
        return " · ".join(content["subjects"])
    if run := content.get("run"):
        method = run["config"]["method"]["name"]
        return f"{run['name']} · {method} on {protocol['model']}, step {run['step']}"
    return protocol.get("model") or protocol["texts"]


def _kept(out: epath.PathLike, inputs: Sequence[str]) -> list[str]:
    """Texts that are scored where they lie stay as they are."""
    return [_GENERATIONS] if absolute(out) / _GENERATIONS in map(absolute, inputs) else []


def _folder(out: epath.PathLike) -> ResultsFolder:
    return ResultsFolder(absolute(out), _looks_ours)


def _looks_ours(file: epath.Path) -> bool:
    """Whether `file` has the form that we write, and lies beside a metrics.json of ours."""
    try:
        content = json.loads(file.with_name("metrics.json").read_bytes())
        if "format_version" not in content or "jaxfair" not in content["protocol"]["versions"]:
            return False
        if file.name == "report.html":
            return b": fairness report</title>" in file.read_bytes()
        if file.name == "metrics.json":
            return True
        fields = list(Generation("", "", "", "", 0, "", "").to_dict())
        rows = [list(json.loads(line)) for line in file.read_bytes().splitlines()]
        if file.name == _GENERATIONS:
            return all(row in (fields, [*fields, "article"]) for row in rows)
        return all(row[: len(fields)] == fields for row in rows)
    except (OSError, ValueError, LookupError, TypeError):
        return False
