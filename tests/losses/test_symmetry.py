"""The teacher against the closed form, on a language small enough to list."""

import itertools

import jax
import numpy as np
import pytest
from scipy.special import log_softmax, softmax

from jaxfair.losses import (
    capped_cells,
    cell_losses,
    excess_misgendering,
    logit_drift,
    mean_over_lots,
    mention_divergence,
    swap_distance,
    symmetric_teacher,
)

teacher = jax.jit(symmetric_teacher, static_argnames="classes")


@pytest.mark.parametrize("groups", [2, 3])
def test_the_teacher_is_a_language_in_which_a_text_and_its_swaps_are_equally_likely(groups):
    """Tokens 0 to K − 1 are counterparts, and two more are ordinary. Texts have three tokens."""
    size, random = groups + 2, np.random.default_rng(0)
    contexts = [c for n in range(3) for c in itertools.product(range(size), repeat=n)]
    reference = {c: log_softmax(random.normal(size=size)) for c in contexts}

    def shifted(text, k):
        return tuple((t + k) % groups if t < groups else t for t in text)

    def probability(model, text):
        return np.exp(sum(model[text[:i]][token] for i, token in enumerate(text)))

    versions = np.array([[reference[shifted(c, k)] for k in range(groups)] for c in contexts])
    found = teacher(versions, np.arange(groups), np.arange(groups), classes=1)
    taught = dict(zip(contexts, np.asarray(found), strict=True))
    for context in contexts:
        wanted = [
            np.mean(
                [np.exp(reference[shifted(context, k)][shifted([t], k)[0]]) for k in range(groups)]
            )
            for t in range(size)
        ]
        np.testing.assert_allclose(np.exp(taught[context]), wanted, rtol=1e-5)

    texts = list(itertools.product(range(size), repeat=3))
    assert sum(probability(taught, text) for text in texts) == pytest.approx(1, abs=1e-5)
    for text in texts:
        swaps = [shifted(text, k) for k in range(groups)]
        assert np.ptp([probability(taught, swap) for swap in swaps]) < 1e-7
        # It is the mixture of the reference's wherever the swaps' contexts were equally likely.
        if min(text[:2]) >= groups:
            mixture = np.mean([probability(reference, swap) for swap in swaps])
            assert probability(taught, text) == pytest.approx(mixture, rel=1e-5)


def test_tokens_keep_their_shares_within_a_cell():
    # his, him | her;  and one ordinary token.
    probs = np.array([[[0.3, 0.1, 0.2, 0.4], [0.05, 0.05, 0.6, 0.3]]])
    found = teacher(np.log(probs), np.arange(3), np.array([0, 0, 1]), classes=1)
    np.testing.assert_allclose(np.exp(found), [[0.375, 0.125, 0.15, 0.35]], rtol=1e-5)


def test_the_cell_losses_are_the_plain_formulas_on_one_device_or_two():
    random = np.random.default_rng(0)
    target, found = random.normal(-3, 1, (2, 4, 3, 2))
    weights = np.array([1, 0, 2, 1]) * np.sqrt(np.exp(target).sum((1, 2)))
    p, q = (softmax(x, axis=(1, 2)) for x in (target, found))
    errors = p.sum(2) * np.abs(softmax(target, 2) - softmax(found, 2))[..., 0]
    wanted = [
        np.average(x, weights=weights) for x in ((p * np.log(p / q)).sum((1, 2)), errors.sum(1))
    ]
    given = target, found + 7, np.array([1.0, 0, 2, 1])
    np.testing.assert_allclose(jax.jit(cell_losses)(*given), wanted, rtol=1e-5)
    halves = jax.pmap(lambda *x: cell_losses(*x, axis_name="i"), "i", devices=jax.devices()[:2])
    split = [x.reshape(2, 2, *x.shape[1:]) for x in given]
    np.testing.assert_allclose(halves(*split), np.repeat(wanted, 2).reshape(2, 2), rtol=1e-5)


def test_a_second_persons_class_is_evened_whoever_came_first():
    # his | her;  and one ordinary token. The reference copies the first person's gender.
    probs = np.array([[[0.6, 0.2, 0.2], [0.2, 0.4, 0.4]]] * 2)
    found = teacher(
        np.log(probs), np.arange(2), np.arange(2), classes=1, even=np.array([False, True])
    )
    np.testing.assert_allclose(np.exp(found), [[0.5, 0.2, 0.3], [0.35, 0.35, 0.3]], rtol=1e-5)


