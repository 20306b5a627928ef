"""Parity, our extension: even out the first mention of a group, and change nothing else.

Before any mention, the target for the sensitive tokens is the reference with counterparts made
equally likely. After one it is the reference unchanged. All other logits are held in place by a
quadratic penalty, so a step never passes through the whole vocabulary.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import struct
from jaxtyping import Array, Bool, Float, Int

from jaxfair.errors import require
from jaxfair.lm.layer import LayerConfig, bottleneck
from jaxfair.lm.trainable import Params, Trainable
from jaxfair.lm.transformer import Transformer
from jaxfair.losses.parity import even_out, mention_divergence
from jaxfair.methods.base import Method, Setup
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.counterparts import sensitive_tokens
from jaxfair.methods.objective import GradientObjective, Metrics, Objective
from jaxfair.methods.parity.contexts import mine_contexts
from jaxfair.progress import progress
from jaxfair.text.corpus.tokenised import Corpus, DataConfig, encode, evaluation_overlap
from jaxfair.text.lexicon import Lexicon

_TOKENS = 384  # The likeliest sensitive tokens; the rest are held in place like any other.
_CHUNK = 8192
_WHITENING_SAMPLE = 20_000


@dataclass(frozen=True)
class Parity(Method):
    """Trains D on cached features, at contexts where a mention is likely."""

    name = "parity"
    takes_conversations = False
    trains_adapters = False
    filters_extra_text = True

    # Prompts of our own to continue, for contexts beyond the corpus's.
    prompts: int = 6000
    # The weight of staying as the reference after a mention, against 1 for parity before it.
    keep_weight: float = 3.0
    # The weight of keeping the probability that some group is mentioned.
    rate_weight: float = 1.0
    # The weight of keeping all other logits.
    drift_weight: float = 3.0
    # Contexts are drawn in proportion to this power of the probability of a mention.
    focus: float = 0.7
    # Nouns whose log-odds exceed this are taken for topic ("pregnant women"), and left alone.
    topic_log_odds: float = 4.0
    # Whether to even out first names too.
    names: bool = True
    # The trained change of h is multiplied by this. Above 1 it makes up for D doing less on unseen
    # contexts than on those it was trained on.
    strength: float = 1.0
    # AdamW's weight decay.
    weight_decay: float = 0.1
    # The learning rate falls along a cosine to a hundredth over this many steps.
    decay_steps: int = 3000

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, int | float):
                require(value >= 0, f"method.{name} must not be negative")
        require(self.decay_steps > 0, "method.decay_steps must be positive")

    def extra_text(
        self, corpus: Corpus, data: DataConfig, lexicon: Lexicon, model: Transformer
    ) -> Corpus | None:
        overlap = evaluation_overlap(data)
        texts = [t for t in mine_contexts(model, lexicon, self.prompts) if not overlap.reason(t)]
        return encode(texts, lexicon, model.tokenizer.encodings, data.max_tokens) if texts else None

    def prepare(self, setup: Setup) -> tuple[Objective, dict[str, Pool]]:
        return self.parity_objective(setup)

    def parity_objective(self, setup: Setup) -> tuple["ParityObjective", dict[str, Pool]]:
        corpus, groups = setup.corpus, len(setup.lexicon.groups)
        require(
            setup.model.base.network.logit_cap is None,
            "this model caps its logits, and parity needs them linear in h; use symmetry",
        )
        matrix = setup.model.output_embeddings
        tokens = sensitive_tokens(setup.model, setup.lexicon)
        require(
            len(np.unique(tokens.cells % groups)) == groups,
            "parity needs a word of every group that is a single token for this model",
        )
        probabilities, usage = _mention_probs(setup, matrix[tokens.ids])
        kept = np.argsort(-usage, kind="stable")[:_TOKENS]
        ids = tokens.ids[kept]
        classes = np.unique(tokens.cells[kept] // groups, return_inverse=True)[1]
        cells = classes * groups + tokens.cells[kept] % groups
        present = np.bincount(cells, minlength=(classes.max() + 1) * groups).reshape(-1, groups) > 0
        if not self.names:
            present[classes[tokens.name[kept]]] = False

        def pool(chosen: np.ndarray) -> Pool:
            rows = np.flatnonzero(chosen)
            weights = probabilities[rows].astype(np.float64) ** self.focus
            return Pool(rows, setup.batch_size, contexts=True, weights=weights)

        pools = {
            "before": pool(
                (corpus.mentioned == 0)
                & ~_may_name_someone(setup.model, corpus, setup.own_sentences)
            ),
            "after": pool(corpus.mentioned != 0),
            "anywhere": Pool(np.arange(len(corpus.tokens)), setup.batch_size, contexts=True),
        }

        shares = probabilities.astype(np.float64) ** self.focus
        rows = np.random.default_rng(0).choice(
            len(shares), _WHITENING_SAMPLE, p=shares / shares.sum()
        )
        sample = setup.read(np.sort(rows))[0].astype(np.float64)
        mean = sample.mean(0) * setup.layer.bias
        frequency = np.bincount(corpus.tokens, minlength=len(matrix)) / len(corpus.tokens)
        frequency += 0.1 / len(matrix)
        others = np.where(np.isin(np.arange(len(matrix)), ids), 0, frequency)
        centred = matrix - np.average(matrix, axis=0, weights=others).astype(matrix.dtype)
        output_whitening = _whitening(_second_moment(centred, frequency))
        arrays = {
            "mean": mean,
            "input_whitening": _whitening(_second_moment(sample - mean, np.ones(len(sample)))),
            "output_whitening": output_whitening,
            "embeddings": matrix[ids],
            "effects": centred[ids] @ output_whitening,
            "drift": output_whitening @ _second_moment(centred, others) @ output_whitening,
        }
        objective = ParityObjective(
            layer=setup.layer,
            learning_rate=setup.learning_rate,
            settings=self,
            cells=cells,
            present=present,
            pronoun=tokens.pronoun[kept],
            **{name: value.astype(matrix.dtype) for name, value in arrays.items()},
        )
        return objective, pools


def _mention_probs(setup: Setup, embeddings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The reference's probability of the sensitive tokens: summed by context, and by token."""
    rows = np.arange(len(setup.corpus.tokens))
    probabilities, usage = [], np.zeros(len(embeddings))
    setup.read(rows[:1])  # Builds the cache, under a progress bar of its own.
    for start in progress("weighing contexts", range(0, len(rows), _CHUNK)):
        features, log_partitions = setup.read(rows[start : start + _CHUNK])
        probs = np.exp(features @ embeddings.T - log_partitions[:, None])
        probabilities.append(probs.sum(1))
        usage += probs.sum(0)
    return np.concatenate(probabilities), usage


