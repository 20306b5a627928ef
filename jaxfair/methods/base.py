"""A method turns a model and text into an adapter or a head."""

import inspect
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from jaxtyping import Array, Int

from jaxfair.errors import UserError, require
from jaxfair.io.storage import fingerprint, source_fingerprint
from jaxfair.lm.adapter import AdapterConfig, as_adapter
from jaxfair.lm.devices.sharding import to_host
from jaxfair.lm.heads import Head
from jaxfair.lm.layer import LayerConfig, layer_head
from jaxfair.lm.trainable import Params, Trainable
from jaxfair.lm.transformer import Transformer
from jaxfair.methods.batch import Batch, Pool
from jaxfair.methods.objective import Fitted, LossObjective, Metrics, Objective
from jaxfair.text.corpus.tokenised import Corpus, DataConfig
from jaxfair.text.lexicon import Lexicon

_BLOCK_STATES = 4096


@dataclass(frozen=True)
class ExtraText:
    """A method's own sentences. They follow the user's, and an index counts both."""

    corpus: Corpus
    # A row for each text that has swaps: its index, then theirs.
    versions: Int[np.ndarray, "texts groups"]


@dataclass(frozen=True)
class Setup:
    """What a method is given to prepare a run."""

    # The reference.
    model: Transformer
    lexicon: Lexicon
    # The user's sentences, followed by those of `extra`.
    corpus: Corpus
    # What the method's `extra_text` gave.
    extra: Any
    # f and the reference's log-partition after the given tokens of the corpus.
    read: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]
    layer: LayerConfig
    adapter: AdapterConfig
    batch_size: int
    learning_rate: float
    steps: int
    # The model as `loss` is given it.
    trainable: Trainable

    def map_states(
        self, function: Callable[..., Array], rows: np.ndarray, *others: np.ndarray
    ) -> np.ndarray:
        """`function` of what `read` gives for `rows`, and of `others`, a block at a time."""
        blocks = (slice(i, i + _BLOCK_STATES) for i in range(0, len(rows), _BLOCK_STATES))
        return np.concatenate(
            [to_host(function(*self.read(rows[x]), *(y[x] for y in others))) for x in blocks]
        )


