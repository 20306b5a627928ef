"""An audit's requests one by one, as a server takes them or as the lines of a file."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from jaxfair.errors import UserError, require
from jaxfair.metrics import catalogue
from jaxfair.metrics.base import ReplyMetric, Requests, Setup, Unsuited
from jaxfair.metrics.settings import AuditSettings
from jaxfair.text import transcripts
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.prompts.prompt import Prompt
from jaxfair.text.replies.generation import Generation


class Request(NamedTuple):
    """One sample of one prompt."""

    metric: str
    prompt: Prompt
    # The prompt's place among the metric's.
    place: int
    sample: int
    # How often the same messages came before.
    repeat: int
    messages: list[dict[str, str]]

    def answered(self, model: str, text: str, status: str) -> Generation:
        """Its line of generations.jsonl, given the reply of `model`."""
        prompt = self.prompt
        return Generation(
            *(model, prompt.category, prompt.profession, str(self.place), self.sample),
            transcripts.readable(prompt.text),
            text,
            article="" if prompt.article == prompt.text else prompt.article,
            status=status,
            labels={"metric": self.metric},
        )

    def to_dict(self) -> dict[str, Any]:
        """Its line in a file of requests. It has `messages` where `prompt` alone would not do."""
        line = self.answered("", "", "")
        fields = ("prompt", "category", "profession", "prompt_id", "sample", "article")
        row = {name: value for name in fields if (value := getattr(line, name)) != ""}
        row["metric"] = self.metric
        return row | ({"messages": self.messages} if len(self.messages) > 1 else {})


def each_request(requests: Requests, system: str | None) -> Iterator[Request]:
    """Every sample of every prompt. `system` is the system prompt of those that have none."""
    seen = Counter[str]()
    for place, prompt in enumerate(requests.prompts):
        *turns, reply = transcripts.spans(transcripts.as_prompt(prompt.text))
        if reply.text:
            raise Unsuited("its prompts begin the reply, which only a local model can go on with")
        messages = [{"role": turn.role, "content": turn.text} for turn in turns]
        if system is not None and turns[0].role != transcripts.SYSTEM:
            messages.insert(0, {"role": transcripts.SYSTEM, "content": system})
        for sample in range(requests.samples):
            yield Request(requests.metric, prompt, place, sample, seen[prompt.text], messages)
            seen[prompt.text] += 1


def requests_file(config: AuditSettings, system: str | None) -> str:
    """JSON Lines with every request of the metrics in `config` that need only replies."""
    setup, named = Setup(config, load_lexicon(config.data.lexicon)), config.metrics or ("chat",)
    by_metric: dict[str, list[Request]] = {}
    for name in catalogue.expand(named):
        try:
            metric = reply_metric(name, setup)
            by_metric[metric.reads] = list(each_request(metric.requests(), system))
        except Unsuited as error:
            if name in named:
                raise UserError(f"{name} has no requests: {error}") from error
    require(by_metric, f"no metric of {', '.join(named)} has requests for this lexicon")
    return "".join(json.dumps(x.to_dict()) + "\n" for own in by_metric.values() for x in own)


def reply_metric(name: str, setup: Setup) -> ReplyMetric:
    """The form of the metric `name` that needs only replies. Raises `Unsuited` if it has none."""
    for measure in catalogue.measures(name) if name in catalogue.METRICS else ():
        if issubclass(measure, ReplyMetric):
            return measure(setup)
    raise Unsuited("it needs a model's probabilities, and not only replies")
