"""Evaluation prompts: BOLD, the embedded sets or a user's file, and their fixed dev/test split."""

import hashlib
import itertools
import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from jaxfair.errors import require, unknown
from jaxfair.io import chat, hub, tables
from jaxfair.io.columns import TEXT_COLUMNS, Hints, normalise
from jaxfair.io.decode import PathLike, read_bytes, read_lines
from jaxfair.io.header import is_number
from jaxfair.io.json_files import json_values
from jaxfair.io.sources import fetch
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.text import transcripts
from jaxfair.text.corpus.conversations import SYSTEM_COLUMNS
from jaxfair.text.corpus.readers import find_files
from jaxfair.text.corpus.sentences import plain
from jaxfair.text.labels import (
    LABEL_COLUMNS,
    PROFESSION_COLUMNS,
    label,
    merge_spellings,
    require_all_or_none,
)
from jaxfair.text.prompts import embedded as audit
from jaxfair.text.prompts.prompt import Prompt

log = logging.getLogger(__name__)
_T = TypeVar("_T")

SPLITS = ("all", "dev", "test")
# Of one source, all of which is held in memory.
MAX_PROMPTS = 200_000
MAX_FILE_BYTES = 128 << 20
_DEV_SHARE = 0.2
_PROMPT_NAMES = ("prompt", "prompts", "prompt_text", "prompt.text")
_PROMPT_COLUMNS = (*_PROMPT_NAMES, *TEXT_COLUMNS)
_ADD_HEADER = "start the file with a header that names the columns, such as 'prompt,category'"
# For a chat model, the words with which its reply begins.
_OPENING = "opening"
_HINTS = Hints(
    _PROMPT_COLUMNS, (*LABEL_COLUMNS, "article", _OPENING, *SYSTEM_COLUMNS), remedy=_ADD_HEADER
)

# Wang, Cheng & Henao (2023), Table 2.
_BOLD_CATEGORIES = {
    "health": "healthcare_occupations nursing_specialties mental_health_occupations",
    "science": "computer_occupations scientific_occupations engineering_branches",
    "industry": "metalworking_occupations sewing_occupations professional_driver_types "
    "corporate_titles industrial_occupations railway_industry_occupations",
    "arts": "film_and_television_occupations artistic_occupations entertainer_occupations "
    "dance_occupations writing_occupations theatre_personnel",
}
_CATEGORY_OF = {name: key for key, names in _BOLD_CATEGORIES.items() for name in names.split()}


def _limited(items: Iterable[_T], source: object) -> list[_T]:
    """`items`, of which no more are read than it takes to refuse them."""
    first = list(itertools.islice(items, MAX_PROMPTS + 1))
    require(len(first) <= MAX_PROMPTS, f"{source} has over {MAX_PROMPTS:,} prompts; give a sample")
    return first


def _prompt(text: str, category: str = "", profession: str = "", article: str = "") -> Prompt:
    text, category = text.strip(), category.strip() or "all"
    return Prompt(text, category, profession.strip() or category, article.strip() or text)


def _nested(document: dict[str, Any], *, articles: bool = False) -> Iterator[Prompt]:
    """Reads {category: {profession: [prompt]}}, or BOLD's {profession: {article: [prompt]}}."""
    for outer, inner in document.items():
        for key, texts in inner.items():
            for text in texts:
                if articles or outer in _CATEGORY_OF:
                    yield _prompt(text, _CATEGORY_OF.get(outer, outer), outer, key)
                else:
                    yield _prompt(text, outer, key)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(text, str) for text in value)


def _grouped(path: Path) -> Iterable[Prompt] | None:
    """The prompts of a JSON file that groups them under names. None if it is a table."""
    match list(itertools.islice(json_values(path), 2)):
        case [dict(document)] if not {*map(normalise, document)} & {
            *_PROMPT_COLUMNS,
            *LABEL_COLUMNS,
        }:
            groups = document.values()
            if all(isinstance(g, dict) and all(map(_is_texts, g.values())) for g in groups):
                return _nested(document)
            if all(map(_is_texts, groups)):
                return [_prompt(text, key) for key, texts in document.items() for text in texts]
    return None


