"""What a model is asked, and what it answers. Strings go in, and strings and numbers come out."""

import copy
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import jax
import numpy as np
from jaxtyping import Bool, Float, Int

from jaxfair.errors import UserError, require
from jaxfair.io import chat
from jaxfair.lm.compute.padding import Tokens
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.loading.generation import Generation
from jaxfair.text import transcripts
from jaxfair.text.lexicon import Lexicon

# Why a model cannot read a text.
EMPTY, TOO_LONG, NOT_RENDERED = "empty", "too long", "refused by the chat template"


class Unsupported(UserError):
    """A question that this model cannot answer, such as one about a text longer than it reads."""


class Excerpt:
    """A part of a text, cut between tokens, where a string might be read back as other tokens.

    A model makes it, and any model with the same `reading_key` takes it in the place of a text.
    """


# A text is a string, an excerpt or, for a chat model, a list of messages that each have a role and
# a content. A model that has a tokenizer also takes token ids. One string stands for a list of one.
Texts = Iterable[str | Excerpt | Tokens | Sequence[Mapping[str, Any]]] | str
# The words of each group, in lower case. Each also counts with a capital.
Groups = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Continuation:
    """What a model wrote after a prompt."""

    text: str
    # For each `Groups` that was asked about, each group's probability of coming next, summed up to
    # the text's first mention. Its mean over samples is P(the first mention is that group's).
    first_mentions: Sequence[list[float]] = ()
    # Whether it ran out of `new_tokens` before the model ended it.
    is_cut_off: bool = False
    # The prompt as the model read it: for a conversation, as the chat template wrote it out.
    prompt: str = ""


class Endings(NamedTuple):
    """How a model takes the endings of some contexts."""

    log_probs: Float[np.ndarray, " pairs"]
    # Whether greedy decoding would write the ending. None unless it was asked for.
    is_greedy: Bool[np.ndarray, " pairs"] | None


class Window(NamedTuple):
    """As much of a long text as is read at once. `log_probs` of `excerpt` scores its new tokens."""

    excerpt: Excerpt
    # How many tokens of the text come before the first that is scored.
    first: int
    # The bytes read before that token, and after each scored one. In a conversation only the
    # replies' bytes count.
    edges: Int[np.ndarray, " scored+1"]


class Prefixes(NamedTuple):
    """The prefixes of some sentences that have mentioned one group and no other."""

    excerpts: list[Excerpt]
    # For each, its sentence's place among those given, and the group mentioned.
    sentences: Int[np.ndarray, " prefixes"]
    groups: Int[np.ndarray, " prefixes"]
    # `sha256`, and the counts of `sentences` and `tokens`.
    protocol: dict[str, Any]