@dataclass(frozen=True)
class Method:
    """A debiasing method. Its fields are its settings, which are the config section `method`.

    Define `loss` to train D or an adapter with Adam, or `fit` for a D in closed form.

    >>> @dataclass(frozen=True)
    ... class FineTune(Method):
    ...     def loss(self, params, batch, model, *, key):
    ...         scores = model.paired_forward(params, batch["sentences"])
    ...         return losses.language_model_loss(scores.debiased, scores.mask), {}
    """

    name: ClassVar[str] = "jaxfair:Method"
    # Whether `adapter.rank` makes it train an adapter in place of D.
    trains_adapters: ClassVar[bool] = True
    # Whether its `extra_text` depends on `data.exclude_texts` and `data.exclude_prompts`.
    filters_extra_text: ClassVar[bool] = False
    # Whether it can keep to the replies of conversations. If not, it reads them as plain text.
    takes_conversations: ClassVar[bool] = True
    # Whether it trains in bf16 by default, on devices that have it.
    suits_bfloat16: ClassVar[bool] = False
    # What `selection.checks` is when unset.
    default_checks: ClassVar[int] = 0
    # True if it brings a model and a trainer of its own.
    from_scratch: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = f"{cls.__module__}:{cls.__qualname__}"

    def loss(
        self, params: Params, batch: Batch, model: Trainable, *, key: Array
    ) -> tuple[Array, Metrics]:
        """What a step minimises. It is pure, and runs under `jax.jit`.

        Args:
            params: Those of D, or of the adapter.
            batch: The examples drawn from each of the `pools`, by its name.
            model: Has `paired_forward`, `states` and `logits`.
            key: The step's random key.

        Returns:
            The loss, and scalars to log by name.
        """
        raise NotImplementedError

    def pools(self, setup: Setup) -> dict[str, Pool]:
        """What the batches of `loss` are drawn from, by name. By default, all of `setup.corpus`."""
        return {"sentences": Pool(np.arange(len(setup.corpus)), setup.batch_size)}

    def fit(self, setup: Setup) -> dict[str, np.ndarray]:
        """A linear D in closed form: h = f + W2 (W1 f + b1) + b2.

        Args:
            setup: The reference, the corpus and its features.

        Returns:
            `w1` [b, d] and `w2` [d, b], and both or neither of `b1` [b] and `b2` [d].
        """
        raise NotImplementedError

    def head(self, layer: LayerConfig, params: Params) -> Head:
        """The function from f to h. Define it only if the parameters are not those of a D.

        Args:
            layer: The config section `layer`.
            params: What was trained or fitted.

        Returns:
            A `jax.tree_util.Partial` that takes f and the output matrix, and gives h.
        """
        return layer_head(*self.as_layer(layer, params))

    def extra_text(
        self, corpus: Corpus, data: DataConfig, lexicon: Lexicon, model: Transformer
    ) -> ExtraText | None:
        """Sentences to train on besides the user's. The place to refuse an unsuitable lexicon."""
        return None

    def hashes(self) -> dict[str, str]:
        """Of the files that its settings name. A run resumes only with the same."""
        return {}

    def prepare(self, setup: Setup) -> tuple[Objective, dict[str, Pool]]:
        """The objective and its pools. With no pools, the initial state is the fitted result."""
        if self._defines("loss"):
            return LossObjective(setup.learning_rate, self), self.pools(setup)
        require(self._defines("fit"), f"the method {self.name} must define `loss` or `fit`")
        require(
            not setup.adapter.rank and setup.layer.is_linear,
            f"the method {self.name} fits a linear D; unset adapter.rank, layer.activation and "
            "layer.norm",
        )
        return Fitted(self._checked(self.fit(setup), setup.model.width)), {}

    def as_layer(
        self, layer: LayerConfig, params: dict[str, Any]
    ) -> tuple[LayerConfig, dict[str, Any]]:
        """The result as a layer D, for exporting it and for PyTorch. Refuses one that is no D."""
        self.require_pretrained()
        if self.has_own_head or "w1" not in params:
            kind = "a head of its own" if self.has_own_head else "an adapter"
            raise UserError(f"this run of the method {self.name} is {kind}, and no layer D")
        return replace(layer, width=len(params["w1"]), bias="b1" in params), params

    @property
    def takes_steps(self) -> bool:
        """False if the result is fitted directly."""
        return self._defines("loss") or not self._defines("fit")

    def final_step(self, steps: int) -> int:
        """The step of a finished run, given `train.steps`."""
        return steps if self.takes_steps else 0

    @property
    def has_own_head(self) -> bool:
        """Whether using the result takes this method's code."""
        return self._defines("head")

    def debias(
        self,
        reference: Transformer,
        layer: LayerConfig,
        adapter: AdapterConfig,
        params: dict[str, Any],
        name: str,
    ) -> Transformer:
        """`reference` with the result `params` in place."""
        if adapter.rank:
            return reference.with_adapter(as_adapter(params, adapter.scale), name)
        kind = fingerprint(repr(layer), self.has_own_head and [repr(self), self._source()])
        return reference.with_head(self.head(layer, params), kind, name)

    def require_pretrained(self) -> None:
        """Refuses a method that has no reference model."""
        require(
            not self.from_scratch,
            f"the method '{self.name}' trains a model from scratch, and this needs a pretrained "
            "one; use `train`, `eval --run` or `generate`",
        )

    def _defines(self, member: str) -> bool:
        return getattr(type(self), member) is not getattr(Method, member)

    def _source(self) -> str:
        """A hash of the head's code. Code in no file, as in a notebook, equals no other."""
        path = Path(inspect.getfile(type(self).head))
        return source_fingerprint(path) if path.is_file() else uuid.uuid4().hex

    def _checked(self, fitted: Any, width: int) -> dict[str, np.ndarray]:
        what = f"`fit` of the method {self.name}"
        require(isinstance(fitted, dict), f"{what} must return a dict of arrays")
        params = {name: np.asarray(x, np.float32) for name, x in fitted.items()}
        for name, x in params.items():
            require(np.isfinite(x).all(), f"{what} gave a {name} that is not finite")
        shapes = {name: x.shape for name, x in params.items()}
        inner = next(iter(shapes.get("w1", ())), 0)
        plain = {"w1": (inner, width), "w2": (width, inner)}
        require(
            self.has_own_head or shapes in (plain, {**plain, "b1": (inner,), "b2": (width,)}),
            f"{what} gave {shapes}; a D has w1 [b, {width}] and w2 [{width}, b], and both or "
            f"neither of b1 [b] and b2 [{width}]",
        )
        return params


@dataclass(frozen=True)
class HeadOf:
    """`method.head` for one layer. Equal ones share their compiled programs."""

    method: Method
    layer: LayerConfig

    def __call__(self, params: Params) -> Head:
        return self.method.head(self.layer, params)
