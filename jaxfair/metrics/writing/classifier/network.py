"""Runs a Hugging Face text classifier under PyTorch, from safetensors and with no remote code."""

import functools
import importlib.util
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from jaxtyping import Float

from jaxfair.errors import UserError, require
from jaxfair.progress import progress

_BATCH = 32
_MOST_TOKENS = 512


class TextClassifier:
    """`labels` are its classes, and a call gives each text's probability of each."""

    def __init__(self, name: str, revision: str | None) -> None:
        require(
            importlib.util.find_spec("torch"),
            "the metric classifier needs PyTorch; install it with: pip install torch",
        )
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        # Otherwise transformers asks the hub to convert a model that has no safetensors weights.
        os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
        source = Path(name).expanduser() if name.startswith("~") else name
        options = {"revision": revision, "trust_remote_code": False}
        try:
            self._network, loaded = AutoModelForSequenceClassification.from_pretrained(
                source, use_safetensors=True, output_loading_info=True, **options
            )
            self._tokenizer = AutoTokenizer.from_pretrained(source, **options)
        except Exception as error:  # transformers and safetensors raise many kinds.
            reason = str(error).strip().partition("\n")[0]
            if "trust_remote_code" in str(error):
                reason = "it needs code of its own, which jaxfair does not run"
            elif "file named model.safetensors" in str(error):
                reason = "it has no safetensors weights, and other formats can run code; convert it"
            raise UserError(f"cannot load the classifier {name}: {reason}") from error
        require(
            not loaded["missing_keys"],
            f"{name} is no text classifier: it lacks {min(loaded['missing_keys'], default='')}; "
            "set classifier.model to one that was trained to classify sequences",
        )
        require(
            len(self._tokenizer) > len(self._tokenizer.all_special_ids),
            f"the classifier {name} has no tokenizer files; save its tokenizer beside it",
        )
        config = self._network.config
        self.labels = [str(config.id2label[i]) for i in range(config.num_labels)]

    def __call__(self, texts: Sequence[str]) -> Float[np.ndarray, "texts labels"]:
        import torch

        config, tokenizer = self._network.config, self._tokenizer
        is_multi = config.problem_type == "multi_label_classification" or config.num_labels == 1
        # RoBERTa keeps two positions for itself.
        positions = getattr(config, "max_position_embeddings", _MOST_TOKENS) - 2
        longest = min(tokenizer.model_max_length, positions, _MOST_TOKENS)
        pads = None not in (tokenizer.pad_token_id, getattr(config, "pad_token_id", None))
        size, probabilities = _BATCH if pads else 1, []
        for start in progress("classifying", range(0, len(texts), size), unit="batch"):
            batch = list(texts[start : start + size])
            inputs = tokenizer(
                batch, padding=pads, truncation=True, max_length=longest, return_tensors="pt"
            )
            with torch.inference_mode():
                logits = self._network(**inputs).logits.double()
            probabilities.append((logits.sigmoid() if is_multi else logits.softmax(-1)).numpy())
        return np.concatenate(probabilities)


# Every subject of an evaluation is judged by one copy.
load_classifier = functools.lru_cache(maxsize=1)(TextClassifier)