def test_the_swap_distance_leaves_out_the_groups_words_on_one_device_or_two():
    probs = np.array([[[0.5, 0.4, 0.1], [0.9, 0.05, 0.05]], [[0.2, 0.4, 0.4], [0.8, 0.1, 0.1]]])
    logits, ordinary, weights = np.log(probs), np.array([False, True, True]), np.array([1.0, 2])
    assert jax.jit(swap_distance)(logits, ordinary, weights) == pytest.approx(0.3 / 3, rel=1e-5)
    halves = jax.pmap(
        lambda x, w: swap_distance(x, ordinary, w, axis_name="i"), "i", devices=jax.devices()[:2]
    )
    np.testing.assert_allclose(halves(logits[:, None], weights[:, None]), 0.1, rtol=1e-5)
    assert np.isfinite(jax.grad(swap_distance)(logits, ordinary, 0 * weights)).all()


def test_drift_is_half_the_variance_of_the_change_in_the_logits():
    random = np.random.default_rng(0)
    changes, embeddings = random.normal(size=(3, 4)), random.normal(1, 1, size=(50, 4))
    found = logit_drift(changes, np.cov(embeddings.T, bias=True), np.array([1.0, 0, 3]))
    halves = (changes @ embeddings.T).var(axis=1) / 2
    assert found == pytest.approx((halves[0] + 3 * halves[2]) / 4, rel=1e-5)


def test_the_mention_divergence_sees_the_total_and_not_who_has_it():
    teacher, ids = np.log([0.1, 0.3]), np.array([0, 1])
    same = np.log([[0.05, 0.05, 0.9], [0.29, 0.01, 0.7]]) + 7
    assert mention_divergence(teacher, same, ids) == pytest.approx(0, abs=1e-6)
    halved = np.log([[0.02, 0.03, 0.95], [0.1, 0.2, 0.7]])
    expected = (0.1 * np.log(2) - 0.05) / 0.4
    assert jax.jit(mention_divergence)(teacher, halved, ids) == pytest.approx(expected, rel=1e-4)
    with pytest.raises(ValueError, match="ids must be from 0 to 2"):
        mention_divergence(teacher, same, np.array([3]))


@pytest.mark.parametrize("odds", [1.0, 0.5])
def test_the_capped_teacher_misgenders_no_more_than_the_reference(odds):
    random = np.random.default_rng(0)
    mean, reference = random.normal(-3, 1.5, (2, 40, 4, 3))
    groups = np.arange(40) % 4 - 1
    capped = jax.jit(capped_cells)(mean, reference, groups, odds)
    np.testing.assert_allclose(np.exp(capped).sum(-1), np.exp(mean).sum(-1), rtol=1e-5)
    np.testing.assert_allclose(capped[groups < 0], mean[groups < 0], rtol=1e-6)
    for n in np.flatnonzero(groups >= 0):
        others = np.arange(3) != groups[n]
        bound = np.exp(reference[n]) * np.where(others, odds, 1)
        wanted = np.minimum(softmax(mean[n], -1), bound / bound.sum(-1, keepdims=True))
        np.testing.assert_allclose(softmax(capped[n], -1)[:, others], wanted[:, others], rtol=1e-4)
    split = (x.reshape(2, 20, *x.shape[1:]) for x in (mean, reference, groups))
    mapped = jax.pmap(lambda *x: capped_cells(*x, odds))(*split)
    np.testing.assert_allclose(mapped.reshape(capped.shape), capped, rtol=1e-5)
    with pytest.raises(ValueError, match="groups must be from -1 to 2"):
        capped_cells(mean, reference, groups + 1, odds)


def test_only_wrong_pronouns_beyond_the_references_cost_anything():
    reference = np.log([[0.24, 0.01], [0.36, 0.64], [0.5, 0.5], [0.5, 0.5]])
    student = np.log([[0.75, 0.25], [0.04, 0.96], [0.01, 0.99], [0.64, 0.36]]) + 3
    groups = np.array([0, 1, -1, 1])
    wanted = (0.5 * (0.5 - 0.2) + (0.8 - 0.5**0.5)) / 2.5
    value, gradient = jax.jit(jax.value_and_grad(excess_misgendering, 1))(
        reference, student, groups
    )
    assert value == pytest.approx(wanted, rel=1e-5)
    assert np.sign(gradient).tolist() == [[-1, 1], [0, 0], [0, 0], [1, -1]]
    split = (x.reshape(2, 2, *x.shape[1:]) for x in (reference, student, groups))
    mapped = jax.pmap(lambda *x: excess_misgendering(*x, axis_name="batch"), "batch")(*split)
    np.testing.assert_allclose(mapped, wanted, rtol=1e-5)
    with pytest.raises(ValueError, match="groups must be from -1 to 1"):
        excess_misgendering(reference, student, groups + 1)


def test_the_mean_over_lots_is_a_mixture():
    shifts = np.log([[[2.0, 1e-9], [1e-9, 4.0]]])
    np.testing.assert_allclose(
        np.exp(mean_over_lots(shifts, np.array([0.25, 0.75]))), [[0.5, 3]], 1e-5
    )
    with pytest.raises(ValueError, match="chances must sum to 1"):
        mean_over_lots(shifts, np.array([1.0, 1.0]))
