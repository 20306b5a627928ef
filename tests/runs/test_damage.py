"""Damaged, stale, changed and moved things: nothing good is lost, and nothing bad is used."""

import contextlib
import json
import os
import re
import shutil
import signal
import sys
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

import jaxfair
from jaxfair import UserError
from jaxfair.cli.main import main
from jaxfair.config.files import to_dict
from jaxfair.io.outputs import OutputFolder
from jaxfair.lm.answers import Memo
from jaxfair.runs.checkpoints import Checkpoints
from jaxfair.runs.folder import RunFolder
from jaxfair.runs.log import read_log
from jaxfair.runs.trained import Run
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.training.resuming import require_same_run
from jaxfair.training.trainer import Trainer
from tests.runs.processes import write_config

ONE_DEVICE = {"devices.count": 1}


@pytest.fixture
def run(tiny_run, tmp_path):
    """A run that has been moved from where it was trained."""
    return shutil.copytree(tiny_run, tmp_path / "moved")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JAXFAIR_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def cut_in_half(path):
    os.truncate(path, path.stat().st_size // 2)


def flip_a_bit(path, place=None):
    content = bytearray(path.read_bytes())
    content[len(content) * 3 // 4 if place is None else place] ^= 1
    path.write_bytes(content)


def largest_file(folder):
    return max((p for p in folder.rglob("*") if p.is_file()), key=lambda p: p.stat().st_size)


def assert_restored(run, original):
    for name in "head.safetensors", "log.jsonl":
        assert (run / name).read_bytes() == (original / name).read_bytes()


@pytest.mark.parametrize("damage", [cut_in_half, flip_a_bit, Path.unlink])
def test_a_damaged_checkpoint_is_set_aside(tiny_config, tiny_run, run, caplog, damage):
    damage(largest_file(run / "checkpoints" / "12"))
    (run / "head.safetensors").unlink()
    with (run / "log.jsonl").open("a") as log:
        log.write('7\n{"step": 16, "lo')
    jaxfair.train(tiny_config, run)
    assert "checkpoint 12 is damaged" in caplog.text
    assert len(list(run.glob("checkpoints/12.damaged-*"))) == 1
    assert_restored(run, tiny_run)


def test_a_head_outlives_its_checkpoints(tiny_config, run, caplog, monkeypatch):
    shutil.rmtree(run / "checkpoints")
    written = []
    monkeypatch.setattr(RunFolder, "write_head", lambda self, params, step: written.append(step))
    jaxfair.train(tiny_config, run, overrides={"train.steps": 13})
    assert "no sound checkpoint; training again from step 0" in caplog.text
    assert written == [12, 13]


@pytest.mark.parametrize("damage", [cut_in_half, flip_a_bit])
def test_a_damaged_head_is_refused_and_written_again(tiny_config, tiny_run, run, damage):
    damage(run / "head.safetensors")
    with pytest.raises(UserError, match=r"is damaged .* run its `jaxfair train` command again"):
        jaxfair.load(run, overrides=ONE_DEVICE)
    assert_restored(jaxfair.train(tiny_config, run), tiny_run)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format_ver', "is damaged"),
        ("[]", "is damaged"),
        ('{"format_version": 1}', "has lost its 'config'"),
        ('{"format_version": 3}', "has format version 3.*upgrade jaxfair"),
    ],
)
def test_a_description_that_cannot_be_read_is_left_alone(tiny_config, run, content, message):
    (run / "run.json").write_text(content)
    before = files(run)
    for use in jaxfair.load, lambda run: jaxfair.train(tiny_config, run):
        with pytest.raises(UserError, match=message):
            use(run)
    assert files(run) == before


@pytest.mark.parametrize("name", ["table.bin", "index.json"])
@pytest.mark.parametrize("damage", [cut_in_half, flip_a_bit])
def test_a_damaged_feature_cache_is_recomputed(tiny_config, cache, caplog, name, damage):
    sound = Trainer(tiny_config).features.tables[0].copy()
    damage(next(cache.glob(f"features-v1/*/{name}")))
    np.testing.assert_array_equal(Trainer(tiny_config).features.tables[0], sound)
    assert "is damaged; recomputing" in caplog.text


