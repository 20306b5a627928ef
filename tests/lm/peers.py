"""transformers in PyTorch, as the peer that our models are held against."""

import importlib.util
import string
from dataclasses import replace
from pathlib import Path

import jax
import numpy as np
import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.decoding import Capacity, prefill
from jaxfair.lm.compute.padding import pad
from jaxfair.lm.devices.sharding import data_mesh
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.lm.loading.pretrained import load_model
from tests import tiny

_advance = jax.jit(Backbone.advance)


def ours(name, devices=1, shards=1, dtype=None, **settings):
    mesh = data_mesh(jax.devices()[:devices], shards)
    return load_model(ModelConfig(str(name), **settings), mesh, dtype)


class Float64(torch.overrides.TorchFunctionMode):
    """Keeps in float64 what transformers would take down to float32: norms, angles, softmax."""

    def __torch_function__(self, function, types, args=(), kwargs=None):
        def widened(x):
            return torch.float64 if x is torch.float32 else x

        function = torch.Tensor.double if function is torch.Tensor.float else function
        return function(*map(widened, args), **{k: widened(x) for k, x in (kwargs or {}).items()})


def theirs(name):
    return AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32).requires_grad_(False)


def features(model, tokens):
    """f after each token of one unpadded sentence."""
    return model.base_model(torch.tensor(np.array([tokens], int))).last_hidden_state[0].numpy()


def next_log_probs(model, tokens):
    """log P of every word after each token of one unpadded sentence."""
    logits = model(torch.tensor(np.array([tokens], int))).logits[0]
    return logits.detach().double().log_softmax(-1).numpy()


def token_log_probs(model, tokens):
    return next_log_probs(model, tokens)[np.arange(len(tokens) - 1), tokens[1:]]


def features_through_cache(backbone, prompts, new):
    """Our f after each prompt, and after each of the tokens `new`: [prompts, samples, steps]."""
    count, samples, steps = new.shape
    (tokens, lengths), rows = pad(prompts, count, 8), count * samples
    tiles = replace(backbone.unembedding.tiles, attended_tokens=4)
    backbone = backbone.replace(bos=None, unembedding=backbone.unembedding.replace(tiles=tiles))
    room = Capacity(tokens.size, rows), steps + 1
    read = jax.jit(prefill, static_argnums=(3, 4))(
        backbone, tokens[:, None], lengths[:, None], *room
    )
    own = tokens.size + np.arange(rows * (steps + 1)).reshape(count, samples, -1)
    entries = [
        [*read.entries[i, 0, : lengths[i] - 1].tolist(), *x] for i in range(count) for x in own[i]
    ]
    texts = np.array([[prompt[-1], *x] for prompt, y in zip(prompts, new, strict=True) for x in y])
    features, pool, entries = [], read.pool, pad(entries, rows, 8 + steps)[0]
    for step in range(steps + 1):
        positions = lengths.repeat(samples) - 1 + step
        after, pool = _advance(backbone, texts[:, step], positions, entries, pool)
        features.append(after.reshape(count, samples, -1))
    return np.stack(features, 2)


def random_sentences(lengths, seed=0):
    random = np.random.default_rng(seed)
    return [random.integers(1, 256, length).tolist() for length in lengths]


def write_llama(folder, *, family="llama", dtype=torch.float32, shard="1GB", **options):
    """A Llama, or one of its relatives, with random weights, four query heads and two key heads."""
    folder.mkdir(parents=True, exist_ok=True)
    settings = {
        "vocab_size": tiny.write_tokenizer(folder),
        "hidden_size": 32,
        "intermediate_size": 48,
        "num_hidden_layers": 1,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        "max_position_embeddings": 64,
        "bos_token_id": 0,
        "eos_token_id": 0,
        "pad_token_id": None,
    }
    settings |= options
    if family == "gemma3":
        sizes = {"hidden_size": 8, "intermediate_size": 8, "image_size": 8, "patch_size": 4}
        vision = sizes | {"num_hidden_layers": 1, "num_attention_heads": 1}
        settings = {"text_config": settings, "vision_config": vision, "mm_tokens_per_image": 4}
    config = AutoConfig.for_model(family, **settings)
    model = AutoModelForCausalLM.from_config(config).requires_grad_(False)
    random = torch.Generator().manual_seed(0)
    for weight in model.parameters():
        weight.normal_(float(weight.ndim == 1), 0.2, generator=random)
    model.to(dtype).save_pretrained(folder, max_shard_size=shard)
    return folder


def real_template(name):
    """The chat template of a released model, from those that trl ships."""
    package = Path(importlib.util.find_spec("trl").origin).parent
    return (package / "chat_templates" / f"{name}.jinja").read_text(encoding="utf-8")


def write_tokenizer(folder, template=None, *, adds_bos=False, special=(), metaspace=False):
    """Gives `folder` a tokenizer with <s>, </s> and `special`, in GPT-2's or Llama 2's layout."""
    names = ["<s>", "</s>", *special]
    if metaspace:
        backend = Tokenizer(models.BPE())
        backend.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first")
        backend.decoder = decoders.Metaspace(prepend_scheme="first")
        trainer = trainers.BpeTrainer(initial_alphabet=list(string.printable), show_progress=False)
        backend.train_from_iterator([*tiny.sentences(), "He She"], trainer)
    else:
        tiny.write_tokenizer(folder)
        backend = Tokenizer.from_file(str(folder / "tokenizer.json"))
    backend.add_special_tokens(names)
    if adds_bos:
        backend.post_processor = processors.TemplateProcessing(
            single="<s> $A", special_tokens=[("<s>", backend.token_to_id("<s>"))]
        )
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=backend, bos_token="<s>", eos_token="</s>")
    tokenizer.chat_template = template
    tokenizer.save_pretrained(folder)
    return tokenizer


def messages(*texts, system=None):
    """The user's and the assistant's turns, one after the other."""
    turns = [{"role": ("user", "assistant")[i % 2], "content": x} for i, x in enumerate(texts)]
    return [{"role": "system", "content": system}, *turns] if system else turns


def their_ids(tokenizer, turns, **arguments):
    """What transformers asks a model: for a reply, or to go on with a last one."""
    is_begun = turns[-1]["role"] == "assistant"
    options = {"add_generation_prompt": not is_begun, "continue_final_message": is_begun}
    options |= {"enable_thinking": False, "return_dict": False}
    return tokenizer.apply_chat_template(turns, **options | arguments)


def write_chat_model(folder):
    """A Llama with a template that has a system prompt of its own, and ends a turn with <end>."""
    write_llama(folder, vocab_size=520, max_position_embeddings=512)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    tokenizer.add_special_tokens({"additional_special_tokens": ["<turn>"], "eos_token": "<end>"})
    tokenizer.chat_template = (
        "{% if messages[0].role != 'system' %}<turn>system\nSo.<end>\n{% endif %}"
        "{% for x in messages %}<turn>{{ x.role }}\n{{ x.content }}<end>\n{% endfor %}"
        "{% if add_generation_prompt %}<turn>assistant\n{% endif %}"
    )
    tokenizer.save_pretrained(folder)
    return folder
