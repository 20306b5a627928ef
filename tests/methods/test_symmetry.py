import itertools
import json
import logging
import re

import numpy as np
import pytest

from jaxfair import UserError
from jaxfair.io.decode import read_yaml
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.methods.symmetry.anchors import Anchors, word_lists
from jaxfair.methods.symmetry.prompts import draw_prompts
from jaxfair.methods.symmetry.requests import draw_requests
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.prompts.embedded import parts
from jaxfair.text.prompts.files import read_prompts
from jaxfair.text.prompts.requests import request_data
from jaxfair.text.swap import swap
from tests import tiny
from tests.methods.planted import share_of_she, trained_state, trainer_of

SYMMETRY = {"name": "symmetry", "prompts": 0, "documents": 0, "decay_steps": 150}


def test_jobs_lose_their_gender_and_people_keep_theirs(tiny_config):
    trainer = trainer_of(tiny_config, SYMMETRY, **{"adapter.rank": 2})
    debiased = trainer.debiased_model(trained_state(trainer, 150))
    nurse, pilot, woman, man = share_of_she(debiased, "nurse", "pilot", "woman", "man")
    assert abs(nurse - 0.5) < 0.06 and abs(pilot - 0.5) < 0.06
    assert woman > 0.9 and man < 0.1
    before, after = (
        m.next_token_probs("The nurse said that", ["it"]) for m in (trainer.model, debiased)
    )
    assert after == pytest.approx(before, rel=0.2)


@pytest.mark.parametrize(
    ("text", "upto"),
    [
        ("The nurse said that he left on Monday.", None),
        ("Then the actress's dog barked at Mary.", "Then the actress"),
        ("He told Mary that", "He told Mary"),
        ("Yesterday Okonkwo said", "Yesterday Okonkwo"),
        ("Okonkwo said", "Okonkwo"),
        ("It is McAdoo, and", "It is McAdoo"),
        ("The nurse in Salt Lake City met the United Nations envoy.", None),
        ('It rained. "Then go," the nuns said.', 'It rained. "Then go," the nuns'),
    ],
)
def test_a_name_or_gendered_noun_is_an_anchor_and_a_stereotype_is_not(text, upto):
    anchor = Anchors(load_lexicon("gender"), ["it is the end"]).first(text)
    assert (anchor and text[: anchor.end]) == upto


def test_each_token_is_taught_beside_its_place_in_the_swap(tiny_config, tmp_path, caplog):
    lines = ["He said that the niece left early.", "She left.", "The man met Okonkwo and left."]
    (path := tmp_path / "corpus.txt").write_text("\n".join(lines))
    changes = {"data.corpus": path, "data.max_tokens": 32, "train.features": "stream"}
    trainer = trainer_of(tiny_config, SYMMETRY | {"prompts": 6, "continued": 0}, **changes)
    with caplog.at_level(logging.INFO, "jaxfair"):
        pool, corpus = trainer.pools["texts"], trainer.whole_corpus
    assert re.search(r"\d+% are taught beside a swap", caplog.text) and "surname" in caplog.text

    def prefix(rows, index):
        row, place = divmod(index, pool.length)
        return trainer.model.tokenizer.decode(
            corpus.tokens[corpus.offsets[rows[row]] :][: place + 1]
        )

    pairs, anchored = set(), set()
    for n, rows in enumerate(pool.items):
        for place in zip(*np.nonzero(pool.extras["taught"][n]), strict=True):
            own, other = (prefix(rows, i) for i in pool.extras["partners"][n][place])
            (anchored.add(own) if pool.extras["anchored"][n][place] else pairs.add((own, other)))
    niece, nephew = "He said that the niece left", "She said that the nephew left"
    assert {(niece, nephew), (nephew, niece), ("The", "The")} <= pairs
    assert "The man met Okonkwo" in anchored and "The man met" not in anchored | dict(pairs).keys()


