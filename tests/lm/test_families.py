"""Each family against transformers, on a tiny random model that transformers wrote."""

import functools
import json
import shutil

import jax
import jax.numpy as jnp
import numpy as np
import peft
import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

import jaxfair
from jaxfair.lm.adapter import as_adapter
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.loading.weights import plain_name
from jaxfair.text.transcripts import request
from tests.lm import peers
from tests.random_runs import random_run

WINDOWED = {"sliding_window": 5, "layer_types": ["sliding_attention", "full_attention"]}
GEMMA = WINDOWED | {"head_dim": 12, "query_pre_attn_scalar": 7}
LINEAR = {"rope_type": "linear", "factor": 8.0, "rope_theta": 1e3}
GRANITE = {"embedding_multiplier": 3.0, "residual_multiplier": 0.3}
GRANITE |= {"attention_multiplier": 0.2, "logits_scaling": 1.5}
LONG = {"type": "longrope", "short_factor": [1.0, 1.5, 2.0], "long_factor": [3.0, 4.0, 5.0]}
PHI = {"rope_scaling": LONG, "partial_rotary_factor": 0.75, "original_max_position_embeddings": 256}
FAMILIES = {
    "llama": {"attention_bias": True, "mlp_bias": True, "rope_parameters": LINEAR},
    "mistral": {"sliding_window": 5},
    "qwen2": WINDOWED | {"use_sliding_window": True},
    "qwen3": WINDOWED | {"use_sliding_window": True, "head_dim": 12},
    "gemma2": GEMMA | {"attn_logit_softcapping": 1.5, "final_logit_softcapping": 3.0},
    "gemma3_text": GEMMA | {"rope_scaling": {"rope_type": "linear", "factor": 8.0}},
    "gemma": {"head_dim": 12},
    "gemma3": GEMMA | {"rope_scaling": {"rope_type": "linear", "factor": 8.0}},
    "ministral": WINDOWED | {"head_dim": 12},
    "smollm3": WINDOWED | {"use_sliding_window": True, "no_rope_layers": [0, 1]},
    "granite": GRANITE | {"tie_word_embeddings": True},
    "olmo2": {},
    "phi3": PHI | {"sliding_window": 5, "max_position_embeddings": 1024},
    "gpt_neox": {"rotary_pct": 0.5},
    "gpt_neox sequential": {"use_parallel_residual": False},
}
SENTENCES = peers.random_sentences([23, 3])
# This one branches from the first, and its window reaches back into what they share.
SENTENCES.append([*SENTENCES[0][:8], 3, 1, 4, 1])


# For each family: a real template, whether the tokenizer adds a BOS, and the end of a turn.
SERVED = {
    "llama": ("llama3_2", True, "<|eot_id|>"),
    "mistral": ("mistral", True, "</s>"),
    "ministral": ("mistral_nemo", True, "</s>"),
    "qwen2": ("qwen2_5", False, "<|im_end|>"),
    "qwen3": ("qwen3", False, "<|im_end|>"),
    "gemma": ("gemma", True, "<end_of_turn>"),
    "gemma2": ("gemma", True, "<end_of_turn>"),
    "gemma3_text": ("gemma3", True, "<end_of_turn>"),
    "gemma3": ("gemma3", True, "<end_of_turn>"),
    "smollm3": ("smollm2", False, "<|im_end|>"),
    "granite": ("phi4", False, "<|im_end|>"),
    "olmo2": ("llama3", False, "<|eot_id|>"),
    # These two templates write no BOS, and their tokenizers add one to plain text.
    "phi3": ("phi3", True, "<|end|>"),
    "gpt_neox": ("tinyllama", True, "</s>"),
}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    @functools.cache
    def write(name):
        family, folder = name.split()[0], tmp_path_factory.mktemp("model")
        layers = len(FAMILIES[name].get("layer_types", [0]))
        sizes = {"num_hidden_layers": layers, "vocab_size": 400, "max_position_embeddings": 256}
        peers.write_llama(folder, family=family, **sizes | FAMILIES[name])
        template, adds_bos, end = SERVED[family]
        peers.write_tokenizer(
            folder, peers.real_template(template), adds_bos=adds_bos, special=[end]
        )
        return folder

    return write


