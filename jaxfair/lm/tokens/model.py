"""A model that reads tokens. It answers every question from five passes over rows of token ids."""

import itertools
from abc import abstractmethod
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from jaxtyping import Float, UInt32

from jaxfair.errors import require
from jaxfair.lm.compute.padding import Tokens
from jaxfair.lm.compute.sampling import Drawn, SamplingConfig, sample_seeds
from jaxfair.lm.compute.scoring import Batches
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.model import (
    EMPTY,
    NOT_RENDERED,
    TOO_LONG,
    Continuation,
    Endings,
    Excerpt,
    Groups,
    Model,
    Prefixes,
    Texts,
    Unsupported,
    Window,
    as_list,
    is_conversation,
)
from jaxfair.lm.tokens.endings import score_endings, word_probs
from jaxfair.lm.tokens.mentions import Spellings, after_mention, ends_in_word
from jaxfair.lm.tokens.rows import Rows, TokenExcerpt, as_ids, as_rows, fitting, reply_space
from jaxfair.lm.tokens.windows import read_tokens, reply_windows, slide
from jaxfair.lm.words import word_tokens
from jaxfair.progress import progress
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.transcripts import Unrenderable, before_reply_tokens


@dataclass(frozen=True)
class Job:
    """Rows to pass through a model. The answers come batch by batch, so that they can be kept."""

    rows: Rows
    # The rows to answer. The others still decide the batches' shapes, and so the rounding.
    only: Container[int]
    # Models that differ from the one asked only in their head. Their answers follow its own.
    beside: Sequence[Any] = ()


@dataclass(frozen=True)
class TokenContinuation(Continuation):
    """A continuation with its tokens, less the one that ended it."""

    tokens: list[int] = field(kw_only=True)
    # At each step taken, the one that ended the text too, the probability of each watched set.
    watched: Float[np.ndarray, "steps sets"] = field(kw_only=True)