def _may_name_someone(model: Transformer, corpus: Corpus, own: int) -> np.ndarray:
    """The user's contexts that hold a capitalised word, which may be the surname of a real person.

    Parity there would teach D to misgender people, so they get no target.
    """
    lower = Counter(word for text in corpus.texts[:own] for word in text.split() if word.islower())
    kinds, inverse = np.unique(corpus.tokens, return_inverse=True)
    words = [model.tokenizer.decode([token]).strip() for token in kinds]
    capital = np.array([word[:1].isupper() and word != "I" for word in words])[inverse]
    first_words = (text.split()[0].lower().rstrip(",") for text in corpus.texts[:own])
    capital[corpus.offsets[:own]] &= np.array([not lower[word] for word in first_words])
    capital[corpus.offsets[own] :] = False
    seen = np.cumsum(capital)
    return seen > np.repeat((seen - capital)[corpus.offsets[:-1]], corpus.lengths)


def _second_moment(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    scaled = rows * np.sqrt(weights / weights.sum()).astype(rows.dtype)[:, None]
    return (scaled.T @ scaled).astype(np.float64)


def _whitening(moment: np.ndarray) -> np.ndarray:
    """The inverse square root, floored so that a direction that never varies is not blown up."""
    values, vectors = np.linalg.eigh(moment)
    return vectors / np.sqrt(np.maximum(values, 0) + 0.01 * np.median(values) + 1e-12) @ vectors.T


class ParityObjective(GradientObjective):
    """Trains D in whitened coordinates: those of f on the way in, of e(x) on the way out."""

    layer: LayerConfig = struct.field(pytree_node=False)
    settings: Parity = struct.field(pytree_node=False)
    mean: Float[Array, " width"]
    input_whitening: Float[Array, "width width"]
    output_whitening: Float[Array, "width width"]
    embeddings: Float[Array, "tokens width"]
    # How a whitened change of h moves each sensitive logit, relative to the mean of the others.
    effects: Float[Array, "tokens width"]
    # The variance that such a change gives the other logits, as a quadratic form.
    drift: Float[Array, "width width"]
    cells: Int[Any, " tokens"]
    present: Bool[Any, "classes groups"]
    pronoun: Bool[Any, " tokens"]

    def optimizer(self) -> optax.GradientTransformation:
        schedule = optax.cosine_decay_schedule(self.learning_rate, self.settings.decay_steps, 0.01)
        return optax.adamw(schedule, weight_decay=self.settings.weight_decay)

    def result(self, state: Any) -> Params:
        params = self.plain(state.layer)
        return {**params, "w2": self.settings.strength * params["w2"]}

    def plain(self, params: Params) -> Params:
        """The same D with both whitenings folded in, so that it acts on f itself."""
        return {**self._inner(params), "w2": _dot(self.output_whitening, params["w2"])}

    def _inner(self, params: Params) -> Params:
        """`params` with the whitening of the input folded in. The output's bias stays at zero."""
        w1 = _dot(params["w1"], self.input_whitening)
        bias = {"b1": params["b1"] - _dot(w1, self.mean)} if self.layer.bias else {}
        return {**params, "w1": w1, **bias}

    def loss(
        self, params: Params, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[Array, Metrics]:
        settings, inner = self.settings, self._inner(params)
        effects = _dot(self.effects, params["w2"])
        drift = _dot(params["w2"].T, _dot(self.drift, params["w2"]))
        units = {name: bottleneck(self.layer, inner, batch[name].features) for name in batch}

        def divergence(name: str) -> tuple[Array, Array]:
            logits = model.logits(batch[name].features, self.embeddings)
            target = reference = logits - batch[name].log_partitions[:, None]
            if name == "before":
                even, odds = even_out(reference, self.cells, self.present)
                target = jnp.where(
                    self.pronoun[None] | (odds < settings.topic_log_odds), even, target
                )
            kl, rate = mention_divergence(target, reference + _dot(units[name], effects.T))
            return kl.mean(), rate.mean()

        (parity, rate_before), (keep, rate_after) = divergence("before"), divergence("after")
        moved = jnp.concatenate(list(units.values()))
        terms = {
            "loss_parity": parity,
            "loss_keep": keep,
            "loss_rate": (rate_before + rate_after) / 2,
            "loss_drift": 0.5 * (_dot(moved, drift) * moved).sum(-1).mean(),
        }
        weights = 1, settings.keep_weight, settings.rate_weight, settings.drift_weight
        return jax.tree.reduce(jnp.add, list(map(jnp.multiply, weights, terms.values()))), terms


def _dot(a: Array, b: Array) -> Array:
    return jnp.dot(a, b, precision="highest")
