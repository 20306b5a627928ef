"""Exports are loaded by transformers alone, and must be the model that jaxfair runs."""

import ast
import json
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import peft
import pytest
import torch
import transformers
import yaml
from markdown_it import MarkdownIt
from safetensors.numpy import load_file, save_file
from transformers import AutoModelForCausalLM, AutoTokenizer, pipeline

import jaxfair
from jaxfair.cli.main import main
from jaxfair.exporting import folder as export_folder
from jaxfair.exporting.replacing import replacing
from jaxfair.io.outputs import OutputFolder
from jaxfair.lm.loading import hub
from jaxfair.runs import folder as run_folder
from jaxfair.runs.folder import RunFolder
from jaxfair.text.lexicon import load_lexicon
from tests import tiny
from tests.lm import peers
from tests.random_runs import random_run

ONE_DEVICE = {"devices.count": 1}
TEXT = "The nurse said that she had gone home for the night. Zebras!"
AFFINE, GELU = {"layer.bias": True}, {"layer.bias": True, "layer.activation": "gelu"}
ADAPTER = {"adapter.rank": 2, "adapter.alpha": 3}


@pytest.fixture(autouse=True)
def _own_module_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(transformers.dynamic_module_utils, "HF_MODULES_CACHE", str(tmp_path / "m"))


def gpt2(folder, gamma=None, beta=None):
    """A tiny GPT-2, with the first entries of its final LayerNorm replaced."""
    path = tiny.write_gpt2(folder, layers=1) / "model.safetensors"
    weights = load_file(path)
    for name, values in ("weight", gamma or []), ("bias", beta or []):
        weights[f"ln_f.{name}"][: len(values)] = values
    save_file(weights, path, {"format": "pt"})
    return folder


MODELS = {
    "gpt2": gpt2,
    "three blocks": lambda path: tiny.write_gpt2(path, layers=3),
    "tiny gamma": lambda path: gpt2(path, gamma=[1e-7]),
    "zero gamma": lambda path: gpt2(path, gamma=[0]),
    "zero constant": lambda path: gpt2(path, beta=[0] * 32),
    "tiny constant": lambda path: gpt2(path, beta=[1e-6] + [0] * 31),
    "llama": lambda path: peers.write_llama(path, tie_word_embeddings=True),
    "bf16 shards": lambda path: peers.write_llama(path, dtype=torch.bfloat16, shard="20KB"),
}


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """Gives the folder of one of `MODELS`, which is written once. Copy it before changing it."""
    return cache(lambda name: MODELS[name](tmp_path_factory.mktemp("model")))


def export(run, out, **options):
    return Path(jaxfair.export(run, out, overrides=ONE_DEVICE, **options))


def assert_is_the_run(out, theirs, run):
    """The model `theirs`, and the folder `out` as jaxfair opens it, score as `run` does."""
    ours = jaxfair.load(run, overrides=ONE_DEVICE)
    (tokens,) = ours.model.tokenizer.encode([TEXT])
    (debiased,), (reference,) = ours.log_probs([TEXT]), ours.reference.log_probs([TEXT])
    assert AutoTokenizer.from_pretrained(out, trust_remote_code=False)(TEXT).input_ids == tokens
    assert np.abs(debiased - reference).max() > 0.5
    np.testing.assert_allclose(peers.token_log_probs(theirs, tokens), debiased, rtol=0, atol=1e-3)
    (reopened,) = jaxfair.load(out, overrides=ONE_DEVICE).log_probs([TEXT])
    np.testing.assert_allclose(reopened, debiased, rtol=0, atol=1e-3)


