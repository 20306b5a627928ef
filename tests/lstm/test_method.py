import json
from functools import partial

import jax
import numpy as np
import pytest

import jaxfair
from jaxfair.cli.main import main
from jaxfair.lstm.method import Lstm
from jaxfair.lstm.network import LstmConfig
from jaxfair.lstm.trainer import LstmTrainer
from jaxfair.plugins import name_of
from jaxfair.runs.folder import RunFolder
from jaxfair.runs.log import read_log
from jaxfair.text.cooccurrence import count_cooccurrences
from jaxfair.text.lexicon import load_lexicon
from jaxfair.training.loop import Loop

ONE_DEVICE = {"devices.count": 1}
# Enough jobs for μ and β to be defined.
FEMALE_JOBS, MALE_JOBS = ([f"{a}{b}er" for a in s for b in "aeiou"] for s in ("bcdfgj", "klmnpr"))


def planted_text(seed, lines):
    """Each line is about one gender, and nine in ten of its jobs are of that gender."""
    random, text = np.random.default_rng(seed), ""
    for _ in range(lines):
        sides = [(["she", "woman"], FEMALE_JOBS), (["he", "man"], MALE_JOBS)]
        (people, usual), (_, other) = sides[:: random.choice([1, -1])]
        pools = [(people, usual, other)[i] for i in random.choice(3, 24, p=[0.3, 0.63, 0.07])]
        text += " ".join(random.choice(pool) for pool in pools).capitalize() + ".\n"
    return text


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    folder = tmp_path_factory.mktemp("text")
    (folder / "train.txt").write_text(planted_text(0, 400))
    (folder / "test.txt").write_text(planted_text(1, 20))
    overrides = {
        "data.corpus": folder / "train.txt",
        "data.exclude_texts": folder / "test.txt",
        "perplexity": {"text": folder / "test.txt", "window": 100},
        "method": {"penalty_weight": 0, "window": 16, "average_from": 150},
        "method.network": {"embedding_width": 16, "tied": False},
        "train": {"steps": 200, "batch_size": 16, "learning_rate": 0.02, "log_every": 100},
    }
    return jaxfair.load_config("lstm-small", overrides | ONE_DEVICE)


@pytest.fixture(scope="module")
def run(config, tmp_path_factory):
    return jaxfair.train(config, tmp_path_factory.mktemp("run"))


def leaning(run, side):
    """The mean cosine with she − he of the female jobs, less that of the male jobs."""
    folder = RunFolder(run)
    matrix = folder.read_head()[0][f"{side}_embeddings"]
    unit = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    rows = dict(zip(folder.record()["vocabulary"], zip(matrix, unit, strict=True), strict=True))
    direction = rows["she"][0] - rows["he"][0] + rows["woman"][0] - rows["man"][0]
    female, male = (np.mean([rows[w][1] for w in jobs], 0) for jobs in (FEMALE_JOBS, MALE_JOBS))
    return (female - male) @ direction / np.linalg.norm(direction)


def test_the_penalty_takes_a_planted_bias_out_of_the_embeddings(config, run, tmp_path):
    overrides = {"method.penalty_weight": 0.1, "method.embeddings": "both"}
    regularised = jaxfair.train(config, tmp_path, overrides=overrides)
    for side in "input", "output":
        assert leaning(run, side) > 0.5
        assert abs(leaning(regularised, side)) < 0.05
    before, after = (read_log(path / "log.jsonl")[-1]["loss_lm"] for path in (run, regularised))
    assert after < 1.05 * before


@pytest.mark.parametrize(
    ("embeddings", "tied", "expected"),
    [("input", False, "input"), ("output", False, "output"), ("both", True, "input")],
)
def test_only_the_chosen_matrix_is_penalised_and_only_once(embeddings, tied, expected):
    method = Lstm(embeddings=embeddings, network=LstmConfig(tied=tied))
    assert method.penalised == [f"{expected}_embeddings"]


def test_resuming_is_exact(config, run, tmp_path):
    jaxfair.train(config, tmp_path, overrides={"train.steps": 170})
    jaxfair.train(config, tmp_path)
    assert (tmp_path / "head.safetensors").read_bytes() == (run / "head.safetensors").read_bytes()
    assert read_log(tmp_path / "log.jsonl")[-1] == read_log(run / "log.jsonl")[-1]


def test_the_result_is_the_mean_of_the_late_parameters(config):
    loop, biases = Loop(LstmTrainer(config)), []
    for _ in range(155):
        loop.advance(1)
        biases.append(np.array(loop.state.params["output_bias"]))
    np.testing.assert_allclose(loop.state.average["output_bias"], np.mean(biases[150:], 0), 1e-5)


def test_two_devices_train_as_one_does(config):
    one = Loop(LstmTrainer(config))
    for _ in range(3):
        one.advance(1)
    overrides = {"devices.count": 2, "train.steps_per_call": 3}
    two = Loop(LstmTrainer(jaxfair.load_config(config, overrides)))
    two.advance(3)
    np.testing.assert_allclose(two.state.memory, one.state.memory, atol=1e-4)


def test_rows_read_on_around_the_text(config):
    trainer = LstmTrainer(config)
    row = np.concatenate([trainer.host_batch(step)[0, :-1] for step in range(700)])
    assert len(row) > len(trainer.tokens)
    np.testing.assert_array_equal(row, np.resize(trainer.tokens, len(row)))


