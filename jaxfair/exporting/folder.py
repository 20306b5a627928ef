"""The export folder, which appears whole or not at all and replaces only an earlier export."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from etils import epath

from jaxfair.errors import UserError, require, unknown
from jaxfair.exporting.adapter import write_peft
from jaxfair.exporting.card import Kind, find_scores, model_card
from jaxfair.exporting.files import write_json, write_tensors
from jaxfair.exporting.fold import fold
from jaxfair.exporting.metadata import copy_licence
from jaxfair.exporting.model import LAYER_FILE, write_folded, write_merged, write_with_code
from jaxfair.io.storage import is_remote, naming_failure
from jaxfair.lm.adapter import as_adapter
from jaxfair.lm.layer import LayerConfig
from jaxfair.runs.trained import Run

FORMAT_VERSION = 1
FORMATS = ("merged", "peft")
_MANIFEST = "jaxfair_export.json"


def export_run(run: Run, out: epath.PathLike, metrics: epath.PathLike | None, format: str) -> Path:
    """Writes `run` into `out`, with the scores in `metrics` on its card."""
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
    _require_replaceable(out)
    scores, model = find_scores(run, metrics), run.base
    require(
        model.base.folder.resolve() != out, f"{out} is this run's base model; use another --out"
    )
    with naming_failure(out), _replacing(out) as new:
        if run.config.adapter.rank:
            kind = _write_adapter(new, run, params, format)
        else:
            kind = _write_layer(new, run, layer, params)
        card = model_card(run, scores, kind, copy_licence(new, model.base))
        (new / "README.md").write_text(card, "utf-8")
        write_json(new / _MANIFEST, {"format_version": FORMAT_VERSION, "files": _contents(new)})
    return out


def _write_adapter(out: Path, run: Run, params: dict[str, np.ndarray], format: str) -> Kind:
    if format == "peft":
        write_peft(out, run.base.base, run.config.adapter, params)
        return "peft"
    write_merged(out, run.base.base, as_adapter(params, run.config.adapter.scale))
    return "merged"


def _write_layer(out: Path, run: Run, layer: LayerConfig, params: dict[str, np.ndarray]) -> Kind:
    write_tensors(out / LAYER_FILE, params, activation=layer.activation)
    if (folded := fold(run.base, layer, params)) is None:
        write_with_code(out, run.base.base, layer, params)
        return "with code"
    write_folded(out, run.base.base, folded)
    return "folded"


def _contents(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def _require_replaceable(out: Path) -> None:
    if not out.exists():
        return
    require(out.is_dir(), f"{out} is a file, not a folder")
    if not any(out.iterdir()):
        return
    try:
        ours = {_MANIFEST, *json.loads((out / _MANIFEST).read_bytes())["files"]}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise UserError(f"{out} is not empty and is not an export; use another --out") from error
    for name in _contents(out):
        require(name in ours, f"{out} holds {name}, which no export wrote; use another --out")


@contextmanager
def _replacing(out: Path) -> Iterator[Path]:
    """A new folder that takes the place of `out` if the block succeeds."""
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{out.name}.partial-", dir=out.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        yield new
        _require_replaceable(out)
        try:
            if out.exists():
                out.rename(old)
            new.rename(out)
        finally:
            if old.exists() and not out.exists():
                old.rename(out)
