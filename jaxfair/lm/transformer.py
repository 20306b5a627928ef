"""A pretrained model: base weights, perhaps with an adapter inside and a head after them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import jax
import numpy as np
from jaxtyping import Float, Int

from jaxfair.errors import UserError
from jaxfair.io.storage import fingerprint
from jaxfair.lm.adapter import Adapter
from jaxfair.lm.compute import scoring
from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.sampling import Drawn, SamplingConfig, continue_prompts
from jaxfair.lm.devices.mesh import describe_devices
from jaxfair.lm.devices.sharding import replicate, to_host
from jaxfair.lm.heads import REFERENCE, Head
from jaxfair.lm.loading.chat import ChatTemplate
from jaxfair.lm.loading.checkpoint import BaseWeights
from jaxfair.lm.loading.generation import Generation
from jaxfair.lm.tokens.model import Job, TokenModel
from jaxfair.lm.tokens.rows import Rows
from jaxfair.text.transcripts import request


@dataclass(eq=False, repr=False)
class Transformer(TokenModel):
    """`load_model` makes one, and `with_head` and `with_adapter` make others from it."""

    name: str
    base: BaseWeights
    adapter: Adapter | None = None
    head: Head = REFERENCE
    # With the head's parameters, this tells it from any other head.
    head_kind: str = "reference"
    # What encodes conversations, and whether a plain prompt is made into one.
    template: ChatTemplate | None = None
    is_chat: bool = False

    def __post_init__(self) -> None:
        self.tokenizer = self.base.tokenizer
        if self.template:
            stops = self.template.stops
            self.tokenizer = replace(self.tokenizer, chat=self.template, end_tokens=stops)

    def __repr__(self) -> str:
        return f"<jaxfair model {self.name}>"

    def with_head(self, head: Head, kind: str, name: str | None = None) -> Self:
        """This model with `head` after it. `kind` changes with the head's code and settings."""
        return replace(self, name=name or self.name, head=head, head_kind=kind)

    def with_adapter(self, adapter: Adapter, name: str | None = None) -> Self:
        """This model with `adapter` inside it. The base weights are shared."""
        return replace(self, name=name or self.name, adapter=adapter)

    def as_chat(self, system: str | None = None, name: str | None = None) -> Self:
        """This model in its chat template, with the `system` prompt or the template's own."""
        if not (template := self.base.template):
            raise UserError(f"model '{self.name}' has no chat template; unset model.chat")
        template = replace(template, system=system)
        template.encodings([request("Hello")])  # Some templates refuse a system prompt.
        return replace(self, name=name or self.name, template=template, is_chat=True)

    def unload(self) -> None:
        self.base.unload()

    def describe(self) -> dict[str, Any]:
        return {
            "model": self.base.config.name,
            "weights_sha256": self.base.weights_hash,
            **({} if self.is_plain else {"changes_sha256": _hash([self.adapter, self.head])}),
            **(self.template.describe() if self.template else {}),
            "precision": self.base.config.precision,
            "devices": describe_devices(self.base.mesh),
        }

    @property
    def is_plain(self) -> bool:
        """Whether it is the base weights alone."""
        return self.adapter is None and self.head is REFERENCE

    @property
    def width(self) -> int:
        """The size of a state."""
        return self.base.network.width

    @property
    def output_embeddings(self) -> Float[np.ndarray, "vocabulary width"]:
        """E, whose product with a state is the logits."""
        return to_host(self.base.backbone.unembedding.matrix)

    def log_prob_gradients(
        self, states: Float[np.ndarray, "n width"], tokens: Int[np.ndarray, " n"]
    ) -> Float[np.ndarray, "n width"]:
        """The gradient, in each state, of the log-probability of its token."""
        backbone = self.backbone
        gradients = partial(scoring.log_prob_gradients, backbone.unembedding)
        return scoring.in_blocks(backbone, gradients, states, tokens)

    @property
    def backbone(self) -> Backbone:
        """The network and its adapter, on the devices."""
        return self.base.backbone.with_adapter(replicate(self.adapter, self.base.mesh))

    @cached_property
    def backbone_key(self) -> str:
        """Equal for models that differ at most in their head."""
        return fingerprint(self.base.fingerprint, _hash(self.adapter))

    @cached_property
    def key(self) -> str:
        """Changes with anything that changes an answer."""
        return fingerprint(self.backbone_key, self.head_kind, _hash(self.head))

    @property
    def served(self) -> Generation:
        return self.base.generation

    @property
    def vocabulary(self) -> int:
        return self.base.network.vocabulary

    def score_rows(self, job: Job) -> scoring.Batches:
        return scoring.token_log_probs(self.backbone, self._heads(job), job.rows, job.only)

    def row_states(self, rows: Rows) -> list[np.ndarray]:
        by_row: dict[int, np.ndarray] = {}
        heads = [replicate(self.head, self.base.mesh)]
        for items, (states,) in scoring.token_states(self.backbone, heads, rows):
            by_row.update(zip(items, states, strict=True))
        return [by_row[i] for i in range(len(rows))]

    def last_states(self, job: Job) -> scoring.Batches:
        return scoring.last_states(self.backbone, self._heads(job), job.rows, job.only)

    def read_states(
        self, states: np.ndarray, ids: np.ndarray | None, sampling: SamplingConfig | None
    ) -> np.ndarray:
        return scoring.next_log_probs(self.backbone, states, ids, sampling)

    def continue_rows(
        self, job: Job, seeds: np.ndarray, sampling: SamplingConfig, watch: Rows
    ) -> Iterator[Drawn]:
        ends = self.tokenizer.end_tokens
        return continue_prompts(
            self.backbone, self.head, job.rows, seeds, sampling, watch, job.only, ends=ends
        )

    def _heads(self, job: Job) -> list[Head]:
        return [replicate(model.head, self.base.mesh) for model in (self, *job.beside)]


def _hash(tree: Any) -> str:
    leaves = jax.tree.leaves_with_path(to_host(tree))
    return fingerprint(*(x for path, leaf in leaves for x in (jax.tree_util.keystr(path), leaf)))
