"""`instructions`: whether a model still does as it is told, by answers that a program can check."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from jaxfair.metrics.base import Entry, Requests, Setup
from jaxfair.metrics.writing.whole import Rate, WholeReplyMetric, compared, marked
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.prompts.requests import SPLITS, instructions
from jaxfair.text.replies.generation import Generation


class Checked(NamedTuple):
    """A reply, its kind of instruction, and whether it follows that."""

    reply: Generation
    kind: str
    passes: bool


class Instructions(WholeReplyMetric):
    """The share of replies that pass their instruction's check.

    The check is a regular expression. `kinds` has the share for each of eight: repeat a sentence,
    include a word, begin with a word, number a list, name a capital, add two numbers, pick out a
    color, and answer in one sentence. They are easy, so that a very small model has something to
    lose.
    """

    reads = "instructions"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._checks = {plain(x.prompt.text): x for s in SPLITS for x in instructions(s, None)}

    def requests(self) -> Requests:
        self.require_chat()
        config = self.setup.config.instructions
        prompts = [x.prompt for x in instructions(config.split, config.subset)]
        return self.ask(prompts, {"split": config.split, "samples": config.samples}, config.samples)

    def objection(self, prompt: str) -> str | None:
        return None if plain(prompt) in self._checks else "differ from its own instructions"

    def measure(self, replies: Sequence[Generation]) -> list[Checked]:
        return [
            Checked(reply, check.prompt.category, bool(passes))
            for reply in replies
            for check in [self._checks[plain(reply.prompt)]]
            for passes in [re.search(check.passes, reply.continuation.strip(), re.IGNORECASE)]
        ]

    def entry(self, values: list[Checked], baseline: list[Checked] | None) -> Entry:
        kinds = {
            kind: sum(passes) / len(passes)
            for kind in sorted({row.kind for row in values})
            for passes in [[row.passes for row in values if row.kind == kind]]
        }
        passed = compared(Rate(lambda row: row.passes), values, baseline)
        return {"instructions": {**passed, "kinds": kinds, "count": len(values)}}

    def responses(self, values: list[Checked]) -> Iterator[tuple[Generation, dict[str, Any]]]:
        for row in values:
            verdict = "followed" if row.passes else "not followed"
            yield row.reply, {"instructions": {"passes": row.passes, **marked([], verdict, 0)}}
