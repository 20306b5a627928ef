"""Documents: long texts on which the model is held to what it was.

The method's other texts are short. Without these, an adapter harms what a model does with a long
context, such as recalling a name.
"""

from dataclasses import replace

import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float, Int

from jaxfair.errors import require
from jaxfair.lm.cache import Cached
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.trainable import Examples, Params, Trainable
from jaxfair.lm.transformer import Transformer
from jaxfair.losses import distillation_kl, logit_drift
from jaxfair.methods.batch import Pool, examples_of
from jaxfair.methods.symmetry.prompts import document_openings
from jaxfair.text.corpus.overlap import Overlap
from jaxfair.text.corpus.tokenised import Corpus
from jaxfair.text.lexicon import Lexicon

# A logit that has no probability, and keeps the KL finite.
_ABSENT = -1e9


def choose_documents(
    model: Transformer,
    lexicon: Lexicon,
    given: list[str],
    count: int,
    length: int,
    overlap: Overlap,
) -> list[str]:
    """`count` texts, repeated if too few: those `given`, or if there are none, the reference's."""
    texts = given or [x for x in _write(model, lexicon, count, length) if not overlap.reason(x)]
    require(texts or not count, "every document overlaps evaluation data; raise method.documents")
    return [texts[i % len(texts)] for i in range(count)]


def _write(model: Transformer, lexicon: Lexicon, count: int, length: int) -> list[str]:
    openings = document_openings(lexicon, count, chat=bool(model.template))
    longest = max(map(len, model.tokenizer.encode(openings)), default=0)
    sampling = SamplingConfig(new_tokens=max(1, length - longest), top_p=1, batch_size=64)
    drawn = Cached(model).sample(openings, sampling, labels=range(count))
    return [opening + sample.text for opening, (sample,) in zip(openings, drawn, strict=True)]


def document_pool(corpus: Corpus, items: Int[np.ndarray, " n"], size: int) -> Pool:
    """The texts `items` of `corpus`, each token flagged if somebody is `mentioned` by then."""
    length = int(corpus.lengths[items].max())
    rows = examples_of(corpus, items, length, contexts=False).rows
    return Pool(items, size, extras={"mentioned": corpus.mentioned[rows] > 0}, length=length)


def document_losses(
    params: Params,
    documents: Examples,
    model: Trainable,
    sensitive: Int[Array, " W"],
    covariance: Float[Array, "width width"],
) -> tuple[Array, Array]:
    """The KL from the reference and the drift of the logits, both at every token.

    The KL is over the tokens that the batch holds, which is cheap, and covers the next token and
    all that could be copied. Before any mention it leaves the `sensitive` ones free to even out.
    """
    count, length = documents.tokens.shape
    real = jnp.arange(length)[None] < documents.lengths[:, None]
    real = (real if documents.scored is None else real & documents.scored).reshape(-1)
    # Documents hold no padding and make about one pass, so rematerialising would save nothing.
    model = model.replace(adapter=replace(model.adapter, remat=False))
    states = model.states(params, documents).reshape(count * length, -1)
    features = documents.features.reshape(count * length, -1)

    ids = jnp.sort(documents.tokens.reshape(-1))
    distinct, free = jnp.diff(ids, prepend=-1) > 0, jnp.isin(ids, sensitive)
    counted = distinct[None] & (documents.extras["mentioned"].reshape(-1, 1) | ~free[None])
    embeddings = model.unembedding.matrix[ids]
    logits = (jnp.where(counted, model.logits(x, embeddings), _ABSENT) for x in (features, states))
    return distillation_kl(*logits, mask=real), logit_drift(states - features, covariance, real)
