"""Train, load, evaluate and export: what the command line does, as functions."""

import tempfile
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from etils import epath

from jaxfair.audit import plans
from jaxfair.audit.development import Development
from jaxfair.audit.measuring import Audit
from jaxfair.audit.pipeline import run_audit
from jaxfair.config.files import Source
from jaxfair.config.schema import Config, load_config
from jaxfair.errors import UserError
from jaxfair.exporting.folder import export_run
from jaxfair.lm.loading.hub import NoSuchModel
from jaxfair.lm.model import Model
from jaxfair.lstm.trainer import LstmTrainer
from jaxfair.runs.debiased import DebiasedModel
from jaxfair.runs.folder import RunFolder, not_a_run, writing_to
from jaxfair.runs.trained import Run, open_model
from jaxfair.training.loop import run_loop
from jaxfair.training.resuming import open_run
from jaxfair.training.selection import Selection
from jaxfair.training.trainer import Trainer
from jaxfair.training.unset import with_stored_settings

Overrides = Mapping[str, Any] | None


def train(
    config: Config | Source, out: epath.PathLike | None = None, *, overrides: Overrides = None
) -> epath.Path:
    """Trains into the folder `out`, or resumes it, and returns its path.

    `config` is a `Config`, a YAML file, a shipped name or a mapping; `overrides` sets fields by
    their dotted names. Without `out`, the run goes into a new temporary folder.

    A run that is checked, as one of symmetry is, ends as its fairest checkpoint that misgenders no
    group more than the base did. If it has none, this raises `UserError`.
    """
    settings = with_stored_settings(load_config(config, overrides), out)
    trainer = LstmTrainer(settings) if settings.method.from_scratch else Trainer(settings)
    folder = RunFolder(tempfile.mkdtemp(prefix="jaxfair-") if out is None else out)
    with writing_to(folder.path):
        selection = None
        if isinstance(trainer, Trainer):
            selection = Selection(trainer.config, folder, Development(trainer))
        checks = (selection.steps, selection.check) if selection else ((), None)
        if not open_run(trainer, folder):
            run_loop(trainer, folder, *checks)
        if selection:
            selection.conclude(lambda: run_loop(trainer, folder, *checks))
    return folder.path


def load(
    run: epath.PathLike, *, overrides: Overrides = None, allow_imports: Collection[str] = ()
) -> DebiasedModel:
    """The model of a run folder, of a shipped run such as "gpt2-symmetric", or of any other model.

    That may be a hub id, a model folder or a peft adapter. A run imports no module of a user's
    unless it is in `allow_imports`.

    The result has a `model` and the `reference` that it was trained from, each a `Model`, and
    passes `log_probs`, `next_token_probs` and `features` on to the first. Its `generate` takes any
    field of `sampling` as a keyword, and `reference=True` for the reference's text from the same
    random numbers. Its `score` gives each text's summed log-probability, first token unscored, as
    `debiased` and `reference`. `reference.tokenizer` has `encode(texts)` and `decode(tokens)`.
    """
    if Run.is_run(run):
        stored = Run.read(run, overrides, allow_imports)
        return DebiasedModel(stored.config, stored.model(), stored.reference())
    config = load_config(None, overrides)
    try:
        model = open_model(str(run), config.model, config.devices)
    except NoSuchModel as error:
        raise UserError(f"{not_a_run(run)}. Nor is it a model: {error.reason}") from error
    return DebiasedModel(config, model, model)


def evaluate(
    run: epath.PathLike | Model | Sequence[epath.PathLike | Model] | None = None,
    out: epath.PathLike | None = None,
    *,
    reference: bool = False,
    texts: epath.PathLike | None = None,
    config: Config | Source = None,
    overrides: Overrides = None,
    allow_imports: Collection[str] = (),
) -> dict[str, Any]:
    """Scores a `run` beside its reference, the `reference` alone, or `texts` generated before.

    In place of a run, give a list of subjects, the first of them the baseline: models, or the names
    of models, adapters, runs, servers' models (`api:MODEL`) and files of replies.

    Returns what metrics.json holds; with `out`, also writes it, the generations and the report. A
    run is scored under its own evaluation settings, or under those of `config` if that is given.
    """
    plan = plans.choose_plan(run, reference, texts, config, overrides or {}, allow_imports)
    return run_audit(Audit(plan), out)


def export(
    run: epath.PathLike,
    out: epath.PathLike,
    *,
    metrics: epath.PathLike | None = None,
    overrides: Overrides = None,
    format: str = "merged",
    allow_imports: Collection[str] = (),
) -> epath.Path:
    """Writes a run as a Hugging Face model folder, and returns its path.

    The `format` "merged" is a whole model, a stock one if it can be; "peft" is an adapter alone.
    The card's scores come from the file `metrics`, or from a metrics.json in the run or its `eval`.

    Scores are used only if they have the run's `head_sha256`, so those of an earlier step are left
    out. The card's metadata has `base_model`, `base_model_relation` and the licence that the base's
    README states. The folder appears whole or not at all: it is built in `.NAME.partial-*` beside
    its place, which the next export removes if this one is killed.
    """
    return epath.Path(export_run(Run.read(run, overrides, allow_imports), out, metrics, format))
