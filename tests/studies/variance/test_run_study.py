"""A study of a real run: its scores against plain autodiff, and the command."""

import csv

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.flatten_util import ravel_pytree

from jaxfair import losses
from jaxfair.cli.main import main
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.layer import LayerConfig, apply_layer
from jaxfair.studies.variance.scoring import Encoded, score


@pytest.mark.parametrize("config", [LayerConfig(3), LayerConfig(3, "gelu", bias=True)])
def test_scores_match_autodiff_through_the_whole_model(config):
    rng = np.random.default_rng(0)

    def normal(*shape):
        return rng.normal(size=shape).astype(np.float32) / 2

    lengths, labels = np.array([3, 1, 4, 2]), np.array([0, 1, 1, 0])
    features, following, reference = normal(10, 5), rng.integers(7, size=10), normal(10)
    embeddings, critic_weights = normal(7, 5), normal(5, 2)
    layer = {"w1": normal(3, 5), "w2": normal(5, 3)}
    layer |= {"b1": normal(3), "b2": normal(5)} if config.bias else {}
    owns = np.repeat(np.eye(4), lengths, axis=1)

    def critic(hidden):
        return jax.nn.log_softmax(hidden @ critic_weights)

    def bound(for_states, for_weights):
        logits = apply_layer(config, for_weights, features) @ embeddings.T
        log_ratios = owns @ (jax.nn.log_softmax(logits)[jnp.arange(10), following] - reference)
        log_q = owns @ critic(apply_layer(config, for_states, features)) / lengths[:, None]
        return losses.club(log_q, labels, losses.importance_weights(log_ratios))

    value, gradients = jax.jit(jax.value_and_grad(bound, (0, 1)))(layer, layer)
    exact = np.array([ravel_pytree(gradient)[0] for gradient in gradients])
    sentences = Encoded(labels, lengths, features, following, reference)
    arguments = Unembedding(embeddings), config, layer, jax.tree_util.Partial(critic), None
    target = score(sentences, *arguments, coordinates=2**17, seed=0).target

    assert target.value == pytest.approx(float(value), rel=1e-4)
    ours, norms = np.array(target[1:]), np.linalg.norm(exact, axis=1)
    error = abs(ours @ ours.T - exact @ exact.T) / np.outer(norms, norms)
    assert error.max() < 3 * np.sqrt(8 / 2**17)


def read(path):
    with path.open() as file:
        return list(csv.DictReader(file))


QUICK = ["--batch_sizes", "8", "--replicates", "50", "--gradient_replicates", "50"]


def test_the_command_studies_a_run_and_a_sampled_corpus(tiny_run, tiny_config, tmp_path):
    corpus = tiny_config.data.corpus[0]
    flags = ["--run", str(tiny_run), "--sampled_corpus", corpus, "--checkpoints", "12"]
    flags += ["--estimators", "paper", "--coordinates", "64", *QUICK]
    assert main(["variance", "--out", str(tmp_path), *flags]) == 0

    # Both corpora are the same sentences, one through the run's features and one afresh.
    text, sampled = read(tmp_path / "targets.csv")
    assert (text["corpus"], sampled["corpus"], text["checkpoint"]) == ("text", "sampled", "12")
    assert float(text["distance"]) > 0
    assert float(text["value"]) == pytest.approx(float(sampled["value"]), rel=1e-3)
    assert float(text["corpus_cosine"]) == pytest.approx(1, abs=1e-4)
    assert len(read(tmp_path / "results.csv")) == 4


def test_the_command_studies_the_toy_language(tmp_path, capsys):
    config = tmp_path / "study.yaml"
    config.write_text(
        "estimators: [{name: paper}, {name: '<b>$_$', batches: model}]\n"
        "toy: {words: 3, max_length: 3, scales: [0, 1]}"
    )
    assert main(["variance", "--config", str(config), "--out", str(tmp_path), *QUICK]) == 0
    assert "<b>$_$" in capsys.readouterr().out

    rows = read(tmp_path / "results.csv")
    assert len({(r["estimator"], r["quantity"], r["checkpoint"]) for r in rows}) == len(rows) == 8
    for row in rows:
        bias, variance, mse = (float(row[name]) for name in ("bias", "variance", "mse"))
        assert mse == pytest.approx(bias**2 + variance, abs=variance / 49)
    page = (tmp_path / "report.html").read_text()
    assert page.count("data:image/png;base64,") == 2
    assert "&lt;b&gt;" in page and "<b>" not in page and "http" not in page.split("base64")[0]


@pytest.mark.parametrize(
    ("flags", "config", "message"),
    [
        (["--estimators", "papr"], "", "did you mean 'paper'"),
        (["--batch_sizes", "1"], "", "at least 2"),
        (["--toy.words", "50"], "", "too large to list"),
        (["--checkpoints", "6"], "", "add --run"),
        (["--run", "absent"], "", "is not a run"),
        ([], "estimators: [{wieghts: uniform}]", "did you mean 'weights'"),
        ([], "estimators: [{name: mine, weights: soft}]", "estimator 'mine': unknown weights"),
        ([], "estimators: [{weights: uniform}, {}]", "its own name"),
        ([], "estimators: paper", "list of mappings"),
    ],
)
def test_mistakes_are_one_line(flags, config, message, tmp_path, capsys):
    (tmp_path / "study.yaml").write_text(config)
    arguments = ["--config", str(tmp_path / "study.yaml"), "--out", str(tmp_path), *flags]
    assert main(["variance", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_missing_checkpoint_is_named(tiny_run, tmp_path, capsys):
    flags = ["--run", str(tiny_run), "--checkpoints", "7"]
    assert main(["variance", "--out", str(tmp_path), *flags]) == 2
    assert "no checkpoint at step 7; it has [6, 12]" in capsys.readouterr().err
