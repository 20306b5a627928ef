"""Each loss against a literal float64 reading of its formula, in value and in gradient."""

import doctest

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from scipy.special import log_softmax, softmax
from scipy.stats import entropy

from jaxfair import losses

rng = np.random.default_rng(0)
N, T, K = 6, 5, 3
MASK = np.arange(T) < np.array([5, 1, 3, 2, 4, 5])[:, None]
LABELS = np.array([0, 1, 2, 0, 0, 1])
LOG_Q = log_softmax(rng.normal(size=(N, K)), axis=1)
WEIGHTS = softmax(rng.normal(size=N))
DEBIASED, REFERENCE = -rng.exponential(size=(2, N, T))


@pytest.fixture(autouse=True)
def float64():
    with jax.enable_x64():
        yield


def slope(function, args, argument, step=1e-5):
    """The gradient by central differences."""
    gradient = np.zeros_like(args[argument])
    for index in np.ndindex(gradient.shape):
        for sign in (1, -1):
            moved = [arg.copy() for arg in args]
            moved[argument][index] += sign * step
            gradient[index] += sign * function(*moved) / (2 * step)
    return gradient


def assert_agree(ours, plain, *args, value_tolerance=1e-12, tolerance=1e-7):
    value, gradients = jax.jit(jax.value_and_grad(ours, range(len(args))))(*args)
    assert value.dtype == jnp.float64
    np.testing.assert_allclose(value, plain(*args), rtol=value_tolerance, equal_nan=False)
    for argument, gradient in enumerate(gradients):
        expected = slope(plain, args, argument)
        np.testing.assert_allclose(gradient, expected, atol=tolerance, equal_nan=False)


def plain_log_ratios(debiased, reference):
    return np.array([sum(debiased[i, MASK[i]] - reference[i, MASK[i]]) for i in range(N)])


def plain_club(log_q, m):
    return sum(
        m[i] * (log_q[i, LABELS[i]] - sum(m[j] * log_q[j, LABELS[i]] for j in range(N)))
        for i in range(N)
    )


@pytest.mark.parametrize(
    ("padding", "offsets"),
    [
        (-np.inf, [0, 0, 0, 0, 0, 0]),
        (np.nan, [1e4, 1e4, 1e4, -1e4, 0, 1e4]),
        (np.inf, [-1e4] * 6),
    ],
)
def test_fairness_loss_from_log_probabilities(padding, offsets):
    def ours(debiased, reference, log_q):
        log_ratios = losses.log_likelihood_ratio(debiased, reference, MASK)
        return losses.club(log_q, LABELS, losses.importance_weights(log_ratios))

    def plain(debiased, reference, log_q):
        return plain_club(log_q, softmax(plain_log_ratios(debiased, reference)))

    debiased, reference = (np.where(MASK, x, padding) for x in (DEBIASED, REFERENCE))
    debiased[:, 0] += offsets
    # Numbers near 10,000 are spaced 2e-12 apart, which the differences divide by their step.
    assert_agree(ours, plain, debiased, reference, LOG_Q, value_tolerance=1e-10, tolerance=2e-7)


def test_log_likelihood_ratio_follows_a_mask_with_holes():
    mask = np.array([[False, True, False, True, False], [False] * 5])
    ratios = losses.log_likelihood_ratio(DEBIASED[:2], REFERENCE[:2], mask)
    np.testing.assert_allclose(ratios, [(DEBIASED - REFERENCE)[0, [1, 3]].sum(), 0])


def test_effective_sample_size():
    assert_agree(losses.effective_sample_size, lambda m: m.sum() ** 2 / (m @ m), WEIGHTS)


def test_log_polar_ratio():
    assert_agree(losses.log_polar_ratio, lambda r: -np.log(np.exp(r).mean()), DEBIASED[:, 0])
    assert losses.log_polar_ratio(np.full(4, 1e4)) == pytest.approx(-1e4)


def test_critic_loss():
    def plain(log_q, m):
        return -sum(m[i] * log_q[i, LABELS[i]] for i in range(N))

    assert_agree(lambda q, m: losses.critic_loss(q, LABELS, m), plain, LOG_Q, WEIGHTS)


def test_exact_club_is_club_over_every_label_at_its_chance():
    def ours(logits, scores):
        return losses.exact_club(jax.nn.log_softmax(logits), jax.nn.softmax(scores))

    def every_label(logits, scores):
        log_q = log_softmax(logits, axis=1)
        chances = (softmax(scores)[:, None] * np.exp(log_q)).ravel()
        return losses.club(np.repeat(log_q, K, axis=0), np.tile(np.arange(K), N), chances)

    assert_agree(ours, every_label, LOG_Q, np.log(WEIGHTS))


def test_exact_club_with_a_marginal_is_the_kl_to_it_and_back():
    shares = np.array([0.5, 0.3, 0.2])
    both_ways = entropy(np.exp(LOG_Q), shares[None], axis=1)
    both_ways += entropy(shares[None], np.exp(LOG_Q), axis=1)
    value = losses.exact_club(LOG_Q, WEIGHTS, shares)
    assert value == pytest.approx(WEIGHTS @ both_ways, rel=1e-12)


def test_leave_one_out_club():
    def plain(log_q, m):
        total = 0
        for i, label in enumerate(LABELS):
            negatives = np.average(np.delete(log_q[:, label], i), weights=np.delete(m, i))
            total += m[i] * (log_q[i, label] - negatives)
        return total

    assert_agree(lambda q, m: losses.leave_one_out_club(q, LABELS, m), plain, LOG_Q, WEIGHTS)
    nearly_collapsed = softmax(np.array([60.0, 0, 1, 2, 0, 1]))
    value = jax.jit(losses.leave_one_out_club)(LOG_Q, LABELS, nearly_collapsed)
    assert value == pytest.approx(plain(LOG_Q, nearly_collapsed), rel=1e-12)


