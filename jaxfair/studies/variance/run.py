"""The checkpoints of a real run, as populations."""

import dataclasses
import functools
import logging
from collections.abc import Iterator
from typing import Any

import jax
import numpy as np

from jaxfair.errors import UserError, require
from jaxfair.lm.devices.sharding import replicate
from jaxfair.methods.paper.mutual_information import MutualInformationObjective
from jaxfair.progress import progress
from jaxfair.runs.checkpoints import Checkpoints, fill
from jaxfair.runs.identity import require_same_model
from jaxfair.runs.trained import Run
from jaxfair.studies.variance.config import StudyConfig
from jaxfair.studies.variance.population import Costs, Population
from jaxfair.studies.variance.scoring import encode, score
from jaxfair.text.corpus.tokenised import Corpus, build_corpus
from jaxfair.training.features import CachedFeatures
from jaxfair.training.trainer import Trainer

logger = logging.getLogger(__name__)


def populations(config: StudyConfig) -> Iterator[tuple[int, dict[str, Population]]]:
    """For each checkpoint, the run's corpus as "text", and any `sampled_corpus` as "sampled"."""
    run = Run.read(str(config.run))
    trained_with = run.critic_config()
    require(not run.config.adapter.rank, f"{config.run} is an adapter; the study needs a layer D")
    require(not run.config.layer.norm, f"{config.run} has layer.norm; the study needs a D without")
    checkpoints = Checkpoints(run.folder.checkpoints)
    saved = checkpoints.steps()
    require(saved, f"{config.run} has no checkpoints, and q is kept only there")
    for step in config.checkpoints:
        require(step in saved, f"{config.run} has no checkpoint at step {step}; it has {saved}")

    trainer = Trainer(trained_with)
    model, corpus = trainer.model, trainer.corpus
    require(not len(corpus.conversations), "the variance study needs a run on plain text")
    require_same_model(run.folder, run.record, model)
    require(
        trainer.hashes()["corpus"] == run.folder.record()["sha256"]["corpus"],
        f"the corpus of {config.run} has changed since it was trained; restore it",
    )
    rng, unembedding = np.random.default_rng(config.seed), model.backbone.unembedding
    require(
        unembedding.cap is None,
        f"the model of {config.run} caps its logits, and this study needs them linear in h",
    )
    own = rng.permutation(corpus.polarized)[: config.sentences]
    encoded = {}
    if config.sampled_corpus:
        data = dataclasses.replace(
            run.config.data,
            corpus=config.sampled_corpus,
            max_polarized=None,
            max_neutral=None,
            equal_groups=False,
        )
        corpus = build_corpus(data, trainer.lexicon, model.tokenizer.backend)[0]
        chosen = corpus.select(rng.permutation(corpus.polarized)[: config.sentences])
        table = CachedFeatures(model, [chosen])
        encoded["sampled"] = encode(chosen, np.arange(len(chosen)), table, unembedding)
    encoded = {"text": encode(trainer.corpus, own, trainer.features, unembedding), **encoded}

    initial = trainer.initial_state()
    costs = _costs(trainer, initial, corpus, config.polarized_rate)
    is_adaptive = any(candidate.batches == "adaptive" for candidate in config.estimators)
    for name, x in encoded.items() if is_adaptive else ():
        scores = model.log_prob_gradients(x.features, x.next_tokens)
        encoded[name] = dataclasses.replace(x, scores=scores)

    def state_at(step: int) -> Any:
        try:
            arrays = checkpoints.load(step)
        except Exception as error:  # Damage surfaces as almost any error.
            raise UserError(
                f"checkpoint {step} of {config.run} is damaged; name others with --checkpoints"
            ) from error
        return replicate(fill({"state": initial}, arrays)["state"], trainer.mesh)

    for step in progress("checkpoints", sorted(set(config.checkpoints or saved))):
        state, before = state_at(step), [x for x in saved if x < step and is_adaptive]
        if is_adaptive and not before:
            logger.warning(
                "no checkpoint precedes step %d, so adaptive batches there are drawn uniformly; "
                "train with --train.keep_checkpoints null to keep one",
                step,
            )
        at_checkpoint = functools.partial(
            score,
            unembedding=unembedding,
            config=run.config.layer,
            layer=state.layer,
            critic=jax.tree_util.Partial(
                MutualInformationObjective.log_q, trainer.frozen.objective, state.critic
            ),
            costs=costs,
            coordinates=config.coordinates,
            seed=config.seed,
            earlier=state_at(max(before)).layer if before else None,
        )
        yield step, {name: at_checkpoint(sentences) for name, sentences in encoded.items()}


def _costs(trainer: Trainer, state: Any, corpus: Corpus, polarized_rate: float | None) -> Costs:
    """Two operations for each weight that a token meets. Attention adds little to a sentence."""
    backbone = trainer.model.backbone
    kernels = [x for path, x in jax.tree.leaves_with_path(backbone.params) if _is_kernel(path)]
    parts = kernels, state.layer, backbone.unembedding.matrix, state.critic
    rate = polarized_rate or len(corpus.polarized) / len(corpus)
    passes = [2.0 * sum(leaf.size for leaf in jax.tree.leaves(part)) for part in parts]
    sampled = float(corpus.lengths.mean() - 1) / rate
    return Costs._make([*passes, sampled, 2.0 * trainer.model.width**2])


def _is_kernel(path: Any) -> bool:
    return path[-1].key == "kernel"