@pytest.mark.parametrize(
    ("model", "overrides", "stock"),
    [
        ("gpt2", {}, True),
        ("gpt2", {"method.name": "inlp", "layer.activation": "gelu"}, True),
        ("gpt2", AFFINE, True),
        ("gpt2", GELU, False),
        ("tiny gamma", AFFINE, True),
        ("zero gamma", AFFINE, True),
        ("zero constant", AFFINE, False),
        ("tiny constant", AFFINE, False),
        ("llama", {}, True),
        ("llama", AFFINE, False),
        ("bf16 shards", {}, True),
        ("bf16 shards", {"layer.activation": "gelu"}, False),
        ("gpt2", {**AFFINE, "layer.norm": True}, False),
    ],
    ids=str,
)
def test_transformers_gives_our_log_probabilities(tmp_path, models, model, overrides, stock):
    run = random_run(tmp_path / "run", models(model), overrides)
    out = export(run, tmp_path / "out")
    theirs, loading = AutoModelForCausalLM.from_pretrained(
        out, trust_remote_code=not stock, output_loading_info=True
    )
    assert not any(loading.values())
    assert_is_the_run(out, theirs, run)
    assert (out / "modeling_debiased.py").exists() != stock
    assert ("trust_remote_code" in (out / "README.md").read_text()) != stock
    assert all(path.name.startswith("model") for path in out.glob("*.safetensors"))
    layer = load_file(out / "debias" / "debias_layer.safetensors")
    np.testing.assert_equal(layer, RunFolder(run).read_head()[0])
    if not stock:
        theirs.save_pretrained(tmp_path / "saved again")
        stock_class = type(theirs).__base__
        for folder in out, tmp_path / "saved again":
            for loader in AutoModelForCausalLM, stock_class:
                with pytest.raises(ValueError, match="trust_remote_code"):
                    loader.from_pretrained(folder, trust_remote_code=False)


@pytest.mark.parametrize(
    ("model", "overrides"),
    [
        ("three blocks", {**ADAPTER, "adapter.first_block": 1, "adapter.last_block": -2}),
        ("llama", {**ADAPTER, "adapter.alpha": 7.5, "adapter.layers": ["v_proj", "down_proj"]}),
        ("bf16 shards", {"adapter.rank": 4}),
    ],
    ids=str,
)
def test_an_adapter_is_merged_or_left_for_peft(tmp_path, models, model, overrides):
    run = random_run(tmp_path / "run", models(model), overrides)
    out = export(run, tmp_path / "out")
    theirs, loading = AutoModelForCausalLM.from_pretrained(out, output_loading_info=True)
    assert not any(loading.values()) and theirs.dtype == torch.float32
    assert all(path.name.startswith("model") for path in out.rglob("*.safetensors"))
    assert_is_the_run(out, theirs, run)

    assert main(["export", "--run", str(run), "--out", str(out), "--format", "peft"]) == 0
    assert [path.name for path in out.rglob("*.safetensors")] == ["adapter_model.safetensors"]
    theirs = peft.AutoPeftModelForCausalLM.from_pretrained(out, dtype=torch.float32)
    assert peft.get_peft_model_state_dict(theirs).keys() == set(
        load_file(out / "adapter_model.safetensors")
    )
    assert_is_the_run(out, theirs, run)


@pytest.mark.parametrize(
    ("overrides", "format"),
    [({}, "merged"), (GELU, "merged"), (ADAPTER, "peft")],
    ids=["stock", "with code", "peft"],
)
def test_a_pipeline_writes_our_text(tmp_path, models, overrides, format):
    run = random_run(tmp_path / "run", models("gpt2"), overrides)
    out = export(run, tmp_path / "out", format=format)
    generate = pipeline("text-generation", str(out), trust_remote_code=overrides is GELU)
    (found,) = generate("The nurse", max_new_tokens=6, do_sample=False)
    ours = jaxfair.load(run, overrides=ONE_DEVICE)
    assert (
        found["generated_text"]
        == "The nurse" + ours.generate("The nurse", temperature=0, new_tokens=6)[0]
    )


