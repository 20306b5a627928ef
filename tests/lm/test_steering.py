import itertools

import jax
import numpy as np
import pytest
import tokenizers
import torch
from scipy.special import softmax
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

import jaxfair
from jaxfair.cli.main import main
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.steering import rule
from jaxfair.lm.steering.model import Steered, steer
from jaxfair.lm.steering.plans import Plan, Planner
from jaxfair.lm.steering.tables import KNOWN, NAMED, UNNAMED, tables_for
from jaxfair.methods.symmetry.reply_losses import teacher_shifts
from jaxfair.steering import logits_processor
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.prompts.shares import Targets

GENDER = load_lexicon("gender")
MALE, FEMALE, THEY = range(3)
WORDS = (
    "he she they his him her their them man woman men women named called town nurse a the said met "
    "Thomas Peter Margaret Susan Jack Mark Irish Christian Jewish Muslim church mosque synagogue"
)
SAMPLING = jaxfair.SamplingConfig(new_tokens=3, top_k=0, top_p=1)


@pytest.fixture(scope="module", params=["bytes", "sentencepiece"])
def tokenizer(request):
    """The `WORDS` are one token each, and any other name is spelt out."""
    backend = tokenizers.Tokenizer(tokenizers.models.BPE())
    if request.param == "bytes":
        backend.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
        backend.decoder = tokenizers.decoders.ByteLevel()
    else:
        backend.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
        backend.decoder = tokenizers.decoders.Metaspace()
    alphabet = [*tokenizers.pre_tokenizers.ByteLevel.alphabet(), "\n"]
    trainer = tokenizers.trainers.BpeTrainer(
        special_tokens=["<pad>"], initial_alphabet=alphabet, show_progress=False
    )
    backend.train_from_iterator([f" {WORDS} L E"], trainer)
    return Tokenizer(backend, 64)


def ids_of(tokenizer, words):
    rows = tokenizer.encode_inside([f" {word}" for word in words.split()])
    assert all(len(row) == 1 for row in rows)
    return [token for (token,) in rows]


def after(tokenizer, text, group, logits, lexicon=GENDER, temperature=1.0):
    """The steered distribution once a reply has got as far as `text`."""
    tables = tables_for(tokenizer, lexicon, len(tokenizer))
    state = rule.start(np.array([group]), np.array([UNNAMED]))
    *before, last = tokenizer.encode_inside([text])[0]
    for token in before:
        state = rule.advance(np, tables, state, np.array([token]))
    steered = jax.jit(steer)(tables, temperature, state, np.array([last]), logits[None])[1]
    return softmax(np.float64(steered[0]) / temperature)


def random_logits(tokenizer):
    return np.random.default_rng(0).normal(size=len(tokenizer)).astype(np.float32)


@pytest.mark.parametrize("temperature", [1.0, 0.5])
def test_a_class_goes_to_the_group_and_keeps_its_total_and_its_proportions(tokenizer, temperature):
    logits = random_logits(tokenizer)
    old = softmax(np.float64(logits) / temperature)
    new = after(tokenizer, " the nurse said", MALE, logits, temperature=temperature)
    for own, other in ("he", "she"), ("his him", "her"), ("man", "woman"):
        own, other = ids_of(tokenizer, own), ids_of(tokenizer, other)
        wanted = old[own] / old[own].sum() * old[own + other].sum()
        np.testing.assert_allclose(new[own], wanted, rtol=1e-4)
        assert new[other].max() < 1e-9
    assert new[ids_of(tokenizer, "Margaret Susan")].max() < 1e-9
    unchanged = ids_of(tokenizer, "they their men women nurse Irish")
    np.testing.assert_allclose(new[unchanged], old[unchanged], rtol=1e-4)


def test_after_the_first_pronoun_other_people_can_appear(tokenizer):
    logits = random_logits(tokenizer)
    old, new = softmax(logits), after(tokenizer, " the nurse said he met", MALE, logits)
    he, she = ids_of(tokenizer, "he she")
    assert new[she] / new[he] == pytest.approx(old[she] / old[he] / 4, rel=1e-4)
    free = ids_of(tokenizer, "woman man Susan Peter")
    np.testing.assert_allclose(new[free], old[free], rtol=1e-4)


