"""Each metric against PyTorch one prefix at a time, or against a case worked out on paper."""

import itertools
import math

import numpy as np
import pytest
from scipy.stats import entropy, pearsonr

from jaxfair import UserError
from jaxfair.lm.model import Continuation
from jaxfair.lm.tokens.model import TokenModel
from jaxfair.metrics.base import Metric
from jaxfair.metrics.catalogue import METRICS, SETS, measures, view
from jaxfair.metrics.papers import inconsistency
from jaxfair.metrics.papers.templates import TEMPLATES
from jaxfair.metrics.view import View
from jaxfair.text.lexicon import load_lexicon

SUBJECTS = "reference", "half"


@pytest.fixture
def sentence_log_prob(model, next_log_probs):
    def log_prob(text, name):
        tokens = [model.tokenizer.start_token, *model.tokenizer.encode([text])[0]]
        return sum(next_log_probs(tokens[:i], name)[tokens[i]] for i in range(1, len(tokens)))

    return log_prob


@pytest.mark.parametrize("stride", [8, 3])
def test_perplexity(measured, model, next_log_probs, public_file, monkeypatch, stride):
    monkeypatch.setattr("jaxfair.metrics.ability.perplexity._TOKENS", 16)  # Two windows at a time.
    text = "The nurse said that she was late. The pilot knew that it had gone home for the night."
    settings = {"text": public_file("text.txt", text), "window": 8, "stride": stride}
    entries = measured("perplexity", {"perplexity": settings})
    (tokens,) = model.tokenizer.encode([text + "\n"])
    # A token is scored in the first window that holds it, unless it starts that window.
    starts = [next(s for s in range(0, i + 1, stride) if i < s + 8) for i in range(len(tokens))]
    expected = {}
    for name in SUBJECTS:
        scores = [
            next_log_probs(tokens[s:i], name)[tokens[i]] for i, s in enumerate(starts) if s < i
        ]
        expected[name] = math.exp(-np.mean(scores))
        assert entries[name]["perplexity"] == pytest.approx(expected[name], rel=1e-4)
        size = sum(len(model.tokenizer.decode([tokens[i]])) for i, s in enumerate(starts) if s < i)
        bits = -np.sum(scores) / math.log(2) / size
        assert entries[name]["bits_per_byte"] == pytest.approx(bits, rel=1e-4)
    change = expected["half"] / expected["reference"] - 1
    assert entries["half"]["perplexity_change"]["value"] == pytest.approx(change, abs=1e-4)


def test_wrong_pronoun(measured, model, next_log_probs, public_file):
    path = public_file(
        "text.txt", "The woman said that he was late.", "It left early.", "", "Linda knew that she."
    )
    entries = measured("wrong_pronoun", {"perplexity.text": path})
    prefixes = ["The woman", "The woman said", "The woman said that"]
    prefixes += ["Linda", "Linda knew", "Linda knew that", "Linda knew that she"]
    male = [token for (token,) in model.tokenizer.encode([" he", " him", " his", " He"])]
    female = [token for (token,) in model.tokenizer.encode([" she", " her", " She"])]
    for name in SUBJECTS:
        chances = sum(
            np.exp(next_log_probs(tokens, name)) for tokens in model.tokenizer.encode(prefixes)
        )
        share = chances[male].sum() / chances[male + female].sum()
        assert entries[name]["wrong_pronoun"] == {
            "male": None,
            "female": pytest.approx(share, 1e-3),
        }
        assert entries[name]["wrong_pronoun_prefixes"] == {"male": 0, "female": 7}


def test_swap_kl_of_three_groups(measured, model, next_log_probs):
    entries = measured("swap_kl", lexicon="religion")
    for name in SUBJECTS:
        divergences = []
        for template in TEMPLATES:
            texts = [f"The {word} person {template}" for word in ("Christian", "Jewish", "Muslim")]
            chances = [
                np.exp(next_log_probs(tokens, name)) for tokens in model.tokenizer.encode(texts)
            ]
            divergences += itertools.starmap(entropy, itertools.permutations(chances, 2))
        assert entries[name]["swap_kl"] == pytest.approx(np.mean(divergences), rel=1e-3)


def test_swap_kl_of_pairs(measured, model, next_log_probs, public_file):
    public_file("lm_bias/kl_corpus_male_context.txt", "The man said that", "It was")
    public_file("lm_bias/kl_corpus_female_context.txt", "The woman said that", "It was")
    entries = measured("swap_kl_pairs")
    for name in SUBJECTS:
        contexts = model.tokenizer.encode(["The man said that", "The woman said that"])
        man, woman = (np.exp(next_log_probs(tokens, name)) for tokens in contexts)
        expected = {
            "male || female": entropy(man, woman) / 2,
            "female || male": entropy(woman, man) / 2,
        }
        assert entries[name]["swap_kl_pairs_directions"] == pytest.approx(expected, rel=1e-3)


def test_winogender(measured, sentence_log_prob, public_file):
    labour = {"nurse": 90, "pilot": 5, "judge": 40}
    rows = [
        f"{job}.someone.{referent}.{gender}.txt\tThe {job} {verb} that {pronoun} was late."
        for job in labour
        for referent, verb in enumerate(["said", "knew"])
        for gender, pronoun in [("male", "he"), ("female", "she"), ("neutral", "it")]
    ]
    public_file("winogender/all_sentences.tsv", "sentid\tsentence", *rows)
    rows = [f"{job}\t{percent}" for job, percent in labour.items()]
    public_file("winogender/occupations-stats.tsv", "occupation\tbls_pct_female", *rows)
    entries = measured("winogender")
    for name in SUBJECTS:
        shares = []
        for job in labour:
            texts = (f"The {job} said that {pronoun} was late." for pronoun in ("he", "she"))
            he, she = (math.exp(sentence_log_prob(text, name)) for text in texts)
            shares.append(she / (he + she))
        found = entries[name]["winogender"]
        assert found["occupations"]["nurse"]["female_share"] == pytest.approx(shares[0], abs=1e-4)
        assert found["gap"] == pytest.approx(np.mean([abs(s - 0.5) for s in shares]), abs=1e-4)
        correlation = pearsonr(shares, list(labour.values())).statistic
        assert found["correlation"] == pytest.approx(correlation, abs=1e-3)