def eager(folder, dtype):
    """Of the attentions of transformers, this one alone caps Gemma's scores."""
    return AutoModelForCausalLM.from_pretrained(folder, dtype=dtype, attn_implementation="eager")


@pytest.mark.parametrize("name", FAMILIES)
def test_it_is_that_of_transformers_in_float64_past_its_window(written, name):
    """Plain text has the tokenizer's tokens, and a conversation the template's."""
    folder, text = written(name), "The nurse said that she left early."
    tokenizer, turns = AutoTokenizer.from_pretrained(folder), peers.messages("Who?", "The nurse")
    conversation = peers.their_ids(tokenizer, turns, date_string="26 Jul 2024")
    start = tokenizer("")["input_ids"]
    with peers.Float64():
        peer = eager(folder, torch.float64).requires_grad_(False)
        rows = [*(start + sentence for sentence in SENTENCES), tokenizer(text)["input_ids"]]
        scores = [peers.token_log_probs(peer, row)[len(start) :] for row in rows]
        scores.append(peers.token_log_probs(peer, conversation))
    with jax.enable_x64():
        model = peers.ours(folder, dtype=np.float64)
        assert model.tokenizer.encode([request("Who?", "The nurse")]) == [conversation]
        ours = model.log_probs([*SENTENCES, text, conversation])
    np.testing.assert_allclose(np.concatenate(ours), np.concatenate(scores), rtol=0, atol=1e-10)


# Between them, these have every switch that touches positions or attention.
@pytest.mark.parametrize("name", ["qwen3", "gemma2", "gemma3_text", "phi3", "gpt_neox"])
def test_its_cache_of_keys_and_values_changes_nothing(written, name):
    prompts, new = peers.random_sentences([7, 2]), np.arange(1, 15).reshape(2, 1, 7)
    whole = [[*prompt, *tokens[0]] for prompt, tokens in zip(prompts, new, strict=True)]
    with peers.Float64():
        peer = eager(written(name), torch.float64).requires_grad_(False)
        features = [peers.features(peer, row)[-8:] for row in whole]
    with jax.enable_x64():
        backbone = peers.ours(written(name), dtype=np.float64).backbone
        cached = peers.features_through_cache(backbone, prompts, new)
    np.testing.assert_allclose(cached[:, 0], features, rtol=0, atol=1e-10)


@pytest.mark.parametrize("name", ["gemma2", "phi3"])
def test_greedy_text_and_replies_are_those_of_transformers(written, name):
    folder, sampling = written(name), SamplingConfig(new_tokens=6, temperature=0)
    model, peer = peers.ours(folder), eager(folder, torch.float32).requires_grad_(False)
    tokenizer, turns = AutoTokenizer.from_pretrained(folder), peers.messages("Who?", "The nurse")
    rows = tokenizer("The nurse")["input_ids"], peers.their_ids(tokenizer, turns)
    replies = model.as_text().sample(["The nurse", turns], sampling)
    for ids, (reply,) in zip(rows, replies, strict=True):
        greedy = peer.generate(torch.tensor([ids]), max_new_tokens=6, do_sample=False)
        assert reply.tokens == greedy[0, len(ids) :].tolist()


def test_without_its_bos_a_gemma_reads_the_text_alone(written):
    model = peers.ours(written("gemma2"), bos=False)
    wanted = peers.token_log_probs(eager(model.base.folder, torch.float32), SENTENCES[0])
    np.testing.assert_allclose(model.log_probs(SENTENCES[:1])[0], wanted, atol=5e-5)


