"""What the models that change a pretrained model's logits, and train nothing, have in common."""

from abc import abstractmethod
from dataclasses import dataclass

from jaxfair.lm.loading.checkpoint import BaseWeights
from jaxfair.lm.loading.generation import Generation
from jaxfair.lm.tokens.model import TokenModel
from jaxfair.lm.transformer import Transformer


@dataclass(eq=False, repr=False)
class Wrapper(TokenModel):
    """It has the weights, the tokenizer and the sampling settings of `model`."""

    name: str
    model: Transformer

    def __post_init__(self) -> None:
        self.tokenizer = self.model.tokenizer

    def unload(self) -> None:
        self.model.unload()

    @property
    def base(self) -> BaseWeights:
        """The weights."""
        return self.model.base

    @property
    @abstractmethod
    def key(self) -> str:
        """Changes with anything that changes an answer."""

    @property
    def backbone_key(self) -> str:
        """No other model's pass gives its answers."""
        return self.key

    @property
    def served(self) -> Generation:
        return self.model.served

    @property
    def vocabulary(self) -> int:
        return self.model.vocabulary
