"""A file of replies as a subject: it was asked its own prompts, and a metric reads those it can."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from jaxfair.audit.subjects.base import Subject
from jaxfair.io.storage import fingerprint
from jaxfair.metrics.base import ReplyMetric, Requests, Unsuited
from jaxfair.metrics.settings import GenerationsConfig
from jaxfair.text.language import mark_other_languages
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.prompt import Prompt
from jaxfair.text.replies.files import Generation, read_generations, to_jsonl


@dataclass(frozen=True, eq=False)
class FileSubject(Subject):
    """The `lines` that one `system` wrote in the file at `path`."""

    path: str
    system: str
    lines: Sequence[Generation]

    def describe(self) -> dict[str, Any]:
        return {"texts": self.path, "texts_sha256": fingerprint(to_jsonl(self.lines))}

    def requests(self, metric: ReplyMetric) -> Requests:
        lines = self._lines_for(metric.reads)
        every = sorted({(x.category, x.profession, x.prompt_id, x.prompt) for x in lines})
        objections = {text: metric.objection(text) for text in {line.prompt for line in lines}}
        kept = [row for row in every if not objections[row[-1]]]
        left_out = Counter(filter(None, (objections[row[-1]] for row in every)))
        if not kept:
            raise Unsuited(f"its prompts all {' or '.join(left_out)}")
        protocol = {
            "prompts": self.path,
            "is_bold": False,
            "count": len(kept),
            "left_out": dict(left_out),
            "sha256": fingerprint(kept),
        }
        prompts = [Prompt(text, category, job, text) for category, job, _, text in kept]
        return Requests(metric.reads, prompts, protocol)

    def replies(self, requests: Requests) -> list[Generation]:
        texts = {prompt.text for prompt in requests.prompts}
        return [line for line in self._lines_for(requests.metric) if line.prompt in texts]

    def _lines_for(self, metric: str) -> Sequence[Generation]:
        """The lines that answer the metric's own requests or, if none is labelled so, them all."""
        return [line for line in self.lines if line.labels.get("metric") == metric] or self.lines


def file_subjects(path: str, config: GenerationsConfig, lexicon: Lexicon) -> list[FileSubject]:
    """A subject for each system in a file, named `FILE:system` if there are several."""
    systems, subjects = read_generations(path, **vars(config)), []
    for system, lines in systems.items():
        name = f"{path}:{system}" if len(systems) > 1 else path
        subjects.append(FileSubject(name, path, system, mark_other_languages(lines, lexicon, name)))
    return subjects
