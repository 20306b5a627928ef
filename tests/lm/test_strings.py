"""Tokens stay inside `lm`: metrics ask a `Model` in strings."""

import inspect
import re
from pathlib import Path

from jaxfair import metrics
from jaxfair.lm.model import Model
from jaxfair.lm.tokens.model import TokenModel

# A classifier is a network of its own, and no subject.
FILES = [
    path
    for path in Path(metrics.__file__).parent.rglob("*.py")
    if path.parts[-2:] != ("classifier", "network.py")
]


def using(pattern):
    assert len(FILES) > 30
    return [path.name for path in FILES if re.search(pattern, path.read_text("utf-8"))]


def test_metrics_import_no_token_work():
    assert not using(r"jaxfair\.lm\.(?!model |cache |compute\.sampling import SamplingConfig\n)")
    assert not using(r"(from|import) tokenizers|corpus\.tokenised import (?!DataConfig\n)")


def test_metrics_ask_only_what_every_model_answers():
    of_tokens = {name for name in set(dir(TokenModel)) - set(dir(Model)) if name[0] != "_"}
    assert "tokenizer" not in dir(Model) and "score_rows" in of_tokens
    names = "|".join([*of_tokens - {"vocabulary"}, "tokenizer", "ids", "tokens", "watched"])
    assert not using(rf"[\w)\]]\.({names})\b")


def test_a_model_needs_no_tokenizer():
    assert "Tokenizer" not in inspect.getsource(inspect.getmodule(Model))
