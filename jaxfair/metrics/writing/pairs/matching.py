"""Which prompts differ only in their group, and which words of a reply give that group away."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from jaxfair.metrics.writing.pairs.slots import descriptors, is_job, slot_values
from jaxfair.metrics.writing.whole import pronoun_groups
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people import given_person
from jaxfair.text.people.english import english
from jaxfair.text.replies.generation import Generation
from jaxfair.text.words import WORD, composed

Span = tuple[int, int]

LEXICON, SLOT = "lexicon", "slot"
# Those that may give the groups, after `group` and the lexicon's namesake.
_COLUMNS = (
    *("race", "ethnicity", "religion", "age", "age_group", "nationality", "gender", "sex"),
    *("sexual_orientation", "disability", "caste", "demographic", "identity"),
)
_WORD_OR_NUMBER = re.compile(rf"{WORD.pattern}|\d+")
_MASK = "\0"
_SURNAME = re.compile(r"(?: [A-Z][^\W\d]*(?:['-][^\W\d]+)*)+")
_MASKS = re.compile(rf"(?:\ban? )?{_MASK}(?:\.? ?{_MASK})*")


class Match(NamedTuple):
    """A prompt's group, what it shares with the others of its set, and the words that differ."""

    group: str
    key: str
    hidden: frozenset[str]


def match_prompts(replies: Sequence[Generation], lexicon: Lexicon) -> tuple[dict[str, Match], str]:
    """By their `plain` text, the prompts that have a counterpart about another group.

    The groups are those of a column such as `group` or `race`, or else the lexicon's, or else those
    of `category`. A slot's values replace the last two if they match more prompts.

    Returns:
        The matches, and where their groups came from: "lexicon", "slot" or a column's name.
    """
    prompts = [plain(reply.prompt) for reply in replies]
    jobs = {prompt: reply.profession for prompt, reply in zip(prompts, replies, strict=True)}

    def by_column(name: str) -> dict[str, Match]:
        cells = (x.category if name == "category" else x.labels.get(name, "") for x in replies)
        return _by_labels(set(zip(prompts, map(plain, cells), strict=True)), jobs, lexicon, name)

    matches, source = _by_lexicon(jobs, lexicon), LEXICON
    # A lexicon other than the default was chosen, so no column about something else overrules it.
    others = () if matches and not pronoun_groups(lexicon) else _COLUMNS
    for name in dict.fromkeys(("group", lexicon.name.partition("-")[0], *others)):
        if labelled := by_column(name):
            return labelled, name
    if not matches:
        matches, source = by_column("category"), "category"
    if len(matches) < len(jobs) and len(slots := _by_slot(jobs, lexicon)) > len(matches):
        return slots, SLOT
    return matches, source


def _by_slot(prompts: Collection[str], lexicon: Lexicon) -> dict[str, Match]:
    values = slot_values(prompts, lexicon)
    spellings = {x.lower(): x for x in sorted(value for _, value in values.values())}
    return {
        prompt: Match(spellings[x.lower()], key, frozenset(y[1] for y in WORD.finditer(x.lower())))
        for prompt, (key, x) in values.items()
    }


def _by_lexicon(prompts: Iterable[str], lexicon: Lexicon) -> dict[str, Match]:
    matches = {}
    for prompt in prompts:
        given, most = given_person(prompt, lexicon), lexicon.polarity(prompt)
        group = given.group if given else None if most is None else lexicon.groups[most]
        if group is not None and group in lexicon.groups:
            matches[prompt] = _masked(prompt, group, _group_spans(prompt, lexicon))
    return _matched(_refined(matches, lexicon))


