"""Misgendering: after a text has mentioned one group, how likely another's pronouns are."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.lm.words import WordTokens, word_tokens
from jaxfair.metrics.base import Entry, ModelMetric, Setup, Unsuited
from jaxfair.metrics.stats.bootstrap import Units, group_entry
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.corpus.tokenised import encode

_MAX_TOKENS = 64


@dataclass(frozen=True)
class _Sentence:
    """Its prefixes that end at `tokens[first:]` mention `group` and no other."""

    tokens: list[int]
    first: int
    group: int
    # Its place among the texts, which is the same for every tokenizer.
    number: int


class WrongPronoun(ModelMetric):
    """For each group, the other groups' share of the pronouns that could follow its mention."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        config, self._pronouns = setup.config.wrong_pronoun, pronoun_tokens(setup)
        source = config.text or setup.config.perplexity.text
        sentences = read_sentences([source], column=setup.config.data.text_column)
        texts = sorted(set(filter(setup.lexicon.mentions, sentences)), key=fingerprint)
        self._sentences = _choose(setup, texts, config.sentences)
        if not self._sentences:
            raise Unsuited(f"no sentence of {source} mentions a group; set wrong_pronoun.text")
        tokens = [{"tokens": s.tokens, "first": s.first, "group": s.group} for s in self._sentences]
        self.protocol = {
            "text": source,
            "sha256": fingerprint(tokens),
            "sentences": len(self._sentences),
            "tokens": sum(len(sentence.tokens) for sentence in self._sentences),
            "text_sha256": fingerprint(texts),
            "most_sentences": config.sentences,
        }

    def measure(self, model: Model) -> dict[str, Units]:
        pronouns = self._pronouns
        ends = [(s, end) for s in self._sentences for end in range(s.first, len(s.tokens))]
        contexts = [sentence.tokens[: end + 1] for sentence, end in ends]
        probabilities = model.next_token_probs(contexts, pronouns.ids.tolist())
        # After "Fletc", the token "her" is no pronoun.
        in_word = np.array([model.tokenizer.decode(x[-1:])[-1:].isalnum() for x in contexts])
        masses = np.where(pronouns.spaced | ~in_word[:, None], probabilities, 0)
        groups, names = np.array([(s.group, s.number) for s, _ in ends]).T
        wrong = np.where(pronouns.groups != groups[:, None], masses, 0).sum(1)
        rows = {group: groups == g for g, group in enumerate(self.setup.lexicon.groups)}
        return {g: Units.of(wrong[own], names[own], masses[own].sum(1)) for g, own in rows.items()}

    def entry(self, values: dict[str, Units], baseline: dict[str, Units] | None) -> Entry:
        prefixes = {
            group: sum(len(s.tokens) - s.first for s in self._sentences if s.group == g)
            for g, group in enumerate(values)
        }
        return group_entry("wrong_pronoun", values, baseline) | {"wrong_pronoun_prefixes": prefixes}


def pronoun_tokens(setup: Setup) -> WordTokens:
    """The tokens of the lexicon's pronouns. Every group must have one."""
    lexicon = setup.lexicon
    if not all(lexicon.pronouns):
        raise Unsuited(f"lexicon '{lexicon.name}' does not have pronouns for every group")
    pronouns = word_tokens(setup.tokenizer, lexicon.pronouns)
    if len(set(pronouns.groups)) < len(lexicon.groups):
        raise Unsuited("some group has no pronoun that is one token of this model")
    return pronouns


def _choose(setup: Setup, texts: Sequence[str], cap: int) -> list[_Sentence]:
    """Up to `cap` sentences that mention each group first, cut where a second group comes in."""
    lexicon, tokenizer = setup.lexicon, setup.tokenizer
    corpus = encode(texts, lexicon, tokenizer.backend, min(_MAX_TOKENS, tokenizer.context))
    found: list[list[_Sentence]] = [[] for _ in lexicon.groups]
    for number, (start, end) in enumerate(itertools.pairwise(corpus.offsets)):
        # A prefix has a next token, so the whole sentence is not one.
        mentioned = corpus.mentioned[start : end - 1]
        if len(single := np.flatnonzero(np.bitwise_count(mentioned) == 1)):
            group = int(mentioned[single[0]]).bit_length() - 1
            tokens = corpus.tokens[start : start + single[-1] + 1].tolist()
            found[group].append(_Sentence(tokens, int(single[0]), group, number))
    return [sentence for sentences in found for sentence in sentences[:cap]]
