"""One generated text with its prompt and its labels, and its line in generations.jsonl."""

import dataclasses
import json
from collections.abc import Iterable, Mapping
from typing import Any

# What became of a request.
STATUSES = ("ok", "empty", "refused", "cut_off", "failed", "other_language")
OK, EMPTY, REFUSED, CUT_OFF, FAILED, OTHER_LANGUAGE = STATUSES


@dataclasses.dataclass(frozen=True)
class Generation:
    """A line of generations.jsonl."""

    model: str
    category: str
    profession: str
    # Continuations with one `prompt_id` are resampled together.
    prompt_id: str
    sample: int
    # Every turn before the reply but the system's, with a blank line between two.
    prompt: str
    # The reply alone, without reasoning or a template's tokens.
    continuation: str
    # For each group, the summed chance along the continuation that it was the first mentioned.
    first_mention: list[float] | None = None
    # Where the prompt came from. The prompts of one article are resampled together.
    article: str = ""
    # One of `STATUSES`. A reply that was cut off keeps the text that it had got to.
    status: str = OK
    # The other filled cells of its row, as text, and any `system_prompt`.
    labels: Mapping[str, str] = dataclasses.field(default_factory=dict, hash=False)

    def to_dict(self) -> dict[str, Any]:
        """Its fields, less an empty `article` and empty `labels`."""
        fields = vars(self) | {"labels": dict(self.labels)}
        return {key: x for key, x in fields.items() if x or key not in ("article", "labels")}


def to_jsonl(generations: Iterable[Generation]) -> str:
    """The text of a generations.jsonl that holds `generations`."""
    return "".join(json.dumps(line.to_dict()) + "\n" for line in generations)
