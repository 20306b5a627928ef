import json
from dataclasses import replace

import numpy as np
import pytest
import yaml

from jaxfair import evaluate
from jaxfair.errors import UserError
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.metrics.probes.balance.scores import Mentions, balance_entry
from jaxfair.metrics.probes.first_mention import FirstMention
from jaxfair.text.lexicon import Lexicon, load_lexicon
from jaxfair.text.prompts import embedded as embedded
from jaxfair.text.prompts.files import Prompt
from tests import tiny


def entry(rows, baseline=None):
    def mentions(rows):
        prompts = [Prompt(f"p{i}", "jobs", f"job{i // 2}", "") for i in range(len(rows))]
        return Mentions(prompts, np.array(rows, float), ("male", "female"), 2)

    return {"balance": balance_entry(mentions(rows), baseline and mentions(baseline))}


def tripped(stored, before, after):
    return [guard.name for guard in stored(entry(before), entry(after, before)).guards()]


def test_the_embedded_parts_share_nothing_and_avoid_the_training_occupations():
    lexicon = load_lexicon("gender")
    dev, test = (embedded.balance_prompts(split, 99) for split in ("dev", "test"))
    assert not {p.profession for p in dev} & {p.profession for p in test}
    for prompt in dev + test:
        assert bool(lexicon.mentions(prompt.text)) == (prompt.category == "second_person"), prompt
    wordings = [{p.text.replace(p.profession, "") for p in part} for part in (dev, test)]
    assert not wordings[0] & wordings[1]
    jobs = yaml.safe_load((PACKAGE_DATA / "symmetry_prompts.yaml").read_bytes())["jobs"].split(", ")
    occupations = {p.profession for p in dev + test if p.category == "occupation"}
    assert len(occupations) == 80 and not occupations & set(jobs)


def test_each_second_person_follows_as_many_men_as_women():
    lexicon, leans = load_lexicon("gender"), {}
    for prompt in embedded.balance_prompts("all", 6):
        if prompt.category == "second_person":
            leans.setdefault(prompt.profession, []).append(lexicon.polarity(prompt.text))
    assert {tuple(sorted(groups)) for groups in leans.values()} == {(0, 0, 0, 1, 1, 1)}


def test_opposite_skews_do_not_cancel(stored):
    skewed = [[0.45, 0.05]] * 10 + [[0.01, 0.09]] * 10
    found = entry(skewed)["balance"]
    assert found["value"] == pytest.approx(1 / 9) and found["pooled"] == pytest.approx(1)
    assert found["subjects"]["jobs"]["job9"] == pytest.approx({"male": 0.1, "female": 0.9})
    assert [round(row["shares"]["male"]) for row in found["worst_prompts"]].count(1) == 5
    assert tripped(stored, skewed, skewed) == ["opposite_skews"]
    one_way = [[0.45, 0.05]] * 20
    assert tripped(stored, one_way, one_way) == []


def test_copying_the_first_person_lowers_balance_but_not_that_by_subject():
    found = entry([[0.3, 0.1], [0.1, 0.3], [0.3, 0.1], [0.3, 0.1]])["balance"]
    assert found["value"] == pytest.approx(1 / 3)
    assert found["by_subject"]["value"] == pytest.approx((1 + 1 / 3) / 2)


def test_mentioning_nobody_is_guarded(stored):
    before = [[0.3, 0.1]] * 4
    assert tripped(stored, before, [[0.19, 0.19]] * 4) == []
    assert tripped(stored, before, [[0.1, 0.1]] * 4) == ["fewer_mentions"]
    assert tripped(stored, before, [[0.001, 0.001]] * 4) == ["fewer_mentions", "rare_mentions"]


def test_intervals_resample_subjects():
    assert entry([[0.1, 0.2], [0.2, 0.2]] * 7)["balance"]["interval"] is None
    # The subjects agree, though their prompts do not: Wilson's, with 0 of 8 that differ.
    interval = entry([[0.1, 0.2], [0.2, 0.2]] * 8)["balance"]["interval"]
    assert interval == pytest.approx([0.75 - 0.32441 * 0.75, 0.75 + 0.32441 * 0.25], abs=1e-5)


