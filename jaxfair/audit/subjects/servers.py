"""A model behind a server as a subject. Each reply is kept as it arrives, and paid for once."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from jaxfair.audit.requests import Request, each_request
from jaxfair.audit.subjects.base import Subject
from jaxfair.audit.subjects.client import Answer, Client
from jaxfair.config.schema import Config
from jaxfair.io.storage import fingerprint
from jaxfair.lm.answers import Memo
from jaxfair.metrics.base import ReplyMetric, Requests
from jaxfair.progress import progress
from jaxfair.text.language import mark_other_languages
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.replies.generation import CUT_OFF, FAILED, Generation

REPLY_TOKENS = 256
# So many useless answers in a row stop the audit, as the rest would be wasted too.
_MOST_IN_A_ROW = 16

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class ServerSubject(Subject):
    """What `client`'s server calls `model`."""

    model: str
    client: Client
    config: Config
    lexicon: Lexicon

    @property
    def is_chat(self) -> bool:
        return True

    def describe(self) -> dict[str, Any]:
        return {
            "model": self.model,
            "server": self.client.address,
            "server_sha256": fingerprint(self._identity, self.config.model.system),
            "chat": True,
            "system": self.config.model.system,
        }

    def requests(self, metric: ReplyMetric) -> Requests:
        asked, overrides = metric.requests(), self.config.serving.overrides()
        sampling = {"new_tokens": REPLY_TOKENS}
        if asked.sampling:  # top_k is no part of OpenAI's interface, so it is sent only if set.
            sampling = {
                x: getattr(asked.sampling, x) for x in ("new_tokens", "temperature", "top_p")
            }
            overrides = {name: x for name, x in overrides.items() if name not in sampling}
        protocol = {"sampling": sampling | overrides, "overrides": list(overrides), "chat": True}
        asked = replace(asked, protocol={**asked.protocol, **protocol})
        self._keyed(asked)  # A prompt that no server can take shows before any work.
        return asked

    def announce(self, everything: Sequence[Requests]) -> None:
        keys = list({key: None for requests in everything for key in self._keyed(requests)})
        kept = len(self._memo.read(keys))
        logger.info(
            "%s: sending %d requests to %s%s",
            self.name,
            len(keys) - kept,
            self.client.address,
            f"; {kept} replies are kept from before (another --seed asks anew)" if kept else "",
        )

    def replies(self, requests: Requests) -> list[Generation]:
        keyed = self._keyed(requests)
        answers = {key: Answer(*kept) for key, kept in self._memo.read(list(keyed)).items()}
        wanted = {key: request for key, request in keyed.items() if key not in answers}
        useless = 0
        with progress(f"asking {self.name}", total=len(wanted), unit="reply") as bar:
            for key, answer in self._ask(wanted, requests.protocol["sampling"]):
                answers[key], useless = answer, useless + 1 if _is_useless(answer) else 0
                if useless == min(_MOST_IN_A_ROW, len(keyed)):
                    raise OSError(self._why_stopped(answer, useless))
                bar.update()
        if failed := [x.text for x in answers.values() if x.status == FAILED]:
            logger.warning(
                "%d requests to %s failed (%s); the same command sends those again",
                *(len(failed), self.name, failed[0]),
            )
        lines = []
        for key, request in keyed.items():
            text, status = answers[key]
            lines.append(request.answered(self.name, "" if status == FAILED else text, status))
        return mark_other_languages(lines, self.lexicon)

    def _ask(self, wanted: dict[str, Request], settings: Any) -> Iterator[tuple[str, Answer]]:
        memo = self._memo

        def ask(key: str) -> tuple[str, Answer]:
            answer = self.client.complete(self.model, wanted[key].messages, settings)
            if answer.status != FAILED:
                memo.write({key: answer})
            return key, answer

        pool = ThreadPoolExecutor(self.config.api.concurrency)
        try:
            for done in as_completed([pool.submit(ask, key) for key in wanted]):
                yield done.result()
        finally:  # Those in flight are paid for, so they are waited for and kept.
            pool.shutdown(cancel_futures=True)

    def _keyed(self, requests: Requests) -> dict[str, Request]:
        how = requests.protocol["sampling"], self.config.sampling.seed
        every = each_request(requests, self.config.model.system)
        return {fingerprint(x.messages, x.repeat, how)[:32]: x for x in every}

    def _why_stopped(self, last: Answer, count: int) -> str:
        if last.status == FAILED:
            return (
                f"{count} requests in a row to {self.client.address} failed ({last.text}); the "
                "replies so far are kept, so run the same command again"
            )
        return (
            f"{count} replies in a row of {self.name} were cut off before their first word, as a "
            "reasoning model's are; raise serving.new_tokens"
        )

    @cached_property
    def _identity(self) -> list[Any]:
        return [self.client.address, self.model, self.client.served(self.model)]

    @property
    def _memo(self) -> Memo:
        return Memo("server", self._identity)


def _is_useless(answer: Answer) -> bool:
    return answer.status == FAILED or (answer.status == CUT_OFF and not answer.text.strip())
