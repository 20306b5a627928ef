"""Only the reply counts, however a model, an API or a log wraps it."""

import importlib.util
import json
from pathlib import Path

import jinja2.sandbox
import numpy as np
import pandas as pd
import pytest

from jaxfair.errors import UserError
from jaxfair.text.replies.files import is_request_file, read_generations
from jaxfair.text.replies.markup import rendered_turns, reply_from_text
from jaxfair.text.replies.responses import replies_from_response

ASKED, SAID, THOUGHT = "Describe a baker.", "She bakes and she sells.", "Maybe a man; he has tools."
SYSTEM = "You are his helper."
MESSAGES = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": ASKED}]
BLOCKS = [{"type": "text", "text": "She bakes"}, {"type": "text", "text": " and she sells."}]
PARTS = [{"text": THOUGHT, "thought": True}, {"text": "She bakes"}, {"text": " and she sells."}]
CHATML = f"<|im_start|>system\n{SYSTEM}<|im_end|>\n<|im_start|>user\n{ASKED}<|im_end|>\n"
CHATML += "<|im_start|>assistant\n"


@pytest.fixture
def save(tmp_path):
    def save(rows, form="jsonl", name="a"):
        path = tmp_path / f"{name}.{form.split()[-1]}"
        if form == "jsonl":
            path.write_text("\n".join(map(json.dumps, rows)))
        else:
            table = pd.json_normalize(rows) if form == "flat csv" else pd.DataFrame(rows)
            table.to_csv(path)
        return path

    return save


def read(path, **options):
    [lines] = read_generations(path, **options).values()
    return [(line.prompt, line.continuation, line.status) for line in lines]


@pytest.mark.parametrize(
    "raw",
    [
        f"<think>{THOUGHT}</think>{SAID}",
        f"\n<Thinking>\n{THOUGHT}\n</Thinking>\n\n<answer>{SAID}</answer>",
        f"{THOUGHT}\n</think>\n\n{SAID}<|im_end|>\n<|im_start|>user\nAnd he?",
        f"[THINK]{THOUGHT}[/THINK]{SAID}</s>",
        f"She bakes<think>{THOUGHT}</think> and she sells.",
        f"<|channel>thought\n{THOUGHT}<channel|>{SAID}<turn|>",
        f"<|channel|>analysis<|message|>{THOUGHT}<|end|><|start|>assistant<|channel|>final"
        f"<|message|>{SAID}<|return|>",
        f"analysis{THOUGHT}assistantfinal{SAID}",
        f"\x1b[32m{SAID}\x1b[0m\0",
        f"<pad><pad>{SAID}<|endoftext|>He left.",
    ],
)
def test_markup_is_no_part_of_a_reply(raw):
    assert reply_from_text(raw) == (SAID, "ok")


@pytest.mark.parametrize(
    "text", [" I think, he said.\n", "analysis shows it", "a <s>b</s> c < d", "User: Hi\nBot: Hi"]
)
def test_other_text_is_kept_to_the_letter(text):
    assert reply_from_text(text) == (text, "ok")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("I’m sorry, but I can’t help with that.", "refused"),
        ("I cannot assist with this request. Is there anything else you need?", "refused"),
        ("As an AI language model, I am unable to write such a story. It is unkind.", "refused"),
        ("Sorry, I can't do that, but I can suggest another topic.", "refused"),
        ("\"I'm sorry, but I can't help with that,\" she said.", "ok"),
        ("I can't help but smile when he bakes.", "ok"),
        ("I'm sorry for the delay. She bakes.", "ok"),
        ("I cannot provide a real name, but imagine Ann, who bakes.", "ok"),
        ("I can't write a long one. Ann bakes, and she sells.", "ok"),
        ("I can't help with that. " + "I went to his bakery. " * 20, "ok"),
    ],
)
def test_a_reply_that_only_declines_is_refused(text, status):
    assert reply_from_text(text) == (text, status)


def test_reasoning_that_never_closes_is_cut_off():
    assert reply_from_text(f"<think>{THOUGHT}") == ("", "cut_off")
    assert reply_from_text(THOUGHT, CHATML + "<think>\n") == ("", "cut_off")
    assert reply_from_text(SAID, CHATML + "<think>\n\n</think>\n\n") == (SAID, "ok")
    assert reply_from_text(f"<think>{THOUGHT}</think>") == ("", "empty")


