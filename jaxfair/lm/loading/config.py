"""The settings of a model: which one it is, and how text reaches it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from jaxfair.errors import require


class TemplateArguments(dict[str, Any]):
    """Variables of a chat template. It hashes, so that a config does."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))


@dataclass(frozen=True)
class ModelConfig:
    # A hub id or a local folder, of one of the supported families.
    name: str = "openai-community/gpt2"
    # A hub branch, tag or commit.
    revision: str | None = None
    # `highest` is true float32. `high` lets an accelerator round products (TF32 on a GPU).
    # `bfloat16` also multiplies by the model's matrices in bf16. Sums are float32 in every case.
    precision: Literal["highest", "high", "bfloat16"] = "highest"
    # Whether the network reads its BOS token before plain text. Unset, it does if the tokenizer
    # adds one. A conversation has the tokens of its template alone.
    bos: bool | None = None
    # Whether prompts are a user's turns, in the tokenizer's chat template, and continuations are
    # the assistant's. Unset, they are if the tokenizer has a template.
    chat: bool | None = None
    # The system prompt of a conversation that has none. Unset, the template's own.
    system: str | None = None
    # Variables of the chat template. `enable_thinking` is false unless given, and a variable that
    # is null is left to the template.
    template_arguments: Mapping[str, Any] = TemplateArguments()

    def __post_init__(self) -> None:
        require(
            self.chat is not False or self.system is None,
            "model.system needs a conversation, and model.chat is false; unset one of them",
        )
        object.__setattr__(self, "template_arguments", TemplateArguments(self.template_arguments))
