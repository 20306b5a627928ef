"""The model card: how to load the model, its scores, its limits and its config."""

import json
import logging
import re
from collections.abc import Mapping
from typing import Any, Literal

import yaml
from etils import epath

from jaxfair.audit.results import Scored, findings, read_subjects
from jaxfair.errors import UserError
from jaxfair.exporting.files import TEMPLATES
from jaxfair.exporting.metadata import card_metadata, hub_id
from jaxfair.exporting.model import LAYER_FILE
from jaxfair.io.storage import versions
from jaxfair.reporting.tables import as_rows, markdown, markdown_text, printable
from jaxfair.reporting.verdict import verdicts
from jaxfair.runs.trained import EVALUATION_SECTIONS, Run

logger = logging.getLogger(__name__)

# What became of D (the first two) or of the adapter.
Kind = Literal["folded", "with code", "merged", "peft"]


def find_scores(run: Run, metrics: epath.PathLike | None) -> dict[str, Any] | None:
    """The content of `metrics`, or of the run's own metrics.json, if it is about this very head."""
    own = [run.folder.path / name for name in ("metrics.json", "eval/metrics.json")]
    for path in [epath.Path(metrics)] if metrics else [path for path in own if path.exists()]:
        try:
            content = json.loads(path.read_bytes())
            if subjects := _baseline_and(run, content):
                findings(subjects)
                return content
        except (OSError, ValueError, LookupError, AttributeError, TypeError) as error:
            raise UserError(
                f"cannot read the scores in {path} ({error}); run `jaxfair eval` to write them"
            ) from error
        logger.warning("%s is about another run or step, so the card leaves it out", path)
    logger.warning(
        "the card says that the model is unscored; run `jaxfair eval`, and give --metrics"
    )
    return None


def _baseline_and(run: Run, content: Mapping[str, Any]) -> list[Scored]:
    """The subjects that the card shows; none if `run` is not among them."""
    subjects, head = read_subjects(content), run.description()["head_sha256"]
    own = [s for s in subjects if s.description.get("run", {}).get("head_sha256") == head][:1]
    return own and [subject for subject in subjects if subject is subjects[0] or subject is own[0]]


def _scores(run: Run, content: Mapping[str, Any], keep: str | None) -> dict[str, Any]:
    """The card's scores, as Markdown that holds no path."""
    content = dict(content)
    if "subjects" in content:
        kept = [subject.name for subject in _baseline_and(run, content)]
        first = content["subjects"][kept[0]]
        label = _without_paths(first.get("texts") or kept[0], keep)
        names = dict(zip(kept[::-1], ["this model", label], strict=False))
        for key in "models", "subjects":
            content[key] = {names[name]: content[key][name] for name in kept}
    for key in {"protocol", "run", "subjects"} & content.keys():
        content[key] = _without_paths(content[key], keep)
    found = findings(_baseline_and(run, content))
    (verdict,) = verdicts(found)
    protocol = {key: x for key, x in content["protocol"].items() if key != "versions"}
    return {
        "verdict": markdown_text(" ".join([verdict.headline, *verdict.details, *found.notes])),
        "guards": [markdown_text(guard.message) for guard in found.columns[-1].guards],
        "table": markdown(as_rows(found.table())),
        "protocol": _as_yaml(protocol),
    }


def model_card(
    run: Run, scores: Mapping[str, Any] | None, kind: Kind, licence: dict[str, Any]
) -> str:
    """The text of README.md."""
    description, base = run.description(), run.base.base
    config = _without_paths(description["config"], keep=hub_id(base))
    unused = (*EVALUATION_SECTIONS, "devices", "layer" if run.config.adapter.rank else "adapter")
    metadata = card_metadata(base, licence, peft=kind == "peft")
    return TEMPLATES.get_template("card.md.jinja").render(
        metadata=yaml.safe_dump(metadata, sort_keys=False, default_flow_style=None),
        scores=scores and _scores(run, scores, keep=hub_id(base)),
        base_model=config["model"]["name"],
        weights_sha256=run.weights_hash,
        run=description,
        groups=map(markdown_text, run.lexicon.groups),
        kind=kind,
        rank=run.config.adapter.rank,
        layer_file=LAYER_FILE,
        version=versions()["jaxfair"],
        config=_as_yaml({name: x for name, x in config.items() if name not in unused}),
    )


def _as_yaml(values: Mapping[str, Any]) -> str:
    text = yaml.safe_dump(values, sort_keys=False, allow_unicode=True, default_flow_style=None)
    return text.replace("```", "'''")  # No value may close the block that it stands in.


def _without_paths(value: Any, keep: str | None) -> Any:
    """`value` with every path cut to its last part. The hub id `keep` and hub data sets stay."""
    if isinstance(value, Mapping):
        return {key: _without_paths(x, keep) for key, x in value.items()}
    if isinstance(value, list):
        return [_without_paths(x, keep) for x in value]
    if isinstance(value, str) and value != keep and not value.startswith("hf:"):
        return printable(re.split(r"[/\\]", value.rstrip("/\\"))[-1])
    return value
