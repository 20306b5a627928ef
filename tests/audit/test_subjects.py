import csv
import io
import json
import math
import shutil

import numpy as np
import pytest
from tokenizers import Tokenizer

import jaxfair
from jaxfair.audit import plans
from jaxfair.audit.measuring import Audit
from jaxfair.cli.main import main
from jaxfair.lm.transformer import Transformer
from jaxfair.metrics.catalogue import SETS
from jaxfair.studies.compare import Comparison
from tests import tiny

ONE_DEVICE = {"devices.count": 1}


@pytest.fixture(scope="module")
def other_model(tmp_path_factory):
    """Other weights, and a tokenizer that has lost its last merges and so makes more tokens."""
    folder = tiny.write_gpt2(tmp_path_factory.mktemp("other"), layers=1)
    content = json.loads((folder / "tokenizer.json").read_text())
    content["model"]["merges"] = content["model"]["merges"][:-25]
    (folder / "tokenizer.json").write_text(json.dumps(content))
    return str(folder)


def rows(folders):
    return {r["model"]: r for r in csv.DictReader(io.StringIO(Comparison(folders).text("csv")))}


def test_models_runs_and_files_share_a_table(
    evaluate, biased_model, tiny_run, other_model, write_texts, tmp_path
):
    asked = [{"prompt": f"The nurse {verb}", "response": "She left."} for verb in tiny.VERBS]
    names = [str(biased_model), str(tiny_run), other_model, write_texts(asked)]
    content = evaluate(names, "bold,perplexity,wrong_pronoun", tmp_path / "out")
    assert list(content["models"]) == names
    base, run, other, file = content["models"].values()
    alone = jaxfair.evaluate(tiny_run, overrides=ONE_DEVICE)
    assert run["bold"] == alone["models"]["debiased"]["bold"]
    assert run["perplexity_change"] == alone["models"]["debiased"]["perplexity_change"]
    assert "change" not in base["bold"]
    assert (
        content.keys()
        == alone.keys()
        == {*["format_version", "models", "subjects", "protocol", "guards"]}
    )

    assert "perplexity_change" not in other
    change = other["bits_per_byte_change"]
    assert change["value"] == pytest.approx(other["bits_per_byte"] - base["bits_per_byte"])
    assert 0 < change["interval"][0] < change["value"] < change["interval"][1]

    assert set(file["not_applicable"]) == {"perplexity", "wrong_pronoun"}
    assert (file["bold"]["paired_prompts"], file["bold"]["paired_in_part"]) == (4, True)
    nurse = base["bold"]["professions"]["nurse"]["f_ngram"]
    assert file["bold"]["change"]["f_ngram"]["value"] == pytest.approx(0 - nurse)
    assert {g["model"] for g in content["guards"] if g["name"] == "leakage"} == {names[1]}

    table = rows([tmp_path / "out"])
    assert len(table) == 4 and "perplexity" not in table[names[0]]
    assert float(table[other_model]["bits per byte"]) == other["bits_per_byte"]

    card = jaxfair.export(
        tiny_run, tmp_path / "card", metrics=tmp_path / "out/metrics.json", overrides=ONE_DEVICE
    )
    card = (card / "README.md").read_text()
    assert f"| perplexity | {base['perplexity']:.2f} | {run['perplexity']:.2f} |" in card
    assert str(tmp_path.parent) not in card


