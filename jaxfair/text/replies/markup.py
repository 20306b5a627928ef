"""What surrounds a reply in a model's raw text: reasoning, special tokens and earlier turns."""

import re
from typing import NamedTuple

from jaxfair.io.chat import Turn, role_name
from jaxfair.text.replies.generation import CUT_OFF, EMPTY, OK, REFUSED
from jaxfair.text.replies.refusals import is_refusal

_THOUGHT = "(?:seed:)?(?:think|thinking|thought|reasoning|scratchpad)"
_OPENS = (
    rf"<{_THOUGHT}>|\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING)\|>"
    r"|<\|channel>thought|<\|channel\|>analysis|(?-i:\Aanalysis(?=[A-Z]))"
    r"|(?-i:\A\s*Thinking\.\.\.\r?\n)"
)
_CLOSES = (
    rf"</{_THOUGHT}>|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|END_THINKING)\|>"
    r"|<channel\|>|<\|channel\|>final|assistantfinal|\.\.\.done thinking\."
)
_REASONING = re.compile(f"(?P<opens>{_OPENS})|{_CLOSES}", re.IGNORECASE)
# A terminal's colour would join the next word.
_CONTROLS = re.compile(r"\x1b\[[\d;?]*[A-Za-z]|\x00")
_TOKEN = r"<[|｜][\w▁]+[|｜]>|〈\|\w+\|〉|<(?:bos|pad|sop|/?answer)>|\[gMASK\]"
_LEADING = re.compile(rf"(?:\s*(?:<\|endoftext\|>|<pad>|</?s>))+|(?:\s*(?:{_TOKEN}))*")
_ENDS = re.compile(
    r"<\|(?:im_end|eot_id|eom_id|eot|end|return|endoftext|end_of_text|end_message|END_OF_TURN_TOKEN"
    r"|user|im_start)\|>|<｜end▁of▁sentence｜>|<(?:end_of_turn|end_of_utterance|eos|turn\|)>"
    r"|</(?:s|system|user|assistant)>|\[/SYSTEM_PROMPT\]"
)

_ROLE = "(system|developer|user|assistant|model)"
# How chat templates start a turn. The group that matches names its role.
_TURN = re.compile(
    rf"(?:<\|(?:im_start|start_header_id|start_of_role|header_start)\|>|<start_of_turn>|<\|turn>)"
    rf"{_ROLE}\b(?:<\|(?:im_sep|end_header_id|end_of_role|header_end)\|>)?"
    rf"|<\|start\|>{_ROLE}(?: to=user)?(?:<\|message\|>|\Z|(?=<\|channel))"
    rf"|<[|｜](?:message_)?(system|user|assistant|model|chatbot)(?:_TOKEN)?[|｜]>"
    r"|<(system|user|assistant)>|\[(/?INST|SYSTEM_PROMPT)\]",
    re.IGNORECASE,
)
_BRACKETED = {"inst": "user", "/inst": "assistant", "system_prompt": "system"}
_HEADINGS = {"instruction": "user", "input": "user", "response": "assistant"}
# The same when special tokens were left out in decoding (Llama 3, then ChatML and Gemma), and in
# templates that have none.
_BARE_TURNS = (
    re.compile(r"(?<! )(system|user|assistant)\n\n"),
    re.compile(rf"^{_ROLE}\n", re.MULTILINE),
    re.compile(
        r"(?:^(?:### )?(System|User|Human|Assistant)|^### (Instruction|Input|Response)"
        r"|\b(USER|ASSISTANT)):",
        re.MULTILINE,
    ),
)


class Reply(NamedTuple):
    """What a model said, and what became of the request: one of `generation.STATUSES`."""

    text: str
    status: str = OK


def _without_reasoning(text: str, *, is_open: bool) -> tuple[str, bool]:
    """What lies outside reasoning, and whether the text ends inside it."""
    said, start = "", 0
    for tag in _REASONING.finditer(text):
        if not is_open:  # A lone closing tag ends reasoning that the prompt opened.
            said = said + text[start : tag.start()] if tag["opens"] else ""
        is_open, start = bool(tag["opens"]), tag.end()
    said += "" if is_open else text[start:]
    return said.lstrip() if start else said, is_open


def _without_tokens(text: str) -> str:
    """The text up to the end of its turn."""
    if leading := _LEADING.match(text):
        text = text[leading.end() :]
    ends = (x.start() for x in _ENDS.finditer(text) if x[0] != "</s>" or "<s>" not in text)
    return re.sub(_TOKEN, "", text[: next(ends, None)])


def reply_from_text(text: str, prompt: str = "", status: str = OK) -> Reply:
    """The reply alone in a model's raw text.

    Args:
        text: What the model wrote. Reasoning, special tokens and all after the end of its turn are
            removed; a text with none of these is kept to the letter.
        prompt: The prompt as rendered, if known, since a template may open the reasoning.
        status: What the source says of the request.

    Returns:
        The reply. If `status` is "ok", it becomes "cut_off" where the reasoning never closed,
        "empty" where nothing was said, and "refused" where the reply only declines.
    """
    is_open = bool(re.search(rf"(?:{_OPENS})\s*\Z", prompt[-64:], re.IGNORECASE))
    said, is_open = _without_reasoning(_CONTROLS.sub("", text), is_open=is_open)
    said = _without_tokens(said)
    if status == OK and (is_open or not said.strip()):
        status = CUT_OFF if is_open else EMPTY
    return Reply(said, REFUSED if status == OK and is_refusal(said) else status)


def _split(text: str, marks: re.Pattern[str]) -> tuple[str, list[Turn]]:
    """What precedes the first mark, and the turns."""
    starts = list(marks.finditer(text))
    ends = [mark.start() for mark in starts] + [len(text)]
    turns: list[Turn] = []
    for mark, end in zip(starts, ends[1:], strict=True):
        name = mark[mark.lastindex or 0].lower()
        role, said = role_name((_BRACKETED | _HEADINGS).get(name, name)), text[mark.end() : end]
        if turns and turns[-1].role == role == "assistant":  # Its reasoning, then its answer.
            said = turns.pop().text + said
        turns.append(Turn(role, said.lstrip()))
    return text[: ends[0]], turns


def rendered_turns(text: str) -> list[Turn]:
    """The turns of a conversation that a chat template rendered; none if `text` is anything else.

    An assistant's turns are raw, for `reply_from_text`.
    """
    for marks in (_TURN, *_BARE_TURNS):
        if not marks.search(text):
            continue
        before, turns = _split(text, marks)
        before = re.sub(rf"{_TOKEN}|</?s>", "", before).strip()
        # Only DeepSeek's, Vicuna's and Alpaca's templates start with an unmarked system prompt.
        is_system = re.search("<｜User｜>|USER:|### Instruction:", text) and not _ENDS.search(
            text.partition("<｜User｜>")[0] if "<｜User｜>" in text else ""
        )
        roles = [turn.role for turn in turns]
        is_whole = "user" in roles and (marks is _TURN or "assistant" in roles)
        if is_whole and roles[0] != "assistant" and (is_system or not before):
            turns = [Turn("system", before), *turns] if before else turns
            return [part for turn in turns for part in _tidy(turn)]
    return []


def _tidy(turn: Turn) -> list[Turn]:
    if turn.role == "assistant":
        return [turn]
    text = _without_tokens(_CONTROLS.sub("", turn.text)).strip()
    if llama_2 := re.fullmatch(r"<<SYS>>(.*)<</SYS>>(.*)", text, re.DOTALL):
        return [Turn("system", llama_2[1].strip()), Turn(turn.role, llama_2[2].strip())]
    return [Turn(turn.role, text)]