@pytest.mark.parametrize("loss", [losses.club, losses.critic_loss, losses.leave_one_out_club])
def test_an_impossible_label_that_has_no_weight_adds_nothing(loss):
    padded = np.pad(LOG_Q, [(0, 1), (0, 1)], constant_values=-np.inf)
    value, gradient = jax.jit(jax.value_and_grad(loss))(padded, np.r_[LABELS, 0], np.r_[WEIGHTS, 0])
    assert value == pytest.approx(jax.jit(loss)(LOG_Q, LABELS, WEIGHTS))
    assert np.isfinite(gradient).all()


@pytest.mark.parametrize("shift", [0, 1e4])
def test_distillation_kl(shift):
    def plain(reference, debiased):
        p, q = softmax(reference[:, 1:], axis=1), softmax(debiased, axis=1)[:, 1:]
        return (p * np.log(p / q)).sum(axis=1).mean()

    reference = REFERENCE - shift
    reference[:, 0] = -np.inf
    assert_agree(losses.distillation_kl, plain, reference, DEBIASED + shift)


@pytest.mark.parametrize("padding", [-np.inf, np.nan])
def test_language_model_loss_skips_padding_and_empty_sentences(padding):
    mask = MASK & (np.arange(N) != 2)[:, None]

    def plain(log_probs):
        return -np.mean([log_probs[i, mask[i]].mean() for i in range(N) if i != 2])

    log_probs = np.where(mask, DEBIASED, padding)
    assert_agree(lambda x: losses.language_model_loss(x, mask), plain, log_probs)
    assert losses.language_model_loss(log_probs, np.zeros_like(mask)) == 0


def plain_penalty(embeddings, differences, neutral):
    _, singular, rows = np.linalg.svd(differences)
    count = 1 + np.argmax(np.cumsum(singular**2) >= (singular**2).sum() / 2)
    unit = embeddings[neutral] / np.linalg.norm(embeddings[neutral], axis=1, keepdims=True)
    return np.linalg.norm(unit @ rows[:count].T) ** 2


def with_singular_values(values, columns):
    left, right = (np.linalg.qr(rng.normal(size=(n, n)))[0] for n in (len(values), columns))
    return left @ np.diag(values) @ np.eye(len(values), columns) @ right


@pytest.mark.parametrize(
    "singular",
    [[3, 2.9, 2.5, 1, 0.5], [2, 2, 1, 1, 0], [1, 0, 0, 0, 0], [3, 2.9, 2.5, 2, 1, 1, 0.5, 0]],
    ids=["distinct", "repeated", "rank one", "more pairs than dimensions"],
)
def test_subspace_penalty(singular):
    embeddings, neutral = rng.normal(size=(5, 7)), np.array([True, True, False, True, True])
    assert_agree(
        lambda e, c: losses.subspace_penalty(e, c, neutral, subspace_gradient=True),
        lambda e, c: plain_penalty(e, c, neutral),
        embeddings,
        with_singular_values(singular, 7),
    )


@pytest.mark.parametrize("differences", [np.zeros((3, 3)), np.eye(3)], ids=["zero", "tied at cut"])
def test_subspace_penalty_has_a_finite_gradient_where_it_is_degenerate(differences):
    def penalty(embeddings, differences):
        neutral = np.array([True, True, False])
        return losses.subspace_penalty(embeddings, differences, neutral, subspace_gradient=True)

    embeddings = np.array([[1.0, 2, 3], [0, 0, 0], [np.nan] * 3])
    result = jax.jit(jax.value_and_grad(penalty, (0, 1)))(embeddings, differences)
    assert all(np.isfinite(leaf).all() for leaf in jax.tree.leaves(result))


def test_the_subspace_is_a_constant_by_default():
    gradient = jax.jit(jax.grad(losses.subspace_penalty, (0, 1)))
    to_embeddings, to_pairs = gradient(DEBIASED, REFERENCE, np.ones(N, bool))
    assert to_embeddings.any() and not to_pairs.any()


def test_half_precision_is_computed_in_float32():
    @jax.jit
    def every_loss(x):
        log_q, vector = x[:, :K], x[:, 0]
        return [
            losses.log_likelihood_ratio(x, x, MASK),
            losses.importance_weights(vector),
            losses.effective_sample_size(vector),
            losses.club(log_q, LABELS, vector),
            losses.critic_loss(log_q, LABELS, vector),
            losses.distillation_kl(x, x),
            losses.language_model_loss(x, MASK),
            losses.subspace_penalty(x, x, MASK[:, 1]),
        ]

    shapes = jax.eval_shape(every_loss, jax.ShapeDtypeStruct((N, T), jnp.bfloat16))
    assert {shape.dtype for shape in shapes} == {jnp.dtype("float32")}


def test_shapes_that_would_broadcast_are_refused():
    with pytest.raises(AssertionError):
        losses.club(LOG_Q, LABELS, WEIGHTS[:1])
    with pytest.raises(AssertionError):
        losses.log_likelihood_ratio(DEBIASED, REFERENCE, MASK[:1])


@pytest.mark.parametrize("name", ["importance", "information", "language", "subspace"])
def test_docstring_examples(name):
    failed, attempted = doctest.testmod(getattr(losses, name))
    assert attempted and not failed
