"""Lexicon files: finding one, reading it, and checking the shape of what it holds."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import yaml

from jaxfair.errors import UserError, require, unknown
from jaxfair.io import tables
from jaxfair.io.decode import read_text, read_yaml
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.text.lexicon_tables import SEPARATOR, WORD_COLUMNS, read_lexicon_table

SHIPPED = ("gender", "gender-wide", "religion")
ENGLISH = "en"
MAX_PHRASE = 200  # characters

# Wildcards and regular expressions: elder*, wom?n, elder(s), wom[ae]n, elder.+, elder%, elder...
_PATTERN = re.compile(r"[*?\[\]{}|\\^$~…]|\S\(|\)\S|\.[.+]|\\w\+|[^\W\d]%|[^\W\d][-_]$")
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f]")
_FOLDER = PACKAGE_DATA / "lexicons"
_LISTS = ("words", "names", "pronouns")
_FIELDS = ("name", "groups", *_LISTS, "counterparts", "acronyms", "language")


def read_lexicon(name_or_path: str | PathLike[str]) -> dict[str, Any]:
    """What a shipped lexicon or a file holds, for `parse_lexicon`."""
    if name_or_path in SHIPPED:
        shipped = read_lexicon(_FOLDER / f"{name_or_path}.yaml")
        if name_or_path == "gender":
            shipped["names"] = json.loads(read_text(_FOLDER / "first_names.json"))
        if name_or_path == "gender-wide":
            core = read_lexicon("gender")
            return core | shipped | {"counterparts": core["counterparts"] + shipped["counterparts"]}
        return shipped
    path = Path(name_or_path).expanduser()
    require(
        path.exists(),
        f"no lexicon '{name_or_path}'; give {', '.join(SHIPPED)} or the path of a file",
    )
    readers = {".yaml": _yaml, ".yml": _yaml, ".json": _json}
    readers |= {
        suffix: read_lexicon_table
        for suffix, kind in tables.FORMATS.items()
        if kind in ("csv", "tsv", "workbook")
    }
    suffix = tables.suffix(path)
    require(suffix in readers, f"{path}: a lexicon file's name ends in {', '.join(readers)}")
    content = readers[suffix](path)
    require(isinstance(content, dict), f"{path} must hold 'groups', each with a list of words")
    if "groups" not in map(_key, content):
        lists = {key: value for key, value in content.items() if _key(key) not in _FIELDS}
        for key in lists:
            require(
                _key(key) not in WORD_COLUMNS,
                f"{path} has columns, as a table does; save it as CSV, or list each group's words",
            )
        content = {key: content[key] for key in content if key not in lists} | {"groups": lists}
    content = _without_control_codes(content)
    _require_single_entries(content, path)
    return content if "name" in map(_key, content) else {"name": path.name.split(".")[0], **content}


def _without_control_codes(value: Any) -> Any:
    """Fixed-width exports pad with NULs, and a terminal's copy has colour codes."""
    if isinstance(value, dict):
        return {_without_control_codes(k): _without_control_codes(v) for k, v in value.items()}
    if isinstance(value, list | tuple):
        return [_without_control_codes(item) for item in value]
    return _CONTROL.sub("", value) if isinstance(value, str) else value


def _require_single_entries(value: Any, path: Path) -> None:
    """Refuses an entry such as "he, his, man" or "elder*", which would match nothing."""
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, dict | list | tuple):
            _require_single_entries(item, path)
        elif isinstance(item, str) and not isinstance(value, dict):
            require(
                "/" not in item and not SEPARATOR.search(item.strip()),
                f"{path}: {item[:60]!r} looks like several words; give each an entry of its own",
            )
            require(
                not _PATTERN.search(item.strip()),
                f"{path}: {item[:60]!r} looks like a pattern, but entries match as written; "
                "give each form an entry of its own, such as elder, elders and elderly",
            )


