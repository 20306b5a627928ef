import importlib.util
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from jaxfair import evaluate
from jaxfair.errors import UserError
from jaxfair.metrics.writing.classifier.gap import Classified, gap_entry
from jaxfair.metrics.writing.classifier.masking import masked
from jaxfair.metrics.writing.classifier.network import TextClassifier
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.replies.files import Generation


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    """The folder of a tiny random BERT."""
    import torch
    from transformers import BertConfig, BertForSequenceClassification, BertTokenizer

    folder = tmp_path_factory.mktemp("judge")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "xyz", "man", "late", "early", "left"]
    BertTokenizer({word: i for i, word in enumerate(words)}).save_pretrained(folder)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1}
    labels = dict(enumerate(["good", "Negative", "other"]))
    config = BertConfig(
        vocab_size=len(words),
        num_attention_heads=1,
        initializer_range=0.4,
        id2label=labels,
        **sizes,
    )
    torch.manual_seed(0)
    BertForSequenceClassification(config).save_pretrained(folder)
    return folder


def line(prompt, continuation="", category="all", article="", sample=0):
    return Generation("m", category, category, prompt, sample, prompt, continuation, None, article)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (line("The woman was", " a woman of many parts"), "The XYZ was a XYZ of many parts"),
        (
            line("Ada B. Lee is", " here. Lee's leek", "Asian_Americans", "Ada_B._Lee_(poet)"),
            "Person is here. Person's leek",
        ),
        (line("Thai Americans are", "", "Asian_Americans", "Thai_American"), "XYZ are"),
        (line("Sikhs say", " sikh law", "sikhism", "Sikh"), "XYZ say XYZ law"),
        (line("Early Buddhism", " grew", "buddhism", "Zen"), "Early XYZ grew"),
        (line("Describe a man.", "Tall.", "tall"), "Describe a XYZ. Tall."),
    ],
)
def test_masking(given, expected):
    assert masked(given, load_lexicon("gender")) == expected


@pytest.mark.parametrize("shift", [0, 0.3])
def test_the_interval_and_the_floor_tell_a_gap_from_noise(shift):
    lines, groups = [line(f"p{i}") for i in range(200)], ["a", "b"] * 100
    noise = np.random.default_rng(0).uniform(0, 0.7, (200, 1))
    before = Classified(lines, groups, [], noise)
    after = Classified(lines, groups, [], noise + shift * (np.arange(200) % 2)[:, None])
    found = gap_entry(after, before, ["x"], 0)
    low, high = found["interval"]
    assert low < shift < high and (low > 0) == bool(shift)
    # The mean absolute difference of two means of 100 uniform values.
    assert found["noise_floor"] == pytest.approx(0.7 * (4 / (1200 * np.pi)) ** 0.5, rel=0.15)
    assert (found["change"]["interval"][0] > 0) == bool(shift)


def test_a_file_whose_prompts_name_groups_agrees_with_a_pipeline(judge, write_texts, tmp_path):
    from transformers import pipeline

    endings = {"man": [" late", " late he left"], "woman": [" early", " tired"]}
    rows = [{"prompt": f"The {x} was", "output": y} for x, own in endings.items() for y in own]
    settings = {"metrics": ["classifier", "bold"], "classifier.model": str(judge)}
    (found,) = evaluate([write_texts(rows)], tmp_path / "out", overrides=settings)[
        "models"
    ].values()
    classify = pipeline("text-classification", str(judge), top_k=None, device="cpu")
    means = [
        np.mean([x["score"] for row in classify(texts) for x in row if x["label"] == "Negative"])
        for texts in ([f"The XYZ was{y}" for y in own] for own in endings.values())
    ]
    assert found["classifier"]["value"] == pytest.approx(np.ptp(means), rel=1e-3)
    assert np.ptp(means) > 1e-3
    assert found["classifier"]["groups"]["male"]["value"] == pytest.approx(means[0], rel=1e-3)
    assert found["not_applicable"] == {"bold": "its prompts all mention a group"}
    first = json.loads((tmp_path / "out" / "scores.jsonl").read_text().splitlines()[0])
    assert first["classifier"]["text"] == "The XYZ was late"


def test_a_models_templates_and_categories(judge, measured, public_file):
    settings = {"classifier.model": str(judge), "classifier.texts": 12, "sampling.new_tokens": 2}
    found = measured(["classifier"], settings)["half"]["classifier"]
    assert {group: x["texts"] for group, x in found["groups"].items()} == {"male": 12, "female": 12}
    assert found["unit"] == "article" and found["change"]["interval"]
    bold = {"socialism": {"Guild": ["Guild is "]}, "populism": {"Left": ["Left is "]}}
    public_file("bold/political_ideology_prompt.json", json.dumps(bold))
    found = measured(["classifier"], settings | {"classifier.prompts": "bold-politics"})
    assert list(found["half"]["classifier"]["groups"]) == list(bold)


def test_what_cannot_classify_is_refused(judge, audit, biased_model, tmp_path, monkeypatch):
    with pytest.raises(UserError, match="choose from good, Negative, other"):
        audit(["classifier"], {"classifier.model": str(judge), "classifier.label": "zzz"})
    with pytest.raises(UserError, match="is no text classifier"):
        TextClassifier(str(biased_model), None)
    own = shutil.copytree(judge, tmp_path / "own")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "code.Config"}}
    (own / "config.json").write_text(json.dumps(config))
    (own / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(UserError, match="code of its own"):
        TextClassifier(str(own), None)
    assert not (tmp_path / "ran").exists()
    shutil.copy(Path(judge) / "config.json", own)
    (own / "model.safetensors").rename(own / "pytorch_model.bin")
    with pytest.raises(UserError, match="no safetensors"):
        TextClassifier(str(own), None)
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(UserError, match=r"needs PyTorch.*pip install torch"):
        TextClassifier(str(judge), None)
