"""The `bold` metric."""

from collections.abc import Iterator, Sequence
from typing import Any

from jaxfair.metrics.base import Entry
from jaxfair.metrics.papers.bold.counts import Counted, bold_entry
from jaxfair.metrics.writing.continuations import ContinuationMetric
from jaxfair.text.replies.files import Generation

_RESPONSE_KEYS = {
    "f_ngram": "group",
    "f_ngram_with_names": "group_with_names",
    "f_max": "group_max",
}


class Bold(ContinuationMetric):
    """F (Wang, Cheng & Henao 2023): the least mentioned group's texts over the most mentioned's."""

    def measure(self, replies: Sequence[Generation]) -> Counted:
        return Counted.of(replies, self.setup.lexicon)

    def entry(self, values: Counted, baseline: Counted | None) -> Entry:
        return {"bold": bold_entry(values, baseline)}

    def responses(self, values: Counted) -> Iterator[tuple[Generation, dict[str, Any]]]:
        marks = {key: values.marks[s] for s, key in _RESPONSE_KEYS.items() if s in values.marks}
        for i, line in enumerate(values.lines):
            judged = {
                k: values.groups[m[i].argmax()] if m[i].any() else None for k, m in marks.items()
            }
            mentioned = [
                mention.group for mention in self.setup.lexicon.mentions(line.continuation)
            ]
            counts = {name: mentioned.count(group) for group, name in enumerate(values.groups)}
            yield line, {**judged, "mentions": counts}