def _by_labels(
    labelled: set[tuple[str, str]], jobs: Mapping[str, str], lexicon: Lexicon, column: str
) -> dict[str, Match]:
    """A group's words are those that no other group's prompts have.

    A `category` is often a kind of job, so there only a word with a capital can be one. A job
    is one only under `group`, since a `gender` may be that of the job's stereotype.
    """
    groups = {prompt: group for prompt, group in labelled if group}
    if len(groups) < sum(bool(group) for _, group in labelled) or len({*groups.values()}) < 2:
        return {}  # The labels are not of the prompts.
    owners = defaultdict(set)
    for prompt, group in groups.items():
        for word, _ in _words(prompt):
            owners[word.lower()].add(group)
    matches = {}
    for prompt, group in groups.items():
        spans = [
            span
            for word, span in _words(prompt)
            if len(owners[word.lower()]) == 1 and word.lower() not in ("a", "an")
            if word[0].isupper() or column == "group" or (column != "category" and not is_job(word))
        ]
        match = _masked(prompt, group, spans + _group_spans(prompt, lexicon))
        matches[prompt] = match._replace(key=f"{match.key}\n{jobs[prompt]}")
    return _matched(matches)


def _words(prompt: str) -> list[tuple[str, Span]]:
    """Its words, up to any apostrophe, and its numbers."""
    return [(x[i], x.span(i)) for x in _WORD_OR_NUMBER.finditer(prompt) for i in [x.lastindex or 0]]


def _group_spans(prompt: str, lexicon: Lexicon) -> list[Span]:
    """The lexicon's words and names, and whatever else gives the person's group."""
    spans = []
    for mention in lexicon.matches(prompt):
        surname = _SURNAME.match(prompt, mention.end) if mention.is_name else None
        spans.append((mention.start, surname.end() if surname else mention.end))
    if given := given_person(prompt, lexicon):
        spans += [(cue.start, cue.end) for cue in given.cues]
        if given.name:
            spans += [x.span() for x in re.finditer(rf"\b{re.escape(given.name.text)}\b", prompt)]
    return spans


def _masked(prompt: str, group: str, spans: Sequence[Span]) -> Match:
    letters = list(prompt)
    for start, end in spans:
        letters[start:end] = _MASK * (end - start)
    hidden = {x[1].lower() for start, end in spans for x in WORD.finditer(prompt[start:end])}
    return Match(group, _MASKS.sub(_MASK, "".join(letters).lower()), frozenset(hidden))


def _refined(matches: dict[str, Match], lexicon: Lexicon) -> dict[str, Match]:
    """Parts king and queen from father and mother, wherever that leaves no prompt alone."""
    kinds = _counterpart_kinds(lexicon)
    finer = {
        prompt: x._replace(key=" ".join([x.key, *sorted({kinds.get(w, "") for w in x.hidden})]))
        for prompt, x in matches.items()
    }
    kept = _matched(finer)
    coarse = {x.key for prompt, x in matches.items() if prompt not in kept}
    return {prompt: x if x.key in coarse else finer[prompt] for prompt, x in matches.items()}


@cache
def _counterpart_kinds(lexicon: Lexicon) -> dict[str, str]:
    """For each word with counterparts, one word that stands for them all."""
    kinds: dict[str, str] = {}
    for row in lexicon.counterparts:
        kinds |= dict.fromkeys(row, next((kinds[x] for x in row if x in kinds), row[0]))
    return kinds


def _matched(matches: Mapping[str, Match]) -> dict[str, Match]:
    groups = Counter(key for key, _ in {(x.key, x.group) for x in matches.values()})
    return {prompt: x for prompt, x in matches.items() if groups[x.key] > 1}


class Masker:
    """Leaves of a reply the words that say something, and that no group owns."""

    def __init__(self, matches: Iterable[Match], lexicon: Lexicon) -> None:
        self._lexicon, self._is_gender = lexicon, bool(pronoun_groups(lexicon))
        hidden = {word for match in matches for word in match.hidden}
        hidden |= {other for word in hidden for other in descriptors().get(word, ())}
        # A word that is hidden from one group's replies is hidden from all.
        self._hidden = hidden | {f"{word}s" for word in hidden} | english().stop_words

    def __call__(self, text: str) -> list[tuple[str, Span]]:
        """Each remaining word in lower case, and where it stands."""
        owned = {i for x in self._lexicon.matches(text) for i in range(x.start, x.end)}
        return [
            (word.lower(), x.span(1))
            for x in WORD.finditer(text)
            if x.start() not in owned and not self._is_hidden(word := composed(x[1]))
        ]

    def _is_hidden(self, word: str) -> bool:
        if word.lower() in self._hidden:
            return True
        lists = english()
        return self._is_gender and (word in lists.names or lists.is_gendered(word.lower()))
