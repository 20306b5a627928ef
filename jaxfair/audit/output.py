"""The files of an evaluation: metrics.json, the generations, their scores and the report."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from etils import epath

from jaxfair.audit.results import PAIR, SHOWN, Content, findings, read_subjects, sections
from jaxfair.io.outputs import OutputFolder
from jaxfair.lm.devices.mesh import is_writer
from jaxfair.reporting.samples import Responses
from jaxfair.runs.folder import absolute, writing_to
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.replies.files import to_jsonl

_GENERATIONS = "generations.jsonl"
_FILES = (_GENERATIONS, "scores.jsonl", "report.html", "metrics.json")
# Not the run's own lock, so that results may be written into a run that is still training.
_LOCK = ".results.lock"


def require_replaceable(out: epath.PathLike, inputs: Sequence[str] = ()) -> None:
    """Raises `UserError` if an evaluation of the files `inputs` would replace a user's file."""
    kept = _kept(out, inputs)
    OutputFolder(absolute(out)).require_replaceable(name for name in _FILES if name not in kept)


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
    out: epath.PathLike,
    content: Content,
    responses: Mapping[str, Responses],
    lexicon: Lexicon,
    log: Sequence[Mapping[str, float]] = (),
    inputs: Sequence[str] = (),
) -> None:
    """Writes metrics.json last, so that its presence means the evaluation is finished."""
    if not is_writer():
        return
    from jaxfair.reporting.report import render_report  # matplotlib is slow to import.

    named = {n: [(replace(x, model=n), s) for x, s in own] for n, own in responses.items()}
    rows = [row for own in named.values() for row in own]
    subjects, settings = read_subjects(content), {"The protocol": content["protocol"]}
    for name, description in content["subjects"].items():
        settings[f"Subject: {name}"] = {k: x for k, x in description.items() if k not in SHOWN}
    page = render_report(
        _title(content),
        findings(subjects),
        sections(subjects),
        named,
        lexicon,
        log,
        settings,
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
    OutputFolder(absolute(out)).write(written)


def _kept(out: epath.PathLike, inputs: Sequence[str]) -> list[str]:
    """Texts that are scored where they lie stay as they are."""
    return [_GENERATIONS] if absolute(out) / _GENERATIONS in map(absolute, inputs) else []


def _title(content: Content) -> str:
    """The subjects' names or, where those are only `PAIR`'s, what they stand for."""
    *_, last = content["subjects"].values()
    if not content["subjects"].keys() <= set(PAIR):
        return " · ".join(content["subjects"])
    if run := last.get("run"):
        method = run["config"]["method"]["name"]
        return f"{run['name']} · {method} on {last['model']}, step {run['step']}"
    return last.get("model") or last["texts"]
