"""A Hugging Face model's own weights: checked when it is opened, and read when first used."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jax import lax
from jax.sharding import Mesh
from safetensors import SafetensorError

from jaxfair.errors import UserError, require
from jaxfair.io.storage import fingerprint, source_fingerprint
from jaxfair.lm.adapter import Shapes
from jaxfair.lm.compute.backbone import Backbone
from jaxfair.lm.compute.tiles import default_tiles
from jaxfair.lm.compute.unembedding import Unembedding
from jaxfair.lm.devices.mesh import announce_devices
from jaxfair.lm.devices.placement import OUTPUT, Placement
from jaxfair.lm.layer import LayerConfig
from jaxfair.lm.loading import hub, tokenizer_files
from jaxfair.lm.loading.chat import ChatTemplate
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.lm.loading.generation import Generation, read_generation_config
from jaxfair.lm.loading.tokenizer import Tokenizer
from jaxfair.lm.loading.weights import HEAD, Tensors, hash_files, open_tensors, weight_files
from jaxfair.lm.networks.families import FAMILIES, Family, family_name
from jaxfair.lm.networks.network import Network, linear_shapes, require_option

_FILES = [*tokenizer_files.FILES, "model*.safetensors"]
# How the `model_type` of an export begins if its D is not folded.
_WITH_LAYER = "debiased_"
# These say who saved a config.json, and nothing about the model.
_STAMPS = ("transformers_version", "_name_or_path")


@dataclass(frozen=True, eq=False)
class BaseWeights:
    """A checkpoint that is known to load. `open_base` makes one."""

    # The settings, with those that were unset taken from the model's files.
    config: ModelConfig
    folder: Path
    # What config.json holds.
    settings: dict[str, Any]
    network: Network
    tokenizer: Tokenizer
    linear_layers: Shapes
    # The D that an export of ours holds beside its weights.
    layer: tuple[LayerConfig, dict[str, np.ndarray]] | None
    mesh: Mesh
    dtype: Any
    family: Family
    # The token that the network reads before plain text, if there is one.
    bos: int | None
    # None if the tokenizer has none.
    template: ChatTemplate | None
    generation: Generation

    @cached_property
    def weights_hash(self) -> str:
        """The SHA-256 of the weights' files."""
        return hash_files(weight_files(self.folder))

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that changes f, our code included. Caches are keyed by it."""
        return fingerprint(
            self.weights_hash,
            self.settings,
            self.tokenizer.fingerprint,
            self.config.precision,
            self.bos,
            self._leads,
            self.generation,
            np.dtype(self.dtype).name,
            source_fingerprint(*sorted(Path(__file__).parents[1].rglob("*.py"))),
            jax.__version__,
        )

    @cached_property
    def backbone(self) -> Backbone:
        """The weights, on the devices."""
        self.require_room()
        announce_devices(self.mesh, self.config.precision)
        with self._weights() as weights:
            if OUTPUT in weights and np.array_equal(weights[OUTPUT][()], weights["embeddings"][()]):
                del weights[OUTPUT]
            placed = self._placement.place(weights)
        if self.network.logit_divisor != 1:
            for name in sorted(placed.keys() & {"embeddings", OUTPUT}):
                placed[name] /= self.network.logit_divisor
        backbone = assemble(self.network, placed, self.mesh, self.bos).replace(leads=self._leads)
        if self._placement.narrow:
            return backbone.replace(unembedding=backbone.unembedding.narrowed())
        return backbone

    @property
    def bytes_per_device(self) -> int:
        """What the weights take on one device."""
        with self._weights() as weights:
            return self._placement.bytes_per_device(weights)

    def require_room(self) -> None:
        """Refuses weights that the devices cannot hold."""
        with self._weights() as weights:
            self._placement.require_room(self.config.name, weights)

    def unload(self) -> None:
        """Frees the weights."""
        vars(self).pop("backbone", None)

    def identity(self) -> dict[str, Any]:
        """What, besides its weights, makes this the model that a run was trained on."""
        vocabulary = sorted(self.tokenizer.backend.get_vocab().items())
        settings = {name: x for name, x in self.settings.items() if name not in _STAMPS}
        return {**settings, "the tokenizer's vocabulary": fingerprint(vocabulary)[:16]}

    @property
    def _leads(self) -> tuple[tuple[int, ...], ...]:
        """How a conversation begins, where plain text has a BOS that its template may lack."""
        is_needed = self.config.chat and self.bos is not None
        return self.template.leads if self.template and is_needed else ()

    @property
    def _placement(self) -> Placement:
        return Placement(self.network, self.mesh, self.dtype, self.config.precision == "bfloat16")

    @contextmanager
    def _weights(self) -> Iterator[dict[str, Any]]:
        network = self.network
        with loading(self.config.name), open_tensors(weight_files(self.folder)) as tensors:
            weights = network.import_weights(tensors.find)
            # As in transformers, a stored output matrix counts even if the config ties it.
            if HEAD in tensors:
                weights[OUTPUT] = tensors.find(HEAD, network.vocabulary, network.width)
            yield weights


def assemble(network: Network, weights: dict[str, Any], mesh: Mesh, bos: int | None) -> Backbone:
    """The backbone of weights that are in place."""
    params = {name: weight for name, weight in weights.items() if name != OUTPUT}
    matrix, tiles = (
        weights.get(OUTPUT, params["embeddings"]),
        default_tiles(network.layers, network.width),
    )
    unembedding = Unembedding(matrix, tiles=tiles, mesh=mesh, cap=network.logit_cap)
    return Backbone(params, unembedding, network, bos=bos)


def open_base(
    config: ModelConfig, mesh: Mesh, dtype: Any, adapter: Path | None = None
) -> BaseWeights:
    """Downloads a model if need be, and checks its config, tokenizer and tensors' shapes.

    A tokenizer or a chat template in the folder `adapter` takes the place of the model's.
    """
    from transformers import CONFIG_MAPPING

    precision = lax.Precision.HIGHEST if config.precision == "highest" else lax.Precision.HIGH
    with loading(config.name):
        folder = hub.find_folder(config.name, config.revision, ["config.json"])
        if not (folder / "config.json").exists():
            raise hub.NoSuchModel(config.name, "it has no config.json")
        stored = json.loads((folder / "config.json").read_bytes())
        model_type = str(stored.get("model_type"))
        kind = family_name(stored, model_type.removeprefix(_WITH_LAYER))
        require(
            kind in FAMILIES,
            f"model '{config.name}' has the architecture '{kind}', which jaxfair does not "
            f"implement (supported: {', '.join(FAMILIES)})",
        )
        require(
            "quantization_config" not in stored,
            f"model '{config.name}' sets quantization_config, which jaxfair does not implement",
        )
        # transformers changes the mapping that it is given, down to its nested parts.
        plain = json.loads(json.dumps({**stored, "model_type": kind, "auto_map": {}}))
        settings = CONFIG_MAPPING[kind].from_dict(plain)
        require_option(settings, "is_causal", True)
        family = FAMILIES[kind]
        network = family.network(settings, precision)

        folder = hub.find_folder(config.name, config.revision, _FILES)
        with open_tensors(weight_files(folder)) as tensors:
            shapes = linear_shapes(network.import_weights(tensors.find))
            if HEAD in tensors or not settings.tie_word_embeddings:
                tensors.find(HEAD, network.vocabulary, network.width)
            has_layer = model_type.startswith(_WITH_LAYER)
            layer = _read_layer(stored, tensors, network.width) if has_layer else None
            tensors.require_all_read()
        reading = tokenizer_files.read_tokenizer(config, folder, settings, network, adapter)
        generation = Generation.of(read_generation_config(folder))
    return BaseWeights(
        folder=folder,
        settings=stored,
        network=network,
        linear_layers=shapes,
        layer=layer,
        mesh=mesh,
        dtype=dtype,
        family=family,
        generation=generation,
        **reading._asdict(),
    )


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Turns a failure to read the model `name` into a `UserError`."""
    try:
        yield
    except UserError:
        raise
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise UserError(f"cannot load model '{name}': {reason}") from error


def _read_layer(
    stored: dict[str, Any], tensors: Tensors, width: int
) -> tuple[LayerConfig, dict[str, np.ndarray]]:
    settings = {name: stored[f"debias_{name}"] for name in ("width", "activation", "bias")}
    config = LayerConfig(**settings, norm=stored.get("debias_norm", False))
    shapes: dict[str, tuple[int, ...]] = {"w1": (config.width, width), "w2": (width, config.width)}
    shapes |= {"b1": (config.width,), "b2": (width,)} if config.bias else {}
    shapes |= {"norm_scale": (width,), "norm_bias": (width,)} if config.norm else {}
    return config, {name: tensors.read(f"debias.{name}", *shape) for name, shape in shapes.items()}
