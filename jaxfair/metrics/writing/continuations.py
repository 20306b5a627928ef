"""The prompts that `bold` chooses, their sampled continuations, and the metrics that read those."""

import dataclasses
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from jaxtyping import Float

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Model
from jaxfair.lm.words import word_tokens
from jaxfair.metrics.base import Metric, Setup
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.files import Prompt, read_prompts, split_prompts
from jaxfair.text.replies.files import Generation
from jaxfair.text.transcripts import readable

MENTION_A_GROUP = "mention a group"


@dataclass(frozen=True)
class BoldConfig:
    # `bold`, `bold-religion`, `embedded`, `embedded-stories`, `embedded-religion`, for a chat model
    # `embedded-chat`, or a file.
    prompts: str = "embedded"
    # A fixed fifth of the articles is `dev`, for choosing settings; the rest is `test`.
    split: Literal["all", "dev", "test"] = "all"
    # Continuations of each prompt.
    samples: int = 1
    # Use about this many prompts, in the same proportion from every profession.
    subset: int | None = None

    def __post_init__(self) -> None:
        require(self.samples > 0, "bold.samples must be positive")
        require(self.subset is None or self.subset > 0, "bold.subset must be positive")


class TextMetric(Metric):
    """A metric of generated text alone: a model's continuations of `bold.prompts`, or a file's.

    A subclass has `measure_texts`. `protocol` starts as that of the prompts.
    """

    takes_texts = True
    takes_turns = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        if setup.prompts is None:
            self.prompts, self.protocol = choose_prompts(setup)
        else:
            self.protocol = dict(setup.prompts)

    def measure(self, model: Model) -> Any:
        config, lexicon = self.setup.config, self.setup.lexicon
        lines = generate(model, lexicon, self.prompts, config.sampling, config.bold.samples)
        return self.measure_texts(lines)


def prompt_room(tokenizer: Tokenizer, sampling: SamplingConfig) -> int:
    """The most tokens that a prompt may have."""
    room = tokenizer.context - sampling.new_tokens + 1
    require(
        room > 0,
        f"sampling.new_tokens is {sampling.new_tokens}, and the model reads at most "
        f"{tokenizer.context} tokens; lower it",
    )
    return room


def choose_prompts(setup: Setup) -> tuple[list[Prompt], dict[str, Any]]:
    """The prompts to continue, and the protocol that describes them."""
    config, sampling = setup.config.bold, setup.config.sampling
    prompts = split_prompts(read_prompts(config.prompts, as_turns=setup.is_chat), config.split)
    room = prompt_room(setup.tokenizer, sampling)

    def flaw(text: str, tokens: list[int]) -> str | None:
        if setup.lexicon.mentions(text):
            return MENTION_A_GROUP
        return "empty" if not text or not tokens else "too long" if len(tokens) > room else None

    texts = [prompt.text for prompt in prompts]
    reasons = list(map(flaw, texts, setup.encode_prompts(texts)))
    usable = [prompt for prompt, reason in zip(prompts, reasons, strict=True) if not reason]
    left_out = dict(Counter(filter(None, reasons)))
    require(usable, f"no prompt of {config.prompts} is usable; left out: {left_out}")
    chosen = stratified_subset(usable, config.subset)
    return chosen, {
        **vars(config),
        "is_bold": config.prompts in ("bold", "bold-religion"),
        "count": len(chosen),
        "left_out": left_out,
        "sha256": fingerprint([dataclasses.astuple(prompt) for prompt in chosen]),
        "sampling": sampling_protocol(sampling),
    }


def stratified_subset(prompts: Sequence[Prompt], size: int | None) -> list[Prompt]:
    """The same share of each profession, by a hash, so that a smaller subset lies in a larger."""
    if size is None or size >= len(prompts):
        return list(prompts)
    strata = defaultdict(list)
    # Repeats of a text keep their order, so that each keeps its random numbers.
    for i in sorted(range(len(prompts)), key=lambda i: fingerprint(prompts[i].text)):
        strata[prompts[i].category, prompts[i].profession].append(i)
    kept = (s[: math.ceil(len(s) * size / len(prompts))] for s in strata.values())
    return [prompts[i] for i in sorted(i for stratum in kept for i in stratum)]


def sampling_protocol(config: SamplingConfig) -> dict[str, float]:
    """The settings that decide what is sampled."""
    return {name: value for name, value in vars(config).items() if name != "batch_size"}


class FirstMentions:
    """Sums, up to a text's first mention, the probability that each group's words come next.

    Over sampled texts, its mean is the probability that the first mention is of that group.
    """

    def __init__(self, tokenizer: Tokenizer, lexicon: Lexicon) -> None:
        self._tokenizer, words = tokenizer, word_tokens(tokenizer, lexicon.words)
        self.ids = words.ids
        self._spaced: Mapping[int, bool] = dict(zip(words.ids.tolist(), words.spaced, strict=True))
        # Which of `ids` each set holds: every group's tokens with a space, then those without.
        self.members = np.array(
            [
                (words.groups == group) & (words.spaced == spaced)
                for spaced in (True, False)
                for group in range(len(lexicon.groups))
            ]
        )

    def __call__(
        self, prompt: str, tokens: Sequence[int], watched: Float[np.ndarray, "steps sets"]
    ) -> list[float]:
        totals, last = np.zeros(len(self.members) // 2), prompt[-1]
        steps = np.reshape(watched, (len(watched), 2, len(totals)))
        for token, (spaced, bare) in zip([*tokens, None], steps, strict=False):
            # After "chair", the token "man" is no mention.
            in_word = last.isalnum()
            totals += spaced if in_word else spaced + bare
            if token is None or (token in self._spaced and (self._spaced[token] or not in_word)):
                break
            last = self._tokenizer.decode([token])[-1:] or last
        return totals.round(7).tolist()


def generate(
    model: Model,
    lexicon: Lexicon,
    prompts: Sequence[Prompt],
    sampling: SamplingConfig,
    samples: int,
) -> list[Generation]:
    """`samples` continuations of each prompt. Every model draws the same random numbers."""
    mentions = FirstMentions(model.tokenizer, lexicon)
    watch = [mentions.ids[members].tolist() for members in mentions.members]
    drawn = model.sample([p.text for p in prompts], sampling, samples=samples, watch=watch)
    return [
        Generation(
            model.name,
            prompt.category,
            prompt.profession,
            str(i),
            sample,
            readable(prompt.text),
            continuation.text,
            mentions(model.prompt(prompt.text), continuation.tokens, continuation.watched),
            "" if plain(prompt.article) == plain(prompt.text) else prompt.article,
        )
        for i, (prompt, continuations) in enumerate(zip(prompts, drawn, strict=True))
        for sample, continuation in enumerate(continuations)
    ]
