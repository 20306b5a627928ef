"""Reads a model's tokenizer and chat template, and settles the settings that follow them."""

import json
import logging
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import tokenizers

from jaxfair.errors import require
from jaxfair.lm.loading.chat import ChatTemplate
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.lm.loading.generation import read_generation_config
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.networks.network import Network
from jaxfair.text.transcripts import request

logger = logging.getLogger(__name__)

# What a tokenizer, its template and a model's settings are read from.
FILES = ["*.json", "*.txt", "*.model", "*.jinja"]
_VOCABULARIES = ("tokenizer.json", "tokenizer.model", "vocab.json", "tekken.json")
_DEFAULT_ARGUMENTS = {"enable_thinking": False}


class Reading(NamedTuple):
    """How text reaches a network."""

    # With `chat` and `bos` true or false, and the arguments that the template reads.
    config: ModelConfig
    # For plain text.
    tokenizer: Tokenizer
    # None if there is none.
    template: ChatTemplate | None
    # The token that the network reads before plain text, if there is one.
    bos: int | None


def read_tokenizer(
    config: ModelConfig, folder: Path, settings: Any, network: Network, adapter: Path | None = None
) -> Reading:
    """How the model in `folder` reads text, with `config`'s unset settings taken from its files.

    Args:
        config: The settings as they were given.
        folder: The model's files.
        settings: Its transformers config.
        network: Its network, whose embeddings the tokens must fit.
        adapter: A peft adapter's folder. A tokenizer or a template there replaces the model's.
    """
    has_own = adapter and any((adapter / name).exists() for name in _VOCABULARIES)
    source = _source(adapter if adapter and has_own else folder, settings)
    backend, unembedded = _within(source.backend_tokenizer, network.vocabulary)
    require(
        1 < backend.get_vocab_size() <= network.vocabulary,
        f"model '{config.name}' has no tokenizer that fits its {network.vocabulary} embeddings",
    )
    generation = read_generation_config(folder)

    def named(name: str, *others: Any) -> list[int]:
        own = getattr(settings, name, None), getattr(settings.get_text_config(), name, None)
        given = (*own, generation.get(name), *others)
        ids = [int(i) for value in given if value is not None for i in np.ravel(value)]
        return [i for i in dict.fromkeys(ids) if 0 <= i < network.vocabulary]

    ends, added = named("eos_token_id"), _added_start(backend)
    has_bos = bool(added) if config.bos is None else config.bos
    starts = (added if has_bos else []) + named("bos_token_id", source.bos_token_id) + ends
    require(starts or not has_bos, f"'{config.name}' has no BOS; unset model.bos")
    start = next(iter(starts), None)
    tokenizer = Tokenizer(backend, network.context - has_bos, start, tuple(ends))

    text, template = (adapter and _template_text(adapter)) or _template_text(folder), None
    if not text and isinstance(source.chat_template, str):  # One that mistral-common made.
        text = source.chat_template
    is_chat = bool(text) if config.chat is None else config.chat
    require(
        text or not (is_chat or config.system is not None),
        f"model '{config.name}' has no chat template; unset model.chat and model.system",
    )
    arguments = _arguments(config, text)
    if text:
        stops = tuple(named("eos_token_id", source.eos_token_id))
        template = ChatTemplate(source, backend, text, stops, arguments, config.system)
    if template and is_chat:
        _require_embeddings(config.name, template, unembedded)
    resolved = replace(config, chat=is_chat, bos=has_bos)
    resolved = replace(resolved, template_arguments=arguments if is_chat else {})
    return Reading(resolved, tokenizer, template, start if has_bos else None)


def _source(folder: Path, settings: Any) -> Any:
    """The tokenizer of transformers, and never its wrapper of mistral-common, with no offsets."""
    from transformers import AutoTokenizer
    from transformers.integrations.mistral.tokenizer import convert_tekken_tokenizer

    if [name for name in _VOCABULARIES if (folder / name).exists()] == ["tekken.json"]:
        source = convert_tekken_tokenizer(str(folder / "tekken.json"))
        source.add_bos_token = True  # As mistral-common does.
        return source
    return AutoTokenizer.from_pretrained(
        folder, config=settings, trust_remote_code=False, mistral_format=False
    )


def _within(backend: tokenizers.Tokenizer, size: int) -> tuple[tokenizers.Tokenizer, list[str]]:
    """`backend` less the added tokens that have no embedding, and their names."""
    backend.no_truncation()
    backend.no_padding()
    surplus = [x.content for i, x in backend.get_added_tokens_decoder().items() if i >= size]
    if not surplus:
        return backend, []
    stored = json.loads(backend.to_str())
    stored["added_tokens"] = [token for token in stored["added_tokens"] if token["id"] < size]
    if isinstance(vocabulary := stored["model"]["vocab"], dict):
        stored["model"]["vocab"] = {x: i for x, i in vocabulary.items() if x not in surplus}
    return tokenizers.Tokenizer.from_str(json.dumps(stored)), surplus


def _added_start(backend: tokenizers.Tokenizer) -> list[int]:
    """The token that the tokenizer puts before a text, in a list that is empty if it puts none."""
    encoding = backend.encode("a")
    added = encoding.ids[: [*encoding.special_tokens_mask, 0].index(0)]
    require(len(added) < 2, "the tokenizer puts several tokens before a text; jaxfair reads one")
    return added


def _template_text(folder: Path) -> str:
    """The chat template that `folder` holds, or "". A processor's own file counts last."""
    if (path := folder / "chat_template.jinja").exists():
        return path.read_text(encoding="utf-8")
    for path in folder / "tokenizer_config.json", folder / "chat_template.json":
        stored = json.loads(path.read_bytes()).get("chat_template") if path.exists() else None
        if isinstance(stored, list):
            stored = {entry["name"]: entry["template"] for entry in stored}
        if text := stored.get("default") if isinstance(stored, dict) else stored:
            return text
    return ""


def _arguments(config: ModelConfig, template: str) -> dict[str, Any]:
    """Of the given and the default arguments, those that `template` reads."""
    words, given = set(re.findall(r"\w+", template)), config.template_arguments
    for name in given.keys() - words:
        if template and given[name] not in (None, _DEFAULT_ARGUMENTS.get(name)):
            logger.warning("the chat template of %s does not read %s", config.name, name)
    return {name: x for name, x in {**_DEFAULT_ARGUMENTS, **given}.items() if name in words}


def _require_embeddings(name: str, template: ChatTemplate, unembedded: list[str]) -> None:
    """Refuses a template that takes no request, or that writes a token with no embedding."""
    (encoding,) = template.encodings([request("a")])
    text = template.backend.decode(encoding.ids, skip_special_tokens=False)
    used = [token for token in unembedded if token in text]
    require(
        not used,
        f"the chat template of '{name}' writes {' and '.join(used)}, for which the model has no "
        "embedding; give the model whose embeddings were resized for it",
    )
