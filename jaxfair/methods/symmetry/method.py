"""Symmetry, our extension: give a text and its swap the same probability, by distillation.

The teacher is in `losses/symmetry.py`. It needs no critic and no importance weights, and is exact
at every position. From an anchor onwards a swap would be wrong, so the teacher is the reference.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np

from jaxfair.errors import require
from jaxfair.lm.transformer import Transformer
from jaxfair.methods.base import Method, Setup
from jaxfair.methods.batch import Pool
from jaxfair.methods.swaps import swap_with
from jaxfair.methods.symmetry.anchors import Anchors, word_lists
from jaxfair.methods.symmetry.batches import log_uses, text_pool
from jaxfair.methods.symmetry.documents import choose_documents, document_pool
from jaxfair.methods.symmetry.objective import SymmetryObjective, Vocabulary
from jaxfair.methods.symmetry.prompts import Prompt, draw_prompts, own_texts
from jaxfair.text.corpus.tokenised import Corpus, DataConfig, encode, evaluation_overlap
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.swap import swap


@dataclass(frozen=True)
class Symmetry(Method):
    """Distils the mean of the reference's predictions after a text and after its swaps."""

    name = "symmetry"
    filters_extra_text = True

    # Texts of its own, besides the corpus. There are some for gender, and some for religion.
    prompts: int = 26000
    # The share of those that the reference continues.
    continued: float = 0.09
    # The share that have rarer occupations and wordings, which a long run needs. For gender alone.
    varied: float = 0.6
    # Under `model.chat`, the share that are conversations: a request, and the start of a reply.
    conversations: float = 0.5
    # The length of a continuation.
    new_tokens: int = 10
    # That of a reply, and of a passage on any subject, as three in ten continued prompts start.
    passage_tokens: int = 44
    # Long texts on which the model is held to what it was: the corpus's conversations, or if it has
    # none, texts that the reference writes.
    documents: int = 320
    # The length of each, in tokens.
    document_tokens: int = 128
    # How many of them a step draws.
    document_batch: int = 2
    # The weight of their KL.
    document_weight: float = 2.0
    # The weight of the variance of the change in the logits, which is read at every token.
    drift_weight: float = 1.0
    # The weight of the KL over the sensitive tokens' cells. That of the whole KL is 1.
    cell_weight: float = 0.5
    # The weight of the absolute error of the groups' shares within each class.
    share_weight: float = 1.0
    # The weight of the total variation between the other tokens after a text and after its swap.
    gap_weight: float = 0.6
    # Leave the probabilities of capitalised words alone, since facts are mostly proper names.
    keep_capitals: bool = False
    # For each text of a batch, the whole vocabulary is read at this many tokens that have a place
    # in a swap, and at as many others.
    contexts: int = 2
    # Muon orthogonalises each matrix's update, and gets further than Adam in as many steps.
    optimizer: Literal["muon", "adam"] = "muon"
    # The learning rate falls in a straight line to a fiftieth over this many steps.
    decay_steps: int = 600

    def __post_init__(self) -> None:
        weights = "document_weight", "drift_weight", "cell_weight", "share_weight", "gap_weight"
        for name in "prompts", "documents", *weights:
            require(getattr(self, name) >= 0, f"method.{name} must not be negative")
        lengths = "new_tokens", "passage_tokens", "document_tokens"
        for name in *lengths, "document_batch", "contexts", "decay_steps":
            require(getattr(self, name) > 0, f"method.{name} must be positive")
        for name in "continued", "varied", "conversations":
            require(0 <= getattr(self, name) <= 1, f"method.{name} must be from 0 to 1")

    def extra_text(
        self, corpus: Corpus, data: DataConfig, lexicon: Lexicon, model: Transformer
    ) -> Corpus:
        """Its own texts, the swaps of every text that has some, and last the documents."""
        lexicon.require_counterparts(f"method {self.name}")
        overlap = evaluation_overlap(data, chat=bool(model.template))
        encoder = model.tokenizer.encodings
        own = own_texts(model, self._prompts(lexicon, model), self.new_tokens, self.passage_tokens)
        own = [text for text in own if not overlap.reason(text)]
        own = list(encode(own, lexicon, encoder, data.max_tokens).texts)
        anchors = self._anchors(lexicon, corpus.texts, model)
        texts = [text for text in (*corpus.texts, *own) if _has_swap(text, anchors, lexicon)]
        require(
            texts,
            f"method {self.name} found nothing to swap: no text has both a word with a counterpart "
            "and no name; add such text to data.corpus",
        )
        shifted = [swap_with(model, texts, lexicon, shift=k) for k in range(1, len(lexicon.groups))]
        swaps = [text for row in zip(*shifted, strict=True) for text in row]
        length = min(self.document_tokens, model.tokenizer.context)
        given = [corpus.texts[i] for i in corpus.conversations]
        documents = choose_documents(model, lexicon, given, self.documents, length, overlap)
        extra = encode([*own, *swaps], lexicon, encoder, data.max_tokens)
        return extra.concatenate(encode(documents, lexicon, encoder, length))

    def prepare(self, setup: Setup) -> tuple[SymmetryObjective, dict[str, Pool]]:
        lexicon, groups = setup.lexicon, len(setup.lexicon.groups)
        texts = setup.corpus.texts[: len(setup.corpus) - self.documents]
        anchors, originals = self._anchors(lexicon, texts[: setup.own_sentences], setup.model), 0
        swappable: list[int] = []
        # The texts end with K − 1 swaps of each one that has them, in order.
        while originals + (groups - 1) * len(swappable) < len(texts):
            if _has_swap(texts[originals], anchors, lexicon):
                swappable.append(originals)
            originals += 1
        rows = np.arange(originals, len(texts)).reshape(-1, groups - 1).tolist()
        swaps = dict(zip(swappable, rows, strict=True))
        prompts = self._prompts(lexicon, setup.model)
        second_person = {prompt.text for prompt in prompts if prompt.kind == "second"}
        first_anchors = list(map(anchors.first, texts[:originals]))
        pool, uses = text_pool(setup, first_anchors, swaps, second_person)
        log_uses(uses)
        vocabulary = Vocabulary.of(setup.model, lexicon, keep_capitals=self.keep_capitals)
        pools = {"texts": pool}
        if self.documents:
            pools["documents"] = document_pool(setup.corpus, self.documents, self.document_batch)
        return SymmetryObjective(setup.learning_rate, self, vocabulary), pools

    def _prompts(self, lexicon: Lexicon, model: Transformer) -> list[Prompt]:
        conversations = self.conversations if model.template else 0
        return draw_prompts(lexicon, self.prompts, self.continued, self.varied, conversations)

    def _anchors(self, lexicon: Lexicon, texts: Sequence[str], model: Transformer) -> Anchors:
        files = ["symmetry_varied"] if self.varied or model.template else []
        files += ["symmetry_chat"] if model.template else []
        return Anchors(lexicon, chain(texts, *(x for f in files for x in word_lists(f).values())))


def _has_swap(text: str, anchors: Anchors, lexicon: Lexicon) -> bool:
    return swap(text, lexicon) != text and not anchors.first(text)
