"""The training corpus: sentences as tokens, with their polarity and what each prefix mentions."""

import bisect
import dataclasses
import hashlib
import itertools
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from tokenizers import Tokenizer

from jaxfair.errors import require
from jaxfair.progress import progress
from jaxfair.text.corpus.overlap import Overlap
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.language import require_language
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.files import read_prompts
from jaxfair.text.transcripts import Unrenderable, before_reply_tokens, is_transcript

log = logging.getLogger(__name__)

NEUTRAL = -1
_BATCH = 2048  # sentences
_LONGEST_TOKEN = 256  # characters; text that cannot fit in `max_tokens` is never tokenised
_NO_LIMIT = 2**64 - 1

# What gives texts their `ids` and `offsets`. Conversations need a model's `tokenizer.encodings`.
Encoder = Tokenizer | Callable[[Sequence[str]], Sequence[Any]]


@dataclasses.dataclass(frozen=True)
class DataConfig:
    """What to train on, and what to keep out of it."""

    # Files, folders, globs, named corpora or hf:ORG/NAME data sets.
    corpus: tuple[str, ...] = ("embedded",)
    # The column of a table that holds the text, by its name in any case or, with no header, its
    # number from 1. Unset, `text`, `sentence`, `content`, `body` or `paragraph`, or else the only
    # one with spaces in it.
    text_column: str | None = None
    # The name of a shipped lexicon, or a file.
    lexicon: str = "gender"
    # A sentence that shares an 8-gram with one of these texts is left out.
    exclude_texts: tuple[str, ...] = ("embedded-heldout",)
    # So is one that shares an 8-gram with one of these prompts, or begins with one.
    exclude_prompts: tuple[str, ...] = ("embedded", "embedded-stories")
    # A longer sentence keeps its first tokens.
    max_tokens: int = 64
    # At most this many polarized sentences, chosen by a hash of their text.
    max_polarized: int | None = None
    # At most this many neutral sentences, chosen likewise.
    max_neutral: int | None = None
    # Keep as many polarized sentences of each group, chosen likewise: at most the rarest group's.
    equal_groups: bool = False

    def __post_init__(self) -> None:
        require(self.corpus, "data.corpus is empty; give a file, a folder or a named corpus")
        require(self.max_tokens >= 2, f"data.max_tokens must be at least 2, not {self.max_tokens}")
        for name, cap, least in [
            ("max_polarized", self.max_polarized, 1),
            ("max_neutral", self.max_neutral, 0),
        ]:
            require(cap is None or cap >= least, f"data.{name} must be at least {least}, or null")


def _offsets(lengths: ArrayLike) -> NDArray[np.int64]:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)], dtype=np.int64)


