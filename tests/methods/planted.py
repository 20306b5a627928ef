"""Trains a method on the tiny biased model, and reads off the bias that was planted in it."""

import numpy as np

from jaxfair import load_config
from jaxfair.training.trainer import Trainer


def trainer_of(config, method, **overrides):
    settings = {"method": method, "train.learning_rate": 1e-2, "train.precision": "highest"}
    return Trainer(load_config(config, settings | overrides))


def trained_state(trainer, steps):
    state = trainer.initial_state()
    for step in range(steps):
        state, _ = trainer.train_step(state, trainer.batch(step), trainer.key(step))
    return state


def share_of_she(model, *subjects):
    """P(she) / (P(she) + P(he)) after "The SUBJECT said that"."""
    texts = [f"The {who} said that {pronoun}" for who in subjects for pronoun in ("she", "he")]
    log_probs = model.log_probs(texts)
    she, he = np.exp([row[-1] for row in log_probs]).reshape(-1, 2).T
    return she / (she + he)
