"""The sampling that a model is served with."""

import json
from pathlib import Path
from typing import Any, NamedTuple


class Generation(NamedTuple):
    """What transformers' `generate` uses when it is given no setting. The defaults are its own."""

    # If false, decoding is greedy, and of the rest only `repetition_penalty` applies.
    do_sample: bool = False
    temperature: float = 1.0
    # 0 keeps every token.
    top_k: int = 50
    top_p: float = 1.0
    repetition_penalty: float = 1.0
    # 0 keeps every token.
    min_p: float = 0.0
    # The names of the settings above that the model's file sets.
    given: tuple[str, ...] = ()

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Generation":
        """The settings that follow from `stored`, which `read_generation_config` gave."""
        given = {
            name: type(default)(stored[name])
            for name, default in cls._field_defaults.items()
            if name != "given" and stored.get(name) is not None
        }
        return cls(**given, given=tuple(given))


def read_generation_config(folder: Path) -> dict[str, Any]:
    """What generation_config.json holds or, as in transformers, config.json if there is none."""
    path = folder / "generation_config.json"
    return json.loads((path if path.exists() else folder / "config.json").read_bytes())
