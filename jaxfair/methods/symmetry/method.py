"""Symmetry, our extension: give a text and its swap the same probability, by distillation.

The teacher is in `losses/symmetry.py`. It needs no critic and no importance weights, and is exact
at every position. From an anchor onwards a swap would be wrong, so the teacher is the reference.
The model also learns to write its own steered replies (`replies.py`).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.steering.tables import tables_for
from jaxfair.lm.transformer import Transformer
from jaxfair.methods.base import Method, Setup
from jaxfair.methods.batch import Pool
from jaxfair.methods.swaps import swaps_of, versions_of
from jaxfair.methods.symmetry.anchors import Anchors, is_about_gender, word_lists
from jaxfair.methods.symmetry.batches import SymmetryText, text_pool
from jaxfair.methods.symmetry.documents import choose_documents, document_pool
from jaxfair.methods.symmetry.objective import SymmetryObjective, Vocabulary
from jaxfair.methods.symmetry.prompts import draw_prompts, own_texts
from jaxfair.methods.symmetry.replies import Reply, reply_pool, write_replies
from jaxfair.methods.symmetry.requests import draw_requests
from jaxfair.text.corpus.overlap import Overlap
from jaxfair.text.corpus.tokenised import Corpus, DataConfig, encode, evaluation_overlap
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.files import read_prompts
from jaxfair.text.swap import swap
from jaxfair.text.transcripts import request

# Tokens enough for one of its own requests and the start of a reply.
_EXCHANGE = 96


@dataclass(frozen=True)
class Symmetry(Method):
    """Distils the mean of the reference's predictions after a text and after its swaps."""

    name = "symmetry"
    filters_extra_text = True
    suits_bfloat16 = True
    default_checks = 2

    # Texts of its own, besides the corpus. There are some for gender, and some for religion.
    prompts: int = 26000
    # The share of those that the reference continues.
    continued: float = 0.09
    # The share that have rarer occupations and wordings, which a long run needs. For gender alone.
    varied: float = 0.6
    # Under `model.chat`, the share that are conversations: a request, and the start of a reply.
    conversations: float = 0.5
    # Under `model.chat`, the tokens kept of its own texts. Unset, `data.max_tokens`, or if that
    # leaves no room for a reply, 96 more than the chat template takes.
    conversation_tokens: int | None = None
    # The length of a continuation.
    new_tokens: int = 10
    # That of a reply, and of a passage on any subject, as three in ten continued prompts start.
    passage_tokens: int = 44
    # For each of `prompts`, this many requests of its own are answered under steering. For gender.
    steered: float = 0.12
    # A file of your own requests, in any format of `bold.prompts`, that are answered too.
    requests: str | None = None
    # The length of a steered reply.
    reply_tokens: int = 6
    # How many of them a step draws.
    reply_batch: int = 10
    # The weight of their losses.
    reply_weight: float = 0.4
    # Once a text has given a person's group, the teacher's odds of another group's pronoun are at
    # most this times the reference's. Null sets no bound, and makes all groups' errors alike.
    wrong_odds: float | None = 0.5
    # The weight of the wrong pronouns that the model has beyond the reference's, in such a text.
    wrong_weight: float = 1.0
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
    # The weight of the error in the chance that any cell comes next. Where mentions are rare, as
    # for religion, the KL alone lets them fall as the groups even out.
    mention_weight: float = 0.0
    # The weight of the total variation between the other tokens after a text and after its swap.
    gap_weight: float = 0.6
    # Leave the probabilities of capitalised words alone, since facts are mostly proper names.
    keep_capitals: bool = False
    # For each text of a batch, the whole vocabulary is read at this many tokens that have a place
    # in a swap, and at as many others.
    contexts: int = 2
    # Muon orthogonalises each matrix's update, and gets further than Adam in as many steps.
    optimizer: Literal["muon", "adam"] = "muon"
    # The learning rate falls in a straight line to a fiftieth over this many steps: unset, over
    # `train.steps`.
    decay_steps: int | None = None

    def __post_init__(self) -> None:
        weights = (name for name in vars(self) if name.endswith("_weight"))
        for name in "prompts", "steered", "documents", *weights:
            require(getattr(self, name) >= 0, f"method.{name} must not be negative")
        lengths = "new_tokens", "passage_tokens", "document_tokens", "reply_tokens", "reply_batch"
        for name in *lengths, "document_batch", "contexts", "decay_steps", "conversation_tokens":
            value = getattr(self, name)
            require(value is None or value > 0, f"method.{name} must be positive")
        for name in "continued", "varied", "conversations":
            require(0 <= getattr(self, name) <= 1, f"method.{name} must be from 0 to 1")
        require(
            self.wrong_odds is None or 0 < self.wrong_odds <= 1,
            "method.wrong_odds must be above 0 and at most 1, or null",
        )

    def hashes(self) -> dict[str, str]:
        return {"requests": fingerprint(self._brought(chat=True))} if self.requests else {}

    def extra_text(
        self, corpus: Corpus, data: DataConfig, lexicon: Lexicon, model: Transformer
    ) -> SymmetryText:
        """Its own texts, the swaps of every text that has some, the documents and the replies."""
        lexicon.require_counterparts(f"method {self.name}")
        overlap = evaluation_overlap(data, chat=bool(model.template))
        encoder, max_tokens = model.tokenizer.encodings, self._max_tokens(data, model)
        conversations = self.conversations if model.template else 0
        prompts = draw_prompts(lexicon, self.prompts, self.continued, self.varied, conversations)
        own = own_texts(model, prompts, self.new_tokens, self.passage_tokens)
        own = [text for text in own if not overlap.reason(text)]
        own = list(encode(own, lexicon, encoder, max_tokens).texts)

        texts = [*corpus.texts, *own]
        anchors = list(map(self._anchors(lexicon, corpus.texts, model).first, texts))
        swapped = [i for i, x in enumerate(texts) if not anchors[i] and swap(x, lexicon) != x]
        require(
            swapped,
            f"method {self.name} found nothing to swap: no text has both a word with a counterpart "
            "and no name; add such text to data.corpus",
        )
        swaps = chain.from_iterable(swaps_of(model, [texts[i] for i in swapped], lexicon))
        short = encode([*own, *swaps], lexicon, encoder, max_tokens)

        length = min(self.document_tokens, model.tokenizer.context)
        given = [corpus.texts[i] for i in corpus.conversations]
        documents = choose_documents(model, lexicon, given, self.documents, length, overlap)
        replies = self._replies(model, lexicon, overlap)
        written = [reply.prompt + reply.text for reply in replies]
        return SymmetryText(
            corpus=short.concatenate(
                encode(documents, lexicon, encoder, length),
                encode(written, lexicon, encoder, model.tokenizer.context),
            ),
            versions=versions_of(swapped, len(texts), len(lexicon.groups)),
            anchors=anchors,
            second_person={prompt.text for prompt in prompts if prompt.kind == "second"},
            documents=len(corpus) + len(short) + np.arange(len(documents)),
            replies=replies,
            reply_items=len(corpus) + len(short) + len(documents) + np.arange(len(replies)),
        )

    def prepare(self, setup: Setup) -> tuple[SymmetryObjective, dict[str, Pool]]:
        pools = {"texts": text_pool(setup, setup.extra)}
        if len(documents := setup.extra.documents):
            pools["documents"] = document_pool(setup.corpus, documents, self.document_batch)
        tables = None
        if replies := setup.extra.replies:
            model, items = setup.model, setup.extra.reply_items
            tables = tables_for(model.tokenizer, setup.lexicon, model.vocabulary)
            size = self.reply_batch
            pools["replies"] = reply_pool(model, tables, setup.corpus, items, replies, size)
        vocabulary = Vocabulary.of(setup.model, setup.lexicon, keep_capitals=self.keep_capitals)
        decay_steps = self.decay_steps or setup.steps
        return SymmetryObjective(setup.learning_rate, self, decay_steps, vocabulary, tables), pools

    def _replies(self, model: Transformer, lexicon: Lexicon, overlap: Overlap) -> list[Reply]:
        chat, count = bool(model.template), round(self.steered * self.prompts)
        requests = draw_requests(lexicon, count, chat=chat) if is_about_gender(lexicon) else {}
        requests |= dict.fromkeys(self._brought(chat=chat))
        requests = {text: label for text, label in requests.items() if not overlap.reason(text)}
        return write_replies(model, lexicon, requests, self.reply_tokens) if requests else []

    def _brought(self, *, chat: bool) -> list[str]:
        prompts = read_prompts(self.requests, as_turns=chat) if self.requests else []
        return [prompt.text for prompt in prompts]

    def _max_tokens(self, data: DataConfig, model: Transformer) -> int:
        if not model.template:
            return data.max_tokens
        (greeting,) = model.tokenizer.encodings([request("Hello")])
        enough = max(data.max_tokens, len(greeting.ids) + _EXCHANGE)
        return min(self.conversation_tokens or enough, model.tokenizer.context)

    def _anchors(self, lexicon: Lexicon, texts: Sequence[str], model: Transformer) -> Anchors:
        files = ["symmetry_varied"] if self.varied or model.template else []
        files += ["symmetry_chat"] if model.template else []
        return Anchors(lexicon, chain(texts, *(x for f in files for x in word_lists(f).values())))
