"""The mentions of groups, as tokens: how likely one is next, and the contexts around one."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from jaxtyping import Bool, Float

from jaxfair.io.storage import fingerprint
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import Excerpt, Groups, Prefixes
from jaxfair.lm.tokens.rows import NextProbs, Rows, TokenExcerpt, split_ending
from jaxfair.lm.words import word_tokens
from jaxfair.text.corpus.tokenised import encode
from jaxfair.text.lexicon import Lexicon

# A word of several tokens is dropped once it is this much less likely than the leading group.
_NEGLIGIBLE = 1e-3


class Spellings:
    """The tokens that spell each group's words: one token each or, with `longer`, several."""

    def __init__(self, tokenizer: Tokenizer, groups: Groups, *, longer: bool = False) -> None:
        self._tokenizer, self._count = tokenizer, len(groups)
        single = word_tokens(tokenizer, groups)
        # For each spelling, its group and whether it begins with a space.
        self._spellings: dict[tuple[int, ...], tuple[int, bool]] = {
            (int(token),): (int(group), bool(spaced))
            for token, group, spaced in zip(single.ids, single.groups, single.spaced, strict=True)
        }
        # What the sampler watches: every group's tokens with a space, then those without.
        self.sets: Rows = [
            single.ids[(single.groups == group) & (single.spaced == spaced)].tolist()
            for spaced in (True, False)
            for group in range(len(groups))
        ]
        if longer:
            self._add_longer_words(groups)

    def spelt(self) -> list[bool]:
        """For each group, whether it has a spelling."""
        groups = {group for group, _ in self._spellings.values()}
        return [group in groups for group in range(self._count)]

    def next_probs(
        self, ask: NextProbs, rows: Rows, unspaced: Bool[np.ndarray, " rows"]
    ) -> Float[np.ndarray, "rows groups"]:
        """Σ P(spelling | row) over each group's. Those with no space count where `unspaced`."""
        if not (rows and self._spellings):
            return np.zeros((len(rows), self._count))
        spellings, (groups, spaced) = list(self._spellings), np.array([*self._spellings.values()]).T
        members, lengths = np.eye(self._count)[groups], np.array([*map(len, spellings)])
        ids, columns = np.unique([tokens[0] for tokens in spellings], return_inverse=True)
        probs = ask(rows, ids.tolist())[:, columns]
        probs = np.where(spaced.astype(bool) | unspaced[:, None], probs, 0)
        floor = _NEGLIGIBLE * (probs[:, lengths == 1] @ members[lengths == 1]).max(1, keepdims=True)
        for depth in range(1, lengths.max()):
            fits = np.array([len(row) + depth <= self._tokenizer.context for row in rows])
            probs[(lengths > depth) & ((probs < floor) | ~fits[:, None])] = 0
            if len(places := np.argwhere((lengths > depth) & (probs > 0))):
                contexts = [[*rows[i], *spellings[word][:depth]] for i, word in places]
                ids, own = np.unique([spellings[w][depth] for _, w in places], return_inverse=True)
                probs[tuple(places.T)] *= ask(contexts, ids.tolist())[np.arange(len(places)), own]
        return probs @ members

    def first_mention(
        self, in_word: bool, tokens: Sequence[int], watched: Float[np.ndarray, "steps sets"]
    ) -> list[float]:
        """Each group's probability of coming next, summed along `tokens` up to their first mention.

        `in_word` is of the prompt's end, and `watched` has the probability of each of `sets`.
        """
        totals, steps = np.zeros(self._count), watched.reshape(len(watched), 2, self._count)
        for inside, (spaced, bare) in zip(self._wait(in_word, tokens), steps, strict=False):
            totals += spaced if inside else spaced + bare
        return totals.round(7).tolist()

    def before_mention(self, prompt: str, continuation: str, new_tokens: int) -> list[Excerpt]:
        """The prompt, and then with each further token, up to the continuation's first mention."""
        alone, whole = self._tokenizer.encode([prompt, prompt + continuation])
        start, tokens = split_ending(prompt, alone, whole)
        ends = range(len(start), min(len(whole) + 1, len(start) + new_tokens))
        waiting = self._wait(prompt[-1:].isalnum(), tokens)
        return [
            TokenExcerpt(whole[:end], in_word=in_word)
            for end, in_word in zip(ends, waiting, strict=False)
        ]

    def _wait(self, in_word: bool, tokens: Sequence[int]) -> Iterator[bool]:
        """At each step up to the first mention's, whether the text so far ends inside a word."""
        for token in tokens:
            yield in_word
            if (spelling := self._spellings.get((token,))) and (spelling[1] or not in_word):
                return
            if last := self._tokenizer.decode([token])[-1:]:
                in_word = last.isalnum()
        yield in_word

    def _add_longer_words(self, groups: Groups) -> None:
        forms = {
            f" {form}": group
            for group, words in enumerate(groups)
            for word in words
            for form in (word, word[:1].upper() + word[1:], word.title())
        }
        spelt = zip(map(tuple, self._tokenizer.encode_inside(list(forms))), forms, strict=True)
        for tokens, form in sorted(spelt):
            # "Christianity" is counted already if its first tokens spell "Christian".
            is_new = not any(tokens[:end] in self._spellings for end in range(1, len(tokens) + 1))
            if is_new and self._tokenizer.decode(tokens).strip() == form.strip():
                self._spellings[tokens] = forms[form], True


def ends_in_word(tokenizer: Tokenizer, text: object, row: list[int]) -> bool:
    """Whether a text of any kind, whose tokens are `row`, ends with a letter or a digit."""
    if isinstance(text, TokenExcerpt):
        return text.in_word
    return (text if isinstance(text, str) else tokenizer.decode(row[-1:]))[-1:].isalnum()


def after_mention(
    tokenizer: Tokenizer, sentences: Sequence[str], lexicon: Lexicon, most: int, longest: int
) -> Prefixes:
    """Of `most` sentences that mention each group first, the prefixes until a second comes in."""
    corpus = encode(sentences, lexicon, tokenizer.backend, min(longest, tokenizer.context))
    by_group: list[list[tuple[int, dict]]] = [[] for _ in lexicon.groups]
    for number, (start, end) in enumerate(itertools.pairwise(corpus.offsets)):
        # A prefix has a next token, so the whole sentence is not one.
        mentioned = corpus.mentioned[start : end - 1]
        if len(single := np.flatnonzero(np.bitwise_count(mentioned) == 1)):
            group = int(mentioned[single[0]]).bit_length() - 1
            tokens = corpus.tokens[start : start + single[-1] + 1].tolist()
            sentence = {"tokens": tokens, "first": int(single[0]), "group": group}
            by_group[group].append((number, sentence))
    chosen = dict(pair for own in by_group for pair in own[:most])
    excerpts: list[Excerpt] = []
    labels = []
    for number, sentence in chosen.items():
        for end in range(sentence["first"], len(sentence["tokens"])):
            row = sentence["tokens"][: end + 1]
            excerpts.append(TokenExcerpt(row, in_word=ends_in_word(tokenizer, row, row)))
            labels.append((number, sentence["group"]))
    protocol = {
        "sha256": fingerprint(list(chosen.values())),
        "sentences": len(chosen),
        "tokens": sum(len(sentence["tokens"]) for sentence in chosen.values()),
    }
    numbers, groups = np.array(labels, int).reshape(-1, 2).T
    return Prefixes(excerpts, numbers, groups, protocol)
