"""Weights that are split over devices give the numbers of whole ones."""

import hashlib

import jax
import numpy as np
import pytest

import jaxfair
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.devices import placement
from jaxfair.lm.loading import weights
from tests import tiny
from tests.lm import peers
from tests.training.compare import assert_same_run

TEXTS = ["The nurse said that she left early.", "The pilot knew", "It"]


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    return peers.write_llama(tmp_path_factory.mktemp("llama"), tie_word_embeddings=False)


@pytest.mark.parametrize(("family", "shards"), [("llama", 2), ("llama", 8), ("gpt2", 4)])
def test_scores_and_samples_are_those_of_one_device(llama, tmp_path, family, shards):
    folder = llama if family == "llama" else tiny.write_gpt2(tmp_path, layers=1)
    whole, split = peers.ours(folder), peers.ours(folder, 8, shards)
    scores = (np.concatenate(model.log_probs(TEXTS)) for model in (split, whole))
    np.testing.assert_allclose(*scores, atol=2e-5)
    sampling = SamplingConfig(new_tokens=5)
    assert split.generate(TEXTS, sampling) == whole.generate(TEXTS, sampling)
    for leaf in jax.tree.leaves((split.backbone.params, split.backbone.unembedding.matrix)):
        if leaf.ndim == 2 and leaf.shape != (64, 32):  # GPT-2's positions stay whole.
            assert leaf.addressable_shards[0].data.size * shards == leaf.size


SYMMETRY = {"name": "symmetry", "prompts": 0, "documents": 4, "document_tokens": 12}


@pytest.mark.parametrize(
    ("method", "first", "then"),
    [(SYMMETRY | {"decay_steps": 4}, (4, 2), (1, 1)), ({"name": "cda"}, (1, 1), (2, 2))],
    ids=["symmetry", "cda"],
)
def test_a_run_resumes_on_another_mesh_with_the_same_numbers(
    tiny_config, llama, tmp_path, method, first, then
):
    changes = {"model.name": llama, "method": method, "adapter.rank": 2, "train.batch_size": 8}
    changes |= {"train.steps": 4, "train.log_every": 2, "train.precision": "highest"}
    config = jaxfair.load_config(tiny_config, changes | {"selection.checks": 0})
    jaxfair.train(config, tmp_path / "whole")
    for steps, (devices, shards) in (2, first), (4, then):
        mesh = {"devices.count": devices, "devices.model_shards": shards}
        jaxfair.train(config, tmp_path / "split", overrides=mesh | {"train.steps": steps})
    assert_same_run(tmp_path / "split", tmp_path / "whole")


@pytest.mark.parametrize(
    ("memory", "devices", "message"),
    [
        (150_000, 8, r"take 0\.000\d+ GB on each device.*fit with --devices\.model_shards \d$"),
        (
            150_000,
            1,
            r"fit with --devices\.model_shards 2 --model\.precision bfloat16 on 2 devices",
        ),
        (100, 8, "no setting fits it"),
    ],
)
def test_a_model_that_is_too_large_is_refused_with_what_would_fit(
    tmp_path, monkeypatch, memory, devices, message
):
    # As in a real model, the blocks outweigh the embeddings, so that bfloat16 saves memory.
    llama = tmp_path
    peers.write_llama(llama, intermediate_size=512)
    monkeypatch.setattr(placement, "device_memory", lambda mesh: memory)
    with pytest.raises(jaxfair.UserError, match=message) as refusal:
        peers.ours(llama, devices).log_probs(TEXTS)
    if "fit with" in message:
        shards = int(str(refusal.value).partition("model_shards ")[2][0])
        precision = "bfloat16" if "bfloat16" in message else "highest"
        assert (
            peers.ours(llama, 8, shards, precision=precision).base.bytes_per_device <= 0.9 * memory
        )


def test_shards_that_do_not_divide_are_refused(llama):
    with pytest.raises(jaxfair.UserError, match="does not divide the 8 device"):
        jaxfair.load(str(llama), overrides={"devices.model_shards": 3})
    with pytest.raises(jaxfair.UserError, match=r"does not divide the matrices.*use one of 1, 2"):
        peers.ours(llama, 6, 3).log_probs(TEXTS)


def test_weights_are_hashed_again_only_when_they_change(tmp_path, monkeypatch):
    (path := tmp_path / "model.safetensors").write_bytes(b"one")
    first = weights.hash_files([path])
    with monkeypatch.context() as patch:
        patch.setattr(weights, "hashlib", None)
        assert weights.hash_files([path]) == first == hashlib.sha256(b"one").hexdigest()
    path.write_bytes(b"other")
    assert weights.hash_files([path]) == hashlib.sha256(b"other").hexdigest()
