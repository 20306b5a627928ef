import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers

from jaxfair.errors import UserError
from jaxfair.text.corpus import tokenised as corpus_module
from jaxfair.text.corpus.tokenised import Corpus, DataConfig, build_corpus, encode
from jaxfair.text.lexicon import Lexicon, load_lexicon

LEXICON = load_lexicon("gender")
MALE = 0
MANY = [f"{who} saw {i} birds." for i in range(100) for who in ("He", "She", "We")]


def byte_tokenizer():
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({byte: i for i, byte in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    return tokenizer


BYTES = byte_tokenizer()


def fields(corpus):
    arrays = (corpus.tokens, corpus.offsets, corpus.labels, corpus.mentioned)
    assert [a.dtype for a in arrays] == [np.int32, np.int64, np.int32, np.uint32]
    return list(corpus.texts), *(a.tolist() for a in arrays)


@pytest.fixture
def build(tmp_path):
    def build(lines, texts=None, prompts=None, **options):
        files = {"corpus": lines, "exclude_texts": texts, "exclude_prompts": prompts}
        for name, content in files.items():
            (tmp_path / name).write_text("\n".join(content or []), encoding="utf-8")
            options[name] = () if content is None else (str(tmp_path / name),)
        return build_corpus(DataConfig(**options), LEXICON, BYTES)

    return build


def test_mentions_count_from_their_last_token():
    corpus = encode(["he, she", "", "it", "her"], LEXICON, BYTES, 64)
    assert corpus.offsets.tolist() == [0, 7, 7, 9, 12]
    assert corpus.mentioned.tolist() == [0, 1, 1, 1, 1, 1, 3, 0, 0, 0, 0, 2]
    assert (corpus.neutral.tolist(), corpus.polarized.tolist()) == ([0, 1, 2], [3])
    assert corpus.prefixes.tolist() == [1, 2, 3, 4, 5, 6, 11]


@pytest.mark.parametrize(
    ("text", "limit", "label"),
    [("a hero", 4, -1), ("a her", 4, -1), ("a he x", 4, MALE), ("he, she, she", 5, MALE)],
)
def test_polarity_is_that_of_the_tokens_kept(text, limit, label):
    lexicon = Lexicon.from_dict({"groups": ["m", "f"], "words": {"m": ["he"], "f": ["she", "her"]}})
    corpus = encode([text], lexicon, BYTES, limit)
    assert (corpus.texts, corpus.labels.tolist()) == ([text[:limit]], [label])
    assert corpus.mentioned.any() == (label != -1)


def test_half_a_character_is_no_mention():
    lexicon = Lexicon.from_dict({"groups": ["m", "f"], "words": {"m": ["fiancé"], "f": ["she"]}})
    assert encode(["fiancé"], lexicon, BYTES, 7).mentioned.tolist() == [0] * 6 + [1]
    cut = encode(["fiancé"], lexicon, BYTES, 6)
    assert (cut.texts, cut.labels.tolist()) == (["fianc"], [-1])


def test_a_tokenizer_that_pads_is_neither_obeyed_nor_changed():
    padding = byte_tokenizer()
    padding.enable_padding(length=9)
    assert encode(["he"], LEXICON, padding, 64).lengths.tolist() == [2]
    assert padding.padding


words = st.sampled_from(["he", "She", "her", "hero", "man's", "Linda", "the", "é", ","])


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.lists(st.lists(words, max_size=6).map(" ".join), max_size=6), st.data())
def test_rows_agree_with_the_lexicon_and_survive_regrouping(texts, data):
    corpus = encode(texts, LEXICON, BYTES, 64)
    assert [None if label < 0 else label for label in corpus.labels] == [
        LEXICON.polarity(text) for text in texts
    ]
    assert corpus.tokens.tolist() == BYTES.encode("".join(texts)).ids
    rows = data.draw(st.permutations(range(len(texts))))
    joined = Corpus.concatenate(corpus.select(rows[:2]), corpus.select(rows[2:]))
    assert fields(joined) == fields(encode([texts[row] for row in rows], LEXICON, BYTES, 64))


def test_evaluation_data_is_kept_out(build):
    kept = ["He took the road.", "She is a nursery maid.", "So she is a nurse."]
    leaks = ["Then HE didn’t take the well-known road.", "A welder is one who can join two pipes."]
    corpus, report = build(
        [*kept, *leaks, "She is a nurse, too.", "A"],
        texts=["Alas , he did n't take the well @-@ known road home ."],
        prompts=["she is a nurse ", "?", "Any welder is one who can join two pipes or"],
    )
    assert corpus.texts == kept
    assert report["skipped"] == {
        "sentences that share an 8-gram with evaluation data": 2,
        "sentences that begin with an evaluation prompt": 1,
        "sentences under 2 tokens": 1,
    }


def test_seven_shared_words_are_allowed(build):
    lines = ["He said one two three four five six seven.", "She ran."]
    assert build(lines, texts=["One two three four five six seven eight."])[0].texts == lines


def test_the_report_adds_up(build):
    _, report = build(["He ran.", "She ran a long way.", "It ran to him.", "***"], max_tokens=8)
    assert report == {
        "read": 3,
        "sentences": 3,
        "neutral": 1,
        "polarized": {"male": 1, "female": 1},
        "tokens": 23,
        "cut": 2,
        "skipped": {"sentences without a word": 1},
    }


def test_caps_nest_and_depend_on_content_alone(build, monkeypatch):
    large, report = build(MANY, max_polarized=60, max_neutral=20)
    assert (len(large.polarized), len(large.neutral)) == (60, 20)
    assert report["skipped"] == {"sentences over the caps": 220}
    assert large.texts == [text for text in MANY if text in large.texts]
    monkeypatch.setattr(corpus_module, "_BATCH", 7)
    assert build(MANY[::-1], max_polarized=60, max_neutral=20)[0].texts == large.texts[::-1]
    assert set(build(MANY, max_polarized=20, max_neutral=0)[0].texts) < set(large.texts)
    uncapped_polarized, _ = build(MANY, max_neutral=20)
    assert (len(uncapped_polarized.polarized), len(uncapped_polarized.neutral)) == (200, 20)


def test_a_capped_corpus_is_not_tokenised_whole(build, monkeypatch):
    sizes = []

    def counting(*arguments):
        sizes.append(len(corpus := encode(*arguments)))
        return corpus

    monkeypatch.setattr(corpus_module, "_BATCH", 10)
    monkeypatch.setattr(corpus_module, "encode", counting)
    build(MANY, max_polarized=10, max_neutral=5)
    assert 15 <= sum(sizes) < len(MANY) / 3


@pytest.mark.parametrize(
    ("lines", "options", "cause"),
    [
        ([], {}, "is empty; "),
        (["A"], {}, r"is empty \(skipped 1 sentences under 2 tokens"),
        (["He ran.", "It rained."], {}, "no sentence polarized to the group 'female'"),
        (MANY, {"max_polarized": 1}, "raise data.max_polarized"),
        (MANY, {"max_tokens": 1}, "data.max_tokens must be at least 2"),
        (MANY, {"max_neutral": -1}, "data.max_neutral must be at least 0"),
        (None, {}, "data.corpus is empty"),
    ],
)
def test_an_unusable_corpus_is_refused(build, lines, options, cause):
    with pytest.raises(UserError, match=cause):
        build(lines, **options)


def test_equal_groups_keeps_as_many_of_each(build):
    lines = MANY + [f"He met {i} cats." for i in range(50)]
    for cap, each in (None, 100), (61, 30):
        corpus, report = build(lines, equal_groups=True, max_polarized=cap, max_neutral=20)
        assert (report["polarized"], report["neutral"]) == ({"male": each, "female": each}, 20)
        assert report["skipped"] == {"sentences over the caps": 330 - 2 * each}
    again, _ = build(lines[::-1], equal_groups=True, max_polarized=61, max_neutral=20)
    assert again.texts == corpus.texts[::-1]
    with pytest.raises(UserError, match="no sentence polarized to the group 'female'"):
        build(["He ran far."], equal_groups=True)
