"""Writes a run as a Hugging Face model folder."""

from pathlib import Path

import numpy as np
from etils import epath

from jaxfair.errors import require, unknown
from jaxfair.exporting.adapter import write_peft
from jaxfair.exporting.card import Kind, find_scores, model_card
from jaxfair.exporting.files import write_tensors
from jaxfair.exporting.fold import fold
from jaxfair.exporting.metadata import copy_licence
from jaxfair.exporting.model import LAYER_FILE, write_folded, write_merged, write_with_code
from jaxfair.exporting.replacing import replacing, require_replaceable
from jaxfair.io.storage import is_remote, naming_failure
from jaxfair.lm.adapter import as_adapter
from jaxfair.lm.layer import LayerConfig
from jaxfair.runs.trained import Run

FORMATS = ("merged", "peft")


def export_run(run: Run, out: epath.PathLike, metrics: epath.PathLike | None, format: str) -> Path:
    """Writes `run` as a model folder, and returns that folder's path.

    Args:
        run: What to export.
        out: A local folder that is new, empty, or an earlier export that nobody has changed.
        metrics: A metrics.json for the card. None looks for one in the run.
        format: One of `FORMATS`.
    """
    if format not in FORMATS:
        raise unknown("format", str(format), FORMATS)
    require(not is_remote(out), f"cannot export to {out}; export to a local folder, and copy that")
    out, method = Path(out).expanduser().resolve(), run.config.method
    layer, params = run.config.layer, run.params
    if not run.config.adapter.rank:
        layer, params = method.as_layer(layer, params)
        require(
            format != "peft",
            f"{run.folder.path} is a layer D after the network and no adapter, so it has no peft "
            "format; use --format merged, or train with --adapter.rank",
        )
    params = {name: np.asarray(value, np.float32) for name, value in params.items()}
    require_replaceable(out)
    scores, model = find_scores(run, metrics), run.pretrained
    require(
        model.base.folder.resolve() != out, f"{out} is this run's base model; use another --out"
    )
    with naming_failure(out), replacing(out) as new:
        if run.config.adapter.rank:
            kind = _write_adapter(new, run, params, format)
        else:
            kind = _write_layer(new, run, layer, params)
        card = model_card(run, scores, kind, copy_licence(new, model.base))
        (new / "README.md").write_text(card, "utf-8")
    return out


def _write_adapter(out: Path, run: Run, params: dict[str, np.ndarray], format: str) -> Kind:
    if format == "peft":
        write_peft(out, run.pretrained.base, run.config.adapter, params)
        return "peft"
    write_merged(out, run.pretrained.base, as_adapter(params, run.config.adapter.scale))
    return "merged"


def _write_layer(out: Path, run: Run, layer: LayerConfig, params: dict[str, np.ndarray]) -> Kind:
    write_tensors(out / LAYER_FILE, params, activation=layer.activation)
    if (folded := fold(run.pretrained, layer, params)) is None:
        write_with_code(out, run.pretrained.base, layer, params)
        return "with code"
    write_folded(out, run.pretrained.base, folded)
    return "folded"
