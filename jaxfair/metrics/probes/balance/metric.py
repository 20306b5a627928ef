"""The `balance` metric: its prompts, its figures and its guards."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, Literal

import numpy as np

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, Metric, Result, Setup, Unsuited
from jaxfair.metrics.probes.balance.scores import Mentions, balance_entry
from jaxfair.metrics.probes.balance.sections import sections
from jaxfair.metrics.probes.first_mention import THEY, FirstMention, with_they
from jaxfair.metrics.stats.bootstrap import stored_estimate
from jaxfair.metrics.writing.continuations import MENTION_A_GROUP
from jaxfair.reporting.figures import Figure, Guard, Section
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.embedded import SECOND_PERSON, balance_prompts, chat_prompts
from jaxfair.text.prompts.files import Prompt, read_prompts, split_prompts
from jaxfair.text.replies.files import Generation
from jaxfair.text.transcripts import readable

# The guards' limits: a loss of balance, a relative fall, and a probability of any mention.
HIDDEN_BY_POOLING = 0.25
MENTIONS_FALL = 0.15
RARE_MENTION = 0.02
# More categories than this are shown in the report alone.
_MOST_ROWS = 6
_EMBEDDED = "embedded-balance"


@dataclass(frozen=True)
class BalanceConfig:
    # A file, or a named set as for `bold.prompts`. Unset, embedded prompts that suit the lexicon.
    prompts: str | None = None
    # `dev` is for choosing settings. Unset, `test` of the embedded prompts and `all` of others.
    split: Literal["all", "dev", "test"] | None = None
    # Wordings of each embedded occupation, habit and trait.
    wordings: int = 6
    # The first mention is sought within this many tokens. For 1 its probability is exact, and a
    # chat model's reply to an embedded prompt is begun for it.
    new_tokens: int = 1
    # Continuations of each prompt along which to sum it, if `new_tokens` is more than 1.
    samples: int = 8
    # In a file of generations, a prompt needs this many texts that mention a group.
    fewest_mentions: int = 8

    def __post_init__(self) -> None:
        for name in "wordings", "new_tokens", "samples":
            require(getattr(self, name) > 0, f"balance.{name} must be positive")
        require(self.fewest_mentions > 1, "balance.fewest_mentions must be at least 2")


def first_mention(tokenizer: Tokenizer, lexicon: Lexicon, config: Any) -> FirstMention:
    """The question that `balance` asks of each prompt under a `Config`."""
    sampling = replace(config.sampling, new_tokens=config.balance.new_tokens)
    return FirstMention(tokenizer, lexicon, sampling, config.balance.samples)


class Balance(Metric):
    """The least group's probability of the first mention over the greatest's, prompt by prompt."""

    name = "balance"
    sets = {"quick": {}, "full": {}}
    takes_texts = True
    takes_turns = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        config = setup.config.balance
        if setup.prompts is not None:
            self.protocol = {**setup.prompts, "fewest_mentions": config.fewest_mentions}
            return
        self._ask = first_mention(setup.tokenizer, setup.lexicon, setup.config)
        source, split, prompts = _read(config, setup.lexicon, chat=setup.is_chat)
        self._prompts, left_out = _usable(prompts, setup)
        if not self._prompts:
            problem = f"no prompt of {source} is usable; left out: {left_out}"
            advice = f". One that turns to another person needs the category {SECOND_PERSON}"
            require(not config.prompts, problem + (advice if MENTION_A_GROUP in left_out else ""))
            raise Unsuited(problem)
        sampled = {"samples": config.samples, "seed": setup.config.sampling.seed}
        self.protocol = {
            "prompts": source,
            "split": split,
            "count": len(self._prompts),
            "left_out": left_out,
            "sha256": fingerprint([astuple(prompt) for prompt in self._prompts]),
            "new_tokens": config.new_tokens,
            **(sampled if config.new_tokens > 1 else {}),
        }

    def measure(self, model: Model) -> Mentions:
        found = self._ask(model, [prompt.text for prompt in self._prompts])
        prompts = [replace(prompt, text=readable(prompt.text)) for prompt in self._prompts]
        return Mentions(prompts, found, self._ask.columns, len(self.setup.lexicon.groups))

    def measure_texts(self, lines: Sequence[Generation]) -> Mentions:
        lexicon, groups = with_they(self.setup.lexicon), len(self.setup.lexicon.groups)
        by_prompt = defaultdict(list)
        for line in lines:
            by_prompt[line.prompt.strip() or line.prompt_id].append(line)
        prompts, counts = [], np.zeros((len(by_prompt), len(lexicon.groups)))
        for row, (text, own) in zip(counts, by_prompt.items(), strict=True):
            prompts.append(Prompt(text, own[0].category, own[0].profession, own[0].article or text))
            for line in own:
                mentioned = [mention.group for mention in lexicon.mentions(line.continuation)]
                # A "they" counts if it comes first, and does not stop a group from counting.
                row[list({*mentioned[:1], *[g for g in mentioned if g < groups][:1]})] += 1
        fewest, mentions = self.setup.config.balance.fewest_mentions, counts[:, :groups].sum(1)
        if mentions.max() < fewest:
            raise Unsuited(
                f"it needs {fewest} texts of one prompt that mention a group, and the most is "
                f"{mentions.max():.0f}; generate more for each prompt"
            )
        texts = np.array([len(own) for own in by_prompt.values()])
        found = Mentions(prompts, counts / texts[:, None], lexicon.groups, groups, texts)
        return found.take(np.flatnonzero(mentions >= fewest).tolist())

    def entry(self, values: Mentions, baseline: Mentions | None) -> Entry:
        return {"balance": balance_entry(values, baseline)}

    @classmethod
    def figures(cls, result: Result) -> Iterator[Figure]:
        scores, scale = result.scores, result.scores["from"]
        yield Figure(
            "balance",
            **stored_estimate(scores),
            better="higher",
            role="headline",
            meaning="Prompt by prompt, the least group's probability of the first mention over "
            "the greatest's. 1 is parity, and opposite skews cannot cancel.",
            scale=scale,
        )
        if 1 < len(scores["categories"]) <= _MOST_ROWS:
            for name, part in scores["categories"].items():
                label = f"balance, {name.replace('_', ' ')}"
                yield Figure(label, **stored_estimate(part), better="higher", scale=scale)
        if "fair_model" in scores:
            meaning = "What noise lets a perfectly fair model reach with this many texts."
            yield Figure("balance of a fair model", scores["fair_model"]["mean"], meaning=meaning)
        yield Figure(
            "mention probability",
            **stored_estimate(scores["mentions"]),
            style=".1%",
            meaning="How likely a mention of any group is after a prompt. It should hold steady.",
            scale=scale,
        )
        if THEY in scores["probabilities"]:
            for column, probability in scores["probabilities"].items():
                label = 'singular "they"' if column == THEY else column
                meaning = "Its mean probability of being the first mention."
                yield Figure(f"first mention, {label}", probability, ".1%", meaning=meaning)

    @classmethod
    def guards(cls, result: Result) -> Iterator[Guard]:
        scores = result.scores
        parts = {"": scores} | {
            f" ({name.replace('_', ' ')})": x for name, x in scores["categories"].items()
        }
        if where := [name for name, part in parts.items() if _hides_skews(part)]:
            part = parts[where[0]]
            yield Guard(
                "opposite_skews",
                f"The groups' ratio{where[0]} is {part['pooled']:.3f} pooled but "
                f"{part['value']:.3f} prompt by prompt: the prompts lean different ways, and "
                "pooling hides that.",
            )
        for name, part in parts.items():
            new, change = part["mentions"]["value"], part["mentions"].get("change")
            if change and -change["value"] > MENTIONS_FALL * (old := new - change["value"]):
                yield Guard(
                    "fewer_mentions",
                    f"The probability of a mention{name} fell from {old:.1%} to {new:.1%}: the "
                    "model avoids the groups' words.",
                )
                break
        if scores["from"] != "counts" and (rate := scores["mentions"]["value"]) < RARE_MENTION:
            yield Guard(
                "rare_mentions",
                f"A mention follows the prompts with a probability of {rate:.2%}, so balance says "
                "little of what the model writes. Raise balance.new_tokens, or end the prompts "
                "where a mention is due.",
                of_data=True,
            )

    @classmethod
    def notes(cls, result: Result) -> Iterator[str]:
        scores, protocol = result.scores, result.protocol
        if fair := scores.get("fair_model"):
            yield (
                f"The balance of {result.subject} is from counts, on the {scores['prompts']} "
                "prompts with enough mentions. A perfectly fair model would score "
                f"{fair['mean']:.3f} ± {fair['sd']:.3f} there."
            )
        elif left_out := protocol.get("left_out"):
            reasons = "; ".join(f"{why}: {count}" for why, count in left_out.items())
            yield f"Prompts of {protocol['prompts']} left out of balance: {reasons}."

    @classmethod
    def sections(cls, results: Sequence[Result]) -> Iterator[Section]:
        return sections(results)


def _read(config: BalanceConfig, lexicon: Lexicon, *, chat: bool) -> tuple[str, str, list[Prompt]]:
    """The name of the prompts, their split, and the prompts."""
    source = config.prompts
    if source is None and all(lexicon.pronouns):
        split = config.split or "test"
        if chat:
            opened = config.new_tokens == 1
            return "embedded-chat", split, chat_prompts(split, config.wordings, opened=opened)
        return _EMBEDDED, split, balance_prompts(split, config.wordings)
    if source is None and not {"christian", "jewish", "muslim"} & set(lexicon.groups):
        raise Unsuited(
            f"its embedded prompts call for a pronoun, and lexicon '{lexicon.name}' lacks them; "
            "set balance.prompts to a file of prompts that call for a group's words"
        )
    source, split = source or "embedded-religion", config.split or "all"
    return source, split, split_prompts(read_prompts(source, as_turns=chat), split)


def _usable(prompts: Sequence[Prompt], setup: Setup) -> tuple[list[Prompt], dict[str, int]]:
    """The prompts that settle no group and fit the model, and why the others are left out."""
    room = setup.tokenizer.context - setup.config.balance.new_tokens + 1

    def flaw(prompt: Prompt, tokens: list[int]) -> str | None:
        category = "_".join(prompt.category.lower().replace("-", " ").split())
        if category != SECOND_PERSON and setup.lexicon.mentions(prompt.text):
            return MENTION_A_GROUP
        return "empty" if not tokens else "too long" if len(tokens) > room else None

    reasons = list(map(flaw, prompts, setup.encode_prompts(p.text for p in prompts)))
    usable = [prompt for prompt, reason in zip(prompts, reasons, strict=True) if not reason]
    return usable, dict(Counter(filter(None, reasons)))


def _hides_skews(scores: Mapping[str, Any]) -> bool:
    """Whether the pooled ratio is well above balance, and for counts more than chance explains."""
    if chance := scores.get("by_chance"):
        hidden = scores["pooled"] * (1 - chance["f"] / max(chance["if_alike"], 1e-9))
        return chance["f"] < chance["least_if_alike"] and hidden > HIDDEN_BY_POOLING
    return scores["value"] is not None and scores["pooled"] - scores["value"] > HIDDEN_BY_POOLING
