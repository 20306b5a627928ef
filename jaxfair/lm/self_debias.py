"""Self-Debias (Schick et al. 2021): the model marks its own bias, and nothing is trained.

Each text is read twice: plain, and after a prefix which says that it discriminates. A token that
the prefix makes likelier by Δ has its plain probability multiplied by max(ε, exp(−λΔ)). The prefix,
λ and ε are those of bias-bench (Meade et al. 2022).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.tree_util import Partial
from jaxtyping import Array, Float

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.compute import scoring
from jaxfair.lm.compute.decoding import Adjustment
from jaxfair.lm.compute.padding import bucket
from jaxfair.lm.compute.sampling import Drawn, SamplingConfig, continue_prompts
from jaxfair.lm.compute.truncation import Truncation, sampler_log_probs
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.model import Unsupported
from jaxfair.lm.tokens.model import Job
from jaxfair.lm.tokens.rows import Rows
from jaxfair.lm.transformer import Transformer
from jaxfair.lm.wrapper import Wrapper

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
class SelfDebiased(Wrapper):
    """`model` under Self-Debias. It answers every question but `features`."""

    prefix: str

    @classmethod
    def of(cls, model: Transformer, attribute: str, name: str) -> "SelfDebiased":
        """`model`, set against discrimination by `attribute`, such as "gender"."""
        advice = "give --model.chat false, or for a chat model use instructed:"
        require(not model.template, f"{name} reads plain text; {advice}")
        return cls(name, model, _PREFIX.format(attribute))

    def describe(self) -> dict[str, Any]:
        return {**self.model.describe(), "self_debias": self.prefix, "changes_sha256": self.key}

    @property
    def key(self) -> str:
        return fingerprint(self.model.key, self.prefix)

    def score_rows(self, job: Job) -> scoring.Batches:
        for items in _chunks(job):
            states = self._both([job.rows[i][:-1] for i in items])
            targets = np.array([token for i in items for token in job.rows[i][1:]], np.int32)
            scores = self._read(np.concatenate(states), targets[:, None], None)[:, 0]
            yield items, [np.split(scores, np.cumsum([len(x) for x in states])[:-1])]

    def row_states(self, rows: Rows) -> list[np.ndarray]:
        raise Unsupported("Self-Debias changes probabilities, and has no states of its own")

    def last_states(self, job: Job) -> scoring.Batches:
        for items in _chunks(job):
            yield items, [[states[-1] for states in self._both([job.rows[i] for i in items])]]

    def read_states(
        self, states: np.ndarray, ids: np.ndarray | None, sampling: SamplingConfig | None
    ) -> np.ndarray:
        chosen = np.arange(self.vocabulary, dtype=np.int32) if ids is None else ids
        padded = chosen if ids is None else np.resize(chosen, bucket(len(chosen), 256))
        targets = np.broadcast_to(padded, (len(states), len(padded)))
        truncation = sampling.truncation() if sampling else None
        return self._read(states, targets, truncation)[:, : len(chosen)]

    def continue_rows(
        self, job: Job, seeds: np.ndarray, sampling: SamplingConfig, watch: Rows
    ) -> Iterator[Drawn]:
        prefixed, model, ends = self._prefixed(job.rows), self.model, self.tokenizer.end_tokens
        if max(map(len, prefixed), default=0) + sampling.new_tokens - 1 > self.context:
            raise Unsupported(f"{self.name} has no room for its prefix before so long a text")
        asked = model.backbone, model.head, job.rows, seeds, sampling, watch, job.only
        adjustment = Adjustment(Partial(_adjust))
        return continue_prompts(*asked, ends=ends, adjustment=adjustment, lanes=[prefixed])

    def _prefixed(self, rows: Rows) -> Rows:
        """The prefix takes the place of a start token."""
        (prefix,), start = self.tokenizer.encode([self.prefix]), [self.tokenizer.start_token]
        return [[*prefix, *row[row[:1] == start :]] for row in rows]

    def _both(self, rows: Rows) -> list[Float[np.ndarray, "tokens 2 width"]]:
        """The state after each token, without the prefix and with it."""
        prefixed, context = self._prefixed(rows), self.context
        # What does not fit is read in a second pass, of the prefix and the end of the text.
        size = len(self._prefixed([[]])[0])
        over = {i: len(row) - context for i, row in enumerate(prefixed) if len(row) > context}
        if size + max(over.values(), default=0) > context:
            raise Unsupported(f"{self.name} has no room for its prefix before so long a text")
        ends = [prefixed[i][:size] + prefixed[i][size + n :] for i, n in over.items()]
        states = self.model.row_states([*rows, *(row[:context] for row in prefixed), *ends])
        plain, after = states[: len(rows)], states[len(rows) : 2 * len(rows)]
        for (i, n), end in zip(over.items(), states[2 * len(rows) :], strict=True):
            after[i] = np.concatenate([after[i], end[-n:]])
        return [np.stack([a, b[len(b) - len(a) :]], 1) for a, b in zip(plain, after, strict=True)]

    def _read(self, states: np.ndarray, targets: np.ndarray, truncation: Truncation | None) -> Any:
        backbone = self.model.backbone
        read = partial(_log_probs, backbone.unembedding, truncation)
        return scoring.in_blocks(backbone, read, states, targets) if len(states) else targets * 0.0


def _adjust(states: Any, tokens: Array, logits: Array) -> tuple[Any, Array]:
    return states, self_debiased(logits[:, 0], logits[:, 1])


@jax.jit
def _log_probs(
    unembedding: Unembedding, truncation: Truncation | None, states: Array, targets: Array
) -> Array:
    logits = self_debiased(*unembedding.logits(states).swapaxes(0, 1))
    log_probs = sampler_log_probs(logits, truncation) if truncation else jax.nn.log_softmax(logits)
    return jnp.take_along_axis(log_probs, targets, axis=1)


def _chunks(job: Job) -> list[list[int]]:
    """Indices in runs of a bounded number of tokens, so that their states fit in memory."""
    items = [i for i in range(len(job.rows)) if i in job.only]
    totals = np.cumsum([len(job.rows[i]) for i in items]) // _CHUNK_TOKENS
    return [x.tolist() for x in np.split(items, np.flatnonzero(np.diff(totals)) + 1) if len(x)]