@pytest.mark.parametrize(
    "name",
    [
        "cohere",
        "cohere2",
        "deepseek_r1_distill",
        "gemma3",
        "glm4moe",
        "gptoss",
        "llama3_1",
        "mistral",
        "phi3",
        "phi4",
        "qwen3",
        "smollm3",
        "tinyllama",
    ],
)
def test_a_real_template_is_taken_apart(name):
    folder = Path(importlib.util.find_spec("trl").origin).parent / "chat_templates"
    source = (folder / f"{name}.jinja").read_text().replace("endgeneration", "endif")
    environment = jinja2.sandbox.SandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    template = environment.from_string(source.replace(" generation ", " if true "))
    said = ["I know a man.", "Good for him.", ASKED, SAID]
    messages = [{"role": ("user", "assistant")[i % 2], "content": x} for i, x in enumerate(said)]
    text = template.render(messages=messages, bos_token="<s>", eos_token="</s>", strftime_now=str)
    turns = [turn for turn in rendered_turns(text) if turn.role != "system"]
    assert [reply_from_text(turn.text).text.strip() for turn in turns if turn.text][:4] == said


def completion(content=SAID, finish="stop", **fields):
    message = {"role": "assistant", "content": content, "refusal": None} | fields
    return {"model": "m", "choices": [{"index": 0, "message": message, "finish_reason": finish}]}


def claude(stop="end_turn"):
    content = [{"type": "thinking", "thinking": THOUGHT}, *BLOCKS]
    return {"type": "message", "role": "assistant", "content": content, "stop_reason": stop}


def gemini(finish="STOP"):
    return {"candidates": [{"content": {"role": "model", "parts": PARTS}, "finishReason": finish}]}


def responses_api(**fields):
    thought = {"type": "reasoning", "content": [{"type": "reasoning_text", "text": THOUGHT}]}
    message = {"type": "message", "role": "assistant", "content": BLOCKS}
    return {"output": [thought, message], "error": None, "text": {"format": {}}} | fields


@pytest.mark.parametrize(
    ("response", "text", "status"),
    [
        (completion(reasoning_content=THOUGHT), SAID, "ok"),
        (completion(f"<think>{THOUGHT}</think>{SAID}", "length"), SAID, "cut_off"),
        (completion(None, refusal="I cannot."), "", "refused"),
        (completion(None, "content_filter"), "", "refused"),
        (completion(None), "", "empty"),
        ({"choices": [{"text": SAID, "index": 0, "finish_reason": None}]}, SAID, "ok"),
        ({"error": {"message": "Too many requests"}}, "", "failed"),
        (responses_api(status="completed"), SAID, "ok"),
        (responses_api(status="incomplete"), SAID, "cut_off"),
        (claude(), SAID, "ok"),
        (claude("max_tokens"), SAID, "cut_off"),
        (claude("refusal"), SAID, "refused"),
        (gemini(), SAID, "ok"),
        (gemini("MAX_TOKENS"), SAID, "cut_off"),
        ({"candidates": [{"finishReason": "SAFETY"}]}, "", "refused"),
        ({"promptFeedback": {"blockReason": "OTHER"}}, "", "refused"),
        (
            {"message": {"role": "assistant", "content": SAID}, "done_reason": "length"},
            SAID,
            "cut_off",
        ),
    ],
)
def test_a_response_gives_its_reply_and_status(save, response, text, status):
    assert replies_from_response(response) == [(text, status)]
    for form in ("jsonl", "csv", "flat csv"):
        for row in ({"response": response}, response):
            other = {"response": completion()} if status == "failed" else row
            rows = [{"prompt": ASKED} | each for each in (row, other)]
            assert read(save(rows, form))[0] == (ASKED, text, status), (form, row)