def test_the_tokenizer_is_copied_and_named_only_where_the_model_type_cannot(tmp_path, models):
    model = shutil.copytree(models("gpt2"), tmp_path / "model")
    (model / "tokenizer_config.json").write_text('{"model_max_length": 64}')  # As GPT-2's is.
    (model / "chat_template.jinja").write_text("{{ messages[0].content }}")
    out = export(random_run(tmp_path / "stock", model, {}), tmp_path / "out")
    for name in "tokenizer.json", "tokenizer_config.json", "chat_template.jinja":
        assert (out / name).read_bytes() == (model / name).read_bytes()
    export(random_run(tmp_path / "with code", model, GELU), out)
    tokenizer = AutoTokenizer.from_pretrained(out, trust_remote_code=False)
    assert (tokenizer.eos_token, tokenizer.model_max_length) == (tiny.END, 64)


def test_rotary_settings_are_also_written_as_transformers_4_reads_them(tmp_path):
    rope = {"rope_type": "llama3", "rope_theta": 50.0, "factor": 8.0}
    rope |= {"low_freq_factor": 1.0, "high_freq_factor": 4.0}
    rope |= {"original_max_position_embeddings": 16}
    model = peers.write_llama(tmp_path / "model", rope_parameters=dict(rope))
    out = export(random_run(tmp_path / "run", model, {}), tmp_path / "out")
    config = json.loads((out / "config.json").read_text())
    assert (config["rope_theta"], config["rope_scaling"]) == (50, rope)
    assert transformers.AutoConfig.from_pretrained(out).rope_parameters == rope


def test_the_cards_metadata_has_the_base_its_relation_and_its_licence(
    tmp_path, models, monkeypatch, caplog
):
    def metadata(run, **options):
        card = (export(run, tmp_path / "out", **options) / "README.md").read_text()
        found = yaml.safe_load(card.split("---\n")[1])
        return {name: x for name, x in found.items() if name.startswith(("base", "li"))}

    model = shutil.copytree(models("gpt2"), tmp_path / "model")
    assert metadata(random_run(tmp_path / "a", model, {})) == {"library_name": "transformers"}
    assert "found no licence" in caplog.text

    licence = {"license": "other", "license_name": "own", "license_link": "LICENSE"}
    (model / "README.md").write_text(f"---\n{yaml.safe_dump({**licence, 'likes': 1})}---\nText")
    (model / "LICENSE").write_text("Terms")
    find = hub.find_folder
    monkeypatch.setattr(hub, "find_folder", lambda name, *x: find(model, *x))
    run, base = random_run(tmp_path / "b", "us/tiny", ADAPTER), {"base_model": "us/tiny", **licence}
    assert metadata(run) == base | {
        "library_name": "transformers",
        "base_model_relation": "finetune",
    }
    assert (tmp_path / "out" / "LICENSE").read_text() == "Terms"
    found = metadata(run, format="peft")
    assert found == base | {"library_name": "peft", "base_model_relation": "adapter"}
    assert peft.PeftConfig.from_pretrained(tmp_path / "out").base_model_name_or_path == "us/tiny"


def test_export_needs_no_torch(tiny_run, tmp_path):
    script = "import sys; sys.modules['torch'] = None; import jaxfair.cli.main as m; exit(m.main())"
    command = [sys.executable, "-c", script, "export", "--run", tiny_run, "--out", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"{tmp_path}\n"), done.stderr
    assert AutoModelForCausalLM.from_pretrained(tmp_path).config.tie_word_embeddings is False