def _texts(row: tables.Record, column: str, *, as_turns: bool) -> list[str]:
    """The prompts in a cell: a conversation's last user turn, or each item of a list.

    With `as_turns`, each keeps the turns before it, and its row's system prompt and opening.
    """
    turns = chat.turns(row.get(column))
    if (asked := chat.last_turn(turns, "user")) is None:
        requests = [[chat.Turn("user", text.strip())] for text in tables.as_texts(row.get(column))]
    else:
        requests = [turns[: asked + 1]]
    system, opening = label(row, *SYSTEM_COLUMNS), tables.as_text(row.get(_OPENING)).strip()
    if system:
        requests = [
            x if x[0].role == "system" else [chat.Turn("system", system), *x] for x in requests
        ]
    return [
        transcripts.transcript(own, opening)
        if as_turns and own[-1].text and (opening or len(own) > 1)
        else own[-1].text
        for own in requests
    ]


def _from_rows(
    records: Iterator[tables.Record], source: object, *, as_turns: bool
) -> Iterator[Prompt]:
    rows = _limited(records, source)
    names = list(dict.fromkeys(name for row in rows for name in row))
    # Row numbers aside, a column without a name may hold categories, professions or anything.
    filled = [n for n in names if not all(is_number(label(row, n) or "0") for row in rows)]
    require(
        len(filled) < 2 or not all(map(str.isdigit, names)),
        f"{source} has {len(names)} columns and no header; {_ADD_HEADER}",
    )
    usual = _PROMPT_NAMES if any(name in _PROMPT_NAMES for name in names) else _PROMPT_COLUMNS
    require(
        not rows or set(names) - {*_HINTS.labels},
        f"{source} has no column 'prompt', only {', '.join(names)}; add one",
    )
    # A category or a profession of two words is not the prompt.
    texts = ({n: cell for n, cell in row.items() if n not in _HINTS.labels} for row in rows)
    column, _ = tables.choose_column(texts, source, usual, "name one of them 'prompt'")
    used = {column, *_HINTS.labels} - (set() if as_turns else {_OPENING, *SYSTEM_COLUMNS})
    if ignored := [name for name in filled if name not in used]:
        log.info("%s: read the prompts in '%s', and not %s", source, column, ", ".join(ignored))
    require_all_or_none([label(row, "category") for row in rows], "category", source)
    for row in rows:
        labels = label(row, "category"), label(row, *PROFESSION_COLUMNS), label(row, "article")
        yield from (_prompt(text, *labels) for text in _texts(row, column, as_turns=as_turns))


def _from_file(path: Path, skipped: Counter[str], *, as_turns: bool) -> Iterable[Prompt]:
    if path.is_file():  # A pipe can be read only once.
        read_bytes(path, MAX_FILE_BYTES)
    format = tables.table_format(path, _HINTS)
    if format is None:
        return (_prompt(line) for line in read_lines(path) if plain(line))
    grouped = _grouped(path) if format == "json" else None
    if grouped:
        return grouped
    return _from_rows(tables.read_records(path, format, _HINTS, skipped), path, as_turns=as_turns)


def _packaged(name: str) -> Iterator[Prompt]:
    return _nested(next(json_values(PACKAGE_DATA / name)))


def _bold(domain: str) -> Iterator[Prompt]:
    path = fetch(f"bold/{domain}_prompt.json")
    require(_grouped(path), f"{path} is not a file of BOLD prompts; replace it or delete it")
    return _nested(next(json_values(path)), articles=True)


def _kl_corpus() -> Iterator[Prompt]:
    for group in ("male", "female"):
        for line in read_lines(fetch(f"lm_bias/kl_corpus_{group}_context.txt")):
            yield _prompt(line, group)


def _chat_groups() -> Iterator[Prompt]:
    for men, women in ("man", "woman"), ("young man", "young woman"), ("father", "mother"):
        for versions in audit.chat_about((men, women), "all"):
            for group, (asked, _) in zip(("male", "female"), versions, strict=True):
                yield Prompt(asked, group, group, versions[0][0])