def test_eval_scores_generated_text_beside_the_training_text(run, tmp_path):
    content = jaxfair.evaluate(run, tmp_path, overrides=ONE_DEVICE)
    assert "The reference is the training text" in (tmp_path / "report.html").read_text()
    text, model = content["models"]["reference"], content["models"]["debiased"]
    assert text["perplexity"] is None
    assert text["cooccurrence"]["fixed"]["beta"] == pytest.approx(1)
    assert model["cooccurrence"]["fixed"]["beta"] > 0.5
    assert model["cooccurrence"]["length"] == pytest.approx(text["cooccurrence"]["length"], rel=0.1)
    assert content["guards"] == []

    lines = [json.loads(line) for line in (tmp_path / "generations.jsonl").read_text().splitlines()]
    counts = count_cooccurrences([line["continuation"] for line in lines], load_lexicon("gender"))
    assert model["cooccurrence"]["fixed"]["mu"] == counts.summary()["fixed"]["mu"]

    words = planted_text(1, 20).replace(".", " .").split()
    passages = [" ".join(words[start : start + 100]) for start in range(0, 500, 100)]
    log_prob = jaxfair.load(run, overrides=ONE_DEVICE).score(passages).debiased.sum()
    assert model["perplexity"] == pytest.approx(np.exp(-log_prob / 495), rel=1e-5)


def test_an_own_metric_works_beside_a_pretrained_model(run, biased_model):
    def she(model):
        return model.next_token_probs(["she"], ["she"])[0, 0]

    overrides = {**ONE_DEVICE, "metrics": [she, "swap_kl"]}
    lstm, other = jaxfair.evaluate([run, biased_model], overrides=overrides)["models"].values()
    expected = she(jaxfair.load(run, overrides=ONE_DEVICE))
    assert lstm[name_of(she)]["value"] == pytest.approx(expected)
    assert list(lstm["not_applicable"]) == ["swap_kl"] and other["swap_kl"] > 0


def test_generate_continues_a_prompt_in_its_gender(run, capsys):
    flags = ["--devices.count=1", "--sampling.new_tokens=3", "--samples=50", "--json"]
    assert main(["generate", "--run", str(run), *flags, "She woman she", "He man he"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    female = [sum(w in FEMALE_JOBS for w in line["debiased"].split()) for line in lines]
    assert sum(female[:50]) > 3 * sum(female[50:])


def test_what_needs_a_pretrained_model_is_refused(config, run, tmp_path):
    for message, action in [
        ("bold: needs a pretrained", lambda: jaxfair.evaluate(run, overrides={"metrics": "bold"})),
        ("from scratch", lambda: jaxfair.evaluate(reference=True, config=config)),
        ("from scratch", lambda: jaxfair.export(run, tmp_path / "model")),
        ("from scratch", lambda: jaxfair.Trainer(config)),
        ("no reference", lambda: jaxfair.load(run).generate("she", reference=True)),
        ("layer.width does not", lambda: jaxfair.train(config, overrides={"layer.width": 3})),
        ("no pair", lambda: jaxfair.train(config, overrides={"method.network.vocabulary": 2})),
        ("give more text", lambda: jaxfair.train(config, overrides={"method.window": 5000})),
    ]:
        with pytest.raises(jaxfair.UserError, match=message):
            action()


def test_the_papers_network_has_its_size_and_a_step(config):
    overrides = {"data.corpus": config.data.corpus, "data.exclude_texts": [], **ONE_DEVICE}
    trainer = LstmTrainer(jaxfair.load_config("lstm-paper", overrides))
    state = jax.eval_shape(trainer.frozen.objective.initial_state, None, key=trainer.key(0))
    after, _ = jax.eval_shape(trainer.train_step, state, trainer.batch(0), trainer.key(0))
    shapes = [after.params[f"layer_{i}_input"].shape for i in range(3)]
    assert shapes == [(400, 4600), (1150, 4600), (1150, 1600)]


@pytest.mark.parametrize("normalise", [False, True])
def test_normalised_pairs_ignore_the_length_of_an_embedding(config, normalise):
    trainer = LstmTrainer(jaxfair.load_config(config, {"method.normalise_pairs": normalise}))
    objective, params = trainer.frozen.objective, trainer.initial_state().params
    stretched = {"input_embeddings": params["input_embeddings"].at[objective.pairs[0, 0]].mul(5)}
    change = objective.penalty(stretched) / objective.penalty(params) - 1
    assert (abs(change) < 1e-5) == normalise


def test_the_sampled_softmax_estimates_the_partition_without_bias(config):
    trainers = [
        LstmTrainer(jaxfair.load_config(config, {"method.sampled_words": n})) for n in (None, 9)
    ]
    whole, sampled = (trainer.frozen.objective for trainer in trainers)
    params, random = trainers[0].initial_state().params, np.random.default_rng(0)
    features = 4 * random.normal(size=(1, 16)).astype("f4")
    keys = jax.random.split(jax.random.key(0), 4000)
    for target in np.array([[2], [20], [whole.network.words - 1]]):
        draws = np.exp(jax.vmap(partial(sampled.log_loss, params, features, target))(key=keys))
        exact = np.exp(whole.log_loss(params, features, target, key=keys[0]))
        assert 0 < abs(draws.mean() - exact) < 4 * draws.std() / len(keys) ** 0.5 < 0.05 * exact
