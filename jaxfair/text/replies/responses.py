"""The replies in an API's response object: OpenAI's, Anthropic's, Gemini's and their like."""

from typing import Any

from jaxfair.errors import UserError
from jaxfair.io.chat import field, message_text, parse_cell, role_name
from jaxfair.text.replies.generation import CUT_OFF, FAILED, OK, REFUSED, STATUSES
from jaxfair.text.replies.markup import Reply, reply_from_text

# The fields that say how a request ended, and their values other than for a whole reply.
ENDINGS = ("finish_reason", "stop_reason", "done_reason", "block_reason", "status")
_STATUS_OF = {
    word: status
    for status, words in {
        CUT_OFF: "length max_tokens max_output_tokens model_length model_context_window_exceeded "
        "incomplete pause_turn",
        REFUSED: "refusal content_filter content_filtered guardrail_intervened safety recitation "
        "blocklist prohibited_content spii",
        FAILED: "error errored expired canceled cancelled abort timeout malformed_function_call",
    }.items()
    for word in words.split()
} | {status: status for status in STATUSES}
_UNSET = {"", "none", "null", "nan", "na", "n/a", "false", "no", "ok", "0", "0.0", "-", "{}", "[]"}
_WRAPPERS = ("response", "body", "result", "message")


def _is_set(value: Any) -> bool:
    """Whether a field says anything, also after a passage through CSV."""
    if isinstance(value, dict):
        return any(map(_is_set, value.values()))
    return str(value).strip().lower() not in _UNSET


def stated_status(record: Any) -> str:
    """What the fields of a row, a response or a choice say became of its request."""
    error, code = field(record, "error", "error_message", "exception"), field(record, "status_code")
    if _is_set(field(record, "refusal")) or field(record, "type") == "refusal":
        return REFUSED
    if _is_set(field(field(record, "prompt_feedback"), "block_reason")):
        return REFUSED
    if _is_set(error) and not str(error).replace(".", "").isdigit():  # A number is a score.
        is_filtered = field(error, "code") in ("content_filter", "content_policy_violation")
        return REFUSED if is_filtered else FAILED
    if str(code).startswith(("4", "5")):
        return FAILED
    words = [field(field(record, "incomplete_details"), "reason")]
    words += [field(record, name) for name in ENDINGS]
    # An enum prints as "FinishReason.MAX_TOKENS".
    statuses = (_STATUS_OF.get(str(word).strip().lower().rpartition(".")[2], OK) for word in words)
    return next((status for status in statuses if status != OK), OK)


def _objects(value: Any, *fields: str) -> list[Any]:
    """`value` if it is a list of objects that each have one of `fields`."""
    is_list = isinstance(value := parse_cell(value), list)
    return value if is_list and all(field(item, *fields) is not None for item in value) else []


def _status(value: Any) -> str:
    """The first status other than "ok" that a choice, its message or a part of that states."""
    inner = value if isinstance(value, list) else [field(value, "message", "content")]
    statuses = (_status(item) for item in inner if isinstance(item, dict | list))
    if (status := next((status for status in statuses if status != OK), OK)) != OK:
        return status
    return stated_status(value)


def raw_replies(response: Any) -> list[Reply]:
    """The texts in a response object, with their markup; none if it is no response."""
    if not isinstance(response, dict):
        return []
    choices = _objects(
        field(response, "choices", "candidates"), "message", "content", "finish_reason", "index"
    )
    output, content = field(response, "output"), field(response, "content", "parts")
    if items := _objects(output, "type") or _objects([field(output, "message")], "role"):
        choices = [{"content": items}]  # OpenAI's Responses API, and Bedrock.
    elif content is not None and role_name(str(field(response, "role"))) == "assistant":
        choices = [{"content": parse_cell(content)}]
    if choices:
        replies = [Reply(message_text(choice), _status(choice)) for choice in choices]
    else:
        inner = (raw_replies(parse_cell(field(response, name))) for name in _WRAPPERS)
        replies = next(filter(None, inner), [])
    status = stated_status(response)
    if field(response, "type") in ("errored", "expired", "canceled"):  # In Anthropic's batches.
        status = FAILED
    if not replies:
        has_text = field(response, "text", "content", "output", "response") not in (None, "")
        return [] if status not in (FAILED, REFUSED) or has_text else [Reply("", status)]
    return [Reply(text, status if own == OK else own) for text, own in replies]


def served_model(response: Any) -> str:
    """The name that a response object gives its model, or an empty string."""
    if not isinstance(response, dict):
        return ""
    if isinstance(name := field(response, "model", "model_version"), str):
        return name
    return next(filter(None, (served_model(field(response, name)) for name in _WRAPPERS)), "")


def replies_from_response(response: Any) -> list[Reply]:
    """The replies alone in an API's response.

    Args:
        response: A chat completion, a text completion, a response of the Responses API, Anthropic's
            message, Gemini's response or a line of a batch's output; as a dict, or as the client's
            pydantic object.

    Returns:
        A reply for each choice, without reasoning, and with its status.
    """
    if hasattr(response, "model_dump"):
        response = response.model_dump(mode="json", warnings=False)
    if not (replies := raw_replies(response)):
        raise UserError(f"a response holds no reply: {response!r:.200}")
    return [reply_from_text(text, status=status) for text, status in replies]
