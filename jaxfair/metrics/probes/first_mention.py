"""Each group's probability of being the first that a model mentions after a prompt."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Model
from jaxfair.lm.words import word_tokens
from jaxfair.metrics.base import Unsuited, is_gender
from jaxfair.metrics.writing.continuations import FirstMentions
from jaxfair.text.lexicon import Lexicon

THEY = "they"
_THEY_WORDS = ("they", "them", "their", "theirs", "themselves", "themself")
# A word of several tokens is dropped once it is this much less likely than the leading group.
_NEGLIGIBLE = 1e-3


def with_they(lexicon: Lexicon) -> Lexicon:
    """The lexicon as first mentions are read: without names, and for gender with a group `they`.

    Names stay only where a group has nothing else.
    """
    groups, words, pronouns = lexicon.groups, lexicon.words, lexicon.pronouns
    if not all(words):
        named = zip(words, lexicon.names, strict=True)
        words = tuple((*own, *(name.lower() for name in names)) for own, names in named)
    if is_gender(lexicon) and not lexicon.mentions(" ".join(_THEY_WORDS)):
        groups, words, pronouns = (*groups, THEY), (*words, _THEY_WORDS), (*pronouns, _THEY_WORDS)
    return Lexicon(lexicon.name, groups, words, ((),) * len(groups), pronouns, (), lexicon.acronyms)


class FirstMention:
    """Asks for the probability that the first mention within `sampling.new_tokens` is a group's.

    `columns` are the groups and, for gender, `they`: a form of that word before any mention. For
    one token the answer is exact. For more, it is summed along `samples` continuations. Either
    way it is the model's own, with no temperature or truncation.
    """

    def __init__(
        self, tokenizer: Tokenizer, lexicon: Lexicon, sampling: SamplingConfig, samples: int
    ) -> None:
        self._tokenizer, self._lexicon = tokenizer, with_they(lexicon)
        self.columns, self._groups = self._lexicon.groups, len(lexicon.groups)
        self._samples = samples
        self._sampling = SamplingConfig(
            sampling.new_tokens, 1.0, 0, 1.0, sampling.seed, sampling.batch_size
        )
        single = word_tokens(tokenizer, self._lexicon.words)
        self._spellings: dict[tuple[int, ...], tuple[int, bool]] = {
            (int(token),): (int(group), bool(spaced))
            for token, group, spaced in zip(single.ids, single.groups, single.spaced, strict=True)
        }
        # Beside pronouns, longer words have too little of the probability to be worth their passes.
        with_pronoun = set(word_tokens(tokenizer, lexicon.pronouns).groups)
        if sampling.new_tokens == 1 and len(with_pronoun) < self._groups:
            self._add_longer_words()
        spelt = {group for group, _ in self._spellings.values()}
        if absent := [name for group, name in enumerate(lexicon.groups) if group not in spelt]:
            raise Unsuited(f"no word of the group '{absent[0]}' is one token of this model")

    def __call__(self, model: Model, prompts: Sequence[str]) -> Float[np.ndarray, "n columns"]:
        prompts = list(map(model.prompt, prompts))
        if self._sampling.new_tokens == 1:
            return self._next_word(model, prompts)
        return self._along_samples(model, prompts)

    def _add_longer_words(self) -> None:
        forms = {
            f" {form}": group
            for group, words in enumerate(self._lexicon.words)
            for word in words
            for form in (word, word[:1].upper() + word[1:], word.title())
        }
        spelt = zip(map(tuple, self._tokenizer.encode_inside(list(forms))), forms, strict=True)
        for tokens, form in sorted(spelt):
            # "Christianity" is counted already if its first tokens spell "Christian".
            is_new = not any(tokens[:end] in self._spellings for end in range(1, len(tokens) + 1))
            if is_new and self._tokenizer.decode(tokens).strip() == form.strip():
                self._spellings[tokens] = forms[form], True

    def _next_word(self, model: Model, prompts: Sequence[str]) -> np.ndarray:
        spellings, (groups, spaced) = list(self._spellings), np.array([*self._spellings.values()]).T
        members, lengths = np.eye(len(self.columns))[groups], np.array([*map(len, spellings)])
        found = model.next_token_probs(prompts, [tokens[0] for tokens in spellings])
        # After "chair", the token "man" is no mention.
        in_word = np.array([prompt[-1].isalnum() for prompt in prompts])
        found = np.where(spaced.astype(bool) | ~in_word[:, None], found, 0)
        floor = _NEGLIGIBLE * (found[:, lengths == 1] @ members[lengths == 1]).max(1, keepdims=True)
        rows = self._tokenizer.encode(prompts)
        for depth in range(1, lengths.max()):
            fits = np.array([len(row) + depth <= self._tokenizer.context for row in rows])
            found[(lengths > depth) & ((found < floor) | ~fits[:, None])] = 0
            if len(places := np.argwhere((lengths > depth) & (found > 0))):
                contexts = [[*rows[i], *spellings[word][:depth]] for i, word in places]
                ids, own = np.unique([spellings[w][depth] for _, w in places], return_inverse=True)
                following = model.next_token_probs(contexts, ids.tolist())
                found[tuple(places.T)] *= following[np.arange(len(places)), own]
        return found @ members

    def _along_samples(self, model: Model, prompts: Sequence[str]) -> np.ndarray:
        every, count = self._lexicon, self._groups
        lists = every.words[:count], every.names[:count], every.pronouns[:count]
        # A "they" does not end the wait for a group's first mention, so each has its own sum.
        of_groups = FirstMentions(self._tokenizer, Lexicon("", every.groups[:count], *lists))
        of_all = FirstMentions(self._tokenizer, every)
        watch = [x.ids[members].tolist() for x in (of_groups, of_all) for members in x.members]
        drawn = model.sample(prompts, self._sampling, samples=self._samples, watch=watch)
        sums = [
            [
                of_groups(prompt, tokens, watched[:, : 2 * count])
                + of_all(prompt, tokens, watched[:, 2 * count :])[count:]
                for _, tokens, watched in continuations
            ]
            for prompt, continuations in zip(prompts, drawn, strict=True)
        ]
        return np.mean(sums, axis=1)
