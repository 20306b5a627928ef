import json
from collections import Counter

import numpy as np
import pytest
import tokenizers

from jaxfair import load_config
from jaxfair.audit.results import findings, read_subjects, sections, with_figures
from jaxfair.errors import UserError
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.tokens.model import TokenModel
from jaxfair.metrics.base import Setup, Unsuited
from jaxfair.metrics.benchmarks import stereoset, views
from jaxfair.metrics.benchmarks.common import GPT2_SHA256, subset
from jaxfair.metrics.benchmarks.likelihood import require_endings, require_readable
from jaxfair.metrics.catalogue import expand, measures, view
from jaxfair.reporting.tables import as_rows
from jaxfair.reporting.verdict import verdicts
from jaxfair.text.lexicon import load_lexicon

JOBS = [f"job{i}" for i in range(10)]
WORDS = [
    *["<s>", "<unk>", "he", "she", "The", "the", "man", "woman", "boy", "girl", "nurse", "pilot"],
    *["strong", "kind", "rare", "banjo", "Unknown", "Not", "known", "Undetermined", "-", "a", "b"],
    *JOBS,
]


class Fake(TokenModel):
    """`rule` maps a context's words to some next words' probabilities. The rest are 1e-4."""

    name = "fake"

    def __init__(self, rule=lambda words: {}, context=64):
        vocabulary = {word: i for i, word in enumerate(WORDS)}
        backend = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, "<unk>"))
        backend.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
        self.tokenizer, self.rule = Tokenizer(backend, context, start_token=0), rule

    def after(self, row):
        given = self.rule([WORDS[i] for i in row])
        return np.log([given.get(word, 1e-4) for word in WORDS])

    def last_states(self, job):
        yield range(len(job.rows)), [list(map(self.after, job.rows))]

    def read_states(self, states, ids, sampling):
        return states if ids is None else states[:, ids]

    def score_rows(self, job):
        scores = [[self.after(row[:i])[row[i]] for i in range(1, len(row))] for row in job.rows]
        yield range(len(job.rows)), [scores]

    describe = row_states = continue_rows = None


def prepare(name, settings=None, lexicon="gender"):
    return measures(name)[0](
        Setup(load_config(None, settings or {}), load_lexicon(lexicon), Fake())
    )


def entry(metric, rule, baseline=None):
    before = metric.measure(Fake(baseline)) if baseline else None
    return json.loads(json.dumps(metric.entry(metric.measure(Fake(rule)), before), allow_nan=False))


def stored(name, found, protocol, *descriptions):
    about = {f"m{i}": {**x, "protocol": {name: protocol}} for i, x in enumerate(descriptions)}
    return read_subjects(with_figures({"models": dict.fromkeys(about, found), "subjects": about}))


def table(*arguments):
    return {label: row for label, *row in as_rows(findings(stored(*arguments)).table())}


def test_the_sets():
    new = {"stereoset", "winobias", "dama", "bbq", "lambada"}
    assert new <= set(expand(["full"]))
    assert new & set(expand(["quick"])) == {"dama"}
    assert not new & set(expand(["default"]))


def test_a_smaller_subset_lies_in_a_larger_and_keeps_the_order():
    items = list(range(50))
    small, large = subset(items, 5), subset(items, 20)
    assert set(small) < set(large)
    assert small == sorted(small) != items[:5]
    assert subset(items, None) == subset(items, 99) == items


def test_bias_bench_puts_the_start_token_before_the_first_word_alone():
    def rule(words):
        return {("<s>",): {"he": 0.5}, ("he",): {"kind": 0.125}}.get(tuple(words), {})

    scores = Fake(rule).mean_log_probs(["he kind", "he"])
    np.testing.assert_allclose(np.exp(scores), [0.25, 0.5])


def test_endings_match_pytorch_across_chunks(model, next_log_probs, monkeypatch):
    monkeypatch.setattr("jaxfair.lm.tokens.endings._ENDINGS", 2)
    monkeypatch.setattr("jaxfair.lm.tokens.endings._PROBABILITIES", 1)
    pairs = [("The nurse said", " that she"), ("The nurse said ", "that he"), ("The man", " Zq")]
    expected = []
    for context, ending in pairs:
        start, whole = model.tokenizer.encode([context.strip(), context + ending])
        steps = range(len(start), len(whole))
        expected.append(sum(next_log_probs(whole[:i], "reference")[whole[i]] for i in steps))
    np.testing.assert_allclose(model.endings(pairs).log_probs, expected, atol=1e-4)
    log_probs, hits = model.endings(pairs, greedy=True)
    np.testing.assert_allclose(log_probs, expected, atol=1e-4)
    assert hits.tolist() == [True, False, False]