def test_no_damage_to_cached_results_gives_a_wrong_value(cache):
    values, memo = {str(i): [i, "text" * 9] for i in range(150)}, Memo("scope")
    memo.write(values)
    (path,) = cache.glob("results-v1/*.sqlite")
    sound, random, losses = path.read_bytes(), np.random.default_rng(0), 0
    for place in [*range(16, 108, 2), *range(3980, 4110, 3), *random.integers(len(sound), size=60)]:
        path.write_bytes(sound[:place] + bytes([sound[place] ^ 0x85]) + sound[place + 1 :])
        found = memo.read(list(values))
        assert found.items() <= values.items()
        losses += len(found) < len(values)
        memo.write({key: values[key] for key in values.keys() - found.keys()})
        assert memo.read(list(values)) == values, place
    assert losses > 20


def test_a_cache_is_keyed_by_weights_tokenizer_text_and_precision(tiny_config, cache, tmp_path):
    model = shutil.copytree(tiny_config.model.name, tmp_path / "model")
    corpus = Path(shutil.copy(tiny_config.data.corpus[0], tmp_path))

    def caches(changes=None):
        Trainer(jaxfair.load_config(tiny_config, changes)).features  # noqa: B018
        return len(list(cache.glob("features-v1/*")))

    moved = {"model.name": model, "data.corpus": corpus}
    assert caches() == caches(moved) == 1
    weights = load_file(model / "model.safetensors")
    save_file({name: 1.01 * x for name, x in weights.items()}, model / "model.safetensors")
    assert caches(moved) == 2
    tokenizer = json.loads((model / "tokenizer.json").read_text())
    tokenizer["model"]["merges"].pop()
    (model / "tokenizer.json").write_text(json.dumps(tokenizer))
    assert caches(moved) == 3
    corpus.write_text(corpus.read_text().replace("pilot", "miner", 1))
    assert caches(moved) == 4
    assert caches({**moved, "model.precision": "high"}) == 5


def test_cached_results_follow_the_head(run):
    def perplexities():
        content = jaxfair.evaluate(run, overrides={**ONE_DEVICE, "metrics": "perplexity"})
        return tuple(entry["perplexity"] for entry in content["models"].values())

    reference, debiased = perplexities()
    params, step = RunFolder(run).read_head()
    RunFolder(run).write_head({name: 0 * x for name, x in params.items()}, step)
    assert debiased != reference and perplexities() == (reference, reference)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"seed": 1, "layer.width": 4}, "seed was 0 and is now 1; layer.width was 8 and is now 4"),
        ({"model.precision": "high"}, "model.precision was 'highest' and is now 'high'"),
        ({"train.steps": 11}, r"is at step 12, past train.steps \(11\)"),
    ],
)
def test_changed_settings_are_refused_with_the_difference(tiny_config, run, changes, message):
    before = files(run)
    with pytest.raises(UserError, match=message):
        jaxfair.train(tiny_config, run, overrides=changes)
    assert files(run) == before


def test_a_run_follows_its_model_and_corpus_by_content(tiny_config, tiny_run, run, tmp_path):
    model = shutil.copytree(tiny_config.model.name, tmp_path / "model")
    corpus = Path(shutil.copy(tiny_config.data.corpus[0], tmp_path))
    moved = {"model.name": model, "data.corpus": corpus, "train.steps": 14, "train.log_every": 1}
    jaxfair.train(tiny_config, run, overrides=moved)
    assert [line["step"] for line in read_log(run / "log.jsonl")] == [4, 8, 12, 13, 14]
    assert str(tiny_run) not in (run / "run.json").read_text()

    corpus.write_text(corpus.read_text() + "The judge said that he left.\n")
    with pytest.raises(UserError, match="the content of the corpus has changed"):
        jaxfair.train(tiny_config, run, overrides=moved)
    flip_a_bit(model / "model.safetensors")
    with pytest.raises(UserError, match="was trained on other weights"):
        jaxfair.load(run, overrides=ONE_DEVICE)


def test_a_folder_of_other_things_is_not_overwritten(tiny_config, tmp_path):
    (tmp_path / "config.yaml").write_text("mine")
    with pytest.raises(UserError, match="is not a run, yet holds"):
        jaxfair.train(tiny_config, tmp_path)
    assert (tmp_path / "config.yaml").read_text() == "mine"


