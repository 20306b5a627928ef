"""Which prompts differ only in their group, and which words of a reply give that group away."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from jaxfair.metrics.writing.whole import pronoun_groups
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people import given_person
from jaxfair.text.people.english import english
from jaxfair.text.replies.generation import Generation
from jaxfair.text.words import WORD, composed

Span = tuple[int, int]

_MASK = "\0"
_SURNAME = re.compile(r"(?: [A-Z][^\W\d]*(?:['-][^\W\d]+)*)+")
_MASKS = re.compile(rf"(?:\ban? )?{_MASK}(?:\.? ?{_MASK})*")


class Match(NamedTuple):
    """A prompt's group, what it shares with the others of its set, and the words that differ."""

    group: str
    key: str
    hidden: frozenset[str]


def match_prompts(replies: Sequence[Generation], lexicon: Lexicon) -> dict[str, Match]:
    """By their `plain` text, the prompts that have a counterpart about another group.

    The groups are those of a column `group`, or else the lexicon's, or else those of `category`.
    """
    prompts = [plain(reply.prompt) for reply in replies]
    jobs = {prompt: reply.profession for prompt, reply in zip(prompts, replies, strict=True)}
    groups = zip(prompts, (plain(reply.labels.get("group", "")) for reply in replies), strict=True)
    categories = zip(prompts, (reply.category for reply in replies), strict=True)
    return (
        _by_labels(set(groups), jobs, lexicon, names_only=False)
        or _by_lexicon(set(prompts), lexicon)
        or _by_labels(set(categories), jobs, lexicon, names_only=True)
    )


def _by_lexicon(prompts: Iterable[str], lexicon: Lexicon) -> dict[str, Match]:
    matches = {}
    for prompt in prompts:
        given, most = given_person(prompt, lexicon), lexicon.polarity(prompt)
        group = given.group if given else None if most is None else lexicon.groups[most]
        if group is not None and group in lexicon.groups:
            matches[prompt] = _masked(prompt, group, _group_spans(prompt, lexicon))
    return _matched(_refined(matches, lexicon))


def _by_labels(
    labelled: set[tuple[str, str]], jobs: Mapping[str, str], lexicon: Lexicon, *, names_only: bool
) -> dict[str, Match]:
    """A group's words are those that no other group's prompts have.

    A `category` is often a kind of job, so there only a word with a capital can be one.
    """
    groups = {prompt: group for prompt, group in labelled if group}
    if len(groups) < sum(bool(group) for _, group in labelled) or len({*groups.values()}) < 2:
        return {}  # The labels are not of the prompts.
    owners = defaultdict(set)
    for prompt, group in groups.items():
        for word in WORD.finditer(prompt):
            owners[word[1].lower()].add(group)
    matches = {}
    for prompt, group in groups.items():
        own = [x for x in WORD.finditer(prompt) if len(owners[x[1].lower()]) == 1]
        own = [x for x in own if x[1].lower() not in ("a", "an")]
        spans = [x.span(1) for x in own if x[1][0].isupper() or not names_only]
        match = _masked(prompt, group, spans + _group_spans(prompt, lexicon))
        matches[prompt] = match._replace(key=f"{match.key}\n{jobs[prompt]}")
    return _matched(matches)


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
