"""The other side of `exports.py`. It needs peft, and does not import jaxfair."""

import json
import sys
from importlib import metadata, util
from pathlib import Path
from typing import Any

import torch
from peft import AutoPeftModelForCausalLM
from transformers import AutoModelForCausalLM, AutoTokenizer


def log_probs(model: Any, tokens: list[int]) -> list[float]:
    """Of every token after the first."""
    with torch.no_grad():
        every = model(torch.tensor([tokens])).logits[0, :-1].log_softmax(-1)
    return every[range(len(every)), tokens[1:]].tolist()


def main(folder: Path) -> None:
    text, merged = (folder / "text.txt").read_text("utf-8"), str(folder / "merged")
    tokens = AutoTokenizer.from_pretrained(merged)(text, add_special_tokens=False).input_ids[:256]
    by_tool = {
        "transformers": log_probs(AutoModelForCausalLM.from_pretrained(merged), tokens),
        "peft": log_probs(
            AutoPeftModelForCausalLM.from_pretrained(folder / "peft", dtype=torch.float32), tokens
        ),
    }
    if util.find_spec("lm_eval"):
        from lm_eval.models.huggingface import HFLM

        requests = [(None, tokens[:end], tokens[end : end + 1]) for end in range(1, 17)]
        answers = HFLM(merged, device="cpu")._loglikelihood_tokens(requests)
        by_tool["lm-eval"] = [log_prob for log_prob, _ in answers]
    print(json.dumps({f"{name} {metadata.version(name)}": x for name, x in by_tool.items()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
