"""A wrapper that keeps a model's answers on disk, so that work resumes and models share passes."""

import base64
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from jaxfair.io.storage import fingerprint
from jaxfair.lm.answers import Memo
from jaxfair.lm.compute.sampling import Drawn, SamplingConfig
from jaxfair.lm.compute.scoring import Batches
from jaxfair.lm.loading.checkpoint import BaseWeights
from jaxfair.lm.loading.generation import Generation
from jaxfair.lm.model import Model
from jaxfair.lm.tokens.model import Job, TokenModel
from jaxfair.lm.tokens.rows import Rows
from jaxfair.lm.transformer import Transformer
from jaxfair.lm.wrapper import Wrapper

# The models whose `key` changes with anything that changes an answer.
Keyed = Transformer | Wrapper


class Cached(TokenModel):
    """`model`, with each batch of its answers kept as soon as it is computed.

    `siblings` differ from it only in their head. What it is asked, they are likely to be asked
    next, so their answers come from the same pass and are kept for them.
    """

    def __init__(self, model: Keyed, siblings: Sequence[Keyed] = ()) -> None:
        self.model, self._siblings = model, siblings
        self.name, self.is_chat, self.tokenizer = model.name, model.is_chat, model.tokenizer

    def __repr__(self) -> str:
        return repr(self.model)

    def describe(self) -> dict[str, Any]:
        return self.model.describe()

    def unload(self) -> None:
        self.model.unload()

    @property
    def served(self) -> Generation:
        return self.model.served

    @property
    def vocabulary(self) -> int:
        return self.model.vocabulary

    def row_states(self, rows: Rows) -> list[np.ndarray]:
        return self.model.row_states(rows)

    def read_states(
        self, states: np.ndarray, ids: np.ndarray | None, sampling: SamplingConfig | None
    ) -> np.ndarray:
        return self.model.read_states(states, ids, sampling)

    def score_rows(self, job: Job) -> Batches:
        return self._kept(["log_probs"], job.rows, self.model.score_rows)

    def last_states(self, job: Job) -> Batches:
        return self._kept(["last states"], job.rows, self.model.last_states)

    def score_next(self, job: Job, ids: np.ndarray, sampling: SamplingConfig | None) -> Batches:
        compute = partial(self.model.score_next, ids=ids, sampling=sampling)
        question = ["next token", ids.tolist(), sampling and vars(sampling)]
        return self._kept(question, job.rows, compute)

    def continue_rows(
        self, job: Job, seeds: np.ndarray, sampling: SamplingConfig, watch: Rows
    ) -> Iterator[Drawn]:
        # A continuation is kept under its prompt and its seed, so more samples extend fewer.
        how = vars(sampling.distribution()), sampling.new_tokens, watch, self.tokenizer.end_tokens
        memo, rows = Memo(self.model.key, ["sample", *how]), job.rows
        keys = [[fingerprint(r, seed)[:32] for seed in s] for r, s in zip(rows, seeds, strict=True)]
        known = memo.read([key for own in keys for key in own])

        def drawn(items: list[int]) -> Drawn:
            tokens = [[known[key][0] for key in keys[i]] for i in items]
            watched = [[_unpack(known[key][1]) for key in keys[i]] for i in items]
            return Drawn(items, np.array(tokens), np.array(watched))

        # Prompts that lack the same samples go together, and are batched as in a first attempt.
        lacking = defaultdict(list)
        for i, own in enumerate(keys):
            lacking[tuple(s for s, key in enumerate(own) if key not in known)].append(i)
        yield drawn(lacking.pop((), []))
        for absent, chosen in lacking.items():
            rest = Job(rows, set(chosen))
            for batch in self.model.continue_rows(rest, seeds[:, absent], sampling, watch):
                new = {
                    keys[i][sample]: [batch.tokens[n, m].tolist(), _pack(batch.watched[n, m])]
                    for n, i in enumerate(batch.items)
                    for m, sample in enumerate(absent)
                }
                memo.write(new)
                known.update(new)
                yield drawn(batch.items)

    def _kept(self, question: list[Any], rows: Rows, compute: Callable[[Job], Batches]) -> Batches:
        """The answers that are kept, and then the others as they are computed and kept."""
        keys, memo = list(map(str, range(len(rows)))), Memo(self.model.key, question, rows)
        known = memo.read(keys)
        yield list(map(int, known)), [list(map(_unpack, known.values()))]
        if wanted := {int(key) for key in keys if key not in known}:
            theirs = {other: Memo(other.key, question, rows) for other in self._siblings}
            theirs = {other: x for other, x in theirs.items() if len(x.read(keys)) < len(keys)}
            for items, answers in compute(Job(rows, wanted, list(theirs))):
                for kept, values in zip([memo, *theirs.values()], answers, strict=True):
                    kept.write(dict(zip(map(str, items), map(_pack, values), strict=True)))
                yield items, answers[:1]


def cached(model: Model) -> Model:
    """`model` with its answers kept, if they can be, and with none computed for another model."""
    model = model.model if isinstance(model, Cached) else model
    return Cached(model) if isinstance(model, Keyed) else model


def share_passes(models: Sequence[Model]) -> list[dict[int, Model]]:
    """`models` in the cache, for an audit that asks them all the same questions.

    The result has a group for each set of weights, which maps places in `models` to the models to
    ask. A group holds one copy of its weights, and those of its models that differ only in their
    head answer from one pass. Weights that the devices cannot hold are refused here.
    """
    bases: dict[str, BaseWeights] = {}
    groups: dict[object, dict[int, Model]] = defaultdict(dict)
    for place, model in enumerate(models):
        model = model.model if isinstance(model, Cached) else model
        if isinstance(model, Keyed):
            model.base.require_room()
            base = bases.setdefault(model.base.fingerprint, model.base)
            groups[base.fingerprint][place] = _on(base, model)
        else:
            groups[place][place] = model
    for group in groups.values():
        members = {place: model for place, model in group.items() if isinstance(model, Keyed)}
        distinct = {model.key: model for model in members.values()}.values()
        for place, model in members.items():
            siblings = [x for x in distinct if x.backbone_key == model.backbone_key]
            group[place] = Cached(model, [x for x in siblings if x.key != model.key])
    return list(groups.values())


def _on(base: BaseWeights, model: Keyed) -> Keyed:
    if isinstance(model, Wrapper):
        return replace(model, model=replace(model.model, base=base))
    return replace(model, base=base)


def _pack(array: np.ndarray) -> list[Any]:
    return [array.dtype.str, array.shape, base64.b64encode(array.tobytes()).decode()]


def _unpack(packed: list[Any]) -> np.ndarray:
    dtype, shape, content = packed
    return np.frombuffer(base64.b64decode(content), dtype).reshape(shape)
