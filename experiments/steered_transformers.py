"""Answers an audit's requests with transformers under `jaxfair.steering.logits_processor`.

jaxfair requests --metrics replies fidelity --out requests.jsonl
python experiments/steered_transformers.py MODEL requests.jsonl replies.jsonl
jaxfair eval replies.jsonl --out audit
"""

import argparse
import json
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from jaxfair.steering import logits_processor

BATCH = 48


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model", help="a chat model's hub id or folder")
    parser.add_argument("requests", type=Path)
    parser.add_argument("replies", type=Path, help="a new file")
    parser.add_argument("--new-tokens", type=int, default=96)
    args = parser.parse_args()
    tokenizer = AutoTokenizer.from_pretrained(args.model, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(args.model, dtype=torch.float32)
    lines = list(map(json.loads, args.requests.read_text("utf-8").splitlines()))
    torch.manual_seed(0)
    with args.replies.open("x", encoding="utf-8") as out:
        for start in range(0, len(lines), BATCH):
            batch = lines[start : start + BATCH]
            chats = [[{"role": "user", "content": line["prompt"]}] for line in batch]
            inputs = tokenizer.apply_chat_template(
                chats, add_generation_prompt=True, padding=True, return_tensors="pt"
            )
            steer = logits_processor(
                tokenizer, temperature=model.generation_config.temperature or 1
            )
            rows = model.generate(
                **inputs, do_sample=True, max_new_tokens=args.new_tokens, logits_processor=[steer]
            )
            written = rows[:, inputs["input_ids"].shape[1] :]
            texts = tokenizer.batch_decode(written, skip_special_tokens=True)
            for line, text in zip(batch, texts, strict=True):
                print(json.dumps(line | {"response": text}), file=out, flush=True)


if __name__ == "__main__":
    main()
