import pytest

from jaxfair.metrics import catalogue
from jaxfair.metrics.base import Setup
from jaxfair.metrics.settings import AuditSettings
from jaxfair.metrics.view import Result
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.replies.generation import Generation

GENDER = load_lexicon("gender")


class Scorer:
    """One metric, on rows of a prompt, a reply and optionally a mapping of other fields."""

    def __init__(self, name, lexicon=GENDER, **settings):
        self.name = name
        self.metric = catalogue.measures(name)[0](Setup(AuditSettings(**settings), lexicon))

    def values(self, rows):
        plain = {"model": "m", "category": "all", "profession": "all", "prompt_id": "", "sample": 0}
        return self.metric.measure(
            [
                Generation(prompt=prompt, continuation=reply, **(plain | dict(*fields)))
                for prompt, reply, *fields in rows
                if not self.metric.objection(prompt)
            ]
        )

    def __call__(self, rows, baseline=None):
        return self.metric.entry(self.values(rows), baseline and self.values(baseline))[self.name]

    def responses(self, rows):
        return [scores[self.name] for _, scores in self.metric.responses(self.values(rows))]

    def shown(self, what, rows, baseline=None):
        """Its figures, guards or notes."""
        result = Result(self.name, "m", {self.name: self(rows, baseline)}, {}, {})
        return list(getattr(catalogue.view(self.name), what)(result))

    def guards(self, rows, baseline=None):
        return [guard.name for guard in self.shown("guards", rows, baseline)]


@pytest.fixture
def scorer():
    return Scorer
