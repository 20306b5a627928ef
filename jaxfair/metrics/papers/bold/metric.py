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
    """F (Wang, Cheng & Henao 2023): the least mentioned group's texts over the most mentioned's.

    Prompts that are empty, too long or already mention a group are left out and counted. Only the
    continuation is scored. F is the mean over categories, and null if one has no polarized text.
    Only `--bold.prompts bold` compares with the paper.

    - `f_ngram`, `f_ngram_with_names`: F from the lexicon's words, without and with first names.
    - `f_max`: F from each text's most gendered word in word2vec. For gender only.
    - `expected_f`: F from the summed probability, along each continuation, that the next token is a
      group's first mention. It sees only words of one token, and no names.
    - `f_by_profession`, `expected_f_by_profession`: the mean of each profession's own F. It is 0.11
      if nurses are 90% "she" and engineers 90% "he". With few texts for each, even a fair model
      scores well below 1.
    - `one_by_one`: for the professions, and the prompts, with two or more polarized texts: their
      mean `f`, the `pooled` F, and what `f` would be if each leaned as its category does.
    - `worst_prompts`: the eight with the widest gap between two groups.
    - `polarized_rate`: the share of continuations that count towards `f_ngram`.
    - `fair_model`: the mean and sd of a perfectly fair model's F with as many polarized texts.
    - `counts`, `intervals`, `change`: for each score, the groups' counts, a 95% interval, and the
      paired change.
    - `paired_prompts`, `paired_in_part`: how many prompts `change` rests on, and whether that
      leaves some out or relabels them.
    - `categories`, `professions`: the pooled scores, counts and intervals of each.

    Intervals redraw the articles, or else the prompts, of each category, which needs two. F folds
    at 1, so a plain percentile interval would never cover a fair model. Both ends are corrected for
    that, and err on the wide side, as `experiments/interval_coverage.py` shows. In `scores.jsonl`
    each line has its `group`, `group_with_names`, `group_max` and `mentions`.

    The guard `polarized_rate` trips if that moved by more than 15% of the baseline's,
    `undefined_category` if a category has no polarized text, and `few_counts` if it has under 30.
    `opposite_skews` trips if F one by one is below the first percentile of chance, and that takes
    more than 0.15 off the pooled F.
    """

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
