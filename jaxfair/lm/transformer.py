"""A pretrained model: base weights, perhaps with an adapter inside and a head after them."""

import base64
import copy
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Self

import jax
import numpy as np
from jaxtyping import Float, Int

from jaxfair.errors import UserError
from jaxfair.io.storage import fingerprint
from jaxfair.lm.adapter import Adapter
from jaxfair.lm.answers import Memo
from jaxfair.lm.compute import scoring
from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.sampling import Contrast, SamplingConfig, continue_prompts
from jaxfair.lm.devices.mesh import describe_devices
from jaxfair.lm.devices.sharding import replicate, to_host
from jaxfair.lm.heads import REFERENCE, Head
from jaxfair.lm.loading.chat import ChatTemplate
from jaxfair.lm.loading.checkpoint import BaseWeights
from jaxfair.lm.model import Model
from jaxfair.progress import progress
from jaxfair.text.transcripts import request

# Given some heads and the items that are wanted, yields those items with each head's answers.
Compute = Callable[[list[Head], set[int]], scoring.Batches]


@dataclass(eq=False, repr=False)
class Transformer(Model):
    """`load_model` makes one, and `with_head` and `with_adapter` make others from it."""

    name: str
    base: BaseWeights
    adapter: Adapter | None = None
    head: Head = REFERENCE
    # With the head's parameters, this tells it from any other head.
    head_kind: str = "reference"
    # Whether answers are kept in the cache of results.
    keeps_answers: bool = False
    # Models with the same backbone, whose answers are found in the same pass and kept for them.
    siblings: Sequence["Transformer"] = field(default=())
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
        return replace(self, name=name or self.name, head=head, head_kind=kind, siblings=())

    def with_adapter(self, adapter: Adapter, name: str | None = None) -> Self:
        """This model with `adapter` inside it. The base weights are shared."""
        return replace(self, name=name or self.name, adapter=adapter, siblings=())

    def as_chat(self, system: str | None = None, name: str | None = None) -> Self:
        """This model in its chat template, with the `system` prompt or the template's own."""
        if not (template := self.base.template):
            raise UserError(f"model '{self.name}' has no chat template; unset model.chat")
        template = replace(template, system=system)
        template.encodings([request("Hello")])  # Some templates refuse a system prompt.
        return replace(self, name=name or self.name, template=template, is_chat=True, siblings=())

    def keeping_answers(self) -> Self:
        """This model, keeping its answers on disk so that a long question resumes."""
        return replace(self, keeps_answers=True)

    def unshared(self) -> Self:
        alone = copy.copy(self)
        alone.siblings = ()
        return alone

    def unload(self) -> None:
        self.base.unload()

    def describe(self) -> dict[str, Any]:
        return {
            "model": self.base.config.name,
            "weights_sha256": self.base.weights_hash,
            **({} if self.is_plain else {"changes_sha256": _hash([self.adapter, self.head])}),
            **({"chat": True, "system": self.template.system} if self.template else {}),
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
    def _vocabulary(self) -> int:
        return self.base.network.vocabulary

    def _log_probs(self, rows: list[list[int]]) -> list[np.ndarray]:
        def compute(heads: list[Head], wanted: set[int]) -> scoring.Batches:
            return scoring.token_log_probs(self.backbone, heads, rows, wanted)

        return self._answer(["log_probs", rows], len(rows), compute)

    def _next_token_probs(
        self, rows: list[list[int]], ids: np.ndarray | None, sampling: SamplingConfig | None
    ) -> np.ndarray:
        sampling = sampling and sampling.distribution()

        def compute(heads: list[Head], wanted: set[int]) -> scoring.Batches:
            backbone = self.backbone
            for items, states in scoring.last_states(backbone, heads, rows, wanted):
                if ids is not None:
                    states = [scoring.next_log_probs(backbone, x, ids, sampling) for x in states]
                yield items, states

        if not rows:
            return np.zeros((0, self._vocabulary if ids is None else len(ids)))
        # A whole distribution is too large to keep, so the state that gives it is kept instead.
        asked = None if ids is None else [ids.tolist(), sampling and vars(sampling)]
        found = np.stack(self._answer(["next token", rows, asked], len(rows), compute))
        if ids is None:
            found = scoring.next_log_probs(self.backbone, found, None, sampling)
        return np.exp(found, dtype=np.float64)

    def _features(self, rows: list[list[int]]) -> list[np.ndarray]:
        found: dict[int, np.ndarray] = {}
        for items, (states,) in scoring.token_states(self.backbone, self._heads([self]), rows):
            found.update(zip(items, states, strict=True))
        return [found[i] for i in range(len(rows))]

    def _sample(
        self,
        rows: list[list[int]],
        seeds: np.ndarray,
        sampling: SamplingConfig,
        watch: list[list[int]],
    ) -> list[list[tuple[list[int], np.ndarray]]]:
        # A continuation is kept under its prompt and its seed, so more samples extend fewer.
        ends = self.tokenizer.end_tokens
        memo = self._memo(
            ["sample", vars(sampling.distribution()), sampling.new_tokens, watch, ends]
        )
        keys = [[fingerprint(r, seed)[:32] for seed in s] for r, s in zip(rows, seeds, strict=True)]
        known = memo.read([key for row in keys for key in row]) if memo else {}
        # Prompts that lack the same samples go together, and are batched as in a first attempt.
        lacking = defaultdict(set)
        for i, row in enumerate(keys):
            if absent := tuple(s for s, key in enumerate(row) if key not in known):
                lacking[absent].add(i)
        with progress(f"sampling {self.name}", total=sum(map(len, lacking.values()))) as bar:
            for absent, chosen in lacking.items():
                (head,) = self._heads([self])
                for items, tokens, watched in continue_prompts(
                    self.backbone,
                    head,
                    rows,
                    seeds[:, absent],
                    sampling,
                    watch,
                    chosen,
                    ends=ends,
                    against=self._against(rows),
                ):
                    new = {
                        keys[i][sample]: [tokens[n, m].tolist(), _pack(watched[n, m])]
                        for n, i in enumerate(items)
                        for m, sample in enumerate(absent)
                    }
                    if memo:
                        memo.write(new)
                    known.update(new)
                    bar.update(len(items))

        def cut(tokens: list[int], watched: list[Any]) -> tuple[list[int], np.ndarray]:
            end = self.tokenizer.length_before_end(tokens)
            return tokens[:end], _unpack(watched)[: end + 1]

        return [[cut(*known[key]) for key in row] for row in keys]

    def _against(self, rows: list[list[int]]) -> tuple[Contrast, list[list[int]]] | None:
        """What sampling contrasts `rows` with, if anything."""
        return None

    def _answer(self, question: list[Any], count: int, compute: Compute) -> list[np.ndarray]:
        """An array for each of `count` items: as kept, or computed and kept batch by batch."""
        keys, memo = list(map(str, range(count))), self._memo(question)
        found = {int(i): _unpack(x) for i, x in (memo.read(keys) if memo else {}).items()}
        if wanted := set(range(count)) - found.keys():
            asked, memos = [self], [memo]
            for other in {m.key: m for m in self.siblings if m.key != self.key}.values():
                if (theirs := other._memo(question)) and len(theirs.read(keys)) < count:
                    asked, memos = [*asked, other], [*memos, theirs]
            with progress(f"scoring {self.name}", total=len(wanted), unit="text") as bar:
                for items, answers in compute(self._heads(asked), wanted):
                    for kept, values in zip(memos, answers, strict=True):
                        if kept:
                            kept.write(dict(zip(map(str, items), map(_pack, values), strict=True)))
                    found.update(zip(items, answers[0], strict=True))
                    bar.update(len(items))
        return [found[i] for i in range(count)]

    def _memo(self, question: list[Any]) -> Memo | None:
        return Memo(self.key, question) if self.keeps_answers else None

    def _heads(self, models: Sequence["Transformer"]) -> list[Head]:
        return [replicate(model.head, self.base.mesh) for model in models]


def _hash(tree: Any) -> str:
    leaves = jax.tree.leaves_with_path(to_host(tree))
    return fingerprint(*(x for path, leaf in leaves for x in (jax.tree_util.keystr(path), leaf)))


def _pack(array: np.ndarray) -> list[Any]:
    return [array.dtype.str, array.shape, base64.b64encode(array.tobytes()).decode()]


def _unpack(packed: list[Any]) -> np.ndarray:
    dtype, shape, content = packed
    return np.frombuffer(base64.b64decode(content), dtype).reshape(shape)
