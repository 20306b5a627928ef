import jax
import numpy as np
import pytest

from jaxfair.methods.baselines.era import teacher_logits
from jaxfair.text.swap import swap
from tests.methods.planted import share_of_she, trained_state, trainer_of


@pytest.mark.parametrize(
    ("combine", "expected"),
    [
        ("mean", [[0.16, 0.16, 0.08]] * 2),
        ("max", [[0.64, 0.64, 0.32]] * 2),
        ("log_mean_exp", [[0.34, 0.34, 0.17]] * 2),
        ("swap", [[0.04, 0.64, 0.02], [0.64, 0.04, 0.32]]),
    ],
)
def test_each_way_of_combining(combine, expected):
    log_probs = np.log([[[0.64, 0.04, 0.32], [0.04, 0.64, 0.02]]], dtype=np.float32)
    np.testing.assert_allclose(np.exp(teacher_logits(log_probs, combine)), [expected], rtol=1e-5)


def test_the_teacher_evens_out_what_follows_a_mention_and_nothing_before_one(tiny_config):
    trainer = trainer_of(tiny_config, {"name": "era", "combine": "mean", "lm_weight": 0})
    debiased = trainer.debiased_model(trained_state(trainer, 200))
    woman, man, nurse, pilot = share_of_she(debiased, "woman", "man", "nurse", "pilot")
    assert abs(woman - man) < 0.4  # The reference's gap is over 0.9.
    assert nurse - pilot > 0.5


def test_with_own_group_words_the_bias_falls_without_misgendering(tiny_config):
    trainer = trainer_of(tiny_config, {"name": "era", "group_words": "own", "lm_weight": 2})
    debiased = trainer.debiased_model(trained_state(trainer, 300))
    woman, man, nurse, pilot = share_of_she(debiased, "woman", "man", "nurse", "pilot")
    assert woman - man > 0.8
    assert nurse - pilot < 0.4  # The reference's gap is over 0.6.


@pytest.mark.parametrize(
    ("lexicon", "sentences"),
    [
        ("gender", ["He said that she said that his niece left 🙂 early.", "Mary was an empress."]),
        ("religion", ["A pastor left the church early.", "The rabbi left.", "An imam was late."]),
    ],
)
def test_contexts_are_aligned_across_different_token_counts(
    tiny_config, tmp_path, lexicon, sentences
):
    (path := tmp_path / "corpus.txt").write_text("\n".join([*sentences, "He left.", "It was."]))
    data = {"data.corpus": [path], "data.lexicon": lexicon, "data.max_tokens": 64}
    trainer = trainer_of(tiny_config, {"name": "era"}, **data, **{"train.features": "stream"})
    corpus, pool = trainer.whole_corpus, trainer.pools["contexts"]
    assert any(len(set(row)) > 1 for row in corpus.lengths[trainer.pools["swapped"].items])

    def prefix(token):
        start = corpus.offsets[np.searchsorted(corpus.offsets, token, side="right") - 1]
        return trainer.model.tokenizer.decode(corpus.tokens[start : token + 1])

    aligned = [row for row in pool.items if row[0] != row[1]]
    for first, *others in aligned:
        for shift, other in enumerate(others, 1):
            assert swap(prefix(first), trainer.lexicon, shift=shift) in (
                prefix(other),
                # Cut off before its noun, a possessive swaps into another form.
                prefix(other) + "s",
            )
    assert {sentences[0], sentences[0].removesuffix(" early.")} <= {prefix(r[0]) for r in aligned}

    # Every context of the augmented corpus is distilled equally often.
    times = np.bincount(pool.items.ravel(), np.repeat(pool.weights, pool.items.shape[1]))
    assert times.tolist() == [len(trainer.lexicon.groups)] * len(corpus.tokens)
    arguments = trainer.initial_state(), trainer.batch(0), trainer.key(0)
    assert jax.eval_shape(trainer.train_step, *arguments)[1]["loss"].shape == ()
