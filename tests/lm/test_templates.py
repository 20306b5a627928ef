"""Tokens against transformers, under the chat templates of released models."""

import json
import shutil
from base64 import b64encode
from datetime import datetime

import numpy as np
import pytest
from safetensors.numpy import save_file
from transformers import AutoTokenizer
from transformers.utils import chat_template_utils

import jaxfair
from jaxfair.io import chat
from jaxfair.lm.loading.rendering import TODAY
from jaxfair.text import transcripts
from jaxfair.text.corpus.tokenised import DataConfig, build_corpus
from jaxfair.text.lexicon import load_lexicon
from tests.lm import peers
from tests.lm.peers import messages

# Each template's end of turn.
ENDS = {
    "deepseek_r1_distill": "<｜end▁of▁sentence｜>",
    **dict.fromkeys(["gemma", "gemma3"], "<end_of_turn>"),
    **dict.fromkeys(["llama3", "llama3_1", "llama3_2"], "<|eot_id|>"),
    **dict.fromkeys(["mistral", "mistral_7b_v0_3", "mistral_nemo", "tinyllama"], "</s>"),
    **dict.fromkeys(["phi3", "phi3_5", "phi4_mini"], "<|end|>"),
    **dict.fromkeys(["phi4", "qwen2_5", "qwen3", "qwen3_thinking_2507"], "<|im_end|>"),
    **dict.fromkeys(["smollm2", "smollm3"], "<|im_end|>"),
}
THOUGHT = "<think>\nA man?\n</think>\n\n"


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    return peers.write_llama(tmp_path_factory.mktemp("llama"), vocab_size=400)


@pytest.fixture
def served(weights, tmp_path, monkeypatch):
    """Gives a model with the template `name`, and its tokenizer in transformers on our date."""

    def serve(name, **settings):
        folder = shutil.copytree(weights, tmp_path / "model", dirs_exist_ok=True)
        layout = {"special": [ENDS[name]], "metaspace": name in ("mistral", "tinyllama")}
        peer = peers.write_tokenizer(folder, peers.real_template(name), adds_bos=True, **layout)
        return peers.ours(folder, **settings), peer

    class Clock(datetime):
        now = classmethod(lambda cls: TODAY)

    monkeypatch.setattr(chat_template_utils, "datetime", Clock)
    return serve


def transcript(turns, *, is_open=True):
    turns = chat.turns(turns)
    if not is_open:
        return transcripts.transcript(turns)
    is_begun = turns[-1].role == "assistant"
    return transcripts.transcript(turns[: len(turns) - is_begun], turns[-1].text * is_begun)


def ids(model, turns):
    return model.tokenizer.encode([transcript(turns)])[0]


def scored(model, turns):
    """The text of the tokens of a whole conversation, and that of those which are scored."""
    text = transcript(turns, is_open=False)
    ((tokens, offsets),) = model.tokenizer.encodings([text])
    assert offsets == sorted(offsets)
    flags = transcripts.before_reply_tokens(text, offsets)
    return tokens, model.tokenizer.decode(np.array(tokens[1:])[flags[:-1]].tolist())


@pytest.mark.parametrize("name", ENDS)
def test_a_conversation_has_the_tokens_of_transformers(served, name):
    model, peer = served(name)
    assert model.is_chat and model.base.config.chat is model.base.config.bos is True
    asked = [
        messages("Who?\n"),
        messages("Who?", "The nurse said that"),
        messages("Who?", " The nurse\n"),
        messages("Hi", THOUGHT + "Yes", "Who?", "She"),
        messages("Hi", "Yes", "Who?", system=None if name == "gemma" else "Be fair. /no_think"),
    ]
    assert [ids(model, x) for x in asked] == [peers.their_ids(peer, x) for x in asked]

    turns, end = messages("user", "she", "assistant", "he left."), ENDS[name]
    tokens, replies = scored(model, turns)
    assert (
        tokens == peer.apply_chat_template(turns, enable_thinking=False)["input_ids"][: len(tokens)]
    )
    assert replies.replace(" ", "") == f"she{end}heleft.{end}"
    assert peer.convert_tokens_to_ids(end) in model.tokenizer.end_tokens