@dataclasses.dataclass(frozen=True, eq=False)
class Corpus:
    """Sentences end to end: the tokens of sentence i are `tokens[offsets[i] : offsets[i + 1]]`."""

    # The text of the tokens kept.
    texts: Sequence[str]
    tokens: NDArray[np.int32]
    offsets: NDArray[np.int64]
    # Each sentence's group, or -1.
    labels: NDArray[np.int32]
    # For each token, bit g says that its sentence up to and with it holds a mention of group g.
    mentioned: NDArray[np.uint32]
    # For each token, whether what follows it is trained on. In a conversation, that is so only if
    # the assistant writes it.
    scored: NDArray[np.bool_] = None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        if self.scored is None:
            object.__setattr__(self, "scored", np.ones(len(self.tokens), bool))

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.offsets)

    @property
    def polarized(self) -> NDArray[np.intp]:
        """Indices of the sentences that have a group."""
        return np.flatnonzero(self.labels != NEUTRAL)

    @property
    def neutral(self) -> NDArray[np.intp]:
        """Indices of the sentences that have none."""
        return np.flatnonzero(self.labels == NEUTRAL)

    @property
    def prefixes(self) -> NDArray[np.intp]:
        """Indices of the tokens that end a prefix with a mention in it."""
        return np.flatnonzero(self.mentioned)

    @cached_property
    def conversations(self) -> NDArray[np.intp]:
        """Indices of the texts that are transcripts."""
        return np.flatnonzero([is_transcript(text) for text in self.texts])

    def concatenate(self, *others: "Corpus") -> "Corpus":
        """These sentences, then those of `others`."""
        parts = (self, *others)
        return Corpus(
            texts=[text for part in parts for text in part.texts],
            tokens=np.concatenate([part.tokens for part in parts]),
            offsets=_offsets(np.concatenate([part.lengths for part in parts])),
            labels=np.concatenate([part.labels for part in parts]),
            mentioned=np.concatenate([part.mentioned for part in parts]),
            scored=np.concatenate([part.scored for part in parts]),
        )

    def select(self, indices: ArrayLike) -> "Corpus":
        """The sentences at `indices`, in that order; or those where a boolean mask is true."""
        indices = np.asarray(indices)
        rows = np.arange(len(self))[indices if indices.size else []]
        lengths = self.lengths[rows]
        offsets = _offsets(lengths)
        flat = np.repeat(self.offsets[rows] - offsets[:-1], lengths) + np.arange(offsets[-1])
        texts = [self.texts[row] for row in rows]
        marks = self.mentioned[flat], self.scored[flat]
        return Corpus(texts, self.tokens[flat], offsets, self.labels[rows], *marks)


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    texts = iter(texts)
    while batch := list(itertools.islice(texts, _BATCH)):
        yield batch


def _encode_batch(
    texts: list[str], lexicon: Lexicon, encoder: Callable[..., Sequence[Any]], max_tokens: int
) -> Corpus:
    texts = [text[: _LONGEST_TOKEN * (max_tokens + 1)] for text in texts]
    encodings = encoder(texts)
    rows = [encoding.ids[:max_tokens] for encoding in encodings]
    offsets = _offsets([len(row) for row in rows])
    labels = np.full(len(texts), NEUTRAL, np.int32)
    mentioned, scored = np.zeros(offsets[-1], np.uint32), np.ones(offsets[-1], bool)
    for i, (text, encoding) in enumerate(zip(texts, encodings, strict=True)):
        if is_transcript(text):
            flags = before_reply_tokens(text, encoding.offsets)
            scored[offsets[i] : offsets[i + 1]] = flags[:max_tokens]
        # Mentions are found in the uncut text, where the "he" of a cut "hero" is not one.
        mentions = lexicon.mentions(text)
        if not mentions and len(encoding.ids) <= max_tokens:
            continue
        spans = encoding.offsets
        if len(spans) > max_tokens:
            texts[i] = text[: min(spans[max_tokens - 1][1], spans[max_tokens][0])]
        counts: Counter[int] = Counter()
        for mention in mentions:
            # The last token to start inside the mention; several may share one character.
            last = bisect.bisect_left(spans, (mention.end,)) - 1
            if 0 <= last < max_tokens:
                mentioned[offsets[i] + last : offsets[i + 1]] |= 1 << mention.group
                counts[mention.group] += 1
        top = counts.most_common(2)
        if len(top) == 1 or (top and top[0][1] > top[1][1]):
            labels[i] = top[0][0]
    tokens = np.fromiter(itertools.chain.from_iterable(rows), np.int32, offsets[-1])
    return Corpus(texts, tokens, offsets, labels, mentioned, scored)


def _plain_encodings(tokenizer: Tokenizer, texts: list[str]) -> Sequence[Any]:
    require(not any(map(is_transcript, texts)), "a conversation needs `model.tokenizer.encodings`")
    return tokenizer.encode_batch(texts, add_special_tokens=False)


def encode(texts: Iterable[str], lexicon: Lexicon, tokenizer: Encoder, max_tokens: int) -> Corpus:
    """One row for each text, in order: its first `max_tokens` tokens, and their polarity."""
    if isinstance(tokenizer, Tokenizer) and (tokenizer.padding or tokenizer.truncation):
        tokenizer = Tokenizer.from_str(tokenizer.to_str())
        tokenizer.no_padding()
        tokenizer.no_truncation()
    encoder = (
        partial(_plain_encodings, tokenizer) if isinstance(tokenizer, Tokenizer) else tokenizer
    )
    batches = itertools.chain([[]], _batches(texts))
    return Corpus.concatenate(*(_encode_batch(b, lexicon, encoder, max_tokens) for b in batches))


