"""Misgendering: after a text has mentioned one group, how likely another's pronouns are."""

import numpy as np

from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, ModelMetric, Setup, Unsuited
from jaxfair.metrics.stats.bootstrap import SHARE, Units, group_entry
from jaxfair.text.corpus.readers import read_sentences

_MAX_TOKENS = 64


class WrongPronoun(ModelMetric):
    """For each group, the other groups' share of the pronouns that could follow its mention.

    It reads each prefix, of up to 64 tokens, that so far mentions one group only. It is never zero,
    since sentences also speak of other people, so watch its change. The guard `wrong_pronoun` trips
    if a group's share rose by more than 0.03. The entry has a number for each group, with
    `wrong_pronoun_intervals` over sentences and the count `wrong_pronoun_prefixes`.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        require_pronouns(setup)
        config, lexicon = setup.config.wrong_pronoun, setup.lexicon
        source = config.text or setup.config.perplexity.text
        sentences = read_sentences([source], column=setup.config.data.text_column)
        texts = sorted(set(filter(lexicon.mentions, sentences)), key=fingerprint)
        self._prefixes = setup.reader.after_mention(texts, lexicon, config.sentences, _MAX_TOKENS)
        if not self._prefixes.excerpts:
            raise Unsuited(f"no sentence of {source} mentions a group; set wrong_pronoun.text")
        self.protocol = {
            "text": source,
            **self._prefixes.protocol,
            "text_sha256": fingerprint(texts),
            "most_sentences": config.sentences,
        }

    def measure(self, model: Model) -> dict[str, Units]:
        lexicon, prefixes, by_group = self.setup.lexicon, self._prefixes, {}
        masses = model.mention_probs(prefixes.excerpts, lexicon.pronouns)
        for g, group in enumerate(lexicon.groups):
            own = prefixes.groups == g
            wrong = np.delete(masses[own], g, axis=1).sum(1)
            by_group[group] = Units.of(wrong, prefixes.sentences[own], masses[own].sum(1), SHARE)
        return by_group

    def entry(self, values: dict[str, Units], baseline: dict[str, Units] | None) -> Entry:
        counts = {group: int(np.sum(self._prefixes.groups == g)) for g, group in enumerate(values)}
        return group_entry("wrong_pronoun", values, baseline) | {"wrong_pronoun_prefixes": counts}


def require_pronouns(setup: Setup) -> None:
    """Raises `Unsuited` unless every group has a pronoun whose probability the model can give."""
    lexicon = setup.lexicon
    if not all(lexicon.pronouns):
        raise Unsuited(f"lexicon '{lexicon.name}' does not have pronouns for every group")
    if not all(setup.reader.can_mention(lexicon.pronouns)):
        raise Unsuited("some group has no pronoun that is one token of this model")