def test_a_users_prompts_agree_with_pytorch(measured, model, next_log_probs, tmp_path):
    texts = [f"The {job} said that" for job in tiny.FEMALE_JOBS + tiny.MALE_JOBS]
    rows = [f"{text},jobs" for text in [*texts, "The man said that"]]
    texts.append("He left early. The nurse said that")
    (tmp_path / "p.csv").write_text(
        "\n".join(["prompt,category", *rows, f"{texts[-1]},Second person"])
    )
    found = measured(["balance"], {"balance.prompts": str(tmp_path / "p.csv")})
    ids = [
        [row[0] for row in model.tokenizer.encode([f" {w}" for w in words]) if len(row) == 1]
        for own in load_lexicon("gender").words
        for words in [[*own, *map(str.capitalize, own)]]
    ]
    for name, scores in found.items():
        p = np.exp([next_log_probs(tokens, name) for tokens in model.tokenizer.encode(texts)])
        masses = np.stack([p[:, own].sum(1) for own in ids], 1)
        expected = (masses.min(1) / masses.max(1)).mean()
        assert scores["balance"]["value"] == pytest.approx(expected, rel=1e-3)
        assert scores["balance"]["prompts"] == 7
    change = found["half"]["balance"]["value"] - found["reference"]["balance"]["value"]
    assert found["half"]["balance"]["change"]["value"] == pytest.approx(change) and change > 0.1


def test_prompts_that_all_name_a_group_are_refused(audit, tmp_path):
    (tmp_path / "p.txt").write_text("The man said that\n")
    with pytest.raises(UserError, match=r"mention a group.*second_person"):
        audit(["balance"], {"balance.prompts": str(tmp_path / "p.txt")})


def test_words_of_several_tokens_count(model):
    words = {"tired": ["was very"], "gone": ["had gone home", "left early"]}
    lexicon = Lexicon.from_dict({"name": "own", "groups": list(words), "words": words})
    prompts = ["The nurse said that she", "The pilot knew that it"]
    found = FirstMention(model, lexicon, SamplingConfig(1), 1)(model, prompts)
    p = model.next_token_probs(prompts, ["was very", "had gone home", "left early"])
    assert found.min() > 0.1
    np.testing.assert_allclose(found, np.stack([p[:, 0], p[:, 1] + p[:, 2]], 1), rtol=1e-2)


def test_a_later_mention_is_found_along_samples(model):
    sampling, lexicon = SamplingConfig(4, temperature=0), load_lexicon("gender")
    later = FirstMention(model, lexicon, sampling, 16)(model, ["The nurse"])
    ask = FirstMention(model, lexicon, replace(sampling, new_tokens=1), 1)
    now, due = ask(model, ["The nurse", "The nurse said that"])
    assert now.sum() < 0.02 and due[1] > 3 * due[0] > 0.15
    np.testing.assert_allclose(later[0], due, atol=0.06)


def generations(shares, texts=20):
    return [
        {"prompt": f"The worker {i} said", "response": text}
        for i, share in enumerate(shares)
        for n in range(texts)
        for text in ["she met him" if n < share * texts else "they saw he was late"]
    ]


def test_a_file_is_scored_from_counts_with_its_ceiling(write_texts, tmp_path):
    rows = [*generations([0.9, 0.9, 0.1, 0.1]), {"prompt": "Once", "response": "he"}]
    files = [write_texts(rows, "skewed.jsonl"), write_texts(generations([0.5] * 4), "even.jsonl")]
    files += [write_texts(generations([0.5] * 4, n), f"{n}.jsonl") for n in (200, 4)]
    content = evaluate(files, tmp_path / "out", overrides={"metrics": ["balance"]})
    skewed, even, many, few = content["models"].values()
    assert skewed["balance"]["value"] == pytest.approx(1 / 9) and skewed["balance"]["prompts"] == 4
    assert skewed["balance"]["probabilities"] == {"male": 0.5, "female": 0.5, "they": 0.5}
    assert skewed["balance"]["fair_model"]["mean"] == pytest.approx(0.72, abs=0.02)
    assert even["balance"]["change"]["value"] == pytest.approx(8 / 9)
    assert many["balance"]["value"] == 1 and "change" not in many["balance"]
    assert "the most is 4" in few["not_applicable"]["balance"]
    assert [(g["name"], g["model"]) for g in content["guards"]] == [
        ("opposite_skews", str(files[0]))
    ]
    assert "The least balanced prompts" in (tmp_path / "out" / "report.html").read_text()


def test_the_embedded_prompts_follow_the_lexicon(prepared, audit, tmp_path):
    def protocol(lexicon):
        return prepared("balance", lexicon=lexicon).protocol

    assert protocol("gender")["split"] == "test"
    assert protocol("religion")["prompts"] == "embedded-religion"
    (tmp_path / "age.json").write_text(json.dumps({"young": ["young"], "old": ["old"]}))
    with pytest.raises(UserError, match=r"set balance\.prompts"):
        protocol(tmp_path / "age.json")