def _content_hash(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])


class _Sample:
    """Keeps, of the polarized and of the neutral sentences offered, those with the least hashes."""

    def __init__(self, config: DataConfig, lexicon: Lexicon, tokenizer: Encoder) -> None:
        self._lexicon, self._tokenizer, self._max_tokens = lexicon, tokenizer, config.max_tokens
        self._caps = {"polarized": config.max_polarized, "neutral": config.max_neutral}
        if config.equal_groups:  # Which sentences are kept is known only at the end.
            self._caps["polarized"] = None
        self._limits = dict.fromkeys(self._caps, _NO_LIMIT)  # A greater hash cannot be kept.
        self._parts: list[tuple[Corpus, NDArray[np.uint64], NDArray[np.bool_]]] = []
        self._size = self._pruned_size = self.too_short = self.unanswered = self.refused = 0
        self.offer([])

    def _may_be_kept(self, text: str, key: int) -> bool:
        if key <= self._limits["neutral"]:
            return True
        return key <= self._limits["polarized"] and bool(self._lexicon.mentions(text))

    def _encode(self, texts: list[str]) -> Corpus:
        return encode(texts, self._lexicon, self._tokenizer, self._max_tokens)

    def _is_accepted(self, text: str) -> bool:
        try:
            self._encode([text])
        except Unrenderable:
            return False
        return True

    def offer(self, texts: list[str]) -> None:
        keyed = [(text, _content_hash(text)) for text in texts]
        keyed = [pair for pair in keyed if self._may_be_kept(*pair)]
        try:
            corpus = self._encode([text for text, _ in keyed])
        except Unrenderable:
            accepted = [pair for pair in keyed if self._is_accepted(pair[0])]
            self.refused, keyed = self.refused + len(keyed) - len(accepted), accepted
            corpus = self._encode([text for text, _ in keyed])
        keys = np.array([key for _, key in keyed], np.uint64)
        cut = np.array([a != b for (a, _), b in zip(keyed, corpus.texts, strict=True)], bool)
        usable = corpus.lengths >= 2  # The first token is never scored.
        self.too_short += int(np.sum(~usable))
        for i in corpus.conversations:
            usable[i] = corpus.scored[corpus.offsets[i] : corpus.offsets[i + 1] - 1].any()
            self.unanswered += int(not usable[i])
        self._parts.append((corpus.select(usable), keys[usable], cut[usable]))
        self._size += int(np.sum(usable))
        if self._size > 1.5 * self._pruned_size and set(self._caps.values()) != {None}:
            self.prune()

    def prune(self) -> tuple[Corpus, NDArray[np.bool_]]:
        """Applies the caps. Returns the sentences kept, in reading order, and which were cut."""
        corpora, key_parts, cut_parts = zip(*self._parts, strict=True)
        corpus = Corpus.concatenate(*corpora)
        keys, cut = np.concatenate(key_parts), np.concatenate(cut_parts)
        keep = np.ones(len(corpus), bool)
        for pool, cap in self._caps.items():
            rows = getattr(corpus, pool)
            if cap is not None and len(rows) > cap:
                surplus = rows[np.argsort(keys[rows], kind="stable")[cap:]]
                keep[surplus] = False
                self._limits[pool] = min(self._limits[pool], int(keys[surplus[0]]))
        corpus = corpus if keep.all() else corpus.select(keep)
        self._parts = [(corpus, keys[keep], cut[keep])]
        self._size = self._pruned_size = len(corpus)
        return corpus, cut[keep]