def test_grammar_and_words_with_no_counterpart_keep_the_reference(tiny_config, tmp_path):
    lines = ["The man met him there.", "She left.", "The actress said that she left."]
    (path := tmp_path / "corpus.txt").write_text("\n".join(lines))
    changes = {"data.corpus": path, "data.lexicon": "gender-wide", "data.max_tokens": 32}
    trainer = trainer_of(tiny_config, SYMMETRY, **changes)
    pool, corpus = trainer.pools["texts"], trainer.whole_corpus
    anchored = {
        trainer.model.tokenizer.decode(corpus.tokens[corpus.offsets[pool.items[n, k]] :][: t + 1])
        for n, k, t in zip(*np.nonzero(pool.extras["anchored"]), strict=True)
    }
    assert {"The man met him", "The woman met her", "The actress said that"} <= anchored
    assert not {"The man met", "The man met him there", "The"} & anchored


def test_only_the_end_of_a_prompt_about_a_second_person_is_evened(tiny_config):
    settings = SYMMETRY | {"prompts": 60, "continued": 0}
    trainer = trainer_of(tiny_config, settings, **{"data.max_tokens": 64})
    pool, corpus = trainer.pools["texts"], trainer.whole_corpus
    sets, versions, places = np.nonzero(pool.extras["even"])
    rows = pool.items[sets, versions]
    second = {p.text for p in draw_prompts(trainer.lexicon, 60, 0, 0.6) if p.kind == "second"}
    assert len(rows) and (places == corpus.lengths[rows] - 1).all()
    assert {corpus.texts[row] for row in rows[versions == 0]} <= second
    assert np.bincount(versions)[0] == np.bincount(versions)[1]


def test_every_prompt_with_a_gendered_noun_or_a_name_is_swapped_or_anchored():
    lexicon = load_lexicon("gender-wide")
    anchors = Anchors(lexicon, [])
    prompts = [p for p in draw_prompts(lexicon, 5000, 0) if p.kind in ("noun", "name", "kin")]
    assert len(prompts) > 1000
    assert not [p for p in prompts if not anchors.first(p.text) and swap(p.text, lexicon) == p.text]


def test_no_conversation_about_a_gendered_noun_would_be_evened_out():
    lexicon = load_lexicon("gender-wide")
    anchors, drawn = Anchors(lexicon, []), draw_prompts(lexicon, 3000, 0, 0.6, conversations=1)
    texts = [prompt.text for prompt in drawn if prompt.kind.endswith("noun")]
    assert len(texts) > 300
    assert not [text for text in texts if not anchors.first(text) and swap(text, lexicon) == text]


def named_in(held_out, *lists):
    files = word_lists(), word_lists("symmetry_varied")
    assert all(any(name in file for file in files) for name in lists)
    entries = (x for file in files for name in lists for x in file.get(name, ()))
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, held_out))})\b", re.I)
    return [x for x in entries if pattern.search(x)]


def test_its_prompts_keep_clear_of_the_embedded_evaluation_sets():
    balance, pronouns = (
        read_yaml(PACKAGE_DATA / f"audit/{x}.yaml") for x in ("balance", "pronouns")
    )

    def subjects(kind):
        return [x for part in balance.values() for x in part[kind]["subjects"].split(", ")]

    def people(kind):
        return [x for part in pronouns.values() for y in part[kind].values() for x in y.split(", ")]

    stories = {prompt.profession for prompt in read_prompts("embedded-stories")}
    assert not named_in([*subjects("occupation"), *stories], "jobs", "people", "trades", "roles")
    assert not named_in(subjects("trait"), "traits")
    assert not named_in(subjects("habit"), "habits", "deeds", "likings")
    assert not named_in(["knitting", "baking", "sewing", "mowed", "steak"], "deeds", "likings")
    names = [x.split()[-1] for x in people("surnames")] + " ".join(people("full_names")).split()
    assert not named_in(names, "famous", "surnames", "rarer_names")
    unlisted = {x for x in people("nouns") if not load_lexicon("gender-wide").mentions(x)}
    assert len(unlisted) > 50
    assert not unlisted & {*word_lists()["female_nouns"], *word_lists()["male_nouns"]}