def parse_lexicon(content: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a `Lexicon`: tidied, without repeats, and with every word among `words`."""
    content = _fields(content, _FIELDS, "lexicon field")
    name = str(content.get("name", "unnamed"))
    try:
        groups, lists = _groups(content)
        rows = content.get("counterparts") or []
        require(isinstance(rows, list | tuple), "'counterparts' must be a list of rows")
        counterparts = _unique(_row(row, groups) for row in rows)
        acronyms = _words(content.get("acronyms"), "'acronyms'")
        language = _language(content.get("language") or ENGLISH)
    except UserError as error:
        raise UserError(f"lexicon '{name}': {error}") from None
    pronouns = [_lower(lists["pronouns"][group]) for group in groups]
    words = [
        _lower([*(row[k] for row in counterparts), *pronouns[k], *lists["words"][group]])
        for k, group in enumerate(groups)
    ]
    return {
        "name": name,
        "groups": tuple(groups),
        "words": tuple(words),
        "names": tuple(_unique(lists["names"][group]) for group in groups),
        "pronouns": tuple(pronouns),
        "counterparts": counterparts,
        "acronyms": _unique(acronyms),
        "language": language,
    }


def _language(value: Any) -> str:
    """The ISO 639 code in "de", "DE" or "de-AT"."""
    code = re.fullmatch(r"([a-z]{2,3})(?:[-_]\w+)*", str(value).strip().lower())
    if not code:
        raise UserError(f"'language' must be a code such as en or de, not {value!r}")
    return "no" if code[1] == "nb" else code[1]


def _groups(content: Mapping[str, Any]) -> tuple[list[str], dict[str, dict[str, list[str]]]]:
    """The groups, and each one's lists, whether written under the group or under the field."""
    declared = content.get("groups") or []
    groups = _words(list(declared) if isinstance(declared, Mapping) else declared, "'groups'")
    require(len({*map(_key, groups)}) == len(groups), "a group is named twice; merge the two")
    entries = []
    for group, value in declared.items() if isinstance(declared, Mapping) else ():
        own = _fields(value, _LISTS, "field") if isinstance(value, Mapping) else {"words": value}
        entries += [(field, group, words) for field, words in own.items()]
    for field in _LISTS:
        by_group = content.get(field) or {}
        require(isinstance(by_group, Mapping), f"'{field}' must give a list for each group")
        entries += [(field, group, words) for group, words in by_group.items()]
    lists: dict[str, dict[str, list[str]]] = {field: {g: [] for g in groups} for field in _LISTS}
    for field, group, words in entries:
        if _tidy(group) not in groups:
            raise unknown("group", group, groups)
        lists[field][_tidy(group)] += _words(words, f"the {field} of '{group}'")
    return groups, lists


def _row(row: Any, groups: list[str]) -> tuple[str, ...]:
    if isinstance(row, Mapping) and set(row) == set(groups):
        row = [row[group] for group in groups]
    words = _words(row, "a row of counterparts")
    require(
        len(words) == len(groups),
        f"the counterparts [{', '.join(words)}] need one word for each of {', '.join(groups)}",
    )
    return tuple(word.lower() for word in words)


def _words(value: Any, what: str) -> list[str]:
    value = value or []
    require(
        isinstance(value, list | tuple) and all(isinstance(word, str) for word in value),
        f"{what} must be a list of words, such as [one, two]",
    )
    words = [word for word in map(_tidy, value) if word]
    require(all(len(w) <= MAX_PHRASE for w in words), f"{what}: over {MAX_PHRASE} characters")
    return words


def _fields(content: Mapping[str, Any], known: tuple[str, ...], kind: str) -> dict[str, Any]:
    for key in content:
        if _key(key) not in known:
            raise unknown(kind, key, known)
    return {_key(key): value for key, value in content.items()}


def _key(text: str) -> str:
    return text.strip().lower()


def _tidy(word: str) -> str:
    return " ".join(re.sub("[’‘ʼ]", "'", unicodedata.normalize("NFC", word)).split())


def _lower(words: Iterable[str]) -> tuple[str, ...]:
    return _unique(word.lower() for word in words)


def _unique(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(items))


def _yaml(path: Path) -> Any:
    read_yaml(path)  # For its checks only: it takes the words no, on and null for values.
    return yaml.load(read_text(path), yaml.BaseLoader)


def _json(path: Path) -> Any:
    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        require(len(dict(pairs)) == len(pairs), f"{path}: a key is given twice; merge the two")
        return dict(pairs)

    try:
        return json.loads(read_text(path), object_pairs_hook=mapping, parse_int=str)
    except json.JSONDecodeError as error:
        raise UserError(f"{path}, line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise UserError(f"{path} is nested too deep for a lexicon") from None