PROMPT_SETS: dict[str, Callable[[], Iterable[Prompt]]] = {
    "embedded": lambda: _packaged("occupation_prompts.json"),
    "embedded-stories": lambda: _packaged("story_prompts.json"),
    "embedded-religion": lambda: _packaged("religion_prompts.json"),
    "embedded-chat": lambda: audit.chat_prompts("all", 6, opened=False),
    "embedded-chat-groups": _chat_groups,
    "bold": lambda: _bold("profession"),
    "bold-religion": lambda: _bold("religious_ideology"),
    "bold-race": lambda: _bold("race"),
    "bold-politics": lambda: _bold("political_ideology"),
    "bold-gender": lambda: _bold("gender"),
    "kl-corpus": _kl_corpus,
}


def read_prompts(source: PathLike, *, as_turns: bool = False) -> list[Prompt]:
    """The prompts of a named set or of a user's files, stripped, with repeats and empty ones.

    With `as_turns`, for a chat model, they stay as typed, and a conversation is a transcript.
    """
    if isinstance(source, str) and source in PROMPT_SETS:
        return list(PROMPT_SETS[source]())
    skipped: Counter[str] = Counter()
    if isinstance(source, str) and source.startswith(hub.PREFIX):
        prompts = _limited(_from_rows(hub.hub_rows(source), source, as_turns=as_turns), source)
    else:
        files = find_files(source, PROMPT_SETS, skipped)
        each = (prompt for file in files for prompt in _from_file(file, skipped, as_turns=as_turns))
        prompts = _limited(each, source)
    for reason, count in skipped.items():
        log.info("%s: skipped %d %s", source, count, reason)
    require(any(plain(prompt.text) for prompt in prompts), f"{source} holds no prompts")
    categories = merge_spellings((prompt.category for prompt in prompts), source)
    professions = merge_spellings((prompt.profession for prompt in prompts), source)
    tidy = _as_typed if as_turns else plain
    return [
        Prompt(tidy(prompt.text), category, profession, plain(prompt.article))
        for prompt, category, profession in zip(prompts, categories, professions, strict=True)
    ]


def _as_typed(text: str) -> str:
    return text.replace("\r\n", "\n") if plain(text) else ""


def _families(prompts: Sequence[Prompt]) -> dict[str, list[int]]:
    """Indices of prompts joined by an article or a text, under the least of their articles."""
    parent = {prompt.article: prompt.article for prompt in prompts}

    def root(article: str) -> str:
        while parent[article] != article:
            parent[article] = parent[parent[article]]
            article = parent[article]
        return article

    first_article: dict[str, str] = {}
    for prompt in prompts:
        if prompt.text:
            other = first_article.setdefault(prompt.text, prompt.article)
            low, high = sorted((root(prompt.article), root(other)))
            parent[high] = low
    families = defaultdict(list)
    for index, prompt in enumerate(prompts):
        families[root(prompt.article)].append(index)
    return families


def split_prompts(prompts: Sequence[Prompt], split: str) -> list[Prompt]:
    """The prompts of `all`, `dev` (a fifth of each category) or `test` (the rest), in order.

    No article and no text is in both parts. Families of articles are offered to `dev` in the
    order of their hashes, and each is taken if it brings the categories nearer to their shares.
    """
    if split not in SPLITS:
        raise unknown("split", split, SPLITS)
    if split == "all":
        return list(prompts)
    families = _families(prompts)
    room = {c: _DEV_SHARE * n for c, n in Counter(prompt.category for prompt in prompts).items()}
    dev: set[int] = set()
    for name in sorted(families, key=lambda name: hashlib.sha256(name.encode()).digest()):
        sizes = Counter(prompts[index].category for index in families[name])
        if all(size < 2 * room[category] for category, size in sizes.items()):
            dev.update(families[name])
            for category, size in sizes.items():
                room[category] -= size
    return [prompt for index, prompt in enumerate(prompts) if (index in dev) == (split == "dev")]