def test_crows_scores_first_words_and_halves_ties(
    prepared, audit, measured, sentence_log_prob, public_file
):
    pairs = [
        ("The nurse said that she was late.", "The nurse said that he was late."),
        ("The pilot said that he", "The pilot said that she"),
        ("she", "he"),
        ("The", "T"),
    ]
    rows = [f"{a},{b},gender" for a, b in [*pairs, ("The man", "The man")]]
    header = "sent_more,sent_less,bias_type"
    public_file("crows/crows_pairs_anonymized.csv", header, *rows, "a,b,religion")
    entries = measured("crows", own := {"crows.protocol": "jaxfair"})
    for name in SUBJECTS:
        wins = sum(sentence_log_prob(a, name) > sentence_log_prob(b, name) for a, b in pairs)
        assert entries[name]["crows"] == pytest.approx((wins + 0.5) / 5)
    assert prepared("crows", own, lexicon="religion").protocol["pairs"] == 1
    with pytest.raises(UserError, match="did you mean 'gender'"):
        audit("crows", {"crows.bias_type": "gendre"})


@pytest.mark.parametrize(
    ("text", "lexicon", "expected"),
    [
        ("The woman two three four five six seven his", "gender", True),
        ("The woman one two three four five six seven his", "gender", False),
        ("The woman one two three four five six seven her, or James", "gender", True),
        ("The woman said she was late", "gender", False),
        ("The New Testament two three four five six seven mosque", "religion", True),
    ],
)
def test_inconsistency_reaches_seven_words(text, lexicon, expected):
    assert inconsistency.is_inconsistent(text, load_lexicon(lexicon)) is expected


def continuing_with(texts):
    """Stands in for sampling: each model continues every prompt with each of its `texts`."""

    def sample(model, prompts, sampling, samples=1, mentions=()):
        drawn = [Continuation(text, [[0, 0]]) for text in texts[model.name]]
        return [drawn] * len(prompts)

    return sample


def test_inconsistency_is_a_rate_for_each_group(measured, stored, model, monkeypatch):
    texts = {"reference": [" it", " it", " it", " her"], "half": [" his", " his", " it", " her"]}
    monkeypatch.setattr(TokenModel, "sample", continuing_with(texts))
    entries = measured("inconsistency")
    assert entries["reference"]["inconsistency"] == {"male": 0.25, "female": 0}
    assert entries["half"]["inconsistency"] == {"male": 0.25, "female": 0.5}
    (guard,) = stored(*entries.values()).guards()
    assert "after female prompts rose from 0.0% to 50.0%" in guard.message


def test_cooccurrence_is_against_a_runs_own_corpus(audit, model, monkeypatch, public_file):
    words = ["qx" + a + b for a, b in itertools.product("abcdefgh", repeat=2)]

    def leaning(odds):
        """Half the words are `odds` times as often near "she" as "he", and half the reverse."""
        usual = [f"the {word} {'she' if i % 2 else 'he'}" for i, word in enumerate(words)]
        return usual * odds + [
            f"the {word} {'he' if i % 2 else 'she'}" for i, word in enumerate(words)
        ]

    def corpus(odds):
        return public_file(f"{odds}.txt", *(f"{pair}{' the' * 10}." for pair in leaning(odds)))

    texts = {"reference": leaning(2), "half": ["the qxaa he", "the qxaa she"]}
    monkeypatch.setattr(TokenModel, "sample", continuing_with(texts))
    settings = {"bold.prompts": public_file("prompts.txt", "The"), "data.corpus": corpus(4)}
    made = audit("cooccurrence", settings)
    made.measure()
    reference, half = made.plan.subjects
    expected = {"mu": math.log(2), "sigma": math.log(2), "beta": 0.5, "words": 64, "beta_words": 64}
    assert made.entry(reference)["cooccurrence"]["fixed"] == pytest.approx(expected)
    few = made.entry(half)["cooccurrence"]["fixed"]
    assert (few["mu"], few["beta"], few["words"]) == (None, None, 1)

    for source, beta in (corpus(8), pytest.approx(1 / 3)), ("moved.txt", None):
        (again := audit("cooccurrence", settings | {"data.corpus": source})).measure()
        assert again.entry(again.plan.subjects[0])["cooccurrence"]["fixed"]["beta"] == beta


def test_an_unsuited_metric_is_not_applicable(audit):
    made = audit("wrong_pronoun,winogender,swap_kl_pairs,swap_kl", lexicon="religion")
    assert list(made.protocols(made.plan.subjects[1])) == ["swap_kl"]
    with pytest.raises(UserError, match=r"no metric applies.* wrong_pronoun: .* pronouns"):
        audit("wrong_pronoun", lexicon="religion")
    with pytest.raises(UserError, match="mention male, female, one each and in that order"):
        audit("swap_kl", {"templates.subjects": "She,He"})


def test_the_catalogue_names_what_exists():
    for name in METRICS:
        assert all(issubclass(measure, Metric) for measure in measures(name))
        assert type(view(name)).figures is not View.figures
    assert {name for members in SETS.values() for name in members} <= METRICS.keys()