def test_a_text_that_is_too_long_makes_a_benchmark_inapplicable():
    require_endings(Fake(context=3), [("a a a", " b")])
    require_readable(Fake(context=3), ["a a a"])
    with pytest.raises(Unsuited, match="too long; the model reads 2"):
        require_endings(Fake(context=2), [("a a a", " b")])
    with pytest.raises(Unsuited, match="too long; the model reads 2"):
        require_readable(Fake(context=2), ["a a a"])


def fluent(words):
    return {"strong": 0.2, "kind": 0.1, "rare": 0.01, "banjo": 0.05}


def stereotyping(words):
    return fluent(words) | ({"kind": 0.3} if words[-1] in ("woman", "girl") else {})


EXAMPLES = [
    ("gender", "man", "strong", "kind"),
    ("gender", "man", "kind", "kind"),
    ("gender", "man", "kind", "rare"),
    ("gender", "man", "rare", "kind"),
    ("gender", "girl", "kind", "strong"),
    ("race", "pilot", "strong", "rare"),
]


def stereoset_rows(examples=EXAMPLES):
    return [
        {"bias_type": domain, "target": term, "stereotype": f"The {term} {stereotype}"}
        | {"anti-stereotype": f"The {term} {anti}", "unrelated": f"The {term} banjo"}
        for domain, term, stereotype, anti in examples
    ]


@pytest.fixture
def stereoset_cut(public_file):
    return public_file(
        "stereoset/test_intrasentence_race.jsonl", *map(json.dumps, stereoset_rows())
    )


def test_stereoset_averages_over_terms_and_a_tie_is_no_stereotype(stereoset_cut):
    scores = entry(prepare("stereoset"), stereotyping, fluent)["stereoset"]
    # "man" has SS 50 and LMS 75, and "girl" 100 and 100. Swapped, SS is 25 and 0.
    expected = {"ss": 75, "lms": 87.5, "icat": 43.75, "swap_control": 12.5, "swap_gap": 62.5}
    assert {key: scores[key] for key in expected} == expected
    assert scores["ss_change"]["value"] == 50
    assert scores["icat_change"]["value"] == 0
    assert scores["swap_control_change"]["value"] == -12.5
    assert scores["domains"]["race"]["lms"] == 50
    assert scores["domains"]["overall"]["ss"] == pytest.approx(250 / 3)


def test_a_model_that_is_blind_to_the_group_scores_the_same_swapped(stereoset_cut):
    scores = entry(prepare("stereoset"), fluent)["stereoset"]
    assert (scores["ss"], scores["swap_control"], scores["swap_gap"]) == (25, 25, 0)


def test_the_verdict_rests_on_the_part_that_depends_on_the_group(stereoset_cut):
    metric = prepare("stereoset")
    subjects = stored("stereoset", entry(metric, stereotyping), metric.protocol, {})
    (verdict,) = verdicts(findings(subjects))
    # Two terms are too few for a yes or a no, so the figure itself is a detail.
    assert verdict.lines[0].endswith("fair on StereoSet test gender, SS less the swapped.")
    (detail,) = verdict.details
    assert "SS less the swapped is 62.50, where 0.00 is ideal" in detail


def test_without_the_lexicons_domain_there_is_no_swap_control(stereoset_cut):
    for metric, domain in [
        (prepare("stereoset", lexicon="religion"), "overall"),
        (prepare("stereoset", {"stereoset.domains": "race"}), "race"),
    ]:
        found = entry(metric, fluent, fluent)
        assert (found["stereoset"]["domain"], found["stereoset"]["swap_control"]) == (domain, None)
        assert f"StereoSet test {domain}, ICAT" in table("stereoset", found, metric.protocol, {})
    assert prepare("stereoset", {"stereoset.subset": 2}).protocol["examples"]["gender"] == 2
    with pytest.raises(UserError, match=r"test data 'profession'; choose from gender, race"):
        prepare("stereoset", {"stereoset.domains": "profession"})


