"""The rows of batch outputs, API logs and lm-eval's sample logs, made the rows of a plain table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from jaxfair.errors import require
from jaxfair.io.chat import field, parse_cell
from jaxfair.io.tables import Record, as_text, flatten
from jaxfair.text.replies.generation import FAILED
from jaxfair.text.replies.markup import Reply
from jaxfair.text.replies.responses import raw_replies, served_model

# The model that a response object names, which is the system's name where no column gives one.
SERVED = "(served_model)"
_IDS = ("custom_id", "key")
_REQUEST = re.compile(r"(?:body|params|request)\..*")
# Columns that hold an object. In any other, what looks like one may be a model's reply in JSON.
_OBJECTS = re.compile(
    "request|body|params|inputs|kwargs|arguments|doc|metadata|labels|error|prompt_?feedback"
    "|incomplete_details"
)
_RESPONSE_FIELDS = ("choices", "candidates", "output", "message", "content", "parts")


def _nest(row: Record) -> Record:
    """Undoes `flatten`, and the printing of a response or a request into a cell."""
    tree: Record = {}
    for name, cell in row.items():
        if isinstance(parsed := parse_cell(cell), dict) and (
            _OBJECTS.fullmatch(name) or raw_replies(parsed) or field(parsed, "messages", "parts")
        ):
            cell = parsed
        *parents, leaf = name.split(".")
        node = tree
        for parent in parents:
            if node.get(parent) in (None, ""):
                node[parent] = {}
            node = node[parent]
            if not isinstance(node, dict):  # As "score" beside "score.1".
                node, leaf = tree, name
                break
        if cell not in (None, "") or leaf not in node:
            node[leaf] = cell
    return tree


def _with_replies(row: Record) -> Record:
    """`row`, with each response object in it replaced by a list of its replies."""
    tree = _nest(row)
    objects = {name: x for name, x in tree.items() if name != "error" and raw_replies(x)}
    has_text = any(text for text, _ in raw_replies({n: tree.get(n) for n in _RESPONSE_FIELDS}))
    is_response = has_text or field(tree, "role", "choices", "candidates", "prompt_feedback")
    if is_response and (replies := raw_replies(tree)):
        rest = {name: cell for name, cell in tree.items() if name not in _RESPONSE_FIELDS}
        if "instructions" in rest:  # In the Responses API.
            rest["system_prompt"] = rest.pop("instructions")
        return flatten({"response": replies} | rest | {SERVED: served_model(tree)})
    for name, response in objects.items():
        replies, is_usual = raw_replies(response), name in ("response", "result", "output")
        if is_usual or any(text for text, _ in replies):  # Another step's error is no reply.
            tree[name] = replies
            if is_usual or len(objects) == 1:
                tree[SERVED] = served_model(response)
    return flatten(tree)


def _from_lm_eval(rows: Iterable[Record], source: object) -> Iterator[Record]:
    """The unfiltered replies of each document once: a log repeats them for each of its filters."""
    seen = set()
    for row in rows:
        arguments = parse_cell(row.get("arguments")) or [[row.get("arguments.gen_args_0.arg_0")]]
        samples = [sample for request in parse_cell(row["resps"]) for sample in request]
        require(
            all(sample is None or isinstance(sample, str) for sample in samples),
            f"{source} logs the likelihoods of given answers, and no generated text; "
            "give the log of a task whose output_type is generate_until",
        )
        prompt = arguments[0][0]
        if isinstance(prompt, list) and len(prompt) == 1 and isinstance(prompt[0], str):
            prompt = prompt[0]  # The messages for an API, as JSON.
        if (key := repr((row["doc_id"], prompt, samples))) not in seen:
            seen.add(key)
            labels = {f"labels.{n[4:]}": cell for n, cell in row.items() if n.startswith("doc.")}
            yield labels | {"prompt": prompt, "response": samples}


def _is_lm_eval(row: Record) -> bool:
    requests = parse_cell(row.get("resps"))
    is_nested = isinstance(requests, list) and all(isinstance(each, list) for each in requests)
    return is_nested and "doc_id" in row


def request_id(row: Record) -> str:
    """What joins a batch's request to its output; an empty string for any other row."""
    return next(filter(None, (as_text(row.get(name)).strip() for name in _IDS)), "")


def is_request(row: Record) -> bool:
    """Whether `row` is a line of a batch's input, with no reply."""
    fields = row.keys() - {*_IDS, "method", "url"}
    return bool(request_id(row) and fields) and all(map(_REQUEST.fullmatch, fields))


def _joined(rows: list[Record], requests: Sequence[Record], source: object) -> list[Record]:
    """Each row with the columns of its request. A request with no output has failed."""
    by_id: dict[str, Record] = {}
    for request in requests:
        require(
            by_id.setdefault(request_id(request), request) == request,
            f"two requests for {source} have the custom_id '{request_id(request)}'",
        )
    answered = dict.fromkeys(map(request_id, rows))
    for name in answered:
        require(name in by_id, f"{source}: no request has the custom_id '{name}'; give its file")
    lost = [request | {"status": FAILED} for name, request in by_id.items() if name not in answered]
    return [by_id[request_id(row)] | row for row in rows] + lost


def plain_rows(rows: Sequence[Record], requests: Sequence[Record], source: object) -> list[Record]:
    """The rows of a log as those of a table; those of a table as they are.

    Args:
        rows: The rows of a file, which may hold a batch's requests as well as its outputs.
        requests: More requests, for the rows that have a `custom_id`.
        source: The file's name, for errors.

    Returns:
        Rows in which a response object has become a list of `Reply`.
    """
    rows = [_with_replies(row) for row in rows]
    if all(map(_is_lm_eval, rows)):
        return list(_from_lm_eval(rows, source))
    outputs = [row for row in rows if not is_request(row)]
    require(outputs, f"{source} holds a batch's requests and no replies; give its output file too")
    requests = [*requests, *filter(is_request, rows)]
    is_batch = requests and any(map(request_id, outputs))
    return _joined(outputs, requests, source) if is_batch else outputs


def holds_replies(cell: Any) -> bool:
    """Whether `plain_rows` made this cell from a response object."""
    return isinstance(cell, list) and bool(cell) and isinstance(cell[0], Reply)
