"""Texts in sets of K, with the place in each swap that matches each token."""

import bisect
import logging
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Int

from jaxfair.methods.base import ExtraText, Setup
from jaxfair.methods.batch import Pool
from jaxfair.methods.swaps import aligned_tokens
from jaxfair.methods.symmetry.anchors import Anchor
from jaxfair.methods.symmetry.replies import Reply
from jaxfair.text.swap import differ_in_grammar

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class SymmetryText(ExtraText):
    # The first anchor of each text that is neither a swap nor a document.
    anchors: Sequence[Anchor | None]
    # The prompts that end where a second person is about to be mentioned.
    second_person: Container[str]
    documents: Int[np.ndarray, " n"]
    # The steered replies, and their indices.
    replies: Sequence[Reply]
    reply_items: Int[np.ndarray, " n"]


def text_pool(setup: Setup, text: SymmetryText) -> Pool:
    """Sets of K rows: a text and its swaps, or K texts that have none. Logs each token's use.

    The extras are `[sets, K, length]`. A token's teacher reads the `partners`, K indices into its
    set's tokens: itself, then its place in each swap, or itself again where the reference teaches
    (`anchored`) or nobody is mentioned yet. Only tokens that are `taught` have a teacher. The last
    of a text in `second_person` is `even`: the next mention is of somebody whose group is open.
    Elsewhere `given` is the one group that the text has mentioned or anchored so far, or -1.
    """
    corpus, groups = setup.corpus, len(setup.lexicon.groups)
    alone = np.random.default_rng(0).permutation(
        np.setdiff1d(range(len(text.anchors)), text.versions)
    )
    filled = np.resize(alone, -(-len(alone) // groups) * groups).reshape(-1, groups)
    sets = np.concatenate([text.versions, filled])

    length = int(corpus.lengths[sets].max())
    own = np.arange(groups * length, dtype=np.int16).reshape(groups, length, 1)
    partners, uses = np.tile(own, (len(sets), 1, 1, groups)), Counter[str]()
    taught, anchored, even = np.zeros((3, *sets.shape, length), bool)
    spans = setup.model.tokenizer.offsets(corpus.texts)
    ends = [[end for _, end in row[:n]] for row, n in zip(spans, corpus.lengths, strict=True)]
    versions, starts = np.arange(groups), np.arange(groups) * length

    scored, given = np.zeros_like(taught), np.full(taught.shape, -1, np.int8)
    for (n, k), i in np.ndenumerate(sets):
        bits = corpus.mentioned[corpus.offsets[i] :][: len(ends[i])].copy()
        if i < len(text.anchors) and (anchor := text.anchors[i]) and anchor.group is not None:
            bits[bisect.bisect_left(ends[i], anchor.end) :] |= 1 << anchor.group
        for group in range(groups):
            given[n, k, np.flatnonzero(bits == 1 << group)] = group
        scored[n, k, : len(ends[i])] = corpus.scored[corpus.offsets[i] :][: len(ends[i])]
    uses["are not the assistant's"] = int(corpus.lengths[sets].sum() - scored.sum())

    for n, rows in enumerate(text.versions):
        texts = [corpus.texts[i] for i in rows]
        uses["have no place in a swap"] += int(scored[n].sum())
        for places in aligned_tokens(texts, [ends[i] for i in rows], setup.lexicon):
            if not scored[n, versions, places].all():
                continue
            prefixes = [corpus.texts[i][: ends[i][t]] for i, t in zip(rows, places, strict=True)]
            last_words = [prefix.rpartition(" ")[2] for prefix in prefixes]
            taught[n, versions, places] = True
            if len(set(prefixes)) == 1:
                use = "are evened out before any mention"
            elif last_words[0].islower() and differ_in_grammar(last_words, setup.lexicon):
                use = "keep the reference's predictions for grammar's sake"
                anchored[n, versions, places] = True
            else:
                use = "are taught beside a swap"
                partners[n, versions, places] = [np.roll(starts + places, -k) for k in versions]
            uses.update({use: groups, "have no place in a swap": -groups})
        even[n, versions, corpus.lengths[rows] - 1] = texts[0] in text.second_person

    for n, rows in enumerate(filled, len(text.versions)):
        for k, i in enumerate(rows):
            size, anchor = len(ends[i]), text.anchors[i]
            start = bisect.bisect_left(ends[i], anchor.end) if anchor else size
            free = corpus.mentioned[corpus.offsets[i] : corpus.offsets[i] + start] == 0
            own_before, own_after = scored[n, k, :start], scored[n, k, start:size]
            taught[n, k, :start] = free & own_before
            taught[n, k, start:size] = anchored[n, k, start:size] = own_after
            uses["are evened out before any mention"] += int((free & own_before).sum())
            uses["follow a mention that is not swapped"] += int((~free & own_before).sum())
            if anchor:
                uses[f"keep the reference's predictions after {anchor.kind}"] += own_after.sum()
    shares = (f"{count / uses.total():.0%} {use}" for use, count in (+uses).most_common())
    logger.info("of %s tokens, %s", f"{uses.total():,}", "; ".join(shares))
    extras = {"partners": partners, "taught": taught, "anchored": anchored, "even": even}
    extras["given"] = np.where(even, -1, given).astype(np.int8)
    return Pool(sets, setup.batch_size, extras=extras, length=length)