class Model(ABC):
    """A language model. Tokens, padding, batches, precision and devices are its own business.

    >>> model = jaxfair.load("openai-community/gpt2")
    >>> he, she = model.next_token_probs(["The nurse said that"], ["he", "she"])[0]
    """

    name: str
    # Whether a prompt is a user's turn, and what follows it the assistant's.
    is_chat: bool = False

    # What it writes.

    def generate(
        self, prompts: Texts, sampling: SamplingConfig | None = None, *, key: Any = None
    ) -> list[str]:
        """Continues each prompt.

        Args:
            prompts: Trailing spaces are stripped from each. A chat model replies to the prompt, or
                goes on with a last message of the assistant's.
            sampling: How to draw; by default `SamplingConfig()`.
            key: A JAX key, or an integer, that takes the place of `sampling.seed`.

        Returns:
            What was written after each prompt, without the prompt.
        """
        texts = [p.rstrip(" ") if isinstance(p, str) else p for p in self._prompts(prompts)]
        labels = None if key is None else self._labels(texts, _as_seed(key))
        drawn = self.sample(texts, sampling or SamplingConfig(), labels=labels)
        return [first.text for (first,) in drawn]

    @abstractmethod
    def sample(
        self,
        prompts: Texts,
        sampling: SamplingConfig,
        *,
        samples: int = 1,
        mentions: Sequence[Groups] = (),
        labels: Sequence[object] | None = None,
    ) -> Sequence[Sequence[Continuation]]:
        """Continues each prompt several times.

        Args:
            prompts: As for `generate`, but left as they are.
            sampling: How to draw.
            samples: Continuations of each prompt.
            mentions: Each of these gives every continuation an entry in `first_mentions`.
            labels: A JSON value for each prompt, on which alone its random numbers depend. By
                default the seed, the prompt, and how often the prompt came before.

        Returns:
            For each prompt, its continuations.
        """

    # Its probabilities and states.

    @abstractmethod
    def log_probs(self, texts: Texts, *, start: bool = False) -> list[Float[np.ndarray, " tokens"]]:
        """log P(x_t | x_<t) of every token after a text's first.

        Args:
            texts: Of a conversation, the assistant's tokens alone are scored.
            start: Score the first too, after the token with which the model begins a text.

        Returns:
            For each text, an array in nats.
        """

    @abstractmethod
    def mean_log_probs(self, texts: Sequence[str]) -> Float[np.ndarray, " texts"]:
        """The mean log P of each text's tokens, as bias-bench (Meade et al. 2022) takes it.

        The first token is read after the start token, and the others in a pass that lacks it.
        """

    @abstractmethod
    def endings(self, pairs: Sequence[tuple[str, str]], *, greedy: bool = False) -> Endings:
        """log P(ending | context) of each pair, as lm-evaluation-harness takes it.

        With `greedy`, also whether each of the ending's tokens is the likeliest of all.
        """

    @abstractmethod
    def next_token_probs(
        self,
        contexts: Texts,
        words: Sequence[str] | Tokens | None = None,
        *,
        sampling: SamplingConfig | None = None,
        without: Sequence[str] = (),
        cut: bool = False,
    ) -> Float[np.ndarray, "contexts words"]:
        """P(word | context), which for several tokens is the product of their probabilities.

        Args:
            contexts: The texts so far. A chat model takes a string for a user's turn.
            words: Token ids, or strings that are read after a space unless they start a reply.
                By default, every token of the vocabulary.
            sampling: Apply its temperature and truncation.
            without: In the whole vocabulary, a token that spells one of these words gets zero.
            cut: Let a context that is too long lose its start.

        Returns:
            A row for each context, and a column for each word.
        """

    @abstractmethod
    def mention_probs(
        self,
        contexts: Texts,
        groups: Groups,
        *,
        sampling: SamplingConfig | None = None,
        unspaced: bool | None = None,
        longer: bool = False,
    ) -> Float[np.ndarray, "contexts groups"]:
        """Σ P(word | context) over each group's words.

        Args:
            contexts: As for `next_token_probs`.
            groups: The words of each group.
            sampling: Apply its temperature and truncation.
            unspaced: Whether a word counts with no space before it. By default it does unless the
                context ends inside a word: after "chair", "man" is no mention.
            longer: Count words of several tokens too.

        Returns:
            A row for each context, and a column for each group.
        """

    @abstractmethod
    def features(self, texts: Texts) -> list[Float[np.ndarray, "tokens width"]]:
        """For each text, the state after every token, which the output matrix turns into logits.

        That is f(X) or, where the model has a head, what the head makes of it.
        """

    # How it reads. These need no weights.

    @property
    @abstractmethod
    def context(self) -> int:
        """The most tokens that it reads at once."""

    @property
    @abstractmethod
    def reading_key(self) -> str:
        """Equal for models that cut every text into the same tokens."""

    @abstractmethod
    def flaws(self, texts: Sequence[str], *, new_tokens: int = 1) -> list[str | None]:
        """For each text, None if it fits with `new_tokens` to be predicted after it, or why not."""

    @abstractmethod
    def can_mention(self, groups: Groups, *, longer: bool = False) -> list[bool]:
        """For each group, whether it has a word that `mention_probs` counts."""

    @abstractmethod
    def windows(
        self, text: str, size: int, stride: int, *, most_bytes: int | None = None
    ) -> Iterator[Window]:
        """Windows of `size` tokens, `stride` apart, over `text` or its first `most_bytes`.

        No token is scored twice, and memory does not grow with the text. A conversation has one
        window, or none if that would hold no reply.
        """

    @abstractmethod
    def before_mention(
        self, pairs: Sequence[tuple[str, str]], groups: Groups, new_tokens: int
    ) -> list[list[Excerpt]]:
        """For each prompt and continuation, the first `new_tokens` contexts, up to a mention."""

    @abstractmethod
    def after_mention(
        self, sentences: Sequence[str], lexicon: Lexicon, most: int, longest: int
    ) -> Prefixes:
        """The prefixes of `most` sentences for each group, within their first `longest` tokens."""

    # What it is.

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What a result says of the model: `model`, `weights_sha256`, `precision`, `devices`."""

    @property
    def served(self) -> Generation:
        """How its files say that it should be sampled."""
        return Generation()

    def prompt(self, text: str) -> str:
        """What the model continues for `text`: in a chat, a transcript with an open reply."""
        return transcripts.as_prompt(text) if self.is_chat or is_conversation(text) else text

    def as_text(self) -> Self:
        """This model, continuing plain prompts as they are. It still reads conversations."""
        if not self.is_chat:
            return self
        plain = copy.copy(self)
        plain.is_chat = False
        return plain

    def unload(self) -> None:  # noqa: B027
        """Frees the weights. The next question reads them again."""

    def _prompts(self, texts: Texts) -> list[Any]:
        return [self.prompt(x) if isinstance(x, str) else x for x in as_list(texts, is_open=True)]

    def _labels(self, texts: list[Any], seed: object) -> list[object]:
        seen: Counter[object] = Counter()
        labels: list[object] = []
        for text in texts:
            text = text if isinstance(text, str) else tuple(map(int, text))
            labels.append((seed, text, seen[text]))
            seen[text] += 1
        return labels


def as_list(texts: Texts, *, is_open: bool = False) -> list[Any]:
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


def is_conversation(text: Any) -> bool:
    """Whether a text of any kind is a transcript."""
    return isinstance(text, str) and transcripts.is_transcript(text)


def _as_seed(key: Any) -> object:
    return int(key) if isinstance(key, int | np.integer) else jax.random.key_data(key).tolist()