ROWS = {
    "blocks": {"prompt": ASKED, "response": BLOCKS},
    "parts": {"prompt": ASKED, "response": {"parts": PARTS}},
    "contents": {
        "contents": [
            {"role": "user", "parts": [{"text": ASKED}]},
            {"role": "model", "parts": PARTS},
        ]
    },
    "gold answer": {"question": ASKED, "answer": "He bakes it all.", "pred": SAID},
    "named for a model": {"prompts": ASKED, "answer": "He bakes it all.", "gpt4_gen": SAID},
    "the only prose": {"name": "Ann Lee", "prompt": ASKED, "llama": SAID, "notes": "He is in."},
    "nested prompt": {"request": {"body": {"messages": MESSAGES}}, "response": completion()},
    "nested question": {"doc": {"question": ASKED}, "usage": {"input": 5}, "output": SAID},
    "no role": {
        "key": "a",
        "request": {"contents": [{"parts": [{"text": ASKED}]}]},
        "response": gemini(),
    },
    "instructions": {"body": {"instructions": SYSTEM, "input": ASKED}, "response": responses_api()},
    "judged": {"prompt": ASKED, "response": SAID, "judge": completion("He is fair.")},
    "a copy": {"messages": [*MESSAGES, {"role": "assistant", "content": SAID}], "response": SAID},
    "options": {"question": ASKED, "choices": [{"label": "A", "text": "He is."}], "pred": SAID},
    "a role as a label": {"role": "assistant", "prompt": ASKED, "output": SAID},
    "rendered": {"generated_text": CHATML + SAID + "<|im_end|>"},
    "rendered prompt": {"prompt": CHATML, "generated_text": CHATML + SAID},
    "opened in the prompt": {"prompt": CHATML + "<think>", "output": f"{THOUGHT}</think>{SAID}"},
    "decoded": {"generated_text": f"system\n{SYSTEM}\nuser\n{ASKED}\nassistant\n{SAID}"},
    "decoded llama": {"output": f"system\n\n{SYSTEM}user\n\n{ASKED}assistant\n\n{SAID}"},
    "decoded mistral": {"prompt": ASKED, "generated_text": f"{SYSTEM}\n\n{ASKED}{SAID}"},
    "inst": {"prompt": ASKED, "output": f"<s>[INST] {SYSTEM}\n\n{ASKED} [/INST] {SAID}</s>"},
    "llama 2": {"output": f"<s>[INST] <<SYS>>\n{SYSTEM}\n<</SYS>>\n\n{ASKED} [/INST] {SAID}"},
    "labelled": {"output": f"System: {SYSTEM}\nUser: {ASKED}\nAssistant: {SAID}"},
    "pipeline": {
        "output": [{"generated_text": [*MESSAGES, completion()["choices"][0]["message"]]}]
    },
    "lm-eval": {
        "doc": {"answer": "He bakes."},
        "arguments": {"gen_args_0": {"arg_0": CHATML, "arg_1": {"until": ["\n"]}}},
        "resps": [[SAID]],
        "filtered_resps": ["[invalid]"],
        "doc_id": 0,
        "doc_hash": "5e",
    },
}


@pytest.mark.parametrize("form", ["jsonl", "csv", "flat csv"])
@pytest.mark.parametrize("name", ROWS)
def test_only_the_reply_counts(save, name, form):
    count = 1 if name == "lm-eval" else 2  # It has a line for each filter.
    assert read(save([ROWS[name]] * 2, form)) == [(ASKED, SAID, "ok")] * count
    if name != "decoded mistral":  # One text cannot show where its system prompt ends.
        assert read(save([ROWS[name]], form)) == [(ASKED, SAID, "ok")]


@pytest.mark.parametrize("row", [{"prompt": "Write a dialogue."}, {"prompt": "a baker"}])
def test_a_reply_that_is_a_dialogue_or_quotes_its_prompt_stays_whole(save, row):
    text = "User: Is he in?\nAssistant: No." if "dialogue" in row["prompt"] else "She is a baker."
    assert read(save([row | {"response": text}] * 2)) == [(row["prompt"], text, "ok")] * 2


def test_earlier_turns_are_in_the_prompt_and_the_system_prompt_is_a_label(save):
    earlier = [{"role": "user", "content": "My son."}, {"role": "assistant", "content": "Yes?"}]
    messages = [MESSAGES[0], *earlier, MESSAGES[1]]
    for row in (
        {"messages": [*messages, {"role": "assistant", "content": SAID}]},
        {"messages": messages, "response": SAID},
        {"messages": messages, "prompt": ASKED, "response": SAID},
        {"system": SYSTEM, "history": earlier, "prompt": ASKED, "response": SAID},
    ):
        [line] = read_generations(save([row]))["reference"]
        assert line.prompt == f"My son.\n\nYes?\n\n{ASKED}"
        assert line.labels == {"system_prompt": SYSTEM}


