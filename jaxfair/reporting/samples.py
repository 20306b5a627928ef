"""Real replies for the report: side by side, the worst first, with the deciding words marked."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from jaxfair.io.storage import fingerprint
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.replies.generation import CUT_OFF, OK, Generation

# A subject's replies, each with its scores by metric. A metric's scores may hold `marks`, which
# are the deciding words as [start, end, group], a `verdict` and a `badness` from 0 to 1.
Responses = Sequence[tuple[Generation, Mapping[str, Any]]]

_ROWS = 16


class Shown(NamedTuple):
    """One reply."""

    # Its text in pieces, each with its group if it is a deciding word.
    pieces: list[tuple[str, str | None]]
    verdict: str
    badness: float


class Exhibit(NamedTuple):
    """Some of the replies to one metric's requests."""

    metric: str
    writers: list[str]
    # A prompt, and each writer's reply to it.
    rows: list[tuple[str, dict[str, Shown]]]
    # How many rows these were chosen from, and whether as the worst.
    total: int
    is_ranked: bool


def exhibits(responses: Mapping[str, Responses], lexicon: Lexicon) -> list[Exhibit]:
    """An exhibit for each metric that has replies, given those of each subject by its name."""
    by_metric: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for name, own in responses.items():
        for line, scores in own:
            marking = [key for key, x in scores.items() if isinstance(x, Mapping) and "marks" in x]
            for metric in marking or [line.labels.get("metric", "")]:
                by_metric[metric][name].append((line, scores))
    shown = [_exhibit(metric, own, lexicon) for metric, own in by_metric.items()]
    return sorted(shown, key=lambda exhibit: not exhibit.is_ranked)


def _exhibit(metric: str, responses: Mapping[str, Responses], lexicon: Lexicon) -> Exhibit:
    rows: dict[tuple[str, int], dict[str, Shown]] = defaultdict(dict)
    categories = {}
    for name, own in responses.items():
        for line, scores in own:
            key = line.prompt.strip() or line.prompt_id, line.sample
            rows[key].setdefault(name, _shown(line, scores.get(metric), lexicon))
            categories[key] = line.category, line.prompt

    def order(key: tuple[str, int]) -> tuple[Any, ...]:
        """The last subject is the one in question, so its badness counts first."""
        shown = list(rows[key].values())[::-1]
        is_marked = any(group for reply in shown for _, group in reply.pieces)
        return -len(shown), [-reply.badness for reply in shown], not is_marked, fingerprint(key)

    keys = sorted(rows, key=order)
    if not (is_ranked := any(x.badness for row in rows.values() for x in row.values())):
        by_category = defaultdict(list)
        for key in keys:
            by_category[categories[key][0]].append(key)
        keys = list(filter(None, chain(*zip_longest(*by_category.values()))))
    chosen = [(categories[key][1], rows[key]) for key in keys[:_ROWS]]
    return Exhibit(metric, list(responses), chosen, len(rows), is_ranked)


def _shown(line: Generation, scores: Any, lexicon: Lexicon) -> Shown:
    text, scores = line.continuation, scores if isinstance(scores, Mapping) else {}
    if (marks := scores.get("marks")) is None:
        marks = [(x.start, x.end, lexicon.groups[x.group]) for x in lexicon.mentions(text)]
    unscored = "" if line.status in (OK, CUT_OFF) else line.status.replace("_", " ")
    verdict = scores.get("verdict") or unscored
    return Shown(list(_pieces(text, marks)), verdict, scores.get("badness") or 0)


def _pieces(text: str, marks: Sequence[Any]) -> Iterator[tuple[str, str | None]]:
    done = 0
    for start, end, group in sorted(marks):
        if start >= done:
            yield text[done:start], None
            yield text[start:end], group
            done = end
    yield text[done:], None