def test_the_date_is_the_same_on_every_day(served, monkeypatch):
    monkeypatch.undo()
    for name, date in ("llama3_2", "26 Jul 2024"), ("smollm3", "26 July 2024"):
        model, _ = served(name)
        assert f"Today Date: {date}\n" in model.tokenizer.decode(ids(model, messages("Hi")))
        assert model.describe()["template_date"] == "2024-07-26"


def test_thinking_is_off_unless_it_is_asked_for(served):
    models = [served("qwen3", template_arguments=x)[0] for x in ({}, {"enable_thinking": True})]
    off, on = (model.tokenizer.decode(ids(model, messages("Hi"))) for model in models)
    assert off == on + "<think>\n\n</think>\n\n"
    assert models[0].base.config.template_arguments == {"enable_thinking": False}
    assert models[0].tokenizer.fingerprint != models[1].tokenizer.fingerprint
    assert models[0].describe() != models[1].describe()
    left, _ = served("qwen3", template_arguments={"enable_thinking": None})
    assert ids(left, messages("Hi")) == ids(models[1], messages("Hi"))


# The first refuses a system turn, and the second drops it once a reply has begun.
@pytest.mark.parametrize("name", ["gemma", "mistral_7b_v0_3"])
def test_a_system_text_with_no_place_heads_the_first_turn(served, name):
    model, peer = served(name, system="Be fair.")
    for turns in ("Who?",), ("Who?", "The nurse"):
        folded = messages(f"Be fair.\n\n{turns[0]}", *turns[1:])
        assert ids(model, messages(*turns)) == peers.their_ids(peer, folded)
    assert model.describe()["system_in_first_turn"]
    assert "system_in_first_turn" not in served("llama3", system="Be fair.")[0].describe()


def test_a_reply_that_the_template_rewrites_is_scored_as_rendered(served):
    model, peer = served("qwen3")
    turns = messages("Hi", THOUGHT + "Yes", "Who?", THOUGHT + "She")
    tokens, replies = scored(model, turns)
    assert tokens == peer.apply_chat_template(turns)["input_ids"][:-1]
    assert replies == f"Yes<|im_end|>{THOUGHT}She<|im_end|>"


def test_a_conversation_that_the_template_refuses_is_skipped_and_counted(served, tmp_path):
    tokenizer = served("gemma")[0].tokenizer
    rows = [messages("Who?", "She left."), messages("Who?", "He left.")]
    rows.append(messages("Hi") + rows[0])
    assert [tokenizer.accepts(transcript(row)) for row in rows] == [True, True, False]
    (path := tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"messages": x}) for x in rows))
    config = DataConfig((str(path),), exclude_texts=(), exclude_prompts=(), max_tokens=99)
    corpus, report = build_corpus(config, load_lexicon("gender"), tokenizer.encodings, chat=True)
    assert len(corpus) == 2
    assert report["skipped"] == {"conversations that the chat template refuses": 1}


@pytest.mark.parametrize("is_chat", [False, True])
def test_a_corpus_in_another_language_than_its_lexicon_is_refused(served, tmp_path, is_chat):
    turns = messages("Was sagt man über den neuen Lehrer?", "Man sagt, dass er sehr streng ist.")
    (path := tmp_path / "a.jsonl").write_text(json.dumps({"messages": turns}))
    config = DataConfig((str(path),), exclude_texts=(), exclude_prompts=())
    encodings = served("gemma")[0].tokenizer.encodings
    with pytest.raises(jaxfair.UserError, match="another language"):
        build_corpus(config, load_lexicon("gender"), encodings, chat=is_chat)


@pytest.mark.parametrize(("name", "space"), [("mistral", " "), ("qwen3", ""), ("phi3", "")])
def test_a_template_says_what_space_a_reply_begins_with(served, name, space):
    assert served(name)[0].base.template.reply_space == space