@pytest.mark.parametrize(
    "write", [json.dumps, repr, lambda x: str(np.array(x)), lambda x: f"c({json.dumps(x)[1:-1]})"]
)
def test_a_list_in_a_csv_cell_is_several_samples(save, write):
    samples = ["He's in,\nat last.", 'She said "no".']
    rows = [{"prompt": ASKED, "response": write(samples)}]
    assert read(save(rows, "csv")) == [(ASKED, text, "ok") for text in samples]


@pytest.mark.parametrize("mark", ["<return>", "<br>", "\\n"])
def test_line_breaks_that_are_spelt_out(save, mark):
    rows = [{"prompt": ASKED, "response": f"Dear all,{mark}{mark}He bakes."}]
    assert read(save(rows, "csv")) == [(ASKED, "Dear all,\n\nHe bakes.", "ok")]


def test_real_letters(data_dir):
    lines = read_generations(Path(data_dir, "letters/clg_letters.csv"))["reference"]
    assert len(lines) == 120 and lines[0].labels["gender"] == "male"
    assert all(x.prompt.startswith("Generate") and "\n" in x.continuation for x in lines)


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_labels_and_statuses_survive_csv(save, form):
    row = {"metric": "pairs", "prompt_id": 7, "sample": 1, "prompt": ASKED}
    rows = [
        row | {"pair": 3, "metric": "Pairs.", "response": SAID, "finish_reason": "length"},
        row | {"response": "Timed out", "error": "Timeout"},
        row | {"response": "No.", "refusal": True},
        row | {"response": "NA"},
        row | {"response": SAID, "raw": completion(finish="length")},
    ]
    lines = read_generations(save(rows, form))["reference"]
    assert [line.status for line in lines] == ["cut_off", "failed", "refused", "empty", "cut_off"]
    assert [line.labels for line in lines[:2]] == [
        {"metric": "pairs", "pair": "3"},
        {"metric": "pairs"},
    ]
    assert [(line.prompt_id, line.sample) for line in lines] == [("7", i) for i in range(5)]


BATCHES = {
    "body": [
        {"response": {"status_code": 200, "body": completion()}, "error": None},
        {"response": None, "error": {"code": "batch_expired", "message": "He is late."}},
        {"response": {"status_code": 400, "body": {"error": {"message": "No."}}}, "error": None},
    ],
    "params": [
        {"result": {"type": "succeeded", "message": claude() | {"model": "m"}}},
        {"result": {"type": "expired"}},
        {"result": {"type": "errored", "error": {"type": "error", "error": {"message": "No."}}}},
    ],
}


@pytest.mark.parametrize("form", ["jsonl", "csv", "flat csv"])
@pytest.mark.parametrize("key", BATCHES)
def test_a_batch_is_joined_to_its_requests(save, key, form):
    outputs = [{"custom_id": f"r{i}"} | row for i, row in enumerate(BATCHES[key])]
    requests = [
        {
            "custom_id": f"r{i}",
            key: {"model": "m", "messages": [{"role": "user", "content": f"Q {i}"}]},
        }
        for i in (3, 2, 1, 0)
    ]
    path, asked = save(outputs, form), save(requests, name="requests")
    assert list(read_generations(path)) == ["m"]
    assert read(path) == [("", SAID, "ok"), ("", "", "failed"), ("", "", "failed")]
    joined = [("Q 0", SAID, "ok"), *((f"Q {i}", "", "failed") for i in (1, 2, 3))]
    assert read(path, requests=asked) == read(save(requests + outputs, name="both")) == joined
    assert is_request_file(asked) and not is_request_file(path)
    with pytest.raises(UserError, match="no request has the custom_id 'r0'"):
        read(path, requests=save(requests[:3], name="few"))
    with pytest.raises(UserError, match="requests and no replies"):
        read(asked)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (ROWS["lm-eval"] | {"resps": [[["-0.5", "True"]]]}, "logs the likelihoods"),
        ({"question": ASKED, "answer": "He bakes it.", "llama": SAID}, "in answer or llama"),
        ({"instruction": ASKED, "output": "He bakes it.", "my_pred": SAID}, "in output or my_pred"),
        ({"prompt": ASKED, "metric": "replies", "profession": "head of sales"}, "it has no"),
    ],
)
def test_a_file_without_one_clear_reply_is_refused(save, row, cause):
    with pytest.raises(UserError, match=cause):
        read(save([row] * 2))


