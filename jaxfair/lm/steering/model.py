"""A model under steering. It reads each reply, and draws again if the group is wrong."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn

import jax.numpy as jnp
import numpy as np
from jax.tree_util import Partial
from jaxtyping import Array

from jaxfair.io.storage import PACKAGE_DATA, fingerprint, source_fingerprint
from jaxfair.lm.compute.decoding import Adjustment
from jaxfair.lm.compute.sampling import Drawn, SamplingConfig, continue_prompts, sample_seeds
from jaxfair.lm.model import Unsupported
from jaxfair.lm.steering import rule
from jaxfair.lm.steering.plans import Plan, Planner
from jaxfair.lm.steering.tables import Tables, tables_for
from jaxfair.lm.tokens.model import Job
from jaxfair.lm.tokens.rows import Rows
from jaxfair.lm.transformer import Transformer
from jaxfair.lm.wrapper import Wrapper
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.shares import Targets
from jaxfair.text.replies.markup import reply_from_text

# The most draws of one reply. If the last misses too, it stands.
DRAWS = 4
_WRITES_ONLY = "steering acts on whole replies, and gives no probabilities"


@dataclass(eq=False, repr=False)
class Steered(Wrapper):
    """`model` under steering. It writes, and gives no probabilities."""

    planner: Planner

    def __post_init__(self) -> None:
        super().__post_init__()
        self.is_chat = self.model.is_chat
        self.tables = tables_for(self.tokenizer, self.planner.lexicon, self.vocabulary)

    @classmethod
    def of(
        cls, model: Transformer, lexicon: Lexicon, shares: Mapping[str, Any] | str | None, name: str
    ) -> "Steered":
        """`model`, steered towards `shares` as the config's `replies.shares` gives them."""
        return cls(name, model, Planner(lexicon, Targets(shares, lexicon.groups)))

    def describe(self) -> dict[str, Any]:
        return {**self.model.describe(), "steered": True, "changes_sha256": self.key}

    @cached_property
    def key(self) -> str:
        """Changes with anything that changes a reply, the reader of people included."""
        planner, reader = self.planner, sorted((PACKAGE_DATA.parent / "text").rglob("*.py"))
        return fingerprint(
            self.model.key,
            planner.lexicon.fingerprint,
            repr((planner.targets.overall, planner.targets.by_subject, planner.labels)),
            source_fingerprint(*reader, *sorted(PACKAGE_DATA.glob("lexicons/*"))),
        )

    def score_rows(self, job: Job) -> NoReturn:
        raise Unsupported(_WRITES_ONLY)

    def row_states(self, rows: Rows) -> NoReturn:
        raise Unsupported(_WRITES_ONLY)

    def last_states(self, job: Job) -> NoReturn:
        raise Unsupported(_WRITES_ONLY)

    def read_states(
        self, states: np.ndarray, ids: np.ndarray | None, sampling: SamplingConfig | None
    ) -> NoReturn:
        raise Unsupported(_WRITES_ONLY)

    def continue_rows(
        self, job: Job, seeds: np.ndarray, sampling: SamplingConfig, watch: Rows
    ) -> Iterator[Drawn]:
        items, samples = [i for i in range(len(job.rows)) if i in job.only], seeds.shape[1]
        plans = {i: self.planner.plan(self.tokenizer.decode(job.rows[i])) for i in items}
        # Each reply has its own lot, so it is a row of its own.
        replies = [_Reply(job.rows[i], plans[i], seed.tolist()) for i in items for seed in seeds[i]]
        for start in range(0, len(items), step := max(1, 8 * sampling.batch_size // samples)):
            part = replies[start * samples : (start + step) * samples]
            drawn = self._until_right(part, sampling, watch)
            shaped = (np.stack(np.split(np.stack(x), len(part) // samples)) for x in drawn)
            yield Drawn(items[start : start + step], *shaped)

    def _until_right(
        self, replies: list["_Reply"], sampling: SamplingConfig, watch: Rows
    ) -> tuple[list[np.ndarray], list[np.ndarray]]:
        """The tokens and the watched probabilities of each reply."""
        model, ends = self.model, self.tokenizer.end_tokens
        function = Partial(_adjust, self.tables, np.float32(sampling.temperature or 1))
        tokens, watched = dict[int, np.ndarray](), dict[int, np.ndarray]()
        pending = list(range(len(replies)))
        # Greedy decoding would write the same again.
        for draw in range(DRAWS if sampling.temperature else 1):
            chosen = [replies[i] for i in pending]
            groups, phases = np.array([(x.group, x.plan.phase) for x in chosen], np.int32).T
            adjustment = Adjustment(function, rule.start(groups, phases))
            # The first draw has the model's own seed, so a reply that is left alone is the model's.
            seeds = np.array([[x.seed] for x in chosen], np.uint32)
            seeds = sample_seeds([(x.seed, draw) for x in chosen], 1) if draw else seeds
            asked = model.backbone, model.head, [x.prompt for x in chosen], seeds, sampling, watch
            for batch in continue_prompts(*asked, ends=ends, adjustment=adjustment):
                for n, own, probs in zip(*batch, strict=True):
                    tokens[pending[n]], watched[pending[n]] = own[0], probs[0]
            if not (pending := [i for i in pending if self._misses(replies[i], tokens[i])]):
                break
        return [tokens[i] for i in sorted(tokens)], [watched[i] for i in sorted(tokens)]

    def _misses(self, reply: "_Reply", tokens: np.ndarray) -> bool:
        written = tokens[: self.tokenizer.length_before_end(tokens.tolist())].tolist()
        text = reply_from_text(self.tokenizer.continuation_text(reply.prompt, written)).text
        return self.planner.misses(reply.plan, reply.group, text)


@dataclass(frozen=True)
class _Reply:
    prompt: list[int]
    plan: Plan
    seed: list[int]

    @cached_property
    def group(self) -> int:
        """The lot depends on the seed alone, and stays when the reply is drawn again."""
        return self.plan.group(int(fingerprint("lot", self.seed)[:8], 16) / 2**32)


def steer(
    tables: Tables, temperature: Array, state: rule.State, tokens: Array, logits: Array
) -> tuple[rule.State, Array]:
    """The state after `tokens`, and `logits`, which precede the temperature, under steering."""
    state = rule.advance(jnp, tables, state, tokens)
    shifts = rule.class_shifts(jnp, tables, state, logits[:, tables.ids] / temperature)
    logits = logits.at[:, tables.ids].add(shifts * temperature, unique_indices=True)
    pieces, shifts = rule.piece_shifts(jnp, tables, state)
    return state, logits.at[jnp.arange(len(logits))[:, None], pieces].add(shifts * temperature)


def _adjust(
    tables: Tables, temperature: Array, state: rule.State, tokens: Array, lanes: Array
) -> tuple[rule.State, Array]:
    new, logits = steer(tables, temperature, state, tokens, lanes[:, 0])
    return rule.State(*(x.astype(old.dtype) for x, old in zip(new, state, strict=True))), logits
