"""Checks a command of the manual without running it: its flags, its config and its names."""

import argparse
import ast
import importlib
import re
import runpy
import sys
import tomllib
from pathlib import Path
from unittest import mock

import pytest

from jaxfair import load_config, plugins
from jaxfair.cli.main import COMMANDS, main
from jaxfair.config.files import configure, flatten, to_dict
from jaxfair.config.values import as_list
from jaxfair.errors import unknown
from jaxfair.runs.folder import SHIPPED_RUNS
from jaxfair.studies.sweep import load_sweep
from jaxfair.studies.variance import load_study
from jaxfair.text.corpus.named import NAMES
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.prompts.files import PROMPT_SETS
from tests.manual.blocks import ROOT, blocks

# Programs of others. A block must also hold a command of ours, or it checks nothing.
OTHERS = {"cd", "curl", "head", "jq", "llama-server", "ollama", "vllm"}


def is_bare(name):
    """Whether it must be one of the package's names: no path, hub id, MODEL or my-model."""
    return not re.search(r"[./:]|^[A-Z_]+$|^my-", name)


def subjects(args):
    """The models, runs and files that a command reads."""
    single = [getattr(args, flag, None) for flag in ("run", "model", "texts")]
    return [*getattr(args, "subjects", ()), *filter(None, single)]


def jaxfair(words, page, then=None):
    """Gives `words` to the real parser and resolves them. `then(name, args, run)` may run them."""
    assert words and words[0] in COMMANDS, f"no such command: {words[:1]}"
    module = importlib.import_module(f"jaxfair.cli.{words[0].replace('-', '_')}")
    run = module.run

    def check(args):
        _resolve(words[0], args, page)
        return then and then(words[0], args, run)

    with mock.patch.object(module, "run", check):
        try:
            code = main([*words, "--debug"])
        except SystemExit as exit:  # --help
            code = exit.code
    assert code == 0 or (code == 3 and "--fail-if" in words), f"exit code {code}"


def _resolve(command, args, page):
    overrides, source = getattr(args, "overrides", {}), getattr(args, "config", None)
    if source and source.endswith(".yaml"):
        source = args.config = str(ROOT / source) if "/" in source else _file_shown(source, page)
    _write_module(page)
    if command == "variance":
        load_study(source, overrides)
    elif command == "sweep":
        for config in load_sweep(source, overrides).values():
            _check_config(config)
    elif hasattr(args, "overrides"):
        _check_config(load_config(source, overrides))

    shipped = [path.name for path in SHIPPED_RUNS.iterdir()]
    audit = "".join(path.read_text("utf-8") for path in (ROOT / "jaxfair/audit").rglob("*.py"))
    written = re.findall(r"--out (\S+)", page.read_text("utf-8"))
    for name in subjects(args):
        kind, _, rest = name.partition(":")
        assert not rest or re.search(f'"{kind}:?"', audit), f"no kind of subject is '{kind}:'"
        _check_name("run", "" if kind == "api" else rest or name, [*shipped, *written])
    for name in (*getattr(args, "sources", ()), *(getattr(args, "against", None) or ())):
        _check_name("corpus", name, NAMES)
    if is_bare(lexicon := getattr(args, "lexicon", "gender")):
        load_lexicon(lexicon)


def _check_config(config):
    defaults = flatten(to_dict(load_config()))
    for field, value in flatten(to_dict(config)).items():
        for name in [] if value == defaults.get(field) else as_list(value):
            if isinstance(name, str) and field.endswith("prompts"):
                _check_name("set of prompts", name, PROMPT_SETS)
            elif isinstance(name, str) and field.endswith((".corpus", ".text", "_texts")):
                _check_name("corpus", name, NAMES)
    if is_bare(config.data.lexicon):
        load_lexicon(config.data.lexicon)
    for name in filter(plugins.is_plugin, config.metrics or ()):
        settings = config.metric_settings.get(plugins.short_name(name), {})
        configure(plugins.resolve(name, "metric"), settings, name)
    if estimator := getattr(config.method, "estimator", None):
        estimator.own_functions()


def _check_name(kind, name, known):
    if name and is_bare(name) and name not in known:
        raise unknown(kind, name, known)


def _file_shown(name, page):
    """A config file of the user's own is the YAML block that its page shows before naming it."""
    before = page.read_text("utf-8").partition(f"--config {name}")[0].count("\n")
    shown = [block for block in blocks(page) if block.language == "yaml"]
    assert shown, f"{page.name} does not show {name}"
    Path(name).write_text(min(shown, key=lambda block: abs(block.line - before)).text, "utf-8")
    return name


def _write_module(page):
    """The user's module `mine` holds what the page's Python blocks import and define."""
    kept = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef
    code = [block.text for block in blocks(page) if block.language in ("python", "py")]
    nodes = [node for text in code for node in ast.parse(text).body if isinstance(node, kept)]
    Path("mine.py").write_text("\n".join(map(ast.unparse, nodes)), "utf-8")
    importlib.invalidate_caches()


class _Parsed(BaseException):
    """Stops a script once it has read its flags."""


def script(path, flags):
    assert (ROOT / path).is_file(), f"no such script: {path}"
    if "argparse" not in (ROOT / path).read_text("utf-8"):
        assert not flags, f"{path} takes no flags"
        compile((ROOT / path).read_bytes(), path, "exec")
        return
    parse = argparse.ArgumentParser.parse_args

    def parse_and_stop(parser, *arguments):
        parser.allow_abbrev = False
        if config := getattr(parse(parser, *arguments), "config", None):
            is_sweep = "load_sweep" in (ROOT / path).read_text("utf-8")
            config = ROOT / config if (ROOT / config).is_file() else config
            (load_sweep if is_sweep else load_config)(config)
        raise _Parsed

    with (
        mock.patch.object(argparse.ArgumentParser, "parse_args", parse_and_stop),
        mock.patch.object(sys, "argv", [path, *flags]),
        mock.patch.object(sys, "path", [str((ROOT / path).parent), *sys.path]),
        pytest.raises(_Parsed),
    ):
        runpy.run_path(str(ROOT / path), run_name="__main__")


def pip_install(words):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for word in (word for word in words if not word.startswith("-")):
        ours = re.fullmatch(r"(?:\.|jaxfair)(?:\[(.+)\])?", word)
        assert ours, f"{word} is not ours"
        extras = set(ours[1].split(",") if ours[1] else ())
        assert extras <= set(project["optional-dependencies"]), f"no such extra: {word}"


def make(targets):
    known = re.findall(r"^([\w-]+):(?!=)", (ROOT / "Makefile").read_text("utf-8"), re.M)
    assert set(targets) <= set(known), f"no such target: {targets}"


def check(words, page, then=None):
    """Checks one command. False if it is another's program, of which we know nothing."""
    match words:
        case ["jaxfair", *rest] | ["python", "-m", "jaxfair", *rest]:
            jaxfair(rest, page, then)
        case ["python", "-m", module, *flags]:
            script(module.replace(".", "/") + ".py", flags)
        case ["python", path, *flags]:
            script(path, flags)
        case ["pip", "install", *rest]:
            pip_install(rest)
        case ["make", *targets]:
            make(targets)
        case [program, *_] if program in OTHERS:
            return False
        case _:
            assert len(words) == 1 and (ROOT / words[0]).is_file(), f"nothing checks {words}"
    return True