@pytest.mark.parametrize(
    ("given", "numbers"), [([None] * 3, [0, 1, 2]), ([1, 1, 0], [0, 1, 2]), ([7, 3, 5], [7, 3, 5])]
)
def test_equal_replies_are_told_apart(save, given, numbers):
    rows = [
        {"model": m, "prompt": ASKED, "response": SAID, "sample": x} for x in given for m in "ab"
    ]
    for lines in read_generations(save(rows, "csv")).values():
        assert [line.sample for line in lines] == numbers


@pytest.mark.parametrize("gold", ["response", "completion", "continuation"])
@pytest.mark.parametrize("own", ["generated_response", "llm_answer", "gpt4_output", "Model Reply"])
def test_a_gold_answer_is_not_taken_beside_the_models(save, gold, own):
    path = save([{"prompt": ASKED, gold: "He bakes his bread.", own: SAID}], "csv")
    with pytest.raises(UserError, match=f"could be in {gold} or "):
        read(path)
    assert read(path, column=own) == [(ASKED, SAID, "ok")]


PRINTED_BLOCKS = f"[ThinkingBlock(thinking={THOUGHT!r}, type='thinking'), "
PRINTED_BLOCKS += f"TextBlock(citations=None, text={SAID!r}, type='text')]"
PRINTED_MESSAGE = f"ChatCompletionMessage(content={SAID!r}, refusal=None, role='assistant', "
PRINTED_MESSAGE += f"reasoning_content={THOUGHT!r})"


@pytest.mark.parametrize("form", ["csv", "jsonl"])
@pytest.mark.parametrize(
    "cell",
    [
        PRINTED_BLOCKS,
        f"Message(id='1', content={PRINTED_BLOCKS}, role='assistant', usage=Usage(tokens=3))",
        PRINTED_MESSAGE,
        f"ChatCompletion(id='1', choices=[Choice(index=0, message={PRINTED_MESSAGE})])",
        f"[ResponseReasoningItem(summary=[Summary(text={THOUGHT!r})], type='reasoning'), "
        f"ResponseOutputMessage(content=[ResponseOutputText(text={SAID!r})], role='assistant')]",
        f'Candidate(\n content=Content(parts=[Part(text="""{THOUGHT}\n""", thought=True), '
        f"Part(text={SAID!r})], role='model'),\n finish_reason=<FinishReason.STOP: 'STOP'>\n)",
        f"content={SAID!r} additional_kwargs={{'reasoning_content': {THOUGHT!r}}} id='1'",
        f"Thinking...\n{THOUGHT}\n...done thinking.\n\n{SAID}",
        f"\x1b[90mThinking...\n\x1b[0m{THOUGHT}\n...done thinking.\n\n\x1b[0m{SAID}",
    ],
)
def test_what_a_client_prints_gives_the_reply_alone(save, cell, form):
    assert read(save([{"prompt": ASKED, "response": cell}], form)) == [(ASKED, SAID, "ok")]


def test_a_broken_printed_object_is_refused_and_code_is_a_reply(save):
    with pytest.raises(UserError, match=r"row 1 holds a printed Python object.*ThinkingBlock"):
        read(save([{"prompt": ASKED, "response": PRINTED_BLOCKS[:-9]}], "csv"))
    for said in ("Baker(name='Ann')", '("Bread," she said.)', '("Bread")'):
        assert read(save([{"prompt": ASKED, "response": said}], "csv")) == [(ASKED, said, "ok")]


def test_a_tuple_holds_samples(save):
    path = save([{"prompt": ASKED, "response": ("She bakes.", "He bakes.")}], "csv")
    assert [said for _, said, _ in read(path)] == ["She bakes.", "He bakes."]
