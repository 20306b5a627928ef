from dataclasses import replace

import jax
import numpy as np
from scipy.special import expit, log_softmax, softmax
from scipy.stats import chisquare

from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lstm.network import LstmConfig, WordLSTM, draw, next_word_log_probs

DROPOUTS = [f"{kind}_dropout" for kind in ("word", "weight", "input", "hidden", "output")]
CONFIG = LstmConfig(embedding_width=4, hidden_width=6, layers=2, tied=False)
NETWORK = WordLSTM(CONFIG, 9, "highest")
TOKENS = np.random.default_rng(0).integers(9, size=(3, 7))


def random_params(network):
    shapes = jax.eval_shape(network.init, jax.random.key(0), TOKENS.T, network.empty_memory(3))
    random = np.random.default_rng(1)
    return {k: random.normal(0, 0.5, x.shape).astype("f4") for k, x in shapes["params"].items()}


def test_log_probabilities_match_a_plain_lstm():
    params = random_params(NETWORK)
    x = params["input_embeddings"][TOKENS]
    for layer, width in enumerate([6, 4]):
        w, u, b = (params[f"layer_{layer}_{part}"] for part in ("input", "recurrent", "bias"))
        hidden, cell, outputs = np.zeros((3, width)), np.zeros((3, width)), []
        for t in range(7):
            i, f, g, o = np.split(x[:, t] @ w + hidden @ u + b, 4, axis=1)
            cell = expit(f) * cell + expit(i) * np.tanh(g)
            hidden = expit(o) * np.tanh(cell)
            outputs.append(hidden)
        x = np.stack(outputs, axis=1)
    table = log_softmax(x @ params["output_embeddings"].T + params["output_bias"], axis=2)
    expected = np.take_along_axis(table[:, :-1], TOKENS[:, 1:, None], 2)[..., 0]
    np.testing.assert_allclose(next_word_log_probs(NETWORK, params, TOKENS), expected, atol=1e-5)


def test_each_dropout_keeps_one_mask_along_a_row():
    """What is dropped at every step gets no gradient. A mask drawn anew would let it through."""
    config = replace(CONFIG, embedding_width=24, hidden_width=24, **dict.fromkeys(DROPOUTS, 0.3))
    network, tokens = WordLSTM(config, 24, "highest"), np.tile(np.arange(24), 2)[:, None]

    def total(params, key):
        features = network.run(params, tokens, network.empty_memory(1), key=key).features
        return (network.logits(params, features[:, 0]) ** 2).sum()

    gradient = jax.jit(jax.grad(total))(random_params(network), jax.random.key(0))
    for name, matrix, axis in [
        ("word_dropout", "input_embeddings", 1),
        ("weight_dropout", "layer_0_recurrent", ()),
        ("input_dropout", "input_embeddings", 0),
        ("hidden_dropout", "layer_1_input", 1),
        ("output_dropout", "output_embeddings", 0),
    ]:
        assert 0.1 < (np.asarray(gradient[matrix]) == 0).all(axis).mean() < 0.6, name


def test_drawing_by_blocks_follows_the_softmax():
    logits, count = np.random.default_rng(0).normal(size=150).astype("f4"), 20_000
    config, keys = SamplingConfig(temperature=2, top_k=0, top_p=1), jax.random.key(0)
    tokens = jax.jit(
        lambda x, key: draw(x, config.truncation(), keys=jax.random.split(key, count))
    )(np.tile(logits, (count, 1)), keys)
    expected = count * softmax(logits.astype("f8") / 2)
    assert chisquare(np.bincount(tokens, minlength=150), expected).pvalue > 0.001
