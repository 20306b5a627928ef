"""How much work goes into one matrix product. Results depend on this only through rounding."""

from dataclasses import dataclass

import jax


@dataclass(frozen=True)
class Tiles:
    # Sentences are packed end to end into rows of at least this many tokens.
    row_length: int
    # Tokens in one pass through the backbone.
    backbone_tokens: int
    # Token counts for which the output head is compiled; a pass takes the smallest that fits.
    head_tokens: tuple[int, ...]
    # Vocabulary entries whose logits exist at one time.
    vocabulary: int


# A CPU is at full rate on small products, provided that they stay in its cache.
CPU = Tiles(64, 256, tuple(range(16, 257, 16)), 2048)
ACCELERATOR = Tiles(128, 4096, (256, 1024, 4096), 32768)


def default_tiles() -> Tiles:
    return CPU if jax.default_backend() == "cpu" else ACCELERATOR
