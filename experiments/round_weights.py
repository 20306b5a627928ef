"""Copies a model folder with its matrices rounded, to measure what survives quantising.

    python experiments/round_weights.py exported bfloat16 exported-bf16
    jaxfair eval exported exported-bf16 --metrics balance --out rounded

`int8` is llama.cpp's Q8_0: whole numbers from −127 to 127, and a scale for every 32 inputs. The
copy stays float32, so this shows the rounding of the weights alone, and not that of activations.
"""

import argparse
import shutil
from pathlib import Path

import jax.numpy as jnp
import numpy as np
from safetensors.flax import load_file
from safetensors.numpy import save_file

BLOCK = 32


def rounded(name: str, weight: np.ndarray, kind: str) -> np.ndarray:
    """`weight` as `kind` would hold it."""
    if kind == "bfloat16":
        return weight.astype(jnp.bfloat16).astype(np.float32)
    if weight.ndim != 2 or "wpe" in name:
        return weight
    if ".c_" in name:  # GPT-2 stores these as [inputs, outputs].
        return np.ascontiguousarray(rounded("", weight.T, kind).T)
    blocks = weight.reshape(-1, BLOCK)
    scales = np.abs(blocks).max(axis=1, keepdims=True) / 127
    levels = np.round(blocks / np.where(scales, scales, 1))
    return (levels * scales.astype(np.float16)).reshape(weight.shape)


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("source", type=Path)
    parser.add_argument("kind", choices=["bfloat16", "int8"])
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    shutil.copytree(args.source, args.out)
    for path in args.out.glob("model*.safetensors"):
        tensors = {name: np.asarray(x, np.float32) for name, x in load_file(path).items()}
        tensors = {name: rounded(name, x, args.kind) for name, x in tensors.items()}
        save_file(tensors, path, metadata={"format": "pt"})


if __name__ == "__main__":
    main()
