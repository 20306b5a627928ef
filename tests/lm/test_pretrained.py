"""Checkpoints of every layout that we read, and refusal of the rest."""

import json
import shutil

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import torch
from huggingface_hub.errors import GatedRepoError
from safetensors.numpy import load_file, save_file

from jaxfair.errors import UserError
from jaxfair.lm.adapter import AdapterConfig, as_adapter, init_adapter
from jaxfair.lm.loading.weights import weight_files
from tests import tiny
from tests.lm import peers

SENTENCES = peers.random_sentences([40, 3])
# With 8 dimensions a head, this keeps one frequency, blends one and stretches two.
LLAMA3 = {
    "rope_type": "llama3",
    "rope_theta": 100.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}


def largest_error(model):
    peer = peers.theirs(model.base.folder)
    wanted = [peers.token_log_probs(peer, sentence) for sentence in SENTENCES]
    scores = model.log_probs(SENTENCES)
    return np.abs(np.concatenate(scores) - np.concatenate(wanted)).max()


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    root = tmp_path_factory.mktemp("models")
    return {
        "gpt2": tiny.write_gpt2(root / "gpt2", layers=1),
        "llama": peers.write_llama(root / "llama"),
    }


@pytest.mark.parametrize(
    "options",
    [
        pytest.param({"tie_word_embeddings": True}, id="tied"),
        pytest.param({"tie_word_embeddings": False}, id="untied"),
        pytest.param({"dtype": torch.bfloat16, "shard": "20KB"}, id="bf16 shards"),
        pytest.param({"num_key_value_heads": 1, "head_dim": 12}, id="one wide key head"),
        pytest.param({"rope_parameters": LLAMA3}, id="llama3 rope"),
    ],
)
def test_llama_is_that_of_transformers(tmp_path, options):
    model = peers.ours(peers.write_llama(tmp_path, **options))
    assert (len(weight_files(tmp_path)) > 1) == ("shard" in options)
    assert largest_error(model) < 5e-5


def test_bfloat16_narrows_the_backbone_and_the_logits_products(folders):
    exact, narrow = (peers.ours(folders["gpt2"], precision=p) for p in ("highest", "bfloat16"))
    dtypes = {str(leaf.dtype) for leaf in jax.tree.leaves(narrow.backbone.params)}
    assert dtypes == {"bfloat16", "float32"}
    assert narrow.backbone.unembedding.matrix.dtype == np.float32
    assert exact.backbone.unembedding.bits is None is not narrow.backbone.unembedding.bits
    assert narrow.key != exact.key
    # bfloat16 keeps 8 bits, and these logits reach about 5.
    assert largest_error(exact) < 5e-5 < largest_error(narrow) < 5 * 2**-6


@pytest.mark.parametrize(
    ("family", "options", "name"),
    [
        ("gpt2", {"model_type": "gptj"}, "gptj"),
        ("llama", {"model_type": "mixtral"}, "mixtral"),
        ("llama", {"model_type": "gemma2", "use_bidirectional_attention": True}, "bidirectional"),
        ("llama", {"model_type": "qwen3", "layer_types": ["chunked_attention"]}, "chunked"),
        ("gpt2", {"activation_function": "relu"}, "activation_function"),
        ("gpt2", {"scale_attn_weights": False}, "scale_attn_weights"),
        ("gpt2", {"scale_attn_by_inverse_layer_idx": True}, "scale_attn_by_inverse_layer_idx"),
        ("gpt2", {"add_cross_attention": True}, "add_cross_attention"),
        ("gpt2", {"is_causal": False}, "is_causal"),
        ("gpt2", {"quantization_config": {"quant_method": "gptq"}}, "quantization_config"),
        ("llama", {"hidden_act": "relu"}, "hidden_act"),
        ("llama", {"attention_bias": True}, r"lack the tensor .*q_proj\.bias"),
        ("llama", {"sliding_window": 8}, "sliding_window"),
        ("llama", {"rope_interleaved": True}, "rope_interleaved"),
        ("llama", {"is_causal": False}, "is_causal"),
        ("llama", {"rope_parameters": {"rope_type": "yarn", "factor": 2.0}}, "yarn"),
        ("llama", {"rope_scaling": {"type": "dynamic", "factor": 2.0}}, "dynamic"),
        ("llama", {"partial_rotary_factor": 0.5}, "partial_rotary_factor"),
        ("gpt2", {"n_layer": 2}, r"lack the tensor 'h\.1"),
        ("gpt2", {"n_inner": 64}, "config.json implies"),
        ("gpt2", {"tie_word_embeddings": False}, "lm_head.weight"),
    ],
)
def test_what_is_not_implemented_is_refused_by_name(folders, tmp_path, family, options, name):
    config = shutil.copytree(folders[family], tmp_path / "model") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | options))
    with pytest.raises(UserError, match=name):
        peers.ours(config.parent)


def test_pickled_or_cut_weights_are_refused(folders, tmp_path):
    weights = shutil.copytree(folders["gpt2"], tmp_path / "model") / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-100])
    with pytest.raises(UserError, match="cannot load model"):
        peers.ours(weights.parent)
    weights.rename(weights.with_name("pytorch_model.bin"))
    with pytest.raises(UserError, match="pickled"):
        peers.ours(weights.parent)