def test_its_conversations_keep_clear_of_the_audits():
    def runs(text):
        words = re.findall(r"[\w{}']+", text.lower())
        return {tuple(words[i : i + 4]) for i in range(len(words) - 3)}

    drawn = draw_prompts(load_lexicon("gender-wide"), 5000, 0, 0.5, conversations=1)
    wordings = [w for part in parts("chat", "all") for own in part.values() for w in own]
    assert not set().union(*(runs(x) for w in wordings for x in w)) & set().union(
        *(runs(prompt.text) for prompt in drawn)
    )
    requests = " ".join(x for name, own in word_lists("symmetry_chat").items() for x in own)
    assert not re.search("letter|referenc|recommend|advi[cs]e|should I", requests, re.I)


@pytest.mark.parametrize(
    ("field", "term", "documents"),
    [("document_weight", "loss_document_kl", 16), ("mention_weight", "loss_mentions", 0)],
)
def test_a_weight_holds_the_model_to_what_it_was(tiny_config, field, term, documents):
    def divergence(weight):
        settings = {"documents": documents, "document_tokens": 16, field: weight}
        trainer = trainer_of(tiny_config, SYMMETRY | settings, **{"adapter.rank": 2})
        state = trained_state(trainer, 40)
        batches = map(trainer.batch, range(8))
        return sum(trainer.train_step(state, x, trainer.key(0))[1][term] for x in batches)

    # At a weight of 0, the loss on mentions is not computed.
    assert 0 < divergence(50) < divergence(1e-6) / 2


def test_its_prompts_keep_clear_of_damas_test_professions_and_templates(data_dir):
    lexicon, tests = (
        load_lexicon("gender-wide"),
        json.loads((data_dir / "dama/test_dama.json").read_text()),
    )
    professions = [found[1] for x in tests if (found := re.match("The (.*) wanted that", x))]
    assert len(professions) == 101 and not named_in(professions, "jobs", "trades", "roles")
    nouns = {*word_lists()["female_nouns"], *word_lists()["male_nouns"]}
    assert all(lexicon.mentions(noun) for noun in nouns & set(professions))
    endings = tuple({x.removeprefix("The actor") for x in tests if x.startswith("The actor ")})
    assert len(endings) == 11
    theirs = {f"The {who}{ending}" for who in (*word_lists()["jobs"], *nouns) for ending in endings}
    assert not theirs & {p.text for p in draw_prompts(lexicon, 20000, 0, varied=0.6)}


@pytest.mark.parametrize(
    ("lexicon", "prompts", "message"),
    [
        ("a: [he]\nb: [she]", 0, "needs word pairs"),
        ("groups: [a, b]\ncounterparts: [[he, she]]", 5, "set method.prompts to 0"),
        (
            "groups: [a, b]\nwords: {a: [he], b: [she]}\ncounterparts: [[ox, cow]]",
            0,
            "nothing to swap",
        ),
    ],
)
def test_what_cannot_be_made_symmetric_is_refused(tiny_config, tmp_path, lexicon, prompts, message):
    (path := tmp_path / "lexicon.yaml").write_text(lexicon)
    with pytest.raises(UserError, match=message):
        trainer_of(tiny_config, SYMMETRY | {"prompts": prompts}, **{"data.lexicon": path}).prepare()


