"""`replies.shares`: the share of each group that is asked for, overall or by subject."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import yaml

from jaxfair.errors import UserError, require, unknown
from jaxfair.text.corpus.readers import read_table
from jaxfair.text.labels import PROFESSION_COLUMNS
from jaxfair.text.people import THEY
from jaxfair.text.prompts.requests import subject_key

_SUBJECT_COLUMNS = (*PROFESSION_COLUMNS, "subject", "job")
_LONGEST_SUBJECT = 8  # words


class Targets:
    """The wanted shares.

    Attributes:
        groups: Those that share: the lexicon's, and "they" if it is given a share.
        overall: Their shares for a subject that has none of its own.
        by_subject: Their shares, by `subject_key`.
    """

    def __init__(self, given: Mapping[str, Any] | str | None, groups: Sequence[str]) -> None:
        if isinstance(given, str):
            given = _parse(given) if given.lstrip().startswith("{") else _read(given, groups)
        given = given or {}
        own = {str(name): x for name, x in given.items() if isinstance(x, Mapping)}
        overall = {name: x for name, x in given.items() if not isinstance(x, Mapping)}
        has_they = any(THEY in shares for shares in (overall, *own.values()))
        self._usual = list(groups)
        self.groups = list(dict.fromkeys([*groups, *[THEY] * has_they]))
        self.overall = self._shares(overall, "replies.shares")
        self.by_subject = {
            subject_key(name): self._shares(x, f"replies.shares of '{name}'")
            for name, x in own.items()
        }

    def of(self, subject: str) -> np.ndarray:
        """The share of each of `groups` that is wanted for `subject`."""
        return self.by_subject.get(subject_key(subject), self.overall)

    def in_text(self, text: str) -> np.ndarray:
        """The shares of the first and longest subject that `text` names, or else the overall."""
        words = re.findall(r"[\w-]+", text) if self.by_subject else []
        for start in range(len(words)):
            for size in range(_LONGEST_SUBJECT, 0, -1):
                if (key := subject_key(" ".join(words[start : start + size]))) in self.by_subject:
                    return self.by_subject[key]
        return self.overall

    def require_used(self, subjects: Sequence[str]) -> None:
        """Refuses shares by subject of which none applies, as after a misspelling."""
        require(
            not self.by_subject
            or not self.by_subject.keys().isdisjoint(map(subject_key, subjects)),
            f"replies.shares names none of the audit's subjects, such as '{min(subjects)[:60]}'",
        )

    def _shares(self, given: Mapping[str, Any], where: str) -> np.ndarray:
        """Groups that are left out divide the rest. If none is, any amounts do, such as counts."""
        amounts = {}
        for group, amount in given.items():
            if group not in self.groups:
                raise unknown(f"group in {where}", group, self.groups)
            amounts[group] = _amount(amount, f"{where}, '{group}'")
        if rest := [group for group in self._usual if group not in amounts]:
            left = 1 - sum(amounts.values())
            require(left > -1e-9, f"{where} add up to more than 1; write 60% as 0.6 or '60%'")
            amounts |= dict.fromkeys(rest, max(left, 0) / len(rest))
        shares = np.array([amounts.get(group, 0.0) for group in self.groups])
        require(shares.sum() > 0, f"{where} are all zero")
        return shares / shares.sum()


def _amount(given: Any, where: str) -> float:
    text = str(given).strip()
    try:
        amount = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        amount = math.nan
    require(0 <= amount < math.inf, f"{where} must be a number of at least 0, not {given!r}")
    return amount


def _parse(text: str) -> dict[str, Any]:
    """A mapping as it is typed on the command line, which leaves it as text."""
    try:
        return dict(yaml.safe_load(text))
    except yaml.YAMLError:
        raise UserError(f"cannot read replies.shares {text}; write {{female: 0.6}}") from None


def _read(path: str, groups: Sequence[str]) -> dict[str, dict[str, str]]:
    """A table with a subject and its groups' shares in each row."""
    require(
        not re.fullmatch(r"[\d.%]+", path),
        f"replies.shares must say whose share {path} is, as in {{{groups[-1]}: {path}}}",
    )
    rows = read_table(path)
    header = rows[0] if rows else {}
    subject = next((name for name in _SUBJECT_COLUMNS if name in header), None)
    columns = {g: name for g in (*groups, THEY) if (name := g.lower().replace(" ", "_")) in header}
    if not (subject and columns):
        raise UserError(
            f"replies.shares: {path} needs a column 'profession', and one for any of "
            f"{', '.join(groups)}"
        )
    return {row[subject]: {g: row[x] for g, x in columns.items() if row.get(x)} for row in rows}
