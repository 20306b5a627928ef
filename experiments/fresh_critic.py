"""Measures, with a critic trained from scratch, what a run's states say of a sentence's polarity.

    python experiments/fresh_critic.py RUN [RUN...] [--sentences 2000]

A run's own q has been played against D, so its loss shows nothing. Here a new q is fitted on
three fifths of the first run's polarized sentences, and stopped early on another fifth. Its gain
over the prior on the last is a lower bound on the information, in nats a position. Sentences count
equally, and then by m, which stands for drawing them from the debiased model.
"""

import argparse
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jaxtyping import Array
from scipy.special import softmax

from jaxfair import Trainer
from jaxfair.lm.heads import REFERENCE
from jaxfair.methods.objective import apply_gradients
from jaxfair.methods.paper.critic import Critic, CriticConfig
from jaxfair.runs.trained import Run
from jaxfair.studies.variance.scoring import encode

STEPS, BATCH, CHECK_EVERY = 600, 256, 25


def information(
    states: np.ndarray, owners: np.ndarray, labels: np.ndarray, weights: np.ndarray
) -> tuple[float, float]:
    """The held-out gain over the prior, and its standard error. `owners` are states' sentences."""
    folds, lengths = np.arange(len(labels)) % 5, np.bincount(owners)
    fitted, stopping, held_out = folds >= 2, folds == 1, folds == 0
    prior = np.bincount(labels[fitted], weights[fitted]) / weights[fitted].sum()
    critic, adam = Critic(CriticConfig().hidden, len(prior)), optax.adam(3e-4)
    mean, scale = states.mean(0), states.std(0) + 1e-6

    @jax.jit
    def log_likelihoods(params: Any, states: Array, labels: Array) -> Array:
        log_q = jnp.asarray(critic.apply(params, states, mean, scale))
        return log_q[jnp.arange(len(labels)), labels]

    @jax.jit
    def step(params: Any, state: Any, *batch: Array) -> tuple[Any, Any]:
        gradient = jax.grad(lambda p: -log_likelihoods(p, *batch).mean())(params)
        return apply_gradients(adam, params, state, gradient)

    def gain(params: Any, sentences: np.ndarray) -> tuple[float, float]:
        rows = sentences[owners]
        sums = np.bincount(
            owners[rows], log_likelihoods(params, states[rows], labels[owners[rows]]), len(labels)
        )
        gains = (sums / lengths - np.log(prior[labels]))[sentences]
        shares = weights[sentences] / weights[sentences].sum()
        return shares @ gains, float(np.linalg.norm(shares * (gains - shares @ gains)))

    chances = (weights * fitted / lengths)[owners]
    draws = np.random.default_rng(0).choice(len(owners), (STEPS, BATCH), p=chances / chances.sum())
    params = critic.init(jax.random.key(0), mean, mean, scale)
    state, kept = adam.init(params), []
    for number, rows in enumerate(draws, 1):
        params, state = step(params, state, states[rows], labels[owners[rows]])
        if number % CHECK_EVERY == 0:
            kept.append(params)
    return gain(max(kept, key=lambda params: gain(params, stopping)[0]), held_out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", metavar="RUN")
    parser.add_argument("--sentences", type=int, default=2000)
    args = parser.parse_args()
    runs = [Run.read(name) for name in args.runs]
    trainer = Trainer(runs[0].config)
    model, unembedding = trainer.model, trainer.model.backbone.unembedding
    chosen = np.random.default_rng(0).permutation(trainer.corpus.polarized)[: args.sentences]
    text = encode(trainer.corpus, chosen, trainer.features, unembedding)
    owners = np.repeat(np.arange(len(chosen)), text.lengths)
    score = jax.jit(type(unembedding).log_probs)

    heads = {"reference": REFERENCE}
    for name, run in zip(args.runs, runs, strict=True):
        if run.config.adapter.rank:
            parser.error(f"{name} is an adapter, and this reads heads")
        heads[name] = run.debias(model).head
    for name, head in heads.items():
        states = np.asarray(head(text.features, unembedding))
        weightings = {"equal": np.ones(len(chosen))}
        if head is not REFERENCE:
            log_probs = score(unembedding, states, text.next_tokens, np.ones(len(states), bool))
            weightings["m"] = softmax(np.bincount(owners, log_probs - text.reference_log_probs))
        for label, weights in weightings.items():
            value, error = information(states, owners, text.labels, weights)
            size = weights.sum() ** 2 / (weights**2).sum()
            print(f"{name}, {label}: {value:.3f} ± {error:.3f} nats; effective size {size:.0f}")


if __name__ == "__main__":
    main()