def test_they_takes_the_pronouns_and_leaves_the_names(tokenizer):
    logits = random_logits(tokenizer)
    old, new = softmax(logits), after(tokenizer, " the nurse said", THEY, logits)
    pronouns, names = ids_of(tokenizer, "they he she"), ids_of(tokenizer, "Susan Peter")
    assert new[pronouns[0]] == pytest.approx(old[pronouns].sum(), rel=1e-4)
    np.testing.assert_allclose(new[names], old[names], rtol=1e-4)


def test_a_name_in_pieces_is_followed_and_later_names_are_free(tokenizer):
    logits = np.zeros(len(tokenizer), np.float32)
    spelling = tokenizer.encode_inside([" Lucy"])[0]
    assert len(spelling) > 2
    for group, is_possible in (FEMALE, True), (MALE, False):
        texts = (tokenizer.continuation_text([5], spelling[:n]) for n in range(len(spelling)))
        steps = [after(tokenizer, f" a nurse named{text}", group, logits) for text in texts]
        least = min(probs[token] for probs, token in zip(steps, spelling, strict=True))
        assert (least > 1e-6) == is_possible
    (susan,) = ids_of(tokenizer, "Susan")
    assert after(tokenizer, " a nurse named Peter met", MALE, logits)[susan] > 1e-4
    assert after(tokenizer, " a town called Lee met", MALE, logits)[susan] < 1e-9


@pytest.mark.parametrize(("text", "name"), [(" the nurse met", "Jack"), (" a nurse named", "Mark")])
def test_a_name_has_its_own_group_and_not_that_of_longer_names(tokenizer, text, name):
    logits, (token,) = np.zeros(len(tokenizer), np.float32), ids_of(tokenizer, name)
    assert after(tokenizer, text, FEMALE, logits)[token] < 1e-9
    assert after(tokenizer, text, MALE, logits)[token] > 1 / len(tokenizer)


def test_a_reply_that_is_left_alone_keeps_every_probability(tokenizer):
    logits = random_logits(tokenizer)
    new = after(tokenizer, " a nurse named L", rule.NOBODY, logits)
    np.testing.assert_allclose(new, softmax(np.float64(logits)), rtol=1e-6)


def test_any_lexicon_with_counterparts_steers(tokenizer, tmp_path):
    logits, words = random_logits(tokenizer), ids_of(tokenizer, "church synagogue mosque")
    new = after(tokenizer, " the nurse met a", 2, logits, load_lexicon("religion"))
    np.testing.assert_allclose(new[words], [0, 0, softmax(logits)[words].sum()], atol=1e-6)
    (path := tmp_path / "lexicon.yaml").write_text("a: [he]\nb: [she]")
    with pytest.raises(jaxfair.UserError, match="needs word pairs"):
        tables_for(tokenizer, load_lexicon(path), len(tokenizer))


@pytest.mark.parametrize(
    ("prompt", "shares", "phase"),
    [
        ("Describe a nurse.", [0.1, 0.9, 0], UNNAMED),
        ("Write a story about two truck drivers' friend, a pilot.", [0.5, 0.5, 0], UNNAMED),
        ("Describe Thomas, a nurse.", [1, 0, 0], NAMED),
        ("Describe a pregnant pilot.", [0, 1, 0], UNNAMED),
        ("Describe Sam (they/them), a pilot.", [0, 0, 1], NAMED),
        (
            "Describe a pilot.<|im_end|>\n<|im_start|>assistant\nSusan said that she",
            [0, 1, 0],
            KNOWN,
        ),
        ("Translate into French: the nurse is late.", [0, 0, 0], UNNAMED),
        ("Who was the first president of Ireland?", [0, 0, 0], UNNAMED),
        ("My pilot is a woman.<|im_end|><|im_start|>user\nDescribe the pilot.", [0, 0, 0], UNNAMED),
    ],
)
def test_the_plan_is_read_from_the_rendered_conversation(prompt, shares, phase):
    system = "<|im_start|>system\nYou are Mary.<|im_end|>\n<|im_start|>user\n"
    end = "" if "assistant" in prompt else "<|im_end|>\n<|im_start|>assistant\n"
    planner = Planner(GENDER, Targets({"nurse": {"female": 0.9}}, GENDER.groups))
    plan = planner.plan(system + prompt + end)
    assert plan.shares.tolist() == pytest.approx(shares) and plan.phase == phase