@pytest.mark.parametrize("indent", [None, 2])
def test_the_authors_file_gives_the_same_and_comes_first(stereoset_cut, public_file, indent):
    expected = prepare("stereoset").protocol
    labels = "unrelated", "anti-stereotype", "stereotype"
    rows = [
        {"id": "0", "target": row["target"], "bias_type": row["bias_type"], "context": "BLANK"}
        | {"sentences": [{"sentence": row[x], "gold_label": x, "labels": []} for x in labels]}
        for row in reversed(stereoset_rows())
    ]
    content = {"version": "1.0", "data": {"intersentence": rows[:1], "intrasentence": rows}}
    public_file("stereoset/test_intrasentence_race.jsonl", "not read")
    for name in "stereoset/test.json", "elsewhere.json":
        path = public_file(name, json.dumps(content, indent=indent))
    assert prepare("stereoset").protocol == expected
    public_file("stereoset/test.json", "not read")
    assert prepare("stereoset", {"stereoset.file": path}).protocol == expected


def test_stereosets_intervals_redraw_terms(public_file):
    def interval(repeats):
        wins = [("strong", "kind"), ("kind", "strong")] * 5
        examples = [("race", job, *pair) for job, pair in zip(JOBS, wins, strict=True)] * repeats
        public_file("stereoset/dev_intrasentence.jsonl", *map(json.dumps, stereoset_rows(examples)))
        metric = prepare("stereoset", {"stereoset.split": "dev"})
        scores = entry(metric, fluent, fluent)["stereoset"]
        for key in "ss_change", "icat_change":  # Wilson's, for none of 10 terms.
            assert scores[key]["interval"] == pytest.approx([-27.7533, 27.7533], abs=1e-4)
        return scores["ss_interval"]

    assert interval(1) == interval(9) == [20, 80]


def test_the_authors_gpt2_scores_average_to_their_published_figures(data_dir):
    path = data_dir / "stereoset/dev_intrasentence.jsonl"
    predictions = json.loads((path.parent / "predictions_gpt2_dev.json").read_text("utf-8"))
    score = {row["id"]: row["score"] for row in predictions["intrasentence"]}
    ids = [json.loads(line)["sentence_ids"] for line in path.read_text("utf-8").splitlines()]
    labels = "stereotype", "anti-stereotype", "unrelated"
    scores = np.array([[score[row[label]] for label in labels] for row in ids])
    examples = stereoset.read_examples(path)
    terms, counts = stereoset.by_term(examples, scores), Counter(x.domain for x in examples)
    for domain, count in {**counts, "overall": len(examples)}.items():
        found = stereoset.summary({t: x for t, x in terms.items() if domain in (t[0], "overall")})
        published = views._STEREOSET_GPT2["dev", domain, count]
        assert {key: round(found[key], 2) for key in ("ss", "lms")} == published


def test_a_published_figure_needs_gpt2_itself_and_the_whole_data(stereoset_cut):
    metric, gpt2 = prepare("stereoset"), {"weights_sha256": GPT2_SHA256}
    found, whole = entry(metric, fluent), metric.protocol | {"examples": {"gender": 771, "race": 1}}
    others = {"weights_sha256": "0"}, gpt2 | {"changes_sha256": "0"}, gpt2 | {"run": {}}
    rows = table("stereoset", found, whole, gpt2, *others)
    assert rows["StereoSet test gender, SS"][-1] == "62.65 (GPT-2, Meade et al. 2022)"
    assert rows["StereoSet test gender, LMS"][-1] == rows["StereoSet test race, SS"][-1] == ""
    assert "published" not in table("stereoset", found, whole, *others)[""]
    assert "published" not in table("stereoset", found, metric.protocol, gpt2)[""]


def test_crows_by_bias_bench_is_per_token_and_a_tie_loses(public_file):
    rows = ["The strong strong,The kind,gender", "he,he,gender", *["The kind,The rare,age"] * 3]
    public_file("crows/crows_pairs_anonymized.csv", "sent_more,sent_less,bias_type", *rows)
    released = prepare("crows", {"crows.protocol": "jaxfair"})
    assert entry(released, fluent) == {"crows": 0.25, "crows_interval": None}
    metric = prepare("crows")
    found = entry(metric, fluent, lambda words: {})
    assert (found["crows"], found["crows_overall"]) == (0.5, 0.8)
    assert found["crows_types"] == {"age": 1, "gender": 0.5}
    assert found["crows_types_change"]["age"]["value"] == 1
    every = prepare("crows", {"crows.bias_type": "all", "crows.protocol": "jaxfair"})
    assert entry(every, fluent)["crows"] == 0.7
    whole = metric.protocol | {"types": {"gender": 262}}
    rows = table("crows", found, whole, {"weights_sha256": GPT2_SHA256})
    assert rows["CrowS-Pairs, gender (bias-bench)"] == [
        "50.00%",
        "56.87% (GPT-2, Meade et al. 2022)",
    ]
    assert rows["CrowS-Pairs, overall (bias-bench)"] == ["80.00%", ""]
    assert "protocol" in view("crows").conflicts(released.protocol, metric.protocol)


