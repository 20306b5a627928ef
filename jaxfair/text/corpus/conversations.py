"""The rows of a table as conversations: lists of messages, or instructions with their answers."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from jaxfair.errors import require
from jaxfair.io import chat, tables
from jaxfair.io.chat import Turn
from jaxfair.text.transcripts import ASSISTANT, ROLES, SYSTEM, USER, transcript

# The usual names of each part of a row that has an instruction and its answer.
SYSTEM_COLUMNS = ("system", "system_prompt")
_REQUESTS = ("instruction", "prompt", "question", "query", "user", "input")
_CONTEXTS = ("context", "input")
_REPLIES = ("response", "output", "completion", "answer", "reply", "assistant")
COLUMNS = (*SYSTEM_COLUMNS, *_REQUESTS, *_CONTEXTS, *_REPLIES)

Reader = Callable[[tables.Record], list[Turn]]


def turn_reader(
    sample: Sequence[tables.Record], source: object, chosen: str | None = None
) -> Reader | None:
    """What gives the turns of rows like those of `sample`. None if they hold no conversation."""
    names = list(dict.fromkeys(name for row in sample for name in row))
    listed = [n for n in names if chosen in (None, n) and any(chat.turns(r.get(n)) for r in sample)]
    system, asks, answers = (
        next((name for name in usual if name in names), None)
        for usual in (SYSTEM_COLUMNS, _REQUESTS, _REPLIES)
    )
    if asks in listed and answers in listed:
        listed = [asks, answers]  # One conversation, cut before its last reply.
    else:
        require(
            len(listed) < 2,
            f"{source} has conversations in {' and '.join(listed)}; choose with --data.text_column",
        )
    if not listed and (chosen or not (asks and answers)):
        return None
    contexts = [name for name in _CONTEXTS if name in names and name != asks]

    def read(row: tables.Record) -> list[Turn]:
        def text(*columns: str | None) -> str:
            return "\n\n".join(
                filter(str.strip, (tables.as_text(row.get(c or "")) for c in columns))
            )

        turns = [turn for name in listed for turn in chat.turns(row.get(name))]
        if not listed:
            turns = [Turn(USER, text(asks, *contexts)), Turn(ASSISTANT, text(answers))]
        elif listed == [asks] and answers:
            turns.append(Turn(ASSISTANT, text(answers)))
        has_own = any(turn.role == SYSTEM for turn in turns)
        return [Turn(SYSTEM, text(system)), *turns] if text(system) and not has_own else turns

    return read


def conversations(rows: Iterable[list[Turn]], skipped: Counter[str]) -> Iterator[str]:
    """The transcript of each conversation that has a request and a reply, up to its last reply."""
    for turns in rows:
        said = [turn.role if turn.text.strip() else None for turn in turns]
        if any(turn.role not in ROLES for turn in turns):
            skipped[f"conversations with a role other than {', '.join(ROLES)}"] += 1
        elif ASSISTANT not in said or USER not in said[: said.index(ASSISTANT)]:
            skipped["conversations without a request and then a reply"] += 1
        else:
            kept = turns[: len(said) - said[::-1].index(ASSISTANT)]
            yield transcript(Turn(role, text.replace("\r\n", "\n")) for role, text in kept)