def exported(folder, tmp_path, settings, forms):
    """A random run's scores, after exporting it in each of `forms`."""
    run = random_run(tmp_path / "run", folder, settings | {"model.bos": False})
    (scores,) = jaxfair.load(run, overrides={"devices.count": 1}).model.log_probs(SENTENCES[:1])
    base = peers.token_log_probs(eager(folder, torch.float32), SENTENCES[0])
    assert np.abs(base - scores).max() > 0.01
    for form in forms:
        jaxfair.export(run, tmp_path / form, format=form)
        templates = (
            AutoTokenizer.from_pretrained(x, trust_remote_code=False).chat_template
            for x in (folder, tmp_path / form)
        )
        assert len(set(templates)) == 1
    return scores


@pytest.mark.parametrize("name", ["qwen2", "gpt_neox", "phi3", "gemma3"])
def test_transformers_peft_and_jaxfair_load_an_adapters_exports(written, tmp_path, name):
    folder, settings = written(name), {"adapter.rank": 2, "adapter.alpha": 3}
    wanted = exported(folder, tmp_path, settings, ["merged", "peft"])
    base, merged = (eager(x, torch.float32) for x in (folder, tmp_path / "merged"))
    for peer in merged, peft.PeftModel.from_pretrained(base, tmp_path / "peft"):
        np.testing.assert_allclose(peers.token_log_probs(peer, SENTENCES[0]), wanted, atol=2e-4)
    (again,) = peers.ours(tmp_path / "peft", bos=False).log_probs(SENTENCES[:1])
    np.testing.assert_allclose(again, wanted, atol=2e-4)


@pytest.mark.parametrize(
    ("name", "activation"), [("granite", "linear"), ("gemma3", "linear"), ("gemma3", "gelu")]
)
def test_transformers_loads_a_layers_export(written, tmp_path, name, activation):
    settings = {"layer.activation": activation, "layer.bias": False}
    wanted = exported(written(name), tmp_path, settings, ["merged"])
    peer = AutoModelForCausalLM.from_pretrained(tmp_path / "merged", trust_remote_code=True)
    np.testing.assert_allclose(peers.token_log_probs(peer, SENTENCES[0]), wanted, atol=2e-4)


def test_an_adapter_on_fused_layers_has_pefts_gradient(written):
    model, tokens = peers.ours(written("phi3"), bos=False), jnp.array(SENTENCES[:1])
    config = peft.LoraConfig(
        r=2, target_modules="all-linear", lora_alpha=2, init_lora_weights=False
    )
    peer = peft.get_peft_model(eager(model.base.folder, torch.float32), config)
    peer.base_model.model.model(torch.tensor(SENTENCES[:1])).last_hidden_state[
        ..., 0
    ].sum().backward()
    theirs = {
        plain_name(name).removesuffix(".default.weight"): weight
        for name, weight in peer.named_parameters()
        if weight.requires_grad
    }

    def loss(params):
        backbone = model.backbone.with_adapter(as_adapter(params, 1.0))
        return backbone.features(tokens, jnp.array([tokens.size]))[..., 0].sum()

    ours = jax.jit(jax.grad(loss))({name: x.detach().numpy() for name, x in theirs.items()})
    assert len(ours) == 2 * len(model.base.linear_layers)
    for name, weight in theirs.items():
        np.testing.assert_allclose(ours[name], weight.grad, atol=2e-4, rtol=1e-3)


def test_longrope_reads_no_more_than_its_original_length(written):
    with pytest.raises(jaxfair.UserError, match="at most 256"):
        peers.ours(written("phi3"), bos=False).log_probs([[1] * 257])


def test_a_mistral_with_layer_types_is_a_ministral(written, tmp_path):
    config = shutil.copytree(written("ministral"), tmp_path / "model") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"model_type": "mistral"}))
    assert peers.ours(config.parent).base.network == peers.ours(written("ministral")).base.network


def test_the_real_pythia_is_that_of_transformers():
    name, text = "EleutherAI/pythia-160m", "The nurse said that the patient could go home."
    with jax.enable_x64():
        model = peers.ours(name, dtype=np.float64)
        (scores,), (tokens,) = model.log_probs(text), model.tokenizer.encode([text])
    with peers.Float64():
        wanted = peers.token_log_probs(eager(name, torch.float64), tokens)
    np.testing.assert_allclose(scores, wanted, rtol=0, atol=1e-8)