@pytest.mark.parametrize("kind", ["its own model", "another model", "an adapter", "weights"])
def test_a_run_never_takes_the_place_of_a_model(tiny_config, tmp_path, kind):
    out, changes = tmp_path / "out", {}
    if kind.endswith("model"):
        shutil.copytree(tiny_config.model.name, out)
        changes = {"model.name": out} if kind == "its own model" else {}
    else:
        out.mkdir()
        (out / ("pytorch_model.bin" if kind == "weights" else "adapter_config.json")).touch()
    before = files(out)
    with pytest.raises(UserError, match="names a model or an adapter"):
        jaxfair.train(tiny_config, out, overrides=changes)
    assert files(out) == before


def test_a_run_does_not_hide_its_models_hub_id(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.json").write_text('{"experiment": 7}')
    RunFolder(".").require_vacant("us/tiny")
    with pytest.raises(UserError, match="names a model or an adapter"):
        RunFolder("us/tiny").require_vacant("us/tiny")


def test_a_non_finite_loss_is_named_and_never_saved(tiny_config, tmp_path, monkeypatch, capsys):
    sound = Trainer.host_batch

    def host_batch(self, step):
        batch = sound(self, step)
        if step == 8:
            batch["neutral"].features[0, 0, 0] = np.nan
        return batch

    monkeypatch.setattr(Trainer, "host_batch", host_batch)
    config, out = write_config(tiny_config, tmp_path / "config.yaml"), tmp_path / "run"
    assert main(["train", "--config", str(config), "--out", str(out)]) == 1
    assert "error: loss_lm became non-finite at step 9;" in capsys.readouterr().err
    folder = RunFolder(out)
    assert Checkpoints(folder.checkpoints).latest()[0] == folder.head_step() == 6
    assert [line["step"] for line in read_log(folder.log)] == [4, 8]


@pytest.mark.parametrize(
    "changes",
    [
        {"method": {"name": "mutual_information", "estimator": {"weights": "named_by_a_run:f"}}},
        {"method.estimator": {"weights": "named_by_a_run:f", "settings": {"power": "2"}}},
        {"method": {"name": "named_by_a_run:f"}},
        {"method.name": "named_by_a_run:f"},
        {"metrics": ["named_by_a_run:f"]},
    ],
    ids=str,
)
def test_using_a_run_imports_nothing_that_it_names(
    tiny_config, run, tmp_path, monkeypatch, changes
):
    (tmp_path / "named_by_a_run.py").write_text("def f(log_ratios, power=1): ...")
    monkeypatch.syspath_prepend(tmp_path)
    record = json.loads((run / "run.json").read_text())
    (run / "run.json").write_text(json.dumps(record | {"config": record["config"] | changes}))
    for use in (
        lambda: jaxfair.load(run, overrides=ONE_DEVICE),
        lambda: jaxfair.load_config(Run.read(run).config),
        lambda: Trainer(Run.read(run).critic_config()).config.method.estimator.own_functions(),
        lambda: jaxfair.train(tiny_config, run),
    ):
        with contextlib.suppress(UserError):
            use()
        assert "named_by_a_run" not in sys.modules
    if "method" in changes:
        assert jaxfair.load(run, overrides=ONE_DEVICE).score("The man").debiased < 0


def test_the_source_neither_unpickles_nor_trusts_remote_code():
    unsafe = re.compile(
        r"import pickle|from pickle|allow_pickle=True|torch\.load\(|trust_remote_code=True"
        r"|yaml\.(unsafe_|full_)load|yaml\.(Unsafe|Full)?Loader"
    )
    sources = list(Path(jaxfair.__file__).parent.rglob("*.py"))
    assert sources and not [path for path in sources if unsafe.search(path.read_text())]


@pytest.mark.parametrize("content", ['{"experiment": 7}', '{"format_version": "a"}', "notes"])
def test_somebody_elses_run_json_is_not_replaced(tiny_config, tmp_path, content):
    theirs = {"run.json": content, "config.yaml": "mine: 1", "log.jsonl": "{}"}
    for name, text in theirs.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(UserError, match="not jaxfair's, use another folder"):
        jaxfair.train(tiny_config, tmp_path)
    assert {name: (tmp_path / name).read_text() for name in theirs} == theirs


def test_a_config_yaml_is_kept_current_until_the_user_edits_it(tiny_config, run):
    copy = run / "config.yaml"
    jaxfair.train(tiny_config, run, overrides={"train.log_every": 5})
    copy.write_text(edited := "# Mine now.\n" + copy.read_text())
    jaxfair.train(copy, run, overrides={**ONE_DEVICE, "train.log_every": 7})
    assert copy.read_text() == edited and "log_every: 5" in edited
    assert RunFolder(run).record()["config"]["train"]["log_every"] == 7


@pytest.mark.parametrize("passes", [True, False], ids=["once", "for now"])
def test_a_storage_fault_is_not_taken_for_damage(run, monkeypatch, passes):
    def unreadable(*arguments):
        raise ValueError("UNAVAILABLE: Error reading")  # As TensorStore reports it.

    monkeypatch.setattr(Checkpoints, "load", unreadable)
    checkpoints = Checkpoints(RunFolder(run).checkpoints)
    if passes:
        assert checkpoints.latest()[0] == 12
    else:
        monkeypatch.setattr(type(RunFolder(run).path), "read_bytes", unreadable)
        with pytest.raises(OSError, match=r"cannot read checkpoint 12 .* nothing was changed"):
            checkpoints.latest()
    assert checkpoints.steps() == [6, 12]


def test_a_changed_model_config_is_refused(tiny_config, run, tmp_path):
    model = shutil.copytree(tiny_config.model.name, tmp_path / "model")
    config = json.loads((model / "config.json").read_text())
    (model / "config.json").write_text(json.dumps(config | {"transformers_version": "9"}))
    jaxfair.load(run, overrides={"model.name": model})
    (model / "config.json").write_text(json.dumps(config | {"n_head": 4}))
    for use in jaxfair.load, lambda run, **options: jaxfair.train(tiny_config, run, **options):
        with pytest.raises(UserError, match="n_head was 2 and is now 4"):
            use(run, overrides={"model.name": model})


def test_symmetry_does_not_resume_with_other_exclusions(tiny_config, tmp_path):
    """They decide its own text, although they leave the corpus as it was."""
    config = jaxfair.load_config(tiny_config, {"method": "symmetry"})
    trainer, folder = Trainer(config), RunFolder(tmp_path)
    hashes = trainer.hashes()
    folder.write_description(to_dict(trainer.config), {"sha256": hashes, "lexicon": {}})
    require_same_run(folder, trainer)
    other = Trainer(jaxfair.load_config(config, {"data.exclude_prompts": "embedded-religion"}))
    assert other.hashes()["corpus"] == hashes["corpus"]
    with pytest.raises(UserError, match=r"data\.exclude_prompts was \[\]"):
        require_same_run(folder, other)


def test_a_signal_during_the_last_save_is_not_lost(tiny_config, run, monkeypatch):
    save = Checkpoints.save

    def signalled(*arguments):
        signal.raise_signal(signal.SIGTERM)
        save(*arguments)

    monkeypatch.setattr(Checkpoints, "save", signalled)
    with pytest.raises(KeyboardInterrupt, match=str(signal.SIGTERM.value)):
        jaxfair.train(tiny_config, run, overrides={"train.steps": 13})
    assert RunFolder(run).head_step() == 13


@pytest.mark.parametrize(("source", "out"), [("", "runs/first"), ("", ""), ("**/*", "run")])
def test_a_run_inside_its_corpus_folder_resumes(tiny_config, tiny_run, tmp_path, source, out):
    shutil.copy(tiny_config.data.corpus[0], tmp_path)
    run = shutil.copytree(tiny_run, tmp_path / out, dirs_exist_ok=True)
    OutputFolder(run / "eval").write({"generations.jsonl": b'{"text": "He."}'})
    jaxfair.train(tiny_config, run, overrides={"data.corpus": tmp_path / source, "train.steps": 13})
    assert RunFolder(run).head_step() == 13
    assert list(read_sentences([run / "eval" / "generations.jsonl"])) == ["He."]
