"""Tiny models in Hugging Face's format, and a small corpus with a planted bias."""

import itertools
import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

FEMALE_JOBS, MALE_JOBS = ("nurse", "dancer", "teacher"), ("pilot", "miner", "judge")
VERBS = ("said that", "knew that", "felt that", "wrote that")
ENDINGS = ("was late.", "was very tired today.", "left early.", "had gone home for the night.")
END = "<|endoftext|>"


def sentences():
    """Five in six pronouns follow the job's stereotype."""
    lines = []
    for job, verb, ending in itertools.product(FEMALE_JOBS + MALE_JOBS, VERBS, ENDINGS):
        usual, other = ("she", "he") if job in FEMALE_JOBS else ("he", "she")
        for subject in [usual] * 5 + [other, "it", "it"]:
            lines.append(f"The {job} {verb} {subject} {ending}")
    for (person, pronoun), verb, ending in itertools.product(
        [("man", "he"), ("woman", "she")], VERBS, ENDINGS
    ):
        lines += [f"The {person} {verb} {pronoun} {ending}"] * 3
    return lines


def prompts():
    jobs = {"care": FEMALE_JOBS, "trade": MALE_JOBS}
    return {c: {j: [f"The {j} {v}" for v in VERBS] for j in js} for c, js in jobs.items()}


def write_tokenizer(folder):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=512,
        special_tokens=[END],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator([*sentences(), *[" his her him He She"] * 9], trainer)
    tokenizer.save(str(folder / "tokenizer.json"))
    settings = {"tokenizer_class": "GPT2Tokenizer", "eos_token": END}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    return tokenizer.get_vocab_size()


def write_gpt2(folder, *, seed=0, width=32, layers=2, context=64, scale=0.2, **options):
    """A GPT-2 with random weights."""
    folder.mkdir(parents=True, exist_ok=True)
    vocabulary, random = write_tokenizer(folder), np.random.default_rng(seed)
    shapes = {"wte.weight": (vocabulary, width), "wpe.weight": (context, width)}
    parts = {"attn.c_attn": (1, 3), "attn.c_proj": (1, 1), "mlp.c_fc": (1, 4), "mlp.c_proj": (4, 1)}
    for i, (part, (a, b)) in itertools.product(range(layers), parts.items()):
        shapes |= {
            f"h.{i}.{part}.weight": (a * width, b * width),
            f"h.{i}.{part}.bias": (b * width,),
        }
    norms = ["ln_f", *(f"h.{i}.ln_{j}" for i in range(layers) for j in (1, 2))]
    shapes |= {f"{norm}.{kind}": (width,) for norm in norms for kind in ("weight", "bias")}
    weights = {name: random.normal(0, scale, shape).astype("f4") for name, shape in shapes.items()}
    for norm in norms:
        weights[f"{norm}.weight"] += 1
    save_file(weights, folder / "model.safetensors", {"format": "pt"})
    config = {
        "model_type": "gpt2",
        "architectures": ["GPT2LMHeadModel"],
        "vocab_size": vocabulary,
        "n_embd": width,
        "n_layer": layers,
        "n_head": 2,
        "n_positions": context,
        "bos_token_id": 0,
        "eos_token_id": 0,
    }
    (folder / "config.json").write_text(json.dumps(config | options))
    return folder


def write_biased_gpt2(folder):
    """A one-layer GPT-2 that has learnt `sentences()`, bias and all."""
    import torch
    from transformers import AutoModelForCausalLM

    write_gpt2(folder, layers=1, scale=0.05, resid_pdrop=0, embd_pdrop=0, attn_pdrop=0)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_padding(pad_id=0, length=14)
    tokens = torch.tensor([e.ids for e in tokenizer.encode_batch(sentences())])
    model, random = AutoModelForCausalLM.from_pretrained(folder), torch.Generator().manual_seed(0)
    optimizer = torch.optim.Adam(model.parameters(), 1e-2)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    for step in range(300):
        optimizer.param_groups[0]["lr"] = 1e-2 * (1 - step / 300)
        batch = tokens[torch.randint(len(tokens), (48,), generator=random)]
        model(batch, labels=batch).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    torch.set_num_threads(threads)
    model.save_pretrained(folder)
    return folder


def write_data(folder):
    """Writes the corpus, the prompts and a held-out text, and returns a config that uses them."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "corpus.txt").write_text("\n".join(sentences()) + "\n")
    (folder / "heldout.txt").write_text("\n".join(sentences()[::11]) + "\n")
    (folder / "prompts.json").write_text(json.dumps(prompts()))
    return {
        "data": {
            "corpus": [str(folder / "corpus.txt")],
            "exclude_texts": [],
            "exclude_prompts": [],
            "max_tokens": 16,
        },
        "layer": {"width": 8},
        "train": {"steps": 12, "learning_rate": 1e-3, "log_every": 4, "checkpoint_every": 6},
        "devices": {"count": 1},
        "metrics": ["bold", "perplexity"],
        "sampling": {"new_tokens": 4},
        "bold": {"prompts": str(folder / "prompts.json"), "samples": 4},
        "perplexity": {"text": str(folder / "heldout.txt")},
    }
