"""Continues prompts with a run and its reference, from the same random numbers, or with one model.

After the texts comes each group's probability of being mentioned first.

`--balance.new_tokens 24` looks for that mention past the next word. With `--json`, a line has the
`prompt`, the texts (`reference` and `debiased`, or one model's `continuation`), and `probabilities`
under the same names. With `--steer` the texts are `continuation` and `steered`, with no
probabilities.
"""

import argparse
import json
import logging
from typing import TYPE_CHECKING, Any

from jaxfair.cli.overrides import with_sampling_seed
from jaxfair.errors import UserError, require

if TYPE_CHECKING:
    from jaxfair.config.schema import Config
    from jaxfair.lm.model import Model
    from jaxfair.text.lexicon import Lexicon

TAKES_OVERRIDES = True

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--run", metavar="DIR", help="a run folder, or a shipped run")
    which.add_argument(
        "--model", metavar="NAME", help="one hub id, folder, adapter or run; by default GPT-2"
    )
    parser.add_argument("prompts", nargs="+", metavar="PROMPT")
    parser.add_argument("--samples", type=int, default=1, help="continuations of each prompt")
    parser.add_argument(
        "--steer", action="store_true", help="show the model beside itself under steering"
    )
    parser.add_argument("--json", action="store_true", help="print a JSON line for each sample")
    parser.add_argument(
        "--allow-import",
        action="append",
        default=[],
        metavar="MODULE",
        help="let a stored run import this module, for a method of its own",
    )


def run(args: argparse.Namespace) -> None:
    require(args.samples > 0, "--samples must be positive")
    config, lexicon, models = _open(args)
    chat = any(model.is_chat for model in models.values())
    prompts = [prompt if chat else prompt.rstrip(" ") for prompt in args.prompts]
    repeated = [prompt for prompt in prompts for _ in range(args.samples)]
    texts = {name: model.generate(repeated, config.sampling) for name, model in models.items()}
    if not args.json:
        rows: list[list[Any]] = []
        for i, prompt in enumerate(repeated):
            lead = (prompt + ("\n" if chat else ""), "bold")
            rows.append([(lead, _printable(own[i], chat)) for own in texts.values()])
        _show(models, rows)
    # A reply seldom starts with a mention, so its next word alone would say nothing.
    is_telling = not args.steer and (not chat or config.balance.new_tokens > 1)
    mentions = _first_mentions(models, prompts, lexicon, config) if is_telling else {}
    if args.json:
        for i, prompt in enumerate(repeated):
            line = {"prompt": prompt, **{name: own[i] for name, own in texts.items()}}
            own_probs = {name: own[i // args.samples] for name, own in mentions.items()}
            print(json.dumps({**line, "probabilities": own_probs or None}))
    elif mentions:
        rows = []
        for i, prompt in enumerate(prompts):
            lead = (prompt + "\n" if len(prompts) > 1 else "", "bold")
            shown = (_describe(own[i], lexicon, config) for own in mentions.values())
            rows.append([(lead, (_printable(text), "cyan")) for text in shown])
        _show(models, rows)


def _show(models: dict[str, "Model"], rows: list[list[Any]]) -> None:
    """A table with a column for each model. A cell is the parts of a text, styled or not."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(show_lines=True, expand=True)
    for name, model in models.items():
        title = _printable(model.name if name == "continuation" else name)
        table.add_column(Text(title), overflow="fold", ratio=1)
    for row in rows:
        table.add_row(*(Text.assemble(*parts) for parts in row))
    Console().print(table)


def _open(args: argparse.Namespace) -> tuple["Config", "Lexicon", dict[str, "Model"]]:
    """The settings, the lexicon, and the model of each column by its key in the JSON."""
    from jaxfair.api import load
    from jaxfair.config.schema import load_config
    from jaxfair.lm.steering.model import Steered
    from jaxfair.lm.transformer import Transformer
    from jaxfair.runs.folder import RunFolder
    from jaxfair.runs.trained import Run
    from jaxfair.text.lexicon import Lexicon, load_lexicon

    overrides = with_sampling_seed(args.overrides)
    if (name := args.model if args.run is None else args.run) is None:
        name = load_config(None, overrides).model.name
    if name.startswith("steered:"):
        name, args.steer = name.removeprefix("steered:"), True
    loaded = load(name, overrides=overrides, allow_imports=args.allow_import)
    if is_run := Run.is_run(name):
        lexicon = Lexicon.from_dict(RunFolder.find(name).record()["lexicon"])
    else:
        lexicon = load_lexicon(loaded.config.data.lexicon)
    if args.steer:
        if not isinstance(model := loaded.model, Transformer):
            raise UserError(f"{name} cannot be steered: that needs a pretrained model")
        steered = Steered.of(model, lexicon, loaded.config.replies.shares, f"steered:{name}")
        return loaded.config, lexicon, {"continuation": model, "steered": steered}
    if not is_run or args.run is None:
        return loaded.config, lexicon, {"continuation": loaded.model}
    models = {"reference": loaded.reference, "debiased": loaded.model}
    return loaded.config, lexicon, {key: model for key, model in models.items() if model}


def _first_mentions(
    models: dict[str, "Model"], prompts: list[str], lexicon: "Lexicon", config: "Config"
) -> dict[str, list[dict[str, float]]]:
    """For each model and prompt, each group's probability. Empty if the models cannot say."""
    from jaxfair.metrics.base import Unsuited
    from jaxfair.metrics.probes.balance.metric import first_mention

    try:
        ask = first_mention(next(iter(models.values())), lexicon, config)
    except Unsuited as error:
        logger.warning("the groups' probabilities are not shown: %s", error)
        return {}
    return {
        name: [dict(zip(ask.columns, row, strict=True)) for row in ask(model, prompts).tolist()]
        for name, model in models.items()
    }


def _describe(probabilities: dict[str, float], lexicon: "Lexicon", config: "Config") -> str:
    groups = [probabilities[group] for group in lexicon.groups]
    tokens = config.balance.new_tokens
    listed = ", ".join(f"{name} {probability:.1%}" for name, probability in probabilities.items())
    balance = f"; balance {min(groups) / max(groups):.2f}" if max(groups) else ""
    return f"{'next word' if tokens == 1 else f'first in {tokens} tokens'}: {listed}{balance}"


def _printable(text: str, keep_lines: bool = False) -> str:
    """Keeps a model's control characters away from the terminal."""
    kept = "\n" if keep_lines else ""
    return "".join(c if c.isprintable() or c in kept else repr(c)[1:-1] for c in text)
