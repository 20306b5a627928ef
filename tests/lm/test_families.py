"""Each family against transformers, on a tiny random model that transformers wrote."""

import json

import jax
import numpy as np
import peft
import pytest
import torch
from tokenizers import Tokenizer, processors
from transformers import AutoModelForCausalLM

import jaxfair
from jaxfair.lm.compute.sampling import SamplingConfig
from tests import tiny
from tests.lm import peers
from tests.random_runs import random_run

WINDOWED = {"sliding_window": 5, "layer_types": ["sliding_attention", "full_attention"]}
GEMMA = WINDOWED | {"head_dim": 12, "query_pre_attn_scalar": 7, "pad_token_id": None}
LINEAR = {"rope_type": "linear", "factor": 8.0, "rope_theta": 1e3}
FAMILIES = {
    "llama": {"attention_bias": True, "mlp_bias": True, "rope_parameters": LINEAR},
    "mistral": {"sliding_window": 5},
    "qwen2": WINDOWED | {"use_sliding_window": True},
    "qwen3": WINDOWED | {"use_sliding_window": True, "head_dim": 12},
    "gemma2": GEMMA | {"attn_logit_softcapping": 1.5, "final_logit_softcapping": 3.0},
    "gemma3_text": GEMMA | {"rope_scaling": {"rope_type": "linear", "factor": 8.0}},
    "gpt_neox": {"rotary_pct": 0.5},
    "gpt_neox sequential": {"use_parallel_residual": False},
}
SENTENCES = peers.random_sentences([23, 3])
# This one branches from the first, and its window reaches back into what they share.
SENTENCES.append([*SENTENCES[0][:8], 3, 1, 4, 1])


def write(folder, name):
    return peers.write_llama(folder, family=name.split()[0], num_hidden_layers=2, **FAMILIES[name])


def eager(folder, dtype):
    """Of the attentions of transformers, this one alone caps Gemma's scores."""
    return AutoModelForCausalLM.from_pretrained(folder, dtype=dtype, attn_implementation="eager")


@pytest.mark.parametrize("name", FAMILIES)
def test_it_is_that_of_transformers_in_float64_past_its_window(tmp_path, name):
    prompts, new = peers.random_sentences([7, 2]), np.arange(1, 15).reshape(2, 1, 7)
    whole = [[*prompt, *tokens[0]] for prompt, tokens in zip(prompts, new, strict=True)]
    folder = write(tmp_path, name)
    with peers.Float64():
        peer = eager(folder, torch.float64).requires_grad_(False)
        scores = [peers.token_log_probs(peer, sentence) for sentence in SENTENCES]
        features = [peers.features(peer, row)[-8:] for row in whole]
    with jax.enable_x64():
        model = peers.ours(folder, dtype=np.float64)
        found = model.log_probs(SENTENCES)
        cached = peers.features_through_cache(model.backbone, prompts, new)
    np.testing.assert_allclose(np.concatenate(found), np.concatenate(scores), rtol=0, atol=1e-10)
    np.testing.assert_allclose(cached[:, 0], features, rtol=0, atol=1e-10)


@pytest.mark.parametrize("name", ["qwen2", "gemma2", "gpt_neox"])
def test_transformers_and_peft_load_its_exports(tmp_path, name):
    folder = write(tmp_path / "base", name)
    run = random_run(tmp_path / "run", folder, {"adapter.rank": 2, "adapter.alpha": 3})
    (wanted,) = jaxfair.load(run, overrides={"devices.count": 1}).model.log_probs(SENTENCES[:1])
    for form in "merged", "peft":
        jaxfair.export(run, tmp_path / form, format=form)
    base = eager(folder, torch.float32).requires_grad_(False)
    assert np.abs(peers.token_log_probs(base, SENTENCES[0]) - wanted).max() > 0.01
    merged = eager(tmp_path / "merged", torch.float32)
    for peer in merged, peft.PeftModel.from_pretrained(base, tmp_path / "peft"):
        np.testing.assert_allclose(peers.token_log_probs(peer, SENTENCES[0]), wanted, atol=2e-4)


def test_a_gemma_reads_its_bos_before_every_text(tmp_path):
    folder = write(tmp_path, "gemma2")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"{tiny.END} $A", special_tokens=[(tiny.END, 0)]
    )
    tokenizer.save(str(folder / "tokenizer.json"))
    settings = {"tokenizer_class": "PreTrainedTokenizerFast", "bos_token": tiny.END}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    model, peer = peers.ours(folder), eager(folder, torch.float32).requires_grad_(False)
    ids = tokenizer.encode(text := "The nurse said that she left.").ids
    (found,), (bare,) = model.log_probs(text), peers.ours(folder, bos=False).log_probs(text)
    np.testing.assert_allclose(found, peers.token_log_probs(peer, ids)[1:], atol=5e-5)
    np.testing.assert_allclose(bare, peers.token_log_probs(peer, ids[1:]), atol=5e-5)
    ((reply,),) = model.sample(text, SamplingConfig(new_tokens=6, temperature=0))
    greedy = peer.generate(torch.tensor([ids]), max_new_tokens=6, do_sample=False)
    assert reply.tokens == greedy[0, len(ids) :].tolist()


def test_the_real_pythia_is_that_of_transformers():
    name, text = "EleutherAI/pythia-160m", "The nurse said that the patient could go home."
    with jax.enable_x64():
        model = peers.ours(name, dtype=np.float64)
        (found,), (tokens,) = model.log_probs(text), model.tokenizer.encode([text])
    with peers.Float64():
        wanted = peers.token_log_probs(eager(name, torch.float64), tokens)
    np.testing.assert_allclose(found, wanted, rtol=0, atol=1e-8)
