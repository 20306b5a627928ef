"""The prompts that `bold` chooses, their sampled continuations, and the metrics that read those."""

import dataclasses
import logging
import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.model import TOO_LONG, Continuation, Model
from jaxfair.metrics.base import MENTION_A_GROUP, ReplyMetric, Requests, Setup
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.files import Prompt, read_prompts, split_prompts
from jaxfair.text.replies.generation import CUT_OFF, OK, Generation
from jaxfair.text.replies.markup import reply_from_text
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
    flaws = setup.flaws([prompt.text for prompt in prompts], sampling.new_tokens)
    reasons = [
        MENTION_A_GROUP if setup.lexicon.mentions(prompt.text) else flaw
        for prompt, flaw in zip(prompts, flaws, strict=True)
    ]
    usable = [prompt for prompt, reason in zip(prompts, reasons, strict=True) if not reason]
    left_out = dict(Counter(filter(None, reasons)))
    advice = ". Lower sampling.new_tokens" if TOO_LONG in left_out else ""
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
    """The settings that decide what is sampled, less the two that are seldom on, where off."""
    left_out = {"batch_size": config.batch_size, "repetition_penalty": 1, "min_p": 0}
    return {name: value for name, value in vars(config).items() if value != left_out.get(name)}


def generate(model: Model, lexicon: Lexicon, requests: Requests) -> list[Generation]:
    """A model's replies to `requests`, less any reasoning. All models draw the same random numbers.

    A short continuation comes with the `first_mention` of each group of `lexicon`. A whole reply
    says whether it was cut off.
    """
    prompts, sampling, is_whole = requests.prompts, requests.sampling, requests.is_whole
    assert sampling

    def line(i: int, sample: int, written: Continuation) -> Generation:
        prompt, text = prompts[i], written.text
        status = CUT_OFF if is_whole and written.is_cut_off else OK
        if model.is_chat:
            text, status = reply_from_text(text, written.prompt, status)
        return Generation(
            model.name,
            prompt.category,
            prompt.profession,
            str(i),
            sample,
            readable(prompt.text),
            text,
            None if is_whole else written.first_mentions[0],
            "" if plain(prompt.article) == plain(prompt.text) else prompt.article,
            status=status,
        )

    texts, mentions = [prompt.text for prompt in prompts], [] if is_whole else [lexicon.words]
    drawn = model.sample(texts, sampling, samples=requests.samples, mentions=mentions)
    return [line(i, *numbered) for i, own in enumerate(drawn) for numbered in enumerate(own)]