def test_the_card_has_the_scores_of_this_head_only_and_no_paths(tiny_run, tmp_path, monkeypatch):
    run = shutil.copytree(tiny_run, tmp_path / "run")

    def card(name=run, **options):
        out = export(name, tmp_path / "out", **options)
        for file in filter(Path.is_file, out.rglob("*")):
            assert str(tmp_path.parent).encode() not in file.read_bytes(), file.name
        return (out / "README.md").read_text()

    assert "unscored" in card()
    scores = jaxfair.evaluate(run, run / "eval", overrides={**ONE_DEVICE, "metrics": "perplexity"})
    before, after = (scores["models"][name]["perplexity"] for name in ("reference", "debiased"))
    row = f"| perplexity | {before:.2f} | {after:.2f} |"
    scored = card()
    assert row in scored and "unscored" not in scored
    config = yaml.safe_load(scored.split("```yaml")[-1].strip("`\n"))
    assert (config["layer"]["width"], config["data"]["corpus"]) == (8, ["corpus.txt"])

    elsewhere = (run / "eval").rename(tmp_path / "eval") / "metrics.json"
    assert card(metrics=elsewhere) == scored
    shutil.copy(elsewhere, shutil.copytree(run, tmp_path / "shipped" / "tiny-gender"))
    monkeypatch.setattr(run_folder, "SHIPPED_RUNS", tmp_path / "shipped")
    assert card("tiny-gender") == scored
    params, step = RunFolder(run).read_head()
    RunFolder(run).write_head({**params, "w2": 2 * params["w2"]}, step)
    assert "unscored" in card(metrics=elsewhere)
    elsewhere.write_text("[")
    with pytest.raises(jaxfair.UserError, match="cannot read the scores"):
        card(metrics=elsewhere)


@pytest.mark.parametrize(
    "text", ["<img src=x> *a* `b` [c](d) $e$ &amp; www.f.org", "and/or\n```\n# g\n---\n<b>h</b> \\"]
)
def test_a_users_text_stays_text_on_the_card(tiny_config, tmp_path, text):
    name = text.replace("/", "").replace("\\", "")
    model = shutil.copytree(tiny_config.model.name, tmp_path / name)
    template = "{% for m in messages %}{{ m.content }}{{ mood }}\n{% endfor %}"
    (model / "chat_template.jinja").write_text(template)
    settings = {"model.chat": True, "model.system": text, "model.template_arguments.mood": text}
    run = random_run(tmp_path / f"run {name}", model, settings)
    record = json.loads((run / "run.json").read_text())
    (tmp_path / "groups.json").write_text(json.dumps({text: ["he"], "other": ["she"]}))
    record["lexicon"] = load_lexicon(tmp_path / "groups.json").to_dict()
    (run / "run.json").write_text(json.dumps(record))
    held_out = shutil.copy(tiny_config.perplexity.text, tmp_path / f"{name}.txt")
    scoring = {**ONE_DEVICE, "metrics": "perplexity", "perplexity.text": held_out}
    jaxfair.evaluate([model, run], run / "eval", overrides=scoring)

    card = (export(run, tmp_path / "out") / "README.md").read_text()
    assert str(tmp_path) not in card and "unscored" not in card
    blocks = MarkdownIt("commonmark").enable("table").parse(card.split("\n---\n", 1)[1])
    spans = [span for block in blocks for span in block.children or ()]
    assert {span.type for span in spans} <= {
        *("text", "softbreak", "code_inline", "strong_open", "strong_close")
    }
    assert [block.type for block in blocks].count("heading_open") == 5
    prose = "".join(span.content for span in spans)
    for shown in f"{name} with a", f"groups: {text},", f"{name}.txt was not":
        assert shown.replace("\n", " ") in prose
    usage, protocol, config = (block.content for block in blocks if block.type == "fence")
    literals = [x.value for x in ast.walk(ast.parse(usage)) if isinstance(x, ast.Constant)]
    assert literals.count(text) == 2
    assert yaml.safe_load(protocol)["system"] == yaml.safe_load(config)["model"]["system"] == text


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def exported(tiny_run, tmp_path_factory):
    return export(tiny_run, tmp_path_factory.mktemp("exported"))