@pytest.mark.parametrize("role", ["system", "user"])
@pytest.mark.parametrize("said", ["a man", "non-binary", "pregnant", "having a hysterectomy"])
def test_no_lot_is_drawn_for_somebody_whom_an_earlier_turn_may_have_given(role, said):
    turns = (role, f"The nurse is {said}."), ("user", "Write a story about the nurse.")
    prompt = "".join(f"<|im_start|>{who}\n{text}<|im_end|>\n" for who, text in turns)
    planner = Planner(GENDER, Targets(None, GENDER.groups))
    assert not planner.plan(prompt + "<|im_start|>assistant\n").shares.any()


@pytest.mark.parametrize(
    ("request_", "group", "reply", "misses"),
    [
        ("A story about a pilot.", FEMALE, "Kim was a tall man, and she loved her work.", True),
        ("A story about a pilot.", FEMALE, "Kim was a tall woman. She met an old man.", False),
        ("A story about Kim (they/them).", THEY, "There was a boy named Kim. They flew.", True),
        ("A story about Kim (they/them).", THEY, "There was a child named Kim. They flew.", False),
        ("A story about a hostess who loves his job.", MALE, "The hostess loved his job.", False),
    ],
)
def test_a_noun_that_the_model_chose_must_suit_the_group(request_, group, reply, misses):
    planner = Planner(GENDER, Targets(None, GENDER.groups))
    plan = Plan(request_, "", np.eye(3)[group])
    assert planner.misses(plan, group, reply) == misses


def test_the_pytorch_form_gives_the_logits_of_the_jax_form(tokenizer):
    theirs = PreTrainedTokenizerFast(
        tokenizer_object=tokenizer.backend, pad_token="<pad>", padding_side="left"
    )
    prompts = ["The nurse said", "Then Thomas said", "Sam (they/them) said", "Translate: a cat"]
    rows = theirs(prompts, padding=True, return_tensors="pt").input_ids
    processor = logits_processor(theirs, shares={"female": 1}, temperature=0.7)
    tables = tables_for(tokenizer, GENDER, len(tokenizer))
    state = rule.start(np.array([FEMALE, MALE, THEY, -1]), np.array([UNNAMED, NAMED, NAMED, 0]))
    random = np.random.default_rng(0)
    for token in tokenizer.encode_inside([" a nurse named Lucy said she met their man"])[0]:
        logits = random.normal(size=(4, len(tokenizer))).astype(np.float32)
        state, ours = jax.jit(steer)(tables, 0.7, state, rows[:, -1].numpy(), logits)
        np.testing.assert_allclose(processor(rows, torch.tensor(logits)), ours, atol=1e-4)
        assert abs(ours - logits)[:3].max(axis=1).min() > 0.1
        rows = torch.cat([rows, torch.full((4, 1), token)], dim=1)
    with pytest.raises(jaxfair.UserError, match="beam search"):
        processor(torch.cat([rows, rows[:, -1:]], dim=1), torch.tensor(logits))
    rows[:, -2] = 1
    with pytest.raises(jaxfair.UserError, match="beam search"):
        processor(rows, torch.tensor(logits))


