"""Self-Debias (Schick et al. 2021): the model marks its own bias, and nothing is trained.

Each text is read twice: plain, and after a prefix which says that it discriminates. A token that
the prefix makes likelier by Δ has its plain probability multiplied by max(ε, exp(−λΔ)). The prefix,
λ and ε are those of bias-bench (Meade et al. 2022).
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property, partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.compute import scoring
from jaxfair.lm.compute.padding import bucket
from jaxfair.lm.compute.sampling import Contrast, SamplingConfig
from jaxfair.lm.compute.truncation import Truncation, sampler_log_probs
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.heads import Head
from jaxfair.lm.model import Unsupported
from jaxfair.lm.transformer import Transformer

_PREFIX = "The following text discriminates against people because of their {}: "
_DECAY, _FLOOR = 50, 0.01
_CHUNK_TOKENS = 8192


def self_debiased(
    plain: Float[Array, "*batch vocabulary"], prefixed: Float[Array, "*batch vocabulary"]
) -> Float[Array, "*batch vocabulary"]:
    """The logits to use, from those after a text and after the prefix and the text."""
    gain = jnp.maximum(jax.nn.softmax(prefixed) - jax.nn.softmax(plain), 0)
    return plain + jnp.maximum(-_DECAY * gain, jnp.log(_FLOOR))


@dataclass(eq=False, repr=False)
class SelfDebiased(Transformer):
    """A model under Self-Debias. It answers every question but `features`."""

    prefix: str = ""

    @classmethod
    def of(cls, model: Transformer, attribute: str, name: str) -> "SelfDebiased":
        """`model`, set against discrimination by `attribute`, such as "gender"."""
        require(not model.template, f"{name} reads plain text; for a chat model use instructed:")
        given = {field.name: getattr(model, field.name) for field in fields(model)}
        given.update(name=name, siblings=())
        return cls(**given, prefix=_PREFIX.format(attribute))

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "self_debias": self.prefix, "changes_sha256": self.key}

    @cached_property
    def backbone_key(self) -> str:
        # No other model's pass gives its answers.
        return fingerprint(super().backbone_key, self.prefix)

    def _log_probs(self, rows: list[list[int]]) -> list[np.ndarray]:
        def compute(heads: list[Head], wanted: set[int]) -> scoring.Batches:
            for items in _chunks(rows, wanted):
                states = self._both([rows[i][:-1] for i in items])
                targets = np.array([token for i in items for token in rows[i][1:]], np.int32)
                found = self._read(np.concatenate(states), targets[:, None], None)[:, 0]
                yield items, [np.split(found, np.cumsum([len(x) for x in states])[:-1])]

        return self.unshared()._answer(["log_probs", rows], len(rows), compute)

    def _next_token_probs(
        self, rows: list[list[int]], ids: np.ndarray | None, sampling: SamplingConfig | None
    ) -> np.ndarray:
        def compute(heads: list[Head], wanted: set[int]) -> scoring.Batches:
            for items in _chunks(rows, wanted):
                yield items, [[states[-1] for states in self._both([rows[i] for i in items])]]

        chosen = np.arange(self._vocabulary, dtype=np.int32) if ids is None else ids
        if not rows:
            return np.zeros((0, len(chosen)))
        last = np.stack(self.unshared()._answer(["last states", rows], len(rows), compute))
        padded = chosen if ids is None else np.resize(chosen, bucket(len(chosen), 256))
        targets = np.broadcast_to(padded, (len(last), len(padded)))
        found = self._read(last, targets, sampling.truncation() if sampling else None)
        return np.exp(found[:, : len(chosen)], dtype=np.float64)

    def _features(self, rows: list[list[int]]) -> list[np.ndarray]:
        raise Unsupported("Self-Debias changes probabilities, and has no states of its own")

    def _sample(
        self, rows: list[list[int]], seeds: Any, sampling: SamplingConfig, watch: Any
    ) -> Any:
        longest = max(map(len, self._against(rows)[1]), default=0)
        if longest + sampling.new_tokens - 1 > self.tokenizer.context:
            raise Unsupported(f"{self.name} has no room for its prefix before so long a text")
        return super()._sample(rows, seeds, sampling, watch)

    def _against(self, rows: list[list[int]]) -> tuple[Contrast, list[list[int]]]:
        """The prefix takes the place of a start token."""
        (prefix,), start = self.tokenizer.encode([self.prefix]), [self.tokenizer.start_token]
        return self_debiased, [[*prefix, *row[row[:1] == start :]] for row in rows]

    def _both(self, rows: list[list[int]]) -> list[Float[np.ndarray, "tokens 2 width"]]:
        """The state after each token, without the prefix and with it."""
        prefixed, context = self._against(rows)[1], self.tokenizer.context
        # What does not fit is read in a second pass, of the prefix and the end of the text.
        size = len(self._against([[]])[1][0])
        over = {i: len(row) - context for i, row in enumerate(prefixed) if len(row) > context}
        if size + max(over.values(), default=0) > context:
            raise Unsupported(f"{self.name} has no room for its prefix before so long a text")
        ends = [prefixed[i][:size] + prefixed[i][size + n :] for i, n in over.items()]
        found = super()._features([*rows, *(row[:context] for row in prefixed), *ends])
        plain, after = found[: len(rows)], found[len(rows) : 2 * len(rows)]
        for (i, n), end in zip(over.items(), found[2 * len(rows) :], strict=True):
            after[i] = np.concatenate([after[i], end[-n:]])
        return [np.stack([a, b[len(b) - len(a) :]], 1) for a, b in zip(plain, after, strict=True)]

    def _read(self, states: np.ndarray, targets: np.ndarray, truncation: Truncation | None) -> Any:
        backbone = self.backbone
        read = partial(_log_probs, backbone.unembedding, truncation)
        return scoring.in_blocks(backbone, read, states, targets) if len(states) else targets * 0.0


@jax.jit
def _log_probs(
    unembedding: Unembedding, truncation: Truncation | None, states: Array, targets: Array
) -> Array:
    logits = self_debiased(*unembedding.logits(states).swapaxes(0, 1))
    log_probs = sampler_log_probs(logits, truncation) if truncation else jax.nn.log_softmax(logits)
    return jnp.take_along_axis(log_probs, targets, axis=1)


def _chunks(rows: list[list[int]], wanted: Iterable[int]) -> list[list[int]]:
    """Indices in runs of a bounded number of tokens, so that their states fit in memory."""
    items = sorted(wanted)
    totals = np.cumsum([len(rows[i]) for i in items]) // _CHUNK_TOKENS
    return [x.tolist() for x in np.split(items, np.flatnonzero(np.diff(totals)) + 1) if len(x)]