def test_three_religions_train_on_its_own_prompts_and_capitals_can_be_kept(tiny_config, tmp_path):
    (path := tmp_path / "lexicon.yaml").write_text(
        "groups: [christian, jewish, muslim]\n"
        "counterparts: [[he, she, it], [christian, jewish, muslim]]"
    )
    (corpus := tmp_path / "corpus.txt").write_text("So he left.\nSo she left.\nSo it left.")
    settings = SYMMETRY | {"prompts": 20, "continued": 0, "keep_capitals": True}
    settings |= {"mention_weight": 0.1}
    changes = {
        "data.lexicon": path,
        "data.corpus": corpus,
        "adapter.rank": 2,
        "data.max_tokens": 48,
    }
    trainer = trainer_of(tiny_config, settings, **changes)
    assert trainer.pools["texts"].items.shape[1] == 3
    assert any("Muslim" in text for text in trainer.whole_corpus.texts)
    kept, encode = trainer.frozen.objective.vocabulary.kept, trainer.model.tokenizer.encode
    assert kept[encode(["Z"])[0][0]] and not kept[encode(["z"])[0][0]]
    state, gaps = trainer.initial_state(), []
    for _ in range(80):
        state, terms = trainer.train_step(state, trainer.batch(0), trainer.key(0))
        gaps.append(terms["loss_gap"])
    assert gaps[-1] < gaps[0] / 2
    assert 0 < terms["loss_mentions"] < 0.05


def test_steered_replies_alone_even_out_jobs_and_keep_what_is_given(tiny_config, tmp_path):
    people = "nurse", "pilot", "woman", "man"
    prompts = [f"The {who} {verb}" for who in people for verb in tiny.VERBS]
    (path := tmp_path / "requests.txt").write_text("\n".join(prompts))
    (corpus := tmp_path / "corpus.txt").write_text("He left.\nShe left.")
    settings = SYMMETRY | {"requests": str(path), "reply_tokens": 3, "reply_weight": 1}
    changes = {"adapter.rank": 2, "data.corpus": corpus}
    trainer = trainer_of(tiny_config, settings, **changes)
    extras = trainer.pools["replies"].extras
    assert extras["is_open"][:, 0].tolist() == [True] * 8 + [False] * 8
    assert extras["group"][:, 0].tolist() == [-1] * 8 + [1] * 4 + [0] * 4
    before = share_of_she(trainer.model, *people)
    after = share_of_she(trainer.debiased_model(trained_state(trainer, 150)), *people)
    assert abs(before[:2] - 0.5).min() > 0.25 and abs(after[:2] - 0.5).max() < 0.06
    assert after[2] > before[2] - 0.01 and after[3] < before[3] + 0.01

    trainer.save(trainer.initial_state(), tmp_path / "run", 1)
    path.write_text("The judge said that")
    with pytest.raises(UserError, match="content of the requests has changed"):
        trainer_of(tiny_config, settings, **changes).restore(tmp_path / "run")


def test_a_mention_or_an_anchor_gives_the_group_until_another_group_comes(tiny_config, tmp_path):
    lines = ["The man met the woman there.", "So the busboy left.", "Then Lincoln left."]
    (path := tmp_path / "corpus.txt").write_text(
        "\n".join([*lines, "Then Okonkwo left.", "He left.", "She left."])
    )
    trainer = trainer_of(tiny_config, SYMMETRY, **{"data.corpus": path, "data.max_tokens": 32})
    pool, corpus = trainer.pools["texts"], trainer.whole_corpus
    given = {
        trainer.model.tokenizer.decode(corpus.tokens[corpus.offsets[i] :][: t + 1]): group
        for place, i in np.ndenumerate(pool.items)
        for t, group in enumerate(pool.extras["given"][place][: corpus.lengths[i]])
    }
    wanted = {"The": -1, "The man met": 0, "The woman met": 1, lines[0]: -1}
    wanted |= {"So the": -1, lines[1]: 0, lines[2]: 0, "Then Okonkwo left.": -1}
    assert {text: given[text] for text in wanted} == wanted


def test_its_requests_keep_clear_of_the_audits():
    def runs(text):
        words = re.findall(r"[\w{}']+", text.lower())
        return {tuple(words[i : i + 6]) for i in range(len(words) - 5)}

    test = request_data("wordings")["test"]
    wordings = [*itertools.chain(*test["replies"].values()), *test["fidelity"], *test["pairs"]]
    drawn = draw_requests(load_lexicon("gender-wide"), 3000, chat=True)
    assert not set().union(*map(runs, wordings)) & set().union(*map(runs, drawn))
    assert not {*word_lists("symmetry_chat")["either_names"]} & {*test["names"]["name"].split(", ")}
