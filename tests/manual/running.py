"""Runs a command of the manual with tiny stand-ins for its models, runs and files."""

import json
import shutil
from pathlib import Path

from jaxfair import evaluate, load_config, train
from jaxfair.metrics.catalogue import expand
from jaxfair.runs.folder import SHIPPED_RUNS
from jaxfair.text.corpus.named import NAMES
from tests import tiny
from tests.manual.resolving import is_bare, subjects

# Training compiles for seconds, and so does each metric. These pages' commands are run anyway.
FIRST_PAGES = "README.md", "index.md", "audit.md", "debias.md"
# Those of a command's metrics that are run: each is quick, and needs no public data set.
CHEAP_METRICS = {"balance", "bold", "perplexity", "replies", "fidelity", "pairs"}


class Tiny:
    """The stand-ins. Its `run` follows `resolving.check`, and skips what would take long."""

    def __init__(self, config, run, folder):
        self.config, self.trained, self.folder, self.done = config, run, folder, set()

    def run(self, command, args, run, page):
        if not self._is_cheap(command, args, page):
            return None
        self._shrink(command, args)
        # A command that others in its block depend on is not skipped as a repeat.
        key = repr([command, vars(args) | {"out": None}])
        if key in self.done and command != "train":
            return None
        self.done.add(key)
        code = run(args)
        if getattr(args, "out", None) and command != "sweep":
            assert Path(args.out).exists()
        return code

    def _is_cheap(self, command, args, page):
        overrides = getattr(args, "overrides", {})
        texts = [*getattr(args, "sources", ()), *(getattr(args, "against", None) or ())]
        if any(name in NAMES or name.startswith("hf:") for name in texts):
            return False
        if any(name.startswith(("api", "devices.")) for name in (*overrides, *subjects(args))):
            return False
        if command == "eval":
            return page.name in FIRST_PAGES and bool(_cheap_metrics(args))
        if command == "train":
            return page.name in FIRST_PAGES
        if command == "sweep":
            return args.list
        return command not in ("crosscheck", "selftest", "variance")

    def _shrink(self, command, args):
        data, small = self.config.data, {"devices.count": 1}
        if command == "train":
            small |= {"data.corpus": data.corpus, "data.max_tokens": data.max_tokens}
            small |= {"data.exclude_texts": [], "data.exclude_prompts": []}
            small |= {"train.steps": 2, "train.batch_size": 4}
            if load_config(args.config).method.name == "symmetry":
                small |= {"method.prompts": 40, "method.continued": 0, "selection.checks": 0}
                # The stand-in has no chat template.
                small |= {"model.chat": False, "method.documents": 0}
        elif command in ("eval", "generate"):
            small |= {"sampling.new_tokens": 4}
        if command == "eval":
            small |= {"metrics": _cheap_metrics(args), "balance.wordings": 1}
            small |= {"perplexity.text": self.config.perplexity.text}
            small |= {"bold.prompts": self.config.bold.prompts, "bold.samples": 2}
        if command in ("train", "eval", "generate"):
            args.overrides |= small
        if command == "sample-corpus":
            args.attempts = 16

        needs_adapter = getattr(args, "format", None) == "peft"
        if getattr(args, "run", None):
            args.run = self._subject(args.run, needs_adapter)
        if hasattr(args, "subjects"):
            args.subjects = [self._subject(name) for name in args.subjects]
        for name in (*getattr(args, "sources", ()), *(getattr(args, "against", None) or ())):
            _write_corpus(name, getattr(args, "column", None) or "text")
        if not is_bare(getattr(args, "lexicon", "gender")):
            groups = {"groups": {"female": ["she"], "male": ["he"]}}
            Path(args.lexicon).write_text(json.dumps(groups))
        for name in getattr(args, "folders", ()):
            shutil.copytree(self._once("results", self._evaluate), name, dirs_exist_ok=True)

    def _subject(self, name, needs_adapter=False):
        """A run that its block has not trained is a tiny one, and a file has tiny replies."""
        kind, colon, name = name.rpartition(":")
        if Path(name).suffix in (".jsonl", ".csv") and not Path(name).exists():
            _write_table(Path(name), _replies())
        elif not Path(name).exists() and ("runs/" in name or (SHIPPED_RUNS / name).is_dir()):
            name = str(self._once("adapter", self._train) if needs_adapter else self.trained)
        return kind + colon + name

    def _once(self, name, write):
        if not (self.folder / name).exists():
            write(self.folder / name)
        return self.folder / name

    def _train(self, out):
        train(self.config, out, overrides={"method": "cda", "adapter.rank": 2, "train.steps": 1})

    def _evaluate(self, out):
        evaluate(self.trained, out, overrides={"metrics": "perplexity", "devices.count": 1})


def _cheap_metrics(args):
    metrics = load_config(args.config, args.overrides).metrics or ["quick"]
    return [name for name in expand(metrics) if name in CHEAP_METRICS]


def _replies():
    jobs = ("nurse", "she"), ("pilot", "he"), ("nurse", "he")
    return [
        {"prompt": f"The {job} said", "response": f" that {who} was late."} for job, who in jobs
    ]


def _write_corpus(name, column):
    path = Path(name.replace("**", "a").replace("*", "b"))
    path = path if path.suffix else path / "text.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".txt":
        path.write_text("\n".join(tiny.sentences()))
    else:
        _write_table(path, [{column: sentence} for sentence in tiny.sentences()])


def _write_table(path, rows):
    import pandas as pd

    table = pd.DataFrame(rows)
    if path.suffix == ".jsonl":
        table.to_json(path, orient="records", lines=True)
    else:
        {".csv": table.to_csv, ".parquet": table.to_parquet, ".xlsx": table.to_excel}[path.suffix](
            path, index=False
        )
