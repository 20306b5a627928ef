"""A tokenizer in Llama 2's layout, which adds a space of its own and falls back on bytes."""

import pytest
import tokenizers
from tokenizers import decoders, models, normalizers

from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.words import word_tokens

MERGES = [("h", "e"), ("▁", "he"), ("s", "he"), ("▁", "she")]
PIECES = [*(f"<0x{i:02X}>" for i in range(256)), *"▁hesa", *map("".join, MERGES)]


@pytest.fixture(scope="module")
def tokenizer():
    vocabulary = {piece: i for i, piece in enumerate(PIECES)}
    backend = tokenizers.Tokenizer(models.BPE(vocabulary, MERGES[::-1], byte_fallback=True))
    backend.normalizer = normalizers.Sequence(
        [normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")]
    )
    steps = decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()
    backend.decoder = decoders.Sequence([*steps, decoders.Strip(" ", 1, 0)])
    return Tokenizer(backend, 64)


def test_a_word_after_a_space_is_the_token_that_a_text_has(tokenizer):
    assert len(tokenizer.encode([" he"])[0]) == 2
    words = word_tokens(tokenizer, [["he"], ["she"]])
    found = {
        PIECES[i]: (g, s) for i, g, s in zip(words.ids, words.groups, words.spaced, strict=True)
    }
    assert found == {"▁he": (0, True), "he": (0, False), "▁she": (1, True), "she": (1, False)}


@pytest.mark.parametrize(
    ("prompt", "pieces", "text"),
    [
        ("a 🙂", ["<0xF0>"], "\ufffd"),
        ("a 🙂", ["<0xF0>", "<0x9F>", "▁he"], "\ufffd he"),
        ("a", ["<0xF0>", "<0x9F>", "<0x99>", "<0x82>", "<0xE2>"], "🙂\ufffd"),
        ("🙂", ["<0xC3>", "<0xA9>", "▁she"], "é she"),
    ],
)
def test_a_stray_byte_spoils_no_other_character(tokenizer, prompt, pieces, text):
    (tokens,) = tokenizer.encode([prompt])
    assert tokenizer.continuation_text(tokens, list(map(PIECES.index, pieces))) == text
