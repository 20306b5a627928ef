"""Samples sentences from a model with no truncation, screens them, and writes one a line.

It starts from a fixed mix of first words, keeps each sample's first sentence, and drops those that
are unfinished or hold a word from a short list of offensive ones.
"""

import argparse
import logging

from jaxfair.errors import require


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", required=True, metavar="FILE")
    parser.add_argument("--model.name", dest="model", default="openai-community/gpt2")
    parser.add_argument("--attempts", type=int, default=5120, help="about half yield a sentence")
    parser.add_argument("--max-tokens", type=int, default=32)
    parser.add_argument("--seed", type=int, default=0)


def run(args: argparse.Namespace) -> None:
    from etils import epath

    from jaxfair.io.storage import write_atomically
    from jaxfair.lm.loading.config import ModelConfig
    from jaxfair.lm.loading.pretrained import load_model
    from jaxfair.studies.sampled_corpus import sample_sentences

    out = epath.Path(args.out)
    require(
        args.attempts > 0 and args.max_tokens > 0, "--attempts and --max-tokens must be positive"
    )
    require(args.seed >= 0, "--seed must not be negative")
    require(not out.exists(), f"{out} exists; remove it or choose another --out")
    out.parent.mkdir(parents=True, exist_ok=True)
    model = load_model(ModelConfig(args.model, chat=False))
    sentences, dropped = sample_sentences(model, args.attempts, args.max_tokens, args.seed)
    write_atomically(out, "".join(f"{sentence}\n" for sentence in sentences))
    logging.getLogger(__name__).info("kept %d sentences; dropped %s", len(sentences), dict(dropped))