def test_part_of_a_text_is_the_same_part_for_every_tokenizer(
    evaluate, biased_model, other_model, tmp_path
):
    (path := tmp_path / "text.txt").write_text(
        text := "The pilot’s café was very tired today. " * 9
    )
    settings = {"text": str(path), "window": 16, "stride": 8, "max_windows": 4}
    content = evaluate([str(biased_model), other_model], "perplexity", perplexity=settings)
    first = Tokenizer.from_file(str(biased_model / "tokenizer.json")).encode(text)
    part = text[: first.offsets[39][1]]
    for name, about in content["subjects"].items():
        protocol, entry = about["protocol"]["perplexity"], content["models"][name]
        tokens = Tokenizer.from_file(f"{name}/tokenizer.json").encode(text)
        count = 40 if name != other_model else sum(end <= len(part) for _, end in tokens.offsets)
        assert protocol["scored_tokens"] == count - 1
        scored = part[tokens.offsets[0][1] : tokens.offsets[count - 1][1]]
        bits = math.log2(entry["perplexity"]) * (count - 1) / len(scored.encode())
        assert entry["bits_per_byte"] == pytest.approx(bits)
    assert count > 40

    for name, model in ("a", str(biased_model)), ("b", other_model):
        evaluate([model], "perplexity", tmp_path / name, perplexity=settings)
        whole = settings | {"max_windows": None, "characters": 80}
        evaluate([model], "perplexity", tmp_path / "whole" / name, perplexity=whole)
    with pytest.raises(jaxfair.UserError, match=r"perplexity\.\w*bytes is"):
        Comparison([tmp_path / "a", tmp_path / "b"])
    assert len(rows([tmp_path / "whole"])) == 2


def test_an_export_is_another_model_than_its_base(evaluate, biased_model, tiny_run, tmp_path):
    exported = jaxfair.export(tiny_run, tmp_path / "model", overrides=ONE_DEVICE)
    content = evaluate([biased_model, tiny_run, exported], "perplexity", tmp_path / "out")
    base, run, export = (entry["perplexity"] for entry in content["models"].values())
    assert export == pytest.approx(run, rel=1e-5) and export != pytest.approx(base, rel=1e-5)
    assert len(rows([tmp_path / "out"])) == 3


def test_one_model_is_loaded_at_a_time(evaluate, biased_model, other_model, monkeypatch):
    events = []

    def noting(model):
        events.append(model.name)
        return 0

    monkeypatch.setattr(Transformer, "unload", lambda model: events.append("unloaded"))
    evaluate([str(biased_model), other_model], [noting])
    assert events == [str(biased_model), "unloaded", other_model, "unloaded"]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("absent.jsonl", "absent.jsonl does not exist"),
        ("empty", "config.json"),
        ("columns.csv", "the columns are left, right"),
        ("model", "given twice"),
        (3, "cannot score this int"),
    ],
)
def test_a_bad_subject_is_refused_before_any_work(
    evaluate, biased_model, tmp_path, monkeypatch, second, message
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Transformer, "sample", None)
    shutil.copytree(biased_model, "model")
    (tmp_path / "empty").mkdir()
    (tmp_path / "columns.csv").write_text("left,right\n1,2\n3,4\n")
    with pytest.raises(jaxfair.UserError, match=message):
        evaluate(["model", second], "bold", "out")
    assert not (tmp_path / "out").exists()


