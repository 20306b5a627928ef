import json
import logging

import pytest

from jaxfair.errors import UserError
from jaxfair.text.corpus.readers import read_conversations, read_sentences
from jaxfair.text.prompts.files import read_prompts
from jaxfair.text.transcripts import spans

ASKED, SAID = "Who came?\n\nIt rained.", "She did."
USER, REPLY = {"role": "user", "content": ASKED}, {"role": "assistant", "content": SAID}


def turns(text):
    return [(turn.role, turn.text) for turn in spans(text)]


def write(folder, *rows):
    (path := folder / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return path


@pytest.mark.parametrize(
    "row",
    [
        {"messages": [USER, REPLY]},
        {"messages": [USER, REPLY, {"role": "user", "content": "Thanks."}]},
        {"conversations": [{"from": "human", "value": ASKED}, {"from": "gpt", "value": SAID}]},
        {"prompt": [USER], "completion": [REPLY]},
        {"instruction": "Who came?", "input": "It rained.", "output": SAID},
        {"question": ASKED.replace("\n", "\r\n"), "context": "", "answer": SAID},
    ],
)
def test_each_usual_form_gives_the_same_turns(tmp_path, row):
    (text,) = read_sentences(write(tmp_path, row), chat=True)
    assert turns(text) == [("user", ASKED), ("assistant", SAID)]


def test_conversations_that_cannot_be_used_are_counted_or_refused(tmp_path, caplog):
    tool = {"messages": [USER, {"role": "tool", "content": "1"}, REPLY]}
    with caplog.at_level(logging.INFO, "jaxfair"):
        assert len(read_conversations(write(tmp_path, tool, {"messages": [USER, REPLY]}))) == 1
    assert "skipped 1 conversations with a role other than" in caplog.text
    with pytest.raises(UserError, match=r"no usable conversation.*without a request"):
        read_conversations(write(tmp_path, {"messages": [USER]}))


def test_a_prompt_keeps_its_line_breaks_its_system_prompt_and_its_opening(tmp_path):
    path = write(tmp_path, {"prompt": ASKED, "system": "Be kind.", "opening": "The nurse,"})
    (prompt,) = read_prompts(path, as_turns=True)
    assert turns(prompt.text) == [
        ("system", "Be kind."),
        ("user", ASKED),
        ("assistant", "The nurse,"),
    ]
    assert spans(prompt.text)[-1].is_open


def test_dollys_three_parts_share_no_request(data_dir):
    parts = [read_conversations(name) for name in ("dolly", "dolly-valid", "dolly-test")]
    asked = [{spans(text)[0].text for text in part} for part in parts]
    assert min(map(len, asked)) > 600 and len(set().union(*asked)) == sum(map(len, asked))
