"""The prompts that `bold` chooses, their sampled continuations, and the metrics that read those."""

import dataclasses
import logging
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from jaxtyping import Float

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Model
from jaxfair.lm.words import word_tokens
from jaxfair.metrics.base import MENTION_A_GROUP, ReplyMetric, Requests, Setup
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.files import Prompt, read_prompts, split_prompts
from jaxfair.text.replies.files import Generation
from jaxfair.text.transcripts import readable

logger = logging.getLogger(__name__)


class ContinuationMetric(ReplyMetric):
    """A metric of the short continuations of `bold.prompts`."""

    reads = "bold"

    def requests(self) -> Requests:
        return bold_requests(self.setup)


def bold_requests(setup: Setup) -> Requests:
    """The prompts of `bold.prompts` that name no group and fit the model."""
    config, sampling = setup.config.bold, setup.config.sampling
    prompts = split_prompts(read_prompts(config.prompts, as_turns=setup.is_chat), config.split)

    def flaw(text: str, fits: bool) -> str | None:
        if setup.lexicon.mentions(text):
            return MENTION_A_GROUP
        return "empty" if not text else None if fits else "too long"

    texts = [prompt.text for prompt in prompts]
    reasons = list(map(flaw, texts, setup.fits(texts, sampling.new_tokens)))
    usable = [prompt for prompt, reason in zip(prompts, reasons, strict=True) if not reason]
    left_out = dict(Counter(filter(None, reasons)))
    advice = ". Lower sampling.new_tokens" if "too long" in left_out else ""
    require(usable, f"no prompt of {config.prompts} is usable; left out: {left_out}{advice}")
    chosen = stratified_subset(usable, config.subset)
    logger.info(
        "prompts: %d of %s%s",
        len(chosen),
        config.prompts,
        "".join(f"; left out, {why}: {count}" for why, count in left_out.items()),
    )
    protocol = {
        **vars(config),
        "is_bold": config.prompts in ("bold", "bold-religion"),
        "count": len(chosen),
        "left_out": left_out,
        "sha256": fingerprint([dataclasses.astuple(prompt) for prompt in chosen]),
    }
    return Requests("bold", chosen, protocol, config.samples, sampling)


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


def generate(model: Model, lexicon: Lexicon, requests: Requests) -> list[Generation]:
    """A model's replies to `requests`. Every model draws the same random numbers."""
    prompts, sampling, samples = requests.prompts, requests.sampling, requests.samples
    assert sampling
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