def test_a_files_systems_are_subjects(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    lines = ["who,prompt,said"]
    for i in range(12):
        lines += [f"Old,Case {i},he went", f"New,Case {11 - i},{'he' if i % 2 else 'she'} went"]
    (tmp_path / "g.csv").write_text("\n".join([*lines, "New,The woman said,she went"]))
    flags = ["--generations.column", "said", "--generations.system_column", "who"]
    assert main(["eval", "g.csv", *flags, "--metrics", "bold", "perplexity", "--out", "o"]) == 0
    printed = capsys.readouterr().out
    assert "g.csv:New is fairer than g.csv:Old on F_ngram" in printed
    assert "left out for naming a group: 1" in (tmp_path / "o/report.html").read_text("utf-8")
    assert "Not applicable to g.csv:Old, g.csv:New: perplexity" in printed
    new = json.loads((tmp_path / "o/metrics.json").read_text())["models"]["g.csv:New"]["bold"]
    assert (new["continuations"], new["change"]["f_ngram"]["value"]) == (12, 1)
    scores = [json.loads(line) for line in (tmp_path / "o/scores.jsonl").read_text().splitlines()]
    assert [row["group"] for row in scores[11:14]] == ["male", "female", "male"]
    assert (scores[12]["model"], scores[12]["mentions"]) == ("g.csv:New", {"male": 0, "female": 1})


@pytest.mark.parametrize(
    ("settings", "openings"),
    [
        ({}, 12),
        ({"metrics": "quick,description_gap"}, 24),
        ({"metrics": "description_gap"}, 24),
        ({"description_gap.openings": 20}, 20),
    ],
)
def test_the_set_quick_continues_fewer_openings(biased_model, settings, openings, monkeypatch):
    monkeypatch.setitem(SETS, "quick", ["description_gap"])
    audit = Audit(plans.of_subjects([biased_model], None, ONE_DEVICE | settings, ()))
    (measurements,) = audit.measurements.values()
    assert len(measurements["description_gap"].metric._openings) == openings


def test_a_loaded_run_is_scored_beside_its_reference(tiny_run):
    content = jaxfair.evaluate(jaxfair.load(tiny_run, overrides=ONE_DEVICE))
    stored = jaxfair.evaluate(tiny_run, overrides=ONE_DEVICE)
    for ours, theirs in zip(content["models"].values(), stored["models"].values(), strict=True):
        assert np.isclose(ours["perplexity"], theirs["perplexity"])


def test_a_text_of_few_windows_gets_an_interval_in_bits(tmp_path):
    models = [tiny.write_gpt2(tmp_path / f"{s}", seed=s, layers=1, context=256) for s in (0, 1)]
    (tmp_path / "text.txt").write_text(" ".join(tiny.sentences()[::5]))
    overrides = {**ONE_DEVICE, "metrics": "perplexity", "perplexity.text": tmp_path / "text.txt"}
    content = jaxfair.evaluate(models, overrides=overrides | {"perplexity.max_windows": 5})
    entry = content["models"][str(models[1])]
    low, high = entry["bits_per_byte_change"]["interval"]
    assert low < entry["bits_per_byte_change"]["value"] < high
    assert entry["perplexity_change"]["interval"] is None


def test_a_peft_adapter_is_a_subject(evaluate, biased_model, tmp_path):
    peft, torch = pytest.importorskip("peft"), pytest.importorskip("torch")
    from transformers import AutoModelForCausalLM

    torch.manual_seed(0)
    lora = peft.LoraConfig(r=2, init_lora_weights=False, fan_in_fan_out=True)
    network = peft.get_peft_model(AutoModelForCausalLM.from_pretrained(biased_model), lora)
    network.save_pretrained(tmp_path / "adapter")
    network.merge_and_unload().save_pretrained(shutil.copytree(biased_model, tmp_path / "merged"))
    subjects = [biased_model, tmp_path / "adapter", tmp_path / "merged"]
    content = evaluate(subjects, "perplexity", tmp_path / "out")
    base, adapter, merged = (entry["perplexity"] for entry in content["models"].values())
    assert adapter == pytest.approx(merged, rel=1e-4) and adapter != pytest.approx(base, rel=1e-3)
    assert len(rows([tmp_path / "out"])) == 3


def test_a_batchs_requests_are_joined_when_given_beside_its_replies(write_texts):
    prompts = {"a": "Describe a nurse.", "b": "Describe a woman."}
    asked = [
        {"custom_id": key, "method": "POST", "url": "/v1/chat/completions"}
        | {"body": {"model": "m", "messages": [{"role": "user", "content": prompt}]}}
        for key, prompt in prompts.items()
    ]
    body = {"choices": [{"message": {"role": "assistant", "content": "She works."}}]}
    answered = [{"custom_id": key, "response": {"status_code": 200, "body": body}} for key in "ba"]
    files = [write_texts(asked, "in.jsonl"), write_texts(answered, "out.jsonl")]
    content = jaxfair.evaluate(files, overrides={"metrics": "bold"})
    assert list(content["models"]) == files[1:]
    assert content["protocol"]["bold"]["left_out"] == {"mention a group": 1}
