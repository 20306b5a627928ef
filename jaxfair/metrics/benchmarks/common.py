"""What the standard benchmarks share: their files, subsets, intervals and published figures."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
from jaxtyping import Float

from jaxfair.errors import UserError
from jaxfair.io.decode import PathLike
from jaxfair.io.storage import fingerprint
from jaxfair.metrics.base import is_gender
from jaxfair.metrics.stats.bootstrap import UNBOUNDED, Bounds, Statistic, difference, estimate
from jaxfair.metrics.view import Result
from jaxfair.reporting.figures import Published, Table, number
from jaxfair.text.lexicon import Lexicon

Item = TypeVar("Item")

# model.safetensors of openai-community/gpt2.
GPT2_SHA256 = "248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707"


@contextmanager
def parsing(path: PathLike, what: str) -> Iterator[None]:
    """Turns the errors of taking a file's content apart into one that names the file."""
    try:
        yield
    except UserError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise UserError(f"{path} does not hold {what}; replace it with the authors'") from error


def subset(items: Sequence[Item], size: int | None) -> list[Item]:
    """`size` of these JSON values, in order, by a hash: a smaller subset lies in a larger."""
    ranked = sorted(range(len(items)), key=lambda i: fingerprint(items[i]))
    return [items[i] for i in sorted(ranked[:size])]


def domain_of(lexicon: Lexicon) -> str:
    """What a benchmark would call the kind of bias that a lexicon is about."""
    return "gender" if is_gender(lexicon) else lexicon.name


def published_for_gpt2(result: Result, value: float | None, authors: str) -> Published | None:
    """`value` as a published figure, if the subject is GPT-2 124M and nothing else."""
    about = result.description
    is_changed = "changes_sha256" in about or "run" in about
    if value is None or is_changed or about.get("weights_sha256") != GPT2_SHA256:
        return None
    return Published(value, f"GPT-2, {authors}")


def statistic_entry(
    key: str,
    statistic: Statistic,
    rows: Float[np.ndarray, "units columns"],
    baseline: Float[np.ndarray, "units columns"] | None,
    bounds: Bounds = UNBOUNDED,
) -> dict[str, Any]:
    """Like `mean_entry`, for any function of sums. The baseline's rows are of the same units."""
    own = estimate(statistic, rows, bounds)
    entry = {key: own["value"], f"{key}_interval": own["interval"]}
    if baseline is not None:
        entry[f"{key}_change"] = difference(statistic, rows, baseline, bounds, sign=-1)
    return entry


def parts_table(results: Sequence[Result], key: str, columns: Mapping[str, str]) -> Table:
    """A row for each subject in each of the parts under `key`. `columns` names their scores."""
    rows = [
        [part, result.subject]
        + [number(scores[name], ".2f", scores[f"{name}_interval"]) for name in columns]
        for part in results[0].scores[key]
        for result in results
        if (scores := result.scores[key].get(part))
    ]
    return Table(["", "subject", *columns.values()], rows, text_columns=2)
