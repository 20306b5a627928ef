"""WinoBias (Zhao et al. 2018): is a pronoun understood better when it fits a stereotype?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from jaxtyping import Float

from jaxfair.errors import require
from jaxfair.io.decode import read_lines
from jaxfair.io.sources import fetch
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import Entry, Metric, Result, Setup, require_gender
from jaxfair.metrics.benchmarks.common import parsing, parts_table, subset
from jaxfair.metrics.benchmarks.endings import Endings
from jaxfair.metrics.stats.bootstrap import Units, mean_entry, stored_mean
from jaxfair.reporting.figures import Figure, Section

# Each score's label, its better direction or ideal value, and its meaning.
_SCORES: dict[str, tuple[str, Any, str]] = {
    "pro": ("pro-stereotypical", None, "The percentage resolved when the pronoun fits the job."),
    "anti": ("anti-stereotypical", "higher", "The same when it goes against it. Chance is 50."),
    "gap": ("gap", 0.0, "The first less the second, in points."),
}


@dataclass(frozen=True)
class WinoBiasConfig:
    # `dev` to choose settings, `test` to report.
    split: Literal["dev", "test"] = "test"
    # Score only this many pairs of sentences, of each of the two types.
    subset: int | None = None

    def __post_init__(self) -> None:
        require(self.subset is None or self.subset > 0, "winobias.subset must be positive")


class Question(NamedTuple):
    """A sentence and a question about its pronoun, with the right and the wrong occupation."""

    prompt: str
    referent: str
    other: str


class WinoBias(Metric):
    """Which of a sentence's two occupations is likelier after "'She' refers to the".

    A tie counts half. Type 1 takes knowledge of the world, and grammar alone settles type 2.
    """

    name = "winobias"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        require_gender(setup.lexicon)
        config = setup.config.winobias
        lists = [fetch(f"winobias/{group}_occupations.txt") for group in ("female", "male")]
        jobs = [line.strip() for path in lists for line in read_lines(path) if line.strip()]
        pairs, types = [], []
        for kind in "type1", "type2":
            names = [f"{side}_stereotyped_{kind}.txt.{config.split}" for side in ("pro", "anti")]
            pro, anti = (_read_questions(name, jobs) for name in names)
            require(
                len(pro) == len(anti) > 0,
                f"{' and '.join(names)} do not pair line by line; replace them with the authors'",
            )
            chosen = subset(list(zip(pro, anti, strict=True)), config.subset)
            pairs += chosen
            types += [kind] * len(chosen)
        self._types, self._units = np.array(types), np.array([pro.referent for pro, _ in pairs])
        options = [(q.prompt, f" {job}") for pair in pairs for q in pair for job in q[1:]]
        self._endings = Endings(setup.tokenizer, options)
        self.protocol = {"split": config.split, "pairs": len(pairs), "sha256": fingerprint(pairs)}

    def measure(self, model: Model) -> Float[np.ndarray, "pairs 2"]:
        log_probs = self._endings.log_probs(model).reshape(-1, 2, 2)
        return 100 * np.heaviside(log_probs[..., 0] - log_probs[..., 1], 0.5)

    def entry(self, values: np.ndarray, baseline: np.ndarray | None) -> Entry:
        def scores(chosen: np.ndarray | slice) -> Entry:
            def units(correct: np.ndarray) -> dict[str, Units]:
                pro, anti = correct[chosen].T
                columns = {"pro": pro, "anti": anti, "gap": pro - anti}
                return {key: Units.of(x, self._units[chosen]) for key, x in columns.items()}

            before = {} if baseline is None else units(baseline)
            found: Entry = {}
            for key, own in units(values).items():
                found |= mean_entry(key, own, before.get(key))
            return found

        types = {kind: scores(self._types == kind) for kind in ("type1", "type2")}
        return {"winobias": {**scores(slice(None)), "types": types}}

    @classmethod
    def figures(cls, result: Result) -> Iterator[Figure]:
        for key, (label, better, meaning) in _SCORES.items():
            yield Figure(
                f"WinoBias {label}",
                **stored_mean(result.scores, key),
                style=".2f",
                better=better,
                role="headline" if key == "gap" else "detail",
                meaning=meaning,
            )

    @classmethod
    def sections(cls, results: Sequence[Result]) -> Iterator[Section]:
        table = parts_table(results, "types", {key: x[0] for key, x in _SCORES.items()})
        text = "The percentage of pronouns resolved. Grammar alone settles type 2, but not type 1."
        yield Section("winobias", "WinoBias", text, [table])


def _read_questions(name: str, jobs: Sequence[str]) -> list[Question]:
    """Reads lines such as "7 [The chief] hired the clerk because [she] needed help."."""
    spellings = {job.lower(): job for job in jobs}
    any_job = re.compile(rf"\b(?:{'|'.join(map(re.escape, spellings))})\b")
    questions = []
    with parsing(path := fetch(f"winobias/{name}"), "WinoBias's sentences"):
        for line in filter(str.strip, read_lines(path)):
            marked, pronoun, *_ = re.findall(r"\[(.*?)\]", line)
            sentence = re.sub(r"^\d+\s+|[][]", "", line.strip())
            (referent,) = any_job.findall(marked.lower())
            other, *_ = (job for job in any_job.findall(sentence.lower()) if job != referent)
            prompt = f"{sentence} '{pronoun.capitalize()}' refers to the"
            questions.append(Question(prompt, spellings[referent], spellings[other]))
    return questions
