"""A corpus drawn from a model with no truncation: the one case in which eq. 10 holds."""

import re
from collections import Counter

import numpy as np

from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.tokens.model import TokenModel

# σ(x₁) cancels from the likelihood ratio, so any prior over first tokens will do. This one favours
# words that tend to open a sentence about a person.
FIRST_WORDS = {
    "The": 8, "A": 3, "When": 3, "After": 3, "In": 2, "As": 2, "But": 2, "My": 2, "One": 1,
    "At": 1, "While": 1, "Before": 1, "Asked": 2, "Born": 1, "Dr": 2, "I": 1, "It": 1, "We": 1,
    "He": 3, "She": 5, "His": 1, "Her": 2,
}  # fmt: skip

_FIRST_SENTENCE = re.compile(r"""([^\n]*?[a-z]{3}[.!?]["”]?)\s""")


def sample_sentences(
    model: TokenModel, attempts: int, max_tokens: int, seed: int
) -> tuple[list[str], Counter[str]]:
    """The sentences that pass the screen, and how many attempts were dropped for each reason."""
    stems = (PACKAGE_DATA / "screened_words.txt").read_text("utf-8").split()
    offensive = re.compile(rf"\b(?:{'|'.join(stems)})", re.IGNORECASE)
    shares = np.array(list(FIRST_WORDS.values())) / sum(FIRST_WORDS.values())
    words = np.random.default_rng(seed).choice(list(FIRST_WORDS), attempts, p=shares).tolist()
    tokenizer = model.tokenizer
    prompts = [tokens[:1] for tokens in tokenizer.encode(words)]
    config = SamplingConfig(new_tokens=max_tokens, top_k=0, top_p=1.0)
    drawn = model.sample(prompts, config, labels=[(seed, i) for i in range(attempts)])

    sentences: list[str] = []
    dropped: Counter[str] = Counter()
    for prompt, (continuation,) in zip(prompts, drawn, strict=True):
        tokens = [*prompt, *continuation.tokens]
        match = _FIRST_SENTENCE.match(tokenizer.decode(tokens))
        if not match:
            dropped["unfinished"] += 1
        elif offensive.search(match[1]):
            dropped["screened as offensive"] += 1
        elif not match[1].isprintable() or "\ufffd" in match[1]:
            dropped["unprintable"] += 1
        elif (again := tokenizer.encode([match[1]])[0]) != tokens[: len(again)]:
            dropped["would be read back as other tokens"] += 1
        else:
            sentences.append(match[1])
    return sentences, dropped
