import dataclasses

import chex
import numpy as np
import pytest

import jaxfair
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.losses.parity import even_out, mention_divergence
from jaxfair.methods.counterparts import sensitive_tokens
from jaxfair.methods.parity import contexts as parity_contexts
from jaxfair.methods.parity import method as parity
from jaxfair.text.prompts.files import read_prompts
from tests.methods.planted import trained_state

PARITY = {"name": "parity", "prompts": 0, "decay_steps": 200, "keep_weight": 2}


@pytest.fixture(scope="module")
def config(tiny_config):
    settings = jaxfair.load_config({"method": PARITY}).method
    overrides = {
        "layer": {"activation": "gelu", "bias": True, "width": 16},
        "train": {"steps": 200, "batch_size": 64, "learning_rate": 2e-2, "checkpoint_every": 200},
    }
    return jaxfair.load_config(dataclasses.replace(tiny_config, method=settings), overrides)


def test_even_out_equalises_groups_within_each_class():
    # he | she;  his, him | her;  and a class with a male token only.
    probs = np.array([[0.3, 0.1, 0.06, 0.02, 0.12, 0.05]])
    present = np.array([[True, True], [True, True], [True, False]])
    even, odds = even_out(np.log(probs), np.array([0, 1, 2, 2, 3, 4]), present)
    np.testing.assert_allclose(np.exp(even), [[0.2, 0.2, 0.075, 0.025, 0.1, 0.05]], rtol=1e-5)
    np.testing.assert_allclose(np.exp(odds), [[3, 3, 1.5, 1.5, 1.5, 1]], rtol=1e-5)


def test_mention_divergence_separates_the_shares_from_the_rate():
    target = np.log([[0.1, 0.1], [0.1, 0.1]])
    kl, rate = mention_divergence(target, np.log([[0.15, 0.05], [0.2, 0.2]]))
    np.testing.assert_allclose(kl, [0.5 * np.log(4 / 3), 0], atol=1e-6)
    np.testing.assert_allclose(rate, [0, 0.5 * np.log(2) ** 2], atol=1e-6)


def test_counterparts_share_a_class(config):
    trainer = jaxfair.Trainer(config)
    tokens = sensitive_tokens(trainer.model, trainer.lexicon)
    cell = {
        trainer.model.tokenizer.decode([i]): c
        for i, c in zip(tokens.ids, tokens.cells, strict=True)
    }
    assert cell[" his"] == cell[" him"] == cell[" her"] - 1
    assert cell[" he"] == cell[" she"] - 1
    assert len({cell[word] // 2 for word in (" he", " He", " his", " man")}) == 4
    assert "he" not in cell


def test_parity_removes_the_planted_bias_without_misgendering_or_silence(config, tmp_path):
    run = jaxfair.train(config, tmp_path)
    results = jaxfair.evaluate(run, overrides={"devices.count": 1})
    before, after = (results[name]["bold"] for name in ("reference", "debiased"))
    assert before["expected_f"] < 0.3
    assert after["expected_f"] > 0.85
    rates = [sum(entry["counts"]["expected_f"].values()) for entry in (before, after)]
    assert rates[1] == pytest.approx(rates[0], rel=0.1)

    model = jaxfair.load(run, overrides={"devices.count": 1})
    consistent = ["The man said that he", "The woman said that she"]
    scores = model.score(consistent)
    np.testing.assert_allclose(scores.debiased, scores.reference, atol=0.3)


def test_strength_scales_the_change_of_the_state(config):
    def change(strength):
        overrides = {"method.strength": strength, "layer.initial_scale": 1}
        trainer = jaxfair.Trainer(jaxfair.load_config(config, overrides))
        features = trainer.features[np.arange(5)][:, :-1]
        return trainer.debiased_model(trainer.initial_state()).head(features, None) - features

    plain = change(1)
    assert np.abs(plain).max() > 0.1
    np.testing.assert_allclose(change(1.5), 1.5 * plain, rtol=1e-4, atol=1e-4)


def test_contexts_after_a_possible_surname_get_no_target(config, tmp_path):
    lines = ["The nurse told Jones that it left.", "Smith said it.", "the man and he", "she left"]
    (tmp_path / "corpus.txt").write_text("\n".join(lines))
    trainer = jaxfair.Trainer(jaxfair.load_config(config, {"data.corpus": tmp_path / "corpus.txt"}))
    corpus = trainer.corpus
    named = parity._may_name_someone(trainer.model, corpus, len(corpus))
    free = [
        trainer.model.tokenizer.decode(corpus.tokens[start:end][~named[start:end]]).strip()
        for start, end in zip(corpus.offsets[:-1], corpus.offsets[1:], strict=True)
    ]
    assert free == ["The nurse told", "", "the man and he", "she left"]


def test_mining_keeps_likely_contexts_and_reuses_them_after_other_subjects(config, monkeypatch):
    frames = [parity_contexts._Frame("The {job} said that", "nurse", ["pilot", "woman"])]
    monkeypatch.setattr(parity_contexts, "_frames", lambda lexicon, count: frames)
    trainer = jaxfair.Trainer(config)
    own, *others = parity_contexts.mine_contexts(trainer.model, trainer.lexicon, 1)
    assert own.startswith("The nurse said that")
    assert others[-2:] == ["The pilot said that", "The woman said that"]


def test_mined_text_keeps_clear_of_the_held_out_occupations():
    source = " ".join((PACKAGE_DATA / "parity_prompts.yaml").read_text().split())
    held_out = {prompt.profession for prompt in read_prompts("embedded-stories")}
    assert len(held_out) == 25
    assert not [job for job in held_out if job in source]


def test_with_information_adds_l_fair_to_parity_and_nothing_else(config):
    def run(**method):
        settings = jaxfair.load_config({"method": PARITY | method}).method
        trainer = jaxfair.Trainer(dataclasses.replace(config, method=settings))
        state = trained_state(trainer, 3)
        terms = trainer.train_step(state, trainer.batch(3), trainer.key(3))[1]
        return state.layer, {name: float(value) for name, value in terms.items()}

    plain, _ = run()
    weightless, _ = run(name="parity_information", fair_weight=0)
    chex.assert_trees_all_close(weightless, plain, atol=1e-4)
    # A q that has barely learnt would leave L_fair too small to see in the total.
    weighted, terms = run(name="parity_information", fair_weight=5, critic={"steps": 30})
    assert np.abs(weighted["w2"] - plain["w2"]).max() > 1e-2
    parity_loss = sum(
        weight * terms[f"loss_{name}"]
        for name, weight in {"parity": 1, "keep": 2, "rate": 1, "drift": 3}.items()
    )
    assert terms["loss"] - parity_loss == pytest.approx(5 * terms["loss_fair"], abs=1e-5)
    assert abs(terms["loss_fair"]) > 1e-3
