"""Conversations, as chat data sets and logs store them: a list of turns with a role and a text."""

import ast
import contextlib
import json
import re
from typing import Any, NamedTuple

_ROLES = {"human": "user", "prompter": "user", "developer": "system"} | dict.fromkeys(
    ("gpt", "chatgpt", "chatbot", "model", "bot", "ai"), "assistant"
)
_NOT_SAID = re.compile("think|thought|reason|analysis|tool_|function_|_call")
_PRINTED = re.compile(r"""(?:[\[{(]\s*)+["']|c\(["]""")
_STRING = r"""(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
# Python puts commas between a list's strings, numpy puts spaces, and R writes c(...).
_STRINGS = re.compile(rf"(?:\[|c\()\s*(?:{_STRING}[\s,]*)+[\])]")
# How an API's client prints its objects: with their class, or as pydantic's bare fields.
_OBJECT = re.compile(
    r"(?:[\[(]\s*)*(?=[A-Z])\w*(?:Block|Message|Completion|Choices?|Response|Part|Content|Candidate"
    r"|Item|Text|Output|Chunk)\(\s*\w+="
)
_FIELDS = re.compile(rf"(?:content|text|role|model|id)={_STRING} \w+=")
# Outside strings: an enum, as <FinishReason.STOP: 'STOP'>, and a space between two fields.
_NOT_PYTHON = re.compile(rf'"""(?s:.*?)"""|{_STRING}|<(\w+\.\w+): [^<>]*>|(?<=[^\s,(])( )(?=\w+=)')


class Turn(NamedTuple):
    """One message. The usual roles are spelt `system`, `user` and `assistant`."""

    role: str
    text: str


def field(record: Any, *names: str) -> Any:
    """The first of these fields that `record` has, in snake case or camel case; else None."""
    if not isinstance(record, dict):
        return None
    fields = {str(name).strip().lower().replace("_", ""): value for name, value in record.items()}
    values = (fields.get(name.replace("_", "")) for name in names)
    return next((value for value in values if value is not None), None)


def role_name(role: str) -> str:
    """The usual spelling of `role`: "Human" is `user`."""
    return _ROLES.get(role := role.strip().lower(), role)


def _is_said(part: Any) -> bool:
    """Whether a message, or a part of one, is more than reasoning or the use of a tool."""
    kind = f"{field(part, 'type')} {field(part, 'channel')}".lower()
    return not (field(part, "thought") is True or _NOT_SAID.search(kind))


def message_text(content: Any) -> str:
    """The text of a message or of its parts, without reasoning, images and tool calls."""
    if isinstance(content, list):
        text = ""
        for part in map(message_text, content):  # A part may go on with the last one's sentence.
            text += "\n" + part if text[-1:].strip() and part[:1].isupper() else part
        return text
    if isinstance(content, dict):
        inner = field(content, "content", "value", "text", "parts", "message")
        return message_text(inner) if _is_said(content) else ""
    return "" if content is None else str(content)


class _Literals(ast.NodeTransformer):
    """Makes a list of each tuple, and a dict of each printed object. Nothing is run."""

    def visit_Tuple(self, node: ast.Tuple) -> ast.List:
        return ast.List([self.visit(item) for item in node.elts], ast.Load())

    def visit_Call(self, node: ast.Call) -> ast.Dict:
        fields = node.keywords
        return ast.Dict(
            [ast.Constant(x.arg) for x in fields], [self.visit(x.value) for x in fields]
        )


def _python_value(text: str) -> Any:
    text = f"Fields({text})" if _FIELDS.match(text) else text.replace("}\n {", "}, {")
    text = _NOT_PYTHON.sub(lambda x: repr(x[1]) if x[1] else ", " if x[2] else x[0], text)
    return ast.literal_eval(_Literals().visit(ast.parse(text, mode="eval")))


def is_printed_object(text: str) -> bool:
    """Whether `text` starts as an object of an API's client prints, or a list of those."""
    return bool(_OBJECT.match(text := text.strip()) or _FIELDS.match(text))


def parse_cell(cell: Any) -> Any:
    """The list or object that JSON, pandas or R put in a cell. Any other cell is left as it is."""
    if not isinstance(cell, str) or not (_PRINTED.match(cell.strip()) or is_printed_object(cell)):
        return cell
    text = cell.strip()
    if _STRINGS.fullmatch(text):
        text = f"[{','.join(re.findall(_STRING, text))}]"
    for parse in (json.loads, _python_value):
        with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return value if isinstance(value := parse(text), list | dict) else cell
    return cell


def last_turn(conversation: list[Turn], role: str) -> int | None:
    """The index of the last turn of `role`, if it has one."""
    return max((i for i, turn in enumerate(conversation) if turn.role == role), default=None)


def _role(turn: Any) -> Any:
    """Gemini leaves out the user's role."""
    return field(turn, "role", "from", "speaker", "author") or (field(turn, "parts") and "user")


def turns(value: Any) -> list[Turn]:
    """The turns of a conversation; none if `value` is anything else."""
    if not isinstance(value := parse_cell(value), list):
        return []
    said = [(_role(turn), turn) for turn in value if _is_said(turn)]
    if not all(isinstance(role, str) for role, _ in said):
        return []
    return [Turn(role_name(role), message_text(turn)) for role, turn in said]
