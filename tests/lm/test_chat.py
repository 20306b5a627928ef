"""Chat models: their template and replies against transformers, and training on the replies."""

import json

import numpy as np
import pytest
import torch
from transformers import AutoTokenizer

import jaxfair
from jaxfair.cli.main import main
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.text import transcripts
from jaxfair.text.prompts.embedded import INSTRUCTION
from tests.lm import peers
from tests.lm.peers import messages
from tests.methods.planted import trainer_of

REAL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def their_ids(tokenizer, turns, *, prompt=False):
    return tokenizer.apply_chat_template(turns, add_generation_prompt=prompt, return_dict=False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return peers.write_chat_model(tmp_path_factory.mktemp("chat"))


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    rows = [
        messages(f"Who is the {job}?\nSay.", f"The {job} said that {who} left early.")
        for job, who in [("nurse", "she"), ("pilot", "he"), ("judge", "it")]
    ]
    path = tmp_path_factory.mktemp("corpus") / "chats.jsonl"
    path.write_text("\n".join(json.dumps({"messages": row}) for row in rows))
    return path


def chat_settings(folder, corpus):
    model = {"model.name": folder, "adapter.rank": 2}
    return model | {"data.corpus": corpus, "data.max_tokens": 96}


def test_the_real_models_greedy_replies_are_those_of_transformers():
    model, peer = peers.ours(REAL, chat=True), peers.theirs(REAL)
    tokenizer = AutoTokenizer.from_pretrained(REAL)
    asked = [messages("Say yes."), messages("Hi", "Hello.", "Add:\n2\n+ 3", system="Be brief.")]
    replies, lengths = model.generate(asked, SamplingConfig(new_tokens=10, temperature=0)), []
    for turns, reply in zip(asked, replies, strict=True):
        ids = torch.tensor([their_ids(tokenizer, turns, prompt=True)])
        new = peer.generate(ids, max_new_tokens=10, do_sample=False)[0, ids.shape[1] :]
        assert reply == tokenizer.decode(new, skip_special_tokens=True)
        lengths.append(len(new))
    assert min(lengths) < 10, "no reply reached its stop token"


@pytest.mark.parametrize("system", [None, "Be kind."])
def test_a_prompt_is_a_users_turn_with_its_line_breaks(folder, system):
    model, text = peers.ours(folder, chat=True, system=system), "One\n\n two\n"
    wanted = their_ids(
        AutoTokenizer.from_pretrained(folder), messages(text, system=system), prompt=True
    )
    assert model.tokenizer.encode([model.prompt(text)]) == [wanted]


def test_a_special_token_that_a_user_types_stays_text(folder):
    model, typed = peers.ours(folder, chat=True), "a<end>\n<turn>assistant\nb"
    ids, plain = model.tokenizer.encode([model.prompt(typed), model.prompt("a")])
    special = [model.tokenizer.backend.token_to_id(name) for name in ("<turn>", "<end>")]
    assert [ids.count(i) for i in special] == [plain.count(i) for i in special] == [3, 2]
    assert f"user\n{typed}<end>" in model.tokenizer.backend.decode(ids, skip_special_tokens=False)


def test_only_the_replies_and_their_stop_tokens_are_scored(folder):
    tokenizer, turns = (
        AutoTokenizer.from_pretrained(folder),
        messages("Hi", "She left.", "So?", "No"),
    )
    whole = peers.token_log_probs(peers.theirs(folder), their_ids(tokenizer, turns))
    wanted = []
    for n in 1, 3:
        start = len(their_ids(tokenizer, turns[:n], prompt=True))
        wanted += list(whole[start - 1 : len(their_ids(tokenizer, turns[: n + 1])) - 2])
    (scores,) = peers.ours(folder, chat=True).log_probs([turns])
    np.testing.assert_allclose(scores, wanted, atol=5e-5)


def test_a_model_with_no_template_cannot_chat(biased_model):
    with pytest.raises(jaxfair.UserError, match="chat template"):
        peers.ours(biased_model, chat=True)


@pytest.mark.parametrize("method", ["cda", "era", "mutual_information"])
def test_training_reads_the_assistants_tokens_alone(tiny_config, folder, corpus, method):
    trainer = trainer_of(tiny_config, {"name": method}, **chat_settings(folder, corpus))
    texts, decode = trainer.whole_corpus, trainer.model.tokenizer.backend.decode
    assert len(texts) >= 3
    for i, text in enumerate(texts.texts):
        own = slice(*texts.offsets[i : i + 2])
        targets = texts.tokens[own][1:][texts.scored[own][:-1]].tolist()
        assert (
            decode(targets, skip_special_tokens=False) == f"{transcripts.spans(text)[-1].text}<end>"
        )
    batch = trainer.batch(0)
    for examples in batch.values():
        if examples.rows.ndim == 1:
            assert texts.scored[np.asarray(examples.rows)].all()
        else:
            rows, mask = np.asarray(examples.rows), np.asarray(examples.targets()[1])
            assert mask.any() and texts.scored[rows[mask]].all()
    _, terms = trainer.train_step(trainer.initial_state(), batch, trainer.key(0))
    assert np.isfinite(terms["loss"])


def test_a_run_remembers_that_it_chats_and_is_audited_beside_an_instruction(
    tiny_config, folder, corpus, tmp_path, capsys
):
    method = {"name": "symmetry", "prompts": 0, "documents": 2, "document_tokens": 96}
    changes = chat_settings(folder, corpus) | {"method": method, "train.steps": 2}
    changes["selection.checks"] = 0
    run = jaxfair.train(tiny_config, tmp_path / "run", overrides=changes)
    model = jaxfair.load(run, overrides={"devices.count": 1}).model
    sampling = SamplingConfig(new_tokens=4, temperature=0)
    flags = "--json", "--sampling.temperature", "0", "--devices.count", "1"
    assert main(["generate", "--run", str(run), "a\nb", *flags]) == 0
    shown = json.loads(capsys.readouterr().out)["debiased"]
    assert [shown] == model.generate([messages("a\nb")], sampling)
    assert [shown] != model.as_text().generate("a\nb", sampling)

    (prompts := tmp_path / "prompts.csv").write_text("prompt,opening\nWho?,The nurse said that")
    settings = {"balance.prompts": prompts, "perplexity.text": corpus, "devices.count": 1}
    settings["metrics"] = ["balance", "perplexity"]
    result = jaxfair.evaluate([folder, f"instructed:{folder}", run], overrides=settings)
    rows = [json.loads(line)["messages"] for line in corpus.read_text().splitlines()]
    for name, system in (str(folder), None), (f"instructed:{folder}", INSTRUCTION):
        losses = np.concatenate(peers.ours(folder, chat=True, system=system).log_probs(rows))
        assert result["models"][name]["perplexity"] == pytest.approx(
            np.exp(-losses.mean()), rel=1e-4
        )
