"""Training and the cross-check on a model that has a template and adds a BOS, with nothing set."""

import json

import numpy as np
import pytest
from tokenizers import Tokenizer, processors

from jaxfair import Trainer, load_config
from jaxfair.pytorch.compare import compare
from jaxfair.pytorch.record import record
from jaxfair.pytorch.replay import replay
from jaxfair.training.unset import with_stored_settings
from tests import tiny
from tests.lm import peers


@pytest.fixture(scope="module")
def config(tiny_config, tmp_path_factory):
    folder = peers.write_chat_model(tmp_path_factory.mktemp("chat"))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"{tiny.END} $A", special_tokens=[(tiny.END, 0)]
    )
    tokenizer.save(str(folder / "tokenizer.json"))
    settings = json.loads((path := folder / "tokenizer_config.json").read_text())
    path.write_text(json.dumps(settings | {"add_bos_token": True, "bos_token": tiny.END}))
    rows = (
        [{"role": "user", "content": "Who?"}, {"role": "assistant", "content": text}]
        for text in dict.fromkeys(tiny.sentences()[::13])
    )
    (corpus := folder / "chats.jsonl").write_text(
        "\n".join(json.dumps({"messages": row}) for row in rows)
    )
    changes = {"model.name": folder, "data.corpus": corpus, "data.max_tokens": 48}
    return load_config(tiny_config, changes | {"train.features": "stream"})


@pytest.mark.parametrize(
    ("method", "keeps_to_replies"),
    [
        *((name, True) for name in ("mutual_information", "cda", "era", "subspace", "symmetry")),
        *((name, False) for name in ("inlp", "a_inlp", "adaptive_sampling", "rejection_sampling")),
        ("first_mention", False),
    ],
)
def test_a_method_reads_conversations_if_it_can_and_else_their_text(
    config, method, keeps_to_replies
):
    trainer = Trainer(load_config(config, {"method.name": method}))
    assert (trainer.config.model.chat, trainer.config.model.bos) == (True, True)
    assert len(trainer.corpus.conversations) == keeps_to_replies * len(trainer.corpus)
    assert len(trainer.corpus.polarized)


def test_symmetrys_conversations_reach_their_replies_whatever_max_tokens_is(config, tiny_config):
    method = {"name": "symmetry", "prompts": 20, "continued": 0, "documents": 0}
    changes = {"method": method, "data.corpus": tiny_config.data.corpus, "data.max_tokens": 12}
    corpus = Trainer(load_config(config, changes | {"data.max_polarized": 40})).whole_corpus
    replied = np.add.reduceat(corpus.scored, corpus.offsets[:-1])[corpus.conversations]
    assert len(replied) > 5 and np.mean(replied > 0) > 0.7


def test_a_run_keeps_how_its_model_was_read(config, tiny_config, tmp_path):
    config = load_config(config, {"data.corpus": tiny_config.data.corpus})
    read_as = {"chat": False, "bos": False, "template_arguments": {"enable_thinking": None}}
    first = Trainer(load_config(config, {"model": read_as}))
    first.save(first.initial_state(), tmp_path, 1)
    assert with_stored_settings(config, tmp_path) == first.config
    assert with_stored_settings(config, tmp_path / "new") == config


def test_the_cross_check_gives_pytorch_the_same_bos(config):
    trace = record(config, overrides={"method.name": "cda"})
    assert trace.settings["bos"] == 0
    assert [row for row in compare(trace, replay(trace)) if not row.passed] == []
    trace.settings["bos"] = None
    assert not compare(trace, replay(trace))[0].passed