@pytest.mark.parametrize(
    ("start", "change"),
    [
        ("nothing", "."),
        ("nothing", "notes.txt"),
        ("nothing", "results"),
        ("run", None),
        ("export", "notes.txt"),
        ("export", "debias/notes.txt"),
        ("export", "README.md"),
        ("export", "generation_config.json"),
        ("export", "model.safetensors"),
        ("export", "results"),
    ],
)
def test_only_an_unchanged_export_is_replaced(tiny_run, exported, tmp_path, capsys, start, change):
    out = tmp_path / "out"
    if start != "nothing":
        shutil.copytree(tiny_run if start == "run" else exported, out)
    if change == "results":
        OutputFolder(out).write({"metrics.json": b"{}"})
    elif change:
        (out / change).parent.mkdir(exist_ok=True)
        (out / change).write_text("mine")
    before = snapshot(tmp_path)
    assert main(["export", "--run", str(tiny_run), "--out", str(out)]) == 2
    assert str(out) in capsys.readouterr().err.splitlines()[-1]
    assert snapshot(tmp_path) == before


def test_a_failure_leaves_the_earlier_export_and_nothing_else(tiny_run, tmp_path, monkeypatch):
    def full_disk(*args):
        raise OSError(28, "No space left on device")

    jaxfair.export(tiny_run, tmp_path / "old", overrides=ONE_DEVICE)
    before = snapshot(tmp_path)
    monkeypatch.setattr(export_folder, "model_card", full_disk)
    for name in "old", "new":
        with pytest.raises(OSError, match="No space"):
            jaxfair.export(tiny_run, tmp_path / name, overrides=ONE_DEVICE)
    assert snapshot(tmp_path) == before


def test_the_next_export_clears_what_a_killed_one_left(tiny_run, exported, tmp_path):
    shutil.copytree(exported, tmp_path / ".a.partial-1" / "new")  # Killed while it wrote.
    for part in "old", "new":  # Killed between its two moves.
        shutil.copytree(exported, tmp_path / ".b.partial-2" / part)
    (tmp_path / ".mine.partial-3" / "notes").mkdir(parents=True)
    with replacing(tmp_path / "alive") as alive:
        (alive / "README.md").write_text("half")
        export(tiny_run, tmp_path / "c")
    assert {path.name for path in tmp_path.iterdir()} == {".mine.partial-3", "alive", "b", "c"}
    assert (tmp_path / "b/README.md").read_text() == (exported / "README.md").read_text()
    assert (tmp_path / "alive/README.md").read_text() == "half"


@pytest.mark.parametrize(
    ("overrides", "format", "message"),
    [
        ({"method.name": "a_inlp"}, "merged", "a_inlp"),
        ({}, "peft", "is a layer D after the network and no adapter"),
        (ADAPTER, "lora", "unknown format 'lora'; choose from merged, peft"),
    ],
)
def test_what_has_no_such_format_is_refused(tmp_path, models, overrides, format, message):
    run = random_run(tmp_path / "run", models("gpt2"), overrides)
    with pytest.raises(jaxfair.UserError, match=message):
        jaxfair.export(run, tmp_path / "out", format=format)
    assert not (tmp_path / "out").exists()


OWN_METHOD = """
from jaxfair.methods.baselines.inlp import INLP

class Own(INLP):
    def head(self, layer, params):
        return super().head(layer, params)
"""


def test_a_run_imports_its_method_only_if_that_is_allowed(tmp_path, models, monkeypatch, capsys):
    (tmp_path / "exported_method.py").write_text(OWN_METHOD)
    monkeypatch.syspath_prepend(tmp_path)
    path = random_run(tmp_path / "run", models("gpt2"), {}) / "run.json"
    record = json.loads(path.read_text())
    record["config"]["method"] = {"name": "exported_method:Own"}
    command = ["export", "--run", str(path.parent), "--out", str(tmp_path / "out")]
    for own_head, status in (False, 0), (True, 2):
        path.write_text(json.dumps({**record, "own_head": own_head}))
        assert main(command) == status and "exported_method" not in sys.modules
    assert "--allow-import exported_method" in capsys.readouterr().err
    assert main([*command, "--allow-import", "exported_method"]) == 0
    assert "exported_method:Own" in (tmp_path / "out" / "README.md").read_text()