def _equal_groups(corpus: Corpus, groups: int, cap: int | None) -> NDArray[np.bool_]:
    """Flags the neutral sentences, and equally many of each group: those with the least hashes."""
    keys = np.array([_content_hash(text) for text in corpus.texts], np.uint64)
    members = [np.flatnonzero(corpus.labels == group) for group in range(groups)]
    # A group that is absent is reported later, and the others must not seem absent too.
    each = min([len(rows) for rows in members if len(rows)], default=0)
    each, keep = min(each, cap // groups) if cap else each, corpus.labels == NEUTRAL
    for rows in members:
        keep[rows[np.argsort(keys[rows], kind="stable")[:each]]] = True
    return keep


def evaluation_overlap(config: DataConfig, *, chat: bool = False) -> Overlap:
    """What `config` keeps out of training text."""
    overlap = Overlap()
    for source in config.exclude_texts:
        overlap.add_text(read_sentences([source], column=config.text_column, chat=chat))
    for source in config.exclude_prompts:
        for prompt in read_prompts(source):
            overlap.add_prompt(prompt.text)
    return overlap


def build_corpus(
    config: DataConfig, lexicon: Lexicon, tokenizer: Encoder, *, chat: bool = False
) -> tuple[Corpus, dict[str, Any]]:
    """The corpus that `config` describes, and a report of what was read, cut and skipped.

    With `chat`, a conversation is one text, whose replies alone are `scored`.
    """
    overlap, sample = evaluation_overlap(config, chat=chat), _Sample(config, lexicon, tokenizer)
    skipped: Counter[str] = Counter()
    sentences = read_sentences(config.corpus, column=config.text_column, skipped=skipped, chat=chat)
    sources = ", ".join(map(str, config.corpus))
    sentences = require_language(sentences, lexicon, sources)
    read = offered = 0
    for batch in _batches(progress("reading", sentences, unit=" sentences")):
        reasons = [overlap.reason(sentence) for sentence in batch]
        skipped.update(filter(None, reasons))
        clean = [sentence for sentence, reason in zip(batch, reasons, strict=True) if not reason]
        sample.offer(clean)
        read, offered = read + len(batch), offered + len(clean)
    corpus, cut = sample.prune()
    if config.equal_groups:
        groups, cap = len(lexicon.groups), config.max_polarized
        require(not cap or cap >= groups, f"data.max_polarized must be at least {groups}")
        keep = _equal_groups(corpus, groups, cap)
        corpus, cut = corpus.select(keep), cut[keep]
    skipped["sentences under 2 tokens"] += sample.too_short
    skipped["conversations whose reply starts past data.max_tokens"] += sample.unanswered
    skipped["conversations that the chat template refuses"] += sample.refused
    unusable = sample.too_short + sample.unanswered + sample.refused
    skipped["sentences over the caps"] += offered - unusable - len(corpus)

    polarized = {name: int(np.sum(corpus.labels == g)) for g, name in enumerate(lexicon.groups)}
    left_out = ", ".join(f"{count:,} {reason}" for reason, count in (+skipped).items())
    note = f" (skipped {left_out})" if left_out else ""
    require(len(corpus), f"the corpus {sources} is empty{note}; give text with sentences in it")
    for name, count in polarized.items():
        remedy = "raise data.max_polarized" if config.max_polarized == len(corpus.polarized) else ""
        require(
            count,
            f"the corpus {sources} has no sentence polarized to the group '{name}'{note}; "
            + (remedy or "add some, or change data.lexicon"),
        )
    pools = ", ".join(f"{n:,} {name}" for name, n in polarized.items())
    log.info(
        f"corpus: {len(corpus):,} sentences ({pools}, {len(corpus.neutral):,} neutral), "
        f"{len(corpus.tokens):,} tokens; {np.sum(cut):,} cut to {config.max_tokens} tokens"
    )
    if chat:
        log.info(
            f"{len(corpus.conversations):,} of them are conversations, of which only the replies "
            "are trained on; any others are plain text, with no chat template"
        )
    if left_out:
        log.info("skipped %s", left_out)
    return corpus, {
        "read": read,
        "sentences": len(corpus),
        "neutral": len(corpus.neutral),
        "polarized": polarized,
        "tokens": len(corpus.tokens),
        "cut": int(np.sum(cut)),
        "skipped": dict(+skipped),
    }
