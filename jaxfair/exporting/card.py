"""The model card: how to load the model, its scores, its limits and its config."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from etils import epath

from jaxfair.audit.results import Scored, findings, read_result, read_subjects
from jaxfair.errors import UserError
from jaxfair.exporting.files import TEMPLATES
from jaxfair.exporting.metadata import card_metadata, hub_id
from jaxfair.exporting.model import LAYER_FILE
from jaxfair.exporting.quoting import PathHider, python_literal, yaml_block
from jaxfair.io.storage import versions
from jaxfair.reporting.tables import as_rows, markdown, markdown_text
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
            content = read_result(path)
        except (OSError, UserError) as error:
            raise UserError(f"cannot read the scores for the card: {error}") from error
        if _baseline_and(run, content):
            return content
        logger.warning("%s is about another run or step, so the card leaves it out", path)
    logger.warning(
        "the card says that the model is unscored; run `jaxfair eval`, and give --metrics"
    )
    return None


def model_card(
    run: Run, scores: Mapping[str, Any] | None, kind: Kind, licence: dict[str, Any]
) -> str:
    """The text of README.md, in which a user's text is only text and no file has its folder.

    Args:
        run: What is exported.
        scores: What `find_scores` gave.
        kind: The form of the export.
        licence: The fields of the base model's card that state its licence.
    """
    description, base = run.description(), run.pretrained.base
    model = base.config
    unused = (*EVALUATION_SECTIONS, "devices", "layer" if run.config.adapter.rank else "adapter")
    config = {name: x for name, x in description["config"].items() if name not in unused}
    config = PathHider(config, keep=hub_id(base))(config)
    method = config["method"]["name"]
    arguments = {name: x for name, x in model.template_arguments.items() if x is not None}
    return TEMPLATES.get_template("card.md.jinja").render(
        metadata=yaml_block(card_metadata(base, licence, peft=kind == "peft")),
        scores=scores and _scores(run, scores, keep=hub_id(base)),
        base_model=markdown_text(config["model"]["name"]),
        weights_sha256=base.weights_hash,
        head_sha256=description["head_sha256"],
        step=int(run.chosen["step"] if run.chosen else run.step),
        scale=run.chosen and float(run.chosen["scale"]),
        method=markdown_text(method),
        chat=model.chat,
        system=model.system and python_literal(model.system),
        template_arguments=python_literal(arguments) if arguments else None,
        groups=map(markdown_text, run.lexicon.groups),
        kind=kind,
        rank=run.config.adapter.rank,
        layer_file=LAYER_FILE,
        version=versions()["jaxfair"],
        config=yaml_block(config),
    )


def _baseline_and(run: Run, content: Mapping[str, Any]) -> list[Scored]:
    """The subjects that the card shows; none if `run` is not among them."""
    subjects, head = read_subjects(content), run.description()["head_sha256"]
    own = [s for s in subjects if s.description.get("run", {}).get("head_sha256") == head][:1]
    return own and [subject for subject in subjects if subject is subjects[0] or subject is own[0]]


def _scores(run: Run, content: Mapping[str, Any], keep: str | None) -> dict[str, Any]:
    *baseline, own = _baseline_and(run, content)
    protocol = {key: x for key, x in content["protocol"].items() if key != "versions"}
    shown = [*baseline, own]
    runs = [subject.description.get("run", {}).get("config") for subject in shown]
    hide = PathHider([protocol, own.description["protocol"], runs, [s.name for s in shown]], keep)
    named = [*(replace(s, name=hide(s.name)) for s in baseline), replace(own, name="this model")]
    results = findings(named)
    (verdict,) = verdicts(results)
    sentences = [verdict.headline, *verdict.details, *results.notes]
    return {
        "verdict": markdown_text(hide(" ".join(sentences))),
        "guards": [markdown_text(hide(guard.message)) for guard in results.columns[-1].guards],
        "table": markdown(hide(as_rows(results.table()))),
        "protocol": yaml_block(hide(protocol)),
    }
