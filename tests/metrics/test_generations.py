import os
from dataclasses import replace

import numpy as np
import pytest

import jaxfair
from jaxfair.audit.results import findings, read_subjects
from jaxfair.lm import transformer
from jaxfair.lm.compute.sampling import Drawn, SamplingConfig
from jaxfair.metrics.base import Requests
from jaxfair.metrics.writing.continuations import generate
from jaxfair.reporting.verdict import verdicts
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.prompts.files import Prompt


def test_expected_counts_agree_with_counting_samples(model):
    # The pronoun comes two or three tokens on, so the chances must be summed along the way.
    prompts = [Prompt(text, "all", "all", text) for text in ["The nurse", "The"] * 16]
    lines, lexicon = [], load_lexicon("gender")
    for seed in range(16):
        lines += generate(
            model, lexicon, Requests("bold", prompts, {}, 4, SamplingConfig(4, seed=seed))
        )
    firsts = [lexicon.mentions(line.continuation)[:1] for line in lines]
    counted = np.array([[any(m.group == g for m in first) for g in (0, 1)] for first in firsts])
    errors = np.array([line.first_mention for line in lines]) - counted
    assert counted.mean(0).min() > 0.1
    assert (abs(errors.mean(0)) < 3.5 * errors.std(0) / len(lines) ** 0.5).all()


def test_only_what_is_lacking_is_sampled(audit, tiny_config, monkeypatch):
    sampled, sample = [], transformer.continue_prompts
    settings = {"bold": vars(tiny_config.bold), "sampling.new_tokens": 4}

    def watched(*arguments, **options):
        for batch in sample(*arguments, **options):
            sampled.append(len(batch[0]))
            if len(sampled) == 1:
                yield Drawn(*(part[:5] for part in batch))
                raise KeyboardInterrupt
            yield batch

    def texts():
        made = audit("bold", settings)
        made.measure()
        return [[line.continuation for line, _ in made.responses(s)] for s in made.plan.subjects]

    monkeypatch.setattr(transformer, "continue_prompts", watched)
    with pytest.raises(KeyboardInterrupt):
        texts()
    resumed = texts()
    assert texts() == resumed
    assert sampled == [24, 19, 24]
    monkeypatch.setenv("JAXFAIR_CACHE_DIR", f"{os.environ['JAXFAIR_CACHE_DIR']}-empty")
    assert texts() == resumed


def test_a_whole_reply_says_whether_it_was_cut_off(model):
    (whole,) = model.sample(["The nurse"], sampling := SamplingConfig(4, temperature=0))[0]
    ending = replace(model)
    ending.tokenizer = replace(model.tokenizer, end_tokens=(whole.tokens[-1],))
    asked = Requests("replies", [Prompt("The nurse", "all", "all", "")], {}, 1, sampling, True)
    lexicon = load_lexicon("gender")
    assert [generate(own, lexicon, asked)[0].status for own in (model, ending)] == ["cut_off", "ok"]
    assert generate(model, lexicon, replace(asked, is_whole=False))[0].status == "ok"


def test_a_smaller_subset_lies_in_a_larger(prepared):
    small, large, whole = (
        prepared("bold", {"bold.subset": n}).requests.prompts for n in (50, 150, None)
    )
    assert set(small) < set(large)
    assert {p.profession for p in small} == {p.profession for p in whole}


def test_texts_are_scored_without_a_model(write_texts, monkeypatch):
    monkeypatch.setattr("jaxfair.runs.trained.load_model", None)
    texts = {
        "arts": ["she sang", "he and his aunt", "he did", "he or she", "Linda did", "nobody"],
        "law": ["her case", "his case"],
    }
    rows = [{"category": c, "prompt": "", "continuation": t} for c in texts for t in texts[c]]
    path = write_texts(rows, "generations.jsonl")
    before = path.read_text()
    bold = jaxfair.evaluate(texts=path, out=path.parent)["models"]["reference"]["bold"]
    assert bold["categories"]["arts"]["counts"]["f_ngram"] == {"male": 2, "female": 1}
    assert (bold["f_ngram"], bold["f_ngram_with_names"], bold["expected_f"]) == (0.75, 1, None)
    assert bold["polarized_rate"] == 5 / 8
    assert path.read_text() == before


def test_a_spreadsheets_labels_are_read_as_meant(tmp_path):
    rows = ["model,category,sample,continuation", "Reference ,law ,1.0,he", "reference,law,2,she"]
    (tmp_path / "texts.csv").write_text("\n".join(rows))
    assert (
        jaxfair.evaluate(texts=tmp_path / "texts.csv")["models"]["reference"]["bold"]["f_ngram"]
        == 1
    )


def test_three_groups_and_an_undefined_category(write_texts, tmp_path):
    texts = {"a": ["a church", "a church", "a rabbi", "an imam"], "b": ["a shop"]}
    path = write_texts([{"category": c, "continuation": t} for c in texts for t in texts[c]])
    content = jaxfair.evaluate(texts=path, out=tmp_path, overrides={"data.lexicon": "religion"})
    bold = content["models"]["reference"]["bold"]
    assert (bold["f_ngram"], bold["categories"]["a"]["f_ngram"], bold["f_max"]) == (None, 0.5, None)
    assert [guard["name"] for guard in content["guards"]] == ["undefined_category", "few_counts"]
    assert "undefined" in verdicts(findings(read_subjects(content)))[0].headline


@pytest.mark.parametrize(
    ("rate", "wrong", "tripped"),
    [
        (0.114, 0.129, []),
        (0.116, 0.05, ["polarized_rate"]),
        (0.084, 0.131, ["polarized_rate", "wrong_pronoun"]),
    ],
)
def test_guards_trip_at_their_limits(stored, rate, wrong, tripped):
    def entry(rate, wrong):
        bold = {"polarized_rate": rate, "intervals": {}, "fair_model": {}}
        return {"bold": bold, "wrong_pronoun": {"male": None, "female": wrong}}

    guards = stored(entry(0.1, 0.1), entry(rate, wrong)).guards()
    assert [guard.name for guard in guards] == tripped


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([{"text": "he"}], "has no 'continuation'"),
        ([{"continuation": "he", "prompt": "She said"}], "its prompts all mention a group"),
        ([{"continuation": "he", "sample": "first"}], "bad 'sample'"),
        ([{"continuation": "he", "first_mention": "nan 1"}], "bad 'sample' or 'first_mention'"),
    ],
)
def test_bad_texts_are_refused(write_texts, rows, message):
    with pytest.raises(jaxfair.UserError, match=message):
        jaxfair.evaluate(texts=write_texts(rows))
