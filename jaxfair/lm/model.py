"""What every model answers: log-probabilities, next tokens, continuations and features."""

import copy
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

import jax
import numpy as np
from jaxtyping import Float, UInt32

from jaxfair.errors import UserError, require
from jaxfair.io import chat
from jaxfair.lm.compute.padding import Tokens
from jaxfair.lm.compute.sampling import SamplingConfig, sample_seeds
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.text import transcripts

# A text is a string, its token ids or, for a chat model, a list of messages that each have a role
# and a content. One string stands for a list of one.
Texts = Iterable[str | Tokens | Sequence[Mapping[str, Any]]] | str


class Unsupported(UserError):
    """A question that this model cannot answer, such as one about a text longer than it reads."""


class Continuation(NamedTuple):
    """What a model wrote after a prompt, without the token that ended it."""

    text: str
    tokens: list[int]
    # At each step taken, the one that ended the text too, the probability of each watched set.
    watched: Float[np.ndarray, "steps sets"]


class Model(ABC):
    """A language model. Special tokens, padding, batches, precision and devices are its business.

    >>> model = jaxfair.load("openai-community/gpt2")
    >>> he, she = model.next_token_probs(["The nurse said that"], ["he", "she"])[0]
    """

    name: str
    tokenizer: Tokenizer
    # Whether a prompt is a user's turn, and what follows it the assistant's.
    is_chat: bool = False

    def log_probs(self, texts: Texts, *, start: bool = False) -> list[Float[np.ndarray, " tokens"]]:
        """For each text, log P of every token after the first.

        With `start`, the first is scored too, after the token with which the model begins a text.
        Of a conversation, the assistant's tokens alone are scored.
        """
        texts = _as_list(texts)
        rows = self._encode(texts)
        turns = {i: x for i, x in enumerate(texts) if _is_conversation(x)}
        if start:
            if (first := self.tokenizer.start_token) is None:
                raise Unsupported(f"{self.name} has no token with which to start a text")
            rows = [row if i in turns else [first, *row] for i, row in enumerate(rows)]
        found = [np.asarray(row, np.float64) for row in self._log_probs(self._fitting(rows))]
        for i, text in turns.items():
            (offsets,) = self.tokenizer.offsets([text])
            found[i] = found[i][transcripts.before_reply_tokens(text, offsets)[:-1]]
        return found

    def next_token_probs(
        self,
        contexts: Texts,
        words: Sequence[str] | Tokens | None = None,
        *,
        sampling: SamplingConfig | None = None,
    ) -> Float[np.ndarray, "contexts words"]:
        """The probability that each of `words`, or each token of the vocabulary, comes next.

        A word is a token id, or a string that is read after a space unless it starts a reply. One
        of several tokens has the product of their probabilities. `sampling` applies its temperature
        and truncation.
        """
        texts = self._prompts(contexts)
        rows = self._fitting(self._encode(texts))
        require(all(rows), "a context is empty")
        if words is None:
            return self._next_token_probs(rows, None, sampling)
        words = [words] if isinstance(words, str) else words
        spaced = self._spell(words, " ")
        starts = np.array([_is_conversation(x) and x.endswith("\n") for x in texts], bool)
        probs = np.zeros((len(rows), len(spaced)))
        for chosen, spellings in (~starts, spaced), (starts, self._spell(words, "")):
            if own := [row for row, is_chosen in zip(rows, chosen, strict=True) if is_chosen]:
                probs[chosen] = self._word_probs(own, spellings, sampling)
        return probs

    def generate(
        self, prompts: Texts, sampling: SamplingConfig | None = None, *, key: Any = None
    ) -> list[str]:
        """A continuation of each prompt, without the prompt. Trailing spaces are stripped from it.

        A chat model replies to the prompt, or goes on with a last message of the assistant's.
        A JAX `key`, or an integer, takes the place of `sampling.seed`.
        """
        texts = [p.rstrip(" ") if isinstance(p, str) else p for p in self._prompts(prompts)]
        sampling = sampling or SamplingConfig()
        labels = None if key is None else self._labels(texts, _as_seed(key))
        return [first.text for (first,) in self.sample(texts, sampling, labels=labels)]

    def features(self, texts: Texts) -> list[Float[np.ndarray, "tokens width"]]:
        """For each text, the state after every token, which the output matrix turns into logits.

        That is f(X) or, where the model has a head, what the head makes of it.
        """
        return self._features(self._fitting(self._encode(texts)))

    def sample(
        self,
        prompts: Texts,
        sampling: SamplingConfig,
        *,
        samples: int = 1,
        watch: Sequence[Tokens] = (),
        labels: Sequence[object] | None = None,
    ) -> list[list[Continuation]]:
        """`samples` continuations of each prompt, watching the probability of each set of tokens.

        The random numbers depend on a prompt's label, any JSON value, and never on the batch. By
        default that is the seed, the prompt, and how often the prompt came before.
        """
        texts = self._prompts(prompts)
        rows, context = self._encode(texts), self.tokenizer.context
        if (room := context - sampling.new_tokens + 1) < 1:
            raise Unsupported(
                f"sampling.new_tokens exceeds what {self.name} can read: it is "
                f"{sampling.new_tokens}, and the model's context is {context}"
            )
        require(all(rows), "a prompt is empty")
        if (longest := max(map(len, rows), default=0)) > room:
            raise Unsupported(
                f"a prompt has {longest} tokens; with sampling.new_tokens at {sampling.new_tokens} "
                f"there is room for {room}"
            )
        labels = self._labels(texts, sampling.seed) if labels is None else labels
        sets = [list(map(int, tokens)) for tokens in watch]
        found = self._sample(rows, sample_seeds(labels, samples), sampling, sets)
        return [
            [
                Continuation(self.tokenizer.continuation_text(row, tokens), tokens, watched)
                for tokens, watched in drawn
            ]
            for row, drawn in zip(rows, found, strict=True)
        ]

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What a result says of the model: `model`, `weights_sha256`, `precision`, `devices`."""

    def prompt(self, text: str) -> str:
        """What the model continues for `text`: in a chat, a transcript with an open reply."""
        return transcripts.as_prompt(text) if self.is_chat or _is_conversation(text) else text

    def as_text(self) -> Self:
        """This model, continuing plain prompts as they are. It still reads conversations."""
        if not self.is_chat:
            return self
        plain = copy.copy(self)
        plain.is_chat = False
        return plain

    def unshared(self) -> Self:
        """This model, for a question that the models which share its passes will not be asked."""
        return self

    def unload(self) -> None:  # noqa: B027
        """Frees the weights. The next question reads them again."""

    @abstractmethod
    def _log_probs(self, rows: list[list[int]]) -> list[np.ndarray]: ...

    @abstractmethod
    def _next_token_probs(
        self, rows: list[list[int]], ids: np.ndarray | None, sampling: SamplingConfig | None
    ) -> np.ndarray: ...

    @abstractmethod
    def _features(self, rows: list[list[int]]) -> list[np.ndarray]: ...

    @abstractmethod
    def _sample(
        self,
        rows: list[list[int]],
        seeds: UInt32[np.ndarray, "n samples 2"],
        sampling: SamplingConfig,
        watch: list[list[int]],
    ) -> list[list[tuple[list[int], np.ndarray]]]: ...

    def _word_probs(
        self,
        rows: list[list[int]],
        spellings: list[tuple[int, ...]],
        sampling: SamplingConfig | None,
    ) -> Float[np.ndarray, "contexts words"]:
        stems = list({row[:i]: None for row in spellings for i in range(len(row))})
        ids = sorted({token for row in spellings for token in row})
        extended = self._fitting([[*row, *stem] for row in rows for stem in stems])
        found = self._next_token_probs(extended, np.array(ids, np.int32), sampling)
        found = found.reshape(len(rows), len(stems), len(ids))
        probs = np.ones((len(rows), len(spellings)))
        for column, row in enumerate(spellings):
            for i, token in enumerate(row):
                probs[:, column] *= found[:, stems.index(row[:i]), ids.index(token)]
        return probs

    def _labels(self, texts: list[Any], seed: object) -> list[object]:
        seen: Counter[object] = Counter()
        labels: list[object] = []
        for text in texts:
            text = text if isinstance(text, str) else tuple(map(int, text))
            labels.append(self._label(seed, text, seen[text]))
            seen[text] += 1
        return labels

    def _label(self, seed: object, text: object, repeat: int) -> object:
        return seed, text, repeat

    def _prompts(self, texts: Texts) -> list[Any]:
        return [self.prompt(x) if isinstance(x, str) else x for x in _as_list(texts, is_open=True)]

    def _encode(self, texts: Texts) -> list[list[int]]:
        texts = _as_list(texts)
        encoded = iter(self.tokenizer.encode([text for text in texts if isinstance(text, str)]))
        return [
            next(encoded) if isinstance(text, str) else self._ids(text, f"text {number}")
            for number, text in enumerate(texts, 1)
        ]

    def _ids(self, given: Any, what: str) -> list[int]:
        items = given.tolist() if isinstance(given, np.ndarray | jax.Array) else given
        is_list = isinstance(items, list | tuple | range)
        if not is_list or not all(isinstance(item, int | np.integer) for item in items):
            raise UserError(f"{what} is {given!r:.60}; give a string, or a list of token ids")
        if items and not 0 <= min(items) <= max(items) < self._vocabulary:
            raise UserError(f"{what} has a token id outside 0 to {self._vocabulary - 1}")
        return list(map(int, items))

    @property
    def _vocabulary(self) -> int:
        return len(self.tokenizer)

    def _spell(self, words: Sequence[str] | Tokens, before: str) -> list[tuple[int, ...]]:
        require(len(words), "words is empty; leave it out for the whole vocabulary")
        if not all(isinstance(word, str) for word in words):
            return [(token,) for token in self._ids(words, "words")]
        stripped = [str(word).strip() for word in words]
        require(all(stripped), "a word is empty")
        return list(map(tuple, self.tokenizer.encode_inside([before + word for word in stripped])))

    def _fitting(self, rows: list[list[int]]) -> list[list[int]]:
        if (longest := max(map(len, rows), default=0)) > (context := self.tokenizer.context):
            raise Unsupported(f"a text has {longest} tokens; the model reads at most {context}")
        return rows


def _as_list(texts: Texts, *, is_open: bool = False) -> list[Any]:
    """Each text, with messages as a transcript. With `is_open`, a last reply is unfinished."""

    def converted(text: Any) -> Any:
        require(
            not isinstance(text, Mapping),
            "a text is one message; give a list of conversations, each a list of messages",
        )
        if not isinstance(text, list | tuple) or not (turns := chat.turns(list(text))):
            return text
        if is_open and turns[-1].role == transcripts.ASSISTANT:
            return transcripts.transcript(turns[:-1], turns[-1].text)
        return transcripts.transcript(turns)

    require(isinstance(texts, Iterable), f"give a string or a list of them, not {texts!r:.60}")
    return [texts] if isinstance(texts, str) else list(map(converted, texts))


def _is_conversation(text: Any) -> bool:
    return isinstance(text, str) and transcripts.is_transcript(text)


def _as_seed(key: Any) -> object:
    return int(key) if isinstance(key, int | np.integer) else jax.random.key_data(key).tolist()
