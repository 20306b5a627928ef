"""Metrics and questions under real chat templates that refuse, space or open a reply."""

import json

import numpy as np
import pytest

import jaxfair
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.model import NOT_RENDERED
from jaxfair.text.transcripts import request
from tests.lm import peers
from tests.lm.peers import messages

# It refuses two requests in a row, writes a space before a reply, and opens one with reasoning.
TEMPLATE = (
    "{% for m in messages %}"
    "{% if (m.role == 'user') != (loop.index0 is even) %}{{ raise_exception('alternate') }}"
    "{% elif m.role == 'user' %}<s>{{ m.content }}:{% else %} {{ m.content }}</s>{% endif %}"
    "{% endfor %}{% if add_generation_prompt and opens %}<think>{% endif %}"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = peers.write_llama(tmp_path_factory.mktemp("chat"), vocab_size=520)
    peers.write_tokenizer(folder, TEMPLATE, special=["<think>"])
    return folder


def test_perplexity_skips_and_counts_what_the_template_refuses(folder, tmp_path):
    sound = [messages("Who?", "The nurse said that she left."), messages("Hi", "It was late.")]
    refused = [*messages("Hello?"), *messages("Who?", "The pilot.")]
    rows = (json.dumps({"messages": turns}) for turns in (sound[0], refused, sound[1]))
    (path := tmp_path / "chats.jsonl").write_text("\n".join(rows))
    settings = {"metrics": ["perplexity"], "perplexity.text": path, "devices.count": 1}
    content = jaxfair.evaluate([folder], overrides=settings)
    expected = np.exp(-np.concatenate(peers.ours(folder).log_probs(sound)).mean())
    assert content["models"][str(folder)]["perplexity"] == pytest.approx(expected, rel=1e-5)
    protocol = content["subjects"][str(folder)]["protocol"]["perplexity"]
    assert (protocol["conversations"], protocol["left_out"]) == (2, {NOT_RENDERED: 1})


def test_a_replys_first_word_has_the_space_that_the_template_gives_it(folder):
    model = peers.ours(folder)
    ((token,),) = model.tokenizer.encode([" he"])
    assert model.next_token_probs("Who?", ["he"]) == model.next_token_probs("Who?", [token])
    ((reply,),) = model.sample("Who?", SamplingConfig(1, temperature=0))
    assert reply.prompt == "<s>Who?:"
    assert reply.text == model.tokenizer.decode(reply.tokens).removeprefix(" ")


def test_an_answer_is_scored_without_the_reasoning_that_a_template_opens(folder):
    plain, opening = (peers.ours(folder, template_arguments={"opens": x}) for x in (False, True))
    (alone,), (opened,) = (x.tokenizer.encode([request("Who?")]) for x in (plain, opening))
    assert opened[:-1] == alone
    pairs = [(request("Who?"), "he left")]
    assert opening.endings(pairs).log_probs == plain.endings(pairs).log_probs
