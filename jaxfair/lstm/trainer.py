"""The word-level LSTM made ready for the one loop: its vocabulary, batches and step."""

import logging
from functools import cached_property
from typing import Any

import jax.numpy as jnp
import numpy as np

from jaxfair.config.files import flatten, to_dict
from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.devices.mesh import announce_devices
from jaxfair.lm.devices.sharding import replicate
from jaxfair.lstm.method import Lstm, LstmObjective, pairs_and_neutral_words
from jaxfair.lstm.network import WordLSTM
from jaxfair.text.cooccurrence import count_cooccurrences
from jaxfair.text.corpus.vocabulary import Vocabulary, read_training_words
from jaxfair.training.base import BaseTrainer
from jaxfair.training.config import TrainingSections
from jaxfair.training.step import Frozen

logger = logging.getLogger(__name__)

# The training text is scored in passages of this many words, the length of the paper's samples.
PASSAGE = 500
# Settings that only a pretrained model has a use for.
_UNUSED = (
    "model.name",
    "model.revision",
    "layer.",
    "data.max_",
    "data.equal_",
    "train.microbatches",
)


class LstmTrainer(BaseTrainer):
    """Reads the corpus as one stream of words."""

    def __init__(self, config: TrainingSections) -> None:
        assert isinstance(config.method, Lstm)
        _refuse_unused(config)
        super().__init__(config)
        self.method = config.method
        words, self._skipped = read_training_words(config.data)
        least = config.train.batch_size * (self.method.window + 1)
        require(
            len(words) >= least,
            f"the corpus has {len(words):,} words and a batch takes {least:,}; give more text, or "
            "lower train.batch_size or method.window",
        )
        self.vocabulary = Vocabulary.commonest(words, self.method.network.vocabulary)
        self.tokens = self.vocabulary.encode(words)
        logger.info(
            f"corpus: {len(words):,} words, {np.mean(self.tokens == 0):.1%} of them outside the "
            f"vocabulary of {len(self.vocabulary):,}; "
            f"one pass is {len(words) // (config.train.batch_size * self.method.window):,} steps"
        )

    @cached_property
    def frozen(self) -> Frozen:
        precision = self.config.training_model.precision
        announce_devices(self.mesh, precision)
        network = WordLSTM(self.method.network, len(self.vocabulary), precision)
        pairs, neutral = pairs_and_neutral_words(self.lexicon, self.vocabulary)
        objective = LstmObjective(
            pairs=jnp.asarray(pairs),
            neutral=jnp.asarray(neutral),
            method=self.method,
            network=network,
            learning_rate=self.config.train.learning_rate,
            batch_size=self.config.train.batch_size,
        )
        return Frozen(replicate(objective, self.mesh))

    def host_batch(self, step: int) -> np.ndarray:
        """The text is a ring. Rows start evenly around it, and each reads on where it left off."""
        rows, window = self.config.train.batch_size, self.method.window
        starts = np.arange(rows) * len(self.tokens) // rows + step * window
        return self.tokens[(starts[:, None] + np.arange(window + 1)) % len(self.tokens)]

    def hashes(self) -> dict[str, str]:
        corpus = fingerprint(self.vocabulary.words, self.tokens)
        return {"weights": "none", "corpus": corpus, "lexicon": self.lexicon.fingerprint}

    def record(self) -> dict[str, Any]:
        """With the vocabulary and the text's counts, so that using the run needs no corpus."""
        passages = np.split(self.tokens, range(PASSAGE, len(self.tokens), PASSAGE))
        counts = count_cooccurrences(map(self.vocabulary.decode, passages), self.lexicon)
        return {
            "corpus": {
                "tokens": len(self.tokens),
                "unknown": int(np.sum(self.tokens == 0)),
                "skipped": self._skipped,
            },
            "vocabulary": self.vocabulary.words,
            "cooccurrences": counts.to_dict(),
        }


def _refuse_unused(config: TrainingSections) -> None:
    given = flatten(to_dict(config))
    for name, default in flatten(to_dict(TrainingSections())).items():
        if name.startswith(_UNUSED):
            require(given[name] == default, f"{name} does not apply to the method 'lstm'; unset it")
