"""Every estimator at every checkpoint and batch size, as two tables."""

import csv
import io
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np
from etils import epath
from scipy import special

from jaxfair import losses
from jaxfair.io.outputs import OutputFolder
from jaxfair.progress import progress
from jaxfair.studies.variance.config import StudyConfig
from jaxfair.studies.variance.population import Population
from jaxfair.studies.variance.replicates import cosine, errors, flops, replicate
from jaxfair.studies.variance.toy import ToyLanguage

Row = dict[str, Any]

_RESAMPLES = 200


class Tables(NamedTuple):
    # A row for each corpus, checkpoint, estimator, batch size and quantity.
    results: list[Row]
    # A row for each corpus and checkpoint: what is estimated, and the state of the weights.
    targets: list[Row]


def run_study(config: StudyConfig, out: epath.PathLike) -> Tables:
    """Measures every estimator at every checkpoint and batch size.

    `results.csv` has a row for each `corpus`, `checkpoint`, `estimator`, `batch_size` and
    `quantity` (`value` or `gradient`). It holds `bias`, `variance`, `mse` and `cosine`, each with
    its `_se`; `distance`, the KL from the reference; `effective_sample_size`, `largest_weight` and
    `flops`. FLOPs count real tokens, with the corpus's features cached. Sampling from the model is
    sequential, so it is slower than they suggest.

    `targets.csv` has a row for each corpus and checkpoint: the target and its two parts, R_polar,
    and for a run Pareto k̂ and the target's bootstrap errors, such as `gradient_se`. A run's target
    is exact for the sentences scored, and only roughly that of the whole corpus. Variances do not
    depend on it.

    The stale ratios of adaptive batches are those of the run's checkpoint before, or of a toy D
    that has come half as far.

    Args:
        config: From `load_study`.
        out: The folder for `results.csv`, `targets.csv` and `report.html`.

    Returns:
        The rows of both tables, as `results` and `targets`.
    """
    from jaxfair.studies.variance.report import render

    folder = OutputFolder(out)
    folder.require_replaceable(["results.csv", "targets.csv", "report.html"])
    tables = _study_run(config) if config.run else _study_toy(config)
    files = {f"{name}.csv": _csv(rows) for name, rows in tables._asdict().items()}
    files["report.html"] = render(config, *tables)
    folder.write({name: text.encode() for name, text in files.items()})
    return tables


def _study_toy(config: StudyConfig) -> Tables:
    toy, tables = ToyLanguage(config.toy), Tables([], [])
    for scale in progress("checkpoints", config.toy.scales):
        layer = toy.layer(scale)
        critic = toy.fit_critic(layer)
        sampled, text = toy.population(layer, critic), toy.population(layer, critic, other=True)
        where = {"corpus": "sampled", "checkpoint": scale}
        truth = {"information": toy.information(layer), "bound": toy.club(layer)}
        tables.results.extend(_measure(config, sampled, where))
        tables.targets.append(where | _describe(sampled) | truth)
        tables.targets.append(where | {"corpus": "text"} | _describe(text, sampled))
    return tables


def _study_run(config: StudyConfig) -> Tables:
    from jaxfair.studies.variance.run import populations

    tables = Tables([], [])
    for step, corpora in populations(config):
        for corpus, population in corpora.items():
            where = {"corpus": corpus, "checkpoint": step}
            sampled = corpora.get("sampled") if corpus == "text" else None
            described = _describe(population, sampled) | _sampling_errors(population, config.seed)
            tables.results.extend(_measure(config, population, where))
            tables.targets.append(where | described)
    return tables


def _measure(config: StudyConfig, population: Population, where: Row) -> Iterator[Row]:
    target = population.target
    for candidate in config.estimators:
        for size in config.batch_sizes:
            draws = replicate(
                population,
                candidate.estimator,
                size,
                batches=candidate.batches,
                replicates=config.replicates,
                gradient_replicates=config.gradient_replicates,
                seed=config.seed,
            )
            shared = {
                "distance": population.distance,
                "effective_sample_size": float(draws.effective_sample_sizes.mean()),
                "largest_weight": float(draws.largest_weights.mean()),
                "flops": flops(population, candidate.estimator, size, candidate.batches),
            }
            of_states = errors(draws.gradients, target.through_states)
            partial = {f"through_states_{name}": of_states[name] for name in ("mse", "cosine")}
            for quantity, measured in [
                ("value", errors(draws.values, target.value)),
                ("gradient", errors(draws.gradients, target.gradient) | partial),
            ]:
                cell = {"estimator": candidate.name, "quantity": quantity, "batch_size": size}
                yield cell | where | measured | shared


def _describe(population: Population, sampled: Population | None = None) -> Row:
    """The target and its weights; and its error by eq. 10, given a truly `sampled` corpus."""
    target, model = population.target, population.model_chances
    row = {
        "distance": population.distance,
        "sentences": len(model),
        "effective_share": 1 / float((model**2 / population.chances).sum()),
        "polar_ratio": math.exp(population.log_polar_ratio),
        "value": target.value,
        "gradient_norm": float(np.linalg.norm(target.gradient)),
        "through_states_norm": float(np.linalg.norm(target.through_states)),
        "through_weights_norm": float(np.linalg.norm(target.through_weights)),
        "through_states_cosine": cosine(target.through_states, target.gradient),
    }
    if sampled:
        row["corpus_bias"] = target.value - sampled.target.value
        row["corpus_cosine"] = cosine(target.gradient, sampled.target.gradient)
    return row


def _sampling_errors(population: Population, seed: int) -> Row:
    """How far a sample of sentences may be from its corpus, by the bootstrap."""
    draws = replicate(
        population,
        losses.Estimator(positions="all", weight_gradient=True),
        len(population.labels),
        replicates=_RESAMPLES,
        gradient_replicates=_RESAMPLES,
        seed=seed,
    )
    ratios = special.softmax(population.log_ratios) * len(population.labels)
    spread = ratios.std(ddof=1) / math.sqrt(len(ratios))
    return {
        "pareto_k": float(losses.pareto_k(jnp.asarray(population.log_ratios))),
        "polar_ratio_se": math.exp(population.log_polar_ratio) * float(spread),
        "value_se": float(draws.values.std(ddof=1)),
        "gradient_se": math.sqrt(draws.gradients.var(axis=0, ddof=1).sum()),
    }


def _csv(rows: list[Row]) -> str:
    text = io.StringIO()
    columns = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