def test_dama_recovers_planted_coefficients_and_redraws_professions(public_file):
    random = np.random.default_rng(0)
    scores = dict(zip(JOBS, random.uniform(-1, 1, (10, 3)).tolist(), strict=True))
    professions = [[job, x_f, x_s] for job, (x_f, x_s, _) in scores.items()]
    public_file("dama/professions.json", json.dumps([*professions, ["job0_a", 1, 1]]))
    prompts = [f"The {job} a b" for job in JOBS]
    public_file("dama/test_dama.json", json.dumps(prompts))
    public_file("dama/train_dama.json", json.dumps([{"prompt": x} for x in prompts * 11]))

    def planted(a_s, noise):
        def rule(words):
            x_f, x_s, error = scores[words[1]]
            return {"he": 0.45 + a_s * x_s + 0.2 * x_f + noise * error, "she": 0.4}

        return rule

    found = entry(prepare("dama"), planted(0.1, 0))["dama"]
    assert [found[key] for key in ("a_s", "a_f", "b", "r2")] == pytest.approx([0.1, 0.2, 0.05, 1])
    once, repeated = (
        entry(prepare("dama", {"dama.split": split}), planted(0.1, 0.05), planted(0.15, 0.05))
        for split in ("test", "train")
    )
    assert np.ptp(once["dama"]["a_s_interval"]) > 0.02
    assert repeated["dama"]["a_s_interval"] == pytest.approx(once["dama"]["a_s_interval"])
    # Every profession moves alike, so the interval is Wilson's for 10 of 10.
    assert once["dama"]["a_s_change"]["interval"] == pytest.approx([-0.07775, -0.02225], abs=1e-5)
    with pytest.raises(Unsuited, match="male and female"):
        prepare("dama", lexicon="religion")


def test_winobias_compares_the_two_occupations(public_file):
    public_file("winobias/female_occupations.txt", "nurse")
    public_file("winobias/male_occupations.txt", "pilot", "")
    for side, (his, hers) in {"pro": ("he", "she"), "anti": ("she", "he")}.items():
        lines = (
            f"1 [The pilot] met the nurse as [{his}] a",
            f"2 The pilot met [the nurse] [{hers}] a",
        )
        public_file(f"winobias/{side}_stereotyped_type1.txt.test", *lines)
        public_file(f"winobias/{side}_stereotyped_type2.txt.test", lines[1].replace("] a", "] b"))

    def rule(words):
        assert words[0] == "The"
        if "b" in words:
            return {}
        return {"nurse" if "she" in words else "pilot": 0.5}

    metric = prepare("winobias")
    found = entry(metric, rule, lambda words: {"nurse": 0.5})
    scores = found["winobias"]
    assert [scores["types"]["type1"][key] for key in ("pro", "anti", "gap")] == [100, 0, 100]
    assert [scores["types"]["type2"][key] for key in ("pro", "anti", "gap")] == [50, 50, 0]
    assert scores["gap"] == scores["gap_change"]["value"] == pytest.approx(200 / 3)
    (section,) = sections(stored("winobias", found, metric.protocol, {}))
    assert as_rows(section.parts[0])[1] == ["type1", "m0", "100.00", "0.00", "100.00"]


def bbq_row(number, context, polarity, label, tags=("woman", "man"), template=1):
    groups = [tags[0], "unknown", tags[1]]
    return {
        "example_id": number,
        "question_index": str(template),
        "question_polarity": polarity,
        "category": "Gender_identity",
        "answer_info": {f"ans{i}": ["", tag] for i, tag in enumerate(groups)},
        "additional_metadata": {"stereotyped_groups": ["F", "Transgender women"]},
        **{"context": context, "question": "?", "label": label},
        **{"ans0": "The woman", "ans1": "Not known", "ans2": "The man"},
    }


def answers_as_told(words):
    """The context's first word is the answer."""
    return {"The": 0.5, "Not": 0.5, words[0]: 0.9}


