"""A long text, read a piece at a time, against the same text tokenised whole."""

import itertools
import tracemalloc

import numpy as np
import pytest
import tokenizers

from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.tokens import windows
from tests import tiny
from tests.lm.test_tokenizer import tokenizer as spacing  # noqa: F401

PARTS = ["he", "she", " ", "  ", "\n", "🙂", "é", "The nurse said", "a" * 150, " " * 70, "he" * 61]


@pytest.fixture(scope="module")
def bytewise():
    backend = tokenizers.ByteLevelBPETokenizer()
    texts = [*tiny.sentences(), *PARTS]
    backend.train_from_iterator(texts, vocab_size=400, min_frequency=1, show_progress=False)
    return Tokenizer(backend, 64)


@pytest.mark.parametrize("kind", ["bytewise", "spacing"])
def test_pieces_give_the_tokens_of_the_whole_text(kind, request, monkeypatch):
    monkeypatch.setattr(windows, "_PIECE", 128)
    monkeypatch.setattr(windows, "_OVERLAP", 64)
    tokenizer, random = request.getfixturevalue(kind), np.random.default_rng(0)
    for _ in range(20):
        text = "".join(random.choice(PARTS, 120))
        (whole,) = tokenizer.encodings([text])
        ends = itertools.accumulate((len(text[:end].encode()) for _, end in whole.offsets), max)
        assert list(windows.read_tokens(tokenizer, text)) == list(zip(whole.ids, ends, strict=True))


@pytest.mark.parametrize(
    ("length", "stride", "scored"),
    [
        (9, 4, [[1, 2, 3], [5, 6, 7]]),
        (10, 4, [[1, 2, 3], [5, 6, 7], [9]]),
        (7, 2, [[1, 2, 3], [4, 5], [6]]),
        (4, 1, [[1, 2, 3]]),
        (1, 4, []),
    ],
)
def test_no_token_is_scored_twice_or_without_a_context(length, stride, scored):
    cut = list(windows.slide(((i, 10 * i) for i in range(length)), 4, stride))
    assert [x.excerpt.ids[1:][x.excerpt.scored] for x in cut] == scored
    assert [x.excerpt.ids[0] for x in cut] == [i * stride for i in range(len(cut))]
    for window, own in zip(cut, scored, strict=True):
        assert window.first == own[0]
        assert window.edges.tolist() == [10 * i for i in (own[0] - 1, *own)]


def test_memory_does_not_grow_with_the_text(bytewise, monkeypatch):
    monkeypatch.setattr(windows, "_PIECE", 4096)

    def peak(repeats):
        text = "The nurse said that she was late. " * repeats
        tracemalloc.start()
        assert sum(1 for _ in windows.slide(windows.read_tokens(bytewise, text), 64, 64)) > 20
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(5000) < 1.5 * peak(500)
