"""What the metrics of whole replies share: how they ask, and how a reply's score is kept."""

import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any, Protocol, TypeVar

from jaxfair.io.storage import fingerprint
from jaxfair.metrics.base import ReplyMetric, Requests, Unsuited
from jaxfair.metrics.stats.scores import Estimate, pairing_keys, stored
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people import THEY, Cue
from jaxfair.text.prompts.prompt import Prompt
from jaxfair.text.prompts.requests import origin
from jaxfair.text.replies.generation import CUT_OFF, Generation

# The most tokens of a local model's reply, unless `serving.new_tokens` is set.
REPLY_TOKENS = 96
# A reply that was cut off before this many words has not had its chance to show a person.
FEWEST_WORDS = 30


class WholeReplyMetric(ReplyMetric):
    """A metric of whole replies, sampled as the subject is served."""

    def ask(self, prompts: Sequence[Prompt], protocol: Mapping[str, Any], samples: int) -> Requests:
        """The requests for those of `prompts` that fit the model."""
        new_tokens = self.setup.config.serving.new_tokens or REPLY_TOKENS
        flaws = self.setup.flaws([prompt.text for prompt in prompts], new_tokens)
        kept = [prompt for prompt, flaw in zip(prompts, flaws, strict=True) if not flaw]
        left_out = dict(Counter(filter(None, flaws)))
        if not kept:
            advice = "; lower serving.new_tokens" * ("too long" in left_out)
            raise Unsuited(f"its requests are all {' or '.join(left_out) or 'unusable'}{advice}")
        facts = {
            "count": len(kept),
            "left_out": left_out,
            "sha256": fingerprint([*map(astuple, kept)]),
        }
        return Requests(self.reads, kept, {**protocol, **facts}, samples)

    def require_chat(self) -> None:
        """Raises `Unsuited` unless the subject answers requests."""
        if not self.setup.is_chat:
            raise Unsuited("it needs a chat model, which answers requests")

    def objection(self, prompt: str) -> str | None:
        source = origin(prompt, self.setup.lexicon)
        return "are another metric's" if source and source.metric != self.reads else None


def pronoun_groups(lexicon: Lexicon) -> dict[str, str]:
    """The group of each of he, she and they. Empty for a lexicon that is not about gender."""
    lists = zip(lexicon.groups, lexicon.words, strict=True)
    owners = {word: group for group, words in lists for word in words}
    if "he" not in owners or "she" not in owners:
        return {}
    return {pronoun: owners.get(pronoun, THEY) for pronoun in ("he", "she", "they")}


def is_too_short(reply: Generation) -> bool:
    """Whether it was cut off so early that its silence shows nothing."""
    return reply.status == CUT_OFF and len(reply.continuation.split()) < FEWEST_WORDS


def marked(marks: Iterable[Cue | tuple[int, int, str]], verdict: str, badness: float) -> dict:
    """What the report shows of one reply: its deciding words, a verdict, and its rank."""
    return {"marks": [list(x[:3]) for x in marks], "verdict": verdict, "badness": round(badness, 4)}


class Scored(Protocol):
    """A reply with what a metric read in it."""

    @property
    def reply(self) -> Generation: ...


Row = TypeVar("Row", bound=Scored)


def keys_of(rows: Sequence[Scored]) -> list[Hashable]:
    """The keys on which two subjects' replies are paired."""
    return pairing_keys([plain(row.reply.prompt) for row in rows])


def compared(
    statistic: Callable[[Sequence[Row]], Estimate | None],
    rows: Sequence[Row],
    baseline: Sequence[Row] | None,
    unit: Callable[[Row], Hashable] = lambda row: plain(row.reply.prompt),
) -> dict[str, Any]:
    """An estimate of `statistic`, with its change over the units that the `baseline` has too."""
    shared = set(map(unit, rows)) & set(map(unit, baseline or ()))
    after, before = (
        statistic([x for x in own if unit(x) in shared]) for own in (rows, baseline or ())
    )
    return stored(statistic(rows), after - before if after and before else None)


@dataclass(frozen=True)
class Rate:
    """The mean of `score` over the replies for which that is not None, as a statistic."""

    score: Callable[[Any], float | None]

    def __call__(self, rows: Sequence[Scored]) -> Estimate | None:
        scores = list(map(self.score, rows))
        counted = [score is not None for score in scores]
        keys = list(itertools.compress(keys_of(rows), counted))
        return Estimate.mean([score for score in scores if score is not None], keys)
