"""The safetensors files of a model folder. Nothing pickled is ever read."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from jaxfair.errors import require
from jaxfair.io.storage import cache_dir, fingerprint

# Old checkpoints store these constants, which transformers now computes.
CONSTANTS = (".attn.bias", ".attention.bias", ".masked_bias", ".rotary_emb.inv_freq")
# The output matrix, and what GPT-NeoX calls it.
HEAD, _NEOX_HEAD = "lm_head.weight", "embed_out.weight"
# A checkpoint of the bare decoder has no prefix; one with a head has, and peft adds its own.
_PREFIX = re.compile(
    r"(base_model\.model\.)?(language_model\.)?(transformer\.|model\.|gpt_neox\.)?"
    r"(language_model\.)?"
)
# The parts of a multimodal model that text never passes through.
_FOR_IMAGES = ("vision_tower.", "multi_modal_projector.")


def weight_files(folder: Path) -> list[Path]:
    """The safetensors files of a model folder: one, or the shards that its index names."""
    index = folder / "model.safetensors.index.json"
    if (folder / "model.safetensors").exists():
        return [folder / "model.safetensors"]
    require(index.exists(), f"{folder} has no model.safetensors; pickled weights are never read")
    return sorted({folder / name for name in json.loads(index.read_text())["weight_map"].values()})


def plain_name(stored: str) -> str:
    """A tensor's name without the decoder's prefix."""
    return HEAD if stored == _NEOX_HEAD else _PREFIX.sub("", stored, count=1)


@dataclass(frozen=True)
class Stored:
    """A tensor of an open file, of which only the parts that are indexed are read."""

    handle: Any
    key: str
    shape: tuple[int, ...]
    transposed: bool = False

    @property
    def T(self) -> "Stored":
        return replace(self, shape=self.shape[::-1], transposed=not self.transposed)

    def __getitem__(self, index: tuple[slice, ...]) -> np.ndarray:
        if all(part == slice(None) for part in index):
            values = self.handle.get_tensor(self.key)
        else:
            values = self.handle.get_slice(self.key)[index[::-1] if self.transposed else index]
        require(
            np.isfinite(values).all(),
            f"the weight '{self.key}' holds NaN or infinity; download or save the model again",
        )
        return values.T if self.transposed else values


class Tensors:
    """The tensors of some open files, by their names without the decoder's prefix."""

    def __init__(self, folder: Path, handles: Sequence[Any]) -> None:
        self._folder, self._stored = folder, dict[str, tuple[Any, str]]()
        for handle in handles:
            for key in handle.keys():  # noqa: SIM118
                name = plain_name(key)
                require(name not in self._stored, f"the weights in {folder} hold '{name}' twice")
                self._stored[name] = handle, key
        self._unread = {
            name
            for name in self._stored
            if not name.endswith(CONSTANTS) and not name.startswith(_FOR_IMAGES)
        }

    def __contains__(self, name: str) -> bool:
        return name in self._stored

    def stored_name(self, name: str) -> str:
        """The name with its prefix."""
        return self._stored[name][1]

    def find(self, name: str, *shape: int) -> Stored:
        """The tensor `name`, which must have `shape`, without reading it."""
        require(name in self, f"the weights in {self._folder} lack the tensor '{name}'")
        handle, key = self._stored[name]
        stored = tuple(handle.get_slice(key).get_shape())
        require(
            stored == shape, f"tensor '{name}' has shape {stored}, but config.json implies {shape}"
        )
        self._unread.discard(name)
        return Stored(handle, key, shape)

    def read(self, name: str, *shape: int) -> np.ndarray:
        """The tensor `name`, which must have `shape`."""
        return self.find(name, *shape)[()]

    def require_all_read(self) -> None:
        """Refuses weights that hold more than was read: ours would be another model."""
        names = sorted(map(self.stored_name, self._unread))
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        require(
            not names,
            f"the weights in {self._folder} hold {', '.join(names[:3])}{more}, for which jaxfair "
            "has no place; check that the config belongs to them, or save the model without these",
        )


@contextmanager
def open_tensors(files: Sequence[Path]) -> Iterator[Tensors]:
    """Opens `files`, reading only their headers."""
    with ExitStack() as stack:
        handles = [stack.enter_context(safe_open(file, framework="numpy")) for file in files]
        yield Tensors(files[0].parent, handles)


def hash_files(files: Sequence[Path]) -> str:
    """The SHA-256 of the weights' file, or of its shards one after another.

    It is kept until a file changes, since a large model takes minutes to hash.
    """
    stats = [(str(path.resolve()), path.stat()) for path in files]
    stamps = [(name, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in stats]
    kept = None
    with suppress(OSError, ValueError):  # A read-only home only makes this slower.
        kept = cache_dir("hashes") / fingerprint(stamps)[:32]
        if re.fullmatch("[0-9a-f]{64}", known := kept.read_text()):
            return known
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            while block := file.read(1 << 22):
                digest.update(block)
    if kept:
        with suppress(OSError):
            kept.write_text(digest.hexdigest())
    return digest.hexdigest()
