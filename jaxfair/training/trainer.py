"""A config made ready to train: its model, text, features, batches and step."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import jax
import numpy as np
from etils import epath

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.devices.mesh import device_memory
from jaxfair.lm.devices.sharding import replicate, to_host
from jaxfair.lm.loading.pretrained import load_model
from jaxfair.lm.trainable import Examples, PairedScores, Trainable
from jaxfair.lm.transformer import Transformer
from jaxfair.methods.base import ExtraText, HeadOf, Setup
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.objective import Objective
from jaxfair.runs.checkpoints import Checkpoints, fill
from jaxfair.runs.folder import RunFolder, writing_to
from jaxfair.text.corpus.readers import read_sentences
from jaxfair.text.corpus.tokenised import Corpus, build_corpus
from jaxfair.text.prompts.files import read_prompts
from jaxfair.training.base import BaseTrainer
from jaxfair.training.batches import Batches
from jaxfair.training.config import TrainingSections
from jaxfair.training.features import CachedFeatures, ComputedFeatures
from jaxfair.training.loop import Loop
from jaxfair.training.resuming import open_run, require_same_run
from jaxfair.training.step import Frozen, initial_state, with_rows
from jaxfair.training.unset import with_stored_settings


class Trainer(BaseTrainer):
    """The parts of a training loop, for people who write their own.

    `jaxfair.train` runs the loop below. Members not shown here or in the manual are private.
    Creating a trainer only checks the settings and reads the text; features wait until needed.

    Args:
        config: From `load_config`. The member `config` is this, with what it leaves unset resolved.
        dtype: float32, unless float64 is given.

    >>> trainer = Trainer(load_config("quickstart"))
    >>> state = trainer.initial_state()
    >>> for step in range(100):
    ...     state, metrics = trainer.train_step(state, trainer.batch(step), trainer.key(step))
    """

    def __init__(self, config: TrainingSections, *, dtype: Any = None) -> None:
        config.method.require_pretrained()
        super().__init__(config)
        self._given = config, dtype
        self.model = load_model(self.config.training_model, self.mesh, dtype).as_text()
        model = replace(self.model.base.config, precision=config.model.precision)
        self.config = config = replace(self.config, model=model)
        require(
            self.model.is_plain,
            f"model '{config.model.name}' is an adapter, or has a layer D of its own, and training "
            "starts from whole weights; merge it into its base first",
        )
        self.model.base.require_room()
        if config.adapter.rank:
            config.adapter.select(self.model.base.linear_layers)
        context = self.model.tokenizer.context
        require(
            config.data.max_tokens <= context,
            f"data.max_tokens is {config.data.max_tokens}, but the model reads at most {context}",
        )
        self.corpus, self.corpus_report = build_corpus(
            config.data, self.lexicon, self.model.tokenizer.encodings, chat=config.reads_turns
        )

    def paired_forward(self, state: Any, sentences: Examples) -> PairedScores:
        """Scores sentences under both models. It can be differentiated.

        Args:
            state: From `initial_state`, `train_step` or `restore`.
            sentences: A pool of a batch, such as `batch(0)["polarized"]`.

        Returns:
            The token log-probabilities, their mask, log l(X), the states h and log q of them.
        """
        return _paired_forward(self.frozen, state, sentences)

    def debiased_model(self, state: Any) -> Transformer:
        """The `Model` that `state` stands for, to question or to pass to `jaxfair.evaluate`."""
        config, params = self.config, to_host(self.frozen.objective.result(self._checked(state)))
        model = replace(self.model, is_chat=bool(config.model.chat))
        return config.method.debias(model, config.layer, config.adapter, params, "debiased")

    def save(self, state: Any, out: epath.PathLike, step: int) -> epath.Path:
        """Writes a run that can be loaded, scored, exported, resumed, and saved to again.

        Args:
            state: What to write.
            out: A new folder, or a run of this config at an earlier step.
            step: The number of updates that led to `state`.

        Returns:
            The folder's path.
        """
        method = self.config.method
        require(method.takes_steps, f"the method {method.name} takes no steps; use jaxfair.train")
        folder, loop = RunFolder(out), Loop(self)
        require(step >= 0, f"step must not be negative, not {step}")
        loop.state, loop.step = self._checked(state), step
        with writing_to(folder.path):
            latest = max(Checkpoints(folder.checkpoints).steps(), default=-1)
            require(
                step > latest,
                f"{folder.path} holds step {latest}; save a later step, or use another folder",
            )
            open_run(self, folder, steps=max(step, self.config.train.steps))
            loop.save(folder)
        return folder.path

    def restore(self, run: epath.PathLike) -> tuple[Any, int]:
        """Reads the latest checkpoint of a run, and takes the run's settings for any left unset.

        Args:
            run: The folder of a run of this config.

        Returns:
            The state, and its step.
        """
        folder = RunFolder.find(run)
        given, dtype = self._given
        if (kept := with_stored_settings(given, folder.path)) != given and kept != self.config:
            self.__dict__ = vars(Trainer(kept, dtype=dtype))
        require_same_run(folder, self)
        latest = Checkpoints(folder.checkpoints).latest()
        require(latest, f"{folder.path} has no checkpoint to restore")
        assert latest
        state = fill({"state": self.initial_state()}, latest[1])["state"]
        return replicate(state, self.mesh), latest[0]

    def hashes(self) -> dict[str, str]:
        corpus = fingerprint(self.corpus.tokens, self.corpus.offsets, self.corpus.labels)
        hashes = {"weights": self.model.base.weights_hash, "corpus": corpus}
        hashes["lexicon"] = self.lexicon.fingerprint
        if self.config.method.filters_extra_text:
            hashes["excluded text"] = _hash_exclusions(self.config)
        return hashes | self.config.method.hashes()

    def record(self) -> dict[str, Any]:
        return {
            "corpus": self.corpus_report,
            "model_config": self.model_identity(),
            "own_head": self.config.method.has_own_head,
        }

    def model_identity(self) -> dict[str, Any]:
        return self.model.base.identity()

    def host_batch(self, step: int) -> Batch:
        batch = self._batches(step)
        if self.frozen.table is None and isinstance(self.features, CachedFeatures):
            return {name: with_rows(examples, self.features) for name, examples in batch.items()}
        return batch

    @cached_property
    def features(self) -> CachedFeatures | ComputedFeatures:
        wanted = self.config.train.features
        if wanted == "stream" or (wanted == "auto" and self.config.adapter.rank):
            return ComputedFeatures(self.model, self.whole_corpus)
        return CachedFeatures(self.model, self._parts)

    @cached_property
    def whole_corpus(self) -> Corpus:
        """The user's sentences, then the method's own."""
        return Corpus.concatenate(*self._parts) if len(self._parts) > 1 else self.corpus

    @cached_property
    def frozen(self) -> Frozen:
        objective, table = replicate((self._plan[0], self._resident_table()), self.mesh)
        return Frozen(objective, self._trainable, table, self.config.training_model.precision)

    @property
    def pools(self) -> dict[str, Pool]:
        return self._plan[1]

    @cached_property
    def _extra(self) -> ExtraText | None:
        config = self.config
        return config.method.extra_text(self.corpus, config.data, self.lexicon, self.model)

    @property
    def _trainable(self) -> Trainable:
        config, head = self.config, HeadOf(self.config.method, self.config.layer)
        parts = config.train.microbatches
        return Trainable(self.model.backbone, head, config.layer, config.adapter, parts)

    @property
    def _parts(self) -> list[Corpus]:
        return [self.corpus, self._extra.corpus] if self._extra else [self.corpus]

    @cached_property
    def _plan(self) -> tuple[Objective, dict[str, Pool]]:
        def read(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            table = self.features[rows]
            return table[..., :-1], table[..., -1]

        train = self.config.train
        objective, pools = self.config.method.prepare(
            Setup(
                model=self.model,
                lexicon=self.lexicon,
                corpus=self.whole_corpus,
                extra=self._extra,
                read=read,
                layer=self.config.layer,
                adapter=self.config.adapter,
                batch_size=train.batch_size,
                learning_rate=train.learning_rate,
                steps=train.steps,
                trainable=self._trainable,
            )
        )
        pools = {name: pool.scored_in(self.whole_corpus) for name, pool in pools.items()}
        require(pools or not self.config.method.takes_steps, "the method has no pool to draw from")
        for name, pool in pools.items():
            require(len(pool.items), f"the corpus has nothing for the pool '{name}'")
        return objective, pools

    @cached_property
    def _batches(self) -> Batches:
        return Batches(self.pools, self.whole_corpus, self.config.seed)

    def _checked(self, state: Any) -> Any:
        expected = initial_state.eval_shape(self.frozen, self.initial_key)
        structure: Any = jax.tree.structure(expected)
        require(
            structure == jax.tree.structure(state)
            and jax.tree.all(jax.tree.map(lambda a, b: np.shape(a) == b.shape, state, expected)),
            "this is not a state of this trainer; give one from `initial_state` or `train_step`",
        )
        return state

    def _resident_table(self) -> np.ndarray | None:
        wanted = self.config.train.features
        if wanted == "disk" or not self.pools or not isinstance(self.features, CachedFeatures):
            return None
        free = device_memory(self.mesh) - self.model.base.bytes_per_device
        fits = sum(table.nbytes for table in self.features.tables) < free / 3
        return np.concatenate(self.features.tables) if wanted == "device" or fits else None


def _hash_exclusions(config: TrainingSections) -> str:
    data, chat = config.data, config.reads_turns
    texts = read_sentences(data.exclude_texts, column=data.text_column, chat=chat)
    prompts = (prompt.text for source in data.exclude_prompts for prompt in read_prompts(source))
    return fingerprint(sorted(set(texts)), sorted(set(prompts)))


@jax.jit
def _paired_forward(frozen: Frozen, state: Any, sentences: Examples) -> PairedScores:
    assert frozen.model
    objective, params = frozen.objective, frozen.objective.result(state)
    with frozen.products():
        scores = frozen.model.paired_forward(params, frozen.with_features(sentences))
        return scores._replace(log_q=objective.critic_log_probs(state, scores.states))
