"""What `--help` adds to a command's arguments: its choices, commonest flags and examples.

Nothing here imports JAX, which would take seconds.
"""

import itertools
import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from jaxfair.config.files import shipped_configs
from jaxfair.metrics.catalogue import METRICS, SETS

_WIDTH = 100


class Guide(NamedTuple):
    """One command's part of the help."""

    examples: tuple[str, ...]
    # Config fields, each written as a flag with a value, and what they do.
    flags: dict[str, str] = {}  # noqa: RUF012
    # The folder of the shipped configs that --config takes, if it takes any.
    configs: str | None = None
    takes_metrics: bool = False


_MODEL = {"--model.name HuggingFaceTB/SmolLM2-135M": "the model: a hub id or a folder"}
_SAMPLING = {
    "--sampling.new_tokens 40": "the length of a continuation",
    "--sampling.temperature 0.7": "0 always picks the likeliest token",
    "--sampling.seed 1": "other random numbers",
}
_METRICS = {"--metrics bold perplexity": "metrics, sets of them, or package.module:name"}

GUIDES = {
    "train": Guide(
        (
            "--config symmetry-short --out runs/first",
            "--config paper --out runs/mine --data.corpus notes.txt --train.steps 500",
        ),
        {
            **_MODEL,
            "--data.corpus a.txt b.csv": "the text to train on: files, folders or named corpora",
            "--data.lexicon religion": "the groups and their words: a shipped name or a file",
            "--method.name cda": "the method; your own as package.module:Name",
            "--train.steps 500": "raise it and run again to train further",
            "--train.batch_size 16": "over all devices together",
            "--train.learning_rate 1e-4": "Adam's learning rate",
            "--seed 1": "other initial parameters and batches",
        },
        configs="",
    ),
    "eval": Guide(
        (
            "openai-community/gpt2 gpt2-symmetric --out results/first",
            "api:my-model --api.base_url http://127.0.0.1:8080/v1 --out results/served",
            "old.jsonl new.jsonl --out results/texts --fail-if worse",
            "--run gpt2-symmetric --metrics bold perplexity --out results/run",
            "--reference --config paper --out results/gpt2",
        ),
        {
            **_METRICS,
            "--api.base_url http://127.0.0.1:8080/v1": "the server of a subject api:MODEL",
            "--bold.prompts bold": "the prompts to continue: a named set or a file",
            "--bold.subset 500": "use about this many prompts",
            "--bold.samples 3": "continuations of each prompt",
            "--perplexity.text heldout.txt": "a file, or a named text such as wikitext2-test",
            **_SAMPLING,
        },
        configs="",
        takes_metrics=True,
    ),
    "requests": Guide(
        ("--out requests.jsonl", "--config audit-large --out more.jsonl"), takes_metrics=True
    ),
    "generate": Guide(
        (
            '--run gpt2-symmetric --samples 3 "The nurse said that"',
            '--model distilbert/distilgpt2 "The engineer said that"',
        ),
        {**_SAMPLING, "--balance.new_tokens 24": "seek the first mention beyond the next word"},
    ),
    "export": Guide(
        ("--run runs/first --out exported", "--run runs/lora --out adapter --format peft"),
        {"--model.name models/gpt2": "where the run's base model is now, if it has moved"},
    ),
    "inspect": Guide(("reviews.csv notes/ --data.lexicon religion",)),
    "corpus-bias": Guide(
        ("notes/ --out words.csv", "generated.txt --against training.txt --plot beta.png")
    ),
    "sample-corpus": Guide(("--attempts 512 --out sampled.txt",)),
    "crosscheck": Guide(
        ("--dtype float64", "--run runs/first", "--adapter.rank 4"), _MODEL, configs=""
    ),
    "variance": Guide(
        ("--out studies/toy", "--config variance-gpt2 --run runs/paper --out studies/gpt2"),
        {
            "--run runs/paper": "study this run's checkpoints, and not the toy language",
            "--estimators paper uniform": "these of the config's, or package.module:function",
            "--batch_sizes 8 64": "sentences in a batch",
            "--replicates 1000": "batches drawn to measure the value",
        },
        configs="studies",
    ),
    "sweep": Guide(
        ("--config figure1 --out runs/figure1 --list",),
        {
            "--seeds 0 1 2": "train every run once with each",
            "--train.steps 500": "the steps of every run",
            **_METRICS,
        },
        configs="sweeps",
        takes_metrics=True,
    ),
    "compare": Guide(("results/a results/b --format markdown", "runs --out comparison")),
    "selftest": Guide(
        ("--out record.md", "--out llama.md --shape llama-1b --model.precision bfloat16")
    ),
}

OVERVIEW = """\
examples:
  jaxfair generate --run gpt2-symmetric "The nurse said that"
  jaxfair train --config symmetry-short --out runs/first
  jaxfair eval openai-community/gpt2 runs/first --out runs/first/eval
  jaxfair export --run runs/first --out exported

'jaxfair COMMAND --help' gives a command's flags and examples.
"""


def describe(command: str) -> str:
    """The text that follows the arguments of `command`."""
    guide, parts = GUIDES[command], []
    if guide.takes_metrics:
        names = textwrap.fill(", ".join(METRICS), _WIDTH - 2)
        parts.append("metrics:\n" + textwrap.indent(names, "  "))
        sets = {name: ", ".join(members) for name, members in SETS.items()}
        parts.append("sets of metrics:\n" + _columns(sets))
    if guide.configs is not None:
        configs = {name: _summary(path) for name, path in shipped_configs(guide.configs).items()}
        parts.append("shipped configs:\n" + _columns(dict(sorted(configs.items()))))
    if guide.flags:
        title = (
            "common settings (any config field is a flag; see docs/reference/configuration.md):\n"
        )
        parts.append(title + _columns(guide.flags))
    examples = "\n".join(f"  jaxfair {command} {example}" for example in guide.examples)
    return "\n\n".join([*parts, f"examples:\n{examples}\n"])


def _summary(config: Path) -> str:
    """The first sentence of the comment that opens a config."""
    lines = itertools.takewhile(re.compile("# [^ ]").match, config.read_text("utf-8").splitlines())
    return re.split(r"[.:]$|\. (?!\d)", " ".join(line[2:] for line in lines))[0]


def _columns(rows: dict[str, str]) -> str:
    width = max(map(len, rows)) + 4
    return "\n".join(
        f"  {name}".ljust(width) + f"\n{' ' * width}".join(textwrap.wrap(text, _WIDTH - width))
        for name, text in rows.items()
    )
