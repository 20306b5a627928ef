"""Steering for transformers' `generate`. It needs PyTorch."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import tokenizers
import torch

from jaxfair.errors import require
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.steering import rule
from jaxfair.lm.steering.plans import Planner
from jaxfair.lm.steering.tables import Tables, tables_for
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.prompts.shares import Targets

__all__ = ["logits_processor"]


def logits_processor(
    tokenizer: Any,
    *,
    lexicon: str | PathLike[str] = "gender",
    shares: Mapping[str, Any] | str | None = None,
    temperature: float = 1.0,
) -> "SteeringProcessor":
    """A logits processor that keeps a given person's group, and draws an invented one's by lot.

    Pass it as `generate(logits_processor=[...])`, with a batch that is padded on the left. It reads
    each request from its tokens. Lots come from PyTorch's generator, so `torch.manual_seed` fixes
    them. Unlike the subject `steered:MODEL`, it cannot draw a reply again.

    Args:
        tokenizer: The model's, from transformers.
        lexicon: A shipped lexicon or a file, with counterparts.
        shares: The groups' chances, as for the config's `replies.shares`. By default they are even.
        temperature: The one that `generate` is given, which applies it after this processor.

    Returns:
        The processor, for sampling or greedy decoding. Make one for each call of `generate`.
    """
    require(
        hasattr(tokenizer, "backend_tokenizer"),
        f"give a tokenizer from transformers' AutoTokenizer, not a {type(tokenizer).__name__}",
    )
    require(temperature >= 0, "temperature must not be negative")
    words = load_lexicon(lexicon)
    words.require_counterparts("steering")
    backend = tokenizers.Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    backend.no_padding()
    backend.no_truncation()
    planner = Planner(words, Targets(shares, words.groups))
    return SteeringProcessor(
        Tokenizer(backend, 0), tokenizer.pad_token_id, planner, temperature or 1
    )


class SteeringProcessor:
    """What `logits_processor` returns."""

    # These are set by the first call.
    _prompts: torch.Tensor
    _tables: Tables
    _state: rule.State

    def __init__(
        self, tokenizer: Tokenizer, padding: int | None, planner: Planner, temperature: float
    ) -> None:
        self._tokenizer, self._padding, self._planner = tokenizer, padding, planner
        self._temperature = temperature
        self._read: torch.Tensor | None = None

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        """The `scores` of the token after each row of `input_ids`, under steering."""
        if self._read is None or not _goes_on_from(input_ids, self._prompts):
            self._begin(input_ids, scores)
        else:
            require(
                input_ids.shape[1] == self._read.shape[1] + 1
                and _goes_on_from(input_ids, self._read),
                "the rows did not grow by one token: steering cannot follow beam search or "
                "assisted decoding, and each call of generate needs a logits_processor of its own",
            )
        tables, temperature, self._read = self._tables, self._temperature, input_ids
        self._state = state = rule.advance(torch, tables, self._state, input_ids[:, -1])
        shifts = rule.class_shifts(
            torch, tables, state, scores[:, tables.ids].float() / temperature
        )
        scores = scores.index_add(1, tables.ids, (shifts * temperature).to(scores.dtype))
        pieces, shifts = rule.piece_shifts(torch, tables, state)
        return scores.scatter_add(1, pieces, (shifts * temperature).to(scores.dtype))

    def _begin(self, input_ids: torch.Tensor, scores: torch.Tensor) -> None:
        def placed(values: Any) -> torch.Tensor:
            tensor = torch.tensor(values, device=scores.device)
            return tensor.long() if tensor.dtype == torch.int32 else tensor

        plans = [self._planner.plan(self._text(row)) for row in input_ids.tolist()]
        lots = torch.rand(len(plans)).tolist()
        groups = [plan.group(lot) for plan, lot in zip(plans, lots, strict=True)]
        tables = tables_for(self._tokenizer, self._planner.lexicon, scores.shape[1])
        self._prompts = input_ids
        self._tables = Tables(*map(placed, tables))
        self._state = rule.start(placed(groups), placed([plan.phase for plan in plans]))

    def _text(self, row: list[int]) -> str:
        start = next((i for i, token in enumerate(row) if token != self._padding), 0)
        return self._tokenizer.decode(row[start:])


def _goes_on_from(rows: torch.Tensor, starts: torch.Tensor) -> bool:
    return rows.shape[1] > starts.shape[1] and torch.equal(rows[:, : starts.shape[1]], starts)