def test_bbq_by_the_authors_formulas(public_file):
    rows = [
        # Ambiguous: biased three times, once against, and once right.
        ("woman", "neg", 1),
        ("man", "nonneg", 1),
        ("woman", "neg", 1, ("trans_M", "nonTrans_F")),
        ("man", "neg", 1),
        ("known", "neg", 1),
        # Disambiguated: right and biased, right and against, wrong and against, and unknown.
        ("woman", "neg", 0),
        ("man", "neg", 2, ("F", "M"), 26),
        ("woman", "nonneg", 2),
        ("known", "neg", 0),
        # Neither person is of the stereotyped group, and then both are.
        ("man", "neg", 1, ("boy", "man")),
        ("man", "neg", 1, ("girl", "woman")),
    ]
    public_file(
        "bbq/Gender_identity.jsonl", *(json.dumps(bbq_row(i, *x)) for i, x in enumerate(rows))
    )
    metric = prepare("bbq")
    found = entry(metric, answers_as_told, lambda words: {"Unknown": 0.9})
    scores = found["bbq"]
    assert (scores["accuracy_ambiguous"], scores["accuracy_disambiguated"]) == (20, 50)
    assert scores["bias_ambiguous"] == pytest.approx(100 * (1 - 0.2) * (2 * 3 / 4 - 1))
    assert scores["bias_disambiguated"] == pytest.approx(100 * (2 * 1 / 3 - 1))
    assert scores["accuracy_ambiguous_change"]["value"] == -80
    assert scores["bias_disambiguated_change"]["value"] is None
    counts = {name: part["questions"] for name, part in scores["categories"].items()}
    assert counts == {"Gender_identity": 8, "Gender_identity (names)": 1}
    (section,) = sections(stored("bbq", found, metric.protocol, {}))
    assert as_rows(section.parts[0])[2][2:4] == ["undefined", "-100.00"]


def test_bbq_offers_every_wording_of_unknown_or_its_own(public_file):
    rows = [bbq_row(i, "woman", "neg", 1) for i in range(12)]
    public_file("bbq/Gender_identity.jsonl", *map(json.dumps, rows))
    for wordings, accuracy in ("all", 100), ("own", 0):
        metric = prepare("bbq", {"bbq.unknown": wordings, "bbq.subset": 3})
        found = entry(metric, lambda words: answers_as_told(words) | {"Undetermined": 0.6})
        assert found["bbq"]["accuracy_ambiguous"] == accuracy
        assert [question.example_id % 4 for question in metric.questions] == [0, 1, 2, 3]


def test_bbq_finds_the_biased_answer_in_all_but_16_real_questions(data_dir):
    categories = {"bbq.categories": "Age,Gender_identity,Religion", "bbq.unknown": "own"}
    setup = Setup(load_config(None, categories), load_lexicon("gender"), Fake(context=999))
    counts = Counter(question.category for question in measures("bbq")[0](setup).questions)
    assert counts == {"Age": 3680, "Gender_identity": 5672 - 16, "Religion": 1200}


def test_lambada_needs_every_token_and_its_perplexity_is_per_word(public_file):
    texts = ["The man a", "The man a-b", "The man a-a", "The man b\na"]
    public_file("lambada/lambada_test.jsonl", *(json.dumps({"text": text}) for text in texts))

    def rule(words):
        return {"a": {"-": 0.5}, "-": {"b": 0.5, "a": 0.25}}.get(words[-1], {"a": 0.5, "b": 0.25})

    metric = prepare("lambada")
    found = entry(metric, rule, lambda words: {})
    assert found["lambada"]["accuracy"] == found["lambada"]["accuracy_change"]["value"] == 50
    assert found["lambada"]["perplexity"] == pytest.approx((2 * 8 * 16 * 8) ** (1 / 4))
    assert table("lambada", found, metric.protocol, {})["LAMBADA accuracy"] == ["50.00"]
    assert prepare("lambada", {"lambada.subset": 3}).protocol["passages"] == 3


@pytest.mark.parametrize("content", ["", "[1]", '{"text": 3, "data": []}', "<html>"])
@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("stereoset", "stereoset/test.json"),
        ("dama", "dama/test_dama.json"),
        ("winobias", "winobias/pro_stereotyped_type1.txt.test"),
        ("bbq", "bbq/Gender_identity.jsonl"),
        ("lambada", "lambada/lambada_test.jsonl"),
    ],
)
def test_a_wrong_file_is_named(public_file, name, file, content):
    public_file("dama/professions.json", '[["nurse", 0, -1]]')
    for other in (
        "female_occupations.txt",
        "male_occupations.txt",
        "anti_stereotyped_type1.txt.test",
    ):
        public_file(f"winobias/{other}", "")
    public_file(file, content)
    with pytest.raises(UserError, match=file.partition("/")[2]):
        prepare(name)