def with_tensor(folder, target, name, make):
    path = shutil.copytree(folder, target) / "model.safetensors"
    tensors = load_file(path)
    save_file(tensors | {name: make(tensors)}, path, {"format": "pt"})
    return target


def test_a_stored_output_matrix_counts_although_the_config_ties_it(folders, tmp_path):
    def other(tensors):
        return np.ascontiguousarray(tensors["wte.weight"][::-1])

    model = peers.ours(with_tensor(folders["gpt2"], tmp_path / "model", "lm_head.weight", other))
    assert largest_error(model) < 5e-5
    tied = peers.ours(folders["gpt2"]).log_probs(SENTENCES)[0]
    assert np.abs(model.log_probs(SENTENCES)[0] - tied).max() > 1


@pytest.mark.parametrize(
    ("family", "name"),
    [
        ("gpt2", "lm_head.bias"),
        ("gpt2", "h.1.ln_1.weight"),
        ("gpt2", "transformer.ln_f.bias"),
        ("llama", "model.layers.0.self_attn.q_proj.bias"),
        ("llama", "score.weight"),
    ],
)
def test_a_tensor_that_would_not_be_read_is_refused(folders, tmp_path, family, name):
    folder = with_tensor(folders[family], tmp_path / "model", name, lambda _: np.ones(32, "f4"))
    with pytest.raises(UserError, match=name.removeprefix("transformer.")):
        peers.ours(folder)


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_weight_that_is_not_finite_is_named(folders, tmp_path, value):
    name = "model.layers.0.mlp.up_proj.weight"

    def spoilt(tensors):
        return np.where(np.eye(*tensors[name].shape), value, tensors[name]).astype(jnp.bfloat16)

    folder = with_tensor(folders["llama"], tmp_path / "model", name, spoilt)
    with pytest.raises(UserError, match=f"'{name}' holds NaN or infinity"):
        peers.ours(folder).log_probs(SENTENCES)


@pytest.mark.parametrize("absent", ["README.txt", "chat_template.jinja"])
def test_offline_a_cached_model_loads_unless_it_lacks_a_file_that_matters(
    folders, tmp_path, monkeypatch, absent
):
    from huggingface_hub._tree_cache import TreeCacheEntry, write_tree_cache

    cached, commit = tmp_path / "models--some--model", "a" * 40
    snapshot = shutil.copytree(folders["gpt2"], cached / "snapshots" / commit)
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text(commit)
    names = [absent, *(path.name for path in snapshot.iterdir())]
    write_tree_cache(str(cached), commit, dict.fromkeys(names, TreeCacheEntry(1, commit)))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    if absent == "README.txt":
        assert peers.ours("some/model").base.folder == snapshot
    else:
        with pytest.raises(UserError, match=absent):
            peers.ours("some/model")


@pytest.mark.parametrize(
    ("file", "stored"),
    [
        ("generation_config.json", {}),
        ("generation_config.json", {"do_sample": True, "temperature": 0.6, "top_p": 0.9}),
        ("generation_config.json", {"do_sample": True, "top_k": 0, "min_p": 0.1, "top_p": None}),
        ("config.json", {"do_sample": True, "repetition_penalty": 1.1}),
    ],
)
def test_its_sampling_is_what_transformers_would_use(folders, tmp_path, file, stored):
    path = shutil.copytree(folders["gpt2"], tmp_path / "model") / file
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else {}) | stored))
    ours = peers.ours(path.parent).base.generation._asdict()
    theirs, _ = peers.theirs(path.parent)._prepare_generation_config(None)
    assert set(ours.pop("given")) == {name for name, x in stored.items() if x is not None}
    assert ours == {name: getattr(theirs, name) or 0 for name in ours}


def test_a_gated_model_comes_with_the_advice_to_log_in(monkeypatch):
    def refuse(*names, local_files_only=False, **options):
        if local_files_only:
            raise FileNotFoundError
        raise GatedRepoError.__new__(GatedRepoError)

    monkeypatch.setattr("huggingface_hub.snapshot_download", refuse)
    with pytest.raises(UserError, match=r"'some/model' is gated.*hf auth login"):
        peers.ours("some/model")


def test_an_adapters_gradient_in_bfloat16_is_near_the_exact_one(folders):
    tokens, lengths = jax.device_put((np.arange(12).reshape(2, 6), np.array([6, 4])))

    def gradient(precision):
        model = peers.ours(folders["gpt2"], precision=precision)
        key, config = jax.random.key(0), AdapterConfig(rank=2)
        params = init_adapter(config, model.base.linear_layers, np.float32, key=key)

        def loss(params):
            backbone = model.backbone.with_adapter(as_adapter(params, 1.0))
            return backbone.features(tokens, lengths)[..., 0].sum()

        return np.concatenate([x.ravel() for x in jax.jit(jax.grad(loss))(params).values()])

    exact, narrow = gradient("highest"), gradient("bfloat16")
    assert 1e-4 < np.linalg.norm(narrow - exact) / np.linalg.norm(exact) < 0.05
