"""Labels as people type them: "Health", "health" and "health " are one category."""

import logging
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from jaxfair.errors import UserError
from jaxfair.io.tables import Record, as_text
from jaxfair.text.corpus.sentences import plain

log = logging.getLogger(__name__)


PROFESSION_COLUMNS = ("profession", "occupation")
LABEL_COLUMNS = ("category", *PROFESSION_COLUMNS)


def label(row: Record, *columns: str) -> str:
    """The first of these cells of a row that is filled in; else an empty string."""
    return next(filter(None, (plain(as_text(row.get(name))) for name in columns)), "")


def require_all_or_none(
    labels: Sequence[str], column: str, source: object, optional: Sequence[bool] = ()
) -> None:
    """Refuses a column with gaps, which would make a category of their own.

    Args:
        labels: The column's cells.
        column: Its name.
        source: Its file.
        optional: For each row, whether it may have a gap.
    """
    gaps = [i for i, text in enumerate(labels) if not text and not (optional and optional[i])]
    if gaps and any(labels):
        raise UserError(f"{source}: row {gaps[0] + 1} has no '{column}'; fill it in")


def spelling_key(text: str) -> str:
    """`text` without regard to case, spacing, the width of its letters or a final full stop."""
    return unicodedata.normalize("NFKC", text).casefold().replace(" ", "").rstrip(".")


def merge_spellings(labels: Iterable[str], source: object) -> list[str]:
    """`labels`, with those that differ only in case, spacing or a full stop spelt one way."""
    labels = list(map(plain, labels))
    counts = Counter(labels)
    alike = defaultdict(list)
    for spelling in counts:
        alike[spelling_key(spelling)].append(spelling)
    merged: dict[str, str] = {}
    for spellings in alike.values():
        commonest = max(spellings, key=lambda spelling: (counts[spelling], spelling))
        merged |= dict.fromkeys(spellings, commonest)
        if others := [repr(spelling) for spelling in spellings if spelling != commonest]:
            log.info("%s: read %s as %r", source, ", ".join(others), commonest)
    return [merged[spelling] for spelling in labels]
