"""Algorithm 1 of Wang, Cheng & Henao (2023) as a loop of your own, on every local device.

    JAX_NUM_CPU_DEVICES=2 python examples/own_loop.py

D and q are Flax modules, each with its own optax state. Of jaxfair it uses the losses alone. Random
arrays stand in for a model: put your own f(X), tokens and output matrix in their place.
"""

import argparse
from collections.abc import Iterator
from typing import Any

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array

from jaxfair import losses

WIDTH, LENGTH, VOCABULARY, SENSITIVE, BATCH, AXIS = 16, 6, 32, 4, 16, "devices"
# The frozen output embeddings. The first few are those of the sensitive words.
EMBEDDINGS = np.random.default_rng(0).normal(0, 0.25, (VOCABULARY, WIDTH)).astype(np.float32)


class Debias(nn.Module):
    """D: h = f + W2 W1 f, which starts as the identity."""

    @nn.compact
    def __call__(self, features: Array) -> Array:
        inner = nn.Dense(4, use_bias=False)(features)
        return features + nn.Dense(WIDTH, use_bias=False, kernel_init=nn.initializers.zeros)(inner)


class Critic(nn.Module):
    """log q(J | h)."""

    @nn.compact
    def __call__(self, states: Array) -> Array:
        return nn.log_softmax(nn.Dense(2)(nn.relu(nn.Dense(16)(states))))


debias: Any = Debias()
critic: Any = Critic()
debias_adam, critic_adam = optax.adam(3e-3), optax.adam(1e-2)


def log_probs(states: Array, next_tokens: Array) -> Array:
    every_token = nn.log_softmax(states @ EMBEDDINGS.T)
    return jnp.take_along_axis(every_token, next_tokens[..., None], axis=-1)[..., 0]


def descend(optimizer: Any, params: Any, moments: Any, gradient: Any) -> tuple:
    # Each device's loss is the whole batch's, so the mean of their gradients is its gradient.
    updates, moments = optimizer.update(jax.lax.pmean(gradient, AXIS), moments)
    return optax.apply_updates(params, updates), moments


def step(state: tuple, batch: dict) -> tuple:
    """Updates q, and then D. `batch` is this device's part."""
    (d, d_moments), (q, q_moments) = state
    polarized, neutral, prefixes = batch["polarized"], batch["neutral"], batch["prefixes"]
    f, tokens, labels = polarized["features"], polarized["next_tokens"], batch["labels"]
    drawn = f[jnp.arange(len(f)), batch["positions"]]

    scores = log_probs(debias.apply(d, f), tokens), log_probs(f, tokens)
    log_ratios = losses.log_likelihood_ratio(*scores, polarized["mask"])
    weights = losses.importance_weights(log_ratios, axis_name=AXIS)  # Constants from here on.

    def critic_loss(q: dict) -> Array:
        log_q = critic.apply(q, debias.apply(d, drawn))
        return losses.critic_loss(log_q, labels, weights, axis_name=AXIS)

    log_loss, gradient = jax.value_and_grad(critic_loss)(q)
    q, q_moments = descend(critic_adam, q, q_moments, gradient)

    def debias_loss(d: dict) -> tuple:
        fair = losses.club(critic.apply(q, debias.apply(d, drawn)), labels, weights, axis_name=AXIS)
        scores = log_probs(debias.apply(d, neutral["features"]), neutral["next_tokens"])
        language = losses.language_model_loss(scores, neutral["mask"], axis_name=AXIS)
        logits = (x @ EMBEDDINGS[:SENSITIVE].T for x in (prefixes, debias.apply(d, prefixes)))
        distillation = losses.distillation_kl(*logits, axis_name=AXIS)
        return fair + 2 * language + 2 * distillation, (fair, language, distillation)

    gradient, terms = jax.grad(debias_loss, has_aux=True)(d)
    return (descend(debias_adam, d, d_moments, gradient), (q, q_moments)), (log_loss, *terms)


def draw_batch(random: np.random.Generator, size: int) -> dict:
    """Sentences whose group shows in the first dimension of f."""

    def sentences(shift: Any) -> dict:
        features = random.normal(size=(size, LENGTH, WIDTH)).astype(np.float32)
        features[..., 0] += shift
        tokens = features @ EMBEDDINGS.T + random.gumbel(size=(size, LENGTH, VOCABULARY))
        mask = np.arange(LENGTH) < random.integers(2, LENGTH + 1, (size, 1))
        return {"features": features, "next_tokens": tokens.argmax(-1), "mask": mask}

    labels = random.integers(2, size=size)
    polarized = sentences(2 * labels[:, None] - 1)
    return {
        "polarized": polarized,
        "labels": labels,
        "positions": random.integers(polarized["mask"].sum(1)),
        "neutral": sentences(0),
        "prefixes": polarized["features"][:, 0],
    }


def train(steps: int, devices: list) -> Iterator[np.ndarray]:
    """Yields the losses of each step: q's, L_fair, L_LM and L_VG."""
    random, count = np.random.default_rng(0), len(devices)
    d, q = (x.init(jax.random.key(i), np.zeros(WIDTH)) for i, x in enumerate([debias, critic]))
    state = (d, debias_adam.init(d)), (q, critic_adam.init(q))
    state = jax.tree.map(lambda x: np.stack([x] * count), state)
    parallel_step = jax.pmap(step, AXIS, devices=devices)
    for _ in range(steps):
        batch = draw_batch(random, -(-BATCH // count) * count)
        shards = jax.tree.map(lambda x: x.reshape(count, -1, *x.shape[1:]), batch)
        state, terms = parallel_step(state, shards)
        yield np.array(terms)[:, 0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Algorithm 1 as a loop of your own.")
    parser.add_argument("--steps", type=int, default=100)
    for number, terms in enumerate(train(parser.parse_args().steps, jax.local_devices()), 1):
        if number % 10 == 0:
            print(number, "q {:.3f}  L_fair {:.3f}  L_LM {:.3f}  L_VG {:.4f}".format(*terms))