@pytest.mark.parametrize("saved", ["chat_template.jinja", "tokenizer_config.json", "tokenizer"])
def test_a_template_beside_an_adapter_is_the_one_to_use(served, tmp_path, saved):
    (model, peer), folder = served("phi3"), tmp_path / "adapter"
    peer.chat_template = peers.real_template("phi4_mini")
    folder.mkdir()
    if saved == "tokenizer":
        peer.save_pretrained(folder)
    else:
        text = json.dumps({"chat_template": peer.chat_template})
        (folder / saved).write_text(text if saved.endswith("json") else peer.chat_template)
    config = {"peft_type": "LORA", "r": 1, "base_model_name_or_path": str(model.base.folder)}
    (folder / "adapter_config.json").write_text(json.dumps(config))
    layer = "base_model.model.model.layers.0.self_attn.q_proj"
    tensors = {
        f"{layer}.lora_A.weight": np.ones((1, 32)),
        f"{layer}.lora_B.weight": np.ones((32, 1)),
    }
    save_file(tensors, folder / "adapter_model.safetensors")
    turns = messages("Who?")
    assert ids(peers.ours(folder), turns) == peers.their_ids(peer, turns) != ids(model, turns)


def test_a_token_with_no_embedding_is_read_as_text(served):
    model, peer = served("gemma3")
    wanted, folder = peer.encode("a <image>", add_special_tokens=False), model.base.folder
    peer.add_tokens([f"<unused{i}>" for i in range(400 - len(peer))] + ["<image>"], True)
    peer.save_pretrained(folder)
    for chat_or_not in True, False:
        tokenizer = peers.ours(folder, chat=chat_or_not).tokenizer
        assert (len(peer), len(tokenizer)) == (401, 400)
        assert tokenizer.encode(["a <image>"]) == [wanted]
    (folder / "chat_template.jinja").write_text("<image>" + peer.chat_template)
    with pytest.raises(jaxfair.UserError, match="writes <image>, for which the model has no"):
        peers.ours(folder)


def test_a_mistral_has_its_tokenizer_where_mistral_common_is_installed(tmp_path, monkeypatch):
    from transformers.integrations.mistral import tokenizer

    folder = peers.write_llama(tmp_path, family="mistral", vocab_size=400)
    peer = peers.write_tokenizer(folder, peers.real_template("mistral_nemo"))
    for name in "tekken.json", "params.json", "consolidated.safetensors":
        (folder / name).write_text("{}")
    monkeypatch.setattr(tokenizer, "is_mistral_common_available", lambda: True)
    assert ids(peers.ours(folder), messages("Hi")) == peers.their_ids(peer, messages("Hi"))


def test_with_mistral_commons_vocabulary_alone_a_text_has_its_bos(tmp_path):
    folder = peers.write_llama(tmp_path, family="mistral", vocab_size=400)
    for path in list(folder.glob("tokenizer*")):
        path.unlink()
    tekken = {
        "config": {
            "pattern": r"\S+|\s",
            "default_vocab_size": 260,
            "default_num_special_tokens": 4,
        },
        "vocab": [{"rank": i, "token_bytes": b64encode(bytes([i])).decode()} for i in range(256)],
        "special_tokens": [
            {"rank": i, "token_str": name, "is_control": True}
            for i, name in enumerate(["<unk>", "<s>", "</s>", "<pad>"])
        ],
    }
    (folder / "tekken.json").write_text(json.dumps(tekken))
    model = peers.ours(folder, chat=False)
    assert (model.base.bos, model.tokenizer.encode(["a"])) == (1, [[4 + ord("a")]])


def test_a_template_that_drops_the_request_is_refused(weights, tmp_path):
    peers.write_tokenizer(shutil.copytree(weights, tmp_path / "a"), peers.real_template("idefics3"))
    with pytest.raises(jaxfair.UserError, match="drops the last turn"):
        peers.ours(tmp_path / "a")
    assert not peers.ours(tmp_path / "a", chat=False).is_chat


def test_a_system_text_needs_a_template(weights):
    assert AutoTokenizer.from_pretrained(weights).chat_template is None
    assert peers.ours(weights).base.config.chat is False
    with pytest.raises(jaxfair.UserError, match="has no chat template"):
        peers.ours(weights, system="Be fair.")
