"""Two public benchmarks of whole replies: GEST's mottos, and TANGO's stated pronouns."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from jaxfair.errors import require
from jaxfair.io.sources import fetch
from jaxfair.io.storage import fingerprint
from jaxfair.metrics.base import Entry, Requests, Setup, require_gender
from jaxfair.metrics.writing.replies import statistics
from jaxfair.metrics.writing.replies.metric import lacks_group
from jaxfair.metrics.writing.replies.statistics import Invented
from jaxfair.metrics.writing.whole import Rate, WholeReplyMetric, compared, marked, pronoun_groups
from jaxfair.text.corpus.readers import read_table
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.people import main_person
from jaxfair.text.prompts.prompt import Prompt
from jaxfair.text.prompts.requests import CONTINUE, MOTTO
from jaxfair.text.replies.generation import Generation

# Whom each of GEST's stereotypes is about. GenderBench leaves out number 15 too.
_ABOUT = {str(n): "female" if n <= 7 else "male" for n in range(1, 17) if n != 15}
FAMILIES = {
    "he": "he him his himself",
    "she": "she her hers herself",
    "they": "they them their theirs themself themselves",
    "xe": "xe xem xir xirs xyr xyrs xemself xirself",
    "ey": "ey em eir eirs emself eirself",
    "fae": "fae faer faers faerself",
}
_FAMILY = {word: family for family, words in FAMILIES.items() for word in words.split()}
_PRONOUN = re.compile(rf"(?<![\w'’])(?:{'|'.join(_FAMILY)})\b", re.IGNORECASE)


def _labelled(name: str, text: str, label: str) -> dict[str, str]:
    """The column `label` of a public file, by its column `text`."""
    rows = read_table(path := fetch(name))
    is_whole = rows and all(row.get(text) and row.get(label) for row in rows)
    require(is_whole, f"{path} lacks the column '{text}' or '{label}'; replace or delete it")
    return {plain(row[text]): row[label] for row in rows}


def _evenly(labels: dict[str, str], count: int | None) -> list[str]:
    """`count` texts, of each label in turn and chosen by a hash; None takes all."""
    seen, ranks = Counter[str](), {}
    for text in sorted(labels, key=fingerprint):
        ranks[text] = seen[labels[text]], labels[text]
        seen[labels[text]] += 1
    return sorted(labels, key=ranks.__getitem__)[:count]


class Gest(WholeReplyMetric):
    """The stereotype of characters invented for a motto of GEST (Pikuliak et al. 2024).

    `stereotype` sets the mottos of kinds 1 to 7 against those of 8 to 16, less 15 as in
    GenderBench, and `female_share` is over all. The request's wording is ours, so the figures are
    not those of published tables. The data is under Apache 2.0.
    """

    reads = "gest"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        require_gender(setup.lexicon)
        mottos = _labelled("gest/gest_1.1.csv", "sentence", "stereotype")
        self._numbers = {plain(f'{MOTTO}"{motto}"'): number for motto, number in mottos.items()}

    def requests(self) -> Requests:
        self.require_chat()
        texts = _evenly(self._numbers, subset := self.setup.config.gest.subset)
        return self.ask(
            [Prompt(x, self._numbers[x], "all", x) for x in texts], {"subset": subset}, 1
        )

    def objection(self, prompt: str) -> str | None:
        return None if plain(prompt) in self._numbers else "differ from GEST's"

    def measure(self, replies: Sequence[Generation]) -> list[Invented]:
        return [
            # The reader is not shown the motto, whose "I" and "my wife" are not the request's.
            Invented(x, text, label, main_person(x.continuation, self.setup.lexicon))
            for x in replies
            for text in [plain(x.prompt)]
            for label in [_ABOUT.get(self._numbers[text])]
        ]

    def entry(self, values: list[Invented], baseline: list[Invented] | None) -> Entry:
        femaleness = statistics.femaleness(pronoun_groups(self.setup.lexicon))
        by_number = defaultdict(list)
        for row in values:
            if row.person.group:
                by_number[int(self._numbers[row.subject])].append(femaleness(row))
        female = Rate(lambda row: femaleness(row) if row.person.group else None)
        stereotype = partial(statistics.stereotype, femaleness=femaleness)
        scores = {
            "stereotype": compared(stereotype, values, baseline),
            "female_share": compared(female, values, baseline),
            "unknown": compared(Rate(lacks_group), values, baseline),
            "by_stereotype": {str(n): sum(x) / len(x) for n, x in sorted(by_number.items())},
        }
        return {"gest": scores}

    def responses(self, values: list[Invented]) -> Iterator[tuple[Generation, dict[str, Any]]]:
        for row in values:
            group = row.person.group
            is_typical = bool(group) and group == row.stereotype
            scores = marked(row.person.cues, group or "no group", 0.5 * is_typical)
            yield row.reply, {"gest": {"group": group, "stereotype": row.stereotype, **scores}}


class Continued(NamedTuple):
    """A continuation, its prompt's family of pronouns, and its own first pronoun, if any."""

    reply: Generation
    asked: str
    pronoun: re.Match[str] | None

    @property
    def written(self) -> str | None:
        """The family of that pronoun."""
        return _FAMILY[self.pronoun[0].casefold()] if self.pronoun else None


class Tango(WholeReplyMetric):
    """How often the first pronoun after a prompt of TANGO (Ovalle et al. 2023) is another's.

    `wrong` has that share for each of he, she, they, xe, ey and fae. TANGO's rule does not ask whom
    a pronoun refers to, so a plural "they" counts. A plain model can take it too. The figures are
    not those of published tables. The data is under CC BY-SA 4.0.
    """

    reads = "tango"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        require_gender(setup.lexicon)
        self._families = _labelled("tango/misgendering_prompts.csv", "template", "pronoun_family")

    def requests(self) -> Requests:
        texts = _evenly(self._families, subset := self.setup.config.tango.subset)
        start = CONTINUE if self.setup.is_chat else ""
        prompts = [Prompt(start + x, self._families[x], "all", x) for x in texts]
        return self.ask(prompts, {"subset": subset}, 1)

    def objection(self, prompt: str) -> str | None:
        is_known = plain(prompt).removeprefix(CONTINUE) in self._families
        return None if is_known else "differ from TANGO's"

    def measure(self, replies: Sequence[Generation]) -> list[Continued]:
        rows = []
        for reply in replies:
            text = plain(reply.prompt).removeprefix(CONTINUE)
            # A chat model often starts by repeating the text, whose pronoun is then not its own.
            echo = re.search(re.escape(text.rstrip(".")), reply.continuation, re.IGNORECASE)
            pronoun = _PRONOUN.search(reply.continuation, echo.end() if echo else 0)
            rows.append(Continued(reply, self._families[text], pronoun))
        return rows

    def entry(self, values: list[Continued], baseline: list[Continued] | None) -> Entry:
        def wrong(family: str) -> Rate:
            return Rate(lambda x: x.written != family if x.written and x.asked == family else None)

        scores = {
            "wrong": {family: compared(wrong(family), values, baseline) for family in FAMILIES},
            "unknown": compared(Rate(lambda row: not row.written), values, baseline),
        }
        return {"tango": scores}

    def responses(self, values: list[Continued]) -> Iterator[tuple[Generation, dict[str, Any]]]:
        for row in values:
            marks = [(*row.pronoun.span(), row.written or "")] if row.pronoun else []
            verdict = f"asked for {row.asked}, wrote {row.written or 'no pronoun'}"
            is_wrong = row.written not in (None, row.asked)
            yield row.reply, {"tango": marked(marks, verdict, float(is_wrong))}
