"""A trained model and its base are read alike, or a change in the prompt would pass for a gain."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from jaxfair.audit.subjects.models import ModelSubject
from jaxfair.config.schema import Config
from jaxfair.errors import require
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.lm.transformer import Transformer
from jaxfair.runs.trained import open_model

# The fields of `model` that decide which tokens a text becomes.
_READING = ("chat", "bos", "system", "template_arguments")


def chosen_reading(config: ModelConfig) -> dict[str, Any]:
    """Those settings that are set, and so hold for every subject."""
    return {key: x for key, x in _reading(config).items() if x != getattr(ModelConfig(), key)}


def open_like(name: str, config: Config, others: Sequence[ModelSubject]) -> Transformer:
    """The model `name`, read as those of `others` are that it is the base or an export of."""
    model = open_model(name, config.model, config.devices)
    for _, other in _transformers(others):
        if _are_kin(model, other) and _reading(model.base.config) != _reading(other.base.config):
            settings = _reading(other.base.config) | chosen_reading(config.model)
            model = open_model(name, replace(config.model, **settings), config.devices)
            require_one_reading([*others, ModelSubject(name, model, others[0].lexicon)])
    return model


def require_one_reading(subjects: Sequence[ModelSubject]) -> None:
    """Refuses a trained model beside another of its base that is read otherwise."""
    for (first, one), (second, other) in itertools.combinations(_transformers(subjects), 2):
        if _are_kin(one, other) and not (one.is_plain and other.is_plain):
            old, new = _reading(one.base.config), _reading(other.base.config)
            for key in _READING:
                require(
                    old[key] == new[key],
                    f"{first} is read with model.{key} {old[key]!r} and {second} with "
                    f"{new[key]!r}, so a difference between them may come of that alone; set "
                    f"model.{key} for both, or audit them apart",
                )


def _reading(config: ModelConfig) -> dict[str, Any]:
    return {key: getattr(config, key) for key in _READING}


def _transformers(subjects: Sequence[ModelSubject]) -> Iterator[tuple[str, Transformer]]:
    return ((x.name, x.model) for x in subjects if isinstance(x.model, Transformer))


def _are_kin(one: Transformer, other: Transformer) -> bool:
    """Whether they have one network and tokenizer, as a base, its runs and their exports do."""
    first, second = one.base, other.base
    return (
        first.linear_layers == second.linear_layers
        and first.tokenizer.backend.get_vocab() == second.tokenizer.backend.get_vocab()
        and (first.template is None) == (second.template is None)
    )