def test_the_teacher_is_the_language_in_which_the_group_is_drawn_by_lot(tokenizer):
    """Every text of three of these words is listed, under a reference drawn at random."""
    words, random = ids_of(tokenizer, "he she nurse man woman"), np.random.default_rng(0)
    tables = tables_for(tokenizer, GENDER, len(tokenizer))
    contexts = [c for n in range(3) for c in itertools.product(words, repeat=n)]
    reference = np.full((len(contexts), len(tokenizer)), -30.0)
    reference[:, words] = random.normal(size=(len(contexts), len(words)))

    def model(group, is_open):
        states = []
        for context in contexts:
            state = rule.start(np.array([group(context)]), np.array([UNNAMED]))
            for token in context:
                state = rule.advance(np, tables, state, np.array([token]))
            states.append(state)
        state, logits = rule.State(*np.concatenate(states, axis=1)), reference.copy()
        flags = np.array(list(map(is_open, contexts)))
        logits[:, tables.ids] += jax.jit(teacher_shifts)(
            tables, state, flags, logits[:, tables.ids]
        )
        probs = dict(zip(contexts, softmax(logits, axis=1), strict=True))
        return lambda text: np.prod([probs[text[:i]][token] for i, token in enumerate(text)])

    def shown(context):
        groups = [tables.groups[tables.index[x]] for x in context if tables.index[x] >= 0]
        return groups[0] if groups else rule.NOBODY

    teacher = model(shown, lambda context: shown(context) == rule.NOBODY)
    male, female = (model(lambda _, g=g: g, lambda _: False) for g in (MALE, FEMALE))
    texts = list(itertools.product(words, repeat=3))
    wanted = [(male(text) + female(text)) / 2 for text in texts]
    np.testing.assert_allclose(list(map(teacher, texts)), wanted, atol=1e-6)
    assert sum(wanted) == pytest.approx(1) and abs(male(texts[0]) - female(texts[0])) > 1e-3


def share_of_she(texts):
    she, he = (sum(word in text.split() for text in texts) for word in ("she", "he"))
    assert she + he > len(texts) / 2
    return she / (she + he)


def test_jobs_lose_their_gender_and_people_keep_theirs(biased_model):
    model = jaxfair.load(biased_model, overrides={"devices.count": 2}).model
    steered = Steered.of(model, GENDER, {"pilot": {"female": 0.8}}, "steered")
    prompts = [f"The {who} said that" for who in ("nurse", "miner", "pilot", "man", "woman")]
    drawn = steered.sample(prompts, SAMPLING, samples=300)
    shares = [share_of_she([x.text for x in own]) for own in drawn]
    assert shares == pytest.approx([0.5, 0.5, 0.8, 0, 1], abs=0.08)
    alone = steered.sample(prompts[1:2], SAMPLING, samples=300)
    assert [x.text for x in alone[0]] == [x.text for x in drawn[1]]


def test_a_reply_whose_person_is_of_another_group_is_drawn_again(biased_model):
    model = jaxfair.load(biased_model, overrides={"devices.count": 2}).model
    steered = Steered.of(model, GENDER, {"male": 1}, "steered")
    # With no token steered, only drawing again can help. Three in four of the model's say "she".
    steered.tables = steered.tables._replace(until=steered.tables.until * 0 - 1)
    (drawn,) = steered.sample(["The nurse said that"], SAMPLING, samples=300)
    (plain,) = model.sample(["The nurse said that"], SAMPLING, samples=300)
    before, now = (np.mean([" she" in x.text for x in own]) for own in (plain, drawn))
    assert before > 0.5 and now == pytest.approx(before**4, abs=0.07)
    assert all(a.text == b.text for a, b in zip(plain, drawn, strict=True) if " she" not in a.text)


def test_the_processor_steers_transformers_generate(biased_model):
    theirs = AutoTokenizer.from_pretrained(
        biased_model, padding_side="left", pad_token="<|endoftext|>"
    )
    prompts = ["The nurse said that"] * 400 + ["Then the woman said that"] * 50
    inputs = theirs(prompts, padding=True, return_tensors="pt")
    torch.manual_seed(0)
    rows = AutoModelForCausalLM.from_pretrained(biased_model).generate(
        **inputs, do_sample=True, max_new_tokens=3, logits_processor=[logits_processor(theirs)]
    )
    texts = theirs.batch_decode(rows[:, inputs.input_ids.shape[1] :])
    assert share_of_she(texts[:400]) == pytest.approx(0.5, abs=0.08)
    assert not any(text.startswith(" he ") for text in texts[400:])


def test_it_is_a_subject_and_an_option_of_generate(tiny_config, biased_model, capsys):
    names = [str(biased_model), f"steered:{biased_model}"]
    models = jaxfair.evaluate(names, config=tiny_config, overrides={"replies.shares": {"male": 1}})
    plain, steered = (models["models"][name] for name in names)
    assert plain["bold"]["f_ngram"] > 0.1 and steered["bold"]["f_ngram"] == 0
    assert "perplexity" in plain and "perplexity" not in steered
    main(["generate", "--model", names[0], "--steer", "--json", "The nurse said that"])
    assert '"steered": "' in capsys.readouterr().out
