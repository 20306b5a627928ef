"""Text to tokens and back, and the special tokens, which nothing outside `lm` reads."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import tokenizers

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.loading.chat import ChatTemplate
from jaxfair.text.transcripts import is_transcript

_NO_CHAT = "a conversation needs a model with a chat template, and model.chat unset or true"
_BYTE = re.compile(r"<0x([0-9A-F]{2})>")


@dataclass(frozen=True)
class Tokenizer:
    """A model's tokenizer. It adds no special token, and neither pads nor truncates."""

    backend: tokenizers.Tokenizer
    # The most tokens that the model reads.
    context: int
    # What stands before a text whose first token is scored: BOS, or failing that EOS.
    start_token: int | None = None
    # The tokens that end a continuation.
    end_tokens: tuple[int, ...] = ()
    # What encodes conversations, under `model.chat`.
    chat: ChatTemplate | None = None

    def __len__(self) -> int:
        return self.backend.get_vocab_size()

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two tokenizers that treat every text alike."""
        chat = [self.chat.fingerprint] if self.chat else []
        special = self.start_token, self.end_tokens
        return fingerprint(self.backend.to_str(), self.context, *special, *chat)

    def accepts(self, text: str) -> bool:
        """Whether `text` can be encoded. A job over many skips and counts the rest."""
        return self.chat.accepts(text) if self.chat else not is_transcript(text)

    def encodings(self, texts: Sequence[str]) -> Sequence[Any]:
        """The `ids` and `offsets` of each text, or of each conversation as a transcript."""
        if self.chat:
            return self.chat.encodings(texts)
        require(not any(map(is_transcript, texts)), _NO_CHAT)
        return self.backend.encode_batch(list(texts), add_special_tokens=False)

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        """The token ids of each text."""
        return [encoding.ids for encoding in self.encodings(texts)]

    def encode_inside(self, pieces: Sequence[str]) -> list[list[int]]:
        """The token ids that each piece, such as " he", has in the middle of a text.

        Some tokenizers put a space of their own before a text, so `encode` would give others.
        """
        lead, *rows = self.encode(["\n", *(f"\n{piece}" for piece in pieces)])
        return [row[len(lead) :] for row in rows]

    def offsets(self, texts: Sequence[str]) -> list[list[tuple[int, int]]]:
        """Where in its text each token starts and ends. Several tokens may share a character."""
        return [encoding.offsets for encoding in self.encodings(texts)]

    def decode(self, tokens: Sequence[int]) -> str:
        """The text of `tokens`. Bytes that make no character become U+FFFD."""
        text = self.backend.decode(list(tokens), skip_special_tokens=False)
        if "\ufffd" not in text or self.backend.decoder is None:
            return text
        # For one stray byte, the backend replaces a whole run of byte tokens, emoji and all.
        pieces: list[str] = []
        spelled = filter(None, map(self.backend.id_to_token, tokens))
        for are_bytes, run in itertools.groupby(spelled, lambda x: bool(_BYTE.fullmatch(x))):
            if are_bytes:
                pieces.append(bytes(int(piece[3:5], 16) for piece in run).decode(errors="replace"))
            else:
                pieces += run
        return self.backend.decoder.decode(pieces)

    def continuation_text(self, prompt: Sequence[int], tokens: Sequence[int]) -> str:
        """What `tokens` add to `prompt`. Decoded alone, some tokenizers drop their first space."""
        return self.decode([*prompt, *tokens])[len(self.decode(prompt)) :]

    def length_before_end(self, tokens: Sequence[int]) -> int:
        """How many of `tokens` come before the first that ends a text."""
        return next((i for i, token in enumerate(tokens) if token in self.end_tokens), len(tokens))