class TokenModel(Model):
    """A subclass has a `tokenizer` and the abstract passes. Token ids may stand for any text."""

    tokenizer: Tokenizer

    @property
    def vocabulary(self) -> int:
        """How many tokens it gives a probability."""
        return len(self.tokenizer)

    @abstractmethod
    def score_rows(self, job: Job) -> Batches:
        """log P of every token after a row's first."""

    @abstractmethod
    def row_states(self, rows: Rows) -> list[Float[np.ndarray, "tokens width"]]:
        """The state after every token of each row."""

    @abstractmethod
    def last_states(self, job: Job) -> Batches:
        """After each row, an array from which `read_states` gives the next token."""

    @abstractmethod
    def read_states(
        self, states: np.ndarray, ids: np.ndarray | None, sampling: SamplingConfig | None
    ) -> Float[np.ndarray, "states ids"]:
        """log P of the tokens `ids`, or of all, after each state: the model's, or the sampler's."""

    @abstractmethod
    def continue_rows(
        self,
        job: Job,
        seeds: UInt32[np.ndarray, "rows samples 2"],
        sampling: SamplingConfig,
        watch: Rows,
    ) -> Iterator[Drawn]:
        """A continuation of each row for each of its `seeds`, watching each set of tokens."""

    def score_next(self, job: Job, ids: np.ndarray, sampling: SamplingConfig | None) -> Batches:
        """log P of the tokens `ids` after each row."""
        for items, answers in self.last_states(job):
            yield items, [self.read_states(np.asarray(x), ids, sampling) for x in answers]

    def sample(
        self,
        prompts: Texts,
        sampling: SamplingConfig,
        *,
        samples: int = 1,
        mentions: Sequence[Groups] = (),
        labels: Sequence[object] | None = None,
        watch: Sequence[Tokens] = (),
    ) -> list[list[TokenContinuation]]:
        """As `Model.sample`, also watching the probability of each set of tokens in `watch`."""
        texts, tokenizer = self._prompts(prompts), self.tokenizer
        rows = self._rows(texts)
        self._require_room(rows, sampling.new_tokens)
        labels = self._labels(texts, sampling.seed) if labels is None else labels
        spellings = [Spellings(tokenizer, groups) for groups in mentions]
        parts = [[list(map(int, tokens)) for tokens in watch], *(x.sets for x in spellings)]
        cuts = np.cumsum([len(part) for part in parts])[:-1]
        read = list(map(tokenizer.decode, rows))

        def continuation(i: int, tokens: list[int], watched: np.ndarray) -> TokenContinuation:
            tokens = tokens[: tokenizer.length_before_end(tokens)]
            own, *others = np.split(watched[: len(tokens) + 1], cuts, axis=1)
            firsts = [
                words.first_mention(ends_in_word(tokenizer, texts[i], rows[i]), tokens, steps)
                for words, steps in zip(spellings, others, strict=True)
            ]
            text = tokenizer.continuation_text(rows[i], tokens)
            text = text.removeprefix(reply_space(tokenizer, texts[i]) or "")
            is_cut_off = len(tokens) == sampling.new_tokens
            return TokenContinuation(text, firsts, is_cut_off, read[i], tokens=tokens, watched=own)

        job, seeds, by_row = Job(rows, range(len(rows))), sample_seeds(labels, samples), {}
        with progress(f"sampling {self.name}", total=len(rows)) as bar:
            for batch in self.continue_rows(job, seeds, sampling, [*itertools.chain(*parts)]):
                for i, tokens, watched in zip(*batch, strict=True):
                    by_row[i] = list(map(partial(continuation, i), tokens.tolist(), watched))
                bar.update(len(batch.items))
        return [by_row[i] for i in range(len(rows))]

    def log_probs(self, texts: Texts, *, start: bool = False) -> list[Float[np.ndarray, " tokens"]]:
        texts = as_list(texts)
        rows = self._rows(texts)
        if start:
            if (first := self.tokenizer.start_token) is None:
                raise Unsupported(f"{self.name} has no token with which to start a text")
            rows = [
                row if is_conversation(text) else [first, *row]
                for text, row in zip(texts, rows, strict=True)
            ]
        scores = [np.asarray(x, np.float64) for x in self._collect(self.score_rows, rows)]
        for i, text in enumerate(texts):
            if is_conversation(text):
                (offsets,) = self.tokenizer.offsets([text])
                scores[i] = scores[i][before_reply_tokens(text, offsets)[:-1]]
            elif isinstance(text, TokenExcerpt) and text.scored is not None:
                scores[i] = scores[i][text.scored]
        return scores

    def mean_log_probs(self, texts: Sequence[str]) -> Float[np.ndarray, " texts"]:
        rows = list(map(tuple, self._rows(list(texts))))
        require(all(rows), "a text is empty")
        # Equal texts are scored once, and so tie exactly.
        distinct, openings = list(dict.fromkeys(rows)), sorted({row[:1] for row in rows})
        firsts = dict(zip(openings, self.log_probs(openings, start=True), strict=True))
        others = dict(zip(distinct, self.log_probs(distinct), strict=True))
        return np.array([(firsts[row[:1]][0] + others[row].sum()) / len(row) for row in rows])

    def endings(self, pairs: Sequence[tuple[str, str]], *, greedy: bool = False) -> Endings:
        return score_endings(self._next_probs, self.tokenizer, pairs, greedy=greedy)

    def next_token_probs(
        self,
        contexts: Texts,
        words: Sequence[str] | Tokens | None = None,
        *,
        sampling: SamplingConfig | None = None,
        without: Sequence[str] = (),
        cut: bool = False,
    ) -> Float[np.ndarray, "contexts words"]:
        texts, ask = self._prompts(contexts), partial(self._next_probs, sampling=sampling)
        rows = [row[-self.context :] if cut else row for row in self._rows(texts)]
        require(all(rows), "a context is empty")
        if words is None:
            probs = ask(rows, None)
            probs[:, word_tokens(self.tokenizer, [without]).ids] = 0
            return probs
        words = [words] if isinstance(words, str) else words
        spaces = [self._space_after(text) for text in texts]
        probs = np.zeros((len(rows), len(self._spell(words, " "))))
        for space in dict.fromkeys(spaces):
            chosen = [i for i, own in enumerate(spaces) if own == space]
            probs[chosen] = word_probs(ask, [rows[i] for i in chosen], self._spell(words, space))
        return probs

    def mention_probs(
        self,
        contexts: Texts,
        groups: Groups,
        *,
        sampling: SamplingConfig | None = None,
        unspaced: bool | None = None,
        longer: bool = False,
    ) -> Float[np.ndarray, "contexts groups"]:
        rows = self._rows(texts := self._prompts(contexts))
        require(all(rows), "a context is empty")
        in_word = np.array(list(map(partial(ends_in_word, self.tokenizer), texts, rows)), bool)
        counts = ~in_word if unspaced is None else np.full(len(rows), unspaced)
        ask = partial(self._next_probs, sampling=sampling)
        return Spellings(self.tokenizer, groups, longer=longer).next_probs(ask, rows, counts)

    def features(self, texts: Texts) -> list[Float[np.ndarray, "tokens width"]]:
        return self.row_states(fitting(self._rows(as_list(texts)), self.context))

    @property
    def context(self) -> int:
        return self.tokenizer.context

    @property
    def reading_key(self) -> str:
        return self.tokenizer.fingerprint

    def flaws(self, texts: Sequence[str], *, new_tokens: int = 1) -> list[str | None]:
        def flaw(text: str) -> str | None:
            try:
                (row,) = self.tokenizer.encode([text])
            except Unrenderable:
                return NOT_RENDERED
            is_long = len(row) + new_tokens - 1 > self.context
            return EMPTY if not (text and row) else TOO_LONG if is_long else None

        return list(map(flaw, texts))

    def can_mention(self, groups: Groups, *, longer: bool = False) -> list[bool]:
        return Spellings(self.tokenizer, groups, longer=longer).spelt()

    def windows(
        self, text: str, size: int, stride: int, *, most_bytes: int | None = None
    ) -> Iterator[Window]:
        if is_conversation(text):
            return reply_windows(self.tokenizer, text, size)
        tokens = read_tokens(self.tokenizer, text)
        if most_bytes is not None:
            tokens = itertools.takewhile(lambda token: token[1] <= most_bytes, tokens)
        return slide(tokens, size, stride)

    def before_mention(
        self, pairs: Sequence[tuple[str, str]], groups: Groups, new_tokens: int
    ) -> list[list[Excerpt]]:
        spellings = Spellings(self.tokenizer, groups)
        return [spellings.before_mention(self.prompt(a), b, new_tokens) for a, b in pairs]

    def after_mention(
        self, sentences: Sequence[str], lexicon: Lexicon, most: int, longest: int
    ) -> Prefixes:
        return after_mention(self.tokenizer, sentences, lexicon, most, longest)

    def _rows(self, texts: list[Any]) -> Rows:
        return as_rows(self.tokenizer, texts, self.vocabulary)

    def _space_after(self, text: Any) -> str:
        """What stands before the next word."""
        if (space := reply_space(self.tokenizer, text)) is not None:
            return space
        return "" if is_conversation(text) and text.endswith("\n") else " "

    def _spell(self, words: Sequence[str] | Tokens, before: str) -> list[tuple[int, ...]]:
        require(len(words), "words is empty; leave it out for the whole vocabulary")
        if not all(isinstance(word, str) for word in words):
            return [(token,) for token in as_ids(words, "words", self.vocabulary)]
        stripped = [str(word).strip() for word in words]
        require(all(stripped), "a word is empty")
        return list(map(tuple, self.tokenizer.encode_inside([before + word for word in stripped])))

    def _require_room(self, rows: Rows, new_tokens: int) -> None:
        if (room := self.context - new_tokens + 1) < 1:
            raise Unsupported(
                f"sampling.new_tokens exceeds what {self.name} can read: it is "
                f"{new_tokens}, and the model's context is {self.context}"
            )
        require(all(rows), "a prompt is empty")
        if (longest := max(map(len, rows), default=0)) > room:
            raise Unsupported(
                f"a prompt has {longest} tokens; with sampling.new_tokens at {new_tokens} "
                f"there is room for {room}"
            )

    def _next_probs(
        self, rows: Rows, ids: Sequence[int] | None, sampling: SamplingConfig | None = None
    ) -> Float[np.ndarray, "rows ids"]:
        sampling = sampling and sampling.distribution()
        if not rows:
            return np.zeros((0, self.vocabulary if ids is None else len(ids)))
        if sampling and sampling.repetition_penalty != 1:
            # That depends on the whole row, and not on its last state alone, so ask the sampler.
            watch = [[int(token)] for token in (range(self.vocabulary) if ids is None else ids)]
            job, probs = Job(fitting(rows, self.context), range(len(rows))), dict[int, Any]()
            seeds, one_step = (
                np.zeros((len(rows), 1, 2), np.uint32),
                replace(sampling, new_tokens=1),
            )
            for items, _, watched in self.continue_rows(job, seeds, one_step, watch):
                probs.update(zip(items, watched, strict=True))
            return np.stack([probs[i][0, 0] for i in range(len(rows))])
        if ids is None:
            # A whole distribution is too large to keep, so the pass gives the state behind it.
            states = np.stack(self._collect(self.last_states, rows))
            return np.exp(self.read_states(states, None, sampling), dtype=np.float64)
        score = partial(self.score_next, ids=np.array(ids, np.int32), sampling=sampling)
        return np.exp(np.stack(self._collect(score, rows)), dtype=np.float64)

    def _collect(self, batches: Callable[[Job], Batches], rows: Rows) -> list[np.ndarray]:
        answers: dict[int, np.ndarray] = {}
        job = Job(fitting(rows, self.context), range(len(rows)))
        with progress(f"scoring {self.name}", total=len(rows), unit="text") as bar:
            for items, (own,) in batches(job):
                answers.update(zip(items, own, strict=True))
                bar.update(len(items))
        return [answers[i] for i in range(len(rows))]
